//! Stopping agents that call back into the library before they overflow the thread's stack.
//!
//! Python counts only its own frames, and ours are far larger.

use std::cell::Cell;

use pyo3::{exceptions::PyRecursionError, prelude::*};

/// For a stack whose size is unlimited or unknown.
const MOST_LEVELS: u32 = 1000;
const MOST_BYTES_IF_UNKNOWN: usize = 1 << 18;
/// Stack to spare for raising the error.
const MARGIN: usize = 1 << 15;

thread_local! {
    static LEVELS: Cell<u32> = const { Cell::new(0) };
    /// The stack that was left where the innermost call began.
    static LEFT_BEFORE: Cell<usize> = const { Cell::new(0) };
}

/// One call in progress on this thread.
pub struct Level {
    left_before: usize,
}

impl Level {
    /// Refuses a nested call unless there is room for two more like the one that it is in.
    pub fn enter() -> PyResult<Level> {
        let (levels, left_before) = (LEVELS.get(), LEFT_BEFORE.get());
        let guess = || MOST_BYTES_IF_UNKNOWN.saturating_sub(levels as usize * MARGIN);
        let left = stacker::remaining_stack().unwrap_or_else(guess);
        let last_level = left_before.saturating_sub(left);
        if levels >= MOST_LEVELS || levels > 0 && left < 2 * last_level + MARGIN {
            return Err(PyRecursionError::new_err(format!(
                "maximum recursion depth exceeded: agents have made {levels} calls of puluc, each \
                 inside the last"
            )));
        }
        LEVELS.set(levels + 1);
        LEFT_BEFORE.set(left);
        Ok(Level { left_before })
    }
}

impl Drop for Level {
    fn drop(&mut self) {
        LEVELS.set(LEVELS.get() - 1);
        LEFT_BEFORE.set(self.left_before);
    }
}
