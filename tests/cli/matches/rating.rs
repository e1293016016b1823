//! Ratings on the ladder, and `wuzi rate`.

use serde_json::Value;

use crate::bench::{Bench, Run, mock};

const BRAIN: &str = env!("CARGO_BIN_EXE_pbrain-wuzi");
const QUICK: &str = "--seed 1 --turn-ms 600000 --start-pause-ms 0 --move-pause-ms 0";

fn rating(player: &Value) -> [f64; 3] {
    ["low", "estimate", "high"].map(|key| player["rating"][key].as_f64().unwrap())
}

#[test]
fn levels_anchor_the_ratings_of_a_match() {
    let (bench, brain) = (Bench::new(), mock(""));
    let flags = "--games 2 --openings book --gauntlet --out cup";
    let summary = bench.play(&[&brain, "easy", "random"], flags).json();
    let players = summary["players"].as_array().unwrap();
    assert_eq!(summary["rating_scale"], "ladder");
    assert_eq!(Vec::from_iter(players.iter().map(|it| &it["is_anchor"])), [false, true, false]);
    assert_eq!(rating(&players[1]), [0.0; 3]);
    let text = bench.wuzi("report cup").text();
    assert!(text.contains("  anchor  ") && text.contains("so here they are rough"), "{text}");

    let summary = bench.play(&[&brain, "random"], "--games 2 --openings book").json();
    assert_eq!(summary["rating_scale"], "mean");
}

#[test]
fn a_level_that_is_given_as_a_command_gets_about_its_own_rating() {
    let (bench, brain) = (Bench::new(), format!("{BRAIN} --difficulty easy"));
    let found = bench.wuzi(&format!("rate --games 60 --json {QUICK}")).arg(&brain).json();
    let [low, estimate, high] = rating(&found);
    assert!(estimate.abs() < 150.0 && (120.0..260.0).contains(&(high - low)), "{found}");
    let games = |it: &Value| ["wins", "draws", "losses"].map(|key| it[key].as_u64().unwrap());
    let opponents = found["opponents"].as_array().unwrap().iter();
    let near = opponents.filter(|it| it["rating"].as_f64().unwrap().abs() < 400.0);
    assert!(found["games"] == 60 && near.flat_map(games).sum::<u64>() >= 50, "{found}");
}

#[test]
fn a_brain_below_the_ladder_gets_a_bound() {
    let text = Bench::new().wuzi(&format!("rate --games 20 {QUICK}")).arg(mock("")).text();
    assert!(text.contains("Rating of mock-brain: at most -"), "{text}");
}

#[test]
fn a_brain_that_cannot_play_gets_no_rating() {
    let bench = Bench::new();
    for (brain, cause) in [
        (mock("--say exit"), "forfeited all of its 6 games; `wuzi check`"),
        ("./no-such-brain".into(), "cannot start"),
        ("easy".into(), "easy is a level of the ladder itself, with a rating of +0"),
    ] {
        let error = bench.wuzi(&format!("rate {QUICK}")).arg(brain).error();
        assert!(error.contains(cause), "{error}");
    }
}
