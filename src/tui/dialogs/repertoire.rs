//! Every ritual in one character's hands: which they could lead, and at what odds.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;

use super::study::StudyDialog;
use crate::report::format::text::{Tone, pad};
use crate::report::percent;
use crate::rules::advice::leaders::{LeaderOdds, odds_with_party};
use crate::rules::core::identity::Identity;
use crate::rules::core::words::only_if;
use crate::rules::design::ritual::Ritual;
use crate::rules::party::character::Character;
use crate::tui::keys::{DIALOG, Keymap, LISTS, REPERTOIRE, SEARCH};
use crate::tui::state::context::Context;
use crate::tui::state::effect::{DesignEffect, Effect};
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::screen::Screen;
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::list::{ListEvent, SearchList};
use crate::tui::widgets::surface::{BAD, QUIET, Surface, padded};

/// The best first. In secret mode the order says nothing about the odds.
pub fn ranked<'a>(
    cx: &Context,
    leader: &Character,
    rituals: impl Iterator<Item = &'a Ritual>,
) -> Vec<(&'a Ritual, LeaderOdds)> {
    let mut ranked: Vec<_> = rituals
        .map(|ritual| (ritual, LeaderOdds::of(leader, ritual, cx.party, cx.rules())))
        .collect();
    if cx.is_secret() {
        ranked.sort_by_key(|(_, odds)| (odds.rule_notes.problems.len(), odds.standing));
    } else {
        ranked.sort_by_cached_key(|(ritual, odds)| {
            let helped = odds_with_party(leader, ritual, cx.party, cx.rules());
            odds.rank_at(helped.unwrap_or(0.0).max(odds.success))
        });
    }
    ranked
}

/// The heads of the columns of [`figures`].
pub fn heads(cx: &Context) -> String {
    only_if(!cx.is_secret(), "DC  alone helped")
}

/// The standing, the DC, and the odds without the party's help and with it.
pub fn figures(
    cx: &Context,
    leader: &Character,
    ritual: &Ritual,
    odds_alone: &LeaderOdds,
) -> String {
    let helped = odds_with_party(leader, ritual, cx.party, cx.rules());
    let odds = match helped {
        _ if !odds_alone.rule_notes.problems.is_empty() => format!("{:>6}{:7}", "✗", ""),
        Some(helped) => format!("{:>6}{:>7}", percent(odds_alone.success), percent(helped)),
        None => format!("{:<13}", "energy"),
    };
    let standing = odds_alone.standing.label(ritual.system());
    format!(
        "{standing}{}",
        only_if(!cx.is_secret(), format!(" {:>2} {odds}", odds_alone.total))
    )
}

/// The library as one character would fare with it.
pub struct Repertoire {
    who: Identity,
    finder: SearchList,
    /// Names, in the order that they had when the list was made, so that study doesn't shuffle them.
    shown: Vec<String>,
}

impl Repertoire {
    pub fn new(cx: &Context, who: Identity) -> Self {
        let mut repertoire = Self {
            who,
            finder: SearchList::default(),
            shown: Vec::new(),
        };
        repertoire.search(cx);
        repertoire
    }

    fn search(&mut self, cx: &Context) {
        let (shelf, query) = (cx.shelf, self.finder.query());
        let found = cx
            .search
            .find_rituals(&cx.search.query(query))
            .into_iter()
            .map(|at| &shelf.items()[at].ritual);
        self.shown = match cx.party.get(&self.who) {
            Some(leader) if query.is_empty() => ranked(cx, leader, found)
                .into_iter()
                .map(|found| found.0.name().to_owned())
                .collect(),
            _ => found.map(|ritual| ritual.name().to_owned()).collect(),
        };
        self.finder.settle(Some(0), self.shown.len());
    }

    fn odds_alone<'a>(&self, cx: &Context<'a>, at: usize) -> Option<(&'a Ritual, LeaderOdds)> {
        let ritual = &cx.shelf.answering_to(self.shown.get(at)?).first()?.ritual;
        Some((
            ritual,
            LeaderOdds::of(cx.party.get(&self.who)?, ritual, cx.party, cx.rules()),
        ))
    }
}

impl Pane for Repertoire {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        if self.finder.typing {
            vec![&SEARCH]
        } else {
            vec![&REPERTOIRE, &DIALOG, &LISTS]
        }
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        if action == Action::Accept {
            Availability::called("study")
        } else {
            Availability::Yes
        }
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        if intent == Intent::Do(Action::Back) && !self.finder.typing {
            return Reply::CLOSE;
        }
        let found = self.finder.handle(intent, self.shown.len());
        let item = self
            .shown
            .get(self.finder.cursor.at)
            .and_then(|name| cx.shelf.answering_to(name).first().cloned());
        match (found, intent, item) {
            (ListEvent::QueryChanged, ..) => self.search(cx),

            (ListEvent::Ignored, Intent::Do(Action::Accept), Some(item)) => {
                return Reply::Stay(StudyDialog::open(cx, &item.ritual, Some(self.who.clone())));
            }
            (ListEvent::Ignored, Intent::Do(Action::Cast), Some(item)) => {
                return Reply::Close(Effect::all([
                    Effect::Design(DesignEffect::OpenItem(item)),
                    Effect::Go(Screen::Circle),
                    Effect::Design(DesignEffect::Lead(self.who.clone())),
                ]));
            }
            (ListEvent::Ignored, ..) => return Reply::Pass,
            _ => {}
        }
        Reply::HANDLED
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let Some(leader) = cx.party.get(&self.who) else {
            return;
        };
        let inside = surface.popup(area, 72, 34, &format!("With {} leading", leader.name));
        let [top, list] =
            Layout::vertical([Length(1), Fill(1)]).areas(self.finder.view(surface, inside));
        surface.put_right(padded(top), 0, Span::styled(heads(cx), QUIET));
        self.finder
            .cursor
            .view(surface, list, self.shown.len(), |at| {
                let Some((ritual, odds_alone)) = self.odds_alone(cx, at) else {
                    return Default::default();
                };
                let style = if odds_alone.rule_notes.problems.is_empty() {
                    Default::default()
                } else {
                    BAD
                };
                let kind =
                    Span::styled(format!(" {:<9}{:>2}", ritual.system(), ritual.level), QUIET);
                vec![
                    format!(" {}", pad(ritual.name(), 26)).into(),
                    kind,
                    Span::styled(
                        format!("{:>31}", figures(cx, leader, ritual, &odds_alone)),
                        style,
                    ),
                ]
                .into()
            });
        let problems = self
            .odds_alone(cx, self.finder.cursor.at)
            .map(|found| found.1.rule_notes.problem_messages().join(" "));
        surface.hint = problems.map(|problems| (Tone::Warning, problems));
    }
}
