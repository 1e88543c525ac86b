//! The designer: every priced line of a design on one screen, under its DC and its odds.

pub mod casting_rows;
pub mod effect_rows;
mod groups;
mod modifier_rows;
mod printed_rows;
pub mod rows;
pub mod toll_rows;
mod word_rows;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::alternatives::PricedForm;
use crate::library::DesignSource;
use crate::library::drafts::WorkingCopy;
use crate::report::format::text::{Tone, cut};
use crate::rules::core::words::{listing, only_if, signed};
use crate::rules::systems::profile::Part;
use crate::tui::keys::{self, DESIGN, EVERYWHERE, Keymap};
use crate::tui::screens::design_form::{
    DesignForm, act_on_design, availability_on_design, nothing_open,
};
use crate::tui::screens::headline::{self, Headline};
use crate::tui::state::context::Context;
use crate::tui::state::effect::Effect;
use crate::tui::state::model::Model;
use crate::tui::state::open_design::OpenDesign;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::priced::PricedDesign;
use crate::tui::widgets::form::FormEvent;
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::rows::Rows;
use crate::tui::widgets::surface::{Surface, padded};

/// The designer's own state.
#[derive(Default)]
pub struct DesignScreen {
    pub form: DesignForm,
}

impl Pane for DesignScreen {
    fn keymaps(&self, cx: &Context) -> Vec<&'static Keymap> {
        if cx.design.is_none() {
            return vec![&EVERYWHERE];
        }
        keys::for_form(&self.form.rows, &[], &[&DESIGN, &EVERYWHERE])
    }

    fn refresh(&mut self, model: &Model) {
        self.form.follow(&model.designs);
    }

    fn availability(&self, cx: &Context, action: Action) -> Availability {
        let Some(open) = cx.design else {
            return Availability::Yes;
        };
        self.form
            .rows
            .availability(action)
            .unwrap_or_else(|| match action {
                Action::Save if !open.is_unsaved() => Availability::Quiet,
                Action::NextSection => Availability::called("next box"),
                _ => availability_on_design(cx, open, action),
            })
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        let Some(shown) = cx
            .design
            .and_then(|open| priced_form(cx).show(open.draft.copy.clone()))
        else {
            return Reply::Pass;
        };
        let form = &mut self.form.rows;
        let change = match (
            form.handle(intent, &shown.rows, &shown.copy, cx.is_secret()),
            intent,
        ) {
            (FormEvent::Changed(next, what), _) => Effect::set_design(&what, next),
            (FormEvent::Pressed(action), _) | (FormEvent::Ignored, Intent::Do(action)) => {
                return act_on_design(cx, action);
            }
            _ => Effect::None,
        };
        if intent == Intent::Do(Action::Save) && !form.is_editing() {
            return Reply::Stay(Effect::all([change, Effect::SaveAll]));
        }
        Reply::Stay(change)
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let (form, priced_form) = (&self.form.rows, priced_form(cx));
        let (Some(open), Some(shown)) = (cx.design, priced_form.as_typed(form)) else {
            return nothing_open(surface, area);
        };
        let groups = groups::Groups::of(&shown.rows);
        // A large terminal has room for the stat block too, beside the rest or under it.
        let [area, beside] = Layout::horizontal([
            Length(if area.width >= 130 { 90 } else { area.width }),
            Fill(1),
        ])
        .areas(area);
        // In a squeeze the rows keep their room, and the headline and the alternatives give way.
        let spare = area.height.saturating_sub(groups.height());
        let (top_rows, foot_rows) = (
            spare.min(headline::HEIGHT),
            u16::from(spare > headline::HEIGHT),
        );
        let [top, middle, foot, under] = Layout::vertical([
            Length(top_rows),
            Length(groups.height()),
            Length(foot_rows),
            Fill(1),
        ])
        .areas(area);
        surface.render(
            Headline {
                priced: &shown.priced,
                title: title(open),
                audience: cx.audience,
                // Only a GM needs to know what other parties could do with it.
                balance: match cx.party.season() {
                    Some(_) => String::new(),
                    None => crate::report::ritual::suggestions::balance(
                        &shown.priced.ritual,
                        cx.rules(),
                    ),
                },
            },
            top,
        );
        groups.view(surface, middle, form, &priced_form, &shown);
        surface.put(
            padded(foot),
            0,
            priced_form.alternatives(&shown, form.at(&shown.rows), foot.width.saturating_sub(2)),
        );
        let room = if beside.is_empty() { under } else { beside };
        if room.height >= 8 {
            surface.page_panel(
                room,
                "Stat block",
                &shown.priced.stat_block(cx.audience, cx.rules()),
            );
        }
        form.explain(surface, &shown.rows);
        if let Some((tone, note)) = shown
            .rows
            .list
            .get(form.at(&shown.rows))
            .and_then(|row| row.notes.iter().find(|note| note.0 != Tone::Quiet))
        {
            surface.hint = Some((*tone, note.clone()));
        }
        if let Some(by) = super::design_form::dcs_to_move(cx, open) {
            surface.hint = Some((
                Tone::Warning,
                format!(
                    "By the book's tables, your changes move the DCs by {}. Press = to move them.",
                    signed(by)
                ),
            ));
        }
        form.view_editor(surface, area, &shown.rows);
    }
}

fn priced_form<'a>(cx: &'a Context<'a>) -> PricedForm<'a> {
    PricedForm {
        cx,
        rows_of: rows::main,
        finish: PricedDesign::for_designing,
    }
}

/// "Raise Dead · level 5 conjuration · ritual · unsaved".
fn title(open: &OpenDesign) -> String {
    let (ritual, system) = (&open.ritual, open.ritual.system());
    let state = match open.draft.source {
        _ if open.is_unsaved() => "unsaved",
        DesignSource::Starter => "starter",
        _ => "",
    };
    let spell = if ritual.spell_name() == ritual.name() {
        only_if(system.has(Part::Spell), ritual.spell.plain_school())
    } else {
        cut(ritual.spell_name(), 22)
    };
    listing(
        [&cut(ritual.name(), 28), &spell, system.terms().noun, state],
        " · ",
    )
}

pub type DesignRows<'a> = Rows<'a, WorkingCopy>;
