//! Harm and healing by hand: how much, any save, and to whom; and then the rolls.

use ratatui::layout::Rect;

use super::consequence::save_rows;
use crate::report::play::rolls::what_happened;
use crate::report::play::sheet;
use crate::rules::consequence::line::Recipient;
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::consequence::save::Save;
use crate::rules::consequence::{Consequence, Healing};
use crate::rules::core::dice::Dice;
use crate::rules::core::formula::Formula;
use crate::rules::core::identity::{self, Identified, Identity};
use crate::rules::core::limits::MAX_SMALL;
use crate::rules::core::roll::{BadThrow, Throw};
use crate::rules::core::words::{capital, join, listing};
use crate::rules::settlement::activity::Activity;
use crate::tui::keys::{self, CONFIRM, DIALOG, Keymap, OWN_DIE, ROLLS};
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Dialog;
use crate::tui::state::effect::{Effect, FollowUp};
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::widgets::editor::Kind;
use crate::tui::widgets::form::Form;
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::own_die::OwnDie;
use crate::tui::widgets::roll_list::RollList;
use crate::tui::widgets::row::Look;
use crate::tui::widgets::rows::Rows;
use crate::tui::widgets::surface::Surface;

/// What is being asked for.
#[derive(Clone, PartialEq)]
struct HurtRequest {
    amount: Option<Dice>,
    save: Option<Save>,
    dc: i32,
    who: Vec<Identity>,
}

/// The form for hurting or healing some of the party.
pub struct HurtForm {
    form: Form,
    heals: bool,
    request: HurtRequest,
}

impl HurtForm {
    pub fn new(who: Identity, heals: bool) -> Self {
        Self {
            form: Form::default(),
            heals,
            request: HurtRequest {
                amount: None,
                save: None,
                dc: 15,
                who: vec![who],
            },
        }
    }

    fn verb(&self) -> &'static str {
        if self.heals { "heal" } else { "hurt" }
    }

    fn rows<'a>(&self, cx: &Context<'a>) -> Rows<'a, HurtRequest> {
        let (mut rows, request) = (Rows::of(&self.request), &self.request);
        let amount = request
            .amount
            .as_ref()
            .map(Dice::to_string)
            .unwrap_or_default();
        rows.add("Hit points", Look::Text)
            .shown(if amount.is_empty() {
                "type 7, or 3d6"
            } else {
                &amount
            })
            .on_text(&amount, Kind::Number, |request, text| {
                request.amount = Some(text.parse()?);
                Ok(())
            })
            .help("Type a number or dice, and Enter. ↓ keeps it, and goes to the rest.");
        if !self.heals {
            save_rows(&mut rows, request.save, |request| &mut request.save);
        }
        if request.save.is_some() {
            rows.number("  DC", 0..=MAX_SMALL, |request| &mut request.dc);
        }
        rows.heading("Who");
        for character in &cx.party.characters {
            let is_chosen = request.who.contains(&character.id());
            rows.toggle(&character.name, is_chosen, move |request, on| {
                identity::set_listed(&mut request.who, character.id(), on)
            })
            .shown(sheet::vitals(character, &cx.house.harm));
        }
        rows
    }

    fn rolls(&self, cx: &Context) -> Option<ConsequenceRolls> {
        let (dice, numbers) = (Formula::from(self.request.amount.clone()?), &cx.house.harm);
        let consequence = if self.heals {
            Consequence {
                heal: Some(Healing::Dice(dice)),
                ..Consequence::default()
            }
        } else {
            Consequence {
                damage: Some(dice),
                save: self.request.save,
                ..Consequence::default()
            }
        };
        let chosen = cx
            .party
            .characters
            .iter()
            .filter(|character| self.request.who.contains(&character.id()));
        let people: Vec<Recipient> = chosen
            .map(|character| character.as_recipient(numbers))
            .collect();
        Some(ConsequenceRolls {
            consequence,
            save_dc: self.request.dc,
            people,
            ..ConsequenceRolls::default()
        })
        .filter(|rolls| !rolls.people.is_empty())
    }
}

fn record(cx: &Context, rolls: ConsequenceRolls) -> Effect {
    let verb = if rolls.consequence.mends() {
        "heal"
    } else {
        "hurt"
    };
    let sentence =
        |(at, who): (usize, &Recipient)| format!("{} {}.", who.name, what_happened(&rolls, at));
    let said = listing(rolls.people.iter().enumerate().map(sentence), " ");

    cx.record(
        verb,
        Activity::HarmOrHealing(Box::new(rolls)),
        FollowUp::Say(said),
    )
}

impl Pane for HurtForm {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        keys::for_form(&self.form, &[&CONFIRM], &[&DIALOG])
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        match action {
            Action::Accept if self.form.is_typing_number() && self.form.cursor.at == 0 => {
                Availability::called(self.verb())
            }
            _ => self.form.availability_in_short_form(action, self.verb()),
        }
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        // The amount is the whole of the usual case, so its Enter goes ahead.
        let is_amount = self.form.cursor.at == 0
            && self.form.is_editing()
            && intent == Intent::Do(Action::Accept);
        let reply = self.form.fill_in(intent, &self.rows(cx), &mut self.request);
        if let Some(reply) = reply
            && (!is_amount || self.form.is_editing())
        {
            return reply;
        }
        match self.rolls(cx) {
            None => Reply::Stay(Effect::complain("Give the hit points, and tick someone.")),
            Some(rolls) if rolls.next_unrolled().is_none() => Reply::Close(record(cx, rolls)),
            Some(rolls) => Reply::Close(Effect::open(Dialog::Rolling(rolls))),
        }
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let rows = self.rows(cx);
        let title = format!(
            "{} {}",
            capital(self.verb()),
            join(
                self.request
                    .who
                    .iter()
                    .filter_map(|id| cx.party.get(id))
                    .map(|sheet| &sheet.name)
            )
        );
        self.form
            .view_in_popup(surface, area, &title, &rows, (56, rows.list.len()), 20);
    }
}

/// The lines of harm or healing that has dice or saves to roll.
pub struct Rolling {
    rolls: ConsequenceRolls,
    seed: u64,
    list: RollList,
    own_die: OwnDie,
}

impl Rolling {
    pub fn new(rolls: ConsequenceRolls, seed: u64) -> Self {
        Self {
            rolls,
            seed,
            list: RollList::default(),
            own_die: OwnDie::default(),
        }
    }

    fn throw(&mut self, throw: Throw) -> Result<(), BadThrow> {
        if let Some(slot) = self.list.slot(&self.rolls) {
            let answer = self.rolls.throw(slot, throw, self.seed)?;
            self.rolls.answers.insert(slot, answer);
            self.list.chosen = None;
        }
        Ok(())
    }
}

impl Pane for Rolling {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        if self.own_die.is_typing() {
            vec![&OWN_DIE]
        } else {
            vec![&ROLLS]
        }
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        self.list
            .availability(&self.rolls, action)
            .unwrap_or(Availability::Yes)
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        let Intent::Do(action) = intent else {
            if self.availability(cx, Action::Digits) != Availability::No {
                self.own_die.handle(intent);
            }
            return Reply::HANDLED;
        };
        let typed = std::mem::take(&mut self.own_die);
        let done = match action {
            Action::Accept if typed.is_typing() => {
                typed.throw().and_then(|throw| self.throw(throw))
            }
            _ if typed.is_typing() => Ok(()),
            Action::Back => return Reply::CLOSE,
            Action::Roll => self.throw(Throw::Dice),
            Action::Pass | Action::Miss => self.throw(Throw::Ruled {
                passed: action == Action::Pass,
            }),
            Action::Accept | Action::ToEnd => self
                .rolls
                .roll_rest(self.seed, &mut std::iter::empty())
                .map(drop),
            Action::Skip => {
                self.list.chosen = self.list.slot(&self.rolls);
                if let Some(slot) = self.list.chosen {
                    self.rolls.answers.insert(slot, self.rolls.skipping(slot));
                }
                Ok(())
            }
            _ => {
                self.list.step(&self.rolls, action);
                Ok(())
            }
        };
        match done {
            Err(why) => Reply::Stay(Effect::complain(why)),
            Ok(()) if action == Action::Accept && !typed.is_typing() => {
                Reply::Close(record(cx, self.rolls.clone()))
            }
            Ok(()) => Reply::HANDLED,
        }
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let title = capital(
            &self
                .rolls
                .consequence
                .words(cx.audience.dc(Some(self.rolls.save_dc))),
        );
        let inside = surface.popup(area, 76, self.rolls.slots().len(), &title);
        self.list
            .view(surface, inside, &self.rolls, &self.own_die, cx.audience);
    }
}
