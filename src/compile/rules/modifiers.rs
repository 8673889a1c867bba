//! Modifiers such as `grant` and `cannot`: the lines of a rule with no trigger, which hold for as long as it does.

use super::triggers::ATTACKABLE;
use crate::board::Terrain;
use crate::compile::effects::futile::refuse_futile_grant;
use crate::compile::effects::misplaced;
use crate::compile::expressions::things::{FIGURES, lone_child};
use crate::compile::{Compiler, Result, bounded};
use crate::finding::Kind;
use crate::ids::Bits;
use crate::model::{
    self, Ban, Deed, Detail, Effect, FigureClass, Keyword, Modifier, ModifierKind, Moment, Noun, Role, Side, Sightline,
    Things, Timing, TurnRule, Worded,
};
use crate::syntax::{Node, Rule};

impl Compiler<'_> {
    /// Compiles a standing rule's lines to its modifiers, and to the `manual` effects that stand among them.
    pub(in crate::compile) fn modifiers(&mut self, lines: &[&Node]) -> (Vec<Modifier>, Vec<Effect>) {
        let (prose, rest): (Vec<&Node>, Vec<&Node>) = lines
            .iter()
            .partition(|line| line.has(Rule::k_manual) || line.has(Rule::k_text));
        let modifiers = rest
            .into_iter()
            .filter_map(|line| self.attempt(|this| this.modifier(line)))
            .collect();
        (modifiers, self.effects(&prose))
    }

    fn modifier(&mut self, node: &Node) -> Result<Modifier> {
        let not_a_modifier = || {
            let help = "a rule with no `when` holds only modifiers such as `grant` and `cannot`; add `when …` to say when this happens";
            Err(misplaced(node, "an effect", help).into())
        };
        let Some(subject) = node.find(Rule::things) else {
            return not_a_modifier();
        };

        let predicate = node.last()?;
        let (subject, kind) = match predicate.rule {
            _ if node.rule == Rule::grant => {
                let subject = self.things_of(subject, ATTACKABLE, "be granted a bonus")?;
                let bonuses = self.bonuses(predicate)?;
                refuse_futile_grant(&subject, &bonuses, node.span)?;
                (subject, ModifierKind::Grant(bonuses))
            }
            Rule::turn_rule => {
                let rule = self.turn_rule(subject, predicate)?;
                (self.things_of(subject, FIGURES, "activate")?, ModifierKind::Turns(rule))
            }
            Rule::ignore => {
                let subject = self.things_of(subject, FIGURES, "ignore things")?;
                (subject, ModifierKind::Ignores(self.things(predicate.last()?)?))
            }
            Rule::surcharge => {
                let points = bounded(predicate.child(Rule::number)?, 1..=99, "the extra movement")?;
                let figures = predicate
                    .find(Rule::things)
                    .map(|it| self.things_of(it, FIGURES, "be hindered"));
                (
                    self.things(subject)?,
                    ModifierKind::Surcharge(points, figures.transpose()?),
                )
            }
            Rule::sight => {
                let sightline = match predicate.last()?.rule {
                    Rule::k_figures => Sightline::ThroughFigures,
                    Rule::k_wall => Sightline::ThroughWalls,
                    _ => Sightline::FromAnywhere,
                };
                let seen = self.things(predicate.child(Rule::things)?)?;
                (
                    self.things_of(subject, FIGURES, "see")?,
                    ModifierKind::Sees(Some(seen), sightline),
                )
            }
            Rule::terrain => {
                let kind = self.terrain_modifier(predicate)?;
                (self.things(subject)?, kind)
            }
            Rule::cannot => {
                let ban = self.ban(predicate)?;
                let fits_objects = matches!(
                    ban,
                    Ban::Deed(
                        Deed::SufferDamage
                            | Deed::BeAttacked
                            | Deed::BePushed
                            | Deed::Move
                            | Deed::Recover
                            | Deed::RecoverDamage
                    )
                );
                let sorts = if fits_objects { ATTACKABLE } else { FIGURES };
                (self.things_of(subject, sorts, "act")?, ModifierKind::Cannot(ban))
            }
            _ => return not_a_modifier(),
        };
        Ok(Modifier {
            subject,
            kind,
            span: node.span,
        })
    }

    /// Turns `rule while A attacks B { apply clear-shot }` into a standing rule, since sight is needed before there is
    /// any attack. Returns whether the rule has that form.
    pub(super) fn clear_shot_rule(&mut self, node: &Node, lines: &[&Node], rule: &mut model::Rule) -> Result<bool> {
        let [line] = lines else { return Ok(false) };
        let is_clear_shot = |bonuses: &Node| Keyword::named(bonuses.text.trim()) == Some(Keyword::ClearShot);
        if line.rule != Rule::apply || !is_clear_shot(line.last()?) {
            return Ok(false);
        }
        if !matches!(rule.role, Role::Rule) || rule.limit.is_some() || !rule.costs.is_empty() || node.has(Rule::guard) {
            return Ok(false);
        }

        let mut modifiers = Vec::new();
        for trigger in &rule.triggers {
            let is_attack = |it: &&Moment| matches!(it.detail, Detail::Attack) || it.timing == Timing::DeclaresAttack;
            let Some(moment) = trigger.moment().filter(is_attack).filter(|_| !trigger.first) else {
                return Ok(false);
            };
            let anyone = || Things::plain(Noun::Figures(FigureClass::Any), Bits::of(FIGURES), trigger.span);
            modifiers.push(Modifier {
                subject: moment.actor.clone().unwrap_or_else(anyone),
                kind: ModifierKind::Sees(moment.target.clone(), Sightline::ClearShot),
                span: line.span,
            });
        }

        rule.triggers.clear();
        rule.role = Role::Standing { each: None, modifiers };
        Ok(true)
    }

    fn turn_rule(&mut self, subject: &Node, predicate: &Node) -> Result<TurnRule> {
        if let Some(others) = predicate.find(Rule::things) {
            return Ok(TurnRule::InsteadOf(self.things_of(others, FIGURES, "activate")?));
        }

        let side = lone_child(subject, Rule::side).and_then(|side| Side::named(side.text));
        match side {
            _ if self.is_skirmish == Some(true) => {
                let fixed = Kind::TypeMismatch.at(predicate.span, "in a skirmish, initiative settles the order");
                Err(fixed.help("write `player takes initiative`").into())
            }
            None | Some(Side::Neutral) => {
                let vague = Kind::TypeMismatch.at(subject.span, "only a side takes turns");
                Err(vague.help("write `rebels` or `imperial`").into())
            }
            Some(side) if predicate.has(Rule::k_first) => Ok(TurnRule::GoesFirst(side)),
            Some(side) => Ok(TurnRule::MayPass(side)),
        }
    }

    fn terrain_modifier(&mut self, node: &Node) -> Result<ModifierKind> {
        let terrain = match node.nth(1)?.rule {
            Rule::k_blocking => Terrain::Blocking,
            Rule::k_impassable => Terrain::Impassable,
            _ => Terrain::Difficult,
        };
        let figures = node
            .find(Rule::things)
            .map(|figures| self.things_of(figures, FIGURES, "be hindered"));
        Ok(ModifierKind::Terrain(terrain, figures.transpose()?))
    }

    fn ban(&mut self, node: &Node) -> Result<Ban> {
        Ok(match (node.nth(1)?.rule, node.find(Rule::things)) {
            (Rule::k_attack, Some(victims)) => Ban::AttackOn(self.things_of(victims, ATTACKABLE, "be attacked")?),
            (Rule::k_see, Some(unseen)) => Ban::See(self.things(unseen)?),
            (Rule::k_stop, _) => Ban::StopIn(self.place(node.last()?)?),
            (Rule::k_become, _) => Ban::Become(
                node.find(Rule::word)
                    .map(|word| self.condition_name(word))
                    .transpose()?,
            ),
            (Rule::k_move, _) => Ban::Deed(Deed::Move),
            (Rule::k_attack, _) => Ban::Deed(Deed::Attack),
            (Rule::k_activate, _) => Ban::Deed(Deed::Activate),
            (Rule::k_interact, _) => Ban::Deed(Deed::Interact),
            (Rule::k_rest, _) => Ban::Deed(Deed::Rest),
            (Rule::k_recover, _) if node.has(Rule::k_resting) => Ban::Deed(Deed::RecoverByResting),
            (Rule::k_recover, _) if node.has(Rule::k_damage) => Ban::Deed(Deed::RecoverDamage),
            (Rule::k_recover, _) if node.has(Rule::k_strain) => Ban::Deed(Deed::RecoverStrain),
            (Rule::k_recover, _) => Ban::Deed(Deed::Recover),
            (Rule::k_suffer, _) => Ban::Deed(Deed::SufferDamage),
            _ if node.has(Rule::k_defeated) => Ban::Deed(Deed::BeDefeated),
            _ if node.has(Rule::k_affected) => Ban::AffectedBy(self.card_trait(node.child(Rule::word)?)?),
            _ if node.has(Rule::k_pushed) => Ban::Deed(Deed::BePushed),
            _ if node.has(Rule::k_reinforced) => Ban::Deed(Deed::BeReinforced),
            _ => Ban::Deed(Deed::BeAttacked),
        })
    }
}
