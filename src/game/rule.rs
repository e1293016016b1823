//! The five rules, and what each counts as a winning row.

use std::str::FromStr;

use derive_more::Display;

use super::{GameError, Side, Size};

/// What wins a game. As text, a rule is its name or its Gomocup code.
#[derive(Clone, Copy, Debug, Display, Default, PartialEq, Eq, Hash)]
#[display("{}", self.name())]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row.
    #[default]
    Freestyle,
    /// Exactly five.
    Standard,
    /// Black needs exactly five and loses by a [`Foul`](super::Foul); white needs five or more.
    Renju,
    /// Six or more, or a five that enemy stones do not shut at both ends.
    Caro,
    /// Exactly five, not shut at both ends.
    CaroExact,
}

impl Rule {
    pub(crate) const ALL: [Self; 5] =
        [Self::Freestyle, Self::Standard, Self::Renju, Self::Caro, Self::CaroExact];

    /// Every rule.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter()
    }

    /// The rule's number in `INFO rule`.
    pub fn code(self) -> u8 {
        match self {
            Self::Freestyle => 0,
            Self::Standard => 1,
            Self::Renju => 4,
            Self::Caro => 8,
            Self::CaroExact => 9,
        }
    }

    pub(crate) fn from_code(code: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.code() == code)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::Caro => "caro",
            Self::CaroExact => "caro-exact",
        }
    }

    /// Whether a row of `length` stones wins. `shut` means that enemy stones stand at both its
    /// ends.
    pub(crate) fn row_wins(self, side: Side, length: usize, shut: bool) -> bool {
        match self {
            Self::Freestyle => length >= 5,
            Self::Standard => length == 5,
            Self::Renju => length == 5 || (length > 5 && side == Side::White),
            Self::Caro => length > 5 || (length == 5 && !shut),
            Self::CaroExact => length == 5 && !shut,
        }
    }

    pub(crate) fn fives_can_be_shut(self) -> bool {
        matches!(self, Self::Caro | Self::CaroExact)
    }

    pub(crate) fn has_fouls(self, side: Side) -> bool {
        self == Self::Renju && side == Side::Black
    }

    /// The number of stones at which the game is drawn.
    pub(crate) fn stone_limit(self, size: Size) -> usize {
        if self == Self::Renju && size == Size::default() { 200 } else { size.area() }
    }
}

impl FromStr for Rule {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let word = text.trim();
        let by_name = Self::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(word));
        by_name
            .or_else(|| Self::from_code(word.parse().ok()?))
            .ok_or_else(|| GameError::UnknownRule(text.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_is_read_by_name_or_code() {
        for rule in Rule::ALL {
            assert_eq!(rule.name().to_uppercase().parse(), Ok(rule));
            assert_eq!(rule.code().to_string().parse(), Ok(rule));
        }
        assert_eq!("5".parse::<Rule>(), Err(GameError::UnknownRule("5".into())));
    }
}
