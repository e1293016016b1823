//! A model has a set of weights for each rule, and one more for white in renju.

use super::features::table;
use crate::game::{Rule, Side};

pub const COUNT: usize = Rule::ALL.len() + 1;

/// The tables of one side to move under one rule; see [`table`].
pub type Weights = [i16; table::END];
pub type Sets = [Weights; COUNT];

pub fn index(rule: Rule, side: Side) -> usize {
    if (rule, side) == (Rule::Renju, Side::White) { COUNT - 1 } else { rule as usize }
}
