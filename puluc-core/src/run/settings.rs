//! The limits of the settings that long work takes.

use crate::error::RunError;

/// Checks a whole-number setting.
pub(crate) fn within(name: &str, value: u64, least: u64, most: u64) -> Result<(), RunError> {
    let reason = || alloc::format!("{name} must be from {least} to {most}, not {value}");
    match value {
        _ if value < least => Err(RunError::Invalid(reason())),
        _ if value > most => Err(RunError::TooLarge(reason())),
        _ => Ok(()),
    }
}
