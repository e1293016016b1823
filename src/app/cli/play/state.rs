//! A game being played, and what each command does to it. It knows nothing of the terminal.

use std::path::PathBuf;

use anyhow::{bail, ensure};

use super::command::{Command, HELP};
use super::files::{self, SavedGame};
use super::players::Players;
use crate::record::{Ending, Record};
use crate::text::Printable;
use crate::{Cell, Game, GameError, Point, Side};

const STILL_THINKING: &str = "wuzi is still thinking: Esc makes it move now";

/// What the engine is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Move,
    Hint,
}

/// The answer to the latest command.
#[derive(Default)]
pub struct Message {
    pub text: String,
    pub is_error: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hint {
    None,
    Wanted,
    Given(Point),
}

pub struct State {
    game: Game,
    players: Players,
    resigned: Option<Side>,
    hint: Hint,
    message: Message,
    /// A command that would lose something, and waits for a yes.
    asking: Option<Command>,
    saved: Option<SavedGame>,
    /// Whether stones have been played since the game was started, loaded or saved.
    unsaved: bool,
    quit: bool,
}

impl State {
    pub fn new(game: Game, players: Players) -> Self {
        Self {
            game,
            players,
            resigned: None,
            hint: Hint::None,
            message: Message { text: HELP.into(), is_error: false },
            asking: None,
            saved: None,
            unsaved: false,
            quit: false,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn players(&self) -> Players {
        self.players
    }

    pub fn message(&self) -> &Message {
        &self.message
    }

    pub fn take_message(&mut self) -> Message {
        std::mem::take(&mut self.message)
    }

    pub fn hint(&self) -> Option<Point> {
        if let Hint::Given(point) = self.hint { Some(point) } else { None }
    }

    pub fn is_forbidden(&self, point: Point) -> bool {
        self.result().is_none() && self.game.foul(point).is_some()
    }

    pub fn is_asking(&self) -> bool {
        self.asking.is_some()
    }

    pub fn has_quit(&self) -> bool {
        self.quit
    }

    /// The words worth offering now.
    pub fn menu(&self) -> &'static [&'static str] {
        match self.asking {
            Some(_) => &["yes", "no"],
            None => &["undo", "hint", "resign", "new", "save", "load", "quit"],
        }
    }

    /// How the game ended, in words; `None` while it goes on.
    pub fn result(&self) -> Option<String> {
        let resignation = self.resigned.map(|side| format!("{} wins by resignation", !side));
        resignation.or_else(|| self.game.outcome().map(|outcome| outcome.to_string()))
    }

    /// The result, or whose turn it is.
    pub fn status(&self) -> String {
        let side = self.game.side_to_move();
        capitalised(self.result().unwrap_or_else(|| match self.task() {
            Some(Task::Move) => format!("{side} is thinking"),
            Some(Task::Hint) => "looking for a hint".into(),
            None => format!("{side} to move"),
        }))
    }

    pub fn record(&self) -> Record {
        let played = Record::from(&self.game);
        let resignation = |side: Side| Ending { winner: Some(!side), reason: "resignation".into() };
        Record {
            names: Side::BOTH.map(|side| self.players.name(side)),
            ending: self.resigned.map(resignation).or(played.ending),
            ..played
        }
    }

    pub fn task(&self) -> Option<Task> {
        if self.result().is_some() {
            None
        } else if !self.players.is_person(self.game.side_to_move()) {
            Some(Task::Move)
        } else {
            (self.hint == Hint::Wanted).then_some(Task::Hint)
        }
    }

    /// Takes the engine's answer to the current [`task`](Self::task).
    pub fn receive(&mut self, point: Point) -> Result<(), GameError> {
        let text = if self.task() == Some(Task::Hint) {
            self.hint = Hint::Given(point);
            format!("Hint: {point}.")
        } else {
            self.place(point)?
        };
        // A question, or the answer to a command given meanwhile, stays to be read.
        if matches!(self.message.text.as_str(), "" | STILL_THINKING) {
            self.message = Message { text, is_error: false };
        }
        Ok(())
    }

    /// Acts on a typed line. A refused one changes nothing but the message.
    pub fn enter(&mut self, line: &str) {
        let result = match (self.asking.take(), line.trim().to_lowercase().as_str()) {
            (Some(command), "y" | "yes") => self.obey(command),
            (Some(_), "" | "n" | "no") => Ok("Cancelled.".into()),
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
                format!("{} exists. Replace it?", path.display())
            }
            _ => return self.obey(command),
        };
        self.asking = Some(command);
        Ok(format!("{question} Type yes or no."))
    }

    fn obey(&mut self, command: Command) -> anyhow::Result<String> {
        match command {
            Command::Play(point) => self.play(point),
            Command::Undo => self.undo(),
            Command::Hint => self.check_turn().map(|()| self.want_hint()),
            Command::Resign => self.resign(),
            Command::New => {
                *self = Self::new(Game::new(self.game.size(), self.game.rule()), self.players);
                Ok("New game.".into())
            }
            Command::Save(path) => self.save(path),
            Command::Load(path) => {
                *self = Self::new(files::load(&path, &self.game)?, self.players);
                Ok(format!("Loaded {}.", path.display()))
            }
            Command::Help => Ok(HELP.into()),
            Command::Quit => {
                self.quit = true;
                Ok(String::new())
            }
        }
    }

    fn check_turn(&self) -> anyhow::Result<()> {
        ensure!(self.result().is_none(), "the game is over: undo, or start a new one");
        ensure!(self.task() != Some(Task::Move), STILL_THINKING);
        Ok(())
    }

    fn play(&mut self, point: Point) -> anyhow::Result<String> {
        self.check_turn()?;
        if let Some(foul) = self.game.foul(point) {
            bail!("{point} is forbidden to black: {foul}");
        }
        self.place(point)?;
        Ok(String::new())
    }

    /// Plays for either player, and returns the move in words.
    fn place(&mut self, point: Point) -> Result<String, GameError> {
        let side = self.game.side_to_move();
        self.game.play(point)?;
        (self.hint, self.unsaved) = (Hint::None, true);
        Ok(capitalised(format!("{side} plays {point}.")))
    }

    fn want_hint(&mut self) -> String {
        self.hint = Hint::Wanted;
        String::new()
    }

    /// Takes back a resignation, or else the latest move of a person and the engine's reply.
    fn undo(&mut self) -> anyhow::Result<String> {
        if self.resigned.take().is_some() {
            return Ok("Took back the resignation.".into());
        }
        let by_person = |&point: &Point| matches!(self.game.at(point), Cell::Stone(side) if self.players.is_person(side));
        let Some(kept) = self.game.moves().iter().rposition(by_person) else {
            bail!("there is no move of yours to take back");
        };
        let taken: Vec<String> = self.game.moves()[kept..].iter().map(Point::to_string).collect();
        for _ in &taken {
            self.game.undo();
        }
        self.hint = Hint::None;
        Ok(format!("Took back {}.", taken.join(" and ")))
    }

    fn resign(&mut self) -> anyhow::Result<String> {
        ensure!(self.result().is_none(), GameError::Over);
        self.resigned = self.players.only_person().or(Some(self.game.side_to_move()));
        self.hint = Hint::None;
        Ok("Type undo to play on, or new for another game.".into())
    }

    fn save(&mut self, path: Option<PathBuf>) -> anyhow::Result<String> {
        let path = path.unwrap_or_else(|| files::default_path(self.saved.as_ref()));
        self.saved = Some(files::save(&path, &self.record())?);
        self.unsaved = false;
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
