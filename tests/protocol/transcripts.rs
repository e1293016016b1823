//! Replays the transcripts of protocol.md.

use crate::brain::Brain;

/// A line without what varies: its numbers and its variation.
fn form(line: &str) -> String {
    let before_moves = line.split_inclusive(" pv ").next().unwrap_or_default();
    let word_form = |word: &str| {
        let is_number = word.trim_matches(['+', '-', 'K', 'M']).parse::<u64>().is_ok();
        let pieces: Vec<&str> = word.split(char::is_numeric).filter(|s| !s.is_empty()).collect();
        if is_number { "#".to_owned() } else { pieces.concat() }
    };
    before_moves.split(' ').map(word_form).collect::<Vec<_>>().join(" ")
}

fn is_search_line(line: &str) -> bool {
    line.starts_with("MESSAGE depth ")
}

fn replay(transcript: &str) {
    let mut brain = Brain::launch(&[]);
    for line in transcript.trim().lines() {
        let (mark, text) = line.split_once(' ').unwrap();
        let reply = || brain.line_where(|reply| is_search_line(text) || !is_search_line(reply));
        match mark {
            ">" => brain.send(text),
            "<" => assert_eq!(reply(), text),
            "~" => assert_eq!(form(&reply()), form(text)),
            _ => panic!("{line:?} has no mark"),
        }
    }
    assert_eq!(brain.finish(), [""; 0]);
}

#[test]
fn the_brain_answers_as_the_reference_says() {
    let blocks = include_str!("../../protocol.md").split("```");
    let transcripts: Vec<&str> =
        blocks.filter_map(|text| text.strip_prefix("transcript")).collect();
    assert!(!transcripts.is_empty());
    transcripts.into_iter().for_each(replay);
}
