//! Up to four ways to cast the design at hand, shown with no question asked.

use ratatui::layout::Constraint::Length;
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::library::drafts::WorkingCopy;
use crate::report::format::text::wrap;
use crate::report::format::{Page, Piece};
use crate::report::ritual::method::time_words;
use crate::report::ritual::suggestions as worded;
use crate::report::{gold, percent};
use crate::rules::advice::suggestions::{self, Suggestions};
use crate::rules::advice::way::Way;
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::core::rule_note::{Problem, Topic, Warning};
use crate::rules::core::time::DAY;
use crate::rules::core::words::listing;
use crate::rules::core::words::{count, only_if, signed};
use crate::rules::design::ritual::Ritual;
use crate::rules::party::character::Character;
use crate::rules::party::lineup::Lead;
use crate::rules::party::lineup::Lineup;

use crate::rules::party::standing::Standing;
use crate::rules::party::target::Target;
use crate::rules::solo::terms::Engagement;
use crate::rules::solo::{blood, ways};
use crate::rules::systems::profile::Tunable;
use crate::tui::dialogs::study::StudyDialog;
use crate::tui::keys::{Keymap, SUGGESTIONS};
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Dialog;
use crate::tui::state::effect::{CastEffect, Effect};
use crate::tui::state::open_design::OpenDesign;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::priced::PricedDesign;
use crate::tui::state::screen::Screen;
use crate::tui::widgets::input::{Action, Availability, Intent, Key};
use crate::tui::widgets::list::Cursor;
use crate::tui::widgets::surface::{ACCENT, STRONG, Surface, lines_of, padded};

const WIDTH: u16 = 78;

/// A ritual that costs energy has no odds to improve, and is stretched in the tuner.
pub fn open(open: &OpenDesign) -> Effect {
    if let Some(skill) = open.ritual.skill_without_a_dc() {
        return Effect::complain(format!(
            "There are no odds until {skill} has a DC. The Skills row gives it one."
        ));
    }
    Effect::open(
        if open.ritual.system().profile().tuning == Tunable::Stretch {
            Dialog::Tuner { odds: None }
        } else {
            Dialog::Suggestions
        },
    )
}

/// What its toll brings in a season.
fn troubles(way: &Way, cx: &Context) -> usize {
    blood::troubles_for(way.lineup.commission.as_ref(), &way.design.toll, cx.house)
}

/// The ways, and the one that is highlighted.
#[derive(Default)]
pub struct SuggestionList {
    found: Suggestions,
    cursor: Cursor,
    /// The leader has not learned it, and whether the odds are as if they had mastered it all the same.
    is_unlearned: bool,
    assumes_mastery: bool,
    /// Whom it is for, where that has been chosen here.
    target: Option<Identity>,
}

impl SuggestionList {
    pub fn new(cx: &Context) -> Self {
        let is_unlearned = cx
            .design
            .is_some_and(|open| open.priced(cx).for_designing(cx).dc_unlearned.is_some());
        let mut list = Self {
            is_unlearned,
            assumes_mastery: is_unlearned && !cx.party.is_solo(),
            ..Self::default()
        };
        list.search(cx);
        list
    }

    fn search(&mut self, cx: &Context) {
        let Some(open) = cx.design else {
            return;
        };
        let mut lineup = open.draft.copy.setup.lineup.clone();
        lineup
            .leader
            .get_or_insert(Lead::Nameless(cx.nameless_bonus));
        if self.assumes_mastery {
            lineup.standing = Some(Standing::Mastered);
        }
        if let Some(target) = &self.target {
            lineup.targets = vec![Target::Member(target.clone())];
        }
        cx.party
            .aim_at_likeliest(&mut lineup, &open.ritual, &cx.house.harm);
        let engaged = Engagement::of(&lineup, &open.ritual, cx.party, cx.rules());
        if let Some(need) = engaged.strict_need() {
            self.found = ways::ways_to_meet(need, &open.ritual, &lineup, cx.party, cx.rules());
        } else {
            self.found = suggestions::suggest(&open.ritual, &lineup, cx.party, cx.rules());
        }
        self.cursor = Cursor::default();
    }

    /// The characters whom it would help, the neediest first.
    fn patients(cx: &Context) -> Vec<Identity> {
        if cx.party.is_solo() {
            return Vec::new();
        }
        let Some(open) = cx.design else {
            return Vec::new();
        };
        let likely = cx.party.likely_targets(&open.ritual, &cx.house.harm);
        likely
            .into_iter()
            .filter(|(_, needs_it)| *needs_it)
            .map(|(sheet, _)| sheet.id())
            .collect()
    }

    fn step_target(&mut self, cx: &Context, by: isize) {
        let patients = Self::patients(cx);
        if patients.is_empty() {
            return;
        }
        let at = patients
            .iter()
            .position(|own| Some(own) == self.target.as_ref())
            .unwrap_or(0);
        let next = (at as isize + by).rem_euclid(patients.len() as isize);
        self.target = patients.get(next as usize).cloned();
        self.search(cx);
    }

    /// The design at hand, as the highlighted way would leave it.
    fn chosen(&self, cx: &Context) -> Option<WorkingCopy> {
        let way = self.found.ways.get(self.cursor.at)?;
        let mut copy = WorkingCopy {
            design: way.design.clone(),
            setup: cx.design?.draft.copy.setup.clone(),
        };
        let own_ruling = std::mem::replace(&mut copy.setup.lineup, way.lineup.clone()).standing;
        copy.setup.lineup.standing = own_ruling;
        Some(copy)
    }

    fn take(&self, cx: &Context) -> Effect {
        self.chosen(cx)
            .map_or(Effect::None, |copy| Effect::set_design("suggestion", copy))
    }

    /// The lesson that a way's odds count on, where beginning to cast would not ask about study.
    fn lesson_first(&self, cx: &Context) -> Option<Effect> {
        let way = self.found.ways.get(self.cursor.at)?;
        let today = PricedDesign::of_copy(&self.chosen(cx)?, cx)?;
        let leader = today.circle.leader_sheet()?.id();
        let is_owed = !self.assumes_mastery
            && way.lineup.standing == Some(Standing::Mastered)
            && today.assessment.price.standing != Standing::Mastered
            && today.unstudied_leader(cx).is_none();
        is_owed.then(|| StudyDialog::open(cx, &today.ritual, Some(leader)))
    }

    fn notes(&self, cx: &Context, open: &OpenDesign) -> Page {
        let lacks = self.found.unaffordable.iter();
        let mut page = Page(
            lacks
                .map(|price| Piece::Warning(worded::unaffordable(*price, &open.ritual.design)))
                .collect(),
        );
        let (mut setup, first) = (open.draft.copy.setup.clone(), self.found.ways.first());
        let mut ritual = open.ritual.clone();
        if let Some(way) = first {
            ritual = Ritual::resolve(way.design.clone(), cx.spells).unwrap_or(ritual);
            setup.lineup = Lineup {
                standing: setup.lineup.standing,
                ..way.lineup.clone()
            };
        }
        let today = PricedDesign::of(ritual, &setup, cx);
        let notes = &today.assessment.rule_notes;
        // No way mends these, so each would be cast against the rules.
        let problems = notes.problems.iter().filter(|note| {
            first.is_some()
                && (note.code != Problem::NeedUnmet
                    || note
                        .topics
                        .iter()
                        .any(|own| matches!(own, Topic::Printed | Topic::Spell | Topic::Level)))
        });
        page.0.splice(
            ..0,
            problems
                .take(2)
                .map(|note| Piece::Problem(note.message.clone())),
        );
        for note in &notes.warnings {
            if matches!(note.code, Warning::WrongTime | Warning::DeadTooLong) {
                page.add(Piece::Warning(note.message.clone()));
            }
        }
        let differs = only_if(
            self.found.ways.len() > 1,
            "Each later way says only how it differs from the first.",
        );
        page.text(listing([differs, self.whose_odds(&today, cx)], " "));
        page
    }

    /// What the odds take for granted. `today` is the first way, by the leader's sheet.
    fn whose_odds(&self, today: &PricedDesign, cx: &Context) -> String {
        let Some(Character { name, .. }) = today.circle.leader_sheet() else {
            let bonus = today.circle.leader.map_or(cx.nameless_bonus, |leader| {
                leader.bonus("", &cx.house.harm).value
            });
            return format!(
                "These odds are for a leader with a bonus of {}. The Leader row changes that.",
                signed(bonus)
            );
        };
        let (first, as_it_is) = (
            self.found.ways.first(),
            today.assessment.odds.map_or(0.0, |odds| odds.success),
        );
        match (today.strict_need, first.map(|way| way.lineup.standing)) {
            _ if self.assumes_mastery && first.is_some_and(|way| way.success > as_it_is) => {
                format!(
                    "These odds are for when {name} has {} it. As it is, the first way has {}. Press s to go by the sheet.",
                    if today.ritual.system().can_be_mastered() {
                        Standing::Mastered
                    } else {
                        Standing::Learned
                    },
                    percent(as_it_is)
                )
            }
            _ if self.assumes_mastery => String::new(),
            (Some(_), None) => "No way would meet the need with this spell. Try another.".into(),
            (Some(_), Some(Some(Standing::Learned | Standing::Mastered))) => {
                format!("These odds come after {name} has spent a day learning it.")
            }
            (Some(_), Some(Some(Standing::Faked))) => {
                format!("{name} can't learn it in time, which makes it harder.")
            }
            (None, _) if self.is_unlearned => format!(
                "{name} has never learned this, which makes it harder.{}",
                only_if(
                    !cx.party.is_solo(),
                    " Press s to see the odds once it is mastered."
                )
            ),
            _ => String::new(),
        }
    }
}

impl Pane for SuggestionList {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        vec![&SUGGESTIONS]
    }

    fn availability(&self, cx: &Context, action: Action) -> Availability {
        match action {
            Action::AssumeMastery => Availability::when(self.is_unlearned && !cx.party.is_solo()),
            Action::Cast if self.is_unlearned && cx.party.is_solo() => {
                Availability::called("learn or cast it")
            }
            Action::Cast if self.lesson_first(cx).is_some() => Availability::called("master it"),
            Action::Left | Action::Right => Availability::when(Self::patients(cx).len() > 1),
            Action::Tune => {
                // The tuner knows nothing of a need's demands.
                Availability::when(cx.design.is_some_and(|open| {
                    open.ritual.can_be_tuned() && open.priced(cx).strict_need.is_none()
                }))
            }
            _ => Availability::Yes,
        }
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        match intent {
            Intent::Do(Action::Back) => return Reply::CLOSE,
            Intent::Do(Action::Cast) => {
                return Reply::Close(Effect::all([
                    self.take(cx),
                    self.lesson_first(cx)
                        .unwrap_or(Effect::Cast(CastEffect::AskToBegin(None))),
                ]));
            }
            Intent::Do(Action::Adjust) => {
                return Reply::Close(Effect::all([self.take(cx), Effect::Go(Screen::Design)]));
            }
            Intent::Do(Action::Tune) => {
                return Reply::Close(Effect::open(Dialog::Tuner { odds: None }));
            }
            Intent::Do(Action::Left) => self.step_target(cx, -1),
            Intent::Do(Action::Right) => self.step_target(cx, 1),
            Intent::Do(Action::AssumeMastery) => {
                self.assumes_mastery = !self.assumes_mastery;
                self.search(cx);
            }
            Intent::Do(action) => drop(self.cursor.act(action, self.found.ways.len())),
            Intent::Key(Key::Char(digit @ '1'..='4'))
                if (digit as usize - '1' as usize) < self.found.ways.len() =>
            {
                self.cursor.at = digit as usize - '1' as usize;
                return Reply::Stay(Effect::say(""));
            }
            _ => {}
        }
        Reply::HANDLED
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let Some(open) = cx.design else {
            return;
        };
        let mut items = Vec::new();
        for (way, number) in self.found.ways.iter().zip(1..) {
            let (casting, own) = (&way.design.casting, &open.ritual.design.casting);
            let gp = casting.materials_gp
                + way.wages
                + if casting.focus_gp > own.focus_gp {
                    casting.focus_gp
                } else {
                    0
                };
            let troubles = troubles(way, cx);
            let figures = format!(
                "{:<20}{:>4}   DC {:<5}{:<13}{}",
                worded::name(way),
                percent(way.success),
                way.dc,
                if way.wait > 0 {
                    format!("in {}", count((way.wait + DAY - 1) / DAY, "day"))
                } else {
                    time_words(way.seconds)
                },
                listing(
                    [
                        only_if(gp > 0, gold(gp)),
                        only_if(troubles > 0, count(troubles as i64, "trouble")),
                        // There is no room for all three, and the story says it too.
                        only_if(
                            way.pays_as_broad && (gp == 0 || troubles == 0),
                            "wins goodwill"
                        )
                    ],
                    ", "
                )
            );
            let mut lines = vec![Line::from(vec![
                Span::styled(format!("  {number}  "), ACCENT.bold()),
                Span::styled(figures, STRONG),
            ])];
            lines.extend(
                wrap(
                    &worded::story(way, &self.found.ways[0], &open.ritual, cx.party, cx.rules()),
                    usize::from(WIDTH) - 6,
                )
                .into_iter()
                .map(|line| Line::from(format!("     {line}"))),
            );
            lines.extend((self.found.ways.len() < 4).then(Line::default));
            items.push(lines);
        }
        let notes = lines_of(&self.notes(cx, open), WIDTH - 2);
        let heights: Vec<_> = items.iter().chain([&notes]).map(Vec::len).collect();
        surface.clear(area);
        let inside = surface.popup(
            area,
            WIDTH,
            heights.iter().sum(),
            &worded::title(&self.found, &open.ritual, cx.party, cx.rules()),
        );
        let places =
            Layout::vertical(heights.iter().map(|height| Length(*height as u16))).split(inside);
        surface.lines(padded(places[items.len()]), notes);
        for (at, lines) in items.into_iter().enumerate() {
            surface.lines(places[at], lines);
            surface.clickable(
                places[at],
                0,
                at as isize - self.cursor.at as isize,
                (at == self.cursor.at).then_some(Key::Enter),
            );
        }
        surface.highlight(places[self.cursor.at], 0);
    }
}
