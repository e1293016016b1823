//! A head's layers, forwards and backwards.

use bytemuck::Zeroable;

use super::Floats;
use crate::app::train::fit::optimiser::{Optimiser, Weight};
use crate::eval::network::{LEAK, WIDTH, head, inputs, one};

/// Something for the mover's view, and for the opponent's.
pub type Views = [Floats; 2];

/// What one of a pool counts as an input.
const POOL_SCALE: f32 = one::CHANNEL as f32 / one::INPUT as f32;

/// One head at work on one position.
pub struct Head {
    start: usize,
    inputs: [f32; head::QUERY],
    hidden: Floats,
    /// The loss's slope for each hidden unit, so far.
    slopes: Floats,
}

impl Head {
    pub fn new(
        optimiser: &mut Optimiser<Floats>,
        start: usize,
        pools: [&Floats; 2],
        context: [i16; inputs::CONTEXT],
    ) -> Self {
        let mut inputs = [0.0; head::QUERY];
        for (inputs, pool) in inputs.as_chunks_mut().0.iter_mut().zip(pools) {
            *inputs = pool.0.map(|sum| sum * POOL_SCALE);
        }
        inputs[2 * WIDTH..].copy_from_slice(&context.map(|x| f32::from(x) / one::INPUT as f32));
        let hidden = activate(weigh(optimiser, start + head::HIDDEN, &inputs));
        Self { start, inputs, hidden, slopes: Floats::zeroed() }
    }

    /// `slope_at` gives the loss's slope at the head's value.
    pub fn learn_value(
        &mut self,
        optimiser: &mut Optimiser<Floats>,
        slope_at: impl Fn(f32) -> f32,
    ) {
        let deep = activate(self.layer(optimiser, head::DEEP));
        let rows = [0, 1].map(|layer| self.start + head::VALUE + layer);
        let [hidden_weights, deep_weights] = rows.map(|row| *optimiser.weight(row));
        let slope = slope_at(hidden_weights.dot(&self.hidden) + deep_weights.dot(&deep));
        optimiser.push(rows[0], &self.hidden, slope);
        optimiser.push(rows[1], &deep, slope);
        self.slopes.add_scaled(&hidden_weights, slope);
        let slopes = deep_weights.zip(&deep, |weight, unit| through_unit(slope * weight, unit));
        self.push_layer(optimiser, head::DEEP, &slopes);
    }

    pub fn query(&self, optimiser: &mut Optimiser<Floats>) -> Views {
        [0, 1].map(|view| self.layer(optimiser, head::QUERY + view * head::LAYER))
    }

    pub fn push_query(&mut self, optimiser: &mut Optimiser<Floats>, slopes: &Views) {
        for (view, slopes) in slopes.iter().enumerate() {
            self.push_layer(optimiser, head::QUERY + view * head::LAYER, slopes);
        }
    }

    fn layer(&self, optimiser: &mut Optimiser<Floats>, layer: usize) -> Floats {
        let mut sums = weigh(optimiser, self.start + layer, &self.hidden.0);
        sums.add_scaled(optimiser.weight(self.start + layer + WIDTH), 1.0);
        sums
    }

    fn push_layer(&mut self, optimiser: &mut Optimiser<Floats>, layer: usize, slopes: &Floats) {
        unweigh(optimiser, self.start + layer, &self.hidden.0, slopes, &mut self.slopes.0);
        optimiser.push(self.start + layer + WIDTH, slopes, 1.0);
    }

    /// Returns the slopes for the pools.
    pub fn finish(self, optimiser: &mut Optimiser<Floats>) -> Views {
        let slopes = self.slopes.zip(&self.hidden, through_unit);
        let mut input_slopes = [0.0; head::QUERY];
        unweigh(optimiser, self.start + head::HIDDEN, &self.inputs, &slopes, &mut input_slopes);
        [0, 1].map(|view| Floats(input_slopes.as_chunks().0[view].map(|slope| slope * POOL_SCALE)))
    }
}

fn activate(sums: Floats) -> Floats {
    Floats(sums.0.map(|sum| sum.max(LEAK * sum)))
}

/// The slope for a unit's sum, from the slope for the unit.
fn through_unit(slope: f32, unit: f32) -> f32 {
    if unit > 0.0 { slope } else { LEAK * slope }
}

/// The sum of the rows from `start` on, each scaled by its input.
fn weigh(optimiser: &mut Optimiser<Floats>, start: usize, inputs: &[f32]) -> Floats {
    let mut sum = Floats::zeroed();
    for (row, &input) in (start..).zip(inputs) {
        sum.add_scaled(optimiser.weight(row), input);
    }
    sum
}

/// Passes the `slopes` of that sum on to its rows and to its inputs.
fn unweigh(
    optimiser: &mut Optimiser<Floats>,
    start: usize,
    inputs: &[f32],
    slopes: &Floats,
    input_slopes: &mut [f32],
) {
    for ((row, &input), input_slope) in (start..).zip(inputs).zip(input_slopes) {
        *input_slope += optimiser.weight(row).dot(slopes);
        optimiser.push(row, slopes, input);
    }
}
