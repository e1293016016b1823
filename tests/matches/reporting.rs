//! Standings, as text, JSON, CSV and a page.

use std::fs;

use serde_json::{Value, json};

use crate::bench::{Bench, Run};

/// Saves as `cup` a round robin with these results for the earlier player of each pairing.
fn save_results(bench: &Bench, names: &[&str], pairings: &[&str]) {
    let player = |name| json!({ "name": name, "command": "x", "turn_ms": 1, "info": {} });
    let rounds = pairings.iter().map(|results| results.len().div_ceil(2)).max();
    let plan = json!({
        "players": names.iter().map(player).collect::<Value>(), "rounds": rounds,
        "rule": "freestyle", "size": 26, "tolerance_ms": 0, "seed": 1, "openings": { "listed": ["a1"] },
    });
    let mut lines =
        vec![json!({ "format": "wuzi-match", "version": 1, "shard": "1/1", "plan": plan })];
    let seatings =
        (1..names.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
    let idle = json!({ "moves": 0, "total_us": 0, "longest_us": 0 });
    for (pairing, (players, results)) in seatings.zip(pairings).enumerate() {
        for (index, result) in results.chars().enumerate() {
            let (round, turned) = (index / 2, index % 2);
            let colours = ["black", "white"];
            let result = "+-".find(result).map_or("draw", |loses| colours[loses ^ turned]);
            lines.push(json!({
                "game": 2 * (round * pairings.len() + pairing) + turned + 1,
                "black": players[turned], "white": players[1 - turned], "result": result,
                "ending": "five", "reason": "</script>", "moves": format!("a1b{}", index + 1),
                "opening": 1, "thinking": [idle, idle],
            }));
        }
    }
    fs::create_dir_all(bench.path("cup")).unwrap();
    let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
    bench.write("cup/results.jsonl", &text);
}

#[test]
fn standings_come_first_with_ties_broken_and_then_the_cross_table() {
    let bench = Bench::new();
    save_results(&bench, &["ada", "五子", "cyd", "dee"], &["+-", "--", "-=", "++", "+=", "++"]);
    let expected = "";
    assert_eq!(bench.wuzi("report cup").text(), expected);
    assert!(bench.wuzi("report cup --pairings").text().contains("ada vs dee: +2 =0 -0"));
}

#[test]
fn a_name_in_the_csv_is_never_a_formula() {
    let bench = Bench::new();
    save_results(&bench, &["=1+1", "a,\"b\";@c", "-x"], &["++", "++", "+="]);
    let csv = bench.wuzi("report cup --csv").text();
    let lines: Vec<&str> = csv.lines().collect();
    assert!(lines[0].starts_with("rank,player,points,games,") && lines[0].ends_with(",vs -x"));
    assert!(lines[1].starts_with("1,'=1+1,4,4,4,0,0,0,") && lines[1].ends_with(",,2,2"), "{csv}");
    assert!(lines[2].starts_with(r#"2,"a,""b"";'@c",1.5,"#) && lines[3].starts_with("3,'-x,"));
}
