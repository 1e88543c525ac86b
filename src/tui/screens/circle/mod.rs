//! The Circle screen: who leads, who helps, and the go-ahead.

pub mod notes;
pub mod rows;
pub mod targets;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use super::alternatives::PricedForm;
use crate::report::gold;
use crate::rules::casting::series::Until;
use crate::rules::core::identity::Identified;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::character::Character;
use crate::rules::settlement::activity::Activity;
use crate::rules::settlement::by_hand::ByHand;
use crate::tui::keys::{self, CIRCLE, EVERYWHERE, Keymap};
use crate::tui::screens::alternatives::ShownDesign;
use crate::tui::screens::cast;
use crate::tui::screens::design_form::{
    DesignForm, act_on_design, availability_on_design, nothing_open,
};
use crate::tui::screens::headline::{self, Headline};
use crate::tui::state::context::Context;
use crate::tui::state::dialog::{Dialog, Menu};
use crate::tui::state::effect::{CastEffect, Effect, FollowUp};
use crate::tui::state::model::Model;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::question::{Question, Repeated};
use crate::tui::widgets::form::FormEvent;
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::surface::{Surface, padded};
use crate::tui::widgets::wording::worded;

fn begin(series: Option<Until>) -> Effect {
    Effect::Cast(CastEffect::AskToBegin(series))
}

/// The Circle screen's own state.
#[derive(Default)]
pub struct CircleScreen {
    pub form: DesignForm,
}

impl CircleScreen {
    pub fn open_on_the_first_row(&mut self) {
        self.form = DesignForm::default();
    }
}

fn priced_form<'a>(cx: &'a Context<'a>) -> PricedForm<'a> {
    PricedForm {
        cx,
        rows_of: rows::main,
        finish: |priced, _| priced,
    }
}

impl Pane for CircleScreen {
    fn keymaps(&self, cx: &Context) -> Vec<&'static Keymap> {
        if cx.design.is_none() {
            return vec![&EVERYWHERE];
        }
        keys::for_form(&self.form.rows, &[], &[&CIRCLE, &EVERYWHERE])
    }

    fn refresh(&mut self, model: &Model) {
        self.form.follow(&model.designs);
    }

    fn availability(&self, cx: &Context, action: Action) -> Availability {
        let Some(open) = cx.design else {
            return Availability::Yes;
        };
        match action {
            Action::Accept if self.form.rows.cursor.at == 0 => Availability::called("begin"),
            Action::Accept
                if self.form.rows.cursor.at == 1 && open.draft.copy.setup.on_clock.is_none() =>
            {
                Availability::called("begin")
            }
            Action::Series => Availability::when(open.draft.copy.setup.on_clock.is_none()),
            Action::Sheet => Availability::when(!cx.party.characters.is_empty()),
            _ => self
                .form
                .rows
                .availability(action)
                .unwrap_or_else(|| availability_on_design(cx, open, action)),
        }
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        let Some(ShownDesign { copy, priced, rows }) = cx
            .design
            .and_then(|open| priced_form(cx).show(open.draft.copy.clone()))
        else {
            return Reply::Pass;
        };
        let form = &mut self.form.rows;
        // A bonus and Enter, on the first row, is all that it takes to begin.
        let begins =
            form.is_editing() && form.at(&rows) == 0 && intent == Intent::Do(Action::Accept);
        let highlighted = rows
            .list
            .get(form.at(&rows))
            .and_then(|row| row.character.clone());
        let action = match (form.handle(intent, &rows, &copy, cx.is_secret()), intent) {
            (FormEvent::Changed(copy, _), _) if begins => {
                return Reply::Stay(Effect::all([
                    Effect::set_design("leader", copy),
                    begin(None),
                ]));
            }
            (FormEvent::Changed(copy, what), _) => {
                return Reply::Stay(Effect::set_design(&what, copy));
            }
            (FormEvent::Pressed(action), _) | (FormEvent::Ignored, Intent::Do(action)) => action,
            _ if begins && !form.is_editing() => Action::Cast,
            _ => return Reply::HANDLED,
        };
        Reply::Stay(match action {
            Action::Cast => begin(None),
            Action::UntilDawn => begin(Some(Until::Dawn)),
            Action::BuyFocus => ask_about_focus(cx, &priced.ritual),
            Action::Series => cast::ask_how_often(
                cx,
                &priced.ritual,
                &copy.setup.lineup,
                cx.clock(),
                Repeated::DesignAtHand,
            ),
            Action::NewCharacter => {
                Effect::ask(Question::CharacterName(Some(Box::new(priced.ritual))))
            }
            Action::Sheet => {
                match highlighted.or(priced.circle.leader_sheet().map(Character::id)) {
                    Some(who) => Effect::open(Dialog::Sheet(who, Some(priced.ritual))),
                    None => Effect::say("Highlight a character first. This leader has no sheet."),
                }
            }
            _ => return act_on_design(cx, action),
        })
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let (form, priced_form) = (&self.form.rows, priced_form(cx));
        let Some(shown) = priced_form.as_typed(form) else {
            return nothing_open(surface, area);
        };
        let [top, middle, foot] =
            Layout::vertical([Length(headline::HEIGHT), Fill(1), Length(1)]).areas(area);
        let [left, right] =
            Layout::horizontal([Length((area.width * 11 / 20).min(62)), Fill(1)]).areas(middle);
        surface.render(
            Headline {
                priced: &shown.priced,
                title: shown.priced.ritual.name().to_owned(),
                audience: cx.audience,
                balance: String::new(),
            },
            top,
        );
        surface.page_panel(right, "", &notes::page(&shown.priced, cx));
        let inside = surface.panel(left, &worded("{Circle}", shown.priced.ritual.system()));
        form.view(surface, inside, &shown.rows, 7, |_| Line::default());
        surface.put(
            padded(foot),
            0,
            priced_form.alternatives(&shown, form.at(&shown.rows), foot.width.saturating_sub(2)),
        );
        form.view_editor(surface, area, &shown.rows);
    }
}

fn ask_about_focus(cx: &Context, ritual: &Ritual) -> Effect {
    let (worth, purse) = (ritual.design.casting.focus_gp, cx.party.gp.unwrap_or(0));
    let gain = |paid| {
        cx.record(
            "focus",
            Activity::ByHand(ByHand::Focus {
                ritual: ritual.name().to_owned(),
                worth,
                paid,
            }),
            FollowUp::Say("The party has it now, and keeps it.".into()),
        )
    };
    let mut menu = Menu::ask(
        ritual.system().terms().focus,
        format!(
            "It costs {}, and the purse has {}.",
            gold(worth),
            gold(purse)
        ),
    );
    if purse >= worth {
        menu = menu.answer('b', "Buy it", gain(worth));
    }
    Effect::open(menu.answer('g', "They have one already, or are given one", gain(0)))
}
