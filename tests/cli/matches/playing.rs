//! What sound brains are told, and how their games are scored.

use serde_json::{Value, json};

use crate::bench::{Bench, Run, mock};

/// A mock brain that gives these answers, which `;` separates.
fn scripted(answers: &str) -> String {
    mock(&answers.split(';').map(|answer| format!("--say \"{answer}\" ")).collect::<String>())
}

fn field(games: &[Value], name: &str) -> Value {
    games.iter().map(|game| game[name].clone()).collect()
}

const WINNER: &str = "0,6;1,6;2,6;3,6;4,6";
const LOSER: &str = "6,0;6,1;6,3;6,4;5,0";

#[test]
fn difficulties_need_no_other_program_and_repeat_with_the_seed() {
    let bench = Bench::new();
    for flags in ["--out a", "--out b --concurrency 2"] {
        let flags = format!("--games 2 --openings book --nodes 200 --seed 5 {flags}");
        let summary = bench.play(&["random", "一般", "strength35"], &flags).env("PATH", "").json();
        assert_eq!(summary["pairings"][2]["players"], json!(["normal", "strength35"]));
        let players = summary["players"].as_array().unwrap();
        assert_eq!(field(players, "forfeits"), json!([{}, {}, {}]));
    }
    assert_eq!(bench.games("a"), bench.games("b"));
}

#[test]
fn each_player_is_told_its_own_limits() {
    let bench = Bench::new();
    let players = [scripted(WINNER) + "--log 1 --seed=4", scripted(LOSER) + "--log 2"];
    let flags = "--games 2 --openings book --rule caro --nodes 2:50 --nodes 70 --match-ms 2:900000 \
        --info 1:Thread_Num=2 --info 2:seed=9";
    bench.play(&[&players[0], &players[1]], flags).json();
    let start = "START 7|INFO rule 8|INFO timeout_turn 600000|INFO timeout_match";
    let first = "100000000|INFO max_node 70|INFO thread_num 2|INFO time_left 100000000|\
        BOARD|0,0,1|1,1,2|2,3,1|6,0,2|DONE|INFO time_left 100000000|TURN 6,1|";
    let second = "900000|INFO max_node 50|INFO seed 9|INFO time_left 900000|\
        BOARD|0,0,2|1,1,1|2,3,2|DONE|INFO time_left ";
    for (log, expected) in [("1", first), ("2", second)] {
        let log = bench.read(log).replace('\n', "|");
        let (_trial, log) = log.split_once("END|").unwrap();
        assert!(log.starts_with(&format!("{start} {expected}")), "{log}");
        assert_eq!(log.matches("time_left 900000").count(), 2 * usize::from(expected == second));
    }
}

#[test]
fn every_opening_is_played_with_both_colours() {
    let bench = Bench::new();
    let flags = "--games 7 --openings book --out out";
    let summary = bench.play(&[&scripted(WINNER), &scripted(LOSER)], flags).json();
    let games = bench.games("out");
    assert_eq!(field(&games, "black"), json!([0, 1, 0, 1, 0, 1, 0, 1]));
    assert_eq!(field(&games, "opening"), json!([3, 3, 2, 2, 1, 1, 3, 3]));
    assert_eq!(games[2]["moves"], "d4d5a7g1b7g2c7g4d7g5e7");
    assert_eq!(summary["pairings"][0]["wins"], 8);
    assert_eq!(summary["players"][1]["losses"], 8);
    assert_eq!(summary["players"][0]["moves"], 40);
}

#[test]
fn every_line_of_a_library_is_an_opening_under_the_librarys_rule() {
    let bench = Bench::new();
    let won = ";W[aa];B[db];W[ab];B[dc];W[ac];B[de];W[ag];B[df]";
    bench.write("club.sgf", &format!("(;SZ[7]RU[renju];B[dd](;W[ee])({won})(;W[de];B[cc]))"));
    let play = |flags: &str| bench.play(&[&mock(""), &mock("")], flags).json_and_notes();
    let (summary, notes) = play("--games 4 --openings club.sgf --out out");
    assert!(notes.contains("2 of the 3 lines of club.sgf are openings"), "{notes}");
    assert_eq!(summary["rule"], "renju");
    assert_eq!(field(&bench.games("out"), "opening"), json!([2, 2, 3, 3]));

    // A match that was saved with the main line alone, as the first release did, keeps to it.
    bench.write("main.txt", "d4e5");
    play("--games 2 --openings main.txt --out old");
    assert_eq!(play("--games 4 --openings club.sgf --out old").0["rule"], "freestyle");
    assert_eq!(field(&bench.games("old"), "opening"), json!([2, 2, 2, 2]));

    bench.write("mixed.sgf", "(;SZ[7]RU[renju];B[dd])(;SZ[7]RU[caro];B[dd])");
    let error = bench.play(&["easy", "easy"], "--openings mixed.sgf").error();
    assert!(error.contains("games of renju and of caro; --rule sets"), "{error}");
}

#[test]
fn a_match_generates_the_openings_that_the_command_prints() {
    let bench = Bench::new();
    bench.play(&[&mock(""), &mock("")], "--games 4 --seed 3 --out made").json();
    for format in ["pos", "offset"] {
        let line = format!("openings --count 2 --size 7 --seed 3 --format {format}");
        bench.write("book", &bench.wuzi(&line).text());
        let flags = format!("--games 4 --seed 3 --openings book --out {format}");
        bench.play(&[&mock(""), &mock("")], &flags).json();
        assert_eq!(bench.games(format), bench.games("made"));
    }
}

#[test]
fn a_suggestion_is_confirmed_and_a_foul_is_no_forfeit() {
    let bench = Bench::new();
    bench.write("book", "c4a1e4a3d3a7d5g7\n");
    let brain = scripted("SUGGEST 3,3") + "--log log";
    let flags = "--games 2 --openings book --rule renju --out out";
    let summary = bench.play(&[&brain, &brain], flags).json();
    assert_eq!(field(&bench.games("out"), "ending"), json!(["foul", "foul"]));
    assert_eq!(summary["pairings"][0]["without_forfeits"]["pairs"], json!([0, 0, 1, 0, 0]));
    assert!(bench.read("log").contains("PLAY 3,3\n"));
}

#[test]
fn an_sprt_stops_the_match_and_it_stays_stopped() {
    let bench = Bench::new();
    for (players, verdict) in [([WINNER, LOSER], "h1"), ([LOSER, WINNER], "h0")] {
        let [first, second] = players.map(scripted);
        let flags = format!("--sprt -200,200 --openings book --out {verdict}");
        let summary = bench.play(&[&first, &second], &flags).json();
        // Each sweep adds 200 ln(10) / 400, and three pass ln(19).
        assert_eq!((&summary["games"], &summary["sprt"]["verdict"]), (&json!(6), &json!(verdict)));
        assert_eq!(bench.play(&[&first, &second], &flags).json(), summary);
    }
}

#[test]
fn swap2_gives_each_player_the_colour_that_was_chosen() {
    let three = "0,0 2,2 4,4";
    for (opener, other, opener_is_black, stones) in [
        (three.to_owned(), "SWAP", false, 3),
        (three.to_owned(), "0,3", true, 4),
        (format!("{three};SWAP"), "0,3 3,0", true, 5),
        (format!("{three};3,2"), "0,3 3,0", false, 6),
    ] {
        let bench = Bench::new();
        let players = [format!("{opener};{WINNER}"), format!("{other};{LOSER}")];
        let [opener, other] = players.map(|answers| scripted(&answers));
        let summary = bench.play(&[&opener, &other], "--swap2 --games 2 --out out").json();
        let game = &bench.games("out")[0];
        let colour = if opener_is_black { "black" } else { "white" };
        assert_eq!((&game[colour], &game["result"]), (&json!(0), &json!(colour)));
        assert_eq!((&game["opening"], &game["ending"]), (&json!(stones), &json!("five")));
        // In the second game the other script opens, with an answer that does not fit.
        assert_eq!(summary["opener"], json!({ "wins": 1, "draws": 0, "losses": 1 }));
    }
}

#[test]
fn what_cannot_be_played_is_refused() {
    let bench = Bench::new();
    bench.write("won", "h8\na1a2b1b2c1c2d1d2e1\n");
    for (flags, cause) in [
        ("--size 27", "5 to 26"),
        ("--games 0", "--games"),
        ("--games 18446744073709551615", "2 to 10000000 games"),
        ("--nodes 3:100", "no player 3"),
        ("--info rule=4", "--rule"),
        ("--sprt 0,5 easy", "exactly two players"),
        ("--shard 0/2", "from 1 to N"),
        ("--openings missing", "missing"),
        ("--openings won", "opening 2 leaves no game"),
        ("--increment-ms 2:5", "player 2 has an increment, but no --match-ms"),
        ("--info timeout=soon", "needs milliseconds"),
        ("--info timeout=900 --turn-ms 100", "both --turn-ms and INFO timeout"),
        ("--folder nowhere no-such-brain", "\"nowhere\" is not a folder"),
        ("--replay easy --out new", "--out holds none"),
    ] {
        let error = bench.wuzi(&format!("match {flags} easy normal")).error();
        assert!(error.contains(cause), "{flags}: {error}");
    }
}
