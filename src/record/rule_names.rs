//! The names that real files give to rules.

use super::error::Fault;
use crate::game::Rule;

/// Words that tell the rule, in lower case and without spaces or dashes. The first that a name
/// holds counts, so `Freestyle Gomoku` is freestyle and `Renju Swap2` is renju.
const WORDS: [(&[&str], Rule); 6] = [
    (&["caroexact"], Rule::CaroExact),
    (&["caro"], Rule::Caro),
    (&["renju", "连珠", "連珠", "рэндзю", "рендзю", "렌주", "有禁"], Rule::Renju),
    // Renju's opening rules.
    (
        &[
            "sakata",
            "soosyrv",
            "soosorv",
            "soosõrv",
            "soosörv",
            "taraguchi",
            "tarannikov",
            "taranikov",
            "yamaguchi",
            "jonsson",
            "山口",
            "索索夫",
            "塔拉",
        ],
        Rule::Renju,
    ),
    (&["free", "fastgame", "无禁", "無禁"], Rule::Freestyle),
    // Among players, gomoku and its opening rules mean exactly five.
    (&["standard", "gomoku", "гомоку", "swap", "longpro"], Rule::Standard),
];
/// Names too short to look for inside another.
const WHOLE_NAMES: [(&str, Rule); 2] = [("rif", Rule::Renju), ("pro", Rule::Standard)];
/// renju.net's name for renju with no opening rule. Other programs do not know it.
const CLASSIC: &str = "classic";
/// Names that are ignored: Go's rule sets, which Go editors write, and words for the game itself.
const SILENT: [&str; 9] =
    ["", "aga", "chinese", "goe", "japanese", "korean", "nz", "五子棋", "五目並べ"];

/// The rule that a file calls `name`, or `None` if the name says nothing about it.
pub fn rule_named(name: &str) -> Result<Option<Rule>, Fault> {
    let lower = name.to_lowercase();
    let parts = || lower.split(|c: char| !c.is_alphanumeric());
    let joined = String::from_iter(parts());
    let by_word = WORDS.iter().find(|(words, _)| words.iter().any(|word| joined.contains(word)));
    let by_name = WHOLE_NAMES.iter().find(|(whole, _)| parts().any(|part| part == *whole));
    if joined == CLASSIC {
        return Ok(Some(Rule::Renju));
    }
    match lower.parse().ok().or(by_word.map(|found| found.1)).or(by_name.map(|found| found.1)) {
        None if !SILENT.contains(&joined.as_str()) => Err(Fault::UnknownRule(name.to_owned())),
        rule => Ok(rule),
    }
}

/// The property that keeps a file's own name for `rule`. It is `RU` only if other programs, and a
/// later reading, would take that name for the rule.
pub fn property_for(name: &str, rule: Option<Rule>) -> &'static str {
    if rule_named(name) == Ok(rule) && !name.eq_ignore_ascii_case(CLASSIC) {
        "RU"
    } else {
        "RULENAME"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn real_names_are_known() {
        let names = [
            (Rule::Renju, "4|Renju|RIF|RIF rule|Soosõrv-8|SOOSYRV 8|Taraguchi-10|Renju Swap2|连珠"),
            (Rule::Standard, "1|Gomoku|Go-Moku|Swap2|swap|Pro|Long Pro|Gomoku - Swap 2|Standard1"),
            (Rule::Freestyle, "0|Freestyle Gomoku|free-style|无禁手"),
            (Rule::CaroExact, "9|caro-exact"),
        ];
        for (rule, names) in names {
            names
                .split('|')
                .for_each(|name| assert_eq!(rule_named(name), Ok(Some(rule)), "{name}"));
        }
        assert_eq!(rule_named("Japanese"), Ok(None));
        for name in ["Pente", "5", "Professional drift"] {
            assert_eq!(rule_named(name), Err(Fault::UnknownRule(name.into())));
        }
    }
}
