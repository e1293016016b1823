//! The search allocates only to report an iteration, however many positions it visits.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use wuzi::{Difficulty, Engine, Game, Limits, Request, Rule, Size};

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller upholds `alloc`'s contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `pointer` came from `System.alloc` above, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn an_iteration_allocates_its_report_and_nothing_else() {
    // The list of lines and the moves of the one line, made and then copied for the observer.
    const REPORT: u64 = 4;
    for rule in [Rule::Freestyle, Rule::Renju, Rule::Caro] {
        let mut game = Game::new(Size::default(), rule);
        for point in ["g6", "f9", "h6", "f6", "k8", "k4", "d8"] {
            game.play(point.parse().unwrap()).unwrap();
        }
        let mut counts = Vec::with_capacity(100);
        let request = Request::analyze(Limits::default().with_nodes(100_000), 1);
        let report = Engine::new(Difficulty::Hell)
            .search(&game, &request, |_| counts.push(ALLOCATIONS.get()));
        assert!(report.unwrap().nodes >= 100_000 && counts.len() > 5);
        assert!(counts.windows(2).all(|pair| pair[1] - pair[0] == REPORT), "{counts:?}");
    }
}
