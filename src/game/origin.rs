//! Where row 1 is in the names that people give to points.

use std::fmt;
use std::str::FromStr;

use super::{GameError, Point, Size};

/// The edge of the board that has row 1.
///
/// A [`Point`] always counts from the top, and so does its own text. Players count from the bottom:
///
/// ```
/// use wuzi::{Origin, Point, Size};
///
/// let (corner, size) = (Point::new(0, 0), Size::square(15)?);
/// assert_eq!(Origin::Top.name(corner, size), "a1");
/// assert_eq!(Origin::Bottom.name(corner, size), "a15");
/// assert_eq!(Origin::Bottom.parse("a15", size)?, corner);
/// # Ok::<(), wuzi::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Origin {
    /// As in Gomocup's tools.
    #[default]
    Top,
    /// As in RenLib, Yixin-Board, Gomocalc, PlayOK and books.
    Bottom,
}

impl Origin {
    /// The number that people give to row `y`.
    pub fn row_number(self, y: u8, size: Size) -> usize {
        usize::from(self.turn(Point::new(0, y), size).y) + 1
    }

    /// The point's name, such as `h8`.
    pub fn name(self, point: Point, size: Size) -> String {
        self.turn(point, size).to_string()
    }

    /// The points' names, with spaces between them.
    pub fn names(self, points: impl IntoIterator<Item = Point>, size: Size) -> String {
        Vec::from_iter(points.into_iter().map(|point| self.name(point, size))).join(" ")
    }

    /// The point that `text` names, which must be on the board.
    pub fn parse(self, text: &str, size: Size) -> Result<Point, GameError> {
        let point = self.turn(text.parse()?, size);
        if size.contains(point) { Ok(point) } else { Err(GameError::OffBoard(point)) }
    }

    /// The error's message, with its point named from this origin.
    pub fn explain(self, error: &GameError, size: Size) -> String {
        match *error {
            GameError::Occupied(point) => GameError::Occupied(self.turn(point, size)).to_string(),
            _ => error.to_string(),
        }
    }

    /// Converts between a point and the point that prints as its name under this origin. It is its
    /// own inverse. A point off the board is left as it is.
    pub(crate) fn turn(self, point: Point, size: Size) -> Point {
        match self {
            Self::Top => point,
            Self::Bottom => super::Symmetry::FlipRows.apply(point, size),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Top => "top",
            Self::Bottom => "bottom",
        })
    }
}

impl FromStr for Origin {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        match text.trim().to_lowercase().as_str() {
            "top" => Ok(Self::Top),
            "bottom" => Ok(Self::Bottom),
            _ => Err(GameError::UnknownOrigin(text.to_owned())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_leads_back_to_its_point() {
        let size = Size::new(20, 7).unwrap();
        for origin in [Origin::Top, Origin::Bottom] {
            for point in size.points() {
                assert_eq!(origin.parse(&origin.name(point, size), size), Ok(point));
            }
        }
    }

    #[test]
    fn errors_name_a_point_as_it_was_typed() {
        let (origin, size) = (Origin::Bottom, Size::default());
        for name in ["a16", "p3"] {
            let error = origin.parse(name, size).unwrap_err();
            assert_eq!(origin.explain(&error, size), format!("{name} is off the board"));
        }
        let taken = GameError::Occupied(origin.parse("b2", size).unwrap());
        assert_eq!(origin.explain(&taken, size), "b2 is occupied");
    }
}
