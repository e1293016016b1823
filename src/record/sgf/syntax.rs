//! SGF's syntax: from text to the properties on each game's main line.
//!
//! The `sgf-parse` crate (4.2) reads sound files, but its errors and nodes have no line to report,
//! and a file of 200,000 nodes in a row overflows its stack.

use crate::record::ReadError;
use crate::text::quote;

/// The deepest that variations may nest.
const MAX_DEPTH: usize = 1_000;

/// One value of a property.
pub struct Property {
    pub line: usize,
    pub name: String,
    pub value: String,
}

pub struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, start: usize) -> Self {
        let mut scanner = Self { rest: text, line: 1 };
        scanner.take(start);
        scanner
    }

    pub fn is_finished(&mut self) -> bool {
        self.peek().is_none()
    }

    /// Reads one game, and passes `visit` the properties of its main line.
    pub fn game(
        &mut self,
        mut visit: impl FnMut(Property) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        if self.peek() != Some('(') {
            return Err(self.unexpected("the ( of another game"));
        }
        let (first_line, mut depth) = (self.line, 0);
        // The main line takes every first branch, so it ends at the first `)`.
        let mut on_main_line = true;
        loop {
            match self.peek() {
                None => return Err(ReadError::at(first_line, "this game's ( is never closed")),
                Some('(') if depth == MAX_DEPTH => {
                    let cause = format!("variations nest deeper than the limit of {MAX_DEPTH}");
                    return Err(ReadError::at(self.line, cause));
                }
                Some('(') => depth += 1,
                Some(')') => (depth, on_main_line) = (depth - 1, false),
                Some(';') => {}
                Some(_) => {
                    self.property(|found| if on_main_line { visit(found) } else { Ok(()) })?;
                    continue;
                }
            }
            self.take(1);
            if depth == 0 {
                return Ok(());
            }
        }
    }

    fn property(
        &mut self,
        mut visit: impl FnMut(Property) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let length = self.rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        if length == 0 || !self.rest[length..].trim_start().starts_with('[') {
            return Err(self.unexpected("a property such as B[hh]"));
        }
        let name = short_name(self.take(length));
        while self.peek() == Some('[') {
            visit(Property { line: self.line, name: name.clone(), value: self.value()? })?;
        }
        Ok(())
    }

    fn value(&mut self) -> Result<String, ReadError> {
        let mut value = String::new();
        let mut chars = self.rest.char_indices().skip(1);
        while let Some((index, c)) = chars.next() {
            match c {
                ']' => {
                    self.take(index + 1);
                    return Ok(value.trim().to_owned());
                }
                '\\' => value.extend(chars.next().map(|(_, c)| c).filter(|&c| c != '\n')),
                _ => value.push(c),
            }
        }
        Err(ReadError::at(self.line, "a [ is never closed"))
    }

    /// Skips white space, and returns what follows.
    fn peek(&mut self) -> Option<char> {
        self.take(self.rest.len() - self.rest.trim_start().len());
        self.rest.chars().next()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }

    fn unexpected(&self, wanted: &str) -> ReadError {
        let found = quote(self.rest.lines().next().unwrap_or_default());
        ReadError::at(self.line, format!("expected {wanted}, found {found}"))
    }
}

/// Old files pad a name with small letters, as in `SiZe`. None that we read has three capitals.
fn short_name(name: &str) -> String {
    let has_capitals = name.contains(|c: char| c.is_ascii_uppercase());
    let letters = name.chars().filter(|c| c.is_ascii_uppercase() || !has_capitals);
    letters.take(3).map(|c| c.to_ascii_uppercase()).collect()
}
