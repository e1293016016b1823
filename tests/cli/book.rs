//! `wuzi book`, and `wuzi analyze` with a book.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use crate::bench::{Bench, Run};

const LIBRARY: &str =
    "(;RU[renju];B[hh];W[ig]LB[ii:A](;B[ii]C[Hogetsu\u{1b}[2J];W[gg])(;B[jf]C[rare]))";
const DATABASE: &str = r#"<?xml version="1.0"?>
<database><rules><rule id="1" category="1"/></rules>
<players><player id="1" name="Ann" surname="O'Day"/><player id="2" name="Бо"/></players>
<tournaments><tournament id="1" name="Cup" start="2019-05-01"/><tournament id="2" start="2024-01-02"/></tournaments>
<games><game id="11" rule="1" tournament="1" black="1" white="2" bresult="1"><move>h8 i9 i7 g9</move></game>
<game id="12" rule="1" tournament="2" black="2" bresult="0.5"><move>h8 g7 g9 j6</move></game>
<game id="13" rule="1"><move>h8 z99</move></game>
</games></database>"#;

fn bench() -> Bench {
    Bench::holding(&[("lines.sgf", LIBRARY), ("games.rif", DATABASE)])
}

#[test]
fn a_library_and_games_meet_in_any_orientation_and_adding_again_changes_nothing() {
    let bench = bench();
    let added = bench.wuzi("book add b lines.sgf games.rif").text();
    assert_eq!(added, "lines.sgf: added 6 positions\ngames.rif: added 2 games\n");
    let before = fs::read(bench.path("b")).unwrap();
    assert_eq!(
        bench.wuzi("book add b games.rif b lines.sgf").text().matches("nothing new").count(),
        3
    );
    assert!(fs::read(bench.path("b")).unwrap() == before);

    let known = &bench.wuzi("book show b h8g9 --json").json()["moves"][0];
    let fields = ["move", "label", "games", "win_chance"].map(|field| known[field].to_string());
    assert_eq!(fields, ["\"i9\"", "\"A\"", "2", "null"]);
    let text = bench.wuzi("book show b h8i9").text();
    assert!(
        text.contains("+1 =1 -0") && text.contains("Hogetsu") && !text.contains('\x1b'),
        "{text}"
    );
}

#[test]
fn games_are_found_by_position_player_year_and_id() {
    let bench = bench();
    bench.wuzi("book add b games.rif").text();
    let ids = |filter: &str| {
        let games = bench.wuzi(&format!("book games b {filter} --json")).json()["games"].take();
        Vec::from_iter(games.as_array().unwrap().iter().flat_map(|it| it["id"].as_str())).join(" ")
    };
    let filters =
        ["h8i9i7", "h8i9i7g9", "--player o'day", "--player бо --year 2020-2030", "--id 12"];
    assert_eq!(filters.map(ids), ["12 11", "11", "11", "12", "12"]);
    assert_eq!(bench.wuzi("book games b h8i9i7 --json").json()["games"][0]["next"][0], "f10");
    bench.wuzi("book games b --id 11 --output one.sgf").text();
    assert_eq!(bench.wuzi("show one.sgf --format pos").text(), "h8i9i7g9\n");
}

#[test]
fn a_grown_book_goes_to_renlib_and_back_and_no_file_is_replaced() {
    let bench = bench();
    bench.wuzi("book add b lines.sgf").text();
    bench.wuzi("book grow b h8i9i7 --nodes 6000").text();
    bench.wuzi("book export b h8i9 --output out.lib").text();
    assert!(bench.wuzi("show out.lib --move 3").text().contains('%'));
    assert!(bench.wuzi("book export b --output out.lib").error().contains("--force"));
    assert!(bench.wuzi("book export b --output b --force").error().contains("the book itself"));
    let before = bench.wuzi("book show b h8i9i7 --json").json();
    assert_eq!(before["win_chance"], before["moves"][0]["win_chance"]);
    bench.wuzi("book add b out.lib").text();
    assert_eq!(bench.wuzi("book show b h8i9i7 --json").json(), before);

    assert!(bench.wuzi("book add lines.sgf games.rif").error().contains("not a wuzi book"));
    assert_eq!(bench.read("lines.sgf"), LIBRARY);
    assert!(bench.wuzi("book show typo").error().contains("no such file"));
}

#[test]
fn kills_and_a_second_process_lose_nothing_that_was_reported() {
    let (bench, mut reported) = (bench(), 0);
    let grow = "book grow b h8h9 --rule renju --nodes-each 200 --threads 1";
    let mut grower = bench.wuzi(grow).in_background();
    for round in 0..12 {
        let game = |number| format!("(;RU[renju]PB[{round} {number}];B[hh];W[hg];B[ig])");
        bench.write("some.sgf", &String::from_iter((0..300).map(game)));
        let mut adder = bench.wuzi("book add b some.sgf").stdout(Stdio::piped()).spawn().unwrap();
        if round % 4 != 3 {
            std::thread::sleep(Duration::from_millis(round * round));
            adder.kill().unwrap();
        }
        let said = String::from_utf8(adder.wait_with_output().unwrap().stdout).unwrap();
        reported += if said.contains("added 300 games") { 300 } else { 0 };
    }
    assert!(grower.0.try_wait().unwrap().is_none());
    drop(grower);
    let games = bench.wuzi("book show b h8h9 --json").json()["games"].as_u64().unwrap();
    assert!(
        reported >= 900 && games >= reported && games.is_multiple_of(300),
        "{games} {reported}"
    );
    assert_eq!(bench.wuzi("book games b --limit 0 --json").json()["total"], games);
    assert!(bench.wuzi("book grow b h8h9 --nodes 3000").text().contains("black has"));
}

#[test]
fn analyze_keeps_its_result_and_a_shallower_search_gets_the_deeper_answer() {
    let bench = bench();
    let best = |arguments: &str| {
        let best = bench.wuzi(arguments).arg("--json").json()["moves"][0].take();
        (best["move"].to_string(), best["win_chance"].as_f64().unwrap())
    };
    let deep = best("analyze h8i9i7 --rule renju --nodes 8000 --book b");
    assert_eq!(best("analyze h8i9i7 --nodes 400 --book b --sgf lines2.sgf"), deep);
    assert_eq!(best("book show b h8i9i7"), deep);
    assert_eq!(bench.wuzi("show lines2.sgf --format lines").text().lines().count(), 3);
    assert!(bench.wuzi("analyze h8 --nodes 400 --sgf lines.sgf").error().contains("--force"));
}

#[test]
fn analyze_judges_fifth_moves_their_number_and_the_swap() {
    let bench = bench();
    let advice =
        |arguments: &str| bench.wuzi(&format!("analyze {arguments} --nodes 6000 --json")).json();
    // After so weak a fourth move black is ahead with any of ten fifth moves.
    let ten = advice("h8h9i9e5 --opening taraguchi-10 --book b");
    assert_eq!(
        (&ten["moves"][9]["playable"], &ten["choices"][0]["actions"][0]),
        (&true.into(), &"offer-ten".into())
    );
    assert_eq!(ten["choices"][0]["score"], ten["moves"][9]["score"]);
    assert_eq!(
        bench.wuzi("book show b h8h9i9e5 --json").json()["moves"].as_array().unwrap().len(),
        10
    );
    let named = advice("h8h9i9a1 --opening soosyrv-8 --fifths 2");
    assert_eq!(
        (&named["count"], &named["choices"][0]["score"]),
        (&8.into(), &named["moves"][1]["score"])
    );
    for arguments in ["h8h9i9 --opening rif", "h8a1i8 --opening swap2"] {
        assert_eq!(advice(arguments)["choices"][0]["actions"][0], "swap");
    }
    assert!(
        bench
            .wuzi("analyze h8a1 --opening rif")
            .error()
            .contains("a1 is not within the central 3x3")
    );
    assert!(
        bench
            .wuzi("analyze h8h9i9g7j9 --opening rif")
            .error()
            .contains("nothing is left to decide")
    );
}
