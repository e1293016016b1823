//! What each command does, and games for the other modules' tests to start from.

use std::fs;

use rand::prelude::*;

use super::*;
use crate::game::testing::{game_after, points};
use crate::opening::tests::opening_after;
use crate::random::Generator;
use crate::record::{GameTree, NodeId};
use crate::{Rule, Side, Size};

fn session(tree: impl Into<GameTree>) -> Session {
    let tree = tree.into();
    let end = tree.end();
    Session::new(tree, end).unwrap()
}

fn state(session: Session) -> State {
    State::new(session, Files::default())
}

pub fn two_people(size: Size, rule: Rule, moves: &str) -> State {
    state(session(&Game::from_moves(size, rule, &points(moves)).unwrap()))
}

pub fn against_engine(person: Side, rule: Rule, moves: &str) -> State {
    state(session(&game_after(rule, moves)).against(Difficulty::Normal, person))
}

fn turn(actions: &str) -> Answer {
    Answer::Turn(actions.split(' ').map(|action| action.parse().unwrap()).collect())
}

/// Enters `lines`, and returns the answer to the last.
fn answer(state: &mut State, lines: &[&str]) -> String {
    lines.iter().for_each(|line| state.enter(line));
    state.message.text.clone()
}

#[test]
fn a_refused_move_gives_its_reason_and_changes_nothing() {
    let moves = "f8 a1 g8 a15 h6 o1 h7 o15";
    let mut state = against_engine(Side::Black, Rule::Renju, moves);
    assert_eq!(answer(&mut state, &["h8"]), "h8 is forbidden to black: it is a double three");
    assert_eq!(answer(&mut state, &["a1"]), "a1 is occupied");
    assert_eq!(answer(&mut state, &["p1"]), "p1 is off the board");
    assert_eq!(*state.game(), game_after(Rule::Renju, moves));
}

#[test]
fn a_person_cannot_move_for_the_engine() {
    let mut state = against_engine(Side::Black, Rule::Freestyle, "");
    assert!(answer(&mut state, &["h8", "h9"]).contains("still thinking"));
    assert_eq!((state.game().moves(), state.job()), (&points("h8")[..], Some(Job::Move)));
    state.receive(turn("i9")).unwrap();
    assert_eq!(state.message.text, "White plays i9.");
}

#[test]
fn undo_goes_back_to_a_turn_of_the_person() {
    let mut state = against_engine(Side::White, Rule::Freestyle, "h8 h9 i8 i9");
    assert_eq!(answer(&mut state, &["undo"]), "Took back i9.");
    assert_eq!(answer(&mut state, &["undo"]), "Took back h9 and i8.");
    assert_eq!(answer(&mut state, &["undo"]), "there is no move of yours to take back");
    let mut state = two_people(Size::default(), Rule::Freestyle, "h8 h9");
    assert_eq!(answer(&mut state, &["undo"]), "Took back h9.");
}

#[test]
fn it_is_the_person_who_resigns_even_on_the_engines_turn() {
    let mut state = against_engine(Side::Black, Rule::Freestyle, "h8");
    state.enter("resign");
    assert_eq!((state.status().as_str(), state.job()), ("White wins by resignation", None));
    state.enter("undo");
    assert_eq!((state.game().moves().len(), state.job()), (1, Some(Job::Move)));
}

#[test]
fn a_hint_plays_nothing_and_lasts_until_the_next_move() {
    let mut state = two_people(Size::default(), Rule::Freestyle, "h8");
    state.enter("hint");
    state.receive(Answer::Hint(Some(Point::new(8, 8)), String::new())).unwrap();
    assert_eq!((state.hint(), state.game().moves().len()), (Some(Point::new(8, 8)), 1));
    state.enter("a1");
    assert_eq!((state.hint(), state.job()), (None, None));
}

#[test]
fn an_unsaved_game_is_left_only_on_a_yes() {
    let mut state = against_engine(Side::Black, Rule::Freestyle, "");
    let question = answer(&mut state, &["h8", "new"]);
    state.receive(turn("i9")).unwrap();
    assert_eq!(state.message.text, question);
    assert_eq!(answer(&mut state, &["n"]), "Cancelled.");
    answer(&mut state, &["new", "a1", "yes"]);
    assert_eq!(state.game().moves(), points("h8 i9 a1"));
    answer(&mut state, &["new", "y"]);
    assert_eq!(state.game().moves(), []);
}

#[test]
fn only_the_games_own_unchanged_file_is_replaced_without_asking() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.sgf");
    let save = format!("save {}", file.display());
    let mut state = two_people(Size::default(), Rule::Freestyle, "h8");
    assert!(answer(&mut state, &[&save, "h9", &save]).starts_with("Saved"));
    fs::write(&file, "notes").unwrap();
    assert!(answer(&mut state, &[&save]).contains("Replace it?"));
    state.enter("no");
    assert_eq!(fs::read_to_string(&file).unwrap(), "notes");
    answer(&mut state, &[&save, "yes", "new", &format!("load {}", file.display())]);
    assert_eq!(state.game().moves(), points("h8 h9"));
}

#[test]
fn a_failed_save_or_load_keeps_the_game_unsaved_and_whole() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("missing").join("game.sgf");
    let mut state = two_people(Size::default(), Rule::Freestyle, "");
    answer(&mut state, &["h8", &format!("save {}", file.display())]);
    assert!(state.message.is_error && state.unsaved);
    answer(&mut state, &[&format!("load {}", file.display()), "yes"]);
    assert!(state.message.is_error);
    assert_eq!(state.game().moves(), points("h8"));
}

#[test]
fn a_person_is_asked_for_the_rule_of_a_file_that_names_none() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.pos");
    fs::write(&file, "f8a1g8a15h6o1h7o15").unwrap();
    let load = format!("load {}", file.display());
    let mut state = two_people(Size::default(), Rule::Caro, "c3");
    state.is_interactive = true;
    assert!(answer(&mut state, &[&load]).contains("names no rule. Type one of freestyle, "));
    assert!(state.menu().contains(&"renju"));
    assert_eq!(answer(&mut state, &["no"]), "Cancelled.");
    assert_eq!(state.game().moves(), points("c3"));
    assert!(answer(&mut state, &[&load, "Renju", "h8"]).contains("forbidden"));

    let mut script = two_people(Size::default(), Rule::Caro, "");
    assert!(answer(&mut script, &[&load]).ends_with("it names no rule, so caro is assumed."));
    assert_eq!(script.game().rule(), Rule::Caro);
}

#[test]
fn playing_undoing_and_saving_lose_nothing_that_was_loaded() {
    let loaded: GameTree =
        "(;RU[renju]PB[Ann]RE[W+R]EV[Cup];B[hh]C[one](;W[ii]LB[aa:A](;B[gg]XY[z]\
        ;W[gi]C[two])(;B[ig]TR[hh]))(;W[hi];B[];W[gg]C[three]))"
            .parse()
            .unwrap();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.sgf");
    let lines =
        ["undo", "undo", "undo", "redo", "resign", "h8", "i9", "g7", "g9", "i7", "h9", "a1"];
    for seed in 0..200 {
        let (mut state, mut rng) = (state(session(loaded.clone())), Generator::seed_from_u64(seed));
        let typed = Vec::from_iter((0..12).map(|_| *lines.choose(&mut rng).unwrap()));
        answer(&mut state, &typed);
        state.files.save(&file, &state.session.record(&file)).unwrap();
        let text = fs::read_to_string(&file).unwrap();
        let saved: GameTree = text.parse().unwrap();
        let turns = |tree: &GameTree, node| {
            Vec::from_iter(tree.path(node).into_iter().filter_map(|it| tree.turn(it)))
        };
        // A result moves between these properties when the main line changes. It is checked below.
        let notes = |tree: &GameTree, node| {
            let mut notes = tree.notes(node).clone();
            ["RE", "RESULT"].into_iter().for_each(|name| notes.remove_property(name));
            notes
        };
        for node in loaded.descendants(NodeId::ROOT) {
            let is_same = |copy| {
                turns(&saved, copy) == turns(&loaded, node)
                    && notes(&saved, copy) == notes(&loaded, node)
            };
            assert!(saved.descendants(NodeId::ROOT).any(is_same), "{typed:?}: {text}");
        }
        let is_resigned = |leaf| {
            turns(&saved, leaf) == turns(&loaded, loaded.end())
                && saved.ending_at(leaf) == loaded.ending
        };
        assert!(
            saved.leaves().any(is_resigned) && saved.names == loaded.names,
            "{typed:?}: {text}"
        );
    }
}

#[test]
fn redo_replays_what_was_undone_until_another_move_is_made() {
    let mut state = against_engine(Side::Black, Rule::Freestyle, "h8 h9 i8 i9");
    answer(&mut state, &["u", "u", "difficulty easy", "redo"]);
    assert_eq!(state.game().moves(), points("h8 h9"));
    assert_eq!(state.session.player_name(Side::White), "wuzi easy");
    assert_eq!(answer(&mut state, &["a1", "redo"]), "there is nothing to redo");
}

#[test]
fn a_swap_moves_the_person_and_undo_leads_back_through_the_opening() {
    let opening = session(&opening_after("rif", "h8 h9 i9"));
    let mut state = state(opening.against(Difficulty::Easy, Side::White));
    assert_eq!(answer(&mut state, &["a1"]), "the next step is to choose a colour");
    answer(&mut state, &["black"]);
    state.receive(turn("g7")).unwrap();
    assert!(state.message.text.starts_with("wuzi places g7. Offer fifth move 1 of 2"));
    answer(&mut state, &["a1", "a2"]);
    state.receive(turn("keep=a2 b2")).unwrap();
    assert!(state.message.text.ends_with("The opening is over, and you play black."));
    assert!(
        answer(&mut state, &["undo"]).starts_with("Took back a2 and a2 and b2. Offer fifth move 2")
    );
    assert!(answer(&mut state, &["undo", "undo"]).contains("stay to remain white"));
    assert_eq!(state.session.persons_side(), Some(Side::White));
}
