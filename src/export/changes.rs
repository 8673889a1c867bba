//! Effects on pieces: opening, revealing, discarding, moving and the like.

use super::exporter::{Exporter, Phase, Scope};
use super::pieces::{Fact, Mobility, Piece, objects_in};
use super::program::{Block, CounterId, Hook, NEVER, Step, Test};
use super::sets::Member;
use crate::model::{Effect, EffectKind, Extent, Noun, ObjectId, SetEffect, Side, Sort, Things, Verb};
use crate::wording::is_lasting;

/// What one effect does to the app's flags.
#[derive(Default)]
pub(super) struct Alteration {
    steps: Block,
    counters: Vec<CounterId>,
    /// What is announced after every piece has changed, and when.
    moments: Vec<(Test, Hook)>,
}

impl Exporter<'_> {
    pub(super) fn may_be_a_piece(&self, things: &Things) -> bool {
        let is_kept = |id: &ObjectId| self.pieces.mobility(*id) != Mobility::Loose;
        things.sorts.has(Sort::Tile)
            || objects_in(self.mission, things).iter().any(is_kept)
            || matches!(things.noun, Noun::Group(_) | Noun::Cards(_))
    }

    /// Whether the effect can change something that the app keeps.
    pub(super) fn is_kept(&self, things: &Things, set_effect: &SetEffect) -> bool {
        match set_effect {
            SetEffect::Verb(Verb::Heal | Verb::Incapacitate) => false,
            SetEffect::Verb(Verb::Reveal | Verb::Conceal) | SetEffect::Swap(_) => true,
            SetEffect::Verb(_) | SetEffect::Escape | SetEffect::Claim(_) => self.may_be_a_piece(things),
            SetEffect::Lock(_) | SetEffect::Unlock(_) | SetEffect::Attackable { .. } => self.may_be_a_piece(things),
            _ => false,
        }
    }

    /// Returns `None` if the app keeps nothing that the effect changes.
    pub(super) fn alter(
        &mut self,
        effect: &Effect,
        things: &Things,
        set_effect: &SetEffect,
        scope: &Scope,
    ) -> Option<Block> {
        if let SetEffect::Take(taken) = set_effect {
            return self.moved(effect, taken, scope);
        }
        let Some(members) = self.subjects(things, set_effect, scope) else {
            return is_lasting(effect).then(|| self.remember(effect, Some(effect.span), scope));
        };

        let has_groups = members.iter().any(|(piece, _)| matches!(piece, Piece::Group(_)));
        let mut alteration = Alteration::default();
        for (piece, belongs) in members {
            let mut earlier = std::mem::take(&mut alteration.steps);
            self.alter_one(piece, set_effect, &mut alteration);
            earlier.push(Step::when(belongs, alteration.steps));
            alteration.steps = earlier;
        }

        // The app itself tells of what it adds to the map, and the players never see deployment points.
        let is_told_of = matches!(set_effect, SetEffect::Verb(Verb::Activate | Verb::Deactivate))
            || matches!(set_effect, SetEffect::Verb(Verb::Reveal)) && !has_groups;
        let words = match (is_told_of, is_lasting(effect)) {
            (true, _) => Vec::new(),
            (false, true) => self.remember(effect, None, scope),
            (false, false) => self.report(effect, scope),
        };
        Some([words, self.finished(alteration, scope)].concat())
    }

    fn subjects(&mut self, things: &Things, set_effect: &SetEffect, scope: &Scope) -> Option<Vec<Member>> {
        let is_bound_group = matches!(
            (&things.noun, set_effect),
            (Noun::Bound(_), SetEffect::Verb(_) | SetEffect::Escape)
        );
        if !self.is_kept(things, set_effect) && !is_bound_group {
            return None;
        }

        let reaches_hidden = matches!(set_effect, SetEffect::Verb(Verb::Reveal | Verb::Rebuild))
            || set_effect.prepares() && (things.is_named() || scope.phase == Phase::SetUp);
        let members = self.members(
            things,
            if reaches_hidden { Extent::Known } else { Extent::InPlay },
            scope,
        )?;

        let is_about_groups = matches!(
            set_effect,
            SetEffect::Escape
                | SetEffect::Verb(
                    Verb::Remove | Verb::Defeat | Verb::Ready | Verb::Exhaust | Verb::Reveal | Verb::Conceal
                )
        );
        let can_keep = |(piece, _): &Member| match piece {
            Piece::Group(_) => is_about_groups && (things.filters.is_empty() || self.is_individual(*piece)),
            Piece::Object(_) | Piece::Tile(_) => true,
        };
        members.iter().all(can_keep).then_some(members)
    }

    fn set_fact(&mut self, piece: Piece, fact: Fact, holds: bool, alteration: &mut Alteration) {
        let flag = self.fact(piece, fact);
        alteration.steps.push(self.program.set(flag, holds.into()));
        alteration.counters.push(flag);
    }

    pub(super) fn alter_one(&mut self, piece: Piece, set_effect: &SetEffect, alteration: &mut Alteration) {
        match (set_effect, piece) {
            (SetEffect::Verb(Verb::Reveal), _) => {
                self.set_fact(piece, Fact::Concealed, false, alteration);
                self.set_fact(piece, Fact::Obscured, false, alteration);
            }
            (SetEffect::Verb(Verb::Conceal), _) => self.set_fact(piece, Fact::Concealed, true, alteration),
            (SetEffect::Swap(next), Piece::Tile(_)) => {
                self.set_fact(piece, Fact::Concealed, true, alteration);
                self.alter_one(Piece::Tile(*next), &SetEffect::Verb(Verb::Reveal), alteration);
            }
            (SetEffect::Lock(sides) | SetEffect::Unlock(sides), _) => {
                for side in Side::PLAYERS.into_iter().filter(|&side| sides.has(side)) {
                    self.set_fact(
                        piece,
                        Fact::Locked(side),
                        matches!(set_effect, SetEffect::Lock(_)),
                        alteration,
                    );
                }
            }
            (SetEffect::Attackable { .. }, _) => self.set_fact(piece, Fact::Attackable, true, alteration),
            (SetEffect::Claim(_), _) => self.set_fact(piece, Fact::Claimed, true, alteration),
            (SetEffect::Verb(verb), Piece::Object(id)) => self.alter_object(id, *verb, alteration),
            (SetEffect::Verb(verb @ (Verb::Ready | Verb::Exhaust)), Piece::Group(index)) => {
                alteration.steps.extend(self.ready(index, *verb == Verb::Ready));
            }
            (SetEffect::Verb(Verb::Remove | Verb::Defeat) | SetEffect::Escape, Piece::Group(index)) => {
                alteration.steps.push(self.removal(index));
                self.set_fact(piece, Fact::Deployed, false, alteration);
                if matches!(set_effect, SetEffect::Verb(Verb::Defeat)) {
                    self.set_fact(piece, Fact::Defeated, true, alteration);
                }
            }
            _ => {}
        }
    }

    fn alter_object(&mut self, id: ObjectId, verb: Verb, alteration: &mut Alteration) {
        let (piece, sort) = (Piece::Object(id), self.mission.map.object(id).sort);
        match (verb, sort) {
            (Verb::Open | Verb::Close, Sort::Door) => self.swing(id, verb == Verb::Open, alteration),
            (Verb::Activate | Verb::Deactivate, Sort::Point) => {
                self.set_fact(piece, Fact::On, verb == Verb::Activate, alteration)
            }
            (Verb::Discard | Verb::Destroy, _) => {
                if sort == Sort::Door {
                    self.swing(id, true, alteration);
                }
                self.set_fact(
                    piece,
                    if verb == Verb::Discard {
                        Fact::Discarded
                    } else {
                        Fact::Destroyed
                    },
                    true,
                    alteration,
                );
            }
            (Verb::Rebuild, Sort::Door | Sort::Barrier) => {
                if sort == Sort::Door {
                    let is_open = self.fact(piece, Fact::On);
                    alteration
                        .steps
                        .push(Step::when(self.is_gone(piece), vec![self.program.set(is_open, 0)]));
                    alteration.counters.push(is_open);
                }
                self.set_fact(piece, Fact::Discarded, false, alteration);
                self.set_fact(piece, Fact::Destroyed, false, alteration);
            }
            _ => {}
        }
    }

    /// Opens or closes a door, and notes whether that was a change, since only then is it announced.
    fn swing(&mut self, id: ObjectId, opens: bool, alteration: &mut Alteration) {
        let piece = Piece::Object(id);
        let (is_open, has_swung) = (
            self.fact(piece, Fact::On),
            self.program.new_flag(&self.key(piece, "swung")),
        );
        let can_swing = Test::all([
            Test::Among(is_open, vec![(!opens).into()]),
            if opens { NEVER } else { self.is_gone(piece) }.negated(),
        ]);

        let steps = vec![self.program.set(is_open, opens.into()), self.program.set(has_swung, 1)];
        alteration.steps.push(Step::when(can_swing, steps));
        alteration.counters.push(is_open);
        alteration.moments.push((
            Test::is_set(has_swung),
            if opens { Hook::Opens(id) } else { Hook::Closes(id) },
        ));
    }

    /// The alteration's steps, and then what it sets off.
    pub(super) fn finished(&mut self, alteration: Alteration, scope: &Scope) -> Block {
        let mut steps = Vec::new();
        let mut flags = Vec::new();
        alteration
            .moments
            .iter()
            .for_each(|(test, _)| test.counters(&mut flags));
        steps.extend(flags.into_iter().map(|flag| self.program.set(flag, 0)));

        steps.extend(alteration.steps);
        steps.push(Step::Announce(
            alteration.counters.iter().copied().map(Hook::Redraw).collect(),
        ));
        let changed = self.heard_by_rules(&alteration.counters, scope);
        let mut moments = if scope.phase == Phase::Play {
            alteration.moments
        } else {
            Vec::new()
        };
        let last = moments.pop();
        steps.extend(
            moments
                .into_iter()
                .map(|(has_happened, hook)| Step::when(has_happened, vec![Step::Announce(vec![hook])])),
        );
        steps.push(match last {
            Some((has_happened, hook)) => {
                let both = Step::Announce([changed.as_slice(), &[hook]].concat());
                Step::either(has_happened, vec![both], vec![Step::Announce(changed)])
            }
            None => Step::Announce(changed),
        });
        steps
    }

    /// The players move things. The app only stops drawing a token where it no longer is, and notes that it is in play.
    pub(super) fn moved(&mut self, effect: &Effect, things: &Things, scope: &Scope) -> Option<Block> {
        let is_placed = matches!(effect.kind, EffectKind::Place { .. });
        let members = self.members(
            things,
            if is_placed && things.is_named() {
                Extent::All
            } else {
                Extent::InPlay
            },
            scope,
        )?;

        let mut all = Alteration::default();
        for (piece, belongs) in members {
            let mut own = Alteration::default();
            match piece {
                Piece::Object(_) => {
                    self.set_fact(piece, Fact::Moved, true, &mut own);
                    for fact in [Fact::Aside, Fact::Concealed, Fact::Discarded]
                        .into_iter()
                        .filter(|_| is_placed)
                    {
                        self.set_fact(piece, fact, false, &mut own);
                    }
                }
                Piece::Group(index) if is_placed => own.steps = self.bring_back(index, effect.span, scope),
                Piece::Group(_) | Piece::Tile(_) => {}
            }
            all.steps.push(Step::when(belongs, own.steps));
            all.counters.extend(own.counters);
        }
        Some([self.leave_to_players(effect, scope), self.finished(all, scope)].concat())
    }
}
