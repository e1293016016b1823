//! What the full screen adds to a game: a cursor, a typed line, and what keys and clicks do.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::command::MAX_LINE;
use super::layout::Layout;
use super::state::State;
use crate::game::{Direction, Origin, Point};

/// What an event asks of the loop that runs the screen.
#[derive(Debug, PartialEq, Eq)]
pub enum Effect {
    Repaint,
    Hurry,
    Quit,
}

pub struct View {
    pub cursor: Point,
    pub typed: String,
    pub layout: Layout,
    origin: Origin,
    /// The last move and the hint as they were last seen, to notice new ones.
    seen: (Option<Point>, Option<Point>),
}

impl View {
    pub fn new(state: &State, window: (u16, u16)) -> Self {
        let size = state.game().size();
        let layout = Layout::new(size, window);
        let mut view = Self {
            cursor: size.centre(),
            typed: String::new(),
            layout,
            origin: state.session().origin(),
            seen: (None, None),
        };
        view.layout.reveal(view.cursor);
        view.follow(state);
        view
    }

    /// Adapts to a board of another size or origin, and scrolls to a new stone or hint.
    pub fn follow(&mut self, state: &State) {
        if (state.game().size(), state.session().origin()) != (self.layout.size, self.origin) {
            let typed = std::mem::take(&mut self.typed);
            *self = Self { typed, ..Self::new(state, self.layout.window) };
        }
        let (last, hint) = (state.game().moves().last().copied(), state.hint());
        if let Some(point) = last.filter(|_| last != self.seen.0) {
            self.layout.reveal(point);
            self.cursor = self.layout.nearest_in_sight(self.cursor);
        }
        if let Some(point) = hint.filter(|_| hint != self.seen.1) {
            self.point_at(point);
        }
        self.seen = (last, hint);
    }

    pub fn handle(&mut self, event: Event, state: &mut State) -> Option<Effect> {
        match event {
            // Windows also reports each key's release.
            Event::Key(key) if key.kind != KeyEventKind::Release => return self.press(key, state),
            Event::Mouse(mouse) => self.use_mouse(mouse, state),
            Event::Resize(columns, rows) => {
                self.layout = Layout::new(self.layout.size, (columns, rows));
                self.layout.reveal(self.cursor);
                return Some(Effect::Repaint);
            }
            _ => {}
        }
        None
    }

    fn press(&mut self, key: KeyEvent, state: &mut State) -> Option<Effect> {
        // Windows reports AltGr, which types a backslash on many keyboards, as Control with Alt.
        let control = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
        match (key.code, control) {
            (KeyCode::Char('c' | 'd'), true) => return Some(Effect::Quit),
            (KeyCode::Char('l'), true) => return Some(Effect::Repaint),
            (KeyCode::Char('u'), true) => self.typed.clear(),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => self.edit(None),
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => self.submit(state),
            (KeyCode::Char(' '), false) if self.typed.is_empty() => self.submit(state),
            (KeyCode::Char(letter), false) => self.edit(Some(letter)),
            (KeyCode::Esc, _) if !self.typed.is_empty() => self.typed.clear(),
            (KeyCode::Esc, _) if state.is_asking() => state.enter("no"),
            (KeyCode::Esc, _) => return Some(Effect::Hurry),
            (KeyCode::Left, _) => self.step((-1, 0)),
            (KeyCode::Right, _) => self.step((1, 0)),
            (KeyCode::Up, _) => self.step((0, -1)),
            (KeyCode::Down, _) => self.step((0, 1)),
            _ => {}
        }
        None
    }

    fn use_mouse(&mut self, mouse: MouseEvent, state: &mut State) {
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                self.click(mouse.column.into(), mouse.row.into(), state);
            }
            MouseEventKind::ScrollUp => self.scroll(-1),
            MouseEventKind::ScrollDown => self.scroll(1),
            _ => {}
        }
    }

    fn click(&mut self, column: usize, row: usize, state: &mut State) {
        if let Some(point) = self.layout.point_under(column, row) {
            self.cursor = point;
            self.typed.clear();
            state.enter(&state.session().name(point));
        } else if let Some(entry) = self.layout.menu_entry_under(column, row) {
            match state.menu().get(entry) {
                Some(&"load") => self.typed = "load ".into(),
                Some(word) => state.enter(word),
                None => {}
            }
        }
    }

    /// Adds a letter, or removes the last. The cursor shows a typed point before it is played.
    fn edit(&mut self, letter: Option<char>) {
        match letter {
            Some(letter) if self.typed.len() < MAX_LINE && !letter.is_control() => {
                self.typed.push(letter)
            }
            Some(_) => {}
            None => _ = self.typed.pop(),
        }
        if let Some(point) = self.typed_point() {
            self.point_at(point);
        }
    }

    fn submit(&mut self, state: &mut State) {
        if self.typed.is_empty() && !state.is_asking() {
            return state.enter(&state.session().name(self.cursor));
        }
        state.enter(&self.typed);
        self.typed.clear();
    }

    fn step(&mut self, direction: Direction) {
        // Drop a typed point, or Enter would play it and not the point under the cursor.
        if self.typed_point().is_some() {
            self.typed.clear();
        }
        self.point_at(self.layout.size.step(self.cursor, direction, 1).unwrap_or(self.cursor));
    }

    fn scroll(&mut self, rows: isize) {
        self.layout.scroll(rows);
        self.cursor = self.layout.nearest_in_sight(self.cursor);
    }

    fn point_at(&mut self, point: Point) {
        self.cursor = point;
        self.layout.reveal(point);
    }

    fn typed_point(&self) -> Option<Point> {
        self.origin.parse(&self.typed, self.layout.size).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::cli::play::state::tests::two_people;
    use crate::game::testing::points;
    use crate::game::{Rule, Size};

    fn after(events: impl IntoIterator<Item = Event>) -> (View, State) {
        let mut state = two_people(Size::default(), Rule::Freestyle, "");
        let mut view = View::new(&state, (80, 24));
        for event in events {
            view.handle(event, &mut state);
            view.follow(&state);
        }
        (view, state)
    }

    /// `<` and `^` are arrows.
    fn keys(text: &str) -> impl Iterator<Item = Event> {
        text.chars()
            .map(|letter| match letter {
                '\n' => KeyCode::Enter,
                '<' => KeyCode::Left,
                '^' => KeyCode::Up,
                _ => KeyCode::Char(letter),
            })
            .map(|code| Event::Key(code.into()))
    }

    fn click(column: u16, row: u16) -> Event {
        let kind = MouseEventKind::Down(MouseButton::Left);
        Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })
    }

    #[test]
    fn arrows_typing_and_clicks_all_place_stones() {
        let (_, state) = after(keys("\n<^ n12\nb2<<<\n").chain([click(8, 3), click(0, 3)]));
        assert_eq!(state.game().moves(), points("h8 g7 n12 a2 c3"));
    }

    #[test]
    fn the_menu_can_be_clicked() {
        let (_, state) = after(keys("h8\nh9\n").chain([click(40, 7)]));
        assert_eq!(state.game().moves(), points("h8"));
    }

    #[test]
    fn a_released_key_does_nothing() {
        let release =
            |code| KeyEvent::new_with_kind(code, KeyModifiers::NONE, KeyEventKind::Release);
        let (view, state) =
            after([KeyCode::Enter, KeyCode::Char('h')].map(release).map(Event::Key));
        assert_eq!((view.typed.as_str(), state.game().moves().len()), ("", 0));
    }

    #[test]
    fn control_c_quits_but_altgr_types() {
        let (mut view, mut state) = after([]);
        let mut press = |modifiers| {
            view.handle(Event::Key(KeyEvent::new(KeyCode::Char('c'), modifiers)), &mut state)
        };
        assert_eq!(press(KeyModifiers::CONTROL), Some(Effect::Quit));
        assert_eq!(press(KeyModifiers::CONTROL | KeyModifiers::ALT), None);
        assert_eq!(view.typed, "c");
    }

    #[test]
    fn a_stone_out_of_sight_is_scrolled_to_and_the_cursor_stays_in_sight() {
        let (mut view, mut state) = after(keys("a1\n").chain([Event::Resize(80, 10)]));
        state.enter("a15");
        view.follow(&state);
        assert_eq!((view.layout.rows(), view.cursor), (10..15, Point::new(0, 10)));
    }
}
