//! The rulings that the rules leave to a GM. All of this is the workbench's own.

pub mod found;
pub mod tables;

use tables::{Caught, HARMFUL_OTHER, HARMLESS_OTHER, TableEntry, Traits};

use super::casting::{Complication, Cost, Novelty, Origin, Plan, Ruling, RulingKind};
use super::dice::Roller;
use super::ritual::Ritual;
use super::spell::Spell;
use super::system::System;
use super::{Lore, Word, name};

/// A casting, as the tables see it.
pub struct Scene<'a> {
    pub ritual: &'a Ritual,
    pub plan: &'a Plan,
    pub lore: Lore<'a>,
}

/// The other spells of a ritual's level and school: those that harm, if there are any, since a stray cure
/// is no backlash.
fn kindred<'a>(ritual: &Ritual, lore: Lore<'a>) -> Vec<&'a Spell> {
    let school = ritual.spell.plain_school();
    let akin = |spell: &&Spell| {
        (school.is_empty() || spell.school.eq_ignore_ascii_case(&school))
            && spell.usual_level() == ritual.level
            && !name::same(&spell.name, &ritual.spell.name)
    };
    let (harmful, harmless): (Vec<_>, _) =
        lore.spells.all().iter().filter(akin).partition(|spell| tables::is_hostile(spell));
    if harmful.is_empty() { harmless } else { harmful }
}

/// The entries that fit, given the spells that `{other}` could be.
fn usable<'a>(table: &'a [TableEntry], traits: &Traits, kindred: &[&Spell]) -> Vec<&'a TableEntry> {
    let kind = |spell: &&Spell| if tables::is_hostile(spell) { HARMFUL_OTHER } else { HARMLESS_OTHER };
    let mut traits = Traits(traits.0.clone());
    traits.0.extend(kindred.first().map(kind).map(String::from));
    let mut entries = traits.fitting(table);
    entries.retain(|entry| !kindred.is_empty() || !entry.text.contains("{other}"));
    entries
}

/// "Greater Teleport" for "Teleport, Greater", whose comma would break a sentence.
fn spoken(spell: &str) -> String {
    match spell.rsplit_once(", ") {
        Some((stem, grade @ ("Greater" | "Lesser" | "Mass"))) => format!("{grade} {stem}"),
        _ => spell.to_owned(),
    }
}

/// An entry's text for a ritual. The names are the leader's, a helper's and another spell's.
fn worded(entry: &TableEntry, ritual: &Ritual, [leader, helper, other]: [&str; 3]) -> String {
    let level = ritual.level.max(1);
    let (dice, level) = (format!("{level}d6"), level.to_string());
    let (spell, other) = (spoken(ritual.spell_name()), spoken(other));
    let values = [
        ("leader", leader),
        ("helper", helper),
        ("other", &other),
        ("spell", &spell),
        ("dice", &dice),
        ("level", &level),
    ];
    tables::fill(&entry.text, &values)
}

impl<'a> Scene<'a> {
    fn has_helpers(&self) -> bool {
        self.plan.members.len() > 1 || self.plan.crowd > 0
    }

    fn traits(&self) -> Traits {
        let mut traits = Traits::of(self.ritual);
        traits.0.extend(self.has_helpers().then(|| "helpers".to_owned()));
        traits
    }

    fn word(&self, entry: &TableEntry, other: &str, roller: &mut Roller) -> String {
        let leader = self.plan.members.first().filter(|m| m.has_sheet).map_or("the leader", |m| &m.name);
        let helper =
            roller.pick(self.plan.members.get(1..).unwrap_or_default()).map_or("a helper", |m| &m.name);
        worded(entry, self.ritual, [leader, helper, other])
    }

    fn caught(&self, caught: Caught) -> Vec<String> {
        let all = self.ritual.design.backlash.hits_helpers && matches!(caught, Caught::Circle | Caught::Area);
        let mut names: Vec<String> =
            self.plan.members.iter().take(if all { usize::MAX } else { 1 }).map(|m| m.name.clone()).collect();
        names.extend((all && self.plan.crowd > 0).then(|| "the crowd".into()));
        names.extend((caught == Caught::Bystander).then(|| "a bystander".into()));
        names.extend((caught == Caught::Area).then(|| "everyone near".into()));
        names
    }

    fn entries(&self, kind: RulingKind, kindred: &[&Spell]) -> Vec<&'a TableEntry> {
        let table = match (kind, self.ritual.system().is_magic(), self.plan.novelty) {
            (RulingKind::Backlash, true, _) => self.lore.table(|t| &t.backlash),
            (RulingKind::Backlash, false, _) => self.lore.table(|t| &t.mishaps),
            (RulingKind::Surprise, false, _) => self.lore.table(|t| &t.work_surprises),
            (RulingKind::Surprise, true, Some(Novelty::Faked)) => self.lore.table(|t| &t.faked_surprises),
            (RulingKind::Surprise, true, _) => self.lore.table(|t| &t.first_surprises),
        };
        let mut traits = self.traits();
        let spared =
            kind == RulingKind::Backlash && self.has_helpers() && !self.ritual.design.backlash.hits_helpers;
        traits.0.retain(|word| !spared || word != "helpers");
        let mut entries = usable(table, &traits, kindred);
        entries.retain(|entry| !spared || entry.caught != Caught::Area);
        entries
    }

    fn ruling(
        &self,
        kind: RulingKind,
        entry: &TableEntry,
        kindred: &[&Spell],
        roller: &mut Roller,
    ) -> Ruling {
        let spell =
            roller.pick(kindred).filter(|_| entry.text.contains("{other}")).map(|spell| spell.name.clone());
        Ruling {
            kind,
            text: self.word(entry, spell.as_deref().unwrap_or_default(), roller),
            origin: Origin::Workbench,
            caught: if kind == RulingKind::Backlash { self.caught(entry.caught) } else { Vec::new() },
            spell,
        }
    }

    fn own_list(&self, kind: RulingKind) -> Vec<Ruling> {
        let outcomes = self.ritual.design.backlash.outcomes.iter().filter(|_| kind == RulingKind::Backlash);
        let caught = self.caught(Caught::Circle);
        outcomes
            .map(|text| Ruling {
                kind,
                text: text.clone(),
                origin: Origin::Ritual,
                caught: caught.clone(),
                spell: None,
            })
            .collect()
    }

    /// Every ruling that could be picked by hand: the ritual's own first.
    pub fn choices(&self, kind: RulingKind, mut roller: Roller) -> Vec<Ruling> {
        let kindred = kindred(self.ritual, self.lore);
        let tabled =
            self.entries(kind, &kindred).into_iter().map(|e| self.ruling(kind, e, &kindred, &mut roller));
        self.own_list(kind).into_iter().chain(tabled).collect()
    }

    /// Draws from the ritual's own list if it has one, else from the tables, avoiding `standing`.
    pub fn draw(&self, kind: RulingKind, standing: Option<&Ruling>, mut roller: Roller) -> Ruling {
        let mut own = self.own_list(kind);
        own.retain(|ruling| standing.is_none_or(|standing| standing.text != ruling.text));
        if let Some(ruling) = roller.pick(&own) {
            return ruling.clone();
        }
        let kindred = kindred(self.ritual, self.lore);
        let entries = self.entries(kind, &kindred);
        let blank = TableEntry { text: "The GM decides what happens.".into(), ..TableEntry::default() };
        let mut draw = || {
            let entry = tables::draw(&entries, &mut roller).unwrap_or(&blank);
            self.ruling(kind, entry, &kindred, &mut roller)
        };
        let first = draw();
        let fresh = |ruling: &Ruling| standing.is_none_or(|standing| standing.text != ruling.text);
        if fresh(&first) { first } else { (0..20).map(|_| draw()).find(fresh).unwrap_or(first) }
    }

    pub fn surprises(&self, mut roller: Roller) -> bool {
        match self.plan.novelty {
            Some(Novelty::Faked) => true,
            Some(Novelty::First) => roller.percent(self.lore.rules.solo.first_surprise_percent),
            None => false,
        }
    }

    /// A complication, if the risk comes up.
    pub fn complication(&self, mut roller: Roller) -> Option<Complication> {
        roller.percent(self.plan.complication_percent).then(|| self.draw_complication(&mut roller))?
    }

    fn complication_entries(&self) -> Vec<&'a TableEntry> {
        let mut entries = match self.ritual.system() {
            System::Channeled => self.traits().fitting(self.lore.table(|t| &t.distractions)),
            System::Ritual => self.traits().fitting(self.lore.table(|t| &t.complications)),
            system => self.traits().fitting_best(self.lore.table(|t| &t.complications), system.word()),
        };
        entries.retain(|entry| entry.choices.iter().any(|choice| self.offers(choice.price)));
        entries
    }

    fn offers(&self, price: Cost) -> bool {
        // Losing a required helper would end the casting, which is what an interruption is for.
        let helpers = self.plan.members.len() as i32 - 1 + self.plan.crowd;
        price != Cost::LoseHelper || helpers > self.ritual.design.casting.min_helpers
    }

    fn complication_from(&self, entry: &TableEntry, roller: &mut Roller) -> Complication {
        let helper = self.plan.members.last().filter(|_| self.plan.crowd == 0 && self.has_helpers());
        let leader = self.plan.members.first().filter(|m| m.has_sheet).map_or("the leader", |m| &m.name);
        let other =
            roller.pick(&kindred(self.ritual, self.lore)).map_or("another spell", |spell| &spell.name);
        // The helper who is named is the one who would be lost.
        let names = [leader, helper.map_or("a helper", |m| &m.name), other];
        let mut choices: Vec<_> =
            entry.choices.iter().filter(|choice| self.offers(choice.price)).cloned().collect();
        for choice in &mut choices {
            choice.label = tables::fill(&choice.label, &[("leader", names[0]), ("helper", names[1])]);
        }
        Complication { text: worded(entry, self.ritual, names), choices }
    }

    pub fn draw_complication(&self, roller: &mut Roller) -> Option<Complication> {
        tables::draw(&self.complication_entries(), roller).map(|entry| self.complication_from(entry, roller))
    }

    pub fn complications(&self, mut roller: Roller) -> Vec<Complication> {
        self.complication_entries()
            .into_iter()
            .map(|entry| self.complication_from(entry, &mut roller))
            .collect()
    }
}

/// What the designer suggests for a ritual from one of the tables: those that fit it most closely first.
pub fn suggestions(table: &[TableEntry], ritual: &Ritual) -> Vec<String> {
    const PEOPLES: [(&str, &[&str]); 5] = [
        ("elf", &["elf", "elv"]),
        ("gnome", &["gnom"]),
        ("human", &["human"]),
        ("halfling", &["halfling"]),
        ("dwarf", &["dwar"]),
    ];
    let culture = name::fold(&ritual.design.culture);
    let is = |stems: &[&str]| culture.split(' ').any(|word| stems.iter().any(|stem| word.starts_with(stem)));
    let mut traits = Traits::of(ritual);
    traits.0.extend(PEOPLES.iter().filter(|people| is(people.1)).map(|people| people.0.to_owned()));
    traits.0.push(culture.clone());
    let mut entries = traits.fitting(table);
    // Traits run from broad to narrow, so a later word is a closer fit.
    let closeness = |entry: &TableEntry| traits.0.iter().rposition(|word| name::listed(&entry.fits, word));
    entries.sort_by_key(|entry| std::cmp::Reverse(closeness(entry)));
    entries
        .into_iter()
        .map(|entry| worded(entry, ritual, ["the leader", "a helper", "another spell"]))
        .collect()
}
