//! A model from a file that the user names.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Context;

use crate::eval::Model;

pub fn load_model(path: &Path) -> anyhow::Result<Model> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(Model::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        anyhow::Ok(Model::from_bytes(&bytes)?)
    };
    read().with_context(|| format!("cannot use the model {path:?}"))
}
