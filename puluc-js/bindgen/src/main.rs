//! Writes the JavaScript that loads and calls a module, and makes the module smaller.

mod order;
mod panics;

use anyhow::{Result, bail};
use walrus::ModuleConfig;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, path, folder, name] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: bindgen MODULE.wasm FOLDER NAME");
    };
    let module = ModuleConfig::new()
        .generate_name_section(false)
        .generate_producers_section(false)
        .function_order(order::for_compression)
        .parse_file(path)?;
    let mut output = Bindgen::new()
        .input_module(name, module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate_output()?;
    panics::strip(output.wasm_mut());
    output.emit(folder)
}
