//! `wuzi check`.

use std::collections::BTreeSet;
use std::thread;

use serde_json::Value;

use crate::bench::{Bench, mock};

/// The failures of the cases that have this verdict.
fn failures(brain: &str, rules: &str, verdict: &str) -> Vec<Value> {
    let bench = Bench::new();
    let output = bench.wuzi("check --json --rule").args([rules, brain]).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let cases = || report["cases"].as_array().unwrap().iter();
    assert_eq!(output.status.success(), cases().all(|case| case["verdict"] != "failed"));
    cases().filter(|case| case["verdict"] == verdict).map(|case| case["failure"].clone()).collect()
}

/// The required faults that a check names.
fn faults(brain: &str, rules: &str) -> BTreeSet<String> {
    let name = |failure: &Value| failure["fault"].as_str().unwrap().to_owned();
    failures(brain, rules, "failed").iter().map(name).collect()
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
        ("--habit cannot-begin", "crash"),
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

#[test]
fn a_remedy_fits_what_was_received() {
    let cases = [
        ("", "advice", "unsupported", "Nothing has to change"),
        ("--habit taciturn", "advice", "unsupported", "a line that starts with UNKNOWN"),
        ("--greet UNKNOWN", "failed", "no-answer", "Every brain needs START"),
        ("--greet ready", "failed", "no-answer", "the answer to START is OK"),
    ];
    thread::scope(|scope| {
        for (flags, verdict, fault, remedy) in cases {
            scope.spawn(move || {
                let mut found = failures(&mock(flags), "freestyle", verdict);
                found.retain(|failure| failure["fault"] == fault);
                let fits = |failure: &Value| failure["remedy"].as_str().unwrap().contains(remedy);
                assert!(!found.is_empty() && found.iter().all(fits), "{flags}: {found:?}");
            });
        }
        let found = failures(&mock("--habit fragile"), "freestyle", "advice");
        assert!(found.iter().any(|it| it["remedy"].as_str().unwrap().contains("keep running")));
    });
}
