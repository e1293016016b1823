//! What a match says about a brain that fails, and about results that mislead.

use std::fs;

use serde_json::json;

use crate::bench::{Bench, Run, mock};

#[test]
fn a_forfeit_keeps_its_conversation_and_other_games_only_on_request() {
    let bench = Bench::new();
    let players = [&*mock("--fixed"), &mock("--say 0,6 --say exit"), &mock("")];
    bench.play(&players, "--games 2 --openings book --out out").json();
    let log = bench.read("out/games/000001.log");
    let lines: Vec<&str> = log.lines().skip(3).map(|line| &line[10..]).collect();
    let request = lines.iter().position(|&line| line == "white > TURN 1,0").unwrap();
    assert!(lines[..request].contains(&"black < 1,0"), "{log}");
    assert!(lines[request..].contains(&r"white ! out of \u{1b}[31mcheese"), "{log}");
    assert!(
        log.starts_with("Game 1: mock-brain#1 vs mock-brain#2, white forfeits: after TURN 1,0")
    );
    assert!(!bench.path("out/games/000003.log").exists());

    bench.play(&players, "--games 2 --openings book --out all --log").json();
    assert!(bench.read("all/games/000003.log").contains("black > END"));

    let (_, notes) = bench.play(&players[..2], "--games 2 --openings book").json_and_notes();
    let path = notes.split_once("is in ").unwrap().1.split_once(", and").unwrap().0;
    assert!(fs::read_to_string(path).unwrap().contains("cheese"));
}

#[test]
fn a_brain_that_cannot_play_or_rejects_a_key_is_named_once_before_any_game() {
    let players = ["easy", &mock("--needs book.bin"), &mock("--habit answers-info")];
    let flags = "--games 4 --openings book --info 1:thread_num=0 --name 2:lost --name 3:picky";
    let (summary, notes) = Bench::new().play(&players, flags).json_and_notes();
    assert_eq!(summary["games"], 12);
    let (before, during) = notes.split_once("[1/12]").unwrap();
    for warning in [
        r#"easy rejects an INFO key or value: "MESSAGE ignored INFO: thread_num needs"#,
        "lost failed a trial move, and may forfeit: after START 7 it ended",
        r#"picky rejects an INFO key or value: "UNKNOWN key""#,
    ] {
        assert_eq!(before.matches(warning).count(), 1, "{notes}");
    }
    assert!(!during.contains("rejects"));
}

#[test]
fn games_that_repeat_are_counted_and_warned_of() {
    let bench = Bench::new();
    bench.write("book", "d4\n");
    let players = [&*mock("--fixed"), &mock("--fixed --seed 20")];
    let (summary, notes) =
        bench.play(&players, "--games 8 --openings book --out out").json_and_notes();
    assert_eq!(summary["repeated_games"], 6);
    assert_eq!(notes.matches("games repeat").count(), 1);
    assert!(bench.wuzi("report out").text().contains("Of the 8 games, 6 only repeat"));
    let once = bench.play(&players, "--games 2 --openings book").json();
    assert_eq!((&summary["repeated_pairs"], &once["repeated_pairs"]), (&json!(3), &json!(0)));
    assert_eq!(summary["pairings"][0]["elo"], once["pairings"][0]["elo"]);
    assert_eq!(summary["players"][0]["rating"], once["players"][0]["rating"]);
}

#[test]
fn an_sprt_takes_no_evidence_from_repeats_and_gives_up_on_them() {
    let bench = Bench::new();
    bench.write("book", "d4\n");
    let players = [&*mock("--fixed"), &mock("--say 9,9")];
    let (summary, notes) = bench.play(&players, "--sprt 0,200 --openings book").json_and_notes();
    assert_eq!(
        (&summary["games"], &summary["sprt"]["verdict"]),
        (&json!(42), &json!("inconclusive"))
    );
    assert!(notes.contains("the SPRT stops undecided"), "{notes}");
}

#[test]
fn info_timeout_is_the_limit_that_the_runner_keeps() {
    let flags = "match --json --size 7 --games 2 --openings book --tolerance-ms 0 \
        --turn-ms 1:600000 --nodes 2:1 --info 2:timeout=10";
    let summary = Bench::new().wuzi(flags).args([mock(""), mock("--sleep-ms 100")]).json();
    assert_eq!(summary["players"][1]["forfeits"], json!({ "time": 2 }));
}

#[test]
fn an_increment_is_announced_and_added_to_the_clock() {
    let bench = Bench::new();
    let flags = "--games 2 --openings book --match-ms 600000 --increment-ms 2:1000000";
    bench.play(&[&mock("--log 1"), &mock("--log 2")], flags).json();
    assert!(!bench.read("1").contains("time_increment"));
    let log = bench.read("2");
    let clocks = log.lines().filter_map(|line| line.strip_prefix("INFO time_left ")?.parse().ok());
    assert!(log.contains("INFO time_increment 1000000") && clocks.max() > Some(1_000_000u64));
}

#[test]
fn saved_games_carry_what_the_brain_said_of_each_move() {
    let bench = Bench::new();
    let players = [&*mock("--fixed"), &mock("--fixed --habit evaluates")];
    bench.play(&players, "--games 2 --openings book --out out").json();
    let evaluations = &bench.games("out")[0]["evaluations"];
    assert_eq!(evaluations[3], json!({ "score": "-12", "depth": 3, "line": "1,0 0,0" }));
    assert!(evaluations[2].is_null() && evaluations[4].is_null());
}
