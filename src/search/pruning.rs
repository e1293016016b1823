//! Which of a node's moves to leave out, and how deep to search the others.

use super::learning;
use super::node::Node;
use super::picker::Pick;
use super::score::FORCED;
use super::softmax::log2_sixteenths;
use super::window::{Kind, Window};
use super::{PLY, Searcher};
use crate::eval::{Evaluation, LOGIT_SCALE, SCORE_SCALE, Simd};
use crate::position::{Square, Threat};

/// The score of a node whose likely moves all lose, but whose others have not been tried.
pub const HOPELESS: i32 = -1500;
/// With alpha this low the search is trying to prove a loss, so no node may be given up as hopeless.
const PROVING: i32 = HOPELESS + 300;
/// The least depth that a move costs, after all extensions.
const CHEAPEST_MOVE: i32 = 7;

/// What becomes of a move.
pub enum Pruning {
    Try,
    Skip,
    /// It and all after it are too unlikely for the depth that is left.
    Stop,
    /// As `Stop`, but every move before it has lost, so the node is scored as [`HOPELESS`].
    GiveUp,
}

impl<S: Simd> Searcher<'_, S> {
    /// `count` moves have been tried, and `best` is their score.
    #[inline(always)]
    pub(super) fn pruning(&self, node: &Node, pick: Pick, count: usize, best: i32) -> Pruning {
        let (params, window) = (self.params, node.window);
        let neg_log_policy = pick.neg_log_policy - params.policy_limit_per_ply * window.depth / PLY;
        let (is_last, ending) = if best <= -FORCED {
            let lost_allowance =
                params.lost_limit_base + params.lost_limit_per_ply * window.depth / PLY;
            let may_guess = window.kind != Kind::Pv && window.alpha > PROVING;
            let is_unlikely = neg_log_policy > params.policy_limit_base + lost_allowance;
            (may_guess && is_unlikely && count > 0 && node.defences.is_none(), Pruning::GiveUp)
        } else if node.defences.is_some() {
            (neg_log_policy > params.defence_limit_base, Pruning::Stop)
        } else {
            let eval_drop = (node.static_eval.evaluation.value - best).clamp(0, 3 * SCORE_SCALE);
            let limit =
                params.policy_limit_base + params.policy_limit_eval_drop * eval_drop / SCORE_SCALE;
            (neg_log_policy > limit || count as i32 >= self.move_count_limit(node), Pruning::Stop)
        };
        if is_last {
            return ending;
        }
        let only_delays = node.defences.is_some()
            && neg_log_policy > params.delay_limit_base
            && self.is_four(pick.square);
        if best > -FORCED && only_delays { Pruning::Skip } else { Pruning::Try }
    }

    /// Futility pruning: an upper bound on the move's score, if the position after it would so surely
    /// be cut off by its static eval that it need not be set up. `depth` is what that position gets.
    #[inline(always)]
    pub(super) fn futile_score(
        &self,
        node: &Node,
        pick: Pick,
        window: Window,
        depth: i32,
    ) -> Option<i32> {
        let (params, Evaluation { value, upside, .. }) = (self.params, node.static_eval.evaluation);
        // The less likely a move is, the more value it tends to give away.
        let change = params.move_futility_uncertainty * upside
            - params.move_futility_policy * pick.neg_log_policy.min(7 * LOGIT_SCALE);
        let most = value + params.move_futility_base + change / 64;
        let margin =
            if depth > 0 { self.futility_margin(depth, self.is_forcing(pick.square)) } else { 0 };
        (most + margin <= window.alpha && window.alpha.abs() < FORCED && !self.is_four(pick.square))
            .then_some(most)
    }

    fn move_count_limit(&self, node: &Node) -> i32 {
        let per_ply =
            self.params.move_count_per_ply * if node.static_eval.improving { 4 } else { 3 } / 4;
        self.params.move_count_base + per_ply * node.window.depth / (16 * PLY)
    }

    pub(super) fn is_four(&self, square: Square) -> bool {
        self.worker.position.makes_at_least(square, self.worker.position.side(), Threat::Four)
    }

    pub(super) fn is_forcing(&self, square: Square) -> bool {
        self.worker.position.makes_at_least(square, self.worker.position.side(), Threat::Three)
    }

    /// The full depth of the position after a move.
    #[inline(always)]
    pub(super) fn depth_after(&self, node: &Node, pick: Pick, count: usize) -> i32 {
        let (params, is_four) = (self.params, self.is_four(pick.square));
        let mut cost = PLY;
        if node.defences.is_some() && !is_four {
            cost -= params.defence_extension;
        }
        if count == 0 && pick.square != node.hash_move {
            cost += params.first_move_cost;
        }
        // Every move costs some depth, whatever values the tuner tries, so that every line ends.
        node.window.depth
            - cost.max(CHEAPEST_MOVE + if is_four { params.four_extension } else { 0 })
    }

    /// How much less deep a move is searched at first, after `count` others.
    #[inline(always)]
    pub(super) fn reduction(&self, node: &Node, window: Window, pick: Pick, count: usize) -> i32 {
        let extra = if node.defences.is_some() { self.params.reduction_defence } else { 0 };
        self.late_move_reduction(window, pick, count) + extra
    }

    /// The part of that which the root uses too.
    #[inline(always)]
    pub(super) fn late_move_reduction(&self, window: Window, pick: Pick, count: usize) -> i32 {
        let params = self.params;
        let log_depth = log2_sixteenths((window.depth + PLY) as u32) - log2_sixteenths(PLY as u32);
        let late =
            params.reduction_late * log_depth * log2_sixteenths(count as u32 + 1) / (16 * 16 * 16);
        let per_nat = 16 * params.reduction_policy + params.reduction_policy_deep * log_depth / 16;
        let by_kind = match window.kind {
            Kind::Pv => -params.reduction_main_line,
            Kind::Cut => params.reduction_cut_node,
            Kind::All => 0,
        };
        let position = &self.worker.position;
        let history = self.worker.history.score(position, pick.square, position.side());
        let deep_relief =
            params.reduction_deep_relief * (window.depth - 4 * PLY).clamp(0, 16 * PLY);
        let deficit = (window.alpha - self.ancestor(0).value).clamp(-SCORE_SCALE, 2 * SCORE_SCALE);
        params.reduction_base + late - deep_relief / (4 * PLY)
            + per_nat * pick.neg_log_policy / (16 * LOGIT_SCALE)
            + by_kind
            + params.reduction_deficit * deficit / SCORE_SCALE
            - params.reduction_history * history / learning::LIMIT
            - if self.is_forcing(pick.square) { params.reduction_forcing } else { 0 }
    }
}
