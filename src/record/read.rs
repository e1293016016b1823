//! Tells an input's format by its content.

use std::str::FromStr;

use super::draft::{Collection, ReadOptions};
use super::error::ReadError;
use super::tree::GameTree;
use super::{MAX_BYTES, decode, link, notation, playok, psq, renju_net, renlib, sgf, yixin};

/// How gzip, zip, 7z and rar files start.
const ARCHIVES: [&[u8]; 4] = [b"\x1f\x8b", b"PK\x03\x04", b"7z\xbc\xaf", b"Rar!\x1a"];

impl GameTree {
    /// Every game in `bytes`, of any format and encoding. There is at least one.
    ///
    /// Each main line is legal, except in a RenLib library or a renju.net database, where one
    /// faulty line must not hide the thousands of others.
    pub fn read(bytes: &[u8], options: ReadOptions) -> Result<Vec<Self>, ReadError> {
        Ok(collect(bytes, options)?.trees)
    }

    /// As [`read`](Self::read), with the number of the line on which each game starts.
    pub fn read_with_lines(
        bytes: &[u8],
        options: ReadOptions,
    ) -> Result<Vec<(usize, Self)>, ReadError> {
        let games = collect(bytes, options)?;
        Ok(games.first_lines.into_iter().zip(games.trees).collect())
    }
}

/// The first game in the text.
impl FromStr for GameTree {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(Self::read(text.as_bytes(), ReadOptions::default())?.swap_remove(0))
    }
}

fn collect(bytes: &[u8], options: ReadOptions) -> Result<Collection, ReadError> {
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::TooLong);
    }
    if ARCHIVES.iter().any(|magic| bytes.starts_with(magic)) {
        return Err(ReadError::Compressed);
    }
    let mut games = Collection::new(options);
    if renlib::is_library(bytes) {
        renlib::read(bytes, &mut games)?;
    } else {
        read_text(bytes, &mut games)?;
    }
    if games.trees.is_empty() { Err(ReadError::Empty) } else { Ok(games) }
}

fn read_text(bytes: &[u8], games: &mut Collection) -> Result<(), ReadError> {
    let (text, encoding) = decode::decode(bytes);
    if psq::has_header(&text) {
        psq::read(&text, games)
    } else if renju_net::is_xml(&text) {
        renju_net::read(&text, games)
    } else if playok::is_record(&text) {
        playok::read(&text, games)
    } else if yixin::is_saved_game(&text) {
        yixin::read(&text, games)
    } else if sgf::start(text.as_bytes()).is_some() {
        sgf::read(&text, (bytes, encoding), games)
    } else if decode::lines(&text).next().is_some_and(|(_, line)| link::is_link(line)) {
        link::read(&text, games)
    } else if psq::is_rec(&text) {
        psq::read_rec(&text, games)
    } else {
        notation::read(&text, games)
    }
}
