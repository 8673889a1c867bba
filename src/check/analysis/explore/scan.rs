//! What one reading of the mission settles for the exploration: which values to follow, and which effects bear on them.

use super::values::Cell;
use crate::check::analysis::{Analysis, Fact, Range, Thing};
use crate::check::each_effect;
use crate::finding::Span;
use crate::ids::Bits;
use crate::limits;
use crate::model::{
    Ban, Cond, CondKind, Detail as MomentDetail, Dial, Effect, EffectKind, Gauge, Mission, Modifier, ModifierKind,
    Noun, ObjectId, Prize, Reward, Role, RollEffect, Rule, RuleId, SetEffect, Side, Sort, Things, Timing, Trigger,
    TriggerKind, Value, VariableId, Verb, Visibility, any_effect, walk_effects,
};
use foldhash::{HashMap, HashSet};
use std::collections::BTreeSet;

/// How far a number is counted exactly when the mission does not say what it is compared with.
const USUAL_CEILING: i64 = 12;
/// Each object that figures can open or destroy at will doubles the states, so only a few are followed.
const MOST_CHANGED_BY_FIGURES: usize = 3;

/// How much of the mission's state one attempt follows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::check::analysis) enum Detail {
    #[default]
    Everything,
    /// Only the counters and flags that the clock changes.
    Clock,
}

/// The most that an effect can do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Impact {
    None,
    /// It changes only what is not followed, but that may set off rules.
    Reactions,
    ChangesValues,
}

/// Which values one attempt follows, and how much each effect and rule bears on them.
pub(super) struct Scan<'m> {
    mission: &'m Mission,
    /// The cells that are followed, with the range in which each is counted exactly. A variable is listed with no
    /// owner.
    limits: HashMap<Cell, Range>,
    /// The objects that are followed.
    pub objects: BTreeSet<ObjectId>,
    /// The objects that are in play until they are discarded, destroyed or claimed.
    pub steady_objects: HashSet<ObjectId>,
    /// The impact of each effect, by its span.
    impacts: HashMap<Span, Impact>,
    /// The impact of each rule, by its index.
    rule_impacts: Vec<Impact>,
    /// For each nested rule, the first of the rules that are put in force with it.
    pub enactments: HashMap<RuleId, RuleId>,
    /// The rules that have a trigger, in the order in which they fire.
    pub triggered_rules: Vec<RuleId>,
    /// The standing rules, and those that save something from defeat.
    pub standing_rules: Vec<RuleId>,
    /// A change to a flag or a counter may change the figures too, through a modifier or a card.
    pub values_affect_figures: bool,
    /// Some rule waits for a figure to interact.
    pub hears_interactions: bool,
    reads_threat: bool,
    /// The rules that a `fired` names.
    pub asked_about: HashSet<RuleId>,
}

impl<'m> Scan<'m> {
    /// Returns `None` for a mission that does what the exploration cannot follow.
    pub(super) fn new(analysis: &Analysis<'m>, detail: Detail) -> Option<Self> {
        let mission = analysis.mission;
        if !can_be_followed(mission) {
            return None;
        }

        let is_standing = |&id: &RuleId| {
            matches!(mission.rule(id).role, Role::Standing { .. }) || analysis.graph.find(Fact::Lifted(id)).is_some()
        };
        let mut scan = Self {
            mission,
            limits: HashMap::default(),
            objects: BTreeSet::new(),
            steady_objects: HashSet::default(),
            impacts: HashMap::default(),
            rule_impacts: Vec::new(),
            enactments: HashMap::default(),
            triggered_rules: mission
                .rule_ids()
                .filter(|&id| !mission.rule(id).triggers.is_empty())
                .collect(),
            standing_rules: mission.rule_ids().filter(is_standing).collect(),
            values_affect_figures: values_affect_figures(mission),
            hears_interactions: waits_for(mission, Timing::Interacts),
            reads_threat: false,
            asked_about: HashSet::default(),
        };
        scan.triggered_rules.sort_by_key(|&id| mission.rule(id).is_ending());

        scan.choose_numbers(analysis);
        match detail {
            Detail::Everything => scan.choose_objects(analysis),
            Detail::Clock => scan.keep_what_the_clock_changes(),
        }
        scan.find_rule_impacts();
        Some(scan)
    }

    fn choose_numbers(&mut self, analysis: &Analysis) {
        let mission = self.mission;
        let last_round = match analysis.deadline {
            Some(deadline) => deadline.time.round.into(),
            None => USUAL_CEILING.max(analysis.timeline.last_round().into()),
        };
        self.count_up_to(Cell::Round, last_round);
        for trigger in mission.rules.iter().flat_map(|rule| &rule.triggers) {
            if let Some(MomentDetail::Round(round)) = trigger.moment().map(|moment| &moment.detail) {
                self.count_up_to(Cell::Round, (*round).min(limits::ROUNDS).into());
            }
        }

        for (index, variable) in mission.variables.iter().enumerate() {
            if variable.is_flag {
                self.count_up_to(Cell::Variable(VariableId::new(index), None), 1);
            }
        }
        each_condition(mission, |cond| self.note_condition(cond));

        let is_of_objects = |id: VariableId| mission.variable(id).per.is_none_or(are_objects);
        self.limits
            .retain(|cell, _| !matches!(*cell, Cell::Variable(id, _) if !is_of_objects(id)));
    }

    fn note_condition(&mut self, cond: &Cond) {
        match &cond.kind {
            CondKind::Compare(a, _, b) => {
                for (value, other) in [(a, b), (b, a)] {
                    match *other {
                        Value::Number(number) => self.note_compared(value, number.into()),
                        _ => self.note_compared(value, USUAL_CEILING),
                    }
                }
            }
            CondKind::Fired(rule, times) => {
                self.asked_about.insert(*rule);
                self.count_up_to(Cell::Fired(*rule), times.unwrap_or(0).into());
            }
            CondKind::Not(inner) => self.note_condition(inner),
            CondKind::And(parts) | CondKind::Or(parts) => {
                for part in parts {
                    self.note_condition(part);
                }
            }
            CondKind::Claim(_) | CondKind::Flag(_) | CondKind::Has(..) | CondKind::Attack(_) => {}
        }
    }

    fn note_compared(&mut self, value: &Value, number: i64) {
        match value {
            Value::Variable(slot) => {
                let cell = Cell::Variable(slot.variable, None);
                self.count_up_to(cell, self.mission.variable(slot.variable).initial.into());
                self.count_up_to(cell, number);
            }
            Value::Gauge(Gauge::Round) => self.count_up_to(Cell::Round, number.min(limits::ROUNDS.into())),
            Value::Gauge(Gauge::Threat) => self.reads_threat = true,
            Value::Chain(first, rest) => {
                for value in rest.iter().map(|(_, value)| value).chain([&**first]) {
                    self.note_compared(value, number);
                }
            }
            _ => {}
        }
    }

    fn count_up_to(&mut self, cell: Cell, number: i64) {
        let range = self.limits.entry(cell).or_insert(Range::exactly(0));
        *range = Range::new(range.low.min(number), range.high.max(number));
    }

    fn choose_objects(&mut self, analysis: &Analysis) {
        let Analysis { mission, prescan, .. } = analysis;
        let mut retrievable = HashSet::default();
        each_effect(mission, |effect| {
            if let EffectKind::Alter(things, SetEffect::Retrievable { .. }) = &effect.kind {
                retrievable.extend(objects_within(mission, things));
            }
        });

        let mut changed_by_figures = Vec::new();
        for id in mission.map.object_ids() {
            let object = mission.map.object(id);
            let is_worth_following = match object.sort {
                Sort::Crate => false,
                Sort::Point => prescan.verbs.has(Verb::Deactivate),
                _ => !object.spaces.is_empty() && !prescan.may_return(mission, Thing::Object(id)),
            };
            if !is_worth_following {
                continue;
            }

            let can_be_opened = Side::PLAYERS.iter().any(|&side| analysis.can(Fact::Unlocked(id, side)));
            if (can_be_opened || analysis.can(Fact::Attackable(id))) && !prescan.may_close(mission, id) {
                changed_by_figures.push(id);
            } else {
                self.objects.insert(id);
            }

            let is_shown = |space: &_| {
                let mut tiles = mission.map.tiles_over(*space);
                tiles.any(|tile| mission.map.tile(tile).visibility == Visibility::Shown)
            };
            let is_ever_hidden = object.concealed || prescan.verbs.has(Verb::Conceal);
            let may_move =
                retrievable.contains(&id) || prescan.may_ride(mission, id) || analysis.can(Fact::Shifted(id));
            if !is_ever_hidden && !may_move && object.spaces.iter().any(is_shown) {
                self.steady_objects.insert(id);
            }
        }
        if changed_by_figures.len() <= MOST_CHANGED_BY_FIGURES {
            self.objects.extend(changed_by_figures);
        }
    }

    /// A variable is kept if it is changed only by rules that wait for the clock, for a condition or for a `trigger`.
    fn keep_what_the_clock_changes(&mut self) {
        let mission = self.mission;
        let is_by_figures = |trigger: &Trigger| match &trigger.kind {
            TriggerKind::Moment(moment) => !is_on_the_clock(moment.timing),
            TriggerKind::Each(_) | TriggerKind::Last(_) => true,
            TriggerKind::Turns(_) => false,
        };

        for (id, rule) in mission.rule_ids().zip(&mission.rules) {
            let is_chosen = matches!(rule.role, Role::Interaction { .. } | Role::Action { .. });
            if !is_chosen && !rule.triggers.iter().any(is_by_figures) {
                continue;
            }
            self.limits.remove(&Cell::Fired(id));
            walk_effects(&rule.body, &mut |effect| {
                if let EffectKind::Change(Dial::Variable(slot), ..) = &effect.kind {
                    self.limits.remove(&Cell::Variable(slot.variable, None));
                }
            });
        }
    }

    fn find_rule_impacts(&mut self) {
        let mission = self.mission;
        self.find_impacts(&mission.setup.special);
        self.find_impacts(&mission.rewards);
        for (id, rule) in mission.rule_ids().zip(&mission.rules) {
            let of_body = self.find_impacts(&rule.body);
            let own = if rule.is_ending() || matches!(rule.role, Role::Until) || self.follows(Cell::Fired(id)) {
                Impact::ChangesValues
            } else if !rule.costs.is_empty() || self.asked_about.contains(&id) {
                Impact::Reactions
            } else {
                Impact::None
            };
            self.rule_impacts.push(own.max(of_body));
        }
    }

    fn find_impacts(&mut self, block: &[Effect]) -> Impact {
        let mut most = Impact::None;
        for effect in block {
            let mut impact = self.own_impact(effect);
            for inner in effect.blocks() {
                impact = impact.max(self.find_impacts(inner));
            }
            if let EffectKind::Enact(rules) = &effect.kind {
                self.enactments.extend(rules.iter().map(|&rule| (rule, rules[0])));
            }

            let known = self.impacts.entry(effect.span).or_insert(impact);
            *known = impact.max(*known);
            most = most.max(impact);
        }
        most
    }

    /// The impact of an effect without the blocks inside it.
    fn own_impact(&self, effect: &Effect) -> Impact {
        match &effect.kind {
            EffectKind::Trigger(_) | EffectKind::Enact(_) => Impact::ChangesValues,
            EffectKind::Change(Dial::Variable(slot), ..) if self.follows(Cell::Variable(slot.variable, None)) => {
                Impact::ChangesValues
            }
            EffectKind::Alter(things, set_effect) if changes_objects(set_effect) => {
                let objects = objects_within(self.mission, things);
                if objects.iter().any(|id| self.objects.contains(id)) {
                    Impact::ChangesValues
                } else {
                    Impact::Reactions
                }
            }
            EffectKind::Change(Dial::Threat, ..) if self.reads_threat && self.mission.has_threat() => {
                Impact::ChangesValues
            }
            EffectKind::Change(Dial::Threat, ..) => Impact::None,
            EffectKind::Choose(_, options) if options.iter().all(|option| option.costs.is_empty()) => Impact::None,
            EffectKind::May(_, option) if option.costs.is_empty() => Impact::None,
            EffectKind::Reward(reward) if !gives_a_card(reward) => Impact::None,
            EffectKind::Say(_)
            | EffectKind::ShowHand
            | EffectKind::If(..)
            | EffectKind::Roll(..)
            | EffectKind::Pick(..)
            | EffectKind::ForEach(..) => Impact::None,
            _ => Impact::Reactions,
        }
    }

    pub(super) fn impact(&self, effect: &Effect) -> Impact {
        self.impacts.get(&effect.span).copied().unwrap_or(Impact::ChangesValues)
    }

    pub(super) fn impact_of_rule(&self, id: RuleId) -> Impact {
        self.rule_impacts[id.index()]
    }

    /// Whether the cell is followed. For a variable, pass the cell with no owner.
    pub(super) fn follows(&self, cell: Cell) -> bool {
        self.limits.contains_key(&cell)
    }

    /// Past the numbers that a cell is compared with, all values are alike. That keeps the states few.
    pub(super) fn widened(&self, cell: Cell, value: Range) -> Range {
        let key = match cell {
            Cell::Variable(id, _) => Cell::Variable(id, None),
            _ => cell,
        };
        let Some(exact) = self.limits.get(&key) else {
            return value;
        };

        let low = if value.low < exact.low {
            Range::UNKNOWN.low
        } else {
            value.low.min(exact.high + 1)
        };
        let high = if value.high > exact.high {
            Range::UNKNOWN.high
        } else {
            value.high.max(exact.low - 1)
        };
        Range::new(low, high)
    }
}

fn can_be_followed(mission: &Mission) -> bool {
    let is_beyond_rules = |kind: &EffectKind| {
        matches!(
            kind,
            EffectKind::Manual(_) | EffectKind::RollEffect(RollEffect::Afterwards(_))
        )
    };
    let changes_values = |kind: &EffectKind| match kind {
        EffectKind::Change(Dial::Variable(_), ..) | EffectKind::Trigger(_) | EffectKind::Manual(_) => true,
        EffectKind::Alter(_, set_effect) => changes_objects(set_effect),
        _ => false,
    };

    let mut card_rules = mission.own_cards.iter().flat_map(|own| &own.compiled_card.rules);
    !mission.has_armies
        && !mission.has_measures
        && !mission.advances_rounds()
        && !waits_for(mission, Timing::MissionEnds)
        && !mission.blocks().any(|block| any_effect(block, is_beyond_rules))
        && !card_rules.any(|rule| any_effect(&rule.body, changes_values))
}

fn waits_for(mission: &Mission, timing: Timing) -> bool {
    let mut triggers = mission.rules.iter().flat_map(|rule| &rule.triggers);
    triggers.any(|trigger| trigger.moment().is_some_and(|moment| moment.timing == timing))
}

fn values_affect_figures(mission: &Mission) -> bool {
    let is_conditional = |rule: &&Rule| match &rule.role {
        Role::Standing { each, modifiers } => {
            let names_the_same = |modifier: &Modifier| {
                modifier.subject.filters.is_empty()
                    && matches!(&modifier.kind, ModifierKind::Grant(bonuses) if bonuses.iter().all(|it| it.scale().is_none()))
                    && !matches!(modifier.subject.noun, Noun::Union(_))
            };
            rule.guard.is_some() || each.is_some() || !modifiers.iter().all(names_the_same)
        }
        _ => false,
    };
    mission.rules.iter().filter(is_conditional).any(does_more_than_forbid)
        || mission.own_cards.iter().any(|own| !own.compiled_card.rules.is_empty())
}

/// Whether a standing rule does more than forbid deeds, and so makes a difference even while no figure acts.
pub(super) fn does_more_than_forbid(rule: &Rule) -> bool {
    let Role::Standing { modifiers, .. } = &rule.role else {
        return false;
    };
    let only_forbids = |it: &Modifier| matches!(it.kind, ModifierKind::Cannot(Ban::Deed(_) | Ban::AttackOn(_)));
    !modifiers.iter().all(only_forbids)
}

fn gives_a_card(reward: &Reward) -> bool {
    matches!(reward, Reward::Gain(_, Prize::Card(_)))
}

pub(super) fn is_on_the_clock(timing: Timing) -> bool {
    matches!(
        timing,
        Timing::MissionStarts | Timing::RoundStarts | Timing::StatusStarts | Timing::RoundEnds
    )
}

fn changes_objects(set_effect: &SetEffect) -> bool {
    matches!(
        set_effect,
        SetEffect::Claim(_)
            | SetEffect::Verb(
                Verb::Open | Verb::Close | Verb::Activate | Verb::Deactivate | Verb::Discard | Verb::Destroy
            )
    )
}

pub(super) fn are_objects(sorts: Bits<Sort>) -> bool {
    !sorts.is_empty()
        && ![Sort::Figure, Sort::Tile, Sort::Space]
            .iter()
            .any(|&sort| sorts.has(sort))
}

/// Every object that a set can ever hold.
pub(super) fn objects_within(mission: &Mission, things: &Things) -> Vec<ObjectId> {
    match &things.noun {
        Noun::Objects(ids) => ids.clone(),
        Noun::Union(parts) => {
            let mut ids: Vec<ObjectId> = parts.iter().flat_map(|part| objects_within(mission, part)).collect();
            ids.sort_unstable();
            ids.dedup();
            ids
        }
        Noun::Every(_) | Noun::Bound(_) => {
            let is_of_sort = |&id: &ObjectId| things.sorts.is_empty() || things.sorts.has(mission.map.object(id).sort);
            mission.map.object_ids().filter(is_of_sort).collect()
        }
        Noun::Figures(_) | Noun::Cards(_) | Noun::Group(_) | Noun::Tile(_) | Noun::Spaces(_) => Vec::new(),
    }
}

/// Every guard, `if` and condition that a trigger waits for.
fn each_condition<'m>(mission: &'m Mission, mut visit: impl FnMut(&'m Cond)) {
    for rule in &mission.rules {
        if let Some(guard) = &rule.guard {
            visit(guard);
        }
        for trigger in &rule.triggers {
            if let TriggerKind::Turns(cond) = &trigger.kind {
                visit(cond);
            }
        }
    }
    each_effect(mission, |effect| {
        for cond in effect.conditions() {
            visit(cond);
        }
    });
}
