//! Victory by continuous fours (VCF): a quick look at the leaves, and a thorough one above them.

use super::transposition::{Bound, Entry};
use super::{PLY, Searcher, win_in};
use crate::eval::Simd;
use crate::game::Side;
use crate::memory::{boxed_array, prefetch};
use crate::position::{Position, Square, SquareSet, Threat};
use crate::processor::compiled_for;

/// Which fours an attack may go on with.
#[derive(Clone, Copy)]
enum Reach {
    /// Up to `fours` more, each near the one before and with a follow-up in sight.
    Local { fours: i32, previous: Option<Square> },
    /// Any four, until the node count reaches `last_node`. Only this finds every foul trap, since
    /// fours far apart can force black into a foul. It is a limited discrepancy search: a detour is
    /// a four that makes nothing else or lies far from the last, and only `detours` of them are
    /// allowed.
    Thorough { last_node: u64, detours: u32 },
}

/// More detours than any attack can take.
const ANY_DETOURS: u32 = 63;

/// A cache of the positions in which no VCF was found, since the same fours come in many orders.
pub struct NoVcf {
    /// Each slot has bits of the hash, and in its low bits the number of detours that was allowed.
    slots: Box<[u32; 1 << 15]>,
    /// How many attacks were cut off by the limit on detours.
    refusals: u64,
}

impl NoVcf {
    pub fn new() -> Self {
        Self { slots: boxed_array(0), refusals: 0 }
    }

    /// Never zero, which marks an empty slot.
    fn check(hash: u64) -> u32 {
        (hash >> 32) as u32 & !ANY_DETOURS | 1 << 31
    }

    /// The most detours with which the position is known to fail.
    fn detours_tried(&self, hash: u64) -> Option<u32> {
        let slot = self.slots[hash as usize % self.slots.len()];
        (slot & !ANY_DETOURS == Self::check(hash)).then_some(slot & ANY_DETOURS)
    }

    fn prefetch(&self, hash: u64) {
        prefetch(&self.slots[hash as usize % self.slots.len()]);
    }

    fn insert(&mut self, hash: u64, detours: u32) {
        self.slots[hash as usize % self.slots.len()] = Self::check(hash) | detours;
    }
}

impl Reach {
    fn after(self, four: Square) -> Self {
        match self {
            Self::Local { fours, .. } => Self::Local { fours: fours - 1, previous: Some(four) },
            thorough => thorough,
        }
    }
}

impl<S: Simd> Searcher<'_, S> {
    /// The score of a leaf: that of a VCF if one is found, or else its evaluation `value`.
    #[inline(always)]
    pub(super) fn leaf(&mut self, value: i32, beta: i32) -> i32 {
        let (position, nodes) = (&self.worker.position, self.nodes);
        let hash = position.hash();
        if value >= beta
            || !self.sees_combinations
            || !position.threats(position.side()).has_at_least(weakest_four(position))
            || self.worker.no_vcf.detours_tried(hash).is_some()
        {
            return value;
        }
        let found = self.local_vcf(self.params.vcf_fours, None);
        if found.is_none() && self.nodes > nodes && !self.stopped {
            self.worker.no_vcf.insert(hash, 0);
        }
        found.unwrap_or(value)
    }

    /// The first move and the score of a VCF, if `nodes` are enough to find one. What fails is
    /// remembered, so each call gets further than the last.
    pub(super) fn thorough_vcf(&mut self, nodes: u64, most_detours: u32) -> Option<(Square, i32)> {
        let (last_node, hash) = (self.nodes.saturating_add(nodes), self.worker.position.hash());
        let position = &self.worker.position;
        if !position.threats(position.side()).has_at_least(Threat::Four) {
            return None;
        }
        let mut untried = 1..=most_detours.min(ANY_DETOURS);
        while self.nodes < last_node && self.worker.no_vcf.detours_tried(hash) != Some(ANY_DETOURS)
        {
            if let Some(found) = self.try_every_four(last_node, untried.next()?) {
                return Some(found);
            }
        }
        None
    }

    /// The nodes that a node of `depth` may spend on [`Self::thorough_vcf`].
    pub(super) fn vcf_allowance(&self, depth: i32) -> u64 {
        (self.params.thorough_vcf_nodes.max(0) * (depth / PLY).pow(2) / 16) as u64
    }

    /// The score of a short VCF, if there is one. The side to move must have no plain win and face
    /// no five.
    #[inline(always)]
    fn local_vcf(&mut self, fours: i32, previous: Option<Square>) -> Option<i32> {
        let position = &self.worker.position;
        let (side, weakest) = (position.side(), weakest_four(position));
        if fours <= 0 || !position.threats(side).has_at_least(weakest) {
            return None;
        }
        let mut squares = position.points_making(side, weakest);
        if let Some(previous) = previous {
            squares = squares & SquareSet::around(previous);
        }
        for square in squares.iter() {
            if self.worker.position.four_has_follow_up(square)
                && let Some(score) = self.try_four(square, side, Reach::Local { fours, previous })
            {
                return Some(score);
            }
        }
        None
    }

    #[inline(always)]
    fn try_every_four(&mut self, last_node: u64, detours: u32) -> Option<(Square, i32)> {
        compiled_for!(self.simd, self.play_every_four(last_node, detours))
    }

    #[inline(always)]
    fn play_every_four(&mut self, last_node: u64, detours: u32) -> Option<(Square, i32)> {
        let (position, no_vcf) = (&self.worker.position, &mut self.worker.no_vcf);
        let (side, hash, refusals) = (position.side(), position.hash(), no_vcf.refusals);
        if !position.threats(side).has_at_least(Threat::Four) {
            return None;
        } else if let Some(tried) = no_vcf.detours_tried(hash).filter(|&tried| tried >= detours) {
            no_vcf.refusals += u64::from(tried < ANY_DETOURS);
            return None;
        }
        let fours = position.points_making(side, Threat::Four);
        let ([_, last_own], weakest) = (position.recent_moves(), weakest_four(position));
        let direct = position.points_making(side, weakest) & SquareSet::around(last_own);
        for (squares, cost) in [(direct, 0), (fours.without(&direct), 1)] {
            for square in squares.iter() {
                let Some(detours) = detours.checked_sub(cost) else {
                    self.worker.no_vcf.refusals += 1;
                    break;
                };
                if self.nodes >= last_node {
                    return None;
                }
                let reach = Reach::Thorough { last_node, detours };
                if let Some(score) = self.try_four(square, side, reach) {
                    let entry = Entry { best: square, score, bound: Bound::Lower, depth: 0 };
                    self.table.store(hash, self.ply(), entry);
                    return Some((square, score));
                }
            }
        }
        if self.nodes < last_node && !self.stopped {
            let is_exhausted = self.worker.no_vcf.refusals == refusals;
            self.worker.no_vcf.insert(hash, if is_exhausted { ANY_DETOURS } else { detours });
        }
        None
    }

    #[inline(always)]
    fn try_four(&mut self, square: Square, side: Side, reach: Reach) -> Option<i32> {
        compiled_for!(self.simd, self.play_four(square, side, reach))
    }

    #[inline(always)]
    fn play_four(&mut self, square: Square, side: Side, reach: Reach) -> Option<i32> {
        if self.stopped || self.is_near_horizon() || self.worker.position.is_foul(square, side) {
            return None;
        }
        self.play(square);
        let mut slowest = Some(win_in(self.ply() + 2));
        for block in self.worker.position.five_blocks().into_iter().flatten() {
            if slowest.is_some() && !self.worker.position.is_foul(block, !side) {
                self.worker.no_vcf.prefetch(self.worker.position.hash_after(block));
                self.play(block);
                slowest = slowest.min(self.keep_attacking(reach.after(square)));
                self.undo();
            }
        }
        self.undo();
        slowest
    }

    #[inline(always)]
    fn keep_attacking(&mut self, reach: Reach) -> Option<i32> {
        let position = &self.worker.position;
        if let Some(plies) = position.plain_win() {
            return Some(win_in(self.ply() + plies));
        } else if !position.faces_five() {
            return match reach {
                Reach::Local { fours, previous } => self.local_vcf(fours, previous),
                Reach::Thorough { last_node, detours } => {
                    Some(self.try_every_four(last_node, detours)?.1)
                }
            };
        }
        // The block was itself a four: the attack goes on only if a four stops that.
        let (side, blocks) = (position.side(), position.five_blocks());
        blocks.into_iter().flatten().find_map(|block| {
            let is_four = self.worker.position.makes_at_least(block, side, Threat::Four);
            is_four.then(|| self.try_four(block, side, reach))?
        })
    }
}

/// The weakest four worth trying. One that makes nothing else leads nowhere, unless its block can
/// be a foul.
fn weakest_four(position: &Position) -> Threat {
    if position.rule().has_fouls(!position.side()) { Threat::Four } else { Threat::FourPlus }
}
