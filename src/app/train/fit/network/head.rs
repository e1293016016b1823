//! A head's layers, forwards and backwards.

use std::array::from_fn;

use bytemuck::Zeroable;

use super::Floats;
use crate::app::train::fit::optimiser::{Gradients, Weight};
use crate::eval::network::inputs::Context;
use crate::eval::network::{LEAK, WIDTH, head, one, rows};

/// One row for the mover's view, and one for the opponent's.
pub type Views = [Floats; 2];

/// The scale of a sum of channels when it is a layer's input.
pub const POOL_SCALE: f32 = one::CHANNEL as f32 / one::INPUT as f32;

/// The network as it stands during one batch.
pub struct Weights<'a> {
    pub rows: &'a [Floats],
    /// For each head, what each of a region's units takes from each input.
    transposed_regions: Vec<[Floats; WIDTH]>,
}

impl<'a> Weights<'a> {
    pub fn new(rows: &'a [Floats]) -> Self {
        let transposed = |head: &[Floats]| {
            from_fn(|unit| Floats(from_fn(|input| head[head::REGION + input].0[unit])))
        };
        Self {
            rows,
            transposed_regions: rows[rows::HEADS..].chunks(head::END).map(transposed).collect(),
        }
    }

    pub fn transposed_region(&self, head_start: usize) -> &[Floats; WIDTH] {
        &self.transposed_regions[(head_start - rows::HEADS) / head::END]
    }
}

/// One head at work on one position.
pub struct Head<'a> {
    weights: &'a [Floats],
    start: usize,
    /// The inputs for the rows from [`head::HIDDEN`] on, and for those from [`head::REGIONAL`] on.
    global: [f32; head::QUERY],
    regional: [f32; WIDTH + 1],
    hidden: Floats,
    /// The loss's gradient for each hidden unit, so far.
    for_hidden: Floats,
}

impl<'a> Head<'a> {
    pub fn new(
        weights: &'a [Floats],
        start: usize,
        pools: Views,
        units: Floats,
        context: &Context,
    ) -> Self {
        let input = |value: i16| f32::from(value) / one::INPUT as f32;
        let (mut global, mut regional) = ([0.0; _], [input(context.stones); _]);
        for (inputs, pool) in global.as_chunks_mut().0.iter_mut().zip(pools) {
            *inputs = pool.0.map(|sum| sum * POOL_SCALE);
        }
        global[2 * WIDTH..].copy_from_slice(&context.flags.map(input));
        regional[..WIDTH].copy_from_slice(&units.0);
        let mut sums = weigh(&weights[start + head::HIDDEN..], &global);
        sums.add_scaled(&weigh(&weights[start + head::REGIONAL..], &regional), 1.0);
        Self {
            weights,
            start,
            global,
            regional,
            hidden: activate(sums),
            for_hidden: Floats::zeroed(),
        }
    }

    /// `gradients_at` gives the loss's gradients at the head's value, uncertainties and draw.
    pub fn learn_outputs(
        &mut self,
        gradients: &mut Gradients<Floats>,
        gradients_at: impl FnOnce([f32; 4]) -> [f32; 4],
    ) {
        let deep = activate(self.layer(head::DEEP));
        let rows = head::OUTPUTS.map(|row| self.start + row);
        let outputs =
            rows.map(|row| self.weights[row].dot(&self.hidden) + self.weights[row + 1].dot(&deep));
        let mut for_deep = Floats::zeroed();
        for (row, gradient) in rows.into_iter().zip(gradients_at(outputs)) {
            gradients.push(row, &self.hidden, gradient);
            gradients.push(row + 1, &deep, gradient);
            self.for_hidden.add_scaled(&self.weights[row], gradient);
            for_deep.add_scaled(&self.weights[row + 1], gradient);
        }
        self.push_layer(gradients, head::DEEP, &for_deep.zip(&deep, through_unit));
    }

    pub fn query(&self) -> Views {
        [0, 1].map(|view| self.layer(head::QUERY + view * head::LAYER))
    }

    pub fn push_query(&mut self, gradients: &mut Gradients<Floats>, for_query: &Views) {
        for (view, for_sums) in for_query.iter().enumerate() {
            self.push_layer(gradients, head::QUERY + view * head::LAYER, for_sums);
        }
    }

    fn layer(&self, layer: usize) -> Floats {
        let mut sums = weigh(&self.weights[self.start + layer..], &self.hidden.0);
        sums.add_scaled(&self.weights[self.start + layer + WIDTH], 1.0);
        sums
    }

    fn push_layer(&mut self, gradients: &mut Gradients<Floats>, layer: usize, for_sums: &Floats) {
        let for_hidden = self.unweigh(gradients, layer, &self.hidden.0, for_sums);
        self.for_hidden.add_scaled(&Floats(for_hidden), 1.0);
        gradients.push(self.start + layer + WIDTH, for_sums, 1.0);
    }

    /// Returns the gradients for the pools, and for the regions' units.
    pub fn finish(self, gradients: &mut Gradients<Floats>) -> (Views, Floats) {
        let for_sums = self.for_hidden.zip(&self.hidden, through_unit);
        let global = self.unweigh(gradients, head::HIDDEN, &self.global, &for_sums);
        let regional = self.unweigh(gradients, head::REGIONAL, &self.regional, &for_sums);
        let for_pool = |view: usize| Floats(global.as_chunks().0[view].map(|it| it * POOL_SCALE));
        ([for_pool(0), for_pool(1)], Floats(regional.as_chunks().0[0]))
    }

    /// Passes the gradients for a layer's sums on to its rows, and returns those for its inputs.
    fn unweigh<const N: usize>(
        &self,
        gradients: &mut Gradients<Floats>,
        layer: usize,
        inputs: &[f32; N],
        for_sums: &Floats,
    ) -> [f32; N] {
        from_fn(|index| {
            gradients.push(self.start + layer + index, for_sums, inputs[index]);
            self.weights[self.start + layer + index].dot(for_sums)
        })
    }
}

fn activate(sums: Floats) -> Floats {
    Floats(sums.0.map(|sum| sum.max(LEAK * sum)))
}

/// The gradient for a unit's sum, from that for the unit.
fn through_unit(gradient: f32, unit: f32) -> f32 {
    if unit > 0.0 { gradient } else { LEAK * gradient }
}

/// The sum of the first rows, each scaled by its input.
#[inline(always)]
pub fn weigh(rows: &[Floats], inputs: &[f32]) -> Floats {
    let mut sum = Floats::zeroed();
    rows.iter().zip(inputs).for_each(|(row, &input)| sum.add_scaled(row, input));
    sum
}
