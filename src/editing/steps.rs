//! What a new mission still needs before it can be played.

use crate::model::{Mission, Role, Side, Sort};

#[derive(serde::Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(crate) struct NextStep {
    #[cfg_attr(
        feature = "studio",
        tsify(type = "'tiles' | 'entrance' | 'groups' | 'point' | 'objective' | 'ending'")
    )]
    key: &'static str,
    advice: &'static str,
    is_done: bool,
}

/// The steps in the usual order. A skirmish has other needs, and gets none.
pub(crate) fn next_steps(mission: &Mission) -> Vec<NextStep> {
    if mission.has_armies {
        return Vec::new();
    }

    let (map, setup) = (&mission.map, &mission.setup);
    let has_start = map.objects_of(Sort::Entrance).next().is_some() || setup.hero_start.is_some();
    let has_point = map.objects_of(Sort::Point).next().is_some();
    let can_win = |side| {
        let mut rules = mission.rules.iter();
        rules.any(|rule| matches!(rule.role, Role::Ending(winner) if winner == Some(side)))
    };

    let step = |key, advice, is_done| NextStep { key, advice, is_done };
    vec![
        step("tiles", "Lay some tiles", !map.tiles.is_empty()),
        step("entrance", "Place the heroes’ entrance", has_start),
        step(
            "groups",
            "Place an Imperial group",
            !setup.groups.is_empty() || setup.waves > 0,
        ),
        step("point", "Place a deployment point", has_point || setup.open_groups == 0),
        step("objective", "Give the Rebels an objective", can_win(Side::Rebel)),
        step("ending", "Give the Empire a way to win", can_win(Side::Imperial)),
    ]
}
