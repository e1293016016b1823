//! The factors of the network's rows.

use crate::app::train::fit::sharing::{Pace, Part, Sharing};
use crate::eval::network::inputs::BUCKETS;
use crate::eval::network::layout::{CHANNEL_ROWS, FEATURE_ROWS, HEAD_ROWS, ROWS, features};
use crate::eval::network::shapes::{self, Arm, ENEMY, OWN, WALL};
use crate::position::Code;

/// Identifies a factor: its part of the network, the variant that it is specific to (if any), and
/// what it stands for.
type Key = (Place, Option<usize>, Part);

/// A feature's factors are apart for each of its rows, and a code's for each view too.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Shape { row: usize },
    Code { row: usize, view: usize },
    Head,
    Bucket,
}

/// The weight decay of a factor that few positions use, and that is therefore likely to fit noise.
pub const RARE_DECAY: f32 = 0.05;

pub fn sharing() -> Sharing {
    let shapes = shapes::all();
    let factors = |index: usize| -> Vec<(Key, Pace)> {
        if let Some(index) = index.checked_sub(FEATURE_ROWS) {
            return head_keys(index).map(|key| (key, pace(key))).into();
        }
        // The variants are fouls or none, and straight lines or diagonals.
        #[allow(clippy::modulo_one, reason = "a wider network has several rows for a feature")]
        let (feature, row) = (index / CHANNEL_ROWS, index % CHANNEL_ROWS);
        let (place, variant, parts) = if let Some(code) = feature.checked_sub(features::CODES) {
            let (pair, view) = (code / 2, code % 2);
            (
                Place::Code { row, view },
                pair / Code::LIMIT,
                Part::of_valued_code(pair % Code::LIMIT),
            )
        } else {
            let shape = feature % shapes::COUNT;
            (Place::Shape { row }, feature / shapes::COUNT, shape_parts(shape, shapes[shape]))
        };
        let common = parts.iter().map(|&part| (place, None, part));
        let specific = parts.iter().filter(|part| !matches!(part, Part::Single(_)));
        let specific = specific.map(|&part| (place, Some(variant), part));
        common.chain(specific).map(|key| (key, pace(key))).collect()
    };
    Sharing::new((0..ROWS).map(factors))
}

/// A row among the heads has a factor that all heads share, one for its set, and one for its bucket.
fn head_keys(index: usize) -> [Key; 3] {
    let (head, row) = (index / HEAD_ROWS, Part::Whole(index % HEAD_ROWS));
    [
        (Place::Head, None, row),
        (Place::Head, Some(head / BUCKETS), row),
        (Place::Bucket, Some(head % BUCKETS), row),
    ]
}

fn pace(key: Key) -> Pace {
    let (rate, decay, epsilon) = match key {
        (Place::Head, None, _) => (0.012, 0.01, 0.001),
        (Place::Head, Some(_), _) => (0.00075, RARE_DECAY, 0.001),
        (Place::Bucket, ..) => (0.004, RARE_DECAY, 0.001),
        (_, None, Part::Whole(_)) => (0.0018, RARE_DECAY, 0.01),
        (_, Some(_), Part::Whole(_)) => (0.0009, RARE_DECAY, 0.01),
        (_, None, _) => (0.003, 0.0, 0.001),
        (_, Some(_), _) => (0.0015, RARE_DECAY, 0.001),
    };
    Pace { rate, decay, epsilon }
}

/// A shape's factors: the shape itself, and each five-cell window through its point that holds a
/// stone. A shape with no stone has none.
fn shape_parts(shape: usize, [back, ahead]: [Arm; 2]) -> Vec<Part> {
    let is_stone = |cell: &u8| [OWN, ENEMY].contains(cell);
    let number =
        |cells: &[u8]| cells.iter().fold(1, |n, &cell| (WALL as usize + 1) * n + cell as usize);
    let five = |before: usize| {
        let (back, ahead) = (&back[..before], &ahead[..4 - before]);
        let (a, b) = (number(back), number(ahead));
        back.iter().chain(ahead).any(is_stone).then_some(Part::Pair(a.min(b), a.max(b)))
    };
    let mut parts: Vec<Part> = (0..5).filter_map(five).collect();
    parts.extend((!parts.is_empty()).then_some(Part::Whole(shape)));
    parts
}
