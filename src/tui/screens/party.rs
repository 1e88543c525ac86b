//! The Party screen: sheets, harm and rest.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::library::builtin;
use crate::library::fs::error::FileError;
use crate::library::search::names::Index;
use crate::report::format::text::pad;
use crate::report::format::{Page, Piece};
use crate::report::gold;
use crate::report::play::sheet;
use crate::rules::consequence::harm::Harm;
use crate::rules::core::identity::Identified;
use crate::rules::core::words::count;
use crate::rules::design::context::Rituals;
use crate::rules::party::character::Character;
use crate::rules::systems::profile::Learning;
use crate::tui::dialogs::{repertoire, rest};
use crate::tui::keys::{EVERYWHERE, Keymap, LISTS, PARTY, SEARCH};
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Dialog;
use crate::tui::state::effect::{Effect, FollowUp, TerminalEffect};
use crate::tui::state::model::Model;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::question::Question;
use crate::tui::widgets::input::{Action, Availability, Intent, Key};
use crate::tui::widgets::list::{ListEvent, SearchList};
use crate::tui::widgets::surface::{ACCENT, BAD, QUIET, Surface, lines_of, padded};

/// The Party screen's own state.
#[derive(Default)]
pub struct PartyScreen {
    finder: SearchList,
    /// Names, with the NPCs last.
    shown: Vec<String>,
    /// Someone to highlight when the list is next made.
    wanted: Option<String>,
    /// Why party.toml can't be read.
    error: Option<FileError>,
}

impl PartyScreen {
    pub fn highlight(&mut self, name: String) {
        self.wanted = Some(name);
    }

    fn make_list(&mut self, cx: &Context) {
        let characters = &cx.party.characters;
        let index = Index::new(characters.iter().map(|c| (c.name.as_str(), String::new())));
        let mut found = index.find(self.finder.query());
        found.sort_by_key(|at| characters[*at].npc);
        let shown: Vec<String> = found
            .into_iter()
            .map(|at| characters[at].name.clone())
            .collect();
        let wanted = self.wanted.take();
        let wanted = wanted.as_ref().or(self.shown.get(self.finder.cursor.at));
        self.finder.settle(
            shown.iter().position(|name| Some(name) == wanted),
            shown.len(),
        );
        self.shown = shown;
    }

    fn highlighted<'a>(&self, cx: &Context<'a>) -> Option<&'a Character> {
        cx.party.named(self.shown.get(self.finder.cursor.at)?)
    }
}

/// The sheet, and the odds of what they know or can weave.
fn page(cx: &Context, character: &Character) -> Page {
    let mut page = sheet::state(character, cx.rules());
    let shelf = cx.shelf;
    let known = character
        .mastered
        .iter()
        .chain(&character.learned)
        .filter_map(|name| shelf.named(name));
    let all = shelf.items().iter().map(|item| &item.ritual);
    let weavings = all.filter(|ritual| {
        let system = ritual.system();
        system.profile().learning == Learning::Never && system.rules().suits_leader(character)
    });
    let mut ranked = repertoire::ranked(cx, character, known.chain(weavings.take(50)));
    ranked.dedup_by(|a, b| a.0.name() == b.0.name());
    let mut leads = Page::default();
    leads.heading("Could lead (L lists all)");
    if !ranked.is_empty() && !cx.is_secret() {
        leads.add(Piece::Amount(String::new(), repertoire::heads(cx)));
    }
    for (ritual, odds) in &ranked {
        leads.add(Piece::Amount(
            ritual.name().into(),
            repertoire::figures(cx, character, ritual, odds),
        ));
    }
    if ranked.is_empty() {
        leads.add(Piece::Aside("They have learned no ritual yet.".into()));
    }
    page.append(sheet::details(character, cx.rules()));
    page.append(
        cx.audience
            .gm_only(Some(sheet::gm_details(character)))
            .unwrap_or_default(),
    );
    page.append(leads);
    page
}

impl Pane for PartyScreen {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        if self.finder.typing {
            vec![&SEARCH]
        } else {
            vec![&PARTY, &EVERYWHERE, &LISTS]
        }
    }

    fn availability(&self, cx: &Context, action: Action) -> Availability {
        let (nobody, broken) = (cx.party.characters.is_empty(), self.error.is_some());
        match action {
            Action::Accept if nobody && !broken => Availability::called("sample party"),
            Action::SampleParty => {
                Availability::when(!broken && cx.party.characters.iter().all(|sheet| sheet.npc))
            }
            Action::Editor => Availability::when(!nobody || broken),
            Action::Accept
            | Action::Hurt
            | Action::Heal
            | Action::Study
            | Action::Dismiss
            | Action::Read => Availability::when(self.highlighted(cx).is_some()),
            _ => Availability::Yes,
        }
    }

    fn refresh(&mut self, model: &Model) {
        self.error.clone_from(&model.library.errors.party);
        self.make_list(&model.context());
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        let (ListEvent::Ignored, Intent::Do(action)) =
            (self.finder.handle(intent, self.shown.len()), intent)
        else {
            self.make_list(cx);
            return Reply::HANDLED;
        };
        Reply::Stay(match (action, self.highlighted(cx)) {
            (Action::NewCharacter, _) => Effect::ask(Question::CharacterName(None)),
            (Action::Copy, _) => Effect::all([
                Effect::Terminal(TerminalEffect::Clipboard(
                    crate::library::import::sheet::BLANK.into(),
                )),
                Effect::say(
                    "A blank sheet is on the clipboard. Paste it here once it is filled in.",
                ),
            ]),
            (Action::Purse, _) => Effect::ask(Question::Purse),
            (Action::Rest, _) => Effect::open(rest::menu(cx)),
            (Action::Editor, _) => Effect::EditPartyFile,
            (Action::Accept, None) | (Action::SampleParty, _) => {
                cx.edit_party("sample party", FollowUp::Nothing, |party| {
                    let sample = builtin::sample_party();
                    let is_new = |sheet: &Character| party.named(&sheet.name).is_none();
                    let newcomers: Vec<Character> =
                        sample.characters.into_iter().filter(is_new).collect();
                    party.characters.splice(..0, newcomers);
                    party.gp = party.gp.or(sample.gp);
                    party.foci.extend(sample.foci);
                })
            }
            (Action::Accept, Some(who)) => Effect::open(Dialog::Sheet(who.id(), None)),
            (Action::Hurt, Some(who)) => Effect::open(Dialog::Hurt(who.id())),
            (Action::Heal, Some(who)) => Effect::open(Dialog::Heal(who.id())),
            (Action::Study, Some(who)) => Effect::open(Dialog::Repertoire(who.id())),
            (Action::Read, Some(who)) => Effect::read("Sheet", page(cx, who)),
            (Action::Dismiss, Some(who)) => {
                let said = FollowUp::Say(format!("{} has left the party.", who.name));
                cx.edit_party("remove", said, |party| party.dismiss(&who.id()))
            }
            _ => return Reply::Pass,
        })
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let party = cx.party;
        if party.characters.is_empty() {
            let inside = padded(surface.panel(area, "Nobody yet"));
            let page = match &self.error {
                Some(error) => Page(vec![Piece::Problem(error.to_string()), Piece::Text("Press E to mend it.".into())]),
                None => Page(vec![
                    Piece::Text("You can cast without a party, from one bonus. With one, the workbench keeps track of harm, rest and who knows what.".into()),
                    Piece::Gap,
                    Piece::Fact("enter".into(), "Add a sample party of five, who can lead all four systems".into()),
                    Piece::Fact("n".into(), "Add a character of your own".into()),
                    Piece::Fact("paste".into(), "Add one from a stat block, or from a character builder's text".into()),
                    Piece::Fact("y".into(), "Copy a blank sheet for the players to fill in".into()),
                ]),
            };
            return surface.lines(inside, lines_of(&page, inside.width));
        }
        let [left, right] =
            Layout::horizontal([Length((area.width / 3).min(48)), Fill(1)]).areas(area);
        let inside = surface.panel(left, &count(party.characters.len() as i64, "character"));
        if let Some(gp) = party.gp {
            surface.caption(inside, &gold(gp));
        }
        let list = self.finder.view(surface, inside);
        let sheets: Vec<&Character> = self
            .shown
            .iter()
            .filter_map(|name| party.named(name))
            .collect();
        let mut lines: Vec<Line> = sheets
            .iter()
            .map(|character| line(cx, &cx.audience.sheet(character), list.width.into()))
            .collect();
        let mut at = self.finder.cursor.at;
        if let Some(npcs) = sheets.iter().position(|character| character.npc) {
            lines.insert(npcs, Span::styled(" NPCs", ACCENT.bold()).into());
            at += usize::from(at >= npcs);
        }
        let window = self
            .finder
            .cursor
            .window(at..at + 1, lines.len(), list.height);
        surface.lines(list, lines.drain(window.clone()));
        let heading = sheets
            .iter()
            .position(|character| character.npc)
            .unwrap_or(usize::MAX);
        for (row, line) in window
            .clone()
            .enumerate()
            .filter(|(_, line)| *line != heading)
        {
            let rows =
                (line - usize::from(line > heading)) as isize - self.finder.cursor.at as isize;
            surface.clickable(list, row, rows, (rows == 0).then_some(Key::Enter));
        }
        let Some(character) = self.highlighted(cx) else {
            surface.panel(right, "");
            return;
        };
        surface.highlight(list, at.saturating_sub(window.start));
        let mut page = page(cx, &cx.audience.sheet(character));
        page.0.remove(0);
        surface.page_panel(right, &character.name, &page);
    }
}

fn line(cx: &Context, character: &Character, width: usize) -> Line<'static> {
    let numbers = &cx.house.harm;
    let harmed = character.harm != Harm::default()
        || character
            .conditions
            .iter()
            .any(|condition| condition.on_checks() < 0);
    let state = match (
        character.health(numbers),
        sheet::hit_points(character, numbers),
    ) {
        (health, _) if !health.can_take_part() => health.to_string(),
        (_, Some(hp)) => hp,
        _ => String::new(),
    };
    let state = format!(" {}{state} ", if harmed { "! " } else { "" });
    let name = pad(&character.name, width.saturating_sub(state.len() + 2));
    vec![
        format!("  {name}").into(),
        Span::styled(state, if harmed { BAD } else { QUIET }),
    ]
    .into()
}
