//! Yixin-Board's commands.

use wuzi::Point;

use crate::brain::{Brain, QUIET, board, points};

/// Black wins at once at g8 or l8.
const OPEN_FOUR: &str = "h8 a1 i8 a3 j8 a5 k8 a7";

fn yixin_board() -> Brain {
    Brain::started("yxshowinfo\nINFO max_node 5000")
}

/// Sets a position as Yixin-Board does before each question.
fn set_up(brain: &mut Brain, moves: &str) {
    assert_eq!(brain.ask(&format!("start 15 15\nyx{}", board(&points(moves)))), "OK");
}

#[test]
fn blocks_outlive_start_until_they_are_undone() {
    let mut brain = yixin_board();
    let mut best_after = |lines: &str| {
        brain.send(lines);
        set_up(&mut brain, OPEN_FOUR);
        brain.ask_move("yxnbest 1")
    };
    let fives = points("g8 l8");
    assert_eq!(best_after("yxblock\n6,7\ndone"), fives[1]);
    assert!(!fives.contains(&best_after("yxblock\n11,7\ndone")));
    assert_eq!(best_after("yxblockundo\n6,7\ndone"), fives[0]);
    assert!(fives.contains(&best_after("yxblock\n6,7\ndone\nyxblockreset")));
}

#[test]
fn with_the_fives_blocked_the_rest_is_searched() {
    let mut brain = yixin_board();
    // White has a four too, so any other move than the block at a5 loses.
    set_up(&mut brain, "h8 a1 i8 a2 j8 a3 k8 a4");
    assert_eq!(brain.ask_move("yxblock\n6,7\n11,7\ndone\nyxnbest 1"), Point::new(0, 4));
}

#[test]
fn rule_2_is_renju_only_for_yixin_board() {
    // Black's h8 would win in freestyle, and is an overline in renju.
    let request = board(&points("e8 a1 f8 a3 g8 a5 i8 a7 j8 a9"));
    let six = Point::new(7, 7);
    assert_eq!(Brain::started("INFO rule 2").ask_move(&request), six);
    assert_ne!(yixin_board().ask_move(&format!("INFO rule 2\n{request}")), six);
}

#[test]
fn a_turn_after_yxboard_is_played_by_the_side_to_move() {
    let mut brain = yixin_board();
    set_up(&mut brain, "h8 g8 i8 a1 j8 a3");
    assert_eq!(brain.ask("turn 10,7"), "11,7");
}

#[test]
fn a_rectangle_is_addressed_row_first() {
    let mut brain = yixin_board();
    assert_eq!(brain.ask("start 20 6"), "OK");
    assert_eq!(brain.ask("PLAY 5,19"), "5,19");
    assert_eq!(brain.ask("PLAY 19,5"), "ERROR 19,5 is off the 6x20 board");
}

#[test]
fn the_table_outlives_start_but_not_yxhashclear() {
    let mut brain = Brain::started("yxshowinfo\nINFO max_depth 6");
    let mut nodes_after = |line: &str| {
        set_up(&mut brain, QUIET);
        brain.send(&format!("{line}\nyxnbest 1"));
        let summary = brain.line();
        brain.reply();
        summary.split(' ').skip_while(|word| *word != "n").nth(1).unwrap().to_owned()
    };
    let first = nodes_after("");
    assert_ne!(nodes_after(""), first);
    assert_eq!(nodes_after("yxhashclear"), first);
}

#[test]
fn each_swap2_step_takes_the_winning_side() {
    let mut brain = yixin_board();
    let decisions = [
        ("h8 a1 i8", "yxswap2step2", "SWAP1 YES"),
        ("a1 h8 o15", "yxswap2step2", "SWAP1 NO"),
        ("h8 a1 i8 a15 i9", "yxswap2step3", "SWAP2 YES"),
        ("a1 h8 o15 i8 a15", "yxswap2step3", "SWAP2 NO"),
    ];
    for (moves, step, decision) in decisions {
        set_up(&mut brain, moves);
        brain.send(step);
        assert_eq!(brain.line(), format!("MESSAGE SWAP2 {decision}"));
    }
    assert_eq!(brain.ask("yxswap2step2"), "ERROR this step needs 3 stones, not 5");
}

#[test]
fn soosorvs_first_swap_is_answered() {
    let mut brain = yixin_board();
    brain.send("INFO rule 2\nyxsoosorvstep2\n7,7\n6,8\n9,5\ndone");
    assert!(["YES", "NO"].contains(&brain.line().trim_start_matches("MESSAGE SOOSORV SWAP1 ")));
}

#[test]
fn a_fifth_move_is_kept_even_from_offers_that_are_mirror_images() {
    let mut brain = yixin_board();
    // The four stones are in one column, so the board is symmetric from left to right.
    for (offers, weakest) in [("6,7\n8,7", "6 7"), ("6,7\n0,0\n8,7\n14,0", "0 0")] {
        brain.send(&format!("INFO rule 2\nyxsoosorvstep6\n7,7\n7,8\n7,9\n7,6\n{offers}\ndone"));
        assert_eq!(brain.line(), format!("MESSAGE SOOSORV MOVE5C {weakest}"));
    }
}

#[test]
fn a_command_that_the_brain_lacks_is_named_unless_it_is_the_automatic_query() {
    let mut brain = yixin_board();
    brain.send("yxquerydatabaseallt\n7,7\ndone\nyxblockpath\n7,7\ndone\nyxdraw");
    let said = ["yxblockpath", "yxdraw"].map(|it| format!("MESSAGE wuzi does not support {it:?}"));
    assert_eq!(brain.finish(), said);
}

#[test]
fn defend_marks_every_move_that_ignores_a_three_as_lost() {
    let mut brain = Brain::started("yxshowinfo\nINFO max_depth 2\nINFO show_detail 1");
    set_up(&mut brain, "h8 a1 i8 a15 j8");
    brain.send("yxsearchdefend");
    let lines = std::iter::repeat_with(|| brain.line()).take_while(|line| line.starts_with('M'));
    let lost =
        std::collections::HashSet::<_>::from_iter(lines.filter(|line| line.contains("LOSE")));
    assert_eq!(lost.len(), 225 - 5 - 2);
    assert!(!lost.contains("MESSAGE REALTIME LOSE 6,7"));
}

#[test]
fn every_sum_with_the_renju_bit_avoids_a_foul() {
    let request = board(&points("e8 a1 f8 a3 g8 a5 i8 a7 j8 a9"));
    for code in [5, 6, 12, 13] {
        let mut brain = Brain::started(&format!("INFO max_node 999\nINFO rule {code}"));
        assert_ne!(brain.ask_move(&request), Point::new(7, 7), "{code}");
    }
}
