//! Groups, and the actions that bring them on and take them off.

use super::actions::action;
use super::{NULL, ONES, merged};
use serde_json::{Value, json};

/// Where a group is to be put.
#[derive(Clone)]
pub(in crate::export) enum Spot {
    AnyActive,
    /// A point for each figure, or one for them all.
    Points(Vec<String>),
    /// A text has said where.
    Told,
}

impl Spot {
    fn points(&self) -> Vec<&str> {
        match self {
            Self::AnyActive => vec![NULL],
            Self::Points(points) => points.iter().map(String::as_str).collect(),
            Self::Told => vec![ONES],
        }
    }

    fn fields(&self) -> Value {
        let mode = match self {
            Self::AnyActive => 0,
            Self::Points(_) => 1,
            Self::Told => 2,
        };
        json!({ "deploymentPoint": mode, "specificDeploymentPoint": self.points().first().unwrap_or(&NULL) })
    }
}

/// A group as the app knows it.
pub(in crate::export) struct AppGroup<'g> {
    /// The app's id of a stock card, or a GUID.
    pub id: &'g str,
    pub name: &'g str,
    pub figures: usize,
    /// The event that its defeat calls.
    pub defeat: &'g str,
}

pub(super) fn traits() -> Value {
    json!({
        "incBrawler": true, "incCreature": true, "incDroid": true, "incForceUser": true, "incGuardian": true,
        "incHeavyWeapon": true, "incHunter": true, "incLeader": true, "incSmuggler": true, "incSpy": true,
        "incTrooper": true, "incWookiee": true, "incVehicle": true,
    })
}

pub(super) fn priority_traits() -> Value {
    merged(traits(), json!({ "useDefaultPriority": true }))
}

impl AppGroup<'_> {
    pub(in crate::export) fn entry(&self, spot: &Spot) -> Value {
        let points = spot.points().into_iter().cycle().take(self.figures.max(1));
        let points: Vec<Value> = points.map(|point| json!({ "GUID": point })).collect();
        json!({
            "GUID": null, "cardName": self.name, "cardID": self.id, "customInstructionType": 2, "customText": "",
            "pointList": points, "groupPriorityTraits": priority_traits(), "defeatedTrigger": NULL,
            "defeatedEvent": self.defeat, "useGenericMugshot": false, "useInitialGroupCustomName": false,
        })
    }

    fn deployment(&self, spot: &Spot) -> Value {
        let fields = json!({
            "enemyGroupData": self.entry(spot), "repositionInstructions": "", "modification": "", "canReinforce": true,
            "canRedeploy": true, "canBeDefeated": true, "useCustomInstructions": false, "useResetOnRedeployment": false,
        });
        merged(fields, spot.fields())
    }

    pub(in crate::export) fn enemy(&self, spot: &Spot) -> Value {
        let fields = json!({
            "enemyName": self.name, "deploymentGroup": self.id, "threatCost": 0, "useThreat": false,
            "useGenericMugshot": false, "showMod": false,
        });
        action(
            6,
            &format!("Deploy: {}", self.name),
            merged(self.deployment(spot), fields),
        )
    }

    pub(in crate::export) fn ally(&self, spot: &Spot) -> Value {
        let fields = json!({
            "allyName": self.name, "allyID": self.id, "setTrigger": NULL, "setEvent": self.defeat, "threatCost": 0,
            "useThreat": false, "useGenericMugshot": false,
        });
        action(7, "Ally Deployment", merged(fields, spot.fields()))
    }

    /// `card` has the group's figures and abilities.
    pub(in crate::export) fn custom(&self, spot: &Spot, card: Value, orders: &str) -> Value {
        let usual = json!({
            "thumbnailGroupImperial": "DG001", "thumbnailGroupRebel": "A001", "deploymentOutlineColor": "Blue",
            "bonuses": "", "keywords": "", "useDeductCost": false, "useCustomInstructions": true,
        });
        let mut fields = merged(merged(self.deployment(spot), usual), card);
        fields["enemyGroupData"]["customText"] = orders.into();
        action(21, &format!("Custom Deployment: {}", self.name), fields)
    }

    fn listed(&self) -> Value {
        json!([{ "name": self.name, "id": self.id }])
    }

    pub(in crate::export) fn removal(&self, is_enemy: bool) -> Value {
        let mut fields = json!({ "groupsToRemove": [], "allyGroupsToRemove": [] });
        fields[if is_enemy {
            "groupsToRemove"
        } else {
            "allyGroupsToRemove"
        }] = self.listed();
        action(22, "Remove Group", fields)
    }

    pub(in crate::export) fn readying(&self, is_ready: bool) -> Value {
        let mut fields = json!({ "readyGroups": [], "exhaustGroups": [] });
        fields[if is_ready { "readyGroups" } else { "exhaustGroups" }] = self.listed();
        action(13, "Ready / Exhaust a Group", fields)
    }

    pub(in crate::export) fn addition_to_hand(&self) -> Value {
        action(
            10,
            "Add Group(s) to Deployment Hand",
            json!({ "groupsToAdd": self.listed() }),
        )
    }
}

pub(in crate::export) fn optional_deployment(spot: &Spot) -> Value {
    let fields = json!({ "threatCost": 0, "useThreat": true, "isOnslaught": false });
    action(8, "Optional Deployment", merged(fields, spot.fields()))
}

/// Free groups that cost no more than this together.
pub(in crate::export) fn random_deployment(cost: i16, spot: &Spot) -> Value {
    let fields = json!({ "threatType": 1, "fixedValue": cost, "threatLevel": 1 });
    action(9, "Random Deployment", merged(fields, spot.fields()))
}
