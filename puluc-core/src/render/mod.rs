//! Pictures of states. Each game puts a state into a scene, which is drawn as text or as SVG.

#[cfg(feature = "svg")]
mod canvas;
mod road;
mod shodra;
mod words;

use alloc::string::String;

use crate::{game::Game, puluc::Puluc, shodra::BougeShodra, teams::TeamPuluc};

/// A game that can draw its states.
///
/// Pictures are for people, and their layout may change. A program should read the line that a
/// state prints as. A state of another rule set gives some picture, and never a panic.
///
/// ```
/// use puluc_core::{Game, Puluc, Render};
///
/// let game = Puluc::SAPPER;
/// let picture = game.to_text(&game.initial_state());
/// assert!(picture.starts_with("Side 0 (A) to throw"));
/// ```
pub trait Render: Game {
    /// A picture for a terminal: plain ASCII, at most 80 columns wide, with no final newline.
    fn to_text(&self, state: &Self::State) -> String;

    /// A picture as one `<svg>` element, for a file or for a web page.
    ///
    /// It has its own background and no ids or style sheet, so any number can share a page,
    /// light or dark. Shape and shade tell the sides apart, without colour.
    /// By default it is the picture in text.
    #[cfg(feature = "svg")]
    fn to_svg(&self, state: &Self::State) -> String {
        canvas::of_text(&self.to_text(state))
    }
}

impl Render for Puluc {
    fn to_text(&self, state: &Self::State) -> String {
        road::Scene::of_sides(self, state).to_text()
    }

    #[cfg(feature = "svg")]
    fn to_svg(&self, state: &Self::State) -> String {
        road::Scene::of_sides(self, state).to_svg()
    }
}

impl Render for TeamPuluc {
    fn to_text(&self, state: &Self::State) -> String {
        road::Scene::of_teams(self, state).to_text()
    }

    #[cfg(feature = "svg")]
    fn to_svg(&self, state: &Self::State) -> String {
        road::Scene::of_teams(self, state).to_svg()
    }
}

impl Render for BougeShodra {
    fn to_text(&self, state: &Self::State) -> String {
        shodra::Scene::new(self, state).to_text()
    }

    #[cfg(feature = "svg")]
    fn to_svg(&self, state: &Self::State) -> String {
        shodra::Scene::new(self, state).to_svg()
    }
}
