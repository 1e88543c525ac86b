//! A day of learning, mastering or changing a ritual, or the GM's grant of it.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::downtime;
use super::solo::day;
use crate::report::format::{Page, Piece};
use crate::report::percent;

use crate::report::players::Audience;
use crate::rules::advice::leaders;
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::core::roll::Throw;
use crate::rules::core::rule_note::{Problem, RuleNotes};
use crate::rules::core::words::{Word, a, capital, count, listing, only_if, signed};
use crate::rules::design::ritual::Ritual;
use crate::rules::party::character::Character;
use crate::rules::party::standing::Standing;
use crate::rules::settlement::activity::Activity;
use crate::rules::study::{Lesson, next_goal};
use crate::rules::systems::profile::{Goal, LearnedFrom, Learning};
use crate::tui::keys::{DIALOG, FIELD, Keymap, OWN_DIE, STUDY};
use crate::tui::state::context::Context;
use crate::tui::state::dialog::{Dialog, Menu};
use crate::tui::state::effect::{Effect, FollowUp};
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::widgets::editor::{Editor, Kind};
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::own_die::OwnDie;
use crate::tui::widgets::surface::{Surface, lines_of, padded};

/// One student, one ritual, and the roll for it.
pub struct StudyDialog {
    ritual: Ritual,
    student: Identity,
    /// The user's own choice, in place of the next step up.
    goal: Option<Goal>,
    until: Option<Standing>,
    from: LearnedFrom,
    teacher: String,
    /// While the teacher is being typed.
    editor: Option<Editor>,
    own_die: OwnDie,
}

/// A needed clue would give away a miss.
fn told(lesson: &Lesson, audience: Audience) -> RuleNotes {
    let mut rule_notes = lesson.rule_notes.clone();
    rule_notes
        .problems
        .retain(|problem| audience.is_gm() || problem.code != Problem::NeedsClue);
    rule_notes
}

impl StudyDialog {
    pub fn new(ritual: Ritual, student: Identity, until: Option<Standing>) -> Self {
        Self {
            ritual,
            student,
            until,
            goal: None,
            from: LearnedFrom::default(),
            teacher: String::new(),
            editor: None,
            own_die: OwnDie::default(),
        }
    }

    pub fn open(cx: &Context, ritual: &Ritual, student: Option<Identity>) -> Effect {
        match student
            .or_else(|| leaders::ablest_student(ritual, cx.party, cx.rules()).map(Character::id))
        {
            _ if ritual.system().profile().learning == Learning::Never => Effect::say(format!(
                "{} is never learned or mastered.",
                capital(&a(ritual.system().terms().noun))
            )),
            Some(student) => Effect::open(Dialog::Study {
                ritual: ritual.clone(),
                student,
                until: None,
            }),
            None => Effect::say("Study needs a character. Add one on the Party screen."),
        }
    }

    fn lesson<'a>(&self, cx: &Context<'a>) -> Option<(&'a Character, Lesson)> {
        let student = cx.party.get(&self.student)?;
        let goal = self
            .goal
            .unwrap_or_else(|| next_goal(student, &self.ritual, cx.rules()));
        Some((
            student,
            Lesson::plan_from(self.from, goal, student, &self.ritual, cx.rules()),
        ))
    }

    fn attempt(&mut self, cx: &Context, throw: Throw) -> Reply {
        if let Some(question) = day::ask_if_spent(cx) {
            return Reply::Close(question);
        }
        let (effect, reached) = self.spend_the_day(cx, throw);
        // In a season each morning may bring a better use for the day.
        let is_over = cx.party.season().is_some() || self.until.is_some() && reached == self.until;
        // What it would offer next gives the result away.
        if cx.is_secret() || is_over {
            Reply::Close(effect)
        } else {
            Reply::Stay(effect)
        }
    }

    /// Also gives the standing that the day brings.
    fn spend_the_day(&mut self, cx: &Context, throw: Throw) -> (Effect, Option<Standing>) {
        let Some((student, lesson)) = self.lesson(cx) else {
            return (Effect::None, None);
        };
        let seed = lesson.seed_in(cx.party, cx.ids.seed_at(cx.clock()));
        let study = lesson.attempt(student, &self.ritual, throw, seed);
        let mut study = match study.map(|own| own.made_in(cx.party)) {
            Ok(Ok(study)) => study,
            Ok(Err(why)) => return (Effect::complain(why), None),
            Err(why) => return (Effect::complain(why), None),
        };
        study.teacher.clone_from(&self.teacher);
        let reached = study.roll.passed.then(|| lesson.goal.standing());
        let said = cx.audience.day_of_study(&study);
        let seconds = study.seconds;
        let record = cx.record("study", Activity::Study(study), FollowUp::Say(said));
        let record = downtime::unless_something_is_due(cx, seconds, record);
        let record = day::spend(cx, seconds, |_| !cx.party.is_solo(), record);
        let record = downtime::ask_about_the_dying(cx, record.clone()).map_or(record, Effect::open);
        self.goal = None;
        if lesson.rule_notes.problems.is_empty() {
            return (record, reached);
        }
        // A season has no GM to overrule the rules.
        if cx.party.season().is_some() {
            return (
                Effect::complain(lesson.rule_notes.problem_messages().join(" ")),
                None,
            );
        }
        let mut page = Page::default();
        page.rule_notes(&told(&lesson, cx.audience));
        let menu = Menu::showing("Go ahead?", page).answer('n', "Not now", Effect::None);
        (
            Effect::open(menu.answer('y', "Go ahead anyway", record)),
            None,
        )
    }

    fn grant(&self, cx: &Context, student: &Character) -> Menu {
        let question = format!("{} gets it with no roll, and no time passes.", student.name);
        let mut menu = Menu::ask("Grant it", question);
        for (standing, key, label) in [
            (Standing::Learned, 'l', "Learned"),
            (Standing::Mastered, 'm', "Mastered"),
            (Standing::Faked, 'n', "Not known at all"),
        ] {
            if self
                .ritual
                .system()
                .standings_on_a_sheet()
                .contains(&standing)
            {
                let grant = |sheet: &mut Character| sheet.grant(&self.ritual, standing, cx.rules());
                menu = menu.answer(key, label, cx.edit_sheet("grant", &self.student, grant));
            }
        }
        menu
    }

    fn act(&mut self, cx: &Context, action: Action) -> Reply {
        let Some((student, lesson)) = self.lesson(cx) else {
            return Reply::CLOSE;
        };
        Reply::Stay(match action {
            Action::Back => return Reply::CLOSE,
            Action::Roll
                if cx.party.season().is_some() && lesson.rule_notes.has(Problem::NoSlot) =>
            {
                return self.act(cx, Action::FreeSlot);
            }
            Action::Roll => return self.attempt(cx, Throw::Dice),
            Action::Source if self.ritual.system().profile().sources.is_empty() => {
                self.editor = Some(Editor::new(&self.teacher, Kind::Words, Vec::new()));
                Effect::None
            }
            Action::Source => {
                let sources = self.ritual.system().profile().sources;
                self.from = sources
                    .iter()
                    .copied()
                    .find(|source| *source > self.from)
                    .unwrap_or_default();
                Effect::None
            }
            Action::Goal => {
                self.goal = Some(if lesson.goal == Goal::Learn {
                    Goal::Master
                } else {
                    Goal::Learn
                });
                Effect::None
            }
            Action::Clue => cx.edit_sheet("clue", &self.student, |sheet| {
                sheet.grant_clue(&self.ritual, cx.rules())
            }),
            Action::Left | Action::Right => {
                let all = &cx.party.characters;
                let at = all
                    .iter()
                    .position(|other| other.name == student.name)
                    .unwrap_or(0);
                let by = if action == Action::Right {
                    1
                } else {
                    all.len() - 1
                };
                (self.student, self.goal) = (all[(at + by) % all.len()].id(), None);
                Effect::None
            }

            Action::Grant => Effect::open(self.grant(cx, student)),
            Action::FreeSlot => {
                let mut menu = Menu::ask(
                    "Free a slot",
                    "Which one drops back to learned? That happens at once, however the next lesson goes.",
                );
                for name in student.slot_holders(cx.rules()) {
                    menu = menu.option(
                        name,
                        cx.edit_sheet("free a slot", &self.student, |sheet| {
                            sheet.drop_mastery(name)
                        }),
                    );
                }
                Effect::open(menu)
            }
            _ => return Reply::Pass,
        })
    }

    fn page(&self, cx: &Context, student: &Character, lesson: &Lesson) -> Page {
        let (context, system, audience) = (cx.rules(), self.ritual.system(), cx.audience);
        let mut page = Page::default();
        page.fact("Student", format!("‹ {} ›", student.name));
        let standing = student.standing(&self.ritual, context);
        page.fact(
            "So far",
            if standing == Standing::Faked {
                "not learned"
            } else {
                standing.label(system)
            },
        );
        let dc = only_if(audience.sees_dc(), format!("DC {}", lesson.dc));
        page.fact(
            "Check",
            listing(
                [format!("{} {}", lesson.skill, signed(lesson.bonus)), dc],
                ", ",
            ),
        );
        page.fact("Odds", only_if(audience.is_gm(), percent(lesson.chance())));
        page.fact("Takes", count(lesson.days, "day"));
        if !system.profile().sources.is_empty() {
            page.fact(
                "From",
                format!("{} (F changes it)", self.from.word().replace('-', " ")),
            );
        } else if system.profile().learning == Learning::FromTeacher {
            let teacher = &self.teacher;
            page.fact(
                "Teacher",
                if teacher.is_empty() {
                    "One is needed. F notes who, and their price."
                } else {
                    teacher
                },
            );
        } else {
            page.fact(
                "Slots",
                format!(
                    "{} of {} used",
                    student.slot_holders(context).len(),
                    student.slots(&context.rules.study)
                ),
            );
        }
        page.add(Piece::Gap);
        page.rule_notes(&told(lesson, audience));
        if cx.party.is_solo() && told(lesson, audience).has(Problem::NeedsClue) {
            page.text("Casting it unlearned would give you one, and so might a caller's reward.");
        }
        page
    }
}

impl Pane for StudyDialog {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        if self.editor.is_some() {
            vec![&FIELD]
        } else if self.own_die.is_typing() {
            vec![&OWN_DIE]
        } else {
            vec![&STUDY, &DIALOG]
        }
    }

    fn availability(&self, cx: &Context, action: Action) -> Availability {
        let Some((student, lesson)) = self.lesson(cx) else {
            return Availability::Yes;
        };
        match action {
            Action::Clue | Action::Grant if cx.party.season().is_some() => Availability::No,
            Action::Clue if cx.is_secret() => Availability::Quiet,
            Action::Clue => Availability::when(lesson.rule_notes.has(Problem::NeedsClue)),
            Action::Source => {
                let profile = self.ritual.system().profile();
                Availability::when(
                    profile.learning == Learning::FromTeacher || !profile.sources.is_empty(),
                )
            }
            Action::Goal => Availability::when(self.ritual.system().can_be_mastered()),
            Action::FreeSlot if student.slot_holders(cx.rules()).is_empty() => Availability::No,
            Action::FreeSlot if !lesson.rule_notes.has(Problem::NoSlot) => Availability::Quiet,
            Action::Grant | Action::Left if lesson.rule_notes.has(Problem::NoSlot) => {
                Availability::Quiet
            }
            _ => Availability::Yes,
        }
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        if let Some(mut editor) = self.editor.take() {
            match intent {
                Intent::Do(Action::Accept) => editor.answer().clone_into(&mut self.teacher),
                Intent::Do(Action::Back) => {}
                _ => {
                    editor.handle(intent);
                    self.editor = Some(editor);
                }
            }
            return Reply::HANDLED;
        }
        match intent {
            Intent::Do(action) if self.own_die.is_typing() => {
                match (std::mem::take(&mut self.own_die).throw(), action) {
                    (Ok(throw), Action::Accept) => return self.attempt(cx, throw),
                    (Err(why), Action::Accept) => return Reply::Stay(Effect::complain(why)),
                    _ => {}
                }
            }
            Intent::Do(action) => return self.act(cx, action),
            _ => self.own_die.handle(intent),
        }
        Reply::HANDLED
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let Some((student, lesson)) = self.lesson(cx) else {
            return;
        };
        let changing = lesson.goal == Goal::Master && !self.ritual.design.variant_of.is_empty();
        let verb = if changing {
            "Change it into".into()
        } else {
            capital(lesson.goal.word())
        };
        let mut lines = lines_of(&self.page(cx, student, &lesson), 68);
        if lines.last().is_some_and(|last| last.width() > 0) {
            lines.push(Line::default());
        }
        lines.push(
            self.own_die
                .line(Some((lesson.bonus, lesson.dc)), cx.audience),
        );
        let inside = surface.popup(
            area,
            70,
            lines.len(),
            &format!("{verb} {}", self.ritual.name()),
        );
        surface.lines(padded(inside), lines);
        if let Some(editor) = &self.editor {
            editor.view(surface, area, "The teacher, and their price");
        }
    }
}
