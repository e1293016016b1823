//! Renju's 26 standard openings and their names.

use derive_more::Display;
use serde::Serialize;

use crate::game::{Cell, Game, Point, Side, Size};

/// One of the 26 ways, up to symmetry, to put stone 1 on the centre, stone 2 beside it and
/// stone 3 within the central 5x5.
///
/// ```
/// use wuzi::opening::StandardOpening;
/// use wuzi::{Game, Rule, Size};
///
/// let mut game = Game::new(Size::default(), Rule::Renju);
/// for point in ["h8", "h9", "i9"] {
///     game.play(point.parse()?)?;
/// }
/// assert_eq!(StandardOpening::of(&game).unwrap().to_string(), "Kagetsu (D4)");
/// # Ok::<(), wuzi::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash, Serialize)]
#[display("{name} ({code})")]
pub struct StandardOpening {
    code: &'static str,
    name: &'static str,
    chinese: &'static str,
    /// Stone 3's offset from the centre: to the right, and up.
    #[serde(skip)]
    third: (i8, i8),
}

const fn named(
    code: &'static str,
    name: &'static str,
    chinese: &'static str,
    third: (i8, i8),
) -> StandardOpening {
    StandardOpening { code, name, chinese, third }
}

/// Stone 2 is above the centre in a direct opening, and above to the right in an indirect one.
const ALL: [StandardOpening; 26] = [
    named("D1", "Kansei", "寒星", (0, 2)),
    named("D2", "Keigetsu", "溪月", (1, 2)),
    named("D3", "Sosei", "疏星", (2, 2)),
    named("D4", "Kagetsu", "花月", (1, 1)),
    named("D5", "Zangetsu", "残月", (2, 1)),
    named("D6", "Ugetsu", "雨月", (1, 0)),
    named("D7", "Kinsei", "金星", (2, 0)),
    named("D8", "Shogetsu", "松月", (0, -1)),
    named("D9", "Kyugetsu", "丘月", (1, -1)),
    named("D10", "Shingetsu", "新月", (2, -1)),
    named("D11", "Zuisei", "瑞星", (0, -2)),
    named("D12", "Sangetsu", "山月", (1, -2)),
    named("D13", "Yusei", "游星", (2, -2)),
    named("I1", "Chosei", "长星", (2, 2)),
    named("I2", "Kyogetsu", "峡月", (2, 1)),
    named("I3", "Kosei", "恒星", (2, 0)),
    named("I4", "Suigetsu", "水月", (2, -1)),
    named("I5", "Ryusei", "流星", (2, -2)),
    named("I6", "Ungetsu", "云月", (1, 0)),
    named("I7", "Hogetsu", "浦月", (1, -1)),
    named("I8", "Rangetsu", "岚月", (1, -2)),
    named("I9", "Gingetsu", "银月", (0, -1)),
    named("I10", "Myojo", "明星", (0, -2)),
    named("I11", "Shagetsu", "斜月", (-1, -1)),
    named("I12", "Meigetsu", "名月", (-1, -2)),
    named("I13", "Suisei", "彗星", (-2, -2)),
];

impl StandardOpening {
    /// The 13 direct openings, then the 13 indirect.
    pub fn all() -> &'static [Self] {
        &ALL
    }

    /// The opening that the first three moves of `game` make, however it is turned.
    pub fn of(game: &Game) -> Option<Self> {
        let (size, stones) = (game.size(), game.moves().first_chunk::<3>()?);
        let colours = [Side::Black, Side::White, Side::Black].map(Cell::Stone);
        if stones.map(|point| game.at(point)) != colours {
            return None;
        }
        size.symmetries().into_iter().find_map(|symmetry| {
            let turned = stones.map(|point| symmetry.apply(point, size));
            ALL.into_iter().find(|opening| opening.stones(size) == turned)
        })
    }

    /// Its number among the direct or the indirect openings, such as `D4` or `I7`.
    pub fn code(self) -> &'static str {
        self.code
    }

    /// Its Japanese name in Latin letters, such as `Kagetsu`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Its name in simplified Chinese, such as `花月`.
    pub fn chinese(self) -> &'static str {
        self.chinese
    }

    /// Its three stones on a board of `size`, oriented as books draw them.
    pub fn stones(self, size: Size) -> [Point; 3] {
        let Point { x, y } = size.centre();
        let second = if self.code.starts_with('D') { (0, 1) } else { (1, 1) };
        [(0, 0), second, self.third]
            .map(|(right, up)| Point::new(x.wrapping_add_signed(right), y.wrapping_add_signed(-up)))
    }
}
