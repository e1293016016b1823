//! Runs the examples of docs/scripting.md that use pipes. The module's have tests of their own.

use std::path::Path;
use std::process::Command;
use std::{env, iter};

use wuzi::{Game, Point, Rule, Size};

/// What the first example in `language` prints when `interpreter` runs it.
fn run_example(language: &str, interpreter: &str) -> String {
    let page = include_str!("../docs/scripting.md").replace("\r\n", "\n");
    let (_, section) = page.split_once("## Without the module").unwrap();
    let (_, rest) = section.split_once(&format!("```{language}\n")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("example");
    std::fs::write(&script, rest.split_once("```").unwrap().0).unwrap();

    let programs = Path::new(env!("CARGO_BIN_EXE_pbrain-wuzi")).parent().unwrap().to_owned();
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(iter::once(programs).chain(env::split_paths(&path))).unwrap();
    let run =
        Command::new(interpreter).arg(script).env("PATH", path).env_remove("RUST_LOG").output();
    let output = run.unwrap_or_else(|error| panic!("this test needs {interpreter}: {error}"));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

fn point(line: &str) -> Point {
    let (x, y) = line.split_once(',').unwrap();
    Point::new(x.parse().unwrap(), y.parse().unwrap())
}

/// Checks that `output` is a whole legal game and its true result.
fn assert_whole_game(output: &str) {
    let mut lines = output.lines();
    let result = lines.next_back().unwrap();
    let mut game = Game::new(Size::default(), Rule::Freestyle);
    lines.for_each(|line| game.play(point(line)).unwrap());
    let winner = game.outcome().expect("the game is over").winner();
    assert_eq!(result, winner.map_or("draw".to_owned(), |side| format!("{side} wins")));
}

#[cfg(unix)]
#[test]
fn one_question_gets_one_move() {
    let output = run_example("sh", "sh");
    let (started, reply) = output.trim().split_once('\n').unwrap();
    assert_eq!(started, "OK");
    assert!(Size::default().contains(point(reply)));
}

#[cfg(unix)]
#[test]
fn bash_plays_a_game_to_its_end() {
    assert_whole_game(&run_example("bash", "bash"));
}

#[test]
fn python_plays_a_game_to_its_end() {
    assert_whole_game(&run_example("python", if cfg!(windows) { "python" } else { "python3" }));
}
