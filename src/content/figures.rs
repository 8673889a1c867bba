//! The numbers and dice on a deployment card or a hero sheet, checked.

use super::faults::Faults;
use super::schema::{CardEntry, SideEntry};
use crate::board::Size;
use crate::finding::Kind;
use crate::limits;
use crate::model::{Affiliation, CardId, Colour, Deck, HeroSide, Profile};
use crate::words;
use toml::Spanned;

/// The dice that an entry lists. The list is empty if it has a fault.
pub(super) fn dice(given: Option<Spanned<Vec<Colour>>>, allowed: &[Colour], faults: &mut Faults) -> Vec<Colour> {
    let Some(given) = given else { return Vec::new() };
    let span = given.span().into();
    if given.get_ref().len() > limits::DICE {
        let many = Kind::Limit.at(span, format!("a roll has at most {} dice", limits::DICE));
        faults.add(many.help("use fewer"));
        return Vec::new();
    }
    if let Some(colour) = given.get_ref().iter().find(|colour| !allowed.contains(colour)) {
        let wrong = Kind::TypeMismatch.at(span, format!("a {colour} die cannot be rolled here"));
        faults.add(wrong.help("black and white defend; red, green, blue and yellow attack and test"));
        return Vec::new();
    }
    given.into_inner()
}

/// A card's cost, in threat or in the points of a skirmish.
pub(super) fn cost(entry: &CardEntry, faults: &mut Faults) -> i16 {
    let Some(cost) = faults.require(entry.cost.as_ref(), "cost") else {
        return 0;
    };
    let small = u8::try_from(*cost.get_ref()).map_err(|_| {
        let large = Kind::Limit.at(cost.span().into(), format!("a card costs at most {}", u8::MAX));
        large.help("this is in threat, or in the points of a skirmish")
    });
    faults.check(small).unwrap_or(0).into()
}

pub(super) fn deployment(entry: &mut CardEntry, deck: Deck, faults: &mut Faults) -> Profile {
    let size = entry.size.take().and_then(|text| {
        let odd = || {
            Kind::Syntax
                .at(text.span().into(), format!("`{text}` is not a size"))
                .help("write one from \"1x1\" to \"4x4\"")
        };
        faults.check(Size::parse(text.get_ref()).ok_or_else(odd))
    });

    let usual = Profile::default();
    Profile {
        affiliation: entry.affiliation.unwrap_or(Affiliation::Imperial),
        elite: entry.elite,
        unique: entry.unique,
        cost: if deck == Deck::Companion {
            0
        } else {
            cost(entry, faults)
        },
        reinforce: entry.reinforce.map(i16::from),
        figures: entry.figures.unwrap_or(1).max(1),
        size: size.unwrap_or(Size::SMALL),
        health: faults.require(entry.health, "health").map_or(usual.health, i16::from),
        speed: faults.require(entry.speed, "speed").map_or(usual.speed, i16::from),
        defense: dice(entry.defense.take(), &Colour::DEFENSE, faults),
        habitat: entry.habitat.as_ref().map(|habitat| words::fold(habitat.get_ref())),
        hero: None,
    }
}

/// One side of a hero's sheet, left blank if it is missing. Only the healthy side has a `wounded` one to turn to.
pub(super) fn hero_side(side: Option<SideEntry>, wounded: Option<CardId>, faults: &mut Faults) -> Profile {
    let mut profile = Profile {
        affiliation: Affiliation::Rebel,
        unique: true,
        ..Profile::default()
    };
    let mut hero = HeroSide {
        endurance: 0,
        attributes: Default::default(),
        wounded,
    };

    if let Some(side) = side {
        let name = if wounded.is_some() { "healthy" } else { "wounded" };
        let mut number = |value: Option<u8>, key| faults.require_on(name, value, key).map_or(1, i16::from);
        profile.health = number(side.health, "health");
        profile.speed = number(side.speed, "speed");
        hero.endurance = number(side.endurance, "endurance");

        let attributes = [
            (side.strength, "strength"),
            (side.insight, "insight"),
            (side.tech, "tech"),
        ];
        hero.attributes =
            attributes.map(|(given, key)| dice(faults.require_on(name, given, key), &Colour::ATTACK, faults));
        profile.defense = dice(side.defense, &Colour::DEFENSE, faults);
    }
    profile.hero = Some(hero);
    profile
}
