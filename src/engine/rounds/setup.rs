//! Mission set-up, in the rulebook's eight steps.

use super::round::{Phase, TurnOrder};
use crate::board::Footprint;
use crate::engine::components::deploy::{DeployingGroup, Site};
use crate::engine::frame::{Answer, Frame};
use crate::engine::state::chance::{Chance, SUPPLY_DRAWS};
use crate::engine::{
    Arrival, Caches, Choice, Counters, Dials, FigureId, Game, GroupId, HeldId, HeldTokens, Holder, InForce, Lineup,
    ObjectState, Pace, Pieces, Progress, Question, Report, RuleIndex, Scope, Source, Stack, Unsettled, Whereabouts,
    Zone,
};
use crate::model::{CardId, Deck, Keyword, Object, Perk, Side, Sort, Stat, Timing, TokenId};

const THREAT_FOR_A_TOKEN: i32 = 2;

#[derive(Clone, Copy, Debug)]
pub(in crate::engine) enum SetupStep {
    /// This many open groups are still to be picked.
    OpenGroups(usize),
    /// The villains that cards add to the open groups, and how many are still to be picked.
    OpenVillains(usize),
    Wave {
        number: u8,
        budget: i16,
    },
    InitialGroups,
    Special,
    Briefing,
    Heroes,
    Ally,
    AllyThreat(GroupId),
    Begin,
}

/// How a game begins, besides its mission and its lineup.
#[derive(Clone, Debug)]
pub(crate) struct Start {
    pub seed: u64,
    /// Whether the game keeps reports of what happens.
    pub narrated: bool,
    /// Whether what is left to chance waits to be asked, as it always does in a scripted game.
    pub waits_for_chance: bool,
    /// How many numbers of the seed's stream are skipped for the shuffle of the Supply deck.
    pub supply_draws: u64,
}

impl Start {
    pub(crate) fn new(seed: u64, narrated: bool) -> Self {
        Self {
            seed,
            narrated,
            waits_for_chance: false,
            supply_draws: SUPPLY_DRAWS,
        }
    }
}

pub(in crate::engine) fn object_state(object: &Object) -> ObjectState {
    ObjectState {
        whereabouts: if object.spaces.is_empty() {
            Whereabouts::Aside
        } else {
            Whereabouts::Placed
        },
        space: object
            .spaces
            .first()
            .copied()
            .filter(|_| object.partition.is_none() && !object.is_large()),
        concealed: object.concealed,
        on: object.starts_on,
        locked: Default::default(),
        side: object.side,
        damage: 0,
    }
}

impl<'t> Game<'t> {
    /// A game at its first decision. With `narrated`, it keeps reports of what happens.
    pub(crate) fn new(rule_index: &'t RuleIndex<'t>, lineup: &'t Lineup, seed: u64, narrated: bool) -> Self {
        let mut game = Self::dealt(rule_index, lineup, &Start::new(seed, narrated));
        game.begin();
        game
    }

    /// A game whose cards are dealt, and in which nothing happens until [`Self::begin`].
    pub(crate) fn dealt(rule_index: &'t RuleIndex<'t>, lineup: &'t Lineup, start: &Start) -> Self {
        let mut game = Self::empty(rule_index, lineup, start);
        for &(variable, value) in &lineup.remembered {
            game.counters.set(variable, None, value);
        }
        game.deal_cards();
        let supplies = lineup.supplies.clone();
        let supplies = supplies.unwrap_or_else(|| rule_index.mission.supply_deck());
        game.chance.deal_supplies(supplies, start.supply_draws);
        game
    }

    /// Runs the set-up to its first decision.
    pub(crate) fn begin(&mut self) {
        if self.mission().has_armies {
            self.begin_skirmish_setup();
            self.field_initial_groups();
        } else {
            let open_groups = if self.lineup.scripted {
                0
            } else {
                self.mission().setup.open_groups
            };
            self.resolving.push(Frame::Setup(SetupStep::OpenGroups(open_groups)));
        }
        self.resume();
    }

    /// A game with only the map and the dials, which are steps 1 and 2.
    pub(in crate::engine) fn empty(rule_index: &'t RuleIndex<'t>, lineup: &'t Lineup, start: &Start) -> Self {
        let mission = rule_index.mission;
        let layout = mission.map.board.layout(&rule_index.first_arrangement);

        Self {
            rule_index,
            lineup,
            pieces: Pieces::new(mission.map.objects.iter().map(object_state).collect()),
            arrangement: rule_index.first_arrangement.clone().into(),
            dials: Dials {
                round: 1,
                threat: 0,
                credits: lineup.credits,
                influence: lineup.influence,
            },
            counters: Counters::new(&mission.variables),
            tokens: HeldTokens::default(),
            chance: Chance::new(start.seed),
            skirmish: None,
            turn: TurnOrder {
                next: Side::Rebel,
                group: None,
                extra: None,
                then: None,
                forced: [None; 2],
                has_leaders: false,
                lent: None,
                rounds_skipped: [0; 3],
            },
            activation: None,
            running: false,
            outcome: None,
            awards: Vec::new(),
            progress: Progress::default(),
            in_force: InForce::new(mission.rules.len()),
            resolving: Stack::new(),
            unsettled: Unsettled::default(),
            caches: Caches::new(layout, rule_index.own.summary.own),
            waits_for_chance: start.waits_for_chance || lineup.scripted,
            journal: start.narrated.then(Box::default),
            viewer: None,
        }
    }

    /// Adds the heroes, who are the first figures, and then the groups of step 3 and the decks of step 5.
    fn deal_cards(&mut self) {
        for member in &self.lineup.heroes {
            let group = self.add_group(member.hero, Zone::Table, None);
            self.group_mut(group).arrival = Arrival::Party;
        }
        self.equip_heroes();
        for &(hero, kind) in &self.lineup.tokens {
            self.tokens.add(FigureId::new(hero).into(), kind, 1);
        }
        for &card in &self.lineup.side_cards {
            self.give_to_side(card);
        }
        if self.mission().has_armies {
            self.enlist_armies();
        }

        self.add_setup_groups();
        for &card in &self.lineup.hand {
            self.add_group(card, Zone::Hand, None);
        }
        for (number, wave) in (0..).zip(&self.lineup.waves) {
            for &card in wave {
                self.add_group(card, Zone::Wave(number), None);
            }
        }
    }

    /// The tokens that the heroes take on to the next mission, as [`Lineup::tokens`] holds them.
    pub(crate) fn kept_tokens(&self) -> Vec<(usize, TokenId)> {
        let mut kept = Vec::new();
        for hero in self.heroes() {
            for (kind, count) in self.tokens.on(hero.into()) {
                if self.mission().catalog.token_kind(kind).is_some_and(|kind| kind.kept) {
                    kept.extend(std::iter::repeat_n((hero.index(), kind), count.into()));
                }
            }
        }
        kept
    }

    /// Each hero has the starting cards, those for the size of the party, and whatever the lineup adds.
    fn equip_heroes(&mut self) {
        let mission = self.mission();
        let lineup = self.lineup;
        let free = &mission.catalog.starting_cards;

        for (hero, member) in self.heroes().zip(&lineup.heroes) {
            let starts_with = |id: &&_| {
                let card = mission.card(**id);
                card.upgrade.as_ref().is_some_and(|upgrade| match upgrade.party_size {
                    Some(size) => usize::from(size) == lineup.heroes.len() && mission.has_threat(),
                    None => {
                        card.deck == Deck::Class
                            && !lineup.left_behind.contains(id)
                            && upgrade.owner.as_ref() == Some(&mission.card(member.hero).name)
                    }
                })
            };

            for &card in free.iter().filter(starts_with).chain(&member.cards) {
                self.give(card, Holder::Figure(hero));
            }
        }
    }

    /// Adds the initial and reserved groups. Initial figures are given their positions, but are not yet on the map.
    fn add_setup_groups(&mut self) {
        for (index, setup_group) in (0..).zip(&self.mission().setup.groups) {
            if !self.allows(setup_group.condition.as_ref(), &Scope::default()) {
                continue;
            }

            let group = self.add_group(setup_group.card, Zone::Reserved, setup_group.name);
            let Some(positions) = &setup_group.positions else {
                self.group_mut(group).arrival = Arrival::Reserved;
                continue;
            };
            self.group_mut(group).arrival = Arrival::Initial(index);
            for (id, &at) in self.group(group).figures.clone().into_iter().zip(positions) {
                self.figure_mut(id).position = Some(at);
            }
        }
    }

    pub(in crate::engine) fn set_up(&mut self, step: SetupStep, answer: Answer) {
        let mission = self.mission();
        match step {
            SetupStep::OpenGroups(left) => self.pick_open_group(left, answer),
            SetupStep::OpenVillains(left) => self.pick_open_villain(left, answer),
            SetupStep::Wave { number, budget } => self.pick_for_wave(number, budget, answer),
            SetupStep::InitialGroups => {
                self.push_setup(SetupStep::Special);
                self.field_initial_groups();
            }
            SetupStep::Special => {
                self.push_setup(SetupStep::Briefing);
                self.run_block(&mission.setup.special, Scope::default());
            }
            SetupStep::Briefing => {
                self.report(|game| Report::Say(&mission.briefing, game.counters_in(&mission.briefing)));
                self.push_setup(SetupStep::Heroes);
            }
            SetupStep::Heroes => {
                self.push_setup(SetupStep::Ally);
                self.place_heroes();
            }
            SetupStep::Ally => {
                self.push_setup(SetupStep::Begin);
                self.place_ally();
            }
            SetupStep::AllyThreat(group) => self.gain_threat_for_ally(group),
            SetupStep::Begin => self.begin_mission(),
        }
    }

    fn push_setup(&mut self, step: SetupStep) {
        self.resolving.push(Frame::Setup(step));
    }

    fn pick_open_group(&mut self, left: usize, answer: Answer) {
        if let Some(Choice::Card(card)) = answer {
            let is_detachment = self.rule_index.info(card).summary.keywords.has(Keyword::Detachment);
            for _ in 0..if is_detachment { self.copies_left(card) } else { 1 } {
                self.add_group(card, Zone::Hand, None);
            }
            if !super::lineup::is_at_home(self.mission(), card) {
                let waiver = self.held_with(Perk::AnyHabitat).next();
                if let Some(waiver) = waiver {
                    self.hand_over(waiver, Holder::Nobody);
                }
            }
            return self.push_setup(SetupStep::OpenGroups(left - 1));
        }

        let frame = Frame::Setup(SetupStep::OpenGroups(left));
        let fill =
            |game: &Self, offers: &mut Vec<Choice>| offers.extend(game.recruits_within(i16::MAX).map(Choice::Card));
        if left == 0 || !self.ask(frame, Some(Side::Imperial), Question::OpenGroup, fill) {
            self.pick_open_villain(self.held_with(Perk::OpenVillain).count(), None);
        }
    }

    fn held_with(&self, perk: Perk) -> impl Iterator<Item = HeldId> {
        let has_perk = move |&id: &HeldId| {
            let held = &self.pieces[id];
            held.holder != Holder::Nobody && self.mission().card(held.card).has_perk(perk)
        };
        self.pieces.held_ids().filter(has_perk)
    }

    fn pick_open_villain(&mut self, left: usize, answer: Answer) {
        if let Some(Choice::Card(card)) = answer {
            self.add_group(card, Zone::Hand, None);
            return self.push_setup(SetupStep::OpenVillains(left - 1));
        }

        let frame = Frame::Setup(SetupStep::OpenVillains(left));
        let fill = |game: &Self, offers: &mut Vec<Choice>| {
            let is_villain = |&card: &CardId| game.rule_index.profile(card).unique;
            offers.extend(game.recruits_within(i16::MAX).filter(is_villain).map(Choice::Card));
        };
        if left == 0 || self.lineup.scripted || !self.ask(frame, Some(Side::Imperial), Question::OpenGroup, fill) {
            self.begin_wave(0);
        }
    }

    fn begin_wave(&mut self, number: u8) {
        let budget = self.mission().setup.wave_cost;
        self.push_setup(SetupStep::Wave { number, budget });
    }

    fn pick_for_wave(&mut self, number: u8, budget: i16, answer: Answer) {
        let setup = &self.mission().setup;
        if self.lineup.scripted || usize::from(number) >= setup.waves {
            return self.push_setup(SetupStep::InitialGroups);
        }
        if let Some(Choice::Card(card)) = answer {
            self.add_group(card, Zone::Wave(number), None);
            let budget = budget - self.rule_index.profile(card).cost;
            return self.push_setup(SetupStep::Wave { number, budget });
        }

        let frame = Frame::Setup(SetupStep::Wave { number, budget });
        let fill = |game: &Self, offers: &mut Vec<Choice>| {
            offers.extend(game.recruits_within(budget).map(Choice::Card));
            // A wave may be left short, but not empty.
            if budget < setup.wave_cost {
                offers.push(Choice::Done);
            }
        };
        if answer.is_some() || !self.ask(frame, Some(Side::Imperial), Question::Wave { number, budget }, fill) {
            self.begin_wave(number + 1);
        }
    }

    /// The cards that could still be picked for the hand or a wave.
    pub(in crate::engine) fn recruits_within(&self, budget: i16) -> impl Iterator<Item = CardId> {
        let is_open = move |&card: &CardId| self.copies_left(card) > 0 && self.rule_index.profile(card).cost <= budget;
        self.lineup.recruits.iter().copied().filter(is_open)
    }

    fn place_heroes(&mut self) {
        for hero in (0..self.lineup.heroes.len()).rev() {
            self.resolving.push(Frame::Place {
                thing: FigureId::new(hero).into(),
                site: self.starting_site(Some(hero)),
                side: Some(Side::Rebel),
            });
        }
    }

    fn place_ally(&mut self) {
        let Some(card) = self.lineup.ally else { return };
        let group = self.add_group(card, Zone::Reserved, None);
        self.group_mut(group).arrival = Arrival::Party;

        self.push_setup(SetupStep::AllyThreat(group));
        self.resolving.push(Frame::Deploy(DeployingGroup {
            group,
            count: u8::MAX,
            site: Some(self.starting_site(None)),
        }));
    }

    /// The Imperial player gains the ally's cost, and may spend it at once (R111).
    fn gain_threat_for_ally(&mut self, group: GroupId) {
        let cost = self
            .group(group)
            .figures
            .first()
            .map_or(0, |&id| self.stat(id, Stat::Cost));
        let delayed = if self.lineup.delays_ally_threat { cost / 2 } else { 0 };
        self.set_threat(self.dials.threat + i32::from(cost - delayed));
        self.resolving.push(Frame::OptionalDeployment(None));
    }

    /// The threat that this round's token for the ally is traded for (R183). One goes in each round, so the round
    /// says whether any is left.
    pub(in crate::engine) fn delayed_ally_threat(&self) -> i32 {
        if !self.lineup.delays_ally_threat {
            return 0;
        }
        let mut others = self.groups().iter().skip(self.lineup.heroes.len());
        let ally = others.find(|group| matches!(group.arrival, Arrival::Party) && group.zone == Zone::Table);
        let figure = ally.and_then(|group| group.figures.iter().find(|&&id| self.in_play(id.into())));
        let tokens = figure.map_or(0, |&id| self.stat(id, Stat::Cost) / 2);
        if self.dials.round <= tokens.into() {
            THREAT_FOR_A_TOKEN
        } else {
            0
        }
    }

    /// Pushes a frame for each group on the table, so that they run in the order of the groups.
    fn push_for_fielded_groups(&mut self, frame: fn(GroupId) -> Frame<'t>) {
        for id in (0..self.groups().len()).rev().map(GroupId::new) {
            if self.group(id).zone == Zone::Table {
                self.resolving.push(frame(id));
            }
        }
    }

    /// Step 4: the initial groups go on the map.
    fn field_initial_groups(&mut self) {
        for id in self.figure_ids() {
            let Some(at) = self.figure(id).position else { continue };
            if self.footing(id.into(), Pace::Spaces).is_clear(at) {
                self.put_at(id.into(), at);
            } else {
                self.displace(id);
            }
        }
        self.push_for_fielded_groups(Frame::Attach);
    }

    /// Step 7: where the hero with this index starts, or the ally if there is no index. Entrance spaces are dealt to
    /// the heroes in turn, and the other figures stand as near as they can.
    fn starting_site(&self, turn: Option<usize>) -> Site {
        let map = &self.mission().map;
        let entrances: Footprint = map
            .objects_of(Sort::Entrance)
            .flat_map(|id| map.object(id).spaces.iter().copied())
            .collect();
        let own_entrance = turn.and_then(|turn| entrances.get(turn));

        let spaces = match (&self.mission().setup.hero_start, own_entrance) {
            (Some(place), _) => self.site_of(place, &Scope::default()),
            (None, Some(&own)) => Footprint::from_slice(&[own]),
            (None, None) => entrances,
        };
        Site::anywhere_in(spaces)
    }

    /// Step 8, after which the rules are in force.
    fn begin_mission(&mut self) {
        self.ready_everything();
        self.running = true;
        for &rule in &self.rule_index.own.rules {
            self.start_watching(Source::plain(rule), false);
        }

        self.report(|_| Report::RoundStarts(1));
        self.resolving
            .extend([Frame::Round(Phase::ExtraActivation), Frame::Explore]);

        // No rule fires during set-up, so the groups that arrived then are announced now.
        self.push_for_fielded_groups(Frame::Arrived);
        self.raise(Timing::MissionStarts, None, None);
    }
}
