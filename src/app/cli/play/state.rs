//! A game being played, and what each command does to it. It knows nothing of the terminal.

use std::collections::VecDeque;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};

use super::command::{Command, HELP};
use super::files::{self, SavedGame};
use super::guide;
use super::table::Table;
use crate::opening::Action;
use crate::record::{Ending, GameTree};
use crate::text::Printable;
use crate::{Difficulty, Game, GameError, Point, Side};

const STILL_THINKING: &str = "wuzi is still thinking: Esc makes it move now";

/// What the engine is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    Move,
    Hint,
    Review,
}

/// What it brings back.
pub enum Delivery {
    Turn(Vec<Action>),
    Hint(Option<Point>, String),
    /// A sentence at a time.
    Review(Vec<String>),
}

/// The answer to the latest command.
#[derive(Default)]
pub struct Message {
    pub text: String,
    pub is_error: bool,
}

/// What the person has asked of the engine in this position, and been given.
#[derive(Default)]
struct Advice {
    wanted: Option<Errand>,
    hint: Option<Point>,
    lessons: VecDeque<String>,
}

pub struct State {
    table: Table,
    /// The tables that `undo` has left, the latest last.
    undone: Vec<Table>,
    version: u64,
    resigned: Option<Side>,
    advice: Advice,
    message: Message,
    /// A command that would lose something, and waits for a yes.
    asking: Option<Command>,
    saved: Option<SavedGame>,
    /// Whether stones have been played since the game was started, loaded or saved.
    unsaved: bool,
    /// Why the latest save has not happened, unless the person said no to it.
    failed_save: Option<String>,
    quit: bool,
}

impl State {
    pub fn new(table: Table) -> Self {
        let mut state = Self {
            table,
            undone: Vec::new(),
            version: 0,
            resigned: None,
            advice: Advice::default(),
            message: Message::default(),
            asking: None,
            saved: None,
            unsaved: false,
            failed_save: None,
            quit: false,
        };
        state.message.text = state.instruction().unwrap_or(HELP.into());
        state
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn game(&self) -> &Game {
        self.table.game()
    }

    /// A number that changes whenever the table does.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn message(&self) -> &Message {
        &self.message
    }

    pub fn take_message(&mut self) -> Message {
        std::mem::take(&mut self.message)
    }

    /// The rest of a review, which the full screen shows a sentence at a time.
    pub fn take_lessons(&mut self) -> VecDeque<String> {
        std::mem::take(&mut self.advice.lessons)
    }

    pub fn has_lessons(&self) -> bool {
        !self.advice.lessons.is_empty()
    }

    pub fn hint(&self) -> Option<Point> {
        self.advice.hint
    }

    pub fn is_forbidden(&self, point: Point) -> bool {
        self.result().is_none() && self.game().foul(point).is_some()
    }

    pub fn is_asking(&self) -> bool {
        self.asking.is_some()
    }

    pub fn failed_save(&self) -> Option<&str> {
        self.failed_save.as_deref()
    }

    pub fn has_quit(&self) -> bool {
        self.quit
    }

    /// The words worth offering now.
    pub fn menu(&self) -> Vec<&'static str> {
        let extras = match self.table.opening() {
            _ if self.is_asking() => return vec!["yes", "no"],
            Some(opening) => guide::choices(opening),
            None => &["redo", "review"],
        };
        let resign = if extras.len() > 2 { &[][..] } else { &["resign"] };
        [&["undo", "hint"], resign, &["new", "save", "load", "quit"], extras].concat()
    }

    /// How the game ended, in words; `None` while it goes on.
    pub fn result(&self) -> Option<String> {
        let resignation = self.resigned.map(|side| format!("{} wins by resignation", !side));
        resignation.or_else(|| self.game().outcome().map(|outcome| outcome.to_string()))
    }

    /// The result, or whose turn it is.
    pub fn status(&self) -> String {
        let side = self.table.actor();
        capitalised(match (self.errand(), self.result()) {
            (Some(Errand::Move), _) => format!("{side} is thinking"),
            (Some(Errand::Hint), _) => "looking for a hint".into(),
            (Some(Errand::Review), _) => "reviewing; Esc stops".into(),
            (None, _) if self.has_lessons() => "type review for more".into(),
            (None, Some(result)) => result,
            (None, None) if self.table.opening().is_some() => format!("{side}'s player to act"),
            (None, None) => format!("{side} to move"),
        })
    }

    pub fn record(&self) -> GameTree {
        let mut tree = self.table.record();
        let resignation = |side: Side| Ending { winner: Some(!side), reason: "resignation".into() };
        tree.ending = self.resigned.map(resignation).or(tree.ending);
        tree
    }

    pub fn errand(&self) -> Option<Errand> {
        let is_due = self.result().is_none() && !self.table.players.is_person(self.table.actor());
        if is_due { Some(Errand::Move) } else { self.advice.wanted }
    }

    /// Takes what the engine has for the current [`errand`](Self::errand).
    pub fn receive(&mut self, delivery: Delivery) -> anyhow::Result<()> {
        self.advice.wanted = None;
        let text = match delivery {
            Delivery::Turn(actions) => self.take_engines_turn(&actions)?,
            Delivery::Hint(point, text) => {
                self.advice.hint = point;
                text
            }
            Delivery::Review(lessons) => {
                self.advice.lessons = lessons.into();
                self.advice.lessons.pop_front().unwrap_or_default()
            }
        };
        // A question, or the answer to a command given meanwhile, stays to be read.
        let is_about_opening = self.table.tree().opening_rule().is_some() && !self.is_asking();
        if matches!(self.message.text.as_str(), "" | STILL_THINKING) || is_about_opening {
            self.message = Message { text, is_error: false };
        }
        Ok(())
    }

    /// Acts on a typed line. A refused one changes nothing but the message.
    pub fn enter(&mut self, line: &str) {
        let result = match (self.asking.take(), line.trim().to_lowercase().as_str()) {
            (Some(command), "y" | "yes") => self.obey(command),
            (Some(command), "" | "n" | "no") => {
                self.failed_save.take_if(|_| matches!(command, Command::Save(_)));
                Ok("Cancelled.".into())
            }
            _ => Command::parse(line).and_then(|command| self.ask_or_obey(command)),
        };
        let is_error = result.is_err();
        let text = result.unwrap_or_else(|error| format!("{error:#}"));
        self.message = Message { text: Printable(&text).to_string(), is_error };
    }

    fn ask_or_obey(&mut self, command: Command) -> anyhow::Result<String> {
        let question = match &command {
            Command::New | Command::Load(_) if self.unsaved && self.result().is_none() => {
                "This game is not saved. Leave it?".into()
            }
            Command::Save(Some(path)) if files::is_taken(path, self.saved.as_ref()) => {
                self.failed_save = Some(format!("{path:?} exists, and no yes came to replace it"));
                format!("{} exists. Replace it?", path.display())
            }
            _ => return self.obey(command),
        };
        self.asking = Some(command);
        Ok(format!("{question} Type yes or no."))
    }

    fn obey(&mut self, command: Command) -> anyhow::Result<String> {
        let said = match command {
            Command::Point(name) => {
                let point = self.table.origin.turn(name, self.game().size());
                self.act(self.table.action_at(point))?
            }
            Command::Act(action) => self.act(action)?,
            Command::Take(side) => {
                self.act(self.table.opening().map_or(Action::Stay, |it| it.action_taking(side)))?
            }
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::New => self.begin(self.table.cleared()?, "New game.".into()),
            Command::Load(path) => {
                let (players, origin) = (self.table.players, self.table.origin);
                let table = Table::new(files::load(&path, self.game(), origin)?, players, origin)?;
                self.begin(table, format!("Loaded {}.", path.display()))
            }
            Command::Hint => return self.check_turn().map(|()| self.want(Errand::Hint)),
            Command::Review => return self.review(),
            Command::Difficulty(difficulty) => return self.set_difficulty(difficulty),
            Command::Resign => return self.resign(),
            Command::Save(path) => return self.save(path),
            Command::Help => return Ok(HELP.into()),
            Command::Quit => {
                self.quit = true;
                return Ok(String::new());
            }
        };
        Ok(self.after_change(said))
    }

    /// Forgets what was about the position before, and adds the next instruction to what was `said`.
    fn after_change(&mut self, said: String) -> String {
        (self.version, self.advice) = (self.version + 1, Advice::default());
        format!("{said} {}", self.instruction().unwrap_or_default()).trim().to_owned()
    }

    fn instruction(&self) -> Option<String> {
        guide::instruction(&self.table)
            .filter(|_| self.errand().is_none() && self.result().is_none())
    }

    fn begin(&mut self, table: Table, said: String) -> String {
        let (version, failed_save) = (self.version, self.failed_save.take());
        *self = Self { version, failed_save, ..Self::new(table) };
        said
    }

    fn check_turn(&self) -> anyhow::Result<()> {
        ensure!(self.result().is_none(), "the game is over: undo, or start a new one");
        ensure!(self.errand() != Some(Errand::Move), STILL_THINKING);
        Ok(())
    }

    fn act(&mut self, action: Action) -> anyhow::Result<String> {
        self.check_turn()?;
        let was_ruled = self.table.opening().is_some();
        self.table.act(action)?;
        self.undone.clear();
        self.unsaved = true;
        Ok(self.end_of_opening(was_ruled).trim().to_owned())
    }

    fn take_engines_turn(&mut self, actions: &[Action]) -> anyhow::Result<String> {
        let (side, was_ruled) = (self.table.actor(), self.table.opening().is_some());
        actions.iter().try_for_each(|&action| self.table.act(action))?;
        self.unsaved = true;
        let said = match actions {
            &[Action::Place(point)] if !was_ruled => {
                format!("{side} plays {}.", self.table.name(point))
            }
            _ => format!("wuzi {}.", Action::describe(actions, |point| self.table.name(point))),
        };
        let said = if was_ruled { said + &self.end_of_opening(true) } else { capitalised(said) };
        Ok(self.after_change(said))
    }

    fn end_of_opening(&self, was_ruled: bool) -> String {
        match (was_ruled && self.table.opening().is_none(), self.table.players.only_person()) {
            (true, Some(side)) => format!(" The opening is over, and you play {side}."),
            (true, None) => " The opening is over.".into(),
            (false, _) => String::new(),
        }
    }

    fn want(&mut self, errand: Errand) -> String {
        self.advice.wanted = Some(errand);
        String::new()
    }

    fn review(&mut self) -> anyhow::Result<String> {
        ensure!(self.errand() != Some(Errand::Move), STILL_THINKING);
        Ok(self.advice.lessons.pop_front().unwrap_or_else(|| self.want(Errand::Review)))
    }

    fn set_difficulty(&mut self, difficulty: Difficulty) -> anyhow::Result<String> {
        ensure!(self.table.players.difficulty().is_some(), "two people are playing");
        for table in self.undone.iter_mut().chain([&mut self.table]) {
            table.players = table.players.at(difficulty);
        }
        self.version += 1;
        Ok(format!("wuzi now plays at {difficulty}."))
    }

    /// Takes back a resignation, or else a person's latest action and all that the engine did since.
    fn undo(&mut self) -> anyhow::Result<String> {
        if self.resigned.take().is_some() {
            return Ok("Took back the resignation.".into());
        }
        let (mut table, mut taken) = (self.table.clone(), VecDeque::new());
        while taken.is_empty() || !table.players.is_person(table.actor()) {
            let Some(word) = table.take_back()? else {
                bail!("there is no move of yours to take back")
            };
            taken.push_front(word);
        }
        self.undone.push(std::mem::replace(&mut self.table, table));
        Ok(format!("Took back {}.", Vec::from(taken).join(" and ")))
    }

    fn redo(&mut self) -> anyhow::Result<String> {
        ensure!(self.resigned.is_none(), GameError::Over);
        self.table = self.undone.pop().context("there is nothing to redo")?;
        Ok("Played again.".into())
    }

    fn resign(&mut self) -> anyhow::Result<String> {
        ensure!(self.result().is_none(), GameError::Over);
        self.resigned = self.table.players.only_person().or(Some(self.table.actor()));
        self.advice = Advice::default();
        Ok("Type undo to play on, review to see why, or new for another game.".into())
    }

    fn save(&mut self, path: Option<PathBuf>) -> anyhow::Result<String> {
        let path = path.unwrap_or_else(|| files::default_path(self.saved.as_ref()));
        let saved = files::save(&path, &self.record(), self.table.origin);
        self.failed_save = saved.as_ref().err().map(|error| format!("{error:#}"));
        (self.saved, self.unsaved) = (Some(saved?), false);
        Ok(format!("Saved to {}.", path.display()))
    }
}

fn capitalised(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

#[cfg(test)]
pub mod tests;
