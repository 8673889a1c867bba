//! Forms that write rules. `forms.toml` has their templates, and this fills them in.

use super::{Rewritten, Sketch, deployable_cards, refusal};
use crate::failure::Fallible;
use crate::model::{Mission, Role, Side, Sort};
use crate::syntax::{self, Node, Rule};
use crate::words;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Every template and blank, with the choices that one mission has for them.
#[derive(Default, Deserialize, Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(crate) struct Forms {
    pub(super) templates: Vec<Template>,
    pub(super) blanks: BTreeMap<String, Blank>,
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Template {
    /// The blanks of this group take it. Those of the group `form` are whole items.
    pub group: String,
    pub label: String,
    /// Source, with `<name>` for each blank. `<name is>` is the blank with the verb that suits it.
    #[serde(skip_serializing)]
    text: String,
    #[serde(default)]
    pub blanks: Vec<String>,
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(super) struct Blank {
    label: String,
    pub input: Input,
    /// The first answer, or else the group of templates to choose from.
    pub start: Option<String>,
    /// What to do if the mission has nothing to choose.
    lacking: Option<String>,
    /// The words of the language, each with what is shown for it.
    pub choices: Option<Vec<(String, String)>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub(super) enum Input {
    Title,
    /// Text to read aloud. Left empty, its line is left out.
    Story,
    Number,
    Choice,
    /// One template of a group.
    OneOf,
    /// Any number of templates of a group, each on its own line.
    List,
}

/// A template with its answers.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "studio", derive(tsify::Tsify))]
pub(crate) struct Filled {
    /// The template's place in [`Forms::templates`].
    pub(super) template: usize,
    pub(super) words: BTreeMap<String, String>,
    pub(super) parts: BTreeMap<String, Vec<Filled>>,
}

pub(crate) fn forms(mission: &Mission, boxes: Option<&[String]>) -> Forms {
    let mut forms: Forms = toml::from_str(include_str!("forms.toml")).unwrap_or_default();
    for template in &mut forms.templates {
        for (_, name) in blanks_in(&template.text) {
            if !template.blanks.iter().any(|known| known == name) {
                template.blanks.push(name.to_owned());
            }
        }
    }

    for (name, blank) in &mut forms.blanks {
        if blank.input == Input::Choice && blank.choices.is_none() {
            blank.choices = Some(choices(name, mission, boxes));
        }
    }
    forms
}

/// What stands between `<` and `>`, and the name of the blank that it is for.
fn blanks_in(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let written = text.split('<').skip(1).filter_map(|rest| Some(rest.split_once('>')?.0));
    written.map(|written| (written, written.trim_end_matches(" is")))
}

/// What the mission has for a blank.
fn choices(blank: &str, mission: &Mission, boxes: Option<&[String]>) -> Vec<(String, String)> {
    let mut found = match blank {
        "door" => objects(mission, &[Sort::Door]),
        "object" => objects(mission, &[Sort::Terminal, Sort::Token]),
        "thing" => objects(mission, &[Sort::Terminal, Sort::Token, Sort::Door]),
        "cargo" => objects(mission, &[Sort::Token]),
        "point" => objects(mission, &[Sort::Point]),
        "place" => places(mission),
        "tile" => {
            let names = mission.map.tiles.iter().filter_map(|tile| tile.name.as_ref());
            names.map(|name| (name.clone(), name.clone())).collect()
        }
        "enemy" => groups(mission, true),
        "friend" => groups(mission, false),
        "card" => {
            let mut cards = deployable_cards(mission, boxes);
            cards.retain(|(_, card)| card.figure.as_ref().is_some_and(|it| it.side() == Side::Imperial));
            cards
                .into_iter()
                .map(|(name, card)| (name, card.full_title()))
                .collect()
        }
        "event" => {
            let events = mission.rules.iter().filter(|rule| matches!(rule.role, Role::Event));
            let quoted = |title: &str| format!("\"{}\"", syntax::escaped(title));
            events.map(|rule| (quoted(&rule.title), rule.title.clone())).collect()
        }
        _ => Vec::new(),
    };

    let mut seen = std::collections::HashSet::new();
    found.retain(|(words, _)| seen.insert(words.clone()));
    found
}

/// Each name that objects of these sorts have, and then each sort that there are several of.
fn objects(mission: &Mission, sorts: &[Sort]) -> Vec<(String, String)> {
    let map = &mission.map;
    let mut found = Vec::new();
    for &sort in sorts {
        let all: Vec<_> = map.objects_of(sort).map(|id| map.object(id)).collect();
        if sort != Sort::Point && (all.len() > 1 || all.iter().any(|object| object.name.is_none())) {
            found.push((format!("{sort}s"), format!("Every {sort}")));
        }
        for name in all.iter().filter_map(|object| object.name.as_ref()) {
            found.push((name.clone(), format!("{name} ({sort})")));
        }
    }
    found
}

fn places(mission: &Mission) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for name in &mission.area_names {
        found.push((name.clone(), format!("{name} (area)")));
    }
    for name in mission.map.tiles.iter().filter_map(|tile| tile.name.as_ref()) {
        found.push((name.clone(), format!("{name} (tile)")));
    }
    found
}

/// The Imperial groups, or all the others. Each goes by its name, or else by its card.
fn groups(mission: &Mission, of_the_empire: bool) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for group in &mission.setup.groups {
        let card = mission.card(group.card);
        if card
            .figure
            .as_ref()
            .is_some_and(|it| (it.side() == Side::Imperial) == of_the_empire)
        {
            found.push(match group.name.map(|name| &mission.group_names[name.index()]) {
                Some(name) => (name.clone(), format!("{name} ({})", card.title())),
                None => (format!("\"{}\"", syntax::escaped(&card.name)), card.name.clone()),
            });
        }
    }
    found
}

impl Forms {
    /// The source that a filled template stands for. The JSON that it came in limits how deep this goes.
    fn source(&self, filled: &Filled) -> Fallible<String> {
        let template = self
            .templates
            .get(filled.template)
            .ok_or_else(|| refusal("there is no such form"))?;

        let mut lines = Vec::new();
        for line in template.text.trim().lines() {
            lines.extend(self.line(line, filled)?);
        }
        Ok(lines.join("\n"))
    }

    /// Returns `None` for a line whose story or list is empty.
    fn line(&self, line: &str, filled: &Filled) -> Fallible<Option<String>> {
        let mut text = String::new();
        let mut rest = line;
        for (written, name) in blanks_in(line) {
            let Some(answer) = self.answer(name, filled)? else {
                return Ok(None);
            };
            let (before, after) = rest.split_once(&format!("<{written}>")).unwrap_or((rest, ""));
            text += before;
            text += &if written == name { answer } else { with_verb(&answer) };
            rest = after;
        }
        Ok(Some(text + rest))
    }

    fn answer(&self, name: &str, filled: &Filled) -> Fallible<Option<String>> {
        let blank = self.blanks.get(name).ok_or_else(|| refusal("there is no such blank"))?;
        let typed = filled.words.get(name).map_or("", |typed| typed.trim());
        let one_line = syntax::escaped(&words::joined(typed.split_whitespace(), " "));
        let unanswered = || match &blank.lacking {
            Some(advice) => refusal(advice),
            None => refusal(format!("fill in “{}”", blank.label)),
        };

        match blank.input {
            Input::Story => Ok((!typed.is_empty()).then(|| one_line.replace('{', "\\{"))),
            Input::Title if !typed.is_empty() => Ok(Some(one_line)),
            Input::Number if typed.parse::<u16>().is_ok() => Ok(Some(one_line)),
            Input::Choice if blank.choices.iter().flatten().any(|(words, _)| words == typed) => Ok(Some(typed.into())),
            Input::OneOf | Input::List => {
                let parts = filled.parts.get(name).into_iter().flatten();
                let sources: Vec<String> = parts.map(|part| self.source(part)).collect::<Fallible<_>>()?;
                match (sources.is_empty(), blank.input) {
                    (true, Input::OneOf) => Err(unanswered()),
                    (is_empty, _) => Ok((!is_empty).then(|| sources.join("\n"))),
                }
            }
            Input::Title | Input::Number | Input::Choice => Err(unanswered()),
        }
    }
}

/// `hatch is`, `guards are`, or `all terminals are`.
fn with_verb(things: &str) -> String {
    if crate::compile::reserved_as(things).is_some() {
        format!("all {things} are")
    } else if things.ends_with('s') && !things.ends_with("ss") {
        format!("{things} are")
    } else {
        format!("{things} is")
    }
}

/// The text with a form's items in it: an ending goes after the endings, and anything else before them.
pub(crate) fn write_form(sketch: &Sketch, filled: &Filled) -> Fallible<Rewritten> {
    sketch.check_is_readable()?;
    let source = forms(sketch.mission(), None).source(filled)?;
    let source = syntax::format(&source).unwrap_or(source);

    let is_an_ending = source.starts_with("ending") && !source.contains("rebels win");
    let comes_later = |item: &Node| match item.rule {
        Rule::rewards | Rule::playtest => true,
        Rule::ending => !is_an_ending,
        _ => false,
    };
    let earlier = sketch.tree.items.iter().take_while(|item| !comes_later(item));
    Ok(sketch.with_items(earlier.last(), source.trim_end()))
}
