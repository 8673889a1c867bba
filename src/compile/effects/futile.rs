//! Refuses effects that are well formed, but that could never do anything where they stand or to what they name.

use crate::compile::expressions::things::describe_sorts;
use crate::compile::{Compiler, Result};
use crate::finding::{Finding, Kind, Span};
use crate::ids::Bits;
use crate::model::{
    Bonus, Effect, EffectKind, FigureClass, FigureEffect, Filter, Harm, Mission, Noun, ObjectId, RollEffect, SetEffect,
    Side, Sort, Stat, State, Things, Timing, Value, Verb, walk_effects,
};
use std::collections::HashSet;

fn futile(span: Span, message: impl Into<String>, help: &str) -> Result<()> {
    Err(Kind::TypeMismatch.at(span, message).help(help).into())
}

impl Compiler<'_> {
    pub(super) fn refuse_futile(&self, effect: &Effect) -> Result<()> {
        let span = effect.span;
        match &effect.kind {
            EffectKind::Alter(things, set_effect) => refuse_futile_change(things, set_effect, span),
            EffectKind::Direct(things, FigureEffect::Shift(_, spaces)) => {
                refuse_negative(
                    spaces,
                    span,
                    "a thing is moved up to that many spaces, in any direction",
                )?;
                if things.sorts.overlaps(Bits::of(&Sort::PIECES)) && absent_state(things) == Some(State::Concealed) {
                    return Ok(());
                }
                refuse_absent(things)
            }
            EffectKind::Direct(things, FigureEffect::PerformRest) if has_no_hero(things) => futile(
                span,
                "only a hero can rest",
                "write `recovers N damage` for any other figure",
            ),
            EffectKind::Direct(things, _) => refuse_absent(things),
            EffectKind::Deploy(deployment) => deployment.leader.as_ref().map_or(Ok(()), refuse_absent),
            EffectKind::RollEffect(roll_effect) => self.refuse_futile_roll_effect(roll_effect, span),
            EffectKind::Redirect(_)
                if !self.scope.moments.is_empty() && !self.scope.moments.has(Timing::DeclaresAttack) =>
            {
                futile(
                    span,
                    "no attack is being declared here",
                    "use it in a rule that waits for `… declares attack`",
                )
            }
            _ => Ok(()),
        }
    }

    fn refuse_futile_roll_effect(&self, roll_effect: &RollEffect, span: Span) -> Result<()> {
        if self.scope.moments == Bits::of(&[Timing::Attacks]) {
            let help = "`when … attacks` comes after the attack; write `while … attacks` to change it";
            return futile(span, "the attack is already over here", help);
        }

        let is_for_attacks = |bonus: &Bonus| !matches!(bonus.unit(), Bonus::Symbol(..) | Bonus::Dice(Some(_), _));
        let needs_an_attack = match roll_effect {
            RollEffect::Apply(bonuses) => bonuses.iter().any(is_for_attacks),
            RollEffect::Afterwards(_) | RollEffect::Miss => true,
            RollEffect::BorrowFromWeapons(_) | RollEffect::BorrowFromFigures(_) => true,
            _ => false,
        };
        if needs_an_attack && self.scope.roll_is_a_test {
            let help = "a test is changed by `apply +1 surge`, `apply +1 blue die` or `reroll 1 die`";
            return futile(span, "this changes an attack, and the roll here is a test", help);
        }
        Ok(())
    }
}

fn refuse_futile_change(things: &Things, set_effect: &SetEffect, span: Span) -> Result<()> {
    match set_effect {
        SetEffect::Suffer(amount, _) | SetEffect::Recover(amount, _) => {
            refuse_negative(amount, span, "`suffers` and `recovers` undo each other")?;
            refuse_absent(things)
        }
        SetEffect::Grant(bonuses) => refuse_futile_grant(things, bonuses, span),
        SetEffect::Lock(sides) | SetEffect::Unlock(sides) if sides.has(Side::Neutral) => futile(
            span,
            "a neutral figure never opens a door",
            "write `to rebels` or `to imperials`, or leave it out for both",
        ),
        SetEffect::Verb(Verb::Defeat | Verb::Incapacitate)
        | SetEffect::Become(_)
        | SetEffect::Lose(_)
        | SetEffect::Escape
        | SetEffect::Join(_)
        | SetEffect::Take(_)
        | SetEffect::Drop(_)
        | SetEffect::Tokens(_)
        | SetEffect::GainActions(_) => refuse_absent(things),
        _ => Ok(()),
    }
}

/// Refuses a bonus that none of the things can use.
pub(in crate::compile) fn refuse_futile_grant(things: &Things, bonuses: &[Bonus], span: Span) -> Result<()> {
    let suits_objects = |bonus: &Bonus| match bonus.unit() {
        Bonus::Stat(stat, _) => *stat == Stat::Health,
        Bonus::Symbol(symbol, _) => symbol.defends(),
        Bonus::Dice(colour, _) => colour.is_some_and(|colour| colour.defends()),
        _ => false,
    };
    if !things.sorts.has(Sort::Figure) && !bonuses.iter().all(suits_objects) {
        let message = format!("{} neither move nor attack", describe_sorts(things.sorts));
        return futile(
            span,
            message,
            "an object can gain health, blocks, evades and defense dice",
        );
    }

    if has_no_hero(things)
        && bonuses
            .iter()
            .any(|bonus| matches!(bonus.unit(), Bonus::Stat(Stat::Endurance, _)))
    {
        return futile(
            span,
            "only a hero has Endurance",
            "other figures suffer strain as damage, so grant them health",
        );
    }
    Ok(())
}

fn has_no_hero(things: &Things) -> bool {
    matches!(things.noun, Noun::Group(_) | Noun::Figures(FigureClass::Ally))
}

fn refuse_negative(amount: &Value, span: Span, help: &str) -> Result<()> {
    match amount.constant() {
        Some(number @ ..0) => futile(span, format!("an amount of {number} does nothing here"), help),
        _ => Ok(()),
    }
}

/// A state that the set asks for, and that nothing in play is ever in.
fn absent_state(things: &Things) -> Option<State> {
    use State::{Claimed, Concealed, Destroyed, Discarded, Escaped, Obscured};
    things.filters.iter().find_map(|filter| match filter {
        Filter::State(state @ (Concealed | Obscured | Escaped | Discarded | Destroyed | Claimed)) => Some(*state),
        _ => None,
    })
}

fn refuse_absent(things: &Things) -> Result<()> {
    match absent_state(things) {
        Some(state) => futile(
            things.span,
            format!("what is {state} is out of play, where this cannot reach it"),
            "bring it into play first, with `reveal` or `place`",
        ),
        None => Ok(()),
    }
}

/// The warnings for damage and bonuses that go to objects to which nothing in the mission ever gives Health.
pub(in crate::compile) fn without_health(mission: &Mission) -> Vec<Finding> {
    let mut given = ObjectsNamed::default();
    let mut needing = Vec::new();
    let on_cards = mission.own_cards.iter().flat_map(|own| &own.compiled_card.rules);
    for block in mission.blocks().chain(on_cards.map(|rule| rule.body.as_slice())) {
        walk_effects(block, &mut |effect| match &effect.kind {
            EffectKind::Alter(things, SetEffect::Attackable { .. }) => given.add(things),
            EffectKind::Alter(
                things,
                SetEffect::Suffer(_, Harm::Damage) | SetEffect::Recover(_, Harm::Damage) | SetEffect::Grant(_),
            ) => needing.push(things),
            _ => {}
        });
    }

    needing.retain(|things| !things.sorts.has(Sort::Figure) && !given.may_include_any(things));
    let finding = |things: &Things| {
        Kind::TypeMismatch
            .at(
                things.span,
                "nothing gives this Health, so it can be neither damaged nor defended",
            )
            .about(&mission.title)
            .help("add `make … attackable with health N`; to tally hits, use a counter that is kept `per` thing")
            .warning()
    };
    needing.into_iter().map(finding).collect()
}

/// The objects that some sets may hold.
#[derive(Default)]
struct ObjectsNamed {
    by_name: HashSet<ObjectId>,
    /// The sorts of the objects in `by_name`.
    sorts_by_name: Bits<Sort>,
    /// The sorts of which any object may be meant.
    whole_sorts: Bits<Sort>,
}

impl ObjectsNamed {
    fn add(&mut self, things: &Things) {
        if let Noun::Objects(ids) = &things.noun {
            self.by_name.extend(ids);
            self.sorts_by_name |= things.sorts;
        } else {
            self.whole_sorts |= things.sorts;
        }
    }

    fn may_include_any(&self, things: &Things) -> bool {
        things.sorts.overlaps(self.whole_sorts)
            || match &things.noun {
                Noun::Objects(ids) => ids.iter().any(|id| self.by_name.contains(id)),
                _ => things.sorts.overlaps(self.sorts_by_name),
            }
    }
}
