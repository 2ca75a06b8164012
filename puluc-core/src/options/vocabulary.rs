//! The names of each game's options, and which game some options are meant for.

use alloc::{format, vec::Vec};

use crate::{base::spelling, error::RulesError, options::Options};

/// The words that one game's rules are written in.
pub(crate) struct Vocabulary {
    pub game: &'static str,
    pub options: &'static [&'static str],
    pub presets: &'static [&'static str],
}

impl Vocabulary {
    /// Checks that `game`, if given, is this game, and that every other name is an option, once.
    pub fn check_names(&self, options: &Options) -> Result<(), RulesError> {
        if let Some(given) = options.given("game") {
            given.word(&[self.game])?;
        }
        let (names, mut seen) = (self.names(), Vec::new());
        for (name, _) in options.iter() {
            let Some(at) = spelling::find(name, &names) else {
                return Err(self.unknown(name, &spelling::hint(name, &names)));
            };
            if seen.contains(&at) {
                return Err(RulesError::Repeated { option: names[at] });
            }
            seen.push(at);
        }
        Ok(())
    }

    fn names(&self) -> Vec<&'static str> {
        [self.options, &["game"]].concat()
    }

    fn unknown(&self, name: &str, hint: &str) -> RulesError {
        let advice = format!("{hint}{} takes {}", self.game, spelling::one_of(self.options));
        RulesError::UnknownOption { option: spelling::quote(name), advice }
    }

    fn has(&self, option: &str) -> bool {
        spelling::find(option, self.options).is_some()
    }

    fn names_known(&self, options: &Options) -> usize {
        options.iter().filter(|(name, _)| self.has(name)).count()
    }
}

/// The game that the option `game` names, or else the first of those with the preset and the
/// most of the options. If `options` do not suit it, the error draws on every game's words.
pub(crate) fn meant(all: &[Vocabulary], options: &Options) -> Result<usize, RulesError> {
    let (named, preset) = (options.given("game"), options.given("preset"));
    let has_preset = |words: &Vocabulary| preset.and_then(|it| it.find(words.presets)).is_some();
    let fit = |words: &Vocabulary| (has_preset(words), words.names_known(options));
    let at = match named {
        Some(given) => given.word(&all.iter().map(|words| words.game).collect::<Vec<_>>())?,
        None => (0..all.len()).rev().max_by_key(|&at| fit(&all[at])).unwrap_or_default(),
    };
    let words = &all[at];
    let is_foreign = |name: &&str| !words.has(name) && spelling::plain(name) != "game";
    if let Some(name) = options.iter().map(|(name, _)| name).find(is_foreign) {
        return Err(unknown_option(all, words, name));
    }
    if let Some(given) = preset.filter(|_| named.is_none() && !has_preset(words)) {
        let mut presets = Vec::new();
        for &name in all.iter().filter(|other| fit(other) == fit(words)).flat_map(|it| it.presets) {
            presets.extend((!presets.contains(&name)).then_some(name));
        }
        given.word(&presets)?;
    }
    Ok(at)
}

fn unknown_option(all: &[Vocabulary], words: &Vocabulary, name: &str) -> RulesError {
    let near = spelling::hint(name, &words.names());
    let hint = match all.iter().find(|other| other.has(name)) {
        Some(owner) => format!("it belongs to {}, and ", owner.game),
        None if near.is_empty() => {
            spelling::hint(name, &all.iter().flat_map(|it| it.options).copied().collect::<Vec<_>>())
        }
        None => near,
    };
    words.unknown(name, &hint)
}
