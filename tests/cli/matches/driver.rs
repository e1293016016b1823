//! The public driver of a brain, as a program outside the crate uses it.

use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use wuzi::driver::{Brain, BrainError, Cause, Settings};
use wuzi::{Game, Point, Rule, Size};

use crate::bench::mock;

fn patient() -> Settings {
    let mut settings = Settings::default();
    settings.turn = Duration::from_secs(600);
    settings
}

fn empty_board() -> Game {
    Game::new(Size::square(7).unwrap(), Rule::Freestyle)
}

#[test]
fn a_brain_is_told_any_position_and_outlives_the_thread_that_launched_it() {
    let launch = || Brain::launch_line(&mock("--fixed --habit evaluates"), None, patient());
    let mut brain = thread::spawn(launch).join().unwrap().unwrap();
    let mut game = empty_board();
    let first = brain.ask_move(&game).unwrap();
    assert_eq!(first.evaluation.to_string(), "score -12, depth 3, line 0,0 0,0");
    game.play(first.point).unwrap();
    game.play(Point::new(1, 0)).unwrap();
    assert_eq!(brain.ask_move(&game).unwrap().point, Point::new(2, 0));
    game.undo();
    assert_eq!(brain.ask_move(&game).unwrap().point, Point::new(1, 0));
    brain.end();

    let conversation = brain.conversation();
    let sent = conversation.lines().filter_map(|line| Some(line.split_once("> ")?.1));
    let sent: Vec<&str> = sent.filter(|line| !line.starts_with("INFO")).collect();
    assert_eq!(sent, ["START 7", "BEGIN", "TURN 1,0", "BOARD", "0,0,2", "DONE", "END"]);
}

#[test]
fn a_forfeit_or_a_stop_is_an_error_and_ends_the_brains_play() {
    let mut brain = Brain::launch_line(&mock("--say 9,9"), None, patient()).unwrap();
    let Err(BrainError::Forfeit(forfeit)) = brain.ask_move(&empty_board()) else { panic!() };
    assert_eq!((forfeit.cause, forfeit.request.as_str()), (Cause::Illegal, "BEGIN"));
    assert!(matches!(brain.ask_move(&empty_board()), Err(BrainError::OutOfPlay)));

    let settings = patient();
    let stop = settings.stop.clone();
    let mut brain = Brain::launch_line(&mock("--say hang"), None, settings).unwrap();
    let waiting = thread::spawn(move || brain.ask_move(&empty_board()));
    stop.store(true, Ordering::Relaxed);
    assert!(matches!(waiting.join().unwrap(), Err(BrainError::Stopped)));

    let missing = Brain::launch_line("no-such-brain", None, patient());
    assert!(matches!(missing, Err(BrainError::Launch { .. })));
}
