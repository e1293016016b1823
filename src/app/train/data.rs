//! Files of self-play games: a header, then games appended one write at a time.
//!
//! A game is nine bytes, then six for each move; `docs/training.md` has the layout.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::League;
use crate::game::{Cell, Game, Point, Rule, Side, Size};
use crate::search::Score;

pub const EXTENSION: &str = "games";
const MAGIC: &[u8; 8] = b"WUZIGAME";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = MAGIC.len() + 4;
const GAME_BYTES: usize = 9;
const MOVE_BYTES: usize = 6;
const UNSCORED: i16 = i16::MIN;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub played: Point,
    /// The search's choice. Older files have games that now and then stray from it on purpose.
    pub best: Point,
    /// `None` in the opening and for a forced move.
    pub score: Option<Score>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrainingGame {
    /// Which game of its run this is, or is a fork of.
    pub number: u32,
    pub league: League,
    pub moves: Vec<Move>,
}

impl TrainingGame {
    /// How many of its positions were searched.
    pub fn positions(&self) -> usize {
        self.moves.iter().filter(|step| step.score.is_some()).count()
    }

    fn encode(&self) -> Vec<u8> {
        let League { rule, size } = self.league;
        let mut bytes = self.number.to_le_bytes().to_vec();
        bytes.extend([rule.code(), size.width() as u8, size.height() as u8]);
        bytes.extend((self.moves.len() as u16).to_le_bytes());
        for Move { played, best, score } in &self.moves {
            bytes.extend([played.x, played.y, best.x, best.y]);
            bytes.extend(score.map_or(UNSCORED, |score| score.0 as i16).to_le_bytes());
        }
        bytes
    }

    /// The game at the start of `bytes` and its length, or `None` if it was cut short.
    fn decode(bytes: &[u8]) -> anyhow::Result<Option<(Self, usize)>> {
        let Some(&[n0, n1, n2, n3, rule, width, height, c0, c1]) =
            bytes.first_chunk::<GAME_BYTES>()
        else {
            return Ok(None);
        };
        let rule = Rule::from_code(rule).context("unknown rule")?;
        let league = League { rule, size: Size::new(width.into(), height.into())? };
        let length = GAME_BYTES + MOVE_BYTES * usize::from(u16::from_le_bytes([c0, c1]));
        let Some(stored) = bytes.get(GAME_BYTES..length) else { return Ok(None) };
        let decode_move = |&[x, y, best_x, best_y, s0, s1]: &[u8; MOVE_BYTES]| Move {
            played: Point::new(x, y),
            best: Point::new(best_x, best_y),
            score: Some(i16::from_le_bytes([s0, s1]))
                .filter(|&score| score != UNSCORED)
                .map(|score| Score(score.into())),
        };
        let moves: Vec<Move> = stored.as_chunks().0.iter().map(decode_move).collect();
        // Check only that each stone lands on a free point. Refereeing every game would slow the
        // fit.
        let stones = moves.iter().map(|step| (step.played, Cell::Stone(Side::Black)));
        Game::unjudged(league.size, rule, stones, Side::Black)?;
        Ok(Some((Self { number: u32::from_le_bytes([n0, n1, n2, n3]), league, moves }, length)))
    }
}

fn header() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes()].concat()
}

/// The whole games of a file, and where they end: a run that was killed may leave part of one more.
fn decode_file(bytes: &[u8]) -> anyhow::Result<(Vec<TrainingGame>, usize)> {
    if bytes.len() < HEADER_BYTES && header().starts_with(bytes) {
        return Ok((Vec::new(), 0));
    }
    let Some(version) = bytes.strip_prefix(MAGIC).and_then(|rest| rest.first_chunk()) else {
        bail!("it is not a file of wuzi's training games");
    };
    let version = u32::from_le_bytes(*version);
    ensure!(
        version == VERSION,
        "it has format version {version}, and this wuzi reads version {VERSION}"
    );
    let (mut games, mut end) = (Vec::new(), HEADER_BYTES);
    while let Some((game, length)) = TrainingGame::decode(&bytes[end..])
        .with_context(|| format!("it is damaged at byte {end}"))?
    {
        games.push(game);
        end += length;
    }
    Ok((games, end))
}

/// Every game in the given files, and in the `.games` files of the given folders.
pub fn read_all(paths: &[PathBuf]) -> anyhow::Result<Vec<TrainingGame>> {
    let mut games = Vec::new();
    for path in paths {
        let mut files = vec![path.clone()];
        if path.is_dir() {
            files = fs::read_dir(path)?
                .map(|entry| Ok(entry?.path()))
                .collect::<anyhow::Result<_>>()?;
            files.retain(|file| file.extension().is_some_and(|extension| extension == EXTENSION));
            files.sort();
        }
        for file in files {
            let read = || decode_file(&fs::read(&file)?);
            games.extend(read().with_context(|| format!("cannot read {file:?}"))?.0);
        }
    }
    Ok(games)
}

pub struct Writer(File);

impl Writer {
    /// Opens or creates the file to add games to, and returns those it already holds.
    pub fn open(path: &Path) -> anyhow::Result<(Self, Vec<TrainingGame>)> {
        use std::io::{Read, Seek, SeekFrom};
        let open = || {
            let mut file =
                File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            file.try_lock().context("another run is writing it")?;
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            let (games, end) = decode_file(&bytes)?;
            file.set_len(end as u64)?;
            file.seek(SeekFrom::End(0))?;
            if end == 0 {
                file.write_all(&header())?;
            }
            anyhow::Ok((Self(file), games))
        };
        open().with_context(|| format!("cannot add games to {path:?}"))
    }

    pub fn append(&mut self, games: &[TrainingGame]) -> anyhow::Result<()> {
        Ok(self.0.write_all(&Vec::from_iter(games.iter().flat_map(TrainingGame::encode)))?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::points;

    fn game(number: u32) -> TrainingGame {
        let scores = [None, Some(Score(-35)), Some(Score::win_in(7))];
        let moves = points("h8 i9 t20").into_iter().zip(scores);
        let moves =
            moves.map(|(played, score)| Move { played, best: Point::new(1, 2), score }).collect();
        TrainingGame { number, league: "caro:20".parse().unwrap(), moves }
    }

    #[test]
    fn a_file_cut_at_any_byte_keeps_its_whole_games_and_can_be_continued() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.games");
        let whole = [header(), game(0).encode(), game(1).encode()].concat();
        for cut in 0..=whole.len() {
            fs::write(&path, &whole[..cut]).unwrap();
            let (mut writer, mut expected) = Writer::open(&path).unwrap();
            assert_eq!(expected.len(), cut.saturating_sub(HEADER_BYTES) / game(0).encode().len());
            writer.append(&[game(9)]).unwrap();
            drop(writer);
            expected.push(game(9));
            assert_eq!(read_all(&[folder.path().into()]).unwrap(), expected);
        }
    }

    #[test]
    fn other_files_are_refused_with_the_cause() {
        let error = |bytes: &[u8]| format!("{:#}", decode_file(bytes).unwrap_err());
        assert_eq!(error(b"(;GM[4])"), "it is not a file of wuzi's training games");
        assert_eq!(
            error(b"WUZIGAME\x02\0\0\0"),
            "it has format version 2, and this wuzi reads version 1"
        );
        let mut twice = game(0);
        twice.moves[1].played = twice.moves[0].played;
        assert_eq!(
            error(&[header(), twice.encode()].concat()),
            "it is damaged at byte 12: h8 is occupied"
        );
    }
}
