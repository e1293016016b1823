//! The trainer's rows of floats, and the matrix products over them.

use bytemuck::{Pod, Zeroable, cast_slice};
use wide::f32x8;

use crate::app::train::fit::optimiser::{Gradients, Weight};
use crate::eval::network::layout::{Channels, Matrix, REGION_ROWS};
use crate::eval::network::simd::LANES;

/// A [`Row`](crate::eval::network::simd::Row) in floats.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Floats(pub [f32; LANES]);

/// A point's channels, as each side sees them.
pub type Views = [Channels<Floats>; 2];
pub type RegionUnits = [Floats; REGION_ROWS];

impl Weight for Floats {}

impl<W: Weight, const N: usize> Weight for [W; N] {}

#[inline(always)]
pub fn map<W: Weight>(rows: W, change: impl Fn(f32) -> f32) -> W {
    zip(rows, &rows, |lane, _| change(lane))
}

#[inline(always)]
pub fn zip<W: Weight>(mut rows: W, other: &W, combine: impl Fn(f32, f32) -> f32) -> W {
    rows.lanes_mut().iter_mut().zip(other.lanes()).for_each(|(a, &b)| *a = combine(*a, b));
    rows
}

#[inline(always)]
pub fn dot(a: &[Floats], b: &[Floats]) -> f32 {
    let pairs = cast_slice::<_, f32x8>(a).iter().zip(cast_slice::<_, f32x8>(b));
    pairs.fold(f32x8::ZERO, |sum, (&a, &b)| sum + a * b).reduce_add()
}

/// The sum of `weights`, each scaled by its input.
#[inline(always)]
pub fn weigh<W: Weight>(weights: &[W], inputs: &[f32]) -> W {
    let mut sums = W::zeroed();
    weights.iter().zip(inputs).for_each(|(weights, &input)| sums.add_scaled(weights, input));
    sums
}

/// Adds `terms`, scaled, to the gradients of the rows from `first` on.
#[inline(always)]
pub fn push_rows(gradients: &mut Gradients<Floats>, first: usize, terms: &[Floats], scale: f32) {
    for (row, term) in terms.iter().enumerate() {
        gradients.push(first + row, term, scale);
    }
}

/// One head's weights, and the row of the network at which they start.
#[derive(Clone, Copy)]
pub struct HeadWeights<'a> {
    pub rows: &'a [Floats],
    pub start: usize,
}

impl HeadWeights<'_> {
    /// The product of `inputs` and a matrix.
    #[inline(always)]
    pub fn forward<const N: usize>(self, matrix: Matrix, inputs: &[f32]) -> [Floats; N] {
        weigh(matrix.among(self.rows), inputs)
    }

    /// The dot product of `units` and a matrix that has one input.
    #[inline(always)]
    pub fn dot<const N: usize>(self, matrix: Matrix, units: &[Floats; N]) -> f32 {
        dot(&matrix.among::<_, N>(self.rows)[0], units)
    }

    /// Adds `terms`, scaled, to the gradients for the weights of one of a matrix's inputs.
    #[inline(always)]
    pub fn push(
        self,
        gradients: &mut Gradients<Floats>,
        (matrix, input): (Matrix, usize),
        terms: &[Floats],
        scale: f32,
    ) {
        push_rows(gradients, self.start + matrix.first_row() + input * terms.len(), terms, scale);
    }

    /// Passes the gradients for the sums of [`forward`](Self::forward) on to the matrix.
    #[inline(always)]
    pub fn learn(
        self,
        gradients: &mut Gradients<Floats>,
        matrix: Matrix,
        inputs: &[f32],
        for_sums: &[Floats],
    ) {
        for (index, &input) in inputs.iter().enumerate() {
            self.push(gradients, (matrix, index), for_sums, input);
        }
    }

    /// As [`learn`](Self::learn), and returns the gradients for the inputs.
    #[inline(always)]
    pub fn backward<Inputs: Weight, const N: usize>(
        self,
        gradients: &mut Gradients<Floats>,
        matrix: Matrix,
        inputs: &Inputs,
        for_sums: &[Floats; N],
    ) -> Inputs {
        self.learn(gradients, matrix, inputs.lanes(), for_sums);
        let mut for_inputs = Inputs::zeroed();
        for (lane, weights) in
            for_inputs.lanes_mut().iter_mut().zip(matrix.among::<_, N>(self.rows))
        {
            *lane = dot(weights, for_sums);
        }
        for_inputs
    }
}
