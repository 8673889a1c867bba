//! Reads groups and their deployments.

use super::fields::Fields;
use super::map::MARKERS;
use crate::board::Size;
use crate::ic2::{AllyDeployment, AttackType, CardRef, CustomCard, CustomCharacter, CustomDeployment, Deployment};
use crate::ic2::{CharacterType, Destination, EnemyDeployment, Group, Guid, Marker, Text};

pub(super) const TRAITS: [&str; 13] = [
    "incBrawler",
    "incCreature",
    "incDroid",
    "incForceUser",
    "incGuardian",
    "incHeavyWeapon",
    "incHunter",
    "incLeader",
    "incSmuggler",
    "incSpy",
    "incTrooper",
    "incWookiee",
    "incVehicle",
];
const ATTACK_TYPES: [(&str, AttackType); 3] = [
    ("Ranged", AttackType::Ranged),
    ("Melee", AttackType::Melee),
    ("None", AttackType::None),
];

const BASES: [(&str, Size); 4] = [
    ("Small1x1", Size::SMALL),
    ("Medium1x2", Size { width: 1, height: 2 }),
    ("Large2x2", Size { width: 2, height: 2 }),
    ("Huge2x3", Size { width: 2, height: 3 }),
];
/// The app's numbers for the traits in a card's `groupTraits`.
const NUMBERED_TRAITS: [&str; 13] = [
    "Trooper",
    "Leader",
    "HeavyWeapon",
    "Guardian",
    "Brawler",
    "Droid",
    "Vehicle",
    "Hunter",
    "Creature",
    "Smuggler",
    "Spy",
    "ForceUser",
    "Wookiee",
];

pub(super) fn card(fields: Fields) -> CardRef {
    CardRef {
        id: fields.string("id"),
        name: fields.string("name"),
    }
}

pub(super) fn traits(flags: Fields) -> Vec<&'static str> {
    TRAITS
        .into_iter()
        .filter(|key| flags.flag_or(key, true))
        .map(|key| key.trim_start_matches("inc"))
        .collect()
}

pub(super) fn group(fields: Fields) -> Group {
    let priority = fields.object("groupPriorityTraits");
    Group {
        card: CardRef {
            id: fields.string("cardID"),
            name: fields.string("cardName"),
        },
        has_custom_name: fields.flag("useInitialGroupCustomName"),
        generic_mugshot: fields.flag("useGenericMugshot"),
        points: fields.all("pointList", |point| point.guid("GUID")),
        instructions: fields.text("customText"),
        priority_traits: (!priority.flag_or("useDefaultPriority", true)).then(|| traits(priority)),
        defeated_trigger: fields.guid("defeatedTrigger"),
        defeated_event: fields.guid("defeatedEvent"),
    }
}

fn destination_or(fields: Fields, specific: impl FnOnce() -> Destination) -> Destination {
    match fields.ordinal("deploymentPoint", &["Active", "Specific", "None"]) {
        1 => specific(),
        2 => Destination::Nowhere,
        _ => Destination::AnyActive,
    }
}

/// The destination of an action that names one point. Two special GUIDs stand for any active point and for none.
pub(super) fn destination(fields: Fields) -> Destination {
    let point = fields.guid("specificDeploymentPoint");
    destination_or(fields, || match point.guid {
        Guid::NULL => Destination::AnyActive,
        Guid::ONES => Destination::Nowhere,
        _ => Destination::Points(vec![point]),
    })
}

/// What is added to the card's cost, if the action involves threat at all.
pub(super) fn extra_cost(fields: Fields) -> Option<i32> {
    let cost = fields.int("threatCost");
    fields.flag("useThreat").then_some(cost)
}

fn deployment(fields: Fields, destination: impl FnOnce(&Group) -> Destination) -> Deployment {
    let group = group(fields.object("enemyGroupData"));
    Deployment {
        destination: destination(&group),
        group,
        can_reinforce: fields.flag("canReinforce"),
        can_redeploy: fields.flag("canRedeploy"),
        can_be_defeated: fields.flag("canBeDefeated"),
        reposition: fields.text("repositionInstructions"),
    }
}

pub(super) fn enemy(fields: Fields) -> EnemyDeployment {
    let mut deployment = deployment(fields, |group| destination_or(fields, || group.destination()));
    deployment.group.generic_mugshot |= fields.flag("useGenericMugshot");
    EnemyDeployment {
        card_id: fields.string("deploymentGroup"),
        name: fields.text("enemyName"),
        deployment,
        extra_cost: extra_cost(fields),
        modification: if fields.flag("showMod") {
            fields.text("modification")
        } else {
            Text::default()
        },
    }
}

pub(super) fn ally(fields: Fields) -> AllyDeployment {
    AllyDeployment {
        card_id: fields.string("allyID"),
        name: fields.text("allyName"),
        destination: destination(fields),
        defeated_trigger: fields.guid("setTrigger"),
        defeated_event: fields.guid("setEvent"),
        extra_threat: extra_cost(fields),
    }
}

pub(super) fn custom(fields: Fields) -> CustomDeployment {
    CustomDeployment {
        deployment: deployment(fields, Group::destination),
        is_enemy: fields.choice("customType", MARKERS) == Marker::Imperial,
        pays_cost: fields.flag("useDeductCost"),
        card: CustomCard {
            size: fields.int("groupSize"),
            base: Size::SMALL,
            is_elite: false,
            traits: Vec::new(),
            health: fields.int("groupHealth"),
            health_scales: fields.flag("useThreatMultiplier"),
            speed: fields.int("groupSpeed"),
            cost: fields.int("groupCost"),
            reinforce_cost: fields.int("groupRedeployCost"),
            attack_type: fields.choice("attackType", ATTACK_TYPES),
            attack: fields.text("groupAttack"),
            defense: fields.text("groupDefense"),
            surges: fields.text("surges"),
            keywords: fields.text("keywords"),
            abilities: fields.text("abilities"),
            bonuses: fields.text("bonuses"),
        },
    }
}

/// A card's traits, which it may give by name or by number.
fn card_traits(card: Fields) -> Vec<String> {
    let mut traits = card.strings("traits");
    for written in card.strings("groupTraits") {
        let numbered = written
            .parse()
            .ok()
            .and_then(|number: usize| NUMBERED_TRAITS.get(number));
        traits.push(numbered.map_or(written, |&name| name.to_owned()));
    }
    traits
}

pub(super) fn custom_character(fields: Fields) -> CustomCharacter {
    let card = fields.object("deploymentCard");
    let lines = |lines: Vec<String>, key| Text {
        text: lines.join("\n"),
        span: card.span_of(key),
    };

    let ability = |ability: Fields| format!("{}:{}", ability.string("name"), ability.string("text"));
    let types = [
        ("Hero", CharacterType::Hero),
        ("Ally", CharacterType::Ally),
        ("Imperial", CharacterType::Imperial),
        ("Villain", CharacterType::Villain),
        ("Rebel", CharacterType::Rebel),
    ];
    CustomCharacter {
        id: CardRef {
            id: fields.string("cardID"),
            name: fields.string("cardName"),
        },
        character_type: card.choice("characterType", types),
        card: CustomCard {
            size: card.int("size"),
            base: card.choice("miniSize", BASES),
            is_elite: card.flag("isElite"),
            traits: card_traits(card),
            health: card.int("health"),
            health_scales: fields.flag("useThreatMultiplier"),
            speed: card.int("speed"),
            cost: card.int("cost"),
            reinforce_cost: card.int("rcost"),
            attack_type: card.choice("attackType", ATTACK_TYPES),
            attack: fields.text("groupAttack"),
            defense: fields.text("groupDefense"),
            surges: lines(card.strings("surges"), "surges"),
            keywords: lines(card.strings("keywords"), "keywords"),
            abilities: lines(card.all("abilities", ability), "abilities"),
            bonuses: lines(fields.object("bonusEffect").strings("effects"), "bonusEffect"),
        },
    }
}
