//! Words for a fact that never comes true.

use super::names;
use super::reasons::Reason;
use crate::check::analysis::{About, Analysis, Closeness, Fact, Mover, Need, Thing};
use crate::model::{ObjectId, Side, Sort, State, Visibility};
use crate::words;

/// The most rules that one reason names.
const MOST_NAMED: usize = 3;

/// Why a fact, whose node is `need`, never comes true. Returns `None` if another need on the chain says it better, or
/// there is no line to point at.
pub(super) fn reason(analysis: &Analysis, fact: Fact, need: Need) -> Option<Reason> {
    let mission = analysis.mission;
    match fact {
        Fact::Fires(id) if analysis.graph.inputs(need).next().is_none() && mission.rule(id).triggers.is_empty() => {
            let rule = mission.rule(id);
            let remedy = format!(
                "give it a `when`, or write `trigger {}` in another rule",
                names::of_rule(rule)
            );
            Some(Reason::new(rule.head, "it has no `when`, and no `trigger` names it").remedy(remedy))
        }
        Fact::Set(id, _) => {
            let flag = mission.variable(id);
            let remedy = format!("add `set {}` to a rule that can happen", flag.name);
            Some(Reason::new(flag.span, which_rules(analysis, need, "sets it")).remedy(remedy))
        }
        // A door that stays shut is explained as such.
        Fact::Near(_, door, _) if is_door(analysis, door) && !analysis.can(Fact::Becomes(door, State::Open)) => None,
        Fact::Near(mover, thing, _) => out_of_reach(analysis, thing, cannot_get_there(mover)),
        Fact::Exposed(group, side) => out_of_reach(
            analysis,
            Thing::Group(group),
            format!("no {side} figure can get at this group"),
        ),
        Fact::Becomes(door @ Thing::Object(id), State::Open) if is_door(analysis, door) => {
            shut_door(analysis, id, need)
        }
        Fact::Becomes(thing, state) => never_becomes(analysis, thing, state, need),
        Fact::InPlay(tile @ Thing::Tile(id)) if mission.map.tile(id).visibility == Visibility::Obscured => {
            let remedy = |name| format!("open a way to {name}");
            about(analysis, tile, "no Rebel figure gets next to this tile", remedy)
        }
        Fact::InPlay(group @ Thing::Group(_)) => {
            let remedy = |name| format!("deploy {name} in a rule that can happen");
            about(analysis, group, "this group never reaches the map", remedy)
        }
        Fact::Attackable(id) => {
            let text = which_rules(analysis, need, "makes it attackable");
            about(analysis, Thing::Object(id), text, |name| {
                format!("`make` {name} `attackable`")
            })
        }
        Fact::Passable(id) if !is_door(analysis, Thing::Object(id)) => {
            let remedy = |name| format!("`discard` {name} in a rule that can happen");
            about(analysis, Thing::Object(id), "this stays in the way", remedy)
        }
        _ => None,
    }
}

/// A reason at the line that declares a thing. `remedy` is given the thing's name.
fn about(
    analysis: &Analysis,
    thing: Thing,
    text: impl Into<String>,
    remedy: impl FnOnce(String) -> String,
) -> Option<Reason> {
    let span = names::declaration(analysis, thing)?;
    Some(Reason::new(span, text).remedy(remedy(names::of_thing(analysis, thing))))
}

fn out_of_reach(analysis: &Analysis, thing: Thing, text: String) -> Option<Reason> {
    about(analysis, thing, text, |name| {
        format!("move {name}, or open a way to it")
    })
}

fn cannot_get_there(mover: Mover) -> String {
    match mover {
        Mover::Heroes => "no hero can get to this".to_owned(),
        Mover::Ally | Mover::Figures(Side::Rebel) => "no ally can get to this".to_owned(),
        Mover::Figures(side) => format!("no {side} figure can get to this"),
        Mover::Tokens => "nothing can be moved to this".to_owned(),
        Mover::Sight(side) => format!("no {side} figure can get this in sight"),
    }
}

fn never_becomes(analysis: &Analysis, thing: Thing, state: State, need: Need) -> Option<Reason> {
    let verb = match state {
        State::Revealed => {
            let text = format!("hidden, and {}", which_rules(analysis, need, "reveals it"));
            return about(analysis, thing, text, |name| {
                format!("`reveal` {name} in a rule that can happen")
            });
        }
        State::Closed | State::Active | State::Inactive | State::Locked | State::Escaped | State::Carried => "makes",
        // These three are also ways for a door to open, which would be far-fetched advice.
        State::Discarded | State::Destroyed | State::Claimed
            if !is_door(analysis, thing) && is_asked_about(analysis, need) =>
        {
            "leaves"
        }
        _ => return None,
    };

    let text = which_rules(analysis, need, &format!("{verb} it {state}"));
    about(analysis, thing, text, |name| {
        format!("add a rule that leaves {name} {state}")
    })
}

/// Why a door never opens. Returns `None` if it is unlocked and the heroes never even get to it.
fn shut_door(analysis: &Analysis, id: ObjectId, opens: Need) -> Option<Reason> {
    let door = Thing::Object(id);
    let unlocked = analysis.need(Fact::Unlocked(id, Side::Rebel));
    let is_locked = !analysis.is_met_in_time(unlocked);
    if !is_locked && !analysis.can(Fact::Near(Mover::Heroes, door, Closeness::Beside)) {
        return None;
    }

    let has_opener = !rules_giving(analysis, opens).is_empty();
    let has_unlocker = !rules_giving(analysis, unlocked).is_empty();
    let way = if has_unlocker && !has_opener {
        which_rules(analysis, unlocked, "unlocks it")
    } else {
        which_rules(analysis, opens, "opens it")
    };
    let text = if is_locked {
        format!("locked at set-up, and {way}")
    } else {
        way
    };

    about(analysis, door, text, |name| {
        if has_opener || has_unlocker {
            format!("put what opens {name} on the near side of it, or give the Rebels another way in")
        } else {
            format!("add a rule that opens or unlocks {name}")
        }
    })
}

/// `nothing opens it`, or `only "Slice" opens it`.
fn which_rules(analysis: &Analysis, need: Need, does_it: &str) -> String {
    match rules_giving(analysis, need).as_slice() {
        [] => format!("nothing {does_it}"),
        rules => format!("only {} {does_it}", words::list(rules, "or")),
    }
}

/// The titles of the rules whose effects would meet a need.
fn rules_giving(analysis: &Analysis, need: Need) -> Vec<String> {
    let title = |input: Need| match analysis.graph[input].about {
        About::Effect(span) => names::rule_around(analysis.mission, span).map(names::of_rule),
        _ => None,
    };
    let mut rules: Vec<String> = analysis.graph.inputs(need).filter_map(title).take(MOST_NAMED).collect();
    rules.dedup();
    rules.reverse();
    rules
}

fn is_door(analysis: &Analysis, thing: Thing) -> bool {
    thing
        .object()
        .is_some_and(|id| analysis.mission.map.object(id).sort == Sort::Door)
}

/// Whether a condition names the state that `need` stands for, rather than only wanting the thing gone.
fn is_asked_about(analysis: &Analysis, need: Need) -> bool {
    let graph = &analysis.graph;
    graph
        .outputs(need)
        .any(|next| !matches!(graph[next].about, About::Fact(_)))
}
