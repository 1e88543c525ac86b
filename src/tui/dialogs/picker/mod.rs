//! Chooses the spell that a design begins from, or an effect or feat of the user's own.

mod view;

use ratatui::layout::Rect;

use crate::rules::core::name;
use crate::rules::core::words::Word;
use crate::rules::design::{SpellFacts, System};
use crate::rules::party::need::Need;
use crate::rules::solo::meeting;
use crate::rules::spell::{CLASSES, SCHOOLS, Spell};
use crate::rules::systems::profile::Part;
use crate::tui::dialogs::chosen_spell;
use crate::tui::keys::{Keymap, PICKER};
use crate::tui::state::context::Context;
use crate::tui::state::effect::Effect;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::question::{OwnEffect, Question};
use crate::tui::widgets::field::Field;
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::list::Cursor;
use crate::tui::widgets::row::next_stop;
use crate::tui::widgets::surface::Surface;

#[derive(Clone, Copy, PartialEq)]
enum Focus {
    Search,
    System,
    School,
    Class,
    Level,
}

#[derive(Clone)]
enum PickerRow {
    /// By its place in the catalogue.
    Spell(usize),
    OwnEffect,
    Feat,
}

const MOST_FOR_A_PHRASE: usize = 12;

/// The list of spells, with its search and filters.
pub struct Picker {
    /// Whether it is for the design at hand, and not a new one.
    replacing: bool,
    system: System,
    field: Field,
    focus: Focus,
    school: Option<&'static str>,
    class: Option<&'static str>,
    level: Option<i32>,
    /// The user's own pick among the highlighted spell's levels.
    own_level: Option<i32>,
    /// The need that its spells must be good for.
    need: Option<Need>,
    /// The names of those spells, the easiest first.
    suitable: Vec<String>,

    shown: Vec<PickerRow>,
    cursor: Cursor,
}

/// The next of `all` round a ring that starts with none.
fn turn<T: Copy + PartialEq>(now: Option<T>, all: &[T], by: i32) -> Option<T> {
    let at = all
        .iter()
        .position(|item| Some(*item) == now)
        .map_or(0, |at| at as i32 + 1);
    all.get(usize::try_from((at + by).rem_euclid(all.len() as i32 + 1) - 1).ok()?)
        .copied()
}

impl Picker {
    pub fn for_new(system: System, cx: &Context) -> Self {
        Self::blank(system).searched(cx)
    }

    pub fn for_need(need: &Need, cx: &Context) -> Self {
        let mut picker = Self::blank(System::default());
        picker.need = Some(need.clone());
        picker.suitable = meeting::easiest_first(need, cx.rules())
            .iter()
            .map(|spell| spell.name.clone())
            .collect();
        picker.searched(cx)
    }

    pub fn for_replacing(system: System, cx: &Context) -> Self {
        let mut picker = Self::blank(system);
        picker.replacing = true;
        picker.searched(cx)
    }

    fn blank(system: System) -> Self {
        Self {
            replacing: false,
            system,
            field: Field::default(),
            focus: Focus::Search,
            school: None,
            class: None,
            level: None,
            own_level: None,
            need: None,
            suitable: Vec::new(),
            shown: Vec::new(),
            cursor: Cursor::default(),
        }
    }

    fn searched(mut self, cx: &Context) -> Self {
        self.search(cx);
        self
    }

    fn search(&mut self, cx: &Context) {
        let (spells, query) = (cx.spells.all(), self.field.text().trim());
        let place = |spell: &Spell| self.suitable.iter().position(|name| *name == spell.name);
        let fits = |spell: &Spell| {
            let levels = self.class.map_or_else(
                || spell.level_choices(),
                |class| Vec::from_iter(spell.level_for(class)),
            );
            (self.need.is_none() || place(spell).is_some())
                && self
                    .school
                    .is_none_or(|school| name::same(&spell.plain_school(), school))
                && levels
                    .iter()
                    .any(|level| self.level.is_none_or(|wanted| wanted == *level))
        };
        let mut found = cx
            .search
            .find_spells(&cx.search.query(query))
            .unwrap_or_default();
        found.retain(|at| spells.get(*at).is_some_and(fits));
        if let Some(need) = &self.need {
            found.retain(|at| {
                need.is_a_puzzle()
                    || spells[*at]
                        .level_choices()
                        .iter()
                        .any(|level| *level >= need.level)
            });
            found.sort_by_key(|at| place(&spells[*at]));
        }
        // A whole phrase may well be an effect of the user's own, so that row stays in sight.
        if self.need.is_none() && query.split_whitespace().count() > 2 {
            found.truncate(MOST_FOR_A_PHRASE);
        }
        let found = found.into_iter().map(PickerRow::Spell);
        let own = [PickerRow::OwnEffect]
            .into_iter()
            .chain((!self.replacing).then_some(PickerRow::Feat));
        let unfiltered =
            query.is_empty() && (self.school, self.class, self.level) == (None, None, None);
        self.shown = match self.system {
            system if system.has(Part::Feat) => vec![PickerRow::Feat],
            _ if self.need.is_some() => found.collect(),
            _ if unfiltered => own.chain(found).collect(),
            _ => found.chain(own).collect(),
        };
        (self.cursor, self.own_level) = (Cursor::default(), None);
    }

    fn spell<'a>(&self, cx: &Context<'a>) -> Option<&'a Spell> {
        let PickerRow::Spell(at) = self.shown.get(self.cursor.at)? else {
            return None;
        };
        cx.spells.all().get(*at)
    }

    fn listed_level(&self, spell: &Spell) -> i32 {
        if let Some(need) = &self.need
            && spell.usual_level() < need.level
        {
            return spell
                .level_choices()
                .into_iter()
                .find(|level| *level >= need.level)
                .unwrap_or(need.level);
        }
        self.class
            .and_then(|class| spell.level_for(class))
            .or(self.level)
            .unwrap_or_else(|| spell.usual_level())
    }

    fn level_of(&self, spell: &Spell) -> i32 {
        self.own_level.unwrap_or_else(|| self.listed_level(spell))
    }

    fn step(&mut self, cx: &Context, by: i32) {
        match self.focus {
            Focus::Search => {
                let next = self
                    .spell(cx)
                    .and_then(|spell| next_stop(&spell.level_choices(), self.level_of(spell), by));
                self.own_level = next.or(self.own_level);
                return;
            }
            Focus::System => {
                self.system = System::ALL
                    [(self.system as i32 + by).rem_euclid(System::ALL.len() as i32) as usize]
            }
            Focus::School => self.school = turn(self.school, &SCHOOLS, by),
            Focus::Class => self.class = turn(self.class, &CLASSES, by),
            Focus::Level => self.level = turn(self.level, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9], by),
        }
        self.search(cx);
    }

    fn fields(&self) -> Vec<Focus> {
        let mut fields = vec![Focus::Search];
        if !self.replacing {
            fields.push(Focus::System);
        }
        if self.system.has(Part::Spell) {
            fields.extend([Focus::School, Focus::Class, Focus::Level]);
        }
        fields
    }

    fn accept(&self, cx: &Context) -> Effect {
        let (replacing, typed) = (self.replacing, self.field.text().trim());
        let (system, school) = match (self.spell(cx), self.shown.get(self.cursor.at)) {
            (Some(spell), _) => {
                let facts = SpellFacts::of(spell, self.level_of(spell));
                return chosen_spell::take(cx, facts, self.system, replacing, self.need.as_ref());
            }
            (None, Some(PickerRow::Feat)) => (System::FOR_FEATS, None),
            _ => (self.system, self.school),
        };
        let facts = SpellFacts {
            name: typed.to_owned(),
            school: school.map(String::from),
            ..SpellFacts::default()
        };
        let own = Box::new(OwnEffect {
            facts,
            system,
            replacing,
            need: self.need.clone(),
        });
        Effect::ask(if typed.is_empty() {
            Question::OwnEffectName(own)
        } else {
            Question::OwnEffectLevel(own)
        })
    }
}

impl Pane for Picker {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        vec![&PICKER]
    }

    fn availability(&self, cx: &Context, action: Action) -> Availability {
        let has_levels = self
            .spell(cx)
            .is_some_and(|spell| spell.level_choices().len() > 1);
        match action {
            Action::Left if self.focus != Focus::Search => Availability::called("step"),
            Action::Left | Action::Right if self.focus == Focus::Search => {
                Availability::when(has_levels)
            }
            Action::NextField if !self.replacing => Availability::called("system and filters"),
            _ => Availability::Yes,
        }
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        match intent {
            Intent::Do(Action::Back) => return Reply::CLOSE,
            Intent::Do(Action::Accept) => return Reply::Close(self.accept(cx)),
            Intent::Do(Action::Left) => self.step(cx, -1),
            Intent::Do(Action::Right) => self.step(cx, 1),
            Intent::Do(action @ (Action::NextField | Action::PreviousField)) => {
                let fields = self.fields();
                let by = if action == Action::NextField {
                    1
                } else {
                    fields.len() - 1
                };
                self.focus = fields[(fields
                    .iter()
                    .position(|field| *field == self.focus)
                    .unwrap_or(0)
                    + by)
                    % fields.len()];
            }
            Intent::Do(action) => {
                self.cursor.act(action, self.shown.len());
                self.own_level = None;
            }
            _ => {
                self.focus = Focus::Search;
                if let Err(why) = self.field.handle(intent) {
                    return Reply::Stay(Effect::complain(why));
                }
                self.search(cx);
            }
        }
        Reply::HANDLED
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        self.draw(cx, surface, area);
    }
}
