//! Detects an input's format from its content, and reads it game by game.

use std::str::FromStr;

use super::decode::{self, BYTE_ORDER_MARK, Decoder};
use super::draft::{Collection, Entry, ReadOptions};
use super::encoding::Encoding;
use super::error::ReadError;
use super::tree::GameTree;
use super::{MAX_BYTES, MAX_GAMES, c5, link, notation, playok, psq, renju_net, renlib, sgf, yixin};

/// How gzip, zip, 7z and rar files start.
const ARCHIVES: [&[u8]; 4] = [b"\x1f\x8b", b"PK\x03\x04", b"7z\xbc\xaf", b"Rar!\x1a"];
/// How PNG, JPEG and GIF files start.
const PICTURES: [&[u8]; 3] = [b"\x89PNG", b"\xff\xd8\xff", b"GIF8"];
/// How much of an unreadable input is examined to tell whether it is binary.
const HEAD_BYTES: usize = 1024;

/// Every game in `bytes`, of any format and encoding. A game that cannot be read has an error as
/// its entry, and the others are still read. If none can be read, the first one's error is
/// returned.
///
/// Each main line is legal, except in a RenLib library or a renju.net database, whose lines are
/// judged when they are asked for.
///
/// ```
/// use wuzi::record::{ReadOptions, read};
///
/// let games = read(b"h8h8\nh8i9\n", ReadOptions::default())?;
/// assert!(games[0].game.is_err() && games[1].game.is_ok());
/// # Ok::<(), wuzi::record::ReadError>(())
/// ```
pub fn read(bytes: &[u8], options: ReadOptions) -> Result<Vec<Entry>, ReadError> {
    let starts_with = |magics: &[&[u8]]| magics.iter().any(|magic| bytes.starts_with(magic));
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::TooLong);
    } else if starts_with(&ARCHIVES) {
        return Err(ReadError::Compressed);
    } else if starts_with(&PICTURES) {
        return Err(ReadError::Picture);
    }
    let mut games = Collection::new(options);
    let outcome = if renlib::is_library(bytes) {
        renlib::read(bytes, &mut games)
    } else {
        read_text(&decode::without_utf16(bytes), &mut games)
    };
    let first_error = match (games.entries.first(), &outcome) {
        (Some(Entry { game: Ok(_), .. }), _) => return outcome.map(|()| games.entries),
        (Some(Entry { game: Err(error), .. }), _) | (None, Err(error)) => error.clone(),
        (None, Ok(())) => ReadError::Empty,
    };
    if is_binary(bytes) {
        Err(ReadError::Binary)
    } else if games.entries.iter().any(|entry| entry.game.is_ok()) {
        outcome.map(|()| games.entries)
    } else {
        Err(first_error)
    }
}

impl GameTree {
    /// As [`read`], but any game that cannot be read is an error. There is at least one game.
    pub fn read(bytes: &[u8], options: ReadOptions) -> Result<Vec<Self>, ReadError> {
        read(bytes, options)?.into_iter().map(|entry| entry.game).collect()
    }
}

/// The first game in the text.
impl FromStr for GameTree {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let options = ReadOptions::default().with_encoding(Encoding::UTF_8);
        read(text.as_bytes(), options)?.swap_remove(0).game
    }
}

/// Whether the input is binary, judging by its control characters, of which text has almost none.
fn is_binary(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    let text = decode::without_utf16(head);
    // Random bytes can pass for UTF-16, so the raw bytes are counted too unless there is a
    // byte-order mark.
    let is_marked = matches!(head, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    let is_control = |byte: &&u8| byte.is_ascii_control() && !b"\t\n\r\x0c\x1a\x1b".contains(byte);
    let raw = head.iter().filter(|&&byte| byte != 0 && !is_marked);
    let controls = text.iter().filter(is_control).count().max(raw.filter(is_control).count());
    let is_other = head.starts_with(b"%PDF") || 50 * controls > head.len();
    is_other && !renlib::has_header(bytes)
}

/// The formats that are text.
#[derive(Clone, Copy)]
enum TextFormat {
    Psq,
    RenjuNet,
    PlayOk,
    Yixin,
    C5,
    Sgf,
    Links,
    Rec,
    Moves,
}

impl TextFormat {
    fn of(bytes: &[u8]) -> Self {
        let text = decode::decode(bytes, Encoding::UTF_8);
        let sgf_start = sgf::start(text.as_bytes());
        if psq::has_header(&text) {
            Self::Psq
        } else if renju_net::is_xml(&text) {
            Self::RenjuNet
        } else if playok::is_record(&text) {
            Self::PlayOk
        } else if yixin::is_saved_game(&text) {
            Self::Yixin
        } else if c5::game_starts(&text.as_bytes()[..sgf_start.unwrap_or(text.len())]).count() > 0 {
            Self::C5
        } else if sgf_start.is_some() {
            Self::Sgf
        } else if decode::lines(&text).next().is_some_and(|(_, line)| link::is_link(line)) {
            Self::Links
        } else if psq::is_rec(&text) {
            Self::Rec
        } else {
            Self::Moves
        }
    }

    /// The parts of a file that may have been joined from several, each with a game.
    fn split(self, bytes: &[u8]) -> Vec<&[u8]> {
        let starts: Box<dyn Iterator<Item = usize>> = match self {
            Self::Psq => Box::new(psq::game_starts(bytes)),
            Self::PlayOk => Box::new(playok::game_starts(bytes)),
            Self::C5 => Box::new(c5::game_starts(bytes)),
            Self::Sgf => Box::new(sgf::game_starts(bytes)),
            _ => return vec![bytes],
        };
        let with_mark = |start: usize| {
            bytes[..start].strip_suffix(BYTE_ORDER_MARK.as_bytes()).map_or(start, <[u8]>::len)
        };
        let inner = starts.skip(1).take(MAX_GAMES).map(with_mark);
        let bounds = Vec::from_iter([0].into_iter().chain(inner).chain([bytes.len()]));
        bounds.windows(2).map(|pair| &bytes[pair[0]..pair[1]]).collect()
    }

    fn declared_encoding(self, part: &[u8]) -> Option<Encoding> {
        match self {
            Self::Sgf => decode::declared(part, b"CA[", b']'),
            Self::RenjuNet => decode::declared(part, b"encoding=\"", b'"'),
            _ => None,
        }
    }

    fn read(self, text: &str, part: &[u8], games: &mut Collection) -> Result<(), ReadError> {
        match self {
            Self::Psq => psq::read(text, games),
            Self::RenjuNet => renju_net::read(text, games),
            Self::PlayOk => playok::read(text, games),
            Self::Yixin => yixin::read(text, games),
            Self::C5 => c5::read(text, games),
            Self::Sgf => sgf::read(text, part, games),
            Self::Links => link::read(text, games),
            Self::Rec => psq::read_rec(text, games),
            Self::Moves => notation::read(text, games),
        }
    }
}

fn read_text(bytes: &[u8], games: &mut Collection) -> Result<(), ReadError> {
    let format = TextFormat::of(bytes);
    let parts = format.split(bytes);
    let decoder = Decoder::new(&parts, games.options.encoding);
    for part in &parts {
        games.decoding = decoder.choose(part, format.declared_encoding(part));
        let text = decode::decode(part, games.decoding.encoding);
        games.isolate(1, |games| format.read(&text, part, games))?;
        games.lines_before += text.matches('\n').count();
    }
    Ok(())
}
