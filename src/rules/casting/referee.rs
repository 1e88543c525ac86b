//! The rulings that the rules leave to a GM. All of this is the workbench's own.

use super::drawing::{self, Traits, kindred, usable, worded};
use super::{Caster, Complication, Novelty, Origin, Plan, Ruling, RulingKind, Victim};
use crate::rules::consequence::{Consequence, Hits};
use crate::rules::core::dice::Roller;
use crate::rules::core::words::{capital, sentence};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::tables::{Caught, Cost, TableEntry};
use crate::rules::spell::Spell;
use crate::rules::spell::ladder::Range;

/// A casting, as the tables see it.
pub struct Referee<'a> {
    pub ritual: &'a Ritual,
    pub plan: &'a Plan,
    pub last_roller: Option<&'a str>,
    pub context: RulesContext<'a>,
}

impl<'a> Referee<'a> {
    fn has_helpers(&self) -> bool {
        self.plan.members.len() > 1 || self.plan.crowd > 0
    }

    fn traits(&self) -> Traits {
        let mut traits = Traits::of(self.ritual);
        if self.has_helpers() {
            traits.0.push("helpers".to_owned());
        }
        traits
    }

    /// The member whom a backlash falls on when it falls on one alone.
    fn bearer(&self, hits: Hits) -> Option<&'a Caster> {
        let members = &self.plan.members;
        let roller = members
            .iter()
            .find(|member| hits == Hits::Roller && Some(member.name.as_str()) == self.last_roller);
        roller.or(members.first())
    }

    fn word(&self, entry: &TableEntry, other: &str, hits: Hits, roller: &mut Roller) -> String {
        let leader = self
            .bearer(hits)
            .filter(|m| m.sheet.is_some())
            .map_or("the leader", |m| &m.name);
        let helper = roller
            .pick(self.plan.members.get(1..).unwrap_or_default())
            .map_or("a helper", |m| &m.name);
        worded(entry, self.ritual, [leader, helper, other])
    }

    fn caught(&self, caught: Caught, hits: Hits) -> Vec<Victim> {
        let everyone = hits == Hits::Circle && matches!(caught, Caught::Circle | Caught::Area);
        let members: Vec<&Caster> = if everyone {
            self.plan.members.iter().collect()
        } else {
            self.bearer(hits).into_iter().collect()
        };
        let mut victims: Vec<Victim> = members
            .into_iter()
            .map(|member| Victim::Member(member.name.clone()))
            .collect();
        if everyone && self.plan.crowd > 0 {
            victims.push(Victim::Crowd);
        }
        match caught {
            Caught::Bystander => victims.push(Victim::Bystander),
            Caught::Area => {
                // Whoever is under the circle's hands is as near as they are.
                let range = self
                    .ritual
                    .design
                    .effects
                    .range
                    .or(self.ritual.spell.range_rung());
                for target in self
                    .plan
                    .targets
                    .iter()
                    .filter(|who| who.sheet.is_some() && range == Some(Range::Touch))
                {
                    let victim = Victim::Member(target.name.clone());
                    if !victims.contains(&victim) {
                        victims.push(victim);
                    }
                }
                victims.push(Victim::EveryoneNear);
            }
            Caught::Circle | Caught::Leader => {}
        }
        victims
    }

    fn entries(&self, kind: RulingKind, kindred: &[&Spell]) -> Vec<&'a TableEntry> {
        let tables = &self.ritual.system().profile().tables;
        let table = self.context.table(match (kind, self.plan.novelty) {
            (RulingKind::Backlash, _) => tables.failures,
            (RulingKind::Surprise, Some(Novelty::Faked)) => tables.faked_surprises,
            (RulingKind::Surprise, _) => tables.first_surprises,
        });
        let mut traits = self.traits();
        let spared =
            kind == RulingKind::Backlash && self.has_helpers() && self.ritual.hits != Hits::Circle;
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
        // Drawn whether or not it is named, so that the dice after it don't depend on the words.
        let other = roller.pick(kindred).copied();
        let other = if entry.text.contains("{other}") {
            other
        } else {
            None
        };
        let spell = other.map(|spell| spell.name.clone());
        let hits = if kind == RulingKind::Backlash {
            self.ritual.hits
        } else {
            Hits::Leader
        };
        let mut text = self.word(entry, spell.as_deref().unwrap_or_default(), hits, roller);
        // Its words may speak of the whole circle, where the ritual spares all but one.
        if kind == RulingKind::Backlash
            && entry.caught == Caught::Circle
            && hits != Hits::Circle
            && self.has_helpers()
            && let Some(bearer) = self.bearer(hits)
        {
            text += &format!(" It falls on {} alone.", bearer.name);
        }
        Ruling {
            kind,
            text,
            origin: Origin::Workbench,
            caught: if kind == RulingKind::Backlash {
                self.caught(entry.caught, self.ritual.hits)
            } else {
                Vec::new()
            },
            spell,
            does: drawing::consequence_of(entry, self.ritual, other),
            thread: entry.thread.clone(),
            is_secret: entry.does.as_ref().is_some_and(|does| does.secret),
        }
    }

    fn own_list(&self, kind: RulingKind) -> Vec<Ruling> {
        if kind != RulingKind::Backlash {
            return Vec::new();
        }
        let outcomes = self.ritual.design.backlash.outcomes.iter();
        let ruling = |outcome: &Consequence| Ruling {
            kind,
            text: if outcome.text.is_empty() {
                capital(&outcome.words(None)) + "."
            } else {
                outcome.text.clone()
            },
            origin: Origin::Ritual,
            caught: self.caught(Caught::Circle, outcome.hits.unwrap_or(self.ritual.hits)),
            spell: None,
            does: Some(outcome.clone()).filter(|does| !does.is_only_words()),
            thread: String::new(),
            is_secret: outcome.secret,
        };
        outcomes.map(ruling).collect()
    }

    /// Every ruling that could be picked by hand: the ritual's own first.
    pub fn choices(&self, kind: RulingKind, mut roller: Roller) -> Vec<Ruling> {
        let kindred = kindred(self.ritual, self.context);
        let tabled = self
            .entries(kind, &kindred)
            .into_iter()
            .map(|e| self.ruling(kind, e, &kindred, &mut roller));
        self.own_list(kind).into_iter().chain(tabled).collect()
    }

    /// Draws from the ritual's own list if it has one, else from the tables, avoiding `standing`.
    pub fn draw(&self, kind: RulingKind, standing: Option<&Ruling>, mut roller: Roller) -> Ruling {
        let mut ruling = self.draw_words(kind, standing, &mut roller);
        if ruling.thread.is_empty()
            && let Some(entry) = roller.pick(self.context.table(|tables| &tables.loose_ends))
        {
            ruling.thread = drawing::fill(&entry.text, &[("ritual", self.ritual.name())]);
        }
        ruling
    }

    fn draw_words(
        &self,
        kind: RulingKind,
        standing: Option<&Ruling>,
        roller: &mut Roller,
    ) -> Ruling {
        let mut own = self.own_list(kind);
        own.retain(|ruling| standing.is_none_or(|standing| standing.text != ruling.text));
        if let Some(ruling) = roller.pick(&own) {
            return ruling.clone();
        }
        let kindred = kindred(self.ritual, self.context);
        let entries = self.entries(kind, &kindred);
        let blank = TableEntry {
            text: "The GM decides what happens.".into(),
            ..TableEntry::default()
        };
        let mut draw = || {
            let entry = drawing::draw(&entries, roller).unwrap_or(&blank);
            self.ruling(kind, entry, &kindred, roller)
        };
        let first = draw();
        let fresh = |ruling: &Ruling| standing.is_none_or(|standing| standing.text != ruling.text);
        if fresh(&first) {
            first
        } else {
            (0..20).map(|_| draw()).find(fresh).unwrap_or(first)
        }
    }

    pub fn surprises(&self, mut roller: Roller) -> bool {
        match self.plan.novelty {
            Some(Novelty::Faked) => true,
            Some(Novelty::First) => roller.percent(self.context.rules.solo.first_surprise_percent),
            None => false,
        }
    }

    /// A complication, if the risk comes up.
    pub fn complication(&self, mut roller: Roller) -> Option<Complication> {
        if roller.percent(self.plan.complication_percent) {
            return self.draw_complication(&mut roller);
        }
        if !roller.percent(self.context.rules.solo.thread_complication_percent) {
            return None;
        }
        let thread = roller.pick(&self.plan.threads)?;
        let entry = roller.pick(self.context.table(|tables| &tables.thread_complications))?;
        let mut complication = self.complication_from(entry, &mut roller);
        complication.text = drawing::fill(
            &complication.text,
            &[("thread", thread), ("Thread", &sentence(thread))],
        );
        Some(complication).filter(|complication| !complication.choices.is_empty())
    }

    fn complication_entries(&self) -> Vec<&'a TableEntry> {
        let system = self.ritual.system();
        let table = self.context.table(system.profile().tables.complications);
        let mut entries = self.traits().fitting_best(table, system);
        entries.retain(|entry| entry.choices.iter().any(|choice| self.offers(choice.price)));
        entries
    }

    fn offers(&self, price: Cost) -> bool {
        // Losing a required helper would end the casting, which is what an interruption is for.
        let helpers = self.plan.members.len() as i32 - 1 + self.plan.crowd;

        price != Cost::LoseHelper
            || (helpers > self.ritual.design.casting.min_helpers
                && !self.plan.fails_without_anyone())
    }

    fn complication_from(&self, entry: &TableEntry, roller: &mut Roller) -> Complication {
        let is_named = self.plan.crowd == 0 && self.has_helpers();
        let helper = if is_named {
            self.plan.members.last()
        } else {
            None
        };
        let leader = self
            .plan
            .members
            .first()
            .filter(|m| m.sheet.is_some())
            .map_or("the leader", |m| &m.name);
        let other = roller
            .pick(&kindred(self.ritual, self.context))
            .map_or("another spell", |spell| &spell.name);
        // The helper who is named is the one who would be lost.
        let names = [leader, helper.map_or("a helper", |m| &m.name), other];
        let mut choices: Vec<_> = entry
            .choices
            .iter()
            .filter(|choice| self.offers(choice.price))
            .cloned()
            .collect();
        for choice in &mut choices {
            choice.label =
                drawing::fill(&choice.label, &[("leader", names[0]), ("helper", names[1])]);
        }
        Complication {
            text: worded(entry, self.ritual, names),
            choices,
        }
    }

    pub fn draw_complication(&self, roller: &mut Roller) -> Option<Complication> {
        drawing::draw(&self.complication_entries(), roller)
            .map(|entry| self.complication_from(entry, roller))
    }

    pub fn complications(&self, mut roller: Roller) -> Vec<Complication> {
        self.complication_entries()
            .into_iter()
            .map(|entry| self.complication_from(entry, &mut roller))
            .collect()
    }
}
