//! Soosyrv-8 as Yixin-Board asks for it: each step lists the stones, and wants one part of a turn.

use anyhow::{anyhow, ensure};

use super::openings::in_coordinates;
use super::thinking::Turn;
use super::{Answer, Session};
use crate::app::protocol::{Reply, SoosorvStep};
use crate::game::Point;
use crate::opening::{Action, Opening, OpeningRule, Refusal};

impl Session {
    pub(super) fn soosorv_step(
        &mut self,
        step: SoosorvStep,
        list: &[Point],
        turn: &Turn,
    ) -> Answer {
        let size = self.state.stones()?.size();
        let mut opening = Opening::new(OpeningRule::Soosyrv8, size, self.state.rule())?;
        let (actions, offers) = actions_before(step, list)?;
        let refused = |refusal| anyhow!(in_coordinates(refusal));
        opening = opening.after(&actions).map_err(refused)?;
        if !offers.is_empty() {
            opening = with_offers(&opening, offers).map_err(refused)?;
        }
        let actions = self.opening_turn(&opening, turn)?;
        let texts = replies(step, &actions).ok_or(Refusal::Over)?;
        Ok(texts.iter().map(|text| Reply::Message(format!("SOOSORV {text}"))).collect())
    }
}

/// The actions that lead to `step`, and the points of `list` that are offers. It assumes that
/// nobody swapped, since the decision does not depend on who holds which colour.
fn actions_before(step: SoosorvStep, list: &[Point]) -> anyhow::Result<(Vec<Action>, &[Point])> {
    use SoosorvStep::*;
    let lengths = match step {
        Propose => 0..=0,
        FirstSwap | FourthMove => 3..=3,
        SecondSwap(_) | Offer(_) => 4..=4,
        Keep => 5..=12,
    };
    let wanted = if step == Keep {
        "4 stones and 1 to 8 offers"
    } else {
        &format!("{} stones", lengths.end())
    };
    ensure!(lengths.contains(&list.len()), "this step needs {wanted}, not {} points", list.len());
    let (stones, offers) = list.split_at(list.len().min(4));
    let mut actions = Vec::from_iter(stones.iter().copied().map(Action::Place));
    if !matches!(step, Propose | FirstSwap) {
        actions.insert(3, Action::Stay);
    }
    match step {
        SecondSwap(count) => actions.push(Action::Count(count)),
        Offer(count) => actions.extend([Action::Count(count), Action::Stay]),
        _ => {}
    }
    Ok((actions, offers))
}

/// `opening` after the number of offers is named and `offers` are made. Yixin-Board lets a person
/// offer mirror images and still expects a choice, so they are counted once and not refused.
fn with_offers(opening: &Opening, offers: &[Point]) -> Result<Opening, Refusal> {
    let naming = |count: usize| opening.after(&[Action::Count(count as u8), Action::Stay]);
    let (mut trial, mut distinct) = (naming(offers.len())?, Vec::new());
    for offer in offers.iter().copied().map(Action::Offer) {
        match trial.apply(offer) {
            Err(Refusal::Symmetric { .. }) => {}
            applied => distinct.push(applied.map(|()| offer)?),
        }
    }
    naming(distinct.len())?.after(&distinct)
}

fn replies(step: SoosorvStep, actions: &[Action]) -> Option<Vec<String>> {
    let points = actions.iter().filter_map(|action| action.point());
    let mut points = points.map(|point| format!("{} {}", point.x, point.y));
    let swaps = if actions == [Action::Swap] { "YES" } else { "NO" };
    Some(match (step, actions) {
        (SoosorvStep::Propose, _) => {
            (1..).zip(points).map(|(number, point)| format!("MOVE{number} {point}")).collect()
        }
        (SoosorvStep::FirstSwap, _) => vec![format!("SWAP1 {swaps}")],
        (SoosorvStep::FourthMove, [_, Action::Count(count)]) => {
            vec![format!("MOVE4 {} {count}", points.next()?)]
        }
        (SoosorvStep::FourthMove, _) => return None,
        (SoosorvStep::SecondSwap(_), _) => vec![format!("SWAP2 {swaps}")],
        (SoosorvStep::Offer(_), _) => {
            let words = ["REFRESH".to_owned()].into_iter().chain(points).chain(["DONE".to_owned()]);
            words.map(|word| format!("MOVE5 {word}")).collect()
        }
        (SoosorvStep::Keep, _) => vec![format!("MOVE5C {}", points.next()?)],
    })
}
