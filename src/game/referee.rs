//! A game in progress: whose turn it is, and whether it has ended.

use derive_more::Display;

use super::board::Row;
use super::{Board, Cell, Foul, GameError, Origin, Point, Rule, Side, Size, Symmetry, renju};

/// How a game ended.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// This side made a winning row.
    #[display("{_0} wins with five in a row")]
    Five(Side),
    /// Black lost by a forbidden move.
    #[display("white wins by black's {_0}")]
    Foul(Foul),
    /// The board filled up. In renju also: both sides passed in turn, or a move put the 200th
    /// stone on 15x15.
    #[display("draw")]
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

/// A move: a stone or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    /// Who moves.
    pub side: Side,
    /// `None` for a pass.
    pub point: Option<Point>,
}

impl Turn {
    /// A stone of `side` on `point`.
    pub fn stone(side: Side, point: Point) -> Self {
        Self { side, point: Some(point) }
    }

    /// A pass by `side`.
    pub fn pass(side: Side) -> Self {
        Self { side, point: None }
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
#[derive(Clone, Debug, Eq)]
pub struct Game {
    board: Board,
    rule: Rule,
    /// The points of all live stones, of which the first `setup_len` were set up.
    points: Vec<Point>,
    setup_len: usize,
    turns: Vec<Turn>,
    dead_stones: usize,
    has_stone_limit: bool,
    side_to_move: Side,
    outcome: Option<Outcome>,
    origin: Origin,
}

/// The origin only names the points, so it does not count in a comparison.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        let facts = |it: &Self| (it.rule, it.has_stone_limit, it.side_to_move, it.outcome);
        facts(self) == facts(other)
            && (&self.board, &self.points, &self.turns)
                == (&other.board, &other.points, &other.turns)
    }
}

impl Game {
    /// An empty board with black to move.
    pub fn new(size: Size, rule: Rule) -> Self {
        Self {
            board: Board::new(size),
            rule,
            points: Vec::new(),
            setup_len: 0,
            turns: Vec::new(),
            dead_stones: 0,
            has_stone_limit: true,
            side_to_move: Side::Black,
            outcome: None,
            origin: Origin::Top,
        }
    }

    /// A position that was set up. Each stone is a [`Side`], or a [`Cell`] if some are dead.
    ///
    /// No stone counts as a foul, and [`undo`](Self::undo) leaves them in place. A board that holds
    /// a five is already won.
    ///
    /// ```
    /// use wuzi::{Game, Outcome, Point, Rule, Side, Size};
    ///
    /// let row = |length| (0..length).map(|x| (Point::new(x, 0), Side::White));
    /// let puzzle = Game::from_setup(Size::square(15)?, Rule::Renju, row(4), Side::White)?;
    /// assert_eq!(puzzle.outcome(), None);
    /// let won = Game::from_setup(Size::square(15)?, Rule::Renju, row(5), Side::Black)?;
    /// assert_eq!(won.outcome(), Some(Outcome::Five(Side::White)));
    /// # Ok::<(), wuzi::GameError>(())
    /// ```
    pub fn from_setup(
        size: Size,
        rule: Rule,
        stones: impl IntoIterator<Item = (Point, impl Into<Cell>)>,
        side_to_move: Side,
    ) -> Result<Self, GameError> {
        let cells = stones.into_iter().map(|(point, stone)| (point, stone.into()));
        let mut game = Self::unjudged(size, rule, cells, side_to_move)?;
        game.setup_len = std::mem::take(&mut game.turns).len();
        // If both have a five, the side that has just moved wins.
        let winner =
            [!side_to_move, side_to_move].into_iter().find(|&side| game.five_of(side).is_some());
        game.outcome = winner.map(Outcome::Five).or(game.outcome);
        Ok(game)
    }

    /// The game after these moves, with any five or foul among them ignored. A manager may send a
    /// brain such a position and still expect a move.
    pub(crate) fn unjudged(
        size: Size,
        rule: Rule,
        stones: impl IntoIterator<Item = (Point, Cell)>,
        side_to_move: Side,
    ) -> Result<Self, GameError> {
        let mut game = Self { side_to_move, ..Self::new(size, rule) };
        for (point, cell) in stones {
            game.check_free(point)?;
            match cell {
                Cell::Stone(side) => game.put(point, side),
                Cell::Wall => {
                    game.board.set(point, cell);
                    game.dead_stones += 1;
                }
                Cell::Empty => {}
            }
        }
        game.outcome = (game.stone_count() == size.area()).then_some(Outcome::Draw);
        Ok(game)
    }

    /// The game after `moves`, black first.
    pub fn from_moves(size: Size, rule: Rule, moves: &[Point]) -> Result<Self, GameError> {
        let mut game = Self::new(size, rule);
        moves.iter().try_for_each(|&point| game.play(point))?;
        Ok(game)
    }

    /// The same position as a puzzle, which renju does not call a draw at 200 stones.
    pub fn without_stone_limit(self) -> Self {
        Self { has_stone_limit: false, ..self }
    }

    /// The same game, with its points named from `origin`. The stones stay where they are.
    pub fn with_origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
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
        self.put(point, side);
        self.side_to_move = !side;
        Ok(())
    }

    /// Gives the turn to the other side. In renju, a pass in reply to a pass draws the game.
    pub fn pass(&mut self) -> Result<(), GameError> {
        let is_reply = self.turns.last() == Some(&Turn::pass(!self.side_to_move));
        self.skip_turn()?;
        self.outcome = (is_reply && self.rule == Rule::Renju).then_some(Outcome::Draw);
        Ok(())
    }

    /// A null move, to see what the opponent threatens. Unlike a pass, it never draws the game.
    pub(crate) fn skip_turn(&mut self) -> Result<(), GameError> {
        if self.outcome.is_some() {
            return Err(GameError::Over);
        }
        self.turns.push(Turn::pass(self.side_to_move));
        self.side_to_move = !self.side_to_move;
        Ok(())
    }

    /// Takes back the latest stone and any passes after it, and returns its point. Its owner
    /// moves next.
    pub fn undo(&mut self) -> Option<Point> {
        let latest = self.turns.iter().rposition(|turn| turn.point.is_some())?;
        self.turns.truncate(latest + 1);
        self.take_back()?.point
    }

    /// Takes back the latest move, whether it is a stone or a pass.
    pub fn take_back(&mut self) -> Option<Turn> {
        let turn = self.turns.pop()?;
        if let Some(point) = turn.point {
            self.points.pop();
            self.board.set(point, Cell::Empty);
        }
        (self.side_to_move, self.outcome) = (turn.side, None);
        Some(turn)
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// The rule that judges the game.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Where row 1 is in the names of its points: at the top, or as the game's source has it.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Side {
        self.side_to_move
    }

    /// The points of all the live stones, oldest first: the [`setup`](Self::setup), and then the
    /// stones of the [`turns`](Self::turns).
    pub fn moves(&self) -> &[Point] {
        &self.points
    }

    /// The stones that were given to [`from_setup`](Self::from_setup).
    pub fn setup(&self) -> impl Iterator<Item = (Point, Side)> {
        self.stones().take(self.setup_len)
    }

    /// The moves since the start or the setup, passes included.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The live stones and their owners, oldest first.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Side)> {
        self.points.iter().filter_map(|&point| match self.at(point) {
            Cell::Stone(side) => Some((point, side)),
            _ => None,
        })
    }

    /// What stands on `point`.
    pub fn at(&self, point: Point) -> Cell {
        self.board.at(point)
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The symmetries that leave the position as it is. The first is the identity.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let size = self.size();
        let keeps_stones = |symmetry: &Symmetry| {
            size.points().all(|point| self.at(point) == self.at(symmetry.apply(point, size)))
        };
        size.symmetries().filter(keeps_stones).collect()
    }

    /// The stones that won the game; none unless it ended in a five.
    pub fn winning_row(&self) -> Vec<Point> {
        let Some(Outcome::Five(side)) = self.outcome else { return Vec::new() };
        self.five_of(side).map_or_else(Vec::new, |row| self.board.points_of(&row))
    }

    /// Where the side to move may play without a foul, row by row. Nowhere once the game is over.
    pub fn legal_moves(&self) -> Vec<Point> {
        if self.outcome.is_some() { Vec::new() } else { self.legal_points().collect() }
    }

    /// The points that renju forbids to the side to move, each with its reason.
    ///
    /// ```
    /// use wuzi::{Foul, Game, Rule, Size};
    ///
    /// let moves = wuzi::record::parse_pos("f8 a1 g8 a15 h6 o1 h7 o15")?;
    /// let game = Game::from_moves(Size::square(15)?, Rule::Renju, &moves)?;
    /// assert_eq!(game.forbidden_points(), [("h8".parse()?, Foul::DoubleThree)]);
    /// assert_eq!(game.legal_moves().len(), 225 - 8 - 1);
    /// # Ok::<(), wuzi::GameError>(())
    /// ```
    pub fn forbidden_points(&self) -> Vec<(Point, Foul)> {
        let points = self.free_points().filter(|_| self.outcome.is_none());
        points.filter_map(|point| Some((point, self.foul(point)?))).collect()
    }

    /// The foul that the side to move would commit on `point`, if it is free.
    pub fn foul(&self, point: Point) -> Option<Foul> {
        let is_suspect = self.rule.has_fouls(self.side_to_move)
            && self.at(point) == Cell::Empty
            && renju::may_be_foul(&self.board, point);
        is_suspect.then(|| renju::foul(&mut self.board.clone(), point)).flatten()
    }

    pub(crate) fn set_side_to_move(&mut self, side: Side) {
        self.side_to_move = side;
    }

    /// Cancels a draw unless the board is full, since people and some managers play on.
    pub(crate) fn ignore_draw(&mut self) {
        let is_full = self.stone_count() == self.size().area();
        self.outcome = self.outcome.filter(|&outcome| outcome != Outcome::Draw || is_full);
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

    /// How many more stones it takes to draw the game. Once past renju's limit, it goes on until
    /// the board is full.
    pub(crate) fn moves_until_draw(&self) -> usize {
        let limit = self.rule.stone_limit(self.size());
        let is_ahead = self.has_stone_limit && self.stone_count() < limit;
        (if is_ahead { limit } else { self.size().area() }) - self.stone_count()
    }

    /// The winning row through the latest stone of `side` that has one.
    fn five_of(&self, side: Side) -> Option<Row> {
        let own = self.points.iter().rev().filter(|&&point| self.at(point) == Cell::Stone(side));
        own.filter_map(|&point| self.board.winning_row(point, side, self.rule)).next()
    }

    fn put(&mut self, point: Point, side: Side) {
        self.board.set(point, Cell::Stone(side));
        self.points.push(point);
        self.turns.push(Turn::stone(side, point));
    }

    fn stone_count(&self) -> usize {
        self.points.len() + self.dead_stones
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
    fn a_setup_is_drawn_at_200_stones_unless_it_is_a_puzzle_and_is_never_taken_back() {
        let size = Size::default();
        let pairs = |point: Point| (point, Side::after(usize::from(point.x / 2 + point.y)));
        let stones = size.points().take(199).map(pairs);
        let game = Game::from_setup(size, Rule::Renju, stones, Side::White).unwrap();
        let puzzle = game.clone().without_stone_limit();
        for (mut game, outcome) in [(game, Some(Outcome::Draw)), (puzzle, None)] {
            let last = Point::new(14, 14);
            game.play(last).unwrap();
            assert_eq!((game.outcome(), game.setup().count()), (outcome, 199));
            assert_eq!([game.undo(), game.undo()], [Some(last), None]);
        }
    }

    #[test]
    fn two_passes_in_a_row_draw_renju_alone() {
        for rule in Rule::ALL {
            let mut game = game_after(rule, "h8");
            game.pass().unwrap();
            game.play(Point::new(0, 0)).unwrap();
            game.pass().unwrap();
            assert_eq!(game.outcome(), None);
            game.pass().unwrap();
            assert_eq!(game.outcome(), (rule == Rule::Renju).then_some(Outcome::Draw));
            assert_eq!((game.take_back(), game.outcome()), (Some(Turn::pass(Side::Black)), None));
            assert_eq!(game.undo(), Some(Point::new(0, 0)));
            assert_eq!(game.turns()[1..], [Turn::pass(Side::White)]);
        }
    }

    #[test]
    fn a_setup_is_won_only_by_a_row_that_its_rule_counts() {
        let six = points("a1 b1 c1 d1 e1 f1");
        let judged = |rule| {
            let stones = six.iter().map(|&point| (point, Side::Black));
            Game::from_setup(Size::default(), rule, stones, Side::Black).unwrap()
        };
        assert_eq!(judged(Rule::Renju).outcome(), None);
        assert_eq!(judged(Rule::Freestyle).winning_row(), six);
        assert_eq!(judged(Rule::Freestyle).legal_moves(), []);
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
            let mut game = Game::from_setup(size, rule, walls, Side::Black).unwrap();
            for expected in [None, Some(Outcome::Draw)] {
                let free = game.free_points().next().unwrap();
                game.play(free).unwrap();
                assert_eq!(game.outcome(), expected);
            }
        }
    }
}
