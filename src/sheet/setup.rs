//! The Deployment and Setup box.

use super::elements::{field, list, section};
use super::{Sheet, skirmish};
use crate::model::{CardId, Effect, EffectKind, Profile, Side, Sort};
use crate::wording::{Item, Phrase, Voice, is_lasting, object_name, phrase};
use crate::words;
use maud::{Markup, html};

#[derive(Clone, Copy, PartialEq, Eq)]
enum GroupStart {
    OnMap,
    InReserve,
}

impl Sheet<'_> {
    pub(super) fn setup(&self) -> Markup {
        let body = html! {
            @for (name, value) in self.setup_fields() {
                @if !value.is_empty() { (field(name, &value)) }
            }
            (self.special_setup())
        };
        section("box", "Deployment and Setup", &body)
    }

    /// The name and value of each field. A field whose value is empty is not printed.
    fn setup_fields(&self) -> Vec<(&'static str, Phrase)> {
        let setup = &self.mission.setup;
        let is_skirmish = self.mission.has_armies;
        let mut fields = Vec::new();
        if is_skirmish {
            fields.extend(skirmish::rules_in_brief());
        }

        fields.push(("Initial Groups", self.groups(GroupStart::OnMap)));
        if self.shows_secrets() {
            fields.push(("Reserved Groups", self.groups(GroupStart::InReserve)));
            if !is_skirmish {
                fields.push(("Open Groups", phrase!("{}", setup.open_groups)));
            }
            fields.push(("Waves", self.waves()));
        }

        if let Some(place) = &setup.hero_start {
            fields.push(("Heroes Start", self.wording.at(place).capitalised()));
        }
        let required = setup.required.iter().map(|required| required.0);
        fields.push(("Required", self.card_list(required)));
        fields.push(("Not Allowed", self.card_list(self.banned())));
        if self.shows_secrets() {
            fields.push(("Set Aside", self.set_aside()));
        }
        if !is_skirmish {
            fields.push(("Threat Level", self.threat_level()));
        }
        fields
    }

    /// Lists the initial groups, or the reserved ones. A skirmish seldom has any, so it does not say `None`.
    fn groups(&self, start: GroupStart) -> Phrase {
        let is_initial = start == GroupStart::OnMap;
        let known = self.wording.known_groups().into_iter();
        let groups = known.filter(|known| known.positions.is_some() == is_initial);
        let names = Phrase::tallied(groups.map(|known| self.wording.setup_group(known.group)));
        if names.is_empty() && !self.mission.has_armies {
            return phrase!("None");
        }
        names
    }

    fn waves(&self) -> Phrase {
        let setup = &self.mission.setup;
        if setup.waves == 0 {
            return Phrase::default();
        }
        let sets = words::count(setup.waves, "set");
        phrase!(
            "{} of non-unique groups, each set costing at most {}",
            sets,
            setup.wave_cost
        )
    }

    fn threat_level(&self) -> Phrase {
        if self.mission.has_threat() {
            phrase!("{}, unless a campaign sets it", self.mission.threat_level)
        } else {
            phrase!("None. This mission uses no threat")
        }
    }

    /// A regular and an elite card of one name are named once.
    fn card_list(&self, cards: impl Iterator<Item = CardId>) -> Phrase {
        let cards: Vec<CardId> = cards.collect();
        let namesakes = cards.chunk_by(|&a, &b| self.mission.card(a).name == self.mission.card(b).name);
        Phrase::list(namesakes.map(|ids| self.wording.card_name(ids)), "and")
    }

    /// The banned cards that the reader is told of. To tell the Rebels that the Empire may not bring a villain is to
    /// hint that the mission does.
    fn banned(&self) -> impl Iterator<Item = CardId> {
        let shows_all = self.shows_secrets() || self.mission.has_armies;
        let banned = self.mission.setup.banned.iter().copied();
        banned.filter(move |&id| shows_all || self.side_of(id) != Some(Side::Imperial))
    }

    fn side_of(&self, id: CardId) -> Option<Side> {
        let card = self.mission.card(id);
        let of_upgrade = card.upgrade.as_ref().map(|upgrade| upgrade.side);
        card.figure.as_ref().map(Profile::side).or(of_upgrade)
    }

    /// Lists the tokens that are set aside, as in `2 × bomb (mission token)`.
    fn set_aside(&self) -> Phrase {
        let objects = self.mission.map.objects.iter();
        let tokens = objects.filter(|object| object.sort == Sort::Token && object.spaces.is_empty());
        let counts = Phrase::counts(tokens.map(|token| phrase!("{}", object_name(token))));
        let each = counts.into_iter().map(|(name, count)| phrase!("{} × {}", count, name));
        Phrase::joined(each, ", ")
    }

    /// The Special Setup field. One or two short steps run on in it, and more make a list under it.
    fn special_setup(&self) -> Markup {
        let items = self.special_steps();
        let is_short = |item: &Item| item.voice == Voice::Clause && item.children.is_empty();
        match items.len() {
            0 => html! {},
            1 | 2 if items.iter().all(is_short) => {
                field("Special Setup", &Phrase::joined(items.iter().map(Item::finished), " "))
            }
            _ => html! { (field("Special Setup", &Phrase::default())) (list(&items)) },
        }
    }

    fn special_steps(&self) -> Vec<Item> {
        let special = &self.mission.setup.special;
        if !self.shows_secrets() {
            let is_told = |it: &&Effect| {
                matches!(
                    it.kind,
                    EffectKind::Say(_) | EffectKind::Manual(_) | EffectKind::Enact(_)
                )
            };
            return self.wording.effects(special.iter().filter(is_told));
        }
        if self.wording.is_captioned(special) {
            return self.wording.block(special);
        }

        // The lasting rules are in the briefing.
        self.wording.effects(special.iter().filter(|it| !is_lasting(it)))
    }
}
