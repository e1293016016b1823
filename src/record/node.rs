//! What a game tree holds: moves, setups, notes and a result.

use std::fmt;
use std::time::Duration;

pub(super) use crate::game::Turn;
use crate::game::{Game, Outcome, Point, Side};
use crate::text::printable;

/// A node of one [`GameTree`](super::GameTree), and of its clones. Edits never change a node's id.
///
/// A tree may panic if it is given another tree's node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    /// The start of every line. It may hold a setup, but never a move.
    pub const ROOT: Self = Self(0);

    /// The node as a number, which [`GameTree::node_at`](super::GameTree::node_at) turns back.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Stones that are placed or removed without a move, and whose turn it then is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// Each point once, with its new stone, or `None` if it is cleared.
    pub stones: Vec<(Point, Option<Side>)>,
    /// If it is `None`, the next move decides. If no move follows, the turn stays where it was, except
    /// that in a starting position white moves if black has more stones.
    pub side_to_move: Option<Side>,
}

/// What is said about a node. The root's notes are about the whole game.
///
/// ```
/// use wuzi::record::{GameTree, NodeId};
///
/// let mut tree: GameTree = "(;EV[Club night];B[hh])".parse()?;
/// assert_eq!(tree.notes(NodeId::ROOT).property("EV"), Some("Club night"));
/// tree.notes_mut(tree.end()).set_property("TR", ["hh", "ii"]);
/// assert!(tree.to_sgf().contains(";B[hh]TR[hh][ii]"));
/// # Ok::<(), wuzi::record::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// Free text; empty if there is none.
    pub comment: String,
    /// Short texts to show on the board in this position.
    pub labels: Vec<(Point, String)>,
    /// How long the move took.
    pub time: Option<Duration>,
    /// Whether the move was prescribed, and not chosen by its player.
    pub is_opening: bool,
    /// Pairs of a property's name and one of its values, in the file's order.
    properties: Vec<(String, String)>,
    pub(super) raw_texts: RawTexts,
}

/// The original bytes of a RenLib comment (`None`) or of a point's label. They are kept only if
/// encoding the text again would give different bytes.
#[derive(Clone, Debug, Default, Eq)]
pub(super) struct RawTexts(pub Vec<(Option<Point>, Vec<u8>)>);

/// Raw bytes are only another spelling of the texts, so they do not count in a comparison.
impl PartialEq for RawTexts {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Notes {
    pub(super) const NONE: &Self = &Self {
        comment: String::new(),
        labels: Vec::new(),
        time: None,
        is_opening: false,
        properties: Vec::new(),
        raw_texts: RawTexts(Vec::new()),
    };

    /// Every SGF property that has no field of its own, as a name and a value. A name comes again
    /// for each further value.
    pub fn properties(&self) -> impl Iterator<Item = (&str, &str)> {
        self.properties.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The first value of a property.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.values(name).next()
    }

    /// All the values of a property.
    pub fn values<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        self.properties().filter(move |&(found, _)| found == name).map(|(_, value)| value)
    }

    /// Replaces a property's values; with none it is removed.
    ///
    /// A name must consist of capital letters and digits. SGF leaves out other names, and those
    /// that the tree's own fields supply, such as `B`, `AB`, `C` and `SZ`.
    pub fn set_property(&mut self, name: &str, values: impl IntoIterator<Item: Into<String>>) {
        self.remove_property(name);
        values.into_iter().for_each(|value| self.add_value(name, value));
    }

    /// Removes a property with all its values.
    pub fn remove_property(&mut self, name: &str) {
        self.properties.retain(|(found, _)| found != name);
    }

    pub(super) fn add_value(&mut self, name: &str, value: impl Into<String>) {
        self.properties.push((name.to_owned(), value.into()));
    }

    /// Adds a paragraph to the comment.
    pub fn add_comment(&mut self, text: &str) {
        if !self.comment.is_empty() && !text.is_empty() {
            self.comment.push('\n');
        }
        self.comment.push_str(text);
    }
}

/// A game's result, which need not show on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// In words; empty where unknown.
    pub reason: String,
}

impl Ending {
    pub(super) fn new(winner: Option<Side>, reason: &str) -> Self {
        Self { winner, reason: reason.to_owned() }
    }

    /// The result that the board shows.
    pub fn shown_by(game: &Game) -> Option<Self> {
        match (game.outcome()?, game.turns().last()) {
            (Outcome::Draw, Some(Turn { point: None, .. })) => Some(Self::new(None, "two passes")),
            (outcome, _) => Some(outcome.into()),
        }
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        let reason = match outcome {
            Outcome::Five(_) => "five in a row".to_owned(),
            Outcome::Foul(foul) => format!("black's {foul}"),
            Outcome::Draw => "no moves left".to_owned(),
        };
        Self { winner: outcome.winner(), reason }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(side) => write!(f, "{side} wins")?,
            None => write!(f, "draw")?,
        }
        if self.reason.is_empty() { Ok(()) } else { write!(f, " ({})", printable(&self.reason)) }
    }
}
