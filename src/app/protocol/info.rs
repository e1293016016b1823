//! The settings that `INFO` carries.

use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;
use std::time::Duration;

use derive_more::Display;

use super::syntax::split_word;
use crate::text::{Printable, quote};

/// One `INFO` key with its value. A limit of zero is no limit, except for the turn and the time left.
#[derive(Clone, Debug, Display, PartialEq, Eq)]
pub enum Info {
    #[display("timeout_turn {}", _0.as_millis())]
    TimeoutTurn(Duration),
    #[display("timeout_match {}", _0.as_millis())]
    TimeoutMatch(Duration),
    /// Zero stands for a negative time too.
    #[display("time_left {}", _0.as_millis())]
    TimeLeft(Duration),
    #[display("time_increment {}", _0.as_millis())]
    TimeIncrement(Duration),
    /// In bytes.
    #[display("max_memory {_0}")]
    MaxMemory(u64),
    /// In KiB.
    #[display("hash_size {_0}")]
    HashSize(u64),
    #[display("max_depth {_0}")]
    MaxDepth(u32),
    #[display("max_node {_0}")]
    MaxNode(u64),
    #[display("thread_num {_0}")]
    ThreadNum(usize),
    /// The rule's code, whose meaning depends on the manager.
    #[display("rule {_0}")]
    Rule(u8),
    /// A difficulty's name, not yet checked.
    #[display("difficulty {}", Printable(_0))]
    Difficulty(String),
    /// The same, for decisions under an opening rule alone.
    #[display("opening_difficulty {}", Printable(_0))]
    OpeningDifficulty(String),
    #[display("strength {_0}")]
    Strength(u8),
    #[display("seed {_0}")]
    Seed(u64),
    #[display("pondering {}", u8::from(*_0))]
    Pondering(bool),
    #[display("usedatabase {}", u8::from(*_0))]
    UseDatabase(bool),
    #[display("database_readonly {}", u8::from(*_0))]
    DatabaseReadOnly(bool),
    #[display("show_detail {_0}")]
    ShowDetail(u8),
    /// A key that wuzi has no use for, such as `game_type` or `folder`, and its value.
    #[display("{} {}", Printable(_0), Printable(_1))]
    Other(String, String),
}

impl Info {
    /// Reads what follows `INFO`, or says what is wrong with it.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let (key, value) = split_word(text);
        let bad = |wanted: &str| format!("{key} needs {wanted}, not {}", quote(value));
        let time = || count(value).map(Duration::from_millis).ok_or_else(|| bad("milliseconds"));
        let limit = || count_or_negative(value).ok_or_else(|| bad("a whole number"));
        let switch =
            || matches!(value, "0" | "1").then_some(value == "1").ok_or_else(|| bad("0 or 1"));
        Ok(match key.to_ascii_lowercase().as_str() {
            "" => return Err("a key and a value must follow".into()),
            "timeout_turn" | "timeout" => Self::TimeoutTurn(time()?),
            "timeout_match" => Self::TimeoutMatch(time()?),
            "time_left" => Self::TimeLeft(Duration::from_millis(limit()?)),
            "time_increment" => Self::TimeIncrement(time()?),
            "max_memory" => Self::MaxMemory(count(value).ok_or_else(|| bad("bytes"))?),
            "hash_size" => Self::HashSize(count(value).ok_or_else(|| bad("KiB"))?),
            "max_depth" => Self::MaxDepth(limit()?.try_into().unwrap_or(u32::MAX)),
            "max_node" => Self::MaxNode(limit()?),
            "thread_num" => Self::ThreadNum(exact(value, || bad("a number of threads"))?),
            "rule" => Self::Rule(exact(value, || bad("a rule's code"))?),
            "difficulty" => Self::Difficulty(value.to_owned()),
            "opening_difficulty" => Self::OpeningDifficulty(value.to_owned()),
            "strength" => Self::Strength(exact(value, || bad("0 to 100"))?),
            "seed" => Self::Seed(exact(value, || bad("0 to 2^64 - 1"))?),
            "pondering" => Self::Pondering(switch()?),
            "usedatabase" => Self::UseDatabase(switch()?),
            "database_readonly" => Self::DatabaseReadOnly(switch()?),
            "show_detail" => Self::ShowDetail(exact(value, || bad("0 to 3"))?),
            _ => Self::Other(key.to_owned(), value.to_owned()),
        })
    }
}

fn exact<T: FromStr>(text: &str, complaint: impl Fn() -> String) -> Result<T, String> {
    text.parse().map_err(|_| complaint())
}

/// A whole number from zero up. One that is too large is read as the largest.
fn count(text: &str) -> Option<u64> {
    let too_large = |error: ParseIntError| {
        let digits_only = text.bytes().all(|byte| byte.is_ascii_digit());
        (digits_only && *error.kind() == IntErrorKind::PosOverflow).then_some(u64::MAX)
    };
    text.parse().map_or_else(too_large, Some)
}

/// Like [`count`], with a negative number read as zero.
fn count_or_negative(text: &str) -> Option<u64> {
    text.strip_prefix('-').map_or_else(|| count(text), |digits| count(digits).and(Some(0)))
}
