//! What the app requires of sections, tiles and entities.

use super::{Holder, Needed, Requirements};
use crate::finding::Kind;
use crate::ic2::read::fields::Fields;
use crate::ic2::{Guid, Text};
use crate::words;

const COLOURS: [&str; 8] = ["Gray", "Purple", "Black", "Blue", "Green", "Red", "Yellow", "LightBlue"];
const FIRST_GUID: &str = "the GUID \"11111111-1111-1111-1111-111111111111\"";
const POSITION: &str = "\"1000,1000\"";
const PROPERTIES: &str = "{ \"isActive\": true }";

impl Requirements {
    pub(super) fn map(&mut self, mission: &Holder, top: Fields) {
        let mut first = None;
        for section in top.objects("mapSections") {
            let guid = section.guid("GUID");
            first.get_or_insert(guid);
            for tile in section.objects("mapTiles") {
                self.tile(tile, guid.guid);
            }
        }

        match first {
            None if top.has("mapSections") => {
                let empty = Kind::MissingField.at(top.span_of("mapSections"), "the mission has no section");
                self.report(mission, empty.help(format!("add one, with {FIRST_GUID}")));
            }
            Some(first) if first.guid != Guid::ONES && !self.is_sketch => {
                let other = Kind::MissingField.at(first.span, "the first section does not have the usual GUID");
                let editing = mission.needed(Needed::Never("the editors know it by that"));
                self.report(&editing, other.help(format!("give it {FIRST_GUID}")));
            }
            _ => {}
        }

        for entity in top.objects("mapEntities") {
            self.entity(entity);
        }
    }

    fn tile(&mut self, tile: Fields, section: Guid) {
        let number = tile.text("tileID");
        let side = tile.text("tileSide");
        let name = Text {
            text: format!("{}{}", number.text, side.text),
            span: number.span,
        };
        let holder = Holder::new("the tile", name, Needed::ToStart);
        self.require(&holder, tile, "entityPosition", POSITION);
        self.require(&holder, tile, "entityProperties", PROPERTIES);

        // The app looks for the tile's picture under these texts, just as they are written.
        self.spelling(&holder, &number, number.trim().trim_start_matches('0'));
        self.spelling(&holder, &side, &side.to_uppercase());

        let owner = tile.guid("mapSectionOwner");
        if (!self.is_sketch || owner.is_set()) && owner.guid != section {
            let message = format!("{} does not name the section that lists it", holder.title);
            let stray = Kind::DanglingReference
                .at(owner.span, message)
                .help("write that section's GUID in `mapSectionOwner`");
            self.report(
                &holder.needed(Needed::Never("the app shows a tile with the section that it names")),
                stray,
            );
        }
    }

    fn spelling(&mut self, holder: &Holder, written: &Text, wanted: &str) {
        if written.text != wanted && !wanted.is_empty() {
            let message = format!("the app has no tile \"{}\"", holder.name.text);
            let unknown = Kind::UnknownTile.at(written.span, message);
            self.report(holder, unknown.help(format!("write \"{wanted}\"")));
        }
    }

    fn entity(&mut self, entity: Fields) {
        let holder = Holder::new("the entity", entity.text("name"), Needed::ToLoad);
        self.require(&holder, entity, "entityPosition", POSITION);
        let has_properties = self.require(&holder, entity, "entityProperties", PROPERTIES);
        self.entity_properties(&holder, entity.object("entityProperties"));

        let kind = entity.int("entityType");
        if kind == 3 {
            let point = holder.needed(Needed::WhileActive(entity.guid("GUID")));
            let example = "{ \"incImperial\": true, \"incMercenary\": true, \"incSmall\": true }";
            self.require(&point, entity, "deploymentPointProps", example);
        }

        // The app stores the colour in the properties, which it must therefore have read by then.
        let colour = match kind {
            4 => "tokenColor",
            6 => return,
            _ => "deploymentColor",
        };
        let is_early = entity
            .index_of(colour)
            .is_some_and(|index| Some(index) < entity.index_of("entityProperties"));
        if has_properties && is_early {
            let message = format!("{} has `{colour}` before `entityProperties`", holder.title);
            let early = Kind::Syntax.at(entity.span_of(colour), message);
            let help = "move the colour below `entityProperties`, and do not sort the file's keys";
            self.report(&holder, early.help(help));
        }
        self.colour(&holder, &entity.text(colour));
    }

    /// Checks the properties that an entity starts with, or that an action gives it.
    pub(super) fn entity_properties(&mut self, holder: &Holder, properties: Fields) {
        if !properties.text("theText").is_blank() {
            self.refuse_null(&holder.needed(Needed::ToSelect), properties, "buttonActions", "[]");
        }
        self.colour(holder, &properties.text("entityColor"));
    }

    fn colour(&mut self, holder: &Holder, colour: &Text) {
        if !colour.is_empty() && !COLOURS.contains(&colour.text.as_str()) {
            let message = format!("\"{}\" in {} is not a colour", colour.text, holder.title);
            let help = format!("write {}", words::list(COLOURS, "or"));
            let editing = holder.needed(Needed::Never("the desktop editor fails on it"));
            self.report(&editing, Kind::TypeMismatch.at(colour.span, message).help(help));
        }
    }
}
