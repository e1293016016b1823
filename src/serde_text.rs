//! Points, sides, rules and the like serialise as the text that they display and parse.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::game::{Foul, Origin, Point, Rule, Side, Size};
use crate::opening::{Action, OpeningRule};
use crate::record::{Encoding, Format};
use crate::strategy::Difficulty;

macro_rules! serialize {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}

macro_rules! deserialize {
    ($($name:ty),*) => {$(
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}

serialize!(
    Action,
    Difficulty,
    Encoding,
    Format,
    OpeningRule,
    Origin,
    Point,
    Rule,
    Side,
    Size,
    Foul
);
deserialize!(Action, Difficulty, Encoding, Format, OpeningRule, Origin, Point, Rule, Side, Size);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_its_text_and_other_text_is_refused() {
        let (values, json) =
            ((Point::new(7, 7), Rule::Renju, Action::Swap), r#"["h8","renju","swap"]"#);
        assert_eq!(serde_json::to_string(&values).unwrap(), json);
        assert_eq!(serde_json::from_str(json).ok(), Some(values));
        assert!(serde_json::from_str::<Side>(r#""red""#).is_err());
    }
}
