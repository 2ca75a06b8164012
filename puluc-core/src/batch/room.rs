//! Columns whose size a caller sets, which must fail as errors and never abort.

use crate::{
    error::RunError,
    run::memory::{available_memory, in_units},
};

/// Less than this is not worth the time that asking the system takes.
const WORTH_ASKING: u128 = 1 << 26;

/// Refuses more than the system has free. It may promise more, and kill the process that uses it.
pub(crate) fn check_room(bytes: u128) -> Result<(), RunError> {
    match (bytes >= WORTH_ASKING).then(|| u128::from(available_memory())) {
        Some(free) if free < bytes => Err(RunError::TooLarge(format!(
            "cannot allocate {}: only {} of memory is free",
            in_units(bytes),
            in_units(free)
        ))),
        _ => Ok(()),
    }
}

/// Makes room for `more` values, beyond those held.
pub(crate) fn grow<T>(values: &mut Vec<T>, more: usize) -> Result<(), RunError> {
    let bytes = more as u128 * size_of::<T>() as u128;
    check_room(bytes)?;
    let refusal = |_| RunError::TooLarge(format!("cannot allocate {}", in_units(bytes)));
    values.try_reserve_exact(more).map_err(refusal)
}

/// An empty column with room for `len` values.
pub(crate) fn room<T>(len: usize) -> Result<Vec<T>, RunError> {
    let mut values = Vec::new();
    grow(&mut values, len).map(|()| values)
}

/// The column of these values.
pub(crate) fn column<T>(values: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, RunError> {
    let mut column = room(values.len())?;
    column.extend(values);
    Ok(column)
}
