//! A five-in-a-row engine for gomoku, renju and caro.
//!
//! Set up a [`Game`], ask an [`Engine`] for moves, and let the game judge the result:
//!
//! ```
//! use wuzi::{Difficulty, Engine, Game, Limits, Rule, Size};
//!
//! let mut game = Game::new(Size::square(15)?, Rule::Renju);
//! let mut engine = Engine::new(Difficulty::Hell);
//! while game.outcome().is_none() {
//!     game.play(engine.choose_move(&game, Limits::default().with_nodes(2_000))?)?;
//! }
//! println!("{:?} after {} moves", game.outcome(), game.moves().len());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod analysis;
#[cfg(feature = "cli")]
mod app;
pub mod book;
mod engine;
mod eval;
#[cfg(fuzzing)]
pub mod fuzzing;
mod game;
mod memory;
pub mod opening;
mod position;
mod processor;
mod random;
pub mod record;
mod search;
mod serde_text;
pub mod session;
pub mod solver;
mod strategy;
mod text;

#[cfg(feature = "cli")]
pub use app::arena::driver;
pub use engine::*;
pub use eval::{Model, ModelError};
pub use game::*;
pub use search::{Line, Report, Score};
pub use strategy::{Difficulty, UnknownDifficulty};

/// This release, such as `0.1.0`.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

// The two programs' entry points, and what the Python module shares with them: no part of the library's API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use app::{brain::main as brain_main, cli::main as cli_main, files::write_whole};

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryManual;
