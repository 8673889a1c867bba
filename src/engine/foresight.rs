//! What a player can work out by reading the rules and cards, without changing anything.

use super::rules::interest::Topic;
use super::{Choice, FigureId, Game, HeldId, RuleKey, Scope, Source, Thing, ThingList, Whereabouts};
use super::{Decision, GroupId, Outcome, Question, Status, Zone};
use crate::board::Arrangement;
use crate::ids::Bits;
use crate::model::{Alternative, Keyword, Modifier, Noun, Recruits, RuleId, Side, VariableId};
use crate::model::{
    Ban, Bonus, Deed, Effect, EffectKind, Extent, ModifierKind, ObjectId, Role, RollEffect, Symbols, Things, Timing,
};
use smallvec::SmallVec;
use std::borrow::Cow;

impl<'t> Game<'t> {
    fn source_for(&self, key: RuleKey) -> Source {
        self.in_force
            .lasting()
            .iter()
            .map(|lasting| lasting.source)
            .find(|source| source.rule == key)
            .unwrap_or(Source::plain(key))
    }

    pub(crate) fn is_enacted(&self, key: RuleKey) -> bool {
        self.source_for(key).enactment.is_some()
    }

    pub(crate) fn scope_for(&self, key: RuleKey) -> Scope {
        self.scope_of(self.source_for(key))
    }

    pub(crate) fn has_use_left(&self, key: RuleKey, scope: &Scope) -> bool {
        self.within_limit(self.source_for(key), scope)
    }

    /// Whether a mission's rule can never fire again.
    pub(crate) fn is_spent(&self, key: RuleKey) -> bool {
        self.rule_index.rule(key).quota().is_some_and(|(_, per)| per.is_empty())
            && !self.has_use_left(key, &self.scope_for(key))
    }

    pub(crate) fn carrier(&self, object: ObjectId) -> Option<FigureId> {
        if let Whereabouts::Carried(carrier) = self.pieces[object].whereabouts {
            Some(carrier)
        } else {
            None
        }
    }

    /// Everything that a set's noun names, wherever it is and whatever the filters say.
    pub(crate) fn candidates(&self, things: &Things, scope: &Scope) -> ThingList {
        let mut list = ThingList::new();
        if let Noun::Union(parts) = &things.noun {
            for thing in parts.iter().flat_map(|part| self.candidates(part, scope)) {
                if !list.contains(&thing) {
                    list.push(thing);
                }
            }
            return list;
        }

        self.gather(&things.noun, scope, Extent::All, &mut list);
        // A card in the Imperial hand may never be played, so it counts only if it is asked for by name.
        if matches!(things.noun, Noun::Figures(_)) {
            let is_in_hand =
                |id: FigureId| matches!(self.group(self.figure(id).group).zone, Zone::Hand | Zone::Wave(_));
            list.retain(|thing| {
                !thing
                    .figure()
                    .is_some_and(|id| self.figure(id).status == Status::Reserve && is_in_hand(id))
            });
        }
        list
    }

    pub(crate) fn is_named_by(&self, things: &Things, thing: Thing, scope: &Scope) -> bool {
        match &things.noun {
            Noun::Bound(_) | Noun::Union(_) => self.candidates(things, scope).contains(&thing),
            noun => self.names(noun, thing),
        }
    }

    pub(crate) fn is_within_extent(&self, thing: Thing, extent: Extent) -> bool {
        self.is_present(thing, extent)
    }

    pub(crate) fn is_recruited_by(&self, group: GroupId, recruits: &Recruits) -> bool {
        self.is_among(group, recruits)
    }

    pub(crate) fn is_trigger_spent(&self, key: RuleKey, trigger: usize) -> bool {
        self.in_force.spent_triggers_of(self.source_for(key)) >> trigger.min(63) & 1 == 1
    }

    pub(crate) fn is_option_spent(&self, option: &Alternative, scope: &Scope) -> bool {
        self.once_key(option, scope)
            .is_some_and(|key| self.in_force.options_taken().contains(&key))
    }

    /// Who may pick the token up, if the mission has made it retrievable.
    pub(crate) fn retrievers_of(&self, object: ObjectId) -> Option<(&'t Things, Scope)> {
        let mut entries = self.in_force.retrievables().iter();
        entries
            .find(|entry| entry.objects.contains(&object.into()))
            .map(|entry| (entry.by, entry.scope))
    }

    /// Who may attack the thing, if the mission has named the attackers.
    pub(crate) fn attackers_of(&self, thing: Thing) -> Option<(&'t Things, Scope)> {
        let entry = self.in_force.attackable(thing)?;
        Some((entry.by?, entry.scope))
    }

    /// Whether any of the mission's own standing rules can forbid an attack or change one.
    pub(crate) fn mission_may_hinder_attacks(&self) -> bool {
        [Topic::Attacking, Topic::Seeing]
            .into_iter()
            .any(|topic| self.rule_index.own.summary.own.topics.has(topic))
    }

    /// The mission's own bans and bonuses that hold for the thing now.
    pub(crate) fn mission_modifiers_on(&self, thing: Thing) -> Vec<(&'t Modifier, Scope)> {
        let mut found = Vec::new();
        for topic in [
            Topic::Moving,
            Topic::Attacking,
            Topic::OtherBans,
            Topic::Seeing,
            Topic::Rolls,
            Topic::Stats,
        ] {
            self.gather_mission_modifiers(topic, &mut found);
        }
        found.retain(|(modifier, scope)| self.includes(&modifier.subject, thing, scope, Extent::All));
        found
    }

    /// The terrain that the mission's own rules have put down for this figure.
    pub(crate) fn mission_terrain_for(&self, walker: Option<FigureId>) -> Vec<(&'t Modifier, Scope)> {
        let mut found = Vec::new();
        self.gather_mission_modifiers(Topic::Terrain, &mut found);
        found.retain(|(modifier, scope)| match &modifier.kind {
            ModifierKind::Terrain(_, Some(walkers)) => {
                walker.is_some_and(|id| self.includes(walkers, id.into(), scope, Extent::All))
            }
            kind => matches!(kind, ModifierKind::Terrain(..)),
        });
        found
    }

    fn gather_mission_modifiers(&self, topic: Topic, found: &mut Vec<(&'t Modifier, Scope)>) {
        self.each_modifier(topic, None, |modifier, scope| {
            let is_the_missions = scope
                .source
                .is_some_and(|source| self.rule_index.card_of(source.rule).is_none());
            let is_listed = found
                .iter()
                .any(|(other, its)| std::ptr::eq(*other, modifier) && its.locals == scope.locals);
            if is_the_missions && !is_listed {
                found.push((modifier, *scope));
            }
        });
    }

    /// The `until` of the `from now on` that put one of the mission's rules in force.
    pub(crate) fn rule_that_ends(&self, source: Source) -> Option<RuleId> {
        source.enactment?;
        let mut fellows = self
            .in_force
            .lasting()
            .iter()
            .filter(|lasting| lasting.source.enactment == source.enactment);
        let until = fellows.find(|lasting| matches!(self.rule_index.rule(lasting.source.rule).role, Role::Until))?;
        Some(RuleId::new(until.source.rule.index()))
    }

    pub(crate) fn arrangement_seen_by(&self, walker: Option<FigureId>) -> Arrangement {
        self.arrangement_for(walker)
            .unwrap_or_else(|| self.arrangement().clone())
    }

    /// Whether this is a view that has only a guess at the counter or flag.
    pub(crate) fn is_guessed(&self, variable: VariableId) -> bool {
        self.viewer.is_some() && self.rule_index.secrecy.variables.contains(&variable)
    }

    pub(crate) fn is_yet_to_act(&self, id: FigureId) -> bool {
        let figure = self.figure(id);
        !figure.activated && self.group(figure.group).tokens > 0
    }

    /// Whether the figure moves over the plain map: it is neither Mobile nor Massive, and no rule may change the map
    /// for it.
    pub(crate) fn walks_as_usual(&self, id: FigureId) -> bool {
        !self.may_see_otherwise(Some(id))
            && !self
                .keywords(id)
                .overlaps(Bits::of(&[Keyword::Mobile, Keyword::Massive]))
    }

    /// Whether the pending decision is a player's own move, with no rule half done.
    pub(crate) fn is_between_rules(&self) -> bool {
        self.decision()
            .is_none_or(|it| matches!(it.question, Question::Turn(_) | Question::Activate | Question::Deploy))
    }

    /// Every counter and flag, with whose it is and its value.
    pub(crate) fn counter_values(&self) -> impl Iterator<Item = (VariableId, Option<Thing>, i32)> {
        let shared = (0..self.mission().variables.len())
            .map(VariableId::new)
            .map(|id| (id, None, self.variable(id, None)));
        shared.chain(
            self.counters
                .per_thing()
                .iter()
                .map(|&(id, owner, value)| (id, Some(owner), value)),
        )
    }

    /// The round in which the game would end if both sides only declined and passed, and who would win. This finds a
    /// mission's time limit however the mission words it.
    pub(crate) fn end_if_idle(&self, most_rounds: i32) -> Option<(i32, Option<Side>)> {
        let mut game = self.with_other_dice(0);
        game.journal = None;
        let skips_turns =
            !self.mission_listens_for(Timing::Activates) && !self.mission_listens_for(Timing::EndsActivation);

        while let Some(&Decision { question, .. }) = game.decision() {
            if game.round() > self.round() + most_rounds {
                return None;
            }
            match question {
                Question::Activate if skips_turns => game.skip_the_activations(),
                Question::Turn(_) => game.apply(Choice::Done).ok()?,
                _ => game.apply(*game.resolving.offers().last()?).ok()?,
            }
        }
        matches!(game.outcome()?, Outcome::Ending(_)).then(|| (game.round(), game.winner()))
    }

    pub(crate) fn mission_listens_for(&self, timing: Timing) -> bool {
        self.rule_index.own.summary.own.timings.has(timing)
    }

    fn skip_the_activations(&mut self) {
        for group in self.group_ids() {
            self.group_mut(group).tokens = 0;
        }
        self.resolving.clear_pending();
        self.resume();
    }

    /// The bonuses that an attack would have for certain: the standing ones, and what conditions always apply.
    /// With one party left out, they are what the other has against anyone.
    pub(crate) fn foreseeable_bonuses(
        &self,
        attacker: Option<FigureId>,
        target: Option<Thing>,
        weapon: Option<HeldId>,
    ) -> (SmallVec<[Cow<'t, Bonus>; 12]>, Symbols) {
        let (mut bonuses, blocks) = self.opening_bonuses(attacker, target, weapon);
        for bearer in [attacker, target.and_then(Thing::figure)].into_iter().flatten() {
            let cards = self
                .figure(bearer)
                .conditions
                .positions()
                .map(|index| self.mission().catalog.conditions[index].card);
            for &key in cards.flat_map(|card| &self.rule_index.info(card).rules) {
                let rule = self.rule_index.rule(key);
                let source = Source {
                    bearer: Some(bearer),
                    ..Source::plain(key)
                };
                if rule.guard.is_none()
                    && [Timing::Pool, Timing::Modify]
                        .into_iter()
                        .any(|step| self.meets_attack(source, step, attacker, target))
                {
                    for effect in &rule.body {
                        if let EffectKind::RollEffect(RollEffect::Apply(applied)) = &effect.kind {
                            bonuses.extend(applied.iter().map(|bonus| self.sized(bonus, &self.scope_of(source))));
                        }
                    }
                }
            }
        }
        (bonuses, blocks)
    }

    /// If the block begins with a move that must be made at once: what moves, and the choices that it would have.
    pub(crate) fn foreseeable_move(&self, block: &[Effect], scope: &Scope) -> Option<(Thing, Vec<Choice>)> {
        let EffectKind::Direct(things, figure_effect) = &block.first()?.kind else {
            return None;
        };
        let thing = self
            .select(things, scope)
            .into_iter()
            .find(|&thing| self.in_play(thing))?;
        let journey = self
            .journey_for(thing, figure_effect, scope)
            .filter(|&journey| !self.can_wait(journey, scope))?;
        let mut choices = Vec::with_capacity(64);
        self.destinations(thing, journey.budget, journey.pace, &mut choices);
        choices.push(Choice::Done);
        Some((thing, choices))
    }

    /// Whether the figure's own card can bar it from attacking, as it does one that must stand still to fire.
    pub(crate) fn is_rooted_by_attacking(&self, id: FigureId) -> bool {
        let bans_attacking =
            |modifier: &Modifier| matches!(modifier.kind, ModifierKind::Cannot(Ban::Deed(Deed::Attack)));

        self.rule_index.info(self.figure(id).card).rules.iter().any(|&key| {
            let rule = self.rule_index.rule(key);
            let Role::Standing { modifiers, .. } = &rule.role else {
                return false;
            };
            let depends_on_moving = rule.guard.as_ref().is_some_and(|guard| guard.is_spatial());
            depends_on_moving && modifiers.iter().any(bans_attacking)
        })
    }
}
