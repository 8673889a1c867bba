//! The typed mission: ids in place of names, enums in place of strings. Data only.

mod bonus;
mod campaign_card;
mod card;
mod catalog;
mod dice;
mod effect;
mod expr;
mod label;
mod map;
mod mission;
mod picture;
mod playtest;
mod rule;
mod skirmish;
mod things;
mod token;

pub(crate) use bonus::*;
pub(crate) use campaign_card::*;
pub(crate) use card::*;
pub(crate) use catalog::*;
pub(crate) use dice::*;
pub(crate) use effect::*;
pub(crate) use expr::*;
pub(crate) use label::*;
pub(crate) use map::*;
pub(crate) use mission::*;
pub(crate) use picture::PictureName;
pub(crate) use playtest::*;
pub(crate) use rule::*;
pub(crate) use skirmish::*;
pub(crate) use things::*;
pub(crate) use token::*;

/// Declares an enum whose variants each have a word in the language, and in content packs.
macro_rules! worded {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize, serde::Serialize)]
        pub(crate) enum $name { $($(#[$variant_doc])* #[serde(rename = $word)] $variant),+ }

        impl $crate::model::Worded for $name {
            const WORDS: &'static [(&'static str, Self)] = &[$(($word, Self::$variant)),+];

            fn word(self) -> &'static str {
                Self::WORDS[self as usize].0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::model::Worded::word(*self))
            }
        }

        $crate::ids::enum_bit!($name);
    };
}
pub(crate) use worded;

/// An enum that [`worded!`] has declared.
pub(crate) trait Worded: Copy + 'static {
    const WORDS: &'static [(&'static str, Self)];

    fn word(self) -> &'static str;

    fn named(word: &str) -> Option<Self> {
        crate::words::look_up(word, Self::WORDS)
    }

    fn all() -> impl Iterator<Item = Self> {
        Self::WORDS.iter().map(|entry| entry.1)
    }

    fn words() -> impl Iterator<Item = &'static str> {
        Self::WORDS.iter().map(|entry| entry.0)
    }
}

worded! {
    Side { Rebel = "rebel", Imperial = "imperial", Neutral = "neutral" }
}

impl Side {
    pub(crate) const PLAYERS: [Self; 2] = [Self::Rebel, Self::Imperial];

    /// A neutral figure is nobody's enemy.
    pub(crate) fn opponent(self) -> Option<Self> {
        match self {
            Self::Rebel => Some(Self::Imperial),
            Self::Imperial => Some(Self::Rebel),
            Self::Neutral => None,
        }
    }

    /// The other player.
    pub(crate) fn rival(self) -> Self {
        if self == Self::Rebel {
            Self::Imperial
        } else {
            Self::Rebel
        }
    }

    /// The player who decides for this side. The Imperial player runs the mission, and so its neutral figures.
    pub(crate) fn player(self) -> Self {
        if self == Self::Rebel { self } else { Self::Imperial }
    }
}
