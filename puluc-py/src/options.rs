//! Rule options between Python's values and the core's.

use puluc_core::{Options, Value};
use pyo3::{
    IntoPyObjectExt,
    prelude::*,
    types::{PyBytes, PyDict, PyFloat, PyString, PyTuple},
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
            .map(Value::List),
        _ => single(given),
    }
}

fn single(given: &Bound<'_, PyAny>) -> Option<Value> {
    if given.is_none() {
        Some(Value::None)
    } else if let Ok(text) = given.cast::<PyString>() {
        Some(Value::Text(text.to_string_lossy().into_owned()))
    } else if let Ok(truth) = given.extract() {
        Some(Value::Bool(truth))
    } else if let Ok(Int(number)) = given.extract() {
        Some(i64::try_from(number).map_or(Value::Float(number as f64), Value::Integer))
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

pub fn to_python<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Bool(truth) => truth.into_bound_py_any(py),
        Value::Integer(number) => number.into_bound_py_any(py),
        Value::Float(number) => Ok(PyFloat::new(py, *number).into_any()),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::List(items) => {
            let items: Vec<_> =
                items.iter().map(|item| to_python(py, item)).collect::<PyResult<_>>()?;
            Ok(PyTuple::new(py, items)?.into_any())
        }
        _ => Ok(py.None().into_bound(py)),
    }
}
