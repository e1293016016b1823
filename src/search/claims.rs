//! Sends threads different ways (simplified ABDADA). Each claims the moves that it is searching,
//! and the others leave those for last, by when the hash table has their answer.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::picker::Pick;
use super::{PLY, Searcher};
use crate::eval::Simd;
use crate::position::Square;

/// A shallower node is done too soon for its moves to be worth sharing out.
const SHARING_DEPTH: i32 = 3 * PLY;

/// The positions that some thread is searching, by hash. A claim that is overwritten costs only time.
pub struct Claims(Box<[AtomicU32; 1 << 12]>);

/// Ends when it is dropped.
pub struct Claim<'a>(&'a AtomicU32);

impl Claims {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    fn is_held(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == Self::check(hash)
    }

    /// `None` if another thread holds it.
    fn take(&self, hash: u64) -> Option<Claim<'_>> {
        let slot = self.slot(hash);
        (slot.swap(Self::check(hash), Relaxed) != Self::check(hash)).then(|| Claim(slot))
    }

    fn slot(&self, hash: u64) -> &AtomicU32 {
        &self.0[hash as usize % self.0.len()]
    }

    /// Never zero, as an empty slot is.
    fn check(hash: u64) -> u32 {
        (hash >> 32) as u32 | 1
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

impl<'a, S: Simd> Searcher<'a, S> {
    /// Tells the other threads that this one is at `square`, in a node of `depth`.
    #[inline(always)]
    pub(super) fn claim(&self, square: Square, depth: i32) -> Option<Claim<'a>> {
        self.claims_at(depth)?.take(self.worker.position.hash_after(square))
    }

    #[inline(always)]
    pub(super) fn is_claimed(&self, square: Square, depth: i32) -> bool {
        self.claims_at(depth)
            .is_some_and(|claims| claims.is_held(self.worker.position.hash_after(square)))
    }

    fn claims_at(&self, depth: i32) -> Option<&'a Claims> {
        self.claims.filter(|_| depth >= SHARING_DEPTH)
    }
}

/// The moves that a node has left for last, oldest first, each with its place in the order.
pub struct Deferred {
    moves: [(Pick, u16); 8],
    waiting: Range<usize>,
}

impl Deferred {
    pub fn new() -> Self {
        Self { moves: Default::default(), waiting: 0..0 }
    }

    /// False if there is no room, and the move must be searched now.
    pub fn push(&mut self, pick: Pick, place: usize) -> bool {
        let Some(slot) = self.moves.get_mut(self.waiting.end) else { return false };
        *slot = (pick, place as u16);
        self.waiting.end += 1;
        true
    }

    pub fn pop(&mut self) -> Option<(Pick, usize)> {
        self.waiting.next().map(|index| (self.moves[index].0, self.moves[index].1.into()))
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::eval::Model;
    use crate::game::testing::game_after;
    use crate::game::{Game, Rule};
    use crate::position::Position;
    use crate::search::{Monitor, Params, Progress, Report, Table, Task, Worker};

    struct Patient;

    impl Monitor for Patient {
        fn should_stop(&mut self) -> bool {
            false
        }

        fn after_depth(&mut self, _: &Progress) -> ControlFlow<()> {
            ControlFlow::Continue(())
        }
    }

    #[test]
    fn a_position_has_one_claim_at_a_time() {
        let claims = Claims::new();
        let claim = claims.take(77);
        assert!(claim.is_some() && claims.take(77).is_none());
        assert!(claims.is_held(77) && !claims.is_held(78));
        drop(claim);
        assert!(!claims.is_held(77));
    }

    fn search(game: &Game, max_depth: u32, claims: Option<&Claims>) -> Report {
        let model = Model::shipped();
        let task = Task {
            game,
            allowed: &Vec::from_iter(game.free_points()),
            lines: 1,
            max_depth,
            max_nodes: u64::MAX,
            model: &model,
            params: &Params::suiting(&model),
            noise: 0,
            seed: 0,
            sees_combinations: true,
            claims,
        };
        Worker::new(&task).search(&task, &Table::new(1 << 20), &mut Patient).unwrap()
    }

    #[test]
    fn a_move_that_another_thread_holds_is_searched_later_and_not_left_out() {
        let (mut game, claims) = (game_after(Rule::Freestyle, "n4 n8 m8 n9"), Claims::new());
        let (mut reordered, mut found_late) = (0, 0);
        for _ in 0..16 {
            let alone = search(&game, 10, None);
            assert_eq!(search(&game, 10, Some(&claims)), alone);

            let best = alone.best_move();
            let _held = claims.take(Position::new(&game).hash_after(best.into()));
            let hindered = search(&game, 10, Some(&claims));
            let led_early =
                search(&game, (SHARING_DEPTH / PLY - 1) as u32, None).best_move() == best;
            reordered += usize::from(hindered.nodes != alone.nodes);
            found_late += usize::from(!led_early && hindered.best_move() == best);
            game.play(best).unwrap();
        }
        assert!(reordered > 0 && found_late > 0, "{reordered} {found_late}");
    }
}
