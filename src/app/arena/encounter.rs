//! One game between two brains, refereed.

use std::mem;
use std::time::Duration;

use super::driver::{Brain, BrainError, Evaluation};
use super::played::{Ending, GameResult, Played};
use super::process::Entry;
use super::schedule::Fixture;
use crate::game::{Game, Outcome, Point, Side};
use crate::opening::{Action, Opening};

/// A game in progress.
pub struct Encounter {
    game: Game,
    /// Black's and white's. Until an opening rule settles the colours, the opener counts as black.
    seats: [Seat; 2],
    /// The side whose brain was last asked something. It is the one that forfeits if that fails.
    asked: Side,
    opening: usize,
    /// The opening rule's state, if there is one.
    ruled: Option<Opening>,
    times_ms: Vec<u64>,
    evaluations: Vec<Option<Evaluation>>,
}

pub struct Seat {
    /// An index into the plan's players.
    pub player: usize,
    pub brain: Brain,
}

/// A game that has just ended.
pub struct Finished {
    pub played: Played,
    /// Both conversations in the order of time, if they were asked for or there was a forfeit.
    pub log: Option<String>,
}

impl Encounter {
    /// A game that goes on from `opening`.
    pub fn new(opening: Game, ruled: Option<Opening>, seats: [Seat; 2]) -> Self {
        let stones = opening.moves().len();
        let (times_ms, evaluations) = (vec![0; stones], vec![None; stones]);
        Self {
            game: opening,
            seats,
            asked: Side::Black,
            opening: stones,
            ruled,
            times_ms,
            evaluations,
        }
    }

    /// Plays to the end. `None` if the match was stopped first.
    pub fn play(mut self, fixture: Fixture, keep_log: bool) -> anyhow::Result<Option<Finished>> {
        let (winner, ending, reason) = match self.play_out() {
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
        let log = (keep_log || offender.is_some()).then(|| self.log());
        let played = Played {
            game: fixture.game,
            black: self.seats[0].player,
            white: self.seats[1].player,
            result: GameResult::won_by(winner),
            ending,
            reason,
            moves: self.game.moves().to_vec(),
            opening: self.opening,
            actions: self.ruled.map(|opening| opening.actions().to_vec()).unwrap_or_default(),
            thinking: self.seats.each_ref().map(|seat| seat.brain.thinking()),
            evaluations: self.evaluations,
            times_ms: self.times_ms,
        };
        Ok(Some(Finished { played, log }))
    }

    fn play_out(&mut self) -> Result<Outcome, BrainError> {
        let (size, rule) = (self.game.size(), self.game.rule());
        for side in Side::BOTH {
            self.asked = side;
            self.seats[side as usize].brain.start(size, rule)?;
        }
        self.lay_opening()?;
        loop {
            if let Some(outcome) = self.game.outcome() {
                return Ok(outcome);
            }
            self.asked = self.game.side_to_move();
            let answer = self.seats[self.asked as usize].brain.ask_move(&self.game)?;
            self.place(answer.point, answer.time, answer.evaluation)?;
        }
    }

    /// Has the players act until the opening rule is satisfied. The seats follow each swap.
    fn lay_opening(&mut self) -> Result<(), BrainError> {
        while let Some(mut opening) = self.ruled.clone().filter(|it| it.step().is_some()) {
            self.asked = opening.side_of(opening.turn());
            let brain = &mut self.seats[self.asked as usize].brain;
            let (actions, next_move, mut time) = brain.ask_opening(&opening)?;
            for action in actions {
                let refused = opening.apply(action).err().zip(action.point());
                if let Some((refusal, Point { x, y })) = refused {
                    let brain = &mut self.seats[self.asked as usize].brain;
                    return Err(brain.illegal(format!("played {x},{y}, but {refusal}")));
                }
                self.ruled = Some(opening.clone());
                if action == Action::Swap {
                    self.seats.reverse();
                    self.asked = !self.asked;
                }
                self.lay(action.stone(), &mut time)?;
            }
            self.lay(next_move, &mut time)?;
        }
        Ok(())
    }

    /// Places a stone of the opening. The first stone of a turn is charged with all of its `time`.
    fn lay(&mut self, stone: Option<Point>, time: &mut Duration) -> Result<(), BrainError> {
        let Some(point) = stone else { return Ok(()) };
        self.place(point, mem::take(time), Evaluation::default())?;
        self.opening += 1;
        Ok(())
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
