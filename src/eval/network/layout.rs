//! The widths of the network's layers, and where their weights lie.

use bytemuck::{Pod, Zeroable, cast_slice};

use super::grid::TILE;
use super::inputs::{BUCKETS, FLAGS};
use super::simd::{LANES, Row};
use super::{one, shapes};
use crate::eval::sets;
use crate::position::Code;

/// The size of each layer. All but `region_channels` must be multiples of [`LANES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Widths {
    /// The channels of a point, as one side sees it.
    pub channels: usize,
    /// How many of those a region takes. Taking all doubles its time and hardly lowers the loss.
    pub region_channels: usize,
    pub region: usize,
    pub hidden: usize,
    pub deep: usize,
}

pub const WIDTHS: Widths =
    Widths { channels: 32, region_channels: 16, region: 32, hidden: 32, deep: 32 };

impl Widths {
    /// What each of the [`features`] adds to a point's channels.
    pub const fn features(self) -> Matrix {
        Matrix { start: 0, inputs: features::END, outputs: self.channels }
    }
}

const _: () = {
    let Widths { channels, region_channels, region, hidden, deep } = WIDTHS;
    assert!((channels | region | hidden | deep) % LANES == 0 && region_channels <= channels);
    // A region's sum and a move's logit must not overflow. The other sums saturate, or have 64 bits.
    assert!(4 * TILE * TILE * one::CHANNEL as usize <= i16::MAX as usize);
    assert!(2 * channels * one::CHANNEL as usize <= (i32::MAX / i16::MAX as i32) as usize);
};

/// The rows that hold one value for each channel or unit. The trainer's rows are of floats.
pub type Channels<R = Row> = [R; CHANNEL_ROWS];
pub type Hidden<R = Row> = [R; WIDTHS.hidden / LANES];
pub type Deep<R = Row> = [R; WIDTHS.deep / LANES];
pub const CHANNEL_ROWS: usize = WIDTHS.channels / LANES;
pub const REGION_ROWS: usize = WIDTHS.region / LANES;

/// The weights for every rule: [`Channels`] for each of the [`features`], and then a [`Head`] for
/// each of the [`BUCKETS`] in each of the model's sets.
pub type Network = [Row; ROWS];
/// The upper layers for one kind of position; see [`HEAD`].
pub type Head = [Row; HEAD_ROWS];

pub const FEATURES: Matrix = WIDTHS.features();
pub const FEATURE_ROWS: usize = FEATURES.end() / LANES;
pub const HEAD_ROWS: usize = HEAD.length() / LANES;
pub const ROWS: usize = FEATURE_ROWS + sets::COUNT * BUCKETS * HEAD_ROWS;

/// Where each kind starts among the features, which add up to a point.
pub mod features {
    use super::*;

    /// A line's shape: first for rows and columns, then for diagonals.
    pub const SHAPES: usize = 0;
    /// A side's code, in pairs for its own view of the point and for the opponent's: first for a
    /// side without fouls, then for one with them.
    pub const CODES: usize = SHAPES + 2 * shapes::COUNT;
    pub const END: usize = CODES + 2 * 2 * Code::LIMIT;
}

/// A run of weights that has, for each input in turn, what it adds to each output.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Matrix {
    pub start: usize,
    pub inputs: usize,
    pub outputs: usize,
}

impl Matrix {
    pub const fn end(self) -> usize {
        self.start + self.inputs * self.outputs
    }

    pub const fn first_row(self) -> usize {
        self.start / LANES
    }

    /// Its weights for each input, among the `rows` of its head.
    #[inline(always)]
    pub fn among<R, const N: usize>(self, rows: &[R]) -> &[[R; N]] {
        rows[self.first_row()..self.end() / LANES].as_chunks().0
    }
}

/// Weights on the hidden units, and then biases.
pub type Layer = [Matrix; 2];
/// What each hidden unit adds to one number, and what each deep one does.
pub type Output = [Matrix; 2];

/// The parts of a head, in the order of its weights. In each pair of views the mover's comes first.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Layout {
    /// What the channels, summed over the board, add to the hidden units, and what the flags do.
    pub pools: [Matrix; 2],
    pub flags: Matrix,
    /// A move's logit is its point's channels times this query.
    pub query: [Layer; 2],
    /// A second hidden layer, which the policy does not use.
    pub deep: Layer,
    pub value: Output,
    /// What a region's channels add to its units.
    pub region: [Matrix; 2],
    /// What those units, summed over all regions, add to the hidden ones, and what the count of
    /// stones does.
    pub regional: Matrix,
    pub stones: Matrix,
    /// How far a search may lower the value, and how far it may raise it.
    pub downside: Output,
    pub upside: Output,
    /// The log odds of a draw.
    pub draw: Output,
    /// What a short search adds to the value. Only the trainer uses it, as an auxiliary output.
    pub lookahead: Output,
}

pub const HEAD: Layout = Layout::new(WIDTHS);

impl Layout {
    pub const fn new(Widths { channels, region_channels, region, hidden, deep }: Widths) -> Self {
        let next = &mut Cursor(0);
        Self {
            pools: next.views(channels, hidden),
            flags: next.matrix(FLAGS, hidden),
            query: [next.layer(hidden, channels), next.layer(hidden, channels)],
            deep: next.layer(hidden, deep),
            value: next.output(hidden, deep),
            region: next.views(region_channels, region),
            regional: next.matrix(region, hidden),
            stones: next.matrix(1, hidden),
            downside: next.output(hidden, deep),
            upside: next.output(hidden, deep),
            draw: next.output(hidden, deep),
            lookahead: next.output(hidden, deep),
        }
    }

    /// The number of weights in a head.
    pub const fn length(&self) -> usize {
        self.lookahead[1].end()
    }

    /// The region's matrices as one, whose inputs are both views end to end.
    pub const fn joined_region(&self) -> Matrix {
        Matrix { inputs: 2 * self.region[0].inputs, ..self.region[0] }
    }

    pub fn matrices(&self) -> &[Matrix] {
        cast_slice(std::slice::from_ref(self))
    }
}

/// Lays matrices end to end.
struct Cursor(usize);

impl Cursor {
    const fn matrix(&mut self, inputs: usize, outputs: usize) -> Matrix {
        let matrix = Matrix { start: self.0, inputs, outputs };
        self.0 = matrix.end();
        matrix
    }

    const fn views(&mut self, inputs: usize, outputs: usize) -> [Matrix; 2] {
        [self.matrix(inputs, outputs), self.matrix(inputs, outputs)]
    }

    const fn layer(&mut self, inputs: usize, outputs: usize) -> Layer {
        [self.matrix(inputs, outputs), self.matrix(1, outputs)]
    }

    const fn output(&mut self, hidden: usize, deep: usize) -> Output {
        [self.matrix(1, hidden), self.matrix(1, deep)]
    }
}
