//! What only a skirmish says: zones, players, and the effects on them.

use super::expressions::things::{FIGURES, lone_child};
use super::{Compiler, Result, bounded, worded};
use crate::finding::{Kind, Span};
use crate::ids::Bits;
use crate::model::{
    DeploymentZone, EffectKind, Filter, Ledger, MissionKind, Noun, PlayerEffect, Restraint, Seat, Sort, State, Things,
    Value, Worded,
};
use crate::syntax::{Node, Rule};
use crate::{limits, words};

impl Compiler<'_> {
    /// Refuses `what` in a campaign's mission. A pack's card passes, as it may turn up in either mode.
    pub(super) fn require_skirmish(&self, span: Span, what: &str) -> Result<()> {
        if self.is_skirmish == Some(false) {
            let foreign = Kind::TypeMismatch.at(span, format!("only a skirmish has {what}"));
            return Err(foreign
                .help("remove this, or give the mission `kind skirmish` and two `zone` lines")
                .into());
        }
        Ok(())
    }

    /// Decides whether armies play the mission, and returns that. A `kind skirmish` with heroes and no zones is only a
    /// label.
    pub(super) fn decide_mode(&mut self, kind: MissionKind, lines: &[&Node]) -> bool {
        let has = |rule| lines.iter().any(|line| line.rule == rule);
        let has_armies =
            kind == MissionKind::Skirmish && (has(Rule::zone) || !has(Rule::entrance) && !has(Rule::hero_start));
        self.is_skirmish = Some(has_armies);
        if has_armies {
            self.refuse_campaign_lines(lines);
        }
        has_armies
    }

    fn refuse_campaign_lines(&mut self, lines: &[&Node]) {
        for line in lines {
            let what = match line.rule {
                Rule::entrance | Rule::hero_start | Rule::requires | Rule::incapacitation => "heroes",
                Rule::open_groups | Rule::waves | Rule::threat_level => "threat",
                _ => continue,
            };
            self.attempt::<()>(|_| {
                let foreign = Kind::TypeMismatch.at(line.span, format!("a skirmish has no {what}"));
                Err(foreign
                    .about(line.first()?.text)
                    .help("remove this line; armies start in a `zone`")
                    .into())
            });
        }
    }

    pub(super) fn add_zone(&mut self, line: &Node, spaces: &fixedbitset::FixedBitSet) -> Result<()> {
        self.require_skirmish(line.first()?.span, "deployment zones")?;
        let zone = DeploymentZone {
            name: self.subject.clone(),
            spaces: spaces.clone(),
            span: line.span,
        };
        if let Some(map) = &mut self.map {
            map.zones.push(zone);
            map.zones.sort_by_key(|zone| zone.span);
        }
        Ok(())
    }

    /// Reads a side's name, `player` or `opponent`.
    pub(super) fn seat(&self, word: &Node) -> Result<Seat> {
        let seat: Seat = worded(word, "a player")?;
        if seat.fixed().is_none() {
            self.require_player(word.span, word.text)?;
        }
        Ok(seat)
    }

    /// As [`Self::seat`], but refuses the neutral side.
    pub(super) fn player_seat(&self, word: &Node) -> Result<Seat> {
        match self.seat(word)? {
            Seat::Neutral => Err(Kind::TypeMismatch
                .at(word.span, "nobody plays the neutral side")
                .help("write `player`, `opponent`, `rebels` or `imperial`")
                .into()),
            seat => Ok(seat),
        }
    }

    /// Refuses a word such as `friendly` where nothing says from which player's side it is meant.
    pub(super) fn require_player(&self, span: Span, word: &str) -> Result<()> {
        let is_passed_on = !self.scope.actor.is_empty() || self.scope.callee.is_some();
        match self.is_skirmish {
            _ if self.scope.in_card || self.scope.has_player => Ok(()),
            Some(true) if is_passed_on => Ok(()),
            Some(true) => Err(Kind::TypeMismatch
                .at(span, format!("nothing here says which player `{word}` is about"))
                .help("put this inside `for each player { … }`")
                .into()),
            _ => Err(Kind::TypeMismatch
                .at(span, format!("`{word}` has a meaning only on a card"))
                .help("write `rebels`, `imperials` or `except …`")
                .into()),
        }
    }

    /// The set's word, if the set is only `player` or `opponent` and the mission has no such name.
    pub(super) fn relative_seat<'n, 's>(&self, things: &'n Node<'s>) -> Option<&'n Node<'s>> {
        let is_seat = |word: &&Node| Seat::named(word.text).is_some() && !self.is_declared(word.text);
        lone_child(things, Rule::name).filter(is_seat)
    }

    /// Compiles a player's number, such as `vp of player`. Returns `None` if `name` is something else.
    pub(super) fn ledger(&self, name: &Node, owner: &Node) -> Result<Option<Value>> {
        let Some(ledger) = Ledger::named(name.text) else {
            return Ok(None);
        };
        self.require_skirmish(name.span, &format!("`{ledger}`"))?;
        Ok(Some(Value::Ledger(ledger, self.player_seat(owner)?)))
    }

    /// Compiles `player-zone` or `opponent-zone`. Returns `None` for any other word.
    pub(super) fn own_zone(&self, word: &Node) -> Result<Option<Things>> {
        let state = match words::fold(word.text).as_str() {
            "player-zone" => State::Friendly,
            "opponent-zone" => State::Hostile,
            _ => return Ok(None),
        };
        self.require_skirmish(word.span, "deployment zones")?;
        self.require_player(word.span, word.text)?;

        let spaces = Bits::of(&[Sort::Space]);
        Ok(Some(Things {
            filters: vec![Filter::State(state)],
            ..Things::plain(Noun::Every(spaces), spaces, word.span)
        }))
    }

    pub(super) fn each_player(&mut self, node: &Node) -> Result<EffectKind> {
        self.require_skirmish(
            node.first()?.span.to(node.child(Rule::k_player)?.span),
            "`for each player`",
        )?;

        let block = node.child(Rule::block)?;
        let body = self.scoped(|this| {
            this.scope.has_player = true;
            this.block(block)
        });
        Ok(EffectKind::EachPlayer(body))
    }

    pub(super) fn player_effect(&mut self, node: &Node) -> Result<EffectKind> {
        self.require_skirmish(node.span, "victory points, initiative and Command cards")?;
        let seat = self.player_seat(node.first()?)?;

        let mut value = || self.value(node.child(Rule::value)?);
        let player_effect = match node.nth(1)?.rule {
            Rule::k_scores => PlayerEffect::Score(value()?),
            Rule::k_draws => {
                let keeping = node
                    .find(Rule::number)
                    .map(|kept| bounded(kept, 0..=limits::DICE as i32, "the number kept"));
                PlayerEffect::Draw {
                    count: value()?,
                    keeping: keeping.transpose()?,
                }
            }
            Rule::k_discard => PlayerEffect::Discard {
                count: value()?,
                at_random: node.has(Rule::k_random),
            },
            Rule::k_shuffles => PlayerEffect::Shuffle,
            Rule::k_borrow => PlayerEffect::Borrow,
            Rule::k_takes => PlayerEffect::TakeInitiative,
            Rule::k_waits => PlayerEffect::Restrain(Restraint::Activating),
            Rule::k_cannot if node.has(Rule::k_plays) => PlayerEffect::Restrain(Restraint::Playing),
            Rule::k_cannot => PlayerEffect::Restrain(Restraint::Drawing),
            _ => PlayerEffect::AttackWith(self.things_of(node.last()?, FIGURES, "attack")?, Box::default()),
        };
        Ok(EffectKind::PlayerEffect(seat, player_effect))
    }
}
