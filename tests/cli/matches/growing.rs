//! Tournaments from a roster, and saved matches that change.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::bench::{Bench, Run, mock, wait_until, without_times};

/// A roster's entry for a mock brain that uses no seed, and runs in a folder of its own.
fn entry(bench: &Bench, name: &str, flags: &str) -> String {
    fs::create_dir_all(bench.path("class").join(name)).unwrap();
    let command = mock(&format!("--fixed {flags}"));
    format!("[[player]]\nname = '{name}'\nfolder = '{name}'\ncommand = '{command}'\n")
}

fn tournament(bench: &Bench, entries: &[&str], flags: &str) -> Command {
    bench.write("class/roster.toml", &entries.concat());
    bench.play(&[], &format!("--roster class/roster.toml --openings book --seed 1 {flags}"))
}

fn column(summary: &Value, field: &str) -> Value {
    summary["players"].as_array().unwrap().iter().map(|player| player[field].clone()).collect()
}

#[test]
fn a_tournament_that_grows_is_mended_and_is_killed_ends_as_a_fresh_one() {
    let bench = Bench::new();
    let [ada, bob, cyd, dee, eve] = [
        ("ada", "--seed 3"),
        ("bob", "--seed 11 --needs book.bin"),
        ("cyd", "--say 0,6 --say 9,9"),
        ("dee", "--seed 17"),
        ("eve", "--seed 8 --habit suggests"),
    ]
    .map(|(name, flags)| entry(&bench, name, flags));
    let first = tournament(&bench, &[&ada, &bob, &cyd, &dee], "--games 2 --out cup").json();
    assert_eq!(column(&first, "forfeits")[1], json!({ "exit": 6 }));
    let saved = bench.games("cup");

    let all = [&*ada, &bob, &eve, &cyd, &dee];
    let (_, notes) = tournament(&bench, &all, "--out cup").json_and_notes();
    assert!(notes.contains("Added eve\nResuming after 12 of 20 games"), "{notes}");

    bench.write("class/bob/book.bin", "");
    let flags = "--games 4 --out cup --replay bob --start-pause-ms 100";
    let run = tournament(&bench, &all, flags).in_background();
    wait_until(|| bench.read("cup/results.jsonl").lines().count() > 23);
    drop(run);
    let resumed = tournament(&bench, &all, "--out cup --concurrency 2").json();
    let fresh = tournament(&bench, &all, "--games 4 --concurrency 2").json();
    assert_eq!((&resumed["games"], &column(&resumed, "forfeits")[1]), (&json!(40), &json!({})));
    assert_eq!(bench.wuzi("report --json cup").json(), resumed);
    assert_eq!(without_times(resumed), without_times(fresh));
    assert_eq!(bench.games("cup")[..12], saved);
}

#[test]
fn a_player_is_renamed_dropped_and_brought_back_with_no_game_played() {
    let bench = Bench::new();
    let [ada, bob, cyd] = ["ada", "bob", "cyd"].map(|name| entry(&bench, name, "--log log"));
    let whole = tournament(&bench, &[&ada, &bob, &cyd], "--games 2 --out cup").json();
    let (saved, log) = (bench.games("cup"), bench.read("class/ada/log"));

    // A second name for the file shows whether it is written in place, where a kill would ruin it.
    fs::hard_link(bench.path("cup/games/000001.sgf"), bench.path("before.sgf")).unwrap();
    let rob = bob.replace("name = 'bob'", "name = 'rob'");
    let renamed = tournament(&bench, &[&ada, &rob, &cyd], "--out cup").json();
    assert_eq!(column(&renamed, "name"), json!(["ada", "rob", "cyd"]));
    assert!(bench.read("cup/games/000001.sgf").contains("PW[rob]"));
    assert!(bench.read("before.sgf").contains("PW[bob]"));

    assert!(tournament(&bench, &[&ada, &cyd], "--out cup").error().contains(r#"--drop "rob""#));
    assert!(tournament(&bench, &[&ada, &cyd], "--out cup --drop x").error().contains("no player"));
    for entries in [&[&*ada, &cyd][..], &[&ada, &rob, &cyd]] {
        let dropped = tournament(&bench, entries, "--out cup --drop rob").json();
        assert_eq!(
            (&dropped["games"], column(&dropped, "name")),
            (&json!(2), json!(["ada", "cyd"]))
        );
    }
    let back = tournament(&bench, &[&ada, &rob, &cyd], "--out cup").json();
    assert_eq!(column(&back, "points"), column(&whole, "points"));
    assert_eq!((bench.games("cup"), bench.read("class/ada/log")), (saved, log));
}

#[test]
fn a_changed_player_must_be_replayed_and_games_cannot_shrink() {
    let bench = Bench::new();
    let [ada, bob] = ["ada", "bob"].map(|name| entry(&bench, name, ""));
    tournament(&bench, &[&ada, &bob], "--games 4 --out cup").json();
    assert!(tournament(&bench, &[&ada, &bob], "--games 2 --out cup").error().contains("only grow"));
    let mended = entry(&bench, "ada", "--seed 9");
    assert!(
        tournament(&bench, &[&mended, &bob], "--out cup").error().contains(r#"--replay "ada""#)
    );
    let summary = tournament(&bench, &[&mended, &bob], "--out cup --replay ada").json();
    assert_eq!(summary["pairings"][0]["players"], json!(["ada", "bob"]));
    assert_eq!((&summary["games"], bench.games("cup").len()), (&json!(4), 8));
}

#[test]
fn a_gauntlet_plays_only_its_seeds_games_and_can_become_a_round_robin() {
    let bench = Bench::new();
    let players = [&*mock("--seed 1"), &mock("--seed 2"), &mock("--seed 3"), &mock("--seed 4")];
    for (flags, games, ranked_by) in [
        ("--gauntlet", [6, 2, 2, 2], "rating"),
        ("--gauntlet=2", [6, 6, 4, 4], "rating"),
        ("", [6, 6, 6, 6], "points"),
    ] {
        let summary =
            bench.play(&players, &format!("--games 2 --openings book --out out {flags}")).json();
        assert_eq!(
            (column(&summary, "games"), &summary["ranked_by"]),
            (json!(games), &json!(ranked_by))
        );
    }
    assert_eq!(bench.games("out").len(), 12);
}

#[test]
fn a_folder_of_version_1_keeps_its_numbering_and_games_as_it_grows() {
    let bench = Bench::new();
    fs::create_dir(bench.path("old")).unwrap();
    bench.write("old/results.jsonl", include_str!("released/version1.jsonl"));
    let saved = bench.games("old");
    let grown = bench.wuzi("match random easy normal --size 9 --out old --json").json();
    assert_eq!((&grown["games"], &bench.games("old")[..3]), (&json!(12), &saved[..]));
}

#[test]
fn a_players_own_terms_come_before_the_flags_for_all_and_those_before_the_defaults() {
    let bench = Bench::new();
    let [ada, bob, cyd] = ["ada", "bob", "cyd"].map(|name| entry(&bench, name, "--log log"));
    let defaults = "\u{feff}[defaults]\r\nnodes = 1\r\ninfo = { pondering = false }\r\n";
    let entries = [defaults, &ada, &bob, "nodes = 3\n", &cyd, "nodes = 3\ninfo.Book = 'a b'\n"];
    tournament(&bench, &entries, "--games 2 --nodes 2 --nodes 3:4").json();
    for (name, keys) in
        [("ada", "max_node 2"), ("bob", "max_node 3"), ("cyd", "book a b\nINFO max_node 4")]
    {
        let log = bench.read(&format!("class/{name}/log"));
        assert!(log.contains(&format!("INFO {keys}\nINFO pondering 0\n")), "{log}");
    }
}

#[test]
fn a_brain_whose_file_has_changed_does_not_inherit_its_games() {
    let bench = Bench::new();
    let players = [&*mock("--needs weights"), "easy"];
    let play = |flags| bench.play(&players, &format!("--games 2 --openings book --seed 1 {flags}"));
    bench.write("weights", "first");
    play("--out a").json();
    bench.write("weights", "first");
    play("--out a").json();
    bench.write("weights", "second");
    let (saved, error) = (bench.read("a/results.jsonl"), play("--out a").error());
    assert!(error.contains(r#""weights" has changed"#) && error.contains("--replay"), "{error}");
    assert_eq!(bench.read("a/results.jsonl"), saved);

    play("--out b").json();
    assert!(bench.wuzi("report a b").error().contains("played with another"));
    assert_eq!(bench.wuzi("report a b --keep mock-brain --json").json()["games"], 2);
    for (weights, flags, games) in
        [("third", "--out a --keep mock-brain", 2), ("fourth", "--out a --replay mock-brain", 4)]
    {
        bench.write("weights", weights);
        play(flags).json();
        play("--out a").json();
        assert_eq!(bench.games("a").len(), games);
    }
}

#[cfg(unix)]
#[test]
fn a_match_stops_when_a_script_changes_under_it() {
    let bench = Bench::new();
    bench.write("brain.sh", &format!("{}\n", mock("")));
    let flags = "--games 1000000 --openings book --out out";
    let run = &mut bench.play(&["sh brain.sh", "easy"], flags).in_background();
    wait_until(|| bench.path("out/games/000002.sgf").exists());
    bench.write("brain.sh", &format!("{}\n", mock("--fixed")));
    wait_until(|| run.0.try_wait().unwrap().is_some());
    assert_eq!(run.0.wait().unwrap().code(), Some(1));
}

#[test]
fn a_newcomer_is_not_dropped_in_place_of_a_player_with_its_name_or_command() {
    for (newcomer, flags, name) in [("normal", "--name 3:B", "B#3"), ("easy", "--name 3:C", "C")] {
        let bench = Bench::new();
        let play = |third, flags: &str| {
            let flags = format!("--games 2 --openings book --out cup {flags}");
            bench.play(&["random", &mock(""), third], &flags).json()
        };
        play("easy", "--name 3:B");
        for _ in 0..2 {
            let summary = play(newcomer, &format!("{flags} --drop B"));
            assert_eq!(column(&summary, "name"), json!(["random", "mock-brain", name]));
            assert_eq!(bench.games("cup").len(), 10);
        }
    }
}
