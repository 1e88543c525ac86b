//! What a screen and a dialog have in common.

use ratatui::layout::Rect;

use super::context::Context;
use super::effect::Effect;
use crate::tui::keys::Keymap;
use crate::tui::state::model::Model;
use crate::tui::widgets::form::FormEvent;
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::surface::Surface;

/// A screen or a dialog. It owns its state, sees the rest through a [`Context`], and changes that only by effects.
pub trait Pane {
    /// The first map that binds a key to something on offer wins.
    fn keymaps(&self, cx: &Context) -> Vec<&'static Keymap>;

    fn availability(&self, _cx: &Context, _action: Action) -> Availability {
        Availability::Yes
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply;

    /// Copies from the model whatever a screen lists, after something there has changed.
    fn refresh(&mut self, _model: &Model) {}

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect);
}

/// A pane's answer to an input.
pub enum Reply {
    Stay(Effect),
    /// The dialog is finished.
    Close(Effect),
    /// It means here what it means everywhere.
    Pass,
}

impl Reply {
    pub const HANDLED: Self = Self::Stay(Effect::None);
    pub const CLOSE: Self = Self::Close(Effect::None);

    /// What a dialog does about an input that changed nothing in its form.
    pub fn to_form<T>(event: &FormEvent<T>, intent: Intent) -> Self {
        match (event, intent) {
            (FormEvent::Ignored, Intent::Do(Action::Back)) => Self::CLOSE,
            (FormEvent::Ignored, _) => Self::Pass,
            _ => Self::HANDLED,
        }
    }
}
