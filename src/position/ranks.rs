//! Every point's threat for both sides, packed in a byte so that rows can be scanned with SIMD.

use bytemuck::cast;
use wide::{i16x8, u8x16};

use super::square::{SQUARES, STRIDE, Square, SquareSet};
use super::{Code, Threat, Threats};
use crate::game::{Side, Size};

/// The [ranks](Code::rank) at one point: black's in the low nibble, and white's in the high.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct RankPair(u8);

impl RankPair {
    const NONE: Self = Self(Threat::None as u8 * 0x11);

    #[inline(always)]
    pub fn of([black, white]: [Code; 2]) -> Self {
        Self((black.rank() | white.rank() << 4) as u8)
    }

    pub fn rank(self, side: Side) -> u8 {
        self.0 >> (4 * side as u8) & 15
    }
}

/// The pairs of half a row.
#[derive(Clone, Copy)]
pub struct Strip(u8x16);

impl Strip {
    /// A bit for each point on which `side` makes `threat` or more.
    #[inline(always)]
    pub fn at_least(self, side: Side, threat: Threat) -> u32 {
        let ranks = self.0 & u8x16::splat(15 << (4 * side as u8));
        ranks.max(u8x16::splat((threat as u8) << (4 * side as u8))).simd_eq(ranks).to_bitmask()
    }

    /// A bit for each point whose two ranks add up to more than `limit`.
    #[inline(always)]
    pub fn sum_above(self, limit: u8) -> u32 {
        let white: u8x16 = cast(cast::<_, i16x8>(self.0) >> 4);
        let sums = (self.0 & u8x16::splat(15)) + (white & u8x16::splat(15));
        (sums + u8x16::splat(127 - limit)).to_bitmask()
    }
}

#[derive(PartialEq, Eq)]
#[repr(align(64))]
pub struct Ranks([RankPair; SQUARES]);

impl Ranks {
    pub fn new() -> Self {
        Self([RankPair::NONE; SQUARES])
    }

    #[inline(always)]
    pub fn at(&self, square: Square) -> RankPair {
        self.0[square.index()]
    }

    #[inline(always)]
    pub fn replace(&mut self, square: Square, pair: RankPair) -> RankPair {
        std::mem::replace(&mut self.0[square.index()], pair)
    }

    /// The points that `test` marks.
    #[inline(always)]
    pub fn points(&self, size: Size, test: impl Fn(Strip) -> u32) -> SquareSet {
        let mut points = SquareSet::default();
        // A board of up to 16x16 needs only the left strip of each row.
        if size.width().max(size.height()) <= STRIDE / 2 {
            for (y, found) in points.0[..STRIDE / 2].iter_mut().enumerate() {
                *found = test(self.strips(y)[0]);
            }
        } else {
            for (y, found) in points.0.iter_mut().enumerate().take(size.height()) {
                *found = self.row(y, &test);
            }
        }
        points
    }

    /// The points of one row that `test` marks.
    #[inline(always)]
    pub fn row(&self, y: usize, test: impl Fn(Strip) -> u32) -> u32 {
        let [left, right] = self.strips(y);
        test(left) | test(right) << (STRIDE / 2)
    }

    #[inline(always)]
    fn strips(&self, y: usize) -> [Strip; 2] {
        let [left, right] = cast(self.0.as_chunks::<STRIDE>().0[y % STRIDE]);
        [Strip(left), Strip(right)]
    }
}

/// For each side and each threat from a three up, the number of points that would make it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Counts([i16; 16]);

impl Counts {
    #[inline(always)]
    pub fn replace(&mut self, old: RankPair, new: RankPair) {
        let (old, new) = (&COUNTS_OF[usize::from(old.0)], &COUNTS_OF[usize::from(new.0)]);
        for lane in 0..16 {
            self.0[lane] += new.0[lane] - old.0[lane];
        }
    }

    pub fn of(&self, side: Side, threat: Threat) -> i16 {
        self.0[8 * side as usize + Threats::bit(threat)]
    }

    #[inline(always)]
    pub fn threats(&self) -> [Threats; 2] {
        let held: [u8; 16] = std::array::from_fn(|lane| if self.0[lane] > 0 { u8::MAX } else { 0 });
        let bits = u8x16::from_array(held).to_bitmask();
        [Threats(bits as u8), Threats((bits >> 8) as u8)]
    }
}

/// What one point adds to the counts, by its pair.
static COUNTS_OF: [Counts; 256] = {
    let mut counts = [Counts([0; 16]); 256];
    let mut entry = 0;
    while entry < 256 * 16 {
        let (pair, lane) = (entry / 16, entry % 16);
        let rank = pair >> (4 * (lane / 8)) & 15;
        counts[pair].0[lane] = (rank == Threat::Three as usize + lane % 8) as i16;
        entry += 1;
    }
    counts
};

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::random::Generator;

    #[test]
    fn scans_and_counts_agree_with_a_look_at_every_point() {
        let mut rng = Generator::seed_from_u64(2);
        for (width, height) in [(5, 5), (16, 16), (17, 6), (6, 17), (26, 26)] {
            let size = Size::new(width, height).unwrap();
            let squares = || size.points().map(Square::from);
            let (mut ranks, mut counts) = (Ranks::new(), Counts::default());
            for square in squares().chain(squares()) {
                let [black, white] = [(); 2].map(|()| rng.random_range(0..=Threat::Five as u8));
                let pair = RankPair(black | white << 4);
                counts.replace(ranks.replace(square, pair), pair);
            }
            let rank = |square, side| ranks.at(square).rank(side);
            for (side, threat) in Side::BOTH.into_iter().flat_map(|side| {
                [Threat::Three, Threat::Four, Threat::Five].map(|threat| (side, threat))
            }) {
                assert_eq!(
                    ranks.points(size, |strip| strip.at_least(side, threat)),
                    squares().filter(|&square| rank(square, side) >= threat as u8).collect()
                );
                let count = squares().filter(|&square| rank(square, side) == threat as u8).count();
                assert_eq!(counts.of(side, threat), count as i16);
                assert_eq!(counts.threats()[side as usize].has(threat), count > 0);
            }
            let sum = |square| rank(square, Side::Black) + rank(square, Side::White);
            assert_eq!(
                ranks.points(size, |strip| strip.sum_above(9)),
                squares().filter(|&square| sum(square) > 9).collect()
            );
        }
    }
}
