//! Which tiles can be on the table in one game. One piece of card serves any number of rooms that exclude each other.
//!
//! There are many ways to make rooms exclude each other, so it is their being laid together that has to be shown.
//! Two tiles are laid together if no choice or condition stands before either, or if one block reveals both.

use crate::board::TileId;
use crate::check::each_effect;
use crate::model::{
    Binding, CondKind, Detail, Effect, EffectKind, Map, Mission, Noun, Role, Rule, RuleId, SetEffect, Sort, Things,
    Timing, Trigger, TriggerKind, Verb, Visibility, any_effect, walk_effects,
};
use std::collections::HashSet;

/// What the mission's effects reveal and conceal, block by block.
pub(super) struct Reveals<'m> {
    mission: &'m Mission,
    /// No choice decides which doors open, so the heroes can go everywhere in one game.
    is_one_route: bool,
    /// The tiles that any game can have, whatever others it has.
    certain: HashSet<TileId>,
    /// What each block that reveals a tile does to the map.
    changes: Vec<TileChange>,
    /// The rules that a `trigger` has been followed into.
    followed: HashSet<RuleId>,
}

/// The tiles that one block lays and lifts.
struct TileChange {
    /// What the block and the blocks around it reveal.
    revealed: Vec<TileId>,
    /// What the block itself conceals.
    concealed: Vec<TileId>,
}

/// How surely, and how often, a block runs.
#[derive(Clone, Copy)]
struct Occurrence {
    /// The block can run whatever else does.
    is_certain: bool,
    /// The block can run again, and make its choices differently.
    repeats: bool,
}

impl<'m> Reveals<'m> {
    pub(super) fn new(mission: &'m Mission) -> Self {
        let mut reveals = Self {
            mission,
            is_one_route: is_one_route(mission),
            certain: HashSet::new(),
            changes: Vec::new(),
            followed: HashSet::new(),
        };
        reveals.add_starting_tiles();

        let set_up = Occurrence {
            is_certain: true,
            repeats: false,
        };
        reveals.add_block(&mission.setup.special, set_up, &[]);
        for rule in &mission.rules {
            let occurrence = Occurrence {
                is_certain: reveals.can_always_fire(rule),
                repeats: repeats(rule),
            };
            reveals.add_block(&rule.body, occurrence, &[]);
        }
        reveals
    }

    fn add_starting_tiles(&mut self) {
        let (mission, map) = (self.mission, &self.mission.map);
        let mut lifted = Vec::new();
        walk_effects(&mission.setup.special, &mut |effect| {
            lifted.extend(tiles_under(map, Verb::Conceal, effect));
        });

        for id in map.tile_ids().filter(|id| !lifted.contains(id)) {
            let visibility = map.tile(id).visibility;
            if visibility == Visibility::Shown || visibility == Visibility::Obscured && self.is_one_route {
                self.certain.insert(id);
            }
        }
    }

    fn add_block(&mut self, block: &[Effect], occurrence: Occurrence, around: &[TileId]) {
        let map = &self.mission.map;
        let under = |verb| block.iter().flat_map(move |effect| tiles_under(map, verb, effect));
        let batch: Vec<TileId> = around.iter().copied().chain(under(Verb::Reveal)).collect();
        if occurrence.is_certain {
            self.certain.extend(&batch);
        }

        for effect in block {
            let inner = Occurrence {
                is_certain: occurrence.is_certain && leaves_every_way_open(effect, occurrence.repeats),
                ..occurrence
            };
            for inner_block in effect.blocks() {
                self.add_block(inner_block, inner, &batch);
            }
            if let EffectKind::Trigger(callee) = effect.kind
                && occurrence.is_certain
                && self.followed.insert(callee)
            {
                // What the callee triggers in turn is left out, so that a long chain cannot exhaust the stack.
                let revealed = self.mission.rule(callee).body.iter();
                self.certain
                    .extend(revealed.flat_map(|effect| tiles_under(map, Verb::Reveal, effect)));
            }
        }

        if !batch.is_empty() {
            self.changes.push(TileChange {
                revealed: batch,
                concealed: under(Verb::Conceal).collect(),
            });
        }
    }

    fn can_always_fire(&self, rule: &Rule) -> bool {
        let reads_nothing = |things: &Things| things.filters.is_empty();
        let is_free = |trigger: &Trigger| match &trigger.kind {
            TriggerKind::Moment(moment) if is_on_the_clock(moment.timing) => true,
            TriggerKind::Moment(moment) => self.is_one_route && !moment.reads(&|_| true),
            TriggerKind::Each(claim) | TriggerKind::Last(claim) => self.is_one_route && !claim.reads(&|_| true),
            TriggerKind::Turns(cond) => {
                self.is_one_route && matches!(cond.kind, CondKind::Claim(_)) && !cond.reads(&|_| true)
            }
        };
        let is_set_off = match &rule.role {
            Role::Interaction { by, with, .. } => self.is_one_route && reads_nothing(by) && reads_nothing(with),
            Role::Action { by, .. } => reads_nothing(by),
            _ => rule.triggers.iter().any(is_free),
        };
        is_set_off && !rule.nested && rule.guard.is_none() && !any_effect(&rule.body, takes_away_others)
    }

    /// Whether an effect conceals a tile.
    pub(super) fn lifts_tiles(&self) -> bool {
        let mut lifts = false;
        each_effect(self.mission, |effect| {
            if let EffectKind::Alter(things, SetEffect::Verb(Verb::Conceal) | SetEffect::Swap(_)) = &effect.kind {
                lifts |= things.sorts.has(Sort::Tile);
            }
        });
        lifts
    }

    /// The most of these tiles that one game is shown to need.
    pub(super) fn most_at_once(&self, tiles: &[TileId]) -> Vec<TileId> {
        let mut most = self.laid_with(tiles, &[]);
        for TileChange { revealed: batch, .. } in &self.changes {
            if batch.iter().any(|id| tiles.contains(id) && !self.certain.contains(id)) {
                let laid = self.laid_with(tiles, batch);
                if laid.len() > most.len() {
                    most = laid;
                }
            }
        }
        most
    }

    fn laid_with(&self, tiles: &[TileId], batch: &[TileId]) -> Vec<TileId> {
        let mut laid: Vec<TileId> = Vec::new();
        for &id in tiles {
            let is_laid = self.certain.contains(&id) || batch.contains(&id);
            if is_laid && !laid.iter().any(|&other| self.exclude_each_other(id, other)) {
                laid.push(id);
            }
        }
        laid
    }

    /// Whether two tiles are never on the table together: one is concealed where the other lies, or is lifted as the
    /// other is laid.
    fn exclude_each_other(&self, a: TileId, b: TileId) -> bool {
        let [first, second] = [a, b].map(|id| self.mission.map.tile(id));
        let share_a_place = [first.visibility, second.visibility].contains(&Visibility::Concealed)
            && !first.spaces.is_disjoint(&second.spaces);
        share_a_place || self.gives_way_to(a, b) || self.gives_way_to(b, a)
    }

    /// Whether `old` is lifted as `new` is laid, or as a tile is laid that in turn gives way to `new`.
    fn gives_way_to(&self, old: TileId, new: TileId) -> bool {
        let face = |id: TileId| self.mission.map.tile(id).face.as_deref();
        let mut successors = vec![old];
        let mut next = 0;
        while let Some(&tile) = successors.get(next) {
            next += 1;
            let lifting = self.changes.iter().filter(|change| change.concealed.contains(&tile));
            for &laid in lifting.flat_map(|change| &change.revealed) {
                if laid == new {
                    return true;
                }
                if face(laid) == face(old) && !successors.contains(&laid) {
                    successors.push(laid);
                }
            }
        }
        false
    }
}

/// The tiles to which the effect is sure to apply this verb.
fn tiles_under(map: &Map, verb: Verb, effect: &Effect) -> Vec<TileId> {
    match &effect.kind {
        EffectKind::Alter(things, SetEffect::Verb(own)) if *own == verb => tiles_in(map, things),
        EffectKind::Alter(old, SetEffect::Swap(_)) if verb == Verb::Conceal => tiles_in(map, old),
        EffectKind::Alter(_, SetEffect::Swap(new)) if verb == Verb::Reveal => vec![*new],
        _ => Vec::new(),
    }
}

fn tiles_in(map: &Map, things: &Things) -> Vec<TileId> {
    match &things.noun {
        _ if !things.filters.is_empty() => Vec::new(),
        Noun::Tile(id) => vec![*id],
        Noun::Every(sorts) if sorts.has(Sort::Tile) => map.tile_ids().collect(),
        Noun::Union(parts) => parts.iter().flat_map(|part| tiles_in(map, part)).collect(),
        _ => Vec::new(),
    }
}

/// Whether all the blocks inside the effect can run in one game.
fn leaves_every_way_open(effect: &Effect, repeats: bool) -> bool {
    match &effect.kind {
        EffectKind::If(..) | EffectKind::Pick(..) => false,
        EffectKind::Choose(_, options) => repeats && options.iter().all(|option| option.guard.is_none()),
        EffectKind::May(_, option) => option.guard.is_none(),
        _ => repeats || effect.blocks().iter().filter(|block| !block.is_empty()).count() <= 1,
    }
}

fn repeats(rule: &Rule) -> bool {
    let is_each_round = |trigger: &Trigger| {
        trigger.moment().is_some_and(|moment| {
            let is_once = trigger.first || moment.timing == Timing::MissionStarts;
            is_on_the_clock(moment.timing) && matches!(moment.detail, Detail::None) && !is_once
        })
    };
    let is_chosen = matches!(rule.role, Role::Interaction { .. } | Role::Action { .. });
    let can_come_again = is_chosen && !any_effect(&rule.body, |effect| removed_by(effect).is_some());
    rule.quota().is_none() && (can_come_again || rule.triggers.iter().any(is_each_round))
}

fn is_on_the_clock(timing: Timing) -> bool {
    matches!(
        timing,
        Timing::MissionStarts | Timing::RoundStarts | Timing::StatusStarts | Timing::RoundEnds
    )
}

fn removed_by(effect: &EffectKind) -> Option<&Things> {
    match effect {
        EffectKind::Alter(
            things,
            SetEffect::Verb(Verb::Discard | Verb::Destroy | Verb::Remove | Verb::Defeat) | SetEffect::Claim(_),
        ) => Some(things),
        _ => None,
    }
}

/// Whether the effect may take away what another rule needs.
fn takes_away_others(effect: &EffectKind) -> bool {
    removed_by(effect).is_some_and(|things| !things.is(Binding::Target))
}

/// False if a door or named edge gives way by a choice, or a door is locked during play.
fn is_one_route(mission: &Mission) -> bool {
    let opens_a_way = |effect: &EffectKind| match effect {
        EffectKind::Alter(_, SetEffect::Verb(Verb::Open) | SetEffect::Unlock(_)) => true,
        _ => removed_by(effect).is_some_and(|it| it.sorts.has(Sort::Door) || it.sorts.has(Sort::Barrier)),
    };
    let locks = |effect: &EffectKind| matches!(effect, EffectKind::Alter(_, SetEffect::Lock(_)));

    let mut is_chosen = false;
    each_effect(mission, |effect| {
        if matches!(
            effect.kind,
            EffectKind::Choose(..) | EffectKind::If(..) | EffectKind::Pick(..)
        ) {
            is_chosen |= any_effect(std::slice::from_ref(effect), |inner| opens_a_way(inner) || locks(inner));
        }
    });

    let closes_a_route = |rule: &Rule| {
        let is_guarded =
            rule.guard.is_some() || rule.quota().is_some() && matches!(rule.role, Role::Interaction { .. });
        any_effect(&rule.body, locks) || is_guarded && any_effect(&rule.body, opens_a_way)
    };
    !is_chosen && !mission.rules.iter().any(closes_a_route)
}
