//! A model from a file that the user names.

use std::fs::File;
use std::path::Path;

use anyhow::Context;

use super::files::read_bounded;
use crate::eval::Model;

pub fn load_model(path: &Path) -> anyhow::Result<Model> {
    let read =
        || anyhow::Ok(Model::from_bytes(&read_bounded(File::open(path)?, Model::MAX_BYTES)?)?);
    read().with_context(|| format!("cannot use the model {path:?}"))
}
