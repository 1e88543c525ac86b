//! The designs that are open: opening, changing and saving them.

use serde::{Deserialize, Serialize};

use super::app::App;
use super::effect::{AfterSave, Outward, Then};
use super::history::{History, Reversal, Step, Way};
use super::screens::Screen;
use super::upsets::Upset;
use super::widgets::form::Form;
use super::widgets::rows::Rows;
use crate::library::{Change, Edit, Home, Item, Library, OnClash};
use crate::rules::casting::Progress;
use crate::rules::circle::{Circle, Lead, Lineup};
use crate::rules::design::Design;
use crate::rules::review::Assessment;
use crate::rules::ritual::Ritual;
use crate::rules::time::Moment;
use crate::rules::{Lore, name, prospect};

/// What is chosen for one casting, and is no part of the ritual.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Muster {
    pub lineup: Lineup,
    pub with_npcs: bool,
    /// When a casting on the clock began.
    pub on_clock: Option<Moment>,
}

impl Muster {
    /// The circle of a casting as it now stands.
    pub fn of(progress: &Progress) -> Self {
        Self { lineup: progress.plan.lineup.clone(), on_clock: Some(progress.began), ..Self::default() }
    }
}

/// What the Design and Circle screens edit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sketch {
    pub design: Design,
    pub muster: Muster,
}

impl Sketch {
    /// `None` if the design can't be resolved.
    pub fn appraise<'a>(&self, library: &'a Library) -> Option<Appraisal<'a>> {
        let ritual = Ritual::resolve(self.design.clone(), &library.spells).ok()?;
        Some(Appraisal::of(ritual, &self.muster, library))
    }
}

/// An open design, as it is kept between runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub home: Home,
    /// As it was loaded. For a new design, as it was before any work went into it.
    pub base: Design,
    pub sketch: Sketch,
}

pub struct Work {
    pub draft: Draft,
    /// The draft's design, resolved.
    pub ritual: Ritual,
    pub design_form: Form,
    pub circle_form: Form,
    pub design_history: History,
    pub circle_history: History,
    pub shows_ledger: bool,
}

/// A sketch, priced for its circle.
pub struct Appraisal<'a> {
    pub ritual: Ritual,
    pub circle: Circle<'a>,
    pub assessment: Assessment,
}

impl<'a> Appraisal<'a> {
    pub fn of(ritual: Ritual, muster: &Muster, library: &'a Library) -> Self {
        let circle = muster.lineup.gather_present(&ritual, &library.party);
        let now = muster.on_clock.unwrap_or(library.party.clock);
        Self { assessment: Assessment::at(&ritual, &circle, now, library.lore()), ritual, circle }
    }
}

impl Work {
    pub fn new(mut draft: Draft, lore: Lore) -> Option<Self> {
        if lore.spells.named(&draft.sketch.design.spell.name).is_none() {
            // Its homebrew spell is gone, and the rest of the work needn't go with it.
            draft.sketch.design.spell.level.get_or_insert(0);
        }
        Some(Self {
            ritual: Ritual::resolve(draft.sketch.design.clone(), lore.spells).ok()?,
            draft,
            design_form: Form::default(),
            circle_form: Form::default(),
            design_history: History::default(),
            circle_history: History::default(),
            shows_ledger: false,
        })
    }

    pub fn is_changed(&self) -> bool {
        self.draft.sketch.design != self.draft.base
    }

    pub fn is_unsaved(&self) -> bool {
        self.draft.home == Home::New || self.is_changed()
    }

    pub fn is_of(&self, item: &Item) -> bool {
        self.draft.home == item.home() && (item.path.is_some() || self.draft.base.name == item.ritual.name())
    }

    pub fn appraise<'a>(&self, library: &'a Library) -> Appraisal<'a> {
        Appraisal::of(self.ritual.clone(), &self.draft.sketch.muster, library)
    }

    /// The work as the number that is being typed into `form` would leave it. The rows are made anew for
    /// that, since a row fits only the sketch that it was made from.
    pub fn as_typed<'a>(
        &self,
        form: &Form,
        library: &'a Library,
        rows_of: fn(&Sketch, &Appraisal, &'a Library) -> Rows<'a, Sketch>,
    ) -> (Sketch, Appraisal<'a>, Rows<'a, Sketch>) {
        let (sketch, appraisal) = (&self.draft.sketch, self.appraise(library));
        let rows = rows_of(sketch, &appraisal, library);
        let typed = form.preview(&rows, sketch).and_then(|typed| Some((typed.appraise(library)?, typed)));
        match typed {
            Some((appraisal, typed)) => {
                let rows = rows_of(&typed, &appraisal, library);
                (typed, appraisal, rows)
            }
            None => (sketch.clone(), appraisal, rows),
        }
    }

    pub fn adopt(&mut self, item: &Item) {
        self.draft.home = item.home();
        self.draft.base = item.ritual.design.clone();
        self.draft.sketch.design = item.ritual.design.clone();
        self.ritual = item.ritual.clone();
    }
}

impl App {
    fn circle_key(&self, ritual: &str) -> String {
        format!("{}/{}", self.library.folder.campaign.as_deref().unwrap_or_default(), name::key(ritual))
    }

    pub(super) fn remember_circle(&mut self, ritual: &str, lineup: &Lineup) {
        if let Some(Lead::Nameless(bonus)) = lineup.leader {
            self.settings.bonus = Some(bonus);
        }
        let lasting = Lineup { standing: None, distraction: 0, ..lineup.clone() };
        self.settings.circles.insert(self.circle_key(ritual), lasting);
    }

    /// The circle as last used for a ritual, or else the party's best leader for it.
    pub(super) fn usual_muster(&self, ritual: &Ritual) -> Muster {
        let names = std::iter::once(&ritual.design.name).chain(&ritual.design.formerly);
        let last = names.filter_map(|name| self.settings.circles.get(&self.circle_key(name))).next();
        let mut lineup = last.cloned().unwrap_or_default();
        lineup.keep_present(&self.library.party);
        let best = || prospect::best_leader(ritual, &self.library.party, self.lore());
        lineup.leader = lineup.leader.or_else(|| best().map(|leader| Lead::Named(leader.name.clone())));
        lineup.keep_present(&self.library.party);
        Muster { lineup, ..Muster::default() }
    }

    /// Puts a design at hand. The one that was there waits in the library if any work went into it.
    pub(super) fn take_up(&mut self, draft: Draft) {
        self.works.retain(Work::is_changed);
        self.works.extend(Work::new(draft, self.lore()));
        self.refresh();
    }

    pub(super) fn resume_work(&mut self, at: usize) {
        if at + 1 < self.works.len() {
            let work = self.works.remove(at);
            self.works.retain(Work::is_changed);
            self.works.push(work);
            self.refresh();
        }
    }

    pub(super) fn open_item(&mut self, item: &Item) {
        if let Some(at) = self.works.iter().position(|work| work.is_of(item)) {
            return self.resume_work(at);
        }
        let design = item.ritual.design.clone();
        let muster = self.usual_muster(&item.ritual);
        self.take_up(Draft { home: item.home(), base: design.clone(), sketch: Sketch { design, muster } });
    }

    /// `base` is what it can be remade from in a moment, and so needn't be kept.
    pub(super) fn open_new(&mut self, design: Design, base: Design) {
        match Ritual::resolve(design.clone(), &self.library.spells) {
            Ok(ritual) => {
                let muster = self.usual_muster(&ritual);
                self.take_up(Draft { home: Home::New, base, sketch: Sketch { design, muster } });
                self.go(Screen::Design);
            }
            Err(flaw) => self.complain(flaw.cause),
        }
    }

    /// Changes the work at hand as one step of this screen's history, unless that would spoil it.
    pub(super) fn set_sketch(&mut self, what: &str, way: Way, mut sketch: Sketch) {
        sketch.muster.lineup.keep_present(&self.library.party);
        let ritual = match Ritual::resolve(sketch.design.clone(), &self.library.spells) {
            Ok(ritual) => ritual,
            Err(flaw) => return self.complain(format!("That can't be: {}.", flaw.cause)),
        };
        let Some(work) = self.works.last_mut() else { return };
        let old = std::mem::replace(&mut work.draft.sketch, sketch);
        work.ritual = ritual;
        let design = (old.design != work.draft.sketch.design).then(|| Box::new(old.design));
        let muster = (old.muster != work.draft.sketch.muster).then_some(old.muster);
        let changed = design.is_some() || muster.is_some();
        let step =
            changed.then(|| Step { what: what.to_owned(), reversal: Reversal::Sketch(design, muster) });
        if changed || way != Way::Do {
            self.history(self.screen).record(way, step);
        }
    }

    pub(super) fn edit_sketch(&mut self, what: &str, change: impl FnOnce(&mut Sketch)) {
        if let Some(mut sketch) = self.works.last().map(|work| work.draft.sketch.clone()) {
            change(&mut sketch);
            self.set_sketch(what, Way::Do, sketch);
        }
    }

    pub(super) fn save_work(&mut self, after: AfterSave) {
        let Some(work) = self.works.last() else { return };
        match work.upset(&self.library) {
            Some(Upset::Broken(fault)) if after == AfterSave::Editor => {
                return self.outward(Outward::Editor(fault.path.clone()));
            }
            Some(_) => return self.ask_about_upset(after),
            None => {}
        }
        match (&work.draft.home, after) {
            _ if work.is_unsaved() => self.write_work(OnClash::Ask, after),
            (Home::File(path), AfterSave::Editor) => self.outward(Outward::Editor(path.clone())),
            (_, AfterSave::Editor) => self.write_work(OnClash::Ask, after),
            _ => self.say("Nothing has changed since it was saved."),
        }
    }

    pub(super) fn write_work(&mut self, on_clash: OnClash, after: AfterSave) {
        let Some(Draft { home, base, sketch }) = self.works.last().map(|work| work.draft.clone()) else {
            return;
        };
        let edit = Box::new(Edit { base, edited: sketch.design });
        self.commit(Change::Ritual { home, edit, on_clash }, Then::Adopt(after));
    }

    pub(super) fn save_as_copy(&mut self, after: AfterSave) {
        let Some(work) = self.works.last() else { return };
        let mut design = Design { formerly: Vec::new(), ..work.draft.sketch.design.clone() };
        if design.name == work.draft.base.name {
            // A file that can't be read holds no name for now, but will want it back.
            design.name += " (mine)";
        }
        let edit = Box::new(Edit { base: Design::default(), edited: design });
        self.commit(Change::Ritual { home: Home::New, edit, on_clash: OnClash::Ask }, Then::Adopt(after));
    }

    pub(super) fn save_next_and_quit(&mut self) {
        match self.works.iter().rposition(Work::is_unsaved) {
            Some(at) => {
                self.resume_work(at);
                self.save_work(AfterSave::Quit);
            }
            None => self.outward(Outward::Quit),
        }
    }
}
