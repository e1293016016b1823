//! Flags that are set for every player (`300`) or for one (`2:300`).

use std::fmt::Display;
use std::str::FromStr;

use crate::app::arena::driver::is_sendable;

#[derive(Clone, Debug, PartialEq)]
pub struct PerPlayer<T> {
    /// Counted from 1.
    player: Option<usize>,
    value: T,
}

impl<T: FromStr<Err: Display>> FromStr for PerPlayer<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let prefixed = text.split_once(':').and_then(|(n, rest)| Some((n.parse().ok()?, rest)));
        let (player, value) = prefixed.unzip();
        let value = value.unwrap_or(text).parse().map_err(|error: T::Err| error.to_string())?;
        Ok(Self { player, value })
    }
}

/// The values that are set for one player of `count` alone, or with `None` for all, in order.
pub fn values<T: Clone>(
    flags: &[PerPlayer<T>],
    player: Option<usize>,
    count: usize,
) -> anyhow::Result<Vec<T>> {
    if let Some(n) = flags.iter().filter_map(|flag| flag.player).find(|n| !(1..=count).contains(n))
    {
        anyhow::bail!("there is no player {n}: they are numbered 1 to {count}");
    }
    Ok(flags.iter().filter(|flag| flag.player == player).map(|flag| flag.value.clone()).collect())
}

/// An INFO key, in lower case, and its value.
#[derive(Clone, Debug, PartialEq)]
pub struct InfoKey(pub String, pub String);

impl FromStr for InfoKey {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, value) = text.split_once('=').unwrap_or((text, ""));
        Self::new(key, value)
    }
}

impl InfoKey {
    pub fn new(key: &str, value: &str) -> Result<Self, String> {
        if !is_sendable(key, value) {
            return Err("expected KEY=VALUE on one line, such as thread_num=2".into());
        }
        let key = key.to_lowercase();
        // These keys need their flags, or the referee and the brains would disagree about the game.
        let flag = match key.as_str() {
            "rule" => "--rule",
            "timeout_turn" => "--turn-ms",
            "timeout_match" | "time_left" => "--match-ms",
            _ => return Ok(Self(key, value.to_owned())),
        };
        Err(format!("{key} is set with {flag}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_for_all_or_for_one_player() {
        let flags = ["2:100", "300"].map(|text| text.parse::<PerPlayer<u32>>().unwrap());
        assert_eq!(values(&flags, None, 2).unwrap(), [300]);
        assert_eq!(values(&flags, Some(2), 2).unwrap(), [100]);
        assert!(values(&flags, None, 1).unwrap_err().to_string().contains("no player 2"));
    }

    #[test]
    fn a_colon_in_a_value_names_no_player() {
        let value = InfoKey("folder".into(), r"C:\my files".into());
        assert_eq!(r"Folder=C:\my files".parse(), Ok(PerPlayer { player: None, value }));
    }

    #[test]
    fn info_cannot_smuggle_a_command_or_a_rule() {
        for text in ["key", "=1", "key=", "a b=1", "key=1\nEND", "RULE=4", "time_left=1"] {
            assert!(text.parse::<InfoKey>().is_err(), "{text}");
        }
    }
}
