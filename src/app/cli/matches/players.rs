//! The players that the command line and a roster describe.

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::per_player::{InfoKey, PerPlayer, values};
use super::roster::{PlayerOptions, Roster};
use crate::app::arena::{BrainFiles, Entry, Launch, Plan, Player, name_players};
use crate::strategy::Difficulty;

const DEFAULT_TURN_MS: u64 = 300;
/// The turn limit of a player that is limited by nodes or depth. It only catches a hang.
pub const UNTIMED_TURN_MS: u64 = 60_000;

const PER_PLAYER: &str = "For every player, or with N: for the Nth alone";

#[derive(clap::Args)]
pub struct Players {
    /// A difficulty, or the command line of a Gomocup brain. Three or more play a round robin
    #[arg(required_unless_present = "roster", value_name = "PLAYER")]
    players: Vec<String>,
    /// A TOML file of further players, with their names, commands, folders and limits
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,

    /// Time for a move [default: 300 if nothing else limits the player]
    #[arg(long, value_name = "[N:]MS", help_heading = PER_PLAYER)]
    turn_ms: Vec<PerPlayer<u32>>,
    /// Time for all of a player's moves in a game; 0 is no limit
    #[arg(long, value_name = "[N:]MS", help_heading = PER_PLAYER)]
    match_ms: Vec<PerPlayer<u32>>,
    /// Time that each move adds to --match-ms
    #[arg(long, value_name = "[N:]MS", help_heading = PER_PLAYER)]
    increment_ms: Vec<PerPlayer<u32>>,
    /// Positions to search for a move
    #[arg(long, value_name = "[N:]NODES", help_heading = PER_PLAYER)]
    nodes: Vec<PerPlayer<NonZeroU64>>,
    /// An INFO key to send before each game
    #[arg(long, value_name = "[N:]KEY=VALUE", help_heading = PER_PLAYER)]
    info: Vec<PerPlayer<InfoKey>>,
    /// The name in results and game files
    #[arg(long, value_name = "[N:]NAME", help_heading = PER_PLAYER)]
    name: Vec<PerPlayer<String>>,
    /// The folder that the brain runs in, and that its command is taken from
    #[arg(long, value_name = "[N:]DIR", help_heading = PER_PLAYER)]
    folder: Vec<PerPlayer<String>>,
}

impl Players {
    /// Those on the command line, and then the roster's.
    pub fn entries(&self) -> anyhow::Result<Vec<Entry>> {
        let roster = self.roster.as_deref().map(Roster::load).transpose()?.unwrap_or_default();
        let roster_folder = self.roster.as_deref().and_then(Path::parent);
        let typed = |line: &String| {
            (PlayerOptions { command: Some(line.clone()), ..PlayerOptions::default() }, None)
        };
        let listed = roster.players.into_iter().map(|options| (options, roster_folder));
        let sources: Vec<_> = self.players.iter().map(typed).chain(listed).collect();
        let count = sources.len();
        Plan::check_entrants(count)?;

        let (mut players, mut are_named) = (Vec::new(), Vec::new());
        for (number, (own, home)) in (1..).zip(sources) {
            let (for_one, for_all) = (self.flags(Some(number), count)?, self.flags(None, count)?);
            let is_by_flag =
                for_one.folder.is_some() || (own.folder.is_none() && for_all.folder.is_some());
            let folder = roster.defaults.folder.clone().filter(|_| home.is_some());
            let options =
                for_one.or(own).or(for_all).or(PlayerOptions { folder, ..roster.defaults.clone() });
            ensure!(options.name.as_deref() != Some(""), "player {number} has an empty name");
            are_named.push(options.name.is_some());
            players.push(player(number, options, home.filter(|_| !is_by_flag))?);
        }
        name_players(&mut players)?;
        let entry = |(player, is_named)| Entry { player, is_named };
        Ok(players.into_iter().zip(are_named).map(entry).collect())
    }

    /// What the flags say of one player alone, or with `None` of all.
    fn flags(&self, player: Option<usize>, count: usize) -> anyhow::Result<PlayerOptions> {
        Ok(PlayerOptions {
            name: values(&self.name, player, count)?.pop(),
            command: None,
            folder: values(&self.folder, player, count)?.pop(),
            turn_ms: values(&self.turn_ms, player, count)?.pop(),
            match_ms: values(&self.match_ms, player, count)?.pop(),
            increment_ms: values(&self.increment_ms, player, count)?.pop(),
            nodes: values(&self.nodes, player, count)?.pop(),
            info: values(&self.info, player, count)?,
        })
    }
}

/// A player whose folder is taken from `home`, or else from the current directory.
pub fn player(
    number: usize,
    options: PlayerOptions,
    home: Option<&Path>,
) -> anyhow::Result<Player> {
    let command = options.command.unwrap_or_default();
    let launch = match command.parse::<Difficulty>() {
        Ok(difficulty) => Launch::Difficulty(difficulty.to_string()),
        Err(_) => Launch::Command(command),
    };
    let directory = home.unwrap_or("".as_ref()).join(options.folder.as_deref().unwrap_or_default());
    let nodes = options.nodes.map(|nodes| InfoKey("max_node".into(), nodes.to_string()));
    let info: BTreeMap<_, _> =
        nodes.into_iter().chain(options.info).map(|InfoKey(key, value)| (key, value)).collect();

    let match_ms = options.match_ms.filter(|&ms| ms > 0);
    let increment_ms = options.increment_ms.filter(|&ms| ms > 0);
    ensure!(
        increment_ms.is_none() || match_ms.is_some(),
        "player {number} has an increment, but no --match-ms to add it to"
    );
    for (key, flag, ms) in [
        ("timeout", "--turn-ms", options.turn_ms),
        ("time_increment", "--increment-ms", increment_ms),
    ] {
        let agree = ms.zip(info.get(key)).is_none_or(|(ms, value)| value.trim().parse() == Ok(ms));
        ensure!(agree, "player {number} has both {flag} and INFO {key}, and they differ");
    }
    let untimed = info.contains_key("max_node") || info.contains_key("max_depth");
    let default_turn_ms = if untimed { UNTIMED_TURN_MS } else { DEFAULT_TURN_MS };
    let directory = Some(directory).filter(|path| !path.as_os_str().is_empty());
    let files = match &launch {
        Launch::Difficulty(name) => BrainFiles::of_level(name)?,
        Launch::Command(line) => BrainFiles::of_command(line, directory.as_deref())?,
    };
    Ok(Player {
        name: options.name.unwrap_or_default(),
        launch,
        folder: options.folder,
        directory,
        turn_ms: options.turn_ms.or(match_ms).map_or(default_turn_ms, u64::from),
        match_ms: match_ms.map(u64::from),
        increment_ms: increment_ms.map(u64::from),
        info,
        files,
    })
}
