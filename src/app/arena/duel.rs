//! One game between two brains, refereed.

use std::mem;
use std::time::Duration;

use super::plan::Fixture;
use super::played::{Cause, Ending, GameResult, Played};
use super::seat::{Failure, Seat};
use crate::game::{Game, Outcome, Point, Side};

/// A game in progress.
pub struct Duel<'a> {
    game: Game,
    /// Black's brain and white's. Until Swap2 settles the colours, the opener counts as black.
    seats: [Seat<'a>; 2],
    /// The side whose brain was last asked something, and so answers for a failure.
    asked: Side,
    opening: usize,
    times_ms: Vec<u64>,
}

impl<'a> Duel<'a> {
    /// A game that goes on from `opening`.
    pub fn new(opening: Game, seats: [Seat<'a>; 2]) -> Self {
        let stones = opening.moves().len();
        let times_ms = vec![0; stones];
        Self { game: opening, seats, asked: Side::Black, opening: stones, times_ms }
    }

    /// Plays to the end. `None` if the match was stopped first.
    pub fn play(mut self, fixture: Fixture, swap2: bool) -> Option<Played> {
        let (winner, ending, reason) = match self.play_out(swap2) {
            Ok(outcome) => {
                let ending = match outcome {
                    Outcome::Five(_) => Ending::Five,
                    Outcome::Foul(_) => Ending::Foul,
                    Outcome::Draw => Ending::Draw,
                };
                (outcome.winner(), ending, outcome.to_string())
            }
            Err(Failure::Forfeit(cause, what)) => {
                let reason = format!("{} forfeits: it {what}", self.asked);
                (Some(!self.asked), Ending::Forfeit(cause), reason)
            }
            Err(Failure::Stopped) => return None,
        };
        let [black, white] = self.seats.each_ref().map(Seat::player);
        let offender = matches!(ending, Ending::Forfeit(_)).then_some(self.asked);
        for side in Side::BOTH.into_iter().filter(|&side| Some(side) != offender) {
            self.seats[side as usize].dismiss();
        }
        Some(Played {
            game: fixture.game,
            black,
            white,
            result: GameResult::won_by(winner),
            ending,
            reason,
            moves: self.game.moves().to_vec(),
            opening: self.opening,
            thinking: self.seats.each_ref().map(Seat::thinking),
            times_ms: mem::take(&mut self.times_ms),
        })
    }

    fn play_out(&mut self, swap2: bool) -> Result<Outcome, Failure> {
        for side in Side::BOTH {
            self.asked = side;
            self.seats[side as usize].start(&self.game)?;
        }
        self.seats[0].pause_after_start()?;
        if swap2 {
            self.swap2()?;
        }
        loop {
            if let Some(outcome) = self.game.outcome() {
                return Ok(outcome);
            }
            self.asked = self.game.side_to_move();
            let (point, time) = self.seats[self.asked as usize].ask_move(&self.game)?;
            self.place(point, time)?;
        }
    }

    /// Lays the opening and settles the colours.
    fn swap2(&mut self) -> Result<(), Failure> {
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
    fn swap2_step(&mut self, asked: Side, allowed: &[usize]) -> Result<usize, Failure> {
        self.asked = asked;
        let (points, mut time) = self.seats[asked as usize].ask_swap2(&self.game, allowed)?;
        for &point in &points {
            self.place(point, mem::take(&mut time))?;
            self.opening += 1;
        }
        Ok(points.len())
    }

    fn place(&mut self, point: Point, time: Duration) -> Result<(), Failure> {
        self.game.play(point).map_err(|error| {
            Failure::Forfeit(Cause::Illegal, format!("played {},{}, but {error}", point.x, point.y))
        })?;
        self.times_ms.push(time.as_millis() as u64);
        Ok(())
    }
}
