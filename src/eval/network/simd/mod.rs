//! Arithmetic on the network's rows: with AVX-512 or AVX2 where the processor has it, and portably elsewhere.
//!
//! All versions give the same bits. Sums of lanes saturate, and no model file can cause a panic.

#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{Add, Sub};

use bytemuck::{Pod, Zeroable, cast};
use wide::i16x16;

use crate::processor::{Instructions, Portable};

/// The numbers in a row.
pub const LANES: usize = 32;

/// What the vector code works on at a time. Aligned, so that it lies in one cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i16; LANES]);

/// The operations on a row that a processor must offer.
pub trait Simd: Instructions {
    type Lanes: Pod;

    fn add(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// Wraps, so it is only for taking back what was added.
    fn sub(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn min(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn max(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// The product divided by 2^15, rounded. Processors disagree if both factors are -2^15, so one
    /// factor must be a unit or a constant, which never has that value.
    fn scale(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// The sum of the products of both pairs' lanes.
    fn dot(self, pairs: [[Self::Lanes; 2]; 2]) -> i32;

    #[inline(always)]
    fn load<const N: usize>(self, rows: &[Row; N]) -> Vector<Self, N> {
        Vector(self, cast(*rows))
    }

    #[inline(always)]
    fn fill<const N: usize>(self, value: i16) -> Vector<Self, N> {
        Vector(self, [cast([value; LANES]); N])
    }
}

/// `N` rows in registers.
#[derive(Clone, Copy)]
pub struct Vector<S: Simd, const N: usize>(S, [S::Lanes; N]);

/// Defines lane-by-lane methods of [`Vector`], each by the [`Simd`] method of its name.
macro_rules! by_lanes {
    ($($visibility:vis $name:ident),*) => {$(
        #[inline(always)]
        $visibility fn $name(mut self, other: Self) -> Self {
            for row in 0..N {
                self.1[row] = self.0.$name(self.1[row], other.1[row]);
            }
            self
        }
    )*};
}

impl<S: Simd, const N: usize> Vector<S, N> {
    by_lanes!(pub min, pub max, pub scale);

    #[inline(always)]
    pub fn to_rows(self) -> [Row; N] {
        cast(self.1)
    }

    #[inline(always)]
    pub fn quadrupled(self) -> Self {
        (self + self) + (self + self)
    }

    /// The dot product of two pairs of vectors.
    #[inline(always)]
    pub fn dot([a, b]: [Self; 2], [c, d]: [Self; 2]) -> i32 {
        let mut sum = 0i32;
        for row in 0..N {
            sum = sum.wrapping_add(a.0.dot([[a.1[row], c.1[row]], [b.1[row], d.1[row]]]));
        }
        sum
    }
}

impl<S: Simd, const N: usize> Add for Vector<S, N> {
    type Output = Self;
    by_lanes!(add);
}

impl<S: Simd, const N: usize> Sub for Vector<S, N> {
    type Output = Self;
    by_lanes!(sub);
}

/// Defines lane-by-lane methods of [`Simd`], each by a function of half a row.
macro_rules! by_halves {
    ($($name:ident = $function:path),*) => {$(
        #[inline(always)]
        fn $name(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes {
            [$function(a[0], b[0]), $function(a[1], b[1])]
        }
    )*};
}

impl Simd for Portable {
    type Lanes = [i16x16; 2];

    by_halves!(
        add = i16x16::saturating_add,
        sub = i16x16::sub,
        min = i16x16::min,
        max = i16x16::max,
        scale = rounded_product
    );

    #[inline(always)]
    fn dot(self, [[a, b], [c, d]]: [[Self::Lanes; 2]; 2]) -> i32 {
        let sums = a[0].dot(b[0]) + a[1].dot(b[1]) + c[0].dot(d[0]) + c[1].dot(d[1]);
        sums.to_array().into_iter().fold(0, i32::wrapping_add)
    }
}

#[cfg(any(target_feature = "simd128", target_arch = "aarch64"))]
#[inline(always)]
fn rounded_product(a: i16x16, b: i16x16) -> i16x16 {
    a.mul_scale_round(b)
}

#[cfg(not(any(target_feature = "simd128", target_arch = "aarch64")))]
#[inline(always)]
fn rounded_product(a: i16x16, b: i16x16) -> i16x16 {
    // From the product's two halves, since `wide`'s own rounding differs between targets.
    let (high, low) = (a.mul_keep_high(b), a * b);
    high + high + ((((low >> 14) & i16x16::splat(3)) + i16x16::ONE) >> 1)
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::processor::{Processor, dispatch};
    use crate::random::Generator;

    #[test]
    fn every_version_matches_plain_integers_even_at_the_extremes() {
        let mut rng = Generator::seed_from_u64(1);
        let extremes = [i16::MIN, i16::MAX, -1, 0, 1 << 14];
        for processor in Vec::from_iter(Processor::all()).repeat(500) {
            let mut lane = |_| *extremes.get(rng.random_range(0..10)).unwrap_or(&rng.random());
            let a: [i16; 2 * LANES] = std::array::from_fn(&mut lane);
            let b: [i16; 2 * LANES] = std::array::from_fn(|index| lane(index).max(-i16::MAX));
            let (rows, dot) = dispatch!(processor, |simd| {
                let (a, b) = (simd.load::<2>(&cast(a)), simd.load(&cast(b)));
                let rows = [a + b, a - b, a.min(b), a.max(b), a.scale(b)];
                (rows.map(Vector::to_rows), Vector::dot([a, b], [b, b]))
            });
            let mut expected_dot = 0;
            for (lane, (a, b)) in a.into_iter().zip(b).enumerate() {
                let (a, b) = (i64::from(a), i64::from(b));
                let sum = (a + b).clamp(i16::MIN.into(), i16::MAX.into());
                let expected = [sum, a - b, a.min(b), a.max(b), (a * b + (1 << 14)) >> 15];
                let found = rows.map(|rows| rows[lane / LANES].0[lane % LANES]);
                assert_eq!(found, expected.map(|wide| wide as i16));
                expected_dot += a * b + b * b;
            }
            assert_eq!(dot, expected_dot as i32);
        }
    }
}
