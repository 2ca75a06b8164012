//! Runs the Rust code in the README and the docs as tests.
