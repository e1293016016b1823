//! What acts on a running search, and what waits.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use wuzi::Point;

use crate::brain::{Brain, PROGRAM, QUIET, board, command, parse_point, points};

const AN_HOUR: &str = "INFO timeout_turn 3600000";

/// A brain deep in a long search, well past the moment in which lines count as piped.
fn thinking() -> Brain {
    let mut brain = Brain::started(&format!("{AN_HOUR}\nINFO show_detail 1"));
    brain.send(&board(&points(QUIET)));
    brain.line_where(|line| line.starts_with("MESSAGE REALTIME BEST "));
    thread::sleep(Duration::from_millis(150));
    brain
}

fn moves(lines: Vec<String>) -> Vec<Point> {
    let replies = lines.iter().filter(|line| !line.starts_with("MESSAGE "));
    replies.map(|line| parse_point(line)).collect()
}

#[test]
fn a_stop_or_a_shorter_clock_ends_the_search_with_one_move() {
    for line in ["yxstop", "STOP", "INFO timeout_turn 0", "INFO time_left -5"] {
        let mut brain = thinking();
        brain.ask_move(line);
        brain.send("yxstop");
        assert_eq!(brain.finish(), [""; 0], "{line}");
    }
}

#[test]
fn the_end_of_input_ends_the_search_with_one_move() {
    assert_eq!(moves(thinking().finish()).len(), 1);
}

#[test]
fn an_endless_search_ends_when_nobody_listens() {
    // So many lines behind the request that the brain never reads to their end, and none.
    for waiting in [3_000, 0] {
        let mut brain =
            command(PROGRAM).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let request = format!("START 15\nINFO max_depth 99\n{}\n", board(&points(QUIET)));
        let script = request + &"ABOUT\n".repeat(waiting);
        brain.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
        let ok = BufReader::new(brain.stdout.take().unwrap()).lines().next();
        assert_eq!(ok.unwrap().unwrap(), "OK");
        let status = (0..1_200).find_map(|_| {
            thread::sleep(Duration::from_millis(50));
            brain.try_wait().unwrap()
        });
        let _ = brain.kill();
        brain.wait().unwrap();
        assert!(status.is_some_and(|status| status.success()), "{status:?}");
    }
}

#[test]
fn a_stop_reaches_the_search_past_other_commands_which_keep_their_order() {
    let mut brain = thinking();
    brain.ask_move("start 15 15\nyxboard\ndone\nyxshowforbid\nyxstop");
    assert_eq!(brain.finish(), ["OK", "FORBID ."]);
}

#[test]
fn a_stop_reaches_the_searches_that_wait() {
    let mut brain = Brain::started(AN_HOUR);
    brain.send(&format!("{0}\n{0}\nyxstop", board(&points(QUIET))));
    assert_eq!(moves(brain.finish()).len(), 2);
}

#[test]
fn a_stop_ends_a_swap2_proposal() {
    let mut brain = Brain::started(AN_HOUR);
    assert_eq!(brain.ask("SWAP2BOARD\nDONE\nyxstop").split(' ').count(), 3);
}

#[test]
fn lines_piped_behind_a_request_do_not_cut_its_search_short() {
    let mut brain = Brain::started("INFO max_node 100000");
    brain.send(&format!("{}\nINFO timeout_turn 0\nEND", board(&points(QUIET))));
    let line = brain.line();
    let thousands = line.split(' ').find_map(|word| word.strip_suffix('K')?.parse::<u32>().ok());
    assert!(thousands >= Some(50), "{line}");
}

#[test]
fn it_ponders_only_when_asked_and_gives_way_to_the_next_command() {
    for pondering in [0, 1] {
        let mut command = command(PROGRAM);
        command.env("RUST_LOG", "info");
        let mut brain = Brain::spawn(command);
        brain.ask(&format!("START 15\nINFO max_node 2000\nINFO pondering {pondering}"));
        brain.ask_move(&board(&points(QUIET)));
        if pondering == 1 {
            brain.line_where(|line| line.contains("pondering"));
            brain.ask_move("TURN 14,14");
        } else {
            thread::sleep(Duration::from_millis(50));
            assert_eq!(brain.finish(), [""; 0]);
        }
    }
}

#[test]
fn open_ended_analysis_keeps_even_a_proven_win_until_it_is_stopped() {
    let no_limit = "INFO timeout_turn 2000000\nINFO timeout_match 100000000\nINFO max_depth 225";
    let request = format!("yx{}\nyxnbest 1", board(&points("h8 a1 i8 a15 j8 o1")));
    let mut brain = Brain::started(&format!("{no_limit}\nINFO show_detail 1"));
    brain.send(&request);
    brain.line_where(|line| line.contains("ev +M3"));
    assert_eq!(brain.reply_within(Duration::from_millis(200)), None);
    brain.ask_move("yxstop");
    brain.ask_move(&format!("INFO max_node 10000\n{request}"));
    // No stop can follow the end of a script.
    brain.send(&format!("INFO max_node -1\n{request}"));
    assert_eq!(moves(brain.finish()).len(), 1);
}
