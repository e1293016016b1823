//! Points, board sizes and the four directions of a row.

use std::fmt;
use std::str::FromStr;

use derive_more::Display;

use super::GameError;

/// One step along a row, as `(dx, dy)`.
pub(crate) type Direction = (i32, i32);

/// Across, down, and the two diagonals.
pub(crate) const DIRECTIONS: [Direction; 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// An intersection, counted from zero at the top left.
///
/// As text it is a column letter and a row number:
///
/// ```
/// let centre: wuzi::Point = "h8".parse()?;
/// assert_eq!(centre, wuzi::Point::new(7, 7));
/// # Ok::<(), wuzi::GameError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The column.
    pub x: u8,
    /// The row.
    pub y: u8,
}

impl Point {
    /// The point in column `x` of row `y`.
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// The number of king's steps between two points.
    pub(crate) fn distance(self, other: Self) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match ('a'..='z').nth(self.x.into()) {
            Some(column) => f.pad(&format!("{column}{}", u16::from(self.y) + 1)),
            None => f.pad(&format!("{},{}", self.x, self.y)),
        }
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Point {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let parse = || {
            let (column, row) = text.trim().split_at_checked(1)?;
            let x = ('a'..='z').position(|letter| column.to_lowercase().starts_with(letter))?;
            let digits_only = row.bytes().all(|byte| byte.is_ascii_digit());
            let y = row.parse::<u8>().ok().filter(|_| digits_only)?.checked_sub(1)?;
            Some(Self::new(x as u8, y))
        };
        parse().ok_or_else(|| GameError::BadPoint(text.to_owned()))
    }
}

/// The width and height of a board. The default is 15x15. As text it is `15` or `20x15`.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash)]
#[display("{width}x{height}")]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// The shortest side that holds a five.
    pub const MIN: usize = 5;
    /// The longest side: one column for each letter.
    pub const MAX: usize = 26;

    /// A rectangular board. Fails unless both sides are within `MIN..=MAX`.
    pub fn new(width: usize, height: usize) -> Result<Self, GameError> {
        let allowed = Self::MIN..=Self::MAX;
        if !allowed.contains(&width) || !allowed.contains(&height) {
            return Err(GameError::BadSize(width, height));
        }
        Ok(Self { width: width as u8, height: height as u8 })
    }

    /// A square board. Fails unless `side` is within `MIN..=MAX`.
    pub fn square(side: usize) -> Result<Self, GameError> {
        Self::new(side, side)
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// Whether the point is on the board.
    pub fn contains(self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Point::new(x, y)))
    }

    /// The number of points.
    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    /// The middle point; of two or four, the one at the lower right.
    pub fn centre(self) -> Point {
        Point::new(self.width / 2, self.height / 2)
    }

    /// The point `steps` away from `from`, if it is on the board.
    pub(crate) fn step(self, from: Point, (dx, dy): Direction, steps: i32) -> Option<Point> {
        let x = u8::try_from(i32::from(from.x) + dx * steps).ok()?;
        let y = u8::try_from(i32::from(from.y) + dy * steps).ok()?;
        Some(Point::new(x, y)).filter(|&point| self.contains(point))
    }
}

impl Default for Size {
    fn default() -> Self {
        Self { width: 15, height: 15 }
    }
}

impl FromStr for Size {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        // SGF writes `20:15`.
        let (width, height) = text.split_once(['x', 'X', ':']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Self::new(width, height),
            _ => Err(GameError::NotASize(text.to_owned())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_point_survives_being_written_and_read() {
        for point in Size::square(Size::MAX).unwrap().points() {
            assert_eq!(point.to_string().parse(), Ok(point));
            assert_eq!(point.to_string().to_uppercase().parse(), Ok(point));
        }
    }

    #[test]
    fn text_that_is_no_point_is_refused() {
        for text in ["", "h", "8", "h0", "h+8", "h999", "é8", "h8i9"] {
            assert_eq!(text.parse::<Point>(), Err(GameError::BadPoint(text.into())));
        }
    }

    #[test]
    fn sides_run_from_5_to_26() {
        assert!(Size::new(5, 26).is_ok());
        assert_eq!(Size::new(4, 15), Err(GameError::BadSize(4, 15)));
        assert_eq!(Size::new(15, 27), Err(GameError::BadSize(15, 27)));
    }
}
