//! Moves as text: pos notation (`h8i9`), lists as people paste them (`1. h8 i9 2. j10`), and
//! offsets from the centre (`0,0, 1,1`).

use std::iter;

use super::decode::{self, Line};
use super::draft::{Collection, Draft};
use super::error::{Fault, Place, ReadError, WriteError};
use super::node::{Ending, NodeId};
use super::tree::GameTree;
use crate::game::{GameError, Origin, Point, Side};
use crate::text::quote;

const PASS: &str = "pass";
/// A spreadsheet's error values. They start with `#`, but are reported and not skipped as comments.
const SPREADSHEET_ERRORS: [&str; 7] =
    ["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];
/// How a list may end, and who then won.
const RESULTS: [(&str, Option<Side>); 8] = [
    ("1-0", Some(Side::Black)),
    ("1:0", Some(Side::Black)),
    ("0-1", Some(Side::White)),
    ("0:1", Some(Side::White)),
    ("1/2-1/2", None),
    ("½-½", None),
    ("0.5-0.5", None),
    ("0.5:0.5", None),
];

/// The points of pos notation such as `h8i9`, with row 1 at the top. Spaces, commas, dashes and
/// underscores may separate them. They are not checked against a board.
///
/// ```
/// use wuzi::record::{format_pos, parse_pos};
///
/// assert_eq!(format_pos(parse_pos("H8-I9 j10")?), "h8i9j10");
/// # Ok::<(), wuzi::GameError>(())
/// ```
pub fn parse_pos(text: &str) -> Result<Vec<Point>, GameError> {
    let point = |(token, written): (Token, &str)| match token {
        Token::Point(point) => Ok(point),
        _ => Err(GameError::BadPoint(written.to_owned())),
    };
    tokens(text).map(point).collect()
}

/// The points in pos notation, with row 1 at the top.
pub fn format_pos(points: impl IntoIterator<Item = Point>) -> String {
    points.into_iter().map(|point| point.to_string()).collect()
}

impl GameTree {
    /// The main line in pos notation, with no line ending.
    ///
    /// A pass is the word `pass`. A setup is written as moves, with passes if one side has more
    /// stones.
    pub fn to_pos(&self, origin: Origin) -> Result<String, WriteError> {
        self.pos_at(self.end(), origin)
    }

    /// As [`to_pos`](Self::to_pos), for the line to `node`.
    pub fn pos_at(&self, node: NodeId, origin: Origin) -> Result<String, WriteError> {
        let mut pos = String::new();
        for (_, turn) in self.line_as_turns(node)? {
            if !pos.is_empty() && (turn.point.is_none() || pos.ends_with(PASS)) {
                pos.push(' ');
            }
            pos += &turn.point.map_or(PASS.to_owned(), |point| origin.name(point, self.size));
        }
        Ok(pos)
    }
}

/// A piece of a list of moves.
#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    Point(Point),
    Pass,
    /// A move's number, as in `2.` or `2)`.
    Number(usize),
    /// The winner, or `None` for a draw.
    Result(Option<Side>),
    /// Anything else, up to the next space.
    Other,
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;-_–—\"'.>→，、；".contains(c)
}

/// Skips separators, but not the two dashes that stand for a pass.
fn skip_separators(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c| c != '-' && is_separator(c));
        let rest = text.trim_start_matches('-');
        match text.len() - rest.len() {
            0 => return text,
            2 if !rest.starts_with('>') => return text,
            _ => text = rest,
        }
    }
}

/// The pieces of `text`, each with its spelling.
pub fn tokens(mut text: &str) -> impl Iterator<Item = (Token, &str)> {
    iter::from_fn(move || {
        text = skip_separators(text);
        let word_length = || text.find(char::is_whitespace).unwrap_or(text.len());
        let (token, length) = token_at(text).unwrap_or_else(|| (Token::Other, word_length()));
        let written;
        (written, text) = text.split_at(length);
        (length > 0).then_some((token, written))
    })
}

/// The token with which `text` starts, and its length.
fn token_at(text: &str) -> Option<(Token, usize)> {
    if let Some((result, winner)) = RESULTS.iter().find(|(result, _)| text.starts_with(result)) {
        return Some((Token::Result(*winner), result.len()));
    }
    if text.get(..PASS.len()).is_some_and(|word| word.eq_ignore_ascii_case(PASS)) {
        return Some((Token::Pass, PASS.len()));
    }
    if let Some(rest) = text.strip_prefix("--") {
        // In `h8--i9` the dashes may be a pass or a separator, so they are refused.
        return (!rest.starts_with(char::is_alphanumeric)).then_some((Token::Pass, 2));
    }
    let end = 1 + text.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    let (word, rest) = text.split_at_checked(end)?;
    match (word.parse(), rest.trim_start().strip_prefix(['.', ')', ':'])) {
        (Ok(number), Some(after)) => Some((Token::Number(number), text.len() - after.len())),
        _ => Some((Token::Point(word.parse().ok()?), end)),
    }
}

/// The numbers in a list of moves, which show whether any of it is missing.
#[derive(Default)]
pub struct Numbering {
    /// The latest number, and how many moves came before it.
    latest: Option<(usize, usize)>,
    /// How many moves each number stands for: one or two.
    moves_a_number: Option<usize>,
}

impl Numbering {
    /// Checks that `number` is the one that is due after `moves` moves.
    pub fn check(&mut self, line: usize, number: usize, moves: usize) -> Result<(), ReadError> {
        let is_due = match self.latest.replace((number, moves)) {
            None => (number, moves) == (1, 0),
            Some((previous, before)) => {
                let step = moves - before;
                let is_regular = *self.moves_a_number.get_or_insert(step) == step;
                number == moves + 1 && step > 0
                    || (number, step, is_regular) == (previous + 1, 2, true)
            }
        };
        if is_due {
            return Ok(());
        }
        let cause = format!("the number {number} does not fit the {moves} moves before it");
        Err(Place::Line(line).syntax(cause))
    }

    /// Whether a number is still waiting for its move.
    pub fn is_pending(&self, moves: usize) -> bool {
        self.latest.is_some_and(|(_, before)| before == moves)
    }

    /// Checks that the list does not end in a number.
    pub fn finish(&self, line: usize, moves: usize) -> Result<(), ReadError> {
        match self.latest.filter(|_| self.is_pending(moves)) {
            Some((number, _)) => {
                Err(Place::Line(line).fault(Fault::CutShort(format!("move {number}"))))
            }
            None => Ok(()),
        }
    }
}

/// One game a line, except that a numbered list goes on until its result, or the next number 1.
pub fn read(text: &str, games: &mut Collection) -> Result<(), ReadError> {
    let mut lines = decode::lines(text).filter(|(_, line)| !is_comment(line)).peekable();
    while let Some((number, line)) = lines.next() {
        let first = (number, line.trim_matches('"'));
        let has = |line, is: fn(Token) -> bool| tokens(line).any(|(token, _)| is(token));
        let has_result = |line| has(line, |token| matches!(token, Token::Result(_)));
        let mut is_open = !is_offsets(first.1)
            && has(line, |token| matches!(token, Token::Number(_)))
            && !has_result(line);
        let mut rest = iter::from_fn(|| {
            let next = lines.next_if(|(_, line)| is_open && !starts_numbering(line))?;
            is_open = !has_result(next.1);
            Some(next)
        });
        games.isolate(number, |games| read_game(first, &mut rest, games))?;
        // Skip the rest of a faulty list, so that it is not read as another game.
        rest.for_each(drop);
    }
    Ok(())
}

fn read_game<'a>(
    (number, line): Line<'a>,
    rest: impl Iterator<Item = Line<'a>>,
    games: &mut Collection,
) -> Result<(), ReadError> {
    let is_offsets = is_offsets(line);
    let origin = if is_offsets || is_bare(line) { Origin::Top } else { Origin::Bottom };
    let mut list = List::new(games.draft(number, origin));
    let origin = list.draft.tree.origin;
    if is_offsets {
        read_offsets(&mut list.draft, number, line)?;
    } else {
        iter::once((number, line)).chain(rest).try_for_each(|line| list.read(line, origin))?;
    }
    if list.draft.move_count() == 0 {
        return Err(Place::Line(number).syntax("the line holds no move"));
    }
    list.finish()
}

/// Whether the line is a comment, or the fence that chat programs put around pasted text.
fn is_comment(line: &str) -> bool {
    line.starts_with("```")
        || line.starts_with('#') && !SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error))
}

/// Whether the moves have no separators, as in Gomocup's tools. Only a pass has spaces around it.
fn is_bare(line: &str) -> bool {
    let is_one_word = |run: &str| run.trim_matches(is_separator).chars().all(char::is_alphanumeric);
    line.to_lowercase().split(PASS).all(is_one_word)
}

pub fn starts_numbering(line: &str) -> bool {
    matches!(tokens(line).next(), Some((Token::Number(1), _)))
}

/// A game that is read from a list of moves.
pub struct List<'a> {
    pub draft: Draft<'a>,
    numbering: Numbering,
    line: usize,
}

impl<'a> List<'a> {
    pub fn new(draft: Draft<'a>) -> Self {
        Self { draft, numbering: Numbering::default(), line: 1 }
    }

    pub fn read(&mut self, (line, text): Line, origin: Origin) -> Result<(), ReadError> {
        self.line = line;
        for (token, written) in tokens(text) {
            let refusal =
                |what: &str| Place::Line(line).syntax(format!("{} {what}", quote(written)));
            match token {
                _ if self.draft.tree.ending.is_some() => return Err(refusal("follows the result")),
                Token::Point(name) => self.draft.push_named(line, name, origin)?,
                Token::Pass => drop(self.draft.push(line, None)?),
                Token::Number(number) => {
                    self.numbering.check(line, number, self.draft.move_count())?;
                }
                Token::Result(winner) => self.draft.tree.ending = Some(Ending::new(winner, "")),
                // PGN's mark for no result.
                Token::Other if written == "*" => {}
                Token::Other if written.starts_with("--") => {
                    return Err(refusal("is unclear: write a pass as pass, and a dash as -"));
                }
                Token::Other => {
                    return Err(refusal("is not a move such as h8, nor a known format"));
                }
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(), ReadError> {
        self.numbering.finish(self.line, self.draft.move_count())?;
        self.draft.finish()
    }
}

fn is_offsets(line: &str) -> bool {
    let has_moves = tokens(line).any(|(token, _)| matches!(token, Token::Point(_)));
    line.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | '+'))
        && !has_moves
        && !(starts_numbering(line) && tokens(line).count() == 1)
}

fn read_offsets(draft: &mut Draft, number: usize, line: &str) -> Result<(), ReadError> {
    let broken = |cause: String| Place::Line(number).syntax(cause);
    let parse = |word: &str| {
        let offset = word.trim_matches('"').parse::<i32>().map(i64::from);
        offset.map_err(|_| broken(format!("{} is not an offset such as -2", quote(word))))
    };
    let centre = draft.tree.size.centre();
    let mut offsets = decode::words(line).map(parse);
    while let Some(dx) = offsets.next().transpose()? {
        let dy = offsets.next().transpose()?;
        let dy = dy.ok_or_else(|| broken(format!("offsets come in pairs, but {dx} is alone")))?;
        let point = draft.point((i64::from(centre.x) + dx, i64::from(centre.y) + dy));
        let point =
            point.ok_or_else(|| draft.off_board(number, format!("the offset {dx},{dy}")))?;
        draft.push(number, Some(point))?;
    }
    Ok(())
}
