//! Compressing the compiled module.

use std::io::Write;

use anyhow::Result;
use lzma_rust2::{CheckType, XzOptions, XzWriter};

/// As xz, which is a fifth smaller than gzip.
pub fn xz(module: &[u8]) -> Result<Vec<u8>> {
    let mut options = XzOptions::with_preset(9);
    options.set_check_sum_type(CheckType::Crc32);
    let lzma = &mut options.lzma_options;
    // Instructions are not aligned, and each says much about the next.
    (lzma.pb, lzma.lc, lzma.nice_len, lzma.dict_size) = (0, 4, 273, 1 << 20);
    let mut writer = XzWriter::new(vec![], options)?;
    writer.write_all(module)?;
    Ok(writer.finish()?)
}
