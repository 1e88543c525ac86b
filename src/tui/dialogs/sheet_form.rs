//! A character's whole sheet. Each change is saved as it is made.

use ratatui::layout::Rect;

use super::sheet_rows::{self, SheetRows, magic, needs, skill_row};
use crate::report::play::sheet::vitals;
use crate::rules::consequence::save::SaveKind;
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::core::limits::{MAX_SMALL, MAX_XP};
use crate::rules::core::name;
use crate::rules::core::skill::Ability;
use crate::rules::core::words::{Word, listing};
use crate::rules::design::ritual::Ritual;
use crate::rules::party::character::Character;
use crate::rules::settlement::activity::Activity;
use crate::rules::settlement::by_hand::ByHand;
use crate::rules::systems::profile::Part;
use crate::tui::keys::{self, DIALOG, Keymap};
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Dialog;
use crate::tui::state::effect::{Effect, FollowUp, Highlight};
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::widgets::form::{Form, FormEvent};
use crate::tui::widgets::input::{Action, Availability, InputError, Intent};
use crate::tui::widgets::rows::Rows;
use crate::tui::widgets::surface::Surface;

/// The form for one character.
pub struct SheetForm {
    form: Form,
    who: Identity,
    /// The ritual whose needs come first.
    ritual: Option<Ritual>,
}

/// Adds a character. One who is added for a ritual joins its circle, and leads it if nobody with a name does.
pub fn add_character(
    cx: &Context,
    name: String,
    ritual: Option<Ritual>,
) -> Result<Effect, InputError> {
    if let Some(other) = cx.party.named(&name) {
        return Err(InputError::CharacterExists(other.name.clone()));
    }
    let mut character = Character {
        name: name.clone(),
        ..Character::default()
    };
    let id = cx.party.unused_id(&character);
    character.write_id(id.clone());
    let then = if ritual.is_some() {
        FollowUp::Enlist(id.clone())
    } else {
        FollowUp::Nothing
    };
    Ok(Effect::all([
        Effect::open(Dialog::Sheet(id, ritual)),
        Effect::Highlight(Highlight::Character(name)),
        cx.edit_party("new character", then, |party| {
            party.characters.push(character)
        }),
    ]))
}

impl SheetForm {
    pub fn new(who: Identity, ritual: Option<Ritual>) -> Self {
        Self {
            form: Form::default(),
            who,
            ritual,
        }
    }

    fn character<'a>(&self, cx: &Context<'a>) -> Option<&'a Character> {
        cx.party.get(&self.who)
    }

    fn rows<'a>(&self, now: &Character, cx: &'a Context) -> SheetRows<'a> {
        let mut rows = Rows::of(now);
        if let Some(ritual) = &self.ritual {
            needs(&mut rows, now, ritual, cx);
            rows.heading("The sheet");
        }
        rows.required("Name", |c| &mut c.name);
        rows.tick("NPC", |c| &mut c.npc)
            .help("NPCs are listed apart, and not offered as helpers unasked.");
        rows.number("Level", 1..=MAX_SMALL, |c| &mut c.level);
        sheet_rows::hit_points(&mut rows, now);
        SaveKind::ALL
            .iter()
            .for_each(|kind| sheet_rows::save(&mut rows, now, *kind));
        rows.maybe("XP", now.xp, (0..=MAX_XP, 0, "not counted"), |c, xp| {
            c.xp = xp
        })
        .help("A toll of XP comes off the leader's.");
        rows.heading("Skills");
        now.skills
            .keys()
            .for_each(|skill| skill_row(&mut rows, now, skill));
        sheet_rows::skill_adder(&mut rows, cx);
        rows.heading("Abilities");
        Ability::ALL
            .iter()
            .for_each(|ability| sheet_rows::score(&mut rows, *ability));
        rows.word("Casting ability", |c| &mut c.casting_ability)
            .shown(if now.is_caster() {
                now.casting_ability.label()
            } else {
                "none given"
            })
            .help("The ability that their {casting} rests on.");
        sheet_rows::harm(&mut rows, now, cx);
        sheet_rows::conditions(&mut rows, now, cx);
        if self
            .ritual
            .as_ref()
            .is_none_or(|ritual| ritual.system().has(Part::Spell))
        {
            magic(&mut rows, now, cx);
        }
        sheet_rows::known(&mut rows, "Mastered", |c| &mut c.mastered, cx);
        sheet_rows::known(&mut rows, "Learned", |c| &mut c.learned, cx);
        sheet_rows::known(&mut rows, "Has performed", |c| &mut c.performed, cx);
        rows.heading("Notes");
        rows.text("Notes", |c| &mut c.notes).prose().secret();
        rows
    }
}

impl Pane for SheetForm {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        keys::for_form(&self.form, &[], &[&DIALOG])
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        self.form.availability_until_done(action)
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        let Some(now) = self.character(cx).cloned() else {
            return Reply::CLOSE;
        };
        let typed_words = self.form.is_editing() && !self.form.is_typing_number();
        let event = self
            .form
            .handle(intent, &self.rows(&now, cx), &now, cx.is_secret());
        let FormEvent::Changed(mut next, what) = event else {
            return Reply::to_form(&event, intent);
        };
        let is_renamed = !name::same(&next.name, &now.name);
        if is_renamed && cx.party.named(&next.name).is_some() {
            return Reply::Stay(Effect::complain(InputError::CharacterExists(next.name)));
        }
        next.lapse(cx.clock());
        if next.harm != now.harm {
            let change = ByHand::Harm {
                id: now.id(),
                name: now.name,
                harm: Box::new(next.harm),
            };
            return Reply::Stay(cx.record(&what, Activity::ByHand(change), FollowUp::Nothing));
        }
        let mut effects = Vec::new();
        if next.name != now.name {
            next.write_id(now.id());
            effects.push(Effect::Highlight(Highlight::Character(next.name.clone())));
        }
        // The cursor goes to a skill that has just been added, ready for its bonus.
        if typed_words
            && let Some(added) = next
                .skills
                .keys()
                .find(|skill| !now.skills.contains_key(*skill))
        {
            self.form.cursor.at = self
                .rows(&next, cx)
                .list
                .iter()
                .rposition(|row| row.label == *added)
                .unwrap_or(0);
        }
        effects.push(cx.edit_sheet(&what, &now.id(), |sheet| *sheet = next));
        Reply::Stay(Effect::All(effects))
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let Some(now) = self.character(cx) else {
            return;
        };
        let rows = self.rows(now, cx);
        let title = listing([&now.name, &vitals(now, &cx.house.harm)], " · ");
        self.form
            .view_in_popup(surface, area, &title, &rows, (62, rows.list.len()), 24);
    }
}
