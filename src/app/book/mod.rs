//! A book in a file, and the files that are added to it.

mod add;
mod sqlite;

pub use add::{AddedFile, open_database};
