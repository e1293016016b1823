//! The formats that a game can be written in.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::error::{Remedy, WriteError};
use super::tree::GameTree;
use crate::text::quote;

/// A format to write. Reading needs none, since [`read`](super::read()) tells it by the content.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// A game in some format.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The file's content. It is UTF-8 in every format but [`Format::Lib`].
    pub bytes: Vec<u8>,
    /// What the format could not hold, in words for the user.
    pub warning: Option<String>,
    /// The option that would avoid a part of that.
    pub remedy: Option<Remedy>,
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

    /// One game, with its points named from its own origin.
    pub fn write(self, tree: &GameTree) -> Result<Written, WriteError> {
        Ok(self.with_warning(self.bytes(tree)?, std::slice::from_ref(tree)))
    }

    /// The games as one file, from which each can be read again. psq, lib and svg hold only one.
    pub fn write_all(self, trees: &[GameTree]) -> Result<Written, WriteError> {
        if trees.is_empty() {
            return Err(WriteError::NoGame);
        } else if trees.len() > 1 && matches!(self, Self::Psq | Self::Lib | Self::Svg) {
            return Err(WriteError::OneGame(self, trees.len()));
        }
        let games: Vec<_> = trees.iter().map(|tree| self.bytes(tree)).collect::<Result<_, _>>()?;
        if games.iter().any(|bytes| bytes == b"\n") {
            return Err(WriteError::EmptyBoard);
        }
        Ok(self.with_warning(games.concat(), trees))
    }

    fn bytes(self, tree: &GameTree) -> Result<Vec<u8>, WriteError> {
        let line = |node| tree.pos_at(node, tree.origin).map(|pos| pos + "\n");
        let text = match self {
            Self::Board => tree.diagram(tree.end())?.to_text(),
            Self::Pos => line(tree.end())?,
            Self::Lines => tree.leaves().map(line).collect::<Result<_, _>>()?,
            Self::Psq => tree.to_psq()?,
            Self::Sgf => tree.to_sgf(),
            Self::Lib => return tree.to_lib(),
            Self::Svg => tree.diagram(tree.end())?.to_svg(),
        };
        Ok(text.into_bytes())
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let is_named = |format: &Self| format.to_string().eq_ignore_ascii_case(name.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| UnknownFormat(name.to_owned()))
    }
}
