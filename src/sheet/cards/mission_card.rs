//! The card that stands for a mission in a campaign's decks.

use super::between_missions::time_period;
use super::face::Face;
use crate::campaign::MissionEntry;
use crate::model::{CardColour, Catalog, MissionCard, MissionKind};
use crate::project::LoadedMission;
use crate::project::pictures::Wanted;
use crate::sheet::document::Document;
use crate::wording::{Fragment, Item, Phrase, Wording, phrase};
use crate::{columns, words};

/// How much of a briefing a card has room for, in letters.
const TEASER_WIDTH: usize = 420;

impl Face {
    /// `entry` is what a campaign says of the mission.
    pub(in crate::sheet) fn of_mission(
        document: &Document,
        loaded: &LoadedMission,
        entry: Option<&MissionEntry>,
    ) -> Self {
        let mission = &loaded.mission;
        let own_card = || {
            let mut cards = mission.catalog.mission_cards.iter();
            cards.find(|it| !it.is_stock && words::same(&it.name, &mission.title))
        };
        let mut face = match entry {
            Some(entry) => Self::of_entry(entry, &mission.catalog),
            None => Self::titled(&mission.title, mission.kind, own_card()),
        };

        let file = &loaded.report.file;
        face.picture = document.picture(mission.picture.as_ref().map(|name| Wanted { file, name }));
        face.origin = mission.author.clone().unwrap_or_default();
        if face.flavour.is_none() {
            face.flavour = teaser(Wording::new(mission, None).text(&mission.briefing));
        }
        face
    }

    pub(in crate::sheet) fn of_entry(entry: &MissionEntry, catalog: &Catalog) -> Self {
        let card = entry.card.map(|index| &catalog.mission_cards[index]);
        let mut face = Self::titled(&entry.title, entry.kind, card);
        if entry.kind == MissionKind::Side {
            face.show_colour(entry.colour, entry.hero.map(|id| catalog.card(id).name.as_str()));
        }
        face.flavour = entry.briefing.as_deref().and_then(|it| teaser(Phrase::authored(it)));
        face
    }

    /// A pack's card for a mission that is not among those printed.
    pub(in crate::sheet) fn of_mission_card(card: &MissionCard) -> Self {
        Self::titled(&card.name, MissionKind::Side, Some(card))
    }

    fn titled(title: &str, kind: MissionKind, card: Option<&MissionCard>) -> Self {
        let (deck, tint) = match kind {
            MissionKind::Side => ("Side Mission", "tint-gray"),
            MissionKind::Story | MissionKind::Introduction | MissionKind::Finale => ("Story Mission", "tint-orange"),
            MissionKind::Agenda => ("Agenda Mission", "tint-blue"),
            MissionKind::Forced => ("Forced Mission", "tint-blue"),
            MissionKind::Tutorial => ("Tutorial", "tint-gray"),
            MissionKind::Skirmish => ("Skirmish Mission", "tint-gray"),
        };
        let mut face = Self {
            deck,
            tint,
            title: title.to_owned(),
            abilities: card.into_iter().flat_map(promises).map(Item::clause).collect(),
            copies: 1,
            ..Self::default()
        };
        if kind == MissionKind::Side {
            let colour = card.and_then(|it| it.colour).unwrap_or(CardColour::Gray);
            face.show_colour(colour, card.and_then(|it| it.hero.as_deref()));
        }
        face
    }

    /// The colour is named too, for a page that is printed in gray.
    fn show_colour(&mut self, colour: CardColour, hero: Option<&str>) {
        let (name, tint) = match colour {
            CardColour::Red => ("red card", "tint-red"),
            CardColour::Green => ("green card", "tint-green"),
            CardColour::Gray => ("gray card", "tint-gray"),
            CardColour::Threat => ("threat mission", "tint-blue"),
        };
        self.tint = tint;
        self.facts = vec![phrase!("{}{}", name, hero.map(|it| format!(", for {it}")))];
    }
}

fn promises(card: &MissionCard) -> Vec<Phrase> {
    let label = |name: &String| Phrase::label(name);
    let rewards = match card.reward_among.as_slice() {
        [] => Phrase::list(card.reward.iter().chain(&card.second_reward).map(label), "and"),
        among => Phrase::list(among.iter().map(label), "or"),
    };

    let mut promises = Vec::new();
    if !rewards.is_empty() {
        promises.push(phrase!(
            "reward{}: {}",
            card.one_hero.then_some(" for one hero"),
            rewards
        ));
    }
    if let Some(bane) = &card.bane {
        promises.push(phrase!("while it is active, the Imperial player has {}", label(bane)));
    }
    promises.extend(card.time_period.map(time_period));
    promises
}

/// The opening of a briefing: its first paragraph, or as many whole sentences of that as fit.
fn teaser(briefing: Phrase) -> Option<Phrase> {
    let mut kept = Phrase::default();
    for fragment in &briefing.0 {
        let room = TEASER_WIDTH.saturating_sub(columns::width(&kept.to_string()));
        match fragment {
            Fragment::Words(words) if words.contains("\n\n") || columns::width(words) > room => {
                let paragraph = words.split("\n\n").next().unwrap_or_default();
                kept.push(cut_short(paragraph, room));
                break;
            }
            _ if columns::width(&phrase!("{}", fragment).to_string()) > room => {
                kept.push("…");
                break;
            }
            _ => kept.push(fragment),
        }
    }
    (!kept.is_empty()).then_some(kept)
}

fn cut_short(text: &str, room: usize) -> String {
    let fitting = columns::clipped(text, room);
    if fitting.len() == text.len() {
        return text.to_owned();
    }
    match fitting.rfind(". ") {
        Some(end) => fitting[..=end].to_owned(),
        None => format!("{}…", fitting.rsplit_once(' ').map_or(fitting, |(start, _)| start)),
    }
}
