//! Swap2 as the protocol asks for it: the stones on the board say which step is due.

use super::decision::{DecisionError, Judge, Skill, whole_turn};
use crate::engine::{Engine, Limits, Request};
use crate::game::{Game, Point, Side};
use crate::opening::{Action, Opening, OpeningRule, Step};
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
    let mut opening =
        Opening::new(OpeningRule::Swap2, game.size(), game.rule()).expect("Swap2 fits any board");
    for &point in game.moves() {
        if opening.step() == Some(Step::ChooseOrAddTwo) {
            opening.apply(Action::AddTwo)?;
        }
        opening.apply(Action::Place(point))?;
    }
    let skill = if engine.difficulty() == Difficulty::Hell { Skill::FULL } else { QUICK };
    let mut judge = Judge::new(engine, request, skill, rng);
    let actions = whole_turn(&opening, |now| judge.plan(now))?;
    Ok(match judge.next_move {
        _ if actions == [opening.action_taking(Side::Black)] => Decision::TakeBlack,
        None => Decision::Offer(actions.into_iter().filter_map(Action::stone).collect()),
        Some(point) if skill == Skill::FULL => Decision::TakeWhite(point),
        Some(_) => {
            let limits = Limits { turn: judge.time_left(), ..request.limits() };
            Decision::TakeWhite(engine.choose_move(opening.game(), limits)?)
        }
    })
}
