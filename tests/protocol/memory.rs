//! `INFO max_memory`, held against what Linux counts for the process.

use crate::brain::{Brain, QUIET, board, points};

const LIMIT: u64 = 70 << 20;

#[test]
fn the_limit_holds_while_the_table_threads_rule_and_board_change() {
    let mut brain = Brain::started(&format!("INFO max_memory {LIMIT}\nINFO max_node 8000"));
    for (round, mib) in [30, 24, 999, 8, 28, 16, 999, 12, 20, 999].into_iter().enumerate() {
        let (threads, rule, side) = (1 + round % 2, [0, 1, 4, 8, 9][round % 5], 15 + round % 3);
        brain.send(&format!("INFO hash_size {}\nINFO thread_num {threads}", mib << 10));
        brain.send(&format!("INFO rule {rule}"));
        if round % 2 == 0 {
            assert_eq!(brain.ask(&format!("START {side}")), "OK");
        }
        brain.ask_move(&board(&points(QUIET)));
        let peak = brain.memory("VmHWM");
        assert!(peak <= LIMIT, "{} MiB in round {round}", peak >> 20);
    }
}
