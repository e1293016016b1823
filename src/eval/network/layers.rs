//! The upper layers: from the tiles' sums to the hidden units, the value and the policy's query.
//!
//! The layers' sums saturate. The dot products would wrap, so the fit bounds their weights.

use super::grid::Grid;
use super::inputs::Context;
use super::simd::{Simd, Vector};
use super::{LEAK, MOST_REGION_UNIT, Row, WIDTH, head, one};
use crate::game::Side;

/// Channels as black sees them, and as white does.
pub type Views = [Row; 2];
/// The rows of one side to move under one rule; see [`head`].
pub type Head = [Row; head::END];

#[inline(always)]
pub fn hidden<S: Simd>(
    simd: S,
    head: &Head,
    (grid, tiles): (Grid, &[Views]),
    mover: Side,
    context: &Context,
) -> Row {
    let views = [mover as usize, !mover as usize];
    let (mut pools, mut regional) = ([simd.fill(0); 2], simd.fill(0));
    for tile in tiles {
        pools = [pools[0] + simd.load(&tile[views[0]]), pools[1] + simd.load(&tile[views[1]])];
    }
    grid.for_each_region(
        #[inline(always)]
        |[a, b, c, d]| {
            let mut inputs = simd.fill(0);
            for tile in [&tiles[a], &tiles[b], &tiles[c], &tiles[d]] {
                inputs =
                    inputs + simd.load(&tile[views[0]]).first_halves(simd.load(&tile[views[1]]));
            }
            regional = regional + region_units(simd, &head[head::REGION..], inputs);
        },
    );
    let sums = weigh(simd, &head[head::HIDDEN..], &pools[0].to_row().0)
        + weigh(simd, &head[head::HIDDEN + WIDTH..], &pools[1].to_row().0)
        + weigh(simd, &head[head::HIDDEN + 2 * WIDTH..], &context.flags)
        + weigh(simd, &head[head::REGIONAL..], &regional.to_row().0)
        + weigh(simd, &head[head::STONES..], &[context.stones]);
    activate(simd, sums).to_row()
}

/// A region's units. Squaring the weighted sums lets the region's points interact.
#[inline(always)]
fn region_units<S: Simd>(simd: S, rows: &[Row], inputs: Vector<S>) -> Vector<S> {
    const { assert!(2 * (16 * one::OUTPUT).pow(2) / one::PRODUCT == one::INPUT) };
    if inputs.is_zero() {
        return inputs;
    }
    let sums = weigh(simd, rows, &inputs.to_row().0);
    let unit = sums.max(simd.fill(0)).min(simd.fill(MOST_REGION_UNIT * one::OUTPUT as i16));
    let unit = unit.quadrupled().quadrupled();
    unit.scale(unit)
}

/// The outputs whose weights start at `rows`, in [`one::INPUT`] times [`one::WEIGHT`].
#[inline(always)]
pub fn outputs<const N: usize>(
    simd: impl Simd,
    head: &Head,
    hidden: &Row,
    rows: [usize; N],
) -> [i32; N] {
    let units = [simd.load(hidden), activate(simd, layer(simd, &head[head::DEEP..], hidden))];
    let mut outputs = [0; N];
    for (output, row) in outputs.iter_mut().zip(rows) {
        // Summed separately, since the two layers' products together can overflow 32 bits.
        let shallow = units[0].weighted_sum(simd.load(&head[row]));
        *output = shallow.saturating_add(units[1].weighted_sum(simd.load(&head[row + 1])));
    }
    outputs
}

/// The policy's query: one vector for black's view of a point, and one for white's.
#[inline(always)]
pub fn query<S: Simd>(simd: S, head: &Head, hidden: &Row, mover: Side) -> [Vector<S>; 2] {
    let own = layer(simd, &head[head::QUERY..], hidden);
    let other = layer(simd, &head[head::QUERY + head::LAYER..], hidden);
    if mover == Side::Black { [own, other] } else { [other, own] }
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
    sums.max(leaked).quadrupled()
}
