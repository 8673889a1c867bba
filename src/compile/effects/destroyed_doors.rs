//! Warns of a plain `close` where its door is sure to have been destroyed, since that leaves the door open (R44).

use crate::finding::{Finding, Kind};
use crate::model::{
    Claim, Cond, CondKind, Effect, EffectKind, Filter, Mission, Noun, ObjectId, Quantifier, Rule, SetEffect, State,
    Things, TriggerKind, Verb, any_effect,
};

pub(in crate::compile) fn closed_in_vain(mission: &Mission) -> Vec<Finding> {
    // Where nothing is rebuilt, what is known to be destroyed stays so through all that follows.
    let on_cards = mission.own_cards.iter().flat_map(|own| &own.compiled_card.rules);
    let mut blocks = mission.blocks().chain(on_cards.map(|rule| rule.body.as_slice()));
    let rebuilds = |kind: &EffectKind| matches!(kind, EffectKind::Alter(_, SetEffect::Verb(Verb::Rebuild)));
    if blocks.any(|block| any_effect(block, rebuilds)) {
        return Vec::new();
    }

    let mut reader = Reader {
        mission,
        destroyed: Vec::new(),
        findings: Vec::new(),
    };
    reader.read_block(&mission.setup.special, None);
    for rule in mission.rules.iter().filter(|rule| !rule.nested) {
        reader.read_rule(rule);
    }
    reader.findings
}

struct Reader<'m> {
    mission: &'m Mission,
    /// The objects that are destroyed whenever play reaches the effect that is being read.
    destroyed: Vec<ObjectId>,
    findings: Vec<Finding>,
}

impl Reader<'_> {
    fn read_rule(&mut self, rule: &Rule) {
        let known = self.destroyed.len();
        if let [trigger] = &rule.triggers[..] {
            match &trigger.kind {
                TriggerKind::Each(claim) | TriggerKind::Last(claim) => self.assume_claim(claim),
                TriggerKind::Turns(cond) => self.assume(cond),
                TriggerKind::Moment(_) => {}
            }
        }
        self.read_block(&rule.body, rule.guard.as_ref());
        self.destroyed.truncate(known);
    }

    /// Reads a block that runs only if `guard` holds.
    fn read_block(&mut self, block: &[Effect], guard: Option<&Cond>) {
        let known = self.destroyed.len();
        if let Some(guard) = guard {
            self.assume(guard);
        }
        for effect in block {
            self.read_effect(effect);
        }
        self.destroyed.truncate(known);
    }

    fn read_effect(&mut self, effect: &Effect) {
        match &effect.kind {
            EffectKind::Alter(things, SetEffect::Verb(Verb::Destroy)) => self.destroyed.extend(one_object(things)),
            EffectKind::Alter(things, SetEffect::Verb(Verb::Close)) => {
                if one_object(things).is_some_and(|door| self.destroyed.contains(&door)) {
                    let vain = Kind::TypeMismatch.at(effect.span, "this door is destroyed by now, and so stays open");
                    let help = "write `rebuild` in place of `close` to bring it back, shut and undamaged";
                    self.findings.push(vain.about(&self.mission.title).help(help).warning());
                }
            }
            EffectKind::If(branches, otherwise) => {
                for (cond, body) in branches {
                    self.read_block(body, Some(cond));
                }
                self.read_block(otherwise, None);
            }
            EffectKind::Enact(rules) => {
                for &id in rules {
                    self.read_rule(self.mission.rule(id));
                }
            }
            _ => {
                for inner in effect.blocks() {
                    self.read_block(inner, None);
                }
            }
        }
    }

    fn assume(&mut self, cond: &Cond) {
        match &cond.kind {
            CondKind::Claim(claim) => self.assume_claim(claim),
            CondKind::And(parts) => parts.iter().for_each(|part| self.assume(part)),
            _ => {}
        }
    }

    fn assume_claim(&mut self, claim: &Claim) {
        let is_affirmed = !claim.negated && claim.quantifier != Quantifier::No;
        if is_affirmed && matches!(claim.test, Some(Filter::State(State::Destroyed))) {
            self.destroyed.extend(one_object(&claim.things));
        }
    }
}

/// The object that a set names, if it names just one and asks nothing of it.
fn one_object(things: &Things) -> Option<ObjectId> {
    match &things.noun {
        Noun::Objects(ids) if ids.len() == 1 && things.filters.is_empty() => Some(ids[0]),
        _ => None,
    }
}
