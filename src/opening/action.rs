//! What a player can do in an opening.

use std::mem::discriminant;
use std::str::FromStr;

use derive_more::Display;

use super::OpeningError;
use crate::game::{Origin, Point, Size};

/// One thing that a player does. A turn may take several, such as three stones and a number.
///
/// As text it is one word: `h8`, `swap`, `stay`, `add-two`, `offer-ten`, `count=3`, `offer=h9`
/// or `keep=h9`.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Places the next stone.
    Place(Point),
    /// Exchanges the players' colours.
    #[display("swap")]
    Swap,
    /// Leaves the colours as they are.
    #[display("stay")]
    Stay,
    /// In Swap2, declares that the player will place stones 4 and 5, and the opener choose a colour.
    #[display("add-two")]
    AddTwo,
    /// In Taraguchi-10, declares that the player stays black and will offer ten fifth moves.
    #[display("offer-ten")]
    OfferTen,
    /// Names how many fifth moves black must offer.
    #[display("count={_0}")]
    Count(u8),
    /// Offers a point for the fifth stone.
    #[display("offer={_0}")]
    Offer(Point),
    /// Makes an offered point the fifth stone.
    #[display("keep={_0}")]
    Keep(Point),
}

impl Action {
    /// The actions in `text`, which spaces separate.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, OpeningError> {
        text.split_whitespace().map(str::parse).collect()
    }

    /// The reverse of [`parse_list`](Self::parse_list).
    pub fn format_list(actions: impl IntoIterator<Item = Self>) -> String {
        Vec::from_iter(actions.into_iter().map(|action| action.to_string())).join(" ")
    }

    /// Converts the action's point so that it prints with its name under `origin`. The conversion
    /// is its own inverse.
    pub fn turned(self, origin: Origin, size: Size) -> Self {
        self.map_point(|point| origin.turn(point, size))
    }

    /// The same action, with `map` applied to its point.
    pub fn map_point(self, map: impl FnOnce(Point) -> Point) -> Self {
        match self {
            Self::Place(point) => Self::Place(map(point)),
            Self::Offer(point) => Self::Offer(map(point)),
            Self::Keep(point) => Self::Keep(map(point)),
            _ => self,
        }
    }

    /// The point that the action names, if any.
    pub fn point(self) -> Option<Point> {
        match self {
            Self::Place(point) | Self::Offer(point) | Self::Keep(point) => Some(point),
            _ => None,
        }
    }

    /// The point on which the action puts a stone, if it does.
    pub fn stone(self) -> Option<Point> {
        self.point().filter(|_| !matches!(self, Self::Offer(_)))
    }

    /// One player's `actions` in English, such as "stays, and offers h9 j10". `name` names a point.
    pub fn describe(actions: &[Self], name: impl Fn(Point) -> String) -> String {
        let runs = actions.chunk_by(|a, b| discriminant(a) == discriminant(b)).map(|run| {
            let points =
                Vec::from_iter(run.iter().filter_map(|it| it.point()).map(&name)).join(" ");
            match run[0] {
                Self::Place(_) => format!("places {points}"),
                Self::Swap => "swaps".to_owned(),
                Self::Stay => "stays".to_owned(),
                Self::AddTwo => "adds two stones".to_owned(),
                Self::OfferTen => "will offer ten fifth moves".to_owned(),
                Self::Count(1) => "names 1 fifth move".to_owned(),
                Self::Count(count) => format!("names {count} fifth moves"),
                Self::Offer(_) => format!("offers {points}"),
                Self::Keep(_) => format!("keeps {points}"),
            }
        });
        Vec::from_iter(runs).join(", and ")
    }
}

impl FromStr for Action {
    type Err = OpeningError;

    fn from_str(text: &str) -> Result<Self, OpeningError> {
        let word = text.trim().to_lowercase();
        let action = match word.split_once('=').unwrap_or(("", &word)) {
            ("", "swap") => Some(Self::Swap),
            ("", "stay") => Some(Self::Stay),
            ("", "add-two") => Some(Self::AddTwo),
            ("", "offer-ten") => Some(Self::OfferTen),
            ("count", count) => count.parse().ok().map(Self::Count),
            ("offer", point) => point.parse().ok().map(Self::Offer),
            ("keep", point) => point.parse().ok().map(Self::Keep),
            _ => word.parse().ok().map(Self::Place),
        };
        action.ok_or_else(|| OpeningError::UnknownAction(text.to_owned()))
    }
}
