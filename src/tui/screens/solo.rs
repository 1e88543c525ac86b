//! The Solo screen: who is waiting for a ritual, what could answer them, and the threads still open.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::report::format::text::{cut, pad};
use crate::report::format::{Page, Piece};
use crate::report::gold;
use crate::report::play::sheet;
use crate::report::solo::{need, night, season};
use crate::rules::core::identity::Identified;
use crate::rules::core::time::DAY;
use crate::rules::core::words::{capital, count, listing, only_if, sentence};
use crate::rules::party::Party;
use crate::rules::party::need::{Need, Thread};

use crate::rules::solo::answer;
use crate::rules::solo::errand::ErrandGoal;
use crate::rules::solo::scene::Scene;
use crate::rules::solo::story_log::Ending;
use crate::tui::dialogs::rest;
use crate::tui::dialogs::solo::{day, door};
use crate::tui::keys::{EVERYWHERE, Keymap, LISTS, SOLO};
use crate::tui::state::context::Context;
use crate::tui::state::dialog::{Dialog, Menu};
use crate::tui::state::effect::Effect;
use crate::tui::state::model::Model;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::question::Question;
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::list::Cursor;
use crate::tui::widgets::surface::{ACCENT, BAD, QUIET, Surface};

/// A row of the list, by its place in the party's needs or threads.
#[derive(Clone, Copy)]
enum SoloRow {
    Need(usize),
    Thread(usize),
    /// The adversary, until it is known how to stop them, or else the offer of a new season.
    Season,
}

/// The Solo screen's own state.
#[derive(Default)]
pub struct SoloScreen {
    cursor: Cursor,
    /// The needs, the most pressing first, and then the threads, the newest first.
    shown: Vec<SoloRow>,
    /// The newest need is to be highlighted when the list is next made.
    wants_newest: bool,
    /// The title and the page of what is highlighted.
    detail: (String, Page),
}

fn has_ritualist(cx: &Context) -> bool {
    !cx.party.ritualists(&cx.house.harm).is_empty()
}

impl SoloScreen {
    pub fn highlight_newest(&mut self) {
        self.wants_newest = true;
    }

    fn need<'a>(&self, cx: &Context<'a>) -> Option<&'a Need> {
        match self.shown.get(self.cursor.at)? {
            SoloRow::Need(at) => cx.party.needs.get(*at),
            _ => None,
        }
    }

    fn thread<'a>(&self, cx: &Context<'a>) -> Option<&'a Thread> {
        match self.shown.get(self.cursor.at)? {
            SoloRow::Thread(at) => cx.party.threads.get(*at),
            _ => None,
        }
    }

    fn is_on_the_season(&self) -> bool {
        matches!(self.shown.get(self.cursor.at), Some(SoloRow::Season))
    }

    fn describe(&mut self, cx: &Context) {
        self.detail = if !has_ritualist(cx) {
            ("A solo game".into(), invitation(cx))
        } else if let Some(own) = self.need(cx) {
            let mut page = need::page(own, cx.clock());
            let candidates = door::candidates(cx, own);
            page.add(Piece::Gap);

            page.append(need::answers(
                own,
                &candidates,
                door::has_several_leaders(cx),
                cx.audience.chances(),
            ));
            if candidates.is_empty() {
                page.text(need::none_would_do(answer::near_miss(
                    own,
                    cx.party,
                    cx.rules(),
                )));
            }
            if let Some(season) = cx.party.season_decided_by(own) {
                page.append(night::standing(season, cx.party, cx.rules()));
                page.add(Piece::Gap);
                page.append(season::memory(season));
            }
            (capital(&own.asker()), page)
        } else if self.is_on_the_season() {
            match cx.party.season() {
Some(season) => (capital(season.adversary()), season::page(season, cx.party, cx.rules())),
None => ("A new season".into(), Page(vec![Piece::Text("Somewhere an adversary is preparing a ritual. For 30 to 40 days, those whom you help will stand by you and may bring you clues, and those whom you fail will make it harder. Then you get one casting to stop it.".into()), Piece::Gap, Piece::Text("Press Enter to begin.".into())])) }
        } else if let Some(thread) = self.thread(cx) {
            let mut page = need::thread_page(thread);
            page.add(Piece::Gap);
            page.add(Piece::Aside(
                "Until it is tied off, it may come back as a need, a complication or a twist. In a season it also counts as a trouble. Enter spends a day on it.".into(),
            ));
            ("A thread".into(), page)
        } else {
            (
                "Nobody is waiting".into(),
                Page(vec![Piece::Text("Press z to end the day.".into())]),
            )
        };
    }
}

fn invitation(cx: &Context) -> Page {
    let mut page = Page::default();
    if !cx.party.characters.is_empty() {
        page.text("Nobody is left to answer the door. Someone new can take over the house.");
        page.add(Piece::Gap);
    }
    page.text(
        "People come to your door with a need, a deadline and something to offer. You choose whom to help, \
         with which ritual, and at what cost to yourself. Meanwhile an adversary is preparing a ritual, and at the end of the season you get one casting to stop it.",
    );
    page.add(Piece::Gap);
    page.fact(
        "enter",
        "Begin with a ready-made ritualist, a purse, two rituals and a first need",
    );
    page.fact(
        "Party",
        "Or add characters of your own there, and press n here",
    );
    page.add(Piece::Gap);
    page.add(Piece::Aside(
        "Needs, threads and the oracle are the workbench's own, and not the rules'.".into(),
    ));
    page
}

/// "Corin Ash 18/22 hp, fatigued · 950 gp".
fn household(cx: &Context) -> String {
    let (party, numbers) = (cx.party, &cx.house.harm);
    let state = match party.ritualists(numbers).as_slice() {
        [only] => {
            let hp = only
                .present_hp(numbers)
                .zip(only.most_hp(numbers))
                .map(|(now, full)| format!("{now}/{full} hp"));
            listing(
                [
                    only.name.clone(),
                    hp.unwrap_or_default(),
                    sheet::troubles(only, numbers),
                ],
                ", ",
            )
        }
        _ => String::new(),
    };
    listing(
        [cut(&state, 48), party.gp.map(gold).unwrap_or_default()],
        " · ",
    )
}

fn line(cx: &Context, listed: SoloRow, width: usize) -> Option<Line<'static>> {
    let party = cx.party;
    let (words, tail, style) = match listed {
        SoloRow::Season => match party.season() {
            Some(season) => (
                format!("{} is preparing a ritual", capital(season.adversary())),
                season::countdown(season, cx.clock()),
                ACCENT,
            ),
            None => ("Begin a new season".into(), String::new(), QUIET),
        },
        SoloRow::Need(at)
            if let Some(season) = party.season()
                && party.needs.get(at)?.is_the_confrontation() =>
        {
            (
                format!("Stop {}", season.adversary()),
                season::countdown(season, cx.clock()),
                ACCENT,
            )
        }
        SoloRow::Need(at) => {
            let own = party.needs.get(at)?;
            let is_pressing = own.deadline.since(cx.clock()) < DAY;
            let words = format!("{}: {}", own.asker(), own.kind);
            (
                words,
                need::time_left(own, cx.clock()),
                if is_pressing { BAD } else { QUIET },
            )
        }
        SoloRow::Thread(at) => (
            capital(&party.threads.get(at)?.text),
            "thread".into(),
            QUIET,
        ),
    };
    let words = pad(&words, width.saturating_sub(tail.len() + 4));
    Some(vec![format!(" {words} ").into(), Span::styled(tail, style)].into())
}

impl Pane for SoloScreen {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        vec![&SOLO, &EVERYWHERE, &LISTS]
    }

    fn availability(&self, cx: &Context, action: Action) -> Availability {
        match action {
            Action::Accept if !has_ritualist(cx) => Availability::called("begin"),
            Action::Accept if self.is_on_the_season() => {
                Availability::called(if cx.party.season().is_some() {
                    "prepare"
                } else {
                    "begin"
                })
            }
            Action::Accept if self.thread(cx).is_some() && cx.party.is_solo() => {
                Availability::called("follow it up")
            }
            Action::Accept
                if self.need(cx).is_some_and(Need::is_the_confrontation)
                    && cx
                        .party
                        .season()
                        .is_some_and(|season| season.is_night(cx.clock())) =>
            {
                Availability::called("face the night")
            }

            Action::Accept | Action::DesignForNeed => Availability::when(self.need(cx).is_some()),
            Action::TurnAway if self.thread(cx).is_some() && cx.party.season().is_none() => {
                Availability::called("close")
            }
            Action::TurnAway => Availability::when(
                self.need(cx)
                    .is_some_and(|need| !need.is_the_confrontation()),
            ),
            Action::EndDay => Availability::when(has_ritualist(cx)),
            Action::NextNeed | Action::Rest if !has_ritualist(cx) => Availability::Quiet,
            Action::Search => Availability::Quiet,
            _ => Availability::Yes,
        }
    }

    fn refresh(&mut self, model: &Model) {
        let cx = &model.context();
        let Party { needs, threads, .. } = cx.party;
        let mut order: Vec<usize> = (0..needs.len()).collect();
        order.sort_by_key(|at| needs[*at].deadline);
        let wants_newest = std::mem::take(&mut self.wants_newest);
        let place = order
            .iter()
            .position(|at| wants_newest && at + 1 == needs.len());
        // A thread can give away what a secret casting came to.
        let threads = if cx.is_secret() { 0 } else { threads.len() };
        let has_season_row = cx.party.is_solo() && !needs.iter().any(Need::is_the_confrontation);
        self.shown = order
            .into_iter()
            .map(SoloRow::Need)
            .chain(has_season_row.then_some(SoloRow::Season))
            .chain((0..threads).rev().map(SoloRow::Thread))
            .collect();
        self.cursor.at = place
            .unwrap_or(self.cursor.at)
            .min(self.shown.len().saturating_sub(1));
        self.describe(cx);
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        let Intent::Do(action) = intent else {
            return Reply::Pass;
        };
        if self.cursor.act(action, self.shown.len()) {
            self.describe(cx);
            return Reply::HANDLED;
        }
        Reply::Stay(match (action, self.need(cx), self.thread(cx)) {
            (Action::Accept, ..) if !has_ritualist(cx) => Effect::ask(Question::RitualistLevel),
            (Action::Accept, ..) if self.is_on_the_season() && cx.party.season().is_none() => {
                Effect::BeginSeason
            }
            (Action::Accept, ..)
                if self.is_on_the_season() && ErrandGoal::open(cx.party, cx.house).is_empty() =>
            {
                Effect::say(season::NOTHING_TO_DO)
            }
            (Action::Accept, ..) if self.is_on_the_season() => Effect::open(
                day::offer_to_prepare(Menu::ask("Prepare for the last night", ""), cx).answer(
                    'n',
                    "Not today",
                    Effect::None,
                ),
            ),
            (Action::Accept, _, Some(thread)) if let Some(need) = cx.party.need_come_of(thread) => {
                Effect::open(door::ask_how(cx, need))
            }
            (Action::Accept, _, Some(thread)) => {
                let (label, errand) = day::errand(cx, ErrandGoal::for_thread(thread, cx.party));
                Effect::open(
                    Menu::ask("Spend the day?", sentence(&thread.text))
                        .answer('y', &label, errand)
                        .answer('n', "Not today", Effect::None),
                )
            }
            (Action::Accept, Some(need), _) => Effect::open(door::ask_how(cx, need)),
            (Action::DesignForNeed, Some(need), _) if need.is_undecided() => {
                Effect::open(door::ask_how(cx, need))
            }
            (Action::DesignForNeed, Some(need), _) => {
                Effect::open(Dialog::DesignForNeed(need.clone()))
            }
            (Action::TurnAway, Some(need), _) => door::part(cx, need, Ending::TurnedAway),
            (Action::TurnAway, _, Some(thread)) => cx.record_scene(
                "close",
                Scene::CloseThread {
                    id: thread.id(),
                    text: thread.text.clone(),
                },
            ),
            (Action::EndDay, ..) => day::ask_to_end(cx),
            (Action::NextNeed, ..) => Effect::Knock,
            (Action::Rest, ..) => Effect::open(rest::menu(cx)),
            (Action::WriteNeed, ..) => Effect::open(Dialog::NeedForm),
            (Action::WriteThread, ..) => Effect::ask(Question::Thread),
            (Action::Chronicle, ..) => Effect::open(Dialog::Chronicle),
            (Action::Read, ..) => Effect::read("Solo", self.detail.1.clone()),
            _ => return Reply::Pass,
        })
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let (title, page) = &self.detail;
        if !has_ritualist(cx) {
            return surface.page_panel(area, title, page);
        }
        let [list, detail] = if area.width >= 130 {
            Layout::horizontal([Length(64), Fill(1)]).areas(area)
        } else {
            // The list gets what a need's page leaves.
            let rows = self
                .shown
                .len()
                .clamp(1, usize::from(area.height).saturating_sub(16).max(3));
            Layout::vertical([Length(rows as u16 + 2), Fill(1)]).areas(area)
        };
        let party = cx.party;
        let threads = only_if(!cx.is_secret(), count(party.threads.len() as i64, "thread"));
        let heading = match party.season() {
            Some(season) => listing(
                [
                    format!("Season {}", season.number),
                    count(season.clues_in_hand() as i64, "clue"),
                    only_if(!cx.is_secret(), season::repute(season, party)),
                    only_if(party.has_worked_today(), "today's work is done"),
                ],
                " · ",
            ),
            None => listing([count(party.needs.len() as i64, "need"), threads], " · "),
        };
        let inside = surface.panel(list, &heading);
        // The corner is left for the list's own "more".
        surface.caption(
            Rect {
                width: inside.width.saturating_sub(9),
                ..inside
            },
            &household(cx),
        );
        self.cursor.view(surface, inside, self.shown.len(), |at| {
            line(cx, self.shown[at], inside.width.into()).unwrap_or_default()
        });
        surface.page_panel(detail, title, page);
    }
}
