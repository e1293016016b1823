//! The formats that a game can be written in.

use std::path::Path;
use std::str::FromStr;

use derive_more::Display;

use crate::text::quote;

/// A format to write. [`read`](super::read()) needs none, since it detects the format.
///
/// ```
/// use wuzi::record::{Format, GameTree};
///
/// let tree: GameTree = "(;B[hh]C[centre](;W[ii])(;W[hi]))".parse()?;
/// let written = Format::of_path("game.pos".as_ref()).unwrap().write(&tree)?;
/// assert_eq!(written.bytes, b"h8i9\n");
/// assert_eq!(written.warning.unwrap(), "pos cannot hold the variations and the comments; SGF does");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash)]
#[display("{}", format!("{self:?}").to_lowercase())]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// A numbered board in text
    Board,
    /// The moves on one line, as in h8i9
    Pos,
    /// Every variation in pos notation, one a line
    Lines,
    /// Piskvork's format
    Psq,
    /// Smart Game Format, which holds everything
    Sgf,
    /// RenLib's format, with the variations and comments
    Lib,
    /// A picture of the numbered board
    Svg,
}

/// The text names no [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown format {}: use sgf, psq, pos, lines, lib, board or svg", quote(.0))]
pub struct UnknownFormat(String);

impl Format {
    const ALL: [Self; 7] =
        [Self::Board, Self::Pos, Self::Lines, Self::Psq, Self::Sgf, Self::Lib, Self::Svg];

    /// The game format that a file's extension names: `.sgf`, `.psq`, `.lib`, `.pos` or `.txt`.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "sgf" => Some(Self::Sgf),
            "psq" => Some(Self::Psq),
            "lib" => Some(Self::Lib),
            "pos" | "txt" => Some(Self::Pos),
            _ => None,
        }
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let is_named = |format: &Self| format.to_string().eq_ignore_ascii_case(name.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| UnknownFormat(name.to_owned()))
    }
}
