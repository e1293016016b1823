//! A game in progress: whose turn it is, and whether it has ended.

use std::fmt;

use super::{Board, Cell, Foul, GameError, Point, Rule, Side, Size, renju};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// This side made a winning row.
    Five(Side),
    /// Black lost by a forbidden move.
    Foul(Foul),
    /// The board filled up, or renju on 15x15 reached 200 stones.
    Draw,
}

impl Outcome {
    /// The side that won, or `None` for a draw.
    pub fn winner(self) -> Option<Side> {
        match self {
            Self::Five(side) => Some(side),
            Self::Foul(_) => Some(Side::White),
            Self::Draw => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Five(side) => write!(f, "{side} wins with five in a row"),
            Self::Foul(foul) => write!(f, "white wins by black's {foul}"),
            Self::Draw => write!(f, "draw"),
        }
    }
}

/// A board, its rule and the moves so far.
///
/// ```
/// use wuzi::{Game, Outcome, Rule, Side, Size};
///
/// let mut game = Game::new(Size::square(15)?, Rule::Standard);
/// for point in "h8 h9 i8 i9 j8 j9 k8 k9 l8".split(' ') {
///     game.play(point.parse()?)?;
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Five(Side::Black)));
/// # Ok::<(), wuzi::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    rule: Rule,
    moves: Vec<Point>,
    dead_stones: usize,
    side_to_move: Side,
    outcome: Option<Outcome>,
}

impl Game {
    /// An empty board with black to move.
    pub fn new(size: Size, rule: Rule) -> Self {
        Self {
            board: Board::new(size),
            rule,
            moves: Vec::new(),
            dead_stones: 0,
            side_to_move: Side::Black,
            outcome: None,
        }
    }

    /// Any arrangement of stones, however uneven. Rows and fouls already on the board are not judged.
    pub fn from_stones(
        size: Size,
        rule: Rule,
        stones: impl IntoIterator<Item = (Point, Cell)>,
        side_to_move: Side,
    ) -> Result<Self, GameError> {
        let mut game = Self { side_to_move, ..Self::new(size, rule) };
        for (point, cell) in stones {
            game.check_free(point)?;
            game.board.set(point, cell);
            match cell {
                Cell::Stone(_) => game.moves.push(point),
                Cell::Wall => game.dead_stones += 1,
                Cell::Empty => {}
            }
        }
        game.outcome = (game.stone_count() == size.area()).then_some(Outcome::Draw);
        Ok(game)
    }

    /// The game after `moves`, black first.
    pub(crate) fn from_moves(size: Size, rule: Rule, moves: &[Point]) -> Result<Self, GameError> {
        let mut game = Self::new(size, rule);
        moves.iter().try_for_each(|&point| game.play(point))?;
        Ok(game)
    }

    /// Plays for the side to move. A renju foul is accepted, and loses the game.
    pub fn play(&mut self, point: Point) -> Result<(), GameError> {
        if self.outcome.is_some() {
            return Err(GameError::Over);
        }
        self.check_free(point)?;
        let side = self.side_to_move;
        self.outcome = if self.wins(point, side) {
            Some(Outcome::Five(side))
        } else if let Some(foul) = self.foul(point) {
            Some(Outcome::Foul(foul))
        } else {
            (self.moves_until_draw() == 1).then_some(Outcome::Draw)
        };
        self.board.set(point, Cell::Stone(side));
        self.moves.push(point);
        self.side_to_move = !side;
        Ok(())
    }

    /// Takes the latest stone back and returns its point. Its owner moves next.
    pub fn undo(&mut self) -> Option<Point> {
        let point = self.moves.pop()?;
        if let Cell::Stone(side) = self.at(point) {
            self.side_to_move = side;
        }
        self.board.set(point, Cell::Empty);
        self.outcome = None;
        Some(point)
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// The rule that judges the game.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Side {
        self.side_to_move
    }

    /// The points of the live stones, oldest first.
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    /// What stands on `point`.
    pub fn at(&self, point: Point) -> Cell {
        self.board.at(point)
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The stones that won the game; none unless it ended in a five.
    pub fn winning_row(&self) -> Vec<Point> {
        let (Some(Outcome::Five(side)), Some(&last)) = (self.outcome, self.moves.last()) else {
            return Vec::new();
        };
        let row = self.board.winning_row(last, side, self.rule);
        row.map_or_else(Vec::new, |row| self.board.points_of(&row))
    }

    /// The foul that the side to move would commit on `point`, if it is free.
    pub fn foul(&self, point: Point) -> Option<Foul> {
        if !self.rule.has_fouls(self.side_to_move) || self.at(point) != Cell::Empty {
            return None;
        }
        renju::foul(&mut self.board.clone(), point)
    }

    /// Whether a stone of `side` on `point` would complete a winning row.
    pub(crate) fn wins(&self, point: Point, side: Side) -> bool {
        self.board.winning_row(point, side, self.rule).is_some()
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn free_points(&self) -> impl Iterator<Item = Point> {
        self.size().points().filter(|&point| self.at(point) == Cell::Empty)
    }

    /// The free points that are no foul for the side to move.
    pub(crate) fn legal_points(&self) -> impl Iterator<Item = Point> {
        self.free_points().filter(|&point| self.foul(point).is_none())
    }

    /// How many more stones end the game. A manager that plays past renju's cap fills the board.
    pub(crate) fn moves_until_draw(&self) -> usize {
        let limit = self.rule.stone_limit(self.size());
        let limit = if self.stone_count() < limit { limit } else { self.size().area() };
        limit - self.stone_count()
    }

    fn stone_count(&self) -> usize {
        self.moves.len() + self.dead_stones
    }

    fn check_free(&self, point: Point) -> Result<(), GameError> {
        match self.at(point) {
            Cell::Empty => Ok(()),
            _ if self.size().contains(point) => Err(GameError::Occupied(point)),
            _ => Err(GameError::OffBoard(point)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{diagram, game_after, points};

    fn rules_won(side: Side, row: &str) -> Vec<u8> {
        let wins = |&rule: &Rule| {
            let (mut game, marks) = diagram(rule, side, row);
            game.play(marks[0]).unwrap();
            game.outcome() == Some(Outcome::Five(side))
        };
        Rule::ALL.into_iter().filter(wins).map(Rule::code).collect()
    }

    #[test]
    fn each_rule_counts_its_own_rows() {
        assert_eq!(rules_won(Side::Black, ". x x * x x o"), [0, 1, 4, 8, 9]);
        assert_eq!(rules_won(Side::Black, "o x x * x x o"), [0, 1, 4]);
        assert_eq!(rules_won(Side::Black, "o x x * x x x o"), [0, 8]);
        assert_eq!(rules_won(Side::White, "x o o * o o o x"), [0, 4, 8]);
        assert_eq!(rules_won(Side::Black, "x x # * x x x"), [0; 0]);
    }

    #[test]
    fn only_stones_shut_a_five_in_caro() {
        assert_eq!(rules_won(Side::Black, "x x * x x o"), [0, 1, 4, 8, 9]);
        assert_eq!(rules_won(Side::Black, "# x x * x x o"), [0, 1, 4, 8, 9]);
    }

    #[test]
    fn a_won_game_names_its_row_and_reopens_on_undo() {
        let mut game = game_after(Rule::Freestyle, "h8 a1 i9 a2 k11 a3 l12 a4 j10");
        assert_eq!(game.winning_row(), points("h8 i9 j10 k11 l12"));
        assert_eq!(game.play(Point::new(5, 5)), Err(GameError::Over));
        game.undo();
        assert_eq!(game, game_after(Rule::Freestyle, "h8 a1 i9 a2 k11 a3 l12 a4"));
    }

    #[test]
    fn a_refused_move_changes_nothing() {
        let mut game = game_after(Rule::Freestyle, "h8");
        let (taken, outside) = (Point::new(7, 7), Point::new(15, 0));
        assert_eq!(game.play(taken), Err(GameError::Occupied(taken)));
        assert_eq!(game.play(outside), Err(GameError::OffBoard(outside)));
        assert_eq!(game, game_after(Rule::Freestyle, "h8"));
    }

    #[test]
    fn a_foul_loses() {
        let game = game_after(Rule::Renju, "f8 a1 g8 a15 h6 o1 h7 o15 h8");
        assert_eq!(game.outcome(), Some(Outcome::Foul(Foul::DoubleThree)));
    }

    #[test]
    fn renju_is_drawn_at_200_stones_and_other_rules_on_a_full_board() {
        for (rule, stones) in [(Rule::Renju, 200), (Rule::Standard, 225)] {
            let size = Size::default();
            let walls = size.points().take(stones - 2).map(|point| (point, Cell::Wall));
            let mut game = Game::from_stones(size, rule, walls, Side::Black).unwrap();
            for expected in [None, Some(Outcome::Draw)] {
                let free = game.free_points().next().unwrap();
                game.play(free).unwrap();
                assert_eq!(game.outcome(), expected);
            }
        }
    }
}
