//! The Party screen: sheets, harm and rest.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::cast;
use crate::library::journal::Entry;
use crate::library::search::Index;
use crate::library::{Change, stock};
use crate::report::layout::pad;
use crate::report::{Block, Page, journal, sheet};
use crate::rules::character::Character;
use crate::rules::deed::Deed;
use crate::rules::harm::{Harm, Rest};
use crate::rules::numbers::{MAX_HP, MAX_SMALL};
use crate::rules::system::System;
use crate::rules::toll::Payment;
use crate::rules::{Rituals, count, name};
use crate::tui::app::App;
use crate::tui::dialogs::menu::Menu;
use crate::tui::dialogs::pager::Pager;
use crate::tui::dialogs::prompt::Prompt;
use crate::tui::dialogs::repertoire::{self, Repertoire};
use crate::tui::dialogs::sheet::{Sheet, ask_name};
use crate::tui::effect::{Outward, Then};
use crate::tui::keys::{Action, EVERYWHERE, Keymap, LISTS, PARTY, SEARCH};
use crate::tui::pane::{Cue, Flow, Offer, Pane};
use crate::tui::widgets::canvas::{ACCENT, BAD, Canvas, QUIET, beside, lines_of, padded};
use crate::tui::widgets::list::{Finder, Found};
use crate::tui::widgets::rows::number_in;

#[derive(Default)]
pub struct Roster {
    finder: Finder,
    /// Names, with the NPCs last.
    shown: Vec<String>,
    /// Someone to highlight when the list is next made.
    pub wanted: Option<String>,
}

pub fn refresh(app: &mut App) {
    let (roster, characters) = (&mut app.roster, &app.library.party.characters);
    let mut found =
        Index::new(characters.iter().map(|c| (c.name.as_str(), String::new()))).find(roster.finder.query());
    found.sort_by_key(|at| characters[*at].npc);
    let shown: Vec<String> = found.into_iter().map(|at| characters[at].name.clone()).collect();
    let wanted = roster.wanted.take();
    let wanted = wanted.as_ref().or(roster.shown.get(roster.finder.cursor.at));
    roster.finder.settle(shown.iter().position(|name| Some(name) == wanted), shown.len());
    roster.shown = shown;
}

fn highlighted(app: &App) -> Option<&Character> {
    app.library.party.named(app.roster.shown.get(app.roster.finder.cursor.at)?)
}

/// Puts a deed in the journal and on the sheets, as one step of this screen's history.
pub fn record(app: &mut App, what: &str, deed: Deed, then: Then) {
    let entry = Box::new(Entry::new(app.mint.id(), app.library.party.clock, deed));
    app.step(what, Change::Settle { entry, waive: false }, then);
}

fn rest(app: &mut App, rest: Rest) {
    let said = format!("{}.", journal::headline(&Deed::Rest(rest), app.audience()));
    record(app, "rest", Deed::Rest(rest), Then::Say(said));
}

fn offer_rest(app: &mut App) {
    let days = |app: &mut App| {
        let in_bed = |app: &mut App, days: &str| {
            number_in(days, &(1..=MAX_SMALL)).map(|days| rest(app, Rest::DaysInBed(days)))
        };
        app.open(Prompt::new("Days in bed", "", in_bed));
    };
    let mut page = Page(vec![Block::Text("Everyone rests, NPCs too, and the clock moves on.".into())]);
    page.0.extend(Some(cast::busy(app, |_| true)).filter(|busy| !busy.is_empty()).map(Block::Warning));
    app.open(Menu::showing("Rest", page).answer('n', "A night", |app| rest(app, Rest::Night)).answer(
        'd',
        "Days in bed, each worth two nights",
        days,
    ));
}

fn ask_hit_points(app: &mut App, who: String, action: Action) {
    let what = if action == Action::Hurt { "hurt" } else { "heal" };
    let title = format!("Hit points to {what} {who} by");
    app.open(Prompt::new(&title, "", move |app, typed| {
        let (hp, numbers, now) =
            (number_in(typed, &(0..=MAX_HP))?, app.library.rules.harm.clone(), app.library.party.clock);
        app.edit_party(what, Then::Nothing, |party| match (party.named_mut(&who), action) {
            (Some(sheet), Action::Hurt) => {
                sheet.suffer(&Payment { damage: hp, ..Payment::default() }, now, &numbers)
            }
            (Some(sheet), _) => sheet.heal(hp, &numbers),
            (None, _) => {}
        });
        Ok(())
    }));
}

/// The sheet, and the odds of what they know or can weave.
fn page(app: &App, character: &Character) -> Page {
    let mut page = sheet::state(character, app.lore());
    let shelf = &app.library.shelf;
    let known = character.mastered.iter().chain(&character.learned).filter_map(|name| shelf.named(name));
    let all = shelf.items().iter().map(|item| &item.ritual);
    let weavings = all.filter(|ritual| character.thaumaturge.is_some() && ritual.system() == System::Weaving);
    let mut prospects = repertoire::prospects(app, character, known.chain(weavings.take(50)));
    prospects.dedup_by(|a, b| a.0.name() == b.0.name());
    let mut leads = Page::default();
    leads.heading("Could lead (s lists all)");
    leads.0.extend(
        (!prospects.is_empty() && !app.settings.secret)
            .then(|| Block::Amount(String::new(), repertoire::heads(app))),
    );
    for (ritual, prospect) in &prospects {
        leads.add(Block::Amount(ritual.name().into(), repertoire::figures(app, character, ritual, prospect)));
    }
    if prospects.is_empty() {
        leads.add(Block::Aside("Nothing yet, short of faking it.".into()));
    }
    page.append(leads);
    page.heading("Sheet");
    page.append(sheet::details(character, app.audience(), app.lore()));
    page
}

pub struct PartyScreen;

impl Pane for PartyScreen {
    fn keymaps(&self, app: &App) -> Vec<&'static Keymap> {
        if app.roster.finder.typing { vec![&SEARCH] } else { vec![&PARTY, &EVERYWHERE, &LISTS] }
    }

    fn offer(&self, app: &App, action: Action) -> Offer {
        let (nobody, broken) = (app.library.party.characters.is_empty(), app.library.faults.party.is_some());
        match action {
            Action::Accept if nobody && !broken => Offer::called("sample party"),
            Action::Editor => Offer::when(!nobody || broken),
            Action::Accept | Action::Hurt | Action::Heal | Action::Study | Action::Remove | Action::Read => {
                Offer::when(highlighted(app).is_some())
            }
            _ => Offer::Yes,
        }
    }

    fn handle(&mut self, app: &mut App, cue: Cue) -> Flow {
        let action = match (app.roster.finder.handle(cue, app.roster.shown.len()), cue) {
            (Found::Nothing, Cue::Do(action)) => action,
            _ => {
                refresh(app);
                return Flow::Done;
            }
        };
        match (action, highlighted(app).cloned()) {
            (Action::New, _) => ask_name(app, None),
            (Action::Rest, _) => offer_rest(app),
            (Action::Editor, _) => app.outward(Outward::Editor(app.library.folder.party())),
            (Action::Accept, None) => {
                app.edit_party("sample party", Then::Nothing, |party| {
                    party.characters = stock::sample_party().characters
                });
            }
            (Action::Accept, Some(who)) => app.open(Sheet::new(&who.name, None)),
            (Action::Hurt | Action::Heal, Some(who)) => ask_hit_points(app, who.name, action),
            (Action::Study, Some(who)) => app.open(Repertoire::new(app, &who.name)),
            (Action::Read, Some(who)) => app.open(Pager::new("Sheet", page(app, &who))),
            (Action::Remove, Some(who)) => {
                let said = Then::Say(format!("{} has left the party.", who.name));
                app.edit_party("remove", said, |party| {
                    party.characters.retain(|c| !name::same(&c.name, &who.name))
                });
            }
            _ => return Flow::Pass,
        }
        Flow::Done
    }

    fn view(&self, app: &App, canvas: &mut Canvas, area: Rect) {
        let (roster, party) = (&app.roster, &app.library.party);
        if party.characters.is_empty() {
            let inside = padded(canvas.panel(area, "Nobody yet"));
            let page = match &app.library.faults.party {
                Some(fault) => Page(vec![Block::Problem(fault.to_string()), Block::Text("Press e to mend it.".into())]),
                None => Page(vec![
                    Block::Text("You can cast without a party, from one bonus. With one, the workbench keeps track of harm, rest and who knows what.".into()),
                    Block::Gap,
                    Block::Fact("enter".into(), "Add a sample party of five, who can lead all four systems".into()),
                    Block::Fact("n".into(), "Add a character of your own".into()),
                ]),
            };
            return canvas.lines(inside, lines_of(&page, inside.width));
        }
        let (left, right) = beside(area, (area.width / 3).min(48));
        let inside = canvas.panel(left, &count(party.characters.len() as i64, "character"));
        let list = roster.finder.view(canvas, inside);
        let sheets: Vec<&Character> = roster.shown.iter().filter_map(|name| party.named(name)).collect();
        let mut lines: Vec<Line> =
            sheets.iter().map(|character| line(app, character, list.width.into())).collect();
        let mut at = roster.finder.cursor.at;
        if let Some(npcs) = sheets.iter().position(|character| character.npc) {
            lines.insert(npcs, Span::styled(" NPCs", ACCENT.bold()).into());
            at += usize::from(at >= npcs);
        }
        let window = roster.finder.cursor.window(at..at + 1, lines.len(), list.height);
        canvas.lines(list, lines.drain(window.clone()));
        let Some(character) = highlighted(app) else {
            canvas.panel(right, "");
            return;
        };
        canvas.highlight(list, at.saturating_sub(window.start));
        let mut page = page(app, character);
        page.0.remove(0);
        canvas.page_panel(right, &character.name, &page);
    }
}

fn line(app: &App, character: &Character, width: usize) -> Line<'static> {
    let numbers = &app.library.rules.harm;
    let harmed = character.harm != Harm::default();
    let state = match (character.health(numbers), character.present_hp(numbers).zip(character.hp)) {
        (health, _) if !health.can_take_part() => health.to_string(),
        (_, Some((now, full))) => format!("{now}/{full}"),
        _ => String::new(),
    };
    let state = format!(" {}{state} ", if harmed { "! " } else { "" });
    let name = pad(&character.name, width.saturating_sub(state.len() + 2));
    vec![format!("  {name}").into(), Span::styled(state, if harmed { BAD } else { QUIET })].into()
}
