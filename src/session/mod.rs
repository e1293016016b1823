//! What every front end needs between the engine and its user.

pub mod document;

pub use document::Document;
