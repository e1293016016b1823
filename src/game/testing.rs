//! Ways for tests to write a position down, or to draw one at random.

use rand::prelude::*;

use super::{Cell, Game, Point, Rule, Side, Size};

/// `"h8 i9"` as points.
pub fn points(text: &str) -> Vec<Point> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// The 15x15 game after moves such as `"h8 i9"`.
pub fn game_after(rule: Rule, moves: &str) -> Game {
    Game::from_moves(Size::default(), rule, &points(moves)).unwrap()
}

/// The top left of a 15x15 board, drawn with `x` for black, `o` for white, `#` for a
/// dead stone and `.` for a free point. Also returns the free points marked `*`.
pub fn diagram(rule: Rule, side_to_move: Side, rows: &str) -> (Game, Vec<Point>) {
    let (mut stones, mut marks) = (Vec::new(), Vec::new());
    for (y, row) in rows.trim().lines().enumerate() {
        for (x, symbol) in row.split_whitespace().enumerate() {
            let point = Point::new(x as u8, y as u8);
            match symbol {
                "x" => stones.push((point, Cell::Stone(Side::Black))),
                "o" => stones.push((point, Cell::Stone(Side::White))),
                "#" => stones.push((point, Cell::Wall)),
                "*" => marks.push(point),
                _ => assert_eq!(symbol, "."),
            }
        }
    }
    (Game::unjudged(Size::default(), rule, stones, side_to_move).unwrap(), marks)
}

/// A random legal point, mostly beside a stone of the side to move so that threats are common.
pub fn clustered_move(game: &Game, rng: &mut impl Rng) -> Option<Point> {
    let own = Cell::Stone(game.side_to_move());
    let weight = |&point: &Point| {
        let beside = |&&stone: &&Point| game.at(stone) == own && stone.distance(point) <= 1;
        1 + 12 * game.moves().iter().filter(beside).count()
    };
    let legal: Vec<Point> = game.legal_points().collect();
    legal.choose_weighted(rng, weight).ok().copied()
}

/// An unfinished game of at most `length` clustered moves.
pub fn random_game(size: Size, rule: Rule, length: usize, rng: &mut impl Rng) -> Game {
    let mut game = Game::new(size, rule);
    for _ in 0..length {
        let Some(point) = clustered_move(&game, rng) else { break };
        game.play(point).unwrap();
        if game.outcome().is_some() {
            game.undo();
        }
    }
    game
}
