//! Scores the decisions that a player made in an opening.

use std::mem::discriminant;

use rand::prelude::*;

use super::judge::{Judge, Skill};
use super::plan::{LEVEL, is_for_strength, offer_score};
use super::{DecisionError, whole_turn};
use crate::engine::{Engine, Request};
use crate::opening::{Action, Opening, Refusal, Role, Step};
use crate::random::Generator;
use crate::search::Score;

/// The engine's assessment of one decision. Scores are for the player who made it, and assume that
/// later swaps are chosen well. So stones placed before a swap score best when they are level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// What the decision was worth.
    pub score: Score,
    /// A decision that was worth more, if one was found.
    pub better: Option<Alternative>,
}

/// What could have been done instead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Alternative {
    /// Its actions, in order.
    pub actions: Vec<Action>,
    /// What it was worth.
    pub score: Score,
}

/// The decisions that were made in `opening`, each with the opening as it stood before.
///
/// Consecutive stones of one player are one decision, together with any number of fifth moves that
/// is named after them. All the offers are one decision too. An unfinished decision is left out.
pub fn decisions(opening: &Opening) -> Vec<(Opening, Vec<Action>)> {
    let mut made: Vec<(Opening, Vec<Action>)> = Vec::new();
    for (before, action) in opening.history() {
        match made.last_mut() {
            Some((start, actions)) if continues(start, &before) => actions.push(action),
            _ => made.push((before, vec![action])),
        }
    }
    made.pop_if(|(start, _)| continues(start, opening));
    made
}

/// Whether the step that is due `now` belongs to the decision that began at `start`.
fn continues(start: &Opening, now: &Opening) -> bool {
    let is_same_kind = match (start.step(), now.step()) {
        (Some(Step::Place { .. }), Some(Step::Count { .. })) => true,
        (first, next) => first.map(|it| discriminant(&it)) == next.map(|it| discriminant(&it)),
    };
    is_same_kind && start.turn() == now.turn()
}

/// Judges one of the [`decisions`] at full strength, within the limits of `request`.
///
/// ```
/// use wuzi::analysis::decision::{assess, decisions};
/// use wuzi::opening::{Action, Opening, OpeningRule};
/// use wuzi::{Difficulty, Engine, Limits, Request, Rule, Size};
///
/// let mut opening = Opening::new(OpeningRule::Swap, Size::default(), Rule::Standard)?;
/// for action in ["h8", "a1", "i8", "stay"] {
///     opening.apply(action.parse()?)?;
/// }
/// let (before, actions) = &decisions(&opening)[1];
/// let request = Request::analyze(Limits::default().with_nodes(6_000), 1);
/// let assessment = assess(&mut Engine::new(Difficulty::Hell), before, actions, &request)?;
/// assert_eq!(assessment.better.unwrap().actions, [Action::Swap]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn assess(
    engine: &mut Engine,
    before: &Opening,
    actions: &[Action],
    request: &Request,
) -> Result<Assessment, DecisionError> {
    let step = before.step().ok_or(Refusal::Over)?;
    let mut rng = Generator::seed_from_u64(0);
    let mut judge = Judge::new(engine, request, Skill::FULL, &mut rng);
    let score_of = |judge: &mut Judge, shares, actions: &[Action]| {
        let reached = before.after(actions)?;
        judge.with_share(shares, |judge| judge.expected_score(&reached, before.turn()))
    };
    let score = score_of(&mut judge, 3, actions)?;
    let others: Vec<Vec<Action>> = if step.may_swap() {
        before.legal_actions().into_iter().map(|choice| vec![choice]).collect()
    } else if score.abs() <= LEVEL && matches!(step, Step::Place { .. }) && !is_for_strength(before)
    {
        // Before a swap, a level position is the best that a player can get.
        Vec::new()
    } else {
        vec![judge.with_share(2, |judge| whole_turn(before, |now| judge.plan(now)))?]
    };
    let is_same = |other: &Vec<Action>| other.iter().all(|action| actions.contains(action));
    let others: Vec<Vec<Action>> = others.into_iter().filter(|other| !is_same(other)).collect();
    let mut assessment = Assessment { score: Score(score), better: None };
    for (left, other) in (1..=others.len()).rev().zip(others) {
        let score = Score(score_of(&mut judge, left, &other)?);
        if score > assessment.better.as_ref().map_or(assessment.score, |better| better.score) {
            assessment.better = Some(Alternative { actions: other, score });
        }
    }
    Ok(assessment)
}

impl Judge<'_> {
    /// What `role` can expect if both players decide well from here on.
    pub(super) fn expected_score(
        &mut self,
        opening: &Opening,
        role: Role,
    ) -> Result<i32, DecisionError> {
        let actor = opening.turn();
        let if_chosen =
            |judge: &mut Self, choice| judge.expected_score(&opening.after(&[choice])?, actor);
        let score = match opening.step() {
            None => self.best(opening.game())?.score,
            Some(Step::Keep) => -self.weakest_offer(opening)?.score,
            Some(Step::Offer { count }) => offer_score(&self.fifths(opening, count.into())?),
            Some(Step::Count { .. }) => -self.level_count(opening)?.1,
            Some(Step::Choose | Step::ChooseOrAddTwo) => if_chosen(self, Action::Stay)?.abs(),
            Some(Step::ChooseOrOfferTen) => {
                let offering = self.with_share(2, |judge| if_chosen(judge, Action::OfferTen))?;
                offering.max(if_chosen(self, Action::Stay)?.abs())
            }
            Some(Step::Place { .. }) if is_for_strength(opening) => self.strongest(opening)?.score,
            // A swap follows, so a player who is ahead must give up the lead. One who is behind stays behind.
            Some(Step::Place { stone: 5, .. }) => self.best(opening.game())?.score.min(0),
            Some(Step::Place { .. }) => 0,
        };
        Ok(if role == actor { score } else { -score })
    }
}
