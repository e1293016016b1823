//! From bytes of unknown encoding to text, lines and words.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// How much of a file is searched for evidence of its encoding.
const SAMPLE_BYTES: usize = 1 << 16;
/// The end-of-file mark of DOS.
const CTRL_Z: char = '\x1a';

/// The text in `bytes` with every line ended by LF, and the encoding that it had.
pub fn decode(bytes: &[u8]) -> (String, &'static Encoding) {
    let encoding = match bytes {
        [1..=0xff, 0, _, 0, ..] => UTF_16LE,
        [0, 1..=0xff, 0, ..] => UTF_16BE,
        _ => encoding_of(bytes, declared_encoding(bytes)),
    };
    let (text, encoding, _) = encoding.decode(bytes);
    // Files that were joined keep their byte-order marks in the middle.
    (with_line_feeds(&text.trim_end_matches([CTRL_Z, '\0']).replace('\u{feff}', "")), encoding)
}

/// Editors save as UTF-8 whatever the file declares, so text that is valid UTF-8 is taken as such.
pub fn encoding_of(bytes: &[u8], declared: Option<&'static Encoding>) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    declared.unwrap_or_else(|| {
        let end = Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES;
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..end.min(bytes.len())], end >= bytes.len());
        detector.guess(None, Utf8Detection::Allow)
    })
}

/// SGF's `CA` property. Editors claim UTF-8 for anything, so that claim does not count.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).take(SAMPLE_BYTES).position(|window| window == b"CA[")?;
    let label = bytes[start + 3..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|&found| found != UTF_8 && found.is_ascii_compatible())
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
