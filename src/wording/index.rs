//! What the words for one rule need to know about the others, gathered once.

use super::links::{self, Link};
use crate::engine::StartView;
use crate::finding::Span;
use crate::model::{
    CardId, Chooser, Deployment, Effect, EffectKind, GroupName, Label, Mission, Recruits, Rule, RuleId, Text,
    VariableId,
};
use std::collections::{HashMap, HashSet};

/// One `trigger` effect.
#[derive(Clone, Copy)]
pub(super) struct TriggerCall<'m> {
    /// The rule that holds the effect, or `None` in the set-up and the rewards.
    pub from: Option<RuleId>,
    pub route: Route<'m>,
}

/// What stands between a rule and an effect inside it.
#[derive(Clone, Copy)]
pub(super) enum Route<'m> {
    Direct,
    /// The effect is in an option with this chooser and this label.
    Option(&'m Chooser, &'m str),
    Conditional,
}

#[derive(Default)]
pub(super) struct CrossReferences<'m> {
    /// The effects that trigger each event or ending.
    pub calls: HashMap<RuleId, Vec<TriggerCall<'m>>>,
    /// For each nested rule, the rule that puts it in force.
    pub parents: HashMap<RuleId, RuleId>,
    /// The card of each group under a name, or `None` where it is not known, as for a wave.
    pub groups: HashMap<GroupName, Vec<Option<CardId>>>,
    /// How many effects deploy each card by name.
    pub deployed: HashMap<CardId, usize>,
    /// The flags that stand for one thing having happened.
    pub links: HashMap<VariableId, Link<'m>>,
    /// The author's captions, by the offset of the effect or rule that each stands for.
    captions: HashMap<u32, &'m Text>,
    /// The labels of the actions and abilities that the reader does not know of.
    pub secret_labels: HashSet<Label>,
}

/// The labels that only rules out of view have.
fn secret_labels(mission: &Mission, view: &StartView) -> HashSet<Label> {
    let mut known = HashSet::new();
    let mut secret = HashSet::new();
    let mut add = |rule: &Rule, is_known: bool| {
        let labels = if is_known { &mut known } else { &mut secret };
        labels.extend(rule.label);
    };

    for id in mission.rule_ids() {
        add(mission.rule(id), view.shows_rule(id));
    }
    for (id, own) in (mission.catalog.cards.len()..).map(CardId::new).zip(&mission.own_cards) {
        for rule in &own.compiled_card.rules {
            add(rule, view.shows_card(id) && !rule.secret);
        }
    }
    &secret - &known
}

impl<'m> CrossReferences<'m> {
    /// With a `view`, only the rules in it are read, so that no other can leave a mark on the words.
    pub(super) fn new(mission: &'m Mission, view: Option<&StartView>) -> Self {
        let mut index = Self {
            links: links::find(mission, view),
            ..Self::default()
        };
        for (anchor, text) in &mission.captions {
            index.captions.insert(anchor.start, text);
        }
        for group in &mission.setup.groups {
            if let Some(name) = group.name {
                index.groups.entry(name).or_default().push(Some(group.card));
            }
        }

        if view.is_none() {
            index.read(&mission.setup.special, None, Route::Direct);
            index.read(&mission.rewards, None, Route::Direct);
        }
        for id in mission.rule_ids() {
            let rule = mission.rule(id);
            let is_in_playtest = || mission.playtests.iter().any(|test| test.span.contains(rule.span));
            if view.is_none_or(|view| view.shows_rule(id)) && !is_in_playtest() {
                index.read(&rule.body, Some(id), Route::Direct);
            }
        }

        if let Some(view) = view {
            index.narrow_groups(view);
            index.secret_labels = secret_labels(mission, view);
        }
        index
    }

    /// Where a group in view has a name, drops the groups out of view from that name.
    fn narrow_groups(&mut self, view: &StartView) {
        let mut in_view: HashMap<GroupName, Vec<Option<CardId>>> = HashMap::new();
        for group in view.groups() {
            if let Some(name) = group.setup_group.name {
                in_view.entry(name).or_default().push(Some(group.setup_group.card));
            }
        }
        self.groups.extend(in_view);
    }

    pub(super) fn caption(&self, anchor: Span) -> Option<&'m Text> {
        self.captions.get(&anchor.start).copied()
    }

    fn read(&mut self, block: &'m [Effect], from: Option<RuleId>, route: Route<'m>) {
        for effect in block {
            match &effect.kind {
                EffectKind::Trigger(id) => self.calls.entry(*id).or_default().push(TriggerCall { from, route }),
                EffectKind::Enact(ids) => self.parents.extend(ids.iter().filter_map(|&id| Some((id, from?)))),
                EffectKind::Deploy(deployment) => self.read_deployment(deployment),
                EffectKind::May(who, option) => self.read(&option.body, from, Route::Option(who, &option.label)),
                EffectKind::Choose(who, options) => {
                    for option in options {
                        self.read(&option.body, from, Route::Option(who, &option.label));
                    }
                }
                _ => {
                    for inner in effect.blocks() {
                        self.read(inner, from, Route::Conditional);
                    }
                }
            }
        }
    }

    fn read_deployment(&mut self, deployment: &Deployment) {
        let cards = match &deployment.recruits {
            Recruits::Cards(cards) => cards.as_slice(),
            Recruits::Group(_) | Recruits::Wave => &[],
        };
        for &card in cards {
            *self.deployed.entry(card).or_default() += 1;
        }
        if let Some(name) = deployment.name {
            self.groups.entry(name).or_default().push(cards.first().copied());
        }
    }
}
