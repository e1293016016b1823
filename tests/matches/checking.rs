//! `wuzi check`.

use std::collections::BTreeSet;
use std::thread;

use serde_json::Value;

use crate::bench::{Bench, mock};

/// The required faults that a check names.
fn faults(brain: &str, rules: &str) -> BTreeSet<String> {
    let bench = Bench::new();
    let output = bench.wuzi("check --json --rule").args([rules, brain]).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let cases = report["cases"].as_array().unwrap().iter();
    let failures = Vec::from_iter(cases.filter(|case| case["verdict"] == "failed"));
    assert_eq!(output.status.success(), failures.is_empty());
    failures.iter().map(|case| case["failure"]["fault"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn our_own_brain_passes_under_every_rule() {
    let brain = format!("{} --difficulty hard", env!("CARGO_BIN_EXE_pbrain-wuzi"));
    assert_eq!(faults(&brain, "freestyle,standard,renju,caro,caro-exact"), BTreeSet::new());
}

#[test]
fn each_fault_of_the_mock_brain_is_named_and_no_other() {
    let cases = [
        ("", ""),
        ("--greet exit", "crash"),
        ("--greet hang", "no-answer"),
        ("--greet ERROR", "refusal"),
        ("--greet flood", "flood"),
        ("--habit buffered", "unflushed"),
        ("--habit keeps-cr", "carriage-return"),
        ("--habit suggests", "suggest"),
        ("--habit wordy", "words-after-move"),
        ("--habit trailing-space", "trailing-space"),
        ("--habit lower-case-ok", "lower-case-ok"),
        ("--habit bare-cr", "bare-cr"),
        ("--habit chatty", "stray-line"),
        ("--habit answers-info", "stray-line"),
        ("--habit chatty-on-stderr", "stderr"),
        ("--habit taciturn", "no-about no-restart"),
        ("--habit ignores-end", "ignores-end"),
        ("--habit transposes", "illegal-move"),
        ("--habit needs-stones", "empty-board"),
        ("--habit plays-once", "second-start"),
        ("--habit ignores-time-left", "match-overrun"),
        ("--habit fouls", "foul"),
    ];
    // A check mostly waits, so they all run at once.
    thread::scope(|scope| {
        for (flags, expected) in cases {
            let rule = if expected == "foul" { "renju" } else { "freestyle" };
            scope.spawn(move || {
                let named = Vec::from_iter(faults(&mock(flags), rule)).join(" ");
                assert_eq!(named, expected, "{flags}");
            });
        }
    });
}
