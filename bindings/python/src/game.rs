//! `wuzi.Game`: a position and its referee.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use wuzi::record::{Diagram, GameTree};
use wuzi::{Cell, Outcome, Side};

use crate::convert::{
    self, Object, VALUES, bad_record, illegal, named, point_object, points_object,
};

/// A board, its rule and the moves so far.
///
/// `moves` is text such as "h8i9", or an iterable of points. `rule` is freestyle, standard, renju,
/// caro or caro-exact. `size` is 15 unless given, and may be a pair (width, height).
#[pyclass(module = "wuzi")]
pub struct Game(pub wuzi::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (moves = None, *, rule = "freestyle", size = None))]
    fn new(moves: Option<&Object>, rule: &str, size: Option<&Object>) -> PyResult<Self> {
        let (size, rule, moves) = (convert::size(size)?, named(rule)?, convert::points(moves)?);
        wuzi::Game::from_moves(size, rule, &moves).map(Self).map_err(illegal)
    }

    /// A position that is set up, such as a puzzle. `undo` leaves these stones in place.
    #[staticmethod]
    #[pyo3(signature = (black, white, *, turn = "black", rule = "freestyle", size = None))]
    fn setup(
        black: &Object,
        white: &Object,
        turn: &str,
        rule: &str,
        size: Option<&Object>,
    ) -> PyResult<Self> {
        let black = convert::points(Some(black))?.into_iter().map(|point| (point, Side::Black));
        let white = convert::points(Some(white))?.into_iter().map(|point| (point, Side::White));
        wuzi::Game::from_setup(convert::size(size)?, named(rule)?, black.chain(white), named(turn)?)
            .map(|game| Self(game.without_stone_limit()))
            .map_err(illegal)
    }

    /// The rule's name.
    #[getter]
    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    /// The width and the height.
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.0.size().width(), self.0.size().height())
    }

    /// The side to move: "black" or "white".
    #[getter]
    fn turn(&self) -> String {
        self.0.side_to_move().to_string()
    }

    /// The stones' points, oldest first, with any that were set up.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        points_object(py, self.0.moves())
    }

    /// Where the side to move may play without a foul. Nowhere once the game is over.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        points_object(py, &self.0.legal_moves())
    }

    /// The points that renju forbids to the side to move.
    #[getter]
    fn forbidden_moves<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        points_object(py, &Vec::from_iter(self.0.forbidden_points().iter().map(|it| it.0)))
    }

    /// The stones that won the game; none unless it ended in a five.
    #[getter]
    fn winning_row<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        points_object(py, &self.0.winning_row())
    }

    /// The rows from the top, with 0 for empty, 1 for black and 2 for white.
    #[getter]
    fn cells(&self) -> Vec<Vec<u32>> {
        let row = |cells: &[u8]| cells.iter().map(|&cell| cell.into()).collect();
        self.cell_codes().chunks(self.0.size().width()).map(row).collect()
    }

    /// Lets `numpy.array(game)` give the `cells`.
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("shape", (self.0.size().height(), self.0.size().width()))?;
        interface.set_item("typestr", "|i1")?;
        interface.set_item("data", PyBytes::new(py, &self.cell_codes()))?;
        Ok(interface)
    }

    /// The side whose stone is on the point, or None.
    fn at(&self, point: &Object) -> PyResult<Option<String>> {
        Ok(match self.0.at(convert::point_on(point, self.0.size())?) {
            Cell::Stone(side) => Some(side.to_string()),
            _ => None,
        })
    }

    /// Why renju forbids the point to the side to move, or None.
    fn foul(&self, point: &Object) -> PyResult<Option<String>> {
        Ok(self.0.foul(convert::point_on(point, self.0.size())?).map(|foul| foul.to_string()))
    }

    /// Plays for the side to move. A forbidden move is accepted, and loses the game.
    fn play(&mut self, point: &Object) -> PyResult<()> {
        self.0.play(convert::point(point)?).map_err(illegal)
    }

    /// Gives the turn to the other side.
    fn pass_turn(&mut self) -> PyResult<()> {
        self.0.pass().map_err(illegal)
    }

    /// Takes the latest stone back and returns its point. Its owner moves next.
    fn undo<'py>(&mut self, py: Python<'py>) -> PyResult<Object<'py>> {
        point_object(py, self.0.undo().ok_or_else(|| PyIndexError::new_err("no move to undo"))?)
    }

    /// Whether the game has been won or drawn.
    fn is_game_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// How the game ended, or None while it goes on.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let Some(outcome) = self.0.outcome() else { return Ok(None) };
        let termination = match outcome {
            Outcome::Five(_) => "five",
            Outcome::Foul(_) => "foul",
            _ => "draw",
        };
        let winner = outcome.winner().map(|side| side.to_string());
        let class = py.import(VALUES)?.getattr("Outcome")?;
        class.call1((winner, termination, outcome.to_string())).map(Some)
    }

    /// The board in lines of text. `origin` is the edge that has row 1: "top" or "bottom".
    #[pyo3(signature = (*, origin = "top"))]
    fn to_text(&self, origin: &str) -> PyResult<String> {
        Ok(Diagram::new(&self.0).with_origin(named(origin)?).to_text())
    }

    /// The board as a picture.
    #[pyo3(signature = (*, origin = "top"))]
    fn to_svg(&self, origin: &str) -> PyResult<String> {
        Ok(Diagram::new(&self.0).with_origin(named(origin)?).to_svg())
    }

    /// A game that can be changed without changing this one.
    fn copy(&self) -> Self {
        Self(self.0.clone())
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
        if self.0.size().points().any(|point| self.0.at(point) == Cell::Wall) {
            return Err(bad_record("the dead stones of a continuous game cannot be pickled"));
        }
        Ok(GameTree::from(&self.0).to_sgf())
    }

    fn __setstate__(&mut self, state: &str) -> PyResult<()> {
        self.0 = state.parse::<GameTree>().map_err(bad_record)?.game().map_err(bad_record)?;
        Ok(())
    }

    /// Equal games have the same rule, board, stones in the same order, turn and outcome.
    fn __eq__(&self, other: &Self) -> bool {
        let facts =
            |game: &wuzi::Game| (game.rule(), game.size(), game.side_to_move(), game.outcome());
        facts(&self.0) == facts(&other.0) && self.0.stones().eq(other.0.stones())
    }

    fn __str__(&self) -> String {
        self.0.to_string().trim_end().to_owned()
    }

    fn __repr__(&self) -> String {
        let Self(game) = self;
        format!("<wuzi.Game {} {}, {}>", game.rule(), game.size(), Diagram::new(game).status())
    }

    fn _repr_svg_(&self) -> String {
        Diagram::new(&self.0).to_svg()
    }
}

impl Game {
    fn cell_codes(&self) -> Vec<u8> {
        let code = |point| match self.0.at(point) {
            Cell::Empty => 0,
            Cell::Stone(Side::Black) => 1,
            Cell::Stone(Side::White) => 2,
            Cell::Wall => 3,
        };
        self.0.size().points().map(code).collect()
    }
}
