//! A point's four line classes taken together: its code for the tables, and its threat.

use std::sync::OnceLock;

use super::Class;
use crate::memory::boxed_array;

/// The most that a stone on a free point would do. "Plus" adds an open two or a closed three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    /// Black's overline or double four in renju. A double three needs `Position::is_foul`.
    Foul,
    None,
    Two,
    ClosedThree,
    DoubleTwo,
    Three,
    ThreePlus,
    DoubleThree,
    Four,
    FourPlus,
    FourThree,
    /// An open four, or two fours at once.
    OpenFour,
    Five,
}

impl Threat {
    fn of(classes: [Class; 4], has_fouls: bool) -> Self {
        let count =
            |test: fn(Class) -> bool| classes.into_iter().filter(|&class| test(class)).count();
        let (fours, threes) = (count(Class::is_four), count(Class::is_open_three));
        let closed_threes = count(Class::is_closed_three);
        let extras = closed_threes + count(Class::is_open_two);
        match (fours, threes, extras) {
            _ if classes.contains(&Class::Five) => Self::Five,
            _ if has_fouls && (fours > 1 || classes.contains(&Class::Foul)) => Self::Foul,
            _ if fours > 1 || classes.contains(&Class::OpenFour) => Self::OpenFour,
            (1, 1.., _) => Self::FourThree,
            (1, _, 1..) => Self::FourPlus,
            (1, _, _) => Self::Four,
            (_, 2.., _) => Self::DoubleThree,
            (_, 1, 1..) => Self::ThreePlus,
            (_, 1, _) => Self::Three,
            (_, _, 2..) => Self::DoubleTwo,
            _ if closed_threes > 0 => Self::ClosedThree,
            (_, _, 1) => Self::Two,
            _ => Self::None,
        }
    }
}

/// Which threats from [`Threat::Three`] up a side has somewhere on the board, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Threats(pub u8);

impl Threats {
    pub const fn bit(threat: Threat) -> usize {
        threat as usize - Threat::Three as usize
    }

    pub fn has(self, threat: Threat) -> bool {
        self.0 >> Self::bit(threat) & 1 == 1
    }

    pub fn has_at_least(self, threat: Threat) -> bool {
        self.0 >> Self::bit(threat) != 0
    }
}

/// One side's four classes at a point, whatever their order. The low 12 bits index one of the 3,876
/// combinations, and the high bits hold its threat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Code(u16);

/// The code of every four classes, indexed by their nibbles.
pub type CodeTable = [Code; 1 << 16];

impl Code {
    /// A power of two above every index.
    pub const LIMIT: usize = 1 << 12;

    pub fn index(self) -> usize {
        usize::from(self.0) % Self::LIMIT
    }

    /// The point's [`Threat`], as a number below 16.
    pub fn rank(self) -> usize {
        usize::from(self.0) / Self::LIMIT
    }

    /// The classes of each index in turn, highest class first.
    pub fn all() -> impl Iterator<Item = [Class; 4]> {
        let up_to = |top: Class| Class::ALL.into_iter().take(top as usize + 1);
        up_to(Class::Foul).flat_map(move |a| {
            up_to(a)
                .flat_map(move |b| up_to(b).flat_map(move |c| up_to(c).map(move |d| [a, b, c, d])))
        })
    }

    /// The table for a side with or without fouls, made on first use.
    pub fn table(has_fouls: bool) -> &'static CodeTable {
        static TABLES: [OnceLock<Box<CodeTable>>; 2] = [const { OnceLock::new() }; _];
        TABLES[usize::from(has_fouls)].get_or_init(|| {
            let mut table = boxed_array(Self::default());
            for (index, classes) in Self::all().enumerate() {
                let code =
                    Self((Threat::of(classes, has_fouls) as usize * Self::LIMIT + index) as u16);
                let [a, b, c, d] = classes.map(|class| class as usize);
                for [a, b, c, d] in [[a, b, c, d], [a, c, b, d], [a, d, b, c]] {
                    // Three ways to pair the classes, and eight to order each, make all 24 orders.
                    for (ab, cd) in [a << 4 | b, b << 4 | a]
                        .into_iter()
                        .flat_map(|ab| [(ab, c << 4 | d), (ab, d << 4 | c)])
                    {
                        table[ab << 8 | cd] = code;
                        table[cd << 8 | ab] = code;
                    }
                }
            }
            table
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_ignores_the_order_of_its_classes() {
        let all: Vec<[Class; 4]> = Code::all().collect();
        assert_eq!(all.len(), 3876);
        for (nibbles, code) in Code::table(false).iter().enumerate() {
            let mut classes = [0, 4, 8, 12].map(|shift| Class::from_nibble(nibbles >> shift));
            classes.sort_by(|a, b| b.cmp(a));
            assert_eq!(all[code.index()], classes);
            assert_eq!(code.rank(), Threat::of(classes, false) as usize);
        }
    }
}
