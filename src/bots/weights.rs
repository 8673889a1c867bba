//! The numbers that the bot's choices turn on. Unless one says otherwise it is in points of damage.
//!
//! `examples/fit.rs` fits them by self-play. `docs/bots.md` says how.

use crate::model::{Mission, Side};

/// One weight, as the fit sees it.
#[cfg_attr(not(feature = "internals"), allow(dead_code))]
pub(crate) struct Knob<'w> {
    pub name: &'static str,
    pub value: &'w mut f32,
    /// A change that is large enough to show in play, and small enough to do no great harm.
    pub step: f32,
}

/// Each weight is given for the Rebels, then for the Empire, and then comes the step by which the fit tries it.
macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident = [$rebel:expr, $imperial:expr] by $step:expr,)+) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct Weights {
            $($(#[$doc])* pub $name: f32,)+
        }

        const BY_SIDE: [Weights; 2] = [Weights { $($name: $rebel,)+ }, Weights { $($name: $imperial,)+ }];

        impl Weights {
            #[cfg(feature = "internals")]
            pub(crate) fn knobs(&mut self) -> Vec<Knob<'_>> {
                vec![$(Knob { name: stringify!($name), value: &mut self.$name, step: $step },)+]
            }
        }
    };
}

impl Weights {
    pub(crate) fn of(side: Side) -> &'static Self {
        &BY_SIDE[side as usize]
    }

    /// The two armies of a skirmish play alike, so that neither seat is the better.
    pub(super) fn in_mission(mission: &Mission, side: Side) -> &'static Self {
        Self::of(if mission.has_armies { Side::Imperial } else { side })
    }
}

weights! {
    /// A movement point towards a task, with all the time in the world.
    calm_pull = [0.65, 0.53] by 0.10,
    /// What is added to `calm_pull` when the time left is just enough.
    hurried_pull = [2.20, 2.03] by 0.70,
    /// How much more pull a figure feels for each enemy near it, over the usual number.
    swarmed_pull = [0.16, 0.0] by 0.07,
    /// With no clock a side still cannot dawdle, so it plays as if it had so many rounds.
    rounds_with_no_clock = [9.40, 8.0] by 1.50,
    /// How much more pressing the route seems for being behind the clock.
    lateness = [0.56, 0.55] by 0.20,
    /// The share of the pull that is felt by a figure whose task another is nearer to.
    helper_pull = [0.33, 0.61] by 0.20,
    /// The share of the pull that an escort feels towards a hunted figure with a task, and how near is near enough.
    escort_pull = [0.60, 0.5] by 0.25,
    escort_gap = [2.0, 2.0] by 1.00,
    /// The share of the pull that is felt towards a figure that must be defeated.
    closing_in = [0.55, 0.38] by 0.20,
    /// A movement point towards an enemy, for a figure with no task.
    hunting_pull = [0.28, 0.26] by 0.10,
    /// A movement point towards what the enemy is after, for a figure that has attacked.
    guarding_pull = [0.13, 0.16] by 0.07,
    /// Doing a task, on top of the action that it saves.
    deed = [3.30, 5.11] by 1.00,
    /// Being where a task asks.
    holding = [5.41, 4.86] by 2.00,
    /// Standing on one of the few spaces where another has to stand.
    underfoot = [1.40, 0.8] by 0.60,
    /// A point of damage to what must be destroyed, for each point of pull.
    objective = [4.30, 2.94] by 1.00,
    /// In actions: how much further off a task seems for each figure that has it already.
    crowding = [4.33, 2.84] by 1.00,
    /// In actions: how much nearer the task seems that a figure had last.
    resolve = [0.72, 1.08] by 0.30,
    /// In actions: how much further off a task seems for being defence, and not the way to a win.
    defending = [1.90, 2.21] by 0.70,
    /// In actions: how much further off a task seems to a hero whose defeat ends the game, times the stake in that
    /// hero.
    hunted_runner = [6.0, 0.0] by 5.00,
    /// Opening a crate.
    loot = [1.11, 1.0] by 1.00,

    /// Defeating a figure, besides the damage.
    kill = [1.24, 1.65] by 0.50,
    /// What is added to `kill` for each point that the figure costs.
    kill_per_cost = [0.29, 0.25] by 0.10,
    /// What is added to `kill` if the figure has yet to act this round.
    kill_before_acting = [1.08, 0.94] by 0.40,
    /// How much more damage is worth for each round that is left, over the usual number.
    early_blood = [0.21, 0.0] by 0.08,
    /// What is added to a point of damage for a figure that stands near the side's next task.
    lying_ahead = [0.30, 0.0] by 0.30,
    /// An attack that an ability gives, for each point of enmity.
    extra_attack = [4.00, 3.0] by 0.80,
    /// Wounding a hero, besides the damage.
    wounding = [3.30, 3.92] by 1.00,
    /// How much more damage is worth to a figure that is nearly defeated.
    focus = [0.42, 0.31] by 0.10,
    /// A point of damage to a wounded hero.
    damage_to_wounded = [0.46, 0.50] by 0.20,
    /// A point of damage to a figure whose defeat ends the game, over the actions that that takes.
    stake = [5.94, 4.71] by 2.00,
    /// A point of damage to a figure on whom the enemy's route hangs, times the stake in stopping it.
    runner = [4.24, 6.41] by 2.00,
    /// What is added for a figure that stands where a task must be done.
    in_the_way = [0.52, 0.61] by 0.20,
    /// What is added for a figure that is within `ward_range` spaces of what must be kept whole.
    near_a_ward = [0.6, 0.61] by 0.35,
    ward_range = [4.0, 3.0] by 1.50,

    /// How much a healthy hero minds the fire that it draws.
    fear = [0.25, 0.31] by 0.08,
    /// Below so much Health a hero minds the fire more.
    frailty = [6.31, 6.0] by 2.00,
    /// How much more a hero minds the fire for each space that it strays from the others.
    straying = [0.09, 0.0] by 0.15,
    /// What is added to `straying` for a figure whose defeat ends the game, times the stake in that figure.
    straying_if_hunted = [1.0, 0.0] by 1.00,
    /// With no clock, both sides could wait for ever, so caution is gone by this round.
    patience = [12.50, 9.0] by 3.00,
    /// The fear of any figure whose defeat ends the game, over the actions that that would take.
    fear_of_losing = [4.37, 4.76] by 2.00,
    /// The share of an enemy's menace that is left once it has acted this round.
    spent_menace = [0.64, 0.56] by 0.20,
    /// A point of strain.
    strain = [0.72, 0.66] by 0.20,
    /// The multiples of `strain` that are paid for a movement point, and gained by resting.
    striding = [1.64, 1.0] by 0.40,
    resting = [1.40, 0.6] by 0.30,
    /// What a point of strain for an ability costs a hero in a race, for each point of pull.
    strain_in_a_race = [0.66, 0.7] by 0.30,
    /// A point of damage healed, for a hero in no danger.
    healing = [0.59, 0.62] by 0.20,
    /// What is added to `healing` for each point of fear.
    healing_in_fear = [1.70, 1.22] by 0.40,

    /// The share of the time left that the route may take, for a side still to leave doors shut with enemies about.
    door_patience = [0.55, 0.46] by 0.20,
    /// In spaces: enemies this near are dealt with before a door is opened on more.
    unfinished_fight = [2.00, 5.0] by 2.00,
    /// For the order of activation: having taken a point of damage, and being a space nearer to the enemy.
    first_if_hurt = [0.31, 0.36] by 0.10,
    first_if_near = [0.88, 1.10] by 0.30,
    /// For the order of activation: being the best-placed figure for a task.
    first_if_leading = [4.00, 0.0] by 2.00,
    /// For the order of activation: being the figure that the enemy is after.
    first_if_hunted = [0.0, 0.0] by 3.00,
    /// In spaces from the enemy: how much a deployment point's distance from the enemy's goal counts.
    deploying_in_the_way = [0.58, 0.69] by 0.20,
    /// How poor a purchase may be beside the best in hand, as a share, and still be made and not saved for.
    thrift = [0.81, 0.60] by 0.30,
}
