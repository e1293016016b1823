//! The network's state along the path of a search, brought up to date only when asked for.

use bytemuck::Zeroable;

use super::inputs::{self, PointRows};
use super::simd::{Simd, Vector};
use super::{LEAK, Network, Row, WIDTH, head, one};
use crate::eval::{LOGIT_SCALE, SCORE_SCALE};
use crate::game::Size;
use crate::memory::boxed_array;
use crate::position::{MAX_PLY, Position, SQUARES, Square, SquareSet};
use crate::processor::compiled_for;

/// Channels as black sees them, and as white does.
type Views = [Row; 2];

/// The most versions of points that a path can need: the root's, and forty for each move.
const SLOTS: usize = 1 + Size::MAX * Size::MAX + 40 * MAX_PLY;

/// A position on the path that has been evaluated. Most plies of forced moves never are.
#[derive(Clone, Copy)]
struct Level {
    ply: usize,
    hash: u64,
    /// The slots below this belong to it and to the levels before it.
    slot_end: usize,
    pools: Views,
    hidden: Row,
}

pub struct Accumulator {
    /// Versions of the points' channels, oldest first. Slot 0 is all zeros.
    slots: Vec<Views>,
    /// For each slot: its point, and the slot that it superseded.
    superseded: Vec<(Square, u16)>,
    /// The newest slot of each point.
    slot_of: [u16; SQUARES],
    levels: Vec<Level>,
    /// Scratch space for the points that are being refreshed.
    pending: Box<[(Square, PointRows); SQUARES]>,
}

impl Accumulator {
    pub fn new() -> Self {
        let mut slots = Vec::with_capacity(SLOTS);
        slots.push(Views::zeroed());
        Self {
            slots,
            superseded: Vec::with_capacity(SLOTS),
            slot_of: [0; SQUARES],
            levels: Vec::with_capacity(MAX_PLY),
            pending: boxed_array(Default::default()),
        }
    }

    /// Call after loading a position.
    pub fn reset(
        &mut self,
        simd: impl Simd,
        network: &Network,
        position: &Position,
        table_value: i32,
    ) {
        self.slots.truncate(1);
        self.superseded.clear();
        self.superseded.push((Square::NONE, 0));
        self.slot_of.fill(0);
        self.levels.clear();
        compiled_for!(simd, {
            let pools = self.refresh(simd, network, position, position.free(), [simd.fill(0); 2]);
            self.push_level(simd, network, position, pools, table_value);
        });
    }

    /// What the network adds to `table_value`.
    pub fn value(
        &mut self,
        simd: impl Simd,
        network: &Network,
        position: &Position,
        table_value: i32,
    ) -> i32 {
        let sum = compiled_for!(simd, {
            let hidden = self.catch_up(simd, network, position, table_value).hidden;
            let rows = &network[inputs::head_start(position)..][..head::END];
            let deep = activate(simd, layer(simd, &rows[head::DEEP..], &hidden));
            let weights = [simd.load(&rows[head::VALUE]), simd.load(&rows[head::VALUE + 1])];
            Vector::dot([simd.load(&hidden), deep], weights)
        });
        sum / (one::INPUT * one::WEIGHT / SCORE_SCALE)
    }

    /// Calls `rate` with each of `moves`, and what the network adds to its logit.
    #[inline(always)]
    pub fn policy(
        &mut self,
        simd: impl Simd,
        network: &Network,
        position: &Position,
        table_value: i32,
        moves: &SquareSet,
        mut rate: impl FnMut(Square, i32),
    ) {
        compiled_for!(simd, {
            let hidden = self.catch_up(simd, network, position, table_value).hidden;
            let mut query = [simd.fill(0); 2];
            for view in 0..2 {
                let rows = &network[inputs::head_start(position) + head::QUERY..];
                query[view ^ position.side() as usize] =
                    layer(simd, &rows[view * head::LAYER..], &hidden);
            }
            for square in moves.iter() {
                let sum = Vector::dot(self.channels(simd, square), query);
                let logit = sum >> (one::CHANNEL * one::OUTPUT / LOGIT_SCALE).ilog2();
                // Only absurd weights pass the range of an `i16`, beyond which a move list overflows.
                rate(square, (logit as i16).into());
            }
        });
    }

    /// Goes back to the last level that lies on the way to `position`, and on from there in one step.
    #[inline(always)]
    fn catch_up<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        position: &Position,
        table_value: i32,
    ) -> &Level {
        let is_on_path = |level: &Level| {
            level.ply <= position.ply() && level.hash == position.hash_at(level.ply)
        };
        self.levels.truncate(self.levels.iter().rposition(is_on_path).unwrap_or(0) + 1);
        let &Level { ply, slot_end, pools: [black, white], .. } = self.top();
        self.slots.truncate(slot_end);
        for (square, slot) in self.superseded.drain(slot_end..).rev() {
            self.slot_of[square.index()] = slot;
        }
        if ply < position.ply() {
            let mut pools = [simd.load(&black), simd.load(&white)];
            for ply in ply + 1..=position.ply() {
                let taken = self.channels(simd, position.move_at(ply));
                pools = [pools[0] - taken[0], pools[1] - taken[1]];
            }
            let changed = inputs::changed_since(position, ply);
            let pools = self.refresh(simd, network, position, &changed, pools);
            self.push_level(simd, network, position, pools, table_value);
        }
        self.top()
    }

    fn top(&self) -> &Level {
        self.levels.last().expect("the accumulator was reset")
    }

    #[inline(always)]
    fn channels<S: Simd>(&self, simd: S, square: Square) -> [Vector<S>; 2] {
        let [black, white] = &self.slots[usize::from(self.slot_of[square.index()])];
        [simd.load(black), simd.load(white)]
    }

    /// Gives each of `points` a new slot, and returns the pools with their new channels.
    #[inline(always)]
    fn refresh<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        position: &Position,
        points: &SquareSet,
        mut pools: [Vector<S>; 2],
    ) -> [Vector<S>; 2] {
        // The rows are looked up first, so that the processor can fetch those of several points at once.
        let (rows_of, mut count) = (inputs::points(position), 0);
        for square in points.iter() {
            self.pending[count % SQUARES] = (square, rows_of(square));
            count += 1;
        }
        for index in 0..count {
            let (square, rows) = &self.pending[index % SQUARES];
            let (square, old) = (*square, self.channels(simd, *square));
            let mut new = Views::zeroed();
            for view in 0..2 {
                let mut sum = simd.fill(0);
                for &row in &rows[view] {
                    sum = sum + simd.load(&network[usize::from(row)]);
                }
                let clipped = sum.max(simd.fill(0)).min(simd.fill(one::SUM as i16));
                let channels = clipped.scale(clipped);
                pools[view] = pools[view] + channels - old[view];
                new[view] = channels.to_row();
            }
            let slot =
                std::mem::replace(&mut self.slot_of[square.index()], self.slots.len() as u16);
            self.superseded.push((square, slot));
            self.slots.push(new);
        }
        pools
    }

    #[inline(always)]
    fn push_level<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        position: &Position,
        pools: [Vector<S>; 2],
        table_value: i32,
    ) {
        let (pools, side) = ([pools[0].to_row(), pools[1].to_row()], position.side());
        let rows = &network[inputs::head_start(position) + head::HIDDEN..];
        let hidden = weigh(simd, rows, &pools[side as usize].0)
            + weigh(simd, &rows[WIDTH..], &pools[!side as usize].0)
            + weigh(simd, &rows[2 * WIDTH..], &inputs::context(position, table_value));
        self.levels.push(Level {
            ply: position.ply(),
            hash: position.hash(),
            slot_end: self.slots.len(),
            pools,
            hidden: activate(simd, hidden).to_row(),
        });
    }
}

/// The sum of the first rows, each scaled by its input.
#[inline(always)]
fn weigh<S: Simd, const N: usize>(simd: S, rows: &[Row], inputs: &[i16; N]) -> Vector<S> {
    let mut sum = simd.fill(0);
    for (row, &input) in rows[..N].iter().zip(inputs) {
        sum = sum + simd.load(row).scale(simd.fill(input));
    }
    sum
}

#[inline(always)]
fn layer<S: Simd>(simd: S, rows: &[Row], hidden: &Row) -> Vector<S> {
    weigh(simd, rows, &hidden.0) + weigh(simd, &rows[WIDTH..], &[one::INPUT as i16])
}

/// Turns a layer's sums into the inputs of the next.
#[inline(always)]
fn activate<S: Simd>(simd: S, sums: Vector<S>) -> Vector<S> {
    const { assert!(one::INPUT == 4 * one::OUTPUT) };
    let leaked = sums.scale(simd.fill((LEAK * one::PRODUCT as f32) as i16));
    let units = sums.max(leaked).min(simd.fill(i16::MAX / 4));
    (units + units) + (units + units)
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::eval::network::rows;
    use crate::game::Rule;
    use crate::game::testing::random_game;
    use crate::processor::{Portable, Processor, dispatch};
    use crate::random::Generator;

    fn opinion(
        simd: impl Simd,
        accumulator: &mut Accumulator,
        network: &Network,
        position: &Position,
    ) -> (i32, Vec<i32>) {
        let mut logits = Vec::new();
        accumulator
            .policy(simd, network, position, 70, position.free(), |_, logit| logits.push(logit));
        (accumulator.value(simd, network, position, 70), logits)
    }

    #[test]
    fn the_lazy_accumulator_matches_a_fresh_portable_one_after_any_moves_and_undos() {
        let mut rng = Generator::seed_from_u64(5);
        // The second range makes every sum overflow.
        for limit in [600, i16::MAX] {
            let mut row = |_| Row(std::array::from_fn(|_| rng.random_range(-limit..=limit)));
            let network: Box<Network> =
                Vec::from_iter((0..rows::END).map(&mut row)).try_into().unwrap();
            for (rule, side) in Rule::ALL.into_iter().zip([26, 15, 15, 7, 20]) {
                let mut game = random_game(Size::square(side).unwrap(), rule, 10, &mut rng);
                let mut position = Position::new(&game);
                let (mut lazy, mut fresh) = (Accumulator::new(), Accumulator::new());
                lazy.reset(Portable, &network, &position, 70);
                for _ in 0..100 {
                    let point = game.legal_points().choose(&mut rng).unwrap();
                    game.play(point).unwrap();
                    position.play(point.into());
                    while game.outcome().is_some() || (position.ply() > 0 && rng.random_ratio(2, 5))
                    {
                        game.undo();
                        position.undo();
                    }
                    if rng.random_ratio(1, 2) {
                        let loaded = Position::new(&game);
                        fresh.reset(Portable, &network, &loaded, 70);
                        assert_eq!(
                            dispatch!(Processor::detect(), |simd| opinion(
                                simd, &mut lazy, &network, &position
                            )),
                            opinion(Portable, &mut fresh, &network, &loaded)
                        );
                    }
                }
            }
        }
    }
}
