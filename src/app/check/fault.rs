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
        "Answer START with OK, and each BEGIN, TURN and BOARD with one line such as 7,7. Flush stdout after each line.";
    UNREADABLE "no-answer", ALL,
        "No manager can read that as the answer. A move is the column and the row from 0, as in 7,7, and the answer to START is OK.";
    UNKNOWN_COMMAND "no-answer", ALL,
        "UNKNOWN is for optional commands only. Every brain needs START, BEGIN, TURN and BOARD, whose stones follow up to DONE.";
    REFUSAL "refusal", ALL,
        "If the brain plays another board or rule, say so with --size and --rule.";
    UNFLUSHED "unflushed", ALL,
        "Flush stdout after each line: through a pipe it is buffered. In Python, print(..., flush=True).";
    KEEPS_CR "carriage-return", NOT_CLI,
        "Strip both CR and LF from the end of each command before parsing it.";
    FLOOD "flood", ALL,
        "Print a few MESSAGE lines a move, and not one for each node.";
    ILLEGAL "illegal-move", ALL,
        "Points are column,row from 0, in BOARD too. Record your own moves, and clear the board on START, RESTART and BOARD.";
    FOUL "foul", ALL,
        "As black in renju, never play a double three, a double four or an overline. You are black when the number of stones is even.";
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
        "The judge never sends BEGIN. Answer a BOARD with no stones as you would answer BEGIN.";
    SECOND_START "second-start", CLI,
        "c-gomoku-cli plays all its games in one process. Let START begin a new game at any time.";
    NO_ABOUT "no-about", CLI,
        "Answer ABOUT with a line such as name=\"mine\", version=\"1\". c-gomoku-cli hangs without it.";
    NO_RESTART "no-restart", PISKVORK,
        "Answer RESTART with OK, or else with UNKNOWN, which makes Piskvork launch the brain again.";
    OVER_TURN "turn-overrun", ALL,
        "Look at the clock during the search, and answer a little before INFO timeout_turn runs out.";
    OVER_MATCH "match-overrun", ALL,
        "Read INFO time_left before each move, and spend only a part of it, even if timeout_turn is longer.";
    NO_END "ignores-end", CLI,
        "Exit at once on END. On Linux and macOS c-gomoku-cli hangs until the brain exits.";
    LATE "late", &[],
        "Answer a little before INFO timeout_turn runs out. Managers usually tolerate a second more, but not always.";
    BANNER "banner", &[],
        "Print nothing unasked: c-gomoku-cli takes the first line for the answer to ABOUT.";
    UNSUPPORTED "unsupported", &[],
        "Nothing has to change: that is a proper answer to a command that a brain lacks, and no game is lost by it.";
    UNANSWERED "unsupported", &[],
        "No game is lost by this, but the manager is left waiting. Answer a command that the brain lacks with a line that starts with UNKNOWN.";
    FATAL_COMMAND "unsupported", &[],
        "No tournament sends this command, but a person's manager may. Answer a command that the brain lacks with UNKNOWN, and keep running.";
    MISSED_RULE "missed-move", &[],
        "Check how the brain reads INFO rule and finds fives. This is no forfeit, but Gomocup tests entries on such positions.";
}
