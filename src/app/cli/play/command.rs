//! What a person can type. A point always has a digit, so a bare letter is free to be a command.

use std::path::PathBuf;

use anyhow::bail;

use crate::game::Point;

/// The most bytes in a typed line: room for any path.
pub const MAX_LINE: usize = 4096;

pub const HELP: &str = "Type a point such as h8, or undo, hint, resign, new, save [FILE], \
                        load FILE or quit. A command's first letter is enough.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Play(Point),
    Undo,
    Hint,
    Resign,
    New,
    Save(Option<PathBuf>),
    Load(PathBuf),
    Help,
    Quit,
}

impl Command {
    pub fn parse(line: &str) -> anyhow::Result<Self> {
        let line = line.trim();
        if let Ok(point) = line.parse() {
            return Ok(Self::Play(point));
        }
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Ok(match (word.to_lowercase().as_str(), path(rest)) {
            ("u" | "undo", None) => Self::Undo,
            ("h" | "hint", None) => Self::Hint,
            ("r" | "resign", None) => Self::Resign,
            ("n" | "new", None) => Self::New,
            ("s" | "save", file) => Self::Save(file),
            ("l" | "load", Some(file)) => Self::Load(file),
            ("l" | "load", None) => bail!("load needs a file, as in: load game.sgf"),
            ("?" | "help", None) => Self::Help,
            ("q" | "quit", None) => Self::Quit,
            _ => bail!("{line:?} is neither a point such as h8 nor a command: try help"),
        })
    }
}

/// The rest of a line as a path. No shell has seen it, so quotes and `~` are dealt with here.
fn path(text: &str) -> Option<PathBuf> {
    let text = text.trim();
    let unquoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    let text = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(text);
    let at_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    at_home.or_else(|| (!text.is_empty()).then(|| text.into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Size;

    #[test]
    fn no_command_shadows_a_point() {
        for point in Size::square(Size::MAX).unwrap().points() {
            assert_eq!(Command::parse(&point.to_string()).unwrap(), Command::Play(point));
        }
        assert_eq!(Command::parse(" U ").unwrap(), Command::Undo);
    }

    #[test]
    fn a_file_name_keeps_its_spaces_and_case_and_loses_its_quotes() {
        for line in ["load My 棋.sgf", "L  \"My 棋.sgf\" ", "load 'My 棋.sgf'"] {
            assert_eq!(Command::parse(line).unwrap(), Command::Load("My 棋.sgf".into()));
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for line in ["h0", "undo 2", "load", "load ''", "h8 h9", "é"] {
            assert!(Command::parse(line).is_err(), "{line}");
        }
    }
}
