//! A pasted character as a sheet that can be corrected before it is kept. What was not found comes first.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::paste::Paste;
use super::sheet_rows::{self, SheetRows};
use crate::library::import::remarks::Remarks;
use crate::library::import::sheet::{Missing, PastedSheet};
use crate::report::format::text::Tone;
use crate::report::reading;
use crate::rules::consequence::save::SaveKind;
use crate::rules::core::limits::{MAX_SMALL, MAX_XP};
use crate::rules::core::skill::Ability;
use crate::rules::core::words::Word;
use crate::rules::party::character::Character;
use crate::tui::keys;
use crate::tui::keys::Keymap;
use crate::tui::state::context::Context;
use crate::tui::state::effect::{Effect, FollowUp, Highlight};
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::screen::Screen;
use crate::tui::widgets::form::{Form, FormEvent};
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::rows::Rows;
use crate::tui::widgets::surface::Surface;

/// The sheet as it stands, and what the paste didn't give.
pub(super) struct SheetPreview {
    paste: Paste,
    sheet: PastedSheet,
    /// These stay at the top once they are filled in, so that no row moves.
    unfound: Vec<Missing>,
    guesses: Vec<String>,
    form: Form,
}

fn row<'a>(rows: &mut SheetRows<'a>, part: Missing, now: &Character, cx: &'a Context) {
    match part {
        Missing::Name => drop(rows.required("Name", |c| &mut c.name)),
        Missing::Level => drop(rows.number("Level", 1..=MAX_SMALL, |c| &mut c.level)),
        Missing::HitPoints => sheet_rows::hit_points(rows, now),
        Missing::Save(kind) => sheet_rows::save(rows, now, kind),
        Missing::Score(ability) => sheet_rows::score(rows, ability),
        Missing::Skills => sheet_rows::skill_adder(rows, cx),
    }
}

impl SheetPreview {
    pub fn new(cx: &Context, paste: Paste, sheet: PastedSheet, remarks: Remarks) -> Self {
        // For someone already in the party, their own sheet supplies what is missing.
        let unfound = if cx.party.named(&sheet.character.name).is_some() {
            Vec::new()
        } else {
            sheet.missing.clone()
        };
        let told = sheet.guesses();
        let guesses = remarks
            .guessed
            .into_iter()
            .filter(|guess| !told.contains(guess))
            .collect();
        let mut form = Form::default();
        form.cursor.at = usize::from(!unfound.is_empty());
        Self {
            paste,
            sheet,
            unfound,
            guesses,
            form,
        }
    }

    fn rows<'a>(&self, cx: &'a Context) -> SheetRows<'a> {
        let now = &self.sheet.character;
        let mut rows = Rows::of(now);
        if !self.unfound.is_empty() {
            rows.heading("Not found in the paste");
        }
        for &part in &self.unfound {
            row(&mut rows, part, now, cx);
            if let Some(row) = rows.list.last_mut()
                && self.sheet.missing.contains(&part)
            {
                row.value = "?".into();
                row.help(
                    PastedSheet {
                        missing: vec![part],
                        ..PastedSheet::default()
                    }
                    .guesses()
                    .concat()
                        + if matches!(part, Missing::Name | Missing::Skills) {
                            " Press Enter to type it in, or leave it."
                        } else {
                            " Type it in, or leave it."
                        },
                );
            }
        }
        let known = cx.party.named(&now.name).is_some();
        let keep = rows
            .button(
                if known {
                    "Bring their sheet up to date"
                } else {
                    "Add them to the party"
                },
                Action::Begin,
            )
            .help("Nothing is saved yet. Any row can be changed first.");
        for note in if known {
            reading::changes(&self.sheet, cx.party)
        } else {
            self.guesses.clone()
        } {
            keep.note(Tone::Quiet, note);
        }
        let found = |rows: &mut SheetRows<'a>, parts: Vec<Missing>| {
            parts
                .into_iter()
                .filter(|part| !self.unfound.contains(part))
                .for_each(|part| row(rows, part, now, cx))
        };
        found(
            &mut rows,
            [Missing::Name, Missing::Level, Missing::HitPoints]
                .into_iter()
                .chain(SaveKind::ALL.iter().copied().map(Missing::Save))
                .collect(),
        );
        rows.heading("Skills");
        now.skills
            .keys()
            .for_each(|skill| sheet_rows::skill_row(&mut rows, now, skill));
        found(&mut rows, vec![Missing::Skills]);
        rows.heading("Abilities");
        found(
            &mut rows,
            Ability::ALL.iter().copied().map(Missing::Score).collect(),
        );
        rows.word("Key ability", |c| &mut c.casting_ability)
            .shown(now.casting_ability.label());
        rows.number("Caster level", 0..=MAX_SMALL, |c| &mut c.caster_level);
        rows.maybe("XP", now.xp, (0..=MAX_XP, 0, "not counted"), |c, xp| {
            c.xp = xp
        });
        rows.words("Feats", |c| &mut c.feats);
        rows.tick("NPC", |c| &mut c.npc);
        rows
    }

    fn keep(&self, cx: &Context) -> Effect {
        let own = &self.sheet.character.name;
        let name = cx.party.named(own).map_or(own, |sheet| &sheet.name);
        let said = FollowUp::Say(format!(
            "{name} is in the party. Paste the next, if there is one."
        ));
        Effect::all([
            Effect::Go(Screen::Party),
            Effect::Highlight(Highlight::Character(name.clone())),
            cx.edit_party("paste", said, |party| self.sheet.enter(party)),
            self.paste.next(),
        ])
    }
}

impl Pane for SheetPreview {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        keys::for_form(&self.form, &[], &[&keys::PASTED_SHEET])
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        if action == Action::Accept
            && !self.form.is_editing()
            && self.form.cursor.at == self.unfound.len() + usize::from(!self.unfound.is_empty())
        {
            return Availability::called("keep it");
        }
        self.form.availability(action).unwrap_or(Availability::Yes)
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        let (rows, was_editing) = (self.rows(cx), self.form.is_editing());
        let unfound = self
            .form
            .at(&rows)
            .checked_sub(1)
            .and_then(|at| self.unfound.get(at))
            .copied();
        let event = self
            .form
            .handle(intent, &rows, &self.sheet.character, false);
        let is_typed_in =
            was_editing && !self.form.is_editing() && intent != Intent::Do(Action::Back);
        if is_typed_in || matches!(event, FormEvent::Changed(..)) {
            self.sheet.missing.retain(|part| Some(*part) != unfound);
        }
        match event {
            FormEvent::Changed(next, _) => self.sheet.character = next,
            FormEvent::Pressed(_) => return Reply::Close(self.keep(cx)),
            FormEvent::Ignored if intent == Intent::Do(Action::Back) => {
                return Reply::Close(self.paste.next());
            }
            _ => {}
        }
        if intent == Intent::Do(Action::Save) && !self.form.is_editing() {
            return Reply::Close(self.keep(cx));
        }
        // Each answer leads on to the next thing that is missing, and the last to the row that keeps it.
        if is_typed_in && unfound.is_some() && intent == Intent::Do(Action::Accept) {
            self.form.cursor.at += 1;
        }
        Reply::HANDLED
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let (inside, rows) = (self.paste.view(surface, area), self.rows(cx));
        self.form
            .view(surface, inside, &rows, 22, |_| Line::default());
        self.form.view_editor(surface, area, &rows);
    }
}
