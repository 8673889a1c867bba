//! The map: tiles in sections, and entities that follow what the app keeps about them.

use super::exporter::Exporter;
use super::format::{self, InOrder, ONES, Shape};
use super::pieces::{Fact, Mobility, Piece};
use super::program::{ALWAYS, Step, Test, Turn};
use super::prompts::{Holder, Offer, Prompt};
use super::text::literal;
use crate::board::{Coord, Edge, SpaceId, TileId, rectangles};
use crate::model::{Object, ObjectId, SetEffect, Side, Sort, Verb, Visibility, spaces_in};
use crate::wording::{object_noun, spoken};
use crate::words;
use serde_json::Value;

#[derive(Default)]
pub(super) struct AppMap {
    pub sections: Vec<Value>,
    pub entities: Vec<InOrder>,
}

/// Something to draw, which may take several entities.
struct Feature {
    name: String,
    shapes: Vec<Shape>,
    colour: &'static str,
    text: String,
    /// When it shows. For a door, when it is open.
    is_active: Test,
    prompt: Prompt,
    section: String,
}

impl Feature {
    fn new(name: String, shapes: Vec<Shape>, colour: &'static str, is_active: Test) -> Self {
        let text = format!("<b>{}</b>", words::capitalised(&name));
        Self {
            name,
            shapes,
            colour,
            text,
            is_active,
            prompt: Prompt::default(),
            section: ONES.to_owned(),
        }
    }
}

impl Exporter<'_> {
    /// Lays out the map. It must be called once every rule has been written.
    pub(super) fn lay_out(&mut self) -> AppMap {
        let mut features = self.ways_to_explore();
        for id in self
            .mission
            .map
            .object_ids()
            .filter(|&id| self.pieces.mobility(id) != Mobility::Loose)
            .collect::<Vec<_>>()
        {
            self.add_usual_deeds(id);
        }

        let mut map = AppMap::default();
        self.add_tiles(&mut map);
        for id in self.mission.map.object_ids() {
            features.push(self.object(id, &mut map));
        }
        features.extend(self.markers_and_zones());
        features.push(self.panel());

        for feature in features {
            self.add_feature(feature, &mut map);
        }
        for (name, at) in std::mem::take(&mut self.hidden_points) {
            let properties = format::entity_properties(&name, false, "", "Gray", Vec::new());
            map.entities.push(format::entity(
                &self.ids.of("hidden point", &name),
                ONES,
                Shape::Point(at),
                properties,
            ));
        }
        map
    }

    pub(super) fn entity_id(&self, id: ObjectId, part: usize) -> String {
        self.ids
            .of(&format!("entity {part}"), &literal(self.name(Piece::Object(id))))
    }

    /// A deployment point that is never active, so that only an action that names it can use it.
    pub(super) fn hidden_point(&mut self, space: SpaceId) -> String {
        let at = self.mission.map.board.grid.coord(space);
        let name = format!("Start at {at}");
        let id = self.ids.of("hidden point", &name);
        self.hidden_points.insert(name, at);
        id
    }

    fn add_tiles(&mut self, map: &mut AppMap) {
        let mut first = Vec::new();
        for id in self.mission.map.tile_ids() {
            let name = literal(self.name(Piece::Tile(id)));
            let is_shown = self.is_in_play(Piece::Tile(id));
            let own = self.section(&name, is_shown);

            let tile = self.mission.map.tile(id);
            let face = tile.face.as_ref().and_then(|face| self.mission.catalog.tile(face));
            let written = face.and_then(|face| {
                let (placement, section) = (
                    self.mission.map.placement(tile, &face.shape)?,
                    own.as_ref().map_or(ONES, |it| &it.0),
                );
                let is_stock = self.stock_tiles.tile(&face.name).is_some();
                format::tile(&self.ids.of("tile", &name), section, face, placement).filter(|_| is_stock)
            });
            match (written, own) {
                (None, _) => self.refuse(
                    tile.span,
                    "the app can show only the game's own tiles",
                    "lay tiles in its place; `holotable tiles` lists them",
                ),
                (Some(tile), Some((id, is_shown))) => {
                    map.sections.push(format::section(&id, &name, is_shown, vec![tile]))
                }
                (Some(tile), None) => first.push(tile),
            }
        }
        map.sections
            .insert(0, format::section(ONES, "Start Section", true, first));
    }

    /// A section for something that does not always show: its id, and whether it shows at first.
    fn section(&mut self, name: &str, is_shown: Test) -> Option<(String, bool)> {
        let is_shown = Some(self.program.settled(is_shown)).filter(|test| !test.is_fixed(true))?;
        let id = self.ids.of("section", name);
        let at_first = self.follow(name, &is_shown, [true, false].map(|it| format::show_section(&id, it)));
        Some((id, at_first))
    }

    /// Has the app take one action whenever the test turns true, and the other whenever it turns false. Returns whether
    /// it holds at first.
    fn follow(&mut self, name: &str, test: &Test, [begins, ends]: [Value; 2]) -> bool {
        let at_first = self.program.at_first(test) == Some(true);
        let routine = self.on_change(
            &format!("Show {name}"),
            test,
            at_first,
            (vec![Step::act(begins)], vec![Step::act(ends)]),
        );
        self.program.watch(test, Turn::Map, routine);
        at_first
    }

    fn add_feature(&mut self, feature: Feature, map: &mut AppMap) {
        let Feature {
            name,
            shapes,
            colour,
            mut text,
            is_active,
            mut prompt,
            section,
        } = feature;
        let is_active = self.program.settled(is_active);
        let is_a_door = matches!(shapes.first(), Some(Shape::Door(..)));
        let is_never_seen = is_active.is_fixed(false) && !is_a_door && !matches!(shapes.first(), Some(Shape::Point(_)));
        if shapes.is_empty() || is_never_seen {
            return;
        }

        for line in std::mem::take(&mut prompt.lines) {
            text += &format!("\n{line}");
        }
        // Only a closed door can be selected.
        let buttons = self.buttons(&words::capitalised(&name), &text, prompt);
        let properties = |is_active: bool| {
            let buttons = if is_active == is_a_door {
                Vec::new()
            } else {
                buttons.clone()
            };
            format::entity_properties(&words::capitalised(&name), is_active, &text, colour, buttons)
        };

        let ids: Vec<String> = (0..shapes.len())
            .map(|part| self.ids.of(&format!("entity {part}"), &name))
            .collect();
        let at_first = self.follow(
            &name,
            &is_active,
            [true, false].map(|it| format::modify(&ids, &properties(it))),
        );
        for (id, shape) in ids.iter().zip(shapes) {
            let mut properties = properties(at_first);
            self.ids.fill(&mut properties, id);
            map.entities.push(format::entity(id, &section, shape, properties));
        }
    }

    pub(super) fn highlights(&self, spaces: impl IntoIterator<Item = SpaceId>, rounds: i32) -> Vec<Shape> {
        let coords = spaces.into_iter().map(|space| self.mission.map.board.grid.coord(space));
        rectangles(coords)
            .into_iter()
            .map(|(first, last)| Shape::Highlight(first, last, rounds))
            .collect()
    }

    fn object(&mut self, id: ObjectId, map: &mut AppMap) -> Feature {
        let (piece, object) = (Piece::Object(id), self.mission.map.object(id));
        let (shapes, colour) = self.look_of(id, object);
        let mut feature = Feature::new(literal(self.name(piece)), shapes, colour, self.is_in_play(piece));
        feature.prompt = self.prompts.remove(&Holder::Object(id)).unwrap_or_default();

        let is_on = self.holds(piece, Fact::On);
        match (object.sort, feature.shapes.first()) {
            (Sort::Door, Some(Shape::Door(..))) => {
                let is_shown = self.is_hidden(piece).negated();
                if let Some((section, at_first)) = self.section(&feature.name, is_shown) {
                    map.sections
                        .push(format::section(&section, &feature.name, at_first, Vec::new()));
                    feature.section = section;
                }
                feature.is_active = is_on;
            }
            (Sort::Door | Sort::Barrier, _) => {
                feature.text += &format!("\n{}", self.where_it_lies(id, object));
                self.note_difference(object.span, "This is drawn as a highlight with a text.");
                if object.sort == Sort::Door {
                    feature.is_active = Test::all([feature.is_active, is_on.negated()]);
                }
            }
            (Sort::Point, _) => feature.is_active = Test::all([feature.is_active, is_on]),
            (Sort::Entrance, _) => feature.text += "\nThe heroes start here.",
            _ => {
                feature.is_active =
                    Test::all([feature.is_active.clone(), self.is_where_it_began(id, &mut feature.text)])
            }
        }
        feature
    }

    fn is_where_it_began(&mut self, id: ObjectId, text: &mut String) -> Test {
        let mobility = self.pieces.mobility(id);
        if mobility != Mobility::Fixed {
            *text += "\nThe app shows only where this starts. What can be done with it is on the panel beside the map.";
        }
        match mobility {
            Mobility::Fixed | Mobility::Moves => self.holds(Piece::Object(id), Fact::Moved).negated(),
            Mobility::Loose => Test::Among(self.round(), vec![1]),
        }
    }

    fn look_of(&self, id: ObjectId, object: &Object) -> (Vec<Shape>, &'static str) {
        let map = &self.mission.map;
        let each = |shape: &dyn Fn(Coord) -> Shape| {
            object
                .spaces
                .iter()
                .map(|&it| shape(map.board.grid.coord(it)))
                .collect()
        };
        let named = format::COLOURS
            .into_iter()
            .find(|it| object.name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(it)));
        let door = map.partition_of(id).and_then(|partition| door_shape(&partition.edges));
        match (object.sort, door) {
            (Sort::Terminal, _) => (each(&Shape::Terminal), named.unwrap_or("Gray")),
            (Sort::Crate, _) => (each(&Shape::Crate), named.unwrap_or("Gray")),
            (Sort::Point, _) => (each(&Shape::Point), named.unwrap_or("Green")),
            (Sort::Token, _) => (
                each(&|at| Shape::Token(at, object.side.unwrap_or(Side::Neutral))),
                named.unwrap_or("Gray"),
            ),
            (Sort::Door, Some(door)) => (vec![door], "Gray"),
            (Sort::Entrance, _) => (self.highlights(object.spaces.iter().copied(), 0), "Blue"),
            _ => (self.highlights(object.spaces.iter().copied(), 0), "Red"),
        }
    }

    fn where_it_lies(&self, id: ObjectId, object: &Object) -> String {
        use crate::board::{Barrier, Crossing};

        let Some(partition) = self.mission.map.partition_of(id) else {
            return String::new();
        };
        let what = match (&partition.crossing, partition.barrier) {
            _ if object.sort == Sort::Door => object_noun(object),
            (Crossing::OneWay(side), _) => format!(
                "edge that can be crossed only to the {}",
                format!("{side:?}").to_lowercase()
            ),
            _ if partition.edges.is_empty() => {
                return "The spaces at one end are adjacent to those at the other.".to_owned();
            }
            (_, Barrier::Impassable) => "impassable edge".to_owned(),
            (_, Barrier::Blocking) => "blocking edge".to_owned(),
            (_, Barrier::Wall | Barrier::None) => object_noun(object),
        };
        let way = if partition.edges.iter().all(|edge| edge.vertical) {
            "north to south"
        } else {
            "west to east"
        };
        format!("This {what} runs through the middle of the marked spaces, from {way}.")
    }

    fn markers_and_zones(&mut self) -> Vec<Feature> {
        let map = &self.mission.map;
        let mut features = Vec::new();
        for marker in crate::board::Marker::ALL {
            let spaces = map
                .board
                .markers
                .iter()
                .filter(|(_, it)| *it == marker)
                .map(|(space, _)| *space);
            let is_first_round = Test::Among(self.round(), vec![1]);
            features.push(Feature::new(
                format!("{} at the start", marker.noun()),
                self.highlights(spaces, 0),
                "Purple",
                is_first_round,
            ));
        }
        for (zone, colour) in map.zones.iter().zip(["Red", "Blue"].into_iter().cycle()) {
            let colour = format::COLOURS
                .into_iter()
                .find(|it| zone.name.eq_ignore_ascii_case(it))
                .unwrap_or(colour);
            let name = format!("{} deployment zone", literal(&spoken(&zone.name)));
            features.push(Feature::new(
                name,
                self.highlights(spaces_in(&zone.spaces), 0),
                colour,
                ALWAYS,
            ));
        }
        features
    }

    fn panel(&mut self) -> Feature {
        let grid = &self.mission.map.board.grid;
        let corner = Coord::new(
            grid.spaces().map(|it| grid.coord(it).x).min().unwrap_or(0) - 3,
            grid.height / 2,
        );
        let mut feature = Feature::new(
            "the mission’s panel".to_owned(),
            vec![Shape::Highlight(corner, corner.offset(1, 1), 0)],
            "LightBlue",
            ALWAYS,
        );
        feature.text += "\nTell the app what has happened at the table.";
        feature.prompt = self.prompts.remove(&Holder::Panel).unwrap_or_default();
        feature
    }

    /// An obscured tile gets a highlight on each tile from which it can be reached.
    fn ways_to_explore(&mut self) -> Vec<Feature> {
        let map = &self.mission.map;
        let mut features = Vec::new();
        for id in map
            .tile_ids()
            .filter(|&id| map.tile(id).visibility == Visibility::Obscured)
        {
            let piece = Piece::Tile(id);
            let steps = self.altered(piece, &SetEffect::Verb(Verb::Reveal));
            let steps = self
                .program
                .shared(&format!("Reveal {}", literal(self.name(piece))), steps);
            self.summary.note(
                super::summary::Heading::Buttons,
                map.tile(id).span,
                "A Rebel figure is next to this tile.",
            );

            for (neighbour, (spaces, edges)) in self.thresholds(id) {
                let is_at_it = |door: &ObjectId| {
                    map.partition_of(*door)
                        .is_some_and(|it| it.edges.iter().any(|edge| edges.contains(edge)))
                };
                let mut tests: Vec<Test> = map
                    .objects_of(Sort::Door)
                    .filter(is_at_it)
                    .map(|door| self.holds(Piece::Object(door), Fact::On))
                    .collect();
                tests.extend([
                    self.holds(piece, Fact::Obscured),
                    self.is_in_play(Piece::Tile(neighbour)),
                ]);

                let name = literal(&format!(
                    "the way from {} to {}",
                    self.name(Piece::Tile(neighbour)),
                    self.name(piece)
                ));
                let mut feature = Feature::new(name, self.highlights(spaces, 0), "Purple", Test::all(tests));
                feature.text =
                    "The map goes on here. Reveal it once a Rebel figure is next to where it will lie.".to_owned();
                feature.prompt.known.push(Offer::new("Reveal", ALWAYS, steps.clone()));
                features.push(feature);
            }
        }
        features
    }

    /// By neighbouring tile, its spaces at this tile's openings, and those openings.
    fn thresholds(&self, id: TileId) -> std::collections::BTreeMap<TileId, (Vec<SpaceId>, Vec<Edge>)> {
        let map = &self.mission.map;
        let mut all = std::collections::BTreeMap::<TileId, (Vec<SpaceId>, Vec<Edge>)>::new();
        for &edge in &map.tile(id).openings {
            let outside = edge.flanks().into_iter().filter_map(|at| map.board.grid.at(at));
            for space in outside.filter(|space| !map.tile(id).spaces.contains(space.index())) {
                for neighbour in map.tiles_over(space) {
                    let (spaces, edges) = all.entry(neighbour).or_default();
                    spaces.push(space);
                    edges.push(edge);
                }
            }
        }
        all
    }
}

/// The app's doors are always two spaces wide.
fn door_shape(edges: &[Edge]) -> Option<Shape> {
    let &[a, b] = edges else { return None };
    let follows =
        |first: Edge, second: Edge| second.start == first.start.offset((!first.vertical).into(), first.vertical.into());
    let middle = [(a, b), (b, a)]
        .into_iter()
        .find(|&(first, second)| follows(first, second))?
        .1;
    (a.vertical == b.vertical).then_some(Shape::Door(middle.start, middle.vertical))
}
