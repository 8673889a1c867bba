//! Army lists: from TOML to cards, held to the rules of army building. `docs/skirmish.md` describes the file.

mod absent;
mod legality;
#[cfg(test)]
pub(crate) mod tests;

use crate::compile::{Grade, find_for_mode};
use crate::finding::{Finding, Kind, Span};
use crate::model::{Affiliation, Army, Card, CardId, Catalog};
use crate::syntax;
use serde::{Deserialize, Serialize};
use toml::Spanned;

/// The newest `format` of an army file that this version reads.
const FORMAT: u32 = 1;
/// Far more than a legal list holds. Each name costs a pass over the catalogue.
const MOST_NAMES: usize = 200;

macro_rules! embed {
    ($($stem:literal),+) => { [$(($stem, include_str!(concat!("../../content/armies/", $stem, ".army")))),+] };
}

/// The file stem and the text of each shipped army. These two play, in this order, when no armies are named.
pub(crate) const SHIPPED: [(&str, &str); 2] = embed!["rebel-vanguard", "imperial-garrison"];

/// The part of an army file that every format has.
#[derive(Deserialize)]
struct Header {
    format: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Option<u32>,
    name: Spanned<String>,
    affiliation: Spanned<Affiliation>,
    deployments: Spanned<Vec<Spanned<String>>>,
    commands: Spanned<Vec<Spanned<String>>>,
}

/// The `deployments` or the `commands` of a file: each card with the place that names it.
struct CardList {
    cards: Vec<(CardId, Span)>,
    span: Span,
}

/// An army by its cards' names, as a save holds it.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct List {
    name: String,
    affiliation: String,
    deployments: Vec<String>,
    commands: Vec<String>,
}

impl List {
    pub(crate) fn of(army: &Army, catalog: &Catalog) -> Self {
        let names = |cards: &[CardId]| cards.iter().map(|&id| catalog.card(id).full_title()).collect();
        Self {
            name: army.name.clone(),
            affiliation: army.affiliation.to_string(),
            deployments: names(&army.deployments),
            commands: names(&army.commands),
        }
    }

    /// Looks up the cards, and checks the army as if it were a file. The error is the message of the first finding.
    pub(crate) fn army(&self, catalog: &Catalog) -> Result<Army, String> {
        let text = toml::to_string(self).map_err(|error| error.to_string())?;
        read(&text, catalog).map_err(|findings| findings.first().map(|it| it.message.clone()).unwrap_or_default())
    }
}

/// A legal army, or all that is wrong with the list, in the order of the text.
pub(crate) fn read(text: &str, catalog: &Catalog) -> Result<Army, Vec<Finding>> {
    let (army, mut findings) = assemble(text, catalog).map_err(|finding| vec![finding])?;
    if findings.is_empty() {
        return Ok(army);
    }

    findings.sort_by_key(|finding| finding.span);
    for finding in &mut findings {
        if finding.subject.is_empty() {
            finding.subject.clone_from(&army.name);
        }
    }
    Err(findings)
}

/// The shipped armies, even if a pack has changed their cards so that they break a rule.
pub(crate) fn defaults(catalog: &Catalog) -> Vec<Army> {
    SHIPPED
        .iter()
        .filter_map(|(_, text)| Some(assemble(text, catalog).ok()?.0))
        .collect()
}

/// The army as far as its cards are known, and the rules that it breaks. The error is a file that cannot be read.
fn assemble(text: &str, catalog: &Catalog) -> Result<(Army, Vec<Finding>), Finding> {
    let file = parse(text)?;

    let mut findings = Vec::new();
    let is_deployment = |card: &Card| card.enlistment().is_some();
    let is_command = |card: &Card| card.command().is_some();
    let deployments = card_list(
        &file.deployments,
        ("a Deployment card", &is_deployment),
        absent::DEPLOYMENTS,
        catalog,
        &mut findings,
    )?;
    let commands = card_list(
        &file.commands,
        ("a Command card", &is_command),
        absent::COMMANDS,
        catalog,
        &mut findings,
    )?;

    // With a card missing, the sums would be wrong too.
    if findings.is_empty() {
        findings = legality::check(catalog, &file.affiliation, &deployments, &commands);
    }

    let name = crate::words::joined(file.name.get_ref().split_whitespace(), " ");
    if name.is_empty() {
        let nameless = Kind::Syntax.at(file.name.span().into(), "this army has no name");
        findings.push(nameless.help("give it one"));
    }

    let ids = |card_list: CardList| card_list.cards.into_iter().map(|(id, _)| id).collect();
    let army = Army {
        name,
        affiliation: file.affiliation.into_inner(),
        deployments: ids(deployments),
        commands: ids(commands),
    };
    Ok((army, findings))
}

fn parse(text: &str) -> Result<File, Finding> {
    let fault = |finding: Finding| match finding.kind {
        Kind::Syntax if !finding.help.starts_with("did you mean") => {
            finding.help("an army has a `name`, an `affiliation`, and lists of `deployments` and `commands`")
        }
        _ => finding,
    };

    let header: Header = syntax::from_toml(text).map_err(fault)?;
    if let Some(format) = header.format.filter(|format| *format.get_ref() > FORMAT) {
        let newer = Kind::Syntax.at(format.span().into(), "this army is written for a newer Holotable");
        return Err(newer.help(format!(
            "update Holotable; this one reads armies up to `format = {FORMAT}`"
        )));
    }
    syntax::from_toml(text).map_err(fault)
}

/// Looks up each name. `absent` holds the printed cards of this kind that the stock content lacks.
fn card_list(
    names: &Spanned<Vec<Spanned<String>>>,
    wanted: (&str, &dyn Fn(&Card) -> bool),
    absent: &str,
    catalog: &Catalog,
    findings: &mut Vec<Finding>,
) -> Result<CardList, Finding> {
    // Only the opening bracket is marked, since a list runs over many lines.
    let span = Span::new(names.span().start, names.span().start + 1);
    if names.get_ref().len() > MOST_NAMES {
        return Err(Kind::Limit
            .at(span, format!("a list has at most {MOST_NAMES} cards"))
            .help("use fewer"));
    }

    let mut cards = Vec::new();
    for name in names.get_ref() {
        let at = name.span().into();
        match find(catalog, name.get_ref().trim(), wanted, at) {
            Ok(card) => cards.push((card, at)),
            Err(finding) => {
                let (_, printed) = Grade::split(name.get_ref());
                let is_in_a_pack = |card: &Card| !card.is_stock && wanted.1(card) && card.answers_to(printed);
                let lacked = absent::finding(absent, printed, at).filter(|_| !catalog.cards.iter().any(is_in_a_pack));
                findings.push(lacked.unwrap_or(finding));
            }
        }
    }
    Ok(CardList { cards, span })
}

fn find(catalog: &Catalog, name: &str, wanted: (&str, &dyn Fn(&Card) -> bool), span: Span) -> Result<CardId, Finding> {
    let (grade, name) = Grade::split(name);
    let cards = catalog
        .ids()
        .collect::<Vec<_>>()
        .into_iter()
        .map(|id| (id, catalog.card(id)));
    let found = find_for_mode(cards, true, name, grade, wanted, span);
    found.map(|found| found[0]).map_err(|finding| match finding.kind {
        Kind::UnknownCard if finding.help.contains("makes a new one") => {
            finding.help("`holotable cards` lists every card")
        }
        _ => finding,
    })
}
