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
    let expected = "\
12 of 12 games, freestyle on 26x26, seed 1

Rank  Player  Points  Games  Tie-break  Rating  95% interval  Forfeits
   1  cyd        5.5      6       5.75    +262   [-28, +552]  none
   2  五子       3.0      6       3.25      +0  [-229, +229]  none
   3  ada        3.0      6       2.00      +0  [-229, +229]  none
   4  dee        0.5      6       0.75    -262   [-552, +28]  none

   Points against    1    2   3    4
1  cyd               -  1.5   2    2
2  五子            0.5    -   1  1.5
3  ada               0    1   -    2
4  dee               0  0.5   0    -

Ranked by points, then by the tie-break (Sonneborn-Berger).
Decided pairs: 5 of 6
";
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

#[test]
fn the_page_holds_every_game_keeps_names_text_and_replaces_only_a_page() {
    let bench = Bench::new();
    save_results(&bench, &["<img src=x>", "bo", "cy"], &["--", "--", "+="]);
    for _ in 0..2 {
        bench.wuzi("report cup --html cup.html").text();
    }
    let page = bench.read("cup.html");
    assert!(!page.contains("<img") && !page.contains("<link") && !page.contains("<script src"));
    let data = page.split_once(r#"id="data">"#).unwrap().1.split_once("</script>").unwrap().0;
    let data: Value = data.parse().unwrap();
    assert_eq!(data["players"][2]["name"], "<img src=x>");
    assert_eq!(data["games"].as_array().unwrap().len(), 6);
    assert_eq!(data["games"][0], json!([1, 2, 0, 0, 0, 1, "a1b1"]));
    let refusal = bench.wuzi("report cup --html cup/results.jsonl").error();
    assert!(refusal.contains("it holds something else"), "{refusal}");
}
