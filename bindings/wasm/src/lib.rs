//! The engine for the page.
