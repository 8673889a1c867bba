//! What the app requires of groups, stock and custom.

use super::{Holder, Needed, Requirements};
use crate::finding::Kind;
use crate::ic2::read::fields::Fields;
use crate::ic2::read::map::MARKERS;
use crate::ic2::stock::{self, Stock};
use crate::ic2::{Marker, Text};
use crate::words;
use foldhash::HashSet;

const CARD_TEXTS: [&str; 6] = [
    "surges",
    "keywords",
    "abilities",
    "bonuses",
    "groupAttack",
    "groupDefense",
];
const DIE_COLOURS: [&str; 7] = ["Red", "Blue", "Green", "Yellow", "Black", "White", "Grey"];
/// The app has a wound tracker for this many figures of a group.
const MOST_FIGURES: i32 = 3;
const ANY_POINT: &str = "[{ \"GUID\": \"00000000-0000-0000-0000-000000000000\" }]";
const GROUP_DATA: &str = "{ \"cardID\": \"DG001\", \"pointList\": [{}], \"groupPriorityTraits\": {} }";

pub(super) fn own_cards(top: Fields) -> HashSet<String> {
    let ids = |character: Fields| {
        [
            character.string("cardID"),
            character.object("deploymentCard").string("id"),
        ]
    };
    let all = top.objects("customCharacters").flat_map(ids);
    all.filter(|id| !id.is_empty()).collect()
}

impl Requirements {
    pub(super) fn groups(&mut self, top: Fields) {
        for group in top.objects("initialDeploymentGroups") {
            let holder = Holder::new("the initial group", group.text("cardName"), Needed::ToStart);
            self.enemy(&holder, group, "cardID");
            self.points(&holder, group);
            self.require(&holder, group, "groupPriorityTraits", "{}");
        }

        for group in top.objects("reservedDeploymentGroups") {
            let holder = Holder::new("the reserved group", group.text("cardName"), Needed::ToStart);
            self.enemy(&holder, group, "cardID");
        }

        for character in top.objects("customCharacters") {
            let holder = Holder::new("the custom character", character.text("cardName"), Needed::ToStart);
            self.require(&holder, character, "deploymentCard", "{ \"id\": \"TC1\" }");
        }
    }

    fn enemy(&mut self, holder: &Holder, fields: Fields, key: &str) {
        if self.require(holder, fields, key, "\"DG001\"") {
            self.card(holder, &fields.text(key), &stock::ENEMIES);
        }
    }

    pub(super) fn ally(&mut self, holder: &Holder, fields: Fields, key: &str) {
        if self.require(holder, fields, key, "\"A001\"") {
            self.card(holder, &fields.text(key), &stock::ALLIES);
        }
    }

    /// A card that is not one of the app's must be one of the mission's.
    fn card(&mut self, holder: &Holder, id: &Text, stock: &Stock) {
        if !stock.has(id) && !self.own_cards.contains(&id.text) {
            let message = format!("{} names the card \"{}\", which the app lacks", holder.title, id.text);
            let help = format!("{}; others need a custom character", stock.listing);
            self.report(holder, Kind::UnknownCard.at(id.span, message).help(help));
        }
    }

    fn mortal(&mut self, holder: &Holder, action: Fields) {
        let holder = holder.needed(Needed::Never("so the group stays in play when it is defeated"));
        self.require(&holder, action, "canBeDefeated", "true");
    }

    fn points(&mut self, holder: &Holder, group: Fields) {
        if self.require(holder, group, "pointList", ANY_POINT) && group.objects("pointList").next().is_none() {
            let message = format!("{} has an empty `pointList`", holder.title);
            let empty = Kind::MissingField.at(group.span_of("pointList"), message);
            self.report(holder, empty.help(format!("for any active point, write `{ANY_POINT}`")));
        }
    }

    pub(super) fn enemy_deployment(&mut self, holder: &Holder, action: Fields) {
        self.enemy(holder, action, "deploymentGroup");
        self.mortal(holder, action);
        if action.flag("showMod") {
            self.require(holder, action, "modification", "\"\"");
        }
        if !self.require(holder, action, "enemyGroupData", GROUP_DATA) {
            return;
        }

        let group = action.object("enemyGroupData");
        if group.has("cardID") && group.string("cardID") != action.string("deploymentGroup") {
            self.enemy(holder, group, "cardID");
        }
        self.points(holder, group);
        self.require(holder, group, "groupPriorityTraits", "{}");
    }

    pub(super) fn custom_deployment(&mut self, holder: &Holder, action: Fields) {
        if self.require(holder, action, "enemyGroupData", GROUP_DATA) {
            let group = action.object("enemyGroupData");
            self.require(holder, group, "cardID", "\"a GUID of its own\"");
            self.points(holder, group);
            self.require(holder, group, "groupPriorityTraits", "{}");
        }

        for key in CARD_TEXTS {
            self.require(holder, action, key, "\"\"");
        }
        self.dice(holder, action, "groupAttack");
        self.dice(holder, action, "groupDefense");
        self.thumbnail(holder, action);
        self.mortal(holder, action);
        self.abilities(holder, action);

        let size = action.int("groupSize");
        if size > MOST_FIGURES {
            let message = format!("{} deploys a group of {size} figures", holder.title);
            let large = Kind::GroupSize.at(action.span_of("groupSize"), message);
            let help = format!("the app takes {MOST_FIGURES} at most: deploy two groups");
            self.report(holder, large.help(help));
        }
    }

    fn dice(&mut self, holder: &Holder, action: Fields, key: &str) {
        let dice = action.text(key);
        let Some(wrong) = unreadable_die(&dice) else { return };

        let message = format!("`{wrong}` in {} is not a number of dice", holder.title);
        let colours = words::list(DIE_COLOURS, "or");
        let help = format!("write one digit and then {colours}, as in \"1Blue 2Red\"");
        self.report(holder, Kind::TypeMismatch.at(dice.span, message).help(help));
    }

    /// The app reads only the thumbnail of the side that `iconType` names.
    fn thumbnail(&mut self, holder: &Holder, action: Fields) {
        let is_rebel = !action.has("iconType") || action.choice("iconType", MARKERS) == Marker::Rebel;
        let (key, example) = if is_rebel {
            ("thumbnailGroupRebel", "\"A001\"")
        } else {
            ("thumbnailGroupImperial", "\"DG001\"")
        };

        let id = action.text(key);
        if self.require(holder, action, key, example) && !id.contains(|c: char| c.is_ascii_digit()) {
            let message = format!("`{key}` in {} is not a card's id", holder.title);
            let help = format!("write an id with digits, such as {example}");
            self.report(holder, Kind::UnknownCard.at(id.span, message).help(help));
        }
    }

    fn abilities(&mut self, holder: &Holder, action: Fields) {
        let abilities = action.text("abilities");
        if abilities.lines().any(|line| line.matches(':').count() > 1) {
            let message = format!("an ability in {} has more than one colon", holder.title);
            let cut = Kind::BadGlyph
                .at(abilities.span, message)
                .help("keep the colon after the ability's name, and reword the rest");
            self.report(
                &holder.needed(Needed::Never("the players see only what stands before the first")),
                cut,
            );
        }
    }
}

/// The first word that the app takes for dice and cannot read. It takes any digit with more of a word after it.
fn unreadable_die(dice: &str) -> Option<&str> {
    for word in dice.split(|c: char| !c.is_alphanumeric() && c != '_') {
        let Some((_, colour)) = word.split_once(|c: char| c.is_ascii_digit()) else {
            continue;
        };
        if !colour.is_empty() && !DIE_COLOURS.contains(&colour) {
            return Some(word);
        }
    }
    None
}
