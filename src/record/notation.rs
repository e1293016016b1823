//! One game a line: pos notation (`h8i9`), or offsets from the centre (`0,0, 1,1`).

use super::draft::Draft;
use super::text;
use super::{Hints, ReadError, Record};
use crate::game::Point;
use crate::text::quote;

impl Record {
    /// The moves in pos notation, with no line ending.
    pub fn to_pos(&self) -> String {
        self.points().map(|point| point.to_string()).collect()
    }
}

pub fn read_games(text: &str, hints: Hints) -> impl Iterator<Item = Result<Draft, ReadError>> {
    text::lines(text).filter(|(_, line)| !line.starts_with('#')).map(move |(number, line)| {
        let mut draft = Draft::new(hints.size.unwrap_or_default());
        let line = line.trim_matches('"');
        if line.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | '+')) {
            read_offsets(&mut draft, number, line)?;
        } else {
            read_pos(&mut draft, number, line)?;
        }
        if draft.record.moves.is_empty() {
            return Err(ReadError::at(number, "the line holds no move"));
        }
        Ok(draft)
    })
}

fn read_pos(draft: &mut Draft, number: usize, line: &str) -> Result<(), ReadError> {
    for mut word in text::words(line) {
        while !word.is_empty() {
            let digits = word.bytes().skip(1).take_while(u8::is_ascii_digit).count();
            let Some(Ok(point)) = word.get(..=digits).map(str::parse::<Point>) else {
                let cause = format!("{} is not a move such as h8, nor psq or SGF", quote(word));
                return Err(ReadError::at(number, cause));
            };
            draft.push(number, point.into())?;
            word = &word[1 + digits..];
        }
    }
    Ok(())
}

fn read_offsets(draft: &mut Draft, number: usize, line: &str) -> Result<(), ReadError> {
    let broken = |cause: String| ReadError::at(number, cause);
    let parse = |word: &str| {
        let offset = word.parse::<i32>().map(i64::from);
        offset.map_err(|_| broken(format!("{} is not an offset such as -2", quote(word))))
    };
    let centre = draft.record.size.centre();
    let mut offsets = text::words(line).map(parse);
    while let Some(dx) = offsets.next().transpose()? {
        let dy = offsets.next().transpose()?;
        let dy = dy.ok_or_else(|| broken(format!("offsets come in pairs, but {dx} is alone")))?;
        let place = (i64::from(centre.x) + dx, i64::from(centre.y) + dy);
        let point = draft.point(place, &format!("the offset {dx},{dy}")).map_err(broken)?;
        draft.push(number, point.into())?;
    }
    Ok(())
}
