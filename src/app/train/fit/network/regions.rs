//! The layer that every region of the board passes through, forwards and backwards.

use bytemuck::Zeroable;

use super::Floats;
use super::head::{POOL_SCALE, Views, Weights, weigh};
use crate::app::train::fit::optimiser::{Gradients, Weight};
use crate::eval::network::grid::Grid;
use crate::eval::network::{MOST_REGION_UNIT, WIDTH, head};

/// A region whose squared inputs add up to less holds nothing but rounding errors.
const EMPTY: f32 = 1e-8;
/// The channels of each view that a region takes.
const HALF: usize = WIDTH / 2;

/// The regions of one position that are not empty.
#[derive(Default)]
pub struct Regions(Vec<Region>);

struct Region {
    tiles: [usize; 4],
    inputs: Floats,
    /// The clipped sums and then, on the way back, the gradients for them.
    sums: Floats,
}

impl Regions {
    /// Each unit, summed over all regions.
    pub fn forward(
        &mut self,
        weights: &Weights,
        head_start: usize,
        (grid, tiles): (Grid, &[Views]),
        mover: usize,
    ) -> Floats {
        self.0.clear();
        let mut units = Floats::zeroed();
        grid.for_each_region(|members| {
            let mut inputs = Floats::zeroed();
            for tile in members {
                let halves =
                    [mover, 1 - mover].map(|view| tiles[tile][view].0.as_chunks::<HALF>().0[0]);
                inputs.add_scaled(&bytemuck::cast(halves), POOL_SCALE);
            }
            if inputs.dot(&inputs) > EMPTY {
                let sums = weigh(&weights.rows[head_start + head::REGION..], &inputs.0);
                let sums = Floats(sums.0.map(|sum| sum.clamp(0.0, MOST_REGION_UNIT.into())));
                units.add_scaled(&sums.zip(&sums, |a, b| a * b), 0.5);
                self.0.push(Region { tiles: members, inputs, sums });
            }
        });
        units
    }

    /// Passes the gradients for the units on to the layer's rows, and each region's to `to_tiles`.
    pub fn backward(
        &mut self,
        weights: &Weights,
        head_start: usize,
        for_units: &Floats,
        gradients: &mut Gradients<Floats>,
        mut to_tiles: impl FnMut([usize; 4], Views),
    ) {
        let most = f32::from(MOST_REGION_UNIT);
        for Region { tiles, sums, .. } in &mut self.0 {
            *sums =
                sums.zip(for_units, |sum, gradient| if sum < most { sum * gradient } else { 0.0 });
            let for_inputs = weigh(weights.transposed_region(head_start), &sums.0);
            let mut views = Views::zeroed();
            for (view, half) in views.iter_mut().zip(for_inputs.0.as_chunks::<HALF>().0) {
                view.0[..HALF].copy_from_slice(&half.map(|gradient| gradient * POOL_SCALE));
            }
            to_tiles(*tiles, views);
        }
        for row in 0..WIDTH {
            let mut sum = Floats::zeroed();
            for Region { inputs, sums, .. } in &self.0 {
                sum.add_scaled(sums, inputs.0[row]);
            }
            gradients.push(head_start + head::REGION + row, &sum, 1.0);
        }
    }
}
