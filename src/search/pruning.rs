//! Which of a node's moves to leave out, and how deep to search the others.

use super::history::History;
use super::node::{Kind, Node, Window};
use super::picker::{Pick, log2_sixteenths};
use super::score::FORCED;
use super::{PLY, Searcher};
use crate::eval::{LOGIT_SCALE, SCORE_SCALE, Simd};
use crate::position::{MAX_PLY, Square, Threat};

/// The score of a node whose likely moves all lose, but whose others have not been tried.
pub const HOPELESS: i32 = -1500;
/// Once alpha is this low such a score no longer answers it, and losses are proven in full.
const PROVING: i32 = HOPELESS + 300;
/// The least depth that a move costs, with the block that a four forces.
const CHEAPEST_MOVE: i32 = 7;

/// What becomes of a move.
pub enum Verdict {
    Try,
    Skip,
    /// It and all after it are too unlikely for the depth that is left.
    Stop,
    /// The same, though all before it have lost.
    GiveUp,
}

impl<S: Simd> Searcher<'_, S> {
    /// `count` moves have been tried, and `best` is their score.
    #[inline(always)]
    pub(super) fn verdict(&self, node: &Node, pick: Pick, count: usize, best: i32) -> Verdict {
        let (params, window) = (self.params, node.window);
        let surprise = pick.surprise - params.surprise_limit_per_ply * window.depth / PLY;
        let (is_last, ending) = if best <= -FORCED {
            let patience = params.lost_limit_base + params.lost_limit_per_ply * window.depth / PLY;
            let may_guess = !params.is_frozen && window.kind != Kind::Pv && window.alpha > PROVING;
            let is_unlikely = surprise > params.surprise_limit_base + patience;
            (may_guess && is_unlikely && count > 0 && node.defences.is_none(), Verdict::GiveUp)
        } else if node.defences.is_some() {
            (!params.is_frozen && surprise > params.defence_limit_base, Verdict::Stop)
        } else {
            let letdown = (node.outlook.evaluation.value - best).clamp(0, 3 * SCORE_SCALE);
            let limit =
                params.surprise_limit_base + params.surprise_limit_letdown * letdown / SCORE_SCALE;
            (surprise > limit || count as i32 >= self.move_count_limit(node), Verdict::Stop)
        };
        if is_last {
            return ending;
        }
        let only_delays = node.defences.is_some()
            && surprise > params.delay_limit_base
            && self.is_four(pick.square);
        if best > -FORCED && only_delays { Verdict::Skip } else { Verdict::Try }
    }

    fn move_count_limit(&self, node: &Node) -> i32 {
        let per_ply =
            self.params.move_count_per_ply * if node.outlook.improving { 4 } else { 3 } / 4;
        self.params.move_count_base + per_ply * node.window.depth / (16 * PLY)
    }

    pub(super) fn is_four(&self, square: Square) -> bool {
        self.worker.position.makes_at_least(square, self.worker.position.side(), Threat::Four)
    }

    fn is_forcing(&self, square: Square) -> bool {
        self.worker.position.makes_at_least(square, self.worker.position.side(), Threat::Three)
    }

    /// The full depth of the position after a move.
    #[inline(always)]
    pub(super) fn depth_after(&self, node: &Node, pick: Pick, count: usize) -> i32 {
        let (params, is_four) = (self.params, self.is_four(pick.square));
        let mut cost = PLY;
        if node.defences.is_some() && !is_four {
            cost -= params.defence_refund;
        }
        if count == 0 && pick.square != node.hash_move {
            cost += params.first_move_cost;
        }
        // Whatever the tuner tries, every line must end.
        node.window.depth - cost.max(CHEAPEST_MOVE + if is_four { params.four_refund } else { 0 })
    }

    #[inline(always)]
    pub(super) fn late_move_reduction(&self, window: Window, pick: Pick, count: usize) -> i32 {
        let params = self.params;
        let log_depth = log2_sixteenths((window.depth + PLY) as u32) - log2_sixteenths(PLY as u32);
        let late =
            params.reduction_late * log_depth * log2_sixteenths(count as u32 + 1) / (16 * 16 * 16);
        let per_nat =
            16 * params.reduction_surprise + params.reduction_surprise_deep * log_depth / 16;
        let by_kind = match window.kind {
            Kind::Pv => -params.reduction_main_line,
            Kind::Cut => params.reduction_cut_node,
            Kind::All => 0,
        };
        let history = self.worker.history.score(&self.worker.position, pick.square);
        let deficit = (window.alpha - self.worker.values[self.ply() % MAX_PLY])
            .clamp(-SCORE_SCALE, 2 * SCORE_SCALE);
        params.reduction_base
            + late
            + per_nat * pick.surprise / (16 * LOGIT_SCALE)
            + by_kind
            + params.reduction_deficit * deficit / SCORE_SCALE
            - params.reduction_history * history / History::LIMIT
            - if self.is_forcing(pick.square) { params.reduction_forcing } else { 0 }
    }
}
