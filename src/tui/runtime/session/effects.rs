//! Carries out each effect, and whatever follows from it.

use super::{Session, open};
use crate::library::Library;
use crate::library::drafts::CircleSetup;
use crate::tui::dialogs::downtime;
use crate::tui::dialogs::solo::door;
use crate::tui::runtime::commits::Committing;
use crate::tui::runtime::files;
use crate::tui::screens::cast;
use crate::tui::state::effect::{AfterSave, DesignEffect, Effect};
use crate::tui::state::history::{Direction, Histories};
use crate::tui::state::open_design::OpenDesign;
use crate::tui::state::screen::Screen;
use crate::tui::widgets::field::Field;

impl Session {
    pub(super) fn apply(&mut self, effect: Effect) {
        // These change what a screen lists, so it is made again once all that follows from them is done.
        let changes_lists = match &effect {
            Effect::Design(DesignEffect::Set { .. }) => false,
            Effect::Design(_) | Effect::Commit(_) | Effect::Settings(_) | Effect::Import(_) => true,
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
    pub(super) fn carry_out(&mut self, effect: Effect) -> Option<Effect> {
        let cx = self.model.context();
        match effect {
            Effect::None => {}
            Effect::All(effects) => effects.into_iter().for_each(|effect| self.apply(effect)),
            Effect::Pair(steps) => {
                let (place, depth) = (self.place(), self.histories.at(self.place()).depth);
                steps.into_iter().for_each(|step| self.apply(step));
                if self.histories.at(place).depth == depth + 2 {
                    self.histories.at(place).join_last_two();
                }
            }
            Effect::Say(tone, message) => self.window.status = Some((tone, message)),
            Effect::Open(dialog) => self.window.dialogs.push(dialog),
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
            Effect::Settings(settings) => {
                let turns_secret = settings.secret && !cx.settings.secret;
                let hush = if turns_secret {
                    cast::hush(&cx)
                } else {
                    Effect::None
                };
                self.model.settings = *settings;
                return Some(hush);
            }
            Effect::Design(effect) => {
                let was_unsaved = self.model.designs.unsaved().count();
                let next = self.designing().carry_out(effect);
                // The edit that the disk refused may be the one that has just gone.
                if was_unsaved > 0
                    && self.model.designs.unsaved().count() == 0
                    && !self.refused.any()
                {
                    self.refused.why = None;
                }
                return Some(next);
            }
            Effect::Cast(effect) => return Some(self.window.screens.cast.carry_out(&cx, effect)),
            Effect::Step { what, change, then } => {
                return Some(self.request(what, Direction::Do, *change, then));
            }
            Effect::Commit(request) => {
                let Self {
                    model,
                    histories,
                    refused,
                    window,
                    ..
                } = self;
                let cast = &mut window.screens.cast;
                return Some(
                    Committing {
                        model,
                        histories,
                        refused,
                        cast,
                    }
                    .commit(*request),
                );
            }
            Effect::GiveUp(undo) => {
                self.refused.party = None;
                if let Some(undo) = undo {
                    self.histories.at(undo.place).record(undo.direction, None);
                }
            }
            Effect::Retrace(direction) => {
                if self.histories.at(self.place()).goes_on(direction) {
                    let first = self.retrace(direction);
                    self.apply(first);
                }
                return Some(self.retrace(direction));
            }
            Effect::Knock => return Some(door::knock(&cx)),
            Effect::SaveAll => return Some(self.save_all()),
            Effect::SetClock(to) => return Some(downtime::set_clock(&cx, to)),

            Effect::OpenCampaign(name) => match cx.library.folder.in_campaign(name.as_deref()) {
                Ok(folder) if folder == cx.library.folder => {}
                Ok(folder) => {
                    let (library, said) = open(folder, cx.audience());
                    self.enter_campaign(library);
                    return Some(said);
                }
                Err(why) => self.complain(why),
            },
            Effect::Import(typed) => return Some(files::import(&self.model, &typed)),
            Effect::Export { name, ending, text } => {
                return Some(files::export(cx.library, &name, ending, &text));
            }
            Effect::ExportVault { rituals, audience } => {
                return Some(files::export_vault(cx.library, &rituals, audience));
            }
            Effect::Terminal(effect) => self.for_terminal.push(effect),
        }
        None
    }

    pub(super) fn save_all(&mut self) -> Effect {
        let again = self.refused.try_again(&self.model.library);
        if self.window.screen.shows_design()
            || self
                .model
                .designs
                .at_hand()
                .is_some_and(OpenDesign::is_unsaved)
        {
            return Effect::all([again, Effect::Design(DesignEffect::Save(AfterSave::Stay))]);
        }
        if self.refused.any() {
            return again;
        }
        self.refused.why = None;
        Effect::say("There is nothing to save.")
    }

    /// Open designs come along. Undo does not, since its steps were about another party.
    pub(super) fn enter_campaign(&mut self, library: Library) {
        self.model
            .settings
            .campaign
            .clone_from(&library.folder.campaign);
        self.model.library = library;
        self.histories = Histories::default();
        self.window.screens.leave_campaign();
        let cx = self.model.context();
        let setups: Vec<CircleSetup> = cx
            .designs
            .iter()
            .map(|open| cx.usual_setup(&open.ritual))
            .collect();
        for (open, setup) in self.model.designs.iter_mut().zip(setups) {
            open.draft.copy.setup = setup;
        }
        // Set first, since leaving the Cast screen would settle a casting that has not been seen.
        if !self.model.library.open.is_empty() {
            self.window.screen = Screen::Cast;
        }
        self.go(self.window.screen);
    }
}
