//! Sections, tiles and entities.

use super::groups::traits;
use super::{InOrder, merged};
use crate::board::{Coord, Placement};
use crate::model::{Side, TileFace};
use serde_json::{Value, json};

/// The app's boxes, by their numbers. In lower case they are the prefixes of our tiles.
const EXPANSIONS: [&str; 7] = ["Core", "Twin", "Hoth", "Bespin", "Jabba", "Empire", "Lothal"];
pub(in crate::export) const COLOURS: [&str; 8] =
    ["Gray", "Purple", "Black", "Blue", "Green", "Red", "Yellow", "LightBlue"];

/// The editor's canvas is 2,000 units square, and a space is 10.
fn position(corner: Coord) -> String {
    format!("{},{}", 900 + 10 * corner.x, 900 + 10 * corner.y)
}

pub(in crate::export) fn section(id: &str, name: &str, is_shown: bool, tiles: Vec<Value>) -> Value {
    json!({
        "name": name, "GUID": id, "invisibleUntilActivated": !is_shown, "triggers": [], "missionEvents": [],
        "mapTiles": tiles,
    })
}

/// Returns `None` if the face is from none of the app's boxes.
pub(in crate::export) fn tile(id: &str, section: &str, face: &TileFace, placement: Placement) -> Option<Value> {
    let (prefix, printed) = face.name.split_once('-')?;
    let expansion = EXPANSIONS.iter().position(|name| name.eq_ignore_ascii_case(prefix))?;
    let (number, side) = printed.split_at_checked(printed.len().checked_sub(1)?)?;
    let number: u8 = number.parse().ok()?;

    // The app turns a tile about the corner that is its top left when it is not turned.
    let (width, height) = (face.shape.width, face.shape.height);
    let (x, y) = [(0, 0), (height, 0), (width, height), (0, width)][usize::from(placement.turns % 4)];
    let name = format!("{}{number}{side}", EXPANSIONS[expansion]);
    Some(json!({
        "GUID": id, "name": name, "entityType": 0, "entityPosition": position(placement.origin.offset(x, y)),
        "entityRotation": 90.0 * f64::from(placement.turns), "tileID": number.to_string(), "tileSide": side,
        "textureName": format!("{}_{number}{side}", EXPANSIONS[expansion]), "expansion": expansion,
        "entityProperties": entity_properties(&name, true, "", "Gray", Vec::new()), "mapSectionOwner": section,
    }))
}

/// For a door, `is_active` means open.
pub(in crate::export) fn entity_properties(
    name: &str,
    is_active: bool,
    text: &str,
    colour: &str,
    buttons: Vec<Value>,
) -> Value {
    json!({ "name": name, "isActive": is_active, "theText": text, "entityColor": colour, "buttonActions": buttons })
}

/// What an entity is, and where.
#[derive(Clone, Copy)]
pub(in crate::export) enum Shape {
    Terminal(Coord),
    Crate(Coord),
    Point(Coord),
    Token(Coord, Side),
    /// The top left and the bottom right space, and for how many rounds it shows, or 0 for good.
    Highlight(Coord, Coord, i32),
    /// The corner in the middle of the door, and whether it runs from north to south.
    Door(Coord, bool),
}

/// The app sets an entity's colour in its properties, so those must be read first.
pub(in crate::export) fn entity(id: &str, section: &str, shape: Shape, properties: Value) -> InOrder {
    let colour = json!({ "deploymentColor": properties["entityColor"] });
    let (number, corner, degrees, second) = match shape {
        Shape::Terminal(at) => (1, at, 0.0, colour),
        Shape::Crate(at) => (2, at, 0.0, colour),
        Shape::Point(at) => (
            3,
            at,
            0.0,
            merged(colour, json!({ "deploymentPointProps": every_group() })),
        ),
        Shape::Token(at, side) => {
            let marker = [Side::Neutral, Side::Rebel, Side::Imperial]
                .iter()
                .position(|it| *it == side);
            (
                4,
                at,
                0.0,
                json!({ "tokenColor": properties["entityColor"], "markerType": marker }),
            )
        }
        Shape::Highlight(first, last, rounds) => {
            let size = json!({ "Width": last.x - first.x + 1, "Height": last.y - first.y + 1, "Duration": rounds });
            (5, first, 0.0, merged(colour, size))
        }
        Shape::Door(middle, false) => (6, middle.offset(-1, -1), 0.0, json!({})),
        Shape::Door(middle, true) => (6, middle.offset(1, -1), 90.0, json!({})),
    };

    let first = json!({
        "GUID": id, "name": properties["name"], "entityType": number, "entityPosition": position(corner),
        "entityRotation": degrees, "entityProperties": properties, "mapSectionOwner": section,
    });
    InOrder { first, second }
}

fn every_group() -> Value {
    let kinds = json!({
        "incImperial": true, "incMercenary": true, "incSmall": true, "incMedium": true, "incLarge": true, "incHuge": true,
    });
    merged(kinds, traits())
}
