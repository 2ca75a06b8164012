//! Plain values, between Python's and the core's.

use puluc_core::{Details, Options, Value};
use pyo3::{
    IntoPyObjectExt,
    prelude::*,
    types::{PyBytes, PyDict, PyFloat, PyList, PyString, PyTuple},
};

use crate::args::{Int, Real, wrong_type};

/// More items than any option takes, so that a longer list is refused without being read.
const MOST_ITEMS: usize = 64;

pub fn from_keywords(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Options> {
    let option = |(name, given): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
        let name = name.str()?.to_string_lossy().into_owned();
        let value = value(&given).ok_or_else(|| {
            wrong_type(&format!("a word, a number or a list of numbers for {name}"), &given)
        })?;
        Ok((name, value))
    };
    keywords.into_iter().flatten().map(option).collect()
}

fn value(given: &Bound<'_, PyAny>) -> Option<Value> {
    if given.is_instance_of::<PyDict>() || given.is_instance_of::<PyBytes>() {
        return None;
    }
    match given.try_iter() {
        Ok(items) if !given.is_instance_of::<PyString>() => items
            .take(MOST_ITEMS)
            .map(|item| single(&item.ok()?))
            .collect::<Option<_>>()
            .map(if is_unordered(given) { Value::Set } else { Value::List }),
        _ => single(given),
    }
}

/// Whether `given` is a set, whose order means nothing. A dict's keys keep theirs.
pub fn is_unordered(given: &Bound<'_, PyAny>) -> bool {
    let is = |name| given.is_instance(&given.py().import("collections.abc")?.getattr(name)?);
    is("Set").unwrap_or(false) && !is("MappingView").unwrap_or(false)
}

fn single(given: &Bound<'_, PyAny>) -> Option<Value> {
    if given.is_none() {
        Some(Value::None)
    } else if let Ok(text) = given.cast::<PyString>() {
        Some(Value::Text(text.to_string_lossy().into_owned()))
    } else if let Ok(truth) = given.extract() {
        Some(Value::Bool(truth))
    } else if let Ok(Int(number)) = given.extract() {
        Some(number.into())
    } else {
        given.extract().ok().map(|Real(number)| Value::Float(number))
    }
}

pub fn to_dict<'py>(py: Python<'py>, options: &Options) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    for (name, value) in options.iter() {
        dict.set_item(name, to_python(py, value)?)?;
    }
    Ok(dict)
}

/// Details as values that JSON keeps as they are: with lists, and with no NaN or infinity.
pub fn details_to_dict<'py>(py: Python<'py>, details: &Details) -> PyResult<Bound<'py, PyDict>> {
    fn plain<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
        match value {
            Value::Float(number) if !number.is_finite() => number.to_string().into_bound_py_any(py),
            Value::List(items) | Value::Set(items) => {
                let items = items.iter().map(|item| plain(py, item));
                PyList::new(py, items.collect::<PyResult<Vec<_>>>()?)?.into_bound_py_any(py)
            }
            _ => to_python(py, value),
        }
    }
    let dict = PyDict::new(py);
    details.iter().try_for_each(|(name, value)| dict.set_item(name, plain(py, value)?))?;
    Ok(dict)
}

pub fn to_python<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Bool(truth) => truth.into_bound_py_any(py),
        Value::Integer(number) => number.into_bound_py_any(py),
        Value::Float(number) => Ok(PyFloat::new(py, *number).into_any()),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::List(items) | Value::Set(items) => {
            let items: Vec<_> =
                items.iter().map(|item| to_python(py, item)).collect::<PyResult<_>>()?;
            Ok(PyTuple::new(py, items)?.into_any())
        }
        _ => Ok(py.None().into_bound(py)),
    }
}
