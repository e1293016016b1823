//! Moves that are mirror images of one another, of which an analysis searches only one.

use crate::game::{Game, Point};
use crate::search::Report;

/// Each move that is searched, with the mirror images that it stands for.
#[derive(Default)]
pub struct Twins(Vec<(Point, Vec<Point>)>);

impl Twins {
    /// Leaves one of each set of mirror images in `moves`, and remembers the others.
    pub fn take_from(moves: &mut Vec<Point>, game: &Game) -> Self {
        let (symmetries, mut sets, mut index) = (game.symmetries(), Vec::new(), 0);
        while symmetries.len() > 1
            && let Some(&point) = moves.get(index)
        {
            index += 1;
            let is_image = |other: &mut Point| {
                symmetries.iter().any(|it| it.apply(point, game.size()) == *other)
            };
            sets.push((point, moves.extract_if(index.., is_image).collect()));
        }
        Self(sets)
    }

    pub fn add_to(&self, mut report: Report) -> Report {
        for line in &mut report.lines {
            if let Some((_, twins)) = self.0.iter().find(|(point, _)| *point == line.moves[0]) {
                line.twins.clone_from(twins);
            }
        }
        report
    }
}
