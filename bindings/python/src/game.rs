//! `wuzi.Game`: a position and its referee.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use wuzi::opening::{Opening, OpeningRule, Role};
use wuzi::record::{Diagram, GameTree};
use wuzi::{Cell, Outcome, Side, Size};

use crate::convert::{self, Object, VALUES, bad_record, bad_value, illegal, named};
use crate::points::Naming;

/// A board, its rule and the moves so far.
///
/// `moves` is text such as "h8i9", or an iterable of points. `rule` is freestyle, standard, renju,
/// caro or caro-exact. `size` is 15 unless given, and may be a pair (width, height). `origin` is the
/// edge that has row 1 in the names of its points: "top" or "bottom".
///
/// With an `opening` rule such as "swap2", the moves are its actions, as in "h8 i9 j7 swap", and
/// the rule is that opening's usual one unless given.
#[pyclass(module = "wuzi")]
#[derive(Clone)]
pub struct Game {
    pub position: wuzi::Game,
    /// It stays once it is over, since it knows who holds which colour.
    pub opening: Option<Opening>,
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (moves = None, *, rule = None, size = None, origin = "top", opening = None))]
    fn new(
        moves: Option<&Object>,
        rule: Option<&str>,
        size: Option<&Object>,
        origin: &str,
        opening: Option<&str>,
    ) -> PyResult<Self> {
        let (size, opening) = (convert::size(size)?, opening.map(named).transpose()?);
        let rule = rule.map(named).transpose()?.or(opening.map(OpeningRule::rule));
        let position = wuzi::Game::new(size, rule.unwrap_or_default()).with_origin(named(origin)?);
        let opening = opening.map(|it| Opening::new(it, size, position.rule()));
        let mut game = Self { position, opening: opening.transpose().map_err(bad_value)? };
        let (Some(moves), naming) = (moves, game.naming()) else { return Ok(game) };
        if game.opening.is_some() {
            let words = moves.call_method0("split").unwrap_or_else(|_| moves.clone());
            words.try_iter()?.try_for_each(|word| game.play(&word?))?;
        } else {
            let mut points = naming.points(moves)?.into_iter();
            points.try_for_each(|it| game.position.play(it)).map_err(|it| naming.illegal(it))?;
        }
        Ok(game)
    }

    /// A position that is set up, such as a puzzle. `undo` leaves these stones in place.
    #[staticmethod]
    #[pyo3(signature = (black, white, *, turn = "black", rule = "freestyle", size = None, origin = "top"))]
    fn setup(
        black: &Object,
        white: &Object,
        turn: &str,
        rule: &str,
        size: Option<&Object>,
        origin: &str,
    ) -> PyResult<Self> {
        let naming = Naming { origin: named(origin)?, size: convert::size(size)? };
        let black = naming.points(black)?.into_iter().map(|point| (point, Side::Black.into()));
        let white = naming.points(white)?.into_iter().map(|point| (point, Side::White.into()));
        set_up(naming, rule, black.chain(white), named(turn)?)
    }

    /// The position of `cells`, whose rows are as in `Game.cells`. Without a `turn`, the numbers of
    /// stones must show whose it is.
    #[staticmethod]
    #[pyo3(signature = (cells, *, turn = None, rule = "freestyle", origin = "top"))]
    fn from_array(cells: &Object, turn: Option<&str>, rule: &str, origin: &str) -> PyResult<Self> {
        let rows = cells.call_method0("tolist").unwrap_or_else(|_| cells.clone());
        let rows: Vec<Vec<f64>> =
            rows.extract().map_err(|_| bad_value("cells needs two dimensions of numbers"))?;
        let width = rows.first().map_or(0, Vec::len);
        if rows.iter().any(|row| row.len() != width) {
            return Err(bad_value("the rows of cells differ in length"));
        }
        let size = Size::new(width, rows.len()).map_err(bad_value)?;
        let cell = |code: f64| match code {
            0.0 => Ok(Cell::Empty),
            1.0 => Ok(Side::Black.into()),
            2.0 => Ok(Side::White.into()),
            3.0 => Ok(Cell::Wall),
            _ => Err(bad_value(format!("a cell is 0 (empty), 1 (black) or 2 (white), not {code}"))),
        };
        let cells = rows.concat().into_iter().map(cell).collect::<PyResult<Vec<_>>>()?;
        let count = |side: Side| cells.iter().filter(|&&cell| cell == side.into()).count();
        let turn = match (turn, Side::BOTH.map(count)) {
            (Some(side), _) => named(side)?,
            (None, [black, white]) if black == white => Side::Black,
            (None, [black, white]) if black == white + 1 => Side::White,
            (None, [black, white]) => {
                let cause = format!("black has {black} stones and white {white}, so give turn=");
                return Err(bad_value(cause));
            }
        };
        set_up(Naming { origin: named(origin)?, size }, rule, size.points().zip(cells), turn)
    }

    /// The edge that has row 1 in the names of its points. Changing it moves no stone.
    #[getter]
    fn origin(&self) -> String {
        self.position.origin().to_string()
    }

    #[setter]
    fn set_origin(&mut self, origin: &str) -> PyResult<()> {
        self.position = self.position.clone().with_origin(named(origin)?);
        Ok(())
    }

    /// The opening rule's name, or None.
    #[getter(opening)]
    fn opening_rule(&self) -> Option<String> {
        Some(self.opening.as_ref()?.rule().to_string())
    }

    /// What the opening rule asks for next, in words, or None once play is free.
    #[getter]
    fn step(&self) -> Option<String> {
        Some(self.opening.as_ref()?.step()?.to_string())
    }

    /// The player who must act: "opener", who began as black, or "responder".
    #[getter]
    fn player(&self) -> String {
        let ruled = self.unfinished_opening().map(Opening::turn);
        ruled.unwrap_or_else(|| self.role_of(self.position.side_to_move())).to_string()
    }

    /// The player who holds `side` now.
    fn player_of(&self, side: &str) -> PyResult<String> {
        Ok(self.role_of(named(side)?).to_string())
    }

    /// The fifth moves that are on offer.
    #[getter]
    fn offers<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.naming().objects(py, self.opening.as_ref().map_or(&[], Opening::offers))
    }

    /// How many actions there are: one for each point and, under an opening rule, for each choice.
    #[getter]
    fn action_count(&self) -> usize {
        self.count_actions()
    }

    /// The numbers of the actions that are allowed now and are no foul.
    #[getter]
    fn legal_actions(&self) -> Vec<usize> {
        self.legal_numbers()
    }

    /// A numpy array with a boolean for each action: whether it is in `legal_actions`.
    #[getter]
    fn legal_mask<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let mut mask = vec![0; self.count_actions()];
        self.legal_numbers().into_iter().for_each(|number| mask[number] = 1);
        convert::array(py, &mask, "bool", &[mask.len()])
    }

    /// The number of a point, which is `y * width + x`, or of a choice such as "swap".
    fn action(&self, action: &Object) -> PyResult<usize> {
        let number = self.number_of(self.action_from(action)?);
        number.ok_or_else(|| illegal(format!("{action} is no action of this game")))
    }

    /// The word for an action's number, such as "h8" or "swap".
    fn action_name(&self, action: &Object) -> PyResult<String> {
        let Naming { origin, size } = self.naming();
        Ok(self.action_from(action)?.turned(origin, size).to_string())
    }

    /// The point for a name, a pair or an action's number.
    fn point<'py>(&self, point: &Object<'py>) -> PyResult<Object<'py>> {
        let found =
            self.action_from(point)?.point().filter(|&it| self.position.size().contains(it));
        let found = found.ok_or_else(|| illegal(format!("{point} is no point of this board")))?;
        self.naming().object(point.py(), found)
    }

    /// Bytes that are equal for the same position, whatever the order of the moves that led to it.
    #[getter]
    fn key<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.position_key())
    }

    /// The game turned and mirrored in each way: eight on a square board, and else four. The first
    /// is a plain copy. Each comes with a list that gives every action's number in it.
    fn symmetries(&self) -> PyResult<Vec<(Self, Vec<usize>)>> {
        let image = |symmetry| Ok((self.transformed(symmetry)?, self.numbers_after(symmetry)));
        self.position.size().symmetries().map(image).collect()
    }

    /// The rule's name.
    #[getter]
    fn rule(&self) -> String {
        self.position.rule().to_string()
    }

    /// The width and the height.
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.position.size().width(), self.position.size().height())
    }

    /// The side to move: "black" or "white".
    #[getter]
    fn turn(&self) -> String {
        self.position.side_to_move().to_string()
    }

    /// The stones' points, oldest first, with any that were set up.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.naming().objects(py, self.position.moves())
    }

    /// Where the side to move may play without a foul. Nowhere once the game is over.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let ruled = self.unfinished_opening().map(Opening::allowed_points);
        self.naming().objects(py, &ruled.unwrap_or_else(|| self.position.legal_moves()))
    }

    /// The points that renju forbids to the side to move.
    #[getter]
    fn forbidden_moves<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.naming()
            .objects(py, &Vec::from_iter(self.position.forbidden_points().iter().map(|it| it.0)))
    }

    /// The stones that won the game; none unless it ended in a five.
    #[getter]
    fn winning_row<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.naming().objects(py, &self.position.winning_row())
    }

    /// The rows from the top, with 0 for empty, 1 for black and 2 for white.
    #[getter]
    fn cells(&self) -> Vec<Vec<u32>> {
        let row = |cells: &[u8]| cells.iter().map(|&cell| cell.into()).collect();
        self.cell_codes().chunks(self.position.size().width()).map(row).collect()
    }

    /// Lets `numpy.array(game)` give the `cells`.
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface
            .set_item("shape", (self.position.size().height(), self.position.size().width()))?;
        interface.set_item("typestr", "|i1")?;
        interface.set_item("data", PyBytes::new(py, &self.cell_codes()))?;
        Ok(interface)
    }

    /// The side whose stone is on the point, or None.
    fn at(&self, point: &Object) -> PyResult<Option<String>> {
        Ok(match self.position.at(self.naming().point_on_board(point)?) {
            Cell::Stone(side) => Some(side.to_string()),
            _ => None,
        })
    }

    /// Why renju forbids the point to the side to move, or None.
    fn foul(&self, point: &Object) -> PyResult<Option<String>> {
        Ok(self.position.foul(self.naming().point_on_board(point)?).map(|foul| foul.to_string()))
    }

    /// Plays a point or an action's number. A forbidden move is accepted, and loses the game.
    ///
    /// Under an opening rule it also takes choices, and a whole turn such as "stay g7 count=2".
    /// If a part of that is refused, none is done.
    fn play(&mut self, point: &Object) -> PyResult<()> {
        let words = self.opening.as_ref().and_then(|_| point.call_method0("split").ok());
        let Some(words) = words.filter(|words| words.len().is_ok_and(|count| count > 1)) else {
            return self.apply(self.action_from(point)?);
        };
        let mut next = self.clone();
        words.try_iter()?.try_for_each(|word| next.apply(next.action_from(&word?)?))?;
        *self = next;
        Ok(())
    }

    /// Gives the turn to the other side.
    fn pass_turn(&mut self) -> PyResult<()> {
        match self.step() {
            Some(step) => Err(illegal(format!("the next step is to {step}"))),
            None => self.position.pass().map_err(illegal),
        }
    }

    /// Takes back the latest stone and all that followed it, and returns its point.
    fn undo<'py>(&mut self, py: Python<'py>) -> PyResult<Object<'py>> {
        let latest = self.position.turns().iter().rev().find_map(|turn| turn.point);
        let point = latest.ok_or_else(|| PyIndexError::new_err("no move to undo"))?;
        while self.position.at(point) != Cell::Empty && self.revert() {}
        self.naming().object(py, point)
    }

    /// Takes back the latest stone, pass or choice, and returns whether there was one.
    fn take_back(&mut self) -> bool {
        self.revert()
    }

    /// Whether the game has been won or drawn.
    fn is_game_over(&self) -> bool {
        self.position.outcome().is_some()
    }

    /// How the game ended, or None while it goes on.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let Some(outcome) = self.position.outcome() else { return Ok(None) };
        let termination = match outcome {
            Outcome::Five(_) => "five",
            Outcome::Foul(_) => "foul",
            _ => "draw",
        };
        let winner = outcome.winner().map(|side| side.to_string());
        let class = py.import(VALUES)?.getattr("Outcome")?;
        class.call1((winner, termination, outcome.to_string())).map(Some)
    }

    /// The board in lines of text. `origin` numbers the rows otherwise than the game does.
    #[pyo3(signature = (*, origin = None))]
    fn to_text(&self, origin: Option<&str>) -> PyResult<String> {
        Ok(self.diagram(origin)?.to_text())
    }

    /// The board as a picture.
    #[pyo3(signature = (*, origin = None))]
    fn to_svg(&self, origin: Option<&str>) -> PyResult<String> {
        Ok(self.diagram(origin)?.to_svg())
    }

    /// A game that can be changed without changing this one.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Object) -> Self {
        self.copy()
    }

    /// A pickle holds SGF, which every later release reads.
    fn __getstate__(&self) -> PyResult<String> {
        if self.position.size().points().any(|point| self.position.at(point) == Cell::Wall) {
            return Err(bad_record("the dead stones of a continuous game cannot be pickled"));
        }
        Ok(self.to_tree().to_sgf())
    }

    fn __setstate__(&mut self, state: &str) -> PyResult<()> {
        let tree: GameTree = state.parse().map_err(bad_record)?;
        let opening = tree.ruled_opening().map_err(bad_record)?;
        *self = Self::following(tree.game().map_err(bad_record)?, opening);
        Ok(())
    }

    /// Equal games have the same rule, board, stones in the same order, opening, turn and outcome.
    fn __eq__(&self, other: &Self) -> bool {
        let facts =
            |game: &wuzi::Game| (game.rule(), game.size(), game.side_to_move(), game.outcome());
        facts(&self.position) == facts(&other.position)
            && self.opening == other.opening
            && self.position.stones().eq(other.position.stones())
    }

    fn __str__(&self) -> String {
        self.position.to_string().trim_end().to_owned()
    }

    fn __repr__(&self) -> String {
        let game = &self.position;
        format!("<wuzi.Game {} {}, {}>", game.rule(), game.size(), Diagram::new(game).status())
    }

    fn _repr_svg_(&self) -> String {
        Diagram::new(&self.position).to_svg()
    }
}

impl Game {
    fn naming(&self) -> Naming {
        Naming::of(&self.position)
    }

    fn role_of(&self, side: Side) -> Role {
        let unruled = if side == Side::Black { Role::Opener } else { Role::Responder };
        self.opening.as_ref().map_or(unruled, |opening| opening.role_of(side))
    }

    fn diagram(&self, origin: Option<&str>) -> PyResult<Diagram> {
        let origin = origin.map_or(Ok(self.position.origin()), named)?;
        Ok(Diagram::new(&self.position).with_origin(origin))
    }
}

fn set_up(
    naming: Naming,
    rule: &str,
    stones: impl Iterator<Item = (wuzi::Point, Cell)>,
    turn: Side,
) -> PyResult<Game> {
    let position = wuzi::Game::from_setup(naming.size, named(rule)?, stones, turn);
    let position = position.map_err(|error| naming.illegal(error))?;
    Ok(position.without_stone_limit().with_origin(naming.origin).into())
}
