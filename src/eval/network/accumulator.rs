//! The network's state along the path of a search, brought up to date only when asked for.

use bytemuck::Zeroable;

use super::grid::{Grid, MOST_TILES};
use super::inputs::{self, Context, PointFeatures};
use super::layers::{self, ViewVectors, Views};
use super::layout::{CHANNEL_ROWS, HEAD, Head, Hidden};
use super::neighbours::Neighbours;
use super::simd::{Row, Simd, Vector};
use super::{Network, one};
use crate::eval::{LOGIT_SCALE, SCORE_SCALE};
use crate::game::Size;
use crate::position::{MAX_PLY, Position, SQUARES, Square, SquareSet};
use crate::processor::compiled_for;

/// The most versions of points that a path can need: the root's, and forty for each move.
const SLOTS: usize = 1 + Size::MAX * Size::MAX + 40 * MAX_PLY;

/// A position on the search path that has been evaluated. Most forced positions are skipped.
#[derive(Clone, Copy)]
struct Level {
    ply: usize,
    hash: u64,
    /// The slots below this belong to it and to the levels before it.
    slot_end: usize,
    /// The first row of the head that serves it.
    head_start: usize,
    hidden: Hidden,
}

pub struct Accumulator {
    /// Versions of the points' channels, oldest first. Slot 0 is all zeros.
    slots: Vec<Views>,
    /// For each slot: its point, and the slot that it superseded.
    superseded: Vec<(Square, u16)>,
    /// The newest slot of each point.
    slot_of: [u16; SQUARES],
    levels: Vec<Level>,
    neighbours: Neighbours,
    grid: Grid,
    /// For each level in turn, the sum of each tile's channels.
    tiles: Vec<Views>,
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
            neighbours: Neighbours::new(),
            grid: Grid::default(),
            tiles: Vec::with_capacity(MAX_PLY * MOST_TILES),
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
        self.neighbours.load(position);
        self.grid = Grid::new(position.size());
        self.tiles.clear();
        self.tiles.resize(self.grid.tiles(), Views::zeroed());
        compiled_for!(simd, {
            self.refresh(simd, network, position, position.free());
            self.push_level(simd, network, position, table_value);
        });
    }

    /// What the network adds to `table_value`, and to the usual uncertainties down and up.
    pub fn outputs(
        &mut self,
        simd: impl Simd,
        network: &Network,
        position: &Position,
        table_value: i32,
    ) -> [i32; 3] {
        let sums = compiled_for!(simd, {
            let level = self.catch_up(simd, network, position, table_value);
            let wanted = [HEAD.value, HEAD.downside, HEAD.upside];
            layers::outputs(simd, head(network, level.head_start), &level.hidden, wanted)
        });
        sums.map(|sum| (sum / i64::from(one::INPUT * one::WEIGHT / SCORE_SCALE)) as i32)
    }

    /// The log odds of a draw. `None` if the network has no weights for it.
    pub fn draw_logit(
        &mut self,
        simd: impl Simd,
        network: &Network,
        position: &Position,
        table_value: i32,
    ) -> Option<f64> {
        let head = head(network, inputs::head_start(position));
        let weights = &head[HEAD.draw[0].first_row()..HEAD.lookahead[0].first_row()];
        if weights.iter().all(|row| *row == Row::zeroed()) {
            return None;
        }
        let hidden = self.catch_up(simd, network, position, table_value).hidden;
        let [sum] = layers::outputs(simd, head, &hidden, [HEAD.draw]);
        Some(sum as f64 / f64::from(one::INPUT * one::WEIGHT))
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
            let level = self.catch_up(simd, network, position, table_value);
            let head = head(network, level.head_start);
            let query = layers::query(simd, head, &level.hidden, position.side());
            for square in moves.iter() {
                let sum = Vector::dot(self.channels(simd, square), query);
                let logit = sum >> (one::CHANNEL * one::OUTPUT / LOGIT_SCALE).ilog2();
                // Only absurd weights pass the range of an `i16`, beyond which a move list overflows.
                rate(square, (logit as i16).into());
            }
        });
    }

    /// Updates the accumulator to `position`: goes back to the last level on the path to it, and
    /// then applies all later moves in one step.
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
        let &Level { ply, slot_end, .. } = self.top();
        self.slots.truncate(slot_end);
        for (square, slot) in self.superseded.drain(slot_end..).rev() {
            self.slot_of[square.index()] = slot;
        }
        self.neighbours.follow(ply, position);
        let (count, end) = (self.grid.tiles(), self.levels.len() * self.grid.tiles());
        self.tiles.truncate(end);
        if ply < position.ply() {
            self.tiles.extend_from_within(end - count..);
            for ply in ply + 1..=position.ply() {
                let square = position.move_at(ply);
                let taken = self.channels(simd, square);
                replace(
                    simd,
                    &mut self.tiles[end + self.grid.tile_of(square)],
                    taken,
                    [simd.fill(0); 2],
                );
            }
            self.refresh(simd, network, position, &inputs::changed_since(position, ply));
            self.push_level(simd, network, position, table_value);
        }
        self.top()
    }

    fn top(&self) -> &Level {
        self.levels.last().expect("the accumulator was reset")
    }

    #[inline(always)]
    fn channels<S: Simd>(&self, simd: S, square: Square) -> ViewVectors<S> {
        let [black, white] = &self.slots[usize::from(self.slot_of[square.index()])];
        [simd.load(black), simd.load(white)]
    }

    /// Gives each of `points` a new slot, and the newest tiles their new channels.
    #[inline(always)]
    fn refresh<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        position: &Position,
        points: &SquareSet,
    ) {
        let features_of = inputs::points(position);
        let first_tile = self.tiles.len() - self.grid.tiles();
        for square in points.iter() {
            let (features, old) =
                (&features_of(square, self.neighbours.of(square)), self.channels(simd, square));
            let new =
                [channels_of(simd, network, features, 0), channels_of(simd, network, features, 1)];
            replace(simd, &mut self.tiles[first_tile + self.grid.tile_of(square)], old, new);
            let slot =
                std::mem::replace(&mut self.slot_of[square.index()], self.slots.len() as u16);
            self.superseded.push((square, slot));
            self.slots.push([new[0].to_rows(), new[1].to_rows()]);
        }
    }

    #[inline(always)]
    fn push_level<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        position: &Position,
        table_value: i32,
    ) {
        let tiles = (self.grid, &self.tiles[self.tiles.len() - self.grid.tiles()..]);
        let (context, head_start) =
            (Context::new(position, table_value), inputs::head_start(position));
        self.levels.push(Level {
            ply: position.ply(),
            hash: position.hash(),
            slot_end: self.slots.len(),
            head_start,
            hidden: layers::hidden(
                simd,
                head(network, head_start),
                tiles,
                position.side(),
                &context,
            ),
        });
    }
}

#[inline(always)]
fn head(network: &Network, start: usize) -> &Head {
    network[start..].first_chunk().expect("every bucket has a head")
}

/// The weights of a point's features: summed, clipped and squared.
#[inline(always)]
fn channels_of<S: Simd>(
    simd: S,
    network: &Network,
    features: &PointFeatures,
    view: usize,
) -> Vector<S, CHANNEL_ROWS> {
    let weights = network.as_chunks().0;
    let mut sum = simd.load(&weights[usize::from(features[0][view])]);
    for pair in &features[1..] {
        sum = sum + simd.load(&weights[usize::from(pair[view])]);
    }
    let clipped = sum.max(simd.fill(0)).min(simd.fill(one::SUM as i16));
    clipped.scale(clipped)
}

/// Puts a point's `new` channels in its tile's sums, in place of the `old`.
#[inline(always)]
fn replace<S: Simd>(simd: S, tile: &mut Views, old: ViewVectors<S>, new: ViewVectors<S>) {
    tile[0] = (simd.load(&tile[0]) - old[0] + new[0]).to_rows();
    tile[1] = (simd.load(&tile[1]) - old[1] + new[1]).to_rows();
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::eval::network::layout::ROWS;
    use crate::game::Rule;
    use crate::game::testing::random_game;
    use crate::processor::{Portable, Processor, dispatch};
    use crate::random::Generator;

    fn opinion(
        simd: impl Simd,
        accumulator: &mut Accumulator,
        network: &Network,
        position: &Position,
    ) -> ([i32; 3], Vec<i32>) {
        let mut logits = Vec::new();
        accumulator
            .policy(simd, network, position, 70, position.free(), |_, logit| logits.push(logit));
        (accumulator.outputs(simd, network, position, 70), logits)
    }

    #[test]
    fn the_lazy_accumulator_matches_a_fresh_portable_one_after_any_moves_and_undos() {
        let mut rng = Generator::seed_from_u64(5);
        // With the second limit, every sum saturates.
        for limit in [600, i16::MAX] {
            let mut row = |_| Row(std::array::from_fn(|_| rng.random_range(-limit..=limit)));
            let network: Box<Network> = Vec::from_iter((0..ROWS).map(&mut row)).try_into().unwrap();
            let boards = Rule::ALL.into_iter().zip([26, 15, 15, 7, 20]);
            for ((rule, side), processor) in boards.zip(Processor::all().cycle()) {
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
                            dispatch!(processor, |simd| opinion(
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
