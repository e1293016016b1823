//! The factors of the tables' weights. Each exists once for all rules, and once more for each set
//! of tables.

use crate::app::train::fit::sharing::{Pace, Part, Sharing};
use crate::eval::features::{OFFSETS, RANKS, THREAT_BITS, table};
use crate::eval::sets;

/// A position sums about a hundred values but a move only five logits, so values take smaller steps.
const VALUE_RATE: f32 = 0.002;
const POLICY_RATE: f32 = 0.01;
/// A factor that serves one weight alone is the likeliest to fit noise.
const NARROW_DECAY: f32 = 4.0;
const BROAD_DECAY: f32 = 0.5;

pub fn sharing() -> Sharing {
    let factors = |set: usize, index: usize| {
        let (start, parts) = parts(index);
        let rate = if start < table::ATTACK { VALUE_RATE } else { POLICY_RATE };
        let factor = |(owner, part): (Option<usize>, Part)| {
            let is_narrow = owner.is_some() && matches!(part, Part::Whole(_));
            let decay = if is_narrow { NARROW_DECAY } else { BROAD_DECAY };
            ((owner, start, part), Pace { rate, decay, epsilon: 0.3 })
        };
        parts.into_iter().flat_map(|part| [(None, part), (Some(set), part)]).map(factor).collect()
    };
    Sharing::new(
        (0..sets::COUNT).flat_map(|set| (0..table::END).map(move |index| factors(set, index))),
    )
}

/// The start of the weight's table, and its parts.
fn parts(index: usize) -> (usize, Vec<Part>) {
    use table::*;
    let starts = [REPLY, FOLLOW_UP, URGENCY, DEFENCE, ATTACK, TEMPO, ENEMY_VALUE, OWN_VALUE];
    let start = starts.into_iter().find(|&start| start <= index).unwrap_or(0);
    let within = index - start;
    let parts = match start {
        OWN_VALUE | ENEMY_VALUE => Part::of_valued_code(within),
        ATTACK | DEFENCE => Part::of_code(within),
        TEMPO => {
            let threats: Vec<_> =
                (0..2 * THREAT_BITS).filter(|bit| within >> bit & 1 == 1).collect();
            let the_move_itself = Part::Single(2 * THREAT_BITS);
            [Part::of(within, &threats), vec![the_move_itself]].concat()
        }
        // These tables have three coordinates. Each gets its own range of numbers.
        _ => Part::of(
            within,
            &[
                within % OFFSETS,
                OFFSETS + within / OFFSETS % RANKS,
                OFFSETS + RANKS + within / OFFSETS / RANKS,
            ],
        ),
    };
    (start, parts)
}
