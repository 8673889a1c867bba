//! Bonuses, and the modifiers of a standing rule.

use super::players::player;
use super::things::Article;
use super::values::die;
use crate::model::{
    Ban, Bonus, Deed, Icon, Keyword, Modifier, ModifierKind, ScaledBonus, Sightline, Stat, Surge, Symbol, TurnRule,
    Worded,
};
use crate::wording::{Phrase, Wording, phrase};
use crate::words;

pub(in crate::wording) fn symbol(symbol: Symbol) -> Phrase {
    match symbol {
        Symbol::Damage => phrase!("{}", Icon::Damage),
        Symbol::Surge => phrase!("{}", Icon::Surge),
        Symbol::Block => phrase!("{}", Icon::Block),
        Symbol::Evade => phrase!("{}", Icon::Evade),
        Symbol::Dodge => phrase!("{}", Icon::Dodge),
        Symbol::Accuracy | Symbol::Pierce | Symbol::Blast | Symbol::Recover | Symbol::Reach => {
            phrase!("{}", words::capitalised(symbol.word()))
        }
    }
}

fn signed(amount: i16) -> String {
    format!("{amount:+}").replace('-', "−")
}

fn of_symbol(which: Symbol, amount: i16) -> Phrase {
    match which {
        Symbol::Reach if amount > 0 => symbol(which),
        Symbol::Pierce if amount > 0 => phrase!("{} {}", symbol(which), amount),
        Symbol::Blast | Symbol::Recover if amount > 0 => phrase!("{} {} {}", symbol(which), amount, Icon::Damage),
        _ => phrase!("{} {}", signed(amount), symbol(which)),
    }
}

fn of_stat(stat: Stat, amount: i16) -> Phrase {
    phrase!("{} {}", signed(amount), stat_noun(stat, amount.abs() == 1))
}

fn stat_noun(stat: Stat, is_one: bool) -> Phrase {
    let (noun, is_counted) = match stat {
        Stat::Health => ("Health", false),
        Stat::Speed => ("Speed", false),
        Stat::Endurance => ("Endurance", false),
        Stat::Reinforcement => ("to its reinforcement cost", false),
        Stat::Cost => ("to its cost", false),
        Stat::Actions => ("action", true),
        Stat::Activations => ("activation token", true),
        Stat::SupplyChoice => ("to the Supply cards that it chooses from", false),
        Stat::TokenLimit => ("to how many power tokens it may hold", false),
        Stat::TokenReach => (
            "to how far away it may spend friendly figures’ power tokens from",
            false,
        ),
        Stat::InteractReach => ("to how far away it may interact with objects", false),
        Stat::Vantage => ("to how far away its attacks may draw line of sight from", false),
    };
    phrase!("{}{}", noun, (is_counted && !is_one).then_some("s"))
}

fn keyword(keyword: Keyword) -> &'static str {
    match keyword {
        Keyword::Mobile => "Mobile",
        Keyword::Massive => "Massive",
        Keyword::Assault => "Assault (any number of attacks in an activation)",
        Keyword::Overload => "Overload (each surge ability can be used twice)",
        Keyword::RepeatSurge => "Repeat Surge (one surge ability can be used twice)",
        Keyword::SureFooted => "Sure-Footed (difficult terrain costs no extra movement)",
        Keyword::Nimble => "Nimble (hostile figures cost no extra movement)",
        Keyword::ClearShot => "Clear Shot (figures do not block its attacks)",
        Keyword::ClearSight => "Clear Sight (figures do not block its line of sight)",
        Keyword::WildTokens => "Wild Tokens (it may spend a power token as one of any kind)",
        Keyword::Companion => "Companion (it shares spaces, cannot interact and fails tests)",
        Keyword::SharesSpace => {
            "Shares Space (it and other figures may stop in one space, and it does not block line of sight)"
        }
        Keyword::Remote => "Remote (mission rules do not count it as a figure of its side)",
        Keyword::SwapsRerolls => "Swaps Rerolls (it may change the colour of a die that it rerolls)",
        Keyword::Slicer => "Slicer (it may take the tech tests that heroes may take)",
        Keyword::StandIn => "Stand-In (as a companion, it may interact as a hero does)",
        Keyword::IndirectFire => "Indirect Fire (it may shoot at a figure next to an empty space that it sees)",
        Keyword::Detachment => "Detachment (all copies of its card count as one open group)",
        Keyword::VariedDice => "Varied Dice (at most 2 of the dice that it chooses share a colour)",
        Keyword::SharedActivation => "Shared Activation (those who have it pass an extra activation round)",
    }
}

impl Wording<'_> {
    pub(in crate::wording) fn bonuses(&self, bonuses: &[Bonus]) -> Phrase {
        let bonus = |bonus: &Bonus| match bonus {
            Bonus::Surge(_) => phrase!("the ability “{}”", self.bonus(bonus)),
            _ => self.bonus(bonus),
        };
        Phrase::list(bonuses.iter().map(bonus), "and")
    }

    pub(crate) fn bonus(&self, bonus: &Bonus) -> Phrase {
        match bonus {
            Bonus::Symbol(which, amount) => of_symbol(*which, *amount),
            Bonus::Cleave(amount) => phrase!("Cleave {} {}", amount, Icon::Damage),
            Bonus::Inflict(id) => {
                phrase!(
                    "{}",
                    words::capitalised(&self.mission.catalog.conditions[id.index()].keyword)
                )
            }
            Bonus::Stat(stat, amount) => of_stat(*stat, *amount),
            Bonus::Dice(Some(colour), n) => phrase!("{} {} {}", signed(*n), colour.word(), die(n.abs() == 1)),
            Bonus::Dice(None, n) => phrase!("{} attack {} of any colour", signed(*n), die(n.abs() == 1)),
            Bonus::Surge(surge) => self.surge(surge),
            Bonus::Keyword(which) => phrase!(keyword(*which)),
            Bonus::Scaled(scaled) => self.scaled_bonus(scaled),
        }
    }

    /// Words a bonus whose size is a value, as in `+X Health (X is the threat level)`.
    fn scaled_bonus(&self, scaled: &ScaledBonus) -> Phrase {
        let sign = |size: i16| if size < 0 { "−X" } else { "+X" };
        let bonus = match scaled.unit {
            Bonus::Symbol(Symbol::Pierce, 1) => phrase!("Pierce X"),
            Bonus::Symbol(which @ (Symbol::Blast | Symbol::Recover), 1) => {
                phrase!("{} X {}", symbol(which), Icon::Damage)
            }
            Bonus::Symbol(which, size) => phrase!("{} {}", sign(size), symbol(which)),
            Bonus::Stat(stat, size) => phrase!("{} {}", sign(size), stat_noun(stat, false)),
            Bonus::Dice(Some(colour), size) => phrase!("{} {} dice", sign(size), colour.word()),
            Bonus::Dice(None, size) => phrase!("{} attack dice of any colour", sign(size)),
            _ => phrase!("Cleave X {}", Icon::Damage),
        };
        phrase!("{} (X is {})", bonus, self.value(&scaled.value))
    }

    /// Words a surge ability, as in `2 surge: +1 damage, Stun`.
    fn surge(&self, surge: &Surge) -> Phrase {
        let mut gains = Vec::new();
        for which in Symbol::all().filter(|&which| surge.tally[which] != 0) {
            gains.push(Bonus::Symbol(which, surge.tally[which]));
        }
        if surge.cleave != 0 {
            gains.push(Bonus::Cleave(surge.cleave));
        }
        let conditions = self.mission.catalog.condition_ids();
        gains.extend(conditions.filter(|&id| surge.conditions.has(id)).map(Bonus::Inflict));

        let cost = (surge.cost != 1).then(|| format!("{} ", surge.cost));
        let gains = Phrase::joined(gains.iter().map(|bonus| self.bonus(bonus)), ", ");
        phrase!("{}{}: {}", cost, Icon::Surge, gains)
    }

    pub(in crate::wording) fn modifier(&self, modifier: &Modifier) -> Phrase {
        let who = || self.generally(&modifier.subject);
        match &modifier.kind {
            ModifierKind::Grant(bonuses) => {
                phrase!(
                    "{} {}",
                    self.subject(&modifier.subject, Article::Each).does("have"),
                    self.bonuses(bonuses)
                )
            }
            ModifierKind::Cannot(ban) => {
                let what = match ban {
                    Ban::Deed(Deed::SufferDamage) => phrase!("suffer {}", Icon::Damage),
                    Ban::Deed(Deed::RecoverDamage) => phrase!("recover {}", Icon::Damage),
                    Ban::Deed(Deed::RecoverStrain) => phrase!("recover {}", Icon::Strain),
                    Ban::Deed(Deed::RecoverByResting) => phrase!("recover {} by resting", Icon::Damage),
                    Ban::Deed(Deed::Recover) => phrase!("recover {} or {}", Icon::Damage, Icon::Strain),
                    Ban::Deed(deed @ (Deed::Move | Deed::Attack | Deed::Activate | Deed::Interact)) => {
                        phrase!(deed.word())
                    }
                    Ban::Deed(
                        deed @ (Deed::Rest | Deed::BeAttacked | Deed::BeReinforced | Deed::BeDefeated | Deed::BePushed),
                    ) => {
                        phrase!(deed.word())
                    }
                    Ban::AttackOn(things) => phrase!("attack {}", self.any(things)),
                    Ban::See(things) => phrase!("see {}, which does not block line of sight", self.any(things)),
                    Ban::StopIn(place) => phrase!("end a move {}", self.at(place)),
                    Ban::Become(Some(id)) => phrase!("become {}", self.condition_name(*id)),
                    Ban::AffectedBy(id) => phrase!("be affected by {} cards", self.trait_name(*id)),
                    Ban::Become(None) => phrase!("gain harmful conditions"),
                };
                if self.is_several(&modifier.subject) {
                    phrase!("{} can {}", self.subject(&modifier.subject, Article::No).phrase, what)
                } else {
                    phrase!("{} cannot {}", who().phrase, what)
                }
            }
            ModifierKind::Terrain(terrain, to) => {
                let to = to.as_ref().map(|to| phrase!(" for {}", self.generally(to).phrase));
                phrase!(
                    "treat {} as {} terrain{}",
                    self.spaces_of(&modifier.subject),
                    terrain.word(),
                    to
                )
            }
            ModifierKind::Surcharge(points, to) => {
                let to = to.as_ref().map(|to| phrase!(" for {}", self.generally(to).phrase));
                let cost = words::count(usize::from(*points), "extra movement point");
                phrase!(
                    "entering {} costs {}{}",
                    self.each_space_of(&modifier.subject),
                    cost,
                    to
                )
            }
            ModifierKind::Sees(seen, sightline) => {
                let seen = seen
                    .as_ref()
                    .map_or(phrase!("anything"), |seen| self.generally(seen).phrase);
                let how = match sightline {
                    Sightline::ClearShot => "through figures when attacking",
                    Sightline::ThroughFigures => "through figures",
                    Sightline::FromAnywhere => "from anywhere on the map",
                    Sightline::ThroughWalls => {
                        "through anything, and an attack’s distance is counted in a straight line"
                    }
                };
                phrase!("{} line of sight to {} {}", who().does("have"), seen, how)
            }
            ModifierKind::Turns(TurnRule::GoesFirst(side)) => {
                phrase!("{} the first activation of each round", player(*side).does("have"))
            }
            ModifierKind::Turns(TurnRule::MayPass(side)) => {
                phrase!(
                    "{} may pass instead of activating, while the other side can still activate",
                    player(*side).phrase
                )
            }
            ModifierKind::Turns(TurnRule::InsteadOf(others)) => {
                phrase!(
                    "{} each activation that {} would have",
                    who().does("take"),
                    self.any(others)
                )
            }
            ModifierKind::Ignores(things) => {
                let what = self.generally(things).phrase;
                phrase!(
                    "{} {} for movement, line of sight and counting spaces",
                    who().does("ignore"),
                    what
                )
            }
        }
    }
}
