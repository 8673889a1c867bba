//! The bot's answers to everything but a figure's turn.

use super::atlas::FAR;
use super::bot::{Bot, Foreseen, successes};
use super::forecast::Offense;
use super::peril::Peril;
use super::shots::{Targets, best_shot_from, ceiling};
use super::task::Job;
use super::worth::reroll_gain;
use crate::board::{Position, SpaceId};
use crate::engine::{Choice, Game, Question, Thing};
use crate::model::{Colour, ConditionId, Direction, Effect, EffectKind, Side, Symbol};

impl Bot {
    /// `whim` gives a number from 0 to 1, so that options of like worth all get their turn.
    pub(super) fn answer(
        &mut self,
        game: &Game,
        question: Question,
        options: &[Choice],
        whim: &mut dyn FnMut() -> f32,
    ) -> Option<Choice> {
        let foreseen = self.foreseen.take().filter(|it| it.decisions == game.decisions && options.contains(&it.place));
        if let Some(foreseen) = foreseen {
            return Some(foreseen.place);
        }
        if let [only] = options {
            return Some(*only);
        }
        let best = |worth: &mut dyn FnMut(Choice) -> f32| {
            let scored =
                options.iter().rev().map(|&choice| (if choice == Choice::Done { 0.0 } else { worth(choice) }, choice));
            scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|best| best.1)
        };
        match question {
            Question::Surges => {
                return game.most_damaging_surge().or_else(|| best(&mut |choice| spare_surge(game, choice)));
            }
            Question::Reroll => {
                let ours = if game.figure(game.contest()?.roller).side == self.side { 1.0 } else { -1.0 };
                return best(&mut |choice| {
                    if let Choice::Die(index) = choice { ours * reroll_gain(game, index.into()) } else { 0.0 }
                });
            }
            Question::Ability if game.contest().is_some() && self.stamp.is_some() => {}
            Question::Activate | Question::Deploy | Question::OpenGroup | Question::Wave { .. } => {}
            _ => _ = self.think(game),
        }
        if let Question::Travel { thing, .. } | Question::Place(thing) = question {
            return self.choose_place(game, thing, options);
        }
        let chosen = best(&mut |choice| match (question, choice) {
            (
                Question::Initiative | Question::Host(_) | Question::Discard | Question::Borrow | Question::Strain(..),
                _,
            ) => self.worth_of_skirmish_choice(game, question, choice).unwrap_or(0.0),
            (Question::Choose { options, scope }, Choice::Option(index)) => {
                let option = &options[usize::from(index)];
                let noise = if options.len() > 1 && game.contest().is_none() { 2.5 * whim() } else { 0.01 };
                self.worth(game, &option.body, &scope, 0) - self.price(game, &option.costs, &scope) + noise
            }
            (Question::Pick { local, body, scope }, Choice::Thing(thing)) => {
                self.worth(game, body, &scope.with(local, thing), 0) + 0.1 * whim()
            }
            (_, Choice::Use(source)) => match self.worth_of_rule(game, source, &game.offered_scope(source)) {
                worth if worth > 0.0 && self.would_go_nowhere(game, choice) => -1.0,
                worth => worth,
            },
            (Question::Target(id), Choice::Attack { target, weapon }) => {
                let distance = game.distance(id.into(), target).unwrap_or(0);
                let forecast = game.aim(id, weapon).map(|aim| {
                    let left = game.health_left(target).unwrap_or(1);
                    let worths = self.forecasts.get(game, Offense::new(game, id, aim), target, left);
                    worths.get(usize::from(distance)).copied().unwrap_or(0.0)
                });
                self.enmity(game, target) * forecast.unwrap_or(1.0)
            }
            (Question::Cleave(_), Choice::Thing(victim)) => {
                self.enmity(game, victim) / f32::from(game.health_left(victim).unwrap_or(1).max(1))
            }
            (Question::Attribute(id), Choice::Attribute(attribute)) => successes(game, id, attribute),
            // Those in the thick of it act before they can be stopped.
            (_, Choice::Activate(id)) => {
                let danger = f32::from(game.figure(id).damage) * f32::from(u8::from(!game.figure(id).wounded));
                game.figure(id).position.map_or(0.0, |at| {
                    Self::eagerness(game) + 0.3 * danger - f32::from(self.gap_to_enemy(game, at.anchor).min(12))
                })
            }
            (Question::Point(_), Choice::Thing(Thing::Space(point))) => -f32::from(self.gap_to_enemy(game, point)),
            (_, Choice::Deploy(_)) => 1.0 + game.price_of(choice).unwrap_or(0) as f32,
            (_, Choice::Reinforce(_)) => 0.5 + game.price_of(choice).unwrap_or(0) as f32,
            // Groups that the threat can soon pay for, and several figures rather than one.
            (Question::OpenGroup | Question::Wave { .. }, Choice::Card(card)) => {
                let profile = game.table.profile(card);
                let dear = (i32::from(profile.cost) - 2 * game.lineup.threat_level - 1).abs() as f32;
                20.0 + f32::from(profile.figures) - 0.7 * dear - game.mission().card(card).unplayed().count() as f32
                    + 4.0 * whim()
            }
            (Question::DieColour, Choice::Colour(colour)) => {
                let lacks_accuracy =
                    game.attack().and_then(|attack| attack.accuracy_needed()).is_some_and(|needed| needed > 2);
                f32::from(u8::from(
                    colour == if lacks_accuracy { Colour::Blue } else { Colour::Red } || colour == Colour::Black,
                )) + whim()
            }
            (Question::BurySupply(_), _) => -1.0,
            _ => 1.0 + whim(),
        })?;
        // The trial is dear, so only the favourite is asked whether it would use a move.
        if matches!(question, Question::Pick { body, .. } if only_moves(body)) && self.stays_put(game, chosen) {
            let others: Vec<Choice> = options.iter().copied().filter(|&other| other != chosen).collect();
            return self.answer(game, question, &others, whim);
        }
        Some(chosen)
    }

    /// Whether an ability only moves a figure that is content where it stands.
    pub(super) fn would_go_nowhere(&mut self, game: &Game, choice: Choice) -> bool {
        matches!(choice, Choice::Use(source) if only_moves(&game.table.rule(source.rule).body))
            && self.stays_put(game, choice)
    }

    /// Whether the choice leads straight to a move that the bot would decline.
    fn stays_put(&mut self, game: &Game, choice: Choice) -> bool {
        let (mut trial, mut options) = (game.as_known_to(self.side), Vec::new());
        let question = trial.apply(choice).ok().and(trial.decision()).map(|decision| decision.question);
        let Some(Question::Travel { thing, .. }) = question else { return false };
        trial.options(&mut options);
        let place = self.choose_place(game, thing, &options);
        self.foreseen = place.map(|place| Foreseen { after: choice, decisions: trial.decisions, place });
        place == Some(Choice::Done)
    }

    pub(super) fn gap_to_enemy(&self, game: &Game, from: SpaceId) -> u16 {
        let distances = game.layout.distances(from);
        let enemies =
            game.figures.iter().filter(|figure| figure.is_able() && Some(figure.side) == self.side.opponent());
        enemies
            .filter_map(|figure| figure.position)
            .map(|at| distances[at.anchor.index()])
            .min()
            .unwrap_or(FAR)
            .min(FAR)
    }

    /// Our own figures go towards their tasks or a shot, tokens towards their goals, and enemies away from ours.
    fn choose_place(&mut self, game: &Game, thing: Thing, options: &[Choice]) -> Option<Choice> {
        let atlas = self.think(game);
        let size = thing.figure().map_or(crate::board::Size::SMALL, |id| game.figure(id).size);
        let (mut pull, mut targets) = (1.0, Targets::new());
        let delivery = |plan: &super::task::Plan| {
            plan.deliveries.iter().find(|delivery| delivery.0 == thing).map(|delivery| delivery.1.clone())
        };
        match (
            thing.figure().filter(|&id| game.figure(id).side == self.side),
            delivery(&self.plan),
            self.rival.as_ref().and_then(|rival| delivery(&rival.1)),
        ) {
            (_, Some(site), _) => atlas.field(&site, 0, &mut self.field),
            (None, _, Some(site)) => {
                atlas.field(&site, 0, &mut self.field);
                pull = -1.0;
            }
            (Some(id), ..) if game.figure(id).on_map() => {
                let course = self.set_course(game, &atlas, id, true);
                self.targets(game, &atlas.ranges, id, 6, course.gate, &mut targets);
                // The attack is paid for already, so the way to the task only breaks ties.
                pull = course.pull.min(if self.is_charging { 0.01 } else { 1.0 });
            }
            (arriving, ..) => {
                let errands = self.plan.tasks.iter().filter(|task| {
                    self.side == Side::Rebel
                        || game.skirmish.is_some()
                        || matches!(task.job, Job::Attack(_) | Job::Interact(_))
                });
                let sites: Vec<SpaceId> = errands.flat_map(|task| task.site.iter().copied().take(2)).collect();
                atlas.field(&sites, 0, &mut self.field);
                pull = if arriving.is_some() || thing.object().is_some() { 1.0 } else { -1.0 };
            }
        }
        let own = thing.figure().filter(|&id| game.figure(id).side == self.side && game.figure(id).on_map());
        let peril = own.filter(|_| !self.is_charging).map(|id| Peril::new(game, &atlas.ranges, id, &self.plan, 6));
        let mut best: Option<(f32, Choice)> = None;
        let ceiling = ceiling(&targets);
        for &choice in options.iter().rev() {
            let (place, inertia) =
                if let Choice::Go(at) = choice { (Some(at), 0.0) } else { (game.position(thing), 0.01) };
            let Some(at): Option<Position> = place else { continue };
            let danger = peril.as_ref().map_or(0.0, |peril| peril.at(at.anchor));
            let standing = inertia - danger - pull * f32::from(self.remoteness(game, at, size));
            let bar = best.map_or(f32::MIN, |best| best.0);
            let shooter = thing.figure().filter(|_| standing + ceiling > bar && !targets.is_empty());
            let shot = shooter.and_then(|id| best_shot_from(game, id, at, &targets, bar - standing));
            let worth = standing + shot.map_or(0.0, |shot| shot.0);
            if worth > bar {
                best = Some((worth, choice));
            }
        }
        best.map(|best| best.1)
    }
}

pub(super) fn only_moves(block: &[Effect]) -> bool {
    block.iter().all(|effect| {
        matches!(
            effect.kind,
            EffectKind::Direct(_, Direction::PerformMove | Direction::GainMovement(_) | Direction::Shift(None, _))
        )
    })
}

/// A surge that adds no damage may still heal, or leave a condition on a hit.
fn spare_surge(game: &Game, choice: Choice) -> f32 {
    let Some((contest, attack)) = game.attack_contest().zip(game.attack()) else { return 0.0 };
    let hurts = game.total(contest).damage(attack.accuracy_needed()) > 0;
    match choice {
        Choice::Surge(index) => {
            let surge = attack.surges[usize::from(index)].0;
            let healed = surge.tally[Symbol::Recover].min(game.figure(contest.roller).damage);
            // Harmful conditions go to the target if it is a figure, and the rest to the attacker (R67).
            let takes_hold = |index: usize| {
                let harmful = game.mission().catalog.conditions[index].harmful;
                let bearer = if harmful { attack.target.figure() } else { Some(contest.roller) };
                bearer.is_some_and(|id| !harmful || !game.figure(id).conditions.has(ConditionId::new(index)))
            };
            f32::from(healed) * 0.6 + if hurts && surge.conditions.positions().any(takes_hold) { 1.3 } else { 0.0 }
        }
        Choice::CatchBreath => 0.55,
        _ => 0.5,
    }
}
