//! Effects on the attack or test in progress.

use crate::compile::expressions::things::FIGURES;
use crate::compile::{Compiler, Result, bounded, worded};
use crate::finding::Kind;
use crate::ids::Bits;
use crate::limits;
use crate::model::{Amount, Bonus, Chooser, Colour, Keyword, Range, RollEffect, SomeDice, WeaponClass, Worded};
use crate::syntax::{Node, Rule};

impl Compiler<'_> {
    pub(in crate::compile) fn roll_effect(&mut self, chooser: Option<Chooser>, node: &Node) -> Result<RollEffect> {
        if !self.scope.in_roll {
            let help =
                "use it in a rule such as `while self attacks` or `when any hero declares attack`; `grant` lasts";
            return Err(Kind::TypeMismatch
                .at(node.span, "no attack or test is in progress here")
                .help(help)
                .into());
        }

        let is_single_icon = node
            .find(Rule::some_dice)
            .is_some_and(|dice| dice.has(Rule::k_single_icon));
        if is_single_icon && matches!(node.rule, Rule::remove_dice | Rule::replace_dice) {
            let early = Kind::TypeMismatch.at(node.span, "the dice show no icons until they are rolled");
            return Err(early.help("leave out `single-icon`, or use `reroll` or `turn`").into());
        }

        if node.rule != Rule::turn_dice
            && node
                .find(Rule::some_dice)
                .is_some_and(|dice| dice.has(Rule::k_rerolled))
        {
            let late = Kind::TypeMismatch.at(node.span, "a die that has been rerolled can only be turned");
            return Err(late.help("leave out `rerolled`, or use `turn`").into());
        }

        let mut words = node.all(Rule::word);
        let mut symbol = || worded(words.next().ok_or(node.missing_child())?, "a result of the dice");
        Ok(match node.rule {
            Rule::apply if node.has(Rule::value) => {
                RollEffect::ApplyValue(symbol()?, self.value(node.child(Rule::value)?)?)
            }
            Rule::apply => {
                let bonuses = self.bonuses(node.last()?)?;
                if bonuses
                    .iter()
                    .any(|bonus| matches!(bonus, Bonus::Keyword(Keyword::ClearShot)))
                {
                    let late =
                        Kind::TypeMismatch.at(node.span, "an attack needs its line of sight before this happens");
                    let help = "make it the only line of a plain `rule while … attacks …`, or write `rule while CONDITION { heroes can see boss through figures }`";
                    return Err(late.help(help).into());
                }
                if bonuses
                    .iter()
                    .any(|bonus| matches!(bonus.unit(), Bonus::Stat(..) | Bonus::Keyword(_)))
                {
                    return Err(Kind::TypeMismatch
                        .at(node.last()?.span, "this belongs to a figure, not to one roll")
                        .help("use `grant`")
                        .into());
                }
                RollEffect::Apply(bonuses)
            }
            Rule::reroll => RollEffect::Reroll(chooser, some_dice(node.last()?)?),
            Rule::remove_dice => RollEffect::Remove(some_dice(node.last()?)?),
            Rule::replace_dice => RollEffect::Replace(
                some_dice(node.child(Rule::some_dice)?)?,
                Colour::named(node.last()?.text),
            ),
            Rule::turn_dice => RollEffect::Turn(some_dice(node.child(Rule::some_dice)?)?, symbol()?),
            Rule::convert => RollEffect::Convert(how_many(node)?, symbol()?, symbol()?),
            Rule::after_attack => RollEffect::Afterwards(self.block(node.last()?)),
            Rule::borrow if node.has(Rule::word) => {
                RollEffect::BorrowFromWeapons(self.weapon_class(node.child(Rule::word)?)?)
            }
            Rule::borrow => {
                RollEffect::BorrowFromFigures(self.things_of(node.last()?, FIGURES, "lend surge abilities")?)
            }
            Rule::no_abilities => RollEffect::NoAbilities,
            _ => RollEffect::Miss,
        })
    }

    pub(in crate::compile) fn weapon_class(&self, word: &Node) -> Result<WeaponClass> {
        if let Some(range) = Range::named(word.text) {
            return Ok(WeaponClass::Range(range));
        }
        if let Some(known) = self.catalog.trait_named(word.text) {
            return Ok(WeaponClass::Trait(known));
        }

        let unknown = Kind::UnknownName.at(word.span, format!("no weapon is `{}`", word.text));
        Err(unknown
            .help("write `melee`, `ranged` or a trait such as `pistol`")
            .into())
    }
}

fn how_many(node: &Node) -> Result<Amount> {
    Ok(match node.find(Rule::number) {
        Some(number) => Amount::Exactly(bounded(number, 1..=limits::DICE as i32, "this number")?),
        None if node.has(Rule::k_all) => Amount::All,
        None => Amount::Any,
    })
}

fn some_dice(node: &Node) -> Result<SomeDice> {
    let colours = match node.find(Rule::colour) {
        Some(colour) => Bits::of(&[worded(colour, "a colour")?]),
        None if node.has(Rule::k_attack) => Bits::of(&Colour::ATTACK),
        None if node.has(Rule::k_defense) => Bits::of(&Colour::DEFENSE),
        None => Bits::FULL,
    };
    Ok(SomeDice {
        amount: how_many(node)?,
        colours,
        single_icon: node.has(Rule::k_single_icon),
        rerolled: node.has(Rule::k_rerolled),
    })
}
