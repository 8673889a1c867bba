//! The stack of work in progress, and the loop that runs it.

use super::combat::attack::AttackStep;
use super::combat::attribute::{TestInProgress, TestStep};
use super::combat::dice_changes::DiceJob;
use super::components::deploy::{DeployingGroup, Site};
use super::components::tokens::TokenJob;
use super::movement::walk::{Journey, Walk};
use super::rounds::round::Phase;
use super::rounds::setup::SetupStep;
use super::rules::inputs::Input;
use super::rules::triggers::Firing;
use super::{
    Choice, Decision, FigureId, Game, GroupId, HeldId, Outcome, Question, Report, Scope, Source, Stall, Thing,
    ThingList,
};
use crate::ids::Bits;
use crate::model::{
    Alternative, AttackOrder, ConditionId, Effect, FigureEffect, GroupName, LocalId, Prize, Side, SupplySearch, Symbol,
    Things, Timing,
};

/// One piece of work. A frame that asks a question stays on the stack, and is run again with the answer.
#[derive(Clone, Debug)]
pub(super) enum Frame<'t> {
    Setup(SetupStep),
    Round(Phase),
    Turn,
    EndAction(FigureId, Timing),
    EndActivation,
    CloseActivation,

    Effects(&'t [Effect], Scope),
    /// One member of a set carries an effect out.
    Direct(Thing, &'t FigureEffect, Scope),
    Choose {
        side: Option<Side>,
        options: &'t [Alternative],
        optional: bool,
        scope: Scope,
    },
    Pick {
        side: Option<Side>,
        things: &'t Things,
        local: LocalId,
        body: &'t [Effect],
        scope: Scope,
    },
    PickEach {
        side: Option<Side>,
        left: Box<ThingList>,
        local: LocalId,
        body: &'t [Effect],
        scope: Scope,
    },
    Fire(Firing),
    /// An optional ability. Neighbouring offers with the same `side` and `window` are asked as a single decision.
    Offer {
        firing: Firing,
        side: Side,
        window: u32,
    },
    /// An ability has resolved. The fields are the ability, its user, and the last thing that it picked.
    Used(Source, Option<FigureId>, Option<Thing>),

    Interact {
        figure: FigureId,
        thing: Thing,
        rule: Option<Source>,
    },
    EndInteraction(FigureId, Thing),
    OrderInteraction(FigureId),
    Travel(Journey),
    Walk(Walk),
    /// A Massive figure has stopped on others, which must make way (R40).
    PushAside(FigureId),
    /// A push that must end at one of these destinations.
    PushTo(Journey, Vec<Choice>),
    /// Reveals the obscured tiles that Rebel figures stand next to.
    Explore,
    Place {
        thing: Thing,
        site: Site,
        side: Option<Side>,
    },
    PlaceSome {
        things: Box<ThingList>,
        count: usize,
        site: Site,
        side: Option<Side>,
    },

    OptionalDeployment(Option<Site>),
    Deploy(DeployingGroup),
    DeployWave {
        count: u8,
        site: Option<Site>,
        name: Option<GroupName>,
    },
    Reinforce(Vec<GroupId>, Option<Site>),
    Attach(GroupId),
    Arrived(GroupId),

    /// An attack that a rule has granted, whose target is yet to be picked.
    Order(FigureId, &'t AttackOrder, Scope),
    Attack(AttackStep),
    /// A figure that its enemy has attacked with returns to its own side.
    Release(FigureId),
    Test(TestInProgress<'t>, TestStep),
    Dice(DiceJob),
    Convert {
        side: Side,
        from: Symbol,
        to: Symbol,
    },
    /// The thing's damage has reached its Health, and rules may yet spare it.
    WouldBeDefeated(Thing),
    Defeat(Thing),
    LoseOne(FigureId, Bits<ConditionId>),
    Tokens(TokenJob),

    DrawSupply(FigureId),
    KeepSupply(HeldId),
    /// The draw for a crate, which a rule may have cancelled.
    Loot(FigureId),
    SearchSupply(FigureId, SupplySearch),
    ExhaustClassCard(Side),
    ReadyClassCard(FigureId),
    ReadyImperialCard,
    ScoutSupply,
    RewardHero(&'t Prize, Scope),
    Skirmish(super::skirmish::SkirmishFrame<'t>),
    FinalRewards,
    Finish,
}

/// What a frame is run with: `None` the first time, and then the choice that the frame asked for.
pub(super) type Answer = Option<Choice>;

impl<'t> Game<'t> {
    /// Runs until a decision is pending or the game is over.
    pub(super) fn resume(&mut self) {
        self.run_frames();
        if self.journal.is_some() {
            self.publish_reports();
        }
    }

    fn run_frames(&mut self) {
        self.progress.reset_effects();
        self.unsettled.mark_stale(Input::Table);

        // A skirmish may have been won on the way to a decision, which is then dropped.
        while self.decision().is_none() || self.skirmish.is_some() && self.judge_skirmish() {
            // The figures of one effect go down together, before any rule looks at them.
            if !matches!(
                self.resolving.top(),
                Some(Frame::Place { .. } | Frame::PlaceSome { .. })
            ) {
                self.settle();
            }
            if let Some(stall) = self.progress.stall() {
                return self.abandon(stall);
            }
            let Some(frame) = self.resolving.pop() else { return };

            if let Some(journal) = &mut self.journal {
                journal.close_events_above(self.resolving.depth());
            }
            if self.may_change_table(&frame) {
                self.unsettled.mark_stale(Input::Table);
            }
            self.step(frame, None);
        }
    }

    pub(super) fn answer(&mut self, choice: Choice) {
        self.resolving.clear_pending();
        if let Some(frame) = self.resolving.pop() {
            self.step(frame, Some(choice));
        }
    }

    fn abandon(&mut self, stall: Stall) {
        self.resolving.clear_frames();
        self.resolving.clear_pending();
        self.running = false;
        let outcome = *self.outcome.get_or_insert(Outcome::Unfinished(stall));
        self.report(|_| Report::Ended(outcome));
    }

    /// Puts a question to `side`, with the options that `fill` lists, and later runs `frame` with the answer. Returns
    /// `false`, without asking, if the only option is to decline.
    pub(super) fn ask(
        &mut self,
        frame: Frame<'t>,
        side: Option<Side>,
        question: Question<'t>,
        fill: impl FnOnce(&Self, &mut Vec<Choice>),
    ) -> bool {
        let mut offers = self.resolving.take_offers();
        fill(self, &mut offers);
        self.resolving.set_offers(offers);
        if self.resolving.offers().iter().all(|&offer| offer == Choice::Done) {
            return false;
        }

        if side.is_none() && !self.waits_for_chance {
            let index = self.chance.below(self.resolving.offers().len());
            self.step(frame, Some(self.resolving.offers()[index]));
        } else {
            self.resolving.wait_for(Decision { side, question }, frame);
        }
        true
    }

    pub(super) fn run_block(&mut self, block: &'t [Effect], scope: Scope) {
        if !block.is_empty() {
            self.resolving.push(Frame::Effects(block, scope));
        }
    }

    fn step(&mut self, frame: Frame<'t>, answer: Answer) {
        match frame {
            Frame::Setup(step) => self.set_up(step, answer),
            Frame::Round(phase) => self.play_phase(phase, answer),
            Frame::Turn => self.offer_turn(),
            Frame::EndAction(figure, timing) => self.end_action(figure, timing),
            Frame::EndActivation => self.end_activation(),
            Frame::CloseActivation => self.close_activation(),
            Frame::Effects(block, scope) => self.run_next_effect(block, scope),
            Frame::Direct(thing, figure_effect, scope) => self.direct(thing, figure_effect, scope),
            Frame::Choose {
                side,
                options,
                optional,
                scope,
            } => self.choose(side, options, optional, scope, answer),
            Frame::Pick {
                side,
                things,
                local,
                body,
                scope,
            } => self.pick(side, things, local, body, scope, answer),
            Frame::PickEach {
                side,
                left,
                local,
                body,
                scope,
            } => self.pick_each(side, *left, local, body, scope, answer),
            Frame::Fire(firing) => self.fire(firing),
            Frame::Offer { firing, side, window } => self.offer_abilities(firing, side, window, answer),
            Frame::Used(source, figure, picked) => self.announce_use(source, figure, picked),
            Frame::Interact { figure, thing, rule } => self.resolve_interaction(figure, thing, rule),
            Frame::EndInteraction(figure, thing) => self.end_interaction(figure, thing),
            Frame::Travel(journey) => self.travel(journey, answer),
            Frame::Walk(walk) => self.walk(walk),
            Frame::PushAside(figure) => {
                if self.figure(figure).on_map() {
                    self.push_aside_figures_under(figure);
                }
            }
            Frame::Explore => self.explore(),
            Frame::Place { thing, site, side } => self.place(thing, site, side, answer),
            Frame::PlaceSome {
                things,
                count,
                site,
                side,
            } => self.place_some(things, count, site, side, answer),
            Frame::OptionalDeployment(site) => self.optional_deployment(site, answer),
            Frame::Deploy(deploying) => self.deploy_figures(deploying, answer),
            Frame::DeployWave { count, site, name } => self.deploy_wave(count, site, name, answer),
            Frame::Reinforce(groups, site) => self.reinforce_one_of(groups, site, answer),
            Frame::Attach(group) => self.attach(group, answer),
            Frame::Arrived(group) => self.announce_arrival(group),
            Frame::Order(figure, order, scope) => self.carry_out_order(figure, order, scope, answer),
            Frame::Attack(step) => self.advance_attack(step, answer),
            Frame::Test(pending, step) => self.advance_test(pending, step, answer),
            Frame::Dice(job) => self.change_dice(job, answer),
            Frame::Convert { side, from, to } => self.convert_some(side, from, to, answer),
            Frame::WouldBeDefeated(thing) => self.announce_defeat(thing),
            Frame::Defeat(thing) => self.resolve_defeat(thing),
            Frame::LoseOne(figure, conditions) => self.lose_one(figure, conditions, answer),
            Frame::Tokens(job) => self.change_tokens(job, answer),
            Frame::DrawSupply(figure) => self.draw_supply(figure, answer),
            Frame::KeepSupply(held) => self.keep_supply(held),
            Frame::Loot(figure) => self.draw_for_crate(figure),
            Frame::SearchSupply(figure, search) => self.search_supply(figure, search, answer),
            Frame::ReadyClassCard(figure) => self.ready_class_card(figure, answer),
            Frame::ExhaustClassCard(side) => self.exhaust_class_card(side, answer),
            Frame::Release(figure) => self.release(figure),
            Frame::OrderInteraction(figure) => self.order_interaction(figure, answer),
            Frame::PushTo(journey, destinations) => self.push_to(journey, &destinations, answer),
            Frame::ReadyImperialCard => self.ready_card(crate::model::CardToReady::ImperialClass, None, answer),
            Frame::ScoutSupply => self.scout_supply(answer),
            Frame::RewardHero(prize, scope) => self.reward_one_hero(prize, scope, answer),
            Frame::Skirmish(step) => self.skirmish_step(step, answer),
            Frame::FinalRewards => self.pay_final_rewards(),
            Frame::Finish => self.finish(),
        }
    }
}
