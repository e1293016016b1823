//! Other people's text, made safe to print.

use std::fmt::{self, Write};

/// Where a name or a reason is cut off.
const MAX_LABEL_CHARS: usize = 200;
/// Where an error's quotation is cut off.
const MAX_QUOTED_CHARS: usize = 40;

/// Displays text on one line, with control characters escaped so that no terminal acts on them.
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| {
            let turns_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            match c {
                '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => f.write_char(' '),
                '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
                _ if c.is_control() || turns_text => c.escape_unicode().fmt(f),
                _ => f.write_char(c),
            }
        })
    }
}

/// A name or a reason as it is shown and saved: printable, trimmed and of bounded length.
pub fn printable(text: &str) -> String {
    Printable(&shorten(text.trim(), MAX_LABEL_CHARS)).to_string()
}

/// A comment as it is shown and saved: printable, but with its lines and tabs, and of any length.
pub fn printable_lines(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for piece in text.replace("\r\n", "\n").split_inclusive(['\n', '\t']) {
        let words = piece.strip_suffix(['\n', '\t']).unwrap_or(piece);
        write!(shown, "{}{}", Printable(words), &piece[words.len()..]).ok();
    }
    shown
}

/// The start of `text` in quotation marks, for an error.
pub fn quote(text: &str) -> String {
    // Escaping makes the text longer, so it is shortened both before and after.
    let start = Printable(&shorten(text, MAX_QUOTED_CHARS + 1)).to_string();
    format!("\"{}\"", shorten(&start, MAX_QUOTED_CHARS))
}

fn shorten(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_on_one_line_and_cannot_steer_a_terminal() {
        assert_eq!(printable(" a\r\nb\x1b[2J\u{202e}五 "), r"a  b\u{1b}[2J\u{202e}五");
    }

    #[test]
    fn long_text_is_cut_even_if_every_character_needs_an_escape() {
        assert_eq!(quote("h8"), "\"h8\"");
        assert_eq!(quote(&"\0".repeat(999)), format!("\"{}...\"", r"\u{0}".repeat(8)));
        let name = printable(&"é".repeat(999));
        assert_eq!((name.chars().count(), printable(&name)), (203, name.clone()));
    }
}
