//! The kinds of game: a subclass of `Game` to build each, and the way back to its own Rust type.

use std::any::Any;

use puluc_core::{self as core, AnyGame, Game as _, OptionKind, OptionSpec, Options};
use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};

use crate::{
    args::value_class,
    classes::Game,
    errors::{OrRaise, refuse},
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

                /// An OptionSpec for each option, in the order of game.options.
                #[staticmethod]
                fn option_specs(py: Python<'_>) -> PyResult<Vec<Bound<'_, PyAny>>> {
                    core::$game::option_specs().iter().map(|spec| spec_object(py, spec)).collect()
                }

                /// The names of the presets, the default first.
                #[staticmethod]
                fn presets() -> Vec<&'static str> {
                    core::$game::presets().into()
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
                    (*state).into()
                }

                fn any(&self) -> AnyGame {
                    (*self).into()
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
    /// Puluc.option_specs() describes the options.
    Puluc,
    /// Puluc for two teams: "collins", one of Verbeeck's rounds ("ant", "eagle", "scorpion",
    /// "army-ants", "fire"), or "verbeeck" for all five.
    ///
    /// TeamPuluc.option_specs() describes the options.
    TeamPuluc,
    /// Bouge Shodra: two bulls (side 0) against 24 stones (side 1).
    ///
    /// BougeShodra.option_specs() describes the options. It has no presets.
    BougeShodra,
}

/// A game whose states can be handed to Python.
pub trait Native: core::Game {
    fn wrap(state: &Self::State) -> core::AnyState;
    fn any(&self) -> AnyGame;
    fn inside<'s>(&self, state: &'s core::AnyState) -> Option<&'s Self::State>;
}

impl Native for AnyGame {
    fn wrap(state: &core::AnyState) -> core::AnyState {
        state.clone()
    }

    fn any(&self) -> AnyGame {
        *self
    }

    fn inside<'s>(&self, state: &'s core::AnyState) -> Option<&'s core::AnyState> {
        Some(state)
    }
}

fn spec_object<'py>(py: Python<'py>, spec: &OptionSpec) -> PyResult<Bound<'py, PyAny>> {
    let count = if let OptionKind::List(count) = spec.kind { Some(count) } else { None };
    let (default, choices) =
        (options::to_python(py, &spec.default)?, PyTuple::new(py, spec.choices)?);
    let OptionSpec { name, help, kind, minimum, maximum, step, allowed, .. } = spec;
    value_class(py, "OptionSpec")?.call1((
        name,
        help,
        kind.name(),
        default,
        choices,
        minimum,
        maximum,
        step,
        count,
        allowed,
    ))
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
        _ => Err(
            refuse!(RulesError, "not-solvable", game = rules.name(); "exact values are for two-sided Puluc, not {}", rules.name()),
        ),
    }
}

/// Something for two-sided Puluc as the same thing for `rules`, whose type the caller does not know.
pub fn if_two_sided<T: Any, Same: Any>(thing: T, rules: &AnyGame) -> PyResult<Same> {
    (Box::new(thing) as Box<dyn Any>).downcast().map(|same| *same).map_err(|_| {
        let game = rules.name();
        refuse!(RulesError, "not-solvable", game = game; "a solution plays two-sided Puluc, not {game}")
    })
}
