//! The habits of each manager, and what a brain must survive.

use wuzi::{Point, Size};

use crate::brain::{Brain, QUIET, board, parse_point, points};

const QUICK: &str = "INFO max_node 300";

#[test]
fn gomocups_judge_sends_everything_at_once_and_starts_with_an_empty_board() {
    let mut brain = Brain::launch(&["--quiet"]);
    let lines = "START 20|INFO timeout_turn 5000|INFO timeout_match 120000|INFO max_memory 367001600|\
        INFO game_type 3|INFO rule 0|INFO folder C:\\My Games\\|INFO time_left 120000|BOARD|DONE|END\r";
    brain.send(&lines.replace('|', "\r\n"));
    let [ok, first] = brain.finish().try_into().unwrap();
    assert!(ok == "OK" && Size::square(20).unwrap().contains(parse_point(&first)));
}

#[test]
fn c_gomoku_cli_asks_about_first_and_repeats_start_and_board_in_one_process() {
    let mut brain = Brain::launch(&[]);
    brain.send("ABOUT");
    assert!(brain.line().starts_with("name=\"wuzi\""));
    for side in Size::MIN..=Size::MAX {
        assert_eq!(brain.ask(&format!("START {side}\n{QUICK}")), "OK");
        let last = side as u8 - 1;
        // Each `BOARD` replaces the one before, whose stones would be in the way of the five.
        for x in [last, 0, last] {
            let stones = (0..4).flat_map(|y| [Point::new(x, last - y), Point::new(2, y)]);
            assert_eq!(brain.ask_move(&board(&Vec::from_iter(stones))), Point::new(x, last - 4));
        }
    }
}

#[test]
fn piskvork_takes_stones_back_and_plays_on_their_points() {
    let mut brain = Brain::started(QUICK);
    assert_eq!(brain.ask(&board(&points("c3 b3 d3 m1 e3 m13 f3"))), "6,2");
    for point in ["6,2", "5,2"] {
        assert_eq!(brain.ask(&format!("TAKEBACK {point}")), "OK");
    }
    assert_eq!(brain.ask("TURN 6,2"), "5,2");
}

#[test]
fn qpiskvork_gets_a_move_even_after_a_five() {
    let won = points("c3 a1 d3 a3 e3 a5 f3 a7 g3");
    assert!(!won.contains(&Brain::started(QUICK).ask_move(&board(&won))));
}

#[test]
fn a_refused_command_leaves_the_game_as_it_was() {
    let mut brain = Brain::started(QUICK);
    assert_eq!(brain.ask(&board(&points("c3 b3 d3 m1 e3 m13 f3"))), "6,2");
    let long = "z".repeat(100_000);
    let refused = [
        "START 99",
        "BEGIN",
        "TURN 2,2",
        "TURN 0,15",
        "TURN",
        "TAKEBACK 9,9",
        "PLAY 6,2",
        "BOARD\n0,0,1\n0,0,2\nDONE",
        "SWAP2BOARD\n0,0\nDONE",
        "OPENING chess",
        &long,
    ];
    for lines in refused {
        assert!(brain.ask(lines).starts_with("ERROR "), "{lines:.20}");
    }
    assert!(brain.ask("\0\u{1b}").starts_with("UNKNOWN "));
    assert_eq!(brain.ask("TAKEBACK 6,2\nTAKEBACK 5,2"), "OK");
    assert_eq!((brain.reply(), brain.ask("TURN 5,2")), ("OK".into(), "6,2".into()));
}

#[test]
fn with_no_time_left_the_brain_still_blocks_and_moves() {
    for clock in ["INFO timeout_turn 0", "INFO timeout_match 1000\nINFO time_left -1"] {
        let mut brain = Brain::started(clock);
        assert_eq!(brain.ask(&board(&points("c3 b3 d3 m1 e3 m13 f3"))), "6,2");
        assert!(!points(QUIET).contains(&brain.ask_move(&board(&points(QUIET)))));
    }
}

#[test]
fn a_lower_level_decides_swap2_at_its_own_strength_unless_told_otherwise() {
    // Black has an open three, so a good player always takes black.
    let request = "SWAP2BOARD\n7,7\n0,0\n8,7\n0,14\n9,7\nDONE";
    let swaps = |settings: &str| {
        let mut brain = Brain::started(&format!("{QUICK}\nINFO difficulty random\n{settings}"));
        (0..20).filter(|seed| brain.ask(&format!("INFO seed {seed}\n{request}")) == "SWAP").count()
    };
    assert!(swaps("") < 20);
    assert_eq!(swaps("INFO opening_difficulty hell"), 20);
}
