//! A character's whole sheet. Each change is saved as it is made.

use ratatui::layout::Rect;

use super::prompt::Prompt;
use crate::library::Library;
use crate::library::journal::Entry;
use crate::report::listing;
use crate::report::sheet::vitals;
use crate::rules::character::{Character, RITUAL_CASTER, RITUAL_MAGIC, RITUAL_MASTERY, Thaumaturge};
use crate::rules::circle::Lead;
use crate::rules::numbers::{MAX_HP, MAX_SMALL};
use crate::rules::ritual::Ritual;
use crate::rules::skill::{self, Ability};
use crate::rules::spell::SCHOOLS;
use crate::rules::standing::Standing;
use crate::rules::system::System;
use crate::rules::{Word, name, signed};
use crate::tui::app::App;
use crate::tui::effect::Then;
use crate::tui::keys::{Action, DIALOG, Keymap};
use crate::tui::pane::{Cue, Flow, Offer, Pane};
use crate::tui::screens::design::casting_rows::skill_suggestions;
use crate::tui::widgets::canvas::Canvas;
use crate::tui::widgets::form::{Form, Formed};
use crate::tui::widgets::rows::{Lens, Rows, needed};

type SheetRows<'a> = Rows<'a, Character>;

pub struct Sheet {
    form: Form,
    who: String,
    /// The name before a rename, which an undo brings back.
    formerly: Vec<String>,
    /// The ritual whose needs come first.
    ritual: Option<Ritual>,
}

fn taken(name: &str) -> String {
    format!("The party already has someone called {name}.")
}

/// Adds a character. One who is added for a ritual joins its circle, and leads it if nobody with a name does.
pub fn ask_name(app: &mut App, ritual: Option<Ritual>) {
    app.open(Prompt::new("The new character's name", "", move |app, name| {
        let name = needed(name)?;
        app.library.party.named(&name).map_or(Ok(()), |other| Err(taken(&other.name)))?;
        let character = Character { name: name.clone(), ..Character::default() };
        let then = if ritual.is_some() { Then::Enlist(name.clone()) } else { Then::Nothing };
        app.edit_party("new character", then, |party| party.characters.push(character));
        app.roster.wanted = Some(name.clone());
        app.open(Sheet::new(&name, ritual.clone()));
        Ok(())
    }));
}

pub fn enlist(app: &mut App, name: String) {
    let Some(lineup) = app.works.last_mut().map(|work| &mut work.draft.sketch.muster.lineup) else { return };
    match lineup.leader {
        Some(Lead::Named(_)) => lineup.helpers.push(name),
        _ => lineup.leader = Some(Lead::Named(name)),
    }
}

fn skill_row(rows: &mut SheetRows, now: &Character, skill: &str) {
    let (own, listed) = (skill.to_owned(), now.listed_skill(skill).map(|listed| *listed.1));
    rows.maybe(skill, listed, (-MAX_SMALL..=MAX_SMALL, 1, "untrained"), move |c, bonus| {
        c.set_skill(&own, bonus)
    })
    .shown(listed.map_or("untrained".into(), signed))
    .help("Type the total bonus, as it is when unharmed. x removes it.");
}

fn listed_tick<'a>(
    rows: &mut SheetRows<'a>,
    label: &str,
    entry: &str,
    lens: impl Lens<'a, Character, Vec<String>>,
    now: &[String],
) {
    let entry = entry.to_owned();
    rows.toggle(label, name::listed(now, &entry), move |c, on| name::set_listed(lens(c), &entry, on));
}

fn needs<'a>(rows: &mut SheetRows<'a>, now: &Character, ritual: &Ritual, library: &'a Library) {
    let system = ritual.system();
    rows.heading("For").shown(ritual.name());
    match (system, &now.thaumaturge) {
        (System::Weaving, art) => {
            thaumaturge(rows, now, library);
            let skills = art.iter().flat_map(|art| [&art.understanding, &art.shaping]);
            let own = Some(&ritual.design.casting.understanding).filter(|own| !own.is_empty());
            return own.into_iter().chain(skills).for_each(|skill| skill_row(rows, now, skill));
        }
        (System::Channeled, _) => {
            skill_row(rows, now, skill::CONCENTRATION);
            rows.number("Caster level", 0..=MAX_SMALL, |c| &mut c.caster_level);
            listed_tick(rows, RITUAL_CASTER, RITUAL_CASTER, |c| &mut c.feats, &now.feats);
            listed_tick(
                rows,
                &format!("Knows {}", ritual.spell_name()),
                ritual.spell_name(),
                |c| &mut c.spells,
                &now.spells,
            );
            if !ritual.spell.school.is_empty() {
                let school = &ritual.spell.school;
                listed_tick(
                    rows,
                    &format!("Casts {}", school.to_lowercase()),
                    school,
                    |c| &mut c.schools,
                    &now.schools,
                );
            }
        }
        _ => ritual.skills().iter().for_each(|need| skill_row(rows, now, &need.name)),
    }
    let (lore, own) = (library.lore(), ritual.clone());
    let standings = Standing::ALL
        .iter()
        .rev()
        .filter(|standing| system.lists_skills() || **standing != Standing::Mastered);
    let standings = standings.map(|standing| (*standing, standing.label(system).to_owned())).collect();
    rows.one_of("Standing", &now.standing(ritual, lore), standings, move |c, standing| {
        c.grant(&own, standing, lore)
    })
    .help("How well they know it. This goes on the sheet, with no roll.");
}

fn thaumaturge<'a>(rows: &mut SheetRows<'a>, now: &Character, library: &'a Library) {
    fn art(character: &mut Character) -> &mut Thaumaturge {
        character.thaumaturge.get_or_insert_default()
    }
    rows.toggle("Is a thaumaturge", now.thaumaturge.is_some(), |c, on| {
        c.thaumaturge = on.then(Default::default)
    })
    .help("Only a thaumaturge can weave.");
    if now.thaumaturge.is_some() {
        let suggest = || skill_suggestions(&library.party);
        rows.number("  Art level", 0..=MAX_SMALL, |c| &mut art(c).art_level)
            .help("The highest level that they can weave.");
        rows.required("  Understanding", |c| &mut art(c).understanding)
            .suggest(suggest)
            .help("The skill of a weaving's first success.");
        rows.required("  Shaping", |c| &mut art(c).shaping).suggest(suggest).help("The skill of its second.");
        rows.words("  Focus", |c| &mut art(c).focus)
            .help("Words such as fire, matched against tags, school and descriptors.");
        rows.words("  Path", |c| &mut art(c).path).help("What else they can weave, with commas between.");
    }
}

fn harm(rows: &mut SheetRows) {
    rows.heading("Harm");
    rows.number("Damage", 0..=MAX_HP, |c| &mut c.harm.damage);
    rows.maybe_word("Weariness", |c| &mut c.harm.weariness);
    for &ability in Ability::ALL {
        rows.number(&format!("{} damage", ability.label()), 0..=MAX_SMALL, move |c| {
            c.harm.ability_damage.at(ability)
        });
    }
    rows.number("Negative levels", 0..=MAX_SMALL, |c| &mut c.harm.negative_levels)
        .help("Those typed in here last until a day in bed.");
    rows.words("Diseases", |c| &mut c.harm.diseases).help("Only the GM clears a disease: here, with x.");
    rows.maybe_word("Fate", |c| &mut c.harm.fate);
}

fn magic<'a>(rows: &mut SheetRows<'a>, now: &Character, library: &'a Library) {
    rows.heading("Magic");
    rows.number("Caster level", 0..=MAX_SMALL, |c| &mut c.caster_level)
        .help("For weavings and channeled rituals.");
    rows.number("Spell damage", 0..=MAX_SMALL, |c| &mut c.harm.spell_damage)
        .help("It lowers Con until a night's rest.");
    for feat in [RITUAL_MAGIC, RITUAL_MASTERY, RITUAL_CASTER] {
        listed_tick(rows, feat, feat, |c| &mut c.feats, &now.feats);
    }
    rows.words("All feats", |c| &mut c.feats);
    thaumaturge(rows, now, library);
    let schools = || {
        SCHOOLS.iter().chain(&["Greater Conjuration", "Greater Evocation"]).map(|s| s.to_string()).collect()
    };
    rows.heading("A channeler's schools and spells");
    for row in rows.entries("Add a school", |c| &mut c.schools) {
        row.suggest(schools);
    }
    let spells = || library.spells.all().iter().map(|spell| spell.name.clone()).collect();
    for row in rows.entries("Add a spell", |c| &mut c.spells) {
        row.suggest(spells);
    }
}

fn known<'a>(
    rows: &mut SheetRows<'a>,
    heading: &str,
    lens: impl Lens<'a, Character, Vec<String>>,
    library: &'a Library,
) {
    rows.heading(heading);
    for row in rows.entries("Add one", lens) {
        row.suggest(|| library.shelf.items().iter().map(|item| item.ritual.name().to_owned()).collect())
            .help("x removes one.");
    }
}

impl Sheet {
    pub fn new(who: &str, ritual: Option<Ritual>) -> Self {
        Self { form: Form::default(), who: who.to_owned(), formerly: Vec::new(), ritual }
    }

    fn character<'a>(&self, app: &'a App) -> Option<&'a Character> {
        [&self.who]
            .into_iter()
            .chain(self.formerly.iter().rev())
            .find_map(|name| app.library.party.named(name))
    }

    fn rows<'a>(&self, now: &Character, library: &'a Library) -> SheetRows<'a> {
        let mut rows = Rows::of(now);
        if let Some(ritual) = &self.ritual {
            needs(&mut rows, now, ritual, library);
            rows.heading("The sheet");
        }
        rows.required("Name", |c| &mut c.name);
        rows.tick("NPC", |c| &mut c.npc).help("NPCs are listed apart, and not offered as helpers unasked.");
        rows.number("Level", 1..=MAX_SMALL, |c| &mut c.level);
        rows.maybe("Hit points", now.hp, (1..=MAX_HP, 1, "not given"), |c, hp| c.hp = hp)
            .help("When unharmed. Without them, damage is still counted.");
        rows.heading("Skills");
        now.skills.keys().for_each(|skill| skill_row(&mut rows, now, skill));
        let add = |c: &mut Character, skill: &str| {
            c.set_skill(skill, Some(c.listed_skill(skill).map_or(0, |own| *own.1)))
        };
        rows.adder("Add a skill", add).suggest(|| skill_suggestions(&library.party));
        rows.heading("Abilities");
        for &ability in Ability::ALL {
            rows.number(ability.label(), 0..=MAX_SMALL, move |c| c.abilities.at(ability))
                .help("The score when unharmed.");
        }
        rows.word("Key ability", |c| &mut c.casting_ability)
            .help("The ability that their {casting} rests on.");
        harm(&mut rows);
        if self.ritual.as_ref().is_none_or(|ritual| ritual.system().is_magic()) {
            magic(&mut rows, now, library);
        }
        known(&mut rows, "Mastered", |c| &mut c.mastered, library);
        known(&mut rows, "Learned", |c| &mut c.learned, library);
        known(&mut rows, "Has performed", |c| &mut c.performed, library);
        rows.heading("Notes");
        rows.text("Notes", |c| &mut c.notes).prose().secret();
        rows
    }
}

impl Pane for Sheet {
    fn keymaps(&self, _: &App) -> Vec<&'static Keymap> {
        self.form.keymaps(&[], &[&DIALOG])
    }

    fn offer(&self, _: &App, action: Action) -> Offer {
        self.form.offer(action).unwrap_or(if action == Action::Back {
            Offer::called("done")
        } else {
            Offer::Yes
        })
    }

    fn handle(&mut self, app: &mut App, cue: Cue) -> Flow {
        let Some(now) = self.character(app).cloned() else { return Flow::Close };
        let typed_words = self.form.is_editing() && !self.form.is_typing_number();
        let formed = self.form.handle(cue, &self.rows(&now, &app.library), &now, app.settings.secret);
        let Formed::Changed(mut next, what) = formed else { return formed.flow(cue) };
        if !name::same(&next.name, &now.name) && app.library.party.named(&next.name).is_some() {
            app.complain(taken(&next.name));
            return Flow::Done;
        }
        let busy = |entry: &Entry| {
            entry
                .casting()
                .is_some_and(|c| c.progress().took_part.iter().any(|member| member.name == now.name))
        };
        if !name::same(&next.name, &now.name) && app.library.open.iter().any(busy) {
            app.complain("They can be renamed once what they are taking part in is settled.");
            return Flow::Done;
        }
        next.harm.lapse(app.library.party.clock);
        if next.name != now.name {
            self.formerly.push(std::mem::replace(&mut self.who, next.name.clone()));
            app.roster.wanted = Some(next.name.clone());
            let at_hand = app.works.iter_mut().map(|work| &mut work.draft.sketch.muster.lineup);
            at_hand
                .chain(app.settings.circles.values_mut())
                .for_each(|lineup| lineup.rename(&now.name, &next.name));
        }
        // The cursor goes to a skill that has just been added, ready for its bonus.
        if let Some(added) =
            next.skills.keys().find(|skill| !now.skills.contains_key(*skill)).filter(|_| typed_words)
        {
            self.form.cursor.at =
                self.rows(&next, &app.library).list.iter().rposition(|row| row.label == *added).unwrap_or(0);
        }
        app.edit_party(&what, Then::Nothing, |party| {
            party.named_mut(&now.name).into_iter().for_each(|c| *c = next.clone())
        });
        Flow::Done
    }

    fn view(&self, app: &App, canvas: &mut Canvas, area: Rect) {
        let Some(now) = self.character(app) else { return };
        let rows = self.rows(now, &app.library);
        let title = listing([&now.name, &vitals(now, &app.library.rules.harm)], " · ");
        self.form.view_in_popup(canvas, area, &title, &rows, (62, rows.list.len()), 24);
    }
}
