//! Events as `puluc.Event`.

use puluc_core::{Event, EventKind, Side};
use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};

use crate::args::value_class;

pub fn to_python<'py>(
    py: Python<'py>,
    events: impl IntoIterator<Item = Event>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let class = value_class(py, "Event")?;
    let event = |event: Event| {
        let fields = PyDict::new(py);
        let kind = describe(event.kind, &fields)?;
        let words = (event.to_string(), event.in_collins_words().to_string());
        class.call((kind, event.side.index(), event.player, words.0, words.1), Some(&fields))
    };
    events.into_iter().map(event).collect()
}

/// Fills in the fields that a kind has, and gives its name.
fn describe(kind: EventKind, fields: &Bound<'_, PyDict>) -> PyResult<&'static str> {
    macro_rules! kind {
        ($name:literal $(, $field:ident = $value:expr)*) => {{
            $(fields.set_item(stringify!($field), $value)?;)*
            $name
        }};
    }
    let spaces = |path: puluc_core::Path| PyTuple::new(fields.py(), path.spaces());
    Ok(match kind {
        EventKind::Thrown { throw, black } => kind!("thrown", throw = throw, black = black),
        EventKind::Entered { to, path } => kind!("entered", destination = to, path = spaces(path)?),
        EventKind::Moved { from, to, path } => {
            kind!("moved", origin = from, destination = to, path = spaces(path)?)
        }
        EventKind::Caught { space, count } => kind!("caught", space = space, count = count),
        EventKind::Eaten { count } => kind!("eaten", count = count),
        EventKind::Freed { count } => kind!("freed", count = count),
        EventKind::Burnt { space, own, captives } => {
            kind!("burnt", space = space, count = own + captives, own = own, captives = captives)
        }
        EventKind::Passed => kind!("passed"),
        EventKind::Retired => kind!("retired"),
        EventKind::RoundEnded { round, outcome } => {
            kind!("round_ended", round = round, winner = outcome.winner().map(Side::index))
        }
        EventKind::Placed { to } => kind!("placed", destination = to),
        EventKind::Stepped { from, to } => kind!("stepped", origin = from, destination = to),
        EventKind::Hopped { from, over, to } => {
            kind!("hopped", origin = from, over = over, destination = to)
        }
        _ => kind!("other"),
    })
}
