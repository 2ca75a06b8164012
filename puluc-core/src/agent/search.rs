//! What a search has found.

use alloc::collections::BTreeMap;

use crate::game::Action;

/// The answer of [`Agent::search`](super::Agent::search). An agent that weighs no actions has no
/// values or visits.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found {
    /// The action to play.
    pub action: Action,
    /// The mover's expected score after each legal action. It is NaN for one that was never tried.
    pub values: BTreeMap<Action, f64>,
    /// The work behind each value: simulations for a tree search, and else positions or lines of play.
    pub visits: BTreeMap<Action, u64>,
    /// Whether the search was stopped before it had spent its budget.
    pub stopped: bool,
}

impl Found {
    /// The answer `action`, with each action's value and visits.
    pub fn new(action: Action, weighed: impl IntoIterator<Item = (Action, f64, u64)>) -> Found {
        let entries =
            weighed.into_iter().map(|(action, value, visits)| ((action, value), (action, visits)));
        let (values, visits) = entries.unzip();
        Found { action, values, visits, stopped: false }
    }
}
