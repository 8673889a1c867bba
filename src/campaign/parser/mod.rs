//! From a campaign's text to its outline.

mod story;
pub(super) mod tree;

use crate::campaign::definition::outline::{MissionEntry, Stage};
use crate::campaign::parser::tree::{Node, Rule, parse};
use crate::campaign::{Beneficiary, Gain, Outline, Venue};
use crate::compile::{Grade, find_cards};
use crate::finding::{Finding, Kind, Span};
use crate::model::{Card, CardColour, Catalog, Deck, MissionKind, PictureName, Resource};
use crate::syntax::{self, Piece};
use crate::{limits, words};
use std::ops::RangeInclusive;

const MOST_STAGES: usize = 100;
const MOST_MISSIONS: usize = 500;
const MOST_IN_A_RULE: i32 = 20;
const MOST_GAINED: i32 = 100_000;

const KINDS: &[(Rule, MissionKind)] = &[
    (Rule::k_introduction, MissionKind::Introduction),
    (Rule::k_side, MissionKind::Side),
    (Rule::k_story, MissionKind::Story),
    (Rule::k_finale, MissionKind::Finale),
    (Rule::k_agenda, MissionKind::Agenda),
    (Rule::k_forced, MissionKind::Forced),
];
const COLOURS: &[(Rule, CardColour)] = &[
    (Rule::k_red, CardColour::Red),
    (Rule::k_green, CardColour::Green),
    (Rule::k_gray, CardColour::Gray),
    (Rule::k_threat, CardColour::Threat),
];
const RECIPIENTS: &[(Rule, Beneficiary)] = &[
    (Rule::k_player, Beneficiary::EachPlayer),
    (Rule::k_hero, Beneficiary::EachHero),
    (Rule::k_heroes, Beneficiary::Heroes),
    (Rule::k_imperial, Beneficiary::Imperial),
];
const RESOURCES: &[(Rule, Resource)] = &[
    (Rule::k_xp, Resource::Xp),
    (Rule::k_credits, Resource::Credits),
    (Rule::k_influence, Resource::Influence),
];

/// Reads a campaign's text. If there is any finding, the outline is not fit to be checked further or played.
pub(crate) fn read(source: &str, catalog: &Catalog) -> (Outline, Vec<Finding>) {
    let (items, findings) = parse(source);
    let mut reader = Reader {
        outline: Outline::default(),
        findings,
        catalog,
    };

    // What is missing or unknown may only be on a line that could not be read.
    if reader.findings.is_empty() {
        reader.items(&items);
    }

    let Reader {
        outline, mut findings, ..
    } = reader;
    let subject = if outline.title.is_empty() {
        "campaign"
    } else {
        &outline.title
    };

    for finding in findings.iter_mut().filter(|finding| finding.subject.is_empty()) {
        finding.subject = subject.to_owned();
    }
    findings.sort_by_key(|finding| finding.span);
    (outline, findings)
}

pub(crate) fn unknown_mission(outline: &Outline, title: &str, span: Span) -> Finding {
    let help = match words::nearest(title, outline.titles()) {
        Some(meant) => format!("did you mean \"{meant}\"?"),
        None => format!("declare it, as in `story mission \"{}\"`", syntax::escaped(title)),
    };
    Kind::UnknownMission
        .at(span, format!("the campaign has no mission \"{title}\""))
        .about(title)
        .help(help)
}

struct Reader<'c> {
    outline: Outline,
    findings: Vec<Finding>,
    catalog: &'c Catalog,
}

impl Reader<'_> {
    fn items(&mut self, items: &[Node]) {
        match self.only(items, Rule::title) {
            Some(item) => (self.outline.title, self.outline.head) = item.quoted(),
            None => self.findings.push(
                Kind::Syntax
                    .at(Span::default(), "the campaign has no title")
                    .help("begin with `campaign \"Title\"`"),
            ),
        }

        self.outline.author = self.only(items, Rule::author).map(|item| item.quoted().0);
        self.outline.version = self.only(items, Rule::version).map(|item| item.quoted().0);
        self.outline.picture = self.only(items, Rule::picture).map(|item| {
            let string = item.string();
            PictureName::quoted(string.text, string.span)
        });
        self.outline.credits = self.only(items, Rule::thanks).and_then(|item| self.paragraphs(item));
        self.outline.briefing = self.only(items, Rule::briefing).and_then(|item| self.paragraphs(item));
        if let Some(start) = self.only(items, Rule::start) {
            self.outline.start = start.all(Rule::gain).map(|line| self.gain(line)).collect();
            self.outline.start_tiers = self.tiers(start);
        }

        if let Some(stages) = self.only(items, Rule::stages) {
            self.outline.stages = stages.all(Rule::stage).map(|line| self.stage(line)).collect();
        }

        if let Some(rules) = self.only(items, Rule::rules) {
            for line in rules.all(Rule::setting) {
                self.setting(line);
            }
        }
        for item in items.iter().filter(|item| item.rule == Rule::memory) {
            self.declare_memory(item);
        }

        let missions: Vec<&Node> = items.iter().filter(|item| item.rule == Rule::mission).collect();
        if missions.len() > MOST_MISSIONS || self.outline.stages.len() > MOST_STAGES {
            let message = format!("a campaign has at most {MOST_STAGES} stages and {MOST_MISSIONS} missions");
            return self
                .findings
                .push(Kind::Limit.at(self.outline.head, message).help("split it into several"));
        }

        self.check_order();
        // A mission may lead to one that is declared after it.
        for item in &missions {
            self.declare(item);
        }

        for (index, item) in missions.iter().enumerate() {
            self.outline.missions[index].forks = item.children.iter().filter_map(|line| self.fork(line)).collect();
            let briefing = self.only(&item.children, Rule::briefing);
            self.outline.missions[index].briefing = briefing.and_then(|line| self.paragraphs(line));
        }
    }

    /// The item of a kind that may appear only once. Each repeat is reported.
    fn only<'n, 's>(&mut self, items: &'n [Node<'s>], rule: Rule) -> Option<&'n Node<'s>> {
        let mut all = items.iter().filter(|item| item.rule == rule);
        let first = all.next()?;
        for word in all.filter_map(|again| again.children.first()) {
            let twice = Kind::DuplicateName.at(word.span, format!("the campaign has `{}` twice", word.text));
            self.findings
                .push(twice.because(first.span, "the first").help("keep one of them"));
        }
        Some(first)
    }

    fn paragraphs(&mut self, item: &Node) -> Option<String> {
        let words = |piece| match piece {
            Piece::Words(words) | Piece::Placeholder(words, _) => words,
        };
        let pieces = syntax::pieces(&item.string())
            .map_err(|finding| self.findings.push(finding))
            .ok()?;
        Some(pieces.into_iter().map(words).collect())
    }

    fn number(&mut self, node: Option<&Node>, what: &str, range: RangeInclusive<i32>) -> i32 {
        let Some(node) = node else { return 0 };
        if let Ok(number) = node.text.parse::<i32>()
            && range.contains(&number)
        {
            return number;
        }

        let help = format!("write a number from {} to {}", range.start(), range.end());
        let finding = Kind::Limit.at(node.span, format!("{what} cannot be {}", node.text));
        self.findings.push(finding.help(help));
        *range.start()
    }

    fn gain(&mut self, line: &Node) -> Gain {
        let amount = self.number(line.find(Rule::number), "an amount", 0..=MOST_GAINED);
        let (whom, resource) = (line.meaning(RECIPIENTS), line.meaning(RESOURCES));
        let (whom, resource) = (whom.unwrap_or(Beneficiary::Heroes), resource.unwrap_or(Resource::Xp));
        let per_hero = line.find(Rule::k_per).is_some();
        let owner = match resource {
            Resource::Credits if !matches!(whom, Beneficiary::Heroes | Beneficiary::EachHero) => Some("heroes gain"),
            Resource::Influence if whom != Beneficiary::Imperial => Some("imperial gains"),
            _ => None,
        };

        if let Some(owner) = owner {
            let wrong = Kind::TypeMismatch.at(line.span, format!("only one side has {resource}"));
            self.findings
                .push(wrong.help(format!("write `{owner} {amount} {resource}`")));
        }

        Gain::Amount {
            whom,
            resource,
            amount,
            per_hero,
        }
    }

    fn tiers(&mut self, parent: &Node) -> Vec<u8> {
        let tier_of = |card: &Card| card.upgrade.as_ref().filter(|_| card.deck == Deck::Item)?.tier;
        let highest = self.catalog.cards.iter().filter_map(tier_of).max().unwrap_or(1);
        let numbers = parent.all(Rule::items).flat_map(|items| items.all(Rule::number));
        let mut tiers: Vec<u8> = numbers
            .map(|tier| self.number(Some(tier), "a tier", 1..=highest.into()) as u8)
            .collect();
        tiers.sort_unstable();
        tiers.dedup();
        tiers
    }

    /// Reads a line of `rules { … }`.
    fn setting(&mut self, line: &Node) {
        let numbers: Vec<i32> = line
            .all(Rule::number)
            .map(|it| self.number(Some(it), "this", 0..=MOST_IN_A_RULE))
            .collect();
        let rules = &mut self.outline.rules;
        match (line.children.first().map(|word| word.rule), numbers.as_slice()) {
            (Some(Rule::k_time), &[period]) => rules.time_period = Some(period as u8),
            (Some(Rule::k_side), &[green, gray]) => {
                (rules.green_cards, rules.gray_cards) = (green as usize, gray as usize)
            }
            (Some(Rule::k_agenda), &[limit]) => rules.agenda_limit = Some(limit as usize),
            (Some(Rule::k_story), _) => rules.story_missions_expire = true,
            (Some(Rule::k_delayed), _) => rules.delays_ally_threat = true,
            _ => {
                let (name, span) = line.quoted();
                let cards: Vec<_> = self.catalog.ids().map(|id| (id, self.catalog.card(id))).collect();
                let wanted = |card: &Card| card.deck == Deck::Deployment;
                match find_cards(cards.into_iter(), &name, Grade::Both, ("a villain", &wanted), span) {
                    Ok(found) => rules.barred_villains.extend(found),
                    Err(finding) => self.findings.push(finding),
                }
            }
        }
    }

    fn stage(&mut self, line: &Node) -> Stage {
        Stage {
            is_optional: line.find(Rule::k_optional).is_some(),
            kind: line.meaning(KINDS).unwrap_or(MissionKind::Side),
            threat_level: self.number(line.find(Rule::number), "a threat level", 0..=limits::THREAT),
            tiers: self.tiers(line),
            span: line.span,
        }
    }

    fn check_order(&mut self) {
        let stages = &self.outline.stages;
        let help = "the stages are one `introduction`, any `side` and `story` stages, and one `finale`";
        if stages.len() < 2 {
            let span = stages.first().map_or(self.outline.head, |stage| stage.span);
            let short = Kind::StageOrder.at(span, "a campaign needs at least two stages in its `stages { … }`");
            return self.findings.push(short.help(help));
        }

        for (index, stage) in stages.iter().enumerate() {
            let message = match (stage.kind, index == 0, index + 1 == stages.len()) {
                (MissionKind::Introduction | MissionKind::Finale, ..) if stage.is_optional => {
                    "only a side or story stage can be optional"
                }
                (MissionKind::Introduction, true, _) | (MissionKind::Finale, _, true) => continue,
                (_, true, _) => "the first stage is not an introduction",
                (_, _, true) => "the last stage is not a finale",
                (MissionKind::Introduction, ..) => "only the first stage can be an introduction",
                (MissionKind::Finale, ..) => "the campaign would end here, before its last stage",
                _ => continue,
            };
            self.findings.push(Kind::StageOrder.at(stage.span, message).help(help));
        }
    }

    fn declare(&mut self, item: &Node) {
        let (title, span) = item.quoted();
        if let Some(first) = self.outline.named(&title) {
            let twice = Kind::DuplicateName
                .at(span, format!("two missions are called \"{title}\""))
                .about(&title);
            self.findings.push(
                twice
                    .because(self.outline.entry(first).span, "the first")
                    .help("rename one"),
            );
        }

        if let (Some(_), Some(table)) = (item.find(Rule::file), item.find(Rule::table)) {
            let both = Kind::Syntax.at(table.span, "this mission has a file, and so is not for the table only");
            self.findings.push(
                both.about(&title)
                    .help("keep one; `campaign record` takes the result of any mission"),
            );
        }

        let venue = venue(item);
        let kind = item.meaning(KINDS).unwrap_or(MissionKind::Side);
        let is_printed = kind == MissionKind::Side && (venue == Venue::Table || item.find(Rule::k_threat).is_some());
        let mut entry = MissionEntry::new(title, kind, venue, is_printed, self.catalog);
        entry.span = span;

        // A faulty entry is kept too, so that a line which names it gives no second error.
        if let Err(finding) = self.read_colour_and_hero(item, &mut entry) {
            self.findings.push(finding.about(&entry.title));
        }
        self.outline.missions.push(entry);
    }

    fn read_colour_and_hero(&self, item: &Node, entry: &mut MissionEntry) -> Result<(), Finding> {
        if let Some((name, span)) = item.find(Rule::hero).map(Node::quoted) {
            let cards: Vec<_> = self.catalog.ids().map(|id| (id, self.catalog.card(id))).collect();
            let wanted = |card: &Card| card.deck == Deck::Hero;
            let found = find_cards(cards.into_iter(), &name, Grade::Default, ("a hero", &wanted), span)?;
            entry.hero = found.first().copied();
            entry.colour = CardColour::Red;
        }

        entry.colour = item.meaning(COLOURS).unwrap_or(entry.colour);
        let is_red = entry.kind == MissionKind::Side && entry.colour == CardColour::Red;
        if is_red && entry.hero.is_none() || !is_red && item.find(Rule::hero).is_some() {
            let wrong = Kind::TypeMismatch.at(
                entry.span,
                "a red side mission is for one hero, and no other mission is",
            );
            return Err(wrong.help("write `red side mission \"Title\" for \"Hero\"`"));
        }
        Ok(())
    }
}

/// Where each of a campaign's missions is played from. This works even if the text has errors.
pub(crate) fn venues(source: &str) -> Vec<Venue> {
    parse(source)
        .0
        .iter()
        .filter(|item| item.rule == Rule::mission)
        .take(MOST_MISSIONS)
        .map(venue)
        .collect()
}

fn venue(mission: &Node) -> Venue {
    match (mission.find(Rule::file), mission.find(Rule::table)) {
        (Some(file), _) => Venue::File(file.quoted().0.replace('\\', "/")),
        (None, Some(_)) => Venue::Table,
        (None, None) => Venue::Named(stem(&mission.quoted().0)),
    }
}

/// The file stem for a title: `Viper's Den` is in `vipers-den.mission`.
fn stem(title: &str) -> String {
    let folded = words::fold(title).replace('\'', "");
    words::joined(
        folded
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty()),
        "-",
    )
}
