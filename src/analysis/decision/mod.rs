//! The engine's decisions in an [`Opening`], and its assessment of a player's decisions.
//!
//! ```
//! use wuzi::analysis::decision::decide;
//! use wuzi::opening::{Opening, OpeningRule};
//! use wuzi::{Difficulty, Engine, Limits, Request, Rule, Size};
//!
//! let mut opening = Opening::new(OpeningRule::Soosyrv8, Size::default(), Rule::Renju)?;
//! let mut engine = Engine::new(Difficulty::Hell);
//! let request = Request::play(Limits::default().with_nodes(5_000));
//! while opening.step().is_some() {
//!     for action in decide(&mut engine, &opening, &request)?.actions {
//!         println!("{}: {action}", opening.turn());
//!         opening.apply(action)?;
//!     }
//! }
//! assert_eq!(opening.game().moves().len(), 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod assess;
mod judge;
mod level;
mod plan;
#[cfg(test)]
mod tests;

use rand::prelude::*;

pub use self::advice::{Advice, AdviceError, advise};
pub use self::assess::{Alternative, Assessment, assess, decisions};
pub(super) use self::judge::{Judge, Skill};
use crate::engine::{Engine, Request, SearchError};
use crate::opening::{Action, Opening, Refusal};
use crate::random::Generator;
use crate::strategy::Difficulty;

/// What the engine does with its turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// To be applied in order. After them it is the opponent's turn, or the opening is over.
    pub actions: Vec<Action>,
}

/// Why there is no decision or assessment.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecisionError {
    /// The opening is over, or does not allow what was to be assessed.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// A search failed.
    #[error(transparent)]
    Search(#[from] SearchError),
}

/// Takes the turn that is due in `opening`, at the engine's difficulty.
///
/// All its searches together keep to the limits of `request`, and a stop makes it answer at once.
/// However small the limits, it searches the position to depth 1, which costs up to a few thousand
/// nodes. The engine's seed decides among openings that are equally good.
pub fn decide(
    engine: &mut Engine,
    opening: &Opening,
    request: &Request,
) -> Result<Decision, DecisionError> {
    let mut rng = Generator::seed_from_u64(engine.draw_seed());
    Ok(Decision { actions: decide_at(engine.difficulty(), engine, opening, request, &mut rng)? })
}

/// As [`decide`], at any difficulty and with the caller's random numbers.
pub(crate) fn decide_at(
    difficulty: Difficulty,
    engine: &mut Engine,
    opening: &Opening,
    request: &Request,
    rng: &mut Generator,
) -> Result<Vec<Action>, DecisionError> {
    if difficulty == Difficulty::Random {
        return whole_turn(opening, |now| {
            Ok(Vec::from_iter(now.legal_actions().choose(rng).copied()))
        });
    }
    let mut judge = Judge::new(engine, request, Skill::of(difficulty), rng);
    whole_turn(opening, |now| judge.plan(now))
}

/// Follows one `plan` after another until the turn is over.
fn whole_turn(
    opening: &Opening,
    mut plan: impl FnMut(&Opening) -> Result<Vec<Action>, DecisionError>,
) -> Result<Vec<Action>, DecisionError> {
    opening.step().ok_or(Refusal::Over)?;
    let mut now = opening.clone();
    while now.step().is_some() && now.turn() == opening.turn() {
        now = now.after(&plan(&now)?)?;
    }
    Ok(now.actions()[opening.actions().len()..].to_vec())
}
