//! Writes the JavaScript that loads a wasm file. It is wasm-bindgen's own tool as a library, so that one lock file
//! holds it to exactly the version of the crate.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [wasm, folder] = &arguments[..] else { bail!("Give a wasm file, and a folder to write to.") };
    Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(folder)
}
