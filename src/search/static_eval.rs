//! The static eval of a node, which decides whether to search its moves at all, and how deep.

use super::score::FORCED;
use super::transposition::Entry;
use super::window::{Kind, Window};
use super::{PLY, Searcher};
use crate::eval::{Evaluation, ORDINARY_UNCERTAINTY, Simd};
use crate::position::{MAX_PLY, Threat};

/// Added to an uncertainty before dividing by it, since no position is as calm as it may look.
const LEAST_UNCERTAINTY: i32 = 32;
/// The most that an uncertain node is extended. Every move must cost more depth than this, or a
/// line might never end.
const LONGEST_EXTENSION: i32 = 5;

#[derive(Clone, Copy)]
pub struct StaticEval {
    pub evaluation: Evaluation,
    /// The value, or a stored score that bounds it more tightly.
    pub estimate: i32,
    /// Whether the value is higher than at this side's previous turn.
    pub improving: bool,
}

impl<S: Simd> Searcher<'_, S> {
    #[inline(always)]
    pub(super) fn static_eval(&self, evaluation: Evaluation, entry: Option<Entry>) -> StaticEval {
        let (ply, value) = (self.ply(), evaluation.value);
        let tighter = entry.filter(|entry| entry.is_at_least(value) || entry.is_at_most(value));
        StaticEval {
            evaluation,
            estimate: tighter.map_or(value, |entry| entry.score),
            improving: ply >= 2 && value > self.worker.values[(ply - 2) % MAX_PLY],
        }
    }

    /// Lazy evaluation: a score from the tables alone, if their value is too far outside the window
    /// for the network to matter.
    #[inline(always)]
    pub(super) fn lazy_evaluation(&mut self, window: Window) -> Option<i32> {
        let lazy_eval = self.worker.evaluator.lazy_value(&self.worker.position)?;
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
        let (params, position) = (self.params, &self.worker.position);
        let margin = params.futility_base + params.futility_per_ply * window.depth / PLY;
        estimate - (margin + extra_margin).max(0) >= window.beta
            && window.kind != Kind::Pv
            && estimate.abs().max(window.beta.abs()) < FORCED
            && !position.threats(!position.side()).has_at_least(Threat::FourThree)
    }

    /// The depth to add: more if the eval is uncertain, and less if it is far outside the window.
    #[inline(always)]
    pub(super) fn depth_change(&self, window: Window, static_eval: StaticEval) -> i32 {
        let (params, estimate) = (self.params, static_eval.estimate);
        let Evaluation { downside, upside, .. } = static_eval.evaluation;
        if estimate.abs().max(window.alpha.abs()).max(window.beta.abs()) >= FORCED {
            return 0;
        }
        let sixteenths =
            |gap: i32, uncertainty: i32| (gap * 16 / (uncertainty + LEAST_UNCERTAINTY)).min(64);
        let reduction = if window.kind == Kind::Pv {
            0
        } else if estimate >= window.beta {
            params.surplus_reduction * sixteenths(estimate - window.beta, downside) / 16
        } else {
            params.deficit_reduction * sixteenths(window.alpha - estimate, upside) / 16
        };
        let sharpness =
            (downside + upside - 2 * ORDINARY_UNCERTAINTY).min(3 * ORDINARY_UNCERTAINTY);
        (params.uncertainty_extension * sharpness / (2 * ORDINARY_UNCERTAINTY) - reduction)
            .min(LONGEST_EXTENSION)
    }
}
