//! A rule on a board size.

use std::fmt;
use std::str::FromStr;

use crate::analysis::openings::sift;
use crate::engine::Engine;
use crate::game::{Game, Rule, Size};
use crate::random::Generator;

/// Quicker and laxer than the openings for matches: a slight lead teaches too.
const SIEVES: [(u64, i32); 2] = [(50, 250), (600, 200)];

/// As text it is `RULE:SIZE`, such as `freestyle:20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct League {
    pub rule: Rule,
    pub size: Size,
}

impl League {
    /// A random opening that `judge` finds about level.
    pub fn opening(self, judge: &mut Engine, rng: &mut Generator) -> Game {
        sift(judge, self.size, self.rule, &SIEVES, rng)
    }
}

impl FromStr for League {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let (rule, side) = text.split_once(':').unwrap_or((text, "15"));
        Ok(Self { rule: rule.parse()?, size: Size::square(side.parse()?)? })
    }
}

impl fmt::Display for League {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}:{}", self.rule, self.size.width()))
    }
}
