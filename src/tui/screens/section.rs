//! The rows that open over the designer or the circle. Each change is made as it is typed.

use ratatui::layout::Rect;

use super::alternatives::PricedForm;
use super::design_form::act_on_design;
use super::{circle, design, headline};
use crate::rules::core::words::{listing, only_if};
use crate::tui::keys::{self, DIALOG, Keymap, SECTION};
use crate::tui::state::context::Context;
use crate::tui::state::effect::Effect;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::priced::PricedDesign;
use crate::tui::widgets::form::{Form, FormEvent};
use crate::tui::widgets::input::{Action, Availability, Intent, Section};
use crate::tui::widgets::surface::Surface;
use crate::tui::widgets::wording::worded;

/// One section of the design at hand.
pub struct SectionForm {
    section: Section,
    form: Form,
}

impl SectionForm {
    pub fn new(section: Section) -> Self {
        Self {
            section,
            form: Form::default(),
        }
    }

    fn priced_form<'a>(&self, cx: &'a Context<'a>) -> (&'static str, PricedForm<'a>) {
        let designing = |rows_of| PricedForm {
            cx,
            rows_of,
            finish: PricedDesign::for_designing,
        };
        let casting = |rows_of| PricedForm {
            cx,
            rows_of,
            finish: |priced, _| priced,
        };
        match self.section {
            Section::Skills => ("Skills", designing(design::rows::skills)),
            Section::Helpers => ("{Helper}s", designing(design::rows::helpers)),
            Section::Words => ("Name, {spell} and words", designing(design::rows::words)),
            Section::Outcomes => ("Success and {backlash}", designing(design::rows::outcomes)),
            Section::Rulings => ("Rulings and rarer tolls", designing(design::rows::rulings)),
            Section::Targets => ("Targets", casting(circle::targets::rows)),
            Section::ThisCasting => ("This {casting}", casting(circle::rows::this_casting)),
        }
    }
}

impl Pane for SectionForm {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        keys::for_form(&self.form, &[], &[&SECTION, &DIALOG])
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        self.form.availability_until_done(action)
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        let Some(shown) = cx
            .design
            .and_then(|open| self.priced_form(cx).1.show(open.draft.copy.clone()))
        else {
            return Reply::CLOSE;
        };
        let was_editing = self.form.is_editing();
        let change = match self
            .form
            .handle(intent, &shown.rows, &shown.copy, cx.is_secret())
        {
            FormEvent::Changed(next, what) => {
                // The cursor goes to a new adjustment's amount, ready for its number.
                self.form.cursor.at += usize::from(
                    was_editing
                        && next.design.adjustments.len() > shown.copy.design.adjustments.len(),
                );
                Effect::set_design(&what, next)
            }
            FormEvent::Pressed(action) => return act_on_design(cx, action),
            _ if intent == Intent::Do(Action::Save) => Effect::None,
            event => return Reply::to_form(&event, intent),
        };
        if intent == Intent::Do(Action::Save) && !self.form.is_editing() {
            return Reply::Close(Effect::all([change, Effect::SaveAll]));
        }
        Reply::Stay(change)
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let (title, priced_form) = self.priced_form(cx);
        let Some(shown) = priced_form.as_typed(&self.form) else {
            return;
        };
        let title = listing(
            [
                worded(title, shown.priced.ritual.system()),
                only_if(!cx.is_secret(), headline::figures(&shown.priced)),
            ],
            " · ",
        );
        let height = shown
            .rows
            .list
            .iter()
            .map(|row| 1 + row.notes.len())
            .sum::<usize>();
        let inside = surface.popup(area, 68, height, &title);
        self.form.view(surface, inside, &shown.rows, 16, |row| {
            priced_form.price_of(&shown, row)
        });
        self.form.view_editor(surface, area, &shown.rows);
    }
}
