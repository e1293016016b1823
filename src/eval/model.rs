//! The weights for every rule, and the file that holds them.
//!
//! A file is a header of little-endian words, then one set of `i16` weights after another.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::Context;

use super::features::table;
use crate::game::{Rule, Side};
use crate::position::boxed_array;

/// The tables of one side to move under one rule; see [`table`].
pub type Weights = [i16; table::END];

const MAGIC: &[u8; 8] = b"WUZIMODL";
const VERSION: u32 = 1;
const SETS: usize = Model::SETS;
/// The magic, then the version, the number of sets, the weights in a set, and their checksum.
const HEADER_BYTES: usize = MAGIC.len() + 4 * 4;
const FILE_BYTES: usize = HEADER_BYTES + SETS * size_of::<Weights>();

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    #[error("it is not a wuzi model")]
    NotAModel,
    #[error("it has format version {0}, and this wuzi reads version {VERSION}")]
    Version(u32),
    #[error("it has {0} sets of {1} weights, not {SETS} sets of {end}", end = table::END)]
    Shape(u32, u32),
    #[error("it is truncated: {0} bytes of {FILE_BYTES}")]
    Truncated(usize),
    #[error("it is longer than a model's {FILE_BYTES} bytes")]
    TooLong,
    #[error("it is damaged: the checksum does not match")]
    Checksum,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Model {
    sets: [Box<Weights>; SETS],
}

impl Model {
    /// One set of weights for each rule, and one more for white in renju.
    pub const SETS: usize = Rule::ALL.len() + 1;

    /// The model inside the executable.
    pub fn shipped() -> Arc<Self> {
        static SHIPPED: OnceLock<Arc<Model>> = OnceLock::new();
        let decode = || {
            Self::from_bytes(include_bytes!("../../models/tables.model"))
                .unwrap_or_else(|_| Self::hand_set())
        };
        SHIPPED.get_or_init(|| Arc::new(decode())).clone()
    }

    /// Weights from rules of thumb: where training starts, and what `hard` plays by for good.
    pub fn hand_set() -> Self {
        let weights = super::hand_set::weights();
        Self { sets: std::array::from_fn(|_| weights.clone()) }
    }

    pub fn weights(&self, rule: Rule, side: Side) -> &Weights {
        &self.sets[Self::set_index(rule, side)]
    }

    #[cfg(any(test, feature = "train"))]
    pub fn all_weights(&self) -> impl Iterator<Item = i16> {
        self.sets.iter().flat_map(|set| set.iter().copied())
    }

    #[cfg(feature = "train")]
    pub fn all_weights_mut(&mut self) -> impl Iterator<Item = &mut i16> {
        self.sets.iter_mut().flat_map(|set| set.iter_mut())
    }

    pub fn set_index(rule: Rule, side: Side) -> usize {
        if (rule, side) == (Rule::Renju, Side::White) { SETS - 1 } else { rule as usize }
    }

    pub fn load(path: &Path) -> anyhow::Result<Self> {
        use std::io::Read;
        let read = || {
            let mut bytes = Vec::new();
            std::fs::File::open(path)?.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            anyhow::Ok(Self::from_bytes(&bytes)?)
        };
        read().with_context(|| format!("cannot use the model {path:?}"))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(ModelError::NotAModel)?;
        let (words, _) = rest.as_chunks::<4>();
        let header = words.first_chunk::<4>().ok_or(ModelError::Truncated(bytes.len()))?;
        let [version, sets, set_length, expected_sum] = header.map(u32::from_le_bytes);
        let body = &bytes[HEADER_BYTES..];
        if version != VERSION {
            return Err(ModelError::Version(version));
        } else if (sets as usize, set_length as usize) != (SETS, table::END) {
            return Err(ModelError::Shape(sets, set_length));
        } else if bytes.len() < FILE_BYTES {
            return Err(ModelError::Truncated(bytes.len()));
        } else if bytes.len() > FILE_BYTES {
            return Err(ModelError::TooLong);
        } else if checksum(body) != expected_sum {
            return Err(ModelError::Checksum);
        }
        let mut sets: [Box<Weights>; SETS] = std::array::from_fn(|_| boxed_array(0));
        for (set, stored) in sets.iter_mut().zip(body.as_chunks().0.chunks(table::END)) {
            set.iter_mut()
                .zip(stored)
                .for_each(|(weight, &pair)| *weight = i16::from_le_bytes(pair));
        }
        Ok(Self { sets })
    }

    #[cfg(any(test, feature = "train"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let body: Vec<u8> = self.all_weights().flat_map(i16::to_le_bytes).collect();
        let header = [VERSION, SETS as u32, table::END as u32, checksum(&body)];
        [MAGIC, header.map(u32::to_le_bytes).as_flattened(), &body].concat()
    }
}

/// FNV-1a over whole words, which is quick enough for start-up.
fn checksum(body: &[u8]) -> u32 {
    let words = body.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
    words.fold(0x811C_9DC5, |sum, word| (sum ^ word).wrapping_mul(0x0100_0193))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_file_is_whole_and_survives_a_round_trip() {
        assert!(Model::shipped().to_bytes() == include_bytes!("../../models/tables.model"));
    }

    #[test]
    fn a_bad_file_is_refused_with_its_cause() {
        let good = Model::hand_set().to_bytes();
        let error_after = |edit: fn(&mut Vec<u8>)| {
            let mut bytes = good.clone();
            edit(&mut bytes);
            Model::from_bytes(&bytes).err()
        };
        assert_eq!(error_after(|bytes| bytes[0] = b'w'), Some(ModelError::NotAModel));
        assert_eq!(error_after(|bytes| bytes[8] = 9), Some(ModelError::Version(9)));
        assert_eq!(
            error_after(|bytes| bytes[12] = 2),
            Some(ModelError::Shape(2, table::END as u32))
        );
        assert_eq!(error_after(|bytes| bytes.truncate(10)), Some(ModelError::Truncated(10)));
        assert_eq!(error_after(|bytes| bytes.truncate(999)), Some(ModelError::Truncated(999)));
        assert_eq!(error_after(|bytes| bytes.push(0)), Some(ModelError::TooLong));
        assert_eq!(error_after(|bytes| bytes[999] ^= 1), Some(ModelError::Checksum));
    }
}
