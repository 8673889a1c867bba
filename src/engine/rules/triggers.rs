//! Finds the rules that a moment sets off, and puts them in order (R2 to R7).

use super::interest::{Interest, Topic};
use crate::board::Position;
use crate::engine::frame::Frame;
use crate::engine::{Change, FigureId, Game, RuleKey, Scope, Source, Thing};
use crate::model::{
    Attribute, Bonus, Deck, Detail, Effect, EffectKind, Extent, Moment, Role, RollEffect, Side, Things, Timing,
    TokenId, Value,
};
use smallvec::SmallVec;

/// A moment that has come, and who took part.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Happening {
    pub timing: Timing,
    pub actor: Option<Thing>,
    pub target: Option<Thing>,
    pub circumstance: Circumstance,
}

/// What else is known of a [`Happening`], to be matched with a trigger's [`Detail`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) enum Circumstance {
    None,
    /// Where the actor stood before it entered.
    From(Position),
    Rule(RuleKey),
    Attack,
    Test(Attribute),
    Player(Side),
    Token(TokenId),
    /// How much damage was suffered.
    Suffered(i16),
    /// How many rounds before this one the dial has been advanced past, whose like moments come now as well.
    AfterSkipping(u8),
}

/// One trigger of one rule that has been met.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Candidate {
    pub source: Source,
    pub trigger: u8,
    pub actor: Option<Thing>,
    pub target: Option<Thing>,
    pub suffered: i16,
}

/// A rule that is waiting for its turn.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Firing {
    pub source: Source,
    /// One bit for each of the rule's triggers that was met.
    pub triggers: u64,
    pub actor: Option<Thing>,
    pub target: Option<Thing>,
    /// The damage whose suffering set the rule off, or else 0.
    pub suffered: i16,
}

/// The order in which rules fire when they are set off together (R2). The least goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Precedence {
    tier: Tier,
    is_optional: bool,
    /// The rule, if it is the mission's, so that those fire in file order.
    mission_rule: Option<RuleKey>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    MissionRule,
    Ending,
    Condition,
    /// A card of the attacker's side. Outside an attack, the first of [`Game::players_in_order`] counts as that side.
    FirstSidesCard,
    OtherCard,
    /// A card that counts the results of an attack, and so must wait until the others have changed them.
    CountsResults,
}

impl Candidate {
    #[inline]
    fn firing(&self) -> Firing {
        Firing {
            source: self.source,
            triggers: 1 << self.trigger,
            actor: self.actor,
            target: self.target,
            suffered: self.suffered,
        }
    }
}

impl Game<'_> {
    /// Notes a moment, so that the rules which wait for it fire when the game next settles.
    #[inline]
    pub(in crate::engine) fn raise(&mut self, timing: Timing, actor: Option<Thing>, target: Option<Thing>) {
        self.raise_in(timing, actor, target, Circumstance::None);
    }

    #[inline]
    pub(in crate::engine) fn raise_in(
        &mut self,
        timing: Timing,
        actor: Option<Thing>,
        target: Option<Thing>,
        circumstance: Circumstance,
    ) {
        let heard =
            self.caches.interests().all.timings.has(timing) || self.listeners(timing, actor, target) != [None; 2];
        if heard && (self.running || timing == Timing::MissionEnds) {
            self.unsettled.add_happening(Happening {
                timing,
                actor,
                target,
                circumstance,
            });
        }
    }

    /// The actor and the target, if they are figures whose own rules care about that part.
    #[inline(always)]
    fn listeners(&self, timing: Timing, actor: Option<Thing>, target: Option<Thing>) -> [Option<FigureId>; 2] {
        let listener = |thing: Option<Thing>, part: usize| {
            thing?
                .figure()
                .filter(|&id| self.figure(id).summary.by_part[part].has(timing))
        };
        [listener(actor, 0), listener(target, 1)]
    }

    /// Announces a defeat to the triggers that describe the figure as it is now, before it drops or flips anything.
    pub(in crate::engine) fn raise_defeat(&mut self, id: FigureId) {
        let earlier = self.unsettled.happenings().len();
        self.raise(Timing::Defeated, None, Some(id.into()));
        let mut met = SmallVec::new();
        for happening in &self.unsettled.happenings()[earlier..] {
            self.find_candidates(happening, &mut met);
        }
        self.unsettled.prematch(earlier, &met);
    }

    /// Puts on the stack whatever the last piece of work set off.
    #[inline]
    pub(in crate::engine) fn settle(&mut self) {
        if !self.unsettled.is_empty() {
            self.gather_firings();
        }
    }

    fn gather_firings(&mut self) {
        if self.unsettled.change() != Change::Nothing {
            self.check_all_for_defeat();
            if self.has_rules_about(Topic::Sharing, None) {
                self.update_all_sharing();
            }
        }
        while let Some(thing) = self.unsettled.next_doomed() {
            self.resolving.push(Frame::WouldBeDefeated(thing));
        }

        let mut met: SmallVec<[Candidate; 8]> = SmallVec::new();
        let change = self.unsettled.take_change();
        if self.running && change != Change::Nothing {
            self.check_watches(change, &mut met);
        }

        for happening in self.unsettled.happenings() {
            self.find_candidates(happening, &mut met);
        }
        met.extend_from_slice(self.unsettled.prematched_triggers());
        self.unsettled.clear_happenings();
        if met.is_empty() {
            return;
        }

        met.sort_by_key(|candidate| self.precedence(candidate.source));
        let firings = self.merge_candidates(&met);
        self.push_firings(&firings);
    }

    /// Merges the triggers of one rule that were met together, so that the rule fires once. `met` is in order of
    /// precedence.
    #[inline(always)]
    fn merge_candidates(&self, met: &[Candidate]) -> SmallVec<[Firing; 8]> {
        let mut firings: SmallVec<[Firing; 8]> = SmallVec::new();
        for candidate in met {
            let triggers = 1 << candidate.trigger & !self.in_force.spent_triggers_of(candidate.source);
            if triggers == 0 {
                continue;
            }

            // Each of the mission's rules has a precedence of its own, so its firings are together at the end of the
            // list.
            let rule = candidate.source.rule;
            let first = match self.rule_index.card_of(rule) {
                Some(_) => 0,
                None => firings
                    .iter()
                    .rposition(|firing| firing.source.rule != rule)
                    .map_or(0, |other| other + 1),
            };

            let can_join = |firing: &&mut Firing| firing.source == candidate.source && firing.triggers & triggers == 0;
            if let Some(firing) = firings[first..].iter_mut().find(can_join) {
                firing.triggers |= triggers;
                firing.actor = firing.actor.or(candidate.actor);
                firing.target = firing.target.or(candidate.target);
                firing.suffered = firing.suffered.max(candidate.suffered);
            } else {
                firings.push(candidate.firing());
            }
        }
        firings
    }

    /// Pushes the firings so that the first runs first. An optional ability is offered to its owner.
    #[inline(always)]
    fn push_firings(&mut self, firings: &[Firing]) {
        // `window` tells these offers from any that are already on the stack.
        let window = self
            .decisions()
            .wrapping_mul(1 << 16)
            .wrapping_add(self.resolving.depth() as u32);

        for &firing in firings.iter().rev() {
            let is_optional = matches!(self.rule_index.rule(firing.source.rule).role, Role::Ability);
            if is_optional && let Some(owner) = self.owner(&self.scope_of(firing.source)) {
                let side = owner.player();
                self.resolving.push(Frame::Offer { firing, side, window });
            } else {
                self.resolving.push(Frame::Fire(firing));
            }
        }
    }

    fn precedence(&self, source: Source) -> Precedence {
        let rule = self.rule_index.rule(source.rule);
        let Some(card) = self.rule_index.card_of(source.rule) else {
            return Precedence {
                tier: if rule.is_ending() {
                    Tier::Ending
                } else {
                    Tier::MissionRule
                },
                is_optional: false,
                mission_rule: Some(source.rule),
            };
        };

        let first = self
            .attack_roll()
            .map_or(self.players_in_order()[0], |roll| self.figure(roll.roller).side);
        let counts = |effect: &Effect| match &effect.kind {
            EffectKind::RollEffect(RollEffect::ApplyValue(_, value)) => value.counts_results(),
            EffectKind::RollEffect(RollEffect::Apply(bonuses)) => {
                bonuses.iter().filter_map(Bonus::scale).any(Value::counts_results)
            }
            _ => false,
        };

        let tier = match self.mission().card(card).deck {
            _ if rule.body.iter().any(counts) => Tier::CountsResults,
            Deck::Condition => Tier::Condition,
            _ if self.owner(&self.scope_of(source)) == Some(first) => Tier::FirstSidesCard,
            _ => Tier::OtherCard,
        };
        Precedence {
            tier,
            is_optional: matches!(rule.role, Role::Ability),
            mission_rule: None,
        }
    }

    fn find_candidates(&self, happening: &Happening, met: &mut SmallVec<[Candidate; 8]>) {
        let &Happening {
            timing, actor, target, ..
        } = happening;

        // A figure's last act may be to answer its own defeat.
        let can_answer =
            |&id: &FigureId| self.figure(id).on_map() || matches!(timing, Timing::Defeated | Timing::MissionEnds);
        let [actor_listens, target_listens] = self.listeners(timing, actor, target);
        let concerned = [actor_listens.filter(can_answer), target_listens.filter(can_answer)];

        // A figure cannot be interrupted while it shares a space (R5).
        let passing =
            timing == Timing::Enters && actor.and_then(Thing::figure).is_some_and(|mover| !self.is_alone(mover));
        self.each_source(concerned, Interest::in_timing(timing), |source| {
            let scope = self.scope_of(source);
            if passing && self.rule_index.card_of(source.rule).is_some() {
                return;
            }
            for (index, trigger) in self.rule_index.rule(source.rule).triggers.iter().enumerate() {
                // The end of the mission is announced to each hero, and each card answers it once.
                let heard = timing == Timing::MissionEnds && met.iter().any(|candidate| candidate.source == source);
                if !heard
                    && trigger
                        .moment()
                        .is_some_and(|moment| self.is_met(moment, happening, &scope))
                {
                    met.push(Candidate {
                        source,
                        trigger: index as u8,
                        actor,
                        target,
                        suffered: match happening.circumstance {
                            Circumstance::Suffered(amount) => amount,
                            _ => 0,
                        },
                    });
                }
            }
        });
    }

    /// A copy of the game with every `from now on` in force that the figure could start before a granted attack.
    /// Returns `None` if the figure could start none.
    pub(in crate::engine) fn with_attack_preparations(&self, id: FigureId) -> Option<Self> {
        let happening = Happening {
            timing: Timing::WouldPerformAttack,
            actor: Some(id.into()),
            target: None,
            circumstance: Circumstance::None,
        };
        let mut met = SmallVec::new();
        self.find_candidates(&happening, &mut met);

        let mut prepared = None;
        for candidate in &met {
            if let Some(effect) = self.rule_index.rule(candidate.source.rule).body.first()
                && let EffectKind::Enact(rules) = &effect.kind
                && let Some(scope) = self.ready_to_fire(&candidate.firing())
            {
                prepared.get_or_insert_with(|| self.clone()).enact(rules, &scope);
            }
        }
        prepared
    }

    /// Whether this step of an attack would set the rule off.
    pub(in crate::engine) fn meets_attack(
        &self,
        source: Source,
        timing: Timing,
        attacker: Option<FigureId>,
        target: Option<Thing>,
    ) -> bool {
        let happening = Happening {
            timing,
            actor: attacker.map(Thing::Figure),
            target,
            circumstance: Circumstance::Attack,
        };

        let mut moments = self
            .rule_index
            .rule(source.rule)
            .triggers
            .iter()
            .filter_map(|trigger| trigger.moment());
        moments.any(|moment| self.is_met(moment, &happening, &self.scope_of(source)))
    }

    fn is_met(&self, moment: &Moment, happening: &Happening, scope: &Scope) -> bool {
        let fits = |things: &Option<Things>, thing: Option<Thing>| {
            things
                .as_ref()
                .is_none_or(|things| thing.is_some_and(|thing| self.includes(things, thing, scope, Extent::Known)))
        };

        moment.timing == happening.timing
            && fits(&moment.actor, happening.actor)
            && fits(&moment.target, happening.target)
            && self.is_own_weapon(happening, scope)
            && match (&moment.detail, happening.circumstance) {
                (Detail::None, _) => true,
                (Detail::Round(round), Circumstance::AfterSkipping(skipped)) => {
                    (self.dials.round - i32::from(skipped)..=self.dials.round).contains(round)
                }
                (Detail::Round(round), _) => self.dials.round == *round,
                (Detail::Place(place), circumstance) => happening
                    .actor
                    .is_some_and(|mover| self.has_moved_at(moment.timing, mover, circumstance, place, scope)),
                (Detail::Label(label), Circumstance::Rule(key)) => self.rule_index.rule(key).label == Some(*label),
                (Detail::Attack, circumstance) => circumstance == Circumstance::Attack,
                (Detail::Test(attributes), Circumstance::Test(attribute)) => attributes.has(attribute),
                (Detail::Player(seat), Circumstance::Player(side)) => self.seated(*seat, scope) == Some(side),
                (Detail::Tokens(kinds), Circumstance::Token(kind)) => kinds.has(kind),
                (Detail::Label(_) | Detail::Test(_) | Detail::Player(_) | Detail::Tokens(_), _) => false,
            }
    }

    /// What a weapon or modification says about its bearer's attacks holds only for those made with it.
    fn is_own_weapon(&self, happening: &Happening, scope: &Scope) -> bool {
        let attacking =
            happening.circumstance == Circumstance::Attack && happening.actor == scope.bearer().map(Thing::Figure);
        if attacking && self.attack().is_some_and(|attack| attack.forgoes_abilities) {
            let card = scope.source.and_then(|source| self.rule_index.card_of(source.rule));
            return card.is_some_and(|card| self.mission().card(card).deck == Deck::Condition);
        }

        let held = scope.source.and_then(|source| source.held).filter(|_| attacking);
        held.is_none_or(|held| self.counts_in_attack(held, self.attack().and_then(|attack| attack.weapon)))
    }
}
