//! The kinds of game: a subclass of `Game` to build each, and the way back to its own Rust type.

use puluc_core::{self as core, AnyGame, Game as _, Options};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    classes::Game,
    errors::{OrRaise, RulesError},
    options,
};

macro_rules! games {
    ($($(#[$doc:meta])* $game:ident,)+) => {
        $(
            $(#[$doc])*
            #[pyclass(module = "puluc", frozen, extends = Game)]
            pub struct $game;

            #[pymethods]
            impl $game {
                #[new]
                #[pyo3(signature = (preset=None, **options))]
                fn new(preset: Option<Bound<'_, PyAny>>, options: Option<&Bound<'_, PyDict>>) -> PyResult<PyClassInitializer<Self>> {
                    let rules = core::$game::from_options(&with_preset(preset, options)?).or_raise()?;
                    Ok(PyClassInitializer::from(Game { rules: rules.into() }).add_subclass($game))
                }
            }
        )+

        impl Game {
            /// The Python object for `rules`, of its own subclass.
            pub fn object(py: Python<'_>, rules: AnyGame) -> PyResult<Py<Game>> {
                let base = PyClassInitializer::from(Game { rules });
                Ok(match rules {
                    $(AnyGame::$game(_) => Bound::new(py, base.add_subclass($game))?.into_super().unbind(),)+
                    _ => Py::new(py, base)?,
                })
            }
        }

        $(
            impl Native for core::$game {
                fn wrap(state: &Self::State) -> core::AnyState {
                    core::AnyState::$game(Box::new(Clone::clone(state)))
                }

                fn inside<'s>(&self, state: &'s core::AnyState) -> Option<&'s Self::State> {
                    if let core::AnyState::$game(state) = state { Some(state) } else { None }
                }
            }
        )+

        /// Evaluates an expression with the game inside an `AnyGame`, for work that must be fast.
        macro_rules! natively {
            ($any:expr, |$rules:ident| $work:expr) => {
                match $any {
                    $(puluc_core::AnyGame::$game($rules) => $work,)+
                    $rules => $work,
                }
            };
        }
        pub(crate) use natively;
    };
}

games! {
    /// Puluc for two sides: a preset ("sapper", "collins" or "bell"), then any options by keyword.
    ///
    /// The options are road, counters, scoring, corn_weights, on_road, far_end, fire,
    /// throws_per_turn, carry and ending.
    Puluc,
    /// Puluc for two teams: "collins", one of Verbeeck's rounds ("ant", "eagle", "scorpion",
    /// "army-ants", "fire"), or "verbeeck" for all five.
    ///
    /// The options are players, counters and corn_weights.
    TeamPuluc,
    /// Bouge Shodra: two bulls (side 0) against 24 stones (side 1).
    ///
    /// The options are first ("bulls" or "stones") and stones_to_take. It has no presets.
    BougeShodra,
}

/// A game whose states can be handed to Python.
pub trait Native: core::Game {
    fn wrap(state: &Self::State) -> core::AnyState;
    fn inside<'s>(&self, state: &'s core::AnyState) -> Option<&'s Self::State>;
}

impl Native for AnyGame {
    fn wrap(state: &core::AnyState) -> core::AnyState {
        state.clone()
    }

    fn inside<'s>(&self, state: &'s core::AnyState) -> Option<&'s core::AnyState> {
        Some(state)
    }
}

fn with_preset(
    preset: Option<Bound<'_, PyAny>>,
    keywords: Option<&Bound<'_, PyDict>>,
) -> PyResult<Options> {
    let Some(preset) = preset else { return options::from_keywords(keywords) };
    let all = keywords.map_or_else(|| Ok(PyDict::new(preset.py())), |keywords| keywords.copy())?;
    all.set_item("preset", preset)?;
    options::from_keywords(Some(&all))
}

pub fn two_sided(rules: &AnyGame) -> PyResult<&core::Puluc> {
    match rules {
        AnyGame::Puluc(rules) => Ok(rules),
        _ => Err(RulesError::new_err(format!(
            "exact values are for two-sided Puluc, not {}",
            rules.name()
        ))),
    }
}
