//! Build steps that need the crate's own table or wasm-bindgen. `tools/build.js` runs them.

mod declarations;
mod licences;
mod pack;
mod reference;
mod typescript;

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["bind", wasm, out] => bind(Path::new(wasm), Path::new(out)),
        ["pack", wasm, out] => Ok(fs::write(out, pack::xz(&fs::read(wasm)?)?)?),
        ["reference"] => {
            Ok(reference::pages().into_iter().try_for_each(|(path, page)| fs::write(path, page))?)
        }
        _ => {
            bail!("usage: xtask bind MODULE OUT_DIR | xtask pack MODULE OUT_FILE | xtask reference")
        }
    }
}

fn bind(wasm: &Path, out: &Path) -> Result<()> {
    Bindgen::new()
        .input_path(wasm)
        .out_name("core")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .reset_state_function(true)
        .generate(out)?;
    fs::write(out.join("catalog.ts"), typescript::catalog())?;
    fs::write(out.join("licences.txt"), licences::of_module()?)?;
    Ok(fs::write(out.join("palette.css"), typescript::palette())?)
}
