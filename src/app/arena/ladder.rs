//! The measured strength of wuzi's levels, on which ratings are anchored.

use super::player::{Launch, Player};
use crate::game::Rule;
use crate::strategy::{Difficulty, Style};

/// Each level's Elo above `easy`. docs/strength.md says how they were measured.
const LADDER: &[(Difficulty, f64)] = &[
    (Difficulty::Beginner, -290.0),
    (Difficulty::Easy, 0.0),
    (Difficulty::Normal, 360.0),
    (Difficulty::Hard, 820.0),
    // The numbered strengths, in rising order.
    (Difficulty::Strength(0), -30.0),
    (Difficulty::Strength(10), 110.0),
    (Difficulty::Strength(20), 300.0),
    (Difficulty::Strength(25), 450.0),
    (Difficulty::Strength(30), 640.0),
    (Difficulty::Strength(35), 850.0),
    (Difficulty::Strength(40), 1180.0),
    (Difficulty::Strength(50), 1470.0),
    (Difficulty::Strength(60), 1780.0),
    (Difficulty::Strength(70), 2080.0),
    (Difficulty::Strength(80), 2370.0),
];
/// The rule and the board's side with which the ladder was measured.
pub const LEAGUE: (Rule, usize) = (Rule::Freestyle, 15);

/// A speed that even a slow machine reaches.
const NODES_PER_MS: u64 = 400;
/// The moves among which a match clock must be shared.
const MOVES_A_GAME: u64 = 40;

/// The measured levels and their ratings.
pub fn rungs() -> impl Iterator<Item = (Difficulty, f64)> {
    LADDER.iter().copied()
}

/// The rating of `player`, if it is a level of the ladder and no limit weakens it.
pub fn anchor(player: &Player) -> Option<f64> {
    let Launch::Difficulty(name) = &player.launch else { return None };
    let level = name.parse().ok()?;
    let nodes = match level {
        Difficulty::Hard => Style::HARD.max_nodes,
        Difficulty::Strength(setting) => Style::dial(setting).max_nodes,
        _ => 0,
    };
    let is_harmless = |(key, value): (&String, &String)| match key.as_str() {
        "max_node" => value.parse().is_ok_and(|limit: u64| limit >= nodes),
        "seed" | "thread_num" | "max_memory" | "hash_size" => true,
        "timeout" => value.trim().parse() == Ok(player.turn_ms),
        _ => false,
    };
    let share = |ms| ms / MOVES_A_GAME + player.increment_ms.unwrap_or(0);
    let turn_ms = player.match_ms.map_or(player.turn_ms, |ms| share(ms).min(player.turn_ms));
    let has_time = turn_ms.saturating_mul(NODES_PER_MS) >= nodes;
    rating_of(level).filter(|_| has_time && player.info.iter().all(is_harmless))
}

/// The rating of a level. A strength between two measured ones is interpolated linearly.
fn rating_of(level: Difficulty) -> Option<f64> {
    let Difficulty::Strength(setting) = level else {
        return rungs().find(|rung| rung.0 == level).map(|rung| rung.1);
    };
    let dial = Vec::from_iter(rungs().filter_map(|rung| match rung {
        (Difficulty::Strength(setting), elo) => Some((setting, elo)),
        _ => None,
    }));
    let &[(from, low), (to, high)] = dial.array_windows().find(|[_, upper]| setting <= upper.0)?;
    Some(low + (high - low) * f64::from(setting - from) / f64::from(to - from))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn level(name: &str) -> Player {
        Player { launch: Launch::Difficulty(name.into()), turn_ms: 300, ..Player::running("") }
    }

    #[test]
    fn the_dial_rises_through_its_measured_settings() {
        let dial = Vec::from_iter((0..=80).flat_map(|it| rating_of(Difficulty::Strength(it))));
        assert!(dial.len() == 81 && dial.is_sorted_by(|a, b| a < b));
        for (difficulty, elo) in rungs() {
            assert_eq!(anchor(&level(&difficulty.to_string())), Some(elo));
        }
    }

    #[test]
    fn only_an_unhindered_level_is_an_anchor() {
        let with = |key: &str, value: &str| Player {
            info: [(key.into(), value.into())].into(),
            ..level("hard")
        };
        assert!(anchor(&with("max_node", "800")).is_some());
        for player in [
            level("hell"),
            level("random"),
            Player::running("hard"),
            with("max_node", "799"),
            with("difficulty", "easy"),
            with("timeout", "1"),
            Player { turn_ms: 5, ..level("strength80") },
            Player { match_ms: Some(200), ..level("strength80") },
        ] {
            assert_eq!(anchor(&player), None, "{player:?}");
        }
    }
}
