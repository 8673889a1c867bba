//! What to take from which box, for all the missions of a booklet.

use super::{Chapter, Part};
use crate::drawing::KnownMap;
use crate::model::{Card, Mission};
use crate::project::LoadedMission;
use crate::sheet::cards::cards_used;
use crate::sheet::elements::{field, section};
use crate::wording::{Phrase, box_of, card_title, phrase};
use crate::words;
use maud::html;
use std::collections::BTreeMap;

const CUT_OUT: &str = "This booklet";

/// How many there are of each thing, by its name.
type Counts = BTreeMap<String, usize>;

#[derive(Default)]
struct BoxContents {
    tiles: Counts,
    cards: Counts,
}

pub(super) fn part(chapters: &[Chapter]) -> Part {
    let mut all: BTreeMap<String, BoxContents> = BTreeMap::new();
    let mut rows = Vec::new();
    for chapter in chapters {
        let mission = &chapter.loaded.mission;
        let needs = needs(chapter.loaded);
        let boxes = words::joined(needs.keys().filter(|&name| name != CUT_OUT), ", ");
        let pieces = KnownMap { mission, view: None }.counts().unwrap_or_default();
        rows.push(html! { tr { td { (mission.title) } td { (boxes) } td { (pieces) } } });

        for (name, contents) in needs {
            let most = all.entry(name).or_default();
            keep_most(&mut most.tiles, contents.tiles);
            keep_most(&mut most.cards, contents.cards);
        }
    }

    let by_box = html! {
        p { "A number in brackets is the most that one mission needs. Open groups can come from any box." }
        @for (name, contents) in &all {
            div.short {
                h3 { (name) }
                @if !contents.tiles.is_empty() { (field("Map Tiles", &tallied(&contents.tiles))) }
                @if !contents.cards.is_empty() { (field("Cards", &tallied(&contents.cards))) }
            }
        }
    };
    let by_mission = html! {
        table.grid {
            tr { th style="width:24%" { "Mission" } th style="width:30%" { "Boxes" } th { "Doors and tokens" } }
            @for row in &rows { (row) }
        }
    };
    let body = html! { (section("spaced", "By Box", &by_box)) (section("spaced", "By Mission", &by_mission)) };
    Part::headed("Components", &body)
}

fn needs(loaded: &LoadedMission) -> BTreeMap<String, BoxContents> {
    let mission = &loaded.mission;
    let mut needs: BTreeMap<String, BoxContents> = BTreeMap::new();
    for face in mission.map.tiles.iter().filter_map(|tile| tile.face.as_deref()) {
        let (prefix, number) = face.rsplit_once('-').unwrap_or(("", face));
        let tiles = &mut needs
            .entry(mission.catalog.box_of_tiles(prefix).to_owned())
            .or_default()
            .tiles;
        *tiles.entry(number.to_owned()).or_default() += 1;
    }

    let own = mission.card_ids().skip(mission.catalog.cards.len());
    for id in cards_used(loaded).into_iter().chain(own) {
        let card = mission.card(id);
        let groups = mission.setup.groups.iter().filter(|group| group.card == id).count();
        let cards = &mut needs.entry(home_of(mission, card).to_owned()).or_default().cards;
        cards.insert(card_title(mission, id), groups.clamp(1, card.copies.max(1).into()));
    }
    needs
}

fn home_of<'m>(mission: &'m Mission, card: &Card) -> &'m str {
    box_of(&mission.catalog, card)
        .filter(|_| card.is_stock)
        .unwrap_or(CUT_OUT)
}

fn keep_most(most: &mut Counts, counts: Counts) {
    for (name, count) in counts {
        let kept = most.entry(name).or_default();
        *kept = count.max(*kept);
    }
}

fn tallied(counts: &Counts) -> Phrase {
    let each = counts
        .iter()
        .map(|(name, &count)| phrase!("{}{}", name, (count > 1).then(|| format!(" ({count})"))));
    Phrase::joined(each, ", ")
}
