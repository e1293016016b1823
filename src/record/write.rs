//! Writes games in a [`Format`].

use super::error::{Remedy, WriteError};
use super::format::Format;
use super::tree::GameTree;

/// A game in some format.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The file's content. It is UTF-8 in every format but [`Format::Lib`].
    pub bytes: Vec<u8>,
    /// What the format could not hold, in words for the user.
    pub warning: Option<String>,
    /// The option that would avoid some of that loss.
    pub remedy: Option<Remedy>,
}

impl Format {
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

    fn with_warning(self, bytes: Vec<u8>, trees: &[GameTree]) -> Written {
        let (warning, remedy) = self.warning(trees);
        Written { bytes, warning, remedy }
    }
}
