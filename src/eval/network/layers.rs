//! The upper layers: from the tiles' sums to the hidden units, the outputs and the policy's query.

use bytemuck::cast_slice;

use super::grid::Grid;
use super::inputs::Context;
use super::layout::{
    CHANNEL_ROWS, Channels, Deep, HEAD, Head, Hidden, Layer, Matrix, Output, REGION_ROWS, WIDTHS,
};
use super::simd::{Row, Simd, Vector};
use super::{LEAK, MOST_REGION_UNIT, one};
use crate::game::Side;

/// Channels as black sees them, and as white does.
pub type Views = [Channels; 2];
/// The same in registers.
pub type ViewVectors<S> = [Vector<S, CHANNEL_ROWS>; 2];

#[inline(always)]
pub fn hidden<S: Simd>(
    simd: S,
    head: &Head,
    (grid, tiles): (Grid, &[Views]),
    mover: Side,
    context: &Context,
) -> Hidden {
    let views = [mover as usize, !mover as usize];
    let (mut pools, mut regional) = ([simd.fill(0); 2], simd.fill(0));
    for tile in tiles {
        pools = [pools[0] + simd.load(&tile[views[0]]), pools[1] + simd.load(&tile[views[1]])];
    }
    grid.for_each_region(
        #[inline(always)]
        |[a, b, c, d]| {
            let members = [&tiles[a], &tiles[b], &tiles[c], &tiles[d]];
            let inputs = [region_inputs(members, views[0]), region_inputs(members, views[1])];
            if inputs != [[0; _]; 2] {
                regional = regional + region_units(simd, head, &inputs);
            }
        },
    );
    let sums = weigh(simd, head, HEAD.pools[0], cast_slice(&pools[0].to_rows()))
        + weigh(simd, head, HEAD.pools[1], cast_slice(&pools[1].to_rows()))
        + weigh(simd, head, HEAD.flags, &context.flags)
        + weigh(simd, head, HEAD.regional, cast_slice(&regional.to_rows()))
        + weigh(simd, head, HEAD.stones, &[context.stones]);
    activate(simd, sums).to_rows()
}

type RegionInputs = [i16; WIDTHS.region_channels];

#[inline(always)]
fn region_inputs(tiles: [&Views; 4], view: usize) -> RegionInputs {
    let mut sums = [0; _];
    for tile in tiles {
        for (sum, channel) in sums.iter_mut().zip(cast_slice::<_, i16>(&tile[view])) {
            *sum += channel;
        }
    }
    sums
}

/// Squaring the weighted sums lets the region's points interact.
#[inline(always)]
fn region_units<S: Simd>(
    simd: S,
    head: &Head,
    views: &[RegionInputs; 2],
) -> Vector<S, REGION_ROWS> {
    const { assert!(2 * (16 * one::OUTPUT).pow(2) / one::PRODUCT == one::INPUT) };
    let sums = weigh(simd, head, const { HEAD.joined_region() }, views.as_flattened());
    let unit = sums.max(simd.fill(0)).min(simd.fill(MOST_REGION_UNIT * one::OUTPUT as i16));
    let unit = unit.quadrupled().quadrupled();
    unit.scale(unit)
}

/// The `wanted` outputs, in [`one::INPUT`] times [`one::WEIGHT`].
#[inline(always)]
pub fn outputs<const N: usize>(
    simd: impl Simd,
    head: &Head,
    hidden: &Hidden,
    wanted: [Output; N],
) -> [i64; N] {
    let deep: Deep = activate(simd, layer(simd, head, HEAD.deep, hidden)).to_rows();
    let mut outputs = [0; N];
    for (output, [on_hidden, on_deep]) in outputs.iter_mut().zip(wanted) {
        *output = wide_dot(head, on_hidden, hidden) + wide_dot(head, on_deep, &deep);
    }
    outputs
}

/// A dot product in 64 bits, which no weights can overflow.
#[inline(always)]
fn wide_dot<const N: usize>(head: &Head, matrix: Matrix, units: &[Row; N]) -> i64 {
    let weights: &[i16] = cast_slice(matrix.among::<_, N>(head));
    let pairs = weights.iter().zip(cast_slice::<_, i16>(units));
    pairs.map(|(&weight, &unit)| i64::from(i32::from(weight) * i32::from(unit))).sum()
}

/// The policy's query, for black's view of a point and for white's.
#[inline(always)]
pub fn query<S: Simd>(simd: S, head: &Head, hidden: &Hidden, mover: Side) -> ViewVectors<S> {
    let own = layer(simd, head, HEAD.query[0], hidden);
    let other = layer(simd, head, HEAD.query[1], hidden);
    if mover == Side::Black { [own, other] } else { [other, own] }
}

/// The product of `inputs` and a matrix.
#[inline(always)]
fn weigh<S: Simd, const N: usize>(
    simd: S,
    head: &Head,
    matrix: Matrix,
    inputs: &[i16],
) -> Vector<S, N> {
    let mut sums = simd.fill(0);
    for (weights, &input) in matrix.among(head).iter().zip(inputs) {
        sums = sums + simd.load(weights).scale(simd.fill(input));
    }
    sums
}

#[inline(always)]
fn layer<S: Simd, const N: usize>(
    simd: S,
    head: &Head,
    [weights, biases]: Layer,
    hidden: &Hidden,
) -> Vector<S, N> {
    weigh(simd, head, weights, cast_slice(hidden)) + weigh(simd, head, biases, &[one::INPUT as i16])
}

/// Turns a layer's sums into the inputs of the next.
#[inline(always)]
fn activate<S: Simd, const N: usize>(simd: S, sums: Vector<S, N>) -> Vector<S, N> {
    const { assert!(one::INPUT == 4 * one::OUTPUT) };
    let leaked = sums.scale(simd.fill((LEAK * one::PRODUCT as f32) as i16));
    sums.max(leaked).quadrupled()
}
