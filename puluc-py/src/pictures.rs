//! The keywords of `to_svg`.

use puluc_core::Picture;
use pyo3::{
    prelude::*,
    types::{IntoPyDict, PyBool, PyDict, PyMapping, PyString},
};

use crate::{args::wrong_type, errors::OrRaise, options};

/// The picture with these `names` and `words`.
pub fn picture(
    names: Option<&Bound<'_, PyAny>>,
    words: Option<&Bound<'_, PyAny>>,
) -> PyResult<Picture> {
    let mut picture = Picture::new();
    if let Some(names) = names {
        let wrong = || wrong_type("two names, for side 0 and side 1", names);
        let both: Vec<Bound<'_, PyAny>> = names.extract().map_err(|_| wrong())?;
        let ([zero, one], false) = (&both[..], options::is_unordered(names)) else {
            return Err(wrong());
        };
        picture = picture.names(&text(zero)?, &text(one)?).or_raise()?;
    }
    let Some(words) = words else { return Ok(picture) };
    if let Ok(shown) = words.cast::<PyBool>() {
        return Ok(if shown.is_true() { picture } else { picture.without_words() });
    }
    let replaced =
        words.cast::<PyMapping>().map_err(|_| wrong_type("a dict of words, or False", words));
    for item in replaced?.items()? {
        let (key, word): (Bound<'_, PyAny>, Bound<'_, PyAny>) = item.extract()?;
        picture = picture.word(&text(&key)?, &text(&word)?).or_raise()?;
    }
    Ok(picture)
}

/// None is empty, which leaves a word out.
fn text(given: &Bound<'_, PyAny>) -> PyResult<String> {
    match given.cast::<PyString>() {
        Ok(text) => Ok(text.to_string_lossy().into()),
        Err(_) if given.is_none() => Ok(String::new()),
        Err(_) => Err(wrong_type("text or None", given)),
    }
}

/// The English of each word that to_svg can replace, by its key. Names in braces are filled in.
#[pyfunction]
pub fn picture_words(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    Picture::words().iter().copied().into_py_dict(py)
}
