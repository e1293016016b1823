//! One node of the principal-variation search, up to the point where its moves are tried.

use super::score::FORCED;
use super::static_eval::StaticEval;
use super::transposition::Entry;
use super::window::{Kind, Window};
use super::{PLY, Searcher, loss_in, win_in};
use crate::eval::Simd;
use crate::position::{MAX_PLY, Square, SquareSet};
use crate::processor::compiled_for;

/// What is known about a node before its moves are tried.
pub struct Node {
    pub window: Window,
    /// The depth under which its result is stored: the window's, without the extension or reduction
    /// that came from the static eval.
    pub nominal_depth: i32,
    pub static_eval: StaticEval,
    pub hash_move: Square,
    /// When under threat: the plies to a loss after any other move, and the moves to try.
    pub defences: Option<(usize, SquareSet)>,
}

impl<S: Simd> Searcher<'_, S> {
    /// The worth of the position to the side to move; meaningless once the search has stopped.
    #[inline(always)]
    pub(super) fn search(&mut self, window: Window) -> i32 {
        compiled_for!(self.simd, self.search_node(window))
    }

    #[inline(always)]
    fn search_node(&mut self, mut window: Window) -> i32 {
        let ply = self.ply();
        self.worker.pv.clear(ply);
        if let Some(score) = self.known_result() {
            return score;
        }
        // Mate-distance pruning: no result is quicker than a five at either side's next turn.
        (window.alpha, window.beta) =
            (window.alpha.max(loss_in(ply + 2)), window.beta.min(win_in(ply + 3)));
        if window.alpha >= window.beta {
            return window.alpha;
        } else if self.worker.position.faces_five() {
            return self.block_five(window);
        }

        let entry = self.table.probe(self.worker.position.hash(), ply);
        if let Some(score) = entry.and_then(|entry| self.hash_cutoff(entry, window)) {
            return score;
        }
        if let Some(score) = self.lazy_evaluation(window) {
            return score;
        }
        let evaluation = self.evaluate();
        if window.depth <= 0 {
            return self.leaf(evaluation.value, window.beta);
        }
        let static_eval = self.static_eval(evaluation, entry);
        if self.reverse_futility_prunes(window, static_eval) {
            return static_eval.estimate;
        }
        let depth_change = self.depth_change(window, static_eval);
        window.depth += depth_change;
        if window.depth <= 0 {
            return self.leaf(static_eval.estimate, window.beta);
        }

        let mut hash_move = entry
            .map(|entry| entry.best)
            .filter(|&best| self.worker.position.free().contains(best));
        if window.depth >= self.params.thorough_vcf_depth
            && static_eval.estimate < FORCED
            && let Some((four, score)) = self.thorough_vcf(
                self.vcf_allowance(window.depth),
                self.params.thorough_vcf_detours as u32,
            )
        {
            if score >= window.beta && window.kind != Kind::Pv {
                return score;
            }
            hash_move = Some(four);
        }
        // Internal iterative reduction.
        if hash_move.is_none() && window.depth >= 4 * PLY {
            window.depth -= self.params.internal_iterative_reduction;
        }
        let (hash_move, defences) =
            (hash_move.unwrap_or(Square::NONE), self.worker.position.defences());
        let nominal_depth = window.depth - depth_change;
        self.try_moves(&Node { window, nominal_depth, static_eval, hash_move, defences })
    }

    /// A stored score that answers the window: deep enough, or a forced result.
    #[inline(always)]
    fn hash_cutoff(&self, entry: Entry, window: Window) -> Option<i32> {
        let (is_leaf, is_deep) =
            (window.depth <= 0, entry.depth + self.params.hash_depth_slack > window.depth);
        let high = entry.is_at_least(window.beta) && (is_deep || entry.score > FORCED);
        let low = entry.is_at_most(window.alpha) && (is_deep || entry.score < -FORCED);
        // A leaf's short VCF search may not find a stored win again.
        let is_won_leaf = is_leaf && entry.is_at_least(FORCED);
        (((high || low) && (window.kind != Kind::Pv || is_leaf)) || is_won_leaf)
            .then_some(entry.score)
    }

    /// The score if the node needs no search: after a stop, at a draw or a plain win, or at the ply
    /// limit.
    #[inline(always)]
    fn known_result(&mut self) -> Option<i32> {
        let position = &self.worker.position;
        if self.stopped || position.moves_left() == 0 {
            Some(0)
        } else if let Some(plies) =
            position.plain_win().filter(|&plies| plies < 5 || self.sees_combinations)
        {
            Some(win_in(self.ply() + plies))
        } else if self.ply() + 4 >= MAX_PLY {
            Some(self.evaluate().value)
        } else {
            None
        }
    }

    /// The reply to a four is forced, so it costs no depth and is even extended.
    #[inline(always)]
    fn block_five(&mut self, mut window: Window) -> i32 {
        let ply = self.ply();
        let mut best = if self.worker.position.moves_left() < 2 { 0 } else { loss_in(ply + 2) };
        self.worker.path[ply % MAX_PLY] = self.ancestor(1).negated();
        for block in self.worker.position.five_blocks().into_iter().flatten() {
            if best >= window.beta
                || self.worker.position.is_foul(block, self.worker.position.side())
            {
                continue;
            }
            self.prefetch(block);
            self.play(block);
            let score = -self.search(window.child(window.depth + self.params.four_extension));
            self.undo();
            if score > best {
                (best, window.alpha) = (score, window.alpha.max(score));
                self.worker.pv.extend(ply, block);
            }
        }
        best
    }
}
