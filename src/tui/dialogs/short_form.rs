//! Forms in dialogs: short ones, where Enter goes ahead from any row, and those that save as they go.

use ratatui::layout::Rect;

use crate::tui::state::pane::Reply;
use crate::tui::widgets::form::{Form, FormEvent};
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::rows::Rows;
use crate::tui::widgets::surface::Surface;

impl Form {
    /// For a form whose every change is made at once, so that Esc has nothing to cancel.
    pub fn availability_until_done(&self, action: Action) -> Availability {
        let usual = if action == Action::Back {
            Availability::called("done")
        } else {
            Availability::Yes
        };
        self.availability(action).unwrap_or(usual)
    }
    pub fn availability_in_short_form(&self, action: Action, going_ahead: &str) -> Availability {
        match action {
            Action::Begin => Availability::called(going_ahead),

            Action::Undo | Action::Redo => Availability::No,
            Action::Back => Availability::called("cancel"),
            _ => self.availability(action).unwrap_or(Availability::Yes),
        }
    }

    /// `None` when the user goes ahead.
    pub fn fill_in<T: Clone + PartialEq>(
        &mut self,
        intent: Intent,
        rows: &Rows<T>,
        value: &mut T,
    ) -> Option<Reply> {
        let event = self.handle(intent, rows, value, false);
        let reply = Reply::to_form(&event, intent);
        if let FormEvent::Changed(next, _) = event {
            *value = next;
        }

        if intent == Intent::Do(Action::Begin) {
            None
        } else {
            Some(reply)
        }
    }

    pub fn view_short<T>(&self, surface: &mut Surface, area: Rect, title: &str, rows: &Rows<T>) {
        self.view_in_popup(surface, area, title, rows, (50, rows.list.len()), 8);
    }
}
