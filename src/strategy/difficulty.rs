//! The settings that users choose from.

use std::fmt;
use std::str::FromStr;

use crate::text::quote;

/// How well the engine plays. As text, a difficulty is its name in English or Chinese.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Any legal point.
    Random,
    /// Builds rows, but often overlooks a three and sometimes a four. A small child can beat it.
    Beginner,
    /// One of the points that look best, with no look ahead. It always blocks a four.
    Easy,
    /// The point that looks best, with no look ahead.
    Normal,
    /// A shallow search that answers at once.
    Hard,
    /// The full search, with all the time it is given.
    #[default]
    Hell,
    /// A setting of the dial, written `strength35`; see [`Difficulty::strength`].
    #[non_exhaustive]
    Strength(u8),
}

/// A name that is no [`Difficulty`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "unknown difficulty {}: use random, beginner, easy, normal, hard, hell, or strength0 to strength100", quote(.0)
)]
pub struct UnknownDifficulty(String);

/// The named difficulties, each under its English name first.
const NAMES: [(&str, Difficulty); 11] = [
    ("random", Difficulty::Random),
    ("beginner", Difficulty::Beginner),
    ("easy", Difficulty::Easy),
    ("normal", Difficulty::Normal),
    ("hard", Difficulty::Hard),
    ("hell", Difficulty::Hell),
    ("入门", Difficulty::Beginner),
    ("简单", Difficulty::Easy),
    ("一般", Difficulty::Normal),
    ("困难", Difficulty::Hard),
    ("地狱", Difficulty::Hell),
];

impl Difficulty {
    /// The dial, from 0 to 100, which is [`Hell`](Self::Hell). `None` above that.
    pub fn strength(level: u8) -> Option<Self> {
        match level {
            0..100 => Some(Self::Strength(level)),
            100 => Some(Self::Hell),
            _ => None,
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Strength(level) = self {
            return f.pad(&format!("strength{level}"));
        }
        let named = NAMES.iter().find(|(_, difficulty)| difficulty == self);
        f.pad(named.ok_or(fmt::Error)?.0)
    }
}

impl FromStr for Difficulty {
    type Err = UnknownDifficulty;

    fn from_str(text: &str) -> Result<Self, UnknownDifficulty> {
        let word = text.trim().to_lowercase();
        let named = NAMES.iter().find(|(name, _)| *name == word);
        named
            .map(|&(_, difficulty)| difficulty)
            .or_else(|| Self::strength(word.strip_prefix("strength")?.parse().ok()?))
            .ok_or_else(|| UnknownDifficulty(text.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_in_any_case_and_written_in_english() {
        let texts = [
            (" EASY", "easy"),
            ("入门", "beginner"),
            ("地狱", "hell"),
            ("Strength35", "strength35"),
            ("strength100", "hell"),
        ];
        for (text, name) in texts {
            assert_eq!(text.parse::<Difficulty>().unwrap().to_string(), name);
        }
    }

    #[test]
    fn a_bare_number_is_no_difficulty() {
        for text in ["35", "strength", "strength101", "harder"] {
            assert_eq!(text.parse::<Difficulty>(), Err(UnknownDifficulty(text.into())));
        }
    }
}
