//! What a move is for, in a player's words.

use serde::Serialize;

use crate::game::{Game, Origin, Point, Size};
use crate::search::Line;
use crate::solver::{Method, Options, Proof, Solver, Tactic, solve};

/// The solver's nodes for naming a win that the search has found, and for finding a threat.
const NAMING_NODES: u64 = 100_000;
const THREAT_NODES: u64 = 5_000;
const MEMORY: usize = 32 << 20;

/// Why a move is good.
///
/// ```
/// use wuzi::analysis::Purpose;
/// use wuzi::record::GameTree;
/// use wuzi::{Difficulty, Engine, Limits, Origin, Request};
///
/// let game = "h8a1i8a2j8a3k8g8a4".parse::<GameTree>()?.game()?;
/// let request = Request::analyze(Limits::default().with_nodes(2_000), 1);
/// let report = Engine::new(Difficulty::Hell).search(&game, &request, |_| {})?;
/// let purpose = Purpose::of(&game, &report.lines[0]);
/// assert_eq!(purpose.describe(Origin::Top, game.size()), "stops a five at l8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "tactic", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Purpose {
    /// It starts this win.
    Wins(Tactic),
    /// The opponent threatens this, and it is the best answer.
    Stops(Tactic),
    /// The game is lost by force, and it lasts longest.
    Resists,
    /// It makes this threat, which the opponent must answer.
    Threatens(Tactic),
    /// Nothing is forced, and it has the best chances.
    Builds,
}

impl Purpose {
    /// The purpose of the first move of `line`, which a search of `game` gave.
    pub fn of(game: &Game, line: &Line) -> Self {
        let Some(&point) = line.moves.first() else { return Self::Builds };
        if line.score.plies_to_win().is_some() {
            return Self::Wins(win_by(game, point).map_or(Tactic::Deep, |proof| proof.tactic()));
        } else if line.score.plies_to_loss().is_some() {
            return Self::Resists;
        }
        let mut after = game.clone();
        let made = || after.play(point).ok().and_then(|()| threat(&after));
        threat(game)
            .map(Self::Stops)
            .or_else(|| { made }().map(Self::Threatens))
            .unwrap_or(Self::Builds)
    }

    /// The purpose in English, as a phrase that follows the move's name.
    pub fn describe(self, origin: Origin, size: Size) -> String {
        match self {
            Self::Wins(Tactic::Five(_)) => "makes five".to_owned(),
            Self::Wins(tactic) if tactic.point().is_none() => {
                format!("starts {}", tactic.describe(origin, size))
            }
            Self::Wins(tactic) => format!("leads to {}", tactic.describe(origin, size)),
            Self::Stops(tactic) => format!("stops {}", tactic.describe(origin, size)),
            Self::Resists => "holds out longest in a lost game".to_owned(),
            Self::Threatens(tactic) => format!("threatens {}", tactic.describe(origin, size)),
            Self::Builds => "has the best chances".to_owned(),
        }
    }
}

fn options(nodes: u64) -> Options {
    Options::default().with_nodes(nodes).with_memory(MEMORY)
}

/// The proof that the side to move wins, if it is quickly found.
pub(super) fn win(game: &Game) -> Option<Proof> {
    solve(game, options(NAMING_NODES)).ok()?.proof().cloned()
}

/// The proof that `point` wins, if it is quickly found.
pub(super) fn win_by(game: &Game, point: Point) -> Option<Proof> {
    Solver::for_move(game, point, options(NAMING_NODES)).ok()?.finish().proof().cloned()
}

/// The win by fours that the opponent would have after a pass.
pub(super) fn threat(game: &Game) -> Option<Tactic> {
    let mut passed = game.clone();
    passed.skip_turn().ok()?;
    Some(solve(&passed, options(THREAT_NODES).with_method(Method::Vcf)).ok()?.proof()?.tactic())
}
