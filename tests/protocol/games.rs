//! Whole games, and what makes them repeatable.

use std::collections::HashSet;

use wuzi::{Game, Point, Rule, Size};

use crate::brain::{Brain, QUIET, board, parse_point, points};

/// The first moves of a new game against an opponent who plays beside the brain's latest stone.
fn short_game(brain: &mut Brain, request: fn(&[Point]) -> String) -> Vec<Point> {
    assert_eq!(brain.ask("RESTART"), "OK");
    let mut moves = vec![brain.ask_move("BEGIN")];
    while moves.len() < 9 {
        let last = moves[moves.len() - 1];
        let free = Size::default().points().filter(|point| !moves.contains(point));
        moves.extend(free.min_by_key(|point| point.x.abs_diff(last.x) + point.y.abs_diff(last.y)));
        moves.push(brain.ask_move(&request(&moves)));
    }
    moves
}

fn turn(moves: &[Point]) -> String {
    moves.last().map_or("BEGIN".to_owned(), |point| format!("TURN {},{}", point.x, point.y))
}

#[test]
fn a_seeded_or_counted_game_is_the_same_however_it_is_reached() {
    let settings = [
        "INFO difficulty random\nINFO seed 7",
        "INFO difficulty easy\nINFO seed 7",
        "INFO difficulty hard\nINFO seed 7",
        "INFO strength 30\nINFO seed 7",
        "INFO max_node 3000\nINFO seed 7",
        "INFO max_node 3000",
    ];
    for settings in settings {
        let mut brain = Brain::started(settings);
        let first = short_game(&mut brain, turn);
        assert_eq!(short_game(&mut brain, board), first, "{settings}");
        assert_eq!(short_game(&mut Brain::started(settings), board), first, "{settings}");
    }
}

#[test]
fn games_differ_by_seed_and_without_one() {
    let game = |arguments: &[&str], settings: &str| {
        let mut brain = Brain::launch(arguments);
        brain.ask(&format!("INFO difficulty random\n{settings}\nSTART 15"));
        short_game(&mut brain, turn)
    };
    assert_eq!(game(&["--seed", "1"], ""), game(&["--seed", "2"], "INFO seed 1"));
    assert_ne!(game(&["--seed", "1"], ""), game(&["--seed", "2"], ""));
    assert_ne!(game(&[], ""), game(&[], ""));
}

#[test]
fn two_brains_finish_a_game_without_a_fault_under_every_rule() {
    for code in ["0", "1", "4", "8", "9"] {
        let settings = |seed| format!("INFO rule {code}\nINFO max_node 500\nINFO seed {seed}");
        let mut brains = [1, 2].map(|seed| Brain::started(&settings(seed)));
        let mut game = Game::new(Size::default(), code.parse::<Rule>().unwrap());
        while game.outcome().is_none() {
            let point = brains[game.moves().len() % 2].ask_move(&turn(game.moves()));
            assert_eq!(game.foul(point), None);
            game.play(point).unwrap();
        }
    }
}

#[test]
fn the_unlimited_leagues_client_gets_a_whole_game() {
    let start = "START 15\nINFO timeout_turn 5400000\nINFO timeout_match 5400000\nINFO max_memory 0\n\
        INFO game_type 1\nINFO rule 1\nINFO folder .\nINFO time_left 5400000\nINFO max_node 2000";
    let mut brains =
        [(); 2].map(|()| Brain::launch(&["--threads", "256", "--hash-mib", "8", "--ponder"]));
    brains.iter_mut().for_each(|brain| assert_eq!(brain.ask(start), "OK"));
    let (mut game, mut due) = (Game::new(Size::default(), Rule::Standard), 0);
    // The opening ends with a swap or with white's single move.
    loop {
        let stones = game.moves().iter().map(|point| format!("{},{}\n", point.x, point.y));
        let reply = brains[due].ask(&format!("SWAP2BOARD\n{}DONE", String::from_iter(stones)));
        let placed = Vec::from_iter(reply.split(' ').filter(|it| *it != "SWAP").map(parse_point));
        placed.iter().for_each(|&point| game.play(point).unwrap());
        due = 1 - due;
        if placed.len() < 2 {
            break;
        }
    }
    let first_free_move = game.moves().len();
    while game.outcome().is_none() {
        let request = if game.moves().len() < first_free_move + 2 { board } else { turn };
        let request = format!("INFO time_left 5000000\n{}", request(game.moves()));
        game.play(brains[due].ask_move(&request)).unwrap();
        due = 1 - due;
    }
}

#[test]
fn a_turn_that_fills_the_board_is_refused_and_forgotten() {
    let mut brain = Brain::launch(&[]);
    let walls = Size::square(5).unwrap().points().skip(1).map(|p| format!("{},{},3\n", p.x, p.y));
    brain.ask(&format!("START 5\nYXBOARD\n{}DONE", walls.collect::<String>()));
    assert_eq!(brain.ask("TURN 0,0"), "ERROR the board is full");
    assert_eq!(brain.ask("YXNBEST 1"), "0,0");
}

#[test]
fn a_script_longer_than_the_queue_is_answered_whole() {
    let mut brain = Brain::started("INFO max_node 20000");
    brain.send(&format!("{}\n{}", board(&points(QUIET)), "RESTART\n".repeat(5000)));
    assert_eq!(brain.finish().iter().filter(|line| *line == "OK").count(), 5000);
}

#[test]
fn swap2_openings_vary_with_the_seed_even_with_no_time() {
    for limit in ["max_node 3000", "timeout_turn 0"] {
        let mut brain = Brain::started(&format!("INFO {limit}"));
        let mut propose = |seed| brain.ask(&format!("INFO seed {seed}\nSWAP2BOARD\nDONE"));
        let openings: HashSet<String> = (0..8).map(&mut propose).collect();
        assert_eq!(openings.len(), 8);
        for opening in openings {
            let mut game = Game::new(Size::default(), Rule::Freestyle);
            opening.split(' ').for_each(|point| game.play(parse_point(point)).unwrap());
            assert_eq!(game.moves().len(), 3);
        }
    }
}
