//! The search's tunable constants.

use crate::eval::Model;

/// Declares each constant once: its value in the full search, the step by which the tuner may
/// nudge it and, if the frozen search has that step at all, its value there.
macro_rules! params {
    ($($(#[$doc:meta])* $name:ident = $full:literal by $step:literal $(, frozen $frozen:literal)?;)*) => {
        /// Depths are in sixteenths of a ply, margins in score, and surprise in 64ths of a nat.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct Params {
            /// Whether this is the search without a network. `hard`, the dial and the seeded
            /// openings use it, and saved matches rely on them, so it must never change.
            pub is_frozen: bool,
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Params {
            pub fn suiting(model: &Model) -> Self {
                match model.network() {
                    None => Self { is_frozen: true, $($($name: $frozen,)?)* ..Self::default() },
                    Some(_) => Self { is_frozen: false, $($name: $full,)* },
                }
            }
        }

        #[cfg(feature = "train")]
        impl Params {
            /// Each constant's name, value and step.
            pub fn knobs(&mut self) -> Vec<(&'static str, &mut i32, i32)> {
                vec![$((stringify!($name), &mut self.$name, $step),)*]
            }
        }
    };
}

params! {
    /// Half the width of the first window around the last iteration's score.
    aspiration = 38 by 6, frozen 30;
    /// A stored score counts if it is less than this much too shallow.
    hash_depth_slack = 12 by 3, frozen 4;
    /// How much of the mean error after the same two moves, and after the same one, is added to a value, in 64ths.
    correction_two_moves = 26 by 8;
    correction_one_move = 24 by 8;
    /// Lazy evaluation: the network is taken to lower the tables' value by no more than this, or to raise it.
    rough_high = 313 by 25;
    rough_low = 319 by 25;
    /// Reverse futility pruning: of a node this far above beta, and this much more for each ply.
    futility_base = 37 by 15, frozen 8;
    futility_per_ply = 45 by 10, frozen 57;
    /// How much nearer beta may be when the score is rising.
    futility_improving = 52 by 15, frozen 32;
    /// How much of the downside beyond the ordinary is added to that margin, in 64ths, and how much more for each ply.
    futility_swing = 19 by 8;
    futility_swing_per_ply = 4 by 3;
    /// How much deeper a node is searched if its swings are twice the ordinary.
    swing_extension = 10 by 2;
    /// How much less deep for each downside by which it exceeds beta.
    surplus_reduction = 5 by 3;
    /// The same for each upside by which it trails alpha.
    deficit_reduction = 12 by 3;
    /// How much of a score's excess over beta a node next to the leaves takes back, in 16ths.
    cutoff_tempering = 11 by 3;
    /// Internal iterative reduction: how much less deep a node without a hash move is searched.
    unknown_node_reduction = 7 by 4, frozen 7;
    /// The depth that the forced reply to a four gives back.
    four_refund = 2 by 3, frozen 7;
    /// The depth that a move against a threatened open four or four-three gives back.
    defence_refund = 9 by 3, frozen 8;
    /// The further depth that a node's first move costs, unless it is the hash move.
    first_move_cost = 9 by 2;
    /// Below this depth the weak candidates come only after all the strong ones.
    all_candidates_depth = 64 by 20, frozen 84;
    /// Late-move pruning: of moves after this many, and this many sixteenths more for each ply.
    move_count_base = 3 by 1, frozen 3;
    move_count_per_ply = 45 by 6, frozen 30;
    /// Moves more surprising than this, and this much more for each ply, are pruned.
    surprise_limit_base = 165 by 20, frozen 168;
    surprise_limit_per_ply = 45 by 6, frozen 34;
    /// How much higher that limit is for each logit by which the moves so far fall short of the value.
    surprise_limit_letdown = 27 by 10;
    /// How much higher, and how much more for each ply, while all of them lose.
    lost_limit_base = 134 by 40;
    lost_limit_per_ply = 22 by 10;
    /// The limit's base for a defence.
    defence_limit_base = 185 by 35;
    /// The same base for a four that is played instead of a defence.
    delay_limit_base = 152 by 25, frozen 120;
    /// The same base at the root, from the second iteration on.
    root_limit_base = 166 by 20;
    /// How much less surprising the other moves are once the policy's favourite has failed as the hash move.
    failed_favourite_relief = 35 by 12;
    /// The late-move reduction of every move but the first.
    reduction_base = -2 by 4, frozen -3;
    /// The reduction for each unit of log2(depth) times log2(move number), in 16ths.
    reduction_late = 78 by 10, frozen 75;
    /// The reduction for each nat of surprise, and its growth with log2(depth) in 16ths.
    reduction_surprise = 14 by 2, frozen 10;
    reduction_surprise_deep = 9 by 8, frozen 16;
    /// Further reduction where a cut-off is expected, and less on the main line.
    reduction_cut_node = 11 by 4, frozen 12;
    reduction_main_line = 16 by 4, frozen 10;
    /// Further reduction for a defence.
    reduction_defence = 10 by 4;
    /// Further reduction for each logit by which the evaluation trails alpha.
    reduction_deficit = 12 by 4;
    /// Less reduction for a move that makes an open three or a four.
    reduction_forcing = 12 by 4, frozen 5;
    /// Less reduction for a move with the best possible history.
    reduction_history = 21 by 5, frozen 14;
    /// What a cut-off adds to a move's history, and more for each ply.
    history_bonus_base = 55 by 40, frozen 40;
    history_bonus_per_ply = 178 by 40, frozen 130;
    /// The logit that the best possible history adds.
    history_weight = 110 by 20, frozen 92;
    /// The logits added for a counter-move: to the opponent's last move, and to one's own.
    reply_bonus = 42 by 20, frozen 48;
    follow_up_bonus = 64 by 20, frozen 34;
    /// How many fours in a row a leaf may try.
    vcf_fours = 10 by 2, frozen 10;
    /// From this depth a node looks for any VCF, with this many nodes for each (plies / 4) squared.
    thorough_vcf_depth = 96 by 12;
    thorough_vcf_nodes = 24 by 6;
    /// How many of its fours may be bare, or far from the one before.
    thorough_vcf_detours = 2 by 1;
}
