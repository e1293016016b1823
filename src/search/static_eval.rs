//! The static eval of a node, which decides whether to search its moves at all, and how deep.

use super::score::FORCED;
use super::transposition::Entry;
use super::window::{Kind, Window};
use super::{PLY, Searcher, Worker};
use crate::eval::{Evaluation, ORDINARY_UNCERTAINTY, Simd};
use crate::position::{MAX_PLY, Threat, scramble};

/// Added to an uncertainty before dividing by it, since no position is as calm as it may look.
const LEAST_UNCERTAINTY: i32 = 32;
/// The most that an uncertain node is extended. Every move must cost more depth than this, or a
/// line might never end.
const LONGEST_EXTENSION: i32 = 5;
/// A value beyond this is a win chance of over 99%, and counts only an eighth of its excess.
const DECISIVE_VALUE: i32 = 1000;

#[derive(Clone, Copy)]
pub struct StaticEval {
    pub evaluation: Evaluation,
    /// The value, or a stored score that bounds it more tightly.
    pub estimate: i32,
    /// Whether the value is higher than at this side's previous turn.
    pub improving: bool,
}

/// What the nodes below a position need to know of its evaluation.
#[derive(Clone, Copy, Default)]
pub struct Ancestor {
    pub value: i32,
    /// How far that is above the tables' value.
    network_part: i32,
}

impl Ancestor {
    /// The same for the other side, which stands in for a position that is not evaluated.
    pub fn negated(self) -> Self {
        Self { value: -self.value, network_part: -self.network_part }
    }
}

impl<S: Simd> Searcher<'_, S> {
    /// The model's evaluation, with the task's noise and the correction history.
    #[inline(always)]
    pub(super) fn evaluate(&mut self) -> Evaluation {
        let Worker { position, evaluator, corrections, path, .. } = &mut *self.worker;
        let draw = scramble(position.hash() ^ self.seed) >> 32;
        let noise = ((draw * (2 * self.noise as u64 + 1)) >> 32) as i32 - self.noise;
        let mut evaluation = evaluator.evaluate(self.simd, position);
        let lazy_value = evaluator.lazy_value(position).map(damped);
        // The levels that have no network were rated without damping.
        if lazy_value.is_some() {
            evaluation.value = damped(evaluation.value);
        }
        evaluation.value += noise + corrections.of(position, self.params);
        let value = evaluation.value;
        let network_part = lazy_value.map_or(0, |tables| value - tables);
        path[position.ply() % MAX_PLY] = Ancestor { value, network_part };
        evaluation
    }

    /// The evaluation `plies` moves up the path.
    #[inline(always)]
    pub(super) fn ancestor(&self, plies: usize) -> Ancestor {
        self.worker.path[self.ply().wrapping_sub(plies) % MAX_PLY]
    }

    #[inline(always)]
    pub(super) fn static_eval(&self, evaluation: Evaluation, entry: Option<Entry>) -> StaticEval {
        let (ply, value) = (self.ply(), evaluation.value);
        let tighter = entry.filter(|entry| entry.is_at_least(value) || entry.is_at_most(value));
        StaticEval {
            evaluation,
            estimate: tighter.map_or(value, |entry| entry.score),
            improving: ply >= 2 && value > self.ancestor(2).value,
        }
    }

    /// Lazy evaluation: a score from the tables alone, if their value is too far outside the window
    /// for the network to matter. One move seldom changes much of what the network adds, so most of
    /// the parent's is carried over.
    #[inline(always)]
    pub(super) fn lazy_evaluation(&mut self, window: Window) -> Option<i32> {
        let Worker { position, evaluator, .. } = &mut *self.worker;
        let lazy_eval = damped(evaluator.lazy_value(position)?)
            - self.ancestor(1).network_part * self.params.lazy_carry / 64;
        let (least, most) =
            (lazy_eval - self.params.lazy_margin_high, lazy_eval + self.params.lazy_margin_low);
        if window.depth > 0 {
            self.clears_beta(window, least, 0).then_some(least)
        } else if most <= window.alpha {
            Some(self.leaf(most, window.beta))
        } else {
            (least >= window.beta).then_some(least)
        }
    }

    /// Whether the estimate is so far above beta that no search of this depth should bring it down.
    #[inline(always)]
    pub(super) fn reverse_futility_prunes(&self, window: Window, static_eval: StaticEval) -> bool {
        let params = self.params;
        let share =
            params.futility_uncertainty * PLY + params.futility_uncertainty_per_ply * window.depth;
        let risk = (static_eval.evaluation.downside - ORDINARY_UNCERTAINTY) * share / (64 * PLY);
        let relief = if static_eval.improving { params.futility_improving } else { 0 };
        self.clears_beta(window, static_eval.estimate, risk - relief)
    }

    #[inline(always)]
    fn clears_beta(&self, window: Window, estimate: i32, extra_margin: i32) -> bool {
        let position = &self.worker.position;
        let is_threatened = position.threats(!position.side()).has_at_least(Threat::FourThree);
        let margin = self.futility_margin(window.depth, is_threatened);
        estimate - (margin + extra_margin).max(0) >= window.beta
            && window.kind != Kind::Pv
            && estimate.abs().max(window.beta.abs()) < FORCED
    }

    /// How far a search of `depth` may lower the value of an ordinary position.
    #[inline(always)]
    pub(super) fn futility_margin(&self, depth: i32, is_threatened: bool) -> i32 {
        let params = self.params;
        params.futility_base
            + params.futility_per_ply * depth / PLY
            + if is_threatened { params.futility_threatened } else { 0 }
    }

    /// The depth to add: more if the eval is uncertain, and less if it is far above beta.
    #[inline(always)]
    pub(super) fn depth_change(&self, window: Window, static_eval: StaticEval) -> i32 {
        let (params, estimate) = (self.params, static_eval.estimate);
        let Evaluation { downside, upside, .. } = static_eval.evaluation;
        if estimate.abs().max(window.alpha.abs()).max(window.beta.abs()) >= FORCED {
            return 0;
        }
        let surplus = if window.kind == Kind::Pv { 0 } else { (estimate - window.beta).max(0) };
        let sixteenths = (surplus * 16 / (downside + LEAST_UNCERTAINTY)).min(64);
        let reduction = params.surplus_reduction * sixteenths / 16;
        let sharpness =
            (downside + upside - 2 * ORDINARY_UNCERTAINTY).min(3 * ORDINARY_UNCERTAINTY);
        (params.uncertainty_extension * sharpness / (2 * ORDINARY_UNCERTAINTY) - reduction)
            .min(LONGEST_EXTENSION)
    }
}

/// Training games stop before they get so lopsided, so the network cannot rank such positions well.
/// Undamped, its errors there dwarf every margin, and the search chases them instead of a five.
#[inline(always)]
fn damped(value: i32) -> i32 {
    let ordinary = value.clamp(-DECISIVE_VALUE, DECISIVE_VALUE);
    ordinary + (value - ordinary) / 8
}
