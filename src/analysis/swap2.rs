//! Swap2 as the protocol asks for it: the stones on the board say which step is due.

use super::decision::{DecisionError, Judge, Skill, whole_turn};
use crate::engine::{Engine, Limits, Request, SearchError};
use crate::game::{Game, Point, Side};
use crate::opening::{Action, Opening, OpeningRule, Refusal, Step};
use crate::random::Generator;
use crate::strategy::Difficulty;

/// Below full strength the brain decides quickly but without error, as saved matches expect.
const QUICK: Skill = Skill { nodes: Some(200_000), blur: 0 };

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decision {
    TakeBlack,
    /// Takes white, and plays this move.
    TakeWhite(Point),
    /// Places these stones, and lets the opponent choose.
    Offer(Vec<Point>),
}

impl Decision {
    pub fn stones(&self) -> &[Point] {
        match self {
            Self::TakeBlack => &[],
            Self::TakeWhite(point) => std::slice::from_ref(point),
            Self::Offer(points) => points,
        }
    }
}

/// The decision that is due with the 0, 3 or 5 stones of `game`, within the limits of `request`.
pub fn decide(
    engine: &mut Engine,
    game: &Game,
    request: &Request,
    rng: &mut Generator,
) -> Result<Decision, DecisionError> {
    let opening = opening_of(game)?;
    let skill = if engine.difficulty() == Difficulty::Hell { Skill::FULL } else { QUICK };
    let mut judge = Judge::new(engine, request, skill, rng);
    let actions = whole_turn(&opening, |now| judge.plan(now))?;
    let found = judge.next_move.filter(|_| skill == Skill::FULL);
    let limits = Limits { turn: judge.time_left(), ..request.limits() };
    let whites_move = || found.map_or_else(|| engine.choose_move(opening.game(), limits), Ok);
    Ok(from_actions(&opening, actions, whites_move)?)
}

/// The state in which Swap2 has the stones of `game`.
pub fn opening_of(game: &Game) -> Result<Opening, Refusal> {
    let mut opening =
        Opening::new(OpeningRule::Swap2, game.size(), game.rule()).expect("Swap2 fits any board");
    for &point in game.moves() {
        if opening.step() == Some(Step::ChooseOrAddTwo) {
            opening.apply(Action::AddTwo)?;
        }
        opening.apply(Action::Place(point))?;
    }
    Ok(opening)
}

/// A turn's `actions` in the protocol's terms, where taking white comes with its move.
pub fn from_actions(
    opening: &Opening,
    actions: Vec<Action>,
    whites_move: impl FnOnce() -> Result<Point, SearchError>,
) -> Result<Decision, SearchError> {
    Ok(match Side::BOTH.into_iter().find(|&side| actions == [opening.action_taking(side)]) {
        Some(Side::Black) => Decision::TakeBlack,
        Some(Side::White) => Decision::TakeWhite(whites_move()?),
        None => Decision::Offer(actions.into_iter().filter_map(Action::stone).collect()),
    })
}
