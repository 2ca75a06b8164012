//! Options by typed method.

use crate::{
    base::{Options, Value},
    error::RulesError,
};

/// Rules that are being changed. Each option is a method that takes only its own type.
///
/// ```
/// use puluc_core::{Puluc, puluc::FarEnd};
///
/// let game = Puluc::COLLINS.builder().road(24).far_end(FarEnd::Bounce).middle_fire().build()?;
/// assert_eq!(game.fires().collect::<Vec<_>>(), [12, 13]);
/// # Ok::<(), puluc_core::RulesError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder<G> {
    options: Options,
    read: fn(&Options) -> Result<G, RulesError>,
}

impl<G> Builder<G> {
    pub(crate) fn new(options: Options, read: fn(&Options) -> Result<G, RulesError>) -> Self {
        Builder { options, read }
    }

    pub(crate) fn set(self, name: &str, value: impl Into<Value>) -> Self {
        Builder { options: self.options.updated(Options::new().with(name, value)), ..self }
    }

    /// The rules, if every number is in its range.
    pub fn build(&self) -> Result<G, RulesError> {
        (self.read)(&self.options)
    }
}

/// Methods of a [`Builder`] that each set the option of their name.
macro_rules! setters {
    ($($name:ident: $type:ty),+) => {$(
        #[doc = concat!("Sets the option `", stringify!($name), "`.")]
        pub fn $name(self, $name: $type) -> Self {
            self.set(stringify!($name), $name)
        }
    )+};
}
pub(crate) use setters;
