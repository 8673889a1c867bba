//! Where the app's entities lie and what they become: doors, crates, terminals, tokens, points and the entrance.

use super::buttons::Controls;
use super::terrain::distance;
use super::tiles::Tiles;
use crate::board::{Coord, Edge};
use crate::ic2::import::flow::{self, Flow};
use crate::ic2::import::text::names::Names;
use crate::ic2::import::text::{self, prose, script};
use crate::ic2::import::{Importer, groups, named};
use crate::ic2::{
    ActionKind, Entity, EntityId, EntityKind, EntityProperties, EventId, Geometry, Marker, Mission, Place,
};
use std::collections::BTreeSet;

/// What an entity becomes in our mission.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PieceKind {
    Door(Vec<Edge>),
    Crate,
    Terminal,
    Token(Marker),
    Point,
    /// The entity needs no line: at most it stands for its spaces.
    Unwritten,
}

/// Why a piece is not where the file puts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shift {
    None,
    /// The piece was off the map or on blocking terrain.
    OntoMap,
    /// The piece marked the way to a tile that is not shown yet.
    ToShownTile,
}

/// An entity's properties, at the start or as an action leaves them.
pub(crate) struct PieceState<'m> {
    /// The event that sets the state, or `None` for the first state.
    pub set_by: Option<EventId>,
    pub properties: &'m EntityProperties,
}

/// An entity as our mission will have it.
pub(crate) struct Piece<'m> {
    pub name: String,
    pub kind: PieceKind,
    /// The spaces that the piece lies on. There is always at least one.
    pub spaces: Vec<Coord>,
    pub shift: Shift,
    pub states: Vec<PieceState<'m>>,
    /// The piece lies on another section's tile, so the statement that shows its own section must name it.
    pub is_off_section: bool,
    pub on_hidden_tile: bool,
    /// The piece is not concealed at the start. A door is closed, and a point active.
    pub starts_present: bool,
    pub controls: Controls<'m>,
}

/// The highlights that mark the entrance, since the app's file has no field for one.
pub(crate) fn entrances(source: &Mission) -> Vec<EntityId> {
    // The lowest rank wins: a plain name or text comes before any other, and then one that shows before a hidden one.
    let is_word = |word: &String| word.starts_with("entra");
    let rank = |entity: &Entity| {
        let name = prose::words(&entity.name);
        let text = text::plain(&entity.properties.text).to_lowercase();
        let is_plain = name.iter().any(is_word) && name.iter().all(|word| is_word(word) || word.parse::<u8>().is_ok());
        let says_so = ["deploy the heroes", "deploy the rebels"]
            .iter()
            .any(|phrase| text.contains(phrase));
        let is_hidden = !entity.properties.is_active
            || source
                .section(entity.section)
                .is_none_or(|section| source[section].starts_hidden);
        let may_be = matches!(entity.kind, EntityKind::Highlight { .. }) && (says_so || name.iter().any(is_word));
        may_be.then_some((!(is_plain || says_so), is_hidden))
    };

    let best = source.entities.iter().filter_map(rank).min();
    source
        .each_entity()
        .filter(|(_, entity)| best.is_some() && rank(entity) == best)
        .map(|(id, _)| id)
        .collect()
}

/// Plans a piece for each entity, by [`EntityId`].
pub(crate) fn plan<'m>(
    source: &'m Mission,
    flow: &Flow,
    geometry: &Geometry,
    tiles: &Tiles,
    names: &mut Names,
) -> Vec<Piece<'m>> {
    let planner = Planner {
        source,
        flow,
        geometry,
        tiles,
        entrances: entrances(source),
        destinations: groups::destinations(source, flow),
    };

    let entities = source.each_entity().zip(all_states(source, flow));
    entities
        .map(|((id, _), states)| planner.piece(id, states, names))
        .collect()
}

/// For each entity, its first state and every state that an action can put it in.
fn all_states<'m>(source: &'m Mission, flow: &Flow) -> Vec<Vec<PieceState<'m>>> {
    let first = |entity: &'m Entity| {
        vec![PieceState {
            set_by: None,
            properties: &entity.properties,
        }]
    };
    let mut states: Vec<Vec<PieceState>> = source.entities.iter().map(first).collect();

    for (event, action) in flow.live_actions(source) {
        let ActionKind::ModifyEntities(changes) = action else {
            continue;
        };
        for change in changes {
            if let Some(id) = source.entity(change.entity) {
                states[id.index()].push(PieceState {
                    set_by: Some(event),
                    properties: &change.properties,
                });
            }
        }
    }
    states
}

struct Planner<'a, 'm> {
    source: &'m Mission,
    flow: &'a Flow,
    geometry: &'a Geometry<'a>,
    tiles: &'a Tiles,
    entrances: Vec<EntityId>,
    /// The points that a whole group is sent to.
    destinations: BTreeSet<EntityId>,
}

impl<'m> Planner<'_, 'm> {
    fn piece(&self, id: EntityId, states: Vec<PieceState<'m>>, names: &mut Names) -> Piece<'m> {
        let Self { source, tiles, .. } = *self;
        let entity = &source[id];
        let has_buttons = states
            .iter()
            .any(|state| !flow::offered(&entity.kind, state.properties).is_empty());
        let kind = self.kind(id, &states, has_buttons);

        // A highlight with buttons must lie where the heroes can get to it while it shows.
        let section = source.section(entity.section);
        let is_home = |at: Coord| tiles.over(at).any(|tile| Some(source[tile].section) == section);
        let must_show = has_buttons && matches!(entity.kind, EntityKind::Highlight { .. });
        let suits = |at| !must_show || is_home(at) || tiles.shows_at_first(at);
        let (spaces, shift) = match &kind {
            PieceKind::Door(edges) => (edges.iter().flat_map(|edge| edge.flanks()).collect(), Shift::None),
            _ => settle(self.geometry.place(id), tiles, suits),
        };

        let name = match kind {
            PieceKind::Unwritten => String::new(),
            PieceKind::Point => names.name(entity.name.strip_prefix("DP ").unwrap_or(&entity.name), "point"),
            _ => names.name(&entity.name, entity.kind.word()),
        };

        let is_off_section = !matches!(kind, PieceKind::Door(_)) && !spaces.iter().all(|&at| is_home(at));
        let section_shows = section.is_some_and(|section| tiles.starts_shown[section.index()]);
        Piece {
            controls: Controls::plan(source, self.flow, id, &kind, &states, &name, names),
            on_hidden_tile: !spaces.iter().any(|&at| tiles.shows_at_first(at)),
            starts_present: flow::is_present(&entity.kind, &entity.properties) && (section_shows || !is_off_section),
            name,
            kind,
            spaces,
            shift,
            states,
            is_off_section,
        }
    }

    fn kind(&self, id: EntityId, states: &[PieceState], has_buttons: bool) -> PieceKind {
        let kind = &self.source[id].kind;
        let is_ever_present = states.iter().any(|state| flow::is_present(kind, state.properties));
        let mut edges = self.geometry.place(id).edges();
        edges.retain(|&edge| self.tiles.terrain.holds_door(edge));

        match *kind {
            EntityKind::Door if !edges.is_empty() => PieceKind::Door(edges),
            EntityKind::DeploymentPoint(_) if is_ever_present || self.destinations.contains(&id) => PieceKind::Point,
            _ if !is_ever_present || self.entrances.contains(&id) && !has_buttons => PieceKind::Unwritten,
            EntityKind::Crate => PieceKind::Crate,
            EntityKind::Terminal => PieceKind::Terminal,
            EntityKind::Token(marker) => PieceKind::Token(marker),
            _ => PieceKind::Token(Marker::Neutral),
        }
    }
}

/// The spaces where a piece can lie, on `preferred` spaces if any are under it or next to it.
fn settle(place: Place, tiles: &Tiles, preferred: impl Fn(Coord) -> bool) -> (Vec<Coord>, Shift) {
    let terrain = &tiles.terrain;
    let wanted: Vec<Coord> = place.spaces().take(256).collect();
    let suits = |at: Coord| terrain.holds_object(at) && preferred(at);

    let suitable: BTreeSet<Coord> = wanted.iter().copied().filter(|&at| suits(at)).collect();
    if !suitable.is_empty() {
        return (Vec::from_iter(suitable), Shift::None);
    }

    if !wanted.iter().all(|&at| preferred(at)) {
        let neighbour = |&at: &Coord| terrain.nearest(at, |near| distance(near, at) == 1 && suits(near));
        let beside: BTreeSet<Coord> = wanted.iter().filter_map(neighbour).collect();
        if !beside.is_empty() {
            return (Vec::from_iter(beside), Shift::ToShownTile);
        }
    }

    let possible: BTreeSet<Coord> = wanted.iter().copied().filter(|&at| terrain.holds_object(at)).collect();
    if !possible.is_empty() {
        return (Vec::from_iter(possible), Shift::None);
    }

    let first = wanted.first().copied().unwrap_or(Coord::new(0, 0));
    let nearest = terrain.nearest(first, |at| terrain.holds_figure(at)).unwrap_or(first);
    (vec![nearest], Shift::OntoMap)
}

impl Piece<'_> {
    /// Whether the piece ever has this colour, which is in lower case. The prose calls light blue "blue".
    pub(crate) fn has_colour(&self, colour: &str) -> bool {
        let mut colours = self.states.iter().map(|state| state.properties.colour.to_lowercase());
        colours.any(|own| own.trim_start_matches("light") == colour)
    }

    /// The piece's line in the `map` block, and the noun that the summary counts it under.
    fn declaration(&self) -> Option<(String, &'static str)> {
        let name = &self.name;
        let at = written(&self.spaces);
        let concealed = if self.starts_present { "" } else { " concealed" };

        Some(match &self.kind {
            PieceKind::Door(edges) => {
                let side = if edges[0].vertical { "east" } else { "south" };
                let before: Vec<Coord> = edges.iter().map(|edge| edge.flanks()[0]).collect();
                let open = if self.starts_present { "" } else { " open" };
                (format!("door {name} {side} of {}{open}", written(&before)), "door")
            }
            PieceKind::Crate => (format!("crate {name} at {at}{concealed}"), "crate"),
            PieceKind::Terminal => (format!("terminal {name} at {at}{concealed}"), "terminal"),
            PieceKind::Token(marker) => {
                let side = match marker {
                    Marker::Neutral => "neutral",
                    Marker::Rebel => "rebel",
                    Marker::Imperial => "imperial",
                };
                // A large thing to destroy has one Health, and not one for each space.
                let is_one = self.spaces.len() > 1 && self.controls.destroys();
                let whole = if is_one { " as one" } else { "" };
                (format!("{side} token {name} at {at}{whole}{concealed}"), "token")
            }
            PieceKind::Point => {
                let state = if self.starts_present { "active" } else { "inactive" };
                (format!("point {name} at {at} {state}"), "deployment point")
            }
            PieceKind::Unwritten => return None,
        })
    }
}

/// Writes spaces as `C3..D4` if they fill a rectangle, and otherwise as a list.
pub(crate) fn written(spaces: &[Coord]) -> String {
    if let [first, .., last] = *spaces
        && spaces.len() > 2
        && Place::Area(first, last).spaces().eq(spaces.iter().copied())
    {
        return format!("{first}..{last}");
    }
    script::list(&spaces.iter().map(Coord::to_string).collect::<Vec<_>>())
}

/// Writes spaces so that they can stand among other things in a set.
pub(crate) fn bracketed(spaces: &[Coord]) -> String {
    let written = written(spaces);
    if written.contains(',') {
        format!("({written})")
    } else {
        written
    }
}

impl<'m> Importer<'m> {
    /// Whether the piece has been moved to the spaces next to those that it marks.
    pub(crate) fn is_beside_its_place(&self, id: EntityId) -> bool {
        self.piece(id).shift != Shift::None
    }

    /// The space where the file puts the entity, if it is on the map. A figure that flies can stand there.
    pub(crate) fn true_space(&self, id: EntityId) -> Option<Coord> {
        self.geometry
            .place(id)
            .spaces()
            .next()
            .filter(|&at| self.tiles.terrain.has_space(at))
    }

    pub(crate) fn piece(&self, id: EntityId) -> &Piece<'m> {
        &self.pieces[id.index()]
    }

    /// The pieces' lines in the `map` block, in one paragraph for each kind of thing.
    pub(crate) fn piece_lines(&self) -> Vec<String> {
        let mut doors = Vec::new();
        let mut objects = Vec::new();
        let mut points = Vec::new();
        let mut last_description = String::new();

        for (id, entity) in self.source.each_entity() {
            let piece = self.piece(id);
            let Some((line, noun)) = piece.declaration() else {
                if !matches!(entity.kind, EntityKind::DeploymentPoint(_)) && !self.entrances.contains(&id) {
                    let name = named(&entity.name);
                    self.left_out(&format!("The {} {name}, which never shows.", entity.kind.word()));
                }
                continue;
            };
            self.carried(noun, 1);

            let paragraph = match piece.kind {
                PieceKind::Door(_) => &mut doors,
                PieceKind::Point => &mut points,
                _ => &mut objects,
            };
            let description = self.description(id);
            if !description.is_empty() && description != last_description {
                paragraph.push(script::comment(&description));
            }
            last_description = description;
            paragraph.extend(self.remark(id));
            paragraph.push(line);
        }

        let entrance = Vec::from_iter(self.entrance_line());
        [entrance, doors, objects, points].map(|lines| lines.join("\n")).into()
    }

    /// The text that the app shows when the entity is selected. It is empty if an interaction carries that text.
    fn description(&self, id: EntityId) -> String {
        let Piece { states, controls, .. } = self.piece(id);
        let shown = states
            .iter()
            .map(|state| state.properties)
            .find(|state| flow::is_present(&self.source[id].kind, state));
        shown
            .filter(|state| !controls.tells(state))
            .map(|state| text::plain(&state.text))
            .unwrap_or_default()
    }

    /// The comment for a guess or a task that goes with the piece's line.
    fn remark(&self, id: EntityId) -> Option<String> {
        let Piece {
            name,
            kind,
            shift,
            spaces,
            ..
        } = self.piece(id);

        match (&self.source[id].kind, kind) {
            (EntityKind::Door, PieceKind::Token(_)) => Some(self.guess(&format!(
                "`{name}` is a token, since that door does not lie between two spaces."
            ))),
            _ if *shift == Shift::OntoMap => Some(self.guess(&format!(
                "`{name}` was off the map or on blocking terrain, and is moved to {}.",
                spaces[0]
            ))),
            (EntityKind::Door, _) if self.is_never_opened(id) => Some(self.to_do(&format!(
                "No action opens `{name}`. If the text says what does, write that rule."
            ))),
            (EntityKind::DeploymentPoint(filter), _) if !filter.excluded.is_empty() => Some(self.to_do(&format!(
                "The app keeps these away from `{name}`: {}.",
                filter.excluded.join(", ")
            ))),
            _ => None,
        }
    }

    pub(crate) fn entrance_line(&self) -> Option<String> {
        let suits = |at| self.tiles.terrain.holds_figure(at) && self.tiles.shows_at_first(at);
        let marked: Vec<Coord> = self
            .entrances
            .iter()
            .flat_map(|&id| self.piece(id).spaces.clone())
            .collect();
        let mut spaces: Vec<Coord> = marked.iter().copied().filter(|&at| suits(at)).collect();
        if spaces.is_empty() {
            spaces.push(self.tiles.terrain.nearest(*marked.first()?, suits)?);
        }
        Some(format!("entrance at {}", written(&spaces)))
    }
}
