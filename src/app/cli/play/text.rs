//! Fitting text to the columns of a terminal.

/// The columns that `text` takes. A Chinese character takes two.
pub fn width(text: &str) -> usize {
    text.chars().map(letter_width).sum()
}

fn letter_width(letter: char) -> usize {
    console::measure_text_width(letter.encode_utf8(&mut [0; 4]))
}

/// The length in bytes of the first `letters` that fit in `room` columns.
fn fitting_bytes(letters: impl Iterator<Item = char>, room: usize) -> usize {
    let mut used = 0;
    let fits = |&letter: &char| {
        used += letter_width(letter);
        used <= room
    };
    letters.take_while(fits).map(char::len_utf8).sum()
}

/// The longest beginning of `text` that fits.
pub fn head(text: &str, room: usize) -> &str {
    &text[..fitting_bytes(text.chars(), room)]
}

/// The longest end of `text` that fits.
pub fn tail(text: &str, room: usize) -> &str {
    &text[text.len() - fitting_bytes(text.chars().rev(), room)..]
}

/// Breaks `text` into lines, between words where it can. If the text is too long, its middle is
/// left out, since an error ends with its cause.
pub fn wrap(mut text: &str, room: usize, max_lines: usize) -> Vec<String> {
    let mut lines = Vec::new();
    while !text.is_empty() && lines.len() < max_lines {
        let line = head(text, room);
        if line == text {
            lines.push(line.to_owned());
            break;
        }
        if lines.len() + 1 == max_lines {
            lines.push(format!("...{}", tail(text, room.saturating_sub(3))));
            break;
        }
        let line = line.rsplit_once(' ').map_or(line, |(words, _)| words);
        lines.push(line.to_owned());
        text = text[line.len()..].trim_start();
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_letter_is_never_cut_in_half() {
        assert_eq!((head("a五子棋", 4), tail("a五子棋", 5)), ("a五", "子棋"));
    }

    #[test]
    fn a_long_message_keeps_its_beginning_and_its_cause() {
        assert_eq!(wrap("cannot save it: full", 12, 2), ["cannot save", "it: full"]);
        assert_eq!(wrap("cannot save a/long/path: full", 12, 2), ["cannot save", "...ath: full"]);
    }
}
