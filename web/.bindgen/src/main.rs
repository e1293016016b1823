//! Writes the JavaScript and the TypeScript declarations for a module: `wuzi-bindgen MODULE FOLDER`.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: wuzi-bindgen MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("wuzi").typescript(true).omit_default_module_path(true);
    // The page starts a fresh instance after a crash.
    Ok(bindgen.reset_state_function(true).web(true)?.generate(folder)?)
}
