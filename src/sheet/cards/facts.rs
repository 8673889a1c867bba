//! A card's cost, and the line under its name, as in `Imperial, 2 figures, Droid`.

use crate::ids::Bits;
use crate::model::{Card, Command, Deck, Gear, Profile, SkirmishCard, TraitId, Upgrade, Worded};
use crate::wording::{Phrase, Wording, phrase};
use crate::words;

/// A figure that cannot be bought has no cost to print.
pub(super) fn cost(card: &Card) -> Option<String> {
    match (&card.skirmish, &card.figure, &card.upgrade) {
        (Some(SkirmishCard::Command(command)), ..) => Some(format!("cost {}", command.points)),
        (Some(SkirmishCard::Upgrade(upgrade)), ..) => Some(format!("cost {}", upgrade.cost)),
        (_, Some(profile), _) => (profile.cost != 0).then(|| format!("cost {}", profile.cost)),
        (_, _, Some(upgrade)) => {
            let influence = upgrade.agenda.as_ref().map(|it| format!("{} influence", it.influence));
            let xp = upgrade.xp.filter(|&xp| xp > 0).map(|xp| format!("{xp} XP"));
            influence.or(xp).or(upgrade.credits.map(|it| format!("{it} credits")))
        }
        (None, None, None) => None,
    }
}

/// A character is one figure and has no rank, so neither is said.
pub(super) fn facts(card: &Card, is_character: bool, wording: &Wording) -> Vec<Phrase> {
    let mut facts = match (&card.skirmish, &card.figure, &card.upgrade) {
        (Some(SkirmishCard::Command(command)), ..) => command_facts(card, command, wording),
        (Some(SkirmishCard::Upgrade(upgrade)), ..) => {
            let mut facts = vec![phrase!("{}", upgrade.affiliation.word()).capitalised()];
            facts.extend(upgrade.elite.then(|| phrase!("elite")));
            facts.extend(upgrade.unique.then(|| phrase!("unique")));
            facts.extend(
                upgrade
                    .attaches_to
                    .map(|it| phrase!("attachment for {}", any_group(it, wording))),
            );
            facts
        }
        (_, Some(_), _) if card.deck == Deck::Hero => {
            vec![phrase!(if card.is_wounded_side() { "wounded" } else { "healthy" })]
        }
        (_, Some(profile), _) => figure_facts(profile, is_character),
        (_, _, Some(upgrade)) => upgrade_facts(card, upgrade, wording),
        (None, None, None) => Vec::new(),
    };
    facts.extend(trait_names(card.traits, wording));
    facts.extend(card.campaign_only.then(|| phrase!("not for skirmishes")));
    facts
}

fn trait_names(traits: Bits<TraitId>, wording: &Wording) -> Vec<Phrase> {
    traits
        .positions()
        .map(|it| wording.trait_name(TraitId::new(it)))
        .collect()
}

fn any_group(traits: Bits<TraitId>, wording: &Wording) -> Phrase {
    let kinds = Phrase::list(trait_names(traits, wording), "or");
    phrase!(
        "{} group",
        Phrase::joined([phrase!("any"), kinds].into_iter().filter(|it| !it.is_empty()), " ")
    )
}

fn figure_facts(profile: &Profile, is_character: bool) -> Vec<Phrase> {
    let mut facts = vec![phrase!("{}", profile.affiliation.word()).capitalised()];
    if !is_character && !profile.unique {
        facts.push(phrase!("{}", words::count(profile.figures, "figure")));
    }
    if profile.size.is_large() {
        facts.push(phrase!("{}×{} base", profile.size.width, profile.size.height));
    }
    facts.extend(profile.elite.then(|| phrase!("elite")));
    facts.extend(profile.unique.then(|| phrase!("unique")));
    facts.extend(profile.reinforce.map(|cost| phrase!("reinforcement cost {}", cost)));
    facts.extend(profile.habitat.as_ref().map(|it| phrase!("{} habitat", it)));
    facts
}

fn upgrade_facts(card: &Card, upgrade: &Upgrade, wording: &Wording) -> Vec<Phrase> {
    let mut facts = Vec::from_iter(upgrade.owner.as_ref().map(|it| phrase!("{}", it)));
    facts.extend(upgrade.tier.map(|tier| phrase!("tier {}", tier)));
    facts.extend((upgrade.xp == Some(0)).then(|| phrase!("starting card")));
    facts.extend((upgrade.gear != Gear::Skill).then(|| phrase!("{}", upgrade.gear.word())));

    if let Some(attack) = &card.attack
        && let Some(attribute) = attack.pool
    {
        facts.push(phrase!("{}, with the {} pool", attack.range.word(), attribute.word()));
    }
    facts.extend(upgrade.fits.map(|range| phrase!("for a {} weapon", range.word())));
    if upgrade.slots > 0 {
        facts.push(phrase!("{}", words::count(upgrade.slots, "modification slot")));
    }
    if !upgrade.never_attaches_to.is_empty() {
        let shunned = Phrase::list(trait_names(upgrade.never_attaches_to, wording), "or");
        facts.push(phrase!("for no {} group", shunned));
    }
    if !upgrade.attaches_to.is_empty() {
        facts.push(phrase!("for {}", any_group(upgrade.attaches_to, wording)));
    }
    facts
}

fn command_facts(card: &Card, command: &Command, wording: &Wording) -> Vec<Phrase> {
    let mut facts = vec![phrase!("limit {}", card.copies)];
    let Some(user) = &command.user else { return facts };
    if let Some(name) = user.name {
        facts.push(phrase!("for {}", wording.ability(name)));
        return facts;
    }

    let kinds = [
        user.small.then(|| phrase!("small")),
        user.affiliation.map(|it| phrase!("{}", it.word()).capitalised()),
        user.range.map(|it| phrase!("{}", it.word())),
        user.with_trait.map(|it| wording.trait_name(it)),
        Some(phrase!("figure")),
    ];
    facts.push(phrase!("for any {}", Phrase::joined(kinds.into_iter().flatten(), " ")));
    facts
}
