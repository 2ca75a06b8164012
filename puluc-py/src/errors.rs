//! The core's errors as Python's.

use puluc_core::{self as core, RunError, files::FileError};
use pyo3::{
    exceptions::{PyKeyboardInterrupt, PyOSError, PyTypeError},
    import_exception,
    prelude::*,
};

import_exception!(puluc._errors, PulucError);
import_exception!(puluc._errors, RulesError);
import_exception!(puluc._errors, IllegalActionError);
import_exception!(puluc._errors, FormatError);
import_exception!(puluc._errors, TooLargeError);
import_exception!(puluc._errors, RulesFileError);

/// An error of the core that has a Python counterpart.
pub trait Raise {
    fn raise(self) -> PyErr;
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Raise> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(Raise::raise)
    }
}

impl Raise for core::RulesError {
    fn raise(self) -> PyErr {
        match self {
            core::RulesError::WrongType { .. } => PyTypeError::new_err(self.to_string()),
            _ => RulesError::new_err(self.to_string()),
        }
    }
}

impl Raise for core::IllegalAction {
    fn raise(self) -> PyErr {
        IllegalActionError::new_err(self.to_string())
    }
}

impl Raise for core::FormatError {
    fn raise(self) -> PyErr {
        FormatError::new_err(self.to_string())
    }
}

impl Raise for serde_json::Error {
    fn raise(self) -> PyErr {
        FormatError::new_err(self.to_string())
    }
}

impl Raise for FileError {
    fn raise(self) -> PyErr {
        let message = self.to_string();
        match self {
            FileError::Io { path, error, .. } => match error.raw_os_error() {
                // Given a number, Python picks the subclass, such as FileNotFoundError.
                Some(number) if cfg!(unix) => {
                    let reason = error.to_string().replace(&format!(" (os error {number})"), "");
                    PyOSError::new_err((number, reason, path.into_os_string()))
                }
                _ => std::io::Error::new(error.kind(), message).into(),
            },
            FileError::Rules { .. } => RulesFileError::new_err(message),
            FileError::TooLarge { .. } => TooLargeError::new_err(message),
            _ => FormatError::new_err(message),
        }
    }
}

impl Raise for RunError {
    fn raise(self) -> PyErr {
        match self {
            RunError::Agent(error) => match error.downcast::<PyErr>() {
                Ok(error) => *error,
                Err(error) => PulucError::new_err(error.to_string()),
            },
            RunError::Illegal(error) => error.raise(),
            RunError::TooLarge(reason) => TooLargeError::new_err(reason),
            RunError::OtherRules(reason) => RulesError::new_err(reason),
            RunError::Interrupted => PyKeyboardInterrupt::new_err(()),
            _ => PulucError::new_err(self.to_string()),
        }
    }
}
