//! Players are started as given, and nothing that they start outlives the match.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};

use crate::bench::{Background, Bench, Run, mock, wait_until};

#[test]
fn a_command_that_cannot_start_is_an_error_before_any_game() {
    let bench = Bench::new();
    let players = [&mock("--log log"), &mock(""), "no-such-brain --fast"];
    let error = bench.play(&players, "--openings book --out out").error();
    assert!(error.contains(r#"cannot start player 3, no-such-brain: "no-such-brain""#), "{error}");
    assert!(!bench.path("out").exists());
    assert_eq!(fs::read_to_string(bench.path("log")).unwrap_or_default(), "");
}

#[test]
fn a_path_may_hold_spaces_with_or_without_quotes() {
    let bench = Bench::new();
    fs::create_dir(bench.path("my brains")).unwrap();
    let path = bench.path("my brains").join(format!("pbrain-no 1{EXE_SUFFIX}"));
    // A copy could not be run while another test's child still had it open.
    #[cfg(unix)]
    std::os::unix::fs::symlink(mock("").trim(), &path).unwrap();
    #[cfg(windows)]
    fs::copy(mock("").trim(), &path).unwrap();
    let path = path.display();
    let players = [format!("{path} --seed 1"), format!("\"{path}\" --seed 2")];
    let summary = bench.play(&[&players[0], &players[1]], "--games 2 --openings book").json();
    assert_eq!(summary["players"][1]["name"], "no 1#2");
    assert_eq!(
        summary["pairings"][0]["without_forfeits"]["pairs"],
        summary["pairings"][0]["pairs"]
    );
}

/// Whether the brain or its child is alive, by the lock that both hold.
fn is_held(bench: &Bench) -> bool {
    File::open(bench.path("lock")).unwrap().try_lock().is_err()
}

/// A match that is stuck in its first game, with a brain that has a child.
fn stuck_match(bench: &Bench) -> Background {
    bench.write("lock", "");
    bench.write("log", "");
    let players = [&*mock("--say 0,6 --say hang --hold lock --log log"), &mock("--fixed")];
    let run = bench.play(&players, "--openings book").in_background();
    wait_until(|| bench.read("log").contains("TURN"));
    assert!(is_held(bench));
    run
}

#[test]
fn nothing_outlives_a_match_that_ends() {
    let bench = Bench::new();
    bench.write("lock", "");
    let summary =
        bench.play(&[&mock("--hold lock"), &mock("")], "--games 2 --openings book").json();
    assert_eq!(summary["players"][0]["forfeits"], serde_json::json!({}));
    wait_until(|| !is_held(&bench));
}

#[test]
fn nothing_outlives_a_match_that_is_killed() {
    let bench = Bench::new();
    drop(stuck_match(&bench));
    wait_until(|| !is_held(&bench));
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_result_so_far_and_leaves_nothing_behind() {
    let bench = Bench::new();
    let Background(run) = &mut stuck_match(&bench);
    // SAFETY: the call takes no pointers.
    assert_eq!(unsafe { libc::kill(run.id().cast_signed(), libc::SIGINT) }, 0);
    let summary: serde_json::Value = serde_json::from_reader(run.stdout.take().unwrap()).unwrap();
    assert_eq!(summary["games"], 0);
    assert_eq!(run.wait().unwrap().code(), Some(130));
    wait_until(|| !is_held(&bench));
}

#[cfg(unix)]
#[test]
fn suspending_the_runner_forfeits_nobody() {
    let bench = Bench::new();
    bench.write("log", "");
    let slow = mock("--fixed --sleep-ms 200 --log log");
    let flags = "--games 2 --openings book --turn-ms 1:1 --tolerance-ms 3000";
    let Background(run) =
        &mut bench.play(&[&slow, &mock("--fixed --seed 20")], flags).in_background();
    wait_until(|| bench.read("log").contains("TURN"));
    for (signal, seconds) in [(libc::SIGSTOP, 4), (libc::SIGCONT, 0)] {
        // SAFETY: the call takes no pointers.
        assert_eq!(unsafe { libc::kill(run.id().cast_signed(), signal) }, 0);
        std::thread::sleep(std::time::Duration::from_secs(seconds));
    }
    let summary: serde_json::Value = serde_json::from_reader(run.stdout.take().unwrap()).unwrap();
    assert_eq!(summary["players"][0]["forfeits"], serde_json::json!({}));
}

#[test]
fn another_brain_gets_its_pauses_unasked() {
    let bench = Bench::new();
    let line = "match --size 7 --games 2 --turn-ms 600000 --openings book --out out --log easy";
    bench.wuzi(line).arg(mock("")).text();
    let log = bench.read("out/games/000001.log");
    let times = |text: &str| {
        let lines = log.lines().filter(|line| line.contains(text));
        Vec::from_iter(lines.map(|line| line[..9].trim().parse::<f64>().unwrap()))
    };
    assert!(times("white > BOARD")[0] - times("white < OK")[0] > 0.498, "{log}");
    assert!(times("white > TURN")[0] - times("white > DONE")[0] > 0.008, "{log}");
}
