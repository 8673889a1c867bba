//! A win that wants the whole party in a place with no space to spare: `crowded-goal`.

use super::wanted::{conditions_of, needs_at};
use crate::board::{Gait, Layout, SpaceId};
use crate::check::analysis::{Analysis, Assumptions, Fact, Origin, Pace, Thing};
use crate::check::explaining::names;
use crate::check::map::open_map::fixed_spaces;
use crate::check::setup::parties::HERO_COUNTS;
use crate::finding::{Finding, Kind, Span};
use crate::model::{
    Comparison, Cond, CondKind, FigureClass, Filter, Gauge, Noun, Quantifier, Relation, Side, Sort, State, Things,
    Value,
};
use crate::words;

/// The most goals that are tried, since each trial solves the whole mission again.
const MOST_TRIALS: usize = 8;
const PARTY: usize = *HERO_COUNTS.end() as usize;

/// So many figures must stand in a relation to a place at one time.
struct Gathering<'m> {
    figures: usize,
    relation: Relation,
    place: &'m Things,
}

pub(super) fn check(analysis: &Analysis) -> Vec<Finding> {
    let mission = analysis.mission;
    let mut crowded = Vec::new();
    for cond in mission.rules.iter().flat_map(conditions_of) {
        if let Some(gathering) = gathering(analysis, cond)
            && let Some(spaces) = spaces_for(analysis, &gathering)
            && (spaces < gathering.figures || spaces == gathering.figures && has_enemies(analysis))
        {
            crowded.push((cond.span, gathering.figures, spaces));
        }
    }

    let mut findings = Vec::new();
    for (span, figures, spaces) in crowded.into_iter().take(MOST_TRIALS) {
        if a_win_needs(analysis, span) {
            findings.push(finding(analysis, span, figures, spaces));
        }
    }
    findings
}

fn gathering<'m>(analysis: &Analysis, cond: &'m Cond) -> Option<Gathering<'m>> {
    let (things, test, wanted) = match &cond.kind {
        CondKind::Claim(claim) => match (claim.quantifier, claim.negated) {
            (Quantifier::All, false) | (Quantifier::No, true) => (&claim.things, claim.test.as_ref(), None),
            _ => return None,
        },
        CondKind::Compare(Value::Count(things), Comparison::AtLeast | Comparison::Equal, wanted) => {
            (things, None, Some(wanted))
        }
        _ => return None,
    };

    // Any filter but `healthy` and one relation may leave few enough figures to fit.
    let is_healthy = |filter: &&Filter| matches!(filter, Filter::State(State::Healthy));
    let mut filters = things.filters.iter().chain(test).filter(|filter| !is_healthy(filter));
    let (Some(Filter::Relation(relation, place)), None) = (filters.next(), filters.next()) else {
        return None;
    };

    let everyone = match things.noun {
        Noun::Figures(FigureClass::Hero) => PARTY,
        Noun::Figures(FigureClass::Of(Side::Rebel)) => PARTY + starting_allies(analysis),
        _ => return None,
    };
    let figures = match wanted {
        None => everyone,
        Some(Value::Count(all)) if all.filters.iter().all(|filter| is_healthy(&filter)) => PARTY,
        Some(Value::Gauge(Gauge::HeroCount)) => PARTY,
        Some(Value::Number(number)) => usize::try_from(*number).ok().filter(|&number| number >= PARTY)?,
        Some(_) => return None,
    };
    Some(Gathering {
        figures,
        relation: *relation,
        place,
    })
}

/// How many Rebel figures the set-up is sure to put on the map.
fn starting_allies(analysis: &Analysis) -> usize {
    let mission = analysis.mission;
    let mut spaces = 0;
    for setup_group in mission.setup.groups.iter().filter(|it| it.condition.is_none()) {
        if let (Some(positions), Some(profile)) = (&setup_group.positions, &mission.card(setup_group.card).figure)
            && profile.side() == Side::Rebel
        {
            spaces += positions.len();
        }
    }
    spaces
}

/// The most spaces in which a figure can ever meet the condition. Returns `None` if the place can move, or has none.
fn spaces_for(analysis: &Analysis, gathering: &Gathering) -> Option<usize> {
    let (mission, map) = (analysis.mission, &analysis.mission.map);
    let place = fixed_spaces(map, gathering.place)?;
    let is_part_of_it = |&id: &_| {
        let object = map.object(id);
        let is_there = object.spaces.iter().all(|space| place.contains(space));
        gathering.place.sorts.has(object.sort) && is_there
    };
    let mut objects = map.object_ids().filter(is_part_of_it);
    if place.is_empty() || objects.any(|id| analysis.prescan.may_move(mission, id)) {
        return None;
    }

    // Only the spaces along a door are adjacent to it (R42).
    let is_on_edges = gathering.place.sorts.has(Sort::Door) || gathering.place.sorts.has(Sort::Barrier);
    let distance = match gathering.relation {
        Relation::In => 0,
        Relation::Adjacent | Relation::OnOrAdjacent => u16::from(!is_on_edges),
        Relation::Within(spaces) => spaces.min(Layout::NO_ROUTE - 1),
        _ => return None,
    };

    let layout = map.board.layout(&map.doors_open());
    let distances = layout.spread(&place, Gait::Counting);
    let serves = |space: &SpaceId| distances[space.index()] <= distance && layout.admits(*space, Gait::Walking);
    Some(layout.grid.spaces().filter(serves).count()).filter(|&spaces| spaces > 0)
}

fn has_enemies(analysis: &Analysis) -> bool {
    analysis.prescan.group_ids().any(|id| {
        let group = analysis.prescan.group(id);
        let can_move = group.origin == Origin::Hand || group.profile(analysis.mission).is_some_and(|it| it.speed > 0);
        group.side == Side::Imperial && can_move && analysis.can(Fact::InPlay(Thing::Group(id)))
    })
}

fn a_win_needs(analysis: &Analysis, span: Span) -> bool {
    let assumptions = Assumptions {
        ruled_out: needs_at(analysis, &[span]),
        already_met: Vec::new(),
    };
    let without = analysis.solve_assuming(Pace::Unlimited, &assumptions);
    analysis.rebel_wins().any(|id| {
        let fires = analysis.need(Fact::Fires(id));
        analysis.is_met_in_time(fires) && without.earliest(fires) > analysis.last_moment()
    })
}

fn finding(analysis: &Analysis, span: Span, figures: usize, spaces: usize) -> Finding {
    let room = words::count(spaces, "space");
    let label = if spaces < figures {
        "with four heroes, they cannot all stand there"
    } else {
        "one Imperial figure on any of them keeps four heroes from the win"
    };
    Kind::CrowdedGoal
        .at(
            span,
            format!("the win needs {figures} figures in a place of only {room}"),
        )
        .about(names::subject_at(analysis.mission, span))
        .label(label)
        .help("make the place larger, as with `within 2 of`, or let the heroes leave one by one with `escapes`")
}
