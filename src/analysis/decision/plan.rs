//! What to do at each step of an opening.
//!
//! Whoever acts before a swap aims at a level position, since the opponent takes the better side
//! of any other. Of N fifth moves white keeps the worst, so an offer is worth black's Nth best.

use std::collections::HashSet;

use rand::prelude::*;

use super::DecisionError;
use super::judge::{Judge, Ranked};
use crate::game::{Point, Side};
use crate::opening::{Action, Opening, OpeningRule, Refusal, StandardOpening, Step};

/// Within this score of zero, a position counts as level, and neither side is preferred.
pub const LEVEL: i32 = 15;
/// Standard openings within this score of level count as equally good, so that games vary.
pub const PLAYABLE: i32 = 50;
/// How many of the best points are searched further as candidates for a stone.
const SHORTLIST: usize = 12;
/// The largest number of fifth moves that the engine names.
const MOST_NAMED: usize = 8;
/// The number of fifth moves in Taraguchi-10's second branch.
const TEN: usize = 10;

impl Judge<'_> {
    /// One action or more for the step that is due, all by the same player.
    pub fn plan(&mut self, opening: &Opening) -> Result<Vec<Action>, DecisionError> {
        match opening.step().ok_or(Refusal::Over)? {
            Step::Place { stone, .. } => {
                Ok(self.stones(opening, stone)?.into_iter().map(Action::Place).collect())
            }
            Step::Choose => self.choose(opening),
            Step::ChooseOrAddTwo => self.choose_or_add_two(opening),
            Step::ChooseOrOfferTen => self.choose_or_offer_ten(opening),
            Step::Count { .. } => Ok(vec![Action::Count(self.level_count(opening)?.0)]),
            Step::Offer { count } => {
                let wanted = usize::from(count) - opening.offers().len();
                Ok(offers(&self.fifths(opening, wanted)?).collect())
            }
            Step::Keep => Ok(vec![Action::Keep(self.weakest_offer(opening)?.point)]),
        }
    }

    /// Stone number `stone`, and any that are best chosen together with it.
    fn stones(&mut self, opening: &Opening, stone: u8) -> Result<Vec<Point>, DecisionError> {
        use OpeningRule::*;
        let game = opening.game();
        // If the number of fifth moves is named next, half of the budget is kept for that.
        let shares = |counts_next: bool| if counts_next { 2 } else { 1 };
        Ok(match (opening.rule(), stone) {
            (Swap | Swap2, 1..=3) => self.level_stones(game, 3 - game.moves().len())?,
            (Swap | Swap2, _) => self.level_stones(game, 5 - game.moves().len())?,
            (_, 1) | (Taraguchi10, 2) => {
                Vec::from_iter(opening.allowed_points().choose(self.rng).copied())
            }
            (Pro | LongPro, _) | (Rif | Yamaguchi, 4) => vec![self.strongest(opening)?.point],
            (rule, 2 | 3) => {
                self.with_share(shares(rule == Yamaguchi), |it| it.standard_opening(opening))?
            }
            (rule, 4) => {
                vec![self.with_share(shares(rule == Soosyrv8), |it| it.level_fourth(opening))?.0]
            }
            _ => vec![self.level_fifth(opening)?],
        })
    }

    fn choose(&mut self, opening: &Opening) -> Result<Vec<Action>, DecisionError> {
        let stayed = opening.after(&[Action::Stay])?;
        // The actions that follow staying, or `None` if swapping is better.
        let follow_up: Option<Vec<Action>> = match stayed.step() {
            None => return Ok(vec![self.better_side(opening)?.0]),
            Some(Step::Offer { count }) => {
                let fifths = self.fifths(&stayed, count.into())?;
                (offer_score(&fifths) >= 0).then(|| offers(&fifths).collect())
            }
            _ if is_for_strength(&stayed) => {
                let fourth = self.strongest(&stayed)?;
                (fourth.score >= 0).then(|| vec![Action::Place(fourth.point)])
            }
            // The choice is only who must level the position next. Leaving that to the opponent
            // is never worse, but a player who always did so would be dull to practise with.
            _ if self.rng.random() => None,
            Some(Step::Place { stone: 4, .. }) => {
                let (fourth, imbalance) = self.with_share(2, |it| it.level_fourth(&stayed))?;
                (imbalance <= LEVEL).then(|| vec![Action::Place(fourth)])
            }
            Some(_) => Some(Vec::new()),
        };
        Ok(follow_up
            .map_or(vec![Action::Swap], |follow_up| [vec![Action::Stay], follow_up].concat()))
    }

    fn choose_or_add_two(&mut self, opening: &Opening) -> Result<Vec<Action>, DecisionError> {
        let (choice, score) = self.with_share(2, |judge| judge.better_side(opening))?;
        Ok(vec![if score.abs() > LEVEL { choice } else { Action::AddTwo }])
    }

    fn choose_or_offer_ten(&mut self, opening: &Opening) -> Result<Vec<Action>, DecisionError> {
        let fifths = self.fifths(opening, TEN)?;
        if offer_score(&fifths) > LEVEL {
            return Ok([Action::OfferTen].into_iter().chain(offers(&fifths)).collect());
        }
        let stay_with = |fifth: &Ranked| [Action::Stay, Action::Place(fifth.point)];
        let level = fifths.iter().filter(|fifth| fifth.score.abs() <= LEVEL).map(stay_with);
        let plan = level.filter(|plan| opening.after(plan).is_ok()).choose(self.rng);
        Ok(plan.filter(|_| self.rng.random()).map_or(vec![Action::Swap], Vec::from))
    }

    /// The last choice of colour, with white to move, and white's score.
    fn better_side(&mut self, opening: &Opening) -> Result<(Action, i32), DecisionError> {
        let score = self.best(opening.game())?.score;
        Ok((opening.action_taking(if score < 0 { Side::Black } else { Side::White }), score))
    }

    /// The stones up to the third, so that a level fifth move can follow.
    fn standard_opening(&mut self, opening: &Opening) -> Result<Vec<Point>, DecisionError> {
        let mut candidates = vec![opening.clone()];
        for _ in opening.game().moves().len()..3 {
            let children = |from: &Opening| -> Vec<_> {
                from.legal_actions().into_iter().map(|stone| from.after(&[stone])).collect()
            };
            candidates = candidates.iter().flat_map(children).collect::<Result<_, _>>()?;
        }
        candidates.shuffle(self.rng);
        let mut seen = HashSet::new();
        candidates.retain(|candidate| seen.insert(StandardOpening::of(candidate.game())));
        let (chosen, _) = self.successive_halving(candidates, |judge, candidate| {
            let imbalance = match candidate.rule() {
                OpeningRule::Rif => offer_score(&judge.expected_fifths(candidate, 2)?).abs(),
                OpeningRule::Yamaguchi => judge.level_count(candidate)?.1,
                // White can always play a weaker fourth stone, so only black's lead matters.
                _ => offer_score(&judge.expected_fifths(candidate, MOST_NAMED)?),
            };
            Ok(imbalance.max(PLAYABLE))
        })?;
        Ok(chosen.game().moves()[opening.game().moves().len()..].to_vec())
    }

    /// A fourth stone after which one of black's best fifth moves is level, and that move's
    /// distance from level.
    fn level_fourth(&mut self, opening: &Opening) -> Result<(Point, i32), DecisionError> {
        let mut candidates = self.shortlist(opening)?;
        candidates.shuffle(self.rng);
        self.successive_halving(candidates, |judge, &fourth| {
            let (_, imbalance) = judge.level_count(&opening.after(&[Action::Place(fourth)])?)?;
            Ok(imbalance.max(LEVEL))
        })
    }

    fn level_fifth(&mut self, opening: &Opening) -> Result<Point, DecisionError> {
        let allowed = opening.allowed_points();
        let mut best = self.with_share(3, |it| it.rank_distinct(opening, allowed.clone(), TEN))?;
        let weaker = if offer_score(&best) > LEVEL { SHORTLIST } else { 0 };
        let others = allowed.into_iter().filter(|&point| best.iter().all(|it| it.point != point));
        let weaker = others.sample(self.rng, weaker);
        best.sort_by_key(|fifth| fifth.score.abs());
        let candidates = best.iter().take(3).map(|fifth| fifth.point).chain(weaker).collect();
        let (fifth, _) = self.successive_halving(candidates, |judge, &fifth| {
            Ok(judge.best(opening.after(&[Action::Place(fifth)])?.game())?.score.abs())
        })?;
        Ok(fifth)
    }

    /// The number of fifth moves that makes the game most level, and the remaining imbalance.
    pub fn level_count(&mut self, opening: &Opening) -> Result<(u8, i32), DecisionError> {
        let fifths = self.expected_fifths(opening, MOST_NAMED)?;
        let imbalances = (1..).zip(fifths.iter().map(|fifth| fifth.score.abs()));
        Ok(imbalances.min_by_key(|&(_, imbalance)| imbalance).ok_or(Refusal::Over)?)
    }

    /// The best stone when no swap follows, given what the rule then allows the opponent.
    pub fn strongest(&mut self, opening: &Opening) -> Result<Ranked, DecisionError> {
        if opening.game().side_to_move() == Side::Black {
            return Ok(self.rank_distinct(opening, opening.allowed_points(), 1)?[0]);
        }
        let candidates = self.shortlist(opening)?;
        let (point, blacks) = self.successive_halving(candidates, |judge, &point| {
            let placed = opening.after(&[Action::Place(point)])?;
            let count = if let Some(Step::Offer { count }) = placed.step() { count } else { 1 };
            Ok(offer_score(&judge.rank_distinct(&placed, placed.allowed_points(), count.into())?))
        })?;
        Ok(Ranked { point, score: -blacks })
    }

    /// The offered fifth move that is worst for black.
    pub fn weakest_offer(&mut self, opening: &Opening) -> Result<Ranked, DecisionError> {
        let offers = opening.offers();
        Ok(self.rank(opening.game(), offers, offers.len())?.pop().ok_or(Refusal::Over)?)
    }

    /// Black's best `count` fifth moves, other than those already offered.
    pub fn fifths(
        &mut self,
        opening: &Opening,
        count: usize,
    ) -> Result<Vec<Ranked>, DecisionError> {
        Ok(self.rank_distinct(opening, opening.game().free_points().collect(), count)?)
    }

    /// As [`fifths`](Self::fifths), after white's best fourth stone if that is still to come.
    fn expected_fifths(
        &mut self,
        opening: &Opening,
        count: usize,
    ) -> Result<Vec<Ranked>, DecisionError> {
        let mut ahead = opening.clone();
        while ahead.game().moves().len() < 4 {
            let action = match ahead.step() {
                Some(Step::Place { .. }) => {
                    let best = |it: &mut Self| it.rank_distinct(&ahead, ahead.allowed_points(), 1);
                    Action::Place(self.with_share(3, best)?[0].point)
                }
                Some(Step::Count { .. }) => Action::Count(1),
                _ => Action::Stay,
            };
            ahead.apply(action)?;
        }
        self.fifths(&ahead, count)
    }

    fn shortlist(&mut self, opening: &Opening) -> Result<Vec<Point>, DecisionError> {
        let best = |it: &mut Self| it.rank_distinct(opening, opening.allowed_points(), SHORTLIST);
        Ok(self.with_share(5, best)?.iter().map(|ranked| ranked.point).collect())
    }
}

/// Whether no swap follows the stone that is due, so that it should simply be the strongest move.
pub fn is_for_strength(opening: &Opening) -> bool {
    use OpeningRule::*;
    let stones = opening.game().moves().len();
    matches!((opening.rule(), stones), (Pro | LongPro, 1..) | (Rif | Yamaguchi, 3))
}

/// Black's score when white keeps the worst of `fifths`.
pub fn offer_score(fifths: &[Ranked]) -> i32 {
    fifths.last().expect("a ranking is never empty").score
}

/// The offers in the board's order, since listing the best first would tell white which to keep.
fn offers(fifths: &[Ranked]) -> impl Iterator<Item = Action> + use<> {
    let mut points: Vec<Point> = fifths.iter().map(|fifth| fifth.point).collect();
    points.sort_unstable();
    points.into_iter().map(Action::Offer)
}
