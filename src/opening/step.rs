//! What an opening rule asks for next.

use std::fmt;

use serde::Serialize;

use crate::game::{Point, Size};

/// What the player whose turn it is must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Step {
    /// Place a stone. The stones' colours alternate, whoever places them.
    Place {
        /// Its number, from 1.
        stone: u8,
        /// Where it may go.
        area: Area,
    },
    /// Swap colours, or stay.
    Choose,
    /// Swap, stay, or add two stones and leave the choice to the opponent.
    ChooseOrAddTwo,
    /// Swap, stay, or stay black and offer ten fifth moves, after which nobody may swap.
    ChooseOrOfferTen,
    /// Name how many fifth moves black must offer.
    Count {
        /// The largest number allowed. The smallest is 1.
        most: u8,
    },
    /// Offer one more point for the fifth stone.
    Offer {
        /// How many are to be offered in all.
        count: u8,
    },
    /// Keep one of the offered points as the fifth stone.
    Keep,
}

impl Step {
    /// Whether the player may swap colours now.
    pub fn may_swap(self) -> bool {
        matches!(self, Self::Choose | Self::ChooseOrAddTwo | Self::ChooseOrOfferTen)
    }
}

/// The step as a phrase that completes "white must ...".
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place { stone, area } => write!(f, "place stone {stone} {area}"),
            Self::Choose => write!(f, "choose a colour"),
            Self::ChooseOrAddTwo => write!(f, "choose a colour, or add two stones"),
            Self::ChooseOrOfferTen => write!(f, "choose a colour, or offer ten fifth moves"),
            Self::Count { most } => write!(f, "name the number of fifth moves, from 1 to {most}"),
            Self::Offer { count: 1 } => write!(f, "offer a fifth move"),
            Self::Offer { count } => write!(f, "offer {count} fifth moves"),
            Self::Keep => write!(f, "keep one of the offered fifth moves"),
        }
    }
}

/// A part of the board, measured by the side of a square around the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", content = "side", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Area {
    /// The whole board.
    Anywhere,
    /// The central square of this side. `Within(1)` is the centre itself.
    Within(u8),
    /// All but the central square of this side.
    Outside(u8),
}

impl Area {
    /// Whether the area holds `point` on a board of `size`.
    pub fn contains(self, point: Point, size: Size) -> bool {
        let distance = point.distance(size.centre());
        size.contains(point)
            && match self {
                Self::Anywhere => true,
                Self::Within(side) => distance <= side / 2,
                Self::Outside(side) => distance > side / 2,
            }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Anywhere => write!(f, "anywhere"),
            Self::Within(1) => write!(f, "on the centre"),
            Self::Within(side) => write!(f, "within the central {side}x{side}"),
            Self::Outside(side) => write!(f, "outside the central {side}x{side}"),
        }
    }
}
