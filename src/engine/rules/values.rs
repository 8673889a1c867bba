//! What values and conditions come to right now.

use super::inputs::Input;
use crate::engine::{FigureId, Game, Report, Scope, Stall, Thing, ThingList};
use crate::model::{
    AttackFact, Attribute, Claim, Colour, Cond, CondKind, Extent, Gauge, Label, Noun, Operator, Property, Quantifier,
    Range, Slot, Stat, Symbol, Symbols, Text, TextPart, Value, VariableId,
};

impl Game<'_> {
    pub(crate) fn value(&self, value: &Value, scope: &Scope) -> i32 {
        match value {
            Value::Number(number) => *number,
            Value::Gauge(gauge) => self.gauge(*gauge, scope),
            Value::Count(things) => self.select(things, scope).len() as i32,
            Value::Variable(slot) => self.owners(slot, scope).fold(0, |sum, owner| {
                self.work_out(sum, Operator::Add, self.variable(slot.variable, owner))
            }),
            Value::Tokens(kinds, things) => {
                let holders = self.select(things, scope).into_iter();
                holders.map(|holder| self.tokens.count(holder, *kinds)).sum()
            }
            Value::Ledger(ledger, seat) => self.ledger(*ledger, *seat, scope).unwrap_or(0),
            Value::Property(Property::Groups, things) => {
                let members = self.select(things, scope);
                self.groups()
                    .iter()
                    .filter(|group| group.figures.iter().any(|&id| members.contains(&id.into())))
                    .count() as i32
            }
            Value::Property(property, things) => self
                .select(things, scope)
                .into_iter()
                .map(|thing| self.property(*property, thing))
                .sum(),
            // Reach bears on the declaration, so it counts before the other bonuses are gathered.
            Value::OfAttack(Symbol::Reach) => self.attack_roll().zip(self.attack()).map_or(0, |(roll, attack)| {
                self.reach(roll.roller, attack.weapon)
                    .max(roll.bonus[Symbol::Reach].into())
            }),
            Value::OfAttack(symbol) => self.attack_roll().map_or(0, |roll| self.total(roll)[*symbol].into()),
            Value::AttackDice(colour) => self.attack_roll().map_or(0, |roll| roll.count_of(*colour) as i32),
            Value::Chain(first, rest) => rest.iter().fold(self.value(first, scope), |left, (operator, right)| {
                self.work_out(left, *operator, self.value(right, scope))
            }),
        }
    }

    /// Applies an operator. An overflow, or a division by 0, stops the game.
    pub(in crate::engine) fn work_out(&self, left: i32, operator: Operator, right: i32) -> i32 {
        operator.apply(left, right).unwrap_or_else(|| {
            self.progress.give_up(Stall::Arithmetic);
            0
        })
    }

    /// A value as a number of points, spaces or tokens, which is never negative.
    pub(crate) fn amount(&self, value: &Value, scope: &Scope) -> i16 {
        self.value(value, scope).clamp(0, i16::MAX.into()) as i16
    }

    fn gauge(&self, gauge: Gauge, scope: &Scope) -> i32 {
        match gauge {
            Gauge::Round => self.dials.round,
            Gauge::Threat => self.dials.threat,
            Gauge::ThreatLevel => self.lineup.threat_level,
            Gauge::SideMission => matches!(
                self.mission().kind,
                crate::model::MissionKind::Side | crate::model::MissionKind::Agenda
            )
            .into(),
            Gauge::HeroCount => self.lineup.heroes.len() as i32,
            Gauge::RolledDamage => scope.rolled[Scope::DAMAGE].into(),
            Gauge::RolledSurges => scope.rolled[Scope::SURGES].into(),
            Gauge::RolledBlocks => scope.rolled[Scope::BLOCKS].into(),
            Gauge::RolledSuccesses => scope.rolled[Scope::SUCCESSES].into(),
            Gauge::DamageDealt => self.attack().map_or(0, |attack| attack.dealt.into()),
            Gauge::DamageSuffered => scope.suffered.into(),
            Gauge::Distance => self.attack().map_or(0, |attack| attack.distance.into()),
            Gauge::Blanks => {
                let dice = self
                    .attack_roll()
                    .into_iter()
                    .filter(|roll| roll.rolled)
                    .flat_map(|roll| &roll.dice);
                dice.filter(|die| die.face.colour.defends() && self.symbols(die.face) == Symbols::default())
                    .count() as i32
            }
            Gauge::DefenseBlocks => {
                let dice = self
                    .attack_roll()
                    .filter(|roll| roll.rolled)
                    .into_iter()
                    .flat_map(|roll| &roll.dice);
                dice.map(|die| i32::from(self.symbols(die.face)[Symbol::Block])).sum()
            }
            Gauge::CommandPoints => self.command_points().unwrap_or(0),
            Gauge::CardTokens => scope
                .source
                .and_then(|source| source.held)
                .map_or(0, |held| self.pieces[held].tokens.into()),
        }
    }

    pub(crate) fn property(&self, property: Property, thing: Thing) -> i32 {
        let turn = self
            .activation
            .as_ref()
            .filter(|turn| Thing::Figure(turn.figure) == thing);
        let stat = |stat| thing.figure().map_or(0, |figure| self.stat(figure, stat));
        let defense = |colour| self.defense_dice(thing).iter().filter(|&&die| die == colour).count() as i16;

        i32::from(match (property, thing) {
            (Property::Damage, _) => self.damage(thing),
            (Property::Strain, Thing::Figure(id)) => self.figure(id).strain,
            (Property::Strain, _) => self.banked_on(thing),
            (Property::Health, _) => self.health(thing).unwrap_or(0),
            (Property::Speed, _) => stat(Stat::Speed),
            (Property::Endurance, _) => stat(Stat::Endurance),
            (Property::Cost, _) => stat(Stat::Cost),
            (Property::Reinforcement, _) => stat(Stat::Reinforcement),
            (Property::BlackDice, _) => defense(Colour::Black),
            (Property::WhiteDice, _) => defense(Colour::White),
            (Property::FigureCost, _) => thing.figure().map_or(0, |id| self.figure_cost(id)),
            (Property::Groups, _) => thing.figure().is_some().into(),
            (Property::ActivationTokens, _) => thing.figure().map_or(0, |figure| self.activation_tokens(figure).into()),
            (Property::TurnsTaken, _) => thing.figure().is_some_and(|id| self.figure(id).activated).into(),
            (Property::TokensSpent, _) => {
                let spent = |id| {
                    self.attack()
                        .is_some_and(|attack| attack.token_spenders.contains(&Some(id)))
                };
                thing.figure().is_some_and(spent).into()
            }
            (Property::ActivationsTaken, _) => thing
                .figure()
                .map_or(0, |id| self.group(self.figure(id).group).activations_taken.into()),
            (Property::InsightDice, _) => thing.figure().map_or(0, |id| {
                let dice = self.attribute_dice(id, Attribute::Insight).iter();
                dice.filter(|&&colour| colour != Colour::Red).count() as i16
            }),
            (Property::MeleeWeapons, _) => thing.figure().map_or(0, |id| {
                let aims = self.weapons(id).into_iter().filter_map(|weapon| self.aim(id, weapon));
                aims.filter(|aim| aim.range == Range::Melee).count() as i16
            }),
            (Property::AttacksMade, _) => turn.map_or(0, |turn| turn.attacks_made.into()),
            (Property::MovesMade, _) => turn.map_or(0, |turn| turn.moves_made.into()),
            (Property::RestsTaken, _) => turn.map_or(0, |turn| turn.rests_taken.into()),
            (Property::GroupSize, _) => thing
                .figure()
                .map_or(0, |id| self.rule_index.profile(self.figure(id).card).figures.into()),
            (Property::SpacesMoved, _) => return turn.map_or(0, |turn| turn.spaces_moved.into()),
        })
    }

    pub(crate) fn banked_on(&self, thing: Thing) -> i16 {
        self.counters.banked_on(thing)
    }

    /// The things whose counters or flags a slot means. A named thing keeps its values after it leaves play.
    pub(crate) fn owners(&self, slot: &Slot, scope: &Scope) -> impl Iterator<Item = Option<Thing>> + use<> {
        let things = slot.owner.as_ref().map(|owner| {
            let extent = if matches!(owner.noun, Noun::Figures(_)) {
                Extent::Departed
            } else {
                Extent::All
            };
            self.select_within(owner, scope, extent)
        });

        // A slot with no owner means the one value that the mission keeps.
        let shared = slot.owner.is_none().then_some(None);
        shared.into_iter().chain(things.into_iter().flatten().map(Some))
    }

    pub(crate) fn variable(&self, variable: VariableId, owner: Option<Thing>) -> i32 {
        self.counters.get(variable, owner)
    }

    pub(in crate::engine) fn set_variable(&mut self, variable: VariableId, owner: Option<Thing>, now: i32) {
        if self.variable(variable, owner) == now {
            return;
        }
        self.counters.set(variable, owner, now);
        self.unsettled
            .note_change_to(match self.mission().variable(variable).per {
                Some(_) => Input::Table,
                None => Input::Variable(variable),
            });
        self.report(|_| Report::Variable { variable, owner, now });
    }

    pub(crate) fn counters_in(&self, text: &Text) -> Vec<i32> {
        let value = |part: &TextPart| match part {
            TextPart::Counter(id) => Some(self.variable(*id, None)),
            _ => None,
        };
        text.0.iter().filter_map(value).collect()
    }

    #[inline]
    pub(crate) fn allows(&self, guard: Option<&Cond>, scope: &Scope) -> bool {
        guard.is_none_or(|guard| self.holds(guard, scope))
    }

    pub(crate) fn holds(&self, cond: &Cond, scope: &Scope) -> bool {
        match &cond.kind {
            CondKind::Claim(claim) => self.claim_holds(claim, scope),
            CondKind::Compare(a, comparison, b) => comparison.holds(self.value(a, scope), self.value(b, scope)),
            CondKind::Flag(slot) => {
                let mut flags = self
                    .owners(slot, scope)
                    .map(|owner| self.variable(slot.variable, owner) != 0)
                    .peekable();
                flags.peek().is_some() && flags.all(|set| set)
            }
            CondKind::Fired(id, times) => {
                let fired = self.fired()[id.index()];
                times.map_or(fired > 0, |times| i64::from(fired) == i64::from(times))
            }
            CondKind::Has(things, label) => self
                .select(things, scope)
                .iter()
                .filter_map(|thing| thing.figure())
                .any(|id| self.has(id, *label)),
            CondKind::Attack(fact) => self.attack_is(fact),
            CondKind::Not(inner) => !self.holds(inner, scope),
            CondKind::And(parts) => parts.iter().all(|part| self.holds(part, scope)),
            CondKind::Or(parts) => parts.iter().any(|part| self.holds(part, scope)),
        }
    }

    /// The things that a claim is about, and then those of them for which the claim is true.
    pub(crate) fn witnesses(&self, claim: &Claim, scope: &Scope) -> (ThingList, ThingList) {
        let all = self.select_within(&claim.things, scope, claim.extent());
        let mut passing = all.clone();
        if let Some(test) = &claim.test {
            self.retain(
                &mut passing,
                test,
                scope,
                self.uses_last_places(&claim.things, claim.extent()),
            );
        }
        if claim.negated {
            passing = all.iter().copied().filter(|thing| !passing.contains(thing)).collect();
        }
        (all, passing)
    }

    fn claim_holds(&self, claim: &Claim, scope: &Scope) -> bool {
        let extent = claim.extent();
        let all = self.select_within(&claim.things, scope, extent);
        let uses_last_places = self.uses_last_places(&claim.things, extent);
        let passes = |&thing: &Thing| {
            claim
                .test
                .as_ref()
                .is_none_or(|test| self.passes(thing, test, scope, uses_last_places))
                != claim.negated
        };

        match claim.quantifier {
            Quantifier::Any => all.iter().any(passes),
            Quantifier::No => !all.iter().any(passes),
            Quantifier::All => !all.is_empty() && all.iter().all(passes),
        }
    }

    fn has(&self, figure: FigureId, label: Label) -> bool {
        self.cards_of(figure)
            .any(|(card, _)| self.rule_index.info(card).has(label))
    }

    fn attack_is(&self, fact: &AttackFact) -> bool {
        let Some(attack) = self.attack() else { return false };
        let weapon = attack.weapon.map(|held| self.mission().card(self.pieces[held].card));
        match fact {
            AttackFact::Range(range) => attack.range == *range,
            AttackFact::Missed => attack.missed,
            AttackFact::WeaponRange(range) => weapon
                .and_then(|card| card.attack.as_ref())
                .is_some_and(|arms| arms.range == *range),
            AttackFact::WeaponTrait(id) => weapon.is_some_and(|card| card.traits.has(*id)),
            AttackFact::Used(label) => attack
                .used
                .iter()
                .any(|&key| self.rule_index.rule(key).label == Some(*label)),
        }
    }
}
