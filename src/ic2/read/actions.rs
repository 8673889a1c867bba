//! Reads the actions of an event.

use super::fields::Fields;
use super::groups::{self, card};
use super::map;
use crate::finding::Kind;
use crate::ic2::{Action, ActionKind, Amount, Change, CounterChange, EntityChange, Groups, InputRange, LimitChange};
use crate::ic2::{Management, Reply, Reposition, Rewards, Target};

const AMOUNTS: &[&str] = &["None", "Fixed", "Multiple"];

pub(super) fn action(fields: Fields) -> Option<Action> {
    let (number, span) = fields.tag("eventActionType", "action")?;
    let Some(kind) = kind(number, fields) else {
        let unknown = Kind::Syntax.at(span, format!("there is no action of type {number}"));
        let help = "the types are 0 to 30; the app would repeat the action before this one, or fail";
        fields.fault(unknown.about(fields.string("displayName")).help(help));
        return None;
    };

    let name = fields.text("displayName");
    Some(Action {
        span: if name.is_blank() { span } else { name.span },
        name: name.text,
        kind,
    })
}

/// Reads the action that has this type number. Returns `None` if the app has no such type.
fn kind(number: i32, fields: Fields) -> Option<ActionKind> {
    Some(match number {
        0 => ActionKind::Manage(management(fields)),
        1 => ActionKind::MissionInfo(fields.text("theText")),
        2 => objective(fields),
        3 => ActionKind::ModifyCounters(fields.all("triggerList", counter_change)),
        4 => threat(fields),
        5 => question(fields),
        6 => ActionKind::DeployEnemy(Box::new(groups::enemy(fields))),
        7 => ActionKind::DeployAlly(Box::new(groups::ally(fields))),
        8 => optional_deployment(fields),
        9 => random_deployment(fields),
        10 => ActionKind::AddToHand(fields.all("groupsToAdd", card)),
        11 => instructions(fields),
        12 => priority_target(fields),
        13 => ready_or_exhaust(fields),
        14 => map_change(fields),
        15 => ActionKind::ModifyEntities(fields.all("entitiesToModify", entity_change)),
        16 => ActionKind::Say(fields.text("theText")),
        17 => ActionKind::Reposition(reposition(fields)),
        18 => ActionKind::ResetGroups(chosen_groups(!fields.flag("resetAll"), fields, "groupsToAdd")),
        19 => ActionKind::Draw {
            group: fields.guid("eventGroupGUID"),
        },
        20 => number_prompt(fields),
        21 => ActionKind::DeployCustom(Box::new(groups::custom(fields))),
        22 => remove_groups(fields),
        23 => query(fields),
        24 => ActionKind::Xp(fields.int("xpToAdd")),
        25 => credits(fields),
        26 => fame(fields),
        27 => next_mission(fields),
        28 => round_limit(fields),
        29 => countdown(fields),
        30 => ActionKind::Rewards(Box::new(rewards(fields))),
        _ => return None,
    })
}

fn objective(fields: Fields) -> ActionKind {
    ActionKind::Objective {
        text: fields.text("theText"),
        long_text: fields.text("longText"),
    }
}

fn threat(fields: Fields) -> ActionKind {
    ActionKind::Threat(match fields.ordinal("threatModifierType", AMOUNTS) {
        1 => Some(Amount::Fixed(fields.int("fixedValue"))),
        2 => Some(Amount::TimesThreatLevel(fields.int("threatValue"))),
        _ => None,
    })
}

fn question(fields: Fields) -> ActionKind {
    ActionKind::Question {
        text: fields.text("theText"),
        can_cancel: fields.flag("includeCancel"),
        buttons: fields.all("buttonList", map::button),
    }
}

fn optional_deployment(fields: Fields) -> ActionKind {
    ActionKind::OptionalDeployment {
        destination: groups::destination(fields),
        is_onslaught: fields.flag("isOnslaught"),
        extra_cost: groups::extra_cost(fields),
    }
}

fn random_deployment(fields: Fields) -> ActionKind {
    ActionKind::RandomDeployment {
        destination: groups::destination(fields),
        budget: match fields.ordinal("threatType", AMOUNTS) {
            1 => Amount::Fixed(fields.int("fixedValue")),
            _ => Amount::TimesThreatLevel(fields.int("threatLevel")),
        },
    }
}

fn instructions(fields: Fields) -> ActionKind {
    ActionKind::Instructions {
        text: fields.text("theText"),
        groups: fields.all("groupsToAdd", card),
    }
}

fn priority_target(fields: Fields) -> ActionKind {
    ActionKind::PriorityTarget {
        target: target(fields),
        percent: fields.int("percentChance"),
        groups: chosen_groups(
            fields.ordinal("groupType", &["All", "Specific"]) == 1,
            fields,
            "groupsToAdd",
        ),
    }
}

fn ready_or_exhaust(fields: Fields) -> ActionKind {
    ActionKind::ReadyOrExhaust {
        ready: fields.all("readyGroups", card),
        exhaust: fields.all("exhaustGroups", card),
    }
}

fn map_change(fields: Fields) -> ActionKind {
    ActionKind::Map {
        show_section: fields.guid("mapSection"),
        hide_section: fields.guid("mapSectionRemove"),
        show_tile: fields.guid("mapTile"),
        hide_tile: fields.guid("mapTileRemove"),
    }
}

fn number_prompt(fields: Fields) -> ActionKind {
    ActionKind::NumberPrompt {
        text: fields.text("theText"),
        ranges: fields.all("inputList", range),
        otherwise: reply(fields, ["failText", "failTriggerGUID", "failEventGUID"]),
    }
}

fn remove_groups(fields: Fields) -> ActionKind {
    ActionKind::RemoveGroups {
        enemies: fields.all("groupsToRemove", card),
        allies: fields.all("allyGroupsToRemove", card),
    }
}

fn query(fields: Fields) -> ActionKind {
    ActionKind::Query {
        enemy: fields.optional("groupEnemyToQuery").map(card),
        rebel: fields.optional("groupRebelToQuery").map(card),
        trigger: fields.guid("foundTrigger"),
        event: fields.guid("foundEvent"),
    }
}

fn credits(fields: Fields) -> ActionKind {
    ActionKind::Credits {
        amount: fields.int("creditsToModify"),
        per_hero: fields.flag("multiplyByHeroCount"),
    }
}

fn fame(fields: Fields) -> ActionKind {
    ActionKind::Fame {
        fame: fields.int("fameToAdd"),
        awards: fields.int("awardsToAdd"),
    }
}

fn next_mission(fields: Fields) -> ActionKind {
    ActionKind::NextMission {
        id: fields.string("missionID"),
        custom_id: fields.string("customMissionID"),
    }
}

fn round_limit(fields: Fields) -> ActionKind {
    ActionKind::RoundLimit {
        change: limit_change(fields),
        event: fields.guid("eventGUID"),
    }
}

fn countdown(fields: Fields) -> ActionKind {
    ActionKind::Countdown {
        name: fields.text("countdownTimerName"),
        rounds: fields.int("countdownTimer"),
        is_shown: fields.flag("showPlayerCountdown"),
        trigger: fields.guid("triggerGUID"),
        event: fields.guid("eventGUID"),
    }
}

fn entity_change(fields: Fields) -> EntityChange {
    EntityChange {
        entity: fields.guid("sourceGUID"),
        properties: map::properties(fields.object("entityProperties")),
    }
}

fn management(fields: Fields) -> Management {
    Management {
        next_round: fields.flag("incRoundCounter"),
        pause_deployment: fields.flag("pauseDeployment"),
        unpause_deployment: fields.flag("unpauseDeployment"),
        pause_threat: fields.flag("pauseThreat"),
        unpause_threat: fields.flag("unpauseThreat"),
        end_mission: fields.flag("endMission"),
    }
}

fn counter_change(fields: Fields) -> CounterChange {
    let change = match (fields.int("setValue"), fields.int("modifyValue")) {
        (value @ 0.., _) => Change::Set(value),
        (_, amount) => Change::Add(amount),
    };
    let trigger = fields.guid("triggerGUID");
    let trigger_name = fields.text("triggerName");
    CounterChange {
        trigger,
        trigger_name,
        change,
    }
}

/// The groups listed under `key` if the action is for specific ones, and otherwise all.
fn chosen_groups(is_specific: bool, fields: Fields, key: &'static str) -> Groups {
    if is_specific {
        Groups::These(fields.all(key, card))
    } else {
        Groups::All
    }
}

fn target(fields: Fields) -> Target {
    match fields.ordinal("targetType", &["Rebel", "Hero", "Ally", "Other", "Trait"]) {
        1 => Target::Hero(fields.string("specificHero")),
        2 => Target::Ally(fields.string("specificAlly")),
        3 => Target::Other(fields.text("otherTarget")),
        4 => Target::Traits(groups::traits(fields.object("groupPriorityTraits"))),
        _ => Target::AnyRebel,
    }
}

pub(super) fn reposition(fields: Fields) -> Reposition {
    Reposition {
        text: fields.text("theText"),
        groups: chosen_groups(fields.flag("useSpecific"), fields, "repoGroups"),
    }
}

fn reply(fields: Fields, [text, trigger, event]: [&str; 3]) -> Reply {
    Reply {
        text: fields.text(text),
        trigger: fields.guid(trigger),
        event: fields.guid(event),
    }
}

fn range(fields: Fields) -> InputRange {
    InputRange {
        from: fields.int("fromValue"),
        to: Some(fields.int("toValue")).filter(|&to| to != -1),
        reply: reply(fields, ["theText", "triggerGUID", "eventGUID"]),
        span: fields.span_of("fromValue"),
    }
}

fn limit_change(fields: Fields) -> LimitChange {
    if fields.flag("disableRoundLimit") {
        LimitChange::Disable
    } else if fields.flag("setRoundLimit") {
        LimitChange::Set(fields.int("setLimitTo"))
    } else {
        LimitChange::Add(fields.int("roundLimitModifier"))
    }
}

fn rewards(fields: Fields) -> Rewards {
    Rewards {
        items: fields.strings("campaignItems"),
        rewards: fields.strings("campaignRewards"),
        villains: fields.strings("earnedVillains"),
        allies: fields.strings("earnedAllies"),
        threat: fields.int("threatToModify"),
        medpacs: fields.int("medpacsToModify"),
    }
}
