//! A day of learning, mastering or changing a ritual, or the GM's grant of it.

use std::cell::RefCell;
use std::rc::Rc;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::menu::Menu;
use super::prompt::Prompt;
use crate::report::casting::roll_words;
use crate::report::{Audience, Block, Page, journal, listing, only_if, percent};
use crate::rules::character::Character;
use crate::rules::deed::Deed;
use crate::rules::dice::Throw;
use crate::rules::finding::{Findings, Problem};
use crate::rules::prospect::next_goal;
use crate::rules::ritual::Ritual;
use crate::rules::standing::Standing;
use crate::rules::study::{Goal, Lesson};
use crate::rules::system::System;

use crate::rules::{Lore, Word, capital, count, signed};
use crate::tui::app::App;
use crate::tui::effect::Then;
use crate::tui::keys::{Action, DIALOG, Keymap, OWN_DIE, STUDY};
use crate::tui::pane::{Cue, Flow, Offer, Pane};
use crate::tui::screens::party;
use crate::tui::widgets::canvas::{Canvas, lines_of, padded};
use crate::tui::widgets::own_die::OwnDie;

pub struct StudyDesk {
    ritual: Ritual,
    student: String,
    /// The user's own choice, in place of the next step up.
    goal: Option<Goal>,
    /// Shared with the prompt that asks for it.
    teacher: Rc<RefCell<String>>,
    own_die: OwnDie,
}

/// A needed clue would give away a miss.
fn told(lesson: &Lesson, audience: Audience) -> Findings {
    let mut findings = lesson.findings.clone();
    findings.problems.retain(|problem| audience.is_gm() || problem.code != Problem::NeedsClue);
    findings
}

impl StudyDesk {
    pub fn open(app: &mut App, ritual: &Ritual, student: Option<&str>) {
        let odds = |student: &&Character| {
            let lesson = Lesson::plan(next_goal(student, ritual, app.lore()), student, ritual, app.lore());
            (student.npc, lesson.findings.problems.len(), -lesson.bonus)
        };
        let ablest =
            app.library.party.characters.iter().min_by_key(odds).map(|student| student.name.as_str());
        match student.or(ablest).map(String::from) {
            _ if ritual.system() == System::Weaving => {
                app.say("A weaving is never learned: it is in focus, on the path or off it.")
            }
            Some(student) => app.open(Self {
                ritual: ritual.clone(),
                student,
                goal: None,
                teacher: Rc::default(),
                own_die: OwnDie::default(),
            }),
            None => app.say("Study needs a character. Add one on the Party screen."),
        }
    }

    fn lesson<'a>(&self, app: &'a App) -> Option<(&'a Character, Lesson)> {
        let student = app.library.party.named(&self.student)?;
        let goal = self.goal.unwrap_or_else(|| next_goal(student, &self.ritual, app.lore()));
        Some((student, Lesson::plan(goal, student, &self.ritual, app.lore())))
    }

    fn attempt(&mut self, app: &mut App, throw: Throw) -> Flow {
        self.spend_the_day(app, throw);
        // What it would offer next gives the result away.
        if app.settings.secret { Flow::Close } else { Flow::Done }
    }

    fn spend_the_day(&mut self, app: &mut App, throw: Throw) {
        let Some((student, lesson)) = self.lesson(app) else { return };
        let seed = app.mint.seed_at(app.library.party.clock);
        let mut study = match lesson.attempt(&student.name, &self.ritual, throw, seed, app.lore()) {
            Ok(study) => study,
            Err(why) => return app.complain(why),
        };
        study.teacher.clone_from(&self.teacher.borrow());
        let said = format!(
            "{}. {}.",
            capital(&roll_words(&study.roll, app.audience())),
            journal::study_words(&study, app.audience())
        );
        let record = move |app: &mut App| {
            party::record(app, "study", Deed::Study(study.clone()), Then::Say(said.clone()))
        };
        self.goal = None;
        if lesson.findings.problems.is_empty() {
            return record(app);
        }
        let mut page = Page::default();
        page.findings(&told(&lesson, app.audience()));
        app.open(Menu::showing("Go ahead?", page).answer('n', "Not now", |_| {}).answer(
            'y',
            "Go ahead anyway",
            record,
        ));
    }

    /// A change to the student's sheet, to be made later.
    fn edit(
        &self,
        what: &'static str,
        change: impl Fn(&mut Character, &Ritual, Lore) + 'static,
    ) -> impl Fn(&mut App) + 'static {
        let (student, ritual) = (self.student.clone(), self.ritual.clone());
        move |app| {
            let Some(mut sheet) = app.library.party.named(&student).cloned() else { return };
            change(&mut sheet, &ritual, app.lore());
            app.edit_party(what, Then::Nothing, |party| {
                party.named_mut(&student).into_iter().for_each(|c| *c = sheet.clone())
            });
        }
    }

    fn act(&mut self, app: &mut App, action: Action) -> Flow {
        let Some((student, lesson)) = self.lesson(app) else { return Flow::Close };
        match action {
            Action::Back => return Flow::Close,
            Action::Roll => return self.attempt(app, Throw::Dice),
            Action::Goal => {
                self.goal = Some(if lesson.goal == Goal::Learn { Goal::Master } else { Goal::Learn })
            }
            Action::Clue => self.edit("clue", |sheet, ritual, lore| sheet.grant_clue(ritual, lore))(app),
            Action::Left | Action::Right => {
                let all = &app.library.party.characters;
                let at = all.iter().position(|other| other.name == student.name).unwrap_or(0);
                let by = if action == Action::Right { 1 } else { all.len() - 1 };
                (self.student, self.goal) = (all[(at + by) % all.len()].name.clone(), None);
            }
            Action::Teacher => {
                let teacher = self.teacher.clone();
                app.open(Prompt::new(
                    "The teacher, and their price",
                    &self.teacher.borrow(),
                    move |_, text| {
                        text.clone_into(&mut teacher.borrow_mut());
                        Ok(())
                    },
                ));
            }
            Action::Grant => {
                let mut menu = Menu::ask(
                    "Grant it",
                    format!("{} gets it with no roll, and no time passes.", student.name),
                );
                for (standing, key, label) in [
                    (Standing::Learned, 'l', "Learned"),
                    (Standing::Mastered, 'm', "Mastered"),
                    (Standing::Faked, 'n', "Not known at all"),
                ] {
                    if standing != Standing::Mastered || self.ritual.system().lists_skills() {
                        menu = menu.answer(
                            key,
                            label,
                            self.edit("grant", move |sheet, ritual, lore| {
                                sheet.grant(ritual, standing, lore)
                            }),
                        );
                    }
                }
                app.open(menu);
            }
            Action::Remove => {
                let drop = |menu: Menu, name: &String| {
                    let dropped = name.clone();
                    menu.option(
                        name,
                        self.edit("free a slot", move |sheet, _, _| sheet.drop_mastery(&dropped)),
                    )
                };
                let menu = Menu::ask("Free a slot", "Which one drops back to learned?");
                app.open(student.slot_holders(app.lore()).into_iter().fold(menu, drop));
            }
            _ => return Flow::Pass,
        }
        Flow::Done
    }

    fn page(&self, app: &App, student: &Character, lesson: &Lesson) -> Page {
        let (lore, system, audience) = (app.lore(), self.ritual.system(), app.audience());
        let mut page = Page::default();
        page.fact("Student", format!("‹ {} ›", student.name));
        let standing = student.standing(&self.ritual, lore);
        page.fact("So far", if standing == Standing::Faked { "not learned" } else { standing.label(system) });
        let dc = only_if(audience.sees_dc(), format!("DC {}", lesson.dc));
        page.fact("Check", listing([format!("{} {}", lesson.skill, signed(lesson.bonus)), dc], ", "));
        page.fact("Odds", only_if(audience.is_gm(), percent(lesson.chance())));
        page.fact("Takes", count(lore.rules.study.days, "day"));
        if system == System::Channeled {
            let teacher = self.teacher.borrow();
            page.fact(
                "Teacher",
                if teacher.is_empty() { "needed: t notes who, and their price" } else { &teacher },
            );
        } else {
            page.fact(
                "Slots",
                format!("{} of {} used", student.slot_holders(lore).len(), student.slots(&lore.rules.study)),
            );
        }
        page.add(Block::Gap);
        page.findings(&told(lesson, audience));
        page
    }
}

impl Pane for StudyDesk {
    fn keymaps(&self, _: &App) -> Vec<&'static Keymap> {
        if self.own_die.is_typing() { vec![&OWN_DIE] } else { vec![&STUDY, &DIALOG] }
    }

    fn offer(&self, app: &App, action: Action) -> Offer {
        let Some((student, lesson)) = self.lesson(app) else { return Offer::Yes };
        match action {
            Action::Clue if app.settings.secret => Offer::Quiet,
            Action::Clue => Offer::when(lesson.findings.has(Problem::NeedsClue)),
            Action::Teacher => Offer::when(self.ritual.system() == System::Channeled),
            Action::Goal => Offer::when(self.ritual.system().lists_skills()),
            Action::Remove if student.slot_holders(app.lore()).is_empty() => Offer::No,
            Action::Remove if !lesson.findings.has(Problem::NoSlot) => Offer::Quiet,
            Action::Grant | Action::Left if lesson.findings.has(Problem::NoSlot) => Offer::Quiet,
            _ => Offer::Yes,
        }
    }

    fn handle(&mut self, app: &mut App, cue: Cue) -> Flow {
        match cue {
            Cue::Do(action) if self.own_die.is_typing() => {
                match (std::mem::take(&mut self.own_die).throw(), action) {
                    (Ok(throw), Action::Accept) => return self.attempt(app, throw),
                    (Err(why), Action::Accept) => app.complain(why),
                    _ => {}
                }
            }
            Cue::Do(action) => return self.act(app, action),
            _ => self.own_die.handle(cue),
        }
        Flow::Done
    }

    fn view(&self, app: &App, canvas: &mut Canvas, area: Rect) {
        let Some((student, lesson)) = self.lesson(app) else { return };
        let changing = lesson.goal == Goal::Master && !self.ritual.design.variant_of.is_empty();
        let verb = if changing { "Change it into".into() } else { capital(lesson.goal.word()) };
        let mut lines = lines_of(&self.page(app, student, &lesson), 68);
        lines.extend(lines.last().is_some_and(|last| last.width() > 0).then(Line::default));
        lines.push(self.own_die.line(Some((lesson.bonus, lesson.dc)), app.audience()));
        let inside = canvas.popup(area, 70, lines.len(), &format!("{verb} {}", self.ritual.name()));
        canvas.lines(padded(inside), lines);
    }
}
