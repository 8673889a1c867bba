//! The part of a booklet that tells how its campaign is played.

use super::{Part, flow, sequels};
use crate::campaign::{Beneficiary, Gain, MissionEntry, Outline, Rules};
use crate::model::{CardColour, Catalog, MissionKind, Resource};
use crate::project::LoadedCampaign;
use crate::sheet::document::Document;
use crate::sheet::elements::{field, list, section, story};
use crate::wording::{Item, Phrase, phrase};
use crate::words;
use maud::{Markup, html};

pub(super) fn part(loaded: &LoadedCampaign, document: &Document) -> Part {
    let (outline, catalog) = (&loaded.outline, &loaded.project.library.catalog);
    let first = phrase!("set up a campaign by the game’s rules, with this booklet’s log");
    let rules: Vec<Item> = [first]
        .into_iter()
        .chain(campaign_rules(outline, catalog))
        .map(Item::clause)
        .collect();

    let body = html! {
        @if let Some(briefing) = &outline.briefing { div.spaced { (story(&Phrase::authored(briefing))) } }
        (section("spaced", "Setting Up", &list(&rules)))
        @if document.shows_secrets() {
            (section("spaced short", "The Story’s Flow", &flow::picture(&loaded.campaign(None))))
            (section("spaced", "The Missions", &decks(outline, catalog)))
            (section("spaced", "Missions from Other Books", &from_other_books(loaded)))
        }
    };
    Part::headed("The Campaign", &body)
}

/// How the campaign begins, and where its rules are not the game's.
pub(crate) fn campaign_rules(outline: &Outline, catalog: &Catalog) -> Vec<Phrase> {
    [start(outline, catalog), own_rules(&outline.rules, catalog)].concat()
}

fn start(outline: &Outline, catalog: &Catalog) -> Vec<Phrase> {
    let mut clauses: Vec<Phrase> = outline.start.iter().map(|it| gain(it, catalog)).collect();
    if !outline.start_tiers.is_empty() {
        let tiers = words::list(&outline.start_tiers, "and");
        clauses.push(phrase!(
            "before the first mission, play the upgrade stages, with tier {} items on sale",
            tiers
        ));
    } else if !outline.start.is_empty() {
        clauses.push(phrase!(
            "before the first mission, play the upgrade stages, with no items on sale"
        ));
    }
    clauses
}

fn gain(gain: &Gain, catalog: &Catalog) -> Phrase {
    let who = |whom: &Beneficiary| match whom {
        Beneficiary::EachPlayer => "each player starts",
        Beneficiary::EachHero => "each hero starts",
        Beneficiary::Heroes => "the heroes start",
        Beneficiary::OneHero | Beneficiary::Hero(_) => "one hero starts",
        Beneficiary::Imperial => "the Imperial player starts",
    };
    match gain {
        Gain::Amount {
            whom,
            resource,
            amount,
            per_hero,
        } => {
            let unit = match resource {
                Resource::Xp => "XP",
                Resource::Credits => "credits",
                Resource::Influence => "influence",
            };
            phrase!(
                "{} with {} {}{}",
                who(whom),
                amount,
                unit,
                per_hero.then_some(" per hero")
            )
        }
        Gain::Card(whom, id) => phrase!("{} with {}", who(whom), Phrase::label(&catalog.card(*id).name)),
        Gain::UnknownCard(name) => phrase!("the campaign starts with {}", Phrase::label(name)),
    }
}

/// Where the campaign differs from the core game's.
fn own_rules(rules: &Rules, catalog: &Catalog) -> Vec<Phrase> {
    let usual = Rules::default();
    let mut clauses = Vec::from_iter(
        rules
            .time_period
            .map(|it| phrase!("the campaign is set in time period {}", it)),
    );
    if (rules.green_cards, rules.gray_cards) != (usual.green_cards, usual.gray_cards) {
        let (green, gray) = (rules.green_cards, rules.gray_cards);
        clauses.push(phrase!(
            "the side mission deck takes {} green and {} gray cards",
            green,
            gray
        ));
    }
    if let Some(limit) = rules.agenda_limit {
        let cards = words::count(limit, "Agenda card");
        clauses.push(phrase!(
            "after each upgrade stage, the Imperial player discards down to {}",
            cards
        ));
    }
    if rules.story_missions_expire {
        clauses.push(phrase!(
            "when the heroes choose a story mission, discard the other active ones"
        ));
    }
    if rules.delays_ally_threat {
        clauses.push(phrase!(
            "an ally gives threat equal to half its cost, rounded up. Until it is defeated it then gives 2 threat in \
             each Status Phase, for as many rounds as half its cost, rounded down"
        ));
    }
    for &villain in &rules.barred_villains {
        clauses.push(phrase!("{} cannot be earned as a villain", catalog.card(villain).name));
    }
    clauses
}

fn deck_of(entry: &MissionEntry) -> &'static str {
    match (entry.kind, entry.colour) {
        (MissionKind::Introduction, _) => "Introduction",
        (MissionKind::Finale, _) => "Finales",
        (MissionKind::Agenda, _) => "Agenda missions",
        (MissionKind::Forced, _) => "Forced missions",
        (MissionKind::Side, CardColour::Red) => "Red side missions",
        (MissionKind::Side, CardColour::Green) => "Green side missions",
        (MissionKind::Side, CardColour::Gray) => "Gray side missions",
        (MissionKind::Side, CardColour::Threat) => "Threat missions",
        (MissionKind::Story | MissionKind::Tutorial | MissionKind::Skirmish, _) => "Story missions",
    }
}

fn decks(outline: &Outline, catalog: &Catalog) -> Markup {
    let mut decks: Vec<(&str, Vec<Phrase>)> = Vec::new();
    for entry in &outline.missions {
        let hero = entry.hero.map(|id| format!(" ({})", catalog.card(id).name));
        let title = phrase!("{}{}", entry.title, hero);
        match decks.iter_mut().find(|(name, _)| *name == deck_of(entry)) {
            Some((_, titles)) => titles.push(title),
            None => decks.push((deck_of(entry), vec![title])),
        }
    }
    html! { @for (name, titles) in decks { (field(name, &Phrase::joined(titles, ", "))) } }
}

/// What the campaign adds to the missions that have no sheet.
fn from_other_books(loaded: &LoadedCampaign) -> Markup {
    let outline = &loaded.outline;
    html! {
        @for (entry, mission) in outline.missions.iter().zip(&loaded.missions) {
            @let sequels = sequels::list(outline, entry);
            @if mission.is_none() && (entry.briefing.is_some() || !sequels.0.is_empty()) {
                div.short {
                    h3 { (entry.title) }
                    @if let Some(briefing) = &entry.briefing { (story(&Phrase::authored(briefing))) }
                    @if !sequels.0.is_empty() { p.when { "After the mission:" } (sequels) }
                }
            }
        }
    }
}
