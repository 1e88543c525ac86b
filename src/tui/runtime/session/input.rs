//! Turns a key, click or paste into the effect that it asks for.

use ratatui::layout::Position;

use super::Session;
use crate::tui::dialogs::paste;
use crate::tui::keys;
use crate::tui::runtime::{anywhere, opening};
use crate::tui::state::dialog::Dialog;
use crate::tui::state::effect::{Effect, TerminalEffect};
use crate::tui::state::history::Keystroke;
use crate::tui::state::screen::Screen;
use crate::tui::widgets::input::{Click, Input, Intent, Key};

impl Session {
    fn click(&mut self, at: Position) -> Vec<TerminalEffect> {
        let click = self
            .window
            .hotspots
            .borrow()
            .iter()
            .rfind(|spot| spot.place.contains(at))
            .map(|spot| spot.click);
        match click {
            Some(Click::Keys { rows, then }) => {
                let moves = std::iter::repeat_n(
                    if rows < 0 { Key::Up } else { Key::Down },
                    rows.unsigned_abs(),
                );
                return moves
                    .chain(then)
                    .flat_map(|key| self.feed(&Input::Key(key)))
                    .collect();
            }
            Some(Click::Sideways(steps)) => {
                let key = Input::Key(if steps < 0 { Key::Left } else { Key::Right });
                return (0..steps.unsigned_abs())
                    .flat_map(|_| self.feed(&key))
                    .collect();
            }
            Some(Click::Tab(at)) => self.go(Screen::ALL[at]),
            None => {}
        }
        Vec::new()
    }

    pub fn is_typing(&self) -> bool {
        keys::are_for_typing(&self.window.pane().keymaps(&self.model.context()))
    }

    /// Whatever the input changed in the library is on disk when this returns.
    pub fn feed(&mut self, input: &Input) -> Vec<TerminalEffect> {
        (self.window.status, self.window.recap) = (None, None);
        self.keystroke = Keystroke {
            number: self.keystroke.number + 1,
            screen: self.window.screen,
        };
        if self.window.dialogs.is_empty() {
            self.dialogs_opened_at = self.keystroke.number;
        }
        let cx = self.model.context();
        let intent = match input {
            Input::Paste(text) if keys::take_paste(&self.window.pane().keymaps(&cx), text) => {
                Intent::Paste(text)
            }
            Input::Paste(text) => {
                self.read_paste(text);
                return Vec::new();
            }
            Input::Wheel(key, at) if self.window.scroll(*at, *key) => return Vec::new(),
            Input::Key(key) | Input::Wheel(key, _) => self.window.intent_of(&cx, *key),
            Input::Click(at) => return self.click(*at),
            // Esc would lose what has been typed, in a field or in a dialog's form.
            Input::Alt(_) if self.is_typing() || !self.window.dialogs.is_empty() => {
                return Vec::new();
            }
            Input::Alt(c) => {
                return [Key::Esc, Key::Char(*c)]
                    .into_iter()
                    .flat_map(|key| self.feed(&Input::Key(key)))
                    .collect();
            }
        };
        self.window.scrolled.take();
        let (was_typing, dialogs) = (self.is_typing(), self.window.dialogs.len());
        let effect = self.dispatch(intent);
        if let Intent::Key(key) = intent
            && effect == Effect::None
            && !was_typing
            && !self.is_typing()
            && self.window.dialogs.len() == dialogs
        {
            self.apply(Effect::say(format!("The {key} key does nothing here.")));
        }
        self.apply(effect);
        if !self.news.0.is_empty() {
            let news = Dialog::News(std::mem::take(&mut self.news));
            self.window
                .dialogs
                .push(opening::pane_for(news, &self.model));
        }
        std::mem::take(&mut self.for_terminal)
    }

    /// Asks the pane on top what an input means, and else takes its meaning on every screen.
    pub(super) fn dispatch(&mut self, intent: Intent) -> Effect {
        let taken = match intent {
            Intent::Do(action) if anywhere::is_reserved(action) => None,
            _ => self.window.hand_over(&self.model.context(), intent),
        };
        match (taken, intent) {
            (Some(effect), _) => effect,
            (None, Intent::Do(action)) => {
                anywhere::act(&mut self.window, &self.model, action, self.unwritten.any())
            }
            (None, _) => Effect::None,
        }
    }

    /// A paste that is meant for no field is read as a ritual or a character.
    fn read_paste(&mut self, text: &str) {
        if self.window.dialogs.is_empty() {
            self.apply(paste::read(text));
        } else {
            self.complain("That paste was not used. Close this box first, or open one of its fields with Enter.");
        }
    }
}
