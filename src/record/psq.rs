//! Piskvork's `.psq`, with the trailer of Gomocup's judge, and the older `.rec`.

use std::iter;
use std::time::Duration;

use super::decode::{self, Line};
use super::draft::{Collection, Draft};
use super::error::{Fault, Place, ReadError, WriteError};
use super::node::Ending;
use super::notation::parse_pos;
use super::tree::GameTree;
use crate::game::{Origin, Rule, Side, Size};
use crate::text::{printable, quote};

const MAGIC: &str = "Piskvorky";
/// The board on which Piskvork opens a `.rec`.
const REC_SIDE: usize = 20;
/// The most lines after the moves: two names, a status and the judge's result.
const MAX_TRAILER_LINES: usize = 4;
/// A player's time level in the header.
const HUMAN_LEVEL: &str = "0";
const COMPUTER_LEVEL: &str = "11";
/// The prefix of the rule's code, which wuzi writes where the judge writes the league.
const RULE_PREFIX: &str = "rule";
/// How the names of Gomocup's leagues begin.
const LEAGUES: [(&str, Rule); 5] = [
    ("freestyle", Rule::Freestyle),
    ("fastgame", Rule::Freestyle),
    ("standard", Rule::Standard),
    ("renju", Rule::Renju),
    ("caro", Rule::CaroExact),
];

impl GameTree {
    /// The main line as Gomocup's judge saves it, with the rule's code in the league's place.
    /// Stones that were set up become the opening.
    pub fn to_psq(&self) -> Result<String, WriteError> {
        let [black, white] =
            self.humans.map(|human| if human { HUMAN_LEVEL } else { COMPUTER_LEVEL });
        let mut lines = vec![format!("{MAGIC} {}, {black}:{white}, 0", self.size)];
        let turns = self.line_as_turns(self.end())?;
        let mut opening = 0;
        for (number, &(node, turn)) in (1..).zip(&turns) {
            let (point, notes) = (turn.point.ok_or(WriteError::Pass)?, self.notes(node));
            let [x, y] = [point.x, point.y].map(|place| u16::from(place) + 1);
            lines.push(format!("{x},{y},{}", notes.time.unwrap_or_default().as_millis()));
            if notes.is_opening || self.setup(node).is_some() {
                opening = number;
            }
        }
        lines.extend(Side::BOTH.map(|side| name_line(&self.names[side as usize], side)));
        lines.push("-1".to_owned());
        let result = self.result_code(Side::after(opening), Side::after(turns.len()));
        lines.extend(self.rule.map(|rule| format!("{result},{RULE_PREFIX} {}", rule.code())));
        Ok(lines.join("\n") + "\n")
    }

    /// Whether [`to_psq`](Self::to_psq) can state the result.
    pub(super) fn psq_states_result(&self) -> bool {
        let to_move = self.game().map_or(Side::Black, |game| game.side_to_move());
        self.rule.is_some() && self.result_code(Side::Black, to_move) != -1
    }

    /// The judge's code: 1 if `first`, who moves first after the opening, won; 2 if the other side
    /// won; 0 for a draw. It is -1 for no result, and for one that [`forfeit`] would misread.
    fn result_code(&self, first: Side, to_move: Side) -> i8 {
        let is_over = self.game().is_ok_and(|game| game.outcome().is_some());
        match self.ending.as_ref().map(|ending| ending.winner) {
            Some(None) => 0,
            Some(Some(side)) if is_over || side != to_move => 1 + i8::from(side != first),
            _ => -1,
        }
    }
}

/// The name, changed if a reader could mistake it for a blank line, a move or a header.
fn name_line(name: &str, side: Side) -> String {
    match printable(name) {
        name if name.is_empty() => side.to_string(),
        name if looks_like_move(&name) || is_header(&name) => format!("\"{name}\""),
        name => name,
    }
}

pub fn has_header(text: &str) -> bool {
    decode::lines(text).next().is_some_and(|(_, line)| is_header(line))
}

fn is_header(line: &str) -> bool {
    let Some((magic, rest)) = line.split_at_checked(MAGIC.len()) else { return false };
    magic.eq_ignore_ascii_case(MAGIC) && rest.trim_start().starts_with(|c: char| c.is_ascii_digit())
}

/// Whether this is a `.rec`: two names and then a move. One name may look like a point, as `R2`
/// does. But two such lines, or a longer one, are games in pos notation.
pub fn is_rec(text: &str) -> bool {
    let mut lines = decode::lines(text).map(|(_, line)| line);
    let names = Vec::from_iter(lines.by_ref().take(2));
    let points: usize = names.iter().filter_map(|name| Some(parse_pos(name).ok()?.len())).sum();
    names.iter().all(|name| !looks_like_move(name) && !name.starts_with('#'))
        && points < 2
        && lines.next().and_then(parse_move).is_some()
}

pub fn read_rec(text: &str, games: &mut Collection) -> Result<(), ReadError> {
    let mut draft = games.draft(1, Origin::Top);
    draft.tree.size = draft.options.size.or(Size::square(REC_SIDE).ok()).unwrap_or_default();
    let mut lines = decode::lines(text);
    draft.tree.names = [(); 2].map(|()| lines.next().unwrap_or_default().1.to_owned());
    let (moves, trailer) = split_moves(lines)?;
    moves.iter().try_for_each(|played| played.push(&mut draft, 0))?;
    match trailer[..] {
        [] => {}
        // With no line ending after it, a positive status may be the start of a move that was cut off.
        [line @ (_, status)] if is_number(status) && !text.ends_with('\n') && is_column(status) => {
            return Err(cut_short(line));
        }
        [(_, status)] if is_number(status) => read_status(&mut draft, status),
        [line, ..] => return Err(not_a_move(line)),
    }
    draft.finish()
}

/// Where each game of a joined file starts.
pub fn game_starts(bytes: &[u8]) -> impl Iterator<Item = usize> {
    decode::raw_lines(bytes).filter(|(_, line)| is_header(line)).map(|(start, _)| start)
}

/// Reads one game.
pub fn read(text: &str, games: &mut Collection) -> Result<(), ReadError> {
    let mut body = decode::lines(text);
    let (number, header) = body.next().unwrap_or((1, ""));
    let mut draft = games.draft(number, Origin::Top);
    let mut fields = header.get(MAGIC.len()..).unwrap_or_default().split([',', ';']).map(str::trim);
    draft.state_size(number, fields.next().unwrap_or_default())?;
    if let Some((black, white)) = fields.next().and_then(|levels| levels.split_once(':')) {
        draft.tree.humans = [black, white].map(|level| level.trim() == HUMAN_LEVEL);
    }
    let (mut moves, trailer) = split_moves(body)?;
    let trailer = Trailer::parse(&trailer)?;
    let has_winner = matches!(trailer.verdict, Some((_, "1" | "2", _)));
    // The judge also saves an illegal move that lost the game.
    let illegal = moves.split_last().and_then(|(last, earlier)| last.fault(&draft, earlier));
    let reason = illegal.filter(|_| has_winner).inspect(|_| _ = moves.pop());
    moves.iter().try_for_each(|played| played.push(&mut draft, 1))?;
    trailer.apply(&mut draft, reason.unwrap_or_default())?;
    // The players are listed in the order of Piskvork's two slots, and this field says which began.
    if fields.next() == Some("1") {
        draft.tree.names.reverse();
        draft.tree.humans.reverse();
    }
    draft.judge()?;
    let opening = opening_length(&moves, trailer.first_to_choose(&draft.tree));
    draft.tree.set_opening(opening);
    draft.keep()
}

/// A move as the file has it.
struct Move {
    line: usize,
    place: (i64, i64),
    time: Option<Duration>,
}

impl Move {
    /// Adds the move, whose column and row count from `base`.
    fn push(&self, draft: &mut Draft, base: i64) -> Result<(), ReadError> {
        let (x, y) = self.place;
        let point = draft.point((x - base, y - base));
        let point = point.ok_or_else(|| draft.off_board(self.line, format!("{x},{y}")))?;
        let node = draft.push(self.line, Some(point))?;
        if self.time.is_some() {
            draft.tree.notes_mut(node).time = self.time;
        }
        Ok(())
    }

    fn fault(&self, draft: &Draft, earlier: &[Self]) -> Option<&'static str> {
        if draft.point((self.place.0 - 1, self.place.1 - 1)).is_none() {
            return Some("move off the board");
        }
        earlier.iter().any(|other| other.place == self.place).then_some("move on an occupied point")
    }
}

/// The moves, and the lines after them.
fn split_moves<'a>(
    mut lines: impl Iterator<Item = Line<'a>>,
) -> Result<(Vec<Move>, Vec<Line<'a>>), ReadError> {
    let mut moves: Vec<Move> = Vec::new();
    let mut last_line = (0, "");
    while let Some(line @ (number, text)) = lines.next() {
        let Some((place, time)) = parse_move(text) else {
            return Ok((moves, iter::once(line).chain(lines.take(MAX_TRAILER_LINES)).collect()));
        };
        if moves.len() > Size::MAX * Size::MAX {
            return Err(
                Place::Line(number).syntax("there are more moves than any board has points")
            );
        }
        moves.push(Move { line: number, place, time });
        last_line = line;
    }
    // `15,1` may be what is left of `15,12,300`.
    match &moves[..] {
        [.., Move { time: Some(_), .. }, _] if last_line.1.matches(',').count() == 1 => {
            Err(cut_short(last_line))
        }
        _ => Ok((moves, Vec::new())),
    }
}

fn parse_move(line: &str) -> Option<((i64, i64), Option<Duration>)> {
    let numbers = decode::words(line).take(4).map(|word| word.parse::<i64>().ok());
    match numbers.collect::<Option<Vec<_>>>()?[..] {
        [x, y, ref time @ ..] if time.len() <= 1 && x.min(y) > i64::MIN => {
            let millis = time.first().and_then(|&millis| u64::try_from(millis).ok());
            Some(((x, y), millis.map(Duration::from_millis)))
        }
        _ => None,
    }
}

fn is_number(word: &str) -> bool {
    word.trim().parse::<i64>().is_ok()
}

fn is_column(word: &str) -> bool {
    word.parse::<u8>().is_ok_and(|number| number > 0)
}

/// Whether the line is a move, or the remains of one.
fn looks_like_move(line: &str) -> bool {
    let numeric_fields = line.split(',').take(3).filter(|field| is_number(field)).count();
    let is_damaged = line.split_once(',').is_some_and(|(x, _)| is_number(x) || numeric_fields == 2);
    !line.starts_with('"') && (is_damaged || parse_move(line).is_some())
}

fn not_a_move((number, line): Line) -> ReadError {
    Place::Line(number).syntax(format!("{} is not a move such as 8,8,250", quote(line)))
}

fn cut_short((number, line): Line) -> ReadError {
    Place::Line(number).fault(Fault::CutShort(quote(line)))
}

/// What follows the moves.
struct Trailer<'a> {
    names: &'a [Line<'a>],
    status: &'a str,
    /// The judge's line: its number, the result and the league.
    verdict: Option<(usize, &'a str, &'a str)>,
}

impl<'a> Trailer<'a> {
    /// Refuses any unexpected line, because it may be a damaged move.
    fn parse(lines: &'a [Line<'a>]) -> Result<Self, ReadError> {
        let status_index = lines.iter().rposition(|(_, line)| is_number(line));
        let (names, rest) = lines.split_at(status_index.unwrap_or(lines.len()));
        if names.len() > 2 || names.iter().any(|(_, name)| looks_like_move(name)) {
            return Err(not_a_move(lines[0]));
        }
        let (status, verdict) = match *rest {
            // Piskvork writes a positive status only after the names, so this is a move that was
            // cut off.
            [line @ (_, status)] if names.is_empty() && is_column(status) => {
                return Err(cut_short(line));
            }
            [] => ("", None),
            [(_, status)] => (status, None),
            [(_, status), (number, verdict)] if parse_move(verdict).is_none() => {
                let fields = verdict.split_once([',', ';']);
                (status, fields.map(|(result, league)| (number, result.trim(), league.trim())))
            }
            _ => return Err(not_a_move(lines[0])),
        };
        Ok(Self { names, status, verdict })
    }

    /// Gives the draft its names, rule and result. `reason` is why the judge ended the game.
    fn apply(&self, draft: &mut Draft, reason: &str) -> Result<(), ReadError> {
        for (side, &(_, name)) in Side::BOTH.into_iter().zip(self.names) {
            if name != side.to_string() {
                draft.tree.names[side as usize] = name.to_owned();
            }
        }
        read_status(draft, self.status);
        let Some((line, result, league)) = self.verdict else { return Ok(()) };
        match result {
            "0" => draft.tree.ending = Some(Ending::new(None, "")),
            "1" | "2" => forfeit(draft, reason),
            _ => {}
        }
        let league = league.to_lowercase();
        let mut names = LEAGUES.iter().map(|&(name, _)| name).chain([RULE_PREFIX]);
        let known = LEAGUES.iter().find(|(name, _)| league.starts_with(name));
        match (known, league.strip_prefix(RULE_PREFIX)) {
            (Some(&(_, rule)), _) => draft.tree.rule = Some(rule),
            _ if names.any(|name| name.starts_with(&league)) => {
                return Err(cut_short((line, &format!("{result},{league}"))));
            }
            (_, Some(code)) => draft.state_rule(line, code.trim())?,
            _ => {}
        }
        Ok(())
    }

    /// The side that moved first after the opening, which the judge's result tells.
    fn first_to_choose(&self, tree: &GameTree) -> Option<Side> {
        let winner = tree.ending.as_ref()?.winner?;
        match self.verdict?.1 {
            "1" => Some(winner),
            "2" => Some(!winner),
            _ => None,
        }
    }
}

fn read_status(draft: &mut Draft, status: &str) {
    match status {
        "15" => forfeit(draft, "timeout"),
        "-2" => forfeit(draft, "error"),
        _ => {}
    }
}

/// If the file gives a winner and the board does not, the side to move lost.
fn forfeit(draft: &mut Draft, reason: &str) {
    draft.tree.ending = Some(Ending::new(Some(!Side::after(draft.move_count())), reason));
}

/// The file does not mark its opening, so it is taken to be the untimed moves before the first
/// timed one. A brain's move can take 0 ms too, so the count is off by one if it does not leave
/// `first` to move.
fn opening_length(moves: &[Move], first: Option<Side>) -> usize {
    let is_timed = |played: &Move| played.time.is_some_and(|time| !time.is_zero());
    let untimed = moves.iter().position(is_timed).unwrap_or(0);
    if first.is_some_and(|side| side != Side::after(untimed)) {
        untimed.abs_diff(1)
    } else {
        untimed
    }
}
