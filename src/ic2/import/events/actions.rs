//! An event's actions, as statements.

use super::rewards;
use crate::ic2::import::Importer;
use crate::ic2::import::flow::Call;
use crate::ic2::import::map::tiles::Visibility;
use crate::ic2::import::text::{self, prose, script};
use crate::ic2::{ActionKind, Amount, CardRef, Destination, EventId, Groups, Management, Reposition, Target};
use crate::model::Side;

/// What the engine pays for a crate by itself.
const CRATE_CREDITS: i32 = 50;

impl Importer<'_> {
    /// Translates one action of the event `id`.
    pub(super) fn statements(&self, id: EventId, action: &ActionKind) -> Vec<String> {
        let source = self.source;
        match action {
            ActionKind::Say(text) => self.prose(text),
            ActionKind::MissionInfo(text) => self.rules_summary(text, Some(id)),
            ActionKind::Objective { text, long_text } => {
                [self.prose(long_text), Vec::from_iter(self.objective(text))].concat()
            }
            ActionKind::Manage(switches) => self.manage(*switches),
            ActionKind::Threat(amount) => Vec::from_iter(amount.and_then(threat)),

            ActionKind::Question {
                text,
                can_cancel,
                buttons,
            } => self.question(id, text, buttons, *can_cancel),
            ActionKind::NumberPrompt {
                text,
                ranges,
                otherwise,
            } => self.number_prompt(id, text, ranges, otherwise),
            ActionKind::Query { .. } => Vec::from_iter(self.query(action)),
            ActionKind::Draw { group } => Vec::from_iter(self.draw(source.event_group(*group))),

            ActionKind::DeployEnemy(_) | ActionKind::DeployAlly(_) | ActionKind::DeployCustom(_) => {
                self.deploy(id, action)
            }
            ActionKind::OptionalDeployment {
                destination,
                is_onslaught,
                extra_cost,
            } => self.optional_deployment(id, destination, *is_onslaught || *extra_cost != Some(0)),
            ActionKind::RandomDeployment { destination, budget } => self.random_deployment(id, destination, *budget),
            ActionKind::AddToHand(cards) => cards.iter().flat_map(|card| self.add_to_hand(card)).collect(),
            ActionKind::ReadyOrExhaust { ready, exhaust } => {
                [self.each_of("ready", ready), self.each_of("exhaust", exhaust)].concat()
            }
            ActionKind::RemoveGroups { enemies, allies } => {
                [self.each_of("remove", enemies), self.each_of("remove", allies)].concat()
            }
            ActionKind::ResetGroups(groups) => self.reset_groups(groups),
            ActionKind::Instructions { text, groups } => Vec::from_iter(self.instructions(text, groups)),
            ActionKind::PriorityTarget {
                target,
                percent,
                groups,
            } => Vec::from_iter(self.priority_target(target, *percent, groups)),
            ActionKind::Reposition(reposition) => Vec::from_iter(self.reposition(reposition)),

            ActionKind::Map { .. } => self.change_map(action),
            ActionKind::ModifyEntities(changes) => changes
                .iter()
                .flat_map(|change| self.change_entity(id, change))
                .collect(),
            ActionKind::RoundLimit { change, event } => self.change_limit(*change, *event),
            ActionKind::Countdown { .. } => self.countdown(action),

            ActionKind::Credits {
                amount: CRATE_CREDITS,
                per_hero: false,
            } if self.is_crate(id) => Vec::new(),
            ActionKind::Rewards(rewards) => self.rewards(rewards, self.is_crate(id)),
            ActionKind::Xp(_) | ActionKind::Credits { .. } => Vec::from_iter(rewards::payment(action)),
            ActionKind::Fame { fame, awards } => {
                self.manual(&format!("The heroes gain {fame} fame and {awards} awards."))
            }
            ActionKind::NextMission { id, custom_id } => Vec::from_iter(self.next_mission(id, custom_id)),
            // `add_action` places these one by one.
            ActionKind::ModifyCounters(_) => Vec::new(),
        }
    }

    fn query(&self, action: &ActionKind) -> Option<String> {
        let ActionKind::Query {
            enemy,
            rebel,
            trigger,
            event,
        } = action
        else {
            return None;
        };

        let card = enemy.as_ref().or(rebel.as_ref())?;
        let mut body = self.call(Call::new(self.source, *trigger, *event));
        if let Some(figures) = self.known_figures(&card.id) {
            return Some(script::block(&format!("if any {figures}"), &body));
        }

        let who = listed(std::slice::from_ref(card));
        let note = self.to_do(&format!(
            "No card is known for {who}, so the players must say whether it is in play."
        ));
        body.insert(0, self.by_hand_rule(&format!("Only if {who} is in play.")));
        Some(format!(
            "{note}\n{}",
            script::block(&format!("if {}", self.by_hand_flag()), &body)
        ))
    }

    fn add_to_hand(&self, card: &CardRef) -> Vec<String> {
        match self.cards.group(&card.id, &card.name) {
            Some(known) => vec![format!("add {} to imperial hand", known.written)],
            None => self.manual(&format!(
                "Add to the open groups: {}.",
                listed(std::slice::from_ref(card))
            )),
        }
    }

    fn change_map(&self, action: &ActionKind) -> Vec<String> {
        let ActionKind::Map {
            show_section,
            hide_section,
            show_tile,
            hide_tile,
        } = *action
        else {
            return Vec::new();
        };

        let source = self.source;
        let mut lines = Vec::new();
        if let Some(section) = source.section(show_section) {
            lines.extend(self.change_section(section, Visibility::Shown));
        }
        if let Some(section) = source.section(hide_section) {
            lines.extend(self.change_section(section, Visibility::Hidden));
        }
        if let Some(tile) = source.tile(show_tile) {
            lines.extend(self.change_tile(tile, Visibility::Shown));
        }
        if let Some(tile) = source.tile(hide_tile) {
            lines.extend(self.change_tile(tile, Visibility::Hidden));
        }
        lines
    }

    fn reset_groups(&self, groups: &Groups) -> Vec<String> {
        let groups = which_groups(groups);
        self.manual(&format!("The mission's changes to {groups} no longer apply."))
    }

    fn instructions(&self, advice: &str, groups: &[CardRef]) -> Option<String> {
        let subject = if groups.is_empty() {
            which_groups(&Groups::All)
        } else {
            listed(groups)
        };
        self.tactics(&subject, advice)
    }

    fn priority_target(&self, target: &Target, percent: i32, groups: &Groups) -> Option<String> {
        let advice = format!("Attack {}, {percent}% of the time.", self.target(target));
        self.tactics(&which_groups(groups), &advice)
    }

    fn optional_deployment(&self, id: EventId, destination: &Destination, has_other_price: bool) -> Vec<String> {
        let mut lines = Vec::new();
        if has_other_price {
            let title = self.title(id);
            lines.push(self.to_do(&format!(
                "The app waives or alters the price of the deployment in {title}."
            )));
        }
        lines.extend(self.with_destination("optional deployment", destination, Side::Imperial));
        lines
    }

    fn random_deployment(&self, id: EventId, destination: &Destination, budget: Amount) -> Vec<String> {
        let title = self.title(id);
        let mut lines = vec![self.guess(&format!(
            "The random groups of {title} are bought with extra threat instead."
        ))];
        lines.extend(threat(budget));
        lines.extend(self.with_destination("optional deployment", destination, Side::Imperial));
        lines
    }

    fn target(&self, target: &Target) -> String {
        match target {
            Target::AnyRebel => "any Rebel".to_owned(),
            Target::Hero(id) | Target::Ally(id) => self.cards.by_id(id).map_or(id.clone(), |known| known.card.title()),
            Target::Other(text) => text.text.clone(),
            Target::Traits(traits) => traits.join(", "),
        }
    }

    fn manage(&self, switches: Management) -> Vec<String> {
        let rules = [
            (
                switches.pause_deployment,
                "From now on, the Imperial player does not deploy or reinforce in the status phase.",
            ),
            (
                switches.unpause_deployment,
                "The Imperial player deploys and reinforces as usual again.",
            ),
        ];

        let mut lines = Vec::new();
        for (is_on, rule) in rules {
            if is_on {
                lines.extend(self.manual(rule));
            }
        }
        if let Some(pause) = &self.threat_pause {
            if switches.pause_threat {
                lines.extend(pause.begin());
            }
            if switches.unpause_threat {
                lines.push(pause.end());
            }
        }
        if switches.next_round {
            lines.extend(self.skip_round());
        }
        lines
    }

    pub(crate) fn reposition(&self, reposition: &Reposition) -> Option<String> {
        self.tactics(
            &format!("repositioning {}", which_groups(&reposition.groups)),
            &reposition.text,
        )
    }

    pub(crate) fn objective(&self, objective: &str) -> Option<String> {
        let paragraphs = self.paragraphs(&[format!("Objective: {objective}")]);
        (!text::plain(objective).is_empty()).then(|| script::passage("say", &paragraphs))
    }

    /// A `manual` statement for the new lines of the app's rules summary, which the app writes out whole at each
    /// change. `event` is the one that changes it, or `None` for the summary that the mission starts with.
    pub(crate) fn rules_summary(&self, summary: &str, event: Option<EventId>) -> Vec<String> {
        let told = text::plain(&self.told_already(event));
        let (old, new): (Vec<_>, Vec<_>) = text::lines(summary)
            .into_iter()
            .partition(|line| told.contains(&text::plain(line)) || self.prose_rules.cover(line));

        if !old.is_empty() {
            self.left_out(
                "The lines of each rules summary that the players have been told already, or that are played.",
            );
        }
        if new.is_empty() {
            return Vec::new();
        }
        vec![script::passage("manual", &self.paragraphs(&new))]
    }

    /// What the players have surely read by the time that `event` changes the summary.
    fn told_already(&self, event: Option<EventId>) -> String {
        let start = self.source.event(self.source.properties.starting_event);
        let mut told = String::new();
        for id in event.into_iter().chain(start) {
            told += &self.source[id].text;
            for action in &self.source[id].actions {
                match &action.kind {
                    ActionKind::Say(text) => told += text,
                    ActionKind::MissionInfo(text) if event.is_some() && Some(id) != event => told += text,
                    _ => {}
                }
            }
        }

        if event.is_some() {
            told += &self.source.properties.info;
        }
        told
    }
}

fn threat(amount: Amount) -> Option<String> {
    let (Amount::Fixed(number) | Amount::TimesThreatLevel(number)) = amount;
    if number == 0 {
        return None;
    }

    let size = number.saturating_abs();
    let scaled = match amount {
        Amount::Fixed(_) => prose::ScaledAmount {
            fixed: size,
            per_level: 0,
        },
        Amount::TimesThreatLevel(_) => prose::ScaledAmount {
            fixed: 0,
            per_level: size,
        },
    };
    let verb = if number < 0 { "decrease" } else { "increase" };
    Some(format!("{verb} threat by {}", scaled.value()))
}

fn listed(cards: &[CardRef]) -> String {
    crate::words::list(
        cards.iter().map(|card| text::label(&card.name, &text::plain(&card.id))),
        "and",
    )
}

fn which_groups(groups: &Groups) -> String {
    match groups {
        Groups::All => "all groups".to_owned(),
        Groups::These(cards) => listed(cards),
    }
}
