//! A form of a few rows in a dialog, where Enter goes ahead from any of them.

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::form::{Form, Formed};
use super::rows::Rows;
use crate::tui::keys::Action;
use crate::tui::pane::{Cue, Flow, Offer};

impl Form {
    pub fn offer_in_short_form(&self, action: Action, going_ahead: &str) -> Offer {
        match action {
            Action::Begin => Offer::called(going_ahead),
            Action::Accept if self.is_typing_number() => Offer::called(going_ahead),
            Action::Undo | Action::Redo => Offer::No,
            Action::Back => Offer::called("cancel"),
            _ => self.offer(action).unwrap_or(Offer::Yes),
        }
    }

    /// `None` when the user goes ahead.
    pub fn fill_in<T: Clone + PartialEq>(&mut self, cue: Cue, rows: &Rows<T>, value: &mut T) -> Option<Flow> {
        let was_typing = self.is_typing_number();
        let formed = self.handle(cue, rows, value, false);
        let flow = formed.flow(cue);
        if let Formed::Changed(next, _) = formed {
            *value = next;
        }
        let typed_and_done = was_typing && !self.is_editing() && cue == Cue::Do(Action::Accept);
        (cue != Cue::Do(Action::Begin) && !typed_and_done).then_some(flow)
    }

    pub fn view_short<T>(&self, canvas: &mut Canvas, area: Rect, title: &str, rows: &Rows<T>) {
        self.view_in_popup(canvas, area, title, rows, (50, rows.list.len()), 8);
    }
}
