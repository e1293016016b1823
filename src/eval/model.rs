//! The weights for every rule, and where they come from.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use bytemuck::Pod;

use super::model_file::{self, ModelError, ModelFile};
use super::network::Network;
use super::sets::{self, Sets, Weights};
use crate::game::{Rule, Side};

/// Pads a model's file so that its weights start on a cache line, and need not be copied.
#[repr(C, align(64))]
struct Aligned<Bytes: ?Sized>([u8; 64 - model_file::HEADER_BYTES], Bytes);

static EMBEDDED: &Aligned<[u8]> = &Aligned([0; _], *include_bytes!("../../models/wuzi.model"));

/// The weights by which the engine judges positions and moves, as `wuzi train` writes them.
#[derive(Clone)]
pub struct Model {
    sets: Stored<Sets>,
    /// Fitted to correct these tables, and useless with any others.
    network: Option<Stored<Network>>,
}

impl Model {
    /// No model's file is longer.
    pub const MAX_BYTES: usize = model_file::LARGEST;

    /// The model inside the executable. Its checksum is verified by a test, and not at start-up.
    pub(crate) fn shipped() -> Arc<Self> {
        static SHIPPED: LazyLock<Arc<Model>> = LazyLock::new(|| {
            let file = ModelFile::parse(&EMBEDDED.1).expect("the embedded model is whole");
            let network = file.network().map(|bytes| match bytes {
                Cow::Borrowed(bytes) => Stored::in_place(bytes),
                Cow::Owned(bytes) => Stored::decode(&bytes),
            });
            Arc::new(Model { sets: Stored::in_place(file.tables()), network })
        });
        SHIPPED.clone()
    }

    /// Weights from rules of thumb. Training starts from them, and `hard` always uses them.
    pub(crate) fn hand_set() -> Self {
        Self::from_tables(super::hand_set::weights().iter().copied().cycle())
    }

    /// A model with no network, from the weights of one set after another.
    pub(crate) fn from_tables(weights: impl Iterator<Item = i16>) -> Self {
        Self { sets: Stored::collect(weights), network: None }
    }

    /// The same tables, with another network or with none.
    pub(crate) fn with_network(&self, network: Option<Box<Network>>) -> Self {
        Self { sets: self.sets.clone(), network: network.map(|rows| Stored::Heap(rows.into())) }
    }

    /// Reads the contents of a model's file, of any released version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let file = ModelFile::parse(bytes)?.verify()?;
        Ok(Self {
            sets: Stored::decode(file.tables()),
            network: file.network().map(|bytes| Stored::decode(&bytes)),
        })
    }

    pub(crate) fn network(&self) -> Option<&Network> {
        self.network.as_deref()
    }

    pub(crate) fn weights(&self, rule: Rule, side: Side) -> &Weights {
        &self.sets[sets::index(rule, side)]
    }

    /// The weights of one set after another.
    #[cfg(any(test, feature = "train"))]
    pub(crate) fn tables(&self) -> &[i16] {
        self.sets.as_flattened()
    }

    /// The contents of its file.
    #[cfg(any(test, feature = "train"))]
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        model_file::encode(self.tables(), self.network())
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model").field("has_network", &self.network.is_some()).finish()
    }
}

/// A block of `i16` weights.
#[derive(Clone)]
enum Stored<T: 'static> {
    Executable(&'static T),
    Heap(Arc<T>),
}

impl<T: Pod> Stored<T> {
    fn in_place(bytes: &'static [u8]) -> Self {
        match bytemuck::try_from_bytes(bytes) {
            Ok(weights) if cfg!(target_endian = "little") => Self::Executable(weights),
            _ => Self::decode(bytes),
        }
    }

    fn decode(bytes: &[u8]) -> Self {
        Self::collect(bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)))
    }

    fn collect(weights: impl Iterator<Item = i16>) -> Self {
        let mut block: Box<T> = bytemuck::zeroed_box();
        let slots: &mut [i16] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut *block));
        slots.iter_mut().zip(weights).for_each(|(slot, weight)| *slot = weight);
        Self::Heap(block.into())
    }
}

impl<T> Deref for Stored<T> {
    type Target = T;

    fn deref(&self) -> &T {
        match self {
            Self::Executable(weights) => weights,
            Self::Heap(weights) => weights,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_file_is_whole_and_small_and_survives_a_round_trip() {
        assert!(EMBEDDED.1.len() <= 6_000_000);
        for model in [&Model::shipped(), &Model::from_bytes(&EMBEDDED.1).unwrap()] {
            assert!(model.to_bytes() == EMBEDDED.1);
        }
    }

    #[test]
    #[cfg(target_endian = "little")]
    fn the_shipped_network_is_not_copied() {
        assert!(matches!(Model::shipped().network, Some(Stored::Executable(_))));
    }
}
