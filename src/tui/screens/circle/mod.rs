//! The Circle screen: who leads, who helps, and the go-ahead.

pub mod rows;

use ratatui::layout::Rect;

use super::cast;
use super::design::{act_on_work, block, nothing_open, offer_on_work};
use super::outlook::{Outlook, Stress};
use super::what_if::WhatIf;
use crate::rules::circle::Lead;
use crate::rules::series::Until;
use crate::tui::app::App;
use crate::tui::dialogs::sheet;
use crate::tui::history::Way;
use crate::tui::keys::{Action, CIRCLE, CONFIRM, EVERYWHERE, Keymap, worded};
use crate::tui::pane::{Cue, Flow, Offer, Pane};
use crate::tui::widgets::canvas::{Canvas, beside};
use crate::tui::widgets::form::Formed;

/// There is always a leader here, if only a nameless one.
pub fn enter(app: &mut App) {
    let bonus = app.settings.bonus.unwrap_or(rows::USUAL_BONUS);
    if let Some(work) = app.works.last_mut() {
        work.draft.sketch.muster.lineup.leader.get_or_insert(Lead::Nameless(bonus));
    }
}

fn begin(app: &mut App, series: Option<Until>) {
    enter(app);
    if let Some(work) = app.works.last() {
        cast::ask_to_begin(app, work.ritual.clone(), work.draft.sketch.muster.clone(), series, false);
    }
}

pub struct CircleScreen;

impl Pane for CircleScreen {
    fn keymaps(&self, app: &App) -> Vec<&'static Keymap> {
        let Some(form) = app.works.last().map(|work| &work.circle_form) else { return vec![&EVERYWHERE] };
        form.keymaps(&[&CONFIRM], &[&CIRCLE, &EVERYWHERE])
    }

    fn offer(&self, app: &App, action: Action) -> Offer {
        let Some(work) = app.works.last() else { return Offer::Yes };
        match action {
            Action::Begin => Offer::called("begin"),
            Action::Accept if work.circle_form.is_typing_number() => Offer::called("begin"),
            Action::Series => Offer::when(work.draft.sketch.muster.on_clock.is_none()),
            Action::Sheet => Offer::when(!app.library.party.characters.is_empty()),
            _ => work.circle_form.offer(action).unwrap_or_else(|| offer_on_work(app, work, action)),
        }
    }

    fn handle(&mut self, app: &mut App, cue: Cue) -> Flow {
        let Some(work) = app.works.last_mut() else { return Flow::Pass };
        let was_typing = work.circle_form.is_typing_number();
        let appraisal = work.appraise(&app.library);
        let (formed, highlighted) = {
            let rows = rows::all(&work.draft.sketch, &appraisal, &app.library);
            let label = rows.list.get(work.circle_form.at(&rows)).map(|row| row.label.clone());
            (work.circle_form.handle(cue, &rows, &work.draft.sketch, app.settings.secret), label)
        };
        // A bonus and Enter is all that it takes to begin.
        let typed_and_done = was_typing && !work.circle_form.is_editing() && cue == Cue::Do(Action::Accept);
        let leader = appraisal.circle.leader_sheet().map(|leader| leader.name.clone());
        let ritual = appraisal.ritual;
        match (formed, cue) {
            (Formed::Changed(sketch, what), _) => app.set_sketch(&what, Way::Do, sketch),
            (Formed::Ignored, Cue::Do(Action::Begin)) => begin(app, None),
            (Formed::Ignored, Cue::Do(Action::Series)) => {
                cast::ask_how_often(app, |app, until| begin(app, Some(until)))
            }
            (Formed::Ignored, Cue::Do(Action::New)) => sheet::ask_name(app, Some(ritual)),
            (Formed::Ignored, Cue::Do(Action::Sheet)) => {
                match highlighted.filter(|label| app.library.party.named(label).is_some()).or(leader) {
                    Some(who) => app.open(sheet::Sheet::new(&who, Some(ritual))),
                    None => app.say("Highlight a character first. A nameless leader has no sheet."),
                }
            }
            (Formed::Ignored, Cue::Do(action)) => return act_on_work(app, action),
            _ => {}
        }
        if typed_and_done {
            begin(app, None);
        }
        Flow::Done
    }

    fn view(&self, app: &App, canvas: &mut Canvas, area: Rect) {
        let Some(work) = app.works.last() else { return nothing_open(canvas, area) };
        let form = &work.circle_form;
        let (sketch, appraisal, rows) = work.as_typed(form, &app.library, rows::all);
        let (left, rest) = beside(area, if area.width < 120 { area.width * 5 / 8 } else { 62 });
        let inside =
            canvas.panel(left, &format!("{} {}", worded("{Circle} for", app.system()), work.ritual.name()));
        WhatIf::new(&sketch, &appraisal, app).view(canvas, inside, form, &rows, 8);
        let (middle, right) = beside(rest, if rest.width < 80 { rest.width } else { 44 });
        let (audience, lore) = (app.audience(), app.lore());
        Outlook { appraisal: &appraisal, audience, lore, stress: Stress::Circle }.view(canvas, middle);
        if !right.is_empty() {
            canvas.page_panel(right, "Stat block", &block(app, &appraisal));
        }
        form.view_editor(canvas, area, &rows);
    }
}
