//! The opening rules, which govern the first moves of a game.
//!
//! An [`Opening`] says whose turn it is and which [`Step`] is due, takes one [`Action`] at a time,
//! and answers a wrong one with a [`Refusal`]. When no step is left, its game goes on as any other.
//! The engine's side of it is in [`decision`](crate::analysis::decision).
//!
//! ```
//! use wuzi::opening::{Action, Opening, OpeningRule, Refusal, Role, Step};
//! use wuzi::{Side, Size};
//!
//! let rule: OpeningRule = "Swap 2".parse()?;
//! let mut opening = Opening::new(rule, Size::default(), rule.rule())?;
//! for point in ["h8", "j9", "f11"] {
//!     opening.apply(Action::Place(point.parse()?))?;
//! }
//! assert_eq!(opening.turn(), Role::Responder);
//! assert_eq!(opening.apply(Action::OfferTen), Err(Refusal::NotDue(Step::ChooseOrAddTwo)));
//! opening.apply(opening.action_taking(Side::Black))?;
//! assert_eq!((opening.step(), opening.side_of(Role::Opener)), (None, Side::White));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod machine;
mod rule;
mod standard;
mod step;
#[cfg(test)]
pub(crate) mod tests;

pub use self::action::Action;
pub use self::machine::{Opening, Refusal, Role};
pub use self::rule::OpeningRule;
pub use self::standard::StandardOpening;
pub use self::step::{Area, Step};
use crate::game::{Game, Point, Rule, Side, Size};
use crate::text::quote;

/// Why an opening could not be set up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpeningError {
    /// The text names no opening rule.
    #[error(
        "unknown opening rule {}: use pro, long-pro, swap, swap2, rif, yamaguchi, soosyrv-8 or taraguchi-10",
        quote(.0)
    )]
    UnknownRule(String),
    /// The text is no [`Action`].
    #[error("{} is not an action of an opening, such as h8, swap or offer=h9", quote(.0))]
    UnknownAction(String),
    /// The rule needs a centre point with room around it, and this board has none.
    #[error("{} needs a square board with an odd side of 9 or more, not {}", .0.title(), .1)]
    BadBoard(OpeningRule, Size),
    /// A later program saved the opening, in this version of the format.
    #[error("the saved opening has format version {}, and this wuzi reads version 1", quote(.0))]
    Version(String),
    /// A saved opening holds an action that its rule refuses.
    #[error("the saved opening breaks its rule: {0}")]
    Saved(Refusal),
}

/// The centre, if `game` is an empty renju board: renju starts there even with no opening rule.
pub fn first_stone(game: &Game) -> Option<Point> {
    let is_empty = || game.free_points().count() == game.size().area();
    let is_due = game.rule() == Rule::Renju && game.side_to_move() == Side::Black && is_empty();
    is_due.then(|| game.size().centre())
}
