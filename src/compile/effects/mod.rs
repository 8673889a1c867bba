//! Blocks of effects, and those effects that begin with a keyword.

pub(super) mod destroyed_doors;
pub(super) mod futile;
mod ground;
mod orders;
mod rolls;
mod sentences;
pub(super) mod tokens;

use super::cards::bonuses::DicePool;
use super::cards::{COMPANION, GROUP, GROUP_OR_COMPANION, Grade};
use super::expressions::things::FIGURES;
use super::expressions::values::{Access, VariableKind};
use super::names::Meaning;
use super::rules::is_rule;
use super::rules::triggers::ATTACKABLE;
use super::{Compiler, Result, bounded, worded};
use crate::finding::{Finding, Kind, Span};
use crate::ids::Bits;
use crate::limits;
use crate::model::{
    Adjustment, Chooser, Defense, Deployment, Dial, Effect, EffectKind, Filter, Gauge, GroupName, Recipient, Recruits,
    Reward, SetEffect, Side, Sort, State, Things, Value, Verb, Worded,
};
use crate::syntax::{self, Node, Rule};

/// The finding for a statement that cannot stand where it does. It points at the statement's first line.
pub(super) fn misplaced(node: &Node, what: &str, help: &str) -> Finding {
    let first_line = node.text.lines().next().unwrap_or_default().trim_end();
    let span = Span::new(node.span.start as usize, node.span.start as usize + first_line.len());
    Kind::Syntax.at(span, format!("{what} cannot stand here")).help(help)
}

/// Replaces the finding's help, unless the finding already suggests a fix.
pub(super) fn help_unless_fixable(finding: Finding, help: impl Into<String>) -> Finding {
    if finding.fixes.is_empty() {
        finding.help(help)
    } else {
        finding
    }
}

/// The finding for a statement that is not an effect, since the grammar reads every kind of statement anywhere.
fn not_an_effect(node: &Node) -> Option<Finding> {
    let (what, help) = match node.rule {
        Rule::outcome => (
            "an outcome",
            "it is the first line of an `ending`; to end the mission from here, `trigger` one",
        ),
        Rule::party
        | Rule::threat_level
        | Rule::end_round
        | Rule::next_roll
        | Rule::next_draw
        | Rule::next_chance
        | Rule::next_choice
        | Rule::next_pick
        | Rule::answer
        | Rule::expect => (
            "a playtest step",
            "it belongs directly inside `playtest \"Title\" { … }`",
        ),
        _ if is_rule(node) => ("a rule", "put it inside `from now on { … }`"),
        _ => return None,
    };
    Some(misplaced(node, what, help))
}

impl Compiler<'_> {
    /// Compiles a block of effects. The names that the block binds end with it.
    pub(super) fn block(&mut self, block: &Node) -> Vec<Effect> {
        let effects = self.effects(&block.lines().collect::<Vec<_>>());
        self.caption(block, effects.first().map(|first| first.span));
        effects
    }

    /// Keeps the block's `text` line for the sheet.
    fn caption(&mut self, block: &Node, anchor: Option<Span>) {
        if let Some(line) = block.lines().find(|line| line.has(Rule::k_text))
            && let Some(text) = self.attempt(|this| this.text(line.last()?))
            && let Some(anchor) = anchor
        {
            self.captions.push((anchor, text));
        }
    }

    pub(super) fn effects(&mut self, lines: &[&Node]) -> Vec<Effect> {
        let locals = self.scope.locals.len();
        let played = lines.iter().filter(|line| !line.has(Rule::k_text));
        let effects = played
            .filter_map(|line| self.attempt(|this| this.effect(line)))
            .collect();
        self.scope.locals.truncate(locals);
        effects
    }

    pub(super) fn effect(&mut self, node: &Node) -> Result<Effect> {
        let kind = match node.rule {
            Rule::say if node.has(Rule::k_manual) => EffectKind::Manual(self.text(node.last()?)?),
            Rule::say => EffectKind::Say(self.text(node.last()?)?),
            Rule::change | Rule::set => self.change(node)?,
            Rule::deploy => EffectKind::Deploy(self.deployment(node)?),
            Rule::reinforce => EffectKind::Reinforce(self.recruits(node, Grade::Both)?, self.destination(node)?),
            Rule::optional_deployment => EffectKind::OptionalDeployment(self.destination(node)?),
            Rule::unlock_mission if node.has(Rule::k_force) => {
                EffectKind::Reward(Reward::ForceMission(syntax::plain(node.last()?)))
            }
            Rule::unlock_mission => EffectKind::Reward(Reward::UnlockMission(syntax::plain(node.last()?))),
            Rule::award if node.has(Rule::k_one) => self.prize(Recipient::OneHero, node.last()?)?,
            Rule::award if node.has(Rule::k_player) => self.prize(Recipient::EachPlayer, node.last()?)?,
            Rule::award => self.prize(Recipient::EachHero, node.last()?)?,
            Rule::locking => self.locking(node)?,
            Rule::set_effect => self.set_effect(node)?,
            Rule::swap => self.swap(node)?,
            Rule::put => self.put(None, node)?,
            Rule::make => self.make(node)?,
            Rule::grant => self.grant(node)?,
            Rule::roll => self.roll(node)?,
            Rule::branch => self.branch(node),
            Rule::for_each => self.scoped(|this| this.loop_over(node))?,
            Rule::each_player => self.each_player(node)?,
            Rule::player_effect
                if node.has(Rule::k_attacks)
                    && let Some(side) = self.campaign_side(node.first()?) =>
            {
                self.commandeer(Chooser::Side(side), node.last()?)?
            }
            Rule::player_effect => self.player_effect(node)?,
            Rule::fire => self.fire(node.last()?)?,
            Rule::next_time => EffectKind::Enact(vec![self.nested_rule(node)?]),
            Rule::from_now_on => self.lasting_rules(node)?,
            Rule::k_cancel | Rule::redirect => self.cancel_or_redirect(node)?,
            Rule::ready_card => self.ready_card(node)?,
            Rule::show_hand => EffectKind::ShowHand,
            Rule::add_to_hand => self.add_to_hand(node)?,
            Rule::sentence => self.sentence(node)?,
            _ => match not_an_effect(node) {
                Some(finding) => return Err(finding.into()),
                None => EffectKind::RollEffect(self.roll_effect(None, node)?),
            },
        };
        self.refuse_moving_large(&kind)?;
        let effect = Effect { kind, span: node.span };
        self.refuse_futile(&effect)?;
        Ok(effect)
    }

    fn add_to_hand(&mut self, node: &Node) -> Result<EffectKind> {
        let name = node.child(Rule::card_name)?;
        let card = self.one_card(name, GROUP)?;
        let is_imperial = self
            .card(card)
            .figure
            .as_ref()
            .is_some_and(|it| it.side() == Side::Imperial);
        if self.is_skirmish == Some(true) || !is_imperial {
            let foreign = Kind::TypeMismatch.at(name.span, "only the Imperial player of a campaign has open groups");
            return Err(foreign.help("bring other figures in with `deploy`").into());
        }
        Ok(EffectKind::AddToHand(card))
    }

    fn grant(&mut self, node: &Node) -> Result<EffectKind> {
        let things = self.affected(node.child(Rule::things)?, ATTACKABLE, "be granted a bonus")?;
        Ok(EffectKind::Alter(things, SetEffect::Grant(self.bonuses(node.last()?)?)))
    }

    fn roll(&mut self, node: &Node) -> Result<EffectKind> {
        let dice = self.dice(node.child(Rule::dice)?, DicePool::Any)?;
        let block = node.child(Rule::block)?;
        let body = self.scoped(|this| {
            this.scope.in_roll_block = true;
            this.block(block)
        });
        Ok(EffectKind::Roll(dice, body))
    }

    /// Compiles `for each THINGS as NAME { … }`.
    fn loop_over(&mut self, node: &Node) -> Result<EffectKind> {
        let header = node.child(Rule::each_as)?;
        let things = self.things(header.child(Rule::things)?)?;
        let local = self.bind(header.child(Rule::alias)?, things.sorts)?;
        Ok(EffectKind::ForEach(
            None,
            things,
            local,
            self.block(node.child(Rule::block)?),
        ))
    }

    /// Compiles the set that an effect acts on, as [`Self::things_of`] does, and warns if its singular is misleading.
    pub(super) fn affected(&mut self, node: &Node, sorts: &[Sort], purpose: &str) -> Result<Things> {
        let things = self.things_of(node, sorts, purpose)?;
        self.warn_of_ambiguous_singular(node)?;
        Ok(things)
    }

    /// Compiles `set`, `clear`, `increase` or `decrease`.
    fn change(&mut self, node: &Node) -> Result<EffectKind> {
        let (reading, value) = (node.child(Rule::reading)?, node.find(Rule::value));
        let gauge = Gauge::named(reading.text).filter(|_| !self.is_declared(reading.text));
        let dial = match gauge {
            Some(Gauge::Threat) if value.is_some() => Dial::Threat,
            Some(Gauge::Round) if node.has(Rule::k_increase) => Dial::Round,
            Some(Gauge::CardTokens) if value.is_some() && self.scope.in_card => Dial::CardTokens,
            Some(gauge) => {
                let fixed = Kind::TypeMismatch.at(reading.span, format!("`{gauge}` cannot be changed like this"));
                return Err(fixed
                    .help("only `threat` and the mission's own counters can be given a number, and `round` increased")
                    .into());
            }
            None if value.is_some() => Dial::Variable(self.slot(reading, VariableKind::Counter, Access::Write)?),
            None => Dial::Variable(self.slot(reading, VariableKind::Flag, Access::Write)?),
        };

        let adjustment = match node.first()?.rule {
            Rule::k_increase => Adjustment::Increase,
            Rule::k_decrease => Adjustment::Decrease,
            _ => Adjustment::Set,
        };
        let value = match value {
            Some(value) => self.value(value)?,
            // A flag is 1 when set and 0 when clear.
            None => Value::Number(node.has(Rule::k_set).into()),
        };
        Ok(EffectKind::Change(dial, adjustment, value))
    }

    fn destination(&mut self, node: &Node) -> Result<Option<Things>> {
        node.find(Rule::destination)
            .map(|destination| self.place(destination.last()?))
            .transpose()
    }

    pub(super) fn group_name(&mut self, name: &Node) -> Result<GroupName> {
        self.record_use(name.text, name.span);
        match self.names.get(name.text).map(|entry| &entry.meaning) {
            Some(Meaning::Group(group)) => Ok(*group),
            Some(_) => Err(self.wrong_meaning(
                name.text,
                name.span,
                "a group of figures",
                "objects are put down with `place` or `reveal`",
            )),
            None => {
                let unknown = self.unknown_name(name.text, name.span, ["wave"].into_iter());
                let reserve = format!(
                    "add `reserved \"CARD\" as {}` to `setup`, or name a card in quotes",
                    name.text
                );
                Err(help_unless_fixable(unknown, reserve).into())
            }
        }
    }

    /// The group that `as NAME` in this line names. A refused name has been reported where it was declared.
    pub(super) fn alias_of_group(&mut self, line: &Node) -> Option<GroupName> {
        self.group_name(line.alias()?).ok()
    }

    fn recruits(&mut self, node: &Node, grade: Grade) -> Result<Recruits> {
        Ok(match (node.find(Rule::card_name), node.find(Rule::name)) {
            (Some(card), _) if node.has(Rule::leader) => Recruits::Cards(self.cards(card, grade, COMPANION)?),
            (Some(card), _) => Recruits::Cards(self.cards(card, grade, GROUP_OR_COMPANION)?),
            (None, Some(name)) => Recruits::Group(self.group_name(name)?),
            (None, None) => Recruits::Wave,
        })
    }

    fn deployment(&mut self, node: &Node) -> Result<Deployment> {
        let leader = node.find(Rule::leader);
        if let Some(leader) = leader
            && !node.has(Rule::card_name)
        {
            let refused = Kind::TypeMismatch.at(leader.span, "only a companion's card is deployed `with` a figure");
            return Err(refused
                .help("name the card in quotes, or write `X activates with Y` after this")
                .into());
        }

        Ok(Deployment {
            leader: leader
                .map(|leader| self.things_of(leader.last()?, FIGURES, "have a companion"))
                .transpose()?,
            from_hand: node.has(Rule::from_hand),
            recruits: self.recruits(node, Grade::Default)?,
            count: node
                .find(Rule::number)
                .map(|count| bounded(count, 1..=255, "the number deployed"))
                .transpose()?,
            place: self.destination(node)?,
            name: self.alias_of_group(node),
        })
    }

    fn locking(&mut self, node: &Node) -> Result<EffectKind> {
        let doors = self.affected(node.child(Rule::things)?, &[Sort::Door], "be locked")?;
        let side = node.find(Rule::side).map(|side| worded(side, "a side")).transpose()?;
        let sides = side.map_or(Bits::of(&Side::PLAYERS), |side| Bits::of(&[side]));
        let effect = if node.has(Rule::k_lock) {
            SetEffect::Lock(sides)
        } else {
            SetEffect::Unlock(sides)
        };
        Ok(EffectKind::Alter(doors, effect))
    }

    /// Compiles a verb that is done to a whole set, such as `open gate`.
    fn set_effect(&mut self, node: &Node) -> Result<EffectKind> {
        use Sort::{Barrier, Crate, Door, Figure, Point, Terminal, Tile, Token};
        let verb: Verb = worded(node.first()?, "an effect")?;
        if let Some(marker) = self.marker_in(node.last()?)?
            && matches!(verb, Verb::Discard | Verb::Destroy | Verb::Remove)
        {
            return Ok(EffectKind::Alter(self.things(node.last()?)?, SetEffect::Lift(marker)));
        }

        let (sorts, purpose, instead): (&[Sort], _, _) = match verb {
            Verb::Activate | Verb::Deactivate => (&[Point], "be activated", "a group takes another turn with `ready`"),
            Verb::Open | Verb::Close => (&[Door], "open and close", "name a door here"),
            Verb::Reveal | Verb::Conceal => (
                &[Tile, Door, Terminal, Crate, Token, Point, Barrier, Figure],
                "be hidden",
                "name its tile, or write `tiles in …`",
            ),
            Verb::Discard | Verb::Destroy => (
                &[Door, Terminal, Crate, Token, Point, Barrier],
                "be discarded or destroyed",
                "a figure goes with `defeat` or `remove`, and a tile with `conceal`",
            ),
            Verb::Defeat | Verb::Remove => (
                FIGURES,
                "be defeated or removed",
                "an object goes with `discard` or `destroy`",
            ),
            Verb::Rebuild => (
                &[Door, Barrier],
                "be rebuilt",
                "any other object comes back with `place`",
            ),
            Verb::Heal => (FIGURES, "be healed", "an object `recovers` damage"),
            Verb::Incapacitate => (FIGURES, "be incapacitated", "name figures here"),
            Verb::Ready | Verb::Exhaust => (FIGURES, "be ready or exhausted", "name figures here"),
        };

        let with_advice = |finding: Finding| {
            let is_wrong_sort = finding.kind == Kind::TypeMismatch && finding.message.starts_with("only");
            if is_wrong_sort { finding.help(instead) } else { finding }
        };
        let things = self
            .affected(node.last()?, sorts, purpose)
            .map_err(|error| error.map(with_advice))?;

        // A plain `close` leaves a destroyed door open (R44), but one that asks for destroyed doors can only mean this.
        let is_gone = |filter: &Filter| matches!(filter, Filter::State(State::Destroyed | State::Discarded));
        let rebuilds = verb == Verb::Close && things.filters.iter().any(is_gone);
        let verb = if rebuilds { Verb::Rebuild } else { verb };
        Ok(EffectKind::Alter(things, SetEffect::Verb(verb)))
    }

    /// Compiles `place THINGS at PLACE`.
    pub(super) fn put(&mut self, chooser: Option<Chooser>, node: &Node) -> Result<EffectKind> {
        if let Some(marker) = self.marker_in(node.child(Rule::things)?)? {
            return self.lay(marker, chooser.is_some(), node);
        }

        let count = node
            .find(Rule::number)
            .map(|count| bounded(count, 1..=limits::ITEMS as i32, "the number placed"))
            .transpose()?;

        let sorts = [Sort::Figure, Sort::Terminal, Sort::Crate, Sort::Token, Sort::Point];
        let things = self.things_of(node.child(Rule::things)?, &sorts, "be placed")?;
        if count.is_none() {
            self.warn_of_ambiguous_singular(node.child(Rule::things)?)?;
        }

        Ok(EffectKind::Place {
            chooser,
            count,
            things,
            place: self.place(node.last()?)?,
        })
    }

    /// Compiles a `make`, which lets things be attacked or retrieved.
    fn make(&mut self, node: &Node) -> Result<EffectKind> {
        let subject = node.child(Rule::things)?;
        let quality = node.last()?;
        let by = quality
            .find(Rule::by)
            .map(|by| self.things_of(by.last()?, FIGURES, "act"))
            .transpose()?;

        match by {
            Some(by) if quality.rule == Rule::retrievable => {
                let limit = quality
                    .find(Rule::number)
                    .map(|limit| bounded(limit, 1..=limits::STAT, "a limit"))
                    .transpose()?;
                let things = self.affected(subject, &Sort::PIECES, "be carried")?;
                Ok(EffectKind::Alter(things, SetEffect::Retrievable { by, limit }))
            }
            by => {
                let health = self.value(quality.child(Rule::value)?)?;
                let defense = match quality.find(Rule::defense) {
                    Some(defense) => self.defense(defense)?,
                    None => Defense {
                        is_unstated: true,
                        ..Defense::default()
                    },
                };
                let things = self.affected(subject, ATTACKABLE, "be attacked")?;
                Ok(EffectKind::Alter(things, SetEffect::Attackable { by, health, defense }))
            }
        }
    }

    /// Compiles an `if`, with its `else if` and `else` blocks.
    fn branch(&mut self, node: &Node) -> EffectKind {
        let mut blocks = node.all(Rule::block);
        let mut branches = Vec::new();
        for (condition, block) in node.all(Rule::condition).zip(blocks.by_ref()) {
            // The block is compiled even under a faulty condition, for its own findings.
            let condition = self.attempt(|this| this.condition(condition));
            let body = self.block(block);
            if let Some(condition) = condition {
                branches.push((condition, body));
            }
        }

        let otherwise = blocks.next().map(|block| self.block(block)).unwrap_or_default();
        EffectKind::If(branches, otherwise)
    }

    /// Compiles `from now on { … }`.
    fn lasting_rules(&mut self, node: &Node) -> Result<EffectKind> {
        let mut rules = Vec::new();
        if node.has(Rule::triggers) {
            // `until …` is a rule of its own, which ends the others.
            rules.push(self.nested_rule(node)?);
        }

        let block = node.child(Rule::block)?;
        for line in block.lines().filter(|line| !line.has(Rule::k_text)) {
            if matches!(
                line.rule,
                Rule::plain_rule | Rule::interaction | Rule::action | Rule::ability
            ) {
                rules.extend(self.attempt(|this| this.nested_rule(line)));
            } else {
                let help = "`from now on` holds rules, interactions and actions; wrap this in `rule { … }`";
                self.report(misplaced(line, "an effect", help));
            }
        }

        let last_rule = block.lines().filter(|line| is_rule(line)).last();
        self.caption(block, last_rule.map(|rule| rule.span));
        Ok(EffectKind::Enact(rules))
    }

    /// Compiles `cancel` or `redirect`. Both need something that is about to happen.
    fn cancel_or_redirect(&mut self, node: &Node) -> Result<EffectKind> {
        if !self.scope.can_cancel {
            let help = "use it when a figure `interacts with` something, `declares attack` or `would be defeated`";
            return Err(Kind::TypeMismatch
                .at(node.span, "nothing is about to happen here")
                .help(help)
                .into());
        }

        Ok(match node.find(Rule::things) {
            Some(victim) => EffectKind::Redirect(self.things_of(victim, ATTACKABLE, "be attacked")?),
            None => EffectKind::Cancel,
        })
    }
}
