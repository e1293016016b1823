use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::{Origin, Point, Side};
use crate::opening::Role;
use crate::opening::tests::random_openings;
use crate::random::Generator;

fn open(sgf: &str) -> Document {
    Document::new(sgf.parse().unwrap())
}

fn act(document: &mut Document, actions: &str) {
    actions.split(' ').for_each(|action| document.act(action.parse().unwrap()).unwrap());
}

fn main_line(document: &Document) -> String {
    document.tree().to_pos(Origin::Top).unwrap()
}

/// A game under an opening rule or none, with variations, comments and foreign properties.
fn random_trees(rng: &mut Generator) -> Vec<GameTree> {
    let ruled = Vec::from_iter(random_openings(3).map(|it| GameTree::from(&it)));
    let free = (0..24).map(|_| GameTree::new(Size::square(6).unwrap(), Some(Rule::Renju)));
    let grow = |mut tree: GameTree| {
        let mut nodes = vec![tree.end()];
        for index in 0..rng.random_range(0..30) {
            let parent = nodes[nodes.len() - 1 - rng.random_range(0..nodes.len().min(3))];
            let moves = tree.game_at(parent).unwrap().legal_moves();
            let Some(&point) = moves.choose(rng) else { continue };
            let node = tree.play(parent, point).unwrap();
            tree.notes_mut(node).comment = format!("note {index}");
            tree.notes_mut(node).set_property("XX", [index.to_string()]);
            nodes.push(node);
        }
        tree.to_sgf().parse().unwrap()
    };
    ruled.into_iter().chain(free).map(grow).collect()
}

fn random_action(document: &Document, rng: &mut Generator) -> Action {
    let anywhere = || document.game().size().points().map(Action::Place).collect();
    *document.opening().map_or_else(anywhere, Opening::legal_actions).choose(rng).unwrap()
}

/// Each node's line, comment and foreign property.
fn contents(tree: &GameTree) -> Vec<String> {
    let describe = |node| {
        let line = Vec::from_iter(tree.path(node).into_iter().filter_map(|it| tree.turn(it)));
        let notes = tree.notes(node);
        format!("{line:?} {} {:?}", notes.comment, ["XX", "5A"].map(|it| notes.property(it)))
    };
    tree.descendants(NodeId::ROOT).map(describe).collect()
}

#[test]
fn loading_playing_undoing_and_saving_lose_no_node_or_property() {
    let mut rng = Generator::seed_from_u64(1);
    for loaded in random_trees(&mut rng) {
        let mut document = Document::new(loaded.clone());
        for _ in 0..40 {
            match rng.random_range(0..10) {
                0..=3 => drop(document.act(random_action(&document, &mut rng))),
                4..=6 => drop(document.take_back()),
                7 => drop(document.undo()),
                8 => drop(document.redo()),
                _ => drop(document.edit(Edit::Resign(Side::Black))),
            }
        }
        let saved = contents(&document.tree().to_sgf().parse().unwrap());
        for node in contents(&loaded) {
            assert!(saved.contains(&node), "{node} is lost from {}", loaded.to_sgf());
        }
        while document.undo() {}
        assert_eq!(document.tree(), &loaded);
    }
}

#[test]
fn undo_and_redo_retrace_every_kind_of_edit() {
    let mut rng = Generator::seed_from_u64(2);
    for loaded in random_trees(&mut rng) {
        let mut document = Document::new(loaded.clone());
        let mut trees = vec![loaded];
        for _ in 0..20 {
            let nodes = Vec::from_iter(document.tree().descendants(NodeId::ROOT));
            document.go_to(*nodes.choose(&mut rng).unwrap()).ok();
            let point = Point::new(rng.random_range(0..7), rng.random_range(0..7));
            let edits = [
                Edit::Act(random_action(&document, &mut rng)),
                Edit::Try(Some(point)),
                Edit::Try(None),
                Edit::Resign(Side::White),
                Edit::SetStone(point, Some(Side::Black)),
                Edit::SetSideToMove(Side::White),
                Edit::Promote,
                Edit::Remove,
                Edit::Truncate,
                Edit::SetRule(*Rule::ALL.choose(&mut rng).unwrap()),
            ];
            let revision = document.revision();
            document.edit(edits.choose(&mut rng).unwrap().clone()).ok();
            if document.revision() == revision {
                assert_eq!(document.tree(), trees.last().unwrap());
            } else {
                trees.push(document.tree().clone());
            }
        }
        for tree in trees.iter().rev().skip(1) {
            assert!(document.undo() && document.tree() == tree);
        }
        for tree in &trees[1..] {
            assert!(document.redo() && document.tree() == tree);
        }
        assert!(!document.redo());
    }
}

#[test]
fn taking_back_removes_a_move_just_played_and_keeps_a_loaded_one() {
    let mut document = open("(;B[hh];W[ii])");
    act(&mut document, "a1");
    let taken = [(); 4].map(|()| Some(document.take_back()?.action?.to_string()));
    assert_eq!(taken.each_ref().map(Option::as_deref), [Some("a1"), Some("i9"), Some("h8"), None]);
    assert_eq!((main_line(&document), document.game().moves().len()), ("h8i9".into(), 0));
    while document.redo() {}
    assert_eq!((main_line(&document), document.game().moves().len()), ("h8i9a1".into(), 3));
}

#[test]
fn another_choice_in_a_loaded_opening_keeps_the_first_as_a_variation() {
    let mut document =
        Document::new_game(Size::default(), Rule::Standard, "swap".parse().ok()).unwrap();
    let names = ["Ann".into(), "Bo".into()];
    document.edit(Edit::SetPlayers { names, humans: [true; 2] }).unwrap();
    act(&mut document, "h8 h9 a1 swap b2");
    let mut document = open(&document.tree().to_sgf());
    assert_eq!(document.side_of(Role::Opener), Side::White);
    document.take_back();
    assert_eq!(document.take_back().unwrap().action, Some(Action::Swap));
    assert_eq!((document.turn(), document.side_of(Role::Opener)), (Role::Responder, Side::Black));
    act(&mut document, "stay c3");
    let saved = open(&document.tree().to_sgf());
    assert_eq!((main_line(&saved), saved.side_of(Role::Opener)), ("h8h9a1c3".into(), Side::Black));
    assert_eq!(saved.tree().names, ["Ann", "Bo"]);
    assert!(saved.tree().to_sgf().contains("W[bb]OPENING[1][swap][h8 h9 a1 swap]"));
}

#[test]
fn a_foul_is_refused_by_the_name_that_the_player_sees() {
    let mut document = Document::new_game(Size::default(), Rule::Renju, None).unwrap();
    act(&mut document, "f7 a1 g7 a15 h5 o1 h6 o15");
    let error = document.act("h7".parse().unwrap()).unwrap_err();
    let message = error.describe(Origin::Bottom, Size::default());
    assert_eq!(message, "h9 is forbidden to black: it is a double three");
}

#[test]
fn the_result_follows_the_board_a_resignation_and_the_rule() {
    let mut document = Document::new_game(Size::default(), Rule::Freestyle, None).unwrap();
    act(&mut document, "a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1");
    assert_eq!(document.result().unwrap().to_string(), "black wins (five in a row)");
    document.edit(Edit::SetRule(Rule::Standard)).unwrap();
    assert_eq!(document.result(), None);
    document.edit(Edit::Resign(Side::Black)).unwrap();
    let mut document = open(&document.tree().to_sgf());
    assert_eq!(document.result().unwrap().to_string(), "white wins (resignation)");
    document.edit(Edit::Truncate).unwrap();
    act(&mut document, "o15");
    let error = document.edit(Edit::SetRule(Rule::Freestyle)).unwrap_err();
    assert!(error.to_string().starts_with("move 12: the game is over under freestyle"), "{error}");
}

#[test]
fn typing_a_comment_is_one_edit() {
    let mut document = open("(;B[hh]C[old])");
    for text in ["n", "ne", "new"] {
        document.edit(Edit::Comment(text.into())).unwrap();
    }
    assert!(document.undo() && !document.undo());
    assert_eq!(document.tree().notes(document.node()).comment, "old");
}

#[test]
fn the_outline_puts_alternatives_one_level_deeper() {
    let outline = open("(;B[hh](;W[ii];B[aa])(;W[bb];B[cc]))").outline();
    let numbers = |row: &OutlineRow| (row.depth, row.moves.iter().map(|it| it.number).collect());
    let rows: Vec<(usize, Vec<usize>)> = outline.rows.iter().map(numbers).collect();
    assert_eq!(rows, [(0, vec![1, 2]), (1, vec![2, 3]), (0, vec![3])]);
}
