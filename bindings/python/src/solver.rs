//! The native half of `wuzi.solve`.

use std::ops::ControlFlow;

use pyo3::prelude::*;
use wuzi::Control;
use wuzi::session::document::EditError;
use wuzi::solver::{Method, Options, SolveError, Solver};

use crate::convert::{Object, bad_value, illegal, search_failed, whole};
use crate::game::Game;
use crate::points::Naming;
use crate::record::Record;
use crate::worker;

/// The solution's JSON, its text, and the proof of a win.
#[pyfunction]
pub fn solve(
    game: &Bound<Game>,
    method: &str,
    shortest: bool,
    nodes: Option<&Object>,
    first_move: Option<&Object>,
    threat: bool,
    stop: Option<&Object>,
) -> PyResult<(String, String, Option<Record>)> {
    let (py, game) = (game.py(), game.try_borrow()?.position.clone());
    let naming = Naming::of(&game);
    let method = match method.to_ascii_lowercase().as_str() {
        "vcf" => Method::Vcf,
        "vct" => Method::Vct,
        _ => return Err(bad_value(format!("unknown method {method:?}: use vcf or vct"))),
    };
    let nodes = nodes.map(|nodes| whole::<u64>("nodes", nodes)).transpose()?;
    let options = Options::default().with_method(method).with_shortest(shortest).with_nodes(nodes);
    if game.outcome().is_some() {
        return Err(search_failed(wuzi::SearchError::GameOver));
    }
    let solver = match (first_move, threat) {
        (None, false) => Solver::new(&game, options),
        (None, true) => Solver::for_threat(&game, options),
        (Some(point), false) => Solver::for_move(&game, naming.point(point)?, options),
        (Some(_), true) => return Err(bad_value("give move or threat, not both")),
    };
    let refused = |error| match error {
        SolveError::Game(error) => naming.illegal(error),
        SolveError::Forbidden(point, foul) => {
            illegal(EditError::Forbidden(point, foul).describe(naming.origin, naming.size))
        }
        other => illegal(other),
    };
    let (solver, control) = (solver.map_err(refused)?, Control::default());
    let go_on = |_| match control.is_stopped() {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    let solution = worker::run_silent(py, stop, || control.stop(), || solver.run(go_on))?;
    let json = solution.to_json(naming.origin).to_string();
    let proof = solution.proof().map(|proof| Record(proof.to_tree(naming.origin)));
    Ok((json, solution.describe(naming.origin), proof))
}
