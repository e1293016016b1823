//! What each rule code makes the brain play, in drawn positions.

use wuzi::{Point, Size, Symmetry};

use crate::brain::Brain;

/// Checks the brain's move in every rotation and reflection of a picture in a corner of the board.
///
/// `x` is the brain's stone, `o` the opponent's and `#` a dead one. The move must be on a `*`, and
/// not on a `!`. The brain has black if the number of stones is even.
fn check(codes: &[u8], picture: &str) {
    let size = Size::default();
    for (code, level) in codes.iter().flat_map(|code| ["easy", "hard", "hell"].map(|it| (code, it)))
    {
        let mut brain = Brain::started(&format!(
            "INFO rule {code}\nINFO difficulty {level}\nINFO max_node 500"
        ));
        for symmetry in Symmetry::ALL {
            let (mut stones, mut right, mut wrong) = (String::new(), Vec::new(), Vec::new());
            for (y, row) in (0..).zip(picture.lines()) {
                for (x, mark) in (0..).zip(row.split_whitespace()) {
                    let point = symmetry.apply(Point::new(x, y), size);
                    match (mark, "xo#".find(mark)) {
                        (_, Some(field)) => {
                            stones += &format!("{},{},{}\n", point.x, point.y, field + 1)
                        }
                        ("*", _) => right.push(point),
                        ("!", _) => wrong.push(point),
                        _ => {}
                    }
                }
            }
            let played = brain.ask_move(&format!("BOARD\n{stones}DONE"));
            let is_right =
                (right.is_empty() || right.contains(&played)) && !wrong.contains(&played);
            assert!(is_right, "rule {code}, {level}, {symmetry:?}: {played} in\n{picture}");
        }
    }
}

#[test]
fn a_five_on_the_edge_comes_before_a_block_under_every_rule() {
    check(
        &[0, 1, 4, 8, 9],
        "x x * x x . . .
                             . . . . . . . .
                             . o o o o . . .",
    );
}

#[test]
fn six_in_a_row_wins_only_where_the_rule_says_so() {
    let picture = |six, block| {
        format!(
            ". x x x {six} x x .
                                        . . . . . . . .
                                        o o o o {block} . . o"
        )
    };
    check(&[0, 8], &picture('*', '.'));
    check(&[1, 4, 9], &picture('.', '*'));
    // One stone more makes the brain white, whose six wins in renju.
    check(&[4], &(picture('*', '.') + " . o"));
}

#[test]
fn in_caro_a_five_between_two_enemy_stones_does_not_win() {
    let picture = |five, block| {
        format!(
            "o x x {five} x x o
                                         . . . . . . .
                                         o o o o {block} . ."
        )
    };
    check(&[0, 1], &picture('*', '.'));
    check(&[8, 9], &picture('.', '*'));
}

#[test]
fn in_renju_black_does_not_block_with_a_foul() {
    let picture = |block| {
        format!(
            "o . . . . . . .
                                   . o . . . . . .
                                   . . o . x . . .
                                   . . . o x . . .
                                   . . x x {block} . . ."
        )
    };
    check(&[0, 1], &picture('*'));
    check(&[4], &picture('!'));
}

#[test]
fn a_dead_stone_of_the_continuous_game_breaks_a_row() {
    check(
        &[2, 3],
        "x x x x # . .
                    . . . . . . .
                    o o * o o . .",
    );
}

#[test]
fn renju_opens_on_the_centre_at_every_level_and_size() {
    let mut brain = Brain::started("INFO rule 4");
    for level in ["random", "easy", "normal", "hard", "strength50", "hell"] {
        for (side, request) in [(15, "BEGIN"), (19, "BOARD\nDONE")] {
            assert_eq!(brain.ask(&format!("INFO difficulty {level}\nSTART {side}")), "OK");
            assert_eq!(brain.ask_move(request), Point::new(side / 2, side / 2), "{level}");
        }
    }
}
