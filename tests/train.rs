//! `wuzi train`, end to end and tiny.
#![cfg(feature = "train")]

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

fn train(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wuzi"));
    command.current_dir(folder).arg("train").args(arguments.split(' ')).output().unwrap()
}

fn succeed(folder: &Path, arguments: &str) -> String {
    let output = train(folder, arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_generation_from_nothing_wins_its_match_and_the_brain_loads_it() {
    let folder = tempfile::tempdir().unwrap();
    let arguments =
        "generation --model none --data games --games 250 --nodes 200 --epochs 40 --pairs 60";
    let log = succeed(folder.path(), &format!("{arguments} --leagues freestyle --out new.model"));
    assert!(log.contains("Held-out loss") && log.contains("Elo +"), "{log}");

    let launch = |model: &str| {
        let mut brain = Command::new(env!("CARGO_BIN_EXE_pbrain-wuzi"));
        brain.current_dir(folder.path()).args(["--model", model]).output().unwrap()
    };
    assert!(launch("new.model").status.success());
    let bytes = fs::read(folder.path().join("new.model")).unwrap();
    fs::write(folder.path().join("short.model"), &bytes[..1000]).unwrap();
    let error = String::from_utf8(launch("short.model").stderr).unwrap();
    assert!(error.contains("short.model") && error.contains("truncated"), "{error}");
}

#[test]
fn a_model_that_does_not_win_is_not_promoted() {
    let folder = tempfile::tempdir().unwrap();
    let output = train(
        folder.path(),
        "generation --data games --games 40 --nodes 50 --epochs 0 --pairs 4 --out new.model",
    );
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("not shown to be stronger"),
        "{output:?}"
    );
    assert!(!output.status.success() && !folder.path().join("new.model").exists());
}

#[test]
fn each_generation_plays_new_games_unless_it_is_given_a_seed() {
    let folder = tempfile::tempdir().unwrap();
    let plays = |seed: &str| {
        let sizes = "--games 3 --nodes 50 --epochs 0 --pairs 1";
        let output =
            train(folder.path(), &format!("generation --data games --out m {sizes}{seed}"));
        let log = String::from_utf8(output.stdout).unwrap();
        log.split(' ').nth(1).unwrap().parse::<u32>().unwrap() > 0
    };
    assert_eq!([plays(""), plays(""), plays(" --seed 1")], [true, true, false]);
}

#[test]
fn shards_and_resumed_runs_add_up_to_the_whole() {
    let folder = tempfile::tempdir().unwrap();
    let positions = |arguments: &str| -> u64 {
        let log = succeed(folder.path(), &format!("play --nodes 100 --seed 7 {arguments}"));
        log.split(' ').nth(1).unwrap().parse().unwrap()
    };
    let whole = positions("--data whole --games 6");
    assert_eq!(
        whole,
        positions("--data parts --games 6 --shard 1/2")
            + positions("--data parts --games 6 --shard 2/2")
    );
    assert_eq!(
        whole,
        positions("--data resumed --games 2")
            + positions("--data resumed --games 6 --concurrency 2")
    );
}

#[test]
fn tuning_prints_constants_that_the_gate_accepts() {
    let folder = tempfile::tempdir().unwrap();
    let tuned = succeed(folder.path(), "tune --pairs 4 --nodes 100");
    let output =
        train(folder.path(), &format!("gate --pairs 2 --nodes 100 --set {}", tuned.trim()));
    assert!(String::from_utf8_lossy(&output.stdout).contains("in 4 games"), "{output:?}");
}

#[test]
fn a_new_network_lowers_the_tables_loss_and_fitting_tables_drops_it() {
    let folder = tempfile::tempdir().unwrap();
    succeed(
        folder.path(),
        "play --model none --data games --games 200 --nodes 100 --leagues standard",
    );
    let log = succeed(
        folder.path(),
        "fit games --model none --part network --epochs 10 --out network.model",
    );
    let losses: Vec<f64> = log
        .split([' ', ',', ';', '\n'])
        .filter(|word| word.contains('.'))
        .flat_map(str::parse)
        .collect();
    let [value_before, policy_before, value_after, policy_after] = losses[..] else {
        panic!("{log}")
    };
    assert!(value_after < value_before && policy_after < policy_before, "{log}");

    let size_after = |arguments: &str| {
        succeed(folder.path(), &format!("fit games --epochs 1 --out next.model {arguments}"));
        fs::read(folder.path().join("next.model")).unwrap().len()
    };
    assert!(size_after("--model network.model") > 2_000_000);
    assert!(size_after("--model network.model --part tables") < 500_000);
}

#[test]
fn the_gate_can_give_each_move_a_time() {
    let output = train(Path::new("."), "gate --pairs 1 --turn-ms 1 --leagues freestyle");
    assert!(
        String::from_utf8_lossy(&output.stdout).contains("in 2 games at 1 ms a move"),
        "{output:?}"
    );
}
