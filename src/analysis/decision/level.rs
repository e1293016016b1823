//! Finds the most level of many positions within a budget: from a list, or from random stones.

use super::DecisionError;
use super::judge::Judge;
use crate::analysis::openings::scatter;
use crate::engine::{Limits, SearchError};
use crate::game::{Game, Point};

/// Candidates are compared in groups of this size. The best of each goes on to the next round,
/// whose search is this many times longer.
const GROUP: usize = 4;
const FIRST_ROUND_NODES: u64 = 200;
/// The first random opening that passes this many rounds is taken, even if time is left.
const ROUNDS: usize = 8;
/// How far each round's score is likely to be from the truth.
const SCORE_ERROR: [i32; ROUNDS] = [160, 110, 75, 50, 35, 25, 15, 0];
/// The nodes for scattering stones when only a depth limits the decision.
const DEFAULT_NODES: u64 = 200_000;

/// An opening, and how far from level it may be.
struct Candidate {
    opening: Game,
    imbalance: i32,
}

impl Judge<'_> {
    /// The candidate with the lowest `cost`, and that cost, by successive halving:
    /// each round has the same budget, and only the best of each group goes on to the next.
    /// Candidates that the budget does not reach are dropped. A tie goes to the earlier one.
    pub fn successive_halving<T>(
        &mut self,
        mut candidates: Vec<T>,
        cost: impl Fn(&mut Self, &T) -> Result<i32, DecisionError>,
    ) -> Result<(T, i32), DecisionError> {
        loop {
            let entrants = candidates.len();
            let rounds = entrants.saturating_sub(1).max(1).ilog(GROUP) as usize + 1;
            let mut costed = Vec::new();
            self.with_share(rounds, |judge| {
                for (candidate, left) in candidates.drain(..).zip((1..=entrants).rev()) {
                    let found = judge.with_share(left, |judge| cost(judge, &candidate))?;
                    costed.push((candidate, found));
                    if judge.is_spent() {
                        break;
                    }
                }
                Ok::<_, DecisionError>(())
            })?;
            costed.sort_by_key(|&(_, cost)| cost);
            costed.truncate(costed.len().div_ceil(GROUP));
            if costed.len() <= 1 || self.is_spent() {
                return Ok(costed.into_iter().next().ok_or(SearchError::AllExcluded)?);
            }
            candidates = costed.into_iter().map(|(candidate, _)| candidate).collect();
        }
    }

    /// `count` more stones that make `game` level. There are too many placements to list, so it
    /// draws random ones and eliminates the unbalanced, until the budget is spent.
    pub fn level_stones(&mut self, game: &Game, count: usize) -> Result<Vec<Point>, SearchError> {
        if self.time_left().is_none() {
            self.nodes_left.get_or_insert(DEFAULT_NODES);
        }
        // A short search may overrun its limit, so none is started just before the deadline.
        let reserve = self.time_left().map(|time| time / 8);
        let mut rounds: [Vec<Candidate>; ROUNDS] = Default::default();
        // At least one group is judged, however little time there is.
        for _ in 0..GROUP {
            let opening = scatter(game, count, self.rng);
            let limits = Limits { turn: None, nodes: Some(FIRST_ROUND_NODES), ..self.limits() };
            let score = self.search(&opening, Vec::new(), 1, limits)?.score();
            rounds[0].push(Candidate {
                opening,
                imbalance: self.add_noise(score).abs() + SCORE_ERROR[0],
            });
        }
        while rounds[ROUNDS - 1].is_empty() && (reserve.is_none() || self.time_left() > reserve) {
            let full = rounds.iter().position(|group| group.len() == GROUP);
            let winner =
                full.and_then(|round| Some((most_level(&rounds[round])?.clone(), round + 1)));
            let (opening, round) = winner.unwrap_or_else(|| (scatter(game, count, self.rng), 0));
            let Some(imbalance) = self.imbalance(&opening, round)? else { break };
            if let Some(played) = full {
                rounds[played].clear();
            }
            rounds[round].push(Candidate { opening, imbalance });
        }
        let opening = most_level(rounds.iter().flatten()).ok_or(SearchError::CutShort)?;
        Ok(opening.moves()[game.moves().len()..].to_vec())
    }

    /// How far from level `opening` may be, or `None` if the budget leaves no room for `round`.
    fn imbalance(&mut self, opening: &Game, round: usize) -> Result<Option<i32>, SearchError> {
        let nodes = FIRST_ROUND_NODES * (GROUP as u64).pow(round as u32);
        if self.is_spent() || self.nodes_left.is_some_and(|left| left < nodes) {
            return Ok(None);
        }
        let limits = self.limits().with_nodes(nodes);
        let report = self.search(opening, Vec::new(), 1, limits)?;
        let is_deep_enough = limits.depth.is_some_and(|depth| report.depth >= depth);
        // If none of these holds, the clock or a stop has cut the search short.
        let is_complete = report.nodes >= nodes / 2 || is_deep_enough || report.score().is_forced();
        Ok(is_complete.then(|| self.add_noise(report.score()).abs() + SCORE_ERROR[round]))
    }
}

fn most_level<'a>(candidates: impl IntoIterator<Item = &'a Candidate>) -> Option<&'a Game> {
    candidates.into_iter().min_by_key(|candidate| candidate.imbalance).map(|best| &best.opening)
}
