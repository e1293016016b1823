use std::io::BufReader;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::lines::MAX_LINE;
use super::parser::MAX_LIST;
use super::*;
use crate::game::testing::points;
use crate::game::{Point, Size};

fn parse(input: impl AsRef<[u8]>) -> Vec<Result<Command, ParseError>> {
    let mut parser = Parser::default();
    // A small buffer makes lines span several reads.
    lines(BufReader::with_capacity(7, input.as_ref()))
        .filter_map(|line| parser.feed(&line))
        .collect()
}

/// Each command as wuzi writes it, or the reply to its fault.
fn echo(input: impl AsRef<[u8]>) -> Vec<String> {
    let text = |parsed: Result<Command, ParseError>| {
        parsed.map_or_else(|error| Reply::from(error).to_string(), |command| command.to_string())
    };
    parse(input).into_iter().map(text).collect()
}

#[test]
fn every_command_survives_being_read_and_written() {
    let texts = "START 15|RECTSTART 20,6|RESTART|BEGIN|TURN 7,8|BOARD\n1,2,1\n3,4,2\n5,6,3\nDONE|\
        BOARD\nDONE|TAKEBACK 0,25|PLAY 3,4|SWAP2BOARD\n7,7\nDONE|ABOUT|YXSTOP|END|\
        INFO timeout_turn 1|INFO timeout_match 2|INFO time_left 3|INFO time_increment 4|\
        INFO max_memory 5|INFO hash_size 6|INFO max_depth 7|INFO max_node 8|INFO thread_num 9|\
        INFO rule 4|INFO difficulty 简单|INFO strength 35|INFO seed 18446744073709551615|\
        INFO pondering 1|INFO usedatabase 0|INFO database_readonly 1|INFO show_detail 2|INFO folder C:\\My Games|\
        YXBOARD\n1,2,1\nDONE|YXSHOWINFO|YXSHOWFORBID|YXNBEST 3|YXBLOCK\n1,2\nDONE|\
        YXBLOCKUNDO\n1,2\nDONE|YXBLOCKRESET|YXHASHCLEAR|YXSWAP2STEP1|YXSWAP2STEP2|YXSWAP2STEP3|YXDRAW|\
        YXSEARCHDEFEND|YXBALANCEONE 0|YXBALANCETWO -50|YXSOOSORVSTEP1|YXSOOSORVSTEP2\n7,7\nDONE|\
        YXSOOSORVSTEP3\nDONE|YXSOOSORVSTEP4 8\nDONE|YXSOOSORVSTEP5 2\nDONE|YXSOOSORVSTEP6\nDONE";
    for text in texts.split('|') {
        assert_eq!(echo(text), [text]);
    }
}

#[test]
fn every_reply_survives_being_written_and_read() {
    let text = || "two words".to_owned();
    let replies = [
        (Reply::Ok, "OK"),
        (Reply::Move(Point::new(7, 10)), "7,10"),
        (Reply::Stones(points("a1 b3")), "0,0 1,2"),
        (Reply::Swap, "SWAP"),
        (Reply::Forbid(Vec::new()), "FORBID ."),
        (Reply::Forbid(points("h9 j13")), "FORBID 07080912."),
        (Reply::About { name: text(), version: "1".into() }, r#"name="two words", version="1""#),
        (Reply::Message(text()), "MESSAGE two words"),
        (Reply::Debug(text()), "DEBUG two words"),
        (Reply::Error(text()), "ERROR two words"),
        (Reply::Unknown(text()), "UNKNOWN two words"),
        (Reply::Other("7,7,7".into()), "7,7,7"),
    ];
    for (reply, line) in replies {
        assert_eq!(reply.to_string(), line);
        assert_eq!(Reply::parse(line), reply);
    }
    assert_eq!(Reply::parse(" 7 , 10 \r"), Reply::Move(Point::new(7, 10)));
}

#[test]
fn a_board_is_seen_from_the_side_to_move() {
    assert_eq!(Command::board(&points("a1 b2 c3")).to_string(), "BOARD\n0,0,2\n1,1,1\n2,2,2\nDONE");
}

#[test]
fn case_spacing_and_line_endings_do_not_matter() {
    let input = b"\xef\xbb\xbfstart  15 15\r\r\n \t\n  Info TIMEOUT\t50 \rturn 7 , 8";
    let expected = [
        Command::Start(Size::default()),
        Command::Info(Info::TimeoutTurn(Duration::from_millis(50))),
        Command::Turn(Point::new(7, 8)),
    ];
    assert_eq!(parse(input), expected.map(Ok));
}

#[test]
fn numbers_out_of_range_mean_what_managers_mean() {
    let input = "INFO time_left -40\nINFO max_node -1\nINFO max_depth 99999999999999999999999";
    assert_eq!(echo(input), ["INFO time_left 0", "INFO max_node 0", "INFO max_depth 4294967295"]);
}

#[test]
fn a_faulty_list_gets_one_error_at_its_end() {
    let error = r#"ERROR the list needs a point of the board such as 7,7, not "x""#;
    assert_eq!(echo("SWAP2BOARD\nx\ny\n1,1\nDONE\nBEGIN"), [error, "BEGIN"]);
    assert_eq!(echo("BOARD\nx\nINFO rule 1\nend"), ["INFO rule 1", "END"]);
}

#[test]
fn lines_and_lists_are_taken_up_to_their_limits() {
    let list = |length: usize| format!("BOARD\n{}DONE", "1,1,1\n".repeat(length));
    assert_eq!(echo(list(MAX_LIST)), [list(MAX_LIST)]);
    assert_eq!(echo(list(MAX_LIST + 1)), ["ERROR a list is over 676 lines"]);

    let padded = |line: &str, length: usize| format!("{line:length$}\n");
    assert_eq!(echo(padded("BEGIN", MAX_LINE)), ["BEGIN"]);
    assert_eq!(echo(padded("BEGIN", MAX_LINE + 1)), ["ERROR a line is over 4096 bytes"]);
    let ignored = "MESSAGE ignored INFO: a line is over 4096 bytes";
    assert_eq!(echo(padded("INFO rule 1", 3 * MAX_LINE)), [ignored]);
}

#[test]
fn the_lines_of_an_ignored_command_are_swallowed() {
    let input = "yxblockpath\n7,7\ndone\nyxhashdump\nstart\nyxdraw\nBEGIN";
    assert_eq!(echo(input), ["YXBLOCKPATH", "YXHASHDUMP", "YXDRAW", "BEGIN"]);
}

#[test]
fn no_line_of_a_comment_or_file_name_is_a_command() {
    let comments = ["The\n\n End\ndone\ninfo rule 4\nstart 9", "a \"quote\nEnd\n\\", "", "\n"];
    for (text, ending) in comments.into_iter().flat_map(|text| [(text, "\n"), (text, "\r\n")]) {
        let input = format!("yxedittextdatabase {}7,7\ndone\nBEGIN", quoted(text));
        let (input, mut parser) = (input.replace('\n', ending), Parser::default());
        let commands = all_lines(input.as_bytes()).filter_map(|line| parser.feed(&line));
        let edit = Yixin::Database(Database::EditText(text.into()), points("h8"));
        assert_eq!(Vec::from_iter(commands), [Ok(Command::Yixin(edit)), Ok(Command::Begin)]);
    }
    let long = "x".repeat(MAX_LINE);
    let faulty = [
        format!("yxedittextdatabase \"one\n{long}\"7,7").into_bytes(),
        format!("yxedittextdatabase \"{}\"", format!("{}\n", &long[99..]).repeat(20)).into_bytes(),
        b"yxedittextdatabase \"\xba\xda\nEnd\"".to_vec(),
        b"yxeditlabeldatabase 7,7 \xba\xda".to_vec(),
        b"yxedittvddatabase 1 w".to_vec(),
    ];
    for start in faulty {
        let replies = echo([&start[..], b"\n8,8\ndone\nBEGIN"].concat());
        assert!(replies[0].starts_with("ERROR") && replies[1..] == ["BEGIN"], "{replies:?}");
    }
    assert_eq!(echo("yxsetdatabase\nend\nBEGIN"), ["YXSETDATABASE\nend", "BEGIN"]);
    assert_eq!(echo("yxhashload\nend\nBEGIN"), ["YXHASHLOAD", "BEGIN"]);
}

fn fragment() -> impl Strategy<Value = Vec<u8>> {
    let words =
        "(START|BOARD|TURN|DONE|INFO|yxblock|yxa|rule|max_node|FORBID|name=|[-,. \"\n]|[0-9]{1,3})";
    prop_oneof![8 => words.prop_map(String::into_bytes), 1 => vec(any::<u8>(), 0..60)]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_give_commands_or_short_printable_errors(fragments in vec(fragment(), 0..40)) {
        let bytes = fragments.concat();
        let errors = parse(&bytes).into_iter().filter_map(Result::err).map(Reply::from);
        for line in errors.map(|reply| reply.to_string()) {
            prop_assert!(line.len() < 300 && !line.contains(char::is_control), "{line}");
        }
        let reply = Reply::parse(&String::from_utf8_lossy(&bytes));
        prop_assert!(!reply.to_string().contains(char::is_control));
    }
}
