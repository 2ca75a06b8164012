//! A table's bytes, to and from Python.

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use puluc_core::{
    files,
    table::{Solution, Source},
};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    sync::MutexExt,
    types::{PyByteArray, PyBytes, PyMemoryView},
};

use crate::errors::OrRaise;

/// The table in a path, in bytes or in a binary file that is open.
pub fn load(source: &Bound<'_, PyAny>) -> PyResult<Solution> {
    let py = source.py();
    let loaded = if let Ok(bytes) = source.cast::<PyBytes>() {
        let bytes = bytes.as_bytes();
        py.detach(|| Solution::from_bytes(bytes))
    } else if source.is_instance_of::<PyByteArray>() || source.is_instance_of::<PyMemoryView>() {
        return load(&py.get_type::<PyBytes>().call1((source,))?);
    } else if source.is_instance(&py.import("io")?.getattr("TextIOBase")?)? {
        return Err(not_binary());
    } else if source.hasattr("seek")? && source.hasattr("read")? {
        Solution::open(Reader { file: source.clone().unbind(), turn: Mutex::new(()) })
    } else {
        let path: PathBuf = source.extract()?;
        py.detach(|| Solution::load(path))
    };
    loaded.or_raise()
}

fn not_binary() -> PyErr {
    PyTypeError::new_err("a table is read as bytes; open its file with mode 'rb'")
}

pub fn save(py: Python<'_>, solution: &Solution, path: PathBuf) -> PyResult<()> {
    let write = |to: &mut dyn Write| solution.write_to(Heeding { to, unheeded: 0 });
    py.detach(|| files::write_atomically(&path, write)).or_raise()
}

pub fn to_bytes<'py>(py: Python<'py>, solution: &Solution) -> PyResult<Bound<'py, PyBytes>> {
    let mut bytes = Bytes(Vec::new());
    let written = py.detach(|| solution.write_to(Heeding { to: &mut bytes, unheeded: 0 }));
    written.map_err(|error| match error.downcast::<files::FileError>() {
        Ok(error) => crate::errors::Raise::raise(error),
        Err(error) => error.into(),
    })?;
    // Unlike `PyBytes::new`, this makes a lack of memory a MemoryError.
    PyBytes::new_with(py, bytes.0.len(), |mut to| Ok(to.write_all(&bytes.0)?))
}

/// A Python object with `seek` and `read`.
struct Reader {
    file: Py<PyAny>,
    /// Held from a seek until its read.
    turn: Mutex<()>,
}

impl Reader {
    fn with<T>(&self, work: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> io::Result<T> {
        Python::attach(|py| {
            let _turn = self.turn.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner);
            work(self.file.bind(py)).map_err(io::Error::other)
        })
    }
}

impl Source for Reader {
    fn size(&self) -> io::Result<u64> {
        self.with(|file| {
            let end = file.call_method1("seek", (0, 2))?;
            if end.is_none() { file.call_method0("tell")?.extract() } else { end.extract() }
        })
    }

    fn read_at(&self, offset: u64, mut into: &mut [u8]) -> io::Result<()> {
        self.with(|file| {
            file.call_method1("seek", (offset,))?;
            // One read may give less than was asked for.
            while !into.is_empty() {
                let read = file.call_method1("read", (into.len(),))?;
                let bytes = read.cast::<PyBytes>().map_err(|_| not_binary())?;
                if into.write(bytes.as_bytes())? == 0 {
                    break;
                }
            }
            Ok(())
        })?;
        if into.is_empty() { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    }
}

/// A writer that stops at Ctrl-C.
struct Heeding<'a> {
    to: &'a mut dyn Write,
    unheeded: usize,
}

impl Write for Heeding<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unheeded += bytes.len();
        if self.unheeded > 1 << 20 {
            self.unheeded = 0;
            Python::attach(|py| py.check_signals()).map_err(io::Error::other)?;
        }
        self.to.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.to.flush()
    }
}

/// Bytes in memory, for which no room is an error and not an abort.
struct Bytes(Vec<u8>);

impl Write for Bytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
