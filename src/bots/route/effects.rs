//! Ways to have one effect run on a given thing: through the branches, options, picks and tests that it stands in.

use super::Planner;
use super::causes::{Cause, Change, Enclosure};
use super::conditions::{LUCK, if_so};
use super::planner::Fact;
use super::way::{Found, Item, Reliance, Way};
use crate::engine::{FigureId, Scope, Thing};
use crate::model::{
    Alternative, Binding, Chooser, Effect, EffectKind, Extent, FigureEffect, LocalId, Noun, SetEffect, Test, Things,
    Verb,
};

/// The search for one change stops once it has found this many ways.
const MOST_CAUSES: usize = 24;
/// How many members of a set are tried for a pick that nothing else settles.
const MOST_PICKS: usize = 12;
/// How much dearer something is taken to be for needing the other player's consent.
const UNWILLING: f32 = 8.0;

/// A set that an effect names, the thing that must be in it, and how far the effect looks.
pub(super) type Subject<'t> = (&'t Things, Thing, Extent);

/// Finds what else an effect needs, once its rule's actor, target and picks are known.
pub(super) type Core<'c, 'a, 't> = &'c dyn Fn(&mut Planner<'a, 't>, &'t Effect, &Scope) -> Found;

/// Finds what else a block needs, once its rule's actor, target and picks are known.
pub(super) type Inner<'c, 'a, 't> = &'c dyn Fn(&mut Planner<'a, 't>, &Scope) -> Found;

impl<'a, 't> Planner<'a, 't> {
    /// Finds a way to have some rule make this change to the thing.
    pub(super) fn change(&mut self, change: Change, thing: Thing) -> Found {
        if_so(!self.causes.of(change).is_empty())?;
        let mission = self.game.mission();

        self.once(Fact::Changed(change, thing), |planner| {
            planner.any_cause(change, |planner, cause| {
                if_so(cause.only_object.is_none_or(|only| thing == only.into()))?;
                let (things, extent) = match &cause.find(mission).0.kind {
                    EffectKind::Place { things, .. } => (things, Extent::All),
                    EffectKind::Alter(things, effect) if effect.prepares() => (things, Extent::Known),
                    EffectKind::Alter(things, SetEffect::Verb(Verb::Rebuild)) => (things, Extent::Known),
                    EffectKind::Alter(things, _) if change == Change::Verb(Verb::Reveal) => (things, Extent::Known),
                    EffectKind::Alter(things, _) | EffectKind::Direct(things, _) => (things, Extent::InPlay),
                    _ => return None,
                };
                planner.run(cause, &[(things, thing, extent)], &|_, _, _| Some(Way::DONE))
            })
        })
    }

    pub(super) fn any_cause(&mut self, change: Change, mut search: impl FnMut(&mut Self, &'a Cause) -> Found) -> Found {
        let causes = self.causes;
        let mut best = None;
        let mut ways = 0;

        for cause in causes.of(change) {
            let Some(way) = search(self, cause) else { continue };
            let way = self.repeated(way);
            best = self.either(best, Some(way));
            ways += 1;
            if ways == MOST_CAUSES {
                break;
            }
        }
        best
    }

    /// Finds a way to have the effect run, with each subject among the things that it is done to.
    pub(super) fn run(&mut self, cause: &Cause, subjects: &[Subject<'t>], core: Core<'_, 'a, 't>) -> Found {
        self.run_with(cause, &Scope::default(), subjects, core)
    }

    pub(super) fn run_with(
        &mut self,
        cause: &Cause,
        bindings: &Scope,
        subjects: &[Subject<'t>],
        core: Core<'_, 'a, 't>,
    ) -> Found {
        let (effect, enclosures) = cause.find(self.game.mission());
        let mut bindings = *bindings;
        for &(things, thing, _) in subjects {
            self.bind(things, thing, &enclosures, &mut bindings)?;
        }

        let at_the_effect = |planner: &mut Self, scope: &Scope| {
            let rest = core(planner, effect, scope)?;
            let members = planner.all_of(subjects, |planner, &(things, thing, extent)| {
                let member = planner.make_member(thing, things, scope, extent)?;
                if !things.is_spatial() || planner.game.side_of(thing) != Some(planner.side.rival()) {
                    return Some(member);
                }
                // An enemy can step out of harm's way.
                let record = planner.note(Item::Relies(Reliance::Member(things, thing), *scope));
                Some(planner.both(member, record))
            })?;
            let record = planner.note(Item::Effect(effect.span, subjects.first().map(|subject| subject.1)));
            planner.all_of([members, rest, record], |_, way| Some(way))
        };
        self.fire(cause.rule, &bindings, &|planner, scope| {
            planner.enter(&enclosures, scope, &at_the_effect)
        })
    }

    /// Binds the actor, target or pick that the set needs to hold the thing. Returns `None` if the set never could.
    fn bind(&self, things: &Things, thing: Thing, enclosures: &[Enclosure], bindings: &mut Scope) -> Option<()> {
        if !things.sorts.has(self.game.sort_of(thing)) {
            return None;
        }

        let slot = match &things.noun {
            Noun::Bound(Binding::Actor) => &mut bindings.actor,
            Noun::Bound(Binding::Target) => &mut bindings.target,
            Noun::Bound(Binding::Local(local)) => {
                let picked_from = enclosures
                    .iter()
                    .rev()
                    .position(|(effect, _)| picks(effect).is_some_and(|it| it.1 == *local));
                if let Some(index) = picked_from.map(|back| enclosures.len() - 1 - back) {
                    self.bind(picks(enclosures[index].0)?.0, thing, &enclosures[..index], bindings)?;
                }
                &mut bindings.locals[local.index()]
            }
            Noun::Bound(Binding::Bearer | Binding::TargetSpace) | Noun::Union(_) => return Some(()),
            Noun::Figures(_)
            | Noun::Cards(_)
            | Noun::Group(_)
            | Noun::Objects(_)
            | Noun::Tile(_)
            | Noun::Every(_)
            | Noun::Spaces(_) => return self.game.is_named_by(things, thing, bindings).then_some(()),
        };
        (*slot.get_or_insert(thing) == thing).then_some(())
    }

    /// Gets through each enclosure in turn, outermost first.
    fn enter(&mut self, enclosures: &[Enclosure<'t>], scope: &Scope, inner: Inner<'_, 'a, 't>) -> Found {
        let Some((&(effect, branch), rest)) = enclosures.split_first() else {
            return inner(self, scope);
        };
        let onward = |planner: &mut Self, scope: &Scope| planner.enter(rest, scope, inner);

        let here = match &effect.kind {
            EffectKind::Pick(chooser, things, local, _) => {
                return self.pick(Some(chooser), things, *local, scope, &onward);
            }
            EffectKind::ForEach(_, things, local, _) => return self.pick(None, things, *local, scope, &onward),
            EffectKind::EachPlayer(_) => {
                let players = [self.side, self.side.rival()];
                return self.any_of(players, |planner, side| {
                    onward(
                        planner,
                        &Scope {
                            player: Some(side),
                            ..*scope
                        },
                    )
                });
            }
            EffectKind::If(branches, _) => {
                let tested = branches.iter().enumerate().take(branch + 1);
                self.all_of(tested, |planner, (index, (cond, _))| {
                    planner.require(Some(cond), scope, index == branch)
                })
            }
            EffectKind::Choose(chooser, options) => self.choose(chooser, &options[branch], options.len(), scope),
            EffectKind::May(chooser, option) => self.choose(chooser, option, 2, scope),
            EffectKind::Direct(who, FigureEffect::Test(test)) => self.take_test(who, test, branch == 0, scope),
            // The rest run their blocks whatever happens.
            _ => Some(Way::DONE),
        }?;

        let beyond = onward(self, scope)?;
        Some(self.both(beyond, here))
    }

    fn choose(&mut self, chooser: &Chooser, option: &'t Alternative, options: usize, scope: &Scope) -> Found {
        if_so(!self.game.is_option_spent(option, scope))?;
        let guarded = self.require(option.guard.as_ref(), scope, true)?;
        let paid = self.afford(&option.costs, scope)?;
        let chosen = self.have_chosen(chooser, options, scope);
        self.all_of([guarded, paid, chosen], |_, way| Some(way))
    }

    fn have_chosen(&self, chooser: &Chooser, options: usize, scope: &Scope) -> Way {
        match self.game.decider(chooser, scope) {
            _ if options <= 1 => Way::DONE,
            Some(side) if side.player() == self.side => Way::DONE,
            Some(_) => Way {
                cost: UNWILLING,
                ..Way::needed(LUCK)
            },
            None => Way::needed(options as f32),
        }
    }

    /// Finds a way through a pick. With no chooser it is a `for each`, whose block runs for each member.
    fn pick(
        &mut self,
        chooser: Option<&Chooser>,
        things: &'t Things,
        local: LocalId,
        scope: &Scope,
        inner: Inner<'_, 'a, 't>,
    ) -> Found {
        let members = self.game.select(things, scope);
        let chosen = chooser.map_or(Way::DONE, |chooser| self.have_chosen(chooser, members.len(), scope));

        let mut candidates = match scope.locals[local.index()] {
            Some(thing) => smallvec::smallvec![thing],
            None if things.sorts.has(crate::model::Sort::Space) && !members.is_empty() => {
                members.iter().copied().take(3).collect()
            }
            None => self.game.candidates(things, scope),
        };
        candidates.sort_by_key(|thing| !members.contains(thing));

        let picked = self.any_of(candidates.into_iter().take(MOST_PICKS), |planner, thing| {
            planner.use_fuel()?;
            let member = planner.make_member(thing, things, scope, Extent::InPlay)?;
            let beyond = inner(planner, &scope.with(local, thing))?;
            Some(planner.both(beyond, member))
        })?;
        Some(self.both(picked, chosen))
    }

    /// Counts the tries that passing, or failing, is likely to take.
    fn take_test(&mut self, who: &Things, test: &Test, passes: bool, scope: &Scope) -> Found {
        let game = self.game;
        let Some(id) = game
            .select(who, scope)
            .into_iter()
            .find_map(Thing::figure)
            .filter(|_| passes)
        else {
            return Some(Way::needed(LUCK));
        };

        let each_try = test
            .attributes
            .iter()
            .map(|&it| expected_successes(game, id, it))
            .fold(0.0, f32::max);
        if_so(each_try > 0.0)?;
        let needed = test.successes.as_ref().map_or(1, |value| game.amount(value, scope));
        let banked = scope.target.map_or(0, |target| game.banked_on(target));
        Some(Way {
            tries: (f32::from(needed.saturating_sub(banked)).max(1.0) / each_try).max(1.0),
            ..Way::DONE
        })
    }
}

/// The set and the name of a `picks` or a `for each`.
fn picks(effect: &Effect) -> Option<(&Things, LocalId)> {
    match &effect.kind {
        EffectKind::Pick(_, things, local, _) | EffectKind::ForEach(_, things, local, _) => Some((things, *local)),
        _ => None,
    }
}

/// The successes to expect from one test. An elite figure always has one, and a regular figure never any (R87).
pub(in crate::bots) fn expected_successes(
    game: &crate::engine::Game,
    id: FigureId,
    attribute: crate::model::Attribute,
) -> f32 {
    let mut surges = 0;
    for &colour in game.attribute_dice(id, attribute) {
        for face in game.mission().catalog.dice.faces(colour) {
            surges += face[crate::model::Symbol::Surge];
        }
    }
    let is_elite = game.rule_index().profile(game.figure(id).card).elite;
    f32::from(surges) / crate::model::FACES as f32 + f32::from(u8::from(is_elite))
}
