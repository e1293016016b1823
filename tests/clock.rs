//! How `hell` spends a tournament's match time: its logged games, replayed on a clock that counts nodes.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use wuzi::record::parse_pos;
use wuzi::{Difficulty, Engine, Game, Limits, Request, Size};

/// The search reads the clock every few hundred nodes, so a match lasts about half a million.
const READINGS_IN_A_MATCH: u32 = 2_000;
/// With fewer, a search could overstep a short turn between two readings.
const READINGS_IN_A_TURN: u32 = 210;
/// The stones that the organisers place.
const OPENING: usize = 5;

/// What each of one side's first forty moves took.
fn replay(league: &str, turn: Duration, mut time_left: Duration) -> Vec<Duration> {
    let mut games = include_str!("clock/games.txt").lines();
    let line = games.find(|line| line.starts_with(league)).unwrap();
    let [rule, side, moves] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
    let (size, moves) = (Size::square(side.parse().unwrap()).unwrap(), parse_pos(moves).unwrap());
    let (mut engine, readings) = (Engine::new(Difficulty::Hell), AtomicU32::new(0));
    let tick = (time_left / READINGS_IN_A_MATCH).min(turn / READINGS_IN_A_TURN);
    engine.set_clock(move || tick * readings.fetch_add(1, Relaxed));
    engine.set_seed(1);
    engine.set_hash_size(Some(4 << 20));
    let think = |stones| {
        let game = Game::from_moves(size, rule.parse().unwrap(), &moves[..stones]).unwrap();
        let request = Request::play(Limits::default().with_turn(turn).with_time_left(time_left));
        let taken = engine.search(&game, &request, |_| {}).unwrap().elapsed;
        time_left = time_left.saturating_sub(taken);
        taken
    };
    (OPENING..moves.len().min(OPENING + 2 * 40)).step_by(2).map(think).collect()
}

/// Games between strong players are about half decided by a side's twentieth move.
fn check_spending(league: &str, turn_seconds: u64, match_seconds: u64) {
    let (turn, whole) = (Duration::from_secs(turn_seconds), Duration::from_secs(match_seconds));
    let times = replay(league, turn, whole);
    let share = |moves| times.iter().take(moves).sum::<Duration>().div_duration_f64(whole);
    assert!(times.iter().all(|&time| time <= turn.min(whole / 5)), "{times:.1?}");
    assert!((0.4..0.75).contains(&share(20)) && share(40) < 0.97, "{times:.1?}");
}

#[test]
fn fastgame() {
    check_spending("freestyle", 5, 120);
}

#[test]
fn a_lower_group() {
    check_spending("standard", 30, 180);
}

#[test]
fn a_top_group() {
    check_spending("renju", 300, 1000);
    check_spending("caro", 300, 1000);
}
