//! Simulation, its kernels, the agents and batches of games.

mod agents;
#[path = "../common/mod.rs"]
mod common;
mod kernels;
mod runs;
mod vector_env;
