//! Yixin-Board's database commands.

use derive_more::Display;

use super::syntax::{Coordinates, point, split_word};
use crate::game::Point;

/// One of the commands. Most are followed by the moves of a position, and `DONE`.
#[derive(Clone, Debug, Display, PartialEq, Eq)]
pub enum Database {
    /// Asks for the known moves, and with `true` for the comment too.
    #[display("YXQUERYDATABASEALL{}", if *_0 { "T" } else { "" })]
    QueryAll(bool),
    /// Asks for the position's own result.
    #[display("YXQUERYDATABASEONE")]
    QueryOne,
    #[display("YXQUERYDATABASETEXT")]
    QueryText,
    /// Sets the tag, the value and the depth, where the mask has the bits 1, 2 and 4.
    #[display("YXEDITTVDDATABASE {mask} {tag} {value} {depth}")]
    EditResult { mask: i16, tag: i16, value: i16, depth: i16 },
    #[display("{} {}", Self::EDIT_TEXT, quoted(_0))]
    EditText(String),
    #[display("YXEDITLABELDATABASE {} {_1}", Coordinates(*_0))]
    EditLabel(Point, String),
    #[display("YXDELETEDATABASEONE")]
    DeleteOne,
    #[display("YXSAVEDATABASE")]
    Save,
    /// These three are followed by a line with a file's name instead.
    #[display("YXSETDATABASE\n{_0}")]
    Open(String),
    #[display("YXDBMERGE\n{_0}")]
    Merge(String),
    #[display("YXLIBTODB\n{_0}")]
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
