//! The opening rules: how a game begins before play is free.
