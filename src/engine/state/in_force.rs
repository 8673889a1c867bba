//! What rules have left behind: bonuses, lasting rules, and the record of what has fired and been used.

use super::by_rule::ByRule;
use crate::engine::rules::costs::Use;
use crate::engine::rules::watches::Watch;
use crate::engine::secrets::secrecy::Secrecy;
use crate::engine::{RuleKey, Scope, Source, Thing, ThingList};
use crate::model::{Bonus, CardId, Defense, OnceId, Period, RuleId, Things};
use std::borrow::Cow;

/// What the effect `grant` gave.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Grant<'t> {
    pub to: Thing,
    pub bonus: &'t Bonus,
    /// What the value of a scaled bonus came to when it was granted.
    pub value: i32,
}

/// What `make … attackable` gave.
#[derive(Clone, Debug)]
pub(in crate::engine) struct Attackable<'t> {
    pub thing: Thing,
    pub by: Option<&'t Things>,
    pub scope: Scope,
    pub health: i16,
    /// The damage on an energy shield. Figures and objects keep their own.
    pub shield_damage: i16,
    pub defense: &'t Defense,
}

/// What `make … retrievable` gave.
#[derive(Clone, Debug)]
pub(in crate::engine) struct Retrievable<'t> {
    /// The objects that can be picked up. `limit` counts them together.
    pub objects: ThingList,
    pub by: &'t Things,
    pub scope: Scope,
    pub limit: Option<usize>,
}

/// A rule that `next time` or `from now on` has put in force.
#[derive(Clone, Debug)]
pub(in crate::engine) struct Lasting {
    pub source: Source,
    pub scope: Scope,
}

/// An `option … once`, and the card that it is on.
type OnceKey = (Option<CardId>, OnceId);

#[derive(Clone, Debug, Default)]
pub(in crate::engine) struct InForce<'t> {
    grants: Vec<Grant<'t>>,
    attackables: Vec<Attackable<'t>>,
    /// The first entry that applies to a figure and an object is the one that counts.
    retrievables: Vec<Retrievable<'t>>,
    /// The lasting rules, in order of enactment.
    lasting: Vec<Lasting>,
    /// How often `next time` or `from now on` has run. It numbers the lasting rules.
    enactments: u32,
    watches: Vec<Watch>,

    /// How often each of the mission's rules has fired.
    fired: Vec<u32>,
    uses: ByRule<Use>,
    options_taken: Vec<OnceKey>,
    /// One bit for each `first` trigger of the rule that has been met.
    spent_triggers: ByRule<(Source, u64)>,
}

impl<'t> InForce<'t> {
    pub(in crate::engine) fn new(mission_rules: usize) -> Self {
        Self {
            fired: vec![0; mission_rules],
            ..Self::default()
        }
    }

    #[inline]
    pub(in crate::engine) fn grants(&self) -> &[Grant<'t>] {
        &self.grants
    }

    #[inline]
    pub(in crate::engine) fn granted_to(&self, thing: Thing) -> impl Iterator<Item = Cow<'t, Bonus>> {
        self.grants
            .iter()
            .filter(move |grant| grant.to == thing)
            .map(|grant| grant.bonus.sized(|_| grant.value))
    }

    pub(in crate::engine) fn grant(&mut self, grant: Grant<'t>) {
        self.grants.push(grant);
    }

    #[inline]
    pub(in crate::engine) fn attackables(&self) -> &[Attackable<'t>] {
        &self.attackables
    }

    #[inline]
    pub(in crate::engine) fn attackable(&self, thing: Thing) -> Option<&Attackable<'t>> {
        self.attackables.iter().find(|entry| entry.thing == thing)
    }

    pub(in crate::engine) fn attackable_mut(&mut self, thing: Thing) -> Option<&mut Attackable<'t>> {
        self.attackables.iter_mut().find(|entry| entry.thing == thing)
    }

    pub(in crate::engine) fn add_attackable(&mut self, attackable: Attackable<'t>) {
        self.attackables.push(attackable);
    }

    pub(in crate::engine) fn replace_attackable(&mut self, mut attackable: Attackable<'t>) {
        attackable.shield_damage = self.attackable(attackable.thing).map_or(0, |old| old.shield_damage);
        self.attackables.retain(|entry| entry.thing != attackable.thing);
        self.add_attackable(attackable);
    }

    #[inline]
    pub(in crate::engine) fn retrievables(&self) -> &[Retrievable<'t>] {
        &self.retrievables
    }

    /// Adds an entry that gives way to the existing entries.
    pub(in crate::engine) fn add_retrievable(&mut self, retrievable: Retrievable<'t>) {
        self.retrievables.push(retrievable);
    }

    /// Adds an entry that takes precedence over the existing entries.
    pub(in crate::engine) fn override_retrievable(&mut self, retrievable: Retrievable<'t>) {
        self.retrievables.insert(0, retrievable);
    }

    #[inline]
    pub(in crate::engine) fn lasting(&self) -> &[Lasting] {
        &self.lasting
    }

    pub(in crate::engine) fn find_lasting(&self, source: Source) -> Option<&Lasting> {
        let first = self
            .lasting
            .partition_point(|lasting| lasting.source.enactment < source.enactment);
        self.lasting[first..]
            .iter()
            .take_while(|lasting| lasting.source.enactment == source.enactment)
            .find(|lasting| lasting.source == source)
    }

    pub(in crate::engine) fn add_lasting(&mut self, lasting: Lasting) {
        let place = self
            .lasting
            .partition_point(|other| other.source.enactment <= lasting.source.enactment);
        self.lasting.insert(place, lasting);
    }

    pub(in crate::engine) fn enactments(&self) -> u32 {
        self.enactments
    }

    pub(in crate::engine) fn set_enactments(&mut self, enactments: u32) {
        self.enactments = enactments;
    }

    /// Ends all the rules that one `next time` or `from now on` put in force.
    pub(in crate::engine) fn repeal(&mut self, enactment: Option<u32>) {
        self.lasting.retain(|lasting| lasting.source.enactment != enactment);
        self.watches.retain(|watch| watch.source.enactment != enactment);
    }

    #[inline]
    pub(in crate::engine) fn watches(&self) -> &[Watch] {
        &self.watches
    }

    pub(in crate::engine) fn add_watch(&mut self, watch: Watch) {
        self.watches.push(watch);
    }

    /// Lends the watches out, to be brought up to date from the rest of the game.
    #[inline]
    pub(in crate::engine) fn take_watches(&mut self) -> Vec<Watch> {
        std::mem::take(&mut self.watches)
    }

    #[inline]
    pub(in crate::engine) fn return_watches(&mut self, watches: Vec<Watch>) {
        self.watches = watches;
    }

    #[inline]
    pub(in crate::engine) fn fired(&self) -> &[u32] {
        &self.fired
    }

    pub(in crate::engine) fn set_fired(&mut self, rule: RuleId, times: u32) {
        self.fired[rule.index()] = times;
    }

    /// Counts a firing of one of the mission's rules. Returns `false`, and counts nothing, for a card's rule.
    #[inline]
    pub(in crate::engine) fn count_firing(&mut self, rule: RuleKey) -> bool {
        let Some(count) = self.fired.get_mut(rule.index()) else {
            return false;
        };
        *count += 1;
        true
    }

    pub(in crate::engine) fn uses(&self) -> Vec<Use> {
        self.uses.oldest_first()
    }

    #[inline]
    pub(in crate::engine) fn times_used(&self, this: Use) -> usize {
        self.uses.of(this.rule).filter(|&&used| used == this).count()
    }

    #[inline]
    pub(in crate::engine) fn add_use(&mut self, used: Use) {
        self.uses.add(used.rule, used);
    }

    pub(in crate::engine) fn forget_uses(&mut self, period: Period) {
        self.uses.retain(|used| !used.per.has(period));
    }

    pub(in crate::engine) fn forget_all_uses(&mut self) {
        self.uses.clear();
    }

    #[inline]
    pub(in crate::engine) fn options_taken(&self) -> &[OnceKey] {
        &self.options_taken
    }

    pub(in crate::engine) fn take_option(&mut self, option: OnceKey) {
        self.options_taken.push(option);
    }

    pub(in crate::engine) fn spent_triggers(&self) -> Vec<(Source, u64)> {
        self.spent_triggers.oldest_first()
    }

    #[inline]
    pub(in crate::engine) fn spent_triggers_of(&self, source: Source) -> u64 {
        let own = self
            .spent_triggers
            .of(source.rule)
            .filter(|&&(spender, _)| spender == source);
        own.fold(0, |spent, &(_, triggers)| spent | triggers)
    }

    pub(in crate::engine) fn spend_triggers(&mut self, source: Source, triggers: u64) {
        self.spent_triggers.add(source.rule, (source, triggers));
    }

    /// Keeps only the options taken on cards.
    pub(in crate::engine) fn forget_mission_options(&mut self) {
        self.options_taken.retain(|(card, _)| card.is_some());
    }

    /// Forgets all about the rules that fire unannounced, and those that a secret rule has put in force.
    pub(in crate::engine) fn forget_secret_rules(&mut self, secrecy: &Secrecy) {
        for rule in secrecy.unannounced_rules() {
            self.fired[rule.index()] = 0;
        }

        self.uses.retain(|used| !secrecy.is_unannounced(used.rule));
        self.spent_triggers
            .retain(|(source, _)| !secrecy.is_unannounced(source.rule));
        self.lasting.retain(|lasting| !secrecy.is_secret(lasting.source.rule));
        self.watches
            .retain(|watch| watch.source.enactment.is_none() || !secrecy.is_secret(watch.source.rule));
    }

    /// Forgets the grants, and the attackable and retrievable entries, of every thing that `keep` rejects.
    pub(in crate::engine) fn retain_things(&mut self, keep: impl Fn(Thing) -> bool) {
        self.grants.retain(|grant| keep(grant.to));
        self.attackables.retain(|entry| keep(entry.thing));
        for entry in &mut self.retrievables {
            entry.objects.retain(|thing| keep(*thing));
        }
    }
}
