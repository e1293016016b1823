//! Hands out a node's moves, most likely first, and generates them only if the hash move fails.

use super::Searcher;
use super::learning;
use super::node::Node;
use super::softmax::log_sum_exp;
use crate::eval::Simd;
use crate::position::{Position, SQUARES, Square, SquareSet};
use crate::processor::compiled_for;

/// A move, and the negative log of its policy probability, in 64ths of a nat.
#[derive(Clone, Copy, Default)]
pub struct Pick {
    pub square: Square,
    pub neg_log_policy: i32,
}

/// The moves of one ply. Each entry has the logit in its high bits and the square in its low bits,
/// so that entries compare by logit.
pub type MoveList = [i32; SQUARES];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    Defences,
    Candidates,
    /// Near the leaves only a few moves are tried, so the weak candidates are seldom generated.
    StrongPoints,
    WeakPoints,
    Done,
}

pub struct Picker<'a> {
    node: &'a Node,
    /// What to generate once the list is empty.
    stage: Stage,
    remaining: usize,
    /// The log-sum-exp of the moves' logits, which normalises the policy.
    log_total: i32,
}

impl<'a> Picker<'a> {
    pub fn new(node: &'a Node) -> Self {
        Self { node, stage: Stage::HashMove, remaining: 0, log_total: i32::MIN }
    }

    #[inline(always)]
    pub fn next(&mut self, searcher: &mut Searcher<impl Simd>) -> Option<Pick> {
        if self.stage == Stage::HashMove {
            self.stage = match self.node.defences {
                Some(_) => Stage::Defences,
                None if self.node.window.depth < searcher.params.all_candidates_depth => {
                    Stage::StrongPoints
                }
                None => Stage::Candidates,
            };
            if self.node.hash_move != Square::NONE {
                return Some(Pick { square: self.node.hash_move, neg_log_policy: 0 });
            }
        }
        while self.remaining == 0 {
            let moves = self.next_batch(&searcher.worker.position)?;
            compiled_for!(searcher.simd, self.rank(moves, searcher));
        }
        let list =
            &mut searcher.worker.move_lists[searcher.worker.position.ply()][..self.remaining];
        let (best, last) = (list.iter().copied().max()?, *list.last()?);
        list.iter_mut().for_each(|entry| *entry = if *entry == best { last } else { *entry });
        self.remaining -= 1;
        Some(Pick {
            square: Square::from_index(best as usize),
            neg_log_policy: self.log_total - logit_of(best),
        })
    }

    /// Hands out no more moves.
    pub fn stop(&mut self) {
        (self.stage, self.remaining) = (Stage::Done, 0);
    }

    #[inline(always)]
    fn next_batch(&mut self, position: &Position) -> Option<SquareSet> {
        let (moves, next_stage) = match self.stage {
            Stage::Defences => (self.node.defences?.1, Stage::Done),
            Stage::Candidates => (position.candidates(), Stage::Done),
            Stage::StrongPoints => (position.strong_points(), Stage::WeakPoints),
            Stage::WeakPoints => {
                (position.candidates().without(&position.strong_points()), Stage::Done)
            }
            Stage::HashMove | Stage::Done => return None,
        };
        self.stage = next_stage;
        Some(moves)
    }

    /// Fills the ply's list with `moves` and their logits, leaving out the hash move.
    #[inline(always)]
    fn rank(&mut self, moves: SquareSet, searcher: &mut Searcher<impl Simd>) {
        let (worker, params) = (&mut *searcher.worker, searcher.params);
        let position = &worker.position;
        let [reply, follow_up] = worker.history.counter_moves(position);
        let list = &mut worker.move_lists[position.ply()];
        let (mut count, mut best, mut hash_logit) = (0, i32::MIN, i32::MIN);
        worker.evaluator.policy_with(
            searcher.simd,
            position,
            &moves,
            #[inline(always)]
            |square, logit| {
                let own = worker.history.score(position, square, position.side());
                let enemy = worker.history.score(position, square, !position.side());
                let history = own * params.history_weight + enemy * params.enemy_history_weight;
                let logit = logit
                    + (history >> learning::LIMIT.ilog2())
                    + worker.surprises.logit(position, square)
                    + if square == reply { params.reply_bonus } else { 0 }
                    + if square == follow_up { params.follow_up_bonus } else { 0 };
                list[count % SQUARES] = logit * SQUARES as i32 + square.index() as i32;
                best = best.max(logit);
                hash_logit = if square == self.node.hash_move { logit } else { hash_logit };
                count += usize::from(square != self.node.hash_move);
            },
        );
        self.remaining = count;
        let relief =
            if count > 0 && hash_logit == best { params.failed_favourite_bonus } else { 0 };
        let logits = list[..count].iter().map(|&entry| logit_of(entry));
        self.log_total = self.log_total.max(log_sum_exp(logits, best) - relief);
    }
}

fn logit_of(entry: i32) -> i32 {
    entry >> SQUARES.ilog2()
}
