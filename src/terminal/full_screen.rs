//! The terminal under a full-screen game: taking it over, reading it, and always giving it back.

use super::screen::{DisplayOptions, Screen};
use crate::play::Session;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use signal_hook::consts::TERM_SIGNALS;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How long each thing that a bot does stays in view, and how soon a signal is noticed.
const TICK: Duration = Duration::from_millis(400);

/// Whether there is a terminal that can show a full-screen game.
pub(crate) fn is_capable() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Clears the screen and what has scrolled off it.
pub(crate) fn wipe() -> io::Result<()> {
    if !is_capable() {
        return Ok(());
    }
    execute!(
        io::stdout(),
        Clear(ClearType::All),
        Clear(ClearType::Purge),
        cursor::MoveTo(0, 0)
    )
}

/// Gives the terminal back when it is dropped.
struct FullScreenGuard;

static IS_FULL_SCREEN: AtomicBool = AtomicBool::new(false);

impl FullScreenGuard {
    fn take() -> io::Result<Self> {
        // Unwinding comes too late for the message, which would vanish with the alternate screen.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));

        IS_FULL_SCREEN.store(true, Ordering::Relaxed);
        let guard = Self;
        terminal::enable_raw_mode()?;
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            EnableMouseCapture,
            Clear(ClearType::All)
        )?;
        Ok(guard)
    }
}

impl Drop for FullScreenGuard {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    // A terminal that has gone cannot be restored, and there is nobody to tell.
    if IS_FULL_SCREEN.swap(false, Ordering::Relaxed) {
        let _ = execute!(
            io::stdout(),
            DisableMouseCapture,
            Clear(ClearType::All),
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}

/// Plays until the player quits or a signal arrives.
pub(crate) fn run(session: &mut Session, heading: String, ascii: bool) -> io::Result<()> {
    let stop = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&stop))?;
    }

    let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let _guard = FullScreenGuard::take()?;
    let mut terminal = Terminal::new(CrosstermBackend::new(io::stdout()))?;
    let mut screen = Screen::new(session, heading, DisplayOptions { colour, ascii });
    let mut next_tick = Instant::now();
    let mut is_stale = true;
    while !screen.is_done() && !stop.load(Ordering::Relaxed) {
        if Instant::now() >= next_tick {
            is_stale |= screen.advance_bot();
            next_tick = Instant::now() + TICK;
        }
        if std::mem::take(&mut is_stale) {
            terminal.draw(|frame| screen.draw(frame))?;
        }
        if event::poll(next_tick.saturating_duration_since(Instant::now()))? {
            is_stale = screen.handle(&event::read()?);
        }
    }
    Ok(())
}
