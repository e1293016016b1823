//! `wuzi analyze`, `solve` and `bench`.

use crate::bench::{Run, wuzi};

#[test]
fn analyze_prints_each_depth_and_then_the_best_move() {
    let text = wuzi("analyze h8g8i8a1j8a3k8 --best 1 --depth 2").text();
    let starts =
        ["freestyle, white to move", "depth 1,", "  l8 ", "depth 2,", "  l8 ", "Best move: l8"];
    assert_eq!(text.lines().count(), starts.len(), "{text}");
    assert!(text.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{text}");
}

#[test]
fn analyze_writes_one_json_document() {
    let document = wuzi("analyze h8a1i8a3j8a5k8a7 --rule standard --nodes 5000 --json").json();
    assert_eq!((&document["rule"], &document["side"]), (&"standard".into(), &"black".into()));
    let moves = document["moves"].as_array().unwrap();
    assert_eq!(
        moves.iter().map(|ranked| &ranked["score"]).collect::<Vec<_>>(),
        ["+M1", "+M1", "+M3"]
    );
    assert_eq!((&moves[0]["win_chance"], &moves[0]["line"][0]), (&1.0.into(), &moves[0]["move"]));
    assert_eq!(document["iterations"][0]["depth"], 1);
}

#[test]
fn solve_shows_a_win_or_says_why_it_has_none() {
    let open_three = wuzi("solve h8a1i8a3j8a5").text();
    assert!(
        open_three.starts_with("black wins by fours (VCF), making five on ply 3: "),
        "{open_three}"
    );
    let triangle = "solve h8a1i9o1j8a15";
    assert!(wuzi(triangle).text().starts_with("black wins by fours and threes"));
    assert!(wuzi(&format!("{triangle} --fours")).text().contains("every such attack fails"));
    assert!(wuzi(&format!("{triangle} --nodes 1")).text().contains("within the limits"));
}

#[test]
fn a_finished_game_is_refused_with_a_way_out() {
    for command in ["analyze", "solve"] {
        let error = wuzi(&format!("{command} h8a1i8a3j8a5k8a7l8")).error();
        assert!(error.contains("black wins") && error.contains("--move"));
    }
}

/// The count changes only in a commit that changes the full search, and gives its match.
#[test]
fn the_bench_count_is_the_one_that_was_matched() {
    let output = wuzi("bench").text();
    let total = output.lines().last().unwrap();
    assert!(total.starts_with("950657 nodes"), "{total}");
}
