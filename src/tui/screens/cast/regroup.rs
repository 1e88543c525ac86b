//! Changes the circle of a casting that is under way.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use crate::library::drafts::WorkingCopy;
use crate::report::format::{Page, Piece};
use crate::rules::casting::Move;
use crate::rules::core::words::only_if;
use crate::tui::keys::{self, CONFIRM, DIALOG, Keymap};
use crate::tui::screens::circle::rows;
use crate::tui::state::context::Context;
use crate::tui::state::effect::Effect;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::priced::PricedDesign;
use crate::tui::widgets::form::Form;
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::surface::{Surface, lines_of, padded};

/// The circle's rows, over a casting that is under way.
pub struct Regroup {
    form: Form,
    copy: WorkingCopy,
}

impl Regroup {
    pub fn new(copy: WorkingCopy) -> Self {
        Self {
            form: Form::default(),
            copy,
        }
    }
}

impl Pane for Regroup {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        keys::for_form(&self.form, &[&CONFIRM], &[&DIALOG])
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        self.form.availability_in_short_form(action, "carry on")
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        let Some(priced) = PricedDesign::of_copy(&self.copy, cx) else {
            return Reply::CLOSE;
        };
        let flow = self.form.fill_in(
            intent,
            &rows::members(&self.copy, &priced, cx),
            &mut self.copy,
        );
        self.copy.setup.lineup.keep_present(cx.party);
        flow.unwrap_or_else(|| {
            Reply::Close(Effect::play(
                "regroup",
                Move::Regroup(Box::new(self.copy.setup.lineup.clone())),
            ))
        })
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let Some(priced) = PricedDesign::of_copy(&self.copy, cx) else {
            return;
        };
        let (rows, price) = (
            rows::members(&self.copy, &priced, cx),
            &priced.assessment.price,
        );
        let mut page = Page(vec![Piece::Aside(
            "Everyone who took part pays. The odds here are from the start.".into(),
        )]);
        page.0.extend(
            priced
                .assessment
                .rule_notes
                .problem_messages()
                .into_iter()
                .map(Piece::Problem),
        );
        let notes = lines_of(&page, 64);
        let dc = only_if(
            cx.audience.sees_dc(),
            format!(" · DC {} from the next check", price.ledger().total()),
        );
        let height = rows
            .list
            .iter()
            .map(|row| 1 + row.notes.len())
            .sum::<usize>()
            + notes.len();
        let inside = surface.popup(area, 66, height, &format!("Regroup{dc}"));
        let [top, list] =
            Layout::vertical([Length(notes.len().min(5) as u16), Fill(1)]).areas(inside);
        surface.lines(padded(top), notes);
        self.form
            .view(surface, list, &rows, 10, |_| Line::default());
        self.form.view_editor(surface, area, &rows);
    }
}
