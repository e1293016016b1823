//! Piskvork's `.psq`, with the trailer of Gomocup's judge, and the older `.rec`.

use std::iter;
use std::time::Duration;

use super::draft::Draft;
use super::text;
use super::{Ending, Hints, Move, ReadError, Record};
use crate::game::{Rule, Side, Size};
use crate::text::{printable, quote};

const MAGIC: &str = "Piskvorky";
/// The board on which Piskvork opens a `.rec`.
const REC_SIDE: usize = 20;
/// Two names, a status and the judge's result.
const MAX_TRAILER_LINES: usize = 4;
/// How the names of Gomocup's leagues begin.
const LEAGUES: [(&str, Rule); 5] = [
    ("freestyle", Rule::Freestyle),
    ("fastgame", Rule::Freestyle),
    ("standard", Rule::Standard),
    ("renju", Rule::Renju),
    ("caro", Rule::CaroExact),
];

/// A line's number and text.
type Line<'a> = (usize, &'a str);

impl Record {
    /// The game as Gomocup's judge saves it, with the rule's code in the league's place.
    pub fn to_psq(&self) -> String {
        let mut lines = vec![format!("{MAGIC} {}, 11:11, 0", self.size)];
        lines.extend(self.moves.iter().map(|Move { point, time }| {
            format!("{},{},{}", point.x + 1, point.y + 1, time.unwrap_or_default().as_millis())
        }));
        lines.extend(Side::BOTH.map(|side| name_line(&self.names[side as usize], side)));
        lines.push("-1".to_owned());
        lines.extend(self.rule.map(|rule| format!("{},rule {}", self.result_code(), rule.code())));
        lines.join("\n") + "\n"
    }

    /// The judge's code: 1 if the first to move after the opening won, 2 if the other, 0 for a
    /// draw. It is -1 for no result, and for one that [`forfeit`] would misread.
    fn result_code(&self) -> i8 {
        let is_over = self.game().is_ok_and(|game| game.outcome().is_some());
        match self.ending.as_ref().map(|ending| ending.winner) {
            Some(None) => 0,
            Some(Some(side)) if is_over || side != Side::after(self.moves.len()) => {
                1 + i8::from(side != Side::after(self.opening))
            }
            _ => -1,
        }
    }
}

/// A name that no reader takes for a blank line, a move or a header.
fn name_line(name: &str, side: Side) -> String {
    match printable(name) {
        name if name.is_empty() => side.to_string(),
        name if looks_like_move(&name) || is_header(&name) => format!("\"{name}\""),
        name => name,
    }
}

pub fn has_header(text: &str) -> bool {
    text::lines(text).next().is_some_and(|(_, line)| is_header(line))
}

fn is_header(line: &str) -> bool {
    let Some((magic, rest)) = line.split_at_checked(MAGIC.len()) else { return false };
    magic.eq_ignore_ascii_case(MAGIC) && rest.trim_start().starts_with(|c: char| c.is_ascii_digit())
}

/// Whether two names are followed by a move.
pub fn is_rec(text: &str) -> bool {
    let mut lines = text::lines(text).map(|(_, line)| line);
    lines.by_ref().take(2).all(|line| !looks_like_move(line) && !line.starts_with('#'))
        && lines.next().and_then(parse_move).is_some()
}

pub fn read_rec(text: &str, hints: Hints) -> Result<Draft, ReadError> {
    let mut draft = Draft::new(hints.size.or(Size::square(REC_SIDE).ok()).unwrap_or_default());
    let mut lines = text::lines(text);
    draft.record.names = [(); 2].map(|()| lines.next().unwrap_or_default().1.to_owned());
    match read_moves(&mut draft, &mut lines, 0)?[..] {
        [] => Ok(draft),
        [(_, status)] if status.parse::<i32>().is_ok() => Ok(draft),
        [line, ..] => Err(not_a_move(line)),
    }
}

/// One game for each header, so that files can be joined.
pub fn read_games(text: &str) -> impl Iterator<Item = Result<Draft, ReadError>> {
    let mut lines = text::lines(text).peekable();
    iter::from_fn(move || {
        let header = lines.next()?;
        Some(read_game(header, iter::from_fn(|| lines.next_if(|(_, line)| !is_header(line)))))
    })
}

fn read_game<'a>(
    (number, header): Line,
    mut body: impl Iterator<Item = Line<'a>>,
) -> Result<Draft, ReadError> {
    let mut fields = header[MAGIC.len()..].split([',', ';']).map(str::trim);
    let mut draft = Draft::new(Size::default());
    draft.state_size(number, fields.next().unwrap_or_default())?;
    let trailer = read_moves(&mut draft, &mut body, 1)?;
    read_trailer(&mut draft.record, &trailer)?;
    // The names stand in the order of Piskvork's two slots, and this says which one began.
    if fields.nth(1) == Some("1") {
        draft.record.names.reverse();
    }
    Ok(draft)
}

/// Reads moves that count from `origin`, and returns the lines after them.
fn read_moves<'a>(
    draft: &mut Draft,
    lines: &mut impl Iterator<Item = Line<'a>>,
    origin: i64,
) -> Result<Vec<Line<'a>>, ReadError> {
    while let Some((number, line)) = lines.next() {
        let Some((x, y, time)) = parse_move(line) else {
            return Ok(iter::once((number, line)).chain(lines.take(MAX_TRAILER_LINES)).collect());
        };
        let point = draft.point((x - origin, y - origin), &format!("{x},{y}"));
        let point = point.map_err(|cause| ReadError::at(number, cause))?;
        draft.push(number, Move { point, time })?;
    }
    Ok(Vec::new())
}

fn parse_move(line: &str) -> Option<(i64, i64, Option<Duration>)> {
    let numbers = text::words(line).take(4).map(|word| word.parse::<i64>().ok());
    match numbers.collect::<Option<Vec<_>>>()?[..] {
        [x, y, ref time @ ..] if time.len() <= 1 && x.min(y) > i64::MIN => {
            let millis = time.first().and_then(|&millis| u64::try_from(millis).ok());
            Some((x, y, millis.map(Duration::from_millis)))
        }
        _ => None,
    }
}

/// Whether the line is a move, or the remains of one.
fn looks_like_move(line: &str) -> bool {
    let is_number = |word: &str| word.trim().parse::<i64>().is_ok();
    let numeric_fields = line.split(',').take(3).filter(|field| is_number(field)).count();
    let is_damaged = line.split_once(',').is_some_and(|(x, _)| is_number(x) || numeric_fields == 2);
    !line.starts_with('"') && (is_damaged || parse_move(line).is_some())
}

fn not_a_move((number, line): Line) -> ReadError {
    ReadError::at(number, format!("{} is not a move such as 8,8,250", quote(line)))
}

/// Reads what follows the moves. Anything unexpected there may be a damaged move, so it is refused.
fn read_trailer(record: &mut Record, trailer: &[Line]) -> Result<(), ReadError> {
    let status_index = trailer.iter().rposition(|(_, line)| line.parse::<i32>().is_ok());
    let (names, rest) = trailer.split_at(status_index.unwrap_or(trailer.len()));
    if names.len() > 2 || names.iter().any(|(_, name)| looks_like_move(name)) {
        return Err(not_a_move(trailer[0]));
    }
    for (side, &(_, name)) in Side::BOTH.into_iter().zip(names) {
        if name != side.to_string() {
            record.names[side as usize] = name.to_owned();
        }
    }
    match *rest {
        [(_, "15")] => record.ending = Some(forfeit(record, "timeout")),
        [] | [_] => {}
        [_, (_, verdict)] if parse_move(verdict).is_none() => read_verdict(record, verdict),
        _ => return Err(not_a_move(trailer[0])),
    }
    Ok(())
}

/// Reads the judge's `result,league`.
fn read_verdict(record: &mut Record, line: &str) {
    let Some((result, league)) = line.split_once(',') else { return };
    let league = league.trim().to_lowercase();
    record.rule = match league.strip_prefix("rule") {
        Some(code) => code.parse().ok(),
        None => LEAGUES.iter().find(|(name, _)| league.starts_with(name)).map(|&(_, rule)| rule),
    };
    // 1 and 2 count from the opening's end, which the file does not mark.
    record.ending = match result.trim() {
        "0" => Some(Ending { winner: None, reason: String::new() }),
        "1" | "2" => Some(forfeit(record, "")),
        _ => None,
    };
}

/// A game that is decided, but not on the board, was lost by the side to move.
fn forfeit(record: &Record, reason: &str) -> Ending {
    Ending { winner: Some(!Side::after(record.moves.len())), reason: reason.to_owned() }
}
