//! What the Rebels are told at the start, and the rules that they are not.

use super::Sheet;
use super::elements::{list, section, story};
use crate::drawing::KnownMap;
use crate::engine::StartView;
use crate::model::{Object, Role, Sort, Variable, Visibility, Worded};
use crate::wording::{Item, definite, is_lasting, object_noun, phrase, pluralised, spoken};
use crate::words;
use maud::{Markup, html};
use std::collections::HashSet;

const OBSCURED_TILES: &str = "leave obscured tiles off the table. Place each, with all that is on it, as soon as a \
    Rebel figure is next to where it belongs";
const INCAPACITATION: &str = "a hero who would withdraw is incapacitated instead, and stays on the map with 1 action \
    in each activation, which can only be a move";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Secrecy {
    Public,
    Secret,
}

/// The line that introduces a counter, or what a campaign remembers. Any other flag is worded as what has happened, and
/// needs none.
fn variable(variable: &Variable) -> Option<Item> {
    let name = spoken(&variable.name);
    let start = variable.initial;
    let words = match (variable.per, variable.is_flag) {
        (None, false) if variable.in_campaign => {
            phrase!(
                "carry the {} counter over in the campaign log; outside a campaign it starts at {}",
                name,
                start
            )
        }
        (None, true) if variable.in_campaign => {
            phrase!(
                "the campaign log has a box for “{}”; outside a campaign it starts empty",
                name
            )
        }
        (None, false) => phrase!("keep track of the {} counter, which starts at {}", name, start),
        (Some(sorts), false) => {
            let owner = words::list(Sort::all().filter(|&sort| sorts.has(sort)), "or");
            phrase!("each {} has its own {} counter, which starts at {}", owner, name, start)
        }
        (_, true) => return None,
    };
    Some(Item::clause(words))
}

impl Sheet<'_> {
    pub(super) fn briefing(&self) -> Markup {
        let mission = self.mission;
        let mut items = self.stand_ins();

        // The Rebels' copy does not say that there is more to the map.
        let has_obscured_tiles = mission.map.tiles.iter().any(|it| it.visibility == Visibility::Obscured);
        if has_obscured_tiles && self.shows_secrets() {
            items.push(Item::clause(phrase!(OBSCURED_TILES)));
        }

        // On the Imperial player's copy, the author's caption for the set-up stands for all of it.
        if !(self.shows_secrets() && self.wording.is_captioned(&mission.setup.special)) {
            let rules = mission.setup.special.iter().filter(|effect| is_lasting(effect));
            let rules = rules.filter(|effect| !self.later.has_effect(effect));
            items.extend(self.wording.without_hints().effects(rules));
        }

        items.extend(self.standing_rules(Secrecy::Public));
        if mission.setup.incapacitation {
            items.push(Item::clause(phrase!(INCAPACITATION)));
        }
        for id in self.rules(|rule| !rule.secret) {
            items.extend(self.wording.goal(id));
        }

        let text = self.wording.text(&mission.briefing);
        let body = html! {
            @if !text.is_empty() { (story(&text)) }
            (list(&items))
        };
        section("long", "Mission Briefing", &body)
    }

    pub(super) fn secret_rules(&self) -> Markup {
        if !self.shows_secrets() {
            return html! {};
        }
        section("long", "Secret Rules", &list(&self.standing_rules(Secrecy::Secret)))
    }

    /// The rules about things that are hidden at first, where no one event brings those things.
    pub(super) fn rules_for_later(&self) -> Markup {
        if !self.shows_secrets() {
            return html! {};
        }
        let items = self.later.started_by(None, &self.wording);
        let body = html! {
            @if !items.is_empty() { p.when { "Tell the Rebels each of these once it matters:" } (list(&items)) }
        };
        section("long", "Rules for Later", &body)
    }

    /// The counters, rules, interactions and actions: either the secret ones or the others.
    fn standing_rules(&self, secrecy: Secrecy) -> Vec<Item> {
        let secret = secrecy == Secrecy::Secret;
        let variables = self.mission.variables.iter().filter(|it| it.secret == secret);
        let mut items: Vec<Item> = variables.filter_map(variable).collect();

        for id in self.rules(|rule| rule.secret == secret && !matches!(rule.role, Role::Event | Role::Ending(_))) {
            if !self.later.has_rule(id) {
                items.extend(self.wording.listed_rule(id));
            }
        }
        items
    }

    /// What each named piece represents. It is read to the Rebels, so on either copy it names only what they see.
    fn stand_ins(&self) -> Vec<Item> {
        let view = StartView::new(self.mission);
        let map = KnownMap {
            mission: self.mission,
            view: Some(&view),
        };
        let seen: Vec<&Object> = map.objects().filter(|it| Sort::PIECES.contains(&it.sort)).collect();

        let mut told = HashSet::new();
        let mut items = Vec::new();
        for object in &seen {
            if let Some(name) = &object.name
                && told.insert((name, object.side))
            {
                items.push(self.stand_in(object, &spoken(name), &seen));
            }
        }
        items
    }

    /// `The Rebel mission token represents the payload`. It says where, if other pieces in sight look the same.
    fn stand_in(&self, object: &Object, name: &str, seen: &[&Object]) -> Item {
        let alike = seen
            .iter()
            .filter(|it| it.sort == object.sort && it.side == object.side);
        let (namesakes, others): (Vec<&Object>, Vec<&Object>) = alike.partition(|it| it.name == object.name);

        let grid = &self.mission.map.board.grid;
        let spaces = namesakes.iter().flat_map(|it| &it.spaces).map(|&it| grid.coord(it));
        let place = (!others.is_empty()).then(|| format!(" at {}", words::list(spaces, "and")));

        let noun = object_noun(object);
        Item::clause(match namesakes.len() {
            1 => phrase!("the {}{} represents {}", noun, place, definite(self.mission, name)),
            _ => phrase!("the {}s{} represent the {}", noun, place, pluralised(name)),
        })
    }
}
