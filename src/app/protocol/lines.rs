//! Splits a stream into lines of bounded length.

use std::io::BufRead;
use std::iter;

/// The longest line, in bytes.
pub const MAX_LINE: usize = 4096;

/// The lines that are not empty, without their endings, until the stream ends or fails.
///
/// CR or LF ends a line. One that is too long keeps `MAX_LINE + 1` bytes, so that it shows.
pub fn lines(mut input: impl BufRead) -> impl Iterator<Item = Vec<u8>> {
    iter::from_fn(move || next_line(&mut input))
}

fn next_line(input: &mut impl BufRead) -> Option<Vec<u8>> {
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
        input.consume(length + usize::from(end.is_some()));
        if end.is_some() && !line.is_empty() {
            return Some(line);
        }
    }
}
