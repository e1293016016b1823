//! PlayOK's text: tags as in PGN, then numbered moves among which the players choose colours.

use super::decode::{self, Line};
use super::draft::{Collection, Draft};
use super::error::{Place, ReadError};
use super::node::{Ending, NodeId};
use super::notation::{Numbering, Token, tokens};
use super::sgf::point_text;
use crate::game::{Origin, Point, Rule, Side};
use crate::text::quote;

/// The words that take a turn and place no stone.
const CHOICES: [&str; 3] = ["black", "white", "--"];
/// The variants in `GameType` that are known: Swap and Swap2, in which only exactly five wins.
const GOMOKU_VARIANTS: [&str; 2] = ["60", "61"];
/// The tags that SGF has a property for.
const KEPT_TAGS: [(&str, &str); 4] =
    [("event", "EV"), ("site", "PC"), ("date", "DT"), ("round", "RO")];

/// Whether the text starts with a tag, or is a numbered list with a choice of colour in it.
pub fn is_record(text: &str) -> bool {
    let Some((_, first)) = decode::lines(text).next() else { return false };
    let is_numbered = matches!(tokens(first).next(), Some((Token::Number(1), _)));
    parse_tag(first).is_some() || is_numbered && first.split_whitespace().any(is_choice)
}

fn is_choice(word: &str) -> bool {
    CHOICES.iter().any(|choice| choice.eq_ignore_ascii_case(word))
}

fn parse_tag(line: &str) -> Option<(String, &str)> {
    let (name, value) =
        line.strip_prefix('[')?.strip_suffix(']')?.trim().split_once(['\t', ' '])?;
    Some((name.to_lowercase(), value.trim().strip_prefix('"')?.strip_suffix('"')?))
}

/// One game for each block of tags.
pub fn read(text: &str, games: &mut Collection) -> Result<(), ReadError> {
    let mut lines = decode::lines(text).peekable();
    while let Some(&(first, _)) = lines.peek() {
        let mut table = Table::new(games.draft(first));
        while let Some(line) = lines.next_if(|(_, line)| line.starts_with('[')) {
            table.read_tag(line)?;
        }
        while let Some(line) = lines.next_if(|(_, line)| !line.starts_with('[')) {
            table.read_moves(line)?;
        }
        table.finish()?;
    }
    Ok(())
}

/// A game between two seats. The file calls the first seat black, whichever colour it ends with.
struct Table<'a> {
    draft: Draft<'a>,
    numbering: Numbering,
    /// Stones and choices so far, which alternate between the seats.
    turns: usize,
    /// Each stone with its line, and the seat that placed it.
    stones: Vec<(usize, Point, Side)>,
    /// The stones before the last choice of colour.
    opening: usize,
    line: usize,
    is_over: bool,
}

impl<'a> Table<'a> {
    fn new(draft: Draft<'a>) -> Self {
        let numbering = Numbering::default();
        Self { draft, numbering, turns: 0, stones: Vec::new(), opening: 0, line: 1, is_over: false }
    }

    fn read_tag(&mut self, (line, text): Line) -> Result<(), ReadError> {
        let refusal = || format!("{} is not a tag such as [Black \"name\"]", quote(text));
        let (name, value) = parse_tag(text).ok_or_else(|| Place::Line(line).syntax(refusal()))?;
        let tree = &mut self.draft.tree;
        match name.as_str() {
            "black" | "white" => tree.names[usize::from(name == "white")] = value.to_owned(),
            "result" => {
                if let Some((Token::Result(seat), _)) = tokens(value).next() {
                    tree.ending = Some(Ending::new(seat, ""));
                }
            }
            "gametype" => {
                let mut fields = value.split(',').map(str::trim);
                let is_gomoku = fields.next().is_some_and(|code| GOMOKU_VARIANTS.contains(&code));
                tree.rule = is_gomoku.then_some(Rule::Standard);
                fields.next().map_or(Ok(()), |size| self.draft.state_size(line, size))?;
            }
            _ if matches!(value, "" | "?" | "-") => {}
            _ => {
                if let Some((_, property)) = KEPT_TAGS.iter().find(|(tag, _)| *tag == name) {
                    tree.notes_mut(NodeId::ROOT).add_value(property, value);
                }
            }
        }
        self.draft.spend(1)
    }

    fn read_moves(&mut self, (line, text): Line) -> Result<(), ReadError> {
        self.line = line;
        for word in text.split_whitespace() {
            if is_choice(word) {
                (self.turns, self.opening) = (self.turns + 1, self.stones.len());
            } else {
                tokens(word).try_for_each(|token| self.read_token(token))?;
            }
        }
        Ok(())
    }

    fn read_token(&mut self, (token, written): (Token, &str)) -> Result<(), ReadError> {
        let line = self.line;
        let refusal = |what| Err(Place::Line(line).syntax(format!("{} {what}", quote(written))));
        match token {
            _ if self.is_over => return refusal("follows the result"),
            Token::Point(name) => {
                self.stones.push((line, name, Side::after(self.turns)));
                self.turns += 1;
            }
            Token::Number(number) => self.numbering.check(line, number, self.turns)?,
            Token::Result(seat) => {
                (self.draft.tree.ending, self.is_over) = (Some(Ending::new(seat, "")), true);
            }
            Token::Other if written == "*" => self.is_over = true,
            _ => return refusal("is not a move such as h8"),
        }
        self.draft.spend(1)
    }

    fn finish(mut self) -> Result<(), ReadError> {
        self.numbering.finish(self.line, self.turns)?;
        let declined = self.drop_offers();
        for (index, &(line, name, _)) in self.stones.iter().enumerate() {
            self.draft.push_named(line, name, Origin::Bottom)?;
            if let Some(name) = declined.filter(|_| index == 4) {
                let point = point_text(Origin::Bottom.turn(name, self.draft.tree.size));
                self.draft.tree.notes_mut(self.draft.last).add_value("5A", point);
            }
        }
        // The seat that placed the last stone has that stone's colour.
        if self.stones.last().is_some_and(|stone| stone.2 == Side::after(self.stones.len())) {
            let tree = &mut self.draft.tree;
            tree.names.reverse();
            if let Some(Ending { winner: Some(seat), .. }) = &mut tree.ending {
                *seat = !*seat;
            }
        }
        self.draft.tree.set_opening(if declined.is_some() { 5 } else { self.opening });
        self.draft.tree.humans = [true; 2];
        self.draft.finish()
    }

    /// Old renju games list both offered fifth moves, and then the one kept. Returns the other.
    fn drop_offers(&mut self) -> Option<Point> {
        let [first, second, kept] = self.stones.get(4..)?.first_chunk()?.map(|stone| stone.1);
        let declined =
            [(first, second), (second, first)].into_iter().find(|pair| pair.0 == kept)?;
        self.stones.drain(4..6);
        self.draft.tree.rule = Some(Rule::Renju);
        Some(declined.1)
    }
}
