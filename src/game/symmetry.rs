//! The rotations and reflections of a board.

use super::{Point, Size};

/// A way to turn or mirror the board.
///
/// ```
/// use wuzi::{Game, Rule, Size, Symmetry};
///
/// let mut game = Game::new(Size::square(15)?, Rule::Renju);
/// game.play("h8".parse()?)?;
/// game.play("h7".parse()?)?;
/// assert_eq!(game.symmetries(), [Symmetry::Identity, Symmetry::FlipColumns]);
/// assert_eq!(Symmetry::FlipColumns.apply("g9".parse()?, game.size()).to_string(), "i9");
/// # Ok::<(), wuzi::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// Every point stays.
    #[default]
    Identity,
    /// Left and right change places.
    FlipColumns,
    /// Top and bottom change places.
    FlipRows,
    /// A half turn.
    HalfTurn,
    /// The mirror image in the diagonal from the top left.
    Transpose,
    /// A quarter turn clockwise.
    TurnRight,
    /// A quarter turn anticlockwise.
    TurnLeft,
    /// The mirror image in the diagonal from the top right.
    AntiTranspose,
}

impl Symmetry {
    /// The eight of a square board. Other boards have the first four: see [`Size::symmetries`].
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::FlipColumns,
        Self::FlipRows,
        Self::HalfTurn,
        Self::Transpose,
        Self::TurnRight,
        Self::TurnLeft,
        Self::AntiTranspose,
    ];

    /// Where `point` goes. A point off the board stays where it is.
    pub fn apply(self, point: Point, size: Size) -> Point {
        if !size.contains(point) {
            return point;
        }
        let Point { x, y } = point;
        let (from_right, from_bottom) = (size.width() as u8 - 1 - x, size.height() as u8 - 1 - y);
        match self {
            Self::Identity => point,
            Self::FlipColumns => Point::new(from_right, y),
            Self::FlipRows => Point::new(x, from_bottom),
            Self::HalfTurn => Point::new(from_right, from_bottom),
            Self::Transpose => Point::new(y, x),
            Self::TurnRight => Point::new(from_bottom, x),
            Self::TurnLeft => Point::new(y, from_right),
            Self::AntiTranspose => Point::new(from_bottom, from_right),
        }
    }

    /// The symmetry that undoes this one.
    pub fn inverse(self) -> Self {
        match self {
            Self::TurnRight => Self::TurnLeft,
            Self::TurnLeft => Self::TurnRight,
            _ => self,
        }
    }
}

impl Size {
    /// The symmetries that map the board onto itself: eight if it is square, else four.
    pub fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        Symmetry::ALL.into_iter().take(if self.width() == self.height() { 8 } else { 4 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_has_eight_images_and_comes_back_from_each() {
        let (point, size) = (Point::new(1, 0), Size::default());
        let images = Symmetry::ALL.map(|symmetry| symmetry.apply(point, size).to_string());
        assert_eq!(images, ["b1", "n1", "b15", "n15", "a2", "o2", "a14", "o14"]);
        for symmetry in Symmetry::ALL {
            assert_eq!(symmetry.inverse().apply(symmetry.apply(point, size), size), point);
        }
    }

    #[test]
    fn an_oblong_board_is_not_turned_on_its_side() {
        let size = Size::new(20, 15).unwrap();
        let stays_on = |symmetry: &Symmetry| {
            size.points().all(|point| size.contains(symmetry.apply(point, size)))
        };
        assert!(size.symmetries().eq(Symmetry::ALL.into_iter().filter(stays_on)));
    }
}
