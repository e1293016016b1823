//! SGF, in the dialect of c-gomoku-cli. Only the main line is read.

mod syntax;

use std::iter;
use std::time::Duration;

use syntax::{Property, Scanner};

use super::draft::Draft;
use super::{Ending, Hints, Move, ReadError, Record};
use crate::game::{Point, Rule, Side, Size};
use crate::text::{printable, quote};

const OPENING_COMMENT: &str = "opening move";
const MOVES_PER_LINE: usize = 8;
/// Renju's opening rules, which stand for renju itself.
const RENJU_RULES: [&str; 6] = ["renju", "rif", "sakata", "soosyrv", "taraguchi", "yamaguchi"];
/// What Go editors write, which says nothing about five in a row.
const GO_RULES: [&str; 6] = ["aga", "chinese", "goe", "japanese", "korean", "nz"];

impl Record {
    /// One SGF game, ending in a newline. Several may be joined into one file.
    pub fn to_sgf(&self) -> String {
        let mut sgf = format!("(;FF[4]GM[4]CA[UTF-8]{}", self.sgf_header());
        for (index, Move { point, time }) in self.moves.iter().enumerate() {
            if index % MOVES_PER_LINE == 0 {
                sgf.push('\n');
            }
            let [x, y] = [point.x, point.y].map(|number| char::from(b'a' + number));
            sgf += &format!(";{}[{x}{y}]", letter(Side::after(index)));
            if index < self.opening {
                sgf += &property("C", OPENING_COMMENT);
            } else if let Some(time) = time {
                sgf += &format!("C[{}ms]", time.as_millis());
            }
        }
        sgf + ")\n"
    }

    fn sgf_header(&self) -> String {
        let size = match (self.size.width(), self.size.height()) {
            (width, height) if width == height => width.to_string(),
            (width, height) => format!("{width}:{height}"),
        };
        // By name and always: the `renju` package takes no code, and assumes renju.
        let mut header = format!("SZ[{size}]RU[{}]", self.rule.unwrap_or_default());
        header += &(property("PB", &self.names[0]) + &property("PW", &self.names[1]));
        if let Some(Ending { winner, reason }) = &self.ending {
            let result = winner.map_or("0".to_owned(), |side| format!("{}+1", letter(side)));
            header += &(property("RE", &result) + &property("TE", reason));
        }
        header
    }
}

fn letter(side: Side) -> char {
    ['B', 'W'][side as usize]
}

/// A property that holds text, or nothing if the text is empty.
fn property(name: &str, text: &str) -> String {
    match printable(text).replace('\\', r"\\").replace(']', r"\]") {
        value if value.is_empty() => value,
        value => format!("{name}[{value}]"),
    }
}

/// Where the first game begins, if this is SGF, which may follow other text such as a mail's.
pub fn start(text: &str) -> Option<usize> {
    let mut openers = text.match_indices('(').map(|(index, _)| index);
    let first_node = openers.find(|&index| text[index + 1..].trim_start().starts_with(';'));
    let indent = text.len() - text.trim_start().len();
    let opens_at_once = text[indent..].starts_with('(') && text.contains('[');
    if opens_at_once { Some(indent) } else { first_node }
}

pub fn read_games(
    text: &str,
    start: usize,
    hints: Hints,
) -> impl Iterator<Item = Result<Draft, ReadError>> {
    let mut scanner = Scanner::new(text, start);
    iter::from_fn(move || (!scanner.is_finished()).then(|| read_game(&mut scanner, hints)))
}

fn read_game(scanner: &mut Scanner, hints: Hints) -> Result<Draft, ReadError> {
    let draft = Draft::new(hints.size.unwrap_or_default());
    let mut reader = Reader { draft, hints, setup: Default::default(), reason: String::new() };
    scanner.game(|property| reader.read(property))?;
    reader.place_setup()?;
    if let Some(ending) = &mut reader.draft.record.ending {
        ending.reason = reader.reason;
    }
    Ok(reader.draft)
}

struct Reader {
    draft: Draft,
    hints: Hints,
    /// Each side's stones from `AB` and `AW`, with their lines, until they become the opening.
    setup: [Vec<(usize, Point)>; 2],
    reason: String,
}

impl Reader {
    fn read(&mut self, Property { line, name, value }: Property) -> Result<(), ReadError> {
        let broken = |cause| ReadError::at(line, cause);
        let record = &mut self.draft.record;
        match name.as_str() {
            "SZ" => self.draft.state_size(line, &value)?,
            "RU" if self.hints.rule.is_none() => {
                record.rule = parse_rule(&value).map_err(broken)?
            }
            "PB" => record.names[0] = value,
            "PW" => record.names[1] = value,
            "RE" => record.ending = parse_result(&value),
            // On a move, `TE` is SGF's own mark for a good one.
            "TE" if record.moves.is_empty() => self.reason = value,
            "C" => read_comment(record, &value.to_lowercase()),
            "B" => self.play(line, Side::Black, &value)?,
            "W" => self.play(line, Side::White, &value)?,
            "AB" => self.set_up(line, Side::Black, &value)?,
            "AW" => self.set_up(line, Side::White, &value)?,
            "AE" => return Err(broken("AE removes a stone, which no game does".to_owned())),
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, line: usize, side: Side, value: &str) -> Result<(), ReadError> {
        self.place_setup()?;
        let count = self.draft.record.moves.len();
        if side != Side::after(count) {
            let cause = format!("move {} is {side}'s, but it is {}'s turn", count + 1, !side);
            return Err(ReadError::at(line, cause));
        }
        self.draft.push(line, parse_point(line, value)?.into())
    }

    fn set_up(&mut self, line: usize, side: Side, value: &str) -> Result<(), ReadError> {
        if !self.draft.record.moves.is_empty() {
            return Err(ReadError::at(line, "stones are set up after the first move"));
        }
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (from, to) = (parse_point(line, from)?, parse_point(line, to)?);
        let stones = &mut self.setup[side as usize];
        for y in from.y.min(to.y)..=from.y.max(to.y) {
            stones.extend((from.x.min(to.x)..=from.x.max(to.x)).map(|x| (line, Point::new(x, y))));
        }
        if stones.len() > Size::MAX * Size::MAX {
            return Err(ReadError::at(line, "more stones are set up than any board has points"));
        }
        Ok(())
    }

    /// Turns the stones that were set up into alternating opening moves.
    fn place_setup(&mut self) -> Result<(), ReadError> {
        let setup = std::mem::take(&mut self.setup);
        let Some(&(line, _)) = setup.iter().flatten().next() else { return Ok(()) };
        let [black, white] = [setup[0].len(), setup[1].len()];
        if black != white && black != white + 1 {
            let cause = format!("no game leads to {black} black and {white} white stones");
            return Err(ReadError::at(line, cause));
        }
        self.draft.record.opening = black + white;
        (0..black + white).try_for_each(|index| {
            let (line, point) = setup[index % 2][index / 2];
            self.draft.push(line, point.into())
        })
    }
}

fn parse_point(line: usize, value: &str) -> Result<Point, ReadError> {
    match *value.to_ascii_lowercase().as_bytes() {
        [x @ b'a'..=b'z', y @ b'a'..=b'z'] => Ok(Point::new(x - b'a', y - b'a')),
        [] => Err(ReadError::at(line, "a move is a pass, which no supported rule allows")),
        _ => Err(ReadError::at(line, format!("{} is not a point such as hh", quote(value)))),
    }
}

fn parse_rule(value: &str) -> Result<Option<Rule>, String> {
    let name = value.to_lowercase();
    match name.parse() {
        Ok(rule) => Ok(Some(rule)),
        _ if RENJU_RULES.iter().any(|rule| name.starts_with(rule)) => Ok(Some(Rule::Renju)),
        _ if name.is_empty() || GO_RULES.contains(&name.as_str()) => Ok(None),
        _ => Err(format!("the rule {} is unknown; --rule sets one", quote(value))),
    }
}

fn parse_result(value: &str) -> Option<Ending> {
    let winner = match value.to_lowercase().split('+').next()? {
        "b" => Some(Side::Black),
        "w" => Some(Side::White),
        "0" | "draw" => None,
        _ => return None,
    };
    Some(Ending { winner, reason: String::new() })
}

fn read_comment(record: &mut Record, comment: &str) {
    if comment == OPENING_COMMENT {
        record.opening = record.moves.len();
    } else if let Some(last) = record.moves.last_mut()
        && let Some(Ok(millis)) = comment.strip_suffix("ms").map(str::parse)
    {
        last.time = Some(Duration::from_millis(millis));
    }
}
