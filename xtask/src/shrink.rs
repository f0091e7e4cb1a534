//! Making the compiled module small.

use std::io::Write;

use anyhow::Result;
use lzma_rust2::{CheckType, XzOptions, XzWriter};
use walrus::ir::Value;
use walrus::{ConstExpr, Data, DataKind, Module};

/// Functions that word a panic's message. They never return.
const PANICS: [&str; 10] = [
    "::panicking::panic",
    "::panicking::assert_failed",
    "::unwrap_failed",
    "::expect_failed",
    "::slice_index_fail",
    "::slice_error_fail",
    "::cell::panic_",
    "::raw_vec::handle_error",
    "::raw_vec::capacity_overflow",
    "::alloc::handle_alloc_error",
];

/// A browser never shows the message, so each panic goes straight to the trap that would follow it.
pub fn trap_on_panic(module: &mut Module) {
    let is_panic = |name: &str| {
        // Nothing else prints with `{:?}`.
        name.contains("::fmt::Debug>::fmt")
            || !name.starts_with('<') && PANICS.iter().any(|part| name.contains(part))
    };
    for function in module.funcs.iter_mut() {
        if function.name.as_deref().is_some_and(is_panic) {
            let mut body = function.kind.unwrap_local_mut().builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}

/// Blanks the file names, lines and columns that only those messages would have read. The
/// builder's own folders go with them.
pub fn forget_locations(module: &mut Module) {
    let segments: Vec<_> = module.data.iter().map(Data::id).collect();
    for id in segments {
        let Data { kind, value: bytes, .. } = module.data.get_mut(id);
        let DataKind::Active { offset: ConstExpr::Value(Value::I32(start)), .. } = *kind else {
            continue;
        };
        let word =
            |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| bytes[at + byte])) as usize;
        // A location is four words: its file's address and length, a line and a column.
        let location = |at: usize| {
            let file = word(at).checked_sub(start as usize)?;
            let name = file..file + word(at + 4);
            bytes.get(name.start..=name.end)?.ends_with(b".rs\0").then_some([name, at..at + 16])
        };
        let unread: Vec<_> =
            (0..bytes.len().saturating_sub(15)).step_by(4).filter_map(location).flatten().collect();
        unread.into_iter().for_each(|range| bytes[range].fill(0));
    }
}

/// As xz, which is a fifth smaller than gzip.
pub fn pack(module: &[u8]) -> Result<Vec<u8>> {
    let mut options = XzOptions::with_preset(9);
    options.set_check_sum_type(CheckType::Crc32);
    let lzma = &mut options.lzma_options;
    // Instructions are not aligned, and each says much about the next.
    (lzma.pb, lzma.lc, lzma.nice_len, lzma.dict_size) = (0, 4, 273, 1 << 20);
    let mut writer = XzWriter::new(vec![], options)?;
    writer.write_all(module)?;
    Ok(writer.finish()?)
}
