//! PlayOK's text: tags as in PGN, then numbered moves among which the players choose colours.

use super::decode::{self, Line};
use super::draft::{Collection, Draft};
use super::error::{Place, ReadError};
use super::node::{Ending, NodeId};
use super::notation::{Numbering, Token, starts_numbering, tokens};
use super::ruled::DECLINED;
use super::sgf::point_text;
use crate::game::{Origin, Point, Rule, Side};
use crate::text::quote;

/// A turn in which a player places no stone. It is not a pass, since the colours still alternate.
const SKIP: &str = "--";
/// The variants in `GameType` that are known: Swap and Swap2, in which only exactly five wins.
const GOMOKU_VARIANTS: [&str; 2] = ["60", "61"];
/// The tags that are kept as SGF properties.
const KEPT_TAGS: [(&str, &str); 6] = [
    ("event", "EV"),
    ("site", "PC"),
    ("date", "DT"),
    ("round", "RO"),
    ("timecontrol", "TM"),
    ("time", "TIME"),
];

/// Whether the text starts with a tag, or is a numbered list with a choice of colour in it.
pub fn is_record(text: &str) -> bool {
    let Some((_, first)) = decode::lines(text).next() else { return false };
    let has_choice = || text.split_whitespace().any(|word| colour(word).is_some());
    parse_tag(first).is_some() || starts_numbering(first) && has_choice()
}

fn colour(word: &str) -> Option<Side> {
    word.parse().ok().filter(|_| word.len() > 1)
}

fn parse_tag(line: &str) -> Option<(String, &str)> {
    let (name, value) =
        line.strip_prefix('[')?.strip_suffix(']')?.trim().split_once(['\t', ' '])?;
    Some((name.to_lowercase(), value.trim().strip_prefix('"')?.strip_suffix('"')?))
}

/// Where each game of a joined file starts: at its tags, or with none at its first move.
pub fn game_starts(bytes: &[u8]) -> impl Iterator<Item = usize> {
    let mut follows_tag = false;
    decode::raw_lines(bytes).filter_map(move |(start, line)| {
        let is_tag = line.starts_with('[');
        let follows_tag = std::mem::replace(&mut follows_tag, is_tag);
        (!follows_tag && (is_tag || starts_numbering(&line))).then_some(start)
    })
}

/// Reads one game.
pub fn read(text: &str, games: &mut Collection) -> Result<(), ReadError> {
    read_lines(decode::lines(text), games)
}

pub fn read_lines<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    games: &mut Collection,
) -> Result<(), ReadError> {
    let mut lines = lines.peekable();
    let first = lines.peek().map_or(1, |&(number, _)| number);
    let mut reader = Reader::new(games.draft(first, Origin::Bottom));
    while let Some(line) = lines.next_if(|(_, line)| line.starts_with('[')) {
        reader.read_tag(line)?;
    }
    lines.try_for_each(|line| reader.read_moves(line))?;
    reader.finish()
}

/// Reads a game between two seats. The file calls the first seat black, even after a swap.
struct Reader<'a> {
    draft: Draft<'a>,
    numbering: Numbering,
    /// Stones, choices and skips so far, which alternate between the seats.
    turns: usize,
    /// Each stone with its line, and the seat that placed it.
    stones: Vec<(usize, Point, Side)>,
    /// The last choice of colour: how many stones came before it, and whether it was a swap.
    choice: Option<(usize, bool)>,
    /// The seats' ratings.
    ratings: [String; 2],
    line: usize,
    is_over: bool,
}

impl<'a> Reader<'a> {
    fn new(draft: Draft<'a>) -> Self {
        Self {
            draft,
            numbering: Numbering::default(),
            turns: 0,
            stones: Vec::new(),
            choice: None,
            ratings: Default::default(),
            line: 1,
            is_over: false,
        }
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
            "blackelo" | "whiteelo" => self.ratings[usize::from(name == "whiteelo")] = value.into(),
            _ => {
                if let Some((_, property)) = KEPT_TAGS.iter().find(|(tag, _)| *tag == name) {
                    tree.notes_mut(NodeId::ROOT).add_value(property, value);
                }
            }
        }
        self.draft.count_items(1)
    }

    fn read_moves(&mut self, (line, text): Line) -> Result<(), ReadError> {
        self.line = line;
        for word in text.split_whitespace() {
            if let Some(colour) = colour(word) {
                self.choice = Some((self.stones.len(), colour != Side::after(self.turns)));
                self.turns += 1;
            } else if word == SKIP {
                self.turns += 1;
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
        self.draft.count_items(1)
    }

    fn finish(mut self) -> Result<(), ReadError> {
        self.numbering.finish(self.line, self.turns)?;
        let is_swapped = self.is_swapped();
        let declined = self.drop_offers();
        for (index, &(line, name, _)) in self.stones.iter().enumerate() {
            self.draft.push_named(line, name, Origin::Bottom)?;
            if let Some(name) = declined.filter(|_| index == 4) {
                let point = point_text(Origin::Bottom.turn(name, self.draft.tree.size));
                self.draft.tree.notes_mut(self.draft.last).add_value(DECLINED, point);
            }
        }
        let tree = &mut self.draft.tree;
        if is_swapped {
            tree.names.reverse();
            self.ratings.reverse();
            if let Some(Ending { winner: Some(seat), .. }) = &mut tree.ending {
                *seat = !*seat;
            }
        }
        for (property, rating) in ["BR", "WR"].into_iter().zip(self.ratings) {
            tree.notes_mut(NodeId::ROOT)
                .set_property(property, (!rating.is_empty()).then_some(rating));
        }
        tree.set_opening(if declined.is_some() { 5 } else { self.choice.map_or(0, |it| it.0) });
        self.draft.tree.humans = [true; 2];
        self.draft.finish()
    }

    /// Whether the first seat plays white. The first stone after the choice shows it. Later ones
    /// do not, since a skip in mid-game shifts the turns but not the colours.
    fn is_swapped(&self) -> bool {
        let Some((before, is_swap)) = self.choice else { return false };
        self.stones.get(before).map_or(is_swap, |&(_, _, seat)| seat != Side::after(before))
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
