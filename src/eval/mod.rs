//! What a position is worth, and how likely each of its moves is to be the best.

pub(crate) mod features;
mod hand_set;
mod model;
mod model_file;
pub(crate) mod network;
pub(crate) mod sets;
mod tables;

use std::sync::Arc;

pub use self::model::Model;
pub use self::model_file::ModelError;
pub use self::network::Simd;
use self::network::{Accumulator, BASE_UNCERTAINTY};
pub use self::tables::Tables;
use crate::game::Rule;
use crate::memory::prefetch;
use crate::position::{Position, Square, SquareSet};
use crate::processor::{Portable, Processor, dispatch};

/// A move whose logit is higher by this much is e times as likely.
pub const LOGIT_SCALE: i32 = 64;
/// The rise in value that multiplies the odds of winning by e.
pub const SCORE_SCALE: i32 = 200;
/// No estimate is further from zero.
pub const MAX_VALUE: i32 = 6000;
/// The downside and the upside of an ordinary position, and of every position without a network.
pub const ORDINARY_UNCERTAINTY: i32 = 128;

/// What a position is worth to the side to move, and how sure that is.
#[derive(Clone, Copy)]
pub struct Evaluation {
    pub value: i32,
    /// The value's uncertainty: one short search in seven lowers it by more than this.
    pub downside: i32,
    /// One short search in seven raises it by more than this.
    pub upside: i32,
}

/// An [`Evaluation`], with some bits of its position's hash as a check.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Cached {
    check: u16,
    value: i16,
    /// In steps of [`UNCERTAINTY_STEP`].
    uncertainties: [u8; 2],
}

const UNCERTAINTY_STEP: i32 = 4;

/// One thread's view of a model under one rule: its tables, corrected by its network if it has one.
pub struct Evaluator {
    model: Arc<Model>,
    rule: Rule,
    tables: Tables,
    accumulator: Accumulator,
    /// Recent evaluations by hash, since a search meets a position many times.
    cache: Box<[Cached; 1 << 16]>,
}

impl Evaluator {
    pub fn new(model: Arc<Model>, rule: Rule) -> Self {
        let tables = Tables::new(model.clone(), rule);
        Self { model, rule, tables, accumulator: Accumulator::new(), cache: bytemuck::zeroed_box() }
    }

    pub fn serves(&self, model: &Arc<Model>, rule: Rule) -> bool {
        Arc::ptr_eq(&self.model, model) && self.rule == rule
    }

    /// Call after loading a position.
    pub fn reset(&mut self, position: &Position) {
        self.tables.reset(position);
        if let Some(network) = self.model.network() {
            let table_value = self.tables.value(position);
            dispatch!(Processor::detect(), |simd| self.accumulator.reset(
                simd,
                network,
                position,
                table_value
            ));
        }
    }

    /// The position's worth to the side to move.
    pub fn value(&mut self, position: &Position) -> i32 {
        dispatch!(Processor::detect(), |simd| self.evaluate(simd, position)).value
    }

    /// As [`value`](Self::value), but it bypasses the cache, where two positions can collide.
    pub fn uncached_value(&mut self, position: &Position) -> i32 {
        self.cache[usize::from(position.hash() as u16)].check = 0;
        self.value(position)
    }

    #[inline(always)]
    pub fn evaluate(&mut self, simd: impl Simd, position: &Position) -> Evaluation {
        let Some(network) = self.model.network() else {
            let [downside, upside] = [ORDINARY_UNCERTAINTY; 2];
            return Evaluation { value: self.tables.value(position), downside, upside };
        };
        // Never zero, so that an empty entry matches nothing.
        let check = (position.hash() >> 16) as u16 | 1;
        let entry = &mut self.cache[usize::from(position.hash() as u16)];
        if entry.check != check {
            let table_value = self.tables.value(position);
            let [value, down, up] = self.accumulator.outputs(simd, network, position, table_value);
            *entry = Cached {
                check,
                value: (table_value + value).clamp(-MAX_VALUE, MAX_VALUE) as i16,
                uncertainties: [down, up]
                    .map(|it| ((BASE_UNCERTAINTY + it) / UNCERTAINTY_STEP).clamp(0, 255) as u8),
            };
        }
        let [downside, upside] =
            entry.uncertainties.map(|steps| i32::from(steps) * UNCERTAINTY_STEP);
        Evaluation { value: entry.value.into(), downside, upside }
    }

    /// The chance that the game ends drawn. `None` if the model has not learned it.
    pub fn draw_chance(&mut self, position: &Position) -> Option<f64> {
        let (network, table_value) = (self.model.network()?, self.tables.value(position));
        let logit = self.accumulator.draw_logit(Portable, network, position, table_value)?;
        Some(1.0 / (1.0 + (-logit).exp()))
    }

    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.cache[usize::from(hash as u16)]);
    }

    /// The tables' value, as a cheap guess at the network's. `None` if there is no network.
    pub fn lazy_value(&mut self, position: &Position) -> Option<i32> {
        self.model.network().map(|_| self.tables.value(position))
    }

    /// Calls `rate` with each of `moves` and its logit.
    pub fn policy(
        &mut self,
        position: &Position,
        moves: &SquareSet,
        rate: impl FnMut(Square, i32),
    ) {
        dispatch!(Processor::detect(), |simd| self.policy_with(simd, position, moves, rate))
    }

    #[inline(always)]
    pub fn policy_with(
        &mut self,
        simd: impl Simd,
        position: &Position,
        moves: &SquareSet,
        mut rate: impl FnMut(Square, i32),
    ) {
        let (value, policy) = (self.tables.value(position), self.tables.policy(position));
        match self.model.network() {
            None => moves.iter().for_each(|square| rate(square, policy(square))),
            Some(network) => self.accumulator.policy(
                simd,
                network,
                position,
                value,
                moves,
                #[inline(always)]
                |square, logit| rate(square, policy(square) + logit),
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::game_after;

    #[test]
    fn joined_stones_in_the_centre_beat_scattered_ones_at_the_edge() {
        for rule in Rule::ALL {
            let value = |moves| {
                let position = Position::new(&game_after(rule, moves));
                let mut evaluator = Evaluator::new(Model::shipped(), rule);
                evaluator.reset(&position);
                evaluator.value(&position)
            };
            assert!(value("h8 a1 i9 o1 i8 a15") > 100);
            assert!(value("h8 a1 i9 o1 i8") < -100);
        }
    }
}
