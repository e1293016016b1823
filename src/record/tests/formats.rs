//! What is particular to each format.

use std::time::Duration;

use base64::prelude::*;

use super::*;
use crate::game::Side;
use crate::game::testing::points;

#[test]
fn a_psq_trailer_gives_names_rule_and_result() {
    let leagues =
        [("Renju", Rule::Renju), ("Standard2", Rule::Standard), ("Caro", Rule::CaroExact)];
    for (league, rule) in leagues {
        assert_eq!(first(PSQ.replace("Renju", league)).rule, Some(rule));
    }
    assert_eq!(first(PSQ).ending.unwrap().winner, Some(Side::Black));
    for (status, ending) in [("15", "black wins (timeout)"), ("-2", "black wins (error)")] {
        let piskvork = first(PSQ.replace("11, 0", "11, 1").replace("-1\n2,Renju", status));
        assert_eq!((piskvork.names, piskvork.rule), (["Bo", "Ann"].map(String::from), None));
        assert_eq!(piskvork.ending.unwrap().to_string(), ending);
    }
}

#[test]
fn the_judges_game_that_was_lost_on_an_occupied_point_is_read() {
    let tree = first(PSQ.replace("8,9,35", "8,9,35\n8,8,20"));
    assert_eq!(tree.moves().count(), 3);
    assert_eq!(tree.ending.unwrap().to_string(), "black wins (move on an occupied point)");
}

#[test]
fn psq_to_psq_keeps_the_result_the_opening_and_who_is_human() {
    for (moves, opening) in [("8,8,0\n9,9,120\n8,9,35", 1), ("8,8,0\n9,9,0\n8,9,35\n1,1,9", 2)] {
        let psq = format!("Piskvorky 15x15, 0:11, 0\n{moves}\nAnn\nBo\n-1\n2,rule 4\n");
        let tree = first(&psq);
        assert_eq!((tree.opening(), tree.humans), (opening, [true, false]));
        assert_eq!(tree.to_psq().unwrap(), psq);
    }
    let won = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,120\nAnn\nBo\n-1\n1,Renju\n";
    assert_eq!(first(won).to_psq().unwrap(), won.replace("Renju", "rule 4"));
}

#[test]
fn files_are_written_as_other_programs_expect() {
    let mut tree = GameTree::new(Size::default(), Some(Rule::Renju));
    let end = tree.play_line(NodeId::ROOT, points("h8 i7")).unwrap();
    tree.notes_mut(end).time = Some(Duration::from_millis(12));
    tree.set_opening(1);
    tree.names = [r"a]\".into(), "3,4".into()];
    tree.ending = Some(Ending { winner: Some(Side::White), reason: "time\nout".into() });
    let sgf = r"(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[renju]PB[a\]\\]PW[3,4]RE[W+1]TE[time out]ORIGIN[top]";
    assert_eq!(tree.to_sgf(), format!("{sgf}\n;B[hh]C[opening move];W[ig]C[12ms])\n"));
    let psq = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,12\na]\\\n\"3,4\"\n-1\n1,rule 4\n";
    assert_eq!(tree.to_psq().unwrap(), psq);
}

#[test]
fn playok_names_and_results_follow_the_seats_through_a_swap() {
    let game = |moves: &str| first(PLAYOK.replace("1. h8 i7 2.\nh7 1-0", moves));
    let stayed = game("1. h8 i7 2. h7 white 3. -- a1 4. a2 1-0");
    let swapped = game("1. h8 i7 2. h7 black 3. a1 a2 1-0");
    assert_eq!(stayed.to_pos(Origin::Bottom), swapped.to_pos(Origin::Bottom));
    assert_eq!((stayed.names[0].as_str(), swapped.names[0].as_str()), ("Ann", "Bo"));
    let winners = [stayed, swapped].map(|tree| tree.ending.unwrap().winner);
    assert_eq!(winners, Side::BOTH.map(Some));
    assert_eq!(pos("1. h8 i7 2. h7 black 3. a1"), "h8i9h9a15");
}

#[test]
fn playoks_offered_fifth_moves_leave_the_one_that_was_kept() {
    let tree = first("[Event \"?\"]\n1. h8 h9 2. h10 g9 3. i9 g7 4. g7 f6");
    assert_eq!(tree.to_pos(Origin::Bottom).unwrap(), "h8h9h10g9g7f6");
    assert!(
        tree.rule == Some(Rule::Renju) && tree.to_sgf().contains(";B[gi]C[opening move]5A[ig]")
    );
}

#[test]
fn a_playok_link_may_hold_the_whole_record() {
    let link = format!("https://www.playok.com/p/?g=gm.{}", BASE64_URL_SAFE.encode(PLAYOK));
    assert_eq!(first(link), first(PLAYOK));
}

#[test]
fn a_database_gives_each_game_its_rule_players_and_result() {
    let faulty = r#"<game id="2"><move>h8 h8</move></game><game id="3"><move/></game></games>"#;
    let trees = read(XML.replace("</games>", faulty)).unwrap();
    assert_eq!(trees[0].to_pos(Origin::Top).unwrap(), "h8i9h9");
    assert_eq!((trees[0].rule, trees[0].names[0].as_str()), (Some(Rule::Standard), "Ann O'Day"));
    assert_eq!(trees[0].notes(NodeId::ROOT).comment, "a < b");
    assert_eq!(trees[0].ending.as_ref().unwrap().winner, Some(Side::White));
    assert!(trees[1].game().is_err() && trees[2].moves().count() == 0);
    let deep = XML.replace("<games>", &format!("<games>{}", "<a>".repeat(200_000)));
    assert!(error(deep).contains("the XML is broken"));
}

#[test]
fn a_library_is_walked_depth_first() {
    let bytes = library(b"\x00\x00\x78\x08hi\0\0\x69\x80\x5a\x40\x68\x41\x00\x01A\0");
    let tree = first(&bytes);
    assert_eq!(tree, first("(;RU[renju];B[hh]C[hi]LB[hg:A](;W[ig];B[jf])(;W[hg]))"));
    assert_eq!(tree.to_lib().unwrap(), bytes);
    for cut in [5, 6, 9, 11, 13, 14, 16, 17].map(|bytes| library(b"").len() + bytes) {
        assert!(error(&bytes[..cut]).contains("cut short"), "{cut}");
    }
}

#[test]
fn an_extracted_branch_lacks_the_variations_on_the_way_to_it() {
    let branch = first(library(b"\x78\x00\x68\x80\x58\x80\x59\xc0\x5a\x40"));
    assert_eq!(Format::Lines.write(&branch).unwrap().bytes, b"h8h9h10i10\nh8h9h10j10\n");
    // A variation that is missing below the first fork was cut off.
    assert!(error(library(b"\x78\x00\x68\xc0\x69\x00\x58\xc0")).contains("cut short"));
}

#[test]
fn a_skip_in_a_playok_game_changes_neither_the_colours_nor_the_winner() {
    let moves = "1. h8 i7 2. h7 black 3. a1 a2 4. -- a3 5. a4 0-1";
    let tree = first(PLAYOK.replace("1. h8 i7 2.\nh7 1-0", moves));
    assert_eq!((tree.names[0].as_str(), tree.opening()), ("Bo", 3));
    assert_eq!(tree.ending.unwrap().winner, Some(Side::Black));
}

#[test]
fn a_database_keeps_ids_dates_and_swaps() {
    let tables = r#"<tournaments><tournament id="4" name="Cup" start="2020-01-30" end="2020-02-02"/>
        </tournaments><games><game id="901" tournament="4" swap="R-+" alt="a1, b1""#;
    let sgf =
        first(XML.replace(r#"<games><game id="1""#, tables).replace("h7", "h7 g7 g8")).to_sgf();
    for kept in ["ID[901]", "DT[2020-01-30,2020-02-02]", "SWAP[R-+]", "BID[7]", "5A[ao][bo]"] {
        assert!(sgf.contains(kept), "{kept} is not in {sgf}");
    }
}

#[test]
fn c5_gives_the_teams_the_result_and_the_marks() {
    let text = C5.replace("[C5][Ann][Bo][]", "{C5}[北队][南队][后手胜]");
    let tree = first(GBK.encode(&text).0);
    assert_eq!((tree.names[1].as_str(), tree.rule), ("南队", Some(Rule::Renju)));
    assert!(
        tree.to_sgf()
            .contains("RE[W+1]ORIGIN[bottom]DT[2020.01.01]EV[Cup]MARK[hh:1]\n;B[hh];W[ii]")
    );
}
