//! A small network that corrects the tables' value and policy. `docs/training.md` describes it.
//!
//! All its arithmetic is in integers.

mod accumulator;
pub mod grid;
pub mod inputs;
mod layers;
pub mod layout;
mod neighbours;
pub mod shapes;
pub mod simd;

pub use self::accumulator::Accumulator;
pub use self::layout::Network;
pub use self::simd::Simd;

/// The uncertainty, in score, to which the network's downside and upside add.
pub const BASE_UNCERTAINTY: i32 = 100;

/// The slope of the leaky ReLU below zero, which keeps a hidden unit from dying in training.
pub const LEAK: f32 = 1.0 / 16.0;

/// A region's unit is half the square of its sum, clipped to between zero and this.
pub const MOST_REGION_UNIT: i16 = 4;

/// The fixed-point scales: the integer that stands for 1.0 at each stage.
pub mod one {
    /// What [`scale`](super::simd::Simd::scale) divides a product by.
    pub const PRODUCT: i32 = 1 << 15;

    /// The weights of shapes and codes, and their sum at a point.
    pub const SUM: i32 = 2048;
    /// That sum, clipped to between zero and one, and squared.
    pub const CHANNEL: i32 = SUM * SUM / PRODUCT;
    /// A layer's input. Sums of channels, over a region or the board, are thus divided by eight.
    pub const INPUT: i32 = 8 * CHANNEL;
    /// The weights of a head.
    pub const WEIGHT: i32 = 8192;
    /// A layer's sums.
    pub const OUTPUT: i32 = INPUT * WEIGHT / PRODUCT;
}
