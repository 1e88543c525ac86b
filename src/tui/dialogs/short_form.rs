//! Forms in dialogs: short ones, where Enter goes ahead from any row, and those that save as they go.

use ratatui::layout::Rect;

use crate::tui::state::pane::Reply;
use crate::tui::widgets::canvas::Canvas;
use crate::tui::widgets::form::{Form, FormEvent};
use crate::tui::widgets::input::{Action, Intent, Offer};
use crate::tui::widgets::rows::Rows;

impl Form {
    /// For a form whose every change is made at once, so that Esc has nothing to cancel.
    pub fn offer_until_done(&self, action: Action) -> Offer {
        let usual = if action == Action::Back {
            Offer::called("done")
        } else {
            Offer::Yes
        };
        self.offer(action).unwrap_or(usual)
    }
    pub fn offer_in_short_form(&self, action: Action, going_ahead: &str) -> Offer {
        match action {
            Action::Begin => Offer::called(going_ahead),

            Action::Undo | Action::Redo => Offer::No,
            Action::Back => Offer::called("cancel"),
            _ => self.offer(action).unwrap_or(Offer::Yes),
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

    pub fn view_short<T>(&self, canvas: &mut Canvas, area: Rect, title: &str, rows: &Rows<T>) {
        self.view_in_popup(canvas, area, title, rows, (50, rows.list.len()), 8);
    }
}
