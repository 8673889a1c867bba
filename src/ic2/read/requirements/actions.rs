//! What the app requires of an event's actions.

use super::{Holder, Needed, Requirements};
use crate::finding::Kind;
use crate::ic2::read::fields::Fields;
use crate::ic2::stock::{self, Stock};

const REWARD_LISTS: [(&str, Stock); 4] = [
    ("campaignItems", stock::ITEMS),
    ("campaignRewards", stock::REWARDS),
    ("earnedVillains", stock::ENEMIES),
    ("earnedAllies", stock::ALLIES),
];

/// The lists that the action reads, and that are empty if they are left out.
fn optional_lists(number: i32, action: Fields) -> &'static [&'static str] {
    match number {
        3 => &["triggerList"],
        5 => &["buttonList"],
        10 | 11 => &["groupsToAdd"],
        12 if action.ordinal("groupType", &["All", "Specific"]) == 1 => &["groupsToAdd"],
        13 => &["readyGroups", "exhaustGroups"],
        15 => &["entitiesToModify"],
        17 if action.flag("useSpecific") => &["repoGroups"],
        20 => &["inputList"],
        _ => &[],
    }
}

impl Requirements {
    pub(super) fn action(&mut self, holder: &Holder, action: Fields) {
        let number = action.int("eventActionType");
        for key in optional_lists(number, action) {
            self.refuse_null(holder, action, key, "[]");
        }

        match number {
            6 => self.enemy_deployment(holder, action),
            7 => self.ally(holder, action, "allyID"),
            8 if !action.flag("isOnslaught") => {
                let free = holder.needed(Needed::Never("so the groups cost no threat"));
                self.require(&free, action, "useThreat", "true");
            }
            14 => self.map_change(holder, action),
            15 => self.entity_changes(holder, action),
            18 if !action.flag("resetAll") => _ = self.require(holder, action, "groupsToAdd", "[]"),
            21 => self.custom_deployment(holder, action),
            22 => {
                self.require(holder, action, "groupsToRemove", "[]");
                self.require(holder, action, "allyGroupsToRemove", "[]");
            }
            27 => self.next_mission(holder, action),
            30 => self.rewards(holder, action),
            _ => {}
        }
    }

    fn map_change(&mut self, holder: &Holder, action: Fields) {
        let targets = ["mapSection", "mapSectionRemove", "mapTile", "mapTileRemove"].map(|key| action.guid(key));
        if let Some(second) = targets.into_iter().filter(|target| target.is_set()).nth(1) {
            let message = format!("{} shows or hides more than one thing", holder.title);
            let several = Kind::TypeMismatch.at(second.span, message);
            let holder = holder.needed(Needed::Never("the app goes on with the event once for each"));
            self.report(&holder, several.help("give each section or tile an action of its own"));
        }
    }

    fn entity_changes(&mut self, holder: &Holder, action: Fields) {
        for change in action.objects("entitiesToModify") {
            if self.require(holder, change, "entityProperties", "{ \"isActive\": true }") {
                self.entity_properties(holder, change.object("entityProperties"));
            }
        }
    }

    /// A mission of a package is looked for when the package is checked.
    fn next_mission(&mut self, holder: &Holder, action: Fields) {
        let id = action.text("missionID");
        if !self.require(holder, action, "missionID", "\"Custom\"") || id.eq_ignore_ascii_case("Custom") {
            return;
        }

        if let Some(help) = stock::unknown_mission(&id) {
            let message = format!(
                "{} names the mission \"{}\", which the app lacks",
                holder.title, id.text
            );
            let holder = holder.needed(Needed::Never("the next slot stays as it is"));
            self.report(&holder, Kind::UnknownMission.at(id.span, message).help(help));
        }
    }

    fn rewards(&mut self, holder: &Holder, action: Fields) {
        for (key, stock) in &REWARD_LISTS {
            self.require(holder, action, key, "[]");

            let mut ids = action.strings(key).into_iter();
            if let Some(id) = ids.find(|id| !stock.has(id) && !self.own_cards.contains(id)) {
                let message = format!("{} gives \"{id}\", which the app lacks", holder.title);
                let unknown = Kind::UnknownCard.at(action.span_of(key), message);
                self.report(holder, unknown.label("the campaign cannot get it").help(stock.listing));
            }
        }
    }
}
