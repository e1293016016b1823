//! The weights from which a fit starts.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use rand::prelude::*;

use super::floats::Floats;
use super::{factors, in_floats};
use crate::app::train::fit::optimiser::Weight;
use crate::app::train::fit::sharing::Sharing;
use crate::eval::Model;
use crate::eval::network::layout::{FEATURE_ROWS, FEATURES, HEAD, HEAD_ROWS, Matrix, ROWS};
use crate::random::Generator;

/// How much larger the weights of a new region unit are, since its inputs are small.
const REGION_SPREAD: f32 = 4.0;

/// The network of `start`, or a random one if it has none.
///
/// An older or narrower network has units with no weights, through which no gradient passes. They
/// get random ones. That changes no output, since nothing reads those units yet.
pub fn first_weights(start: &Model, sharing: &Sharing, rng: &mut Generator) -> Vec<Floats> {
    let random = random_rows(sharing, rng);
    let Some(network) = start.network() else { return random };
    let mut weights = in_floats(network);
    wake_units(&mut weights, &random, FEATURES, 1.0);
    for first in (FEATURE_ROWS..ROWS).step_by(HEAD_ROWS) {
        let (head, random) = (&mut weights[first..], &random[first..]);
        wake_units(head, random, HEAD.deep[0], 1.0);
        for view in 0..2 {
            wake_units(head, random, HEAD.pools[view], 1.0);
            wake_units(head, random, HEAD.region[view], REGION_SPREAD);
        }
    }
    weights
}

/// Gives `random` weights, scaled by `spread`, to each output of `matrix` that has only zeros.
fn wake_units(rows: &mut [Floats], random: &[Floats], matrix: Matrix, spread: f32) {
    let (weights, random): (&mut [f32], &[f32]) = (cast_slice_mut(rows), cast_slice(random));
    for output in 0..matrix.outputs {
        let column = (matrix.start + output..matrix.end()).step_by(matrix.outputs);
        if column.clone().all(|index| weights[index] == 0.0) {
            column.for_each(|index| weights[index] = spread * random[index]);
        }
    }
}

/// Only the widely shared factors get noise, since training would never remove it from a rare row.
fn random_rows(sharing: &Sharing, rng: &mut Generator) -> Vec<Floats> {
    let mut noise = || Floats(std::array::from_fn(|_| rng.random_range(-1.0..1.0)));
    let factors: Vec<Floats> = (sharing.paces.iter())
        .map(|pace| if pace.decay < factors::RARE_DECAY { noise() } else { Floats::zeroed() })
        .collect();
    let row = |index: usize| {
        let (mut row, spread) = (Floats::zeroed(), if index < FEATURE_ROWS { 0.04 } else { 0.15 });
        for &number in &sharing.factors_of[index] {
            row.add_scaled(&factors[number as usize], spread);
        }
        row
    };
    (0..ROWS).map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::network::Network;

    #[test]
    fn only_a_unit_with_no_weights_gets_new_ones() {
        let mut network: Box<Network> =
            Model::shipped().network().unwrap().to_vec().try_into().unwrap();
        let [deep, _] = HEAD.deep;
        let column = Vec::from_iter((deep.start + 5..deep.end()).step_by(deep.outputs));
        let head: &mut [i16] = cast_slice_mut(&mut network[FEATURE_ROWS..]);
        column.iter().for_each(|&index| head[index] = 0);

        let (before, rng) = (in_floats(&network), &mut Generator::seed_from_u64(1));
        let after =
            first_weights(&Model::shipped().with_network(Some(network)), &factors::sharing(), rng);
        let [before, after]: [&[f32]; 2] = [&before, &after].map(|rows| cast_slice(rows));
        let changed = (0..before.len()).filter(|&index| before[index] != after[index]);
        assert!(changed.map(|index| index - FEATURES.end()).eq(column));
    }
}
