//! A brain that misbehaves loses that game, and the match goes on.

use serde_json::json;

use crate::bench::{Bench, Run, mock};

/// Plays a sound brain against one with `habit`, which must forfeit with both colours.
#[track_caller]
fn assert_forfeits(habit: &str, flags: &str, cause: &str, reason: &str) {
    let bench = Bench::new();
    let flags = format!("--games 2 --out out {flags}");
    let summary = bench.play(&[&mock(""), &mock(habit)], &flags).json();
    assert_eq!(summary["players"][0]["forfeits"], json!({}));
    assert_eq!(summary["players"][1]["forfeits"], json!({ cause: 2 }));
    assert_eq!(summary["pairings"][0]["pairs"], json!([0, 0, 0, 0, 1]));
    for (game, (winner, loser)) in
        bench.games("out").iter().zip([("black", "white"), ("white", "black")])
    {
        assert_eq!((&game["result"], &game["ending"]), (&json!(winner), &json!(cause)));
        let said = game["reason"].as_str().unwrap();
        assert!(said.starts_with(loser) && said.contains(reason), "{said}");
    }
}

const BOOK: &str = "--openings book";

#[test]
fn exiting_loses_and_its_last_words_stay_text() {
    assert_forfeits("--say exit", BOOK, "exit", r#"3), saying "out of \u{1b}[31mcheese""#);
    assert_forfeits("--greet exit", BOOK, "exit", "cheese");
}

#[test]
fn hanging_loses() {
    let flags = "--openings book --turn-ms 2:20 --tolerance-ms 30";
    assert_forfeits("--say hang", flags, "time", "no answer within 50 ms");
}

#[test]
fn hanging_at_the_start_loses() {
    let mute = mock("--greet hang");
    let summary =
        Bench::new().play(&[&mute, &mute], "--games 2 --openings book --start-ms 30").json();
    for player in 0..2 {
        assert_eq!(summary["players"][player]["forfeits"], json!({ "time": 1 }));
    }
}

#[test]
fn overstepping_loses_only_beyond_the_tolerance() {
    let slow = "--sleep-ms 60";
    assert_forfeits(slow, "--openings book --turn-ms 2:10 --tolerance-ms 10", "time", "20 ms");

    let flags = "--games 2 --openings book --turn-ms 2:1 --tolerance-ms 600000";
    let summary = Bench::new().play(&[&mock(""), &mock("--sleep-ms 5")], flags).json();
    assert_eq!(summary["players"][1]["forfeits"], json!({}));
    assert!(summary["players"][1]["mean_move_ms"].as_f64().unwrap() >= 5.0);
}

#[test]
fn the_match_clock_grants_its_tolerance_once() {
    let flags = "--openings book --match-ms 2:10 --tolerance-ms 70";
    assert_forfeits("--sleep-ms 50", flags, "time", "no answer within");
}

#[test]
fn flooding_loses() {
    assert_forfeits("--say flood", BOOK, "flood", "lines without an answer");
    assert_forfeits("--say flood-line", BOOK, "flood", "16 MiB");
}

#[test]
fn nonsense_loses() {
    assert_forfeits("--say SWAP", BOOK, "nonsense", r#""SWAP" where a move was due"#);
    // The brain has two seconds to be heard, or it loses on time instead.
    let flags = "--openings book --concurrency 2 --turn-ms 2:1000";
    assert_forfeits("--say banana", flags, "nonsense", r#"said "banana""#);
}

#[test]
fn an_illegal_move_loses() {
    assert_forfeits("--say 0,0", BOOK, "illegal", "a1 is occupied");
    assert_forfeits("--say 7,0", BOOK, "illegal", "off the board");
    assert_forfeits("--say -1,-1", BOOK, "illegal", "off the board");
}

#[test]
fn a_wrong_step_of_swap2_loses() {
    let bench = Bench::new();
    let players = [mock(r#"--say "1,1 2,2 3,3""#), mock(r#"--say "4,4 5,5 4,4""#)];
    bench.play(&[&players[0], &players[1]], "--swap2 --games 2 --out out").json();
    let games = bench.games("out");
    let too_many =
        r#"white forfeits: after SWAP2BOARD it said "4,4 5,5 4,4" where a step of Swap2 was due"#;
    assert_eq!(games[0]["reason"], too_many);
    assert_eq!(
        games[1]["reason"],
        "black forfeits: after SWAP2BOARD it played 4,4, but e5 is occupied"
    );
}

#[test]
fn the_score_is_also_given_without_forfeits() {
    let bench = Bench::new();
    // a1 is taken in the first opening alone.
    bench.write("book", "a1\nb1\n");
    let players = [
        mock("--say 0,1 --say 1,1 --say 2,1 --say 3,1 --say 4,1"),
        mock("--say 0,0 --say 0,6 --say 2,6 --say 4,6 --say 6,6"),
    ];
    let summary = bench.play(&[&players[0], &players[1]], "--games 4 --openings book").json();
    let pairing = &summary["pairings"][0];
    assert_eq!((&pairing["wins"], &pairing["pairs"]), (&json!(4), &json!([0, 0, 0, 0, 2])));
    let clean = &pairing["without_forfeits"];
    assert_eq!((&clean["wins"], &clean["pairs"]), (&json!(2), &json!([0, 0, 0, 0, 1])));
}

#[test]
fn harmless_habits_change_nothing() {
    let bench = Bench::new();
    let games = |folder: usize, habit: &str| {
        let flags = format!("--games 2 --openings book --seed 1 --concurrency 2 --out {folder}");
        bench.play(&[&mock(""), &mock(habit)], &flags).json();
        bench.games(&folder.to_string())
    };
    let plain = games(0, "");
    for (folder, habit) in (1..).zip(["--quirky", "--habit suggests", "--habit wordy"]) {
        assert_eq!(games(folder, habit), plain, "{habit}");
    }
}

#[test]
fn a_brain_that_refuses_to_start_is_not_waited_for() {
    let refuser = r#"--greet "ERROR only 20x20""#;
    let reason = r#"after START 7 it said "ERROR only 20x20""#;
    assert_forfeits(refuser, "--openings book --start-ms 600000", "nonsense", reason);
}

#[cfg(unix)]
#[test]
fn a_brain_that_the_stopping_signal_ends_does_not_forfeit() {
    let bench = Bench::new();
    // Its first answer, which is all that its trial asks for, is sound.
    let players = [&*mock("--say 0,6 --say interrupt"), &mock("--fixed")];
    let run = bench.play(&players, "--games 2 --openings book --out out").output().unwrap();
    assert_eq!((run.status.code(), bench.games("out").len()), (Some(130), 0));
}
