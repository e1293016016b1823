//! A roster file: the players of a tournament, in TOML.

use std::collections::BTreeMap;
use std::fs::File;
use std::num::NonZeroU64;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use serde::{Deserialize, Deserializer, de};

use super::per_player::InfoKey;
use crate::app::cli::input::name_of;
use crate::app::files::read_bounded;
use crate::text::printable;

const MAX_BYTES: usize = 1 << 20;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roster {
    /// What holds for every player that does not say otherwise.
    #[serde(default)]
    pub defaults: PlayerOptions,
    #[serde(default, rename = "player", alias = "players")]
    pub players: Vec<PlayerOptions>,
}

/// What one source says of a player: a table of the roster, or the flags.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlayerOptions {
    pub name: Option<String>,
    pub command: Option<String>,
    pub folder: Option<String>,
    #[serde(alias = "turn-ms")]
    pub turn_ms: Option<u32>,
    #[serde(alias = "match-ms")]
    pub match_ms: Option<u32>,
    #[serde(alias = "increment-ms")]
    pub increment_ms: Option<u32>,
    pub nodes: Option<NonZeroU64>,
    #[serde(deserialize_with = "info_table")]
    pub info: Vec<InfoKey>,
}

impl Roster {
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        let load = || {
            let bytes = read_bounded(File::open(path)?, MAX_BYTES)?;
            ensure!(bytes.len() <= MAX_BYTES, "a roster is at most {} MiB", MAX_BYTES >> 20);
            let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
            ensure!(!is_malformed, "it is not UTF-8: save it with that encoding");
            Self::parse(&text)
        };
        load().with_context(|| name_of(path))
    }

    fn parse(text: &str) -> anyhow::Result<Self> {
        let roster: Self = toml::from_str(text).map_err(|error| {
            let before = error.span().map_or(0, |span| span.start);
            let line = 1 + text.bytes().take(before).filter(|&byte| byte == b'\n').count();
            anyhow!("line {line}: {}", printable(error.message()))
        })?;
        ensure!(!roster.players.is_empty(), "it has no [[player]]");
        ensure!(roster.defaults.name.is_none(), "[defaults] cannot give a name");
        for (index, player) in roster.players.iter().enumerate() {
            let has_command = player.command.is_some() || roster.defaults.command.is_some();
            ensure!(has_command, "[[player]] number {} has no command", index + 1);
            if let Some(name) = &player.name {
                let is_new = roster.players[..index].iter().all(|other| other.name != player.name);
                ensure!(is_new, "two players are called {name:?}");
            }
        }
        Ok(roster)
    }
}

impl PlayerOptions {
    /// These options, with those that are unset taken from `weaker`.
    pub fn or(self, weaker: Self) -> Self {
        Self {
            name: self.name.or(weaker.name),
            command: self.command.or(weaker.command),
            folder: self.folder.or(weaker.folder),
            turn_ms: self.turn_ms.or(weaker.turn_ms),
            match_ms: self.match_ms.or(weaker.match_ms),
            increment_ms: self.increment_ms.or(weaker.increment_ms),
            nodes: self.nodes.or(weaker.nodes),
            info: [weaker.info, self.info].concat(),
        }
    }
}

fn info_table<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<InfoKey>, D::Error> {
    let key = |(key, value): (String, toml::Value)| {
        let value = match value {
            toml::Value::String(text) => text,
            toml::Value::Integer(number) => number.to_string(),
            toml::Value::Float(number) => number.to_string(),
            toml::Value::Boolean(on) => u8::from(on).to_string(),
            _ => return Err(format!("{key} needs a number or a string")),
        };
        InfoKey::new(&key, &value)
    };
    BTreeMap::deserialize(from)?
        .into_iter()
        .map(key)
        .collect::<Result<_, _>>()
        .map_err(de::Error::custom)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_is_named_with_its_place() {
        for (text, cause) in [
            ("", "no [[player]]"),
            ("[[player]]\nname = 'a'", "number 1 has no command"),
            ("[[player]]\ncomand = 'a'", "line 2: unknown field `comand`"),
            ("[[player]]\ncommand = 'a'\nturn_ms = -1", "line 3: invalid value"),
            ("[[player]]\ncommand = 'a'\ninfo = { rule = 4 }", "line 3: rule is set with --rule"),
            ("[[player]]\ncommand = 'a'\ninfo.x = \"1\\nEND\"", "on one line"),
            (
                "player = [{ command = 'a', name = 'x' }, { command = 'b', name = 'x' }]",
                "two players",
            ),
        ] {
            let error = Roster::parse(text).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
