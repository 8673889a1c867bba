//! Spending surges (R54, R55).

use super::attack::{Attack, AttackStep};
use crate::engine::frame::{Answer, Frame};
use crate::engine::rules::interest::Interest;
use crate::engine::{Choice, FigureId, Game, Question, Report, Scope, Source};
use crate::model::{Keyword, Surge, Symbol, Timing};
use smallvec::SmallVec;

/// The most surge purchases that the search for a plan considers, which is far more than any card has.
const MOST_PLANNED: usize = 14;

impl<'t> Game<'t> {
    pub(crate) fn surges_left(&self) -> i16 {
        let left = self
            .attack_roll()
            .zip(self.attack())
            .map(|(roll, attack)| self.total(roll).spendable_surges() - attack.surges_spent);
        left.unwrap_or(0)
    }

    /// How often each surge ability can be bought in this attack.
    fn purchases_allowed(&self, attacker: FigureId) -> u8 {
        let keywords = self.keywords(attacker);
        let has_repeated = || {
            self.attack()
                .is_some_and(|attack| attack.surges.iter().any(|surge| surge.1 > 1))
        };
        1 + u8::from(keywords.has(Keyword::Overload) || keywords.has(Keyword::RepeatSurge) && !has_repeated())
    }

    pub(in crate::engine) fn surge_scope(&self, source: Source) -> Scope {
        let actor = self.attack_roll().map(|roll| roll.roller.into());
        Scope {
            actor,
            target: self.attack().map(|attack| attack.target),
            ..self.scope_of(source)
        }
    }

    /// Offers the attacker's surge abilities, or buys the one chosen. Returns `false` once the spending is over.
    pub(in crate::engine) fn spend_surges(&mut self, attacker: FigureId, answer: Answer) -> bool {
        let frame = Frame::Attack(AttackStep::Surges);
        let choice = match answer {
            None if self.surges_left() > 0 => {
                let side = Some(self.figure(attacker).side.player());
                return self.ask(frame, side, Question::Surges, |game, offers| {
                    game.surge_options(attacker, offers)
                });
            }
            None | Some(Choice::Done) => return false,
            Some(choice) => choice,
        };

        self.resolving.push(frame);
        let Some(roll) = self.resolving.current_roll_mut() else {
            return true;
        };

        match (choice, &mut roll.attack) {
            (Choice::Surge(index), Some(attack)) => {
                let (surge, bought) = &mut attack.surges[usize::from(index)];
                let surge = *surge;
                *bought += 1;
                attack.surges_spent += surge.cost;
                attack.conditions |= surge.conditions;
                if surge.cleave > 0 {
                    attack.cleaves.push(surge.cleave);
                }
                roll.bonus += surge.tally;
                self.report(|_| Report::SpendsSurge(surge));
            }
            (Choice::CatchBreath, Some(attack)) => {
                attack.caught_breath = true;
                attack.surges_spent += 1;
                self.report(|_| Report::CatchesBreath);
                self.recover_strain(attacker, 1);
            }
            (Choice::Use(source), _) => {
                let scope = self.surge_scope(source);
                self.pay_for(source, &scope);
                self.run_rule(source, scope);
            }
            _ => {}
        }
        true
    }

    fn surge_options(&self, attacker: FigureId, offers: &mut Vec<Choice>) {
        let Some(attack) = self.attack() else { return };
        let left = self.surges_left();
        let allowed = self.purchases_allowed(attacker);

        let affordable = (0..=u8::MAX)
            .zip(&attack.surges)
            .filter(|(_, (surge, bought))| surge.cost <= left && *bought < allowed);
        offers.extend(affordable.map(|(index, _)| Choice::Surge(index)));

        self.each_source([Some(attacker), None], Interest::in_timing(Timing::Surges), |source| {
            let rule = self.rule_index.rule(source.rule);
            let scope = self.surge_scope(source);
            let uses = attack.used.iter().filter(|&&used| used == source.rule).count();
            let repeatable = rule.limit.is_some() || uses < allowed.into();
            if repeatable
                && self.meets_attack(source, Timing::Surges, Some(attacker), Some(attack.target))
                && self.can_use(source, &scope).is_ok()
            {
                offers.push(Choice::Use(source));
            }
        });

        let figure = self.figure(attacker);
        if figure.is_hero && !attack.caught_breath && figure.strain + figure.damage > 0 {
            offers.push(Choice::CatchBreath);
        }
        offers.push(Choice::Done);
    }

    /// The next surge ability of the cheapest plan that deals the most damage to the target, and then to other enemies.
    pub(crate) fn most_damaging_surge(&self) -> Option<Choice> {
        let (roll, attack) = self
            .attack_roll()
            .zip(self.attack())
            .filter(|(_, attack)| !attack.missed)?;
        let allowed = self.purchases_allowed(roll.roller);
        let purchases = (0..=u8::MAX)
            .zip(&attack.surges)
            .flat_map(|(index, &(surge, bought))| (bought..allowed).map(move |_| (index, surge)));
        let open: SmallVec<[(u8, &Surge); 8]> = purchases.take(MOST_PLANNED).collect();
        let wants = |test: fn(&Surge) -> bool| open.iter().any(|(_, surge)| test(surge));
        let can_cleave = wants(|surge| surge.cleave > 0) && self.cleave_victims().next().is_some();
        let has_blast = wants(|surge| surge.tally[Symbol::Blast] > 0);

        let blast_worth = if has_blast {
            self.net_blast_victims(roll.roller, attack)
        } else {
            0
        };

        let total = self.total(roll);
        let left = self.surges_left();
        // A plan has a bit for each of the purchases that are open.
        let score = |plan: u32| {
            let mut tally = total;
            let mut cost = 0;
            let mut splash = 0;
            for (_, (_, surge)) in open.iter().enumerate().filter(|(bit, _)| plan >> bit & 1 == 1) {
                tally += surge.tally;
                cost += surge.cost;
                splash += i32::from(surge.cleave) * i32::from(can_cleave)
                    + i32::from(surge.tally[Symbol::Blast]) * blast_worth;
            }
            let damage = tally.damage(attack.accuracy_needed());
            (cost <= left).then_some((damage, if damage > 0 { splash } else { 0 }, -cost))
        };

        let plan = (0..1_u32 << open.len())
            .rev()
            .filter(|plan| plan.count_ones() <= left.unsigned_abs().into())
            .max_by_key(|&plan| score(plan))?;
        open.get(plan.trailing_zeros() as usize)
            .map(|&(index, _)| Choice::Surge(index))
    }

    /// The number of enemies that Blast would damage, less the number of its other victims.
    fn net_blast_victims(&self, attacker: FigureId, attack: &Attack) -> i32 {
        let worth = |victim| {
            if self.is_fair_game(attacker, victim).is_ok() {
                1
            } else {
                -1
            }
        };

        self.blast_victims(attack.target, attack.space)
            .into_iter()
            .map(worth)
            .sum()
    }
}
