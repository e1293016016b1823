//! Arithmetic on the network's rows: with AVX2 where the processor has it, and portably elsewhere.
//!
//! Both versions give the same bits for any input. Sums of lanes saturate, and no model file can cause a panic.

use std::ops::{Add, Sub};

use bytemuck::{Pod, cast};
use wide::i16x16;

use super::{Row, WIDTH};
use crate::processor::{Instructions, Portable};

/// The operations on sixteen lanes that a processor must offer.
pub trait Simd: Instructions {
    type Lanes: Pod;

    fn splat(self, value: i16) -> Self::Lanes;
    fn add(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// Wraps, so it is only for taking back what was added.
    fn sub(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn min(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn max(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// The product over 2^15, rounded.
    fn scale(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// The sum of the products of all pairs' lanes.
    fn dot(self, pairs: [[[Self::Lanes; PARTS]; 2]; 2]) -> i32;

    #[inline(always)]
    fn load(self, row: &Row) -> Vector<Self> {
        Vector(self, cast(*row))
    }

    #[inline(always)]
    fn fill(self, value: i16) -> Vector<Self> {
        Vector(self, [self.splat(value); PARTS])
    }
}

const PARTS: usize = WIDTH / 16;

/// A row in registers.
#[derive(Clone, Copy)]
pub struct Vector<S: Simd>(S, [S::Lanes; PARTS]);

/// Defines lane-by-lane methods of [`Vector`], each by the [`Simd`] method of its name.
macro_rules! by_lanes {
    ($($visibility:vis $name:ident),*) => {$(
        #[inline(always)]
        $visibility fn $name(mut self, other: Self) -> Self {
            for part in 0..PARTS {
                self.1[part] = self.0.$name(self.1[part], other.1[part]);
            }
            self
        }
    )*};
}

impl<S: Simd> Vector<S> {
    by_lanes!(pub min, pub max, pub scale);

    #[inline(always)]
    pub fn to_row(self) -> Row {
        cast(self.1)
    }

    #[inline(always)]
    pub fn quadrupled(self) -> Self {
        (self + self) + (self + self)
    }

    /// The first half of this row, and then the first half of the `other`.
    #[inline(always)]
    pub fn first_halves(self, other: Self) -> Self {
        Self(self.0, [self.1[0], other.1[0]])
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        cast::<_, [u64; WIDTH / 4]>(self.1).into_iter().fold(0, |any, lanes| any | lanes) == 0
    }

    /// The dot product of two pairs of rows.
    #[inline(always)]
    pub fn dot([a, b]: [Self; 2], [c, d]: [Self; 2]) -> i32 {
        a.0.dot([[a.1, c.1], [b.1, d.1]])
    }
}

impl<S: Simd> Add for Vector<S> {
    type Output = Self;
    by_lanes!(add);
}

impl<S: Simd> Sub for Vector<S> {
    type Output = Self;
    by_lanes!(sub);
}

impl Simd for Portable {
    type Lanes = i16x16;

    #[inline(always)]
    fn splat(self, value: i16) -> i16x16 {
        i16x16::splat(value)
    }

    #[inline(always)]
    fn add(self, a: i16x16, b: i16x16) -> i16x16 {
        a.saturating_add(b)
    }

    #[inline(always)]
    fn sub(self, a: i16x16, b: i16x16) -> i16x16 {
        a - b
    }

    #[inline(always)]
    fn min(self, a: i16x16, b: i16x16) -> i16x16 {
        a.min(b)
    }

    #[inline(always)]
    fn max(self, a: i16x16, b: i16x16) -> i16x16 {
        a.max(b)
    }

    #[cfg(target_feature = "simd128")]
    #[inline(always)]
    fn scale(self, a: i16x16, b: i16x16) -> i16x16 {
        // It differs from the others only where both are -2^15, which no input is.
        a.mul_scale_round(b)
    }

    #[cfg(not(target_feature = "simd128"))]
    #[inline(always)]
    fn scale(self, a: i16x16, b: i16x16) -> i16x16 {
        // From the product's two halves, since `wide`'s own rounding differs between targets.
        let (high, low) = (a.mul_keep_high(b), a * b);
        high + high + ((((low >> 14) & i16x16::splat(3)) + i16x16::ONE) >> 1)
    }

    #[inline(always)]
    fn dot(self, pairs: [[[i16x16; PARTS]; 2]; 2]) -> i32 {
        let mut sums = wide::i32x8::ZERO;
        for [left, right] in pairs {
            for part in 0..PARTS {
                sums += left[part].dot(right[part]);
            }
        }
        sums.to_array().into_iter().fold(0, i32::wrapping_add)
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{PARTS, Simd};
    use crate::processor::Avx2;

    macro_rules! intrinsics {
        ($($name:ident = $intrinsic:ident),*) => {$(
            #[inline(always)]
            fn $name(self, a: __m256i, b: __m256i) -> __m256i {
                // SAFETY: `self` exists only where the processor has AVX2.
                unsafe { $intrinsic(a, b) }
            }
        )*};
    }

    impl Simd for Avx2 {
        type Lanes = __m256i;

        intrinsics!(
            add = _mm256_adds_epi16,
            sub = _mm256_sub_epi16,
            min = _mm256_min_epi16,
            max = _mm256_max_epi16,
            scale = _mm256_mulhrs_epi16
        );

        #[inline(always)]
        fn splat(self, value: i16) -> __m256i {
            bytemuck::cast([value; 16])
        }

        #[inline(always)]
        fn dot(self, pairs: [[[__m256i; PARTS]; 2]; 2]) -> i32 {
            // SAFETY: `self` exists only where the processor has AVX2.
            unsafe {
                let mut sums = self.splat(0);
                for [left, right] in pairs {
                    for part in 0..PARTS {
                        sums = _mm256_add_epi32(sums, _mm256_madd_epi16(left[part], right[part]));
                    }
                }
                // By halving: left to itself the compiler adds lane by lane.
                let [low, high]: [__m128i; 2] = bytemuck::cast(sums);
                let four = _mm_add_epi32(low, high);
                let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
                _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
            }
        }
    }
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
        for processor in [Processor::Portable, Processor::detect()].repeat(500) {
            let mut lane = |_| *extremes.get(rng.random_range(0..10)).unwrap_or(&rng.random());
            let [a, b] = [(); 2].map(|()| Row(std::array::from_fn(&mut lane)));
            let (rows, dot) = dispatch!(processor, |simd| {
                let (a, b) = (simd.load(&a), simd.load(&b));
                let rows = [a + b, a - b, a.min(b), a.max(b), a.scale(b)];
                (rows.map(Vector::to_row), Vector::dot([a, b], [b, b]))
            });
            let mut expected_dot = 0;
            for (lane, (a, b)) in a.0.into_iter().zip(b.0).enumerate() {
                let (a, b) = (i64::from(a), i64::from(b));
                let sum = (a + b).clamp(i16::MIN.into(), i16::MAX.into());
                let expected = [sum, a - b, a.min(b), a.max(b), (a * b + (1 << 14)) >> 15];
                assert_eq!(rows.map(|row| row.0[lane]), expected.map(|wide| wide as i16));
                expected_dot += a * b + b * b;
            }
            assert_eq!(dot, expected_dot as i32);
        }
    }
}
