//! SGF's syntax: from bytes to brackets, nodes and values.
//!
//! The `sgf-parse` crate (4.2) is not used: it gives no line numbers for errors, and overflows its
//! stack on a line of 200,000 nodes.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use crate::record::decode::with_line_feeds;
use crate::record::error::{Fault, Place, ReadError};
use crate::text::quote;

pub enum Token<'a> {
    Open,
    Close,
    Node,
    /// A property's name, which its values follow.
    Name(Cow<'a, str>),
    Value(Cow<'a, str>),
}

/// What the scanner is given.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// UTF-8 that was decoded from this encoding.
    Decoded(&'static Encoding),
    /// The file's own bytes, of which each value is decoded after its escapes are undone.
    Bytes(&'static Encoding),
}

#[derive(Clone)]
pub struct Scanner<'a> {
    pub rest: &'a [u8],
    source: Source,
    /// The line of the latest token.
    pub line: usize,
    next_line: usize,
    is_in_property: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(bytes: &'a [u8], start: usize, source: Source) -> Self {
        let mut scanner =
            Self { rest: bytes, source, line: 1, next_line: 1, is_in_property: false };
        scanner.take(start);
        scanner
    }

    /// Steps over the `(` of the next game. Returns `false` at the end of the input, and before
    /// text that can hold no move, such as a mail's signature.
    pub fn open_game(&mut self) -> Result<bool, ReadError> {
        match self.peek() {
            Some(b'(') => self.next().map(|_| true),
            _ if !self.rest.contains(&b'[') => Ok(false),
            _ => Err(self.unexpected("the ( of another game")),
        }
    }

    pub fn next(&mut self) -> Result<Option<Token<'a>>, ReadError> {
        let token = match self.peek() {
            None => return Ok(None),
            Some(b'(') => Token::Open,
            Some(b')') => Token::Close,
            Some(b';') => Token::Node,
            Some(b'[') if self.is_in_property => return Ok(Some(Token::Value(self.value()?))),
            Some(_) => return Ok(Some(Token::Name(self.name()?))),
        };
        self.is_in_property = false;
        self.take(1);
        Ok(Some(token))
    }

    fn name(&mut self) -> Result<Cow<'a, str>, ReadError> {
        let length = self.rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        if length == 0 || !trim_start(&self.rest[length..]).starts_with(b"[") {
            return Err(self.unexpected("a property such as B[hh]"));
        }
        self.is_in_property = true;
        let name = String::from_utf8_lossy(self.take(length));
        let is_small = |c: char| c.is_ascii_lowercase();
        // Old files pad a name with small letters, as in `SiZe`.
        Ok(match (name.contains(is_small), name.contains(|c: char| c.is_ascii_uppercase())) {
            (false, _) => name,
            (true, true) => name.replace(is_small, "").into(),
            (true, false) => name.to_ascii_uppercase().into(),
        })
    }

    fn value(&mut self) -> Result<Cow<'a, str>, ReadError> {
        let mut end = 1;
        loop {
            match self.rest.get(end) {
                Some(b']') => break,
                Some(b'\\') => end += 2,
                Some(_) => end += 1,
                None => return Err(Place::Line(self.line).syntax("a [ is never closed")),
            }
        }
        let raw = &self.take(end + 1)[1..end];
        if let Some(swallowed) = self.swallowed_by(raw) {
            let swallowed = String::from_utf8_lossy(swallowed).into_owned() + "]";
            return Err(Place::Line(self.line).fault(Fault::Swallowed(swallowed)));
        }
        let decode = |bytes| self.encoding().decode_without_bom_handling(bytes).0;
        if !raw.contains(&b'\\') && !raw.contains(&b'\r') {
            return Ok(decode(raw));
        }
        Ok(with_line_feeds(&self.encoding().decode_without_bom_handling(&unescape(raw)).0).into())
    }

    /// The start of another property that a value ran on into. That happens when the value's `]` is
    /// taken for half of a character, or when half of a character is taken for a backslash.
    fn swallowed_by<'r>(&self, raw: &'r [u8]) -> Option<&'r [u8]> {
        let open = raw.iter().rposition(|&byte| byte == b'[' || byte == b']')?;
        let before_name = trim_end(&raw[..open], |byte| byte.is_ascii_uppercase());
        let text = trim_end(before_name, |byte| b"(); \t\r\n".contains(&byte));
        let is_multibyte =
            |encoding: &'static Encoding| encoding != UTF_8 && !encoding.is_single_byte();
        let is_lost = match *text {
            [.., 0x80..=0xff, b'\\', b']'] => true,
            [.., 0x80..=0xff] => {
                matches!(self.source, Source::Decoded(encoding) if is_multibyte(encoding))
                    && before_name.len() < open
            }
            _ => false,
        };
        (raw[open] == b'[' && is_lost).then(|| &raw[before_name.len()..])
    }

    fn encoding(&self) -> &'static Encoding {
        match self.source {
            Source::Decoded(_) => UTF_8,
            Source::Bytes(encoding) => encoding,
        }
    }

    /// Skips white space, and returns what follows.
    fn peek(&mut self) -> Option<u8> {
        self.take(self.rest.len() - trim_start(self.rest).len());
        self.line = self.next_line;
        self.rest.first().copied()
    }

    fn take(&mut self, length: usize) -> &'a [u8] {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.next_line += taken.iter().filter(|&&byte| byte == b'\n').count();
        taken
    }

    fn unexpected(&self, wanted: &str) -> ReadError {
        let line = self.rest.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let found = quote(&self.encoding().decode_without_bom_handling(line).0);
        Place::Line(self.line).syntax(format!("expected {wanted}, found {found}"))
    }
}

/// Skips white space, with the kinds that web pages and Chinese editors indent by.
pub fn trim_start(mut bytes: &[u8]) -> &[u8] {
    loop {
        bytes = bytes.trim_ascii_start();
        let mut spaces = ["\u{a0}", "\u{3000}"].into_iter();
        match spaces.find_map(|space| bytes.strip_prefix(space.as_bytes())) {
            Some(rest) => bytes = rest,
            None => return bytes,
        }
    }
}

fn trim_end(bytes: &[u8], is_trimmed: impl Fn(u8) -> bool) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| !is_trimmed(byte)).map_or(0, |last| last + 1)]
}

/// Drops each escaping backslash, and a line ending that follows one.
fn unescape(mut raw: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(raw.len());
    loop {
        raw = match raw {
            [b'\\', b'\r', b'\n', rest @ ..] | [b'\\', b'\r' | b'\n', rest @ ..] => rest,
            [b'\\', byte, rest @ ..] | [byte, rest @ ..] => {
                bytes.push(*byte);
                rest
            }
            [] => return bytes,
        };
    }
}
