//! A model's file: a header of little-endian words, the tables' `i16` weights, then the network's.

use std::borrow::Cow;
use std::iter::zip;

use super::features::table;
use super::network::inputs::BUCKETS;
use super::network::layout::{FEATURES, HEAD, Layout, Matrix, Network, WIDTHS, Widths};
use super::sets::{self, Sets};

const MAGIC: &[u8; 8] = b"WUZIMODL";
/// Version 1 has only the tables, and its header ends with the checksum.
const VERSION: u32 = 6;
/// The widths of every network before version 5. Such a header counts its weights in rows of 32.
const FIRST_WIDTHS: Widths =
    Widths { channels: 32, region_channels: 16, region: 32, hidden: 32, deep: 32 };
/// The magic, then the version, the sets, the weights in a set, the checksum, and five widths.
pub const HEADER_BYTES: usize = MAGIC.len() + 9 * 4;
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
    #[error("its network's layers have the widths {0:?}, and each must be from 1 to {most:?}", most = as_words(WIDTHS))]
    Widths([u32; 5]),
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
    design: Option<Design>,
}

/// Which weights a file has for its network.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Design {
    widths: Widths,
    /// Each version has added some weights at the end of a head.
    head_length: usize,
    /// How many heads a set has. Before version 6, one served all its buckets.
    buckets: usize,
}

impl Design {
    const LATEST: Self = Self::new(VERSION, WIDTHS);

    const fn new(version: u32, widths: Widths) -> Self {
        let head = Layout::new(widths);
        let head_length = match version {
            2 => head.region[0].start,
            3 => head.downside[0].start,
            4 => head.draw[0].start,
            5 => head.lookahead[0].start,
            _ => head.length(),
        };
        Self { widths, head_length, buckets: if version < 6 { 1 } else { BUCKETS } }
    }

    /// From the end of a header of versions 2 to 4. `None` for a model of tables alone.
    fn from_rows(version: u32, [rows, width]: [u32; 2]) -> Result<Option<Self>, ModelError> {
        let design = Self::new(version, FIRST_WIDTHS);
        match (rows as usize, width) {
            (0, 32) => Ok(None),
            (rows, 32) if rows == design.length() / 32 => Ok(Some(design)),
            _ => Err(ModelError::NetworkShape(rows, width)),
        }
    }

    /// The same for a later version.
    fn from_widths(version: u32, words: [u32; 5]) -> Result<Option<Self>, ModelError> {
        let [channels, region_channels, region, hidden, deep] = words.map(|word| word as usize);
        let widths = Widths { channels, region_channels, region, hidden, deep };
        if words == [0; 5] {
            Ok(None)
        } else if zip(words, as_words(WIDTHS)).all(|(word, most)| (1..=most).contains(&word)) {
            Ok(Some(Self::new(version, widths)))
        } else {
            Err(ModelError::Widths(words))
        }
    }

    fn length(self) -> usize {
        self.widths.features().end() + sets::COUNT * self.buckets * self.head_length
    }

    /// Each matrix that the file has, beside the same one in the engine's network.
    fn counterparts(self) -> Vec<[Matrix; 2]> {
        let (mut pairs, layout) =
            (vec![[self.widths.features(), FEATURES]], Layout::new(self.widths));
        for head in 0..sets::COUNT * BUCKETS {
            let placed = |design: Self, matrix: &Matrix| {
                let stored_head = head * design.buckets / BUCKETS;
                let head_start = design.widths.features().end() + stored_head * design.head_length;
                Matrix { start: head_start + matrix.start, ..*matrix }
            };
            let present = layout.matrices().iter().filter(|matrix| matrix.start < self.head_length);
            pairs.extend(
                present
                    .zip(HEAD.matrices())
                    .map(|(from, to)| [placed(self, from), placed(Self::LATEST, to)]),
            );
        }
        pairs
    }
}

fn as_words(Widths { channels, region_channels, region, hidden, deep }: Widths) -> [u32; 5] {
    [channels, region_channels, region, hidden, deep].map(|width| width as u32)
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
        let design = match version {
            1 => None,
            2..=4 => Design::from_rows(version, take_words(&mut body).ok_or_else(truncated)?)?,
            _ => Design::from_widths(version, take_words(&mut body).ok_or_else(truncated)?)?,
        };
        let body_bytes = size_of::<Sets>() + 2 * design.map_or(0, Design::length);
        match body.len().checked_sub(body_bytes) {
            None => Err(truncated()),
            Some(0) => Ok(Self { body, checksum, design }),
            Some(excess) => Err(ModelError::TooLong(bytes.len() - excess)),
        }
    }

    pub fn verify(self) -> Result<Self, ModelError> {
        (checksum(self.body) == self.checksum).then_some(self).ok_or(ModelError::Checksum)
    }

    pub fn tables(&self) -> &'a [u8] {
        &self.body[..size_of::<Sets>()]
    }

    /// The weights as the engine lays them out. Those that an older version or a narrower layer lacks
    /// are zero, and add nothing.
    pub fn network(&self) -> Option<Cow<'a, [u8]>> {
        let (design, bytes) = (self.design?, &self.body[size_of::<Sets>()..]);
        if design == Design::LATEST {
            return Some(bytes.into());
        }
        let mut padded = vec![0; size_of::<Network>()];
        for [from, to] in design.counterparts() {
            let sources = bytes[2 * from.start..2 * from.end()].chunks(2 * from.outputs);
            for (source, target) in sources.zip(padded[2 * to.start..].chunks_mut(2 * to.outputs)) {
                target[..source.len()].copy_from_slice(source);
            }
        }
        Some(padded.into())
    }
}

#[cfg(any(test, feature = "train"))]
pub fn encode(tables: &[i16], network: Option<&Network>) -> Vec<u8> {
    let weights = tables.iter().chain(network.into_iter().flatten().flat_map(|row| &row.0));
    let body: Vec<u8> = weights.flat_map(|weight| weight.to_le_bytes()).collect();
    let words = [VERSION, sets::COUNT as u32, table::END as u32, checksum(&body)];
    let widths = network.map_or([0; 5], |_| as_words(WIDTHS));
    let header = Vec::from_iter(words.into_iter().chain(widths).flat_map(u32::to_le_bytes));
    [&MAGIC[..], &header, &body].concat()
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

    /// The model in a file with `words` after its checksum, and with `network` weights. All are 7.
    fn model_of_sevens(version: u32, words: &[u32], network: usize) -> Result<Model, ModelError> {
        let body = [7, 0].repeat(6 * 35_840 + network);
        let header = [&[version, 6, 35_840, checksum(&body)], words].concat();
        let header = Vec::from_iter(header.into_iter().flat_map(u32::to_le_bytes));
        Model::from_bytes(&[&b"WUZIMODL"[..], &header, &body].concat())
    }

    fn weights(model: &Model) -> &[i16] {
        bytemuck::cast_slice(model.network().unwrap())
    }

    #[test]
    fn a_file_of_version_1_loads_as_tables_alone() {
        let model = model_of_sevens(1, &[], 0).unwrap();
        assert!(model.network().is_none() && model.tables().iter().all(|&weight| weight == 7));
        let rewritten = Model::from_bytes(&model.to_bytes()).unwrap();
        assert!(rewritten.network().is_none() && rewritten.tables() == model.tables());
    }

    #[test]
    fn older_files_fill_every_bucket_and_have_zeros_for_the_later_parts() {
        for (version, words, rows, first_new) in [
            (2, &[32_232, 32][..], 32_232, HEAD.region[0]),
            (3, &[32_622, 32], 32_622, HEAD.downside[0]),
            (4, &[32_646, 32], 32_646, HEAD.draw[0]),
            (5, &[32, 16, 32, 32, 32], 32_658, HEAD.lookahead[0]),
        ] {
            let model = model_of_sevens(version, words, 32 * rows).unwrap();
            let (features, heads) = weights(&model).split_at(FEATURES.end());
            assert!(features.iter().all(|&weight| weight == 7));
            for head in heads.chunks(Design::LATEST.head_length) {
                let (stored, later) = head.split_at(first_new.start);
                assert!(stored.iter().all(|&weight| weight == 7));
                assert!(later.iter().all(|&weight| weight == 0));
            }
        }
    }

    #[test]
    fn each_set_of_an_older_file_serves_its_own_buckets() {
        let old = Design::new(4, FIRST_WIDTHS);
        let mut body = vec![0; size_of::<Sets>() + 2 * old.length()];
        let heads = &mut body[size_of::<Sets>() + 2 * FEATURES.end()..];
        zip(heads.chunks_mut(2 * old.head_length), 1..).for_each(|(head, mark)| head[0] = mark);
        let network = ModelFile { body: &body, checksum: 0, design: Some(old) }.network().unwrap();
        let marks = network[2 * FEATURES.end()..].iter().step_by(2 * HEAD.length());
        assert!(marks.copied().eq((1..=6).flat_map(|mark| [mark; BUCKETS])));
    }

    #[test]
    fn a_narrower_network_loads_into_the_first_inputs_and_outputs_of_each_layer() {
        let narrow = Widths { channels: 6, region_channels: 2, region: 4, hidden: 8, deep: 10 };
        let model = model_of_sevens(6, &as_words(narrow), Design::new(6, narrow).length()).unwrap();
        let last_head = &weights(&model)[Design::LATEST.length() - Design::LATEST.head_length..];
        for (weights, matrix, inputs, outputs) in [
            (weights(&model), FEATURES, FEATURES.inputs, 6),
            (last_head, HEAD.pools[1], 6, 8),
            (last_head, HEAD.query[1][0], 8, 6),
            (last_head, HEAD.region[1], 2, 4),
            (last_head, HEAD.draw[1], 1, 10),
        ] {
            for (index, &weight) in weights[matrix.start..matrix.end()].iter().enumerate() {
                let is_stored = index / matrix.outputs < inputs && index % matrix.outputs < outputs;
                assert_eq!(weight, if is_stored { 7 } else { 0 });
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
    }

    #[test]
    fn a_network_of_an_impossible_shape_is_refused() {
        let error = |version, words: &[u32]| model_of_sevens(version, words, 0).err();
        for [rows, width] in [[32_645, 32], [32_646, 16], [32, 32], [0, 16]] {
            assert_eq!(error(4, &[rows, width]), Some(ModelError::NetworkShape(rows, width)));
        }
        for widths in [[32, 99, 32, 32, 32], [32, 0, 32, 32, 32]] {
            assert_eq!(error(6, &widths), Some(ModelError::Widths(widths)));
        }
    }
}
