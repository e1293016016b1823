//! `wuzi show`, and through it the INPUT of every command.

use std::fs;

use crate::bench::{Bench, Run, wuzi};

const WON: &str = "a1a2b1b2c1c2d1d2e1";

fn show(args: &[&str], stdin: &str) -> String {
    wuzi("show").args(args).fed(stdin).text()
}

fn refusal(args: &[&str]) -> String {
    let output = wuzi("show").args(args).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_default_is_a_numbered_board_that_names_the_rule() {
    let board = "\
caro 6x5; row 1 at the top
    a  b  c  d  e  f
 1 X1 X3 X5 X7 X9  .
 2 O2 O4 O6 O8  .  .
 3  .  .  .  .  .  .
 4  .  .  .  .  .  .
 5  .  .  .  .  .  .
after move 9, e1: black wins (five in a row)
";
    assert_eq!(show(&[WON, "--size", "6x5", "--rule", "8"], ""), board);
}

#[test]
fn the_rule_comes_from_the_flag_then_the_file_then_the_default() {
    assert!(show(&["--rule", "standard"], "(;RU[4];B[hh])").starts_with("standard 15x15"));
    assert!(show(&[], "(;RU[4];B[hh])").starts_with("renju 15x15"));
    assert!(show(&[], "(;B[hh])").starts_with("freestyle (assumed) 15x15"));
}

#[test]
fn a_game_comes_from_a_file_of_any_name_or_stdin_or_the_argument() {
    let psq = show(&["-1,0, 1,1", "--format", "psq"], "");
    let bench = Bench::holding(&[("misnamed.sgf", &psq)]);
    assert_eq!(bench.wuzi("show misnamed.sgf --format pos").text(), "g8i9\n");
    assert_eq!(show(&["-", "--format", "pos"], &psq), "g8i9\n");
}

#[test]
fn game_and_move_pick_a_position() {
    let games = format!("h8\n{WON}\n");
    assert_eq!(show(&["--game", "2", "--move", "3", "--format", "pos"], &games), "a1a2b1\n");
    assert!(show(&["--game", "2", "--move", "8"], &games).ends_with("black to move\n"));
    assert!(wuzi("show").fed(&games).text_and_notes().1.contains("first of 2 games"));
    assert!(refusal(&["h8", "--game", "0"]).contains("games 1 to 1"));
    assert!(refusal(&["h8", "--move", "2"]).contains("ends at move 1"));
}

#[test]
fn an_error_names_the_file_the_line_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("broken.txt");
    assert!(refusal(&[path.to_str().unwrap()]).contains("os error 2"));
    fs::write(&path, "\nh8h8\n").unwrap();
    let expected = format!("error: {}: line 2: move 2: h8 is occupied\n", path.display());
    assert_eq!(refusal(&[path.to_str().unwrap()]), expected);
    assert_eq!(refusal(&["-"]), "error: stdin: it holds no game\n");
}

#[test]
fn names_stay_text() {
    let sgf = "(;PB[<b>&\x1b[2J];B[hh];W[ii])";
    assert!(
        show(&[], sgf).starts_with(r"freestyle (assumed) 15x15: <b>&\u{1b}[2J (black) vs white")
    );
    let svg = show(&["--format", "svg"], sgf);
    assert!(svg.contains(r"&lt;b&gt;&amp;\u{1b}[2J"), "{svg}");
    assert_eq!(svg.matches("<circle").count(), 2);
}

#[test]
fn a_bad_game_is_counted_and_can_be_passed_over() {
    let games = "h8h8\nh8i9\n";
    let said = wuzi("show").fed(games).error();
    assert!(
        said.contains("h8 is occupied\nThat is game 1 of 2, of which 1 cannot be read"),
        "{said}"
    );
    assert_eq!(show(&["--game", "2", "--format", "pos"], games), "h8i9\n");
}

#[test]
fn guesses_and_losses_are_told_on_stderr() {
    let bench = Bench::new();
    fs::write(bench.path("club.sgf"), b"(;PB[Ren\xe9e];B[hh])").unwrap();
    let said = |flags| bench.wuzi(&format!("show club.sgf {flags}")).text_and_notes().1;
    assert!(said("").ends_with("read as windows-1252; --encoding sets another\n"));
    assert_eq!(said("--encoding latin1"), "");
    let lost = "note: pos cannot hold the players' names; SGF does\n";
    assert_eq!(said("--encoding latin1 --format pos"), lost);
}

#[test]
fn a_script_is_told_when_the_rule_is_assumed() {
    let said = |input| wuzi("solve --nodes 10").arg(input).text_and_notes().1;
    assert!(said("h8i9").contains("freestyle is assumed; --rule sets another"));
    assert_eq!(said("(;RU[renju];B[hh])"), "");
}

#[test]
fn no_command_writes_a_rule_that_was_only_assumed() {
    let bench = Bench::new();
    for command in ["solve", "review"] {
        bench.wuzi(command).args(["h8 a1 i9 a3 j10 a5", "--nodes", "500", "--sgf", command]).text();
        let sgf = bench.read(command);
        assert!(sgf.contains("ORIGIN[bottom]") && !sgf.contains("RU["), "{sgf}");
    }
}
