//! The search's tunable constants.

/// Declares each constant once, with its value and the step by which the tuner may change it.
macro_rules! params {
    ($($(#[$doc:meta])* $name:ident = $value:literal by $step:literal;)*) => {
        /// Depths are in sixteenths of a ply, and margins in points of score. Policy limits apply
        /// to a move's negative log policy, in 64ths of a nat.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Params {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Default for Params {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        #[cfg(any(test, feature = "train"))]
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
    aspiration = 38 by 6;
    /// A stored score is used if its depth falls short by less than this.
    hash_depth_slack = 20 by 3;
    /// Correction history: the share, in 64ths, of the mean error after the same two moves that is
    /// added to the static eval, and the share of the mean error after the same last move.
    correction_two_moves = 26 by 8;
    correction_one_move = 24 by 8;
    /// Lazy eval: the share, in 64ths, of what the network added to the parent's value that is carried
    /// over, and the most by which the network is assumed to lower the result, and to raise it.
    lazy_carry = 47 by 6;
    lazy_margin_high = 210 by 25;
    lazy_margin_low = 230 by 25;
    /// Reverse futility pruning: how far above beta a node must be, and how much further for each ply.
    futility_base = 45 by 15;
    futility_per_ply = 45 by 10;
    /// How much larger that margin is under threat of an open four or a four-three.
    futility_threatened = 170 by 40;
    /// How much smaller that margin is when the static eval is improving.
    futility_improving = 62 by 15;
    /// The share, in 64ths, of an unusually large downside that is added to that margin, and its
    /// growth for each ply.
    futility_uncertainty = 28 by 8;
    futility_uncertainty_per_ply = 4 by 3;
    /// Futility pruning: the most that a certain move is assumed to add to the static eval, the share
    /// of the upside that comes on top, in 64ths, and how much less it adds for each nat.
    move_futility_base = 119 by 20;
    move_futility_uncertainty = 30 by 8;
    move_futility_policy = 34 by 6;
    /// How much deeper a node is searched if its eval is twice as uncertain as usual.
    uncertainty_extension = 13 by 2;
    /// The reduction of a node whose eval exceeds beta by its whole downside.
    surplus_reduction = 5 by 3;
    /// How far a fail-high next to the leaves is blended towards beta, in 16ths.
    fail_high_blend = 12 by 3;
    /// Internal iterative reduction: how much less deep a node without a hash move is searched.
    internal_iterative_reduction = 13 by 4;
    /// The extension of the forced reply to a four.
    four_extension = 3 by 3;
    /// The extension of a defence against an open four or a four-three.
    defence_extension = 9 by 3;
    /// The reduction of a node's first move, unless it is the hash move.
    first_move_cost = 5 by 2;
    /// Below this depth the weak candidates come only after all the strong ones.
    all_candidates_depth = 64 by 20;
    /// Late-move pruning: how many moves a node tries, and how many sixteenths more for each ply.
    move_count_base = 3 by 1;
    move_count_per_ply = 45 by 6;
    /// Policy pruning: the limit beyond which a move is too unlikely to try, and its growth for each ply.
    policy_limit_base = 165 by 20;
    policy_limit_per_ply = 45 by 6;
    /// How much that limit rises for each logit by which the best score so far is below the static
    /// eval.
    policy_limit_eval_drop = 27 by 10;
    /// How much higher the limit is while every move so far loses, and its growth for each ply.
    lost_limit_base = 134 by 40;
    lost_limit_per_ply = 22 by 10;
    /// The limit's base for a defence.
    defence_limit_base = 185 by 35;
    /// The same base for a four that is played instead of a defence.
    delay_limit_base = 152 by 25;
    /// The same base at the root, from the second iteration on.
    root_limit_base = 145 by 20;
    /// How much likelier the other moves count when the hash move, which failed, was also the
    /// policy's favourite.
    failed_favourite_bonus = 35 by 12;
    /// The late-move reduction of every move but the first.
    reduction_base = -2 by 4;
    /// The reduction for each unit of log2(depth) times log2(move number), in 16ths.
    reduction_late = 68 by 10;
    /// Less reduction for every four plies from the fourth to the twentieth.
    reduction_deep_relief = 14 by 5;
    /// The reduction for each nat of negative log policy, and its growth with log2(depth) in 16ths.
    reduction_policy = 14 by 2;
    reduction_policy_deep = 9 by 8;
    /// Further reduction at an expected cut node, and less reduction at a PV node.
    reduction_cut_node = 11 by 4;
    reduction_main_line = 16 by 4;
    /// Further reduction for a defence.
    reduction_defence = 13 by 4;
    /// Further reduction for each logit by which the evaluation trails alpha.
    reduction_deficit = 11 by 4;
    /// Less reduction for a move that makes an open three or a four.
    reduction_forcing = 12 by 4;
    /// Less reduction for a move with the best possible history.
    reduction_history = 21 by 5;
    /// What a cut-off adds to a move's history, and more for each ply.
    history_bonus_base = 55 by 40;
    history_bonus_per_ply = 178 by 40;
    /// The logit that the best possible history adds, and that the opponent's on the same square does.
    history_weight = 110 by 20;
    enemy_history_weight = 35 by 14;
    /// The logit that a move gains by beating alpha against all odds.
    surprise_rate = 38 by 8;
    /// The logits added for a counter-move: to the opponent's last move, and to one's own.
    reply_bonus = 42 by 20;
    follow_up_bonus = 64 by 20;
    /// How many fours in a row a leaf may try.
    vcf_fours = 10 by 2;
    /// From this depth a node looks for any VCF, with this many nodes for each (plies / 4) squared.
    thorough_vcf_depth = 104 by 12;
    thorough_vcf_nodes = 24 by 6;
    /// How many detours that VCF may take: fours that make nothing else, or lie far from the last.
    thorough_vcf_detours = 2 by 1;
}
