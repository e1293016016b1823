//! Where things stand in the window, and which part of a big board is in sight.

use std::ops::Range;

use crate::game::{Point, Size};

/// The screen columns left of the first point: a row number and a gap.
const MARGIN: usize = 4;
/// A point and the gap beside it, which makes the board about square.
const PITCH: usize = 2;
const PANEL_WIDTH: usize = 21;
pub const MESSAGE_ROWS: usize = 2;
/// The column letters, the message and the prompt.
const FIXED_ROWS: usize = 1 + MESSAGE_ROWS + 1;
/// The panel's row on which the menu starts.
pub const MENU_ROW: usize = 7;
pub const MIN_WINDOW: (u16, u16) = (30, 10);

pub struct Layout {
    pub size: Size,
    /// The terminal's columns and rows.
    pub window: (u16, u16),
    /// The board's column and row at the top left of the screen.
    corner: (usize, usize),
}

impl Layout {
    pub fn new(size: Size, window: (u16, u16)) -> Self {
        Self { size, window, corner: (0, 0) }
    }

    pub fn is_too_small(&self) -> bool {
        self.window.0 < MIN_WINDOW.0 || self.window.1 < MIN_WINDOW.1
    }

    /// Whether some of the board is out of sight. A row of the screen then says so.
    pub fn scrolls(&self) -> bool {
        self.columns().len() < self.size.width()
            || usize::from(self.window.1) < self.size.height() + FIXED_ROWS
    }

    /// The board's columns that are in sight.
    pub fn columns(&self) -> Range<usize> {
        let room = usize::from(self.window.0).saturating_sub(MARGIN + 1) / PITCH;
        self.corner.0..self.corner.0 + room.clamp(1, self.size.width())
    }

    /// The board's rows that are in sight.
    pub fn rows(&self) -> Range<usize> {
        let taken = FIXED_ROWS + usize::from(self.scrolls());
        let room = usize::from(self.window.1).saturating_sub(taken);
        self.corner.1..self.corner.1 + room.clamp(1, self.size.height())
    }

    /// Scrolls no further than it takes to show `point`.
    pub fn reveal(&mut self, point: Point) {
        let start = |sight: Range<usize>, at: usize| {
            sight.start.clamp((at + 1).saturating_sub(sight.len()), at)
        };
        self.corner = (start(self.columns(), point.x.into()), start(self.rows(), point.y.into()));
    }

    pub fn scroll(&mut self, rows: isize) {
        let lowest = self.size.height() - self.rows().len();
        self.corner.1 = self.corner.1.saturating_add_signed(rows).min(lowest);
    }

    pub fn nearest_in_sight(&self, point: Point) -> Point {
        let nearest =
            |sight: Range<usize>, at: u8| at.clamp(sight.start as u8, sight.end as u8 - 1);
        Point::new(nearest(self.columns(), point.x), nearest(self.rows(), point.y))
    }

    /// The screen column and row of a point, if it is in sight.
    pub fn place_of(&self, point: Point) -> Option<(usize, usize)> {
        (self.nearest_in_sight(point) == point).then(|| {
            let (x, y) = (usize::from(point.x), usize::from(point.y));
            (MARGIN + PITCH * (x - self.corner.0), 1 + y - self.corner.1)
        })
    }

    pub fn point_under(&self, column: usize, row: usize) -> Option<Point> {
        let x = self.columns().nth(column.checked_sub(MARGIN)? / PITCH)?;
        let y = self.rows().nth(row.checked_sub(1)?)?;
        (!self.is_too_small()).then_some(Point::new(x as u8, y as u8))
    }

    /// The screen columns that the board takes, with its row numbers.
    pub fn board_width(&self) -> usize {
        MARGIN + PITCH * self.columns().len() + 1
    }

    /// The first screen row of the message: under the board, and under the panel if there is room.
    pub fn message_row(&self) -> usize {
        let under_board = 1 + self.rows().len() + usize::from(self.scrolls());
        let lowest = usize::from(self.window.1).saturating_sub(MESSAGE_ROWS + 1);
        (under_board.max(Size::default().height() + 1) + 1).min(lowest)
    }

    /// The screen column of the panel beside the board, and its height, if there is room for it.
    pub fn panel(&self) -> Option<(usize, usize)> {
        let column = self.board_width() + 2;
        let height = if self.scrolls() { 1 + self.rows().len() } else { self.message_row() };
        let fits = column + PANEL_WIDTH <= self.window.0.into() && !self.is_too_small();
        fits.then_some((column, height))
    }

    pub fn menu_entry_under(&self, column: usize, row: usize) -> Option<usize> {
        let (left, height) = self.panel()?;
        let inside = (left..left + PANEL_WIDTH).contains(&column) && row < height;
        row.checked_sub(MENU_ROW).filter(|_| inside)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_up_to_20x20_fit_80x24_and_every_board_keeps_its_panel() {
        for side in Size::MIN..=Size::MAX {
            let layout = Layout::new(Size::square(side).unwrap(), (80, 24));
            assert_eq!((layout.scrolls(), layout.panel().is_some()), (side > 20, true), "{side}");
        }
    }

    #[test]
    fn every_point_can_be_scrolled_to_and_clicked() {
        let size = Size::new(26, 22).unwrap();
        for window in [MIN_WINDOW, (40, 60), (80, 24), (200, 60)] {
            let mut layout = Layout::new(size, window);
            for point in size.points() {
                layout.reveal(point);
                let (column, row) = layout.place_of(point).unwrap();
                assert!(column + 1 < window.0.into() && row < layout.message_row());
                assert_eq!(layout.point_under(column, row), Some(point));
            }
        }
    }
}
