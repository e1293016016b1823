//! How weights share what they learn. Each weight is a sum of factors, most of which also serve
//! similar weights and other rules: that is what lets a rare pattern be fitted from few games.

use std::collections::HashMap;

use crate::eval::Model;
use crate::eval::features::{OFFSETS, RANKS, THREAT_BITS, table};
use crate::position::{Class, Code};

/// What a factor stands for within its table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    /// One weight alone.
    Whole(usize),
    /// One class of a code, or one threat on the board.
    Single(usize),
    /// Two of those together.
    Pair(usize, usize),
}

pub struct Sharing {
    /// The factors of each weight of each set, in the model's order.
    pub factors_of: Vec<Box<[u32]>>,
    /// Whether each factor serves one weight alone, and so is the likeliest to fit noise.
    pub is_narrow: Vec<bool>,
}

impl Sharing {
    pub fn new() -> Self {
        let codes: Vec<[Class; 4]> = Code::all().collect();
        let mut numbers = HashMap::new();
        let mut is_narrow = Vec::new();
        let mut factors_of = Vec::new();
        for set in 0..Model::SETS {
            for index in 0..table::END {
                let (start, parts) = parts(index, &codes);
                let keys = parts
                    .into_iter()
                    .flat_map(|part| [(None, start, part), (Some(set), start, part)]);
                let number = |key: (Option<usize>, usize, Part)| {
                    *numbers.entry(key).or_insert_with(|| {
                        is_narrow.push(matches!(key, (Some(_), _, Part::Whole(_))));
                        is_narrow.len() as u32 - 1
                    })
                };
                factors_of.push(keys.map(number).collect());
            }
        }
        Self { factors_of, is_narrow }
    }
}

/// The start of the weight's table, and its parts.
fn parts(index: usize, codes: &[[Class; 4]]) -> (usize, Vec<Part>) {
    use table::*;
    let starts = [REPLY, FOLLOW_UP, URGENCY, DEFENCE, ATTACK, TEMPO, ENEMY_VALUE, OWN_VALUE];
    let start = starts.into_iter().find(|&start| start <= index).unwrap_or(0);
    let within = index - start;
    let members: Vec<usize> = match start {
        TEMPO => (0..2 * THREAT_BITS).filter(|bit| within >> bit & 1 == 1).collect(),
        // The three coordinates of these tables, kept apart.
        URGENCY | FOLLOW_UP | REPLY => vec![
            within % OFFSETS,
            OFFSETS + within / OFFSETS % RANKS,
            OFFSETS + RANKS + within / OFFSETS / RANKS,
        ],
        _ => codes.get(within).into_iter().flatten().map(|&class| class as usize).collect(),
    };
    let mut parts = vec![Part::Whole(within)];
    for (position, &member) in members.iter().enumerate() {
        parts.push(Part::Single(member));
        parts.extend(members[..position].iter().map(|&other| Part::Pair(other, member)));
    }
    if start == TEMPO {
        // The worth of the move itself.
        parts.push(Part::Single(2 * THREAT_BITS));
    }
    (start, parts)
}
