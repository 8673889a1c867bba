//! What is done to a set of things, or by it.

use crate::ids::Bits;
use crate::model::{
    Arms, AttackOrder, Chooser, ConditionId, FigureEffect, Harm, HeldCards, Icon, Noun, Seat, SetEffect, Side, Sort,
    Test, Things, TokenEffect, TokenVerb, TurnPlace, Value, Verb, WeaponClass, Worded,
};
use crate::wording::terms::{Article, attributes, defense, dice, player, side_adjective};
use crate::wording::{Item, Phrase, Wording, phrase};

fn harm(harm: Harm) -> Phrase {
    match harm {
        Harm::Damage => phrase!("{}", Icon::Damage),
        Harm::Strain => phrase!("{}", Icon::Strain),
    }
}

/// Says to whom a door is locked, as in ` to Rebel figures`. Returns `None` unless that is just one side.
fn locked_to(sides: Bits<Side>) -> Option<Phrase> {
    match Side::PLAYERS.map(|side| sides.has(side)) {
        [true, true] | [false, false] => None,
        [is_rebel, _] => Some(phrase!(
            " to {} figures",
            side_adjective(if is_rebel { Side::Rebel } else { Side::Imperial })
        )),
    }
}

impl Wording<'_> {
    pub(super) fn set_effect(&self, things: &Things, set_effect: &SetEffect) -> Phrase {
        // The subject is worded only when needed, since wording a set notes the areas that it names.
        let all = || self.subject(things, Article::All);
        let each = || self.subject(things, Article::Each);

        match set_effect {
            SetEffect::Verb(verb) => self.verb(*verb, things),
            SetEffect::Lock(sides) => phrase!(
                "{} {}locked{}",
                self.generally(things).does("are"),
                self.in_rule.then_some("now "),
                locked_to(*sides)
            ),
            SetEffect::Unlock(sides) => {
                phrase!(
                    "{} no longer locked{}",
                    self.generally(things).does("are"),
                    locked_to(*sides)
                )
            }
            SetEffect::Suffer(value, kind) => phrase!("{} {}", each().does("suffer"), self.amount(value, harm(*kind))),
            SetEffect::Recover(value, kind) => {
                phrase!("{} {}", each().does("recover"), self.amount(value, harm(*kind)))
            }
            SetEffect::Become(id) => phrase!("{} {}", each().does("become"), self.condition_name(*id)),
            SetEffect::Lose(ids) => phrase!("{} {}", each().does("discard"), self.conditions(*ids, "and")),
            SetEffect::Escape => each().does("escape"),
            SetEffect::Join(Seat::Neutral) => phrase!("{} neutral", each().does("become")),
            SetEffect::Join(whose) => match whose.fixed() {
                Some(side) => phrase!("{} the {} side", each().does("join"), side_adjective(side)),
                None => phrase!("{} to {}", each().does("now belong"), self.owner(*whose)),
            },
            SetEffect::Grant(bonuses) => {
                phrase!(
                    "{} {} for the rest of the mission",
                    each().does("gain"),
                    self.bonuses(bonuses)
                )
            }
            SetEffect::Attackable {
                by,
                health,
                defense: guard,
            } => {
                let by = by.as_ref().map_or(phrase!("a figure"), |by| self.any(by));
                let keeps_its_own = guard.is_unstated && things.sorts.has(Sort::Figure);
                let guard = if keeps_its_own {
                    phrase!("as printed")
                } else {
                    defense(guard)
                };
                let figures = phrase!("Health: {}, Defense: {}", self.value(health), guard);
                phrase!("{} can attack {} ({})", by, self.any(things), figures)
            }
            SetEffect::Retrievable { by, limit } => {
                let limit = limit.map(|limit| phrase!(", and can carry at most {}", limit));
                phrase!(
                    "{} can interact with {} to retrieve it{}",
                    self.any(by),
                    self.any(things),
                    limit
                )
            }
            SetEffect::Lay(marker) => {
                let one = phrase!("{}", marker.noun()).indefinite();
                match things.noun {
                    Noun::Bound(_) if things.sorts == Bits::of(&[Sort::Space]) => {
                        phrase!("place {} in {}", one, all().phrase)
                    }
                    _ => phrase!("place {} on {}", one, self.each_space_of(things)),
                }
            }
            SetEffect::Swap(new) => {
                let new = self.all(&Things::plain(Noun::Tile(*new), things.sorts, things.span));
                phrase!(
                    "swap {} for {}, and move everything on it to the matching space",
                    all().phrase,
                    new
                )
            }
            SetEffect::Lift(_) => phrase!("discard {}", all().phrase),
            SetEffect::Take(load) => phrase!("{} up {}", each().does("pick"), self.all(load)),
            SetEffect::Drop(load) => phrase!("{} {}", each().does("drop"), self.all(load)),
            SetEffect::Claim(Chooser::Side(side)) => phrase!("{} {}", player(*side).does("claim"), all().phrase),
            SetEffect::Claim(chooser) => self.choosing(Some(chooser), "claim", all().phrase),
            SetEffect::Tokens(effect) => self.token_effect(things, effect),
            SetEffect::Activates(TurnPlace::Now) => phrase!("the group of {} activates at once", self.each(things)),
            SetEffect::Activates(TurnPlace::Next) => phrase!(
                "the group of {} must be the next of its side to activate, if it can",
                self.each(things)
            ),
            SetEffect::Activates(TurnPlace::With(leader)) => phrase!(
                "from now on {} just before or after {}",
                each().does("activate"),
                self.any(leader)
            ),
            SetEffect::TurnCards { cards, face_down } => {
                let cards = match *cards {
                    HeldCards::All => phrase!("all their cards"),
                    HeldCards::Items => phrase!("their items"),
                    HeldCards::Weapons => phrase!("their weapons"),
                    HeldCards::Of(deck) => phrase!("their {} cards", deck.word()),
                    HeldCards::Named(card) => phrase!("the {} card", self.card_name(&[card])),
                };
                let face = if *face_down {
                    "face down (a card that is face down has no effect)"
                } else {
                    "face up"
                };
                phrase!("{} {} {}", each().does("turn"), cards, face)
            }
            SetEffect::GainActions(value) if let Some(lost) = value.as_loss() => {
                phrase!("{} {}", each().does("lose"), self.so_many(&lost, "action", "actions"))
            }
            SetEffect::GainActions(value) => {
                phrase!(
                    "{} {}",
                    each().does("gain"),
                    self.so_many(value, "extra action", "extra actions")
                )
            }
        }
    }

    fn token_effect(&self, holders: &Things, effect: &TokenEffect) -> Phrase {
        let noun = self.mission.catalog.token_noun(effect.kinds);
        let plural = format!("{noun}s");
        let number = match &effect.amount {
            Some(value) => self.so_many(value, &noun, &plural),
            None => phrase!("all of its {}", plural),
        };
        let tokens = phrase!("{}{}", number, effect.different.then_some(" (no two of one kind)"));

        match &effect.verb {
            TokenVerb::Gain => phrase!("{} {}", self.subject(holders, Article::Each).does("gain"), tokens),
            TokenVerb::Discard => phrase!("{} {}", self.subject(holders, Article::Each).does("discard"), tokens),
            TokenVerb::Distribute(chooser) => {
                let among = self.subject(holders, Article::Plural).phrase;
                self.choosing(Some(chooser), "distribute", phrase!("up to {} among {}", tokens, among))
            }
        }
    }

    fn verb(&self, verb: Verb, things: &Things) -> Phrase {
        let all = || self.subject(things, Article::All);
        match verb {
            Verb::Activate => phrase!("{} now active", all().does("are")),
            Verb::Deactivate => phrase!("{} no longer active", all().does("are")),
            Verb::Open | Verb::Close | Verb::Reveal | Verb::Conceal | Verb::Discard | Verb::Destroy | Verb::Rebuild => {
                phrase!("{} {}", verb.word(), all().phrase)
            }
            Verb::Defeat => phrase!("{} defeated", all().does("are")),
            Verb::Heal => phrase!(
                "{} healed (discard all {}, and undo a hero’s last defeat)",
                all().does("are"),
                Icon::Damage
            ),
            Verb::Incapacitate => phrase!(
                "{} incapacitated (cannot be harmed, and can take only 1 move action in each activation)",
                all().does("are")
            ),
            Verb::Remove => phrase!("remove {} from the map", all().phrase),
            Verb::Ready | Verb::Exhaust => phrase!("{} the group of {}", verb.word(), self.each(things)),
        }
    }

    fn conditions(&self, ids: Bits<ConditionId>, conjunction: &str) -> Phrase {
        let listed = self.mission.catalog.condition_ids().filter(|&id| ids.has(id));
        let names: Vec<Phrase> = listed.map(|id| self.condition_name(id)).collect();
        let plural = (names.len() > 1 && conjunction == "and").then_some("s");
        phrase!("the {} condition{}", Phrase::list(names, conjunction), plural)
    }

    pub(super) fn figure_effect(&self, things: &Things, figure_effect: &FigureEffect) -> Item {
        let each = self.subject(things, Article::Each);
        Item::clause(match figure_effect {
            FigureEffect::GainMovement(value) if let Some(lost) = value.as_loss() => {
                phrase!(
                    "{} {}",
                    each.does("lose"),
                    self.so_many(&lost, "movement point", "movement points")
                )
            }
            FigureEffect::GainMovement(value) => {
                phrase!(
                    "{} {}",
                    each.does("gain"),
                    self.so_many(value, "movement point", "movement points")
                )
            }
            FigureEffect::PerformMove => phrase!("{} a move", each.does("perform")),
            FigureEffect::PerformInteraction => phrase!("{} an interact", each.does("perform")),
            FigureEffect::PerformRest => phrase!("{} a rest", each.does("perform")),
            FigureEffect::ReadyClassCard => phrase!("{} 1 of its Class cards ready", each.does("make")),
            FigureEffect::ExhaustClassCard => phrase!("{} 1 Imperial Class card", each.does("exhaust")),
            FigureEffect::PushTo(chooser, far, place) => {
                let far = self.so_many(far, "space", "spaces");
                self.choosing(
                    Some(chooser),
                    "push",
                    phrase!("{} up to {}, to end {}", each.phrase, far, self.at(place)),
                )
            }
            FigureEffect::SearchSupply(search) => {
                let cards = search.depth.map_or(phrase!("the Supply deck"), |depth| {
                    phrase!("the top {} Supply cards", depth)
                });
                let with = if search.lacks { "without" } else { "with" };
                phrase!(
                    "{} 1 card {} the {} trait from {}, and the deck is shuffled",
                    each.does("take"),
                    with,
                    self.trait_name(search.of_trait),
                    cards
                )
            }
            FigureEffect::PerformAttack(order) if order.controller.is_some() => self.choosing(
                order.controller.as_ref(),
                "perform",
                phrase!("an attack with {}, against any other figure", each.phrase),
            ),
            FigureEffect::PerformAttack(order) => return self.attack(each.does("perform"), order),
            FigureEffect::Shift(None, far) => {
                phrase!("{} up to {}", each.does("move"), self.so_many(far, "space", "spaces"))
            }
            FigureEffect::Shift(Some(chooser), far) => {
                let push = phrase!("{} up to {}", each.phrase, self.so_many(far, "space", "spaces"));
                // The rules say where a figure can be pushed, but not a token.
                if things.sorts.has(Sort::Figure) {
                    self.choosing(Some(chooser), "push", push)
                } else {
                    let bounds = "not through walls, closed doors, or impassable or blocking terrain";
                    phrase!("{} ({})", self.choosing(Some(chooser), "move", push), bounds)
                }
            }
            FigureEffect::Test(test) => return self.test(each.does("test"), test),
            FigureEffect::LoseOne(ids) => {
                phrase!("{} 1 condition: {}", each.does("discard"), self.conditions(*ids, "or"))
            }
            FigureEffect::DrawSupply => phrase!("{} a Supply card", each.does("draw")),
            FigureEffect::ScoutSupply => {
                phrase!(
                    "{} at the top Supply card, and may put it at the bottom of the deck",
                    each.does("look")
                )
            }
        })
    }

    fn test(&self, tester: Phrase, test: &Test) -> Item {
        let needed = match &test.successes {
            None | Some(Value::Number(1)) => None,
            Some(needed) => {
                let kept = self.in_interaction.then_some(" over any number of tries");
                Some(phrase!(
                    ", needing {}{}",
                    self.so_many(needed, "success", "successes"),
                    kept
                ))
            }
        };
        let head = phrase!("{} {}{}", tester, attributes(test.attributes.iter().copied()), needed);

        let branches = [
            self.block_under(phrase!("on a pass"), &test.pass),
            self.block_under(phrase!("on a failure"), &test.fail),
        ];
        Item::followed(head, ".", branches.into_iter().flatten().collect())
    }

    pub(in crate::wording) fn weapon(&self, class: WeaponClass) -> Phrase {
        match class {
            WeaponClass::Range(range) => phrase!("{} weapon", range.word()),
            WeaponClass::Trait(id) => phrase!("{} weapon", self.trait_name(id)),
        }
    }

    fn attack(&self, attacker: Phrase, order: &AttackOrder) -> Item {
        let attack = phrase!("{}attack", order.range.map(|range| format!("{range} "))).indefinite();
        let target = order
            .targets
            .as_ref()
            .map(|targets| phrase!(" targeting {}", self.any(targets)));
        let arms = match &order.arms {
            Arms::Any => None,
            Arms::Weapon(class) => Some(phrase!(" with {}", self.weapon(*class).indefinite())),
            Arms::DiceOf(lender) => Some(phrase!(" using the attack type and dice of {}", self.any(lender))),
            Arms::This => Some(phrase!(" with this weapon")),
            Arms::Same => Some(phrase!(" with the same weapon")),
            Arms::Dice(colours) => Some(phrase!(" using {}", dice(colours))),
        };
        let head = phrase!("{} {}{}{}", attacker, attack, target, arms);

        let extras = self.block_under(phrase!("during that attack"), &order.extras);
        Item::followed(head, ".", Vec::from_iter(extras))
    }
}
