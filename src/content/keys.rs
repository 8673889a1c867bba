//! Which keys the cards of each deck may have, and what to write in place of the others.

use super::faults::Faults;
use super::schema::CardEntry;
use crate::finding::Kind;
use crate::model::{Deck, Gear, Perk};

/// Reports each key that belongs to another deck, which would otherwise be ignored in silence.
pub(super) fn refuse_foreign_keys(deck: Deck, entry: &CardEntry, faults: &mut Faults) {
    let group = matches!(deck, Deck::Deployment | Deck::Skirmish);
    let figure = group || deck == Deck::Companion;
    let hero = deck == Deck::Hero;
    let condition = deck == Deck::Condition;
    let command = deck == Deck::Command;
    let for_army = deck == Deck::SkirmishUpgrade;
    let weapon = entry.kind == Some(Gear::Weapon) || faults.is_unread("kind");
    let upgrade = !(figure || hero || condition || command || for_army);
    let is_kept = entry.perks.contains(&Perk::Kept);

    let keys = [
        ("health", entry.health.is_some(), figure),
        ("speed", entry.speed.is_some(), figure),
        ("defense", entry.defense.is_some(), figure),
        ("cost", entry.cost.is_some(), group || for_army || command),
        ("reinforce", entry.reinforce.is_some(), group),
        ("figures", entry.figures.is_some(), group),
        ("size", entry.size.is_some(), figure),
        ("affiliation", entry.affiliation.is_some(), figure || for_army),
        ("habitat", entry.habitat.is_some(), group),
        ("elite", entry.elite, figure || for_army),
        ("unique", entry.unique, figure || for_army),
        ("healthy", entry.healthy.is_some(), hero),
        ("wounded", entry.wounded.is_some(), hero),
        ("healthy_only", !entry.healthy_only.is_empty(), hero),
        ("attack", entry.attack.is_some(), figure || weapon),
        (
            "attack_pool",
            entry.attack_pool.is_some(),
            weapon && entry.attack.is_none(),
        ),
        ("kind", entry.kind.is_some(), upgrade || for_army),
        ("side", entry.side.is_some(), upgrade),
        ("owner", entry.owner.is_some(), upgrade),
        ("xp", entry.xp.is_some(), upgrade),
        ("tier", entry.tier.is_some(), upgrade),
        ("credits", entry.credits.is_some(), upgrade),
        ("sells_for", entry.sells_for.is_some(), upgrade),
        ("slots", entry.slots > 0, upgrade),
        ("attaches_to", !entry.attaches_to.is_empty(), upgrade || for_army),
        ("never_attaches_to", !entry.never_attaches_to.is_empty(), upgrade),
        ("perks", !entry.perks.is_empty(), upgrade),
        ("kept", is_kept, deck == Deck::Supply),
        ("trade", entry.trade.is_some(), is_kept),
        ("party_size", entry.party_size.is_some(), upgrade),
        ("agenda", entry.agenda.is_some(), deck == Deck::Agenda),
        ("keyword", entry.keyword.is_some(), condition),
        ("harmful", entry.harmful, condition),
        ("campaign_only", entry.campaign_only, deck == Deck::Deployment),
        ("user", entry.user.is_some(), command),
        ("army", entry.army.is_some(), for_army),
    ];

    for (key, is_given, is_allowed) in keys {
        if is_given && !is_allowed {
            let cost = entry.cost.as_ref().filter(|_| key == "cost");
            let span = cost.map_or(faults.head, |cost| cost.span().into());
            let foreign = Kind::TypeMismatch.at(span, format!("`{key}` means nothing on this {deck} card"));
            faults.add(foreign.help(in_place_of(key, deck, entry)));
        }
    }
}

/// The help for a misplaced `key`: what a card of this deck has in its place.
fn in_place_of(key: &str, deck: Deck, entry: &CardEntry) -> String {
    let given = match key {
        "cost" => entry.cost.as_ref().map(|cost| *cost.get_ref()),
        "credits" => entry.credits,
        "xp" => entry.xp.map(u16::from),
        _ => None,
    };
    match (key, deck, given) {
        (_, Deck::Item, Some(price)) => format!("an item's price is `credits = {price}`"),
        (_, Deck::Class | Deck::ImperialClass, Some(price)) => format!("a class card's price is `xp = {price}`"),
        (_, Deck::Agenda, Some(price)) => format!("its price goes in `agenda = {{ influence = {price}, kind = … }}`"),
        (_, Deck::Supply | Deck::Reward, Some(_)) => "remove it; what it sells for is `credits`".to_owned(),
        (_, Deck::Hero | Deck::Condition | Deck::Companion | Deck::Form, Some(_)) => {
            "remove it, since nobody buys this card".to_owned()
        }
        (_, _, Some(price)) => format!("its price is `cost = {price}`"),
        ("health" | "speed" | "defense", Deck::Hero, _) => {
            "it goes under `[heroes.KEY.healthy]` and `[heroes.KEY.wounded]`".to_owned()
        }
        ("attack_pool", ..) => "it stands in place of `attack`, on a card with `kind = \"weapon\"`".to_owned(),
        ("trade", Deck::Supply, _) => "add `perks = [\"kept\"]`".to_owned(),
        ("attack", Deck::Hero, _) => "a hero attacks with weapons; write one under `[class_cards]`".to_owned(),
        ("attack", Deck::Item | Deck::Class | Deck::Reward | Deck::Supply, _) => "add `kind = \"weapon\"`".to_owned(),
        ("side", Deck::Deployment | Deck::Skirmish | Deck::SkirmishUpgrade, _) => "write `affiliation`".to_owned(),
        ("affiliation", Deck::Item | Deck::Class | Deck::Reward | Deck::Supply, _) => "write `side`".to_owned(),
        ("health" | "speed" | "defense", ..) => "remove it; a bonus such as \"+2 health\" goes in `innate`".to_owned(),
        _ => "remove it; docs/cards.md lists the keys of each deck".to_owned(),
    }
}
