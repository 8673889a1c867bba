//! What each key does.

use super::Screen;
use crate::board::{Coord, Position, SpaceId};
use crate::engine::{Choice, Question, Thing};
use crate::play::commands::Reply;
use crate::play::menu::{Menu, about};
use crate::play::pages;
use crate::words;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

pub(super) const KEYS: &str = "\
Arrows   move the cursor; with Shift, 4 spaces
Enter    go to the cursor, or take the option that is marked
Tab      mark the next option        1-9  take that option
a        aim at the next target      i    pick what to interact with
r        rest                        s    strain for 1 movement
e        end the activation          y n  yes, no
u        undo                        h    hint from the expert
v        sight from the cursor       c    cards of the figure there
o        objectives and briefing     f    figures, objects, counters
l        the whole log               /    look up a card by name
m        look round the map while a list is being asked
Space    hurry the bot               p    pause the bot
S        save now                    q    quit, saving first
:        type one of the commands below
A click moves the cursor or marks an option. A second click takes it.

*  in reach       +  in reach with one more action     :  in sight
~  difficult      o  impassable     ###  blocking
───  wall    ═══  door    ╌╌╌  impassable edge    ━━━  blocking edge
[T] terminal   [C] crate   (x) token   <E> entrance   <x> point
A hero shows the start of a name. S2b is figure b of group S2.
Beside the map, • has yet to activate, s1/4 is strain, and S2x3 is
group S2 with three figures.
";

const STRIDE: i32 = 4;
const PAGE_STEP: isize = 10;
const LONGEST_COMMAND: usize = 4096;

impl Screen<'_> {
    /// Handles a key, a click or a resize. Returns whether the screen may need drawing again.
    pub(crate) fn handle(&mut self, event: &Event) -> bool {
        match *event {
            // Windows reports releases too.
            Event::Key(key) if key.kind == KeyEventKind::Press => self.key(key),
            Event::Mouse(mouse) => return self.mouse(mouse),
            Event::Resize(..) => {}
            _ => return false,
        }
        true
    }

    pub(super) fn key(&mut self, key: KeyEvent) {
        // AltGr arrives as Ctrl and Alt together.
        if key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT) {
            self.is_done |= key.code == KeyCode::Char('c');
            return;
        }

        self.message.clear();
        let awaiting_repeat = self.awaiting_repeat.take();
        let stride = if key.modifiers.contains(KeyModifiers::SHIFT) {
            STRIDE
        } else {
            1
        };

        match key.code {
            code if self.is_too_small => self.is_done |= code == KeyCode::Char('q'),
            code if self.typed.is_some() => self.type_key(code),
            code if self.page.is_some() => self.page_key(code),
            KeyCode::Char('q') => self.quit(awaiting_repeat),
            KeyCode::Char(' ') if self.session.hand_over().is_some() => {
                self.session.take_seat();
                self.refresh();
            }
            _ if self.session.hand_over().is_some() => {}
            KeyCode::Up => self.arrow(0, -stride),
            KeyCode::Down => self.arrow(0, stride),
            KeyCode::Left => self.arrow(-stride, 0),
            KeyCode::Right => self.arrow(stride, 0),
            KeyCode::Tab => self.cycle(true, |_| true),
            KeyCode::BackTab => self.cycle(false, |_| true),
            KeyCode::Enter | KeyCode::Char(' ') if self.is_waiting_for_bot() => {
                self.is_paused = false;
                self.play_on(|_| true);
            }
            KeyCode::Enter => self.confirm(),
            KeyCode::Esc => {
                self.shows_sight = false;
                self.refresh();
            }
            KeyCode::F(1) => self.run_command("help"),
            KeyCode::Char(letter) => self.letter(letter, awaiting_repeat),
            _ => {}
        }
    }

    fn letter(&mut self, letter: char, awaiting_repeat: Option<char>) {
        let is_turn = self.is_turn();
        match letter {
            '1'..='9' => self.pick(letter as usize - '1' as usize),
            'a' => self.aim("attack", |choice| matches!(choice, Choice::Attack { .. })),
            'i' => self.aim("interact", |choice| matches!(choice, Choice::Interact { .. })),
            'r' if is_turn => self.run_command("rest"),
            's' if is_turn => self.run_command("strain"),
            'e' => self.end_activation(awaiting_repeat),
            'y' => self.run_command("yes"),
            'n' => self.run_command("no"),
            'u' => self.run_command("undo"),
            'o' => self.run_command("objectives"),
            'S' => self.run_command("save"),
            '?' => self.run_command("help"),
            'f' => self.answer(Ok(Reply::Map)),
            'h' => self.hint(),
            'v' => self.shows_sight = !self.shows_sight,
            'm' => self.arrows_move_cursor = !self.arrows_move_cursor,
            'p' => self.is_paused = !self.is_paused && self.is_waiting_for_bot(),
            'c' => self.show_cards(),
            'l' => self.show_log(),
            '/' => self.typed = Some("card ".to_owned()),
            ':' => self.typed = Some(String::new()),
            _ => self.say("That key does nothing here. Press ? for the keys."),
        }
    }

    fn end_activation(&mut self, awaiting_repeat: Option<char>) {
        let actions = self.game().activation().map_or(0, |turn| turn.actions);
        if actions > 0 && self.is_turn() && awaiting_repeat != Some('e') {
            let left = words::count(actions, "action");
            self.ask_to_repeat('e', &format!("{left} left. Press e again to end anyway."));
        } else {
            self.run_command("end");
        }
    }

    fn show_log(&mut self) {
        let log = self.session.log(self.session.shows_secrets());
        self.open("Log", &crate::narration::unfolded(log).join("\n"));
        self.scroll_page(isize::MAX);
    }

    fn run_command(&mut self, line: &str) {
        let reply = self.session.run_command(line);
        self.answer(reply);
    }

    fn ask_to_repeat(&mut self, key: char, question: &str) {
        self.awaiting_repeat = Some(key);
        self.say(question);
    }

    fn quit(&mut self, awaiting_repeat: Option<char>) {
        self.session.autosave();
        let is_safe = self.session.saved_as().is_some() || self.game().outcome().is_some() || !self.session.can_undo();
        self.is_done = is_safe || awaiting_repeat == Some('q');
        self.ask_to_repeat('q', "The game is not saved. Press q again to leave it, or S to save.");
    }

    fn type_key(&mut self, code: KeyCode) {
        let Some(mut line) = self.typed.take() else { return };
        match code {
            KeyCode::Esc => return,
            KeyCode::Enter => return self.run_command(line.trim()),
            KeyCode::Backspace if line.pop().is_none() => return,
            KeyCode::Char(letter) if line.len() < LONGEST_COMMAND => line.push(letter),
            _ => {}
        }
        self.typed = Some(line);
    }

    fn page_key(&mut self, code: KeyCode) {
        match code {
            KeyCode::Up => self.scroll_page(-1),
            KeyCode::Down => self.scroll_page(1),
            KeyCode::PageUp => self.scroll_page(-PAGE_STEP),
            KeyCode::PageDown | KeyCode::Char(' ') => self.scroll_page(PAGE_STEP),
            KeyCode::Home => self.scroll_page(isize::MIN),
            KeyCode::End => self.scroll_page(isize::MAX),
            _ => self.page = None,
        }
    }

    fn scroll_page(&mut self, lines: isize) {
        if let Some(page) = &mut self.page {
            page.top = page.top.saturating_add_signed(lines);
        }
    }

    /// Whether the arrows run through the options, because the question is not about the map.
    pub(super) fn is_listing(&self) -> bool {
        let is_list = |menu: &Menu| menu.turn.is_none() && menu.places.is_empty();
        !self.arrows_move_cursor && self.menu.as_ref().is_some_and(is_list)
    }

    fn arrow(&mut self, dx: i32, dy: i32) {
        if self.is_listing() {
            self.cycle(dx + dy > 0, |_| true)
        } else {
            self.point(self.cursor.offset(dx, dy))
        }
    }

    /// Moves the cursor, and marks the option about what is there.
    pub(super) fn point(&mut self, at: Coord) {
        let (first, last) = self.game().layout().bounds();
        self.cursor = Coord::new(at.x.clamp(first.x, last.x), at.y.clamp(first.y, last.y));
        let Some(menu) = &self.menu else { return };

        // In a turn, a space beside a door or under a crate is a place to go.
        let is_meant = |thing: Thing| (menu.turn.is_none() || thing.figure().is_some()) && self.is_under_cursor(thing);
        let here = menu.choices().position(|choice| about(choice).is_some_and(is_meant));
        if here.is_some() || !self.is_listing() {
            self.select(here);
        }
    }

    /// Marks the next or the previous option that is `wanted`.
    fn cycle(&mut self, forwards: bool, wanted: fn(Choice) -> bool) {
        let count = self.menu.as_ref().map_or(0, |menu| menu.numbered.len());
        let from = self
            .selected
            .unwrap_or(if forwards { count.saturating_sub(1) } else { 0 });
        let index_after = |steps: usize| {
            let unwrapped = if forwards { from + steps } else { from + count - steps };
            unwrapped % count
        };

        let mut order = (1..=count).map(index_after);
        let next = order.find(|&index| self.choice_at(index).is_some_and(wanted));
        self.select(next.or(self.selected));
    }

    /// Marks the next option that is `wanted`. If there is none, it runs `verb` as a command, which says why.
    fn aim(&mut self, verb: &str, wanted: fn(Choice) -> bool) {
        match &self.menu {
            Some(menu) if menu.choices().any(wanted) => self.cycle(true, wanted),
            Some(menu) if menu.turn.is_some() => self.run_command(verb),
            _ => self.say("That is for a figure's turn."),
        }
    }

    /// Takes the option with this index. An attack is only marked at first, to show its odds before it is made.
    fn pick(&mut self, index: usize) {
        match self.choice_at(index) {
            Some(Choice::Attack { .. }) if self.selected != Some(index) => self.select(Some(index)),
            Some(choice) => self.choose(choice),
            None => self.say(&format!("There is no option {}.", index + 1)),
        }
    }

    fn choose(&mut self, choice: Choice) {
        let played = self.session.choose(choice).map_err(|why| self.session.refused(why));
        self.answer(played.map(|()| Reply::Played));
    }

    /// Takes the option that is marked, or else acts on the cursor's space.
    pub(super) fn confirm(&mut self) {
        let Some(menu) = &self.menu else {
            return self.say("The mission is over. Press q to leave.");
        };
        let place = self.space().and_then(|space| menu.place_over(self.game(), space));
        if let Some(choice) = self.selected_choice().or(place.map(Choice::Go)) {
            return self.choose(choice);
        }

        let Some(active) = menu.turn else {
            return self.say("That is not one of the options. Press Tab to go through them.");
        };
        let side_of = |id| self.game().figure(id).side;
        match self.figure_here() {
            Some(figure) if figure == active => self.say("Move the cursor to a space or a target, or press Tab."),
            Some(figure) if side_of(figure) != side_of(active) => self.run_command(&format!("attack {}", self.cursor)),
            _ => self.run_command(&format!("move {}", self.cursor)),
        }
    }

    /// Marks what is advised, so that Enter does it.
    fn hint(&mut self) {
        match self.session.hint() {
            Ok(hint) => {
                self.select(self.index_of(Some(hint.first)));
                if let Choice::Go(at) = hint.first {
                    self.cursor = self.game().layout().grid.coord(self.leading_space(at));
                }
                self.say(&hint.text);
            }
            Err(why) => self.say(&why),
        }
    }

    /// The space of a destination that is farthest from the figure, since a large figure moves by naming a space that
    /// it does not yet cover.
    fn leading_space(&self, to: Position) -> SpaceId {
        let game = self.game();
        let Some(Question::Turn(id)) = game.decision().map(|decision| decision.question) else {
            return to.anchor;
        };
        let spaces = game.layout().grid.footprint(to, game.figure(id).size).iter().copied();
        spaces
            .max_by_key(|&space| game.distance(id.into(), Thing::Space(space)))
            .unwrap_or(to.anchor)
    }

    /// Shows the card of the marked option, or else the cards of the figure under the cursor.
    fn show_cards(&mut self) {
        let game = self.game();
        let card = match self.selected_choice() {
            Some(Choice::Card(card)) => Some(card),
            Some(Choice::Deploy(group) | Choice::Reinforce(group)) => Some(game.group(group).card),
            Some(Choice::Attach(held)) => Some(game.held()[held.index()].card),
            Some(Choice::Use(source)) => game.rule_index().card_of(source.rule),
            _ => None,
        };

        let text = card.map(|card| crate::wording::card_text(&game.mission().catalog, game.mission().card(card), true));
        match text.or_else(|| Some(pages::figure_page(game, self.figure_here()?))) {
            Some(text) => self.open("Cards", &text),
            None => self.typed = Some("card ".to_owned()),
        }
    }
}
