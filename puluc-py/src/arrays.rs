//! Handing Python things whose size a caller sets. A lack of memory is an error, never an abort.

use std::{hint::black_box, io};

use numpy::{Element, PyArray1, PyArray2, PyArrayMethods};
use puluc_core::Action;
use pyo3::{prelude::*, types::PyBytes};

use crate::errors::TooLargeError;

/// Makes room for `more` values, beyond those held.
pub fn grow<T>(values: &mut Vec<T>, more: usize) -> PyResult<()> {
    values.try_reserve(more).map_err(|_| {
        let bytes = (values.len() as u128 + more as u128) * size_of::<T>() as u128;
        TooLargeError::new_err(format!("cannot allocate {bytes} bytes"))
    })
}

/// As `collect`.
pub fn gather<T>(items: impl Iterator<Item = PyResult<T>>) -> PyResult<Vec<T>> {
    let mut values = Vec::new();
    for item in items {
        grow(&mut values, 1)?;
        values.push(item?);
    }
    Ok(values)
}

/// To be called before making small object `number` of many, whose boxes would abort if they
/// failed. Now and then it sees that there is room for the next thousand, and heeds Ctrl-C.
pub fn look_ahead(py: Python<'_>, number: usize) -> PyResult<()> {
    if number.is_multiple_of(1024) {
        grow(black_box(&mut Vec::<u8>::new()), 1 << 22)?;
        py.check_signals()?;
    }
    Ok(())
}

/// `cells` as an array with rows of `width`.
pub fn table<T: Element>(
    py: Python<'_>,
    cells: Vec<T>,
    width: usize,
) -> PyResult<Bound<'_, PyArray2<T>>> {
    let rows = cells.len() / width;
    PyArray1::from_vec(py, cells).reshape([rows, width])
}

/// Actions as int64, which every library takes as indices.
pub fn actions(py: Python<'_>, actions: Vec<Action>) -> PyResult<Bound<'_, PyAny>> {
    PyArray1::from_vec(py, actions).call_method1("astype", ("int64",))
}

/// The bytes that `write` gives.
pub fn bytes<'py>(
    py: Python<'py>,
    write: impl FnOnce(&mut Buffer) -> io::Result<()> + Send,
) -> PyResult<Bound<'py, PyBytes>> {
    let mut buffer = Buffer(Vec::new());
    if py.detach(|| write(&mut buffer)).is_err() {
        let held = std::mem::take(&mut buffer.0).len();
        return Err(TooLargeError::new_err(format!("cannot allocate more than {held} bytes")));
    }
    PyBytes::new_with(py, buffer.0.len(), |bytes| {
        bytes.copy_from_slice(&buffer.0);
        Ok(())
    })
}

pub struct Buffer(Vec<u8>);

impl io::Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
