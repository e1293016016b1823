//! A model's file: a header of little-endian words, the tables' `i16` weights, then the network's.

use std::borrow::Cow;

use super::features::table;
use super::network::{Network, Row, WIDTH, head, rows};
use super::sets::{self, Sets};

const MAGIC: &[u8; 8] = b"WUZIMODL";
/// Version 1 has only the tables, and its header ends with the checksum.
const VERSION: u32 = 5;
/// The rows of a head from version 2 on: each version has added some at the end.
const HEAD_ROWS: [usize; VERSION as usize - 1] =
    [head::REGION, head::UNCERTAINTY, head::DRAW, head::END];
/// The magic, then the version, the sets, the weights in a set, the checksum, the rows and their width.
pub const HEADER_BYTES: usize = MAGIC.len() + 6 * 4;
pub const LARGEST: usize = HEADER_BYTES + size_of::<Sets>() + size_of::<Network>();

/// Why a model's file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum ModelError {
    #[error("it is not a wuzi model")]
    NotAModel,
    #[error("it has format version {0}, and this wuzi reads versions 1 to {VERSION}")]
    Version(u32),
    #[error("it has {0} sets of {1} weights, not {sets} sets of {end}", sets = sets::COUNT, end = table::END)]
    Shape(u32, u32),
    #[error("its network has {0} rows of {1} weights, which its format version does not have")]
    NetworkShape(u32, u32),
    #[error("it is truncated, after {0} bytes")]
    Truncated(usize),
    #[error("it is longer than its model's {0} bytes")]
    TooLong(usize),
    #[error("it is damaged: the checksum does not match")]
    Checksum,
}

/// A file whose header and length are right.
pub struct ModelFile<'a> {
    body: &'a [u8],
    checksum: u32,
}

impl<'a> ModelFile<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, ModelError> {
        let mut body = bytes.strip_prefix(MAGIC).ok_or(ModelError::NotAModel)?;
        let truncated = || ModelError::Truncated(bytes.len());
        let [version, sets, set_length, checksum] = take_words(&mut body).ok_or_else(truncated)?;
        if !(1..=VERSION).contains(&version) {
            return Err(ModelError::Version(version));
        } else if (sets as usize, set_length as usize) != (sets::COUNT, table::END) {
            return Err(ModelError::Shape(sets, set_length));
        }
        let mut body_bytes = size_of::<Sets>();
        if version > 1 {
            let [row_count, width] = take_words(&mut body).ok_or_else(truncated)?;
            let expected = rows::HEADS + sets::COUNT * HEAD_ROWS[version as usize - 2];
            // A model of tables alone has no rows.
            if ![expected, 0].contains(&(row_count as usize)) || width as usize != WIDTH {
                return Err(ModelError::NetworkShape(row_count, width));
            }
            body_bytes += row_count as usize * size_of::<Row>();
        }
        match body.len().checked_sub(body_bytes) {
            None => Err(truncated()),
            Some(0) => Ok(Self { body, checksum }),
            Some(excess) => Err(ModelError::TooLong(bytes.len() - excess)),
        }
    }

    pub fn verify(self) -> Result<Self, ModelError> {
        (checksum(self.body) == self.checksum).then_some(self).ok_or(ModelError::Checksum)
    }

    pub fn tables(&self) -> &'a [u8] {
        &self.body[..size_of::<Sets>()]
    }

    /// The rows as the latest version has them. Those that an older one lacks are zero, and add nothing.
    pub fn network(&self) -> Option<Cow<'a, [u8]>> {
        const ROW: usize = size_of::<Row>();
        let bytes = &self.body[size_of::<Sets>()..];
        if bytes.is_empty() || bytes.len() == size_of::<Network>() {
            return (!bytes.is_empty()).then_some(bytes.into());
        }
        let (body, heads) = bytes.split_at(rows::HEADS * ROW);
        let head_bytes = heads.len() / sets::COUNT;
        let padding = vec![0; head::END * ROW - head_bytes];
        let heads = heads.chunks(head_bytes).flat_map(|head| [head, &padding]);
        Some(Vec::from_iter([body].into_iter().chain(heads)).concat().into())
    }
}

#[cfg(any(test, feature = "train"))]
pub fn encode(tables: &[i16], network: Option<&Network>) -> Vec<u8> {
    let weights = tables.iter().chain(network.into_iter().flatten().flat_map(|row| &row.0));
    let body: Vec<u8> = weights.flat_map(|weight| weight.to_le_bytes()).collect();
    let row_count = network.map_or(0, |rows| rows.len()) as u32;
    let header =
        [VERSION, sets::COUNT as u32, table::END as u32, checksum(&body), row_count, WIDTH as u32];
    [&MAGIC[..], header.map(u32::to_le_bytes).as_flattened(), &body].concat()
}

fn take_words<const N: usize>(bytes: &mut &[u8]) -> Option<[u32; N]> {
    let words = bytes.split_off(..4 * N)?.as_chunks().0;
    Some(std::array::from_fn(|index| u32::from_le_bytes(words[index])))
}

/// FNV-1a over whole words.
fn checksum(body: &[u8]) -> u32 {
    let words = body.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
    words.fold(0x811C_9DC5, |sum, word| (sum ^ word).wrapping_mul(0x0100_0193))
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;
    use crate::eval::{Evaluation, Evaluator, Model};
    use crate::game::Rule;
    use crate::game::testing::game_after;
    use crate::position::Position;
    use crate::processor::Portable;

    #[test]
    fn a_file_of_version_1_loads_as_tables_alone() {
        let body = [7, 0].repeat(6 * 35_840);
        let header = [1, 6, 35_840, checksum(&body)].map(u32::to_le_bytes);
        let bytes = [&b"WUZIMODL"[..], header.as_flattened(), &body].concat();
        let model = Model::from_bytes(&bytes).unwrap();
        assert!(model.network().is_none() && model.tables().iter().all(|&weight| weight == 7));
        let rewritten = Model::from_bytes(&model.to_bytes()).unwrap();
        assert!(rewritten.network().is_none() && rewritten.tables() == model.tables());
    }

    #[test]
    fn files_of_versions_2_to_4_load_with_later_rows_that_add_nothing() {
        for (version, row_count, first_new) in
            [(2, 32_232, head::REGION), (3, 32_622, head::UNCERTAINTY), (4, 32_646, head::DRAW)]
        {
            let body = [7, 0].repeat(6 * 35_840 + 32 * row_count as usize);
            let header = [version, 6, 35_840, checksum(&body), row_count, 32].map(u32::to_le_bytes);
            let model =
                Model::from_bytes(&[&b"WUZIMODL"[..], header.as_flattened(), &body].concat());
            for (index, row) in model.unwrap().network().unwrap().iter().enumerate() {
                let is_new =
                    index.checked_sub(rows::HEADS).is_some_and(|it| it % head::END >= first_new);
                assert_eq!(row.0, [if is_new { 0 } else { 7 }; WIDTH]);
            }
        }
    }

    #[test]
    #[ignore = "needs the git history, which holds the released models; CI runs it"]
    fn each_released_model_gives_its_known_evaluation() {
        let position = Position::new(&game_after(Rule::Renju, "h8 i9 j9 i8 i7 g9 j6 k5 j8"));
        let released = [
            ("e11cc38:models/tables.model", 1, [-173, 128, 128]),
            ("fc98a0b:models/wuzi.model", 2, [-269, 100, 100]),
            ("45af952:models/wuzi.model", 3, [-259, 100, 100]),
            ("a649c1a:models/wuzi.model", 4, [-285, 248, 128]),
        ];
        let evaluations = released.map(|(blob, version, _)| {
            let bytes = Command::new("git").args(["show", blob]).output().unwrap().stdout;
            assert_eq!(bytes.get(MAGIC.len()), Some(&version), "{blob}");
            let mut evaluator =
                Evaluator::new(Model::from_bytes(&bytes).unwrap().into(), Rule::Renju);
            evaluator.reset(&position);
            let Evaluation { value, downside, upside } = evaluator.evaluate(Portable, &position);
            assert_eq!(evaluator.draw_chance(&position), None);
            [value, downside, upside]
        });
        assert_eq!(evaluations, released.map(|(_, _, known)| known));
    }

    #[test]
    fn a_bad_file_is_refused_with_its_cause() {
        use ModelError::*;
        for good in [Model::hand_set().to_bytes(), Model::shipped().to_bytes()] {
            let error_after = |edit: fn(&mut Vec<u8>)| {
                let mut bytes = good.clone();
                edit(&mut bytes);
                Model::from_bytes(&bytes).err()
            };
            assert_eq!(error_after(|bytes| bytes[0] = b'w'), Some(NotAModel));
            assert_eq!(error_after(|bytes| bytes[8] = 9), Some(Version(9)));
            assert_eq!(error_after(|bytes| bytes[12] = 2), Some(Shape(2, table::END as u32)));
            assert_eq!(error_after(|bytes| bytes.truncate(10)), Some(Truncated(10)));
            assert_eq!(error_after(|bytes| bytes.truncate(27)), Some(Truncated(27)));
            assert_eq!(error_after(|bytes| bytes.truncate(999)), Some(Truncated(999)));
            assert_eq!(error_after(|bytes| bytes.push(0)), Some(TooLong(good.len())));
            assert_eq!(error_after(|bytes| bytes[999] ^= 1), Some(Checksum));
            assert_eq!(error_after(|bytes| *bytes.last_mut().unwrap() ^= 1), Some(Checksum));
        }
        let mut wider = Model::shipped().to_bytes();
        wider[28] = 99;
        assert_eq!(Model::from_bytes(&wider).err(), Some(NetworkShape(rows::END as u32, 99)));
    }
}
