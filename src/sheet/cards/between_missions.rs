//! What a card does outside a mission, in words.

use crate::model::{Agenda, AgendaKind, Card, Perk, Perks, SkirmishCard, Worded};
use crate::wording::{Phrase, phrase};
use crate::words;

pub(super) fn clauses(card: &Card) -> Vec<Phrase> {
    let mut clauses = Vec::new();
    for ability in card.abilities.iter().filter(|it| it.replaces) {
        clauses.push(phrase!("replaces {} on the hero sheet", Phrase::label(&ability.name)));
    }
    if let Some(SkirmishCard::Upgrade(upgrade)) = &card.skirmish {
        clauses.extend(army_clauses(upgrade.perks));
    }
    let Some(upgrade) = &card.upgrade else { return clauses };

    clauses.extend(upgrade.agenda.iter().flat_map(|it| agenda_clauses(card, it)));
    clauses.extend(upgrade.perks.iter().map(|&it| phrase!(perk_clause(it))));
    clauses.extend(
        upgrade
            .sells_for
            .map(|it| phrase!("sells for {} credits", i32::from(it))),
    );
    clauses.extend(
        upgrade
            .party_size
            .map(|it| phrase!("in a party of {}, every hero has this card", it)),
    );
    if let Some(trade) = &upgrade.trade {
        let (with, reward) = (Phrase::label(&trade.with), Phrase::label(&trade.reward));
        clauses.push(phrase!(
            "once the heroes also have {}, they trade both for {}",
            with,
            reward
        ));
    }
    clauses
}

fn perk_clause(perk: Perk) -> &'static str {
    match perk {
        Perk::ExtraItem => "in each Rebel upgrade stage, draw 1 more Item card from the highest tier on sale",
        Perk::OnlyOne => "its hero can bring no other card that shares a trait with it",
        Perk::ExtraSlot => "each of its hero’s weapons takes 1 more modification",
        Perk::ImperialVillain => "on gaining this card, earn an Imperial villain of your choice",
        Perk::MercenaryVillain => "on gaining this card, earn a Mercenary villain of your choice",
        Perk::AnyVillain => "on gaining this card, earn a villain of your choice",
        Perk::OpenVillain => "one villain that you have earned is an extra open group",
        Perk::VillainsOnly => "goes only on a unique group",
        Perk::AnyHabitat => "discard this card to pick open groups whatever their habitat",
        Perk::NeverSold => "cannot be sold",
        Perk::Bound => "once a hero carries it, it cannot be traded, left behind or sold",
        Perk::SingleUse => "once discarded in a mission, it leaves the campaign",
        Perk::Kept => "if a Rebel figure holds it as the mission ends, the heroes keep it out of the Supply deck",
    }
}

fn agenda_clauses(card: &Card, agenda: &Agenda) -> Vec<Phrase> {
    let title = Phrase::label(&card.name);
    let mut clauses = vec![match agenda.kind {
        AgendaKind::Secret => phrase!("stays hidden until it is played"),
        AgendaKind::Ongoing => phrase!("stays in play, face up"),
        AgendaKind::SideMission => phrase!("{} becomes an active side mission", title),
        AgendaKind::ForcedMission => phrase!("the mission {} must be played next", title),
    }];

    let rewards = Phrase::list(agenda.rewards().map(|it| Phrase::label(it)), "and");
    if !rewards.is_empty() {
        clauses.push(phrase!(
            "if you win its mission or the heroes pass it over, gain {}",
            rewards
        ));
    }
    clauses.extend(
        agenda
            .reshuffles
            .then(|| phrase!("once played, it may go back into the deck")),
    );
    if let Some(influence) = agenda.replaces_mission_for {
        clauses.push(phrase!(
            "in an upgrade stage, play it for {} influence to replace an active side mission",
            influence
        ));
    }
    if agenda.extra_draw > 0 {
        clauses.push(phrase!(
            "in each upgrade stage, draw {}",
            words::count(agenda.extra_draw, "more Agenda card")
        ));
    }
    if agenda.income > 0 {
        clauses.push(phrase!("in each upgrade stage, gain {} influence", agenda.income));
    }
    if let Some(credits) = agenda.ransom.map(i32::from) {
        clauses.push(phrase!(
            "as your upgrade stage starts, the heroes may pay {} credits to discard it",
            credits
        ));
    }
    clauses.extend(agenda.time_period.map(time_period));
    clauses
}

pub(super) fn time_period([first, last]: [u8; 2]) -> Phrase {
    if first == last {
        phrase!("time period {}", first)
    } else {
        phrase!("time periods {} to {}", first, last)
    }
}

fn army_clauses(perks: Perks) -> Vec<Phrase> {
    let mut clauses = Vec::new();
    if perks.command_points > 0 {
        clauses.push(phrase!("your Command deck may cost {} more", perks.command_points));
    }
    if let Some(allies) = perks.allies {
        let kind = format!("{} Deployment card", words::capitalised(allies.word()));
        clauses.push(phrase!("your army may hold {}", words::count(perks.ally_cards, &kind)));
    }
    clauses.extend(
        perks
            .picks_zone
            .then(|| phrase!("you pick the deployment zone, and your opponent has initiative")),
    );
    clauses
}
