//! The weights for every rule, and the file that holds them.
//!
//! A file is a header of little-endian words, the tables' `i16` weights, then the network's.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::Context;

use super::features::table;
use super::network::{Network, Row, WIDTH, rows};
use crate::game::{Rule, Side};

/// The tables of one side to move under one rule; see [`table`].
pub type Weights = [i16; table::END];

static EMBEDDED: &[u8] = include_bytes!("../../models/wuzi.model");

const MAGIC: &[u8; 8] = b"WUZIMODL";
/// Version 1 has only the tables, and no words for the network in its header.
const VERSION: u32 = 2;
const SETS: usize = Model::SETS;
const TABLE_BYTES: usize = SETS * size_of::<Weights>();
/// The magic, then the version, the sets, the weights in a set, the checksum, the rows and their width.
const LARGEST_FILE: usize = MAGIC.len() + 6 * 4 + TABLE_BYTES + size_of::<Network>();

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    #[error("it is not a wuzi model")]
    NotAModel,
    #[error("it has format version {0}, and this wuzi reads versions 1 to {VERSION}")]
    Version(u32),
    #[error("it has {0} sets of {1} weights, not {SETS} sets of {end}", end = table::END)]
    Shape(u32, u32),
    #[error("its network has {0} rows of {1} weights, not {end} rows of {WIDTH}", end = rows::END)]
    NetworkShape(u32, u32),
    #[error("it is truncated, after {0} bytes")]
    Truncated(usize),
    #[error("it is longer than its model's {0} bytes")]
    TooLong(usize),
    #[error("it is damaged: the checksum does not match")]
    Checksum,
}

#[derive(Clone)]
pub struct Model {
    sets: Arc<[Weights; SETS]>,
    /// Fitted to correct these very tables.
    network: Option<Arc<Network>>,
}

impl Model {
    /// One set of weights for each rule, and one more for white in renju.
    pub const SETS: usize = Rule::ALL.len() + 1;

    /// The model inside the executable.
    pub fn shipped() -> Arc<Self> {
        static SHIPPED: OnceLock<Arc<Model>> = OnceLock::new();
        let decode = || Self::from_bytes(EMBEDDED).expect("a test has checked the embedded model");
        SHIPPED.get_or_init(|| Arc::new(decode())).clone()
    }

    /// Weights from rules of thumb: where training starts, and what `hard` plays by for good.
    pub fn hand_set() -> Self {
        Self::from_tables(super::hand_set::weights().iter().copied().cycle())
    }

    /// A model with no network, from the weights of one set after another.
    pub fn from_tables(weights: impl Iterator<Item = i16>) -> Self {
        let mut sets: Box<[Weights; SETS]> = bytemuck::zeroed_box();
        sets.as_flattened_mut().iter_mut().zip(weights).for_each(|(slot, weight)| *slot = weight);
        Self { sets: sets.into(), network: None }
    }

    /// The same tables, with another network or with none.
    pub fn with_network(&self, network: Option<Box<Network>>) -> Self {
        Self { sets: self.sets.clone(), network: network.map(Arc::from) }
    }

    pub fn network(&self) -> Option<&Network> {
        self.network.as_deref()
    }

    pub fn weights(&self, rule: Rule, side: Side) -> &Weights {
        &self.sets[Self::set_index(rule, side)]
    }

    /// The weights of one set after another.
    #[cfg(any(test, feature = "train"))]
    pub fn tables(&self) -> &[i16] {
        self.sets.as_flattened()
    }

    pub fn set_index(rule: Rule, side: Side) -> usize {
        if (rule, side) == (Rule::Renju, Side::White) { SETS - 1 } else { rule as usize }
    }

    pub fn load(path: &Path) -> anyhow::Result<Self> {
        use std::io::Read;
        let read = || {
            let mut bytes = Vec::new();
            std::fs::File::open(path)?.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
            anyhow::Ok(Self::from_bytes(&bytes)?)
        };
        read().with_context(|| format!("cannot use the model {path:?}"))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let mut rest = bytes.strip_prefix(MAGIC).ok_or(ModelError::NotAModel)?;
        let truncated = || ModelError::Truncated(bytes.len());
        let [version, sets, set_length, expected_sum] =
            take_words(&mut rest).ok_or_else(truncated)?;
        if !(1..=VERSION).contains(&version) {
            return Err(ModelError::Version(version));
        } else if (sets as usize, set_length as usize) != (SETS, table::END) {
            return Err(ModelError::Shape(sets, set_length));
        }
        let has_network = version > 1;
        if has_network {
            let [row_count, width] = take_words(&mut rest).ok_or_else(truncated)?;
            if (row_count as usize, width as usize) != (rows::END, WIDTH) {
                return Err(ModelError::NetworkShape(row_count, width));
            }
        }
        let body_bytes = TABLE_BYTES + if has_network { size_of::<Network>() } else { 0 };
        if rest.len() < body_bytes {
            return Err(truncated());
        } else if rest.len() > body_bytes {
            return Err(ModelError::TooLong(bytes.len() - rest.len() + body_bytes));
        } else if checksum(rest) != expected_sum {
            return Err(ModelError::Checksum);
        }
        let (tables, network) = rest.split_at(TABLE_BYTES);
        let network = has_network.then(|| {
            let row = |stored: &[[u8; 2]; WIDTH]| Row(stored.map(i16::from_le_bytes));
            let rows: Arc<[Row]> = network.as_chunks().0.as_chunks().0.iter().map(row).collect();
            rows.try_into().expect("the length was checked")
        });
        let tables = tables.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        Ok(Self { network, ..Self::from_tables(tables) })
    }

    /// In the oldest version that can hold it.
    #[cfg(any(test, feature = "train"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let network = self.network().into_iter().flatten().flat_map(|row| &row.0);
        let body: Vec<u8> =
            self.tables().iter().chain(network).flat_map(|weight| weight.to_le_bytes()).collect();
        let mut header = vec![1, SETS as u32, table::END as u32, checksum(&body)];
        if self.network.is_some() {
            header[0] = VERSION;
            header.extend([rows::END as u32, WIDTH as u32]);
        }
        let header: Vec<u8> = header.into_iter().flat_map(u32::to_le_bytes).collect();
        [&MAGIC[..], &header, &body].concat()
    }
}

fn take_words<const N: usize>(bytes: &mut &[u8]) -> Option<[u32; N]> {
    let words = bytes.split_off(..4 * N)?.as_chunks().0;
    Some(std::array::from_fn(|index| u32::from_le_bytes(words[index])))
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
        assert!(Model::shipped().to_bytes() == EMBEDDED);
    }

    #[test]
    fn a_file_of_version_1_loads_as_tables_alone() {
        let body = [7, 0].repeat(6 * 35_840);
        let header = [1, 6, 35_840, checksum(&body)].map(u32::to_le_bytes);
        let bytes = [&b"WUZIMODL"[..], header.as_flattened(), &body].concat();
        let model = Model::from_bytes(&bytes).unwrap();
        assert!(model.network().is_none() && model.tables().iter().all(|&weight| weight == 7));
        assert!(model.to_bytes() == bytes);
    }

    #[test]
    fn a_bad_file_is_refused_with_its_cause() {
        use ModelError::*;
        for good in [Model::hand_set().to_bytes(), EMBEDDED.to_vec()] {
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
        let mut wider = EMBEDDED.to_vec();
        wider[28] = 99;
        assert_eq!(Model::from_bytes(&wider).err(), Some(NetworkShape(rows::END as u32, 99)));
    }
}
