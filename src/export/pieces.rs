//! The things whose state the app can keep: objects, tiles and whole groups. It knows nothing of single figures.

use super::exporter::Exporter;
use super::program::{ALWAYS, Bounds, CounterId, NEVER, Names, Test};
use crate::board::{SpaceId, TileId};
use crate::model::{
    EffectKind, FigureEffect, Mission, Noun, ObjectId, SetEffect, Side, Sort, State, Things, Visibility, spaces_in,
    walk_effects,
};
use crate::wording::{Phrase, object_title, phrase, spoken, tile_label};
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Piece {
    Object(ObjectId),
    Tile(TileId),
    /// An index into the roster.
    Group(usize),
}

/// What the app keeps about a piece, each as a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fact {
    Discarded,
    Destroyed,
    Claimed,
    Concealed,
    Obscured,
    /// A token waits beside the map.
    Aside,
    /// A token is no longer where the app would draw it.
    Moved,
    /// A door is open, or a point is active.
    On,
    Locked(Side),
    Attackable,
    Deployed,
    Arrived,
    Defeated,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mobility {
    Fixed,
    /// The app knows whether it is in play, but not where.
    Moves,
    /// It is one of a supply that the players place from, so the app does not even know that.
    Loose,
}

pub(super) struct Pieces {
    /// By object, a name such as `the hatch` or `terminal 2`. Tiles have theirs likewise.
    object_names: Vec<String>,
    tile_names: Vec<String>,
    mobility: Vec<Mobility>,
}

/// The objects that a set can hold, whatever its filters.
pub(super) fn objects_in(mission: &Mission, things: &Things) -> Vec<ObjectId> {
    match &things.noun {
        Noun::Objects(ids) => ids.clone(),
        Noun::Union(parts) => parts.iter().flat_map(|part| objects_in(mission, part)).collect(),
        Noun::Every(_) | Noun::Bound(_) => {
            let is_of_its_sorts = |&id: &ObjectId| things.sorts.has(mission.map.object(id).sort);
            mission.map.object_ids().filter(is_of_its_sorts).collect()
        }
        Noun::Figures(_) | Noun::Cards(_) | Noun::Group(_) | Noun::Tile(_) | Noun::Spaces(_) => Vec::new(),
    }
}

impl Pieces {
    pub(super) fn of(mission: &Mission) -> Self {
        let map = &mission.map;
        let tile_name = |tile| match (&map.tile(tile).name, tile_label(mission, map.tile(tile))) {
            (Some(name), label) => format!("the {} (tile {label})", spoken(name)),
            (None, label) => format!("tile {label}"),
        };
        Self {
            object_names: numbered(map.objects.iter().map(|it| object_title(mission, it)).collect()),
            tile_names: numbered(map.tile_ids().map(tile_name).collect()),
            mobility: mobility(mission),
        }
    }

    pub(super) fn mobility(&self, id: ObjectId) -> Mobility {
        self.mobility[id.index()]
    }
}

/// Gives things of one name a number each: `terminal 1`, `terminal 2`.
pub(super) fn numbered(titles: Vec<String>) -> Vec<String> {
    let mut counts: HashMap<String, (usize, usize)> = HashMap::new();
    for title in &titles {
        counts.entry(title.clone()).or_default().0 += 1;
    }

    let mut names = Names::default();
    let name = |title: String| {
        let (all, so_far) = counts.entry(title.clone()).or_default();
        *so_far += 1;
        match *all {
            1 => names.unique(&title),
            _ => names.unique(&format!("{} {so_far}", title.trim_start_matches("the "))),
        }
    };
    titles.into_iter().map(name).collect()
}

fn mobility(mission: &Mission) -> Vec<Mobility> {
    let mut all = vec![Mobility::Fixed; mission.map.objects.len()];
    let mut visit = |effect: &crate::model::Effect| {
        let (things, mobility) = match &effect.kind {
            EffectKind::Place {
                count: Some(_), things, ..
            } => (things, Mobility::Loose),
            EffectKind::Place { things, .. }
            | EffectKind::Direct(things, FigureEffect::Shift(..) | FigureEffect::PushTo(..))
            | EffectKind::Alter(things, SetEffect::Retrievable { .. })
            | EffectKind::Alter(_, SetEffect::Take(things)) => (things, Mobility::Moves),
            _ => return,
        };
        for id in objects_in(mission, things) {
            all[id.index()] = all[id.index()].max(mobility);
        }
    };
    for block in mission.blocks() {
        walk_effects(block, &mut visit);
    }
    all
}

impl Exporter<'_> {
    pub(super) fn name(&self, piece: Piece) -> &str {
        match piece {
            Piece::Object(id) => &self.pieces.object_names[id.index()],
            Piece::Tile(id) => &self.pieces.tile_names[id.index()],
            Piece::Group(index) => &self.roster.groups[index].title,
        }
    }

    pub(super) fn phrase(&self, piece: Piece) -> Phrase {
        phrase!("{}", self.name(piece))
    }

    /// A name for a counter that belongs to the piece. An object, a tile and a group may all be called the same.
    pub(super) fn key(&self, piece: Piece, what: &str) -> String {
        let kind = match piece {
            Piece::Object(_) => "",
            Piece::Tile(_) => "tile:",
            Piece::Group(_) => "group:",
        };
        format!("{kind}{}: {what}", self.name(piece))
    }

    pub(super) fn fact(&mut self, piece: Piece, fact: Fact) -> CounterId {
        let map = &self.mission.map;
        let holds_at_first = match (piece, fact) {
            (Piece::Object(id), Fact::Concealed) => map.object(id).concealed,
            (Piece::Object(id), Fact::On) => map.object(id).starts_on,
            (Piece::Object(id), Fact::Aside) => map.object(id).spaces.is_empty(),
            (Piece::Tile(id), Fact::Concealed) => map.tile(id).visibility == Visibility::Concealed,
            (Piece::Tile(id), Fact::Obscured) => map.tile(id).visibility == Visibility::Obscured,
            (Piece::Group(index), Fact::Deployed | Fact::Arrived) => self.roster.groups[index].is_listed_as_initial,
            _ => false,
        };
        let key = self.key(piece, &format!("{fact:?}").to_lowercase());
        self.program.counter(&key, holds_at_first.into(), Bounds::FLAG)
    }

    pub(super) fn holds(&mut self, piece: Piece, fact: Fact) -> Test {
        Test::is_set(self.fact(piece, fact))
    }

    fn any_holds(&mut self, piece: Piece, facts: &[Fact]) -> Test {
        Test::any(facts.iter().map(|&fact| self.holds(piece, fact)))
    }

    pub(super) fn is_gone(&mut self, piece: Piece) -> Test {
        self.any_holds(piece, &[Fact::Discarded, Fact::Destroyed, Fact::Claimed])
    }

    /// Where the piece is, if it stays there.
    pub(super) fn spaces(&self, piece: Piece) -> Option<Vec<SpaceId>> {
        let map = &self.mission.map;
        match piece {
            Piece::Object(id) if self.pieces.mobility(id) == Mobility::Fixed => Some(map.object(id).spaces.clone()),
            Piece::Tile(id) => Some(spaces_in(&map.tile(id).spaces).collect()),
            Piece::Object(_) | Piece::Group(_) => None,
        }
    }

    pub(super) fn tiles_under(&self, spaces: &[SpaceId]) -> Vec<TileId> {
        let map = &self.mission.map;
        let is_under = |&id: &TileId| spaces.iter().any(|space| map.tile(id).spaces.contains(space.index()));
        map.tile_ids().filter(is_under).collect()
    }

    pub(super) fn is_hidden(&mut self, piece: Piece) -> Test {
        let Piece::Object(id) = piece else {
            return self.any_holds(piece, &[Fact::Concealed, Fact::Obscured]);
        };
        let tiles = self.tiles_under(&self.mission.map.object(id).spaces);
        let ground = match tiles.as_slice() {
            [] => NEVER,
            _ => Test::all(tiles.into_iter().map(|tile| self.is_hidden(Piece::Tile(tile)))),
        };
        let is_still_there = self.holds(piece, Fact::Moved).negated();
        Test::any([self.holds(piece, Fact::Concealed), Test::all([ground, is_still_there])])
    }

    pub(super) fn is_in_play(&mut self, piece: Piece) -> Test {
        let is_there = match piece {
            Piece::Object(_) => Test::any([self.is_gone(piece), self.holds(piece, Fact::Aside)]).negated(),
            Piece::Tile(_) => ALWAYS,
            Piece::Group(_) => self.holds(piece, Fact::Deployed),
        };
        Test::all([is_there, self.is_hidden(piece).negated()])
    }

    /// Returns `None` if only the players can tell.
    pub(super) fn is_in_state(&mut self, piece: Piece, state: State) -> Option<Test> {
        match (piece, state) {
            (_, State::Revealed) => Some(self.is_hidden(piece).negated()),
            (_, State::Obscured) => Some(self.is_obscured(piece)),
            (_, State::Concealed) => Some(Test::all([self.is_hidden(piece), self.is_obscured(piece).negated()])),
            (Piece::Tile(id), _) if state.is_of_the_ground() => Some(Test::Fixed(self.mission.map.tile(id).is(state))),
            (Piece::Object(_), _) if state.is_of_the_ground() => {
                let tiles = self.tiles_under(&self.spaces(piece)?);
                Some(Test::Fixed(
                    tiles.into_iter().any(|id| self.mission.map.tile(id).is(state)),
                ))
            }
            (Piece::Object(id), _) => self.object_is(id, state),
            (Piece::Group(index), _) => self.group_is(index, state),
            (Piece::Tile(_), _) => Some(NEVER),
        }
    }

    fn is_obscured(&mut self, piece: Piece) -> Test {
        let tiles = match piece {
            Piece::Tile(_) => return self.holds(piece, Fact::Obscured),
            _ => self.tiles_under(&self.spaces(piece).unwrap_or_default()),
        };
        let is_on_one = Test::any(tiles.into_iter().map(|id| self.holds(Piece::Tile(id), Fact::Obscured)));
        Test::all([self.is_hidden(piece), is_on_one])
    }

    fn object_is(&mut self, id: ObjectId, state: State) -> Option<Test> {
        let piece = Piece::Object(id);
        Some(match (state, self.mission.map.object(id).sort) {
            (State::Open, Sort::Door) | (State::Active, Sort::Point) => self.holds(piece, Fact::On),
            (State::Closed, Sort::Door) | (State::Inactive, Sort::Point) => self.holds(piece, Fact::On).negated(),
            (State::Locked, _) => self.any_holds(piece, &Side::PLAYERS.map(Fact::Locked)),
            (State::Discarded, _) => self.holds(piece, Fact::Discarded),
            (State::Destroyed, _) => self.holds(piece, Fact::Destroyed),
            (State::Claimed, _) => self.holds(piece, Fact::Claimed),
            (State::Carried | State::Struck | State::Other, _) => return None,
            _ => NEVER,
        })
    }

    fn group_is(&mut self, index: usize, state: State) -> Option<Test> {
        let piece = Piece::Group(index);
        let is_elite = self.mission.card(self.roster.groups[index].card).is_elite();
        Some(match state {
            State::Deployed => self.is_in_play(piece),
            State::Defeated => self.holds(piece, Fact::Defeated),
            State::Healthy => self.holds(piece, Fact::Defeated).negated(),
            State::Undeployed => self.holds(piece, Fact::Deployed).negated(),
            State::Elite => Test::Fixed(is_elite),
            State::Regular => Test::Fixed(!is_elite),
            _ => return None,
        })
    }
}
