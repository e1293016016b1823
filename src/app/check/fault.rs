//! The faults that brains have, who punishes each, and its usual remedy.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Manager {
    Piskvork,
    #[serde(rename = "Gomocup's judge")]
    Judge,
    #[serde(rename = "c-gomoku-cli")]
    Cli,
}

impl fmt::Display for Manager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Copy, Serialize)]
pub struct Fault {
    #[serde(rename = "fault")]
    pub name: &'static str,
    /// Empty if the protocol leaves the matter open.
    pub forfeited_by: &'static [Manager],
    pub remedy: &'static str,
}

const ALL: &[Manager] = &[Manager::Piskvork, Manager::Judge, Manager::Cli];
const PISKVORK: &[Manager] = &[Manager::Piskvork];
const JUDGE: &[Manager] = &[Manager::Judge];
const CLI: &[Manager] = &[Manager::Cli];
const NOT_PISKVORK: &[Manager] = &[Manager::Judge, Manager::Cli];
const NOT_CLI: &[Manager] = &[Manager::Piskvork, Manager::Judge];

/// Declares each fault with its name in reports, who forfeits it, and its remedy.
macro_rules! faults {
    ($($constant:ident $name:literal, $managers:expr, $remedy:literal;)*) => {$(
        pub const $constant: Fault = Fault { name: $name, forfeited_by: $managers, remedy: $remedy };
    )*};
}

faults! {
    CRASH "crash", ALL,
        "Run the brain in a terminal, type the lines above, and read its error.";
    SILENCE "no-answer", ALL,
        "Answer START with OK, and each BEGIN, TURN and BOARD with one line such as 7,7.";
    REFUSAL "refusal", ALL,
        "If the brain plays another board or rule, say so with --size and --rule.";
    UNFLUSHED "unflushed", ALL,
        "Flush stdout after each line: through a pipe it is buffered. In Python, print(..., flush=True).";
    KEEPS_CR "carriage-return", NOT_CLI,
        "Commands end in CR LF. Strip both before parsing a line.";
    FLOOD "flood", ALL,
        "Print a few MESSAGE lines a move, and not one for each node.";
    ILLEGAL "illegal-move", ALL,
        "Points are column,row from 0, in BOARD too. Record your own moves, and clear the board on START, RESTART and BOARD.";
    FOUL "foul", ALL,
        "In renju black loses by a double three, a double four or an overline. You are black when the stones are even.";
    STRAY_LINE "stray-line", PISKVORK,
        "Start every line that is no answer with MESSAGE or DEBUG and a space. Never answer INFO, even a key that you do not know.";
    STDERR "stderr", PISKVORK,
        "Piskvork reads stderr as if it were stdout. Log to a file, or start each line with DEBUG and a space.";
    BARE_CR "bare-cr", NOT_PISKVORK,
        "End each line with LF or CR LF.";
    SUGGESTION "suggest", NOT_PISKVORK,
        "Only Piskvork knows SUGGEST. Print the move alone.";
    WORDS "words-after-move", NOT_PISKVORK,
        "Print the move alone, and put the rest in a MESSAGE line before it.";
    SPACE "trailing-space", CLI,
        "Print nothing between the move and the end of its line.";
    LOWER_CASE "lower-case-ok", CLI,
        "Print exactly OK, in capitals.";
    EMPTY_BOARD "empty-board", JUDGE,
        "The judge never sends BEGIN. Take a BOARD with no stones for the empty board.";
    SECOND_START "second-start", CLI,
        "c-gomoku-cli plays all its games in one process. Let START begin a new game at any time.";
    NO_ABOUT "no-about", CLI,
        "Answer ABOUT with a line such as name=\"mine\", version=\"1\". c-gomoku-cli waits for it for good.";
    NO_RESTART "no-restart", PISKVORK,
        "Answer RESTART with OK, or else with UNKNOWN, which makes Piskvork launch the brain again.";
    OVER_TURN "turn-overrun", ALL,
        "Look at the clock during the search, and keep a margin within INFO timeout_turn.";
    OVER_MATCH "match-overrun", ALL,
        "Spend only a part of INFO time_left, however long the turn may be.";
    NO_END "ignores-end", CLI,
        "Exit at once on END. On Linux and macOS c-gomoku-cli waits for that for good.";
    LATE "late", &[],
        "Managers tolerate about a second, but can be set not to. Keep a margin within the turn.";
    BANNER "banner", &[],
        "Print nothing unasked: c-gomoku-cli takes the first line for the answer to ABOUT.";
    UNSUPPORTED "unsupported", &[],
        "No game is lost by this. Answer UNKNOWN to a command that the brain does not have.";
    MISSED_RULE "missed-move", &[],
        "A legal move loses no game by forfeit, but Gomocup tests an entry on positions like this.";
}
