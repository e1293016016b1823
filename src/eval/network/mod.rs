//! A small network that corrects the tables' value and policy. `docs/training.md` describes it.
//!
//! All its weights are rows of one width, and all its arithmetic is in integers.

mod accumulator;
pub mod grid;
pub mod inputs;
mod layers;
mod neighbours;
#[cfg(any(test, feature = "train"))]
pub mod overflow;
pub mod shapes;
mod simd;

use bytemuck::{Pod, Zeroable};

pub use self::accumulator::Accumulator;
pub use self::simd::Simd;
use super::sets;
use crate::position::Code;

/// The channels of a point as one side sees it, and the units of the hidden layer.
pub const WIDTH: usize = 32;

/// Aligned, so that it lies in one cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i16; WIDTH]);

/// The weights for every rule; see [`rows`].
pub type Network = [Row; rows::END];

/// Where each part starts among the network's rows.
pub mod rows {
    use super::*;

    /// What a line adds to its point, by its shape: first rows and columns, then diagonals.
    pub const SHAPES: usize = 0;
    /// What a side's code adds to its own view of the point and to the opponent's, in pairs:
    /// first for a side without fouls, then for one with them.
    pub const CODES: usize = SHAPES + 2 * shapes::COUNT;
    /// A [`head`] for each of the model's sets.
    pub const HEADS: usize = CODES + 2 * 2 * Code::LIMIT;
    pub const END: usize = HEADS + sets::COUNT * head::END;
}

/// Where each part starts among the rows of one side to move under one rule.
pub mod head {
    use super::*;

    /// What each input adds to the hidden units: the mover's pool, the opponent's, and the flags.
    pub const HIDDEN: usize = 0;
    /// The rows of a layer on top of the hidden one: one for each hidden unit, and a constant.
    pub const LAYER: usize = WIDTH + 1;
    /// Two layers, for the mover's view of a point and for the opponent's. A move's logit is its
    /// point's channels times this query.
    pub const QUERY: usize = HIDDEN + 2 * WIDTH + inputs::FLAGS;
    /// A second hidden layer, for the value alone.
    pub const DEEP: usize = QUERY + 2 * LAYER;
    /// What each hidden unit adds to the value, and what each deep one does.
    pub const VALUE: usize = DEEP + LAYER;
    /// What a region's channels add to its units: the first half of the mover's view, and then of
    /// the opponent's. Using all channels doubles the time and hardly lowers the loss. A head of
    /// format version 2 ends before this row.
    pub const REGION: usize = VALUE + 2;
    /// What each unit, summed over all regions, adds to the hidden units; and what the stones' count does.
    pub const REGIONAL: usize = REGION + WIDTH;
    pub const STONES: usize = REGIONAL + WIDTH;
    /// As [`VALUE`], for the uncertainties: how far a search may lower the value, and how far it
    /// may raise it. A head of format version 3 ends before this row.
    pub const UNCERTAINTY: usize = STONES + 1;
    /// As [`VALUE`], for the log odds of a draw. A head of format version 4 ends before this row.
    pub const DRAW: usize = UNCERTAINTY + 4;
    pub const END: usize = DRAW + 2;

    /// The first of each output's two rows: of those that the search uses, and of all.
    pub const SEARCH_OUTPUTS: [usize; 3] = [VALUE, UNCERTAINTY, UNCERTAINTY + 2];
    #[cfg(any(test, feature = "train"))]
    pub const OUTPUTS: [usize; 4] = [VALUE, UNCERTAINTY, UNCERTAINTY + 2, DRAW];
}

/// The uncertainty, in score, to which the rows from [`head::UNCERTAINTY`] on add.
pub const BASE_UNCERTAINTY: i32 = 100;

/// The slope of the leaky ReLU below zero, which keeps a hidden unit from dying in training.
pub const LEAK: f32 = 1.0 / 16.0;

/// A region's unit is half the square of its sum, clipped to between zero and this.
pub const MOST_REGION_UNIT: i16 = 4;

/// The fixed-point scales: the integer that stands for 1.0 at each stage.
pub mod one {
    /// What [`scale`](super::simd::Simd::scale) divides a product by.
    pub const PRODUCT: i32 = 1 << 15;

    /// The rows of shapes and codes, and their sum at a point.
    pub const SUM: i32 = 2048;
    /// That sum, clipped to between zero and one, and squared.
    pub const CHANNEL: i32 = SUM * SUM / PRODUCT;
    /// A layer's input. Sums of channels, over a region or the board, are thus divided by eight.
    pub const INPUT: i32 = 8 * CHANNEL;
    /// The rows of a head.
    pub const WEIGHT: i32 = 8192;
    /// A layer's sums.
    pub const OUTPUT: i32 = INPUT * WEIGHT / PRODUCT;
}
