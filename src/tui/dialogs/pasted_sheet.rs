//! A pasted character as a sheet that can be corrected before it is kept. What is not sure comes first.

use std::collections::{BTreeSet, HashMap};

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::paste::Paste;
use super::sheet_rows::{self, SheetRows};
use crate::library::import::sheet::PastedSheet;
use crate::library::import::sheet::clue::Key;
use crate::report::format::text::{Tone, cut};
use crate::report::reading;
use crate::rules::core::limits::{MAX_SMALL, MAX_XP};
use crate::rules::core::words::{listing, only_if};
use crate::rules::party::character::Character;
use crate::tui::keys::{self, Keymap};
use crate::tui::state::context::Context;
use crate::tui::state::effect::{Effect, FollowUp, Highlight};
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::screen::Screen;
use crate::tui::widgets::form::{Form, FormEvent};
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::row::Row;
use crate::tui::widgets::rows::Rows;
use crate::tui::widgets::surface::{QUIET, Surface};

/// The sheet as it stands, beside the words that it was read from.
pub(super) struct SheetPreview {
    paste: Paste,
    sheet: PastedSheet,
    /// These stay at the top once they are settled, so that no row moves.
    unsure: Vec<Key>,
    form: Form,
}

fn row<'a>(rows: &mut SheetRows<'a>, key: &Key, now: &Character, cx: &'a Context) {
    match key {
        Key::Name => _ = rows.required("Name", |c| &mut c.name),
        Key::Level => _ = rows.number("Level", 1..=MAX_SMALL, |c| &mut c.level),
        Key::HitPoints => sheet_rows::hit_points(rows, now),
        Key::Save(kind) => sheet_rows::save(rows, now, *kind),
        Key::Score(ability) => sheet_rows::score(rows, *ability),
        Key::Skill(skill) => sheet_rows::skill_row(rows, now, skill),
        Key::Skills => sheet_rows::skill_adder(rows, cx),
        Key::CasterLevel => {
            _ = rows.number("Caster level", 0..=MAX_SMALL, |c| &mut c.caster_level);
        }
        Key::Xp => drop(
            rows.maybe("XP", now.xp, (0..=MAX_XP, 0, "not counted"), |c, xp| {
                c.xp = xp
            }),
        ),
    }
}

impl SheetPreview {
    pub fn new(cx: &Context, paste: Paste, sheet: PastedSheet) -> Self {
        // Someone's own sheet supplies what is missing, and many do without XP or a caster level.
        let needs_it = |key: &Key| {
            sheet.has(key)
                || (sheet.owner(cx.party).is_none() && !matches!(key, Key::Xp | Key::CasterLevel))
        };
        let unsure: Vec<Key> = sheet
            .found
            .iter()
            .filter(|(key, found)| found.doubt.is_some() && needs_it(key))
            .map(|own| own.0.clone())
            .collect();
        let mut form = Form::default();
        form.cursor.at = usize::from(!unsure.is_empty());
        Self {
            paste,
            sheet,
            unsure,
            form,
        }
    }

    /// The unsure value that is highlighted.
    fn highlighted(&self) -> Option<&Key> {
        self.unsure.get(self.form.cursor.at.saturating_sub(1))
    }

    /// The rows, and by each row's label the words that it was read from.
    fn rows<'a>(&self, cx: &'a Context) -> (SheetRows<'a>, HashMap<String, &str>) {
        let now = &self.sheet.character;
        let (mut rows, mut sources) = (Rows::of(now), HashMap::new());
        let mut add = |rows: &mut SheetRows<'a>, key: &Key| {
            row(rows, key, now, cx);
            let Some(row) = rows.list.last_mut() else {
                return;
            };
            let first = self
                .sheet
                .found
                .get(key)
                .and_then(|found| found.candidates.first());
            sources.extend(first.map(|own| (row.label.clone(), own.words.as_str())));
            if self.unsure.contains(key)
                && let Some(doubt) = self.sheet.doubt_of(key)
            {
                row.value = listing([only_if(first.is_some(), &row.value), "?".into()], " ");
                row.help(doubt);
            }
        };
        if !self.unsure.is_empty() {
            rows.heading("Not found, or not sure");
        }
        self.unsure.iter().for_each(|key| add(&mut rows, key));
        let owner = self.sheet.owner(cx.party);
        let label = owner.map_or("Add them to the party".into(), |sheet| {
            format!("Bring {}'s sheet up to date", sheet.name)
        });
        let keep = rows
            .button(&label, Action::Begin)
            .help("Nothing is saved yet. Any row can be changed first.");
        for note in reading::changes(&self.sheet, cx.party) {
            keep.note(Tone::Quiet, note);
        }
        let keys: BTreeSet<Key> = PastedSheet::blank()
            .found
            .into_keys()
            .chain(now.skills.keys().cloned().map(Key::Skill))
            .collect();
        keys.iter()
            .filter(|key| !self.unsure.contains(key))
            .for_each(|key| add(&mut rows, key));
        rows.word("Casting ability", |c| &mut c.casting_ability)
            .shown(now.casting_ability.label());
        rows.words("Feats", |c| &mut c.feats);
        rows.words("Spells known", |c| &mut c.spells);
        rows.tick("NPC", |c| &mut c.npc);
        (rows, sources)
    }

    fn keep(&self, cx: &Context) -> Effect {
        let name = self.sheet.name_in(cx.party);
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
        if action == Action::Redraw {
            return Availability::when(
                self.highlighted()
                    .is_some_and(|key| self.sheet.found[key].candidates.len() > 1),
            );
        }
        if action == Action::Accept
            && !self.form.is_editing()
            && self.form.cursor.at == self.unsure.len() + usize::from(!self.unsure.is_empty())
        {
            return Availability::called("keep it");
        }
        self.form.availability(action).unwrap_or(Availability::Yes)
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        let (rows, was_editing) = (self.rows(cx).0, self.form.is_editing());
        let unsure = self.highlighted().cloned();
        if let (Intent::Do(Action::Redraw), Some(key)) = (intent, &unsure) {
            self.sheet.try_another(key);
        }
        let event = self
            .form
            .handle(intent, &rows, &self.sheet.character, false);
        let is_typed_in =
            was_editing && !self.form.is_editing() && intent != Intent::Do(Action::Back);
        if (is_typed_in || matches!(event, FormEvent::Changed(..)))
            && let Some(found) = unsure
                .as_ref()
                .and_then(|key| self.sheet.found.get_mut(key))
        {
            found.doubt = None;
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
        if is_typed_in && unsure.is_some() && intent == Intent::Do(Action::Accept) {
            self.form.cursor.at += 1;
        }
        Reply::HANDLED
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let (inside, (rows, sources)) = (self.paste.view(surface, area), self.rows(cx));
        let room = usize::from(inside.width).saturating_sub(29);
        let source = |row: &Row<Character>| {
            let words = sources
                .get(&row.label)
                .filter(|words| **words != row.value)
                .map(|words| cut(words, room));
            Span::styled(words.unwrap_or_default(), QUIET).into()
        };
        self.form.view(surface, inside, &rows, 15, source);
        self.form.view_editor(surface, area, &rows);
    }
}
