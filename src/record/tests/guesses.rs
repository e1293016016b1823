//! What an input leaves open: its rule, its row 1 and its encoding; and games that cannot be read.

use super::*;
use crate::game::Side;

/// Black's last move, h8, is a double three.
const FOUL: &str = "f8a1g8a15h6o1h7o15h8";

fn read_as(bytes: &[u8], encoding: &str) -> Vec<GameTree> {
    let options = ReadOptions::default().with_encoding(encoding.parse().ok());
    GameTree::read(bytes, options).unwrap()
}

fn guess(tree: &GameTree) -> Option<String> {
    tree.guessed_encoding().map(|encoding| encoding.to_string())
}

#[test]
fn a_database_takes_the_rule_from_its_category() {
    let rules = [
        (r#"name="Classic" category="1""#, Some(Rule::Renju), "RU[renju]"),
        (r#"name="Free swap" category="1""#, Some(Rule::Renju), "RULENAME[Free swap]"),
        (r#"name="Taraguchi-10" category="1""#, Some(Rule::Renju), "RU[Taraguchi-10]"),
        (r#"name="Three stones" category="2""#, Some(Rule::Standard), "RU[standard]"),
        (r#"name="Both" category="3""#, None, "SZ[15]PB"),
    ];
    for (attributes, rule, written) in rules {
        let tree = first(XML.replace(r#"name="Gomoku - Swap 2""#, attributes));
        assert!(tree.rule == rule && tree.to_sgf().contains(written), "{}", tree.to_sgf());
        assert_eq!(first(tree.to_sgf()).rule, rule);
    }
    assert!(first("(;RU[Classic])").to_sgf().contains("RU[renju]"));
}

#[test]
fn a_library_is_renju_unless_its_lines_go_on_after_a_foul() {
    let rule = |tree: &GameTree| first(tree.to_lib().unwrap()).rule;
    assert_eq!(rule(&first(FOUL)), Some(Rule::Renju));
    assert_eq!(rule(&first(format!("{FOUL}e8"))), None);
    let mut tree = first("h8");
    tree.play_line(NodeId::ROOT, parse_pos(&format!("{FOUL}e8")).unwrap()).unwrap();
    assert_eq!(rule(&tree), None);
    for point in Size::default().points().take(30) {
        tree.play(NodeId::ROOT, point).unwrap();
    }
    assert_eq!(rule(&tree), Some(Rule::Renju));
}

#[test]
fn neither_a_rule_nor_the_worth_of_an_overline_is_made_up() {
    let overline = "a1a3b1c3c1e3e1g3f1i3d1";
    let sgf = first(overline).to_sgf();
    assert!(!sgf.contains("RU[") && !sgf.contains("RE["), "{sgf}");
    let mut claimed = first(format!("{overline} 0-1"));
    assert_eq!(claimed.ending_at(claimed.end()).unwrap().winner, Some(Side::White));
    claimed.set_rule(Rule::Freestyle).unwrap();
    assert_eq!(claimed.ending.unwrap().winner, Some(Side::Black));
}

#[test]
fn players_formats_count_from_the_bottom_and_only_typed_moves_follow_the_flag() {
    for text in SAMPLES {
        let is_top =
            [PSQ, REC, SGF].contains(&text) || text.starts_with(['0', 'h']) && !text.contains(':');
        assert_eq!(first(text).origin == Origin::Top, is_top, "{text}");
        let flipped = if is_top { Origin::Bottom } else { Origin::Top };
        let tree = &GameTree::read(text.as_bytes(), ReadOptions::default().with_origin(flipped))
            .unwrap()[0];
        let is_typed = ["h8", "1.", "H8"].iter().any(|start| text.starts_with(start));
        let expected = if is_typed { "h8i7h7" } else { "h8i9h9" };
        assert_eq!((tree.origin, tree.to_pos(Origin::Top).unwrap().as_str()), (flipped, expected));
    }
    assert_eq!(first("a1 pass b2c3").origin, Origin::Top);
    assert_eq!(error("1. a1 a1"), "line 1: move 2: a1 is occupied");
}

#[test]
fn two_dashes_in_pasted_moves_are_a_pass() {
    for text in ["1. h8 i9 2. -- j10", "h8, i9, --, j10", "h8 --> i9 --> pass --> j10"] {
        assert_eq!(first(text).to_pos(Origin::Bottom).unwrap(), "h8i9 pass j10");
    }
}

#[test]
fn a_guessed_encoding_is_named_and_can_be_overruled() {
    let sgf = "(;CA[UTF-8]PB[王五];B[hh]C[这一步棋下在天元，是最常见的开局];W[ii]C[好])";
    assert_eq!(guess(&first(sgf)), None);
    assert_eq!(guess(&first(GBK.encode(sgf).0)).as_deref(), Some("gbk"));
    assert_eq!(guess(&first(GBK.encode(&sgf.replace("UTF-8", "gb2312")).0)), None);
    assert_eq!(guess(&first(sgf.replace("UTF-8", "gb2312"))).as_deref(), Some("utf-8"));
    let cut = [&sgf.as_bytes()[..sgf.len() - 3], b"])"].concat();
    assert!(guess(&first(&cut)).is_some());
    let told = &read_as(&cut, "utf8")[0];
    assert_eq!((told.names[0].as_str(), guess(told)), ("王五", None));
    // These two bytes of GBK are also valid UTF-8.
    assert_eq!(read_as(b"(;PB[\xd6\xb1])", "cp936")[0].names[0], "直");
}

#[test]
fn each_game_of_a_joined_file_has_its_own_encoding() {
    let names = [
        "五子棋高手",
        "北京市第一中学五子棋代表队的第二位队员",
        "Владимир Сергеевич Петров из Нижнего Новгорода",
    ];
    for template in [SGF, PSQ, PLAYOK, C5] {
        let game = |(name, encoding): (&str, &'static Encoding)| {
            encoding.encode(&template.replace("Ann", name)).0.into_owned()
        };
        let encodings = [encoding_rs::UTF_8, GBK, WINDOWS_1251];
        let trees = read(Vec::from_iter(names.into_iter().zip(encodings).flat_map(game))).unwrap();
        assert_eq!(Vec::from_iter(trees.iter().map(|tree| &tree.names[0])), names);
    }
}

#[test]
fn a_second_database_in_one_file_is_not_dropped_in_silence() {
    let xml = "<?xml version=\"1.0\"?><database><game><move>h8</move></game></database>\n";
    assert_eq!(read(xml).unwrap().len(), 1);
    assert!(error(xml.repeat(2)).starts_with("line 2: a second database starts here"));
}

#[test]
fn one_bad_game_hides_no_other() {
    let joined = |good: &str, bad: &str| format!("{good}{bad}{good}");
    let game = |moves| format!("<game><move>{moves}</move></game>\n");
    let inputs = [
        (joined(SGF, "(;B[hh];W[hh])\n"), 5),
        (joined(SGF, "(;SZ[99])\n"), 5),
        (joined(SGF, "(;GM[4];B[hh]C[never closed\n"), 5),
        (joined(SGF, "(;GM[4];B[hh]));W[ii])\n"), 5),
        (joined(PSQ, &PSQ.replace("9,9,", "9,x,")), 11),
        (joined(PLAYOK, &PLAYOK.replace("i7", "z99")), 11),
        (joined(C5, &C5.replace("I,7", "H,8")), 4),
        (joined("h8i9\n", "h8h8\n"), 2),
        (joined("1. h8 i9\n2. j10\n", "1. h8 ?\n2. j10\n"), 3),
        (joined("https://gomocalc.com/#/h8\n", "https://example.org\n"), 2),
        (format!("<database>{}</database>", joined(&game("h8"), &game("h8 z99"))), 2),
    ];
    for (text, line) in inputs {
        let games = read_entries(text.as_bytes(), ReadOptions::default()).unwrap();
        assert_eq!(
            Vec::from_iter(games.iter().map(|it| it.game.is_ok())),
            [true, false, true],
            "{text}"
        );
        assert!(error(&text).starts_with(&format!("line {line}:")), "{text}: {}", error(&text));
    }
}

#[test]
fn binary_files_are_refused_without_their_bytes() {
    assert_eq!(read(b"\x89PNG\r\n\x1a\n(;B[hh])"), Err(ReadError::Picture));
    for start in [&b"\x7fELF"[..], b"x\x9c", b"%PDF-1.7\n", b"B\0M\0", b"(;"] {
        let noise = (0..4000u32).map(|index| (index.wrapping_mul(2_654_435_761) >> 13) as u8);
        assert_eq!(
            read(Vec::from_iter(start.iter().copied().chain(noise))),
            Err(ReadError::Binary)
        );
    }
}
