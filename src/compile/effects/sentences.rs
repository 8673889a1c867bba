//! Effects that begin with their subject: `actor suffers 1 damage`, `imperial chooses`.

use super::{help_unless_fixable, misplaced};
use crate::compile::cards::bonuses::DicePool;
use crate::compile::cards::{PRIZE, UPGRADE};
use crate::compile::expressions::things::{FIGURES, lone_child};
use crate::compile::rules::triggers::ATTACKABLE;
use crate::compile::{Compiler, Result, worded};
use crate::finding::Kind;
use crate::ids::Bits;
use crate::model::{
    Alternative, Arms, AttackOrder, Chooser, ConditionId, Deck, Effect, EffectKind, FigureEffect, Harm, HeldCards,
    Prize, Range, Recipient, Resource, Reward, SetEffect, Side, Sort, Test, Timing, Worded,
};
use crate::syntax::{self, Node, Rule};
use crate::words;

impl Compiler<'_> {
    pub(in crate::compile) fn sentence(&mut self, node: &Node) -> Result<EffectKind> {
        let (subject, predicate) = (node.first()?, node.last()?);
        let set_effect = match predicate.rule {
            Rule::token_change | Rule::distribute => return self.token_effect(subject, predicate),
            Rule::commandeer
            | Rule::turn_order
            | Rule::search
            | Rule::push_to
            | Rule::exhaust_class
            | Rule::ready_class => {
                return self.order(subject, predicate);
            }
            Rule::harm => return self.harm(subject, predicate),
            Rule::condition_change => return self.condition_change(subject, predicate),
            Rule::gain | Rule::forfeit => return self.gain(subject, predicate),
            Rule::choice | Rule::offer | Rule::pick | Rule::put | Rule::shift | Rule::reroll => {
                return self.decision(subject, predicate);
            }
            Rule::handle if predicate.has(Rule::k_claims) => return self.decision(subject, predicate),
            Rule::perform | Rule::test | Rule::draw => {
                let figures = self.affected(subject, FIGURES, "act")?;
                return Ok(EffectKind::Direct(figures, self.figure_effect(predicate)?));
            }
            Rule::k_escapes => SetEffect::Escape,
            Rule::turn_cards => SetEffect::TurnCards {
                cards: self.held_cards(predicate.nth(1)?)?,
                face_down: predicate.has(Rule::k_down),
            },
            Rule::join if self.is_skirmish == Some(true) => {
                let things = self.affected(subject, &[Sort::Figure, Sort::Token], "change sides")?;
                return Ok(EffectKind::Alter(
                    things,
                    SetEffect::Join(self.seat(predicate.last()?)?),
                ));
            }
            Rule::join => SetEffect::Join(self.seat(predicate.last()?)?),
            Rule::handle => {
                let load = self.affected(predicate.last()?, &Sort::PIECES, "be carried")?;
                if predicate.has(Rule::k_takes) {
                    SetEffect::Take(load)
                } else {
                    SetEffect::Drop(load)
                }
            }
            Rule::player_action => {
                let help =
                    "it belongs directly inside a playtest; a rule says `performs attack` or `rebels move … 3 spaces`";
                return Err(misplaced(node, "a player's action", help).into());
            }
            _ => {
                return Err(misplaced(
                    node,
                    "a modifier",
                    "it belongs in a `rule` with no `when`, which `from now on { … }` can start",
                )
                .into());
            }
        };
        Ok(EffectKind::Alter(
            self.affected(subject, FIGURES, "do this")?,
            set_effect,
        ))
    }

    fn held_cards(&self, word: &Node) -> Result<HeldCards> {
        let sorts = [
            ("item", HeldCards::Items),
            ("weapon", HeldCards::Weapons),
            ("reward", HeldCards::Of(Deck::Reward)),
            ("supply", HeldCards::Of(Deck::Supply)),
        ];
        Ok(match word.rule {
            Rule::string => HeldCards::Named(self.one_card(word, UPGRADE)?),
            Rule::k_class => HeldCards::Of(Deck::Class),
            _ => words::look_up(word.text, &sorts).unwrap_or(HeldCards::All),
        })
    }

    fn harm(&mut self, subject: &Node, predicate: &Node) -> Result<EffectKind> {
        let harm: Harm = worded(predicate.last()?, "a kind of harm")?;
        let things = self.affected(subject, ATTACKABLE, &format!("suffer {harm}"))?;
        let amount = self.value(predicate.child(Rule::value)?)?;
        let effect = if predicate.has(Rule::k_suffers) {
            SetEffect::Suffer(amount, harm)
        } else {
            SetEffect::Recover(amount, harm)
        };
        Ok(EffectKind::Alter(things, effect))
    }

    pub(in crate::compile) fn condition_name(&self, word: &Node) -> Result<ConditionId> {
        if let Some(id) = self.catalog.condition_named(word.text) {
            return Ok(id);
        }

        let names: Vec<String> = self
            .catalog
            .condition_ids()
            .map(|id| self.catalog.condition_name(id).to_lowercase())
            .collect();
        let by_keyword = self
            .catalog
            .condition_keyword(word.text)
            .map(|id| names[id.index()].as_str());
        let meant = by_keyword.or_else(|| words::nearest(word.text, names.iter().map(String::as_str)));

        let help = match meant {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("the conditions are {}", words::list(&names, "and")),
        };
        let unknown = Kind::UnknownName.at(word.span, format!("`{}` is not a condition", word.text));
        Err(unknown.help(help).suggest(word.span, meant).into())
    }

    /// Compiles `becomes stunned`, `loses 1 condition` and the like.
    fn condition_change(&mut self, subject: &Node, predicate: &Node) -> Result<EffectKind> {
        let figures = self.affected(subject, FIGURES, "have conditions")?;
        let becomes = predicate.has(Rule::k_becomes);
        if let Some(word) = predicate.find(Rule::word) {
            let condition = self.condition_name(word)?;
            let effect = if becomes {
                SetEffect::Become(condition)
            } else {
                SetEffect::Lose(Bits::of(&[condition]))
            };
            return Ok(EffectKind::Alter(figures, effect));
        }

        let number = predicate.find(Rule::number);
        if becomes || number.is_some_and(|number| number.text != "1") {
            let help = "write `becomes stunned`, `loses 1 condition` or `loses all harmful conditions`";
            return Err(Kind::Syntax
                .at(predicate.span, "this does not say which conditions")
                .help(help)
                .into());
        }

        let fits = |id: &ConditionId| !predicate.has(Rule::k_harmful) || self.catalog.conditions[id.index()].harmful;
        let conditions = self.catalog.condition_ids().filter(fits).collect();
        Ok(match number {
            Some(_) => EffectKind::Direct(figures, FigureEffect::LoseOne(conditions)),
            None => EffectKind::Alter(figures, SetEffect::Lose(conditions)),
        })
    }

    fn gain(&mut self, subject: &Node, gain: &Node) -> Result<EffectKind> {
        if gain.has(Rule::k_movement) || gain.has(Rule::k_action) {
            let figures = self.affected(subject, FIGURES, "act")?;
            let mut amount = self.value(gain.child(Rule::value)?)?;
            if gain.rule == Rule::forfeit {
                amount = amount.negated();
            }
            return Ok(if gain.has(Rule::k_action) {
                EffectKind::Alter(figures, SetEffect::GainActions(amount))
            } else {
                EffectKind::Direct(figures, FigureEffect::GainMovement(amount))
            });
        }

        let side = lone_child(subject, Rule::side).and_then(|side| Side::named(side.text));
        let recipient = match side {
            Some(Side::Imperial) => Recipient::Imperial,
            _ if side == Some(Side::Rebel) || words::same(subject.text, "heroes") => Recipient::Heroes,
            _ => Recipient::Figures(self.things_of(subject, FIGURES, "gain a reward")?),
        };
        self.prize(recipient, gain)
    }

    /// Compiles the gain of a card, or of XP, credits or influence.
    pub(in crate::compile) fn prize(&mut self, recipient: Recipient, gain: &Node) -> Result<EffectKind> {
        let imperial = matches!(recipient, Recipient::Imperial);
        let (prize, belongs_to) = match gain.find(Rule::card_name) {
            Some(name) => {
                let id = self.one_card(name, PRIZE)?;
                let card = self.card(id);
                if card.deck == Deck::Form && !matches!(recipient, Recipient::Figures(_)) {
                    let refused = Kind::TypeMismatch.at(gain.span, "only a figure can take a Form card");
                    return Err(refused.help("name the figure that gains it").into());
                }
                let upgrade_side = card.upgrade.as_ref().map(|upgrade| upgrade.side);
                let figure_side = card.figure.as_ref().map(|figure| figure.side());
                (Prize::Card(id), upgrade_side.or(figure_side))
            }
            None => {
                let resource: Resource = worded(gain.nth(2)?, "a reward")?;
                let owner = match resource {
                    Resource::Xp => None,
                    Resource::Credits => Some(Side::Rebel),
                    Resource::Influence => Some(Side::Imperial),
                };
                let value = self.value(gain.child(Rule::value)?)?;
                let per_hero = gain.has(Rule::k_per);
                (
                    Prize::Amount {
                        resource,
                        value,
                        per_hero,
                    },
                    owner,
                )
            }
        };

        if !matches!(recipient, Recipient::Figures(_))
            && belongs_to.is_some_and(|side| (side == Side::Imperial) != imperial)
        {
            let (owner, help) = if imperial {
                ("the Rebels", "write `heroes gain …`")
            } else {
                ("the Imperial player", "write `imperial gains …`")
            };
            return Err(Kind::TypeMismatch
                .at(gain.span, format!("only {owner} can gain this"))
                .help(help)
                .into());
        }
        Ok(EffectKind::Reward(Reward::Gain(recipient, prize)))
    }

    fn figure_effect(&mut self, predicate: &Node) -> Result<FigureEffect> {
        Ok(match predicate.rule {
            Rule::draw if predicate.has(Rule::k_scouts) => FigureEffect::ScoutSupply,
            Rule::draw => FigureEffect::DrawSupply,
            Rule::test => FigureEffect::Test(Box::new(self.test(predicate)?)),
            _ if predicate.has(Rule::k_interaction) => FigureEffect::PerformInteraction,
            _ if predicate.has(Rule::k_rest) => FigureEffect::PerformRest,
            _ if predicate.has(Rule::k_move) => FigureEffect::PerformMove,
            _ => FigureEffect::PerformAttack(Box::new(self.attack_order(predicate)?)),
        })
    }

    fn attack_order(&mut self, node: &Node) -> Result<AttackOrder> {
        let arms = match (node.find(Rule::dice), node.find(Rule::word)) {
            (Some(dice), _) => Arms::Dice(self.dice(dice, DicePool::Attack)?),
            (None, Some(word)) if self.scope.in_card && word.text.eq_ignore_ascii_case("this") => Arms::This,
            (None, Some(word)) if word.text.eq_ignore_ascii_case("same") => {
                if !self.scope.moments.has(Timing::Attacks) {
                    let fault = Kind::TypeMismatch.at(word.span, "no attack has just been made here");
                    return Err(fault
                        .help("use `same weapon` in a rule that waits for `… attacks`")
                        .into());
                }
                Arms::Same
            }
            (None, Some(class)) => Arms::Weapon(self.weapon_class(class)?),
            (None, None) => match node.find(Rule::dice_of) {
                Some(of) => Arms::DiceOf(self.things_of(of.last()?, FIGURES, "lend their dice")?),
                None => Arms::Any,
            },
        };
        let targets = node
            .find(Rule::aim)
            .map(|aim| self.things_of(aim.last()?, ATTACKABLE, "be attacked"))
            .transpose()?;

        let extras = node.find(Rule::block).map(|block| {
            self.scoped(|this| {
                this.scope.actor = Bits::of(FIGURES);
                this.scope.target = Bits::of(ATTACKABLE);
                this.scope.in_roll = true;
                this.scope.moments.insert(Timing::Pool);
                this.scope.roll_is_a_test = false;
                this.block(block)
            })
        });

        Ok(AttackOrder {
            range: node
                .find(Rule::k_melee)
                .or(node.find(Rule::k_ranged))
                .and_then(|word| Range::named(word.text)),
            targets,
            arms,
            victim: node
                .find(Rule::alias)
                .map(|alias| self.bind(alias, Bits::of(ATTACKABLE)))
                .transpose()?,
            extras: extras.unwrap_or_default(),
            controller: None,
        })
    }

    fn test(&mut self, node: &Node) -> Result<Test> {
        let attributes = node
            .child(Rule::attributes)?
            .all(Rule::attribute)
            .map(|word| worded(word, "an attribute"));
        let successes = node.find(Rule::value).map(|value| self.value(value)).transpose()?;
        let pass = self.verdict(node, Rule::k_pass)?;
        let fail = self.verdict(node, Rule::k_fail)?;
        Ok(Test {
            attributes: attributes.collect::<Result<_>>()?,
            successes,
            pass,
            fail,
        })
    }

    /// The effects of a test's `pass` or `fail`.
    fn verdict(&mut self, test: &Node, keyword: Rule) -> Result<Vec<Effect>> {
        let mut verdicts = test.all(Rule::verdict).filter(|verdict| verdict.has(keyword));
        let Some(verdict) = verdicts.next() else {
            return Ok(Vec::new());
        };
        if let Some(again) = verdicts.next() {
            let word = again.first()?;
            let twice = Kind::Syntax.at(word.span, format!("this test already has a `{}`", word.text));
            return Err(twice.help("join the two").into());
        }

        let block = verdict.last()?;
        Ok(self.scoped(|this| {
            this.scope.in_test_block = true;
            this.block(block)
        }))
    }

    pub(super) fn chooser(&mut self, node: &Node) -> Result<Chooser> {
        if let Some(side) = lone_child(node, Rule::side) {
            return Ok(Chooser::Side(worded::<Side>(side, "a side")?.player()));
        }
        if let Some(word) = self.relative_seat(node) {
            return self.player_seat(word).map(Chooser::Seat);
        }
        if node.text.eq_ignore_ascii_case("chance") {
            return Ok(Chooser::Chance);
        }

        let with_advice = |finding| help_unless_fixable(finding, "`rebels`, `imperial` or `chance` decides");
        let owner = self
            .things_of(node, FIGURES, "decide")
            .map_err(|error| error.map(with_advice))?;
        Ok(Chooser::Owner(owner))
    }

    /// Compiles a sentence whose subject makes a choice.
    fn decision(&mut self, subject: &Node, predicate: &Node) -> Result<EffectKind> {
        if predicate.rule == Rule::shift && !predicate.has(Rule::things) {
            let figures = self.affected(subject, FIGURES, "move by themselves")?;
            return Ok(EffectKind::Direct(
                figures,
                FigureEffect::Shift(None, self.value(predicate.child(Rule::value)?)?),
            ));
        }

        let chooser = self.chooser(subject)?;
        Ok(match predicate.rule {
            Rule::choice => {
                let options = predicate
                    .all(Rule::option)
                    .filter_map(|option| self.attempt(|this| this.alternative(option)));
                EffectKind::Choose(chooser, options.collect())
            }
            Rule::offer => EffectKind::May(chooser, Box::new(self.alternative(predicate)?)),
            Rule::pick => self.scoped(|this| this.pick(chooser, predicate))?,
            Rule::put => self.put(Some(chooser), predicate)?,
            Rule::reroll => EffectKind::RollEffect(self.roll_effect(Some(chooser), predicate)?),
            Rule::handle => EffectKind::Alter(
                self.affected(predicate.last()?, &Sort::PIECES, "be claimed")?,
                SetEffect::Claim(chooser),
            ),
            _ => {
                let movable = [Sort::Figure, Sort::Terminal, Sort::Crate, Sort::Token];
                let things = self.affected(predicate.child(Rule::things)?, &movable, "be moved")?;
                EffectKind::Direct(
                    things,
                    FigureEffect::Shift(Some(chooser), self.value(predicate.child(Rule::value)?)?),
                )
            }
        })
    }

    fn pick(&mut self, chooser: Chooser, node: &Node) -> Result<EffectKind> {
        let things = self.things(node.child(Rule::things)?)?;
        let local = self.bind(node.child(Rule::alias)?, things.sorts)?;
        let body = self.block(node.last()?);
        Ok(if node.has(Rule::k_each) {
            EffectKind::ForEach(Some(chooser), things, local, body)
        } else {
            EffectKind::Pick(chooser, things, local, body)
        })
    }

    /// Compiles an `option` or a `may`.
    fn alternative(&mut self, node: &Node) -> Result<Alternative> {
        let label = node.child(Rule::string)?;
        self.label_option(&syntax::plain(label));
        Ok(Alternative {
            label: syntax::plain(label),
            once: node
                .has(Rule::k_once)
                .then(|| self.book.next_once(label.span))
                .transpose()?,
            costs: self.costs(node)?,
            guard: self.guard(node)?,
            body: self.block(node.last()?),
            head: label.span,
        })
    }
}
