//! Flags, variables, the file name and logging.

use std::path::Path;
use std::time::Duration;
use std::{env, fs, thread};

use crate::brain::{Brain, PROGRAM, QUIET, board, command, points};

fn launch(program: impl AsRef<Path>, arguments: &[&str], variables: &[(&str, &str)]) -> Brain {
    let mut command = command(program);
    command.args(arguments).envs(variables.iter().copied());
    Brain::spawn(command)
}

#[test]
fn info_beats_the_flag_which_beats_the_variable_which_beats_the_file_name() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = folder.path().join(format!("pbrain-wuzi-Easy (1){}", env::consts::EXE_SUFFIX));
    // A fresh copy can be "busy" on Linux while another test starts a process.
    fs::hard_link(PROGRAM, &program).unwrap();
    let name = |arguments: &[&str], variable: &str, info: &str| {
        let mut brain = launch(&program, arguments, &[("WUZI_DIFFICULTY", variable)]);
        brain.send(info);
        brain.ask("ABOUT").split('"').nth(1).unwrap().to_owned()
    };
    assert_eq!(name(&[], "", ""), "wuzi-easy");
    assert_eq!(name(&[], "一般", ""), "wuzi-normal");
    assert_eq!(name(&["--difficulty", "hard"], "normal", ""), "wuzi-hard");
    assert_eq!(name(&["--strength", "35"], "normal", ""), "wuzi-strength35");
    assert_eq!(name(&["--strength", "35"], "normal", "INFO difficulty random"), "wuzi-random");
    assert_eq!(name(&["--difficulty", "hard"], "normal", "INFO strength 100"), "wuzi");
}

#[test]
fn a_bad_setting_ends_the_program_and_names_the_cause() {
    let known = "use random, beginner, easy, normal, hard, hell";
    let failures = [
        (launch(PROGRAM, &["--difficulty", "brutal"], &[]), known),
        (launch(PROGRAM, &[], &[("WUZI_DIFFICULTY", "brutal")]), known),
        (launch(PROGRAM, &["--strength", "101"], &[]), "0..=100"),
        (launch(PROGRAM, &["--threads", "0"], &[]), "1..=256"),
        (launch(PROGRAM, &["--hash-mib", "0"], &[]), "1..=65536"),
        (
            launch(PROGRAM, &[], &[("WUZI_THREADS", "all")]),
            "WUZI_THREADS needs 1 to 256, not \"all\"",
        ),
        (launch(PROGRAM, &[], &[("WUZI_HASH_MIB", "1G")]), "WUZI_HASH_MIB needs 1 to 65536"),
        (launch(PROGRAM, &[], &[("WUZI_PONDER", "2")]), "WUZI_PONDER needs 0 to 1"),
        (launch(PROGRAM, &["--log-file", "."], &[]), "cannot open the log file"),
    ];
    for (brain, cause) in failures {
        let (lines, is_clean) = brain.close();
        assert!(!is_clean && lines.concat().contains(cause), "{lines:?}");
    }
}

#[test]
fn a_flag_or_a_variable_turns_pondering_on_and_info_turns_it_off() {
    let ponders = |arguments: &[&str], variable: &str, info: &str| {
        let mut brain =
            launch(PROGRAM, arguments, &[("WUZI_PONDER", variable), ("RUST_LOG", "info")]);
        brain.ask(&format!("START 15\nINFO max_node 500\n{info}"));
        brain.ask_move(&board(&points(QUIET)));
        brain
    };
    ponders(&["--ponder"], "0", "").line_where(|line| line.contains("pondering"));
    ponders(&[], "1", "").line_where(|line| line.contains("pondering"));
    for brain in [ponders(&[], "0", ""), ponders(&["--ponder"], "1", "INFO pondering 0")] {
        thread::sleep(Duration::from_millis(50));
        assert_eq!(brain.finish(), [""; 0]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_flag_or_a_variable_sets_the_hash_size() {
    // The table is mapped whole, but a short search touches little of it.
    let mapped_mib = |arguments: &[&str], variable: &str, info: &str| {
        let mut brain = launch(PROGRAM, arguments, &[("WUZI_HASH_MIB", variable)]);
        brain.ask(&format!("START 15\nINFO max_depth 1\n{info}"));
        brain.ask_move(&board(&points(QUIET)));
        brain.memory("VmData") >> 20
    };
    assert!(mapped_mib(&[], "", "") < 200);
    assert!(mapped_mib(&[], "200", "") > 200);
    assert!(mapped_mib(&["--hash-mib", "200"], "1", "") > 200);
    assert!(mapped_mib(&["--hash-mib", "200"], "", "INFO hash_size 1024") < 200);
}

#[test]
fn quiet_drops_the_search_line() {
    for (arguments, count) in [(&[][..], 3), (&["--quiet"], 2)] {
        let mut brain = Brain::launch(arguments);
        brain.send(&format!("START 15\nINFO max_node 2000\n{}\nEND", board(&points(QUIET))));
        assert_eq!(brain.finish().len(), count);
    }
}

#[test]
fn the_log_never_passes_for_a_reply() {
    for filter in ["trace", "debug,wuzi=loud,a=b=c,/x/y"] {
        let mut brain = launch(PROGRAM, &["--difficulty", "easy"], &[("RUST_LOG", filter)]);
        brain.send("ABOUT");
        assert!(brain.line().starts_with("name="));
        brain.send("START 15\nINFO folder \u{1b}[2J\u{b}7,7\nPLAY 3,4");
        let (log, replies): (Vec<_>, Vec<_>) =
            brain.finish().into_iter().partition(|line| line.starts_with("DEBUG "));
        assert_eq!(replies, ["OK", "3,4"]);
        assert!(log.iter().any(|line| line.ends_with(r"> INFO folder \u{1b}[2J\u{b}7,7")));
    }
}

#[test]
fn the_log_file_keeps_every_conversation() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("brain.log");
    let file = path.to_str().unwrap();
    let converse = |mut brain: Brain| {
        assert_eq!(brain.ask("start 15"), "OK");
        assert_eq!(brain.finish(), [""; 0]);
    };
    converse(launch(PROGRAM, &["--log-file", file], &[]));
    converse(launch(PROGRAM, &[], &[("WUZI_LOG_FILE", file)]));
    let log = fs::read_to_string(&path).unwrap();
    let lines: Vec<&str> = log.lines().filter_map(|line| line.splitn(3, ' ').nth(2)).collect();
    assert_eq!(
        lines,
        [concat!("wuzi ", env!("CARGO_PKG_VERSION")), "> start 15", "< OK"].repeat(2)
    );
}
