//! One game between two brains, refereed.

use std::mem;
use std::time::Duration;

use super::driver::{Brain, BrainError, Evaluation};
use super::played::{Ending, GameResult, Played};
use super::process::Entry;
use super::schedule::Fixture;
use crate::game::{Game, Outcome, Point, Side};

/// A game in progress.
pub struct Encounter {
    game: Game,
    /// Black's and white's. Until an opening rule settles the colours, the opener counts as black.
    seats: [Seat; 2],
    /// The side whose brain was last asked something, and so answers for a failure.
    asked: Side,
    opening: usize,
    times_ms: Vec<u64>,
    evaluations: Vec<Option<Evaluation>>,
}

pub struct Seat {
    /// A place among the plan's players.
    pub player: usize,
    pub brain: Brain,
}

/// A game that has just ended.
pub struct Finished {
    pub played: Played,
    /// Both conversations in the order of time, if they were asked for or there was a forfeit.
    pub log: Option<String>,
}

/// How a game is conducted.
#[derive(Clone, Copy)]
pub struct Conduct {
    pub swap2: bool,
    pub start_pause: Duration,
    pub keep_log: bool,
}

impl Encounter {
    /// A game that goes on from `opening`.
    pub fn new(opening: Game, seats: [Seat; 2]) -> Self {
        let stones = opening.moves().len();
        let (times_ms, evaluations) = (vec![0; stones], vec![None; stones]);
        Self { game: opening, seats, asked: Side::Black, opening: stones, times_ms, evaluations }
    }

    /// Plays to the end. `None` if the match was stopped first.
    pub fn play(mut self, fixture: Fixture, conduct: Conduct) -> anyhow::Result<Option<Finished>> {
        let (winner, ending, reason) = match self.play_out(conduct) {
            Ok(outcome) => {
                let ending = match outcome {
                    Outcome::Five(_) => Ending::Five,
                    Outcome::Foul(_) => Ending::Foul,
                    Outcome::Draw => Ending::Draw,
                };
                (outcome.winner(), ending, outcome.to_string())
            }
            Err(BrainError::Forfeit(forfeit)) => {
                let reason = format!("{} forfeits: {forfeit}", self.asked);
                (Some(!self.asked), Ending::Forfeit(forfeit.cause), reason)
            }
            Err(BrainError::Stopped) => return Ok(None),
            Err(error) => return Err(error.into()),
        };
        let offender = matches!(ending, Ending::Forfeit(_)).then_some(self.asked);
        for side in Side::BOTH.into_iter().filter(|&side| Some(side) != offender) {
            self.seats[side as usize].brain.end();
        }
        if self.evaluations.iter().all(Option::is_none) {
            self.evaluations.clear();
        }
        let log = (conduct.keep_log || offender.is_some()).then(|| self.log());
        let played = Played {
            game: fixture.game,
            black: self.seats[0].player,
            white: self.seats[1].player,
            result: GameResult::won_by(winner),
            ending,
            reason,
            moves: self.game.moves().to_vec(),
            opening: self.opening,
            thinking: self.seats.each_ref().map(|seat| seat.brain.thinking()),
            evaluations: self.evaluations,
            times_ms: self.times_ms,
        };
        Ok(Some(Finished { played, log }))
    }

    fn play_out(&mut self, conduct: Conduct) -> Result<Outcome, BrainError> {
        let (size, rule) = (self.game.size(), self.game.rule());
        for side in Side::BOTH {
            self.asked = side;
            self.seats[side as usize].brain.start(size, rule)?;
        }
        self.seats[0].brain.pause(conduct.start_pause)?;
        if conduct.swap2 {
            self.swap2()?;
        }
        loop {
            if let Some(outcome) = self.game.outcome() {
                return Ok(outcome);
            }
            self.asked = self.game.side_to_move();
            let answer = self.seats[self.asked as usize].brain.ask_move(&self.game)?;
            self.place(answer.point, answer.time, answer.evaluation)?;
        }
    }

    /// Lays the opening and settles the colours.
    fn swap2(&mut self) -> Result<(), BrainError> {
        self.swap2_step(Side::Black, &[3])?;
        // The second player takes black, plays white's stone, or adds two and leaves the choice.
        let opener_is_white = match self.swap2_step(Side::White, &[0, 1, 2])? {
            0 => true,
            1 => false,
            _ => self.swap2_step(Side::Black, &[0, 1])? == 1,
        };
        if opener_is_white {
            self.seats.reverse();
        }
        Ok(())
    }

    /// Asks for one of the `allowed` numbers of stones, where SWAP is none, and returns how many.
    fn swap2_step(&mut self, asked: Side, allowed: &[usize]) -> Result<usize, BrainError> {
        self.asked = asked;
        let (points, mut time) = self.seats[asked as usize].brain.ask_swap2(&self.game, allowed)?;
        for &point in &points {
            self.place(point, mem::take(&mut time), Evaluation::default())?;
            self.opening += 1;
        }
        Ok(points.len())
    }

    fn place(&mut self, point: Point, time: Duration, said: Evaluation) -> Result<(), BrainError> {
        let brain = &mut self.seats[self.asked as usize].brain;
        let illegal = |error| brain.illegal(format!("played {},{}, but {error}", point.x, point.y));
        self.game.play(point).map_err(illegal)?;
        self.times_ms.push(time.as_millis() as u64);
        self.evaluations.push(Some(said).filter(|said| !said.is_empty()));
        Ok(())
    }

    fn log(&self) -> String {
        let mut lines: Vec<(Entry, Side)> = Vec::new();
        for (seat, side) in self.seats.iter().zip(Side::BOTH) {
            lines.extend(seat.brain.transcript().into_iter().map(|entry| (entry, side)));
        }
        lines.sort_by_key(|(entry, _)| entry.at);
        lines.iter().map(|(entry, side)| entry.log_line(lines[0].0.at, &side.to_string())).collect()
    }
}
