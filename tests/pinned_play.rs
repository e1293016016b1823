//! Play that must not change unseen. Saved matches rely on the seeded games for good; the bench
//! count moves only in a commit that changes the full search, and gives its match.

use std::process::Command;

use wuzi::{Difficulty, Engine, Game, Limits, Rule, Size};

const BENCH_NODES: u64 = 1_025_909;

fn wuzi(arguments: &str) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_wuzi")).args(arguments.split(' ')).output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

/// The first moves of a level against itself.
fn seeded_game(rule: Rule, difficulty: Difficulty) -> String {
    let (mut game, mut engine) = (Game::new(Size::default(), rule), Engine::new(difficulty));
    engine.set_seed(7);
    while game.outcome().is_none() && game.moves().len() < 30 {
        // Never the limit that binds: it only keeps the clock out of the game.
        let point = engine.choose_move(&game, Limits::default().with_nodes(1 << 30)).unwrap();
        game.play(point).unwrap();
    }
    game.moves().iter().map(ToString::to_string).collect()
}

#[test]
fn the_bench_count_is_the_one_that_was_matched() {
    let output = wuzi("bench");
    let total = output.lines().last().unwrap();
    assert!(total.starts_with(&format!("{BENCH_NODES} nodes")), "{total}");
}

#[test]
fn the_lower_levels_play_their_seeded_games_as_released() {
    for line in include_str!("pinned_play/games.txt").lines() {
        let [rule, level, moves] = line.split(' ').collect::<Vec<_>>()[..] else { panic!() };
        assert_eq!(seeded_game(rule.parse().unwrap(), level.parse().unwrap()), moves, "{line}");
    }
}

#[test]
fn a_seed_gives_the_openings_that_it_gave_when_released() {
    for line in include_str!("pinned_play/openings.txt").lines() {
        let (rule, expected) = line.split_once(' ').unwrap();
        let openings = wuzi(&format!("openings --count 3 --seed 7 --rule {rule}"));
        assert_eq!(openings.lines().collect::<Vec<_>>().join(" "), expected, "{rule}");
    }
}
