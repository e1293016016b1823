//! The names that players give to wins.

use derive_more::Display;
use serde::ser::SerializeMap;

use crate::game::{Foul, Origin, Point, Size};

/// How a forced win comes about.
///
/// In JSON it is an object with a `kind` such as `"four_three"`, and the `point` and `foul` that it has.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash)]
#[display("{}", self.describe(Origin::Top, Size::default()))]
#[non_exhaustive]
pub enum Tactic {
    /// Five in a row, on this point.
    Five(Point),
    /// A four that no single move stops.
    OpenFour(Point),
    /// Two fours at once.
    DoubleFour(Point),
    /// A four and an open three at once.
    FourThree(Point),
    /// Two open threes at once.
    DoubleThree(Point),
    /// Threats that end in one which black could stop only by this foul.
    FoulTrap(Point, Foul),
    /// A longer run of fours.
    Vcf,
    /// A longer run of threats.
    Vct,
    /// A win that the playing search sees, and that the solver has not proven.
    Deep,
}

impl Tactic {
    /// The point on which it is made, if it has one.
    pub fn point(mut self) -> Option<Point> {
        self.point_mut().copied()
    }

    /// The same tactic, with `map` applied to its point.
    pub(crate) fn map_point(mut self, map: impl Fn(Point) -> Point) -> Self {
        if let Some(point) = self.point_mut() {
            *point = map(*point);
        }
        self
    }

    fn point_mut(&mut self) -> Option<&mut Point> {
        match self {
            Self::Five(point)
            | Self::OpenFour(point)
            | Self::DoubleFour(point)
            | Self::FourThree(point)
            | Self::DoubleThree(point)
            | Self::FoulTrap(point, _) => Some(point),
            Self::Vcf | Self::Vct | Self::Deep => None,
        }
    }

    /// Its name in JSON, such as `four_three`.
    pub fn kind(self) -> &'static str {
        self.names().0
    }

    /// In English, such as "a four-three at i10".
    pub fn describe(self, origin: Origin, size: Size) -> String {
        let place = self.point().map(|point| format!(" at {}", origin.name(point, size)));
        format!("{}{}", self.names().1, place.unwrap_or_default())
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Five(_) => ("five", "a five"),
            Self::OpenFour(_) => ("open_four", "an open four"),
            Self::DoubleFour(_) => ("double_four", "a double four"),
            Self::FourThree(_) => ("four_three", "a four-three"),
            Self::DoubleThree(_) => ("double_three", "a double three"),
            Self::FoulTrap(..) => ("foul_trap", "a win by forcing a foul"),
            Self::Vcf => ("vcf", "a win by fours"),
            Self::Vct => ("vct", "a win by threats"),
            Self::Deep => ("deep", "a forced win"),
        }
    }
}

impl serde::Serialize for Tactic {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("kind", self.kind())?;
        if let Some(point) = self.point() {
            map.serialize_entry("point", &point)?;
        }
        if let Self::FoulTrap(_, foul) = self {
            map.serialize_entry("foul", foul)?;
        }
        map.end()
    }
}

/// A foul with its article.
pub(crate) fn a_foul(foul: Foul) -> String {
    format!("{} {foul}", if foul == Foul::Overline { "an" } else { "a" })
}
