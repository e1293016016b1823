//! `wuzi review`.

use serde_json::{Value, json};

use crate::bench::{Bench, Run};

/// Black lets an open three be, at move 7.
const GAME: &str = "h8h9i7i9g7g9a1j9f9k9";

fn review_in(bench: &Bench, input: &str, flags: &str) -> String {
    let mut command = bench.wuzi(&format!("review --nodes 3000 {flags}"));
    let (text, notes) = command.arg(input).text_and_notes();
    assert!(notes.is_empty() || notes.starts_with("note: the input names"), "{notes}");
    text
}

fn review(input: &str, flags: &str) -> String {
    review_in(&Bench::new(), input, flags)
}

fn document(input: &str, flags: &str) -> Value {
    review(input, &format!("--json {flags}")).parse().unwrap()
}

#[test]
fn json_has_an_entry_for_each_move_and_repeats_with_a_node_limit() {
    let review = document(GAME, "");
    let moves = review["moves"].as_array().unwrap();
    assert_eq!(moves.iter().map(|entry| entry["move"].as_str().unwrap()).collect::<String>(), GAME);
    let five = json!({
        "number": 10, "side": "white", "move": "k9", "win_chance": 1.0, "score": "+M1",
        "outcome": "five", "mistake": null
    });
    assert_eq!((&review["version"], &moves[9]), (&json!(1), &five));
    assert_eq!(review["result"]["winner"], "white");
    assert_eq!(review, document(GAME, ""));
}

#[test]
fn the_losing_move_gets_a_better_one() {
    let review = document(GAME, "");
    assert_eq!(review["lost_after"], json!({ "number": 7, "loser": "black" }));
    let (losing, mistake) = (&review["moves"][6], &review["moves"][6]["mistake"]);
    assert_eq!((&losing["win_chance"], &losing["score"]), (&json!(0.0), &json!("-M4")));
    assert!(["f9", "j9"].contains(&mistake["better"]["move"].as_str().unwrap()), "{mistake}");
    assert_eq!(mistake["reason"]["allowed"]["kind"], "open_four");
    assert_eq!(mistake["line"][0], mistake["better"]["move"]);
}

#[test]
fn the_table_tells_the_same() {
    let table = review(GAME, "");
    let row = table.lines().find(|line| line.starts_with("   7 black a1   lost")).unwrap();
    assert!(row.contains("; better "), "{table}");
    let end = "Result: white wins (five in a row). After move 7, a1, black was lost by force.\n";
    assert!(table.ends_with(end), "{table}");
}

#[test]
fn the_empty_board_has_no_moves_and_no_loser() {
    let review = document("", "");
    assert_eq!((&review["moves"], &review["lost_after"]), (&json!([]), &Value::Null));
}

#[test]
fn the_page_is_self_contained_and_names_stay_text() {
    let bench = Bench::new();
    // The second run replaces the page of the first.
    for name in ["Ann", "</script><img src=x>"] {
        review_in(&bench, &format!("(;PB[{name}];B[hh];W[ii])"), "--html review.html");
    }
    let page = bench.read("review.html");
    assert!(page.contains(r"\u003c/script>\u003cimg") && !page.contains("Ann"));
    assert!(!page.contains("<img") && !page.contains("<link") && !page.contains("<script src"));
}

#[test]
fn the_page_never_replaces_a_game() {
    let bench = Bench::holding(&[("game", GAME)]);
    let error = bench.wuzi("review game --nodes 3000 --html game").error();
    assert!(error.contains("it holds something else"), "{error}");
    assert_eq!(bench.read("game"), GAME);
}

#[test]
fn the_untimed_moves_of_a_psq_and_those_before_from_are_not_judged() {
    let psq = "Piskvorky 15x15, 11:11, 0\n1,1,0\n8,8,0\n1,15,0\n9,8,0\n15,1,40\n";
    let judged = |input, flags| {
        let review = document(input, flags);
        let moves = review["moves"].as_array().unwrap().iter();
        Vec::from_iter(moves.filter(|it| it["opening"] != true).map(|it| it["number"].clone()))
    };
    assert_eq!(judged(psq, ""), [5]);
    assert_eq!(judged("a1h8a15i8o1", "--from 4"), [4, 5]);
}

#[test]
fn all_games_are_reviewed_into_one_sgf_and_each_player_is_summed_up() {
    let bench = Bench::new();
    let games = "(;PB[Ann]PW[Bo];B[hh];W[aa])(;PB[Bo]PW[Cy];B[hh];W[hi];B[aa])";
    let text = review_in(&bench, games, "--all --json --sgf reviewed.sgf");
    let bo = &serde_json::from_str::<Value>(&text).unwrap()["players"][1];
    assert_eq!((&bo["name"], &bo["games"], &bo["moves"]), (&json!("Bo"), &json!(2), &json!(3)));
    assert_eq!(bench.read("reviewed.sgf").matches("AP[wuzi review]").count(), 2);
    assert!(review(games, "--all").contains("\nPlayer  Games  Moves  Mistakes"));
}

#[test]
fn each_game_of_an_input_keeps_the_names_of_its_own_points() {
    let games = &document("h8i9\nh8 i9\n", "--all")["games"];
    for (game, origin) in [(&games[0], "top"), (&games[1], "bottom")] {
        assert_eq!((&game["origin"], &game["moves"][1]["move"]), (&json!(origin), &json!("i9")));
    }
    assert_eq!(review("h8i9\nh8 i9\n", "--all").matches("2 white i9").count(), 2);
}
