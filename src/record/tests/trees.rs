//! Variations, setups and passes.

use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::{Game, Outcome, Point, Side};
use crate::random::Generator;

#[test]
fn sgf_read_and_written_loses_nothing() {
    let sgf = "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[Soosõrv-8]PB[Ann]RE[B+R]ORIGIN[bottom]AB[aa][bb][cc]AW[oo]PL[B]\
        C[two\nlines]EV[Club]XX[1][2]\n;B[hh]LB[ii:A]TR[aa]\n(;W[];B[hi];AE[aa]PL[B])\n(;W[ii]C[no]))\n";
    assert_eq!(first(sgf).to_sgf(), sgf);
}

#[test]
fn a_setup_is_a_position_whatever_its_order_and_counts() {
    let double_three = first("(;RU[renju]AB[fh][gh][hf][hg][hh]AW[aa]PL[B])").game().unwrap();
    assert_eq!((double_three.outcome(), double_three.side_to_move()), (None, Side::Black));
    assert_eq!(first("(;AB[aa][bb])").game().unwrap().side_to_move(), Side::White);
    assert_eq!(pos("(;AB[hh:ih]AW[aa];W[bb])"), "h8a1i8b2");
    assert_eq!(pos("(;AB[aa][bb]PL[W])"), "a1 pass b2");
    assert_eq!(first("(;B[hh];W[])").to_psq(), Err(WriteError::Pass));
}

#[test]
fn a_faulty_variation_spoils_only_itself() {
    let tree = first("(;B[hh](;W[ii])(;W[hh]))");
    let judged = Vec::from_iter(tree.leaves().map(|leaf| tree.game_at(leaf).is_ok()));
    assert_eq!(judged, [true, false]);
}

#[test]
fn edits_keep_the_other_lines() {
    let mut tree = first(SGF);
    let side_line = tree.leaves().last().unwrap();
    tree.promote(side_line);
    assert_eq!((tree.end(), tree.leaves().count()), (side_line, 2));
    assert_eq!(tree.line_to(side_line).leaves().count(), 1);
    tree.remove(side_line);
    assert_eq!(tree.node_at(side_line.index()), None);
    assert_eq!(tree.to_pos(Origin::Top).unwrap(), "h8i9h9");
    let before = tree.clone();
    assert!(tree.play_line(tree.end(), [Point::new(0, 0); 2]).is_err() && tree == before);
}

#[test]
fn a_result_that_is_given_before_the_moves_comes_after_them() {
    let mut tree = GameTree::default();
    tree.ending = Some(Ending::new(None, "agreed"));
    for x in 0..3 {
        tree.play(tree.end(), Point::new(x, 0)).unwrap();
    }
    assert_eq!((tree.leaves().count(), tree.ending.unwrap().reason.as_str()), (1, "agreed"));
}

#[test]
fn only_wuzi_and_c_gomoku_cli_give_times_in_comments() {
    let moves = ";B[hh]C[opening move];W[ii]C[120ms]";
    for (root, is_timed) in [
        ("GM[4]SZ[15]RU[renju]", false),
        ("FF[4]GM[4]CA[UTF-8]SZ[15]", false),
        ("FF[4]GM[4]CA[UTF-8]SZ[15]RU[renju]", true),
        ("FF[4]GM[4]GN[1]RU[0]SZ[15]", true),
    ] {
        let read = first(format!("(;{root}{moves})"));
        for tree in [first(read.to_sgf()), read] {
            let notes = tree.notes(tree.end());
            assert_eq!((tree.opening() == 1, notes.time.is_some()), (is_timed, is_timed), "{root}");
            assert_eq!(notes.comment, if is_timed { "" } else { "120ms" });
        }
    }
}

#[test]
fn two_passes_in_a_row_are_a_draw_in_renju() {
    let result =
        |rule| first(format!("(;RU[{rule}];B[hh];W[];B[])")).ending.map(|it| it.to_string());
    assert_eq!([result("renju"), result("standard")], [Some("draw (two passes)".into()), None]);
}

#[test]
fn a_million_nodes_need_no_stack_however_they_branch() {
    let deep = format!("{}B[hh]{}", "(;".repeat(1_000_000), ")".repeat(1_000_000));
    let wide = format!("(;{})", "(;B[hh])".repeat(1_000_000));
    for (sgf, lines) in [(deep, 1), (wide, 1_000_000)] {
        let tree = first(sgf);
        assert_eq!(first(tree.to_sgf()).leaves().count(), lines);
        assert_eq!(first(tree.to_lib().unwrap()).leaves().count(), lines);
    }
}

#[test]
fn renju_may_go_on_past_200_stones() {
    let mut game = Game::new(Size::default(), Rule::Renju).without_stone_limit();
    let mut rng = Generator::seed_from_u64(1);
    while game.moves().len() < 204 {
        let point = Point::new(rng.random_range(0..15), rng.random_range(0..15));
        if game.play(point).is_ok() && game.outcome().and_then(Outcome::winner).is_some() {
            game.undo();
        }
    }
    assert_eq!(first(GameTree::from(&game).to_sgf()).moves().count(), 204);
}
