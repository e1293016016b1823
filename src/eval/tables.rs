//! The value and the policy by the tables alone.

use std::sync::Arc;

use super::features::{self, table};
use super::{MAX_VALUE, Model};
use crate::game::{Rule, Side};
use crate::memory::boxed_array;
use crate::position::{Code, MAX_PLY, Position, Square};

/// The sum of the free points' values with black to move, and with white to move: the
/// low and the high half of one number, so that a single addition serves both.
type Sums = i64;

fn pack([black, white]: [i16; 2]) -> Sums {
    i64::from(black) + (i64::from(white) << 32)
}

fn unpack(sums: Sums, mover: Side) -> i32 {
    let black = sums as i32;
    [black, ((sums - i64::from(black)) >> 32) as i32][mover as usize]
}

/// One thread's view of a model's tables under one rule.
pub struct Tables {
    model: Arc<Model>,
    rule: Rule,
    /// What a code of black, and one of white, adds to the sums.
    worth: [Box<[Sums; Code::LIMIT]>; 2],
    /// The sums at each ply and the hash they belong to: brought up to date only when asked for.
    stack: [(u64, Sums); MAX_PLY],
}

impl Tables {
    pub fn new(model: Arc<Model>, rule: Rule) -> Self {
        let worth = Side::BOTH.map(|owner| {
            let mut worth: Box<[Sums; Code::LIMIT]> = boxed_array(0);
            for (code, sums) in worth.iter_mut().enumerate() {
                *sums = pack(Side::BOTH.map(|mover| {
                    let table = if mover == owner { table::OWN_VALUE } else { table::ENEMY_VALUE };
                    model.weights(rule, mover)[table + code]
                }));
            }
            worth
        });
        Self { model, rule, worth, stack: [(0, 0); MAX_PLY] }
    }

    /// The position's worth to the side to move.
    pub fn value(&mut self, position: &Position) -> i32 {
        let tempo = self.model.weights(self.rule, position.side())[features::tempo(position)];
        let sum = unpack(self.sums(position, position.ply()), position.side());
        (sum + i32::from(tempo)).clamp(-MAX_VALUE, MAX_VALUE)
    }

    /// A function from each move of `position` to its logit.
    #[inline(always)]
    pub fn policy(&self, position: &Position) -> impl Fn(Square) -> i32 {
        let (weights, features) =
            (self.model.weights(self.rule, position.side()), features::moves(position));
        move |square| features(square).into_iter().map(|index| i32::from(weights[index])).sum()
    }

    /// Call after loading a position.
    pub fn reset(&mut self, position: &Position) {
        self.stack[0] = (position.hash(), self.sums_from_scratch(position));
    }

    fn sums(&mut self, position: &Position, ply: usize) -> Sums {
        let (hash, sums) = self.stack[ply % MAX_PLY];
        if ply == 0 || hash == position.hash_at(ply) {
            return sums;
        }
        let sums =
            position.changes_at(ply).iter().fold(self.sums(position, ply - 1), |sums, change| {
                sums + self.worth_of(change.after()) - self.worth_of(change.before())
            });
        self.stack[ply % MAX_PLY] = (position.hash_at(ply), sums);
        sums
    }

    fn sums_from_scratch(&self, position: &Position) -> Sums {
        // A taken point has the default code, and the incremental update counts that code's value.
        // Subtracting it here makes a taken point worth zero in both.
        let taken = self.worth_of([Code::default(); 2]);
        let worth = |square| self.worth_of(Side::BOTH.map(|side| position.code(square, side)));
        position.free().iter().map(|square| worth(square) - taken).sum()
    }

    fn worth_of(&self, [black, white]: [Code; 2]) -> Sums {
        self.worth[0][black.index()] + self.worth[1][white.index()]
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::game::testing::random_game;
    use crate::game::{Game, Size};
    use crate::random::Generator;

    fn fresh_value(game: &Game) -> i32 {
        let (position, mut tables) =
            (Position::new(game), Tables::new(Model::shipped(), game.rule()));
        tables.reset(&position);
        tables.value(&position)
    }

    #[test]
    fn the_lazy_sums_match_a_fresh_count_after_any_moves_and_undos() {
        let mut rng = Generator::seed_from_u64(3);
        for rule in Rule::ALL {
            let mut game = random_game(Size::default(), rule, 10, &mut rng);
            let (mut position, mut tables) =
                (Position::new(&game), Tables::new(Model::shipped(), rule));
            tables.reset(&position);
            for _ in 0..120 {
                let point = game.legal_points().choose(&mut rng).unwrap();
                game.play(point).unwrap();
                position.play(point.into());
                while game.outcome().is_some() || (position.ply() > 0 && rng.random_ratio(2, 5)) {
                    game.undo();
                    position.undo();
                }
                if rng.random_ratio(1, 3) {
                    assert_eq!(tables.value(&position), fresh_value(&game));
                }
            }
        }
    }
}
