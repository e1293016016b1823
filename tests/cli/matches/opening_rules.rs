//! `wuzi match --opening`.

use wuzi::opening::OpeningRule;
use wuzi::record::GameTree;

use crate::bench::{Bench, Run, mock};

#[test]
fn every_rule_is_played_and_saved_with_its_swaps_and_offers() {
    for &rule in OpeningRule::ALL {
        let bench = Bench::new();
        let line =
            format!("match easy random --opening {rule} --games 2 --nodes 500 --out m --json");
        let summary = bench.wuzi(&line).json();
        assert_eq!(summary["rule"], rule.rule().to_string());
        for (number, game) in (1..).zip(bench.games("m")) {
            let tree: GameTree = bench.read(&format!("m/games/{number:06}.sgf")).parse().unwrap();
            let opening = tree.ruled_opening().unwrap().unwrap();
            assert_eq!((opening.rule(), opening.step()), (rule, None));
            assert!(tree.game().unwrap().outcome().is_some(), "{game}");
            let opener = opening.side_of(wuzi::opening::Role::Opener);
            assert_eq!(tree.names[opener as usize], ["easy", "random"][number - 1]);
        }
    }
}

#[test]
fn a_brain_that_cannot_be_asked_is_refused_before_any_game() {
    let bench = Bench::new();
    let error = bench.wuzi("match --opening taraguchi-10 --out m easy").arg(mock("")).error();
    assert!(error.contains("cannot play Taraguchi-10: the Gomocup protocol has no way"), "{error}");
    assert!(!bench.path("m").exists());
}
