//! The moves that renju forbids to black.

use std::fmt;

use super::{Board, Cell, DIRECTIONS, Direction, Point, Rule, Side};

/// A move that loses the game for black in renju, unless it also makes exactly five.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours at once, even on one line.
    DoubleFour,
    /// Two threes at once, each of which black may extend to a straight four.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double four",
            Self::DoubleThree => "double three",
        })
    }
}

const BLACK: Cell = Cell::Stone(Side::Black);

/// A quick filter that is true for every foul and false for most other points: two lines through `point` have two
/// black stones near it, or one has four.
pub(super) fn may_be_foul(board: &Board, point: Point) -> bool {
    let stones_near = DIRECTIONS.map(|line| {
        let near = (-4..=4).filter_map(|steps| board.size().step(point, line, steps));
        near.filter(|&other| board.at(other) == BLACK).count()
    });
    stones_near.iter().map(|stones| stones / 2).sum::<usize>() >= 2
}

/// The foul that black would commit on the empty `point`. The board is left as it was.
pub(super) fn foul(board: &mut Board, point: Point) -> Option<Foul> {
    if makes_five(board, point) {
        return None;
    }
    if board.makes_overline(point, Side::Black) {
        return Some(Foul::Overline);
    }
    with_stone(board, point, |board| {
        if DIRECTIONS.iter().map(|&line| fours(board, point, line)).sum::<usize>() >= 2 {
            return Some(Foul::DoubleFour);
        }
        // Shapes are counted first, so that the recursion starts only where it can matter.
        let shapes = DIRECTIONS.map(|line| straight_four_points(board, point, line));
        if shapes.iter().filter(|points| !points.is_empty()).count() < 2 {
            return None;
        }
        let mut playable = |&end: &Point| !makes_five(board, end) && foul(board, end).is_none();
        let threes = shapes.iter().filter(|points| points.iter().any(&mut playable)).count();
        (threes >= 2).then_some(Foul::DoubleThree)
    })
}

/// The stones of each row that makes `point` the given foul, with `point` itself among them.
pub(super) fn foul_rows(board: &mut Board, point: Point, kind: Foul) -> Vec<Vec<Point>> {
    let mut rows = Vec::new();
    with_stone(board, point, |board| {
        for line in DIRECTIONS {
            let row = board.row(point, line, Side::Black);
            let ends = row.ends.into_iter().flatten().filter(|&end| board.at(end) == Cell::Empty);
            // The empty points that would complete a four or a three.
            let gaps = match kind {
                Foul::Overline => {
                    rows.extend((row.length > 5).then(|| board.points_of(&row)));
                    continue;
                }
                Foul::DoubleFour => Vec::from_iter(
                    ends.filter(|&end| board.row(end, line, Side::Black).length == 5),
                ),
                Foul::DoubleThree => (straight_four_points(board, point, line).into_iter())
                    .filter(|&end| !makes_five(board, end) && foul(board, end).is_none())
                    .collect(),
            };
            for gap in gaps {
                let mut stones = board.points_of(&board.row(gap, line, Side::Black));
                stones.retain(|&stone| stone != gap);
                rows.push(stones);
            }
        }
    });
    // A straight four and an open three are each found from both ends.
    rows.dedup();
    rows
}

fn with_stone<T>(board: &mut Board, point: Point, look: impl FnOnce(&mut Board) -> T) -> T {
    board.set(point, BLACK);
    let seen = look(board);
    board.set(point, Cell::Empty);
    seen
}

fn makes_five(board: &Board, point: Point) -> bool {
    board.winning_row(point, Side::Black, Rule::Renju).is_some()
}

/// How many ends of the row through `point` would make exactly five.
fn five_points(board: &Board, point: Point, line: Direction) -> usize {
    let ends = board.row(point, line, Side::Black).ends.into_iter().flatten();
    ends.filter(|&end| {
        board.at(end) == Cell::Empty && board.row(end, line, Side::Black).length == 5
    })
    .count()
}

fn is_straight_four(board: &Board, point: Point, line: Direction) -> bool {
    board.row(point, line, Side::Black).length == 4 && five_points(board, point, line) == 2
}

fn fours(board: &Board, point: Point, line: Direction) -> usize {
    if is_straight_four(board, point, line) { 1 } else { five_points(board, point, line) }
}

/// The points that turn a three through `point` into a straight four.
fn straight_four_points(board: &mut Board, point: Point, line: Direction) -> Vec<Point> {
    if fours(board, point, line) > 0 {
        return Vec::new();
    }
    let ends = board.row(point, line, Side::Black).ends.into_iter().flatten();
    ends.filter(|&end| {
        board.at(end) == Cell::Empty
            && with_stone(board, end, |board| is_straight_four(board, point, line))
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::game::Size;
    use crate::game::testing::{diagram, random_game};
    use crate::random::Generator;

    fn foul_at_mark(rows: &str) -> Option<Foul> {
        let (game, marks) = diagram(Rule::Renju, Side::Black, rows);
        game.foul(marks[0])
    }

    #[test]
    fn fouls_on_one_line() {
        assert_eq!(foul_at_mark(". x x x * x x ."), Some(Foul::Overline));
        assert_eq!(foul_at_mark(". x . x * x . x ."), Some(Foul::DoubleFour));
        assert_eq!(foul_at_mark(". x x . * x . x x ."), Some(Foul::DoubleFour));
        assert_eq!(foul_at_mark(". . x x * x . ."), None);
    }

    #[test]
    fn two_open_threes_are_a_foul_unless_one_is_shut() {
        let crossing = |left| {
            foul_at_mark(&format!(
                ". . . . . . .
                 . . . . . . .
                 . . . x . . .
                 . {left} x * x . .
                 . . . x . . ."
            ))
        };
        assert_eq!(crossing('.'), Some(Foul::DoubleThree));
        assert_eq!(crossing('o'), None);
    }

    #[test]
    fn a_three_whose_straight_four_is_forbidden_does_not_count() {
        let false_three = ". . . . x . . .
                           . . . . x . . .
                           . . . . x . . .
                           . . x * . x . .
                           . . . x x . . .
                           . . . x x . . .";
        assert_eq!(foul_at_mark(false_three), None);
        let true_three = false_three.replacen('x', ".", 3);
        assert_eq!(foul_at_mark(&true_three), Some(Foul::DoubleThree));
    }

    #[test]
    fn the_quick_test_hides_no_foul() {
        let mut rng = Generator::seed_from_u64(1);
        let mut fouls = 0;
        for _ in 0..100 {
            let game = random_game(Size::default(), Rule::Renju, 60, &mut rng);
            let mut board = game.board().clone();
            for point in game.free_points().filter(|&point| foul(&mut board, point).is_some()) {
                assert!(may_be_foul(game.board(), point), "{point} after {:?}", game.moves());
                fouls += 1;
            }
        }
        assert!(fouls > 100, "{fouls}");
    }

    #[test]
    fn a_five_outweighs_any_foul() {
        let five_and_overline = ". . x . .
                                 . . x . .
                                 x x * x x
                                 . . x . .
                                 . . x . .
                                 . . x . .";
        assert_eq!(foul_at_mark(five_and_overline), None);
    }
}
