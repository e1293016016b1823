//! Games as trees, and the files that hold them.
//!
//! A [`GameTree`] is read from bytes of any supported format and encoding, walked and edited by
//! [`NodeId`], written in a [`Format`], and drawn as a [`Diagram`].
//!
//! ```
//! use wuzi::record::{GameTree, NodeId, ReadOptions};
//! use wuzi::{Origin, Side};
//!
//! let sgf = b"(;SZ[15]RU[renju];B[hh]C[centre](;W[ig];B[jf])(;W[hg]))";
//! let mut tree = GameTree::read(sgf, ReadOptions::default())?.remove(0);
//! assert_eq!(tree.to_pos(Origin::Bottom)?, "h8i9j10");
//! assert_eq!(tree.game()?.side_to_move(), Side::White);
//!
//! let corner = tree.play(NodeId::ROOT, "a1".parse()?)?;
//! tree.notes_mut(corner).comment = "too far out".into();
//! assert_eq!(tree.leaves().count(), 3);
//! assert!(tree.to_sgf().contains("(;B[aa]C[too far out])"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod c5;
mod decode;
mod diagram;
mod draft;
mod edit;
mod encoding;
mod error;
mod format;
mod link;
mod losses;
mod node;
mod notation;
mod playok;
mod psq;
mod read;
mod renju_net;
mod renlib;
mod replay;
mod results;
mod rule_names;
mod ruled;
mod sgf;
#[cfg(test)]
mod tests;
mod tree;
mod turns;
mod write;
mod yixin;

pub use crate::game::Turn;
pub use diagram::{Diagram, Mark};
pub use draft::{Entry, ReadOptions};
pub use encoding::{Encoding, UnknownEncoding};
pub use error::{Fault, IllegalMove, Illegality, Place, ReadError, Remedy, WriteError};
pub use format::{Format, UnknownFormat};
pub use node::{Ending, NodeId, Notes, Setup};
pub use notation::{format_pos, parse_pos};
pub use read::read;
pub use renju_net::Database;
#[cfg(feature = "cli")]
pub(crate) use renlib::is_library;
pub use tree::GameTree;
pub use write::Written;

/// The longest input that is read.
pub const MAX_BYTES: usize = 64 << 20;
/// The most games that one input may hold.
pub const MAX_GAMES: usize = 1_000_000;
/// The most nodes, stones set up, labels and other properties that one input may hold in all.
pub const MAX_ITEMS: usize = 16_000_000;
