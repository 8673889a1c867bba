//! Notes what can happen and cannot be undone, for `soft-lock` to try. Nothing here changes which needs are met.

use super::rules::is_target;
use super::{Builder, Scope};
use crate::check::analysis::{Fact, FigureGroupId, Irreversible, IrreversibleKind, Need, Thing, is_unconditional};
use crate::finding::Span;
use crate::model::{
    Ban, Deed, Effect, EffectKind, FigureClass, Harm, Modifier, ModifierKind, Noun, ObjectId, Role, SetEffect, Side,
    State, Things, Timing, Trigger, Value, VariableId, Verb,
};

/// A longer list of options is a menu, and not a choice between a few outcomes.
const MOST_BRANCHES: usize = 16;

/// One way that a choice or a test can go.
pub(super) struct Branch {
    /// Met when this branch is taken.
    pub gate: Need,
    pub span: Span,
    pub wording: String,
}

/// A thing that an effect acts on, with the need (`site`) that is met when the effect acts on it.
#[derive(Clone, Copy)]
pub(super) struct Affected {
    pub thing: Thing,
    pub site: Need,
}

impl Builder<'_> {
    pub(super) fn note_final_defeat(&mut self, id: FigureGroupId, span: Span) {
        let thing = Thing::Group(id);
        if self.is_always_saved(thing) {
            return;
        }

        let site = self.graph.fact(Fact::Becomes(thing, State::Defeated));
        if self.prescan.stays_defeated(self.mission, id) || !self.prescan.may_return(self.mission, thing) {
            let ruled_out = vec![self.graph.fact(Fact::InPlay(thing))];
            self.observations.irreversibles.push(Irreversible {
                kind: IrreversibleKind::Loss(thing),
                span,
                site,
                block: site,
                ruled_out,
            });
        }
    }

    pub(super) fn note_set_flag(&mut self, flag: VariableId, span: Span, site: Need, scope: &Scope) {
        if !self.prescan.trends[flag.index()].falls {
            let ruled_out = vec![self.unset(flag)];
            self.observations.irreversibles.push(Irreversible {
                kind: IrreversibleKind::Flag(flag),
                span,
                site,
                block: scope.gate,
                ruled_out,
            });
        }
    }

    /// Taking one branch rules out the others.
    pub(super) fn note_branches(&mut self, branches: Vec<Branch>, scope: &Scope) {
        if branches.len() > MOST_BRANCHES {
            return;
        }

        let gates: Vec<Need> = branches.iter().map(|branch| branch.gate).collect();
        for Branch { gate, span, wording } in branches {
            self.observations.irreversibles.push(Irreversible {
                kind: IrreversibleKind::Branch {
                    wording,
                    runs: scope.runs,
                },
                span,
                site: gate,
                block: gate,
                ruled_out: gates.iter().copied().filter(|&other| other != gate).collect(),
            });
        }
    }

    pub(super) fn note_set_effect(
        &mut self,
        things: &Things,
        set_effect: &SetEffect,
        affected: &[Affected],
        span: Span,
        scope: &Scope,
    ) {
        // A set that is named outright goes all at once.
        let is_whole = things.filters.is_empty() && !matches!(things.noun, Noun::Bound(_) | Noun::Union(_));
        let batch_size = if is_whole { affected.len().max(1) } else { 1 };

        for batch in affected.chunks(batch_size) {
            match set_effect {
                SetEffect::Verb(Verb::Discard | Verb::Destroy | Verb::Remove) | SetEffect::Claim(_) => {
                    let site = self.graph.all(batch.iter().map(|it| it.site));
                    self.note_loss(batch.iter().map(|it| it.thing), span, site, scope.gate);
                }
                SetEffect::Attackable { .. } => {
                    for &Affected { thing, .. } in batch {
                        if !self.is_always_saved(thing) {
                            let destroyed = self.graph.fact(Fact::Becomes(thing, State::Destroyed));
                            self.note_loss([thing], span, destroyed, destroyed);
                        }
                    }
                }
                SetEffect::Lock(sides) if sides.has(Side::Rebel) && !self.prescan.unlocks => {
                    self.note_lock(batch, span, scope)
                }
                _ => {}
            }
        }
    }

    /// Notes that `things` can leave play together, leaving out any that can be brought back.
    fn note_loss(&mut self, things: impl IntoIterator<Item = Thing>, span: Span, site: Need, block: Need) {
        let lost: Vec<Thing> = things
            .into_iter()
            .filter(|&thing| !self.prescan.may_return(self.mission, thing))
            .collect();
        let Some(&first) = lost.first() else { return };

        let ruled_out = lost.iter().map(|&thing| self.graph.fact(Fact::InPlay(thing))).collect();
        self.observations.irreversibles.push(Irreversible {
            kind: IrreversibleKind::Loss(first),
            span,
            site,
            block,
            ruled_out,
        });
    }

    fn note_lock(&mut self, batch: &[Affected], span: Span, scope: &Scope) {
        let doors: Vec<ObjectId> = batch.iter().filter_map(|it| it.thing.object()).collect();
        let Some(&first) = doors.first() else { return };

        let ruled_out = doors
            .iter()
            .map(|&door| self.graph.fact(Fact::Unlocked(door, Side::Rebel)))
            .collect();
        self.observations.irreversibles.push(Irreversible {
            kind: IrreversibleKind::Lock(first),
            span,
            site: batch[0].site,
            block: scope.gate,
            ruled_out,
        });
    }

    /// Whether a rule saves the thing from every defeat. This only keeps its loss from being noted: the graph still
    /// lets it be defeated, so no error rests on the answer.
    fn is_always_saved(&self, thing: Thing) -> bool {
        let is_its_defeat = |trigger: &Trigger| {
            let Some(moment) = trigger.moment() else { return false };
            moment.timing == Timing::WouldBeDefeated
                && !trigger.first
                && moment
                    .target
                    .as_ref()
                    .is_some_and(|target| self.always_holds(target, thing))
        };
        let shields = |modifier: &Modifier| {
            matches!(modifier.kind, ModifierKind::Cannot(Ban::Deed(Deed::SufferDamage)))
                && self.always_holds(&modifier.subject, thing)
        };

        let mut rules = self
            .mission
            .rules
            .iter()
            .filter(|rule| is_unconditional(rule) && rule.quota().is_none());
        rules.any(|rule| match &rule.role {
            Role::Standing { modifiers, .. } => !self.prescan.verbs.has(Verb::Defeat) && modifiers.iter().any(shields),
            _ => rule.triggers.iter().any(is_its_defeat) && self.saves(&rule.body, thing),
        })
    }

    /// Whether the block prevents a defeat, whichever way it goes.
    fn saves(&self, block: &[Effect], thing: Thing) -> bool {
        block.iter().any(|effect| match &effect.kind {
            EffectKind::Cancel => true,
            EffectKind::Alter(things, SetEffect::Recover(amount, Harm::Damage)) => {
                !matches!(amount, Value::Number(..=0)) && (is_target(things) || self.always_holds(things, thing))
            }
            EffectKind::If(..) | EffectKind::Choose(..) | EffectKind::Roll(..) => {
                effect.blocks().into_iter().all(|inner| self.saves(inner, thing))
            }
            _ => false,
        })
    }

    /// Whether the thing is in the set whenever it is in play.
    fn always_holds(&self, things: &Things, thing: Thing) -> bool {
        let Thing::Group(id) = thing else {
            return self.certain(things).contains(&thing);
        };
        let group = self.prescan.group(id);
        things.filters.is_empty()
            && match &things.noun {
                Noun::Group(name) => self.prescan.named(*name).contains(&id),
                Noun::Cards(cards) => group.card.is_some_and(|card| cards.contains(&card)),
                Noun::Figures(FigureClass::Any) => true,
                Noun::Figures(FigureClass::Ally) => group.side == Side::Rebel,
                Noun::Figures(FigureClass::Of(side)) => group.side == *side,
                Noun::Union(parts) => parts.iter().any(|part| self.always_holds(part, thing)),
                _ => false,
            }
    }
}
