//! wuzi for C. cbindgen makes `include/wuzi.h` from these files, comments included.
//!
//! A pointer to one value is an `Option` of a reference, which has the same layout. So only
//! strings and arrays need `unsafe`.

mod analysis;
mod arguments;
mod document;
mod engine;
mod files;
mod game;
mod solver;
mod status;
mod turns;

use std::ffi::{CString, c_char};
use std::sync::LazyLock;

/// The library's release, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn wuzi_version() -> *const c_char {
    static VERSION: LazyLock<CString> =
        LazyLock::new(|| CString::new(wuzi::VERSION).unwrap_or_default());
    VERSION.as_ptr()
}
