//! The positions that the cases ask about.

use crate::game::{Cell, Game, Point, Rule, Side, Size};
use crate::record::parse_pos;

/// The smallest board that holds them.
pub const SMALLEST_SIDE: usize = 12;
/// Piskvork calls a draw at this many free points, so the crowded board leaves more.
const DRAWN_AT: usize = 25;

/// A position with one right answer, or a few.
pub struct Puzzle {
    pub name: &'static str,
    pub moves: &'static str,
    /// Empty if any move will do that is no foul.
    pub answers: &'static str,
}

const FIVE: Puzzle =
    Puzzle { name: "makes five", moves: "d5 c5 e5 d9 f5 f10 g5 j2", answers: "h5" };
const BLOCK: Puzzle =
    Puzzle { name: "blocks a four", moves: "d5 c5 e5 d9 f5 f10 g5", answers: "h5" };
/// Black's e5 would make six in a row, and white has a four.
const SIX: &str = "b5 k1 c5 k2 d5 k3 f5 a9 g5 k4";

pub fn puzzles(rule: Rule) -> Vec<Puzzle> {
    let puzzle = |name, moves, answers| Puzzle { name, moves, answers };
    let no_six = puzzle("knows that six does not win", SIX, "k5");
    // Black's f5 would make five between two white stones.
    let shut = puzzle(
        "knows that a shut five does not win",
        "c5 b5 d5 h5 e5 k1 g5 k2 a9 k3 a11 k4",
        "k5 k6",
    );
    match rule {
        Rule::Freestyle => vec![FIVE, BLOCK, puzzle("wins with six", SIX, "e5")],
        Rule::Standard => vec![FIVE, BLOCK, no_six],
        Rule::Renju => vec![
            FIVE,
            puzzle("avoids a double three", "e7 a1 f7 l1 g5 a12 g6 l12", ""),
            puzzle("avoids a double four", "d7 c7 e7 g3 f7 a1 g4 l1 g5 a12 g6 l12", ""),
            puzzle("avoids an overline", "b5 k1 c5 k3 d5 k11 f5 a9 g5 h12", ""),
        ],
        Rule::Caro | Rule::CaroExact => vec![FIVE, shut],
    }
}

pub fn points(text: &str) -> Vec<Point> {
    parse_pos(text).expect("the positions are in pos notation")
}

/// A board with no five, white to move, on which every free point's mirror image in the diagonal
/// holds a stone. A brain that takes rows for columns cannot move legally on it.
pub fn crowded(size: Size, rule: Rule) -> Game {
    let colour = |point: &Point| Side::after(usize::from(point.x / 2 + point.y));
    let mut stones = Side::BOTH.map(|side| {
        let mut own = Vec::from_iter(size.points().filter(|point| colour(point) == side));
        own.sort_by_key(|point| point.x > point.y);
        own
    });
    let whites = (size.area() - DRAWN_AT) / 2 - 3;
    stones[0].truncate(whites + 1);
    let moves = (0..=2 * whites).map(|index| stones[index % 2][index / 2]);
    let cells = moves.map(|point| (point, Cell::Stone(colour(&point))));
    Game::unjudged(size, rule, cells, Side::White).expect("each point is used once")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_position_can_be_played_on_every_board() {
        for (rule, side) in
            Rule::ALL.into_iter().flat_map(|it| (SMALLEST_SIDE..=26).map(move |side| (it, side)))
        {
            let size = Size::square(side).unwrap();
            let game = crowded(size, rule);
            assert!(game.outcome().is_none() && game.free_points().count() > DRAWN_AT);
            assert!(game.free_points().all(|it| game.at(Point::new(it.y, it.x)) != Cell::Empty));
            for Puzzle { moves, answers, .. } in puzzles(rule) {
                let game = Game::from_moves(size, rule, &points(moves)).unwrap();
                assert!(!answers.is_empty() || game.forbidden_points().len() == 1, "{moves}");
            }
        }
    }
}
