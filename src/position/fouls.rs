//! Renju's fouls. The pattern tables decide overlines and double fours; a double three needs a
//! recursive check.

use super::line::Place;
use super::pattern::cell_bits;
use super::{Class, Position, Square, Threat};
use crate::game::Side;

/// Black stones tried out on top of the position, newest first.
struct Imagined<'a> {
    square: Square,
    earlier: Option<&'a Imagined<'a>>,
}

#[derive(PartialEq)]
enum Verdict {
    Five,
    Foul,
    Allowed,
}

impl Position {
    /// Whether the rule forbids `side` the free `square`.
    #[inline]
    pub fn is_foul(&self, square: Square, side: Side) -> bool {
        if !self.rule.has_fouls(side) {
            return false;
        }
        let suspect = [Threat::DoubleThree, Threat::FourThree, Threat::OpenFour];
        self.makes(square, side, Threat::Foul)
            || (suspect.into_iter().any(|threat| self.makes(square, side, threat))
                && self.judge(&Imagined { square, earlier: None }) == Verdict::Foul)
    }

    /// Whether the open three that black's `square` makes along `direction` can become a straight four.
    pub(super) fn is_true_three(&self, square: Square, direction: usize) -> bool {
        self.three_can_grow(&Imagined { square, earlier: None }, direction)
    }

    fn judge(&self, stone: &Imagined) -> Verdict {
        let classes =
            [0, 1, 2, 3].map(|direction| self.imagined_class(stone.square, direction, stone));
        let threes = || (0..4).filter(|&direction| classes[direction].is_open_three());
        if classes.contains(&Class::Five) {
            Verdict::Five
        } else if classes.contains(&Class::Foul)
            || classes.iter().filter(|class| class.is_four()).count() > 1
            || (threes().count() > 1
                && threes().filter(|&line| self.three_can_grow(stone, line)).count() > 1)
        {
            Verdict::Foul
        } else {
            Verdict::Allowed
        }
    }

    fn three_can_grow(&self, stone: &Imagined, direction: usize) -> bool {
        self.free_along(stone.square, direction).any(|square| {
            let next = Imagined { square, earlier: Some(stone) };
            self.imagined_class(stone.square, direction, &next) == Class::OpenFour
                && self.judge(&next) == Verdict::Allowed
        })
    }

    fn imagined_class(&self, square: Square, direction: usize, stones: &Imagined) -> Class {
        let place = Place::of(square, direction);
        let cells = std::iter::successors(Some(stones), |stone| stone.earlier)
            .map(|stone| Place::of(stone.square, direction))
            .filter(|other| other.line == place.line)
            .fold(self.lines[place.line], |cells, other| cells | other.put(cell_bits(Side::Black)));
        self.patterns[Side::Black as usize].class(place.window(cells))
    }
}
