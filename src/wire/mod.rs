//! Protocol lines to typed commands and replies, and back.
