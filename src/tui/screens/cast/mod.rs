//! The Cast screen: one roll at a time, to a summary.

mod begin;
mod offers;
mod prompt;
mod rulings;
mod view;

use ratatui::layout::Rect;

pub use begin::{again, ask_how_often, ask_to_begin};

use super::Screen;
use crate::library::journal::{Entry, Status};
use crate::library::{Change, Receipt};
use crate::report::{journal, listing, only_if};
use crate::rules::casting::{Attempt, Awaiting, Casting, Play, Progress};
use crate::rules::deed::Deed;
use crate::rules::dice::Throw;
use crate::rules::join;
use crate::rules::numbers::MAX_SMALL;
use crate::rules::party::Party;
use crate::rules::system::System;
use crate::rules::time::{MINUTE, Moment, ROUND};
use crate::tui::app::App;
use crate::tui::dialogs::clock;
use crate::tui::dialogs::pager::Pager;
use crate::tui::dialogs::regroup::Regroup;
use crate::tui::effect::Then;
use crate::tui::history::{Reversal, Step, Way};
use crate::tui::keys::{Action, CAST, EVERYWHERE, Keymap, LISTS, OWN_DIE};
use crate::tui::pane::{Cue, Flow, Offer, Pane};
use crate::tui::widgets::canvas::Canvas;
use crate::tui::widgets::list::Cursor;
use crate::tui::widgets::own_die::OwnDie;

#[derive(Default)]
pub struct Stage {
    /// The id of the open entry on show.
    current: Option<String>,
    /// What was last settled here, which stays on show and can be cast again.
    last: Option<Entry>,
    /// The last thing done was a step of this casting. After a restart or a toll taken back, it is not.
    just_played: bool,
    /// The user's own choice for the next check.
    attempt: Option<Attempt>,
    own_die: OwnDie,
    /// The highlighted answer to a complication, or how far a summary is scrolled.
    cursor: Cursor,
}

impl Stage {
    pub fn showing(current: Option<String>) -> Self {
        Self { current, ..Self::default() }
    }
}

/// The casting on show, while it is not yet on the sheets.
struct InPlay<'a> {
    entry: &'a Entry,
    casting: &'a Casting,
    progress: Progress,
    awaiting: Awaiting,
    attempt: Attempt,
    /// Seconds until its next roll falls due, if it is on the clock and must wait.
    wait: Option<i64>,
}

fn shown(app: &App) -> Option<&Entry> {
    let current = app.library.open.iter().find(|entry| Some(&entry.id) == app.stage.current.as_ref());
    current.or(app.stage.last.as_ref()).or(app.library.open.last())
}

fn in_play(app: &App) -> Option<InPlay<'_>> {
    let entry = shown(app).filter(|entry| entry.status == Status::InPlay)?;
    let casting = entry.casting()?;
    let progress = casting.progress();
    Some(InPlay {
        entry,
        casting,
        awaiting: progress.awaiting(),
        attempt: app.stage.attempt.or(progress.suggestion()).unwrap_or_default(),
        wait: wait_of(casting, &progress, app.library.party.clock).filter(|wait| *wait > 0),
        progress,
    })
}

fn wait_of(casting: &Casting, progress: &Progress, now: Moment) -> Option<i64> {
    progress.due().filter(|_| casting.on_clock).map(|due| due.since(now))
}

fn is_due(app: &App, entry: &Entry) -> bool {
    let wait = entry
        .casting()
        .filter(|c| c.on_clock)
        .and_then(|c| wait_of(c, &c.progress(), app.library.party.clock));
    wait.is_some_and(|wait| wait <= 0)
}

pub fn any_due(app: &App) -> bool {
    app.library.open.iter().any(|entry| is_due(app, entry))
}

pub fn is_owed(app: &App) -> bool {
    shown(app).is_some_and(|entry| entry.status == Status::Owed)
}

pub fn shown_system(app: &App) -> Option<System> {
    shown(app)?.deed.castings().first().map(|casting| casting.design.system)
}

/// How long the casting on show has taken, which goes on the campaign's clock when it is settled.
pub fn time_taken(app: &App) -> i64 {
    in_play(app).filter(|now| !now.casting.on_clock).map_or(0, |now| now.progress.seconds)
}

/// The casting to open on at the next start, where there is a choice.
pub fn bookmark(app: &App) -> Option<String> {
    shown(app).filter(|_| app.library.open.len() > 1).map(|entry| entry.id.clone())
}

/// "Ink Mirror is still under way, with Odile.", for each casting that one of these characters is busy with.
pub fn busy(app: &App, is_asked_about: impl Fn(&str) -> bool) -> String {
    let sentence = |casting: &Casting| {
        let progress = casting.progress();
        let members = progress.plan.members.iter().filter(|m| m.has_sheet && is_asked_about(&m.name));
        let names = join(members.map(|member| &member.name));
        only_if(
            progress.outcome.is_none() && !names.is_empty(),
            format!("{} is still under way, with {names}.", casting.design.name),
        )
    };
    listing(app.library.open.iter().filter_map(Entry::casting).map(sentence), " ")
}

pub fn last_step(app: &App) -> Option<Step> {
    let mut entry = in_play(app)?.entry.clone();
    let (what, change) = match entry.casting_mut()?.steps.pop() {
        Some(_) => ("last step", Change::Keep(Box::new(entry))),
        None => ("start", Change::Discard(entry.id)),
    };
    Some(Step { what: what.into(), reversal: Reversal::Commit(Box::new(change)) })
}

/// Keeps the screen on whatever casting has just changed.
pub fn follow(app: &mut App, change: &Change, receipt: &Receipt) {
    let last = app.stage.last.take();
    let (current, last) = match (change, receipt) {
        (Change::Keep(entry), _) => (Some(entry.id.clone()), None),
        (Change::Settle { .. }, Receipt::Entry(entry)) if !entry.deed.castings().is_empty() => {
            (None, Some((**entry).clone()))
        }
        (Change::Discard(_), _) => (None, last),
        (Change::TakeBack { id, .. }, _) => (Some(id.clone()), last.filter(|last| last.id != *id)),
        (Change::Party { .. }, _) if let Some(due) = first_due(app) => (Some(due), last),
        _ => {
            app.stage.last = last;
            return;
        }
    };
    let just_played = matches!(change, Change::Keep(_));
    app.stage = Stage { current, last, just_played, ..Stage::default() };
}

fn first_due(app: &App) -> Option<String> {
    shown(app)
        .into_iter()
        .chain(&app.library.open)
        .find(|entry| is_due(app, entry))
        .map(|entry| entry.id.clone())
}

/// A summary that has just been played to is settled on the way out, so the next casting feels its toll.
pub fn leave(app: &mut App) {
    if app.stage.just_played && in_play(app).is_some_and(|now| now.awaiting == Awaiting::Nothing) {
        settle(app, None);
    }
}

fn settle(app: &mut App, then: Option<Then>) {
    let Some(entry) = shown(app).filter(|entry| entry.status != Status::Settled).cloned() else { return };
    let has_sheets =
        entry.deed.castings().iter().any(|c| c.plan.members.iter().any(|member| member.has_sheet));
    let said = if has_sheets {
        "The toll is on the sheets, and it is all in the journal."
    } else {
        "It is in the journal."
    };
    let change = Change::Settle { entry: Box::new(entry), waive: false };
    app.send(Screen::Cast, "toll", Way::Do, change, then.unwrap_or(Then::Say(said.into())));
}

/// Does one thing to the casting on show, as one step that is on disk before it is drawn.
pub fn play(app: &mut App, what: &str, act: impl FnOnce(&mut Play, &Party) -> Result<(), String>) {
    let Some(mut entry) = in_play(app).map(|now| now.entry.clone()) else { return };
    let Some(casting) = entry.casting_mut() else { return };
    let (party, steps, on_clock) = (&app.library.party, casting.steps.len(), casting.on_clock);
    let played = casting.play(app.lore(), |play| {
        if on_clock {
            play.catch_up(party.clock)?;
        }
        act(play, party)
    });
    match played {
        Ok(()) if casting.steps.len() > steps => app.step(what, Change::Keep(Box::new(entry)), Then::Nothing),
        Ok(()) => {}
        Err(why) => app.complain(why),
    }
}

fn roll(app: &mut App, throw: Throw) {
    let Some(InPlay { awaiting, attempt, casting, .. }) = in_play(app) else { return };
    match (awaiting, casting.on_clock) {
        (Awaiting::Time, true) => play(app, "time", |_, _| Ok(())),
        (Awaiting::Time, false) => play(app, "minute", |play, _| play.advance(1)),
        _ => play(app, "roll", |play, _| play.roll(Some(attempt), throw)),
    }
}

fn pass_time(app: &mut App, seconds: i64) {
    match in_play(app) {
        Some(now) if !now.casting.on_clock && now.progress.plan.price.channel().is_some() => {
            play(app, "time", |play, _| play.advance(seconds / MINUTE));
        }
        _ => clock::set(app, app.library.party.clock.plus(seconds)),
    }
}

fn show_another(app: &mut App, by: isize) {
    let open = &app.library.open;
    let at = shown(app).and_then(|shown| open.iter().position(|entry| entry.id == shown.id));
    let to = at.map_or(0, |at| (at as isize + by).rem_euclid(open.len() as isize) as usize);
    app.stage = Stage::showing(open.get(to).map(|entry| entry.id.clone()));
}

/// Changes which check is next, who rolls it, or its bonus.
fn adjust(now: &InPlay, action: Action) -> Attempt {
    let (mut attempt, open) = (now.attempt, now.progress.open_tasks());
    let rollers = now
        .progress
        .plan
        .price
        .checks()
        .and_then(|c| c.tasks.get(attempt.task))
        .map_or(1, |t| t.bonuses.len());
    match action {
        Action::Who => attempt.member = (attempt.member + 1) % rollers.max(1),
        Action::Raise => attempt.situational = (attempt.situational + 1).min(MAX_SMALL),
        Action::Lower => attempt.situational = (attempt.situational - 1).max(-MAX_SMALL),
        _ => {
            let at = open.iter().position(|task| *task == attempt.task).unwrap_or(0);
            let step = if action == Action::Up { open.len().saturating_sub(1) } else { 1 };
            let task = open.get((at + step) % open.len().max(1)).copied().unwrap_or(attempt.task);
            attempt = Attempt { situational: attempt.situational, ..now.progress.attempt_at(task) };
        }
    }
    attempt
}

pub struct CastScreen;

impl Pane for CastScreen {
    fn keymaps(&self, app: &App) -> Vec<&'static Keymap> {
        if app.stage.own_die.is_typing() { vec![&OWN_DIE] } else { vec![&CAST, &EVERYWHERE, &LISTS] }
    }

    fn offer(&self, app: &App, action: Action) -> Offer {
        offers::offer(app, action)
    }

    fn handle(&mut self, app: &mut App, cue: Cue) -> Flow {
        let Cue::Do(action) = cue else {
            if self.offer(app, Action::Digits) != Offer::No {
                app.stage.own_die.handle(cue);
            }
            return Flow::Done;
        };
        if app.stage.own_die.is_typing() {
            let throw = std::mem::take(&mut app.stage.own_die).throw();
            match (action, throw) {
                (Action::Accept, Ok(throw)) => roll(app, throw),
                (Action::Accept, Err(why)) => app.complain(why),
                _ => {}
            }
            return Flow::Done;
        }
        act(app, action)
    }

    fn view(&self, app: &App, canvas: &mut Canvas, area: Rect) {
        view::view(app, canvas, area);
    }
}

fn act(app: &mut App, action: Action) -> Flow {
    let now = in_play(app);
    let awaiting = now.as_ref().map_or(Awaiting::Nothing, |now| now.awaiting.clone());
    match (action, awaiting, now) {
        (Action::Roll, ..) => roll(app, Throw::Dice),
        (Action::Pass | Action::Miss, ..) => roll(app, Throw::Ruled { passed: action == Action::Pass }),
        (Action::Up | Action::Down, Awaiting::Check, Some(now))
        | (Action::Who | Action::Raise | Action::Lower, _, Some(now)) => {
            app.stage.attempt = Some(adjust(&now, action));
        }
        (Action::Up | Action::Down, Awaiting::Choice(complication), _) => {
            app.stage.cursor.act(action, complication.choices.len());
        }
        (
            Action::Up | Action::Down | Action::PageUp | Action::PageDown | Action::First | Action::Last,
            Awaiting::Nothing,
            _,
        ) => app.stage.cursor.scroll(action),
        (Action::Left, ..) => show_another(app, -1),
        (Action::Right, ..) => show_another(app, 1),
        (Action::Accept, Awaiting::Choice(_), _) => {
            let choice = app.stage.cursor.at;
            play(app, "choice", |play, party| play.choose(choice, party));
        }
        (Action::Accept, _, Some(InPlay { wait: Some(wait), .. })) => pass_time(app, wait),
        (Action::Accept, ..) => settle(app, None),
        (Action::Round, ..) => pass_time(app, ROUND),
        (Action::Minute, ..) => pass_time(app, MINUTE),
        (Action::TenMinutes, ..) => pass_time(app, 10 * MINUTE),
        (Action::ToEnd, ..) => play(app, "roll to end", |play, _| play.roll_to_end()),
        (Action::Distract, ..) => play(app, "distraction", |play, _| play.toggle_distraction()),
        (Action::Disrupt, _, Some(now)) => rulings::ask_about_disruption(app, now.progress.plan),
        (Action::Interrupt, _, Some(now)) => rulings::interrupt(app, now.casting.design.system),
        (Action::Regroup, _, Some(now)) => app.open(Regroup::new(now.casting, &now.progress)),
        (Action::Redraw, ..) => rulings::redraw(app),
        (Action::Pick, ..) => rulings::pick(app),
        (Action::Rewrite, ..) => rulings::rewrite(app),
        (Action::Again, ..) => begin::settle_and_repeat(app, None),
        (Action::Series, ..) => ask_how_often(app, |app, until| begin::settle_and_repeat(app, Some(until))),
        (Action::Read, ..) if let Some(entry) = shown(app) => {
            app.open(Pager::new("Log", journal::page(entry, app.audience())))
        }
        (Action::Remove, ..) if let Some(Entry { id, deed, .. }) = shown(app).cloned() => {
            let name = if let Deed::Casting(casting) = &deed { &casting.design.name } else { "It" };
            app.step(
                "throw away",
                Change::Discard(id),
                Then::Say(format!("{name} is thrown away, with no toll.")),
            );
        }
        _ => return Flow::Pass,
    }
    Flow::Done
}
