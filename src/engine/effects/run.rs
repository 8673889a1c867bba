//! Runs a block, one effect at a time.

use crate::engine::frame::Frame;
use crate::engine::rules::inputs::Input;
use crate::engine::rules::interest::Listener;
use crate::engine::{Game, Lasting, Report, RuleKey, Scope, Source, Stall, Thing, Zone};
use crate::limits;
use crate::model::{
    Adjustment, CardId, Chooser, Colour, Cond, Dial, Effect, EffectKind, Face, Label, Operator, RuleId, Side, Symbol,
    Symbols, Timing,
};

impl<'t> Game<'t> {
    /// Runs the first effect of a block, and leaves the rest on the stack.
    pub(in crate::engine) fn run_next_effect(&mut self, block: &'t [Effect], scope: Scope) {
        let Some((effect, rest)) = block.split_first() else {
            return;
        };
        self.run_block(rest, scope);
        self.progress.count_effect();

        match &effect.kind {
            EffectKind::Say(text) => self.report(|game| Report::Say(text, game.counters_in(text))),
            EffectKind::Manual(text) => self.report_unless(
                |game| game.keeps_a_secret(&[], &scope),
                |game| Report::Manual(text, game.counters_in(text)),
            ),
            EffectKind::Change(dial, adjustment, value) => {
                self.adjust(dial, *adjustment, self.value(value, &scope), &scope)
            }
            EffectKind::Deploy(deployment) => self.deploy(deployment, &scope),
            EffectKind::Reinforce(recruits, place) => {
                let site = self.site(place.as_ref(), &scope);
                self.resolving
                    .push(Frame::Reinforce(self.reinforceable(recruits), site));
            }
            EffectKind::OptionalDeployment(place) => self
                .resolving
                .push(Frame::OptionalDeployment(self.site(place.as_ref(), &scope))),
            EffectKind::Alter(things, set_effect) => self.alter(things, set_effect, &scope),
            EffectKind::Direct(things, figure_effect) => {
                for &thing in self.select(things, &scope).iter().rev() {
                    self.resolving.push(Frame::Direct(thing, figure_effect, scope));
                }
            }
            EffectKind::Place {
                chooser,
                count,
                things,
                place,
            } => self.place_things(chooser.as_ref(), *count, things, place, &scope),
            EffectKind::Roll(colours, body) => self.roll_for(colours, body, &scope),
            EffectKind::Choose(chooser, options) => self.push_choice(chooser, options, false, &scope),
            EffectKind::May(chooser, option) => self.push_choice(chooser, std::slice::from_ref(option), true, &scope),
            EffectKind::Pick(chooser, things, local, body) => self.push_pick(chooser, things, *local, body, &scope),
            EffectKind::If(branches, otherwise) => {
                self.run_block(self.branch_taken(branches, otherwise, &scope), scope)
            }
            EffectKind::ForEach(chooser, things, local, body) => {
                self.run_for_each(chooser.as_ref(), things, *local, body, &scope)
            }
            EffectKind::Trigger(id) => self.trigger(Source::plain(RuleKey::of_mission(*id)), &scope),
            EffectKind::TriggerAbility(label) => self.trigger_ability(*label, &scope),
            EffectKind::Enact(rules) => self.enact(rules, &scope),
            EffectKind::Cancel => self.resolving.cancel(),
            EffectKind::Redirect(victims) => {
                if let Some(&victim) = self.select(victims, &scope).first() {
                    self.redirect(victim);
                }
            }
            EffectKind::Reward(reward) => self.reward(reward, &scope),
            EffectKind::RollEffect(roll_effect) => self.roll_effect(roll_effect, &scope),
            EffectKind::AddToHand(card) => {
                if self.can_add_to_hand(*card) {
                    self.add_group(*card, Zone::Hand, None);
                }
            }
            EffectKind::EachPlayer(body) => {
                for side in self.players_in_order().into_iter().rev() {
                    let player = Some(side);
                    self.run_block(body, Scope { player, ..scope });
                }
            }
            EffectKind::PlayerEffect(seat, player_effect) => self.apply_player_effect(*seat, player_effect, &scope),
            EffectKind::ReadyCard(which) => self.ready_card(*which, scope.source.and_then(|source| source.held), None),
            EffectKind::ShowHand => self.report(|game| Report::Hand {
                hand: game.cards_at(Zone::Hand),
                reserves: game.cards_at(Zone::Reserved),
            }),
        }
    }

    /// Rolls dice outside any attack, and runs `body` with what they show.
    fn roll_for(&mut self, colours: &[Colour], body: &'t [Effect], scope: &Scope) {
        let faces: smallvec::SmallVec<[Face; 4]> = colours.iter().map(|&colour| self.chance.roll(colour)).collect();
        self.report_unless(
            |game| game.keeps_a_secret(body, scope),
            |_| Report::Rolled(faces.to_vec()),
        );

        let mut sum = Symbols::default();
        for &face in &faces {
            sum += self.symbols(face);
        }
        let successes = scope.rolled[Scope::SUCCESSES];
        let rolled = [sum[Symbol::Damage], sum[Symbol::Surge], sum[Symbol::Block], successes];
        self.run_block(body, Scope { rolled, ..*scope });
    }

    fn cards_at(&self, zone: Zone) -> Vec<CardId> {
        let groups = self.groups().iter().filter(|group| group.zone == zone);
        groups.map(|group| group.card).collect()
    }

    #[inline]
    pub(super) fn branch_taken<'e>(
        &self,
        branches: &'e [(Cond, Vec<Effect>)],
        otherwise: &'e [Effect],
        scope: &Scope,
    ) -> &'e [Effect] {
        let taken = branches.iter().find(|(condition, _)| self.holds(condition, scope));
        taken.map_or(otherwise, |(_, body)| body)
    }

    /// The player who chooses, or `None` if the choice is left to chance.
    pub(crate) fn decider(&self, chooser: &Chooser, scope: &Scope) -> Option<Side> {
        match chooser {
            Chooser::Side(side) => Some(*side),
            Chooser::Chance => None,
            Chooser::Seat(seat) => self.seated(*seat, scope),
            Chooser::Owner(things) => Some(
                self.select(things, scope)
                    .first()
                    .map_or(Side::Imperial, |&thing| self.player_of(thing)),
            ),
        }
    }

    pub(crate) fn player_of(&self, thing: Thing) -> Side {
        self.side_of(thing).map_or(Side::Imperial, Side::player)
    }

    fn adjust(&mut self, dial: &Dial, adjustment: Adjustment, amount: i32, scope: &Scope) {
        let adjusted = |game: &Self, before: i32| {
            let after = match adjustment {
                Adjustment::Set => Some(amount),
                Adjustment::Increase => Operator::Add.apply(before, amount),
                Adjustment::Decrease => Operator::Subtract.apply(before, amount),
            };
            after.unwrap_or_else(|| {
                game.progress.give_up(Stall::Arithmetic);
                before
            })
        };

        match dial {
            Dial::Threat => self.set_threat(adjusted(self, self.dials.threat)),
            Dial::Round => self.advance_round(amount),
            Dial::CardTokens => {
                if let Some(held) = scope.source.and_then(|source| source.held) {
                    self.pieces[held].tokens =
                        adjusted(self, self.pieces[held].tokens.into()).clamp(0, limits::STAT) as i16;
                }
            }
            Dial::Variable(slot) => {
                for owner in self.owners(slot, scope) {
                    let after = adjusted(self, self.variable(slot.variable, owner));
                    self.set_variable(slot.variable, owner, after);
                }
            }
        }
    }

    /// Threat stays between 0 and its limit (R97).
    pub(in crate::engine) fn set_threat(&mut self, threat: i32) {
        let now = threat.clamp(0, limits::THREAT);
        if self.mission().has_threat() && now != self.dials.threat {
            self.report(|game| Report::Threat {
                change: now - game.dials.threat,
                now,
            });
            if now > self.dials.threat {
                self.raise(Timing::ThreatIncreases, None, None);
            }
            self.dials.threat = now;
            self.unsettled.note_change_to(Input::Threat);
        }
    }

    /// Runs a rule for the effect `trigger`. The rule's limit applies, but its guard and costs do not.
    fn trigger(&mut self, source: Source, caller: &Scope) {
        let scope = Scope {
            source: Some(source),
            locals: Default::default(),
            ..*caller
        };
        if self.within_limit(source, &scope) && self.outcome.is_none() {
            self.count_use(source, &scope);
            self.run_rule(source, scope);
        }
    }

    fn trigger_ability(&mut self, label: Label, scope: &Scope) {
        let Some(bearer) = scope.bearer() else { return };
        let sources = self.cards_of(bearer).flat_map(|(card, held)| {
            self.rule_index.info(card).rules.iter().map(move |&rule| Source {
                rule,
                bearer: Some(bearer),
                held,
                enactment: None,
            })
        });
        let is_named = |source: &Source| self.rule_index.rule(source.rule).label == Some(label);
        let found = sources.filter(is_named).find(|source| !self.is_superseded(source));

        if let Some(source) = found {
            self.trigger(source, scope);
        }
    }

    /// Puts the rules of a `next time` or `from now on` in force.
    pub(in crate::engine) fn enact(&mut self, rules: &[RuleId], scope: &Scope) {
        let enactment = self.in_force.enactments() + 1;
        self.in_force.set_enactments(enactment);

        for &id in rules {
            let rule = self.rule_index.sibling(scope.source.map(|source| source.rule), id);
            let source = Source {
                rule,
                enactment: Some(enactment),
                ..scope.source.unwrap_or(Source::plain(rule))
            };
            let scope = Scope {
                interacting: false,
                in_special_action: false,
                ..*scope
            };
            self.put_in_force(Lasting { source, scope });
        }

        self.unsettled.note_change();
        if self.in_force.lasting().len() > limits::RULES {
            self.progress.give_up(Stall::TooManyRules);
        }
    }

    pub(in crate::engine) fn put_in_force(&mut self, lasting: Lasting) {
        let source = lasting.source;
        self.in_force.add_lasting(lasting);
        self.caches
            .add_interest(Listener::Lasting, self.rule_index.entry(source.rule).interest);
        self.start_watching(source, self.running);
    }
}
