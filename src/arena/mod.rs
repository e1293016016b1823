//! Other brains as processes; games, matches and their statistics.
