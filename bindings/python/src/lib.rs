//! `wuzi._native`: the library's types for Python. `wuzi/_native.pyi` gives their signatures.

mod brain;
mod convert;
mod document;
mod engine;
mod game;
mod record;
mod solver;
mod worker;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        brain::{Brain, Responder},
        convert::{parse_point, point_name},
        document::Document,
        engine::{Engine, level_opening},
        game::Game,
        record::{Node, Record, parse},
        solver::solve,
    };

    #[pymodule_export]
    const VERSION: &str = wuzi::VERSION;
    #[pymodule_export]
    const MAX_RECORD_BYTES: usize = wuzi::record::MAX_BYTES;
    #[pymodule_export]
    const MAX_MODEL_BYTES: usize = wuzi::Model::MAX_BYTES;
}
