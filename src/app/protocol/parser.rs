//! Turns lines into commands. It does no input or output, and no bytes make it panic.

use std::mem;

use super::database::unquote;
use super::lines::MAX_LINE;
use super::syntax::{self, split_word};
use super::{Command, Database, Info, Owner, Reply, SoosorvStep, Stone, Swap2Step, Yixin};
use crate::game::{Point, Size};
use crate::opening::{Action, OpeningError};
use crate::text::quote;

/// The most lines in a list: one for each point of the largest board.
pub const MAX_LIST: usize = Size::MAX * Size::MAX;

/// The longest comment, in bytes.
const MAX_COMMENT: usize = 1 << 16;

/// The unsupported commands of Yixin-Board that are followed by a line with a file's name.
const WITH_FILE_NAME: [&str; 8] = [
    "YXHASHDUMP",
    "YXHASHLOAD",
    "YXDBTOPOS",
    "YXDBTOTXT",
    "YXDBTOTXTALL",
    "YXTXTTODB",
    "YXDBTOLIB",
    "YXDBSPLIT",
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
    /// The rest of a comment in quotes, in which no line is a command: the text so far, or its fault.
    Comment(Result<String, ParseError>),
    FileName(Database),
    IgnoredFileName,
}

impl Parser {
    /// Takes one line without its ending. `None` unless the line completes a command.
    pub fn feed(&mut self, bytes: &[u8]) -> Option<Result<Command, ParseError>> {
        let decoded = String::from_utf8_lossy(bytes);
        let line = decoded.trim_start_matches('\u{feff}').trim();
        let too_long = (bytes.len() > MAX_LINE).then(|| format!("a line is over {MAX_LINE} bytes"));
        let not_text = str::from_utf8(bytes).err().map(|_| "the text is not in UTF-8".to_owned());
        let (word, arguments) = split_word(line);
        match (word.to_ascii_uppercase().as_str(), too_long) {
            (_, too_long) if matches!(self.awaited, Awaited::Comment(_)) => {
                self.continue_comment(&decoded, too_long, not_text)
            }
            ("", None) => None,
            _ if matches!(self.awaited, Awaited::IgnoredFileName) => {
                self.awaited = Awaited::Command;
                None
            }
            (_, too_long) if let Awaited::FileName(command) = &mut self.awaited => {
                command.file_name()?.push_str(line);
                let command = Command::Yixin(Yixin::Database(command.clone(), Vec::new()));
                self.awaited = Awaited::Command;
                Some(too_long.or(not_text).map(ParseError::Invalid).map_or(Ok(command), Err))
            }
            (Database::EDIT_TEXT, too_long) if self.awaits_command() => {
                let Some((_, rest)) = decoded.split_once('"') else {
                    self.awaited = Awaited::Done(invalid(word, "a text in quotes", arguments));
                    return None;
                };
                self.awaited = Awaited::Comment(Ok(String::new()));
                self.continue_comment(rest, too_long, not_text)
            }
            ("YXEDITLABELDATABASE", too_long)
                if self.awaits_command() && (too_long.is_some() || not_text.is_some()) =>
            {
                self.awaited = Awaited::Done(ParseError::Invalid(too_long.or(not_text)?));
                None
            }
            // These two count even inside a list.
            ("END", _) if arguments.is_empty() => Some(Ok(Command::End)),
            ("INFO", too_long) => {
                let info = too_long.map_or_else(|| Info::parse(arguments), Err);
                Some(info.map(Command::Info).map_err(ParseError::BadInfo))
            }
            (_, too_long) => self.advance(too_long.map_or(Ok(line), Err)),
        }
    }

    /// Takes a line that begins inside a comment.
    fn continue_comment(
        &mut self,
        line: &str,
        too_long: Option<String>,
        not_text: Option<String>,
    ) -> Option<Result<Command, ParseError>> {
        let Awaited::Comment(comment) = mem::take(&mut self.awaited) else { return None };
        let mut text = String::new();
        let rest = unquote(line, &mut text).map(str::trim);
        let comment = comment.and_then(|start| match not_text {
            Some(cause) => Err(ParseError::Invalid(cause)),
            None if start.len() + text.len() <= MAX_COMMENT => Ok(start + &text),
            None => Err(ParseError::Invalid(format!("a comment is over {MAX_COMMENT} bytes"))),
        });
        let command = |text| Command::Yixin(Yixin::Database(Database::EditText(text), Vec::new()));
        self.awaited = match (too_long, rest) {
            // The closing quote may be in the part of the line that was cut off.
            (Some(cause), _) => Awaited::Done(ParseError::Invalid(cause)),
            (None, None) => Awaited::Comment(comment),
            (None, Some(_)) => comment.map(command).map_or_else(Awaited::Done, Awaited::Item),
        };
        // Yixin-Board goes straight on with the position's first line.
        self.advance(Ok(rest.filter(|rest| !rest.is_empty())?))
    }

    fn awaits_command(&self) -> bool {
        matches!(self.awaited, Awaited::Command | Awaited::IgnoredPoints)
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
            Awaited::IgnoredPoints if is_done => Awaited::Command,
            Awaited::IgnoredPoints if line.as_deref().is_ok_and(starts_with_number) => {
                Awaited::IgnoredPoints
            }
            Awaited::Command | Awaited::IgnoredPoints => {
                let (word, arguments) = split_word(line.as_deref().unwrap_or_default());
                if let Some(None) = Database::parse(&word.to_ascii_uppercase(), arguments) {
                    self.awaited = Awaited::Done(invalid(word, "other arguments", arguments));
                    return None;
                }
                return line.and_then(first_line).map(|command| self.begin(command)).transpose();
            }
            same => same,
        };
        None
    }

    /// Notes which lines follow `command`, and returns it unless it needs them.
    fn begin(&mut self, command: Command) -> Option<Command> {
        match &command {
            Command::Yixin(
                Yixin::Soosorv(SoosorvStep::Propose, _) | Yixin::Database(Database::Save, _),
            ) => {}
            Command::Yixin(Yixin::Database(named, _)) if !named.has_moves() => {
                self.awaited = Awaited::FileName(named.clone());
                return None;
            }
            Command::Board(_)
            | Command::Yixin(Yixin::Soosorv(..) | Yixin::Database(..))
            | Command::Swap2Board(_)
            | Command::Yixin(Yixin::Board(_) | Yixin::Block(_) | Yixin::BlockUndo(_)) => {
                self.awaited = Awaited::Item(command);
                return None;
            }
            Command::Yixin(Yixin::Other(name)) => {
                self.awaited = if WITH_FILE_NAME.contains(&name.as_str()) {
                    Awaited::IgnoredFileName
                } else {
                    Awaited::IgnoredPoints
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
        "OPENING" => {
            return opening(arguments).map_err(|error| ParseError::Invalid(error.to_string()));
        }
        "YXNBEST" => {
            let count = arguments.parse().ok().filter(|&count| count > 0);
            return Ok(Command::Yixin(Yixin::NBest(count.ok_or_else(|| needs("1 or more"))?)));
        }
        "YXBALANCEONE" | "YXBALANCETWO" => {
            let target = if arguments.is_empty() { Ok(0) } else { arguments.parse() };
            let target = target.map_err(|_| needs("a score such as 0"))?;
            return Ok(Command::Yixin(Yixin::Balance { is_pair: name.ends_with("TWO"), target }));
        }
        "RESTART" => Command::Restart,
        "BEGIN" => Command::Begin,
        "BOARD" => Command::Board(Vec::new()),
        "SWAP2BOARD" => Command::Swap2Board(Vec::new()),
        "ABOUT" => Command::About,
        "STOP" | "YXSTOP" => Command::Stop,
        "END" => Command::End,
        _ if name.starts_with("YX") => return Ok(Command::Yixin(yixin(name, arguments))),
        _ => return Err(ParseError::Unknown(word.to_owned())),
    };
    if arguments.is_empty() { Ok(command) } else { Err(needs("a line of its own")) }
}

fn opening(arguments: &str) -> Result<Command, OpeningError> {
    let (rule, actions) = split_word(arguments);
    Ok(Command::Opening(rule.parse()?, Action::parse_list(actions)?))
}

fn yixin(name: String, arguments: &str) -> Yixin {
    let soosorv = |step| Yixin::Soosorv(step, Vec::new());
    // A bad number becomes 0, which is refused once the list has been read.
    let count = arguments.parse().unwrap_or(0);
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
        "YXSEARCHDEFEND" => Yixin::SearchDefend,
        "YXSOOSORVSTEP1" => soosorv(SoosorvStep::Propose),
        "YXSOOSORVSTEP2" => soosorv(SoosorvStep::FirstSwap),
        "YXSOOSORVSTEP3" => soosorv(SoosorvStep::FourthMove),
        "YXSOOSORVSTEP4" => soosorv(SoosorvStep::SecondSwap(count)),
        "YXSOOSORVSTEP5" => soosorv(SoosorvStep::Offer(count)),
        "YXSOOSORVSTEP6" => soosorv(SoosorvStep::Keep),
        _ => match Database::parse(&name, arguments).flatten() {
            Some(command) => Yixin::Database(command, Vec::new()),
            None => Yixin::Other(name),
        },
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
        | Command::Yixin(
            Yixin::Block(points)
            | Yixin::BlockUndo(points)
            | Yixin::Soosorv(_, points)
            | Yixin::Database(_, points),
        ) => {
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
