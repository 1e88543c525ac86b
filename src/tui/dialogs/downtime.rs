//! Lets time pass, as far as the first thing that falls due, and asks for each save that a disease calls for meanwhile.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::library::journal::Entry;
use crate::report::format::{Page, Piece};
use crate::report::play::{journal, rolls, sheet};
use crate::rules::core::roll::{BadThrow, Throw};
use crate::rules::core::time::{DAY, HOUR, Moment, span};
use crate::rules::core::words::{join, listing, only_if, signed};
use crate::rules::party::health::Rest;
use crate::rules::party::passage::SickDay;
use crate::rules::settlement::SheetChange;
use crate::rules::settlement::activity::{Activity, Downtime};
use crate::rules::settlement::by_hand::ByHand;
use crate::tui::keys::{Keymap, OWN_DIE, ROLLS};
use crate::tui::state::context::Context;
use crate::tui::state::dialog::{Dialog, Menu};
use crate::tui::state::effect::{Effect, FollowUp};
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::screen::Screen;
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::own_die::OwnDie;
use crate::tui::widgets::surface::{STRONG, Surface, lines_of, padded};

/// Setting it back changes nothing else.
pub fn set_clock(cx: &Context, to: Moment) -> Effect {
    match to.since(cx.clock()) {
        seconds @ 1.. => pass(cx, Downtime::Wait { seconds }),
        _ => cx.edit_party("time", FollowUp::Nothing, |party| party.set_clock(to)),
    }
}

/// Nobody dies unseen. `then` follows either answer.
pub fn ask_about_the_dying(cx: &Context, then: Effect) -> Option<Menu> {
    let dying: Vec<_> = cx
        .party
        .characters
        .iter()
        .filter(|own| own.is_bleeding(&cx.house.harm))
        .map(|own| &own.name)
        .collect();
    if dying.is_empty() || cx.party.has_nobody_to_tend() {
        return None;
    }
    let answer = |how| {
        Effect::all([
            cx.record("dying", Activity::ByHand(how), FollowUp::Nothing),
            then.clone(),
        ])
    };
    let title = format!(
        "{} {} dying",
        join(&dying),
        if dying.len() == 1 { "is" } else { "are" }
    );
    Some(
        Menu::ask(&title, "Time is about to pass.")
            .answer(
                't',
                "Someone tends them, and they are stable",
                answer(ByHand::Tending),
            )
            .answer(
                'r',
                "Roll it: each round, a 10% chance to be stable, or 1 hp lost",
                answer(ByHand::Bleeding),
            ),
    )
}

/// The first thing to fall due in so many seconds: how soon, and what it is.
fn first_due(cx: &Context, within: i64, with_deadlines: bool) -> Option<(i64, String)> {
    let checks = cx.castings.iter().filter_map(|state| {
        Some((
            state.wait(cx.now())?,
            format!("A check of {} falls due", state.casting.design.name),
        ))
    });
    let loans = cx.party.characters.iter().filter_map(|own| {
        Some((
            own.loan_due()?.since(cx.clock()),
            format!("What {} borrowed comes undone", own.name),
        ))
    });
    let deadlines = cx.party.needs.iter().map(|need| {
        (
            need.deadline.since(cx.clock()),
            format!("Time runs out for {}", need.name),
        )
    });
    let dusk = cx.party.season().map(|season| {
        (
            season.dusk().since(cx.clock()),
            "The last night begins".to_owned(),
        )
    });
    // In a fight the GM may let a few rounds pass with a check still to roll.
    let all = checks.filter(|due| due.0 > 0 || within >= HOUR).chain(
        loans.chain(
            deadlines
                .chain(dusk)
                .filter(|due| with_deadlines && due.0 > 0),
        ),
    );
    all.filter(|due| due.0 < within).min()
}

/// For study and for a run of castings, which can't be cut short.
pub fn unless_something_is_due(cx: &Context, seconds: i64, act: Effect) -> Effect {
    let Some((wait, what)) = first_due(cx, seconds, !cx.party.is_solo()) else {
        return act;
    };
    let (when, stop) = match wait {
        ..=0 => ("now".to_owned(), Effect::Go(Screen::Cast)),
        seconds => (
            format!("in {}", span(seconds)),
            Effect::Pass(Downtime::Wait { seconds }),
        ),
    };
    Effect::open(
        Menu::ask("Something falls due", format!("{what} {when}."))
            .answer('s', "Stop there", stop)
            .answer('g', "Go on past it", act),
    )
}

/// `None` if no disease has a day in that time.
pub fn pass(cx: &Context, downtime: Downtime) -> Effect {
    if let Some(menu) = ask_about_the_dying(cx, Effect::Pass(downtime)) {
        return Effect::open(menu);
    }
    let seconds = downtime.seconds(&cx.house.harm);
    // Ending a solo day has asked about its deadlines already.
    let Some((wait, what)) =
        first_due(cx, seconds, !matches!(downtime, Downtime::Overnight { .. }))
    else {
        return go_through(cx, downtime);
    };
    let shorter = match downtime {
        _ if wait <= 0 => return unless_something_is_due(cx, seconds, go_through(cx, downtime)),
        Downtime::Rest(Rest::DaysInBed(_)) if wait >= DAY => {
            Downtime::Rest(Rest::DaysInBed((wait / DAY) as i32))
        }
        Downtime::Vigil { .. } => Downtime::Vigil { seconds: wait },
        _ => Downtime::Wait { seconds: wait },
    };
    let soon = match wait - shorter.seconds(&cx.house.harm) {
        0 => String::new(),
        left => format!(" in {}", span(left)),
    };
    let said = format!("The clock stops. {what}{soon}.");
    let say = if seconds < HOUR {
        Effect::say(said)
    } else {
        Effect::open(Dialog::News(Page(vec![Piece::Text(said)])))
    };
    Effect::all([go_through(cx, shorter), say])
}

fn go_through(cx: &Context, downtime: Downtime) -> Effect {
    let (activity, mut after) = (Activity::Downtime(downtime, Vec::new()), cx.party.clone());
    let settlement = activity.settle(&mut after, cx.rules());
    if !settlement.sick_days.is_empty() {
        return Effect::open(Dialog::DiseaseSaves(downtime));
    }
    let is_felt =
        settlement.sheets.iter().any(SheetChange::is_felt) || !settlement.happenings.is_empty();
    match downtime {
        // The journal has no use for each round that changes nobody.
        Downtime::Wait { .. } if !is_felt => {
            cx.edit_party("time", FollowUp::Nothing, |party| *party = after)
        }
        Downtime::Wait { .. } | Downtime::Vigil { .. } => {
            cx.record("time", activity, FollowUp::Nothing)
        }
        Downtime::Rest(_) | Downtime::Overnight { .. } => {
            let said = format!("{}.", journal::headline(&activity));
            cx.record("rest", activity, FollowUp::Say(said))
        }
    }
}

/// Mentions the spells that lapsed on the way. A death that was not on the screen is news.
pub fn news(cx: &Context, entry: &Entry) -> Effect {
    let told = cx
        .audience
        .gm_only(entry.settlement.as_ref())
        .map(sheet::lapses)
        .unwrap_or_default();
    let is_unseen = matches!(
        entry.activity,
        Activity::Downtime(..) | Activity::Study(_) | Activity::ByHand(ByHand::Bleeding)
    );
    if is_unseen && !entry.deaths().is_empty() {
        let words = listing([told, format!("{} died.", join(entry.deaths()))], " ");
        return Effect::open(Dialog::News(Page(vec![Piece::Text(words)])));
    }
    if told.is_empty() {
        Effect::None
    } else {
        Effect::say(told)
    }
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
            .settle(&mut cx.party.clone(), cx.rules())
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
