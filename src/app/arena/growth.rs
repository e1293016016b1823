//! Adds, drops, renames and replays the players of a saved match, with no game lost.
//!
//! A player that leaves stays in the plan and its games in the folder, where they no longer
//! count. A replayed player leaves, and enters again as a new one.

use anyhow::{bail, ensure};

use super::naming::numbered;
use super::plan::Plan;
use super::player::Player;

/// A player as the user gives it now.
#[derive(Clone)]
pub struct Entry {
    pub player: Player,
    /// The user chose its name. Otherwise it keeps the name that it has in the folder.
    pub is_named: bool,
}

impl Entry {
    /// Whether this is the `saved` player, with the same command, limits and chosen name.
    fn is(&self, saved: &Player) -> bool {
        self.player.plays_like(saved) && (!self.is_named || self.player.name == saved.name)
    }
}

type Matcher = fn(&Entry, &Player) -> bool;

/// Who is to play a saved match, and what the user allows to be set aside.
pub struct Changes<'a> {
    pub entries: &'a [Entry],
    /// How many of the first entries meet everybody: the seeds of a gauntlet, or else all.
    pub seeds: usize,
    pub drop: &'a [String],
    pub replay: &'a [String],
    /// The players whose games still count although their files have changed.
    pub keep: &'a [String],
}

impl Changes<'_> {
    /// `saved` with these changes and the rounds of `wanted`, and a line on each change.
    pub fn apply(&self, saved: &Plan, wanted: &Plan) -> anyhow::Result<(Plan, Vec<String>)> {
        if let Some(setting) = saved.other_condition(wanted) {
            bail!("it holds another match, which differs in its {setting}");
        }
        ensure!(
            saved.rounds <= wanted.rounds,
            "it holds {} games for each pairing, and the number of games can only grow",
            2 * saved.rounds
        );
        for name in self.drop.iter().chain(self.replay).chain(self.keep) {
            let is_saved = saved.players.iter().any(|player| player.name == *name);
            ensure!(is_saved, "it has no player called {name:?}");
        }
        let origins = self.origins(saved);
        let mut notes = self.departures(saved, &origins)?;
        let mut plan = Plan { rounds: wanted.rounds, ..saved.clone() };
        let (mut entrants, mut seeds) = (Vec::new(), 0);
        for (place, origin) in origins.into_iter().enumerate() {
            let (player, note) = self.enter(place, origin, saved, &mut plan.players)?;
            seeds += usize::from(player.is_some() && place < self.seeds);
            entrants.extend(player);
            notes.extend(note);
        }
        Plan::check_entrants(entrants.len())?;
        separate_namesakes(&mut plan.players, &entrants);
        plan.schedule.extend(entrants, seeds, plan.rounds);
        plan.check()?;
        Ok((plan, notes))
    }

    /// For each entry, the saved player that it is, if any. The strictest match is tried first.
    fn origins(&self, saved: &Plan) -> Vec<Option<usize>> {
        let entrants = saved.schedule.entrants.clone();
        let former = (0..saved.players.len()).rev().filter(|player| !entrants.contains(player));
        let matchers: [(&[usize], Matcher); 4] = [
            (&entrants, |entry, saved| entry.player == *saved),
            (&entrants, |entry, saved| entry.player.plays_like(saved)),
            (&entrants, |entry, saved| entry.player.name == saved.name),
            (&former.collect::<Vec<_>>(), Entry::is),
        ];
        let mut origins = vec![None; self.entries.len()];
        for (candidates, matches) in matchers {
            for (index, entry) in self.entries.iter().enumerate() {
                let fits = |&player: &usize| {
                    let before = &saved.players[player];
                    // A newcomer with a dropped player's name or command is not that player.
                    let may_be = !self.drop.contains(&before.name) || entry.is(before);
                    may_be && !origins.contains(&Some(player)) && matches(entry, before)
                };
                origins[index] = origins[index].or_else(|| candidates.iter().copied().find(fits));
            }
        }
        origins
    }

    /// A note on each saved entrant that is missing now. That is an error unless `--drop` names it.
    fn departures(&self, saved: &Plan, origins: &[Option<usize>]) -> anyhow::Result<Vec<String>> {
        let missing = saved.schedule.entrants.iter().filter(|&&one| !origins.contains(&Some(one)));
        let depart = |&player: &usize| {
            let name = &saved.players[player].name;
            ensure!(
                self.drop.contains(name) || self.replay.contains(name),
                "it holds another match, whose player {name:?} is not among these players or has \
                 other limits. Give it as before, or leave out its games with --drop {name:?}"
            );
            Ok(format!("Dropped {name}"))
        };
        missing.map(depart).collect()
    }

    /// The entry's place in `players` unless it is dropped, and a line on what changed for it.
    fn enter(
        &self,
        place: usize,
        origin: Option<usize>,
        saved: &Plan,
        players: &mut Vec<Player>,
    ) -> anyhow::Result<(Option<usize>, Option<String>)> {
        let entry = &self.entries[place];
        let before = origin.map(|player| &saved.players[player]);
        let was_entrant = origin.is_some_and(|player| saved.schedule.entrants.contains(&player));
        let is_in = |names: &[String]| before.is_some_and(|before| names.contains(&before.name));
        let mut name = before.filter(|_| !entry.is_named).unwrap_or(&entry.player).name.clone();
        if is_in(self.drop) {
            return Ok((None, was_entrant.then(|| format!("Dropped {name}"))));
        }
        // Otherwise the same command would drop this player when it is run again.
        if self.drop.contains(&name) {
            name = numbered(&name, place + 1);
        }
        let mut player = Player { name: name.clone(), ..entry.player.clone() };
        let Some((origin, before)) = origin.zip(before).filter(|_| !is_in(self.replay)) else {
            players.push(player);
            let note = match before {
                Some(_) => format!("Replaying {name}. To resume after a stop, leave out --replay"),
                None => format!("Added {name}"),
            };
            return Ok((Some(players.len() - 1), Some(note)));
        };
        ensure!(
            player.plays_like(before),
            "it holds another match, in which {name:?} has another command, folder or limits. \
             To play all its games again, add --replay {:?}",
            before.name
        );
        if !is_in(self.keep) && !before.files.is_empty() {
            if let Some(file) = player.files.difference(&before.files) {
                bail!(
                    "{file:?} has changed since {name:?} played. To play its games again, add \
                     --replay {name:?}. If it plays as before, --keep {name:?} keeps them",
                    name = before.name
                );
            }
            player.files.limit_to(&before.files);
        }
        let is_unchecked = before.files.is_empty() && !player.files.is_empty();
        let unchecked = format!("The folder has no checksum for {name}, so it counts as unchanged");
        players[origin] = player;
        let renamed = (before.name != name).then(|| format!("Renamed {} to {name}", before.name));
        let returned = (!was_entrant).then(|| format!("Brought back {name}"));
        Ok((Some(origin), renamed.or(returned).or(is_unchecked.then_some(unchecked))))
    }
}

/// Adds a number to a new player's name if an older entrant has the same name.
fn separate_namesakes(players: &mut [Player], entrants: &[usize]) {
    for (number, &player) in (1..).zip(entrants) {
        let is_taken = |players: &[Player]| {
            entrants
                .iter()
                .any(|&other| other < player && players[other].name == players[player].name)
        };
        while is_taken(players) {
            players[player].name = numbered(&players[player].name, number);
        }
    }
}
