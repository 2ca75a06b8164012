//! What the fuzz targets share: real samples to start from, and what must hold of whatever is read.

pub mod checks;
pub mod samples;
