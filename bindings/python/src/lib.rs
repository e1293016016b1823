//! `wuzi._native`: the library's types for Python. `wuzi/_native.pyi` gives their signatures.

mod actions;
mod book;
mod brain;
mod convert;
mod document;
mod engine;
mod files;
mod game;
mod node;
mod points;
mod record;
mod solver;
mod state;
mod worker;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        book::{Book, advise},
        brain::{Brain, Responder},
        document::Document,
        engine::{Engine, level_opening},
        files::{parse, write},
        game::Game,
        node::Node,
        points::{parse_point, point_name},
        record::Record,
        solver::solve,
    };

    #[pymodule_export]
    const VERSION: &str = wuzi::VERSION;
    #[pymodule_export]
    const MAX_RECORD_BYTES: usize = wuzi::record::MAX_BYTES;
    #[pymodule_export]
    const MAX_MODEL_BYTES: usize = wuzi::Model::MAX_BYTES;
}
