//! What a person can type. A point always has a digit, so a bare letter is free to be a command.

use std::path::PathBuf;

use anyhow::bail;

use crate::opening::Action;
use crate::{Difficulty, Point, Side};

/// The most bytes in a typed line, which is enough for any path.
pub const MAX_LINE: usize = 4096;

pub const HELP: &str = "Type a point such as h8; [u]ndo, [h]int, [r]esign, [n]ew, [s]ave [FILE], \
                        [l]oad FILE or [q]uit; or redo, review, or difficulty NAME.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// A point as it was typed. Which row its number means depends on the origin.
    Point(Point),
    /// A choice or a number, under an opening rule.
    Act(Action),
    /// The colour to have after a choice.
    Take(Side),
    Undo,
    Redo,
    Review,
    Difficulty(Difficulty),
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
            return Ok(Self::Point(point));
        } else if let Ok(count) = line.parse() {
            return Ok(Self::Act(Action::Count(count)));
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
            ("redo", None) => Self::Redo,
            ("review", None) => Self::Review,
            ("difficulty" | "level" | "strength", Some(_)) => {
                Self::Difficulty(difficulty(rest.trim())?)
            }
            ("difficulty" | "level" | "strength", None) => {
                bail!("{word} needs a name or 0 to 100, as in: difficulty easy")
            }
            ("swap", None) => Self::Act(Action::Swap),
            ("stay", None) => Self::Act(Action::Stay),
            ("add" | "add-two", None) => Self::Act(Action::AddTwo),
            ("ten" | "offer-ten", None) => Self::Act(Action::OfferTen),
            ("black", None) => Self::Take(Side::Black),
            ("white", None) => Self::Take(Side::White),
            ("?" | "help", None) => Self::Help,
            ("q" | "quit", None) => Self::Quit,
            _ => bail!("{line:?} is neither a point such as h8 nor a command: try help"),
        })
    }
}

/// A difficulty's name, or a number on the dial.
fn difficulty(text: &str) -> anyhow::Result<Difficulty> {
    Ok(text.parse().ok().and_then(Difficulty::strength).map_or_else(|| text.parse(), Ok)?)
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
            assert_eq!(Command::parse(&point.to_string()).unwrap(), Command::Point(point));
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
