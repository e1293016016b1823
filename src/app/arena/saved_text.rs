//! Values that the results file keeps as text.

/// Saves a value as the text that it prints and parses.
pub mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    pub fn deserialize<'de, D, T>(from: D) -> Result<T, D::Error>
    where
        D: Deserializer<'de>,
        T: FromStr<Err: Display>,
    {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}

/// Saves moves in pos notation.
pub mod moves_as_text {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use crate::game::Point;
    use crate::record::{format_pos, parse_pos};

    pub fn serialize<S: Serializer>(moves: &[Point], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&format_pos(moves.iter().copied()))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Point>, D::Error> {
        parse_pos(&String::deserialize(from)?).map_err(de::Error::custom)
    }
}
