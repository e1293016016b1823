use encoding_rs::{Encoding, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::testing::{points, random_game};
use crate::random::Generator;

const PSQ: &str = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,120\n8,9,35\nAnn\nBo\n-1\n2,Renju\n";
const REC: &str = "Ann\nBo\n7,7,0\n8,8,120\n7,8,35\n";
const SGF: &str = "(;FF[4]GM[4]SZ[15]PB[Ann]\n;B[hh]\n(;W[ii];B[hi])\n(;W[aa]))\n";
/// The same three moves in every format.
const SAMPLES: [&str; 5] = [PSQ, REC, SGF, "h8i9h9\n", "0,0, 1,1, 0,1\n"];

fn first(bytes: impl AsRef<[u8]>) -> Record {
    read(bytes.as_ref(), Hints::default()).unwrap().remove(0)
}

fn error(text: &str) -> String {
    read(text.as_bytes(), Hints::default()).unwrap_err().to_string()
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
            assert_eq!(first(&bytes).to_pos(), "h8i9h9", "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn names_survive_other_encodings() {
    let check = |template: &str, name: &str, encoding: &'static Encoding| {
        let record = first(encoding.encode(&template.replace("Ann", name)).0);
        assert_eq!((record.names[0].as_str(), record.moves.len()), (name, 3));
    };
    for template in [PSQ, REC, SGF] {
        check(template, "René", WINDOWS_1252);
        check(template, "Владимир", WINDOWS_1251);
        check(template, "五子棋高手", GBK);
    }
    // These two end in the bytes of `]` and `\`.
    check(&SGF.replace("FF[4]", "CA[Shift_JIS]"), "評表", SHIFT_JIS);
}

#[test]
fn a_damaged_label_swallows_no_move() {
    let bytes = b"(;CA[GB2312]LB[aa:\xd6\xb1]LB[hh:\xef\xbf\xbd];B[hh];W[ii])";
    assert_eq!(first(bytes).to_pos(), "h8i9");
}

#[test]
fn what_is_broken_is_named_with_its_line() {
    let cases = [
        (" \n", "it holds no game"),
        ("h8\n\nh8i9h8", "line 3: move 3: h8 is occupied"),
        ("h8p1", "line 1: move 2: p1 is off the 15x15 board; --size sets another"),
        ("h8 i", "line 1: \"i\" is not a move"),
        ("h8a1i8a2j8a3k8a4l8a5", "line 1: move 10: the game is over under freestyle"),
        ("0,0, 1", "line 1: offsets come in pairs"),
        ("0,0\n-8,0", "line 2: the offset -8,0 is off the 15x15 board"),
        (&PSQ.replace("15x15", "99x15"), "line 1: a board's sides are 5 to 26"),
        (&PSQ.replace("9,9,", "0,9,"), "line 3: 0,9 is off the 15x15 board"),
        (&PSQ.replace("9,9,120", "9,x,120"), "line 3: \"9,x,120\" is not a move"),
        (&PSQ.replace("9,9,120", "oops"), "line 3: \"oops\" is not a move"),
        (&PSQ.replace("8,9,35", "8"), "line 4: \"8\" is not a move"),
        ("Piskvorky 15x15, 1:1, 0\n8,8,0\n9,", "line 3: \"9,\" is not a move"),
        (&REC.replace("8,8,120", "?"), "line 4: \"?\" is not a move"),
        ("\n(;B[hh]\n;W[ii]", "line 2: this game's ( is never closed"),
        ("(;B[hh]\n;W[ii)", "line 2: a [ is never closed"),
        ("(;B[hh]\n;B[ii])", "line 2: move 2 is black's, but it is white's turn"),
        ("(;B[hh];W[])", "line 1: a move is a pass"),
        ("(;B[hh])\n;W[ii])", "line 2: expected the ( of another game"),
        ("(;RU[Pente])", "line 1: the rule \"Pente\" is unknown"),
        ("(;AB[aa][bb])", "line 1: no game leads to 2 black and 0 white stones"),
    ];
    for (text, expected) in cases {
        assert!(error(text).starts_with(expected), "{text:?}: {}", error(text));
    }
}

#[test]
fn limits_are_stated_and_depth_needs_no_stack() {
    let nested = |depth: usize| format!("{}B[hh]{}", "(;".repeat(depth), ")".repeat(depth));
    assert_eq!(first(nested(1_000)).to_pos(), "h8");
    assert!(error(&nested(1_001)).contains("limit of 1000"));
    assert_eq!(first(format!("({}B[hh])", ";".repeat(200_000))).to_pos(), "h8");
    assert!(error(&"a1".repeat(1_000)).contains("more moves than any board"));
    assert!(error(&"a1\n".repeat(MAX_GAMES + 1)).contains("limit of 100000"));
    assert!(error(&" ".repeat(MAX_BYTES + 1)).contains("limit of 64 MiB"));
}

#[test]
fn joined_files_are_several_games() {
    for text in [PSQ, SGF, "h8i9h9\n", "# an opening\n0,0, 1,1, 0,1\n"] {
        assert_eq!(read(text.repeat(3).as_bytes(), Hints::default()), Ok(vec![first(text); 3]));
    }
}

#[test]
fn the_user_decides_the_rule_and_the_file_its_size() {
    let hints = Hints { size: Size::square(20).ok(), rule: Some(Rule::Standard) };
    let hinted = |text: &str| read(text.as_bytes(), hints).unwrap().remove(0);
    assert_eq!((hinted(PSQ).rule, hinted(PSQ).size), (hints.rule, Size::default()));
    assert_eq!(hinted("(;RU[Pente])").rule, hints.rule);
    assert_eq!(hinted("0,0").to_pos(), "k11");
}

#[test]
fn a_psq_trailer_gives_names_rule_and_result() {
    let leagues =
        [("Renju", Rule::Renju), ("Standard2", Rule::Standard), ("Caro", Rule::CaroExact)];
    for (league, rule) in leagues {
        assert_eq!(first(PSQ.replace("Renju", league)).rule, Some(rule));
    }
    assert_eq!(first(PSQ).ending.unwrap().winner, Some(Side::Black));
    let piskvork = first(PSQ.replace("11, 0", "11, 1").replace("-1\n2,Renju", "15"));
    assert_eq!((piskvork.names, piskvork.rule), (["Bo", "Ann"].map(String::from), None));
    assert_eq!(piskvork.ending.unwrap().to_string(), "black wins (timeout)");
}

#[test]
fn stones_that_are_set_up_become_the_opening() {
    let record = first("(;AB[hh:ih]AW[aa];W[bb])");
    assert_eq!((record.to_pos().as_str(), record.opening), ("h8a1i8b2", 3));
}

#[test]
fn renju_may_go_on_past_200_stones() {
    let mut game = Game::new(Size::default(), Rule::Renju);
    let mut rng = Generator::seed_from_u64(1);
    while game.moves().len() < 204 {
        let point = Point::new(rng.random_range(0..15), rng.random_range(0..15));
        let mut next = game.clone();
        if replay(&mut next, point).is_ok() && next.outcome().and_then(Outcome::winner).is_none() {
            game = next;
        }
    }
    assert_eq!(first(Record::from(&game).to_sgf()).moves.len(), 204);
}

#[test]
fn files_are_written_as_other_programs_expect() {
    let timed = |point| Move { point, time: Some(Duration::from_millis(12)) };
    let record = Record {
        rule: Some(Rule::Renju),
        moves: points("h8 i7").into_iter().map(timed).collect(),
        opening: 1,
        names: [r"a]\".into(), "3,4".into()],
        ending: Some(Ending { winner: Some(Side::White), reason: "time\nout".into() }),
        ..Record::default()
    };
    let sgf = r"(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[renju]PB[a\]\\]PW[3,4]RE[W+1]TE[time out]";
    assert_eq!(record.to_sgf(), format!("{sgf}\n;B[hh]C[opening move];W[ig]C[12ms])\n"));
    let psq = "Piskvorky 15x15, 11:11, 0\n8,8,12\n9,7,12\na]\\\n\"3,4\"\n-1\n1,rule 4\n";
    assert_eq!(record.to_psq(), psq);
}

fn any_record() -> impl Strategy<Value = Record> {
    (5..=26usize, 5..=26usize, 0..5usize, 1..30usize, any::<u64>()).prop_map(
        |(width, height, rule, length, seed)| {
            let (size, mut rng) = (Size::new(width, height), Generator::seed_from_u64(seed));
            let mut record =
                Record::from(&random_game(size.unwrap(), Rule::ALL[rule], length, &mut rng));
            for played in &mut record.moves {
                played.time = Some(Duration::from_millis(rng.random_range(0..9_000)));
            }
            record
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_is_read_back(record in any_record()) {
        prop_assert_eq!(&first(record.to_sgf()), &record);
        prop_assert_eq!(&first(record.to_psq()), &record);
        let hints = Hints { size: Some(record.size), rule: record.rule };
        prop_assert_eq!(read(record.to_pos().as_bytes(), hints).unwrap()[0].game(), record.game());
    }

    #[test]
    fn no_name_changes_the_game(names in ["(?s).{0,9}|[-0-9,; ]{0,5}", r"[\]\[\\;()B]{0,9}|[-0-9,; ]{0,5}"]) {
        let record = Record { names, ..first(PSQ) };
        for text in [record.to_sgf(), record.to_psq()] {
            prop_assert_eq!(Record { names: record.names.clone(), ..first(text) }, record.clone());
        }
    }

    #[test]
    fn damage_gives_a_legal_game_or_a_printable_error(
        sample in 0..SAMPLES.len(),
        edits in prop::collection::vec((0..99usize, any::<u8>()), 1..4),
    ) {
        let mut bytes = SAMPLES[sample].as_bytes().to_vec();
        for (index, byte) in edits {
            bytes[index % SAMPLES[sample].len()] = byte;
        }
        match read(&bytes, Hints::default()) {
            Ok(records) => prop_assert!(records.iter().all(|record| record.game().is_ok())),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
