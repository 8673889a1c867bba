//! Triggers, and what they bind.

use crate::compile::expressions::things::{FIGURES, lone_child, noun_of};
use crate::compile::labels::Usage;
use crate::compile::{Compiler, Result, bounded, worded};
use crate::finding::{Finding, Kind};
use crate::ids::Bits;
use crate::limits;
use crate::model::{Claim, Detail, Filter, Moment, Quantifier, Sort, State, Things, Timing, Trigger, TriggerKind};
use crate::syntax::{Node, Rule};

pub(in crate::compile) const ATTACKABLE: &[Sort] =
    &[Sort::Figure, Sort::Door, Sort::Terminal, Sort::Crate, Sort::Token];
const MOVABLE: &[Sort] = &[Sort::Figure, Sort::Terminal, Sort::Crate, Sort::Token];

fn moment(timing: Timing, actor: Option<Things>, target: Option<Things>, detail: Detail) -> TriggerKind {
    TriggerKind::Moment(Moment {
        timing,
        actor,
        target,
        detail,
    })
}

impl Compiler<'_> {
    /// Compiles a `triggers` or `during` node, and puts what it binds in scope. A `during` trigger's step of the roll
    /// depends on the rule's effects, and is set later.
    pub(in crate::compile) fn triggers(&mut self, node: &Node) -> Result<Vec<Trigger>> {
        let mut triggers = Vec::new();
        for child in node
            .children
            .iter()
            .filter(|child| matches!(child.rule, Rule::trigger | Rule::roll_of))
        {
            if triggers.len() == limits::TRIGGERS {
                let message = format!("a rule has at most {} triggers", limits::TRIGGERS);
                return Err(Kind::Limit.at(child.span, message).help("split it in two").into());
            }

            let inner = child.first()?;
            let (kind, first) = match (child.rule, inner.rule) {
                (Rule::roll_of, _) => (self.roll_of(child)?, false),
                (_, Rule::clock) if inner.has(Rule::k_threat) && !self.scope.in_card => {
                    let misplaced = Kind::TypeMismatch.at(inner.span, "only a card can wait for threat to increase");
                    return Err(misplaced.help("wait for a level, as in `when threat >= 6`").into());
                }
                (_, Rule::clock) => (clock(inner)?, false),
                (_, Rule::happening) => (self.happening(inner)?, inner.has(Rule::k_first)),
                _ => self.condition_trigger(inner)?,
            };
            triggers.push(Trigger {
                kind,
                first,
                span: child.span,
            });
        }

        self.bind_triggers(&triggers);
        Ok(triggers)
    }

    /// Puts in scope the `actor` and `target` that the triggers give, and what their moments allow.
    fn bind_triggers(&mut self, triggers: &[Trigger]) {
        let mut actor = Bits::EMPTY;
        let mut target = Bits::EMPTY;
        for trigger in triggers {
            let (its_actor, its_target) = bindings(&trigger.kind);
            actor |= its_actor;
            target |= its_target;
        }
        if !actor.is_empty() {
            self.scope.actor = actor;
        }
        if !target.is_empty() {
            self.scope.target = target;
        }

        if self.scope.callee.is_none() {
            let moments = || triggers.iter().filter_map(Trigger::moment);
            self.scope.moments = moments().map(|moment| moment.timing).collect();
            self.scope.roll_is_a_test =
                moments().next().is_some() && moments().all(|moment| matches!(moment.detail, Detail::Test(_)));
        }

        for timing in triggers.iter().filter_map(Trigger::moment).map(|moment| moment.timing) {
            self.scope.can_cancel |= timing.can_be_cancelled();
            self.scope.in_roll |=
                timing as u8 >= Timing::DeclaresAttack as u8 || matches!(timing, Timing::Uses | Timing::SpendsToken);
        }
    }

    /// Compiles a trigger on something that a thing does, such as `any hero enters hall`.
    fn happening(&mut self, node: &Node) -> Result<TriggerKind> {
        let subject = node.child(Rule::things)?;
        let mut deed = node
            .children
            .iter()
            .skip_while(|child| child.rule != Rule::things)
            .skip(1);
        let verb = deed.next().ok_or(node.missing_child())?;
        let timing = timing_of(verb.rule, deed.next().map(|word| word.rule));
        let object = node.all(Rule::things).nth(1).filter(|_| timing != Timing::Crosses);

        if node.has(Rule::k_all) {
            return Err(never_all_at_once(node, subject, timing)?.into());
        }
        if verb.rule == Rule::k_plays {
            self.require_skirmish(node.span, "Command cards")?;
            let player = Detail::Player(self.player_seat(subject)?);
            return Ok(moment(Timing::PlaysCommand, None, None, player));
        }
        if timing == Timing::Deploys && !self.scope.in_card {
            let help = format!("write `any {} is deployed`", subject.text);
            return Err(Kind::Syntax
                .at(verb.span, "only a card can wait for this")
                .help(help)
                .into());
        }

        let target = |things| Ok(moment(timing, None, Some(things), Detail::None));
        let (actor, detail) = match timing {
            Timing::Opens | Timing::Closes => {
                return target(self.things_of(subject, &[Sort::Door], "open and close")?);
            }
            Timing::Suffers | Timing::WouldBeDefeated => {
                return target(self.things_of(subject, ATTACKABLE, "be damaged")?);
            }
            Timing::SuffersStrain | Timing::BecomesHarmed => {
                return target(self.things_of(subject, FIGURES, "suffer this")?);
            }
            Timing::Enters | Timing::Exits => (
                self.things_of(subject, MOVABLE, "move")?,
                Detail::Place(self.place(node.last()?)?),
            ),
            Timing::GainsToken | Timing::DiscardsToken | Timing::SpendsToken => (
                self.things_of(subject, FIGURES, "do this")?,
                Detail::Tokens(self.token_kinds(node.last()?)?),
            ),
            Timing::ExitsVoluntarily | Timing::EndsMove if node.has(Rule::place) => (
                self.things_of(subject, FIGURES, "move of their own will")?,
                Detail::Place(self.place(node.last()?)?),
            ),
            Timing::Crosses => (
                self.things_of(subject, MOVABLE, "move")?,
                Detail::Place(self.edges_to_cross(node.last()?)?),
            ),
            Timing::Uses => {
                let users = self.things_of(subject, FIGURES, "act")?;
                let label = self.mention(node.last()?, Usage::Uses, Some(&users));
                (users, Detail::Label(label))
            }
            _ => (self.things_of(subject, FIGURES, "act")?, Detail::None),
        };

        let object = object.map(|object| match timing {
            Timing::Interacts => self.things(object),
            _ => self.things_of(object, ATTACKABLE, "be attacked"),
        });
        Ok(moment(timing, Some(actor), object.transpose()?, detail))
    }

    fn edges_to_cross(&mut self, node: &Node) -> Result<Things> {
        let help = "name a door, a passage or an `edge NAME east of …`; for spaces, write `enters`";
        let with_advice = |finding: Finding| match finding.kind {
            Kind::TypeMismatch => finding.help(help),
            _ => finding,
        };
        self.things_of(node, &[Sort::Door, Sort::Barrier], "be crossed")
            .map_err(|error| error.map(with_advice))
    }

    /// Compiles the roll in `while self attacks`, `defends` or `tests`.
    fn roll_of(&mut self, node: &Node) -> Result<TriggerKind> {
        let mut sets = node.all(Rule::things);
        let sorts = if node.has(Rule::k_defends) { ATTACKABLE } else { FIGURES };
        let subject = Some(self.things_of(sets.next().ok_or(node.missing_child())?, sorts, "roll dice")?);

        if node.has(Rule::k_tests) {
            let named = node
                .find(Rule::attributes)
                .map(|list| list.all(Rule::attribute).map(|a| worded(a, "an attribute")).collect());
            return Ok(moment(
                Timing::Modify,
                subject,
                None,
                Detail::Test(named.transpose()?.unwrap_or(Bits::FULL)),
            ));
        }
        if node.has(Rule::k_defends) {
            return Ok(moment(Timing::Modify, None, subject, Detail::Attack));
        }

        let target = sets
            .next()
            .map(|target| self.things_of(target, ATTACKABLE, "be attacked"))
            .transpose()?;
        Ok(moment(Timing::Modify, subject, target, Detail::Attack))
    }

    /// Compiles a condition that is used as a trigger. Also returns whether it begins with `first`.
    fn condition_trigger(&mut self, conjunction: &Node) -> Result<(TriggerKind, bool)> {
        let Some(node) = lone_claim(conjunction) else {
            return Ok((TriggerKind::Turns(self.condition(conjunction)?), false));
        };

        let subject = node.child(Rule::things)?;
        let first = node.has(Rule::k_first);
        if (first || node.has(Rule::k_any)) && !node.has(Rule::is_test) {
            let (noun, rest) = node
                .text
                .split_at((noun_of(subject)?.span.end - node.span.start) as usize);
            let refused = Kind::Syntax.at(node.span, "as a trigger, this needs an `is`");
            return Err(refused
                .help(format!(
                    "write `{noun} is{rest}`, which fires for each one as it gets there"
                ))
                .into());
        }
        if node.has(Rule::k_all) || node.has(Rule::k_no) || node.has(Rule::has_test) {
            return Ok((TriggerKind::Turns(self.condition(conjunction)?), false));
        }

        let kind = match self.claim(node)? {
            // A defeat is a moment: a hero meets it twice, and a card leaves play with its figure.
            Claim {
                quantifier,
                things,
                test: Some(Filter::State(State::Defeated)),
                negated: false,
            } if quantifier == Quantifier::Any || self.scope.in_card => {
                moment(Timing::Defeated, None, Some(things), Detail::None)
            }
            claim if claim.quantifier == Quantifier::Any => TriggerKind::Each(claim),
            claim => TriggerKind::Last(claim),
        };
        Ok((kind, first))
    }
}

/// The condition's claim, if it is a single claim that tests its things and so can fire for each of them.
fn lone_claim<'n, 's>(conjunction: &'n Node<'s>) -> Option<&'n Node<'s>> {
    let claim = lone_child(lone_child(conjunction, Rule::negation)?, Rule::claim)?;
    let has_test = claim.has(Rule::is_test) || claim.find(Rule::things)?.has(Rule::qualifier);
    has_test.then_some(claim)
}

/// The moment that a verb names, with the word after it.
fn timing_of(keyword: Rule, next: Option<Rule>) -> Timing {
    match (keyword, next) {
        (Rule::k_opens, _) => Timing::Opens,
        (Rule::k_closes, _) => Timing::Closes,
        (Rule::k_activates, _) => Timing::Activates,
        (Rule::k_escapes, _) => Timing::Escapes,
        (Rule::k_deploy, _) => Timing::Deploys,
        (Rule::k_rests, _) => Timing::Rests,
        (Rule::k_interacts, _) => Timing::Interacts,
        (Rule::k_declares, _) => Timing::DeclaresAttack,
        (Rule::k_attacks, _) => Timing::Attacks,
        (Rule::k_enters, _) => Timing::Enters,
        (Rule::k_exits, _) => Timing::Exits,
        (Rule::k_voluntarily, _) => Timing::ExitsVoluntarily,
        (Rule::k_crosses, _) => Timing::Crosses,
        (Rule::k_ends, Some(Rule::k_move | Rule::k_movement)) => Timing::EndsMove,
        (Rule::k_performs, _) => Timing::PerformsMove,
        (Rule::k_ends, Some(Rule::k_activation)) => Timing::EndsActivation,
        (Rule::k_ends, Some(Rule::k_action)) => Timing::EndsAction,
        (Rule::k_ends, Some(Rule::k_special)) => Timing::EndsSpecialAction,
        (Rule::k_ends, _) => Timing::EndsInteraction,
        (Rule::k_suffers, Some(Rule::k_strain)) => Timing::SuffersStrain,
        (Rule::k_becomes, _) => Timing::BecomesHarmed,
        (Rule::k_suffers, _) => Timing::Suffers,
        (Rule::k_would, Some(Rule::k_be)) => Timing::WouldBeDefeated,
        (Rule::k_would, Some(Rule::k_damage)) => Timing::WouldDamage,
        (Rule::k_would, Some(Rule::k_draws)) => Timing::WouldDrawSupply,
        (Rule::k_would, Some(Rule::k_tests)) => Timing::WouldTest,
        (Rule::k_would, _) => Timing::WouldPerformAttack,
        (Rule::k_gains, _) => Timing::GainsToken,
        (Rule::k_discard, _) => Timing::DiscardsToken,
        (Rule::k_spends, _) => Timing::SpendsToken,
        (Rule::k_uses, _) => Timing::Uses,
        _ => Timing::DrawsSupply,
    }
}

fn never_all_at_once(happening: &Node, subject: &Node, timing: Timing) -> Result<Finding> {
    let state = match timing {
        Timing::Enters => format!("in {}", happening.last()?.text),
        Timing::Opens => "open".to_owned(),
        Timing::Closes => "closed".to_owned(),
        Timing::Escapes => "escaped".to_owned(),
        _ => "…".to_owned(),
    };
    let help = format!("write `all {} are {state}`, or begin with `any`", subject.text);
    Ok(Kind::Syntax
        .at(happening.span, "things do this one at a time, so `all` never fires")
        .help(help))
}

/// Compiles a trigger on the start or end of the mission, a round or the status phase.
fn clock(node: &Node) -> Result<TriggerKind> {
    let timing = match (node.first()?.rule, node.has(Rule::k_starts)) {
        (Rule::k_mission, true) => Timing::MissionStarts,
        (Rule::k_mission, false) => Timing::MissionEnds,
        (Rule::k_threat, _) => Timing::ThreatIncreases,
        (Rule::k_status, _) => Timing::StatusStarts,
        (_, true) => Timing::RoundStarts,
        (_, false) => Timing::RoundEnds,
    };
    let round = node
        .find(Rule::number)
        .map(|number| bounded(number, 1..=i32::MAX, "a round"))
        .transpose()?;
    Ok(moment(timing, None, None, round.map_or(Detail::None, Detail::Round)))
}

/// What `actor` and `target` can be after this trigger.
fn bindings(kind: &TriggerKind) -> (Bits<Sort>, Bits<Sort>) {
    let moment = match kind {
        TriggerKind::Moment(moment) => moment,
        TriggerKind::Each(claim) | TriggerKind::Last(claim) => return (Bits::EMPTY, claim.things.sorts),
        TriggerKind::Turns(_) => return (Bits::EMPTY, Bits::EMPTY),
    };
    let (actor, target): (&[Sort], &[Sort]) = match (moment.timing, &moment.detail) {
        (Timing::Exits | Timing::ExitsVoluntarily, _) => (&[], &[Sort::Space]),
        (Timing::Opens | Timing::Closes, _) => (FIGURES, &[]),
        (Timing::DeclaresAttack | Timing::Attacks | Timing::Uses | Timing::EndsInteraction, _)
        | (_, Detail::Attack) => (FIGURES, ATTACKABLE),
        _ => (&[], &[]),
    };
    let sorts = |stated: &Option<Things>, implied| stated.as_ref().map_or(Bits::of(implied), |things| things.sorts);
    (sorts(&moment.actor, actor), sorts(&moment.target, target))
}
