//! Restores what rules have left behind: counters, grants, lasting rules, uses and triggers.

use super::fields::{amount, optional, within};
use super::{Checked, Reader};
use crate::engine::rules::costs::{Use, User};
use crate::engine::snapshot::error::SnapshotError;
use crate::engine::snapshot::{SavedUse, SavedUser};
use crate::engine::{Attackable, Game, Grant, Lasting, Retrievable, Source};
use crate::model::VariableId;
use std::collections::HashMap;

/// The limit on a count of firings or enactments: far more than a game can reach, and far less than would overflow.
const MOST_TIMES: u32 = 1 << 30;

impl<'t> Reader<'_, 't> {
    pub(super) fn read_counters(&self, game: &mut Game<'t>) -> Checked<()> {
        let snapshot = self.snapshot;
        let variables = self.rule_index.mission.variables.iter().enumerate();
        let by_name: HashMap<&str, usize> = variables.map(|(index, it)| (it.name.as_str(), index)).collect();
        let variable = |name: &str| {
            by_name
                .get(name)
                .copied()
                .ok_or_else(|| SnapshotError::UnknownCounter(name.to_owned()))
        };

        for (name, &value) in &snapshot.counters {
            game.counters.set(VariableId::new(variable(name)?), None, value);
        }
        for (name, owners) in &snapshot.marks {
            for (owner, &value) in owners {
                game.counters
                    .fill_in(VariableId::new(variable(name)?), Some(self.thing(owner)?), value);
            }
        }

        for (name, &successes) in &snapshot.banked_successes {
            game.counters
                .bank(self.thing(name)?, amount(successes, "banked_successes")?);
        }
        for (name, &times) in &snapshot.fired {
            let times = within(times, 0..=MOST_TIMES, "fired")?;
            game.in_force.set_fired(self.mission_rule(name)?, times);
        }
        Ok(())
    }

    pub(super) fn read_set_effects(&self, game: &mut Game<'t>) -> Checked<()> {
        let snapshot = self.snapshot;
        let names = self.names;
        for grant in &snapshot.grants {
            game.in_force.grant(Grant {
                to: self.thing(&grant.to)?,
                bonus: names.bonuses.find(&grant.bonus)?.0,
                value: grant.value,
            });
        }
        for saved in &snapshot.attackable {
            let defense = names.defenses.find(&saved.by_effect)?;
            game.in_force.add_attackable(Attackable {
                thing: self.thing(&saved.thing)?,
                by: names.attackers.get(&defense).copied().flatten(),
                scope: self.scope(&saved.scope)?,
                health: amount(saved.health, "health")?,
                shield_damage: amount(saved.shield_damage, "shield_damage")?,
                defense: defense.0,
            });
        }

        for saved in &snapshot.retrievable {
            game.in_force.add_retrievable(Retrievable {
                objects: self.things(&saved.things)?,
                by: names.carriers.find(&saved.by_effect)?.0,
                scope: self.scope(&saved.scope)?,
                limit: saved.limit,
            });
        }
        Ok(())
    }

    pub(super) fn read_rules_in_force(&self, game: &mut Game<'t>) -> Checked<()> {
        let snapshot = self.snapshot;
        game.in_force
            .set_enactments(within(snapshot.enactments, 0..=MOST_TIMES, "enactments")?);
        for used in &snapshot.uses {
            game.in_force.add_use(self.rule_use(used)?);
        }
        for name in &snapshot.options_taken {
            game.in_force.take_option(self.names.options.find(name)?);
        }

        for &rule in &self.rule_index.own.rules {
            game.start_watching(Source::plain(rule), false);
        }
        for saved in &snapshot.lasting {
            game.put_in_force(Lasting {
                source: self.source(&saved.source)?,
                scope: self.scope(&saved.scope)?,
            });
        }

        self.read_triggers(game)
    }

    /// Restores which triggers are spent, and what each watch remembers. The watches must have been started.
    fn read_triggers(&self, game: &mut Game<'t>) -> Checked<()> {
        let mut remembered = HashMap::new();
        for saved in &self.snapshot.triggers {
            let source = self.source(&saved.source)?;
            let trigger = within(saved.number, 1..=64, "number")? - 1;
            if saved.spent {
                game.in_force.spend_triggers(source, 1 << trigger);
            } else {
                remembered.insert((source, trigger), (saved.holds, self.things(&saved.holds_of)?));
            }
        }

        let mut watches = game.in_force.take_watches();
        for watch in &mut watches {
            let (held, arrived) = remembered.remove(&(watch.source, watch.trigger)).unwrap_or_default();
            watch.held = held;
            watch.arrived = arrived.into_iter().collect();
        }
        game.in_force.return_watches(watches);
        Ok(())
    }

    fn rule_use(&self, saved: &SavedUse) -> Checked<Use> {
        Ok(Use {
            rule: self.names.rules.find(&saved.rule)?,
            user: match saved.user {
                SavedUser::Mission => User::Other(None, None),
                SavedUser::Figure(ref name) => User::Figure(self.figures.find(name)?),
                SavedUser::Group(ref name) => User::Group(self.groups.find(name)?),
                SavedUser::Player(side) => User::Player(side),
                SavedUser::Other { ref card, enactment } => {
                    User::Other(optional(card, |name| self.held.find(name))?, enactment)
                }
            },
            actor: optional(&saved.actor, |name| self.thing(name))?,
            target: optional(&saved.target, |name| self.thing(name))?,
            per: saved.per.iter().copied().collect(),
        })
    }
}
