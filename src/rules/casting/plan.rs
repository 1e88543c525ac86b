//! The circle and its price, as a casting stores them.

use std::collections::BTreeSet;

use super::CastError;
use crate::rules::casting::enemy::Prop;
use crate::rules::consequence::Weariness;
use crate::rules::consequence::condition::Condition;
use crate::rules::consequence::line::Recipient;
use crate::rules::consequence::only::Vitals;
use crate::rules::core::identity::{Identified, Identity};
use crate::rules::core::rule_note::Topic;
use crate::rules::core::skill::{Ability, CONCENTRATION};
use crate::rules::core::words::{join, listing, only_if};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::modifiers::Reach;
use crate::rules::party::Party;
use crate::rules::party::character::Character;
use crate::rules::party::circle::Circle;
use crate::rules::party::lineup::Lineup;
use crate::rules::party::standing::{self, Standing};
use crate::rules::party::target::Target;
use crate::rules::pricing::checks::Pausing;
use crate::rules::pricing::{Method, Price};

/// A casting stores no more of the open threads than this.
const MOST_THREADS: usize = 10;

/// A named member, or the nameless leader.
#[derive(Clone, Debug, PartialEq)]
pub struct Caster {
    pub name: String,
    /// `None` for the nameless leader.
    pub sheet: Option<Identity>,
    /// They were in no state to take part, and the GM let them.
    pub is_unfit: bool,
    pub is_exhausted: bool,
    pub casting_ability: Ability,
    /// Fortitude, Reflex and Will.
    pub saves: [i32; 3],
    pub concentration: i32,
    /// The conditions that are part of their bonuses.
    pub conditions: Vec<Condition>,
    pub vitals: Option<Vitals>,
}

impl Caster {
    pub fn sheet_in<'a>(&self, party: &'a Party) -> Option<&'a Character> {
        party.get(self.sheet.as_ref()?)
    }
}

words! {
    /// Why a leader may be surprised by their own ritual.
    Novelty { First = "first", Faked = "faked" }
}

/// The circle and its price, fixed when the casting began or the circle last changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub lineup: Lineup,
    /// The leader first.
    pub members: Vec<Caster>,
    pub crowd: i32,
    pub price: Price,
    pub reach: Reach,
    /// Why a success would bring a surprise.
    pub novelty: Option<Novelty>,
    pub complication_percent: i32,
    /// The named targets, as they stood.
    pub targets: Vec<Recipient>,
    /// The materials come out of the party's purse.
    pub from_purse: bool,
    /// The name on the need that a success would meet, if there is one.
    pub need: String,
    pub need_id: Option<Identity>,
    /// What its crowd was hired for.
    pub wages: i32,
    /// The open threads that could intrude on it.
    pub threads: Vec<String>,
    /// The mark of the campaign's last complication.
    pub last_complication: String,
    /// What hidden conditions add to each member's bonus, for each task and then for Concentration.
    pub unseen: Vec<Vec<i32>>,
}

impl Plan {
    pub fn draw(
        ritual: &Ritual,
        lineup: &Lineup,
        party: &Party,
        context: RulesContext,
    ) -> Result<Self, CastError> {
        let circle = lineup.gather(ritual, party)?;
        circle.leader.ok_or(CastError::NoLeader)?;
        let price = Price::of(ritual, &circle, context);
        if let Some(task) = price
            .checks()
            .and_then(|checks| checks.tasks.iter().find(|task| task.lacks_dc))
        {
            return Err(CastError::NoDc(task.skill.clone()));
        }
        let first = circle
            .leader_sheet()
            .is_some_and(|leader| !standing::lists(&leader.performed, ritual, context));
        let novelty = match price.standing {
            _ if !ritual.system().can_be_mastered() => None,
            Standing::Faked => Some(Novelty::Faked),
            Standing::Learned if first => Some(Novelty::First),
            _ => None,
        };
        let numbers = &context.rules.harm;
        let members = circle.members().map(|member| Caster {
            name: member.name().to_owned(),
            sheet: member.sheet().map(Character::id),
            is_unfit: member
                .sheet()
                .is_some_and(|sheet| !sheet.can_take_part(numbers)),
            is_exhausted: member.sheet().and_then(Character::weariness)
                == Some(Weariness::Exhausted),
            vitals: member.sheet().map(|sheet| sheet.vitals(numbers)),
            casting_ability: member
                .sheet()
                .map(|sheet| sheet.casting_ability)
                .unwrap_or_default(),
            saves: member
                .sheet()
                .map_or([0; 3], |sheet| sheet.as_recipient(numbers).saves),
            concentration: circle.bonus(member, CONCENTRATION, numbers).value,
            conditions: circle.counted_conditions(member),
        });
        let reach = Reach::of(ritual, price.caster_level, context.rules);
        let leader = circle
            .leader_sheet()
            .map(|leader| Target::Member(leader.id()));
        let aimed_at = if reach.is_personal && lineup.targets.is_empty() {
            leader.as_slice()
        } else {
            &lineup.targets
        };
        let (mut targets, mut seen) = (Vec::new(), BTreeSet::new());
        let as_target = |sheet: &Character| {
            sheet.as_target(
                ritual,
                price.levels(ritual.level).caster.unwrap_or(1),
                party.clock,
                context,
            )
        };
        for target in aimed_at {
            let recipient = match (target, target.sheet(party)) {
                (_, Some(sheet)) => Some(as_target(sheet)),
                (Target::Named(name), _) => Some(Recipient {
                    name: name.clone(),
                    saves: [lineup
                        .commission
                        .as_ref()
                        .and_then(|job| job.save)
                        .unwrap_or(0); 3],
                    ..Recipient::default()
                }),
                (Target::Neediest, _) => party.neediest(ritual, numbers).map(as_target),
                (Target::Member(_) | Target::Nameless(_), _) => None,
            };
            if let Some(recipient) = recipient
                && seen.insert((recipient.name.clone(), recipient.sheet.is_some()))
            {
                targets.push(recipient);
            }
        }
        let mut unseen = Vec::new();
        if circle
            .sheets()
            .flat_map(|sheet| &sheet.conditions)
            .any(Condition::is_hidden)
        {
            let bonuses = |circle: &Circle| {
                let price = Price::of(ritual, circle, context);
                let tasks = price
                    .checks()
                    .into_iter()
                    .flat_map(|checks| &checks.tasks)
                    .map(|task| task.bonuses.clone());
                tasks
                    .chain([circle
                        .members()
                        .map(|member| circle.bonus(member, CONCENTRATION, numbers).value)
                        .collect()])
                    .collect::<Vec<Vec<i32>>>()
            };
            for (real, told) in bonuses(&circle)
                .into_iter()
                .zip(bonuses(&lineup.gather(ritual, &party.as_told())?))
            {
                unseen.push(
                    real.iter()
                        .zip(told)
                        .map(|(real, told)| real - told)
                        .collect(),
                );
            }
        }
        let need = lineup.commission.as_ref().filter(|job| job.is_met);
        let mut threads = Vec::new();
        if price.checks().is_some()
            && (need.is_some() || context.rules.solo.complication_percent > 0)
        {
            let newest = party.threads.iter().rev().take(MOST_THREADS);
            threads.extend(newest.map(|thread| thread.text.clone()));
        }
        Ok(Self {
            need: need.map(|need| need.name.clone()).unwrap_or_default(),
            need_id: need.map(|job| job.id.clone()),
            wages: circle.wages(),
            unseen,
            last_complication: party.story.last_complication.clone(),
            threads,
            lineup: Lineup {
                crowd: Some(circle.crowd),
                ..lineup.clone()
            },
            members: members.collect(),
            crowd: circle.crowd,
            reach,
            price,
            targets,
            from_purse: circle.paying_purse().is_some(),
            novelty,
            complication_percent: context.rules.solo.complication_percent,
        })
    }

    /// The part of a member's bonus that the players don't know of. With no task, it is for Concentration.
    pub fn unseen_in(&self, task: Option<usize>, member: usize) -> i32 {
        let row = task.map_or(self.unseen.last(), |task| self.unseen.get(task));
        row.and_then(|row| row.get(member)).copied().unwrap_or(0)
    }

    /// The members who have been struck down since the circle was last drawn up.
    pub fn fallen<'a>(&self, party: &'a Party, numbers: &HarmNumbers) -> Vec<&'a Character> {
        let standing = self.members.iter().filter(|member| !member.is_unfit);
        standing
            .filter_map(|member| member.sheet_in(party))
            .filter(|sheet| !sheet.can_take_part(numbers))
            .collect()
    }

    /// Whether it is over if anyone leaves.
    pub fn needs_everyone(&self) -> bool {
        self.price.channel().is_some() || self.fails_without_anyone()
    }

    /// Whether losing a member brings the backlash.
    pub(super) fn fails_without_anyone(&self) -> bool {
        self.pausing()
            .is_some_and(|pausing| pausing.most_rounds.is_some())
    }

    pub fn pausing(&self) -> Option<Pausing> {
        self.price.checks()?.pausing
    }

    pub(super) fn spoil(&mut self, prop: Prop, dc: i32) {
        if let Method::Checks(checks) = &mut self.price.method {
            checks
                .ledger
                .add(Topic::Unpriced, format!("Spoiled {prop}"), dc);
        }
    }

    /// Whether the same people would make the same rolls. A stored ledger has lost its topics, so `==` won't do.
    pub(super) fn plays_like(&self, other: &Self) -> bool {
        let rolls = |plan: &Self| {
            (
                plan.price.ledger().total(),
                plan.price.checks().map(|checks| checks.tasks.clone()),
                plan.price
                    .channel()
                    .map(|channel| channel.concentration.clone()),
            )
        };
        self.lineup == other.lineup && self.members == other.members && rolls(self) == rolls(other)
    }

    /// The names of those who are in this circle and not in `next`.
    pub(super) fn lost_in(&self, next: &Self) -> String {
        let stays = |member: &Caster| next.members.iter().any(|other| other.sheet == member.sheet);
        join(
            self.members
                .iter()
                .filter(|member| !stays(member))
                .map(|member| &member.name),
        )
    }

    /// What the log says of a change from this circle to `next`.
    pub(super) fn change_to(&self, next: &Self) -> String {
        let (left, joined) = (self.lost_in(next), next.lost_in(self));
        let falls = |member: &&Caster| {
            member.is_unfit
                && self
                    .members
                    .iter()
                    .any(|old| old.sheet == member.sheet && !old.is_unfit)
        };
        let unfit = join(next.members.iter().filter(falls).map(|member| &member.name));
        let notes = [
            only_if(
                !unfit.is_empty(),
                format!("{unfit} went on, by the GM's leave"),
            ),
            only_if(!left.is_empty(), format!("{left} dropped out")),
            only_if(!joined.is_empty(), format!("{joined} joined")),
            only_if(
                self.lineup.leader != next.lineup.leader,
                format!("{} leads", next.name_of(0)),
            ),
            only_if(
                self.crowd != next.crowd,
                format!("The crowd is now {}", next.crowd),
            ),
        ];
        let notes = listing(notes, ". ");
        if notes.is_empty() {
            "Priced again".into()
        } else {
            notes
        }
    }

    /// The targets that have no name, such as "12 soldiers".
    pub fn nameless_targets(&self) -> Vec<String> {
        let mut others = Vec::new();
        for target in &self.lineup.targets {
            if let Target::Nameless(words) = target {
                others.push(words.clone());
            }
        }
        others
    }

    /// A member's name by their place; the crowd follows the named.
    pub fn name_of(&self, member: usize) -> String {
        match self.members.get(member) {
            Some(caster) => caster.name.clone(),
            None => format!("Crowd {}", member - self.members.len() + 1),
        }
    }
}
