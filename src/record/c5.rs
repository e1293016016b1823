//! C5, the format of China's university computer games contest:
//! `{[C5][first team][second team][result][date and place][event];B(H,8);W(H,9)}`.

use super::draft::{Collection, Draft};
use super::error::{Fault, Place, ReadError};
use super::node::{Ending, NodeId};
use super::sgf::point_text;
use crate::game::{Origin, Point, Side};
use crate::text::quote;

/// The bytes of `{[C5]`.
const HEADER_BYTES: usize = 5;
/// The words that a result holds, and who then won.
const RESULTS: [(&str, Option<Side>); 6] = [
    ("先手胜", Some(Side::Black)),
    ("黑胜", Some(Side::Black)),
    ("后手胜", Some(Side::White)),
    ("白胜", Some(Side::White)),
    ("平", None),
    ("和", None),
];

/// Where each game of a joined file starts.
pub fn game_starts(bytes: &[u8]) -> impl Iterator<Item = usize> {
    let is_header = |it: &[u8]| matches!(it, [b'{', b'[' | b'{', b'C' | b'c', b'5', b']' | b'}']);
    (0..).zip(bytes.windows(HEADER_BYTES)).filter(move |it| is_header(it.1)).map(|it| it.0)
}

/// Reads one game.
pub fn read(text: &str, games: &mut Collection) -> Result<(), ReadError> {
    let start = game_starts(text.as_bytes()).next().map_or(0, |start| start + HEADER_BYTES);
    let line_of = |rest: &str| 1 + text[..text.len() - rest.len()].matches('\n').count();
    let mut rest = &text[start..];
    let mut draft = games.draft(line_of(rest), Origin::Bottom);
    let mut fields: [&str; 5] = Default::default();
    for field in &mut fields {
        let next = rest.trim_start().strip_prefix(['[', '{']);
        let Some((value, after)) = next.and_then(|it| it.split_once([']', '}'])) else { break };
        (*field, rest) = (value.trim(), after);
    }
    describe(&mut draft, fields);
    let mut line = line_of(rest);
    let Some((moves, _)) = rest.split_once('}') else {
        return Err(Place::Line(line_of("")).fault(Fault::CutShort("the moves".into())));
    };
    for item in moves.split([';', '；']) {
        let indent = item.len() - item.trim_start().len();
        if indent < item.len() {
            read_move(&mut draft, line + item[..indent].matches('\n').count(), item.trim())?;
        }
        line += item.matches('\n').count();
    }
    draft.tree.rule = draft.tree.presumed_rule();
    draft.finish()
}

fn describe(draft: &mut Draft, [black, white, result, when, event]: [&str; 5]) {
    let tree = &mut draft.tree;
    tree.names = [black, white].map(str::to_owned);
    let known = RESULTS.iter().find(|(word, _)| result.contains(word));
    tree.ending = known.map(|&(_, winner)| Ending::new(winner, ""));
    let unknown = if known.is_some() { "" } else { result };
    for (property, value) in [("RE", unknown), ("DT", when), ("EV", event)] {
        tree.notes_mut(NodeId::ROOT).set_property(property, (!value.is_empty()).then_some(value));
    }
}

/// Reads an item such as `B(H,8)MARK[1]`.
fn read_move(draft: &mut Draft, line: usize, item: &str) -> Result<(), ReadError> {
    let refusal = |what: &str| Place::Line(line).syntax(format!("{} {what}", quote(item)));
    let parse = || {
        let (side, rest) = item.split_once(['(', '（'])?;
        let (place, rest) = rest.split_once([')', '）'])?;
        let (column, row) = place.split_once([',', '，'])?;
        let name: Point = format!("{}{}", column.trim(), row.trim()).parse().ok()?;
        let mark = match rest.trim().to_uppercase().as_str() {
            "" => None,
            rest => Some(rest.strip_prefix("MARK[")?.strip_suffix(']')?.trim().parse::<i8>().ok()?),
        };
        Some((side.parse::<Side>().ok()?, name, mark))
    };
    let (side, name, mark) = parse().ok_or_else(|| refusal("is not a move such as B(H,8)"))?;
    if side != Side::after(draft.move_count()) {
        return Err(refusal(&format!("is {side}'s, but it is {}'s turn", !side)));
    }
    draft.push_named(line, name, Origin::Bottom)?;
    if let Some(mark) = mark {
        let point = point_text(Origin::Bottom.turn(name, draft.tree.size));
        draft.tree.notes_mut(NodeId::ROOT).add_value("MARK", format!("{point}:{mark}"));
    }
    Ok(())
}
