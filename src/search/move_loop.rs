//! Trying a node's moves, and remembering what they showed.

use super::busy::Deferred;
use super::learning;
use super::node::Node;
use super::picker::{Pick, Picker};
use super::pruning::{HOPELESS, Pruning};
use super::score::FORCED;
use super::surprise::{expected_logit, surprise};
use super::transposition::{Bound, Entry};
use super::window::{Kind, Window};
use super::{PLY, Searcher, Worker, loss_in};
use crate::eval::Simd;
use crate::position::Square;
use crate::processor::compiled_for;

/// How many of the moves that were tried before a cut-off get a history penalty.
const REMEMBERED_FAILURES: usize = 16;

impl<S: Simd> Searcher<'_, S> {
    #[inline(always)]
    pub(super) fn try_moves(&mut self, node: &Node) -> i32 {
        compiled_for!(self.simd, self.move_loop(node))
    }

    #[inline(always)]
    fn move_loop(&mut self, node: &Node) -> i32 {
        let ply = self.ply();
        let mut window = node.window;
        let mut picker = Picker::new(node);
        let mut best =
            node.defences.map_or(loss_in(ply + 2), |(plies, _)| loss_in(ply + 1 + plies));
        let mut best_move = Square::NONE;
        let mut tried = [Square::NONE; REMEMBERED_FAILURES];
        let (mut count, mut admitted, mut deferred) = (0, 0, Deferred::new());

        loop {
            let (pick, place) = match self.next_move(node, &mut picker, admitted, &mut best) {
                Some(pick) => {
                    let place = admitted;
                    admitted += 1;
                    // While every move so far loses, none is deferred, since its result decides
                    // whether the node is given up.
                    let can_wait = best > -FORCED && self.is_busy(pick.square, window.depth);
                    if can_wait && deferred.push(pick, place) {
                        continue;
                    }
                    (pick, place)
                }
                None if let Some(waiting) = deferred.pop() => waiting,
                None => break,
            };
            let depth = self.depth_after(node, pick, place);
            let reduction = (place > 0).then(|| self.reduction(node, window, pick, place));
            // While every move so far loses, a guess would spoil the proof.
            if let Some(reduction) = reduction.filter(|_| best > -FORCED)
                && let Some(most) = self.futile_score(node, pick, window, depth - reduction.max(0))
            {
                best = best.max(most);
                // The moves that follow are less likely still.
                if !self.is_forcing(pick.square) {
                    picker.stop();
                }
                continue;
            }
            let score = self.search_move(pick.square, window, depth, reduction);
            if self.stopped {
                return 0;
            }
            self.learn_surprise(node, window, (pick, place), score);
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

        self.learn(node, (best_move, best), &tried[..count.min(REMEMBERED_FAILURES)]);
        let best = self.blend_fail_high(best, window);
        let bound = Bound::of(best, node.window.alpha, window.beta);
        let entry = Entry { best: best_move, score: best, bound, depth: node.nominal_depth };
        self.table.store(self.worker.position.hash(), ply, entry);
        best
    }

    /// The next legal move that is not pruned, after `count` others. If the node is given up,
    /// `best` becomes `HOPELESS`.
    #[inline(always)]
    fn next_move(
        &mut self,
        node: &Node,
        picker: &mut Picker,
        count: usize,
        best: &mut i32,
    ) -> Option<Pick> {
        loop {
            let (pick, position) = (picker.next(self)?, &self.worker.position);
            match self.pruning(node, pick, count, *best) {
                Pruning::Try if !position.is_foul(pick.square, position.side()) => {
                    return Some(pick);
                }
                Pruning::Try | Pruning::Skip => continue,
                Pruning::Stop => {}
                Pruning::GiveUp => *best = HOPELESS,
            }
            picker.stop();
            return None;
        }
    }

    /// Nothing is expected of the hash move, since it is tried before the policy is asked.
    #[inline(always)]
    fn learn_surprise(
        &mut self,
        node: &Node,
        window: Window,
        (pick, place): (Pick, usize),
        score: i32,
    ) {
        if pick.square != node.hash_move {
            let value = node.static_eval.evaluation.value;
            let surprise =
                surprise(expected_logit(window, value, pick, place), score > window.alpha);
            let Worker { position, surprises, .. } = &mut *self.worker;
            surprises.learn(position, pick.square, surprise, self.params.surprise_rate);
        }
    }

    /// Updates the history and the corrections with what the node's moves have shown.
    #[inline(always)]
    fn learn(&mut self, node: &Node, (best_move, best): (Square, i32), tried: &[Square]) {
        let (params, window, worker) = (self.params, node.window, &mut *self.worker);
        if best >= window.beta && best_move != Square::NONE {
            let bonus =
                params.history_bonus_base + params.history_bonus_per_ply * window.depth / PLY;
            worker.history.reward(
                &worker.position,
                best_move,
                tried,
                bonus.clamp(0, learning::LIMIT / 2),
            );
        }
        // A score that is only a bound proves the eval wrong only if the eval lies beyond that bound.
        let error = best - node.static_eval.evaluation.value;
        let is_shown = if error > 0 { best > window.alpha } else { best < window.beta };
        if is_shown && best.abs() < FORCED {
            worker.corrections.learn(&worker.position, error, window.depth);
        }
    }

    /// A shallow fail-high overstates the score, so blend it towards beta.
    #[inline(always)]
    fn blend_fail_high(&self, score: i32, window: Window) -> i32 {
        if score <= window.beta || score.abs().max(window.beta.abs()) >= FORCED {
            return score;
        }
        score
            - (score - window.beta) * self.params.fail_high_blend.min(16) / (16 + window.depth / 2)
    }

    /// Plays `square` and searches it to `depth`. With a `reduction` it first gets a reduced
    /// null-window search, and a full one only if it beats alpha.
    #[inline(always)]
    pub(super) fn search_move(
        &mut self,
        square: Square,
        window: Window,
        depth: i32,
        reduction: Option<i32>,
    ) -> i32 {
        // A node's first move, which has no reduction, is never marked: every thread needs its score.
        let _busy = reduction.and_then(|_| self.mark_busy(square, window.depth));
        // The position after a four is never looked up.
        if !self.is_four(square) {
            self.prefetch(square);
        }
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
}
