//! A game as the text and colours of one screen. It does no input or output.

use super::command::Command;
use super::guide;
use super::layout::{Layout, MENU_ROW, MESSAGE_ROWS, MIN_WINDOW};
use super::state::State;
use super::text;
use super::view::View;
use crate::game::{Cell, Origin, Point, Side};

/// One screen. A row's spans are painted in order, so a later one covers an earlier.
pub struct Frame {
    pub rows: Vec<Vec<Span>>,
    /// Where the next typed letter goes: a column and a row.
    pub caret: (usize, usize),
    width: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub column: usize,
    pub text: String,
    pub ink: Ink,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Text,
    Strong,
    Alert,
    Board(Figure, Ground),
}

/// Colours from the fixed part of the 256-colour palette, which no theme changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Black = 16,
    White = 231,
    Grid = 238,
    Mark = 88,
    Cursor = 18,
}

/// The colours behind a [`Figure`]: all middle tones, on which both stones show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Wood = 137,
    Cursor = 68,
    Five = 34,
}

/// With `colour` the stones are discs. Without, they are `X` and `O`, and the screen is ASCII.
pub fn frame(state: &State, view: &View, colour: bool) -> Frame {
    let layout = &view.layout;
    let (width, height) = (layout.window.0.into(), layout.window.1.into());
    let mut frame = Frame { rows: vec![Vec::new(); height], caret: (0, 0), width };
    if layout.is_too_small() {
        let notice = format!("Enlarge the window to {}x{} or more.", MIN_WINDOW.0, MIN_WINDOW.1);
        frame.paragraph(0, height, &notice, Ink::Text);
        return frame;
    }
    frame.grid(layout, state.session().origin());
    frame.marks(state, view);
    frame.points(state, view, colour);
    frame.panel(state, view, colour);
    frame.footer(state, view);
    frame
}

impl Frame {
    /// The empty board and its coordinates.
    fn grid(&mut self, layout: &Layout, origin: Origin) {
        let (columns, rows) = (layout.columns(), layout.rows());
        let letters: String = ('a'..='z')
            .take(columns.end)
            .skip(columns.start)
            .flat_map(|letter| [letter, ' '])
            .collect();
        let ink = Ink::Board(Figure::Black, Ground::Wood);
        let width = layout.board_width();
        self.put((0, 0), &format!("{:width$}", format!("    {letters}")), ink);
        for (row, y) in (1..).zip(rows) {
            self.put(
                (0, row),
                &format!("{:width$}", format!("{:2}", origin.row_number(y as u8, layout.size))),
                ink,
            );
        }
    }

    /// The brackets on both sides of a point. They are drawn before the points, because some
    /// terminals draw a disc two columns wide, and would erase it to draw a mark on its right.
    fn marks(&mut self, state: &State, view: &View) {
        let game = state.game();
        let mut bracket = |point: Point, [left, right]: [&str; 2], ink: Ink| {
            if let Some((column, row)) = view.layout.place_of(point) {
                self.put((column - 1, row), left, ink);
                self.put((column + 1, row), right, ink);
            }
        };
        if state.result().is_none() {
            bracket(view.cursor, ["[", "]"], Ink::Board(Figure::Cursor, Ground::Wood));
        }
        for point in game.winning_row() {
            bracket(point, ["=", "="], Ink::Board(Figure::Grid, Ground::Five));
        }
        if let Some(&last) = game.moves().last() {
            let ground = if game.winning_row().is_empty() { Ground::Wood } else { Ground::Five };
            bracket(last, ["(", ")"], Ink::Board(Figure::Mark, ground));
        }
    }

    fn points(&mut self, state: &State, view: &View, colour: bool) {
        let game = state.game();
        let (five, open) = (game.winning_row(), state.result().is_none());
        let opening = state.session().opening();
        let (area, offers) =
            opening.map_or_else(Default::default, |it| (guide::allowed_area(it), it.offers()));
        for point in game.size().points() {
            let Some(place) = view.layout.place_of(point) else { continue };
            let (symbol, figure) = match game.at(point) {
                Cell::Stone(side) => stone(side, colour),
                Cell::Wall => ("#", Figure::Grid),
                Cell::Empty if state.hint() == Some(point) => ("?", Figure::Black),
                Cell::Empty if offers.contains(&point) => ("*", Figure::Black),
                Cell::Empty if area.contains(&point) => ("+", Figure::Cursor),
                Cell::Empty if state.is_forbidden(point) => ("!", Figure::Mark),
                Cell::Empty => (if colour { "·" } else { "." }, Figure::Grid),
            };
            let ground = match point {
                _ if five.contains(&point) => Ground::Five,
                _ if open && point == view.cursor => Ground::Cursor,
                _ => Ground::Wood,
            };
            self.put(place, symbol, Ink::Board(figure, ground));
        }
    }

    fn panel(&mut self, state: &State, view: &View, colour: bool) {
        let Some((column, height)) = view.layout.panel() else { return };
        let game = state.game();
        let mut line = |row: usize, indent: usize, text: &str, ink: Ink| {
            if row < height {
                self.put((column + indent, row), text, ink);
            }
        };
        line(0, 0, &format!("{} {}", game.rule(), game.size()), Ink::Strong);
        line(1, 0, &format!("row 1 at the {}", state.session().origin()), Ink::Text);
        for (row, side) in (2..).zip(Side::BOTH) {
            let (symbol, figure) = stone(side, colour);
            line(row, 0, "   ", Ink::Board(figure, Ground::Wood));
            line(row, 1, symbol, Ink::Board(figure, Ground::Wood));
            line(row, 4, &state.session().player_name(side), Ink::Text);
        }
        if let Some(opening) = state.session().opening() {
            line(4, 0, &format!("{} opening", opening.rule().title()), Ink::Text);
        }
        if let Some(&last) = game.moves().last() {
            line(
                5,
                0,
                &format!("Move {}: {}", game.moves().len(), state.session().name(last)),
                Ink::Text,
            );
        }
        for (row, word) in (MENU_ROW..).zip(state.menu()) {
            let (first, rest) = word.split_at(1);
            let is_shortcut = |short| Command::parse(word).is_ok_and(|long| long == short);
            if matches!(word, "yes" | "no" | "load") || Command::parse(first).is_ok_and(is_shortcut)
            {
                line(row, 0, &format!("[{first}]"), Ink::Strong);
                line(row, 3, rest, Ink::Text);
            } else {
                line(row, 1, word, Ink::Text);
            }
        }
        if state.session().opening().is_some() {
            line(MENU_ROW + 9, 0, "+ allowed, * offered", Ink::Text);
        } else if game.rule().has_fouls(Side::Black) {
            line(MENU_ROW + 9, 0, "! forbidden to black", Ink::Text);
        }
    }

    /// Under the board: what is out of sight, the latest message and the prompt.
    fn footer(&mut self, state: &State, view: &View) {
        let layout = &view.layout;
        let (columns, rows) = (layout.columns(), layout.rows());
        if layout.scrolls() {
            let first = Point::new(columns.start as u8, rows.start as u8);
            let last = Point::new(columns.end as u8 - 1, rows.end as u8 - 1);
            let [first, last] = [first, last].map(|point| state.session().name(point));
            let notice = format!("Showing {first}-{last} of {}; arrows scroll", layout.size);
            self.put((0, 1 + rows.len()), &notice, Ink::Strong);
        }
        let message = state.message();
        let ink = if message.is_error { Ink::Alert } else { Ink::Text };
        self.paragraph(layout.message_row(), MESSAGE_ROWS, &message.text, ink);

        let row = layout.message_row() + MESSAGE_ROWS;
        let prompt = format!("{} > ", state.status());
        // If the typed line is too long, the status is cut first, and then the start of the line.
        let typed = text::tail(&view.typed, self.width - 1);
        let prompt = text::tail(&prompt, self.width - 1 - text::width(typed));
        self.put((0, row), prompt, Ink::Strong);
        self.put((text::width(prompt), row), typed, Ink::Text);
        self.caret = (text::width(prompt) + text::width(typed), row);
    }

    fn paragraph(&mut self, top: usize, height: usize, text: &str, ink: Ink) {
        for (row, line) in (top..).zip(text::wrap(text, self.width, height)) {
            self.put((0, row), &line, ink);
        }
    }

    /// Adds a span, cut at the window's edge.
    fn put(&mut self, (column, row): (usize, usize), text: &str, ink: Ink) {
        let text = text::head(text, self.width.saturating_sub(column)).to_owned();
        if let Some(spans) = self.rows.get_mut(row).filter(|_| !text.is_empty()) {
            spans.push(Span { column, text, ink });
        }
    }
}

fn stone(side: Side, colour: bool) -> (&'static str, Figure) {
    match side {
        Side::Black => (if colour { "●" } else { "X" }, Figure::Black),
        Side::White => (if colour { "●" } else { "O" }, Figure::White),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::cli::play::state::tests::two_people;
    use crate::game::{Rule, Size};

    /// The screen without colour, as a terminal would show it.
    fn screen(state: &State, window: (u16, u16)) -> Vec<String> {
        let paint = |spans: &Vec<Span>| {
            let mut row = " ".repeat(window.0.into());
            for span in spans {
                row.replace_range(span.column..span.column + span.text.len(), &span.text);
            }
            row.trim_end().to_owned()
        };
        frame(state, &View::new(state, window), false).rows.iter().map(paint).collect()
    }

    #[test]
    fn the_cursor_the_last_move_and_a_forbidden_point_show_without_colour() {
        let state = two_people(Size::square(7).unwrap(), Rule::Renju, "c2 a7 d2 g7 e3 g1 e4 b6");
        let expected = [
            "    a b c d e f g    renju 7x7",
            " 1  . . . . . . O    row 1 at the top",
            " 2  . . X X ! . .     X  black",
            " 3  . . . . X . .     O  white",
            " 4  . . .[.]X . .",
            " 5  . . . . . . .    Move 8: b6",
            " 6  .(O). . . . .",
            " 7  O . . . . . O    [u]ndo",
        ];
        assert_eq!(screen(&state, (80, 24))[..8], expected);
    }

    #[test]
    fn the_winning_five_shows_without_colour() {
        let state = two_people(Size::default(), Rule::Standard, "b1 b2 c1 c2 e1 e2 f1 f2 d1");
        let screen = screen(&state, (40, 19));
        assert_eq!(screen[1], " 1  .=X=X(X)X=X=. . . . . . . . .");
        assert_eq!(screen[18], "Black wins with five in a row >");
    }

    #[test]
    fn a_board_that_does_not_fit_says_so() {
        let state = two_people(Size::square(26).unwrap(), Rule::Freestyle, "z26");
        assert_eq!(screen(&state, (80, 24))[20], "Showing a8-z26 of 26x26; arrows scroll");
        assert_eq!(screen(&state, (29, 9))[0], "Enlarge the window to 30x10");
    }

    #[test]
    fn nothing_is_drawn_outside_any_window() {
        let mut state = two_people(Size::square(26).unwrap(), Rule::Renju, "a1 z26");
        state.enter(&"棋 \u{1b}[2J".repeat(40));
        for window in
            [0, 1, 29, 30, 57, 80].into_iter().flat_map(|w| [0, 1, 10, 30].map(|h| (w, h)))
        {
            let mut view = View::new(&state, window);
            view.typed = "棋".repeat(60);
            let frame = frame(&state, &view, true);
            assert!(frame.caret.0 < frame.width.max(1) && frame.caret.1 < frame.rows.len().max(1));
            for span in frame.rows.iter().flatten() {
                assert!(span.column + text::width(&span.text) <= frame.width, "{window:?}");
                assert!(!span.text.contains(char::is_control));
            }
        }
    }
}
