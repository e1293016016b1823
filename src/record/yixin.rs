//! Yixin-Board's `.sav`: the board's height and width, the number of stones, then each as `row column`.

use super::decode;
use super::draft::Collection;
use super::error::{Fault, Place, ReadError};
use crate::game::Origin;
use crate::text::quote;

const PASS: [i64; 2] = [-1, -1];

/// Whether the text starts with three lines of one number each.
pub fn is_saved_game(text: &str) -> bool {
    decode::lines(text).take(3).filter(|(_, line)| line.parse::<u32>().is_ok()).count() == 3
}

pub fn read(text: &str, games: &mut Collection) -> Result<(), ReadError> {
    let (mut draft, mut lines) = (games.draft(1, Origin::Bottom), decode::lines(text));
    let [(first, height), (_, width), (mut last, count)] =
        [(); 3].map(|()| lines.next().unwrap_or_default());
    draft.state_size(first, &format!("{width}x{height}"))?;
    let count: usize = count.parse().unwrap_or_default();
    for (line, text) in lines {
        let broken = |what: String| Place::Line(line).syntax(format!("{} {what}", quote(text)));
        if draft.move_count() == count {
            return Err(broken(format!("follows the file's {count} stones")));
        }
        let numbers = decode::words(text).take(3).map(|word| word.parse().ok());
        let point = match numbers.collect::<Option<Vec<i64>>>().as_deref() {
            Some(place) if place == PASS => None,
            Some(&[y, x]) => {
                Some(draft.point((x, y)).ok_or_else(|| draft.off_board(line, quote(text)))?)
            }
            _ => return Err(broken("is not a row and a column such as 7 7".into())),
        };
        draft.push(line, point)?;
        last = line;
    }
    if draft.move_count() < count {
        let missing = format!("stone {} of {count}", draft.move_count() + 1);
        return Err(Place::Line(last).fault(Fault::CutShort(missing)));
    }
    draft.finish()
}
