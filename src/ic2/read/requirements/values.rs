//! Values of the wrong type under keys that the model does not read. The app converts every one as it loads.

use crate::finding::Finding;
use crate::ic2::Guid;
use crate::ic2::json::{Json, Value};
use crate::ic2::read::fields::{self, MOST_FAULTS};
use foldhash::HashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy)]
enum Type {
    Flag,
    Number,
    /// A number, or the name of one of an enum's values.
    Choice,
    Guid,
}

/// The keys that have the same type in every object that holds them.
const KEYS: [(Type, &str); 4] = [
    (
        Type::Flag,
        "canBeDefeated canRedeploy canReinforce disableRoundLimit incBrawler incCreature \
         incDroid incForceUser incGuardian incHeavyWeapon incHunter incLeader incSmuggler incSpy incTrooper incVehicle \
         incWookiee isActive isElite isGlobal optionalDeployment repeateable setRoundLimit showMod \
         useCustomInstructions useDefaultPriority useGenericMugshot useResetOnRedeployment useSpecific useThreat",
    ),
    (
        Type::Number,
        "cost endOfRound fame fixedValue groupRedeployCost health priority rcost reimb roundLimitModifier setLimitTo \
         size speed startOfRound threatCost threatLevel threatValue tier timeTicks",
    ),
    (
        Type::Choice,
        "attackType characterType customInstructionType deploymentPoint entityType iconType instructionType miniSize \
         priorityTargetType threatAction useFixedAlly",
    ),
    (
        Type::Guid,
        "GUID customCharacterGUID missionGUID mapSectionOwner setEvent setTrigger specificDeploymentPoint triggerGUID",
    ),
];

static TYPES: LazyLock<HashMap<&str, Type>> = LazyLock::new(|| {
    let mut types = HashMap::default();
    for (kind, keys) in KEYS {
        types.extend(keys.split_whitespace().map(|key| (key, kind)));
    }
    types
});

impl Type {
    fn fits(self, text: &str) -> bool {
        match self {
            Self::Flag => fields::boolean(text).is_some(),
            Self::Number => fields::real(text).is_some(),
            Self::Choice => !text.is_empty(),
            Self::Guid => Guid::parse(text).is_some(),
        }
    }

    fn wanted(self) -> &'static str {
        match self {
            Self::Flag => "`true` or `false`",
            Self::Number | Self::Choice => "a number",
            Self::Guid => fields::A_GUID,
        }
    }
}

pub(super) fn mistyped(root: &Json) -> Vec<Finding> {
    let mut faults = Vec::new();
    visit(root, &mut faults);
    faults
}

/// The parser has limited the depth.
fn visit(json: &Json, faults: &mut Vec<Finding>) {
    match &json.value {
        Value::List(items) => {
            for item in items {
                visit(item, faults);
            }
        }
        Value::Object(members) => {
            for (key, value) in members {
                let Some(kind) = TYPES.get(key.as_ref()) else {
                    visit(value, faults);
                    continue;
                };
                let fits = fields::spelling(value).is_some_and(|text| kind.fits(text.trim()));
                if !fits && faults.len() < MOST_FAULTS {
                    faults.push(fields::mismatch(key, value, kind.wanted()));
                }
            }
        }
        _ => {}
    }
}
