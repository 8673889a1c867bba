//! Effects that order a figure about: whose attack it makes, when it activates, where it is pushed and what it seeks.

use crate::compile::expressions::things::FIGURES;
use crate::compile::{Compiler, Result, bounded};
use crate::finding::Kind;
use crate::model::{
    AttackOrder, CardToReady, Chooser, EffectKind, FigureEffect, SetEffect, Side, SupplySearch, TraitId, TurnPlace,
    Worded,
};
use crate::syntax::{Node, Rule};
use crate::words;

impl Compiler<'_> {
    pub(super) fn order(&mut self, subject: &Node, predicate: &Node) -> Result<EffectKind> {
        let effect = match predicate.rule {
            Rule::commandeer => {
                let controller = self.chooser(subject)?;
                return self.commandeer(controller, predicate.last()?);
            }
            Rule::turn_order => return self.turn_order(subject, predicate),
            Rule::push_to => return self.push_to(subject, predicate),
            Rule::search => FigureEffect::SearchSupply(SupplySearch {
                depth: predicate
                    .find(Rule::number)
                    .map(|depth| bounded(depth, 1..=99, "the number of cards"))
                    .transpose()?,
                of_trait: self.card_trait(predicate.child(Rule::word)?)?,
                lacks: predicate.has(Rule::k_no),
            }),
            Rule::ready_class => FigureEffect::ReadyClassCard,
            _ => FigureEffect::ExhaustClassCard,
        };
        Ok(EffectKind::Direct(self.affected(subject, FIGURES, "do this")?, effect))
    }

    /// The player that a word such as `rebels` names, unless the mission is a skirmish.
    pub(super) fn campaign_side(&self, seat: &Node) -> Option<Side> {
        Side::named(seat.text)
            .filter(|_| self.is_skirmish != Some(true))
            .map(Side::player)
    }

    /// Compiles `WHO attacks with FIGURES` (R161).
    pub(super) fn commandeer(&mut self, controller: Chooser, figures: &Node) -> Result<EffectKind> {
        let order = AttackOrder {
            controller: Some(controller),
            ..AttackOrder::default()
        };
        let figures = self.affected(figures, FIGURES, "attack")?;
        Ok(EffectKind::Direct(
            figures,
            FigureEffect::PerformAttack(Box::new(order)),
        ))
    }

    pub(super) fn ready_card(&self, node: &Node) -> Result<EffectKind> {
        if !node.has(Rule::k_this) {
            return Ok(EffectKind::ReadyCard(CardToReady::ImperialClass));
        }
        if !self.scope.in_card {
            let ownerless = Kind::TypeMismatch.at(node.span, "`this card` has a meaning only on a card");
            return Err(ownerless.help("to ready a group, name its figures").into());
        }
        Ok(EffectKind::ReadyCard(CardToReady::This))
    }

    fn turn_order(&mut self, subject: &Node, predicate: &Node) -> Result<EffectKind> {
        let figures = self.affected(subject, FIGURES, "activate")?;
        let place = match predicate.find(Rule::things) {
            Some(leader) => TurnPlace::With(self.things_of(leader, FIGURES, "activate")?),
            None if predicate.has(Rule::k_now) => TurnPlace::Now,
            None => TurnPlace::Next,
        };
        Ok(EffectKind::Alter(figures, SetEffect::Activates(place)))
    }

    fn push_to(&mut self, subject: &Node, predicate: &Node) -> Result<EffectKind> {
        let chooser = self.chooser(subject)?;
        let figures = self.affected(predicate.child(Rule::things)?, FIGURES, "be pushed to a place")?;
        let spaces = self.value(predicate.child(Rule::value)?)?;
        Ok(EffectKind::Direct(
            figures,
            FigureEffect::PushTo(chooser, spaces, self.place(predicate.last()?)?),
        ))
    }

    pub(in crate::compile) fn card_trait(&self, word: &Node) -> Result<TraitId> {
        self.catalog.trait_named(word.text).ok_or_else(|| {
            let meant = words::nearest(word.text, self.catalog.traits.iter().map(String::as_str));
            let unknown = Kind::UnknownName.at(word.span, format!("no card has the trait `{}`", word.text));
            unknown
                .help("use a trait such as `medical`")
                .suggest(word.span, meant)
                .into()
        })
    }
}
