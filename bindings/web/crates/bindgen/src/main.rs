//! `bindgen FOLDER MODULE.wasm...` writes each module with its JavaScript glue and types.
//!
//! It stands in for the `wasm-bindgen` program, which would have to be installed in just the library's version.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let folder = arguments.next().ok_or("usage: bindgen FOLDER MODULE.wasm...")?;
    for module in arguments {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(true);
        bindgen.remove_name_section(true).remove_producers_section(true).generate(&folder)?;
    }
    Ok(())
}
