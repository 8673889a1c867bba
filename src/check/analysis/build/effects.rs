//! What each effect gives, and what its inner blocks need.

use super::irreversible::Branch;
use super::rules::is_target;
use super::{Builder, Member, Scope, UnsetFlag};
use crate::board::Gait;
use crate::check::analysis::prescan::HEROES;
use crate::check::analysis::terms::{Range, Term, TermId};
use crate::check::analysis::time::Delay;
use crate::check::analysis::{About, Fact, FigureGroupId, Gate, Mover, NamedArrival, Need, Quantity, Thing};
use crate::finding::Span;
use crate::model::{
    Adjustment, Alternative, Cond, Deployment, Dial, Effect, EffectKind, Extent, FigureEffect, Harm, LocalId, Noun,
    Prize, Recruits, Reward, RollEffect, SetEffect, Side, Slot, Things, Value, Verb,
};

impl Builder<'_> {
    pub(super) fn block(&mut self, block: &[Effect], outer: &Scope) {
        let mut scope = outer.clone();
        for effect in block {
            if let Some(limit) = self.uses_up(effect, outer) {
                scope.runs = self.terms.add(Term::Least(scope.runs, limit));
            }
        }

        for effect in block {
            self.effect(effect, &scope);
        }
    }

    /// How often a block can run, if this effect in it takes away what its interaction needs.
    fn uses_up(&self, effect: &Effect, scope: &Scope) -> Option<TermId> {
        match &effect.kind {
            EffectKind::Alter(
                things,
                SetEffect::Verb(Verb::Discard | Verb::Destroy | Verb::Remove) | SetEffect::Claim(_),
            ) => self.runs_until_targets_are_gone(things, scope),
            EffectKind::Change(Dial::Variable(slot), ..) => self.runs_until_flag_is_set(slot, scope),
            _ => None,
        }
    }

    fn runs_until_targets_are_gone(&self, removed: &Things, scope: &Scope) -> Option<TermId> {
        let target_count = scope.target_count?;
        let targets = scope.target.as_ref()?;

        let removes_target = is_target(removed) || {
            let certain = self.certain(removed);
            targets.iter().all(|target| certain.contains(&target.thing))
        };
        let may_return = targets
            .iter()
            .any(|target| self.prescan.may_return(self.mission, target.thing));
        (removes_target && !may_return).then_some(target_count)
    }

    fn runs_until_flag_is_set(&self, slot: &Slot, scope: &Scope) -> Option<TermId> {
        let flag = UnsetFlag {
            flag: slot.variable,
            is_per_target: slot.owner.is_some(),
        };
        let stays_set = !self.prescan.trends[slot.variable.index()].falls;
        if !(stays_set && slot.owner.as_ref().is_none_or(is_target) && scope.unset_flags.contains(&flag)) {
            return None;
        }
        if flag.is_per_target {
            scope.target_count
        } else {
            Some(self.once)
        }
    }

    fn effect(&mut self, effect: &Effect, scope: &Scope) {
        let span = effect.span;
        match &effect.kind {
            EffectKind::Reward(Reward::Gain(recipient, Prize::Card(card))) => self.gain_card(recipient, *card, scope),
            EffectKind::Say(_)
            | EffectKind::Reward(_)
            | EffectKind::ShowHand
            | EffectKind::ReadyCard(_)
            | EffectKind::TriggerAbility(_) => {}
            // Cancelling only takes away, and threat is taken to be plentiful.
            EffectKind::Cancel | EffectKind::Change(Dial::Threat | Dial::Round | Dial::CardTokens, ..) => {}
            // An army's cards are taken to be able to do all of this anyway.
            EffectKind::PlayerEffect(..) => {}
            // Active points are open to the Imperial player in every round anyway.
            EffectKind::OptionalDeployment(None) => {}
            EffectKind::EachPlayer(body) => {
                let both = self.terms.exactly(2);
                let inner = self.repeated(both, scope);
                self.block(body, &inner);
            }
            EffectKind::AddToHand(_) => self.graph.give(Fact::GroupsToBuy, scope.gate),
            EffectKind::Manual(_) => self.observations.manuals.push(scope.gate),
            EffectKind::Change(Dial::Variable(slot), adjustment, value) => {
                self.adjust(slot, *adjustment, value, span, scope)
            }
            EffectKind::Deploy(deployment) => self.deploy(deployment, span, scope),
            EffectKind::Reinforce(recruits, place) => self.reinforce(recruits, place.as_ref(), span, scope),
            EffectKind::OptionalDeployment(Some(place)) => {
                let places = self.destination(Some(place), scope);
                let site = self.site(span, self.graph.always, scope);
                self.buy_figures(&places, site);
            }
            EffectKind::Alter(things, set_effect) => self.alter(things, set_effect, span, scope),
            EffectKind::Direct(things, figure_effect) => self.figure_effect(things, figure_effect, span, scope),
            EffectKind::Place {
                things, count, place, ..
            } => self.put(things, *count, place, span, scope),
            EffectKind::Roll(_, body) | EffectKind::RollEffect(RollEffect::Afterwards(body)) => self.block(body, scope),
            EffectKind::RollEffect(_) => {}
            EffectKind::Choose(_, options) => {
                let branches = options.iter().map(|option| self.option(option, scope)).collect();
                self.note_branches(branches, scope);
            }
            EffectKind::May(_, option) => self.may(option, scope),
            EffectKind::Pick(_, things, local, body) => self.pick(things, *local, body, scope),
            EffectKind::ForEach(_, things, local, body) => self.for_each(things, *local, body, scope),
            EffectKind::If(branches, otherwise) => self.if_else(branches, otherwise, scope),
            EffectKind::Trigger(rule) => {
                let site = self.site(span, self.graph.always, scope);
                self.graph.give(Fact::Fires(*rule), site);
                self.terms.extend_total(self.calls[rule.index()], site, scope.runs);
            }
            EffectKind::Enact(_) if scope.in_card => {}
            EffectKind::Enact(rules) => {
                for &rule in rules {
                    self.rule(rule, scope);
                }
            }
            EffectKind::Redirect(things) => {
                self.alter(things, &SetEffect::Suffer(Value::Number(1), Harm::Damage), span, scope)
            }
        }
    }

    /// A campaign's flags and counters may start at any value.
    pub(super) fn recall_the_campaign(&mut self, scope: &Scope) {
        for (id, variable) in self.mission.campaign_variables() {
            if variable.is_flag {
                self.graph.give(Fact::Set(id, None), scope.gate);
            } else {
                let any = self.terms.add(Term::Fixed(Range::UNKNOWN));
                self.change(Quantity::Counter(id), Adjustment::Set, any, scope.gate, scope);
            }
        }
    }

    /// Changes a counter or a flag. Clearing a flag gives nothing, since every flag starts unset.
    fn adjust(&mut self, slot: &Slot, adjustment: Adjustment, value: &Value, span: Span, scope: &Scope) {
        if !self.mission.variable(slot.variable).is_flag {
            let site = self.site(span, self.graph.always, scope);
            let amount = self.term(value, scope);
            self.change(Quantity::Counter(slot.variable), adjustment, amount, site, scope);
        } else if !matches!(value, Value::Number(0)) {
            self.set_flag(slot, span, scope);
        }
    }

    fn set_flag(&mut self, slot: &Slot, span: Span, scope: &Scope) {
        for owner in self.owners(slot, scope) {
            let site = self.site(span, owner.inside, scope);
            self.graph.give(Fact::Set(slot.variable, Some(owner.thing)), site);
        }

        if slot.owner.is_none() {
            let site = self.site(span, self.graph.always, scope);
            self.graph.give(Fact::Set(slot.variable, None), site);
            self.note_set_flag(slot.variable, span, site, scope);
        }
    }

    fn deploy(&mut self, deployment: &Deployment, span: Span, scope: &Scope) {
        let places = self.destination(deployment.place.as_ref().or(deployment.leader.as_ref()), scope);
        let site = self.site(span, self.graph.always, scope);

        for group in self.prescan.recruited(&deployment.recruits) {
            let deployed = self.arrive(group, &places, site, span);
            self.graph.give(Fact::InPlay(Thing::Group(group)), deployed);
            self.observations.arrivals.push(NamedArrival {
                group,
                site,
                runs: scope.runs,
            });
        }
    }

    fn reinforce(&mut self, recruits: &Recruits, place: Option<&Things>, span: Span, scope: &Scope) {
        let places = self.destination(place, scope);
        let site = self.site(span, self.graph.always, scope);

        for group in self.prescan.reinforced(self.mission, recruits) {
            let in_play = self.graph.fact(Fact::InPlay(Thing::Group(group)));
            let when = self.graph.all([site, in_play]);
            self.arrive(group, &places, when, span);
        }
        if self.prescan.has_hand {
            self.buy_figures(&places, site);
        }
    }

    /// Lands a group, through a node that takes the blame if the group has nowhere to go.
    fn arrive(&mut self, group: FigureGroupId, places: &[Member], when: Need, span: Span) -> Need {
        let landed = self.land(group, places, when);
        let landed = self.graph.node(Gate::All, About::Landing(span), [landed]);
        self.graph.all([when, landed])
    }

    fn destination(&mut self, place: Option<&Things>, scope: &Scope) -> Vec<Member> {
        match place {
            Some(place) => self.members(place, scope, Extent::Known),
            None => self.active_points(),
        }
    }

    fn put(&mut self, things: &Things, count: Option<usize>, place: &Things, span: Span, scope: &Scope) {
        let places = self.destination(Some(place), scope);
        // A figure that is named can be brought from off the map.
        let extent = if matches!(things.noun, Noun::Figures(_)) {
            Extent::InPlay
        } else {
            Extent::All
        };

        let members = self.members(things, scope, extent);
        let runs = self.site(span, self.graph.always, scope);
        self.tally_placed(&members, count, runs, scope);

        for member in members {
            let site = self.site(span, member.inside, scope);
            match member.thing {
                Thing::Group(group) => {
                    let landed = self.land(group, &places, site);
                    self.graph.give(Fact::InPlay(member.thing), landed);
                    if matches!(things.noun, Noun::Group(_) | Noun::Cards(_)) {
                        self.observations.arrivals.push(NamedArrival {
                            group,
                            site,
                            runs: scope.runs,
                        });
                    }
                }
                Thing::Object(id) => self.put_down(id, &places, span, site),
                Thing::Tile(_) | Thing::Space(_) => {}
            }
        }
    }

    fn pick(&mut self, things: &Things, local: LocalId, body: &[Effect], scope: &Scope) {
        let members = self.members(things, scope, Extent::InPlay);
        self.block_over(&members, things.span, local, body, scope.clone());
    }

    fn for_each(&mut self, things: &Things, local: LocalId, body: &[Effect], scope: &Scope) {
        let members = self.members(things, scope, Extent::InPlay);
        let count = self.count(&members);
        let inner = self.repeated(count, scope);
        self.block_over(&members, things.span, local, body, inner);
    }

    /// Adds a block that runs only if the set has a member, which `local` then stands for.
    fn block_over(&mut self, members: &[Member], span: Span, local: LocalId, body: &[Effect], mut scope: Scope) {
        let exists = self.subject_exists(members, span);
        scope.gate = self.graph.all([scope.gate, exists]);
        self.bind_local(&mut scope, local, members);
        self.block(body, &scope);
    }

    /// The scope of a block that runs `count` times for each run of the one around it.
    fn repeated(&mut self, count: TermId, scope: &Scope) -> Scope {
        Scope {
            runs: self.terms.product(scope.runs, count),
            target_count: None,
            unset_flags: Vec::new(),
            ..scope.clone()
        }
    }

    fn figure_effect(&mut self, things: &Things, figure_effect: &FigureEffect, span: Span, scope: &Scope) {
        let members = self.members(things, scope, Extent::InPlay);
        let mut inner = if matches!(things.noun, Noun::Bound(_)) {
            scope.clone()
        } else {
            let count = self.count(&members);
            self.repeated(count, scope)
        };
        let anyone = self.any_member(&members);
        inner.gate = self.graph.all([scope.gate, anyone]);

        match figure_effect {
            FigureEffect::GainMovement(_)
            | FigureEffect::PerformMove
            | FigureEffect::Shift(..)
            | FigureEffect::PushTo(..) => {
                for member in members {
                    let site = self.site(span, member.inside, scope);
                    let spaces = match figure_effect {
                        FigureEffect::Shift(_, spaces) => self.term(spaces, scope),
                        _ => self.unlimited,
                    };
                    self.move_along(member.thing, spaces, site, scope);
                }
            }
            FigureEffect::PerformAttack(order) => {
                let site = self.site(span, anyone, scope);
                self.ordered_attack(&members, order.targets.as_ref(), site, scope);
                if order.controller.is_some() {
                    for side in Side::PLAYERS {
                        self.graph.give(Fact::Splash(side), site);
                    }
                }
                self.block(
                    &order.extras,
                    &Scope {
                        actor: None,
                        target: None,
                        target_count: None,
                        ..inner
                    },
                );
            }
            FigureEffect::Test(test) => {
                let mut branches = Vec::new();
                for (body, wording) in [(&test.pass, "the test is passed"), (&test.fail, "the test is failed")] {
                    let gate = self.graph.node(Gate::All, About::Branch(span), [inner.gate]);
                    self.block(body, &inner.behind(gate));
                    branches.push(Branch {
                        gate,
                        span: things.span,
                        wording: wording.to_owned(),
                    });
                }
                self.note_branches(branches, &inner);
            }
            FigureEffect::DrawSupply | FigureEffect::SearchSupply(_) => {
                self.graph.give(Fact::Splash(Side::Rebel), inner.gate)
            }
            FigureEffect::PerformInteraction => self.graph.give(Fact::HeroesSpedUp, inner.gate),
            FigureEffect::LoseOne(_)
            | FigureEffect::ScoutSupply
            | FigureEffect::PerformRest
            | FigureEffect::ExhaustClassCard
            | FigureEffect::ReadyClassCard => {}
        }
    }

    /// Gives the harm that only an ordered attack can do: it may be aimed at friends, or made by a neutral figure.
    fn ordered_attack(&mut self, attackers: &[Member], targets: Option<&Things>, site: Need, scope: &Scope) {
        if let Some(targets) = targets {
            for target in self.members(targets, scope, Extent::InPlay) {
                self.graph.give(Fact::Damaged(target.thing), site);
            }
        }

        let movers = self.by_mover(attackers);
        if movers.iter().any(|(mover, _)| mover.side() == Side::Neutral) {
            for side in Side::PLAYERS {
                self.graph.give(Fact::Splash(side), site);
            }
            if targets.is_none() {
                for id in self.prescan.group_ids() {
                    self.graph.give(Fact::Damaged(Thing::Group(id)), site);
                }
            }
        }
    }

    fn move_along(&mut self, thing: Thing, spaces: TermId, site: Need, scope: &Scope) {
        match thing {
            Thing::Group(HEROES) => self.graph.give(Fact::HeroesSpedUp, site),
            Thing::Group(group) => self
                .graph
                .give(Fact::Travels(self.prescan.group(group).mover(), Gait::Walking), site),
            Thing::Object(id) => {
                self.graph.give(Fact::Shifted(id), site);
                self.change(Quantity::Travel(id), Adjustment::Increase, spaces, site, scope);
                for space in self.spaces_of(thing) {
                    let start = self.reach(Mover::Tokens, space);
                    self.graph.link(site, start, Delay::None);
                }
            }
            Thing::Tile(_) | Thing::Space(_) => {}
        }
    }

    fn if_else(&mut self, branches: &[(Cond, Vec<Effect>)], otherwise: &[Effect], scope: &Scope) {
        let mut reached = scope.gate;
        for (cond, body) in branches {
            let holds = self.condition(cond, true, scope);
            let fails = self.condition(cond, false, scope);
            let gate = self.graph.node(Gate::All, About::Branch(cond.span), [reached, holds]);
            self.block(body, &scope.behind(gate));
            reached = self.graph.node(Gate::All, About::Binding, [reached, fails]);
        }
        self.block(otherwise, &scope.behind(reached));
    }

    fn option(&mut self, option: &Alternative, scope: &Scope) -> Branch {
        let needs = [
            scope.gate,
            self.guard(option.guard.as_ref(), scope),
            self.can_pay(&option.costs, option.head, scope),
        ];
        let gate = self.graph.node(Gate::All, About::Branch(option.head), needs);

        // A nested rule can be put in force again, with its `once` options fresh.
        let is_once = option.once.is_some() && scope.rule.is_some_and(|rule| !self.mission.rule(rule).nested);
        let runs = if is_once { self.once } else { scope.runs };
        self.pay(&option.costs, gate);
        self.block(
            &option.body,
            &Scope {
                gate,
                runs,
                ..scope.clone()
            },
        );
        Branch {
            gate,
            span: option.head,
            wording: format!("\"{}\" is chosen", option.label),
        }
    }

    fn may(&mut self, option: &Alternative, scope: &Scope) {
        let declined = Branch {
            gate: self.graph.node(Gate::All, About::Branch(option.head), [scope.gate]),
            span: option.head,
            wording: format!("\"{}\" is declined", option.label),
        };
        let taken = self.option(option, scope);
        self.note_branches(vec![taken, declined], scope);
    }
}
