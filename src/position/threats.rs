//! Questions about threats: where they are, which win by force, and what stops them.

use super::line::Place;
use super::pattern::REACH;
use super::square::bits;
use super::{Class, Position, STRIDE, Square, SquareSet, Threat, Threats};
use crate::game::Side;

impl Position {
    pub fn threats(&self, side: Side) -> Threats {
        self.frame().threats[side as usize]
    }

    /// Whether the side to move must stop a five, unless it has one of its own.
    pub fn faces_five(&self) -> bool {
        self.threats(!self.side).has(Threat::Five)
    }

    pub fn makes(&self, square: Square, side: Side, threat: Threat) -> bool {
        self.spots.ranks().at(square).rank(side) == threat as u8
    }

    pub fn makes_at_least(&self, square: Square, side: Side, threat: Threat) -> bool {
        self.spots.ranks().at(square).rank(side) >= threat as u8
    }

    /// The points on which `side` makes `threat` or more.
    #[inline(always)]
    pub fn points_making(&self, side: Side, threat: Threat) -> SquareSet {
        self.spots.ranks().points(self.size, |strip| strip.at_least(side, threat))
    }

    /// The free points worth searching: those near a stone, or that make at least a two for a side.
    #[inline(always)]
    pub fn candidates(&self) -> SquareSet {
        let promising = self.spots.ranks().points(self.size, |strip| {
            strip.at_least(Side::Black, Threat::Two) | strip.at_least(Side::White, Threat::Two)
        });
        let candidates = (self.stones.surroundings() | promising) & self.free;
        if candidates == SquareSet::default() { self.free } else { candidates }
    }

    /// The candidates that do more than make, or spoil, a single two.
    #[inline(always)]
    pub fn strong_points(&self) -> SquareSet {
        let single_two = Threat::Two as u8 + Threat::None as u8;
        self.spots.ranks().points(self.size, |strip| strip.sum_above(single_two))
    }

    /// The plies in which the side to move makes five whatever the opponent does, if the
    /// threats on the board show that without a search.
    #[inline]
    pub fn plain_win(&self) -> Option<usize> {
        if !self.threats(self.side).has_at_least(Threat::DoubleThree) {
            return None;
        }
        self.plain_win_unless_drawn().filter(|&plies| plies <= self.moves_left())
    }

    fn plain_win_unless_drawn(&self) -> Option<usize> {
        let (side, own, enemy) = (self.side, self.threats(self.side), self.threats(!self.side));
        if own.has(Threat::Five) {
            Some(1)
        } else if enemy.has(Threat::Five) {
            None
        } else if own.has(Threat::OpenFour)
            && (!self.rule.has_fouls(side) || self.open_four(side).is_some())
        {
            Some(3)
        } else {
            let unanswerable_threes = own.has(Threat::DoubleThree)
                && !enemy.has_at_least(Threat::Four)
                && !self.rule.has_fouls(side);
            (unanswerable_threes || self.winning_four_three(side).is_some()).then_some(5)
        }
    }

    /// A legal point on which `side`, which has no five, makes an open four.
    fn open_four(&self, side: Side) -> Option<Square> {
        self.points_making(side, Threat::OpenFour)
            .iter()
            .find(|&square| !self.is_foul(square, side))
    }

    /// A four-three of `side` whose four cannot be blocked with a four in return.
    fn winning_four_three(&self, side: Side) -> Option<Square> {
        if !self.threats(side).has(Threat::FourThree) {
            return None;
        }
        self.points_making(side, Threat::FourThree).iter().find(|&square| {
            let mut fours = self.lines_making(square, side, |class| class == Class::Four);
            let mut threes = self.lines_making(square, side, Class::is_open_three);
            let blocks_quietly = |block| !self.makes_at_least(block, !side, Threat::Four);
            self.makes(square, side, Threat::FourThree)
                && fours.all(|line| self.spoilers(square, side, line).all(blocks_quietly))
                && (!self.rule.has_fouls(side)
                    || (!self.is_foul(square, side)
                        && threes.any(|line| self.is_true_three(square, line))))
        })
    }

    /// Whether the mover's four on `square` looks like a step towards a win: it makes a three as
    /// well, strengthens another threat, or may force a foul.
    ///
    /// This is a guess. It spares a leaf three in five of its fours, and misses one VCF in eleven.
    #[inline(always)]
    pub fn four_has_follow_up(&self, square: Square) -> bool {
        let (side, enemy) = (self.side, !self.side);
        let may_force_foul = |line| {
            self.spoilers(square, side, line).any(|block| {
                self.makes(block, enemy, Threat::Foul)
                    || self.makes_at_least(block, enemy, Threat::Three)
            })
        };
        // An open two turns the points of its line into threes, and a closed three turns them into
        // fours. Such a point matters only if it also has something on another line.
        let strengthens_threat = |line| {
            let is_two = self.class(square, side, line).is_open_two();
            let least = if is_two { Threat::ThreePlus } else { Threat::DoubleTwo };
            let near = [-4, -3, -2, -1, 1, 2, 3, 4].map(|steps| square.step(line, steps));
            near.into_iter().fold(false, |any, near| any | self.makes_at_least(near, side, least))
        };
        let is_building = |class: Class| class.is_open_two() || class.is_closed_three();
        self.makes_at_least(square, side, Threat::FourThree)
            || self.lines_making(square, side, is_building).any(strengthens_threat)
            || (self.rule.has_fouls(enemy)
                && self.lines_making(square, side, Class::is_four).any(may_force_foul))
    }

    /// The points that stop every five of the opponent, fouls included.
    #[inline]
    pub fn five_blocks(&self) -> Blocks {
        let enemy = !self.side;
        if self.rule.fives_can_be_shut() {
            self.caro_five_blocks()
        } else if self.frame().counts.of(enemy, Threat::Five) > 1 {
            [None; 3]
        } else {
            [self.five(enemy), None, None]
        }
    }

    /// A point on which `side` makes five. The scan starts near the last move, where it is
    /// likeliest.
    fn five(&self, side: Side) -> Option<Square> {
        let first = self.recent_moves()[0].y() + STRIDE - 4;
        (first..first + STRIDE).map(|y| y % STRIDE).find_map(|y| {
            let fives = self.spots.ranks().row(y, |strip| strip.at_least(side, Threat::Five));
            bits(fives.into()).next().map(|x| Square::from_index(y * STRIDE + x))
        })
    }

    fn caro_five_blocks(&self) -> Blocks {
        let enemy = !self.side;
        let blocks =
            self.points_making(enemy, Threat::Five).iter().fold(self.free, |blocks, square| {
                let lines = self.lines_making(square, enemy, |class| class == Class::Five);
                let ends = lines.fold(self.free, |ends, line| {
                    ends & self.spoilers(square, enemy, line).collect()
                });
                blocks & (ends | SquareSet::of(square))
            });
        let mut blocks = blocks.iter();
        std::array::from_fn(|_| blocks.next())
    }

    /// If the opponent threatens a [plain win](Self::plain_win) that starts with a four: its plies,
    /// and the only moves that may prevent it. Assumes that no side has a five.
    pub fn defences(&self) -> Option<(usize, SquareSet)> {
        let (side, enemy) = (self.side, !self.side);
        if !self.threats(enemy).has_at_least(Threat::FourThree) {
            return None;
        }
        let (plies, blocks) = match self.open_four_defences() {
            Some(blocks) => (3, blocks),
            None => (5, self.four_three_defences(self.winning_four_three(enemy)?)),
        };
        let with_fours = if self.threats(side).has_at_least(Threat::Four) {
            blocks | self.points_making(side, Threat::Four)
        } else {
            blocks
        };
        (plies < self.moves_left()).then_some((plies, with_fours))
    }

    fn open_four_defences(&self) -> Option<SquareSet> {
        let enemy = !self.side;
        if !self.threats(enemy).has(Threat::OpenFour) {
            return None;
        }
        let threats = self.points_making(enemy, Threat::OpenFour);
        let legal = threats.iter().filter(|&square| !self.is_foul(square, enemy));
        legal.map(|square| self.spoilers_of(square, enemy, Class::is_four)).reduce(|a, b| a & b)
    }

    /// The moves that spoil the four or the three, or that make the four's block a four itself.
    fn four_three_defences(&self, square: Square) -> SquareSet {
        let (side, enemy) = (self.side, !self.side);
        let mut defences = self.spoilers_of(square, enemy, |class| class >= Class::OpenThree);
        let fours = || self.lines_making(square, enemy, Class::is_four);
        if self.rule.fives_can_be_shut() {
            // A stone at one end of the four makes the other end a further block.
            fours()
                .flat_map(|line| self.free_along(square, line))
                .for_each(|near| defences.insert(near));
        }
        for block in fours().flat_map(|line| self.spoilers(square, enemy, line)) {
            for line in self.lines_making(block, side, |class| class >= Class::SplitThree) {
                let preparing = |&near: &Square| self.class(near, side, line) >= Class::SplitThree;
                self.free_along(block, line)
                    .filter(preparing)
                    .for_each(|near| defences.insert(near));
            }
        }
        defences
    }

    fn lines_making(
        &self,
        square: Square,
        side: Side,
        test: impl Fn(Class) -> bool,
    ) -> impl Iterator<Item = usize> {
        bits(
            (0..4).fold(0, |lines, line| {
                lines | u64::from(test(self.class(square, side, line))) << line
            }),
        )
    }

    /// The other points that spoil what `side` would make on `square` along `line`.
    fn spoilers(&self, square: Square, side: Side, line: usize) -> impl Iterator<Item = Square> {
        let place = Place::of(square, line);
        let mask = self.patterns[side as usize].defences(place.window(self.lines[place.line]));
        bits(mask.into()).map(move |bit| square.step(line, bit as isize - REACH as isize))
    }

    /// `square` itself, and the spoilers along each of its lines whose class passes `test`.
    fn spoilers_of(&self, square: Square, side: Side, test: impl Fn(Class) -> bool) -> SquareSet {
        let lines = self.lines_making(square, side, test);
        lines.flat_map(|line| self.spoilers(square, side, line)).chain([square]).collect()
    }

    /// The free points within reach of `square` along `line`.
    pub(super) fn free_along(&self, square: Square, line: usize) -> impl Iterator<Item = Square> {
        let near = [-1, 1, -2, 2, -3, 3, -4, 4, -5, 5]
            .into_iter()
            .map(move |steps| square.step(line, steps));
        near.filter(|&near| self.free.contains(near))
    }
}

/// The point of a five and, in caro, its open ends.
pub type Blocks = [Option<Square>; 3];
