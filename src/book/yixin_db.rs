//! The `.db` of Rapfi and Yixin, which may be packed in an LZ4 frame.
//!
//! It has a 32-bit count, and that many pairs of a key and a record, each after its 16-bit length.
//! Numbers are little-endian. A key has a rule, a width, a height, and `x y` for black's stones and
//! then white's. A record has a tag, a value, the depth times 4 plus the bound, and text.

use std::io::{self, BufRead, BufReader, Read};

use lz4_flex::frame::FrameDecoder;

use super::entry::{Facts, Foreign};
use super::key::Hashes;
use super::{BookError, Import, Result};
use crate::game::{Cell, Game, Point, Rule, Side, Size};
use crate::record::Encoding;

const LZ4_MAGIC: [u8; 4] = [0x04, 0x22, 0x4d, 0x18];
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
/// Stands in a key for a stone, so that the number of stones gives the side to move.
const PASS: [u8; 2] = [0xff; 2];
/// Starts a text that has labels, one a line, up to a backspace.
const LABELS: &str = "@BTXT@";
const BACKSPACE: char = '\x08';

impl Import<'_> {
    /// Whether a file that starts with these bytes, ten or more, is for [`Self::yixin_db`].
    pub fn is_yixin_db(head: &[u8]) -> bool {
        match *head {
            _ if head.starts_with(&LZ4_MAGIC) => true,
            // The first key has an odd length, a rule, and a square board or none.
            [_, _, _, _, length, 0..=3, 0..=2, width @ 0..=26, height, ..] => {
                length % 2 == 1 && width == height
            }
            _ => false,
        }
    }

    /// Adds the positions, comments and labels of Rapfi's or Yixin's `.db`. Its results are kept
    /// as [`Foreign`]. `encoding` is that of an old file's text, which is otherwise guessed.
    pub fn yixin_db(&mut self, mut input: impl BufRead, encoding: Option<Encoding>) -> Result<()> {
        if input.fill_buf().map_err(unreadable)?.starts_with(&LZ4_MAGIC) {
            self.read_records(BufReader::new(FrameDecoder::new(input)), encoding)
        } else {
            self.read_records(input, encoding)
        }
    }

    fn read_records(&mut self, mut input: impl Read, encoding: Option<Encoding>) -> Result<()> {
        let mut count = [0; 4];
        input.read_exact(&mut count).map_err(unreadable)?;
        // One text says too little about its encoding, so those that are not UTF-8 wait for the rest.
        let mut undecoded = Vec::new();
        for number in 1..=u32::from_le_bytes(count) {
            let key = read_field(&mut input).map_err(unreadable)?;
            if key.is_empty() {
                continue;
            }
            let record = read_field(&mut input).map_err(unreadable)?;
            // A key with no board holds facts about the file.
            if matches!(key[..], [_, 0, 0]) {
                continue;
            }
            let invalid = || BookError::Input(format!("record {number} has no valid position"));
            let game = position(&key).ok_or_else(invalid)?;
            match str::from_utf8(record.get(5..).unwrap_or_default()) {
                Ok(text) => self.add_record(&game, &record, text)?,
                Err(_) => undecoded.push((key, record)),
            }
        }
        // Reading to the end checks the frame's checksum.
        input.read(&mut [0]).map_err(unreadable)?;
        let texts = Vec::from_iter(undecoded.iter().map(|(_, record)| &record[5..]));
        let encoding = encoding.unwrap_or_else(|| Encoding::guess(&texts));
        undecoded.iter().try_for_each(|(key, record)| {
            let text = encoding.decode(&record[5..]);
            position(key).map_or(Ok(()), |game| self.add_record(&game, record, &text))
        })
    }

    fn add_record(&mut self, game: &Game, record: &[u8], text: &str) -> Result<()> {
        let number = |at| record.get(at..at + 2).map_or(0, |it| i16::from_le_bytes([it[0], it[1]]));
        let tag = record.first().and_then(|&code| Foreign::tag_of(code.into()));
        let (value, depth, bound) = (number(1), number(3) >> 2, number(3) as u8 & 3);
        let foreign = Foreign { is_edited: false, depth, bound, value, tag };
        let foreign = Some(foreign).filter(|it| *it != Foreign::default());
        let (hashes, mut facts) = (Hashes::of(game), Facts { foreign, ..Facts::default() });
        let text = text.replace('\0', "").replace("\r\n", "\n");
        let (labels, comment) = match text.strip_prefix(LABELS) {
            Some(rest) => rest.split_once(BACKSPACE).unwrap_or((rest, "")),
            None => ("", text.as_str()),
        };
        facts.add_comment(&comment.replace(BACKSPACE, "\n"));
        for line in labels.lines() {
            let mut letters = line.chars();
            let [x, y] = [(); 2].map(|()| letters.next().and_then(|letter| letter.to_digit(36)));
            let point = x.zip(y).map(|(x, y)| Point::new(x as u8, y as u8));
            if let Some(point) = point.filter(|&point| game.size().contains(point)) {
                facts.add_label(hashes.stored_point(point), letters.collect());
            }
        }
        self.position(game, hashes, facts)
    }
}

fn read_field(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 2];
    input.read_exact(&mut length)?;
    let mut bytes = vec![0; u16::from_le_bytes(length).into()];
    input.read_exact(&mut bytes).map(|()| bytes)
}

fn position(key: &[u8]) -> Option<Game> {
    let &[rule, width, height, ref stones @ ..] = key else { return None };
    let (rule, size) =
        (*RULES.get(usize::from(rule))?, Size::new(width.into(), height.into()).ok()?);
    let (stones, []) = stones.as_chunks::<2>() else { return None };
    let side = |index| if index < stones.len().div_ceil(2) { Side::Black } else { Side::White };
    let placed = stones.iter().enumerate().filter(|(_, stone)| **stone != PASS);
    let placed = placed.map(|(index, &[x, y])| (Point::new(x, y), Cell::Stone(side(index))));
    Game::unjudged(size, rule, placed, Side::after(stones.len())).ok()
}

fn unreadable(error: io::Error) -> BookError {
    BookError::Input(match error.kind() {
        io::ErrorKind::UnexpectedEof => "the database is cut short".into(),
        _ => format!("the database cannot be read: {error}"),
    })
}
