//! What stands on the map at the start: zones, groups and objects, each with its mark and its caption.

use super::KnownMap;
use crate::board::{self, Coord, SpaceId};
use crate::drawing::floor_plan::edges_of;
use crate::model::{Colour, Map, Object, Side, Sort, Worded, spaces_in};
use crate::wording::{Phrase, Wording, object_name, phrase, spoken};

/// What a marker stands for. Each kind has a shape of its own, so that none depends on colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MarkerKind {
    Figure {
        side: Side,
        is_elite: bool,
    },
    Entrance,
    Crate,
    Terminal,
    Token(Side),
    Point(Option<Colour>),
    Zone(Option<Colour>),
    /// One end of a passage.
    Passage,
    Rubble,
    Shield,
    /// A door, or a wall with a name.
    Edge,
}

impl MarkerKind {
    /// Whether the marker takes up room in a space. A zone only tints its spaces, and a door lies between them.
    pub(super) fn is_solid(self) -> bool {
        !matches!(self, Self::Zone(_) | Self::Edge)
    }

    pub(super) fn is_zone(self) -> bool {
        matches!(self, Self::Zone(_))
    }

    /// Returns `None` for a wall or closed door with no name, which needs only its line on the map.
    pub(super) fn of(object: &Object, map: &Map) -> Option<Self> {
        Some(match object.sort {
            Sort::Barrier if edges_of(map, object).is_empty() => Self::Passage,
            Sort::Entrance => Self::Entrance,
            Sort::Crate => Self::Crate,
            Sort::Terminal => Self::Terminal,
            Sort::Token => Self::Token(object.side.unwrap_or(Side::Neutral)),
            Sort::Point => Self::Point(object.name.as_deref().and_then(Colour::named)),
            Sort::Door | Sort::Barrier if object.name.is_some() || object.starts_on => Self::Edge,
            Sort::Door | Sort::Barrier | Sort::Figure | Sort::Tile | Sort::Space => return None,
        })
    }
}

/// A zone, a group, or the objects that share a name. It has one row of the legend.
pub(super) struct Marker {
    pub kind: MarkerKind,
    /// The letter or number on it, if any.
    pub mark: String,
    /// Whether its objects are concealed or inactive.
    pub is_faint: bool,
    pub caption: Phrase,
    /// The spaces under each piece, or on both sides of a door.
    pub pieces: Vec<Vec<SpaceId>>,
}

/// Every marker of the map. Later ones are drawn over earlier ones.
pub(super) fn markers(map: KnownMap, wording: &Wording) -> Vec<Marker> {
    let mut all = zones(map);
    all.extend(laid_markers(map));
    all.extend(groups(map, wording));
    all.extend(objects(map));
    all
}

fn zones(map: KnownMap) -> Vec<Marker> {
    let markers = (1..).zip(&map.mission.map.zones).map(|(number, zone)| {
        let spaces = spaces_in(&zone.spaces).filter(|&space| map.shows_space(space));
        Marker {
            kind: MarkerKind::Zone(Colour::named(&zone.name)),
            mark: format!("{number}"),
            is_faint: false,
            caption: phrase!("{} deployment zone", spoken(&zone.name)).capitalised(),
            pieces: spaces.map(|space| vec![space]).collect(),
        }
    });
    markers.collect()
}

/// The rubble and the energy shields that the map starts with.
fn laid_markers(map: KnownMap) -> Vec<Marker> {
    let mut markers = Vec::new();
    for (laid, kind) in board::Marker::ALL
        .into_iter()
        .zip([MarkerKind::Rubble, MarkerKind::Shield])
    {
        let all = map.mission.map.board.markers.iter();
        let shown = all.filter(|&&(space, marker)| marker == laid && map.shows_space(space));
        markers.push(Marker {
            kind,
            mark: String::new(),
            is_faint: false,
            caption: phrase!("{}", laid.noun()).capitalised(),
            pieces: shown.map(|&(space, _)| vec![space]).collect(),
        });
    }
    markers.retain(|marker| !marker.pieces.is_empty());
    markers
}

fn groups(map: KnownMap, wording: &Wording) -> Vec<Marker> {
    let grid = &map.mission.map.board.grid;
    let mut markers = Vec::new();
    for known in wording.known_groups() {
        let (Some(profile), Some(positions)) = (&map.mission.card(known.group.card).figure, known.positions) else {
            continue;
        };

        let footprint = |&position| grid.footprint(position, profile.size).to_vec();
        markers.push(Marker {
            kind: MarkerKind::Figure {
                side: profile.side(),
                is_elite: profile.elite,
            },
            mark: (markers.len() + 1).to_string(),
            is_faint: false,
            caption: wording.setup_group(known.group),
            pieces: positions.iter().map(footprint).collect(),
        });
    }
    markers
}

fn objects(map: KnownMap) -> Vec<Marker> {
    let mut objects: Vec<&Object> = map.objects().collect();
    objects.sort_by_key(|object| (object.sort != Sort::Entrance, object.partition.is_some(), object.sort));

    let mut markers: Vec<Marker> = Vec::new();
    let mut letters = Letters::default();
    for object in objects {
        let Some(kind) = MarkerKind::of(object, &map.mission.map) else {
            continue;
        };
        let caption = caption(object);
        let spaces = spaces_of(map, object);
        let pieces = if kind == MarkerKind::Edge {
            vec![spaces]
        } else {
            spaces.into_iter().map(|space| vec![space]).collect()
        };

        match markers.iter_mut().find(|it| it.kind == kind && it.caption == caption) {
            Some(namesake) => namesake.pieces.extend(pieces),
            None => markers.push(Marker {
                kind,
                mark: letters.next_mark(kind, object),
                is_faint: object.concealed || object.sort == Sort::Point && !object.starts_on,
                caption,
                pieces,
            }),
        }
    }
    markers
}

fn caption(object: &Object) -> Phrase {
    let state = match object.sort {
        _ if object.concealed => ", concealed",
        Sort::Point if object.starts_on => ", active",
        Sort::Point => ", inactive",
        _ if object.starts_on => ", open",
        _ => "",
    };
    let size = object.is_large().then_some(", one object");
    phrase!("{}{}{}", object_name(object), size, state).capitalised()
}

/// The spaces that an object's marker lies on. A door always has a space behind it. A wall need not, so its marker must
/// not give away that it has.
fn spaces_of(map: KnownMap, object: &Object) -> Vec<SpaceId> {
    let is_shown = |&space: &SpaceId| object.sort == Sort::Door || map.shows_space(space);
    object.spaces.iter().copied().filter(is_shown).collect()
}

/// How many letters have been given out: small ones to doors and walls, and capitals to other named objects.
#[derive(Default)]
struct Letters {
    small: i32,
    capital: i32,
}

impl Letters {
    fn next_mark(&mut self, kind: MarkerKind, object: &Object) -> String {
        match kind {
            MarkerKind::Edge => {
                self.small += 1;
                Coord::column_name(self.small - 1).to_lowercase()
            }
            // A point in the colour of an attack die bears its initial. Black's would be taken for blue's.
            MarkerKind::Point(Some(colour)) if !colour.defends() => colour.word()[..1].to_uppercase(),
            _ if object.name.is_some() => {
                self.capital += 1;
                Coord::column_name(self.capital - 1)
            }
            _ => String::new(),
        }
    }
}
