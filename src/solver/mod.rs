//! Proofs of forced wins: by continuous fours (VCF), and by continuous threats (VCT).
//!
//! Unlike the playing search, the solver prunes no defence: a win that it claims holds against
//! every legal reply.
//!
//! ```
//! use wuzi::solver::{Method, Options, solve};
//!
//! let game = "h8a1i9o1j8a15".parse::<wuzi::record::GameTree>()?.game()?;
//! let solution = solve(&game, Options::default().with_nodes(1_000_000))?;
//! let proof = solution.proof().expect("three stones in a triangle win");
//! assert_eq!(proof.method(), Method::Vct);
//! println!("{solution}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod json;
mod path;
mod proof;
mod sgf;
mod solution;
mod stages;
mod tactic;
#[cfg(test)]
mod tests;
mod vcf;
mod vct;
mod zone;

pub use self::proof::{Proof, Step};
pub use self::solution::{Defences, Question, Refutation, Solution, Verdict};
pub use self::stages::Solver;
pub use self::tactic::Tactic;
pub(crate) use self::tactic::a_foul;
use crate::game::{Foul, Game, GameError, Point};

/// What the attacker may threaten with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// Victory by continuous fours.
    Vcf,
    /// Victory by continuous threats: fours, threes, and quiet moves that threaten a VCF.
    #[default]
    Vct,
}

/// What to look for, and how much to spend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// A VCF is looked for first in either case.
    pub method: Method,
    /// Whether to go on after a win until no shorter one is left.
    pub shortest: bool,
    /// The most stones to place, or `None` to go on until the caller stops. The default is five million.
    pub nodes: Option<u64>,
    /// About how many bytes the tables may grow to. The default is 256 MiB.
    pub memory: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { method: Method::Vct, shortest: false, nodes: Some(5_000_000), memory: 256 << 20 }
    }
}

impl Options {
    /// Sets what the attacker may threaten with.
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Asks for the shortest win.
    pub fn with_shortest(self, shortest: bool) -> Self {
        Self { shortest, ..self }
    }

    /// Limits the stones placed; `None` lifts the limit.
    pub fn with_nodes(self, nodes: impl Into<Option<u64>>) -> Self {
        Self { nodes: nodes.into(), ..self }
    }

    /// Limits the tables, in bytes.
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }
}

/// Why a question was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The game is over, or a move is off the board or on a stone.
    #[error(transparent)]
    Game(#[from] GameError),
    /// Black may not defend there.
    #[error("{0} is forbidden: it is {foul}", foul = a_foul(*.1))]
    Forbidden(Point, Foul),
}

/// Looks for a forced win of the side to move. For progress and a way to stop, use a [`Solver`].
///
/// # Errors
/// If the game is over.
pub fn solve(game: &Game, options: Options) -> Result<Solution, SolveError> {
    Ok(Solver::new(game, options)?.finish())
}
