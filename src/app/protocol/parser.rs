//! Turns lines into commands. It does no input or output, and no bytes make it panic.

use std::mem;

use super::lines::MAX_LINE;
use super::syntax::{self, split_word};
use super::{Command, Info, Owner, Reply, Stone, Swap2Step, Yixin};
use crate::game::{Point, Size};
use crate::text::quote;

/// The most lines in a list: one for each point of the largest board.
pub const MAX_LIST: usize = Size::MAX * Size::MAX;

/// Yixin-Board's commands that are followed by a line with a file's name.
const WITH_FILE_NAME: [&str; 11] = [
    "YXHASHDUMP",
    "YXHASHLOAD",
    "YXSETDATABASE",
    "YXDBTOPOS",
    "YXDBTOTXT",
    "YXDBTOTXTALL",
    "YXTXTTODB",
    "YXLIBTODB",
    "YXDBTOLIB",
    "YXDBSPLIT",
    "YXDBMERGE",
];

/// What is wrong with a command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ParseError {
    /// The first word, which names no command.
    Unknown(String),
    Invalid(String),
    BadInfo(String),
}

impl From<ParseError> for Reply {
    fn from(error: ParseError) -> Self {
        match error {
            ParseError::Unknown(word) => Self::Unknown(format!("command {}", quote(&word))),
            ParseError::Invalid(cause) => Self::Error(cause),
            ParseError::BadInfo(cause) => Self::info_ignored(&cause),
        }
    }
}

/// Reads commands a line at a time.
#[derive(Debug, Default)]
pub struct Parser {
    awaited: Awaited,
}

/// What the next line should be.
#[derive(Debug, Default)]
enum Awaited {
    #[default]
    Command,
    /// An item or `DONE`, for this unfinished command.
    Item(Command),
    /// The `DONE` of a list that has a fault, which is reported only then.
    Done(ParseError),
    /// Maybe points and a `DONE`, after a command that is ignored.
    IgnoredPoints,
    /// Any text up to `DONE`, after a command that is ignored.
    IgnoredText,
    IgnoredFileName,
}

impl Parser {
    /// Takes one line without its ending. `None` unless the line completes a command.
    pub fn feed(&mut self, bytes: &[u8]) -> Option<Result<Command, ParseError>> {
        let decoded = String::from_utf8_lossy(bytes);
        let line = decoded.trim_start_matches('\u{feff}').trim();
        let too_long = (bytes.len() > MAX_LINE).then(|| format!("a line is over {MAX_LINE} bytes"));
        let (word, arguments) = split_word(line);
        match (word.to_ascii_uppercase().as_str(), too_long) {
            ("", None) => None,
            // These two count even inside a list.
            ("END", _) if arguments.is_empty() => Some(Ok(Command::End)),
            ("INFO", too_long) => {
                let info = too_long.map_or_else(|| Info::parse(arguments), Err);
                Some(info.map(Command::Info).map_err(ParseError::BadInfo))
            }
            (_, too_long) => self.advance(too_long.map_or(Ok(line), Err)),
        }
    }

    fn advance(&mut self, line: Result<&str, String>) -> Option<Result<Command, ParseError>> {
        let line = line.map_err(ParseError::Invalid);
        let is_done = line.as_ref().is_ok_and(|line| line.eq_ignore_ascii_case("DONE"));
        self.awaited = match mem::take(&mut self.awaited) {
            Awaited::Item(command) if is_done => return Some(Ok(command)),
            Awaited::Item(command) => {
                let longer = line.and_then(|line| add_item(command, line));
                longer.map_or_else(Awaited::Done, Awaited::Item)
            }
            Awaited::Done(fault) if is_done => return Some(Err(fault)),
            Awaited::IgnoredPoints | Awaited::IgnoredText if is_done => Awaited::Command,
            Awaited::IgnoredFileName => Awaited::Command,
            same @ (Awaited::Done(_) | Awaited::IgnoredText) => same,
            Awaited::IgnoredPoints if line.as_deref().is_ok_and(starts_with_number) => {
                Awaited::IgnoredPoints
            }
            Awaited::Command | Awaited::IgnoredPoints => {
                return line.and_then(first_line).map(|command| self.begin(command)).transpose();
            }
        };
        None
    }

    /// Notes which lines follow `command`, and returns it unless it needs them.
    fn begin(&mut self, command: Command) -> Option<Command> {
        match &command {
            Command::Board(_)
            | Command::Swap2Board(_)
            | Command::Yixin(Yixin::Board(_) | Yixin::Block(_) | Yixin::BlockUndo(_)) => {
                self.awaited = Awaited::Item(command);
                return None;
            }
            Command::Yixin(Yixin::Other(name)) => {
                self.awaited = match name.as_str() {
                    name if WITH_FILE_NAME.contains(&name) => Awaited::IgnoredFileName,
                    "YXEDITTEXTDATABASE" => Awaited::IgnoredText,
                    _ => Awaited::IgnoredPoints,
                }
            }
            _ => {}
        }
        Some(command)
    }
}

/// The command that a line starts, with an empty list if it has one.
fn first_line(line: &str) -> Result<Command, ParseError> {
    let (word, arguments) = split_word(line);
    let name = word.to_ascii_uppercase();
    let needs = |wanted: &str| invalid(&name, wanted, arguments);
    let point = || syntax::point(arguments).ok_or_else(|| needs(POINT));
    let command = match name.as_str() {
        "START" | "RECTSTART" => return size(&name, arguments).map(Command::Start),
        "TURN" => return point().map(Command::Turn),
        "TAKEBACK" => return point().map(Command::Takeback),
        "PLAY" => return point().map(Command::Play),
        "YXNBEST" => {
            let count = arguments.parse().ok().filter(|&count| count > 0);
            return Ok(Command::Yixin(Yixin::NBest(count.ok_or_else(|| needs("1 or more"))?)));
        }
        "RESTART" => Command::Restart,
        "BEGIN" => Command::Begin,
        "BOARD" => Command::Board(Vec::new()),
        "SWAP2BOARD" => Command::Swap2Board(Vec::new()),
        "ABOUT" => Command::About,
        "STOP" | "YXSTOP" => Command::Stop,
        "END" => Command::End,
        _ if name.starts_with("YX") => return Ok(Command::Yixin(yixin(name))),
        _ => return Err(ParseError::Unknown(word.to_owned())),
    };
    if arguments.is_empty() { Ok(command) } else { Err(needs("a line of its own")) }
}

fn yixin(name: String) -> Yixin {
    match name.as_str() {
        "YXBOARD" => Yixin::Board(Vec::new()),
        "YXSHOWINFO" => Yixin::ShowInfo,
        "YXSHOWFORBID" => Yixin::ShowForbid,
        "YXBLOCK" => Yixin::Block(Vec::new()),
        "YXBLOCKUNDO" => Yixin::BlockUndo(Vec::new()),
        "YXBLOCKRESET" => Yixin::BlockReset,
        "YXHASHCLEAR" => Yixin::HashClear,
        "YXSWAP2STEP1" => Yixin::Swap2(Swap2Step::Propose),
        "YXSWAP2STEP2" => Yixin::Swap2(Swap2Step::Respond),
        "YXSWAP2STEP3" => Yixin::Swap2(Swap2Step::Choose),
        _ => Yixin::Other(name),
    }
}

fn size(name: &str, arguments: &str) -> Result<Size, ParseError> {
    let words = arguments.split(|c: char| c == ',' || c.is_whitespace());
    let sides: Option<Vec<usize>> =
        words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect();
    let size = match (name, sides.as_deref()) {
        (_, Some(&[width, height])) => Size::new(width, height),
        ("START", Some(&[side])) => Size::square(side),
        ("START", _) => return Err(invalid(name, "a size such as 15", arguments)),
        _ => return Err(invalid(name, "a width and height such as 20,15", arguments)),
    };
    size.map_err(|error| ParseError::Invalid(error.to_string()))
}

fn add_item(mut command: Command, line: &str) -> Result<Command, ParseError> {
    let length = match &mut command {
        Command::Board(stones) | Command::Yixin(Yixin::Board(stones)) => {
            stones.push(stone(line).ok_or_else(|| invalid("a stone", STONE, line))?);
            stones.len()
        }
        Command::Swap2Board(points)
        | Command::Yixin(Yixin::Block(points) | Yixin::BlockUndo(points)) => {
            points.push(syntax::point(line).ok_or_else(|| invalid("the list", POINT, line))?);
            points.len()
        }
        _ => 0,
    };
    if length > MAX_LIST {
        return Err(ParseError::Invalid(format!("a list is over {MAX_LIST} lines")));
    }
    Ok(command)
}

fn stone(line: &str) -> Option<Stone> {
    let (coordinates, field) = line.rsplit_once(',')?;
    let point: Point = syntax::point(coordinates)?;
    let owner = match field.trim() {
        "1" => Owner::Own,
        "2" => Owner::Opponent,
        "3" => Owner::Dead,
        _ => return None,
    };
    Some(Stone { point, owner })
}

fn starts_with_number(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit() || c == '-')
}

const POINT: &str = "a point of the board such as 7,7";
const STONE: &str = "a point of the board and 1, 2 or 3, such as 7,7,1";

fn invalid(subject: &str, wanted: &str, found: &str) -> ParseError {
    ParseError::Invalid(format!("{subject} needs {wanted}, not {}", quote(found)))
}
