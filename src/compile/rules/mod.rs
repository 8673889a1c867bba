//! Events, endings, rules, interactions, actions and abilities.

pub(super) mod book;
mod modifiers;
pub(super) mod triggers;

use super::expressions::things::FIGURES;
use super::{Compiler, Error, Result, worded};
use crate::finding::Kind;
use crate::ids::Bits;
use crate::model::{
    self, Binding, Cost, Currency, EffectKind, FigureEffect, Limit, Noun, Role, RollEffect, RuleId, Side, Things,
    Timing, TriggerKind, Value, any_effect,
};
use crate::syntax::{Node, Rule};
use crate::words;

pub(super) fn is_rule(node: &Node) -> bool {
    use Rule::{ability, action, ending, event, interaction, next_time, plain_rule};
    matches!(
        node.rule,
        event | ending | plain_rule | ability | interaction | action | next_time
    ) || node.rule == Rule::from_now_on && node.has(Rule::triggers)
}

impl Compiler<'_> {
    /// Compiles a rule that stands directly in the file or on a card.
    pub(super) fn top_level_rule(&mut self, node: &Node) -> Result<RuleId> {
        self.rule(node, false)
    }

    /// Compiles a rule that an effect puts in force.
    pub(super) fn nested_rule(&mut self, node: &Node) -> Result<RuleId> {
        self.rule(node, true)
    }

    /// Compiles a rule into its place in the book.
    fn rule(&mut self, node: &Node, nested: bool) -> Result<RuleId> {
        let id = *self.book.by_start.get(&node.span.start).ok_or(Error::AlreadyReported)?;
        let mut rule = self.book.rules[id.index()].clone();
        rule.nested = nested;
        rule.secret = node.has(Rule::k_secret);

        self.scoped(|this| this.fill_rule(node, id, &mut rule))?;
        self.book.rules[id.index()] = rule;
        Ok(id)
    }

    fn fill_rule(&mut self, node: &Node, id: RuleId, rule: &mut model::Rule) -> Result<()> {
        let triggers = match node.find(Rule::when) {
            Some(when) => Some(when.last()?),
            None => node.find(Rule::triggers).or(node.find(Rule::during)),
        };
        self.enter_rule(node, id, rule, triggers.is_some());
        if let Some(triggers) = triggers {
            rule.triggers = self.triggers(triggers)?;
        }

        let mut lines: Vec<&Node> = node.child(Rule::block)?.lines().collect();
        rule.role = self.role(node, &mut lines, triggers.is_some())?;
        if node.rule == Rule::from_now_on {
            // The rules in its block are compiled on their own.
            return Ok(());
        }

        rule.limit = node.find(Rule::limit).map(|limit| self.limit(limit)).transpose()?;
        rule.costs = self.costs(node)?;
        rule.guard = self.attempt(|this| this.guard(node)).flatten();
        if self.clear_shot_rule(node, &lines, rule)? {
            return Ok(());
        }
        self.fill_body(&lines, rule);

        if node.has(Rule::during) {
            let step = step_of_roll(rule);
            for trigger in &mut rule.triggers {
                if let TriggerKind::Moment(moment) = &mut trigger.kind {
                    moment.timing = step;
                }
            }
        }
        self.refuse_misuse(node, rule)
    }

    /// Sets the scope for a rule. An event that others trigger may run in any of their surroundings, so it allows all.
    fn enter_rule(&mut self, node: &Node, id: RuleId, rule: &model::Rule, has_triggers: bool) {
        // An event that nothing triggers gets a finding for that, and none for what it leaves unbound.
        let is_callee = matches!(node.rule, Rule::event | Rule::ending)
            && (!has_triggers || self.book.triggered.contains(&words::fold(&rule.title)));
        if is_callee {
            self.scope.callee = Some(id);
        }
        self.scope.can_cancel = is_callee;
        self.scope.moments = Bits::EMPTY;
        self.scope.roll_is_a_test = false;
        self.scope.in_roll = is_callee || rule.nested && self.scope.in_roll;
    }

    fn fill_body(&mut self, lines: &[&Node], rule: &mut model::Rule) {
        if let Some(text) = lines.iter().find(|line| line.has(Rule::k_text)) {
            rule.wording = self.attempt(|this| this.text(text.last()?));
        }

        match &mut rule.role {
            Role::Standing { modifiers, .. } => (*modifiers, rule.body) = self.modifiers(lines),
            _ => rule.body = self.effects(lines),
        }
        if let Role::Action { attacks, .. } = &mut rule.role {
            *attacks = any_effect(&rule.body, is_own_attack);
        }
    }

    /// Takes an ending's outcome off the front of `lines`, and binds what the role binds.
    fn role(&mut self, node: &Node, lines: &mut Vec<&Node>, has_triggers: bool) -> Result<Role> {
        let actions = if node.has(Rule::k_free) {
            0
        } else {
            1 + u8::from(node.has(Rule::k_double))
        };

        Ok(match node.rule {
            Rule::event => Role::Event,
            Rule::ability => Role::Ability,
            Rule::next_time => Role::NextTime,
            Rule::from_now_on => Role::Until,
            Rule::ending => Role::Ending(winner(node, lines)?),
            Rule::interaction => {
                let by = self.acting_figures(node)?;
                let with = self.things(node.child(Rule::things)?)?;
                self.scope.target = with.sorts;
                Role::Interaction { by, with, actions }
            }
            Rule::action => Role::Action {
                by: self.acting_figures(node)?,
                actions,
                attacks: false,
            },
            _ if has_triggers => Role::Rule,
            _ => {
                let each = node.find(Rule::each_as).map(|each| {
                    let things = self.things(each.child(Rule::things)?)?;
                    self.bind(each.last()?, things.sorts).map(|local| (things, local))
                });
                Role::Standing {
                    each: each.transpose()?,
                    modifiers: Vec::new(),
                }
            }
        })
    }

    fn acting_figures(&mut self, node: &Node) -> Result<Things> {
        let by = match node.find(Rule::by) {
            Some(by) if self.scope.in_card || node.has(Rule::string) => self.things_of(by.last()?, FIGURES, "act")?,
            None if self.scope.in_card => {
                Things::plain(Noun::Bound(Binding::Bearer), Bits::of(FIGURES), node.first()?.span)
            }
            _ => {
                let bare = Kind::Syntax.at(
                    node.child(Rule::k_action)?.span,
                    "an action needs a label, and figures who can take it",
                );
                return Err(bare.help("write `action \"Label\" by heroes { … }`").into());
            }
        };
        self.scope.actor = Bits::of(FIGURES);
        Ok(by)
    }

    fn limit(&mut self, node: &Node) -> Result<Limit> {
        let times = match node.first()?.rule {
            Rule::k_each => return Ok(Limit::EachTime),
            Rule::k_once => Value::Number(1),
            Rule::k_twice => Value::Number(2),
            _ => self.value(node.first()?)?,
        };
        Ok(Limit::Times(
            times,
            node.all(Rule::period)
                .map(|period| worded(period, "a period"))
                .collect::<Result<_>>()?,
        ))
    }

    pub(super) fn costs(&mut self, node: &Node) -> Result<Vec<Cost>> {
        match node.find(Rule::costs) {
            Some(costs) => costs.all(Rule::cost).map(|cost| self.cost(cost)).collect(),
            None => Ok(Vec::new()),
        }
    }

    fn cost(&mut self, node: &Node) -> Result<Cost> {
        if node.has(Rule::token_kinds) {
            return self.token_cost(node);
        }

        let cost = match node.first()?.rule {
            Rule::k_exhaust if node.has(Rule::word) => Cost::ExhaustWeapon(self.weapon_class(node.child(Rule::word)?)?),
            Rule::k_exhaust => Cost::Exhaust,
            Rule::k_deplete => Cost::Deplete,
            Rule::k_discard => Cost::Discard,
            _ => Cost::Pay(
                self.value(node.first()?)?,
                worded(node.last()?, "something to pay with")?,
            ),
        };

        let needs_card = !matches!(
            cost,
            Cost::Pay(_, Currency::Threat | Currency::Strain | Currency::Movement)
        );
        if needs_card && !self.scope.in_card {
            let refused = Kind::TypeMismatch.at(node.span, "only a card can have this cost");
            return Err(refused
                .help("a mission's costs are in `threat`, `strain` or `movement`")
                .into());
        }
        Ok(cost)
    }

    fn refuse_misuse(&self, node: &Node, rule: &model::Rule) -> Result<()> {
        let refuse = |span, message: &str, help: &str| Err(Kind::TypeMismatch.at(span, message).help(help).into());
        let bounds = node.find(Rule::limit).or(node.find(Rule::costs));
        if let (Role::Standing { .. }, Some(bound)) = (&rule.role, bounds) {
            return refuse(
                bound.span,
                "a rule with no `when` always holds, so it has no limit or cost",
                "add a trigger, or use `while`",
            );
        }

        if matches!(rule.role, Role::Ability) && !self.scope.in_card {
            return refuse(
                node.first()?.span,
                "only a card has abilities",
                "write a `rule` with `rebels may \"Label\" { … }` inside",
            );
        }

        let unplayable = |trigger: &&model::Trigger| match trigger.moment() {
            Some(moment) => moment.timing == Timing::MissionEnds && !self.scope.in_card,
            None => self.scope.in_card && !rule.nested,
        };
        match rule.triggers.iter().find(unplayable) {
            Some(trigger) if self.scope.in_card => refuse(
                trigger.span,
                "a card waits for a moment, not for a condition",
                "name a moment such as `self activates`, and put this after `if`",
            ),
            Some(trigger) => refuse(
                trigger.span,
                "an ending stops everything, so this never fires",
                "put these effects in `rewards { … }`",
            ),
            None => Ok(()),
        }
    }
}

/// Whether the figure that takes an action attacks in this effect.
fn is_own_attack(kind: &EffectKind) -> bool {
    match kind {
        EffectKind::Direct(who, FigureEffect::PerformAttack(_)) => who.is(Binding::Bearer) || who.is(Binding::Actor),
        _ => false,
    }
}

/// Takes the outcome off the front of an ending's `lines`.
fn winner(ending: &Node, lines: &mut Vec<&Node>) -> Result<Option<Side>> {
    if lines.first().is_none_or(|line| line.rule != Rule::outcome) {
        let missing = Kind::Syntax.at(ending.child(Rule::string)?.span, "an ending must first say who wins");
        return Err(missing
            .help("begin its block with `rebels win`, `imperial wins` or `nobody wins`")
            .into());
    }
    winning_side(lines.remove(0))
}

pub(super) fn winning_side(outcome: &Node) -> Result<Option<Side>> {
    let Some(side) = outcome.find(Rule::side) else {
        return Ok(None);
    };
    let side: Side = worded(side, "a side")?;
    Ok(if outcome.has(Rule::k_wins) {
        side.opponent().and(Some(side))
    } else {
        side.opponent()
    })
}

/// The step of a roll at which a `while` rule acts. As at the table, it is the step that its effects belong to (R50).
fn step_of_roll(rule: &model::Rule) -> Timing {
    let has = |test: fn(&RollEffect) -> bool| {
        any_effect(
            &rule.body,
            |kind| matches!(kind, EffectKind::RollEffect(effect) if test(effect)),
        )
    };
    let changes_pool = |effect: &RollEffect| match effect {
        RollEffect::Apply(bonuses) => bonuses
            .iter()
            .any(|bonus| matches!(bonus.unit(), model::Bonus::Dice(..))),
        other => matches!(other, RollEffect::Remove(_) | RollEffect::Replace(..)),
    };

    if rule
        .costs
        .iter()
        .any(|cost| matches!(cost, Cost::Pay(_, Currency::Surge)))
    {
        Timing::Surges
    } else if has(|effect| matches!(effect, RollEffect::Reroll(..))) {
        Timing::Reroll
    } else if has(changes_pool) {
        Timing::Pool
    } else {
        Timing::Modify
    }
}
