//! From bytes of unknown encoding to text, lines and words.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// How much of a file is searched for evidence of its encoding.
const SAMPLE_BYTES: usize = 1 << 16;
/// The end-of-file mark of DOS.
const CTRL_Z: char = '\x1a';

/// The text in `bytes`, with every line ended by LF.
pub fn decode(bytes: &[u8]) -> String {
    let text = match unicode_encoding(bytes) {
        Some(encoding) => encoding.decode(bytes).0.into_owned(),
        None => decode_legacy(bytes),
    };
    // Files that were joined keep their byte-order marks in the middle.
    let text = text.trim_end_matches([CTRL_Z, '\0']).replace('\u{feff}', "");
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

fn unicode_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=0xff, 0, _, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=0xff, 0, ..] => Some(UTF_16BE),
        _ => str::from_utf8(bytes).is_ok().then_some(UTF_8),
    }
}

/// In GBK, Big5 and Shift JIS a character may end in the byte of `]`, so a sound file is decoded
/// whole. A damaged one would lose its brackets that way, and is decoded around its ASCII.
fn decode_legacy(bytes: &[u8]) -> String {
    let encoding = declared_encoding(bytes).unwrap_or_else(|| guess_encoding(bytes));
    let has = |mark: &str| bytes.windows(mark.len()).any(|window| window == mark.as_bytes());
    let is_partly_utf8 = has("\u{fffd}") || has("\u{feff}");
    match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) if !is_partly_utf8 => text.into_owned(),
        _ => bytes
            .chunk_by(|a, b| a.is_ascii() == b.is_ascii())
            .map(|run| match str::from_utf8(run) {
                Ok(text) => text.into(),
                Err(_) => encoding.decode_without_bom_handling(run).0,
            })
            .collect(),
    }
}

/// SGF's `CA` property. Editors claim UTF-8 for anything, so that claim does not count.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).take(SAMPLE_BYTES).position(|window| window == b"CA[")?;
    let label = bytes[start + 3..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|&found| found != UTF_8 && found.is_ascii_compatible())
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let end = Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end.min(bytes.len())], end >= bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}

/// The lines that are not blank, trimmed, each with its number.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// The items of a list, which people separate in many ways.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '，');
    line.split(is_separator).filter(|word| !word.is_empty())
}
