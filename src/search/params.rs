//! The search's tunable constants.

use crate::eval::Model;

/// Declares each constant once: its value for tables alone and for a network, and the step by
/// which the tuner may nudge it. `hard` and the dial play by the first, so those stay as they are.
macro_rules! params {
    ($($(#[$doc:meta])* $name:ident = [$tables:literal, $network:literal] by $step:literal;)*) => {
        /// Depths are in sixteenths of a ply, margins in score, and surprise in 64ths of a nat.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Params {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Params {
            pub fn suiting(model: &Model) -> Self {
                match model.network() {
                    None => Self { $($name: $tables,)* },
                    Some(_) => Self { $($name: $network,)* },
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
    aspiration = [30, 30] by 6;
    /// The network is taken to lower the tables' value by no more than this, or to raise it.
    rough_high = [9999, 240] by 25;
    rough_low = [9999, 315] by 25;
    /// A node this far above beta, and this much more for each ply, is not searched.
    futility_base = [8, 8] by 15;
    futility_per_ply = [57, 57] by 10;
    /// How much nearer beta may be when the score is rising.
    futility_improving = [32, 32] by 15;
    /// How much less deep a node without a hash move is searched.
    unknown_node_reduction = [7, 7] by 4;
    /// The depth that the forced reply to a four gives back.
    four_refund = [7, 7] by 3;
    /// The depth that a move against a threatened open four or four-three gives back.
    defence_refund = [8, 8] by 3;
    /// Below this depth the weak candidates come only after all the strong ones.
    all_candidates_depth = [84, 84] by 12;
    /// Moves after this many, and this many sixteenths more for each ply, are pruned.
    move_count_base = [3, 3] by 1;
    move_count_per_ply = [30, 30] by 6;
    /// Moves more surprising than this, and this much more for each ply, are pruned.
    surprise_limit_base = [168, 168] by 20;
    surprise_limit_per_ply = [34, 34] by 6;
    /// The same base for a four that is played instead of a defence.
    delay_limit_base = [120, 120] by 25;
    /// The same base at the root, from the second iteration on.
    root_limit_base = [9999, 200] by 20;
    /// The reduction of every move but the first.
    reduction_base = [-3, -3] by 4;
    /// The reduction for each unit of log2(depth) times log2(move number), in 16ths.
    reduction_late = [75, 75] by 10;
    /// The reduction for each nat of surprise, and its growth with log2(depth) in 16ths.
    reduction_surprise = [10, 10] by 2;
    reduction_surprise_deep = [16, 16] by 8;
    /// Further reduction where a cut-off is expected, and less on the main line.
    reduction_cut_node = [12, 12] by 4;
    reduction_main_line = [10, 10] by 4;
    /// Further reduction for each logit by which the evaluation trails alpha.
    reduction_deficit = [0, 4] by 4;
    /// Less reduction for a move that makes an open three or a four.
    reduction_forcing = [5, 5] by 4;
    /// Less reduction for a move with the best possible history.
    reduction_history = [14, 14] by 5;
    /// What a cut-off adds to a move's history, and more for each ply.
    history_bonus_base = [40, 40] by 40;
    history_bonus_per_ply = [130, 130] by 40;
    /// The logit that the best possible history adds.
    history_weight = [92, 92] by 20;
    /// The logits added for having worked after the opponent's last move, and after one's own.
    reply_bonus = [48, 48] by 20;
    follow_up_bonus = [34, 34] by 20;
    /// How many fours in a row a leaf may try.
    vcf_fours = [10, 10] by 2;
}
