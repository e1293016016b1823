//! A row in two AVX2 registers, or in one of AVX-512.

use std::arch::x86_64::*;

use super::Simd;
use crate::processor::{Avx2, Avx512};

/// Defines the lane-by-lane methods of [`Simd`], each by one intrinsic for the row or for each half.
macro_rules! intrinsics {
    ($($name:ident = $intrinsic:ident),*) => {
        intrinsics!(@methods a, b, $($name => $intrinsic(a, b)),*);
    };
    (by halves: $($name:ident = $intrinsic:ident),*) => {
        intrinsics!(@methods a, b, $($name => [$intrinsic(a[0], b[0]), $intrinsic(a[1], b[1])]),*);
    };
    (@methods $a:ident, $b:ident, $($name:ident => $result:expr),*) => {$(
        #[inline(always)]
        fn $name(self, $a: Self::Lanes, $b: Self::Lanes) -> Self::Lanes {
            // SAFETY: `self` exists only where the processor has these instructions.
            unsafe { $result }
        }
    )*};
}

impl Simd for Avx2 {
    type Lanes = [__m256i; 2];

    intrinsics!(by halves:
        add = _mm256_adds_epi16,
        sub = _mm256_sub_epi16,
        min = _mm256_min_epi16,
        max = _mm256_max_epi16,
        scale = _mm256_mulhrs_epi16
    );

    #[inline(always)]
    fn dot(self, pairs: [[Self::Lanes; 2]; 2]) -> i32 {
        // SAFETY: `self` exists only where the processor has AVX2.
        unsafe {
            let mut sums = _mm256_setzero_si256();
            for [left, right] in pairs {
                for half in 0..2 {
                    sums = _mm256_add_epi32(sums, _mm256_madd_epi16(left[half], right[half]));
                }
            }
            sum_of_lanes(sums)
        }
    }
}

impl Simd for Avx512 {
    type Lanes = __m512i;

    intrinsics!(
        add = _mm512_adds_epi16,
        sub = _mm512_sub_epi16,
        min = _mm512_min_epi16,
        max = _mm512_max_epi16,
        scale = _mm512_mulhrs_epi16
    );

    #[inline(always)]
    fn dot(self, [[a, b], [c, d]]: [[__m512i; 2]; 2]) -> i32 {
        // SAFETY: `self` exists only where the processor has AVX-512, and with it AVX2.
        unsafe {
            let sums = _mm512_add_epi32(_mm512_madd_epi16(a, b), _mm512_madd_epi16(c, d));
            let high = _mm512_extracti64x4_epi64::<1>(sums);
            sum_of_lanes(_mm256_add_epi32(_mm512_castsi512_si256(sums), high))
        }
    }
}

/// Adds the upper half to the lower repeatedly, since the compiler would add one lane at a time.
#[inline]
#[target_feature(enable = "avx2")]
fn sum_of_lanes(sums: __m256i) -> i32 {
    let [low, high]: [__m128i; 2] = bytemuck::cast(sums);
    let four = _mm_add_epi32(low, high);
    let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
}
