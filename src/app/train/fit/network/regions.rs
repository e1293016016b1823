//! The layer that every region of the board passes through, forwards and backwards.

use std::array::from_fn;

use bytemuck::Zeroable;

use super::floats::{Floats, HeadWeights, RegionUnits as Units, Views, map, weigh, zip};
use super::head::POOL_SCALE;
use crate::app::train::fit::optimiser::{Gradients, Weight};
use crate::eval::network::MOST_REGION_UNIT;
use crate::eval::network::grid::Grid;
use crate::eval::network::layout::{HEAD, Matrix, WIDTHS};

/// A region with no larger input holds nothing but rounding errors.
const EMPTY: f32 = 1e-4;
const WEIGHTS: Matrix = HEAD.joined_region();

type Inputs = [[f32; WIDTHS.region_channels]; 2];
/// What each unit takes from each input, which makes the way back a sum of rows too.
pub type Transposed = [Inputs; WIDTHS.region];

pub fn transposed(head: &[Floats]) -> Transposed {
    let weights: &[Units] = WEIGHTS.among(head);
    let weight = |view: usize, input: usize, unit: usize| {
        weights[view * WIDTHS.region_channels + input].lanes()[unit]
    };
    from_fn(|unit| from_fn(|view| from_fn(|input| weight(view, input, unit))))
}

/// The regions of one position that are not empty.
#[derive(Default)]
pub struct Regions(Vec<Region>);

struct Region {
    tiles: [usize; 4],
    inputs: Inputs,
    /// The clipped sums and then, on the way back, the gradients for them.
    sums: Units,
}

impl Regions {
    /// Each unit, summed over all regions.
    pub fn forward(
        &mut self,
        weights: HeadWeights,
        (grid, tiles): (Grid, &[Views]),
        mover: usize,
    ) -> Units {
        self.0.clear();
        let mut units = Units::zeroed();
        grid.for_each_region(|members| {
            let mut inputs = Inputs::zeroed();
            for tile in members {
                let taken = |view: usize| from_fn(|channel| tiles[tile][view].lanes()[channel]);
                inputs.add_scaled(&[taken(mover), taken(1 - mover)], POOL_SCALE);
            }
            if inputs.lanes().iter().fold(false, |any, &input| any | (input > EMPTY)) {
                let sums: Units = weights.forward(WEIGHTS, inputs.lanes());
                let sums = map(sums, |sum| sum.clamp(0.0, MOST_REGION_UNIT.into()));
                units.add_scaled(&map(sums, |sum| sum * sum), 0.5);
                self.0.push(Region { tiles: members, inputs, sums });
            }
        });
        units
    }

    /// Passes the gradients for the units on to the layer's weights, and each region's to `to_tiles`.
    pub fn backward(
        &mut self,
        (weights, transposed): (HeadWeights, &Transposed),
        for_units: &Units,
        gradients: &mut Gradients<Floats>,
        mut to_tiles: impl FnMut([usize; 4], Views),
    ) {
        let most = f32::from(MOST_REGION_UNIT);
        for Region { tiles, sums, .. } in &mut self.0 {
            *sums = zip(
                *sums,
                for_units,
                |sum, gradient| if sum < most { sum * gradient } else { 0.0 },
            );
            let for_inputs = map(weigh(transposed, sums.lanes()), |gradient| gradient * POOL_SCALE);
            let mut views = Views::zeroed();
            for (view, taken) in views.iter_mut().zip(for_inputs) {
                view.lanes_mut()[..taken.len()].copy_from_slice(&taken);
            }
            to_tiles(*tiles, views);
        }
        for input in 0..WEIGHTS.inputs {
            let mut sum = Units::zeroed();
            for Region { inputs, sums, .. } in &self.0 {
                sum.add_scaled(sums, inputs.lanes()[input]);
            }
            weights.push(gradients, (WEIGHTS, input), &sum, 1.0);
        }
    }
}
