//! What the evaluation says of a node before any move is tried: whether to search it, and how deep.

use super::node::{Kind, Window};
use super::score::FORCED;
use super::table::Entry;
use super::{PLY, Searcher};
use crate::eval::{Evaluation, Simd};
use crate::position::{MAX_PLY, Threat};

/// The swing of an ordinary position in a search, which changes no margin and no depth.
const ORDINARY_SWING: i32 = 128;
/// Added to a swing that a lead is measured by, since no position is as calm as it may look.
const LEAST_SWING: i32 = 32;
/// The most that a sharp node gets on top. It must stay below what any move costs.
const LONGEST_EXTENSION: i32 = 5;

#[derive(Clone, Copy)]
pub struct Outlook {
    pub evaluation: Evaluation,
    /// The value, or a stored score that bounds it more tightly.
    pub estimate: i32,
    /// Whether the value is higher than at this side's previous turn.
    pub improving: bool,
}

impl<S: Simd> Searcher<'_, S> {
    #[inline(always)]
    pub(super) fn outlook(&self, evaluation: Evaluation, entry: Option<Entry>) -> Outlook {
        let (ply, value) = (self.ply(), evaluation.value);
        let tighter = entry.filter(|entry| entry.is_at_least(value) || entry.is_at_most(value));
        Outlook {
            evaluation,
            estimate: tighter.map_or(value, |entry| entry.score),
            improving: ply >= 2 && value > self.worker.values[(ply - 2) % MAX_PLY],
        }
    }

    /// A score by the tables alone, if theirs is too far from the window for the network to matter.
    #[inline(always)]
    pub(super) fn lazy_evaluation(&mut self, window: Window) -> Option<i32> {
        let rough = self.worker.evaluator.rough_value(&self.worker.position)?;
        let (least, most) = (rough - self.params.rough_high, rough + self.params.rough_low);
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
    pub(super) fn reverse_futility_prunes(&self, window: Window, outlook: Outlook) -> bool {
        let params = self.params;
        let share = params.futility_swing * PLY + params.futility_swing_per_ply * window.depth;
        let risk = (outlook.evaluation.downside - ORDINARY_SWING) * share / (64 * PLY);
        let relief = if outlook.improving { params.futility_improving } else { 0 };
        self.clears_beta(window, outlook.estimate, risk - relief)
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

    /// The depth to add: more for a sharp position, and less the more swings it is from the window.
    #[inline(always)]
    pub(super) fn depth_change(&self, window: Window, outlook: Outlook) -> i32 {
        let (params, estimate) = (self.params, outlook.estimate);
        let Evaluation { downside, upside, .. } = outlook.evaluation;
        if params.is_frozen
            || estimate.abs().max(window.alpha.abs()).max(window.beta.abs()) >= FORCED
        {
            return 0;
        }
        let sixteenths = |gap: i32, swing: i32| (gap * 16 / (swing + LEAST_SWING)).min(64);
        let reduction = if window.kind == Kind::Pv {
            0
        } else if estimate >= window.beta {
            params.surplus_reduction * sixteenths(estimate - window.beta, downside) / 16
        } else {
            params.deficit_reduction * sixteenths(window.alpha - estimate, upside) / 16
        };
        let sharpness = (downside + upside - 2 * ORDINARY_SWING).min(3 * ORDINARY_SWING);
        (params.swing_extension * sharpness / (2 * ORDINARY_SWING) - reduction)
            .min(LONGEST_EXTENSION)
    }
}
