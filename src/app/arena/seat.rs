//! One brain in one game: what it is told, how its answers are read, and its clock.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::plan::{Plan, Player};
use super::played::{Cause, Thinking};
use super::process::{Heard, MAX_OUTPUT, Process};
use crate::app::protocol::{Command, Info, Reply};
use crate::game::{Game, Point};
use crate::text::{printable, quote};

/// The match clock of a player that has none: some brains overrun their turn unless they get one.
const ENDLESS: Duration = Duration::from_millis(100_000_000);
/// The most lines that may come before an answer.
const MAX_CHATTER: usize = 50_000;
/// How often a wait looks whether the match was stopped.
const STOP_CHECK: Duration = Duration::from_millis(50);

/// Allowances for slow or touchy brains, none of which is on the clock.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// The time from START to OK.
    pub start_limit: Duration,
    pub start_pause: Duration,
    pub move_pause: Duration,
}

/// Why a game cannot go on.
pub enum Failure {
    /// With what the brain did, to follow "it".
    Forfeit(Cause, String),
    Stopped,
}

pub struct Seat<'a> {
    process: Process,
    /// A place in [`Plan::players`].
    place: usize,
    player: &'a Player,
    seed: u64,
    tolerance: Duration,
    pace: Pace,
    stop: &'a AtomicBool,
    /// Whether the brain knows every stone but the last, so that TURN will do.
    follows_game: bool,
    thinking: Thinking,
}

impl<'a> Seat<'a> {
    pub fn new(
        process: Process,
        plan: &'a Plan,
        game: u64,
        place: usize,
        pace: Pace,
        stop: &'a AtomicBool,
    ) -> Self {
        Self {
            process,
            place,
            player: &plan.players[place],
            seed: plan.brain_seed(game, place),
            tolerance: Duration::from_millis(plan.tolerance_ms),
            pace,
            stop,
            follows_game: false,
            thinking: Thinking::default(),
        }
    }

    pub fn player(&self) -> usize {
        self.place
    }

    pub fn thinking(&self) -> Thinking {
        self.thinking
    }

    /// Sends START and the settings. ABOUT is never sent, as some brains do not answer it.
    pub fn start(&mut self, game: &Game) -> Result<(), Failure> {
        let is_ok = |reply: &Reply| *reply == Reply::Ok;
        self.ask(Command::Start(game.size()), self.pace.start_limit, is_ok)?;

        let limits = [
            Info::Rule(game.rule().code()),
            Info::TimeoutTurn(Duration::from_millis(self.player.turn_ms)),
            Info::TimeoutMatch(self.match_time().unwrap_or(ENDLESS)),
        ];
        let seed = (!self.player.has_own_seed()).then_some(Info::Seed(self.seed));
        let keys = self.player.info.clone().into_iter().map(|(key, value)| Info::Other(key, value));
        for info in limits.into_iter().chain(seed).chain(keys) {
            self.process.send(Command::Info(info));
        }
        Ok(())
    }

    pub fn pause_after_start(&self) -> Result<(), Failure> {
        self.pause(self.pace.start_pause)
    }

    /// The brain's move, not yet checked against the board, and the time that it took.
    pub fn ask_move(&mut self, game: &Game) -> Result<(Point, Duration), Failure> {
        let request = match game.moves().last() {
            None => Command::Begin,
            Some(&last) if self.follows_game => Command::Turn(last),
            Some(_) => Command::board(game.moves()),
        };
        self.follows_game = true;
        let (reply, time) = self.think(request)?;
        if let Reply::Move(point) = reply {
            return Ok((point, time));
        }
        let point = suggestion(&reply).ok_or_else(|| wrong_answer(&reply, "a move"))?;
        self.process.send(Command::Play(point));
        Ok((point, time))
    }

    /// One of the `allowed` numbers of stones, where SWAP is none, and the time that they took.
    pub fn ask_swap2(
        &mut self,
        game: &Game,
        allowed: &[usize],
    ) -> Result<(Vec<Point>, Duration), Failure> {
        let (reply, time) = self.think(Command::Swap2Board(game.moves().to_vec()))?;
        let points = match &reply {
            Reply::Swap => Some(Vec::new()),
            Reply::Move(point) => Some(vec![*point]),
            Reply::Stones(points) => Some(points.clone()),
            _ => None,
        };
        let points = points.filter(|points| allowed.contains(&points.len()));
        Ok((points.ok_or_else(|| wrong_answer(&reply, "a step of Swap2"))?, time))
    }

    /// Lets the brain end in good order.
    pub fn dismiss(&mut self) {
        self.process.send(Command::End);
        self.process.hang_up();
    }

    fn match_time(&self) -> Option<Duration> {
        self.player.match_ms.map(Duration::from_millis)
    }

    /// Asks on the clock.
    fn think(&mut self, request: Command) -> Result<(Reply, Duration), Failure> {
        self.pause(self.pace.move_pause)?;
        let used = Duration::from_micros(self.thinking.total_us);
        let mut limit = Duration::from_millis(self.player.turn_ms) + self.tolerance;
        let mut time_left = ENDLESS;
        if let Some(match_time) = self.match_time() {
            time_left = match_time.saturating_sub(used);
            // The tolerance is granted once, not for every move made on an empty clock.
            limit = limit.min((match_time + self.tolerance).saturating_sub(used));
        }
        let request = format!("{}\n{request}", Command::Info(Info::TimeLeft(time_left)));
        let (reply, time) = self.ask(request, limit, is_play)?;
        let micros = time.as_micros() as u64;
        self.thinking.add(Thinking { moves: 1, total_us: micros, longest_us: micros });
        Ok((reply, time))
    }

    /// Sends `request`, and waits up to `limit` for a reply that `is_answer`.
    ///
    /// Other lines lose the game only if no answer follows: sound brains print banners,
    /// an ERROR for an INFO key that they do not know, and messages broken over two lines.
    fn ask(
        &mut self,
        request: impl Display,
        limit: Duration,
        is_answer: impl Fn(&Reply) -> bool,
    ) -> Result<(Reply, Duration), Failure> {
        let asked = Instant::now();
        self.process.send(request);
        let (mut chatter, mut stray) = (0, None);
        while chatter <= MAX_CHATTER {
            self.check_stop()?;
            let left = limit.saturating_sub(asked.elapsed());
            match self.process.listen(left.min(STOP_CHECK)) {
                Heard::Line(line, arrived) if arrived.duration_since(asked) <= limit => {
                    chatter += 1;
                    match Reply::parse(&line) {
                        Reply::Message(_) | Reply::Debug(_) => {}
                        _ if line.trim().is_empty() => {}
                        reply if is_answer(&reply) => {
                            return Ok((reply, arrived.duration_since(asked)));
                        }
                        _ => stray = Some(line),
                    }
                }
                Heard::Nothing if !left.is_zero() => {}
                Heard::Line(..) | Heard::Nothing => return Err(self.overdue(limit, stray)),
                Heard::Closed => return Err(self.gone()),
                Heard::TooMuch => return Err(flood(format!("{} MiB in a game", MAX_OUTPUT >> 20))),
            }
        }
        Err(flood(format!("{MAX_CHATTER} lines without an answer")))
    }

    fn overdue(&mut self, limit: Duration, stray: Option<String>) -> Failure {
        // A descendant may hold the output open after the brain has died.
        if self.process.exit_status().is_some() {
            return self.gone();
        }
        let late = format!("gave no answer within {} ms", limit.as_millis());
        match stray {
            Some(line) => {
                Failure::Forfeit(Cause::Nonsense, format!("said {} and {late}", quote(&line)))
            }
            None => Failure::Forfeit(Cause::Time, late),
        }
    }

    fn gone(&mut self) -> Failure {
        let (status, last_words) = self.process.post_mortem();
        let how = status.map_or("closed its output".into(), |status| format!("ended ({status})"));
        let why = last_words.map(|line| format!(", saying \"{}\"", printable(&line)));
        Failure::Forfeit(Cause::Exit, how + &why.unwrap_or_default())
    }

    fn pause(&self, length: Duration) -> Result<(), Failure> {
        let end = Instant::now() + length;
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            self.check_stop()?;
            thread::sleep(left.min(STOP_CHECK));
        }
        Ok(())
    }

    fn check_stop(&self) -> Result<(), Failure> {
        if self.stop.load(Ordering::Relaxed) { Err(Failure::Stopped) } else { Ok(()) }
    }
}

/// The point of `SUGGEST x,y`, a move that the brain waits to have confirmed.
fn suggestion(reply: &Reply) -> Option<Point> {
    let Reply::Other(line) = reply else { return None };
    match Reply::parse(line.to_ascii_uppercase().strip_prefix("SUGGEST ")?) {
        Reply::Move(point) => Some(point),
        _ => None,
    }
}

/// Whether the brain means this as its turn, be it legal or not.
fn is_play(reply: &Reply) -> bool {
    matches!(reply, Reply::Move(_) | Reply::Stones(_) | Reply::Swap)
        || suggestion(reply).is_some()
        || is_off_every_board(reply)
}

/// Whether it is a move, such as `-1,-1`, that no [`Point`] can hold.
fn is_off_every_board(reply: &Reply) -> bool {
    let Reply::Other(line) = reply else { return false };
    let is_number = |text: &str| text.trim().parse::<i64>().is_ok();
    line.split_once(',').is_some_and(|(x, y)| is_number(x) && is_number(y))
}

fn wrong_answer(reply: &Reply, due: &str) -> Failure {
    let line = reply.to_string();
    if is_off_every_board(reply) {
        return Failure::Forfeit(Cause::Illegal, format!("played {line}, which is off the board"));
    }
    Failure::Forfeit(Cause::Nonsense, format!("said {} where {due} was due", quote(&line)))
}

fn flood(limit: String) -> Failure {
    Failure::Forfeit(Cause::Flood, format!("printed over {limit}"))
}
