//! Trying a node's moves: which to prune, how far to reduce, and what to remember.

use super::history::History;
use super::node::{Kind, Node, Window};
use super::picker::{Pick, Picker, log2_sixteenths};
use super::score::FORCED;
use super::table::{Bound, Entry};
use super::{PLY, Searcher, loss_in};
use crate::eval::{LOGIT_SCALE, SCORE_SCALE, Simd};
use crate::position::{MAX_PLY, Square, Threat};
use crate::processor::compiled_for;

/// How many of the moves that failed before a cut-off lose history.
const REMEMBERED_FAILURES: usize = 16;

impl<S: Simd> Searcher<'_, S> {
    #[inline(always)]
    pub(super) fn try_moves(&mut self, node: &Node) -> i32 {
        compiled_for!(self.simd, self.move_loop(node))
    }

    #[inline(always)]
    fn move_loop(&mut self, node: &Node) -> i32 {
        let (ply, side) = (self.ply(), self.worker.position.side());
        let mut window = node.window;
        let mut picker = Picker::new(node);
        let mut best =
            node.defences.map_or(loss_in(ply + 2), |(plies, _)| loss_in(ply + 1 + plies));
        let mut best_move = Square::NONE;
        let mut tried = [Square::NONE; REMEMBERED_FAILURES];
        let mut count = 0;

        while let Some(pick) = picker.next(self) {
            // Nothing is pruned until one move is known not to lose, so that losses are real.
            if best > -FORCED && node.defences.is_none() && self.late_move_prunes(node, pick, count)
            {
                break;
            } else if best > -FORCED && self.only_delays(node, pick) {
                continue;
            }
            if self.worker.position.is_foul(pick.square, side) {
                continue;
            }
            let score = self.try_move(node, window, pick, count);
            if self.stopped {
                return 0;
            }
            tried[count % REMEMBERED_FAILURES] = pick.square;
            count += 1;
            best = best.max(score);
            if score > window.alpha {
                (best_move, window.alpha) = (pick.square, score);
                if window.kind == Kind::Pv {
                    self.worker.pv.extend(ply, pick.square);
                }
                if score >= window.beta {
                    break;
                }
            }
        }

        if best >= window.beta && best_move != Square::NONE {
            let bonus = (self.params.history_bonus_base
                + self.params.history_bonus_per_ply * window.depth / PLY)
                .clamp(0, History::LIMIT / 2);
            let tried = &tried[..count.min(REMEMBERED_FAILURES)];
            self.worker.history.reward(&self.worker.position, best_move, tried, bonus);
        }
        let bound = Bound::of(best, node.window.alpha, window.beta);
        let entry = Entry { best: best_move, score: best, bound, depth: window.depth };
        self.table.store(self.worker.position.hash(), ply, entry);
        best
    }

    /// Whether this move and all after it are too unlikely for the depth that is left.
    fn late_move_prunes(&self, node: &Node, pick: Pick, count: usize) -> bool {
        let (params, depth) = (self.params, node.window.depth);
        let per_ply = params.move_count_per_ply * if node.improving { 4 } else { 3 } / 4;
        count as i32 >= params.move_count_base + per_ply * depth / (16 * PLY)
            || pick.surprise
                > params.surprise_limit_base + params.surprise_limit_per_ply * depth / PLY
    }

    /// Whether the move is an unlikely four, played where a defence is due.
    fn only_delays(&self, node: &Node, pick: Pick) -> bool {
        let limit = self.params.delay_limit_base
            + self.params.surprise_limit_per_ply * node.window.depth / PLY;
        node.defences.is_some() && pick.surprise > limit && self.is_four(pick.square)
    }

    pub(super) fn is_four(&self, square: Square) -> bool {
        self.worker.position.makes_at_least(square, self.worker.position.side(), Threat::Four)
    }

    fn is_forcing(&self, square: Square) -> bool {
        self.worker.position.makes_at_least(square, self.worker.position.side(), Threat::Three)
    }

    #[inline(always)]
    fn try_move(&mut self, node: &Node, window: Window, pick: Pick, count: usize) -> i32 {
        let mut depth = window.depth - PLY;
        if node.defences.is_some() && !self.is_four(pick.square) {
            depth += self.params.defence_refund;
        }
        let reduction = (count > 0).then(|| self.late_move_reduction(window, pick, count));
        self.search_move(pick.square, window, depth, reduction)
    }

    /// Plays `square` and searches it to `depth`. With a `reduction` it is first scouted that
    /// much less deep, and searched in full only if it beats alpha.
    #[inline(always)]
    pub(super) fn search_move(
        &mut self,
        square: Square,
        window: Window,
        depth: i32,
        reduction: Option<i32>,
    ) -> i32 {
        self.prefetch(square);
        self.play(square);
        let mut score = window.alpha + 1;
        if let Some(reduction) = reduction {
            let is_reduced = reduction > 0 && depth > 0;
            if is_reduced {
                score = -self.search(window.scout(depth - reduction));
            }
            if score > window.alpha && window.kind == Kind::Pv {
                score = -self.search(window.scout(depth));
            }
        }
        if score > window.alpha {
            score = -self.search(window.child(depth));
        }
        self.undo();
        score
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
