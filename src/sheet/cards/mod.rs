//! The cards that no box holds: those of a mission and of a fan's pack, in a sheet's text and to cut out.

mod between_missions;
mod cut_out;
mod face;
mod facts;
mod fit;
mod mission_card;

pub(super) use cut_out::cut_outs;
pub(super) use face::Face;
pub(crate) use face::abilities_of;

use super::Sheet;
use super::elements::{field, inline, list, section};
use crate::model::{Card, CardId, Deployment, Effect, EffectKind, Prize, Recruits, Reward, walk_effects};
use crate::project::LoadedMission;
use crate::wording::{Phrase, phrase};
use face::{Audience, StatValue};
use maud::{Markup, html};

/// Every card of the catalogue that a mission can bring to the table, with those that such cards bring in turn.
pub(super) fn cards_used(loaded: &LoadedMission) -> Vec<CardId> {
    let mission = &loaded.mission;
    let mut waiting: Vec<CardId> = mission.setup.groups.iter().map(|group| group.card).collect();
    waiting.extend(mission.setup.required.iter().map(|&(id, _)| id));
    for block in mission.blocks() {
        add_cards_brought(block, &mut waiting);
    }
    for own in &mission.own_cards {
        waiting.extend(own.lenders());
        for rule in &own.compiled_card.rules {
            add_cards_brought(&rule.body, &mut waiting);
        }
    }

    let mut used = std::collections::BTreeSet::new();
    while let Some(id) = waiting.pop() {
        if id.index() < mission.catalog.cards.len() && used.insert(id) {
            let hero = mission.card(id).figure.as_ref().and_then(|it| it.hero.as_ref());
            waiting.extend(hero.and_then(|side| side.wounded));
            for rule in &loaded.project.library.compiled_cards.get(id).rules {
                add_cards_brought(&rule.body, &mut waiting);
            }
        }
    }
    used.into_iter().collect()
}

fn add_cards_brought(block: &[Effect], cards: &mut Vec<CardId>) {
    walk_effects(block, &mut |effect| match &effect.kind {
        EffectKind::Deploy(Deployment {
            recruits: Recruits::Cards(ids),
            ..
        }) => cards.extend(ids),
        EffectKind::AddToHand(id) | EffectKind::Reward(Reward::Gain(_, Prize::Card(id))) => cards.push(*id),
        _ => {}
    });
}

impl Sheet<'_> {
    pub(super) fn cards(&self) -> Markup {
        let mut faces = self.own_faces(Audience::SheetReader);
        faces.extend(self.pack_faces(Audience::SheetReader));

        let are_figures = faces.iter().all(|face| face.is_figure);
        let title = if are_figures {
            "Mission Figures"
        } else {
            "Mission Cards"
        };
        section("long", title, &html! { @for face in &faces { (card_in_text(face)) } })
    }

    pub(super) fn faces_to_cut_out(&self) -> Vec<Face> {
        let mut faces = self.own_faces_to_cut_out();
        faces.extend(self.pack_faces(Audience::Table));
        faces
    }

    pub(super) fn own_faces_to_cut_out(&self) -> Vec<Face> {
        self.own_faces(Audience::Table)
    }

    fn own_faces(&self, audience: Audience) -> Vec<Face> {
        // A mission's own cards are numbered on from the catalog's.
        let ids = (self.mission.catalog.cards.len()..).map(CardId::new);
        let known = ids.zip(&self.mission.own_cards).filter(|&(id, _)| self.knows_card(id));
        known.map(|(id, own)| self.own_face(id, own, audience)).collect()
    }

    fn pack_faces(&self, audience: Audience) -> Vec<Face> {
        let mut ids = cards_used(self.loaded);
        ids.retain(|&id| !self.mission.card(id).is_stock && self.knows_card(id));
        Face::of_pack_cards(self.document, &self.loaded.project, &ids, audience)
    }

    /// The Rebels know the cards of the figures that they see, and those of a hero whom they must bring.
    fn knows_card(&self, id: CardId) -> bool {
        let is_hero = |card: &Card| card.figure.as_ref().is_some_and(|it| it.hero.is_some());
        let card = self.mission.card(id);
        let mut required = self.mission.setup.required.iter();
        self.view.is_none_or(|view| view.shows_card(id))
            || is_hero(card) && required.any(|&(hero, _)| self.mission.card(hero).name == card.name)
    }
}

fn card_in_text(face: &Face) -> Markup {
    let cost = face.cost.as_ref().map(|cost| phrase!("{}", cost));
    let kind = (!face.is_figure).then(|| phrase!("{} card", face.deck));
    let facts = Phrase::joined(kind.into_iter().chain(face.facts.clone()).chain(cost), ", ");
    html! {
        div.card.short {
            h3 { (face.title) @if let Some(subtitle) = &face.subtitle { ", " (subtitle) } }
            p { (inline(&facts.capitalised())) }
            @if !face.stats.is_empty() {
                div.figures { @for (name, value) in &face.stats { (field(name, &StatValue::worded(value))) } }
            }
            (list(&face.abilities))
            @if let Some(flavour) = &face.flavour { p { i { (inline(flavour)) } } }
        }
    }
}
