//! Lets time pass, and asks for each save that a disease calls for meanwhile.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::report::format::{Page, Piece};
use crate::report::play::{journal, rolls};
use crate::rules::core::roll::{BadThrow, Throw};
use crate::rules::core::time::Moment;
use crate::rules::core::words::{only_if, signed};
use crate::rules::party::health::Rest;
use crate::rules::party::sickness::SickDay;
use crate::rules::settlement::activity::{Activity, Downtime};
use crate::tui::keys::{Keymap, OWN_DIE, ROLLS};
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Dialog;
use crate::tui::state::effect::{Effect, FollowUp};
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::own_die::OwnDie;
use crate::tui::widgets::surface::{STRONG, Surface, lines_of, padded};

pub fn rest(cx: &Context, rest: Rest) -> Effect {
    pass(cx, Downtime::Rest(rest)).unwrap_or_else(|| {
        let said = format!("{}.", journal::headline(&Activity::Rest(rest)));
        cx.record("rest", Activity::Rest(rest), FollowUp::Say(said))
    })
}

/// Time alone heals nothing: that takes a rest.
pub fn set_clock(cx: &Context, to: Moment) -> Effect {
    let waited = pass(
        cx,
        Downtime::Wait {
            seconds: to.since(cx.clock()).max(0),
        },
    );
    if let Some(downtime) = waited {
        return downtime;
    }
    if cx.party.needs_missed_by(to).is_empty() {
        return cx.edit_party("time", FollowUp::Nothing, |party| party.set_clock(to));
    }
    let wait = Downtime::Wait {
        seconds: to.since(cx.clock()).max(0),
    };
    cx.record(
        "time",
        Activity::Downtime(wait, Vec::new()),
        FollowUp::Nothing,
    )
}

/// `None` if no disease has a day in that time.
fn pass(cx: &Context, downtime: Downtime) -> Option<Effect> {
    let has_saves = !DiseaseSaves::new(cx, downtime).days.is_empty();
    has_saves.then(|| Effect::open(Dialog::DiseaseSaves(downtime)))
}

/// The days of disease in a rest or a wait, shown as far as their saves have been made.
pub struct DiseaseSaves {
    downtime: Downtime,
    throws: Vec<Throw>,
    /// How it would go if the workbench rolled the rest.
    days: Vec<SickDay>,
    own_die: OwnDie,
}

impl DiseaseSaves {
    pub fn new(cx: &Context, downtime: Downtime) -> Self {
        let mut saves = Self {
            downtime,
            throws: Vec::new(),
            days: Vec::new(),
            own_die: OwnDie::default(),
        };
        saves.foresee(cx);
        saves
    }

    fn activity(&self) -> Activity {
        Activity::Downtime(self.downtime, self.throws.clone())
    }

    fn foresee(&mut self, cx: &Context) {
        self.days = self
            .activity()
            .settle(&mut cx.party.clone(), cx.house)
            .sick_days;
    }

    /// The place among the days of the save that is being asked for, and its bonus and DC.
    fn next_save(&self) -> Option<(usize, (i32, i32))> {
        let mut saves = self
            .days
            .iter()
            .enumerate()
            .filter_map(|(at, day)| Some((at, day.save?)));
        saves
            .nth(self.throws.len())
            .map(|(at, save)| (at, (save.bonus, save.dc)))
    }

    fn throw(&mut self, cx: &Context, throw: Throw) -> Effect {
        if let Throw::Face(face) = throw
            && !(1..=20).contains(&face)
        {
            return Effect::complain(BadThrow::Face(face));
        }
        self.throws.push(throw);
        self.foresee(cx);
        Effect::None
    }
}

impl Pane for DiseaseSaves {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        if self.own_die.is_typing() {
            vec![&OWN_DIE]
        } else {
            vec![&ROLLS]
        }
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        match action {
            Action::Accept | Action::Back => Availability::Yes,
            Action::Roll | Action::Digits | Action::ToEnd | Action::Pass | Action::Miss => {
                Availability::when(self.next_save().is_some())
            }
            _ => Availability::No,
        }
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        let Intent::Do(action) = intent else {
            if self.next_save().is_some() {
                self.own_die.handle(intent);
            }
            return Reply::HANDLED;
        };
        let typed = std::mem::take(&mut self.own_die);
        Reply::Stay(match action {
            Action::Accept if typed.is_typing() => typed
                .throw()
                .map_or_else(Effect::complain, |throw| self.throw(cx, throw)),
            _ if typed.is_typing() => Effect::None,
            Action::Back => return Reply::CLOSE,
            Action::Accept => {
                let last = self
                    .days
                    .last()
                    .map(|day| cx.audience.told(&rolls::sick_day(day, cx.audience.dcs())))
                    .unwrap_or_default();
                let said = format!("{}. {last}", journal::headline(&self.activity()));
                let what = if matches!(self.downtime, Downtime::Rest(_)) {
                    "rest"
                } else {
                    "time"
                };
                return Reply::Close(cx.record(what, self.activity(), FollowUp::Say(said)));
            }
            Action::ToEnd => {
                self.throws.resize(
                    self.days.iter().filter(|day| day.save.is_some()).count(),
                    Throw::Dice,
                );
                Effect::None
            }
            Action::Pass | Action::Miss => self.throw(
                cx,
                Throw::Ruled {
                    passed: action == Action::Pass,
                },
            ),
            _ => self.throw(cx, Throw::Dice),
        })
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let (next, audience) = (self.next_save(), cx.audience);
        let shown = &self.days[..next.map_or(self.days.len(), |next| next.0)];
        let recent = &shown[shown.len().saturating_sub(area.height.into())..];
        let mut lines = lines_of(
            &Page(
                recent
                    .iter()
                    .map(|day| {
                        Piece::Bullet(audience.told(&rolls::sick_day(day, cx.audience.dcs())))
                    })
                    .collect(),
            ),
            74,
        );
        if let Some((at, stakes)) = next {
            let (day, dc) = (
                &self.days[at],
                only_if(audience.sees_dc(), format!(", DC {}", stakes.1)),
            );
            let asked = format!(
                "Day {}: {} saves against {}. Fortitude {}{dc}",
                day.at.day(),
                day.who,
                day.disease,
                signed(stakes.0)
            );
            lines.extend([
                Line::default(),
                Span::styled(asked, STRONG).into(),
                self.own_die.line(Some(stakes), audience),
            ]);
        }
        let inside = surface.popup(area, 76, lines.len(), &journal::headline(&self.activity()));
        let hidden = lines.len().saturating_sub(inside.height.into());
        surface.lines(padded(inside), lines.into_iter().skip(hidden));
    }
}
