//! A game together with the mission that it borrows, so that a session can hold both and free both.

use super::source::PreparedMission;
use crate::engine::{Choice, Game, Names, Refusal, Snapshot, Start, View};
use crate::model::Side;
use crate::narration;
use crate::stored::history::LogLines;
use self_cell::self_cell;
use std::cell::{OnceCell, RefCell};

/// All that points into the mission.
struct Borrowers<'m> {
    game: Game<'m>,
    names: RefCell<Names<'m>>,
    /// The cached view, which is made when it is first asked for and dropped whenever the game changes.
    view: OnceCell<View<'m>>,
    /// The real game, while a test looks at a resampled one.
    #[cfg(test)]
    set_aside: Option<Game<'m>>,
}

impl<'m> Borrowers<'m> {
    fn game_mut(&mut self) -> &mut Game<'m> {
        self.view.take();
        &mut self.game
    }
}

self_cell!(
    struct GameCell {
        owner: PreparedMission,
        #[not_covariant]
        dependent: Borrowers,
    }
);

pub(super) struct OwnedGame(GameCell);

impl OwnedGame {
    /// Starts a game, at the first decision of its set-up.
    pub(super) fn new(mission: PreparedMission, seed: u64) -> Self {
        Self(GameCell::new(mission, |mission| Borrowers {
            game: Game::new(mission.rule_index(), mission.lineup(), seed, true),
            names: RefCell::new(Names::new(mission.rule_index(), &mission.effects())),
            view: OnceCell::new(),
            #[cfg(test)]
            set_aside: None,
        }))
    }

    pub(super) fn game(&self) -> &Game<'_> {
        self.0.with_dependent(|_, held| &held.game)
    }

    /// The game as the side that `reader` gives may know it, or with every secret if it gives none. The view is kept
    /// until the game changes or [`Self::forget_view`] is called.
    pub(super) fn view(&self, reader: impl FnOnce() -> Option<Side>) -> &View<'_> {
        self.0.with_dependent(|_, held| {
            held.view.get_or_init(|| match reader() {
                Some(side) => held.game.view(side),
                None => held.game.full_view(),
            })
        })
    }

    pub(super) fn forget_view(&mut self) {
        self.0.with_dependent_mut(|_, held| held.view = OnceCell::new());
    }

    pub(super) fn apply(&mut self, choice: Choice) -> Result<(), Refusal> {
        self.0.with_dependent_mut(|_, held| held.game_mut().apply(choice))
    }

    /// Runs the author's effect with this index.
    pub(super) fn run_effect(&mut self, index: usize) -> Result<(), Refusal> {
        self.0.with_dependent_mut(|mission, held| {
            let effect = *mission.effects().get(index).ok_or(Refusal::NotOnOffer)?;
            held.game_mut().inject(effect)
        })
    }

    /// Adds to both logs what has happened since the last call.
    pub(super) fn narrate_into(&mut self, log: &mut LogLines, dice: &mut super::dice::DiceTray) {
        self.0.with_dependent_mut(|_, held| {
            let game = held.game_mut();
            let all_reports = game.take_reports();
            let public_reports = game.take_public_reports();
            dice.follow(&public_reports);

            let secret = narration::narrate(&game.full_view(), &all_reports);
            let public = narration::narrate(&game.view(game.public_side()), &public_reports);
            log.secret.extend(secret.lines().map(str::to_owned));
            log.public.extend(public.lines().map(str::to_owned));
        });
    }

    /// Returns `None` in the middle of an action.
    pub(super) fn snapshot(&self) -> Option<Snapshot> {
        self.0.with_dependent(|mission, held| {
            let mut names = held.names.borrow_mut();
            names.add_cards_met(mission.rule_index());
            held.game.snapshot(&names)
        })
    }

    /// Replaces the game with the snapshot's. The error says what is wrong with the snapshot, and the game is then
    /// unchanged.
    pub(super) fn restore(&mut self, snapshot: &Snapshot, seed: u64) -> Result<(), String> {
        self.0.with_dependent_mut(|mission, held| {
            let (rule_index, names) = (mission.rule_index(), held.names.get_mut());
            names.add_cards_met(rule_index);
            // A save from an earlier run may name a rule of a card that this run has not met.
            let restored = Game::restore(rule_index, mission.lineup(), seed, names, snapshot).or_else(|_| {
                names.add_all_cards(rule_index);
                Game::restore(rule_index, mission.lineup(), seed, names, snapshot)
            });
            *held.game_mut() = restored.map_err(|why| why.to_string())?;
            Ok(())
        })
    }

    /// Goes back to the first decision of the set-up.
    pub(super) fn restart(&mut self, start: &Start) {
        self.0.with_dependent_mut(|mission, held| {
            let game = held.game_mut();
            *game = Game::dealt(mission.rule_index(), mission.lineup(), start);
            game.begin();
        });
    }
}

#[cfg(test)]
impl OwnedGame {
    /// Swaps in a game that looks the same to `side`, until [`Self::put_back`].
    pub(super) fn resample(&mut self, side: Side, rng: &mut rand_pcg::Pcg64Mcg) {
        self.0.with_dependent_mut(|_, held| {
            let other = held.game.resampled(side, rng);
            held.set_aside = Some(std::mem::replace(held.game_mut(), other));
        });
    }

    pub(super) fn put_back(&mut self) {
        self.0
            .with_dependent_mut(|_, held| *held.game_mut() = held.set_aside.take().unwrap());
    }
}
