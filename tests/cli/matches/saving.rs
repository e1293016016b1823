//! Saved matches: resuming, shards and reports.

use std::fs;
use std::process::Command;

use crate::bench::{Bench, Run, mock, wait_until, without_times};

fn random_match(bench: &Bench, flags: &str) -> Command {
    bench.play(&[&mock(""), &mock("")], &format!("--openings book {flags}"))
}

#[test]
fn a_killed_match_carries_on_with_no_game_lost_or_counted_twice() {
    let bench = Bench::new();
    let flags = "--games 20 --concurrency 2 --out parts";
    let run = random_match(&bench, &format!("{flags} --start-pause-ms 200")).in_background();
    wait_until(|| bench.path("parts/games/000004.sgf").exists());
    drop(run);
    // As if it had died in the middle of a line, too.
    let saved = bench.read("parts/results.jsonl");
    bench.write("parts/results.jsonl", &format!("{saved}{{\"game\":9,\"bla"));

    let resumed = random_match(&bench, flags).json();
    assert!(bench.read("parts/results.jsonl").starts_with(&saved));
    let flags = format!("--games 20 --out whole --seed {}", resumed["seed"]);
    assert_eq!(without_times(resumed), without_times(random_match(&bench, &flags).json()));
    assert_eq!(bench.games("parts"), bench.games("whole"));
    assert_eq!(fs::read_dir(bench.path("parts/games")).unwrap().count(), 40);
}

#[test]
fn a_finished_match_is_only_reported_again() {
    let bench = Bench::new();
    let summary = random_match(&bench, "--games 4 --out out").json();
    assert_eq!(random_match(&bench, "--games 4 --out out").json(), summary);
    assert_eq!(bench.wuzi("report --json out").json(), summary);
}

#[test]
fn shards_add_up_to_the_whole_match() {
    let bench = Bench::new();
    let brain = mock("");
    let play = |flags: &str| {
        bench.play(&[&brain, &brain, &brain], &format!("--games 4 --openings book {flags}")).json()
    };
    let whole = play("--seed 0 --out whole --concurrency 3");
    let mut games = Vec::new();
    for shard in 1..=4 {
        play(&format!("--shard {shard}/4 --out {shard}"));
        games.extend(bench.games(&shard.to_string()));
    }
    games.sort_by_key(|game| game["game"].as_u64());
    assert_eq!(games, bench.games("whole"));
    let merged = bench.wuzi("report --json 3 1 4 2 1").json();
    assert_eq!(without_times(merged), without_times(whole));

    let part = bench.wuzi("report --json 1").json();
    assert_eq!((part["games"].as_u64(), part["planned_games"].as_u64()), (Some(4), Some(12)));
}

#[test]
fn a_folder_from_another_match_is_refused_and_kept() {
    let bench = Bench::new();
    random_match(&bench, "--games 2 --seed 1 --out out").json();
    let saved = bench.read("out/results.jsonl");
    for (flags, cause) in [
        ("--games 2 --seed 2", "seed"),
        ("--games 2 --rule renju", "rule"),
        ("--games 2 --nodes 2:5", "limits"),
        ("--games 2 --shard 1/2", "shard 1/1"),
    ] {
        let error = random_match(&bench, &format!("{flags} --out out")).error();
        assert!(error.contains(cause), "{error}");
    }
    bench.write("book", "c3\n");
    assert!(random_match(&bench, "--games 2 --out out").error().contains("openings"));
    assert_eq!(bench.read("out/results.jsonl"), saved);

    random_match(&bench, "--games 2 --seed 1 --out other").json();
    assert!(bench.wuzi("report out other").error().contains("another match"));
}

#[test]
fn other_peoples_files_are_never_overwritten() {
    let bench = Bench::new();
    fs::create_dir_all(bench.path("a/games")).unwrap();
    assert!(random_match(&bench, "--out a").error().contains("not from `wuzi match`"));
    bench.write("results.jsonl", "my notes");
    assert!(random_match(&bench, "--out .").error().contains("not a results file"));
    assert_eq!(bench.read("results.jsonl"), "my notes");
}

#[test]
fn two_runs_cannot_share_a_folder_but_a_report_can_look() {
    let bench = Bench::new();
    let _run = random_match(&bench, "--out out --start-pause-ms 600000").in_background();
    wait_until(|| bench.path("out/games").exists());
    assert!(random_match(&bench, "--out out").error().contains("a running match"));
    assert_eq!(bench.wuzi("report --json out").json()["games"], 0);
}

#[test]
fn a_damaged_results_file_is_refused_with_its_line() {
    let bench = Bench::new();
    random_match(&bench, "--games 2 --out out").json();
    let saved = bench.read("out/results.jsonl");
    for (from, to, cause) in [
        (r#""version":3"#, r#""version":4"#, "line 1: it has version 4"),
        (r#""rounds":1"#, r#""rounds":99999999999999"#, "line 1: a match has 2 to"),
        (r#""game":1"#, r#""game":0"#, "line 2: the match has no such game"),
        (r#""black":1"#, r#""black":7"#, "line 3: the match has no such game"),
        (r#""game":2"#, "?", "line 3: key must be a string"),
    ] {
        bench.write("out/results.jsonl", &saved.replace(from, to));
        let error = bench.wuzi("report out").error();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_results_file_as_an_editor_leaves_it_loses_nothing() {
    let bench = Bench::new();
    let summary = random_match(&bench, "--games 2 --out out").json();
    let saved = bench.read("out/results.jsonl");
    for edited in [
        format!("{saved}\n"),
        format!("{saved} \r\n\0\0"),
        saved.trim_end().to_owned(),
        format!("\u{feff}{}", saved.replace('\n', "\r\n\r\n")),
    ] {
        bench.write("out/results.jsonl", &edited);
        assert_eq!(bench.wuzi("report --json out").json(), summary);
        let (grown, notes) = random_match(&bench, "--games 4 --out out").json_and_notes();
        assert!(notes.contains("Resuming after 2 of 4"), "{notes}");
        assert_eq!(bench.wuzi("report --json out").json(), grown);
    }
}

#[test]
fn two_different_games_with_one_number_are_refused_in_either_order() {
    let bench = Bench::new();
    for (folder, seed) in [("a", "1"), ("b", "2")] {
        random_match(&bench, &format!("--games 2 --seed {seed} --out {folder}")).json();
    }
    let other = bench.read("b/results.jsonl").replace(r#""seed":2"#, r#""seed":1"#);
    bench.write("b/results.jsonl", &other);
    for (first, second) in [("a", "b"), ("b", "a")] {
        let error = bench.wuzi(&format!("report {first} {second}")).error();
        let cause = format!("line 2: game 1 differs from another game 1 in \"{first}\"");
        assert!(error.contains(&cause), "{error}");
    }
}

#[test]
fn game_files_hold_the_moves_that_were_played() {
    let bench = Bench::new();
    random_match(&bench, "--games 2 --out out").json();
    let moves = bench.games("out")[1]["moves"].as_str().unwrap().to_owned();
    for extension in ["psq", "sgf"] {
        let shown = bench.wuzi(&format!("show --format pos out/games/000002.{extension}")).text();
        assert_eq!(shown.trim(), moves);
    }
}

#[test]
fn a_folder_of_the_release_resumes_with_its_half_played_pair_intact() {
    let gauntlet = "random --gauntlet --match-ms 60000 --increment-ms 100";
    for (saved, flags, half_played, total) in [
        (include_str!("released/version1.jsonl"), "", 2, 4),
        (include_str!("released/version2.jsonl"), gauntlet, 0, 8),
    ] {
        let bench = Bench::new();
        fs::create_dir(bench.path("old")).unwrap();
        bench.write("old/results.jsonl", saved);
        assert_eq!(bench.wuzi("report --json old").json()["games"], half_played + 1);
        let line = format!("match easy normal {flags} --size 9 --out old --json");
        assert_eq!(bench.wuzi(&line).json()["games"], total);
        let (games, text) = (bench.games("old"), bench.read("old/results.jsonl"));
        assert!(
            text.contains(r#""version":3"#) && text.contains(saved.split_once('\n').unwrap().1)
        );
        let opening = |game: &serde_json::Value| {
            let moves = wuzi::record::parse_pos(game["moves"].as_str().unwrap()).unwrap();
            moves[..game["opening"].as_u64().unwrap() as usize].to_vec()
        };
        let round = &games[half_played..][..total / 2];
        assert!(round.iter().all(|game| opening(game) == opening(&round[0])), "{text}");
    }
}
