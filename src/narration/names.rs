//! What the things in a game are called, and the words for how it ends and for why a choice is refused.

use crate::board::{Position, Size};
use crate::engine::{Figure, FigureId, Game, GroupId, Lineup, Outcome, Refusal, Source, Stall, Thing, View};
use crate::model::{Face, ObjectId, Side, Symbol, Symbols, Text, TextPart, Worded};
use crate::stored::names::{are_numbered_together, number_as_dealt};
use crate::{columns, limits, wording, words};

pub(crate) fn player(side: Side) -> &'static str {
    match side {
        Side::Rebel => "the Rebels",
        Side::Imperial => "the Imperial player",
        Side::Neutral => "nobody",
    }
}

/// A side's army, or in a campaign its player. Two armies of one name are numbered.
pub(crate) fn army(lineup: &Lineup, side: Side) -> String {
    match (lineup.armies.get(side as usize), lineup.armies.as_slice()) {
        (Some(army), [first, second]) if first.name == second.name => format!("{} {}", army.name, side as usize + 1),
        (Some(army), _) => army.name.clone(),
        (None, _) => player(side).to_owned(),
    }
}

/// As [`army`], in a word that can head a column.
pub(crate) fn side(lineup: &Lineup, side: Side) -> String {
    match side {
        _ if !lineup.armies.is_empty() => army(lineup, side),
        Side::Rebel => "Rebels".to_owned(),
        _ => "Empire".to_owned(),
    }
}

/// The number in a group's name. Players see groups numbered as they appear, since a gap in the numbers would give a
/// hidden one away.
fn group_number(game: &Game, id: GroupId) -> usize {
    let Some(seen) = game.groups_seen() else {
        return number_as_dealt(game, id);
    };
    let mut order = seen.to_vec();

    // A group that has not appeared has the number that it would get if it appeared next.
    let has_figure = |group: GroupId, test: fn(&Figure) -> bool| {
        let members = &game.group(group).figures;
        !seen.contains(&group) && members.iter().any(|&member| test(game.figure(member)))
    };
    order.extend(game.group_ids().filter(|&other| has_figure(other, Figure::on_map)));
    if has_figure(id, Figure::is_fielded) {
        let is_off_map = |&other: &GroupId| has_figure(other, Figure::is_fielded) && !has_figure(other, Figure::on_map);
        order.extend(game.group_ids().filter(is_off_map));
    }

    let earlier = order.into_iter().take_while(|&other| other != id);
    1 + earlier.filter(|&other| are_numbered_together(game, id, other)).count()
}

/// A group's name, such as `Stormtrooper 2`. A proper name has no number, unless two groups answer to it.
pub(crate) fn group(game: &Game, id: GroupId) -> String {
    let card = game.group(id).card;
    let title = wording::card_title(game.mission(), card);
    let has_twin = || {
        let brought = game.groups().iter().filter(|it| it.origin.is_none());
        brought
            .filter(|it| game.mission().card(it.card).title() == game.mission().card(card).title())
            .count()
            > 1
    };

    if game.rule_index().profile(card).unique && !(game.skirmish().is_some() && has_twin()) {
        return title;
    }

    let number = group_number(game, id);
    let is_its_twin = |other: GroupId| {
        let group = game.group(other);
        let is_in_sight = |&member: &FigureId| game.figure(member).on_map() && !game.is_unseen(member.into());
        other != id && group.card == card && group.figures.iter().any(is_in_sight)
    };
    if number == 1 && wording::is_a_character(game.mission(), card) && !game.group_ids().any(is_its_twin) {
        title
    } else {
        format!("{title} {number}")
    }
}

fn member_letter(game: &Game, id: FigureId) -> char {
    let members = &game.group(game.figure(id).group).figures;
    char::from(b'a' + (members.iter().position(|&member| member == id).unwrap_or(0) % 26) as u8)
}

/// A figure's name, such as `Stormtrooper 2b`. The only figure of a group has no letter.
pub(crate) fn figure(game: &Game, id: FigureId) -> String {
    let group_id = game.figure(id).group;
    let mut name = group(game, group_id);
    if game.group(group_id).figures.len() > 1 {
        name.push(member_letter(game, id));
    }
    name
}

/// The mark of a figure on the map: the start of a hero's name, or `S2b`.
pub(crate) fn tag(game: &Game, id: FigureId) -> String {
    let name = &game.mission().card(game.figure(id).card).name;
    if game.figure(id).is_hero {
        return columns::clipped(name, 3).to_owned();
    }
    format!(
        "{}{}{}",
        columns::initial(name),
        group_number(game, game.figure(id).group) % 10,
        member_letter(game, id)
    )
}

/// `C3`, or `C3..D4` for a large figure.
pub(crate) fn position(game: &Game, at: Position, size: Size) -> String {
    let corner = game.layout().grid.coord(at.anchor);
    let (width, height) = size.extent(at.turned);
    if size.is_large() {
        format!("{corner}..{}", corner.offset(width - 1, height - 1))
    } else {
        corner.to_string()
    }
}

pub(crate) fn size(game: &Game, thing: Thing) -> Size {
    thing.figure().map_or(Size::SMALL, |id| game.figure(id).size)
}

/// An object's name, with no place to tell it from others of that name.
pub(super) fn object(game: &Game, id: ObjectId) -> String {
    wording::object_title(game.mission(), game.mission().map.object(id))
}

pub(crate) fn thing(game: &Game, thing: Thing) -> String {
    match thing {
        Thing::Figure(id) => figure(game, id),
        Thing::Object(id) => distinct_object(game, id),
        Thing::Space(id) if game.is_vulnerable(thing) => {
            format!("the energy shield at {}", game.layout().grid.coord(id))
        }
        Thing::Space(id) => game.layout().grid.coord(id).to_string(),
        Thing::Tile(id) => {
            let tile = game.mission().map.tile(id);
            match &tile.name {
                Some(name) => format!("the {}", wording::spoken(name)),
                None => format!("tile {}", tile.label()),
            }
        }
    }
}

/// An object's name, with its place if it is in sight and so is another of the same name.
fn distinct_object(game: &Game, id: ObjectId) -> String {
    let map = &game.mission().map;
    let this = map.object(id);
    let is_namesake_in_sight = |other: ObjectId| {
        let that = map.object(other);
        other != id && that.sort == this.sort && that.name == this.name && !game.is_unseen(other.into())
    };
    let needs_place = !game.is_unseen(id.into()) && map.object_ids().any(is_namesake_in_sight);

    let name = object(game, id);
    match game.covers(id.into()).first() {
        Some(&space) if needs_place => format!("{name} at {}", game.layout().grid.coord(space)),
        _ => name,
    }
}

/// A thing's name, with its place if it is a figure on the map.
pub(crate) fn located(game: &Game, what: Thing) -> String {
    let name = thing(game, what);
    if let Some(figure) = what.figure().map(|id| game.figure(id))
        && figure.on_map()
        && let Some(at) = figure.position
    {
        return format!("{name} at {}", position(game, at, figure.size));
    }
    name
}

pub(crate) fn rule(game: &Game, source: Source) -> String {
    let title = &game.rule_index().rule(source.rule).title;
    if title.is_empty() {
        "a mission rule".to_owned()
    } else {
        title.clone()
    }
}

/// The label of an interaction or an action, unless that is kept from the reader.
pub(crate) fn label<'t>(view: &View<'t>, source: Source) -> Option<&'t str> {
    (view.has_secrets() || !view.is_secret_rule(source.rule)).then_some(&view.rule_index().rule(source.rule).title)
}

/// What a secret action is called.
pub(crate) const UNKNOWN_ACTION: &str = "an unknown action";

/// Lists the symbols of a tally, as in `3 accuracy, 1 damage`.
pub(crate) fn symbols(tally: Symbols) -> String {
    let others = Symbol::all().filter(|&symbol| !matches!(symbol, Symbol::Accuracy | Symbol::Reach));
    let present = [Symbol::Accuracy]
        .into_iter()
        .chain(others)
        .filter(|&symbol| tally[symbol] != 0);
    let shown = words::joined(present.map(|symbol| format!("{} {symbol}", tally[symbol])), ", ");
    if shown.is_empty() { "blank".to_owned() } else { shown }
}

/// Describes a die's face, as in `red (2 damage, 1 surge)`.
pub(super) fn face(game: &Game, face: Face) -> String {
    format!("{} ({})", face.colour, symbols(game.symbols(face)))
}

/// An author's text as a string. `counters` holds the value of each counter in it.
pub(crate) fn text(text: &Text, counters: &[i32]) -> String {
    let mut counters = counters.iter();
    let part = |part: &TextPart| match part {
        TextPart::Words(words) => words.clone(),
        TextPart::Icon(icon) => format!("[{icon}]"),
        TextPart::Counter(_) => counters.next().map(i32::to_string).unwrap_or_default(),
    };
    text.0.iter().map(part).collect()
}

pub(crate) fn stall(stall: Stall) -> String {
    match stall {
        Stall::RoundLimit => format!("the game reached round {}", limits::ROUNDS),
        Stall::EndlessEffects => {
            format!(
                "{} effects ran with no decision between them",
                limits::EFFECTS_BETWEEN_DECISIONS
            )
        }
        Stall::EndlessRound => format!("one round took more than {} decisions", limits::DECISIONS_IN_A_ROUND),
        Stall::Arithmetic => "a sum overflowed, or something was divided by 0".to_owned(),
        Stall::TooManyFigures => {
            format!(
                "more than {} figures were in play, or more than {} in all",
                limits::FIGURES,
                limits::ITEMS
            )
        }
        Stall::TooManyDice => format!("a roll had more than {} dice", limits::DICE),
        Stall::TooManyRules => format!("more than {} rules or cards were in force", limits::RULES),
    }
}

pub(crate) fn outcome(game: &Game, outcome: Outcome) -> String {
    let title = match outcome {
        Outcome::Unfinished(why) => return format!("Unfinished: {}.", stall(why)),
        Outcome::Ending(id) => &game.mission().rule(id).title,
        Outcome::Victory(_, reason) => reason.word(),
    };

    let score = |side| game.player_state(side).map_or(0, |player| player.score);
    let winner = match game.winner() {
        None => "Nobody wins".to_owned(),
        Some(side) if game.skirmish().is_some() => {
            format!(
                "{} wins, with {} VP against {}",
                army(game.lineup(), side),
                score(side),
                score(side.rival())
            )
        }
        Some(Side::Rebel) => "The Rebels win".to_owned(),
        Some(_) => "The Imperial player wins".to_owned(),
    };
    format!("Ending: \"{title}\". {winner}.")
}

pub(crate) fn refusal(game: &Game, refusal: Refusal) -> String {
    let fixed = match refusal {
        Refusal::Banned(deed, source) if game.is_secret_rule(source.rule) => {
            return format!("it cannot {deed}, because of a mission rule");
        }
        Refusal::Banned(deed, source) => return format!("it cannot {deed}, because of {}", rule(game, source)),
        Refusal::TooFar { needs, has } => {
            let needs = words::count(needs, "movement point");
            return format!("that takes {needs}, and it can have only {has}");
        }
        Refusal::GameOver => "the mission is over",
        Refusal::NotOnOffer => "that is not one of the options",
        Refusal::Exhausted => "it has already activated this round",
        Refusal::NotInPlay => "it is not in play",
        Refusal::NoActionLeft => "it has too few actions left",
        Refusal::Incapacitated => "an incapacitated figure can only move",
        Refusal::Companion => "a companion cannot interact",
        Refusal::OnlyHeroes => "only a hero can do that",
        Refusal::StrainedTwice => "a hero can strain to move only twice in an activation",
        Refusal::TooMuchStrain => "a hero cannot choose strain beyond Endurance",
        Refusal::AlreadyThere => "it is already there",
        Refusal::Occupied => "a figure cannot stop where another stands",
        Refusal::NoRoute => "walls, doors or terrain leave no way there",
        Refusal::Halted => "a Massive figure that has stopped on others moves no further",
        Refusal::NoAttack => "it has no such attack",
        Refusal::OneAttackOnly => "only a hero can spend both actions on attacks",
        Refusal::NotHostile => "the target is not a hostile figure",
        Refusal::NotAttackable => "the target is not something that it can attack",
        Refusal::NotAdjacent => "it is not adjacent",
        Refusal::NotInSight => "the target is not in line of sight",
        Refusal::NothingToDo => "interacting with that does nothing",
        Refusal::Locked => "the door is locked",
        Refusal::AlreadyOpen => "the door is already open",
        Refusal::HandsFull => "it cannot carry any more of those",
        Refusal::UsedUp => "that has been used as often as it may be",
        Refusal::CannotPay => "the cost cannot be paid",
        Refusal::ConditionUnmet => "its condition does not hold",
        Refusal::Pointless => "there is nothing for it to act on",
    };
    fixed.to_owned()
}
