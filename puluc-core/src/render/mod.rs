//! Pictures of states. Each game puts a state into a scene, which is drawn as text or as SVG.

#[cfg(feature = "svg")]
mod canvas;
#[cfg(feature = "svg")]
mod film;
#[cfg(any(feature = "svg", feature = "files"))]
mod known;
#[cfg(feature = "svg")]
mod picture;
mod road;
mod shodra;
mod wording;
mod words;

use alloc::string::String;

#[cfg(any(feature = "svg", feature = "files"))]
pub(crate) use known::Known;
#[cfg(feature = "svg")]
pub use picture::Picture;
use wording::Wording;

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
    /// By default it is the picture in text. A [`Picture`] has more ways to draw it.
    #[cfg(feature = "svg")]
    fn to_svg(&self, state: &Self::State) -> String {
        Picture::new().of_state(self, state)
    }
}

impl Render for Puluc {
    fn to_text(&self, state: &Self::State) -> String {
        road::Scene::of_sides(self, state, &Wording::ENGLISH).to_text()
    }
}

impl Render for TeamPuluc {
    fn to_text(&self, state: &Self::State) -> String {
        road::Scene::of_teams(self, state, &Wording::ENGLISH).to_text()
    }
}

impl Render for BougeShodra {
    fn to_text(&self, state: &Self::State) -> String {
        shodra::Scene::new(self, state, &Wording::ENGLISH).to_text()
    }
}
