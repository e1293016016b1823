//! The eight opening rules, each written down as the steps that it asks for.

use std::str::FromStr;

use derive_more::Display;

use super::Area::{self, Anywhere, Outside, Within};
use super::{OpeningError, Step};
use crate::game::Side::{self, Black, White};
use crate::game::{Rule, Size};

/// A way to begin a game so that black's first move does not decide it.
///
/// As text it is its name, such as `soosyrv-8`, read in any usual spelling.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash)]
#[display("{}", self.title().to_lowercase().replace(' ', "-"))]
#[non_exhaustive]
pub enum OpeningRule {
    /// Stone 1 on the centre, and stone 3 outside the central 5x5.
    Pro,
    /// Stone 1 on the centre, and stone 3 outside the central 7x7.
    LongPro,
    /// The opener places three stones, and the responder chooses a colour.
    Swap,
    /// As [`Swap`](Self::Swap), but the responder may add two stones and hand the choice back.
    Swap2,
    /// A standard opening, a swap, and two fifth moves of which white keeps one.
    Rif,
    /// As [`Rif`](Self::Rif), but the opener names the number of fifth moves before the swap.
    Yamaguchi,
    /// A standard opening and a swap; stone 4, a number up to 8 and a swap; that many fifth moves.
    Soosyrv8,
    /// A swap after each of five stones in widening squares, or else ten fifth moves.
    Taraguchi10,
}

/// A step, and the colour of the player who takes it.
pub(super) type Stage = (Side, Step);

const fn place(holder: Side, stone: u8, area: Area) -> Stage {
    (holder, Step::Place { stone, area })
}

const CENTRE: Stage = place(Black, 1, Within(1));
const KEEP: Stage = (White, Step::Keep);
/// A placeholder for the number of offers that a player names.
const OFFER_NAMED: Stage = (Black, Step::Offer { count: 0 });
/// Yamaguchi itself sets no limit. Every allowed board has at least this many points that differ
/// under symmetry.
const MOST_FIFTHS: u8 = 16;

const PRO: &[Stage] = &[CENTRE, place(White, 2, Anywhere), place(Black, 3, Outside(5))];
const LONG_PRO: &[Stage] = &[CENTRE, place(White, 2, Anywhere), place(Black, 3, Outside(7))];
const SWAP: &[Stage] = &[
    place(Black, 1, Anywhere),
    place(Black, 2, Anywhere),
    place(Black, 3, Anywhere),
    (White, Step::Choose),
];
const SWAP2: &[Stage] = &[
    place(Black, 1, Anywhere),
    place(Black, 2, Anywhere),
    place(Black, 3, Anywhere),
    (White, Step::ChooseOrAddTwo),
];
const RIF: &[Stage] = &[
    CENTRE,
    place(Black, 2, Within(3)),
    place(Black, 3, Within(5)),
    (White, Step::Choose),
    place(White, 4, Anywhere),
    (Black, Step::Offer { count: 2 }),
    KEEP,
];
const YAMAGUCHI: &[Stage] = &[
    CENTRE,
    place(Black, 2, Within(3)),
    place(Black, 3, Within(5)),
    (Black, Step::Count { most: MOST_FIFTHS }),
    (White, Step::Choose),
    place(White, 4, Anywhere),
    OFFER_NAMED,
    KEEP,
];
const SOOSYRV: &[Stage] = &[
    CENTRE,
    place(Black, 2, Within(3)),
    place(Black, 3, Within(5)),
    (White, Step::Choose),
    place(White, 4, Anywhere),
    (White, Step::Count { most: 8 }),
    (Black, Step::Choose),
    OFFER_NAMED,
    KEEP,
];
const TARAGUCHI: &[Stage] = &[
    CENTRE,
    (White, Step::Choose),
    place(White, 2, Within(3)),
    (Black, Step::Choose),
    place(Black, 3, Within(5)),
    (White, Step::Choose),
    place(White, 4, Within(7)),
    (Black, Step::ChooseOrOfferTen),
    place(Black, 5, Within(9)),
    (White, Step::Choose),
];

/// The stages that replace the rest of a rule's, after `add-two` and after `offer-ten`.
pub(super) const ADD_TWO: &[Stage] =
    &[place(White, 4, Anywhere), place(White, 5, Anywhere), (Black, Step::Choose)];
pub(super) const OFFER_TEN: &[Stage] = &[(Black, Step::Offer { count: 10 }), KEEP];

impl OpeningRule {
    /// Every opening rule, gomoku's before renju's.
    pub const ALL: &[Self] = &[
        Self::Pro,
        Self::LongPro,
        Self::Swap,
        Self::Swap2,
        Self::Rif,
        Self::Yamaguchi,
        Self::Soosyrv8,
        Self::Taraguchi10,
    ];

    /// The name as it is written in a sentence, such as `Soosyrv-8`.
    pub fn title(self) -> &'static str {
        match self {
            Self::Pro => "Pro",
            Self::LongPro => "Long Pro",
            Self::Swap => "Swap",
            Self::Swap2 => "Swap2",
            Self::Rif => "RIF",
            Self::Yamaguchi => "Yamaguchi",
            Self::Soosyrv8 => "Soosyrv-8",
            Self::Taraguchi10 => "Taraguchi-10",
        }
    }

    /// The rule that it is played with, unless another is given.
    pub fn rule(self) -> Rule {
        match self {
            Self::Pro | Self::LongPro | Self::Swap | Self::Swap2 => Rule::Standard,
            Self::Rif | Self::Yamaguchi | Self::Soosyrv8 | Self::Taraguchi10 => Rule::Renju,
        }
    }

    /// Whether it can be played on a board of `size`. Swap and Swap2 fit any. The others need a
    /// centre with room around it: a square with an odd side of 9 or more.
    pub fn fits(self, size: Size) -> bool {
        let side = size.width();
        self.stages()[0] != CENTRE || (side == size.height() && side % 2 == 1 && side >= 9)
    }

    /// The most stones that are placed under the rule.
    pub(crate) fn most_stones(self) -> usize {
        if matches!(self, Self::Pro | Self::LongPro | Self::Swap) { 3 } else { 5 }
    }

    pub(super) fn stages(self) -> &'static [Stage] {
        match self {
            Self::Pro => PRO,
            Self::LongPro => LONG_PRO,
            Self::Swap => SWAP,
            Self::Swap2 => SWAP2,
            Self::Rif => RIF,
            Self::Yamaguchi => YAMAGUCHI,
            Self::Soosyrv8 => SOOSYRV,
            Self::Taraguchi10 => TARAGUCHI,
        }
    }
}

impl FromStr for OpeningRule {
    type Err = OpeningError;

    fn from_str(text: &str) -> Result<Self, OpeningError> {
        let letters = text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
        let word: String = letters.collect();
        Ok(match word.replace(['õ', 'ö', 'ô'], "o").replace("soosorv", "soosyrv").as_str() {
            "pro" => Self::Pro,
            "longpro" => Self::LongPro,
            "swap" | "三手交换" => Self::Swap,
            "swap2" | "swaptwo" => Self::Swap2,
            "rif" => Self::Rif,
            "yamaguchi" | "山口" => Self::Yamaguchi,
            "soosyrv" | "soosyrv8" | "索索夫" | "索索夫8" => Self::Soosyrv8,
            "taraguchi" | "taraguchi10" | "塔拉山口" | "塔拉山口10" => Self::Taraguchi10,
            _ => return Err(OpeningError::UnknownRule(text.to_owned())),
        })
    }
}
