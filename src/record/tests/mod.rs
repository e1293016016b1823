//! Reading and writing, across the formats.

mod formats;
mod guesses;
mod losses;
mod properties;
mod trees;

use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::read as read_entries;
use super::*;
use crate::game::{Origin, Rule, Size};

const PSQ: &str = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,120\n8,9,35\nAnn\nBo\n-1\n2,Renju\n";
const REC: &str = "Ann\nBo\n7,7,0\n8,8,120\n7,8,35\n";
const SGF: &str = "(;FF[4]GM[4]SZ[15]PB[Ann]\n;B[hh]\n(;W[ii];B[hi])\n(;W[aa]))\n";
const PLAYOK: &str =
    "[Black \"Ann\"]\n[White \"Bo\"]\n[GameType \"61,15\"]\n\n1. h8 i7 2.\nh7 1-0\n";
const SAV: &str = "15\n15\n3\n7 7\n8 8\n8 7\n";
const XML: &str = r#"<?xml version="1.0"?>
<database><rules><rule id="2" name="Gomoku - Swap 2"/></rules>
<players><player id="7" name="Ann" surname="O&apos;Day"/></players>
<games><game id="1" rule="2" black="7" bresult="0"><move>h8 i7 h7</move><info>a &lt; b</info></game>
</games></database>
"#;
const C5: &str = "{[C5][Ann][Bo][][2020.01.01][Cup];B(H,8)MARK[1];\nW(I,7);B(H,7)}\n";
/// The same three moves in every format that is text, and in which letter case is free.
const SAMPLES: [&str; 12] = [
    C5,
    PSQ,
    REC,
    SGF,
    PLAYOK,
    SAV,
    "h8i9h9\n",
    "0,0, 1,1, 0,1\n",
    "1. h8 i7\n2. h7\n",
    "H8-I7_h7\n",
    "https://gomocalc.com/#/h8i7h7\n",
    "playok.com/p/?g=gm+h8i7h7#2\n",
];

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<GameTree>, ReadError> {
    GameTree::read(bytes.as_ref(), ReadOptions::default())
}

fn first(bytes: impl AsRef<[u8]>) -> GameTree {
    read(bytes).unwrap().remove(0)
}

fn pos(bytes: impl AsRef<[u8]>) -> String {
    first(bytes).to_pos(Origin::Top).unwrap()
}

fn error(bytes: impl AsRef<[u8]>) -> String {
    read(bytes).unwrap_err().to_string()
}

/// A RenLib file with these nodes.
fn library(nodes: &[u8]) -> Vec<u8> {
    [&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10], nodes].concat()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn every_format_reads_however_it_was_saved() {
    for text in SAMPLES {
        let marked = format!("\u{feff}{text}");
        let saved: [Vec<u8>; 12] = [
            text.into(),
            text.trim_end().into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.to_uppercase().into(),
            text.to_lowercase().into(),
            format!("\n {}", text.replace('\n', " \n\n\t").replace(',', " , ")).into(),
            marked.clone().into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(pos(&bytes), "h8i9h9", "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn moves_may_come_from_a_chat_or_a_spreadsheet() {
    assert_eq!(pos("```text\n1. h8 i7\n2. h7\n```\n"), "h8i9h9");
    assert_eq!(pos(r#""0","0","1","1","0","1""#), "h8i9h9");
}

#[test]
fn names_survive_other_encodings() {
    let check = |template: &str, name: &str, encoding: &'static Encoding| {
        let tree = first(encoding.encode(&template.replace("Ann", name)).0);
        assert_eq!((tree.names[0].as_str(), tree.moves().count()), (name, 3));
    };
    for template in [PSQ, REC, SGF, PLAYOK, C5] {
        check(template, "René Müller", WINDOWS_1252);
        check(template, "Владимир", WINDOWS_1251);
        check(template, "五子棋高手", GBK);
    }
    // These two end in the bytes of `]` and `\`.
    check(&SGF.replace("FF[4]", "CA[Shift_JIS]"), "評表", SHIFT_JIS);
}

#[test]
fn a_text_that_ends_in_the_byte_of_a_backslash_swallows_no_move() {
    let word = BIG5.encode("成功").0;
    for escape in [&b""[..], b"\\"] {
        let tree = first([b"(;CA[Big5];B[hh]C[", &*word, escape, b"];W[ii];B[hi])"].concat());
        let comments = Vec::from_iter(tree.moves().map(|(node, _)| &tree.notes(node).comment));
        assert_eq!(comments, ["成功", "", ""]);
    }
    let damaged = b"(;CA[GB2312]LB[aa:\xd6\xb1]LB[hh:\xef\xbf\xbd];B[hh];W[ii])";
    assert_eq!(pos(damaged), "h8i9");
}

#[test]
fn what_is_broken_is_named_with_its_line() {
    let cases = [
        (" \n", "it holds no game"),
        ("h8\n\nh8i9h8", "line 3: move 3: h8 is occupied"),
        ("h8p1", "line 1: move 2: p1 is off the 15x15 board"),
        ("h8 i", "line 1: \"i\" is not a move"),
        ("h8a1i8a2j8a3k8a4l8a5", "line 1: move 10: the game is over under freestyle"),
        ("1. h8 i9 4. j10", "line 1: the number 4 does not fit"),
        ("1. h8 i9 2.", "line 1: the input is cut short in move 2"),
        ("0,0, 1", "line 1: offsets come in pairs"),
        ("0,0\n-8,0", "line 2: the offset -8,0 is off the 15x15 board"),
        (&PSQ.replace("15x15", "99x15"), "line 1: a board's sides are 5 to 26"),
        (&PSQ.replace("9,9,", "0,9,"), "line 3: 0,9 is off the 15x15 board"),
        (&PSQ.replace("9,9,120", "9,x,120"), "line 3: \"9,x,120\" is not a move"),
        (&PSQ.replace("9,9,120", "oops"), "line 3: \"oops\" is not a move"),
        (&PSQ.replace("8,9,35", "8"), "line 4: \"8\" is not a move"),
        (&PSQ.replace("Renju", "rule 5"), "line 8: the rule \"5\" is unknown"),
        (&PSQ.replace("Renju", "Ren"), "line 8: the input is cut short"),
        ("Piskvorky 15x15, 1:1, 0\n8,8,0\n15", "line 3: the input is cut short in \"15\""),
        ("Piskvorky 15x15, 1:1, 0\n8,8,0\n15,1", "line 3: the input is cut short"),
        ("Piskvorky 15x15, 1:1, 0\n8,8,0\n9,", "line 3: \"9,\" is not a move"),
        (&REC.replace("8,8,120", "?"), "line 4: \"?\" is not a move"),
        ("\n(;B[hh]\n;W[ii]", "line 2: this game's ( is never closed"),
        ("(;B[hh]\n;W[ii)", "line 2: a [ is never closed"),
        ("(;B[hh]\n;B[ii])", "line 2: move 2 is black's, but it is white's turn"),
        ("(;B[hh])\n;W[ii])", "line 2: expected the ( of another game"),
        ("(;RU[Pente])", "line 1: the rule \"Pente\" is unknown"),
        (&PLAYOK.replace("h7 1-0", ""), "line 5: the input is cut short in move 2"),
        (&PLAYOK.replace("\"Bo\"]", "\"B"), "line 2: \"[White \"B\" is not a tag"),
        (&SAV.replace("8 7\n", ""), "line 5: the input is cut short in stone 3 of 3"),
        (&SAV.replace("8 7", "8 15"), "line 6: \"8 15\" is off the 15x15 board"),
        (&XML.replace("</database>", ""), "line 6: the input is cut short in the database"),
        (&XML.replace("</games>", "</game>"), "line 5: the XML is broken"),
        (&C5.replace("W(", "B("), "line 2: \"B(I,7)\" is black's, but it is white's turn"),
        (&C5.replace("I,7", "I"), "line 2: \"W(I)\" is not a move such as B(H,8)"),
        (&C5.replace(";B(H,7)}\n", ""), "line 2: the input is cut short in the moves"),
        ("#N/A,0,1,1\n0,0", "line 1: \"#N/A,0,1,1\" is not a move"),
        ("h8--i9", "line 1: \"--i9\" is unclear"),
        ("https://www.playok.com/p/?g=gm12345", "line 1: the link only names a game"),
        ("https://example.org/", "line 1: \"https://example.org/\" is not a link to moves"),
    ];
    for (text, expected) in cases {
        assert!(error(text).starts_with(expected), "{text:?}: {}", error(text));
    }
    assert_eq!(read(b"\x1f\x8b\x08"), Err(ReadError::Compressed));
}

#[test]
fn limits_are_stated() {
    assert!(error("a1\n".repeat(MAX_GAMES + 1)).contains("limit of 1000000 games"));
    assert!(error(" ".repeat(MAX_BYTES + 1)).contains("limit of 64 MiB"));
    let setups = format!("(;SZ[26]{})", ";AE[aa:zz]".repeat(MAX_ITEMS / 676 + 1));
    assert_eq!(read(setups), Err(ReadError::TooManyItems));
}

#[test]
fn joined_files_are_several_games() {
    for text in [PSQ, SGF, PLAYOK, C5, "h8i9h9\n", "1. h8 i9\n2. h9\n", "# an opening\n0,0, 1,1\n"]
    {
        assert_eq!(read(text.repeat(3)), Ok(vec![first(text); 3]));
    }
    assert_eq!(read("h8i9\nh8h9\n0,0\n").unwrap().len(), 3);
}

#[test]
fn the_user_decides_the_rule_and_the_file_its_size() {
    let options = ReadOptions::default().with_size(Size::square(20).ok()).with_rule(Rule::Standard);
    let hinted = |text: &str| GameTree::read(text.as_bytes(), options).unwrap().remove(0);
    assert_eq!((hinted(PSQ).rule, hinted(PSQ).size()), (options.rule, Size::default()));
    assert_eq!(hinted("(;RU[Pente])").rule, options.rule);
    assert_eq!(hinted("0,0").to_pos(Origin::Top).unwrap(), "k11");
}
