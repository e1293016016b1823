//! A rule on a board size.

use std::fmt;
use std::str::FromStr;

use crate::analysis::openings::roughly_level;
use crate::engine::Engine;
use crate::game::{Game, Rule, Size};
use crate::random::Generator;
use crate::record::parse_pos;

/// Quicker and laxer than the filters for matches, since a slightly unbalanced game is useful too.
const FILTERS: [(u64, i32); 2] = [(50, 250), (600, 200)];

/// As text it is `RULE:SIZE`, such as `freestyle:20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct League {
    pub rule: Rule,
    pub size: Size,
}

impl League {
    /// A random opening that `judge` finds about level.
    pub fn random_opening(self, judge: &mut Engine, rng: &mut Generator) -> anyhow::Result<Game> {
        Ok(roughly_level(judge, self.size, self.rule, &FILTERS, rng)?)
    }

    /// Opening `number` of the league's set, wrapping around at its end; `None` if it has no set.
    pub fn level_opening(self, number: u64) -> anyhow::Result<Option<Game>> {
        let set = match (self.rule, self.size.width()) {
            (Rule::Freestyle, 15) => include_str!("../../../openings/freestyle15.txt"),
            (Rule::Freestyle, 20) => include_str!("../../../openings/freestyle20.txt"),
            (Rule::Standard, 15) => include_str!("../../../openings/standard15.txt"),
            (Rule::Renju, 15) => include_str!("../../../openings/renju15.txt"),
            (Rule::Caro | Rule::CaroExact, 15) => include_str!("../../../openings/caro15.txt"),
            _ => return Ok(None),
        };
        let lines: Vec<&str> = set.lines().collect();
        let line = lines[(number % lines.len() as u64) as usize];
        Ok(Some(Game::from_moves(self.size, self.rule, &parse_pos(line)?)?))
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
