//! The groups that a mission uses: one of ours for each of the app's card ids.

pub(super) mod cards;
pub(super) mod deploy;
pub(super) mod own_cards;

use super::Importer;
use super::events::Occasion;
use super::flow::{Call, Flow};
use super::text::names::Names;
use super::text::{self, script};
use crate::board::Size;
use crate::ic2::{ActionKind, CardRef, Deployment, Destination, EntityId, Group, Mission};
use cards::Cards;
use own_cards::{CardSource, OwnCards};
use std::collections::BTreeSet;

/// What a deployment says about the group's defeat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct OnDefeat {
    pub call: Call,
    pub survives: bool,
}

/// A group as our mission will have it.
pub(crate) struct PlannedGroup {
    pub id: String,
    pub name: String,
    /// The group's card, as a mission writes it.
    pub card: String,
    pub figures: usize,
    pub size: Size,
    pub cost: i32,
    /// Health to add for each threat level.
    pub health_per_level: i32,
    /// Each different thing that its deployments say about its defeat.
    pub defeats: Vec<OnDefeat>,
    /// The counter that says which of `defeats` is in force, if there are several.
    pub counter: Option<String>,
}

/// One mention of a group that brings it into the mission.
#[derive(Default)]
pub(crate) struct Arrival<'m> {
    pub id: &'m str,
    card_name: &'m str,
    own_name: &'m str,
    card_source: Option<CardSource<'m>>,
    pub on_defeat: Option<OnDefeat>,
}

impl<'m> Arrival<'m> {
    fn listed(group: &'m Group, on_defeat: Option<OnDefeat>) -> Self {
        let own_name = if group.has_custom_name { &group.card.name } else { "" };
        Self {
            id: &group.card.id,
            card_name: &group.card.name,
            own_name,
            card_source: None,
            on_defeat,
        }
    }

    fn deployed(source: &Mission, deployment: &'m Deployment) -> Self {
        let on_defeat = OnDefeat {
            call: Call::of_defeat(source, &deployment.group),
            survives: !deployment.can_be_defeated,
        };
        Self::listed(&deployment.group, Some(on_defeat))
    }

    pub(crate) fn of(source: &Mission, action: &'m ActionKind) -> Option<Self> {
        Some(match action {
            ActionKind::DeployEnemy(enemy) => Self {
                id: &enemy.card_id,
                own_name: &enemy.name,
                ..Self::deployed(source, &enemy.deployment)
            },
            ActionKind::DeployCustom(custom) => {
                let card_source = CardSource {
                    card: Some(&custom.card),
                    is_enemy: custom.is_enemy,
                };
                Self {
                    card_source: Some(card_source),
                    ..Self::deployed(source, &custom.deployment)
                }
            }
            ActionKind::DeployAlly(ally) => {
                let on_defeat = OnDefeat {
                    call: Call::new(source, ally.defeated_trigger, ally.defeated_event),
                    survives: false,
                };
                Self {
                    id: &ally.card_id,
                    own_name: &ally.name,
                    on_defeat: Some(on_defeat),
                    ..Self::default()
                }
            }
            _ => return None,
        })
    }
}

pub(crate) fn points(source: &Mission, destination: &Destination) -> Vec<EntityId> {
    let Destination::Points(points) = destination else {
        return Vec::new();
    };
    let mut seen = BTreeSet::new();
    points
        .iter()
        .filter_map(|&point| source.entity(point))
        .filter(|&id| seen.insert(id))
        .collect()
}

/// The points that a whole group is sent to. A point that holds one figure of several is only a space.
pub(crate) fn destinations(source: &Mission, flow: &Flow) -> BTreeSet<EntityId> {
    let sole_point = |(_, action): (_, &ActionKind)| {
        let destination = match action {
            ActionKind::DeployEnemy(enemy) => &enemy.deployment.destination,
            ActionKind::DeployCustom(custom) => &custom.deployment.destination,
            ActionKind::DeployAlly(ally) => &ally.destination,
            ActionKind::OptionalDeployment { destination, .. } | ActionKind::RandomDeployment { destination, .. } => {
                destination
            }
            _ => return None,
        };
        match points(source, destination)[..] {
            [only] => Some(only),
            _ => None,
        }
    };
    flow.live_actions(source).filter_map(sole_point).collect()
}

pub(crate) fn plan(source: &Mission, flow: &Flow, cards: &Cards, names: &mut Names) -> (Vec<PlannedGroup>, OwnCards) {
    let mut planned_groups = Vec::<PlannedGroup>::new();
    let mut own = OwnCards::default();
    for arrival in arrivals(source, flow) {
        let index = planned_groups
            .iter()
            .position(|planned| planned.id == arrival.id)
            .unwrap_or(planned_groups.len());
        if index == planned_groups.len() {
            planned_groups.push(plan_group(source, &arrival, cards, &mut own, names));
        }
        if let Some(on_defeat) = arrival.on_defeat
            && !planned_groups[index].defeats.contains(&on_defeat)
        {
            planned_groups[index].defeats.push(on_defeat);
        }
    }

    for planned in planned_groups.iter_mut().filter(|planned| planned.defeats.len() > 1) {
        planned.counter = Some(names.name(&format!("{} stage", planned.name), "counter"));
    }
    (planned_groups, own)
}

/// Every mention of a group. The first of each id decides its name and card.
fn arrivals<'m>(source: &'m Mission, flow: &Flow) -> Vec<Arrival<'m>> {
    let mut arrivals = Vec::new();
    for group in &source.initial_groups {
        let on_defeat = OnDefeat {
            call: Call::of_defeat(source, group),
            survives: false,
        };
        arrivals.push(Arrival::listed(group, Some(on_defeat)));
    }

    arrivals.extend(
        flow.live_actions(source)
            .filter_map(|(_, action)| Arrival::of(source, action)),
    );
    if let Some(id) = &source.properties.fixed_ally {
        arrivals.push(Arrival {
            id,
            ..Arrival::default()
        });
    }
    arrivals.extend(source.reserved_groups.iter().map(|group| Arrival::listed(group, None)));
    arrivals
}

fn plan_group(
    source: &Mission,
    arrival: &Arrival,
    cards: &Cards,
    own: &mut OwnCards,
    names: &mut Names,
) -> PlannedGroup {
    // A card that the file spells out wins over a stock one.
    let character = source
        .custom_characters
        .iter()
        .find(|character| character.id.id == arrival.id);
    let card_source = arrival.card_source.or(character.map(CardSource::of_character));
    let stock = cards
        .group(arrival.id, arrival.card_name)
        .filter(|_| card_source.is_none());

    let card_name = match &stock {
        Some(known) => known.card.title(),
        None => {
            let written = character.map_or(arrival.card_name, |character| &character.id.name);
            text::label(written, &text::label(arrival.id, "Group"))
        }
    };

    let own_name = arrival.own_name.split('(').next().unwrap_or_default();
    let mut planned = PlannedGroup {
        id: arrival.id.to_owned(),
        name: names.name(&text::label(own_name, &card_name), "group"),
        card: String::new(),
        figures: 1,
        size: Size::SMALL,
        cost: 0,
        health_per_level: 0,
        defeats: Vec::new(),
        counter: None,
    };

    if let Some(known) = stock
        && let Some(profile) = &known.card.figure
    {
        planned.card = known.written;
        planned.figures = profile.figures.into();
        planned.size = profile.size;
        planned.cost = profile.cost.into();
        return planned;
    }

    // The app's ids for allies begin with A.
    let card_source = card_source.unwrap_or(CardSource {
        card: None,
        is_enemy: !arrival.id.starts_with('A'),
    });
    planned.card = own.add(&card_name, card_source, cards, names);
    if let Some(card) = card_source.card {
        planned.figures = card.size.max(1) as usize;
        planned.cost = card.cost;
        if card.health_scales {
            planned.health_per_level = card.health.clamp(1, 99);
        }
    }
    planned
}

impl Importer<'_> {
    pub(crate) fn group(&self, id: &str) -> Option<&PlannedGroup> {
        self.planned_groups.iter().find(|planned| planned.id == id)
    }

    /// The mission's group of that id, or else any figure of that card.
    pub(crate) fn figures(&self, id: &str) -> Option<String> {
        let by_card = || {
            self.cards
                .by_id(id)
                .filter(|known| known.card.figure.is_some())
                .map(|known| known.written)
        };

        let figures = self.group(id).map(|planned| planned.name.clone()).or_else(by_card);
        if figures.is_none() {
            self.needs_author(&format!(
                "No card is known by the id {}, so what names it is left out.",
                super::named(id)
            ));
        }
        figures
    }

    /// The statement that applies `verb` to the figures of these cards. There is none if no card is known.
    pub(crate) fn each_of(&self, verb: &str, cards: &[CardRef]) -> Vec<String> {
        let figures: Vec<String> = cards.iter().filter_map(|card| self.figures(&card.id)).collect();
        if figures.is_empty() {
            return Vec::new();
        }
        vec![format!("{verb} {}", script::union(&figures))]
    }

    /// What the defeat of each group may do, with the condition under which it does that.
    fn defeats(&self) -> impl Iterator<Item = (&PlannedGroup, OnDefeat, Option<String>)> {
        self.planned_groups.iter().flat_map(|planned| {
            let guard = |stage| planned.counter.as_ref().map(|counter| format!("{counter} == {stage}"));
            planned
                .defeats
                .iter()
                .enumerate()
                .map(move |(stage, &on_defeat)| (planned, on_defeat, guard(stage)))
        })
    }

    pub(crate) fn defeat_occasions(&self) -> Vec<Occasion> {
        let mut occasions = Vec::new();
        for (planned, OnDefeat { call, survives }, guard) in self.defeats() {
            if !survives && !call.is_empty() {
                let trigger = format!("{} is defeated", planned.name);
                occasions.push(Occasion { trigger, guard, call });
            }
        }
        occasions
    }

    /// A rule for each group that cannot be defeated: it sets off what its defeat would, and stays.
    pub(crate) fn survival_rules(&self) -> Vec<String> {
        let mut rules = Vec::new();
        for (planned, on_defeat, guard) in self.defeats() {
            if !on_defeat.survives {
                continue;
            }

            let name = &planned.name;
            let head = format!("secret rule when {name} would be defeated{}", script::guard(guard));
            let mut body = vec![
                "cancel".to_owned(),
                "target recovers damage of target damage".to_owned(),
            ];
            body.extend(self.call(on_defeat.call));

            let note = self.guess(&format!("`{name}` cannot be defeated, and recovers fully instead."));
            rules.push(format!("{note}\n{}", script::block(&head, &body)));
        }
        rules
    }
}
