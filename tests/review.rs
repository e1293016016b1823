//! `wuzi review`.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};

/// White lets an open three be, at move 6.
const GAME: &str = "h8h9i8g10j8a1k8l8g8";

fn run(input: &str, args: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wuzi"));
    command.args(["review", input, "--nodes", "3000"]).args(args).output().unwrap()
}

fn review(input: &str, args: &[&str]) -> String {
    let output = run(input, args);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn document(input: &str) -> Value {
    serde_json::from_str(&review(input, &["--json"])).unwrap()
}

#[test]
fn json_has_an_entry_for_each_move_and_repeats_with_a_node_limit() {
    let review = document(GAME);
    let moves = review["moves"].as_array().unwrap();
    assert_eq!(moves.iter().map(|entry| entry["move"].as_str().unwrap()).collect::<String>(), GAME);
    let five = json!({
        "number": 9, "side": "black", "move": "g8", "win_chance": 1.0, "score": "+M1", "mistake": null
    });
    assert_eq!((&review["version"], &moves[8]), (&json!(1), &five));
    assert_eq!(review["result"]["winner"], "black");
    assert_eq!(review, document(GAME));
}

#[test]
fn the_losing_move_gets_a_better_one() {
    let review = document(GAME);
    assert_eq!(review["lost_after"], json!({ "number": 6, "loser": "white" }));
    let (losing, mistake) = (&review["moves"][5], &review["moves"][5]["mistake"]);
    assert_eq!((&losing["win_chance"], &losing["score"]), (&json!(0.0), &json!("-M4")));
    assert!(["g8", "k8"].contains(&mistake["better"]["move"].as_str().unwrap()), "{mistake}");
    assert_eq!(mistake["line"][0], mistake["better"]["move"]);
}

#[test]
fn the_table_tells_the_same() {
    let table = review(GAME, &[]);
    let row = table.lines().find(|line| line.starts_with("   6 white a1   lost")).unwrap();
    assert!(row.contains("; better "), "{table}");
    assert!(table.ends_with("After move 6, a1, white was lost by force.\n"), "{table}");
}

#[test]
fn the_empty_board_has_no_moves_and_no_loser() {
    let review = document("");
    assert_eq!((&review["moves"], &review["lost_after"]), (&json!([]), &Value::Null));
}

#[test]
fn the_page_is_self_contained_and_names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("review.html");
    // The second run replaces the page of the first.
    for name in ["Ann", "</script><img src=x>"] {
        review(&format!("(;PB[{name}];B[hh];W[ii])"), &["--html", path.to_str().unwrap()]);
    }
    let page = fs::read_to_string(path).unwrap();
    assert!(page.contains(r"\u003c/script>\u003cimg") && !page.contains("Ann"));
    assert!(!page.contains("<img") && !page.contains("<link") && !page.contains("<script src"));
}

#[test]
fn the_page_never_replaces_a_game() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, GAME).unwrap();
    let path = file.path().to_str().unwrap();
    let output = run(path, &["--html", path]);
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("it holds something else"),
        "{output:?}"
    );
    assert_eq!(fs::read_to_string(path).unwrap(), GAME);
}
