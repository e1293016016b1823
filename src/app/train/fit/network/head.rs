//! A head's layers, forwards and backwards.

use bytemuck::Zeroable;

use super::floats::{Floats, HeadWeights, RegionUnits, Views, map, zip};
use crate::app::train::fit::optimiser::{Gradients, Weight};
use crate::eval::network::inputs::{Context, FLAGS};
use crate::eval::network::layout::{Deep, HEAD, Hidden, Layer};
use crate::eval::network::{LEAK, one};

/// The scale of a sum of channels when it is a layer's input.
pub const POOL_SCALE: f32 = one::CHANNEL as f32 / one::INPUT as f32;

/// One head at work on one position. In each pair of views the mover's comes first.
pub struct Head<'a> {
    weights: HeadWeights<'a>,
    pools: Views,
    regional: RegionUnits,
    flags: [f32; FLAGS],
    stones: [f32; 1],
    hidden: Hidden<Floats>,
    /// The loss's gradient for each hidden unit, so far.
    for_hidden: Hidden<Floats>,
}

impl<'a> Head<'a> {
    pub fn new(
        weights: HeadWeights<'a>,
        pools: Views,
        regional: RegionUnits,
        context: &Context,
    ) -> Self {
        let input = |value: i16| f32::from(value) / one::INPUT as f32;
        let (flags, stones) = (context.flags.map(input), [input(context.stones)]);
        let pools = map(pools, |sum| sum * POOL_SCALE);
        let mut sums: Hidden<Floats> = weights.forward(HEAD.pools[0], pools[0].lanes());
        sums.add_scaled(&weights.forward(HEAD.pools[1], pools[1].lanes()), 1.0);
        sums.add_scaled(&weights.forward(HEAD.regional, regional.lanes()), 1.0);
        sums.add_scaled(&weights.forward(HEAD.flags, &flags), 1.0);
        sums.add_scaled(&weights.forward(HEAD.stones, &stones), 1.0);
        let (hidden, for_hidden) = (activate(sums), Zeroable::zeroed());
        Self { weights, pools, regional, flags, stones, hidden, for_hidden }
    }

    /// `gradients_at` gives the loss's gradients at the value, downside, upside, draw and lookahead.
    pub fn learn_outputs(
        &mut self,
        gradients: &mut Gradients<Floats>,
        gradients_at: impl FnOnce([f32; 5]) -> [f32; 5],
    ) {
        let (weights, outputs) =
            (self.weights, [HEAD.value, HEAD.downside, HEAD.upside, HEAD.draw, HEAD.lookahead]);
        let deep: Deep<Floats> = activate(self.layer(HEAD.deep));
        let values = outputs.map(|[on_hidden, on_deep]| {
            weights.dot(on_hidden, &self.hidden) + weights.dot(on_deep, &deep)
        });
        let mut for_deep = Deep::<Floats>::zeroed();
        for ([on_hidden, on_deep], gradient) in outputs.into_iter().zip(gradients_at(values)) {
            weights.learn(gradients, on_hidden, &[gradient], &self.hidden);
            weights.learn(gradients, on_deep, &[gradient], &deep);
            self.for_hidden.add_scaled(&weights.forward(on_hidden, &[gradient]), 1.0);
            for_deep.add_scaled(&weights.forward(on_deep, &[gradient]), 1.0);
        }
        self.push_layer(gradients, HEAD.deep, &zip(for_deep, &deep, through_unit));
    }

    pub fn query(&self) -> Views {
        [self.layer(HEAD.query[0]), self.layer(HEAD.query[1])]
    }

    pub fn push_query(&mut self, gradients: &mut Gradients<Floats>, for_query: &Views) {
        self.push_layer(gradients, HEAD.query[0], &for_query[0]);
        self.push_layer(gradients, HEAD.query[1], &for_query[1]);
    }

    #[inline(always)]
    fn layer<const N: usize>(&self, [weights, biases]: Layer) -> [Floats; N] {
        let mut sums = self.weights.forward(weights, self.hidden.lanes());
        sums.add_scaled(&self.weights.forward(biases, &[1.0]), 1.0);
        sums
    }

    #[inline(always)]
    fn push_layer<const N: usize>(
        &mut self,
        gradients: &mut Gradients<Floats>,
        [weights, biases]: Layer,
        for_sums: &[Floats; N],
    ) {
        let for_hidden = self.weights.backward(gradients, weights, &self.hidden, for_sums);
        self.for_hidden.add_scaled(&for_hidden, 1.0);
        self.weights.learn(gradients, biases, &[1.0], for_sums);
    }

    /// Returns the gradients for the pools, and for the regions' units.
    pub fn finish(self, gradients: &mut Gradients<Floats>) -> (Views, RegionUnits) {
        let (weights, for_sums) = (self.weights, &zip(self.for_hidden, &self.hidden, through_unit));
        weights.learn(gradients, HEAD.flags, &self.flags, for_sums);
        weights.learn(gradients, HEAD.stones, &self.stones, for_sums);
        let for_pools = [
            weights.backward(gradients, HEAD.pools[0], &self.pools[0], for_sums),
            weights.backward(gradients, HEAD.pools[1], &self.pools[1], for_sums),
        ];
        let for_regional = weights.backward(gradients, HEAD.regional, &self.regional, for_sums);
        (map(for_pools, |gradient| gradient * POOL_SCALE), for_regional)
    }
}

fn activate<W: Weight>(sums: W) -> W {
    map(sums, |sum| sum.max(LEAK * sum))
}

/// The gradient for a unit's sum, from that for the unit.
fn through_unit(gradient: f32, unit: f32) -> f32 {
    if unit > 0.0 { gradient } else { LEAK * gradient }
}
