//! The groups that a mission uses: one of ours for each of the app's card ids.

pub(super) mod cards;
pub(super) mod deploy;
pub(super) mod own_cards;

use super::Importer;
use super::events::Occasion;
use super::flow::{Call, Flow};
use super::reading::figures::described_figures;
use super::text::names::Names;
use super::text::{self, prose, script};
use crate::board::Size;
use crate::ic2::{ActionKind, CardRef, Deployment, Destination, EntityId, EventId, Group, Mission};
use crate::model::Keyword;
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
    /// The Health on its stock card.
    printed_health: Option<i32>,
    /// The changes that its deployments make to its card, in prose.
    modifications: String,
    pub is_unique: bool,
    /// The events that bring it on, if only their text tells of it.
    pub described_in: Vec<EventId>,
    pub is_massive: bool,
    /// The group is Mobile or Massive, and so can stand on any terrain.
    pub flies: bool,
    /// The points of each of its arrivals. There are none for one that may be anywhere.
    pub arrival_points: Vec<Vec<EntityId>>,
    /// Each different thing that its deployments say about its defeat.
    pub defeats: Vec<OnDefeat>,
    /// The counter that says which of `defeats` is in force, if there are several.
    pub counter: Option<String>,
}

impl PlannedGroup {
    fn new(id: &str, name: String) -> Self {
        Self {
            id: id.to_owned(),
            name,
            card: String::new(),
            figures: 1,
            size: Size::SMALL,
            cost: 0,
            printed_health: None,
            modifications: String::new(),
            is_unique: false,
            described_in: Vec::new(),
            is_massive: false,
            flies: false,
            arrival_points: Vec::new(),
            defeats: Vec::new(),
            counter: None,
        }
    }

    /// What the group's defeat may do, each with the condition under which it does that.
    fn stages(&self) -> impl Iterator<Item = (OnDefeat, Option<String>)> {
        let guard = |stage| self.counter.as_ref().map(|counter| format!("{counter} == {stage}"));
        self.defeats
            .iter()
            .enumerate()
            .map(move |(stage, &on_defeat)| (on_defeat, guard(stage)))
    }

    /// Whether a deployment changes this number of the group's, such as `health` or `block`.
    pub(crate) fn is_modified(&self, number: &str) -> bool {
        prose::mentions(&self.modifications, &[number])
            || number == "health" && prose::mentions(&self.modifications, &["h"])
    }

    /// The Health on the group's stock card, unless a deployment changes it.
    pub(crate) fn printed_health(&self) -> Option<i32> {
        self.printed_health.filter(|_| !self.is_modified("health"))
    }
}

/// One mention of a group that brings it into the mission.
#[derive(Default)]
pub(crate) struct Arrival<'m> {
    pub id: &'m str,
    card_name: &'m str,
    own_name: &'m str,
    card_source: Option<CardSource<'m>>,
    pub on_defeat: Option<OnDefeat>,
    /// `None` for a group that is only reserved.
    destination: Option<Destination>,
    modification: &'m str,
}

impl<'m> Arrival<'m> {
    fn listed(group: &'m Group, on_defeat: Option<OnDefeat>) -> Self {
        let own_name = if group.has_custom_name { &group.card.name } else { "" };
        Self {
            id: &group.card.id,
            card_name: &group.card.name,
            own_name,
            on_defeat,
            destination: on_defeat.map(|_| group.destination()),
            ..Self::default()
        }
    }

    fn deployed(source: &Mission, deployment: &'m Deployment) -> Self {
        let on_defeat = OnDefeat {
            call: Call::of_defeat(source, &deployment.group),
            survives: !deployment.can_be_defeated,
        };
        Self {
            destination: Some(deployment.destination.clone()),
            ..Self::listed(&deployment.group, Some(on_defeat))
        }
    }

    pub(crate) fn of(source: &Mission, action: &'m ActionKind) -> Option<Self> {
        Some(match action {
            ActionKind::DeployEnemy(enemy) => Self {
                id: &enemy.card_id,
                own_name: &enemy.name,
                modification: &enemy.modification,
                ..Self::deployed(source, &enemy.deployment)
            },
            ActionKind::DeployCustom(custom) => {
                let card_source = CardSource {
                    card: Some(&custom.card),
                    is_enemy: custom.is_enemy,
                    can_be_bought: custom.deployment.can_redeploy,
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
                    destination: Some(ally.destination.clone()),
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

        let planned = &mut planned_groups[index];
        if let Some(on_defeat) = arrival.on_defeat
            && !planned.defeats.contains(&on_defeat)
        {
            planned.defeats.push(on_defeat);
        }
        planned
            .arrival_points
            .extend(arrival.destination.map(|to| points(source, &to)));
        planned.modifications += &format!("{}\n", arrival.modification);
    }

    for planned in planned_groups.iter_mut().filter(|planned| planned.defeats.len() > 1) {
        planned.counter = Some(names.name(&format!("{} stage", planned.name), "counter"));
    }

    for figure in described_figures(source, flow) {
        let mut planned = PlannedGroup::new(&format!("the {}", figure.noun), names.name(&figure.noun, "group"));
        planned.card = own.add_described(&figure, cards, names);
        planned.described_in = figure.events;
        planned_groups.push(planned);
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
    let mut planned = PlannedGroup::new(arrival.id, names.name(&text::label(own_name, &card_name), "group"));

    if let Some(known) = stock
        && let Some(profile) = &known.card.figure
    {
        planned.card = known.written;
        planned.figures = profile.figures.into();
        planned.size = profile.size;
        planned.cost = profile.cost.into();
        planned.printed_health = Some(profile.health.into());
        planned.is_unique = profile.unique;
        planned.is_massive = known.card.keywords.has(Keyword::Massive);
        planned.flies = planned.is_massive || known.card.keywords.has(Keyword::Mobile);
        return planned;
    }

    // The app's ids for allies begin with A.
    let card_source = card_source.unwrap_or(CardSource {
        card: None,
        is_enemy: !arrival.id.starts_with('A'),
        can_be_bought: false,
    });
    planned.card = own.add(&card_name, card_source, cards, names);
    if let Some(card) = card_source.card {
        planned.figures = card.size.max(1) as usize;
        planned.cost = card.cost;
        planned.size = card.base;
        planned.is_massive = prose::mentions(&card.keywords, &["massive"]);
        planned.flies = planned.is_massive || prose::mentions(&card.keywords, &["mobile"]);
    }
    planned
}

impl Importer<'_> {
    pub(crate) fn group(&self, id: &str) -> Option<&PlannedGroup> {
        self.planned_groups.iter().find(|planned| planned.id == id)
    }

    /// The groups that a name or a card stands for.
    pub(crate) fn groups_called(&self, name: &str) -> Vec<&PlannedGroup> {
        let is_it =
            |planned: &&PlannedGroup| planned.name == name || name.starts_with('"') && planned.card.ends_with(name);
        self.planned_groups.iter().filter(is_it).collect()
    }

    /// The mission's group of that id, or else any figure of that card.
    pub(crate) fn known_figures(&self, id: &str) -> Option<String> {
        let by_card = || {
            self.cards
                .by_id(id)
                .filter(|known| known.card.figure.is_some())
                .map(|known| known.written)
        };

        self.group(id).map(|planned| planned.name.clone()).or_else(by_card)
    }

    /// The same, with a note in the summary if there are none.
    pub(crate) fn figures(&self, id: &str) -> Option<String> {
        let figures = self.known_figures(id);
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

    pub(crate) fn defeat_occasions(&self) -> Vec<Occasion> {
        self.planned_groups
            .iter()
            .filter_map(|planned| self.defeat_occasion(planned))
            .collect()
    }

    fn defeat_occasion(&self, planned: &PlannedGroup) -> Option<Occasion> {
        let trigger = format!("{} is defeated", planned.name);
        let mut calls = planned
            .stages()
            .filter(|(it, _)| !it.survives && !it.call.is_empty())
            .peekable();
        let &(first, _) = calls.peek()?;
        if planned.counter.is_none() {
            let mut occasion = Occasion::new(trigger, None, first.call);
            occasion.first.extend(self.unplayed_protection(planned, first.call));
            return Some(occasion);
        }

        // One rule picks among the stages, since a defeat may bring the group straight back at its next stage.
        let arm = |(OnDefeat { call, .. }, guard)| {
            let protection = Vec::from_iter(self.unplayed_protection(planned, call));
            (guard, [protection, self.call(call)].concat())
        };
        let mut occasion = Occasion::new(trigger, None, Call::default());
        occasion.first.push(script::branches(calls.map(arm)));
        Some(occasion)
    }

    /// A `manual` rule for a defeat that decides the mission, if prose that is not played makes it harder.
    fn unplayed_protection(&self, planned: &PlannedGroup, call: Call) -> Option<String> {
        let sentence = self
            .prose_rules
            .protection_of(planned)
            .filter(|_| self.flow.decides(call))?;
        self.needs_author(&format!(
            "The defeat of `{}` is taken on trust, since a rule that protects it is not played.",
            planned.name
        ));
        Some(self.by_hand_rule(sentence))
    }

    /// A rule for each group that cannot be defeated: it sets off what its defeat would, and stays.
    pub(crate) fn survival_rules(&self) -> Vec<String> {
        let mut rules = Vec::new();
        let groups = self.planned_groups.iter();
        let stages = groups.flat_map(|planned| planned.stages().map(move |stage| (planned, stage)));
        for (planned, (on_defeat, guard)) in stages.filter(|(_, (it, _))| it.survives) {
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
