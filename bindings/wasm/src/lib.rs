//! The library as a WebAssembly module, for the JavaScript package in `web/package`. wasm-bindgen
//! and tsify generate the JavaScript and the TypeScript declarations.

mod answers;
mod collection;
mod document;
mod jobs;
mod refusal;
mod summary;
mod view;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use wuzi::opening::OpeningRule;
use wuzi::record::{Encoding, MAX_BYTES};
use wuzi::{Rule, Size};

use crate::refusal::Result;

#[wasm_bindgen(typescript_custom_section)]
const LIBRARY_TYPES: &str = include_str!("library.d.ts");

/// Makes a panic throw its message, which JavaScript would otherwise see only as "unreachable".
#[wasm_bindgen(start)]
fn throw_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// What the library supports.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    rules: Vec<Rule>,
    opening_rules: Vec<KnownOpeningRule>,
    /// The shortest and the longest side of a board.
    sides: [usize; 2],
    max_input_bytes: usize,
    /// The usual encodings of files, each with the languages that use it.
    encodings: Vec<(String, &'static str)>,
}

#[derive(Serialize, Tsify)]
struct KnownOpeningRule {
    name: OpeningRule,
    title: &'static str,
    rule: Rule,
}

#[wasm_bindgen]
pub fn catalogue() -> Result<Ts<Catalogue>> {
    let describe =
        |&name: &OpeningRule| KnownOpeningRule { name, title: name.title(), rule: name.rule() };
    let catalogue = Catalogue {
        rules: Rule::all().collect(),
        opening_rules: OpeningRule::ALL.iter().map(describe).collect(),
        sides: [Size::MIN, Size::MAX],
        max_input_bytes: MAX_BYTES,
        encodings: Encoding::common().map(|(it, languages)| (it.to_string(), languages)).collect(),
    };
    Ok(catalogue.into_ts()?)
}
