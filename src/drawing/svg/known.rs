//! The part of a map that its reader may see.

use crate::board::{Edge, Layout, SpaceId};
use crate::drawing::floor_plan::edges_of;
use crate::engine::StartView;
use crate::model::{Mission, Object, Sort, Tile};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub(crate) struct KnownMap<'m> {
    pub mission: &'m Mission,
    /// All that the Rebels see at the start, or `None` for a reader who knows everything.
    pub view: Option<&'m StartView<'m>>,
}

impl<'m> KnownMap<'m> {
    pub(crate) fn tiles(self) -> impl Iterator<Item = &'m Tile> {
        let map = &self.mission.map;
        let ids = map.tile_ids();
        ids.filter(move |&id| self.view.is_none_or(|view| view.shows_tile(id)))
            .map(|id| map.tile(id))
    }

    /// The objects that the reader sees on the map, which leaves out any that are set aside.
    pub(crate) fn objects(self) -> impl Iterator<Item = &'m Object> {
        let map = &self.mission.map;
        let ids = map.object_ids();
        ids.filter(move |&id| self.view.is_none_or(|view| view.shows_object(id)))
            .map(|id| map.object(id))
            .filter(|object| !object.spaces.is_empty())
    }

    pub(super) fn shows_space(self, space: SpaceId) -> bool {
        self.view.is_none_or(|view| view.shows_space(space))
    }

    pub(super) fn layout(self) -> Arc<Layout> {
        let map = &self.mission.map;
        let arrangement = self.view.map_or_else(|| map.doors_open(), StartView::arrangement);
        map.board.layout(&arrangement)
    }

    pub(super) fn doors(self) -> Vec<Edge> {
        let doors = self.objects().filter(|object| object.sort == Sort::Door);
        doors
            .flat_map(|door| edges_of(&self.mission.map, door))
            .copied()
            .collect()
    }

    /// The gaps in the outer wall that lead on to tiles which the reader does not see yet.
    pub(super) fn openings(self) -> Vec<Edge> {
        self.view.map(StartView::ways_on).unwrap_or_default()
    }
}
