//! The brain with a book.

use std::collections::HashSet;
use std::fs;

use crate::brain::{Brain, PROGRAM, command};

const YIXIN_BOARD: &str = "yxshowinfo\nINFO rule 2\nINFO max_node 3000\nstart 15 15";

/// What a new brain says to `lines`, after its greeting to Yixin-Board.
fn converse(arguments: &[&str], lines: &str) -> Vec<String> {
    let mut brain = Brain::launch(arguments);
    assert_eq!(brain.ask(YIXIN_BOARD), "OK");
    brain.send(lines);
    brain.finish()
}

#[test]
fn yixin_boards_edits_are_saved_and_come_back_turned() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.db").to_str().unwrap().to_owned();
    let edits = format!(
        "yxsetdatabase\n{path}\nyxeditlabeldatabase 6,8 A\n7,7\n8,8\ndone\n\
         yxedittextdatabase \"say \\\"end\\\"\n\nEND\"7,7\n8,8\ndone\n\
         yxedittvddatabase 1 87 0 0\n7,7\n8,8\n6,8\ndone\nyxsavedatabase"
    );
    let said = converse(&[], &edits);
    assert_eq!(said[1..3], ["MESSAGE DATABASE LOAD DONE", "MESSAGE DATABASE ONE 119 0 0 0 w*"]);
    assert_eq!(said[4], "MESSAGE DATABASE SAVE DONE");
    let expected = [
        "MESSAGE DATABASE REFRESH",
        "MESSAGE DATABASE 6 6 30506 0 0 0 0 A",
        "MESSAGE DATABASE 8 8 30506 0 0 0 0 A",
        "MESSAGE DATABASE DONE",
        "MESSAGE DATABASE TEXT \"say \\\"end\\\"",
        "",
        "END\"",
    ];
    assert_eq!(converse(&["--book", &path], "yxquerydatabaseallt\n7,7\n6,8\ndone"), expected);
    let before = fs::read(&path).unwrap();
    let lines = "info database_readonly 1\nyxdeletedatabaseone\n7,7\n8,8\ndone\nyxnbest 1";
    assert_eq!(converse(&["--book", &path], lines)[0], "MESSAGE the book is read-only");
    assert!(fs::read(&path).unwrap() == before);
}

#[test]
fn an_analysis_is_saved_and_then_played_with_variety() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("b").to_str().unwrap().to_owned();
    converse(&["--book", &path], "yxboard\n7,7,2\ndone\nyxnbest 1");
    let (before, mut brain) = (fs::read(&path).unwrap(), Brain::launch(&["--book", &path]));
    let mut reply = |_| {
        assert_eq!(brain.ask("INFO rule 4\nSTART 15"), "OK");
        brain.send("TURN 7,7");
        assert!(brain.line().starts_with("MESSAGE book move"));
        brain.reply()
    };
    assert!(HashSet::<String>::from_iter((0..20).map(&mut reply)).len() > 1);
    assert!(fs::read(&path).unwrap() == before);

    fs::write(&path, "spoilt").unwrap();
    brain.send("INFO max_node 100\nRESTART\nTURN 7,7");
    assert!(brain.line_where(|line| line != "OK").ends_with("it is not a wuzi book"));
    crate::brain::parse_point(&brain.reply());
    assert!(!command(PROGRAM).args(["--book", &path]).output().unwrap().status.success());
}

#[test]
fn with_no_book_saving_says_so() {
    let said = converse(&[], "yxquerydatabaseallt\ndone\nyxsavedatabase");
    assert_eq!(said, ["MESSAGE no book is open: open a database, or give --book"]);
}
