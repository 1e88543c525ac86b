//! Carries out each effect, and whatever follows from it.

use super::{Session, open_library};
use crate::library::Library;
use crate::library::drafts::CircleSetup;
use crate::report::format::Piece;
use crate::tui::dialogs::downtime;
use crate::tui::dialogs::solo::door;
use crate::tui::runtime::{files, opening};
use crate::tui::screens::cast;
use crate::tui::state::dialog::Dialog;
use crate::tui::state::effect::{AfterSave, DesignEffect, Effect, MachineOptions, TerminalEffect};
use crate::tui::state::history::Histories;
use crate::tui::state::open_design::OpenDesign;
use crate::tui::state::screen::Screen;
use crate::tui::widgets::field::Field;
use crate::tui::widgets::input::Intent;

impl Session {
    pub(super) fn apply(&mut self, effect: Effect) {
        // These change what a screen lists, so it is made again once all that follows from them is done.
        let changes_lists = match &effect {
            Effect::Design(DesignEffect::Set { .. }) => false,
            Effect::Design(_) | Effect::Write(_) | Effect::SetOptions(_) | Effect::Import(_) => {
                true
            }
            _ => false,
        };
        if let Some(next) = self.carry_out(effect) {
            self.apply(next);
        }
        if changes_lists {
            self.refresh();
        }
    }

    /// Gives what is to follow.
    fn carry_out(&mut self, effect: Effect) -> Option<Effect> {
        let (cx, library) = (self.model.context(), &self.model.library);
        match effect {
            Effect::None => {}
            Effect::All(effects) => effects.into_iter().for_each(|effect| self.apply(effect)),
            Effect::Say(tone, message) => self.window.status = Some((tone, message)),
            Effect::Open(dialog) => match *dialog {
                Dialog::News(page) => {
                    self.news.add(Piece::Gap);
                    self.news.append(page);
                }
                dialog => self
                    .window
                    .dialogs
                    .push(opening::pane_for(dialog, &self.model)),
            },
            Effect::Go(screen) => self.go(screen),
            Effect::Search => {
                self.go(Screen::Library);
                self.window.screens.library.finder.start();
                self.refresh();
            }
            Effect::Query(text) => {
                self.window.screens.library.finder.field = Field::new(&text, false);
                self.refresh();
            }
            Effect::Highlight(wanted) => self.window.screens.highlight(wanted),
            Effect::SetOptions(MachineOptions {
                secret,
                ascii,
                mouse,
            }) => {
                let hush = if secret && !cx.is_secret() {
                    cast::hush(&cx)
                } else {
                    Effect::None
                };
                let settings = &mut self.model.settings;
                (settings.secret, settings.ascii, settings.no_mouse) = (secret, ascii, !mouse);
                return Some(hush);
            }
            Effect::RememberCircle { ritual, lineup } => {
                self.model.remember_circle(&ritual, &lineup)
            }
            Effect::Design(effect) => {
                let was_unsaved = self.model.designs.unsaved().count();
                let next = self.designing().carry_out(effect);
                // The edit that the disk refused may be the one that has just gone.
                if was_unsaved > 0
                    && self.model.designs.unsaved().count() == 0
                    && !self.unwritten.any()
                {
                    self.unwritten.why = None;
                }
                return Some(next);
            }
            Effect::Cast(effect) => return Some(self.window.screens.cast.carry_out(&cx, effect)),
            Effect::Write(write) => return Some(self.write(*write)),
            Effect::GiveUp(write) => {
                self.unwritten.party = None;
                self.give_up(&write);
            }
            Effect::Retrace(direction) => self.retrace(direction),
            Effect::Run(action) => return Some(self.dispatch(Intent::Do(action))),
            Effect::Knock => return Some(door::knock(&cx)),
            Effect::SaveAll => return Some(self.save_all()),
            Effect::SetClock(to) => return Some(downtime::set_clock(&cx, to)),
            Effect::OpenCampaign(name) => match library.folder.in_campaign(name.as_deref()) {
                Ok(folder) if folder == library.folder => {}
                Ok(folder) => {
                    let (library, said) = open_library(folder, cx.audience);
                    self.enter_campaign(library);
                    return Some(said);
                }
                Err(why) => self.complain(why),
            },
            Effect::Import(typed) => return Some(files::import(&self.model, &typed)),
            Effect::Export { name, ending, text } => {
                return Some(files::export(library, &name, ending, &text));
            }
            Effect::ExportVault { rituals, audience } => {
                return Some(files::export_vault(library, &rituals, audience));
            }
            Effect::ExportJournal(audience) => {
                return Some(files::export_journal(&self.model, audience));
            }
            Effect::ExportSet { name, rituals } => {
                return Some(files::export_set(library, &name, &rituals));
            }
            Effect::Book(effect) => {
                return Some(crate::tui::runtime::books::carry_out(library, effect));
            }
            Effect::Pass(time) => return Some(downtime::pass(&cx, time)),
            Effect::BeginSeason => return Some(door::begin_season(&cx)),
            Effect::ExportChronicle => return Some(files::export_chronicle(&self.model)),
            Effect::EditPartyFile => self
                .for_terminal
                .push(TerminalEffect::Editor(library.folder.party())),
            Effect::Page(effect) => return Some(self.change_page(effect)),
            Effect::Terminal(effect) => self.for_terminal.push(effect),
        }
        None
    }

    fn save_all(&mut self) -> Effect {
        let again = self.unwritten.try_again(&self.model.library);
        if self.window.screen.shows_design()
            || self
                .model
                .designs
                .at_hand()
                .is_some_and(OpenDesign::is_unsaved)
        {
            return Effect::all([again, Effect::Design(DesignEffect::Save(AfterSave::Stay))]);
        }
        if self.unwritten.any() {
            return again;
        }
        self.unwritten.why = None;
        Effect::say("There is nothing to save.")
    }

    /// Open designs come along. Undo does not, since its steps were about another party.
    fn enter_campaign(&mut self, library: Library) {
        self.model
            .settings
            .campaign
            .clone_from(&library.folder.campaign);
        self.model.library = library;
        self.histories = Histories::default();
        self.window.screens.leave_campaign();
        let setups: Vec<CircleSetup> = self
            .model
            .designs
            .iter()
            .map(|open| self.model.usual_setup(&open.ritual))
            .collect();
        for (open, setup) in self.model.designs.iter_mut().zip(setups) {
            open.draft.copy.setup = setup;
        }

        if !self.model.library.open.is_empty() {
            self.window.screen = Screen::Cast;
        }
        self.go(self.window.screen);
    }
}
