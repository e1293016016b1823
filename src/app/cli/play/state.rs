//! A game being played, and what each command does to it. It knows nothing of the terminal.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::command::{Command, HELP};
use super::files::{Files, OTHER_GAMES};
use super::guide;
use super::session::Session;
use crate::app::cli::input::encoding_note;
use crate::opening::Action;
use crate::session::document::Edit;
use crate::text::Printable;
use crate::{Difficulty, Game, GameError, Point, Rule};

const STILL_THINKING: &str = "wuzi is still thinking: Esc makes it move now";

/// What the engine is asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Move,
    Hint,
    Review,
}

/// The result of a [`Job`].
pub enum Answer {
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

/// What the person has asked the engine for in this position, and its answers.
#[derive(Default)]
struct Advice {
    wanted: Option<Job>,
    hint: Option<Point>,
    remarks: VecDeque<String>,
}

/// A question that the next line answers.
enum Question {
    /// Whether to obey a command that would lose something.
    Confirm(Command),
    /// Which rule to load this file under.
    Rule(PathBuf),
}

pub struct State {
    /// Whether a person is typing. A script is not asked for a rule, since it does not expect that.
    pub is_interactive: bool,
    session: Session,
    version: u64,
    advice: Advice,
    message: Message,
    asking: Option<Question>,
    files: Files,
    /// Whether stones have been played since the game was started, loaded or saved.
    unsaved: bool,
    /// Why the latest save has not happened, unless the person said no to it.
    failed_save: Option<String>,
    quit: bool,
}

impl State {
    pub fn new(session: Session, files: Files) -> Self {
        let mut state = Self {
            is_interactive: false,
            session,
            version: 0,
            advice: Advice::default(),
            message: Message::default(),
            asking: None,
            files,
            unsaved: false,
            failed_save: None,
            quit: false,
        };
        state.message.text = state.instruction().unwrap_or(HELP.into());
        state
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn game(&self) -> &Game {
        self.session.game()
    }

    /// A number that changes whenever the session does.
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
    pub fn take_remarks(&mut self) -> VecDeque<String> {
        std::mem::take(&mut self.advice.remarks)
    }

    pub fn has_remarks(&self) -> bool {
        !self.advice.remarks.is_empty()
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

    /// The commands that the menu lists now.
    pub fn menu(&self) -> Vec<&'static str> {
        let extras = match self.session.opening() {
            _ if matches!(self.asking, Some(Question::Rule(_))) => {
                return Rule::all().map(Rule::name).collect();
            }
            _ if self.is_asking() => return vec!["yes", "no"],
            Some(opening) => guide::choices(opening),
            None => &["redo", "review"],
        };
        let resign = if extras.len() > 2 { &[][..] } else { &["resign"] };
        [&["undo", "hint"], resign, &["new", "save", "load", "quit"], extras].concat()
    }

    /// How the game ended, in words; `None` while it goes on.
    pub fn result(&self) -> Option<String> {
        self.session.result()
    }

    /// The result, or whose turn it is.
    pub fn status(&self) -> String {
        let side = self.session.side_to_act();
        capitalised(match (self.job(), self.result()) {
            (Some(Job::Move), _) => format!("{side} is thinking"),
            (Some(Job::Hint), _) => "looking for a hint".into(),
            (Some(Job::Review), _) => "reviewing; Esc stops".into(),
            (None, _) if self.has_remarks() => "type review for more".into(),
            (None, Some(result)) => result,
            (None, None) if self.session.opening().is_some() => format!("{side}'s player to act"),
            (None, None) => format!("{side} to move"),
        })
    }

    pub fn job(&self) -> Option<Job> {
        let is_due = self.result().is_none() && !self.session.is_persons_turn();
        if is_due { Some(Job::Move) } else { self.advice.wanted }
    }

    /// Takes what the engine has for the current [`job`](Self::job).
    pub fn receive(&mut self, answer: Answer) -> anyhow::Result<()> {
        self.advice.wanted = None;
        let text = match answer {
            Answer::Turn(actions) => self.take_engines_turn(&actions)?,
            Answer::Hint(point, text) => {
                self.advice.hint = point;
                text
            }
            Answer::Review(remarks) => {
                self.advice.remarks = remarks.into();
                self.advice.remarks.pop_front().unwrap_or_default()
            }
        };
        // Do not overwrite a question, or the answer to a command that was typed during the search.
        let is_about_opening =
            self.session.document.tree().opening_rule().is_some() && !self.is_asking();
        if matches!(self.message.text.as_str(), "" | STILL_THINKING) || is_about_opening {
            self.message = Message { text, is_error: false };
        }
        Ok(())
    }

    /// Acts on a typed line. A refused one changes nothing but the message.
    pub fn enter(&mut self, line: &str) {
        let result = match (self.asking.take(), line.trim().to_lowercase().as_str()) {
            (Some(Question::Confirm(command)), "y" | "yes") => self.obey(command),
            (Some(Question::Rule(path)), name) if let Ok(rule) = name.parse() => {
                self.load(&path, Some(rule))
            }
            (Some(question), "" | "n" | "no") => {
                let is_save = matches!(question, Question::Confirm(Command::Save(_)));
                self.failed_save.take_if(|_| is_save);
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
            Command::Save(Some(path))
                if let Some(question) = self.files.question(path, &self.session.record(path)) =>
            {
                self.failed_save = Some(format!("{path:?} exists, and replacing it needs a yes"));
                question
            }
            _ => return self.obey(command),
        };
        self.asking = Some(Question::Confirm(command));
        Ok(format!("{question} Type yes or no."))
    }

    fn obey(&mut self, command: Command) -> anyhow::Result<String> {
        let said = match command {
            Command::Point(name) => {
                let point = self.session.origin().turn(name, self.game().size());
                self.act(Action::Place(point))?
            }
            Command::Act(action) => self.act(action)?,
            Command::Take(side) => {
                self.act(self.session.opening().map_or(Action::Stay, |it| it.action_taking(side)))?
            }
            Command::Undo => format!("Took back {}.", self.session.undo()?),
            Command::Redo => {
                ensure!(self.session.redo(), "there is nothing to redo");
                "Played again.".into()
            }
            Command::New => {
                self.begin(self.session.restarted(self.files.options())?, None);
                "New game.".into()
            }
            Command::Load(path) => return self.load(&path, None),
            Command::Hint => return self.check_turn().map(|()| self.want(Job::Hint)),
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

    /// Drops the advice for the earlier position, and adds the next instruction to what was `said`.
    fn after_change(&mut self, said: String) -> String {
        (self.version, self.advice) = (self.version + 1, Advice::default());
        format!("{said} {}", self.instruction().unwrap_or_default()).trim().to_owned()
    }

    fn instruction(&self) -> Option<String> {
        guide::instruction(&self.session)
            .filter(|_| self.job().is_none() && self.result().is_none())
    }

    /// Leaves this game for `session`, which is the first game in `source` if that is given.
    fn begin(&mut self, session: Session, source: Option<&Path>) {
        let files = Files::new(self.files.options(), source.map(|path| (path, 0)));
        let Self { is_interactive, version, .. } = *self;
        let failed_save = self.failed_save.take();
        *self = Self { is_interactive, version, failed_save, ..Self::new(session, files) };
    }

    fn check_turn(&self) -> anyhow::Result<()> {
        ensure!(self.result().is_none(), "the game is over: undo, or start a new one");
        ensure!(self.job() != Some(Job::Move), STILL_THINKING);
        Ok(())
    }

    fn act(&mut self, action: Action) -> anyhow::Result<String> {
        self.check_turn()?;
        let was_ruled = self.session.opening().is_some();
        self.session.edit(Edit::Act(action))?;
        self.unsaved = true;
        Ok(self.end_of_opening(was_ruled).trim().to_owned())
    }

    fn take_engines_turn(&mut self, actions: &[Action]) -> anyhow::Result<String> {
        let (side, was_ruled) = (self.session.side_to_act(), self.session.opening().is_some());
        actions.iter().try_for_each(|&action| self.session.edit(Edit::Act(action)))?;
        self.unsaved = true;
        let said = match actions {
            &[Action::Place(point)] if !was_ruled => {
                format!("{side} plays {}.", self.session.name(point))
            }
            _ => format!("wuzi {}.", Action::describe(actions, |point| self.session.name(point))),
        };
        let said = if was_ruled { said + &self.end_of_opening(true) } else { capitalised(said) };
        Ok(self.after_change(said))
    }

    fn end_of_opening(&self, was_ruled: bool) -> String {
        match (was_ruled && self.session.opening().is_none(), self.session.persons_side()) {
            (true, Some(side)) => format!(" The opening is over, and you play {side}."),
            (true, None) => " The opening is over.".into(),
            (false, _) => String::new(),
        }
    }

    fn want(&mut self, job: Job) -> String {
        self.advice.wanted = Some(job);
        String::new()
    }

    fn review(&mut self) -> anyhow::Result<String> {
        ensure!(self.job() != Some(Job::Move), STILL_THINKING);
        Ok(self.advice.remarks.pop_front().unwrap_or_else(|| self.want(Job::Review)))
    }

    fn set_difficulty(&mut self, difficulty: Difficulty) -> anyhow::Result<String> {
        self.session.opponent.as_mut().context("two people are playing")?.difficulty = difficulty;
        self.version += 1;
        Ok(format!("wuzi now plays at {difficulty}."))
    }

    fn resign(&mut self) -> anyhow::Result<String> {
        ensure!(self.result().is_none(), GameError::Over);
        let side = self.session.persons_side().unwrap_or(self.session.side_to_act());
        self.session.edit(Edit::Resign(side))?;
        self.advice = Advice::default();
        Ok("Type undo to play on, review to see why, or new for another game.".into())
    }

    fn save(&mut self, path: Option<PathBuf>) -> anyhow::Result<String> {
        let path = path.unwrap_or_else(|| self.files.default_path());
        let saved = self.files.save(&path, &self.session.record(&path));
        self.failed_save = saved.as_ref().err().map(|error| format!("{error:#}"));
        let warning = saved?.map_or(String::new(), |warning| format!(", but {warning}"));
        self.unsaved = false;
        Ok(format!("Saved to {}{warning}.", path.display()))
    }

    /// Goes on from the first game in `path`. `rule` is the person's answer, if the file names none.
    fn load(&mut self, path: &Path, rule: Option<Rule>) -> anyhow::Result<String> {
        let (current, mut notes) = (self.game().rule(), Vec::new());
        let read = |rule| self.files.load(path, self.session.game(), rule);
        let (mut tree, count) = match read(rule) {
            // A game that names no rule is read as freestyle, which may end it too soon.
            Err(error) if rule.is_none() => {
                let (mut tree, count) = read(Some(current)).or(Err(error))?;
                tree.rule = None;
                (tree, count)
            }
            loaded => loaded?,
        };
        if tree.rule.is_none() && self.is_interactive {
            self.asking = Some(Question::Rule(path.into()));
            let names = Vec::from_iter(Rule::all().map(Rule::name)).join(", ");
            return Ok(format!("{} names no rule. Type one of {names}.", path.display()));
        } else if tree.rule.is_none() {
            notes.push(format!("it names no rule, so {current} is assumed"));
            if current != Rule::default() {
                tree.set_rule(current)?;
            }
        }
        notes.extend(encoding_note(&tree));
        notes.extend((count > 1).then(|| format!("it has {count} games, and {OTHER_GAMES}")));
        let node = tree.end();
        let mut session = Session::new(tree, node)?;
        if let Some((opponent, side)) = self.session.opponent.zip(self.session.persons_side()) {
            session = session.against(opponent.difficulty, side);
        }
        self.begin(session, Some(path));
        let notes = String::from_iter(notes.iter().map(|note| format!("; {note}")));
        Ok(self.after_change(format!("Loaded {}{notes}.", path.display())))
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
