//! What a stone would make along one line, derived from the rule's definition of a win.

use std::sync::OnceLock;

use crate::game::{Rule, Side};

/// How far along a line a cell can matter: four for the five, and one for its end.
pub const REACH: usize = 5;

/// The best that a stone on a free point would make along one line. Each class is one
/// move from a higher one: a four from a five, an open three from an open four, and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// No five can ever pass through the point.
    Dead,
    ClosedOne,
    OpenOne,
    WideOne,
    ClosedTwo,
    /// The three open twos differ in how many good threes they can become.
    NarrowTwo,
    OpenTwo,
    WideTwo,
    /// A closed three with a gap, and one without.
    SplitThree,
    ClosedThree,
    OpenThree,
    /// An open three with two ways to an open four.
    WideThree,
    Four,
    /// A four that no single reply stops.
    OpenFour,
    Five,
    /// Black's overline, or two fours on one line, in renju.
    Foul,
}

impl Class {
    pub const ALL: [Self; 16] = {
        use Class::*;
        [
            Dead,
            ClosedOne,
            OpenOne,
            WideOne,
            ClosedTwo,
            NarrowTwo,
            OpenTwo,
            WideTwo,
            SplitThree,
            ClosedThree,
            OpenThree,
            WideThree,
            Four,
            OpenFour,
            Five,
            Foul,
        ]
    };

    pub fn from_nibble(bits: usize) -> Self {
        Self::ALL[bits % 16]
    }

    pub fn is_open_two(self) -> bool {
        (Self::NarrowTwo..=Self::WideTwo).contains(&self)
    }

    pub fn is_closed_three(self) -> bool {
        matches!(self, Self::SplitThree | Self::ClosedThree)
    }

    pub fn is_open_three(self) -> bool {
        matches!(self, Self::OpenThree | Self::WideThree)
    }

    pub fn is_four(self) -> bool {
        matches!(self, Self::Four | Self::OpenFour)
    }
}

/// The cells on one side of a point, as one player sees them, up to the first wall or enemy stone.
///
/// The low bits mark that player's stones, nearest first. A set bit above them marks the length.
#[derive(Clone, Copy)]
struct Arm(u8);

impl Arm {
    const COUNT: usize = 128;
    /// Set if an enemy stone ends the arm rather than a wall: caro tells them apart.
    const SHUT: u8 = 64;

    /// From two bits a cell (see [`cell_bits`]), nearest first.
    fn read(cells: impl Iterator<Item = u64>, side: Side) -> Self {
        let mut stones = 0;
        for (distance, cell) in cells.enumerate() {
            if cell == cell_bits(side) {
                stones |= 1 << distance;
            } else if cell != 0 {
                return Self(stones | 1 << distance | if cell == WALL { 0 } else { Self::SHUT });
            }
        }
        Self(stones | 1 << REACH)
    }

    fn len(self) -> u32 {
        (self.0 & !Self::SHUT).ilog2()
    }

    /// How many of the player's stones follow the point without a gap.
    fn run(self) -> u32 {
        self.0.trailing_ones().min(self.len())
    }

    fn run_is_shut(self) -> bool {
        self.0 & Self::SHUT != 0 && self.run() == self.len()
    }

    fn gaps(self) -> impl Iterator<Item = u32> {
        (0..self.len()).filter(move |distance| self.0 >> distance & 1 == 0)
    }

    fn with_stone(self, distance: u32) -> Self {
        Self(self.0 | 1 << distance)
    }

    fn with_enemy(self, distance: u32) -> Self {
        Self(self.0 & ((1 << distance) - 1) | 1 << distance | Self::SHUT)
    }
}

/// A point's two arms: towards the start of its line, and towards the end.
#[derive(Clone, Copy)]
struct Arms(Arm, Arm);

impl Arms {
    fn index(self) -> usize {
        (usize::from(self.0.0) * Arm::COUNT + usize::from(self.1.0)) % (Arm::COUNT * Arm::COUNT)
    }

    /// The arms after `fill` is applied to each gap, with the gap's place in the window.
    fn each_gap(self, fill: fn(Arm, u32) -> Arm) -> impl Iterator<Item = (u32, Self)> {
        let Self(back, ahead) = self;
        let centre = REACH as u32;
        let backwards =
            back.gaps().map(move |gap| (centre - 1 - gap, Self(fill(back, gap), ahead)));
        backwards
            .chain(ahead.gaps().map(move |gap| (centre + 1 + gap, Self(back, fill(ahead, gap)))))
    }
}

/// A cell of a line is two bits: 0 if it is free, these for a stone, or [`WALL`].
pub fn cell_bits(side: Side) -> u64 {
    side as u64 + 1
}

pub const WALL: u64 = 3;

/// One side's classes under one rule. A window is the eleven cells centred on a point.
pub struct Patterns {
    back_arms: [Arm; 1 << (2 * REACH)],
    forward_arms: [Arm; 1 << (2 * REACH)],
    classes: Vec<Class>,
    defences: Vec<u16>,
}

impl Patterns {
    /// Black's and white's tables, made on first use.
    pub fn of(rule: Rule) -> &'static [Self; 2] {
        static TABLES: [OnceLock<[Patterns; 2]>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        TABLES[rule as usize].get_or_init(|| Side::BOTH.map(|side| Self::new(rule, side)))
    }

    fn new(rule: Rule, side: Side) -> Self {
        let cells = |bits: usize| (0..REACH).map(move |i| (bits >> (2 * i)) as u64 & 3);
        let mut deriver = Deriver { rule, side, known: vec![None; Arm::COUNT * Arm::COUNT] };
        let (mut classes, mut defences) =
            (vec![Class::Dead; deriver.known.len()], vec![0; deriver.known.len()]);
        let every_arm = || (1..Arm::COUNT as u8).filter(|&bits| bits != Arm::SHUT).map(Arm);
        for arms in every_arm().flat_map(|back| every_arm().map(move |ahead| Arms(back, ahead))) {
            classes[arms.index()] = deriver.class(arms);
            defences[arms.index()] = deriver.defences(arms);
        }
        Self {
            back_arms: std::array::from_fn(|bits| Arm::read(cells(bits).rev(), side)),
            forward_arms: std::array::from_fn(|bits| Arm::read(cells(bits), side)),
            classes,
            defences,
        }
    }

    fn arms(&self, window: u64) -> Arms {
        let ahead = window >> (2 * REACH + 2);
        let arm_bits = |cells: u64| cells as usize % (1 << (2 * REACH));
        Arms(self.back_arms[arm_bits(window)], self.forward_arms[arm_bits(ahead)])
    }

    /// What a stone in the middle of `window` would make.
    pub fn class(&self, window: u64) -> Class {
        self.classes[self.arms(window).index()]
    }

    /// The other cells of `window`, one bit each, on which the enemy spoils an open three or better.
    pub fn defences(&self, window: u64) -> u16 {
        self.defences[self.arms(window).index()]
    }
}

/// Derives the classes by trying every move, with memoisation.
struct Deriver {
    rule: Rule,
    side: Side,
    known: Vec<Option<Class>>,
}

impl Deriver {
    fn class(&mut self, arms: Arms) -> Class {
        if let Some(class) = self.known[arms.index()] {
            return class;
        }
        let class = self.derive(arms);
        self.known[arms.index()] = Some(class);
        class
    }

    fn derive(&mut self, arms: Arms) -> Class {
        use Class::*;
        let run = arms.0.run() + 1 + arms.1.run();
        let has_fouls = self.rule.has_fouls(self.side);
        if self.wins(arms) {
            return Five;
        } else if run > 5 {
            return if has_fouls { Foul } else { Dead };
        }
        let mut next = [0; Class::ALL.len()];
        for (_, grown) in arms.each_gap(Arm::with_stone) {
            next[self.class(grown) as usize] += 1;
        }
        let ways = |class: Class| next[class as usize];
        if ways(Five) > 0 {
            let stoppable =
                arms.each_gap(Arm::with_enemy).any(|(_, blocked)| !self.is_one_from_five(blocked));
            return match (stoppable, has_fouls && run != 4) {
                (true, _) => Four,
                (false, true) => Foul,
                (false, false) => OpenFour,
            };
        }
        let good_threes = ways(OpenThree) + 2 * ways(WideThree);
        match () {
            _ if ways(OpenFour) > 1 => WideThree,
            _ if ways(OpenFour) > 0 => OpenThree,
            _ if ways(Four) > 0 && run == 3 => ClosedThree,
            _ if ways(Four) > 0 => SplitThree,
            _ if good_threes > 4 => WideTwo,
            _ if good_threes > 2 => OpenTwo,
            _ if good_threes > 0 => NarrowTwo,
            _ if ways(ClosedThree) + ways(SplitThree) > 0 => ClosedTwo,
            _ if ways(WideTwo) > 0 => WideOne,
            _ if ways(OpenTwo) + ways(NarrowTwo) > 0 => OpenOne,
            _ if ways(ClosedTwo) > 0 => ClosedOne,
            _ => Dead,
        }
    }

    fn wins(&self, Arms(back, ahead): Arms) -> bool {
        let length = back.run() + 1 + ahead.run();
        self.rule.row_wins(self.side, length as usize, back.run_is_shut() && ahead.run_is_shut())
    }

    fn is_one_from_five(&self, arms: Arms) -> bool {
        arms.each_gap(Arm::with_stone).any(|(_, grown)| self.wins(grown))
    }

    fn defences(&mut self, arms: Arms) -> u16 {
        let class = match self.class(arms) {
            Class::WideThree => Class::OpenThree,
            class if class < Class::OpenThree => return 0,
            class => class,
        };
        let spoiling =
            arms.each_gap(Arm::with_enemy).filter(|&(_, blocked)| self.class(blocked) < class);
        spoiling.fold(0, |mask, (place, _)| mask | 1 << place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Black's class at the `*`, which must not change when the line is reversed.
    fn class(rule: Rule, line: &str) -> Class {
        let classify = |line: String| {
            let padded = format!("#####{line}#####");
            let cells = padded[padded.find('*').unwrap() - REACH..].chars().take(2 * REACH + 1);
            let bits = cells.map(|cell| ".xo#".find(cell).unwrap_or(0) as u64);
            let window = bits.enumerate().fold(0, |window, (i, cell)| window | cell << (2 * i));
            Patterns::of(rule)[Side::Black as usize].class(window)
        };
        assert_eq!(classify(line.into()), classify(line.chars().rev().collect()));
        classify(line.into())
    }

    #[test]
    fn freestyle_lines() {
        let lines = [
            ("o.*x.o", Class::Dead),
            ("o*.....", Class::ClosedOne),
            (".....*.....", Class::WideOne),
            ("ox*.....", Class::ClosedTwo),
            ("....x..*....", Class::NarrowTwo),
            ("....x.*....", Class::OpenTwo),
            ("....x*....", Class::WideTwo),
            ("x.x.*", Class::SplitThree),
            ("o.xx*.o", Class::ClosedThree),
            (".xx.*.", Class::OpenThree),
            ("..xx*..", Class::WideThree),
            ("oxxx*.", Class::Four),
            (".xxx*.", Class::OpenFour),
            ("x.x*x.x", Class::OpenFour),
            ("xxx*xx", Class::Five),
        ];
        for (line, expected) in lines {
            assert_eq!(class(Rule::Freestyle, line), expected, "{line}");
        }
    }

    #[test]
    fn exact_rules_put_no_faith_in_a_line_that_can_only_make_six() {
        assert_eq!(class(Rule::Standard, "xxx*xx"), Class::Dead);
        assert_eq!(class(Rule::Standard, "oxxx*.x"), Class::Dead);
        assert_eq!(class(Rule::Standard, ".xxx*.x"), Class::Four);
        assert_eq!(class(Rule::Renju, "xxx*xx"), Class::Foul);
        assert_eq!(class(Rule::Renju, "x.x*x.x"), Class::Foul);
    }

    #[test]
    fn caro_puts_no_faith_in_a_five_that_can_be_shut() {
        assert_eq!(class(Rule::Caro, "oxx*xxo"), Class::Dead);
        assert_eq!(class(Rule::Caro, "oxx*xx"), Class::Five);
        assert_eq!(class(Rule::Caro, "o.xxx*.."), Class::Four);
        assert_eq!(class(Rule::Caro, "..xxx*.."), Class::OpenFour);
    }
}
