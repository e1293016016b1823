//! Spreads threads over different moves (simplified ABDADA). A thread marks the move that it is
//! searching as busy. The others leave that move for last, and by then find its score in the table.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::picker::Pick;
use super::{PLY, Searcher};
use crate::eval::Simd;
use crate::position::Square;

/// Moves are marked only from this depth, since shallower nodes finish too soon to gain from it.
const SHARING_DEPTH: i32 = 3 * PLY;

/// The positions that some thread is searching, by hash. A mark that is overwritten costs only time.
pub struct BusySet(Box<[AtomicU32; 1 << 12]>);

/// Keeps a position in the [`BusySet`] until it is dropped.
pub struct BusyMark<'a>(&'a AtomicU32);

impl BusySet {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    fn is_held(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == Self::check(hash)
    }

    /// `None` if another thread holds it.
    fn take(&self, hash: u64) -> Option<BusyMark<'_>> {
        let slot = self.slot(hash);
        (slot.swap(Self::check(hash), Relaxed) != Self::check(hash)).then(|| BusyMark(slot))
    }

    fn slot(&self, hash: u64) -> &AtomicU32 {
        &self.0[hash as usize % self.0.len()]
    }

    /// Never zero, which marks an empty slot.
    fn check(hash: u64) -> u32 {
        (hash >> 32) as u32 | 1
    }
}

impl Drop for BusyMark<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

impl<'a, S: Simd> Searcher<'a, S> {
    /// Tells the other threads that this one is searching `square`, in a node of `depth`.
    #[inline(always)]
    pub(super) fn mark_busy(&self, square: Square, depth: i32) -> Option<BusyMark<'a>> {
        self.busy_set_at(depth)?.take(self.worker.position.hash_after(square))
    }

    #[inline(always)]
    pub(super) fn is_busy(&self, square: Square, depth: i32) -> bool {
        self.busy_set_at(depth)
            .is_some_and(|busy| busy.is_held(self.worker.position.hash_after(square)))
    }

    fn busy_set_at(&self, depth: i32) -> Option<&'a BusySet> {
        self.team.filter(|_| depth >= SHARING_DEPTH).map(|team| &team.busy)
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
    use crate::game::testing::game_after;
    use crate::game::{Game, Rule};
    use crate::position::Position;
    use crate::search::testing::with_task;
    use crate::search::{Monitor, Progress, Report, Task, Team, TranspositionTable, Worker};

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
    fn only_one_thread_at_a_time_marks_a_position() {
        let busy = BusySet::new();
        let mark = busy.take(77);
        assert!(mark.is_some() && busy.take(77).is_none());
        assert!(busy.is_held(77) && !busy.is_held(78));
        drop(mark);
        assert!(!busy.is_held(77));
    }

    fn search(game: &Game, max_depth: u32, team: Option<&Team>) -> Report {
        with_task(game, |task| {
            let (task, table) =
                (Task { max_depth, team, ..task }, TranspositionTable::new(1 << 20));
            Worker::new(&task).search(&task, &table, &mut Patient).unwrap()
        })
    }

    #[test]
    fn a_move_that_another_thread_holds_is_searched_later_and_not_left_out() {
        let mut game = game_after(Rule::Freestyle, "n4 n8 m8 n9");
        let (mut reordered, mut found_late) = (0, 0);
        for _ in 0..16 {
            let alone = search(&game, 10, None);
            assert_eq!(search(&game, 10, Some(&Team::new())), alone);

            let (best, team) = (alone.best_move(), Team::new());
            let _held = team.busy.take(Position::new(&game).hash_after(best.into()));
            let hindered = search(&game, 10, Some(&team));
            let led_early =
                search(&game, (SHARING_DEPTH / PLY - 1) as u32, None).best_move() == best;
            reordered += usize::from(hindered.nodes != alone.nodes);
            found_late += usize::from(!led_early && hindered.best_move() == best);
            game.play(best).unwrap();
        }
        assert!(reordered > 0 && found_late > 0, "{reordered} {found_late}");
    }
}
