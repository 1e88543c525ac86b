//! Brings someone to the door, with a need that suits those who live there.

use super::answer::{self, Candidate};
use crate::rules::casting::drawing;
use crate::rules::core::dice::Roller;
use crate::rules::core::limits::{MAX_NEED_GP, MAX_SMALL};
use crate::rules::core::name;
use crate::rules::core::time::{HOUR, Moment};
use crate::rules::design::context::RulesContext;
use crate::rules::house::tables::{NeedEntry, Urgency};
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::need::{Favour, Need, Thread};
use crate::rules::party::story::{Draw, Story};
use crate::rules::solo::scene::Visit;
use crate::rules::spell::Spell;

/// How many levels above the suited one a need may reach.
const OVERREACH: i32 = 2;

/// No need can be drawn.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum NobodyComes {
    #[error("There is no living character for anyone to come to.")]
    NoRitualist,
    #[error("The needs table has nothing for a party of this level.")]
    NoEntry,
}

pub fn knock(
    draw: Draw,
    leaders: &[&Character],
    party: &Party,
    context: RulesContext,
) -> Result<Visit, NobodyComes> {
    let first = leaders
        .iter()
        .min_by_key(|leader| -leader.level)
        .ok_or(NobodyComes::NoRitualist)?;
    let mut door = Door {
        roller: draw.roller(),
        suited: answer::suited_level(first),
        practical: practical(leaders, party, context),
        first,
        party,
        context,
    };
    let (entry, thread, terms) = door.choose().ok_or(NobodyComes::NoEntry)?;
    let name = free_name(party, &mut door.roller, context);
    let fill = |text: &str| drawing::fill(text, &[("name", &name), ("thread", &thread)]);
    let mut need = Need {
        who: entry.who.clone(),
        text: fill(&entry.text),
        subject: entry.subject.clone(),
        level: terms.level,
        met: fill(&entry.met),
        missed: fill(&entry.missed),
        thread: fill(&entry.thread),
        from_thread: thread.clone(),
        ..Need::plain(&name, entry.kind, terms.deadline)
    };
    door.offer(&mut need, entry);
    Ok(Visit {
        need: Box::new(need),
        draw: Some(draw),
        mark: mark(entry),
    })
}

/// A name from the table that nobody in play has.
pub(super) fn free_name(party: &Party, roller: &mut Roller, context: RulesContext) -> String {
    let is_taken = |name: &str| {
        party.named(name).is_some() || party.needs.iter().any(|need| name::same(&need.name, name))
    };
    let mut names: Vec<&str> = context
        .table(|tables| &tables.names)
        .iter()
        .map(|entry| entry.text.as_str())
        .collect();
    names.retain(|name| !is_taken(name));
    let fresh: Vec<&str> = names
        .iter()
        .copied()
        .filter(|name| !party.story.has_told(name))
        .collect();
    let name = roller
        .pick(&fresh)
        .or(names.first())
        .unwrap_or(&"A stranger");
    name::numbered(name, is_taken)
}

fn mark(entry: &NeedEntry) -> String {
    Story::mark_of(&entry.text)
}

/// Every ritual that one of the leaders could fairly try, after study if need be.
fn practical<'a>(
    leaders: &[&'a Character],
    party: &Party,
    context: RulesContext<'a>,
) -> Vec<Candidate<'a>> {
    let mut practical = Vec::new();
    for ritual in context.rituals.all() {
        let led = leaders
            .iter()
            .filter_map(|leader| Candidate::of(ritual, leader, party, context));
        practical.extend(
            led.filter(Candidate::is_practical)
                .min_by_key(|candidate| candidate.done_by),
        );
    }
    practical
}

/// How hard a need is meant to be.
#[derive(Clone, Copy, PartialEq)]
enum NeedDifficulty {
    /// A ritual in the library would do.
    AtHand,
    /// A spell of the suited level would do, if a ritual were made of it.
    Designable,
    /// Nothing at hand would do, and it asks for more than the suited level.
    Beyond,
}

/// What a need asks for, and by when.
struct Demand {
    level: i32,
    deadline: Moment,
}

struct Door<'a> {
    roller: Roller,
    /// The leader of the highest level.
    first: &'a Character,
    suited: i32,
    practical: Vec<Candidate<'a>>,
    party: &'a Party,
    context: RulesContext<'a>,
}

impl<'a> Door<'a> {
    /// An entry, the thread that it comes of, and its demand. A text comes again only when all have come.
    fn choose(&mut self) -> Option<(&'a NeedEntry, String, Demand)> {
        let numbers = &self.context.rules.solo;
        let order = if self.roller.percent(numbers.within_reach_percent) {
            [
                NeedDifficulty::AtHand,
                NeedDifficulty::Designable,
                NeedDifficulty::Beyond,
            ]
        } else {
            [
                NeedDifficulty::Beyond,
                NeedDifficulty::Designable,
                NeedDifficulty::AtHand,
            ]
        };
        let (usual, returning) = (
            self.context.table(|t| &t.needs),
            self.context.table(|t| &t.returning_needs),
        );
        if self.roller.percent(numbers.returning_percent)
            && let Some(thread) = self.idle_thread()
            && let Some((entry, demand)) = self.first_that_suits(returning, &order[..1], false)
        {
            return Some((entry, thread, demand));
        }
        let (entry, demand) = self
            .first_that_suits(usual, &order, false)
            .or_else(|| self.first_that_suits(usual, &order, true))?;
        Some((entry, String::new(), demand))
    }

    /// An open thread that no waiting need has come of.
    fn idle_thread(&mut self) -> Option<String> {
        let Party { threads, needs, .. } = self.party;
        let mut idle: Vec<&Thread> = threads.iter().collect();
        idle.retain(|thread| {
            needs
                .iter()
                .all(|need| !thread.answers_to(&need.from_thread))
        });
        Some(self.roller.take(&mut idle)?.text.clone())
    }

    fn first_that_suits(
        &mut self,
        table: &'a [NeedEntry],
        order: &[NeedDifficulty],
        may_repeat: bool,
    ) -> Option<(&'a NeedEntry, Demand)> {
        for reach in order {
            let mut entries: Vec<&NeedEntry> = table.iter().collect();
            entries.retain(|entry| may_repeat || !self.party.story.has_told(&entry.text));
            // A kind that is waiting already makes for no new choice.
            let is_waiting =
                |entry: &&NeedEntry| self.party.needs.iter().any(|need| need.kind == entry.kind);
            let (waiting, fresh): (Vec<_>, Vec<_>) = entries.into_iter().partition(is_waiting);
            for mut entries in [fresh, waiting] {
                while let Some(entry) = self.roller.take(&mut entries) {
                    if let Some(demand) = self.demand(entry, *reach) {
                        return Some((entry, demand));
                    }
                }
            }
        }
        None
    }

    /// `None` if the entry can't be made that hard, or that easy.
    fn demand(&mut self, entry: &NeedEntry, reach: NeedDifficulty) -> Option<Demand> {
        let size = drawing::size(self.suited);
        if !entry.fits.iter().all(|word| name::same(word, size)) {
            return None;
        }
        let deadline = self.deadline(entry.urgency);
        let at_hand = self
            .practical
            .iter()
            .filter(|own| own.ritual.is_good_for(entry.kind) && own.is_in_time(deadline));
        let at_hand = at_hand.map(|own| own.ritual.level).max();
        let spell_up_to = |most: i32| {
            let spells = self
                .context
                .spells
                .all()
                .iter()
                .filter(|spell| spell.kinds().contains(&entry.kind));
            spells
                .map(Spell::usual_level)
                .filter(|level| *level <= most)
                .max()
        };
        let level = match reach {
            NeedDifficulty::AtHand => at_hand?.min(self.suited),
            // A new ritual takes a day to learn.
            NeedDifficulty::Designable if entry.urgency == Urgency::Hours => return None,
            NeedDifficulty::Designable => spell_up_to(self.suited)?,
            NeedDifficulty::Beyond => {
                let most = self.suited + self.roller.die(OVERREACH);
                let level = spell_up_to(most)?;
                let is_beyond = level >= self.suited && at_hand.is_none_or(|best| best < level);
                is_beyond.then_some(level)?
            }
        };
        Some(Demand { level, deadline })
    }

    /// On the hour, or else at the end of a day's light.
    fn deadline(&mut self, urgency: Urgency) -> Moment {
        let now = self.party.clock;
        let days = match urgency {
            Urgency::Hours => {
                let hour = now.since(Moment::at(now.day(), 0)) / HOUR
                    + i64::from(self.roller.between(7, 22));
                return Moment::at(now.day(), hour * HOUR);
            }
            Urgency::Days => self.roller.between(2, 6),
            Urgency::Weeks => self.roller.between(8, 16),
        };
        Moment::at(now.day() + i64::from(days), 18 * HOUR)
    }

    /// Half offer gold alone. The rest offer a little, with a clue or a favour.
    fn offer(&mut self, need: &mut Need, entry: &NeedEntry) {
        // Villagers have only so much, however great the ritual.
        let level = if entry.fits.is_empty() {
            need.level.clamp(1, 3)
        } else {
            need.level.max(1)
        };
        let usual = self.context.rules.solo.reward_gp * level * level;
        need.gp = usual / 10 * self.roller.between(6, 16) / 5 * 5;
        if entry.costs_gold {
            need.forfeit = (need.gp / 10 * 5).min(MAX_NEED_GP);
        }
        match self.roller.die(4) {
            1 => need.clue = self.clue(need).unwrap_or_default(),
            2 => need.favour = self.favour(),
            _ => {}
        }
        if !need.clue.is_empty() || need.favour.is_some() {
            need.gp = need.gp / 20 * 5;
        }
    }

    /// A ritual that they failed to learn, or else one that they could use and don't know.
    fn clue(&mut self, need: &Need) -> Option<String> {
        let mut names: Vec<&str> = self.first.needs_clue.iter().map(String::as_str).collect();
        if names.is_empty() {
            let unknown = self
                .practical
                .iter()
                .filter(|own| own.study_days > 0 && !need.is_met_by(own.ritual));
            names = unknown.map(|own| own.ritual.name()).collect();
        }
        names.retain(|name| self.party.needs.iter().all(|other| other.clue != *name));
        self.roller.take(&mut names).map(String::from)
    }

    /// Help with a skill that a ritual of about the suited level asks for, and that the leader is poor at.
    fn favour(&mut self) -> Option<Favour> {
        let bonus = (self.first.level + 10).min(MAX_SMALL);
        let mut skills = Vec::new();
        for ritual in self.context.rituals.all() {
            if ritual.level <= self.suited + 1 {
                skills.extend(ritual.design.casting.skills.iter().map(|skill| &skill.name));
            }
        }
        skills.retain(|skill| self.first.bonus(skill, &self.context.rules.harm).value < bonus);
        Some(Favour {
            skill: self.roller.take(&mut skills)?.clone(),
            bonus,
        })
    }
}
