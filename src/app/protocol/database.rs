//! Yixin-Board's database commands.

use std::fmt;

use super::syntax::{Coordinates, point, split_word};
use crate::game::Point;

/// One of the commands. Most are followed by the moves of a position, and `DONE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Database {
    /// Asks for the known moves, and with `true` for the comment too.
    QueryAll(bool),
    /// Asks for the position's own result.
    QueryOne,
    QueryText,
    /// Sets the tag, the value and the depth, where the mask has the bits 1, 2 and 4.
    EditResult {
        mask: i16,
        tag: i16,
        value: i16,
        depth: i16,
    },
    EditText(String),
    EditLabel(Point, String),
    DeleteOne,
    Save,
    /// These three are followed by a line with a file's name instead.
    Open(String),
    Merge(String),
    AddLibrary(String),
}

impl Database {
    pub const EDIT_TEXT: &str = "YXEDITTEXTDATABASE";

    /// The command with this name in capitals. The inner `None` means that its arguments are bad.
    pub(super) fn parse(name: &str, arguments: &str) -> Option<Option<Self>> {
        Some(Some(match name {
            "YXQUERYDATABASEALL" => Self::QueryAll(false),
            "YXQUERYDATABASEALLT" => Self::QueryAll(true),
            "YXQUERYDATABASEONE" => Self::QueryOne,
            "YXQUERYDATABASETEXT" => Self::QueryText,
            "YXDELETEDATABASEONE" => Self::DeleteOne,
            "YXSAVEDATABASE" => Self::Save,
            "YXSETDATABASE" => Self::Open(String::new()),
            "YXDBMERGE" => Self::Merge(String::new()),
            "YXLIBTODB" => Self::AddLibrary(String::new()),
            "YXEDITLABELDATABASE" => {
                let (place, label) = split_word(arguments);
                return Some(point(place).map(|point| Self::EditLabel(point, label.to_owned())));
            }
            "YXEDITTVDDATABASE" => {
                let numbers =
                    Vec::from_iter(arguments.split_whitespace().map(|it| it.parse().ok()));
                let [Some(mask), Some(tag), Some(value), Some(depth)] = numbers[..] else {
                    return Some(None);
                };
                Self::EditResult { mask, tag, value, depth }
            }
            _ => return None,
        }))
    }

    pub(super) fn file_name(&mut self) -> Option<&mut String> {
        match self {
            Self::Open(name) | Self::Merge(name) | Self::AddLibrary(name) => Some(name),
            _ => None,
        }
    }

    pub(super) fn has_moves(&self) -> bool {
        !matches!(self, Self::Save | Self::Open(_) | Self::Merge(_) | Self::AddLibrary(_))
    }
}

/// `text` in quotation marks, with a backslash before each quotation mark and backslash.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Adds a line of quoted text to `text`. If the closing mark is on it, returns what follows that.
pub(super) fn unquote<'a>(line: &'a str, text: &mut String) -> Option<&'a str> {
    let mut letters = line.chars();
    while let Some(letter) = letters.next() {
        match letter {
            '"' => return Some(letters.as_str()),
            '\\' => text.extend(letters.next()),
            _ => text.push(letter),
        }
    }
    text.push('\n');
    None
}

/// All but the moves.
impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::QueryAll(false) => f.write_str("YXQUERYDATABASEALL"),
            Self::QueryAll(true) => f.write_str("YXQUERYDATABASEALLT"),
            Self::QueryOne => f.write_str("YXQUERYDATABASEONE"),
            Self::QueryText => f.write_str("YXQUERYDATABASETEXT"),
            Self::EditResult { mask, tag, value, depth } => {
                write!(f, "YXEDITTVDDATABASE {mask} {tag} {value} {depth}")
            }
            Self::EditText(text) => write!(f, "{} {}", Self::EDIT_TEXT, quoted(text)),
            Self::EditLabel(point, label) => {
                write!(f, "YXEDITLABELDATABASE {} {label}", Coordinates(*point))
            }
            Self::DeleteOne => f.write_str("YXDELETEDATABASEONE"),
            Self::Save => f.write_str("YXSAVEDATABASE"),
            Self::Open(name) => write!(f, "YXSETDATABASE\n{name}"),
            Self::Merge(name) => write!(f, "YXDBMERGE\n{name}"),
            Self::AddLibrary(name) => write!(f, "YXLIBTODB\n{name}"),
        }
    }
}
