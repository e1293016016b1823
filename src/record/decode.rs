//! From bytes of unknown encoding to text, lines and words.

use std::borrow::Cow;
use std::cell::OnceCell;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_16BE, UTF_16LE};

use super::encoding::Encoding;

/// How much of a file is searched for evidence of its encoding.
const SAMPLE_BYTES: usize = 1 << 16;
/// A game with fewer non-ASCII bytes is too short to guess from, so the whole file decides.
const ENOUGH_EVIDENCE: usize = 32;
/// The end-of-file mark of DOS.
const CTRL_Z: char = '\x1a';
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The encoding that a text was read in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Decoding {
    pub encoding: Encoding,
    pub is_guess: bool,
}

/// Converts UTF-16 to UTF-8, and leaves anything else as it is. ASCII can then be read from the
/// result before its encoding is known.
pub fn without_utf16(bytes: &[u8]) -> Cow<'_, [u8]> {
    let encoding = match bytes {
        [0xff, 0xfe, ..] | [1..=0xff, 0, _, 0, ..] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..=0xff, 0, ..] => UTF_16BE,
        _ => return bytes.into(),
    };
    encoding.decode(bytes).0.into_owned().into_bytes().into()
}

/// Chooses an encoding for each part of a file. Joined games may each have their own.
pub struct Decoder<'a> {
    parts: &'a [&'a [u8]],
    /// The user's choice.
    chosen: Option<Encoding>,
    /// The guess from all the parts that are not UTF-8.
    shared_guess: OnceCell<Encoding>,
}

impl<'a> Decoder<'a> {
    pub fn new(parts: &'a [&'a [u8]], chosen: Option<Encoding>) -> Self {
        Self { parts, chosen, shared_guess: OnceCell::new() }
    }

    /// The encoding of one part, which claims to be in `declared`.
    pub fn choose(&self, part: &[u8], declared: Option<Encoding>) -> Decoding {
        let fits = |encoding: Encoding| !encoding.0.decode_without_bom_handling(part).1;
        // A declared UTF-8 is ignored, since editors write it for any encoding. They also save as
        // UTF-8 whatever the file declares.
        let declared = declared.filter(|&encoding| encoding != Encoding::UTF_8);
        let (encoding, is_guess) = match (str::from_utf8(part), self.chosen) {
            _ if part.starts_with(BYTE_ORDER_MARK.as_bytes()) => (Encoding::UTF_8, false),
            // A few characters of another encoding can pass for UTF-8.
            (Ok(text), Some(chosen)) if !chosen.holds(text) && fits(chosen) => (chosen, false),
            (Ok(_), Some(_)) => (Encoding::UTF_8, false),
            (Ok(text), None) => (Encoding::UTF_8, declared.is_some() && !text.is_ascii()),
            (Err(_), Some(chosen)) => (chosen, false),
            (Err(_), None) => match (declared, self.guess(part)) {
                (Some(declared), guess) => (declared, declared != guess || !fits(declared)),
                (None, guess) => (guess, true),
            },
        };
        Decoding { encoding, is_guess }
    }

    fn guess(&self, part: &[u8]) -> Encoding {
        if part.iter().filter(|byte| !byte.is_ascii()).count() >= ENOUGH_EVIDENCE {
            return detect([part].into_iter());
        }
        let others = self.parts.iter().copied().filter(|part| str::from_utf8(part).is_err());
        *self.shared_guess.get_or_init(|| detect(others))
    }
}

impl Encoding {
    /// The likeliest encoding of these texts.
    pub(crate) fn guess(texts: &[&[u8]]) -> Self {
        let all = texts.join(&b'\n');
        Decoder::new(&[&all], None).choose(&all, None).encoding
    }
}

fn detect<'a>(parts: impl Iterator<Item = &'a [u8]>) -> Encoding {
    let lines = parts.flat_map(|part| part.split_inclusive(|&byte| byte == b'\n'));
    let evidence = lines.filter(|line| !line.is_ascii()).flat_map(|line| {
        // A long line may start with more ASCII than the sample has room for.
        &line[encoding_rs::Encoding::ascii_valid_up_to(line).saturating_sub(SAMPLE_BYTES / 2)..]
    });
    let sample = Vec::from_iter(evidence.copied().take(SAMPLE_BYTES));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, sample.len() < SAMPLE_BYTES);
    Encoding(detector.guess(None, Utf8Detection::Allow))
}

/// The encoding that is named between `before` and the byte `after`, near the start of `bytes`.
pub fn declared(bytes: &[u8], before: &[u8], after: u8) -> Option<Encoding> {
    let start = bytes.windows(before.len()).take(SAMPLE_BYTES).position(|it| it == before)?;
    let name = bytes[start + before.len()..].split(|&byte| byte == after).next()?;
    str::from_utf8(name).ok()?.parse().ok()
}

/// The text in `bytes`, with every line ended by LF.
pub fn decode(bytes: &[u8], encoding: Encoding) -> String {
    let text = encoding.0.decode_without_bom_handling(bytes).0;
    // Files that were joined keep their byte-order marks in the middle.
    with_line_feeds(&text.trim_end_matches([CTRL_Z, '\0']).replace(BYTE_ORDER_MARK, ""))
}

/// The lines that are not blank, each with its offset, for finding where games start before the
/// encoding is known.
pub fn raw_lines(bytes: &[u8]) -> impl Iterator<Item = (usize, String)> {
    let lines = bytes.split_inclusive(|byte| b"\r\n".contains(byte)).scan(0, |end, line| {
        *end += line.len();
        Some((*end - line.len(), decode(line, Encoding::UTF_8).trim().to_owned()))
    });
    lines.filter(|(_, line)| !line.is_empty())
}

pub fn with_line_feeds(text: &str) -> String {
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// A line's number and text.
pub type Line<'a> = (usize, &'a str);

/// The lines that are not blank, trimmed.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// The items of a list, which people separate in many ways.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '，');
    line.split(is_separator).filter(|word| !word.is_empty())
}
