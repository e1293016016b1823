//! Splits a stream into lines of bounded length.

use std::io::BufRead;
use std::{iter, mem};

/// The longest line, in bytes.
pub const MAX_LINE: usize = 4096;

/// As [`all_lines`], without the empty ones.
pub fn lines(input: impl BufRead) -> impl Iterator<Item = Vec<u8>> {
    all_lines(input).filter(|line| !line.is_empty())
}

/// The lines without their endings, until the stream ends or fails.
///
/// CR, LF or both end a line. A line that is too long is cut to `MAX_LINE + 1` bytes, so that the
/// parser can tell.
pub fn all_lines(mut input: impl BufRead) -> impl Iterator<Item = Vec<u8>> {
    let mut last_ending = 0;
    iter::from_fn(move || next_line(&mut input, &mut last_ending))
}

fn next_line(input: &mut impl BufRead, last_ending: &mut u8) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    loop {
        let chunk = match input.fill_buf() {
            Err(error) if error.kind() == std::io::ErrorKind::Interrupted => continue,
            Err(_) | Ok([]) => return Some(line).filter(|line| !line.is_empty()),
            Ok(chunk) => chunk,
        };
        let end = chunk.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
        let length = end.unwrap_or(chunk.len());
        line.extend(&chunk[..length.min(MAX_LINE + 1 - line.len())]);
        let ending = end.map(|end| chunk[end]);
        input.consume(length + usize::from(end.is_some()));
        if let Some(ending) = ending
            && (mem::replace(last_ending, ending) != b'\r' || !line.is_empty())
        {
            return Some(line);
        }
    }
}
