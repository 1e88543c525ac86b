//! Changes the circle of a casting that is under way.

use ratatui::layout::Rect;

use crate::report::{Block, Page, only_if};
use crate::rules::casting::{Casting, Progress};

use crate::tui::app::App;
use crate::tui::keys::{Action, CONFIRM, DIALOG, Keymap};
use crate::tui::pane::{Cue, Flow, Offer, Pane};
use crate::tui::screens::cast;
use crate::tui::screens::circle::rows;
use crate::tui::screens::what_if::WhatIf;
use crate::tui::widgets::canvas::{Canvas, above, lines_of, padded};
use crate::tui::widgets::form::Form;
use crate::tui::work::{Muster, Sketch};

pub struct Regroup {
    form: Form,
    sketch: Sketch,
}

impl Regroup {
    pub fn new(casting: &Casting, progress: &Progress) -> Self {
        let muster = Muster::of(progress);
        Self { form: Form::default(), sketch: Sketch { design: casting.design.clone(), muster } }
    }
}

impl Pane for Regroup {
    fn keymaps(&self, _: &App) -> Vec<&'static Keymap> {
        self.form.keymaps(&[&CONFIRM], &[&DIALOG])
    }

    fn offer(&self, _: &App, action: Action) -> Offer {
        self.form.offer_in_short_form(action, "carry on")
    }

    fn handle(&mut self, app: &mut App, cue: Cue) -> Flow {
        let Some(appraisal) = self.sketch.appraise(&app.library) else { return Flow::Close };
        let flow =
            self.form.fill_in(cue, &rows::members(&self.sketch, &appraisal, &app.library), &mut self.sketch);
        self.sketch.muster.lineup.keep_present(&app.library.party);
        flow.unwrap_or_else(|| {
            cast::play(app, "regroup", |play, party| play.regroup(&self.sketch.muster.lineup, party));
            Flow::Close
        })
    }

    fn view(&self, app: &App, canvas: &mut Canvas, area: Rect) {
        let Some(appraisal) = self.sketch.appraise(&app.library) else { return };
        let (rows, price) =
            (rows::members(&self.sketch, &appraisal, &app.library), &appraisal.assessment.price);
        let mut page =
            Page(vec![Block::Aside("Everyone who took part pays. The odds here are from the start.".into())]);
        page.0.extend(appraisal.assessment.findings.problem_messages().into_iter().map(Block::Problem));
        let notes = lines_of(&page, 64);
        let dc = only_if(
            app.audience().sees_dc(),
            format!(" · DC {} from the next check", price.ledger().total()),
        );
        let height = rows.list.iter().map(|row| 1 + row.notes.len()).sum::<usize>() + notes.len();
        let inside = canvas.popup(area, 66, height, &format!("Regroup{dc}"));
        let (top, list) = above(inside, notes.len().min(5) as u16);
        canvas.lines(padded(top), notes);
        WhatIf::new(&self.sketch, &appraisal, app).view(canvas, list, &self.form, &rows, 10);
        self.form.view_editor(canvas, area, &rows);
    }
}
