//! What conditions read, so that a change to one number does not make the engine check every condition again.

use crate::engine::frame::Frame;
use crate::engine::{Game, RuleKey};
use crate::ids::{Bit, Bits};
use crate::model::{
    Bonus, Cond, CondKind, Dial, Effect, EffectKind, Gauge, ModifierKind, Role, Rule, TriggerKind, Value, VariableId,
};

/// The number of bits for all counters, and again for all rules. Two inputs that share a bit only cost a needless
/// check.
const SHARED_BITS: usize = 31;

/// Something that a condition may depend on.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) enum Input {
    /// Everything that the other variants do not cover. Every condition is taken to depend on this input.
    Table,
    Threat,
    /// A counter or flag that is not kept `per` thing.
    Variable(VariableId),
    /// How often one of the mission's rules has fired.
    Fired(RuleKey),
}

impl Bit for Input {
    #[inline]
    fn bit(self) -> u32 {
        let bit = match self {
            Self::Table => 0,
            Self::Threat => 1,
            Self::Variable(id) => 2 + id.index() % SHARED_BITS,
            Self::Fired(rule) => 2 + SHARED_BITS + rule.index() % SHARED_BITS,
        };
        bit as u32
    }
}

/// What the conditions that a rule waits for depend on.
pub(super) fn of_triggers(rule: &Rule) -> Bits<Input> {
    let mut inputs = Bits::of(&[Input::Table]);
    for trigger in &rule.triggers {
        match &trigger.kind {
            TriggerKind::Turns(cond) => add_condition(cond, &mut inputs),
            TriggerKind::Moment(_) | TriggerKind::Each(_) | TriggerKind::Last(_) => {}
        }
    }
    inputs
}

/// The inputs that switch a standing rule on and off, and so may change any stat, distance or line of sight.
pub(super) fn of_standing_rule(rule: &Rule) -> Bits<Input> {
    let mut inputs = Bits::EMPTY;
    if let (Role::Standing { .. }, Some(guard)) = (&rule.role, &rule.guard) {
        add_condition(guard, &mut inputs);
    }
    if let Role::Standing { modifiers, .. } = &rule.role {
        for modifier in modifiers {
            if let ModifierKind::Grant(bonuses) = &modifier.kind {
                for value in bonuses.iter().filter_map(Bonus::scale) {
                    add_value(value, &mut inputs);
                }
            }
        }
    }
    inputs
}

fn add_condition(cond: &Cond, inputs: &mut Bits<Input>) {
    match &cond.kind {
        CondKind::Compare(left, _, right) => {
            add_value(left, inputs);
            add_value(right, inputs);
        }
        CondKind::Flag(slot) => inputs.insert(Input::Variable(slot.variable)),
        CondKind::Fired(id, _) => inputs.insert(Input::Fired(RuleKey::of_mission(*id))),
        CondKind::Not(inner) => add_condition(inner, inputs),
        CondKind::And(parts) | CondKind::Or(parts) => {
            for part in parts {
                add_condition(part, inputs);
            }
        }
        CondKind::Claim(_) | CondKind::Has(..) | CondKind::Attack(_) => {}
    }
}

fn add_value(value: &Value, inputs: &mut Bits<Input>) {
    match value {
        Value::Gauge(Gauge::Threat) => inputs.insert(Input::Threat),
        Value::Variable(slot) => inputs.insert(Input::Variable(slot.variable)),
        Value::Chain(first, rest) => {
            add_value(first, inputs);
            for (_, operand) in rest {
                add_value(operand, inputs);
            }
        }
        Value::Number(_)
        | Value::Gauge(_)
        | Value::Count(_)
        | Value::Property(..)
        | Value::Tokens(..)
        | Value::OfAttack(_)
        | Value::AttackDice(_)
        | Value::Ledger(..) => {}
    }
}

impl Game<'_> {
    /// Whether running the frame may change [`Input::Table`]. The other frames mark each input that they change.
    #[inline]
    pub(in crate::engine) fn may_change_table(&self, frame: &Frame) -> bool {
        match frame {
            Frame::Effects([effect, ..], _) => !leaves_table_alone(effect),
            Frame::Fire(firing) => {
                let key = firing.source.rule;
                let rule = self.rule_index.rule(key);
                let is_free_event = matches!(rule.role, Role::Rule | Role::Event) && rule.costs.is_empty();
                !is_free_event || self.rule_index.card_of(key).is_some()
            }
            _ => true,
        }
    }
}

/// Whether the effect is sure not to change [`Input::Table`]. Any block that it starts is a frame of its own.
fn leaves_table_alone(effect: &Effect) -> bool {
    matches!(
        effect.kind,
        EffectKind::Say(_)
            | EffectKind::Manual(_)
            | EffectKind::If(..)
            | EffectKind::Trigger(_)
            | EffectKind::Change(Dial::Threat | Dial::Variable(_), ..)
    )
}
