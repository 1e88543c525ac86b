//! What a screen and a dialog have in common.

use ratatui::layout::Rect;

use super::app::App;
use super::keys::{Action, Key, Keymap};
use super::widgets::canvas::Canvas;

/// An input after the key table has had its say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue<'a> {
    Do(Action),
    /// A key that is bound to nothing here, and so may be text.
    Key(Key),
    Paste(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flow {
    Done,
    /// The dialog is finished.
    Close,
    /// It means here what it means everywhere.
    Pass,
}

/// Whether an action works now, and what the footer calls it.
#[derive(Clone, Debug, PartialEq)]
pub enum Offer {
    No,
    /// It works, and is not worth the footer's room.
    Quiet,
    Yes,
    As(String),
}

impl Offer {
    pub fn when(works: bool) -> Self {
        if works { Self::Yes } else { Self::No }
    }

    pub fn called(label: &str) -> Self {
        Self::As(label.to_owned())
    }
}

pub trait Pane {
    /// The first map that binds a key to something on offer wins.
    fn keymaps(&self, app: &App) -> Vec<&'static Keymap>;

    fn offer(&self, _app: &App, _action: Action) -> Offer {
        Offer::Yes
    }

    fn handle(&mut self, app: &mut App, cue: Cue) -> Flow;

    fn view(&self, app: &App, canvas: &mut Canvas, area: Rect);
}
