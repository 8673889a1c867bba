//! Dealing out, from a view alone, a whole game that the view could be of.
//!
//! The mission itself says how its secrets come about. So its set-up and the rules that are known to have fired are run
//! again on a scratch copy, with every choice left to chance, and whatever they leave out of sight is kept.

use super::prompt::Prompt;
use super::secrecy::reads_a_secret;
use super::view::View;
use crate::engine::{Choice, Game, GroupId, Question, RuleKey, Scope, Source, Thing, Zone, random_below};
use crate::model::{Detail, Effect, Role, Rule, RuleId, Side, Timing, VariableId};
use rand_core::Rng;
use rand_pcg::Pcg64Mcg;

/// How often secrets are drawn, in search of some that fit what can be seen.
pub(crate) const GUESSES: usize = 24;
/// The most rule bodies that one draw of the secrets runs. This keeps a draw quick, whatever the mission.
const MOST_RUNS: usize = 256;
/// The most decisions that are taken in running one rule body.
const MOST_DECISIONS: usize = 64;

/// A value for every secret counter and flag.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Guess {
    values: Vec<(VariableId, Option<Thing>, i32)>,
}

impl<'t> Game<'t> {
    /// A game with the same view for `side`, but with other dice, decks, hand and secrets. The result depends on
    /// nothing that the side cannot see.
    pub(crate) fn resampled(&self, side: Side, rng: &mut Pcg64Mcg) -> Self {
        let view = self.view(side);
        let prompt = self.prompt().filter(|prompt| prompt.side == side);

        let mut game = view.deal(rng);
        for _ in 1..GUESSES {
            if game.fits(prompt.as_ref()) {
                break;
            }
            game = view.deal(rng);
        }

        // If the other side is deciding, its options must be worked out again for the new secrets.
        if prompt.is_none() {
            game.ask_again();
        }
        game
    }

    /// Whether this game's secrets agree with what `prompt` offers, and would have set off no rule that has not fired.
    fn fits(&self, prompt: Option<&Prompt>) -> bool {
        let mission = self.mission();
        let secrecy = &self.rule_index.secrecy;
        let would_have_fired = |id: RuleId| {
            let key = RuleKey::of_mission(id);
            self.fired()[id.index()] == 0
                && !secrecy.is_unannounced(key)
                && reads_a_secret(mission, mission.rule(id))
                && self.is_watch_met(Source::plain(key))
        };
        if self.running && mission.rule_ids().any(would_have_fired) {
            return false;
        }

        let Some(prompt) = prompt else { return true };
        let Question::Turn(figure) = prompt.question else {
            return true;
        };
        let mut real = Vec::new();
        let mut own = Vec::new();
        prompt.deed_options(&mut real);
        self.deed_options(figure, &mut own);
        real == own
    }

    fn ask_again(&mut self) {
        if self.decision().is_some() {
            self.resolving.clear_pending();
            self.resume();
        }
    }

    /// Runs a block with no rule listening, and every choice left to chance.
    fn run_alone(&mut self, block: &'t [Effect], scope: Scope, rng: &mut Pcg64Mcg) {
        self.resolving.clear_frames();
        self.resolving.clear_pending();
        self.outcome = None;
        self.run_block(block, scope);
        self.resume();

        for _ in 0..MOST_DECISIONS {
            let choice = self
                .resolving
                .offers()
                .get(random_below(rng, self.resolving.offers().len()))
                .copied();
            if self.apply(choice.unwrap_or(Choice::Done)).is_err() {
                break;
            }
        }
    }

    /// How often a rule may be taken to have fired by now.
    fn supposed_firings(&self, id: RuleId, rng: &mut Pcg64Mcg) -> usize {
        let rule = self.mission().rule(id);
        // A rule that only `trigger` sets off is run by the rule that triggers it, if that is run at all.
        if !self.rule_index.secrecy.is_unannounced(RuleKey::of_mission(id)) {
            return self.fired()[id.index()] as usize;
        }
        if !self.running || rule.nested || rule.triggers.is_empty() || matches!(rule.role, Role::Ending(_)) {
            return 0;
        }
        self.firings_by_the_clock(rule).unwrap_or_else(|| random_below(rng, 2))
    }

    /// How often the rule has been set off, or `None` if the round number alone does not tell.
    fn firings_by_the_clock(&self, rule: &Rule) -> Option<usize> {
        let moment = rule.triggers.first()?.moment()?;
        let rounds = match moment.timing {
            Timing::MissionStarts => return Some(1),
            Timing::RoundStarts => self.dials.round,
            Timing::StatusStarts | Timing::RoundEnds => self.dials.round - 1,
            _ => return None,
        };

        Some(match moment.detail {
            Detail::Round(round) => usize::from(round <= rounds),
            _ => rounds.unsigned_abs() as usize,
        })
    }

    fn assume(&mut self, guess: &Guess) {
        for &(variable, owner, value) in &guess.values {
            self.counters.fill_in(variable, owner, value);
        }
        self.prime_watches();
    }

    /// Takes over what the scratch copy has left out of sight.
    fn adopt_hidden_things(&mut self, scratch: &Self, side: Side) {
        let is_hidden = |game: &Self, thing: Thing| !game.can_see(side, thing) && !scratch.can_see(side, thing);

        for id in self.mission().map.object_ids() {
            if is_hidden(self, id.into()) && self.mission().map.object(id).partition.is_none() {
                self.pieces[id] = scratch.pieces[id];
            } else if !self.can_see(side, id.into()) {
                self.pieces[id].locked = scratch.pieces[id].locked;
            }
        }

        for id in self.figure_ids() {
            let theirs = scratch.figure(id);
            let group = self.figure(id).group;
            if is_hidden(self, id.into()) && theirs.is_fielded() && theirs.group == group {
                self.remove_from_crowd(id);
                self.pieces[id].status = theirs.status;
                self.pieces[id].position = theirs.position;
                self.add_to_crowd(id);
                self.pieces[group].zone = Zone::Table;
            }
        }

        let is_unseen = |game: &Self, thing: Thing| match thing {
            Thing::Figure(id) if id.index() >= game.figures().len() => false,
            _ => !game.can_see(side, thing),
        };

        for &grant in scratch.in_force.grants() {
            if is_unseen(self, grant.to) {
                self.in_force.grant(grant);
            }
        }
        for entry in scratch.in_force.attackables() {
            if is_unseen(self, entry.thing) && entry.scope.fits_in(self.figures().len()) {
                self.in_force.add_attackable(entry.clone());
            }
        }

        for entry in scratch.in_force.retrievables() {
            let mut entry = entry.clone();
            entry.objects.retain(|thing| is_unseen(self, *thing));
            if !entry.objects.is_empty() && entry.scope.fits_in(self.figures().len()) {
                self.in_force.add_retrievable(entry);
            }
        }
    }

    fn adopt_secret_rules(&mut self, scratch: &Self) {
        for lasting in scratch.in_force.lasting() {
            if scratch.is_secret_rule(lasting.source.rule) && lasting.scope.fits_in(self.figures().len()) {
                self.put_in_force(lasting.clone());
            }
        }
        self.in_force.set_enactments(scratch.in_force.enactments());
    }

    /// Draws a card that the Imperial player could have for each that is face down.
    fn deal_hand(&mut self, rng: &mut Pcg64Mcg) {
        let face_down: Vec<GroupId> = self
            .group_ids()
            .filter(|&id| self.is_face_down(id) && self.group(id).zone != Zone::Gone)
            .collect();
        for id in face_down {
            let zone = std::mem::replace(&mut self.pieces[id].zone, Zone::Gone);
            let budget = match zone {
                Zone::Wave(_) => {
                    let wave = self
                        .groups()
                        .iter()
                        .filter(|group| group.zone == zone && !group.figures.is_empty());
                    self.mission().setup.wave_cost
                        - wave.map(|group| self.rule_index.profile(group.card).cost).sum::<i16>()
                }
                _ => i16::MAX,
            };

            let cards: Vec<_> = self.recruits_within(budget).collect();
            if let Some(&card) = cards.get(random_below(rng, cards.len())) {
                self.add_group(card, zone, None);
            }
        }
    }

    /// Shuffles the Supply deck. The cards that the player is looking at stay on top.
    fn deal_supplies(&mut self) {
        let is_looking = self
            .decision()
            .is_some_and(|decision| matches!(decision.question, Question::KeepSupply(_) | Question::BurySupply(_)));

        let mut on_top = Vec::new();
        if is_looking {
            for offer in self.resolving.offers() {
                if let Choice::Card(card) = *offer {
                    on_top.push(card);
                }
            }
        }
        self.chance.reshuffle_supplies(on_top);
    }
}

impl<'t> View<'t> {
    /// A value for each secret counter and flag, such as the mission could have given them.
    pub(crate) fn guess(&self, rng: &mut Pcg64Mcg) -> Guess {
        self.guess_from(&self.rerun(rng))
    }

    /// A number that changes whenever a guess may have gone out of date.
    pub(crate) fn secrets_made(&self) -> u64 {
        let firings = self
            .rule_index
            .secrecy
            .secret_makers
            .iter()
            .map(|id| u64::from(self.fired()[id.index()]));
        firings.sum::<u64>() + u64::from(self.running)
    }

    /// This view with the guess taken as true, unless what can be seen rules it out.
    pub(crate) fn assuming(&self, guess: &Guess, prompt: &Prompt) -> Option<Self> {
        let mut game = self.0.clone();
        game.assume(guess);
        game.fits(Some(prompt)).then_some(Self(game))
    }

    /// Deals a whole game, with one random draw of all that the view leaves out.
    fn deal(&self, rng: &mut Pcg64Mcg) -> Game<'t> {
        let mut game = self.with_other_dice(rng.next_u64());
        game.deal_supplies();

        if let Some(side) = game.viewer.take() {
            let scratch = self.rerun(rng);
            game.adopt_hidden_things(&scratch, side);
            game.adopt_secret_rules(&scratch);
            game.deal_hand(rng);
            game.deal_commands(side);
            game.assume(&self.guess_from(&scratch));
        }
        game
    }

    /// A scratch copy on which the special set-up, and the rules that may make secrets, have been run again by chance.
    fn rerun(&self, rng: &mut Pcg64Mcg) -> Game<'t> {
        let mut scratch = self.with_other_dice(rng.next_u64());
        scratch.journal = None;
        scratch.running = false;
        scratch.activation = None;
        scratch.resolving.clear_rolls();
        scratch.in_force.forget_all_uses();
        scratch.run_alone(&self.mission().setup.special, Scope::default(), rng);

        let mut runs = 0;
        for &id in &self.rule_index.secrecy.secret_makers {
            let scope = Scope {
                source: Some(Source::plain(RuleKey::of_mission(id))),
                ..Scope::default()
            };
            // A rule that an earlier one has just triggered has been run already.
            let already = scratch.fired()[id.index()] - self.fired()[id.index()];
            let times = self
                .supposed_firings(id, rng)
                .saturating_sub(already as usize)
                .min(MOST_RUNS - runs);

            for _ in 0..times {
                scratch.run_alone(&self.mission().rule(id).body, scope, rng);
            }
            runs += times;
        }
        scratch
    }

    fn guess_from(&self, scratch: &Game) -> Guess {
        let Some(side) = self.viewer else {
            return Guess::default();
        };
        let mut values = Vec::new();

        for &variable in &self.rule_index.secrecy.variables {
            values.push((variable, None, scratch.variable(variable, None)));
        }
        for &(variable, owner, value) in scratch.counters.per_thing() {
            let exists = owner.figure().is_none_or(|id| id.index() < self.figures().len());
            if exists && !self.can_read(side, variable, Some(owner)) {
                values.push((variable, Some(owner), value));
            }
        }
        values.sort_unstable();
        Guess { values }
    }
}
