//! What every front end builds on, so that they all play and edit games alike.

pub mod document;
mod player;

pub use self::document::Document;
pub use self::player::{Hint, Player};
