//! Every ritual in one character's hands: which they could lead, and at what odds.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::study::StudyDesk;
use crate::report::layout::{Tone, pad};
use crate::report::{only_if, percent};
use crate::rules::character::Character;
use crate::rules::circle::Lead;
use crate::rules::prospect::{Prospect, odds_with_party};
use crate::rules::ritual::Ritual;
use crate::tui::app::App;
use crate::tui::keys::{Action, DIALOG, Keymap, LISTS, REPERTOIRE, SEARCH};
use crate::tui::pane::{Cue, Flow, Offer, Pane};
use crate::tui::screens::Screen;
use crate::tui::widgets::canvas::{BAD, Canvas, QUIET, above, padded};
use crate::tui::widgets::list::{Finder, Found};

/// The best first. In secret mode the order says nothing about the odds.
pub fn prospects<'a>(
    app: &App,
    leader: &Character,
    rituals: impl Iterator<Item = &'a Ritual>,
) -> Vec<(&'a Ritual, Prospect)> {
    let mut prospects: Vec<_> = rituals
        .map(|ritual| (ritual, Prospect::of(leader, ritual, &app.library.party, app.lore())))
        .collect();
    match app.settings.secret {
        true => prospects.sort_by_key(|(_, prospect)| (prospect.findings.problems.len(), prospect.standing)),
        false => prospects.sort_by_cached_key(|(ritual, prospect)| {
            let helped = odds_with_party(leader, ritual, &app.library.party, app.lore());
            prospect.rank_at(helped.unwrap_or(0.0).max(prospect.success))
        }),
    }
    prospects
}

/// The heads of the columns of [`figures`].
pub fn heads(app: &App) -> String {
    only_if(!app.settings.secret, "DC  alone helped")
}

/// The standing, the DC, and the odds without the party's help and with it.
pub fn figures(app: &App, leader: &Character, ritual: &Ritual, prospect: &Prospect) -> String {
    let helped = odds_with_party(leader, ritual, &app.library.party, app.lore());
    let odds = match helped {
        _ if !prospect.findings.problems.is_empty() => format!("{:>6}{:7}", "✗", ""),
        Some(helped) => format!("{:>6}{:>7}", percent(prospect.success), percent(helped)),
        None => format!("{:<13}", "energy"),
    };
    let standing = prospect.standing.label(ritual.system());
    format!("{standing}{}", only_if(!app.settings.secret, format!(" {:>2} {odds}", prospect.total)))
}

pub struct Repertoire {
    who: String,
    finder: Finder,
    /// Names, in the order that they had when the list was made, so that study doesn't shuffle them.
    shown: Vec<String>,
}

impl Repertoire {
    pub fn new(app: &App, who: &str) -> Self {
        let mut repertoire = Self { who: who.to_owned(), finder: Finder::default(), shown: Vec::new() };
        repertoire.search(app);
        repertoire
    }

    fn search(&mut self, app: &App) {
        let (shelf, query) = (&app.library.shelf, self.finder.query());
        let found = shelf.search(query).into_iter().map(|at| &shelf.items()[at].ritual);
        self.shown = match app.library.party.named(&self.who).filter(|_| query.is_empty()) {
            Some(leader) => {
                prospects(app, leader, found).into_iter().map(|found| found.0.name().to_owned()).collect()
            }
            None => found.map(|ritual| ritual.name().to_owned()).collect(),
        };
        self.finder.settle(Some(0), self.shown.len());
    }

    fn prospect<'a>(&self, app: &'a App, at: usize) -> Option<(&'a Ritual, Prospect)> {
        let ritual = &app.library.shelf.answering_to(self.shown.get(at)?).first()?.ritual;
        Some((
            ritual,
            Prospect::of(app.library.party.named(&self.who)?, ritual, &app.library.party, app.lore()),
        ))
    }
}

impl Pane for Repertoire {
    fn keymaps(&self, _: &App) -> Vec<&'static Keymap> {
        if self.finder.typing { vec![&SEARCH] } else { vec![&REPERTOIRE, &DIALOG, &LISTS] }
    }

    fn offer(&self, _: &App, action: Action) -> Offer {
        if action == Action::Accept { Offer::called("study") } else { Offer::Yes }
    }

    fn handle(&mut self, app: &mut App, cue: Cue) -> Flow {
        if cue == Cue::Do(Action::Back) && !self.finder.typing {
            return Flow::Close;
        }
        let found = self.finder.handle(cue, self.shown.len());
        let item = self
            .shown
            .get(self.finder.cursor.at)
            .and_then(|name| app.library.shelf.answering_to(name).first().cloned());
        match (found, cue, item) {
            (Found::Anew, ..) => self.search(app),

            (Found::Nothing, Cue::Do(Action::Accept), Some(item)) => {
                StudyDesk::open(app, &item.ritual, Some(&self.who))
            }
            (Found::Nothing, Cue::Do(Action::Cast), Some(item)) => {
                app.open_item(&item);
                app.go(Screen::Circle);
                app.edit_sketch("leader", |sketch| {
                    sketch.muster.lineup.leader = Some(Lead::Named(self.who.clone()))
                });
                return Flow::Close;
            }
            (Found::Nothing, ..) => return Flow::Pass,
            _ => {}
        }
        Flow::Done
    }

    fn view(&self, app: &App, canvas: &mut Canvas, area: Rect) {
        let Some(leader) = app.library.party.named(&self.who) else { return };
        let inside = canvas.popup(area, 72, 34, &format!("With {} leading", self.who));
        let (top, list) = above(self.finder.view(canvas, inside), 1);
        canvas.put_right(padded(top), 0, Span::styled(heads(app), QUIET));
        self.finder.cursor.view(canvas, list, self.shown.len(), |at| {
            let Some((ritual, prospect)) = self.prospect(app, at) else { return Default::default() };
            let style = if prospect.findings.problems.is_empty() { Default::default() } else { BAD };
            let kind = Span::styled(format!(" {:<9}{:>2}", ritual.system(), ritual.level), QUIET);
            vec![
                format!("  {}", pad(ritual.name(), 26)).into(),
                kind,
                Span::styled(format!("{:>31}", figures(app, leader, ritual, &prospect)), style),
            ]
            .into()
        });
        let problems = self
            .prospect(app, self.finder.cursor.at)
            .map(|found| found.1.findings.problem_messages().join(" "));
        canvas.hint = problems.map(|problems| (Tone::Warning, problems));
    }
}
