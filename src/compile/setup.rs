//! The `setup` block: the groups that start in play or in reserve, and where the heroes start.

use super::cards::{ANY, GROUP_OR_COMPANION, HERO};
use super::map::corners;
use super::{Compiler, Error, Result, bounded, too_many};
use crate::board::{Position, Size};
use crate::finding::Kind;
use crate::model::{CardId, Setup, SetupGroup};
use crate::syntax::{self, Node, Rule};
use crate::{limits, words};

impl Compiler<'_> {
    pub(super) fn setup(&mut self, lines: &[&Node]) -> Setup {
        let mut setup = Setup::default();
        for line in lines {
            let name = line.alias().map(|alias| alias.text.to_owned());
            let card = line
                .find(Rule::card_name)
                .and_then(|card| card.find(Rule::string))
                .map(syntax::plain);
            self.subject = name.or(card).unwrap_or_else(|| "setup".to_owned());
            self.attempt(|this| this.setup_line(line, &mut setup));
        }
        setup
    }

    fn setup_line(&mut self, line: &Node, setup: &mut Setup) -> Result<()> {
        match line.rule {
            Rule::initial | Rule::reserved => self.add_group(line, &mut setup.groups)?,
            Rule::open_groups => {
                setup.open_groups = bounded(line.last()?, 0..=64, "the number of open groups")?;
                setup.open_groups_span = Some(line.span);
            }
            Rule::waves => {
                setup.waves = bounded(line.child(Rule::number)?, 0..=64, "the number of waves")?;
                setup.wave_cost = bounded(line.last()?, 0..=limits::STAT, "the cost of a wave")?;
            }
            Rule::hero_start => setup.hero_start = Some(self.place(line.last()?)?),
            Rule::requires => setup.required.push((self.one_card(line.last()?, HERO)?, line.span)),
            Rule::bans => setup.banned.extend(self.cards(line.last()?, super::Grade::Both, ANY)?),
            Rule::incapacitation => setup.incapacitation = true,
            _ => setup.special.extend(self.block(line.last()?)),
        }
        Ok(())
    }

    fn add_group(&mut self, line: &Node, groups: &mut Vec<SetupGroup>) -> Result<()> {
        if groups.len() == limits::ITEMS {
            return Err(too_many(line.span, limits::ITEMS, "groups").into());
        }

        let card = self.one_card(line.child(Rule::card_name)?, GROUP_OR_COMPANION)?;
        let group = SetupGroup {
            card,
            name: self.alias_of_group(line),
            positions: line
                .find(Rule::spaces)
                .map(|spaces| self.positions(card, spaces))
                .transpose()?,
            condition: self.guard(line)?,
            span: line.span,
        };
        let before: usize = groups.iter().map(certain_figures).sum();
        let after = before + certain_figures(&group);
        groups.push(group);

        // Only the group that crosses the limit is reported.
        if before <= limits::FIGURES && after > limits::FIGURES {
            return Err(too_many(line.span, limits::FIGURES, "figures in play").into());
        }
        Ok(())
    }

    /// Where a group's figures start: one space for each small figure, or one rectangle for each large one.
    fn positions(&self, card: CardId, spaces: &Node) -> Result<Vec<Position>> {
        let card = self.card(card);
        let size = card.figure.as_ref().ok_or(Error::AlreadyReported)?.size;
        if size.is_large() {
            let rectangles = spaces.all(Rule::rectangle);
            return rectangles
                .map(|rectangle| self.large_position(&card.name, size, rectangle))
                .collect();
        }
        Ok(self
            .spaces(spaces)?
            .into_iter()
            .map(|(space, _)| space.into())
            .collect())
    }

    fn large_position(&self, name: &str, size: Size, rectangle: &Node) -> Result<Position> {
        let (from, to) = corners(rectangle)?;
        let covered = self.rectangle(rectangle)?;

        let extent = (to.x - from.x + 1, to.y - from.y + 1);
        let Some(&turned) = size
            .orientations()
            .iter()
            .find(|&&turned| size.extent(turned) == extent)
        else {
            let (width, height) = size.extent(false);
            let message = format!("the {name} covers {} by {height}", words::count(width, "space"));
            let help = format!(
                "give one rectangle, such as `{from}..{}`",
                from.offset(width - 1, height - 1)
            );
            return Err(Kind::BadPlacement.at(rectangle.span, message).help(help).into());
        };

        if covered.len() < size.area() {
            if self.map_is_partial {
                return Err(Error::AlreadyReported);
            }
            let overhang = Kind::BadPlacement.at(rectangle.span, format!("part of {} is off the map", rectangle.text));
            return Err(overhang.help("the whole base must be on the map").into());
        }
        Ok(Position {
            anchor: covered[0],
            turned,
        })
    }
}

/// How many figures a group puts on the map in every game.
fn certain_figures(group: &SetupGroup) -> usize {
    match &group.positions {
        Some(positions) if group.condition.is_none() => positions.len(),
        _ => 0,
    }
}
