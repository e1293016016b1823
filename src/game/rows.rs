//! The rows that explain a ruling to a player: why a move is a foul, or why a row did not win.

use super::{DIRECTIONS, Game, Point, Rule, renju};

/// Five or more stones in a row that do not win under the game's rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VoidRow {
    /// Its stones, from one end to the other.
    pub stones: Vec<Point>,
    /// True if it is longer than five. Otherwise enemy stones shut it at both ends.
    pub is_overline: bool,
}

impl Game {
    /// The threes, the fours or the overline that make `point` a [foul](Self::foul). Each lists
    /// its stones from one end to the other, `point` among them. Empty if `point` is no foul.
    pub fn foul_rows(&self, point: Point) -> Vec<Vec<Point>> {
        let rows = |foul| renju::foul_rows(&mut self.board().clone(), point, foul);
        self.foul(point).map(rows).unwrap_or_default()
    }

    /// The row that the last move made, if it would have won in freestyle and did not win here.
    pub fn void_row(&self) -> Option<VoidRow> {
        let last = self.turns().last().filter(|_| self.winning_row().is_empty())?;
        let point = last.point.filter(|_| !matches!(self.rule(), Rule::Freestyle | Rule::Renju))?;
        let mut rows = DIRECTIONS.into_iter().map(|line| self.board().row(point, line, last.side));
        let row = rows.find(|row| row.length >= 5)?;
        Some(VoidRow { stones: self.board().points_of(&row), is_overline: row.length > 5 })
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::game::testing::{diagram, random_game};
    use crate::game::{Cell, Foul, Side, Size};
    use crate::random::Generator;

    #[test]
    fn every_foul_is_shown_by_rows_of_its_own_kind() {
        let mut rng = Generator::seed_from_u64(1);
        let mut seen = Vec::new();
        for _ in 0..60 {
            let game = random_game(Size::square(9).unwrap(), Rule::Renju, 44, &mut rng);
            for (point, foul) in game.forbidden_points() {
                let rows = game.foul_rows(point);
                let (least, lengths) = match foul {
                    Foul::DoubleThree => (2, 3..=3),
                    Foul::DoubleFour => (2, 4..=4),
                    Foul::Overline => (1, 6..=9),
                };
                assert!(rows.len() >= least, "{foul} at {point}: {rows:?}");
                for row in rows {
                    assert!(lengths.contains(&row.len()) && row.contains(&point), "{row:?}");
                    let is_black = |&it: &Point| game.at(it) == Cell::Stone(Side::Black);
                    assert!(row.iter().filter(|&&it| it != point).all(is_black), "{row:?}");
                }
                seen.push(foul);
            }
        }
        for foul in [Foul::DoubleThree, Foul::DoubleFour, Foul::Overline] {
            assert!(seen.contains(&foul), "no {foul} was tested");
        }
    }

    #[test]
    fn a_row_that_does_not_win_says_why() {
        let after = |rule, row| {
            let (mut game, marks) = diagram(rule, Side::Black, row);
            game.play(marks[0]).unwrap();
            game.void_row().map(|row| (row.stones.len(), row.is_overline))
        };
        assert_eq!(after(Rule::Standard, ". x x x * x x ."), Some((6, true)));
        assert_eq!(after(Rule::Caro, "o x x * x x o"), Some((5, false)));
        assert_eq!(after(Rule::Caro, "o x x * x x ."), None);
        assert_eq!(after(Rule::Standard, ". x x * x ."), None);
    }
}
