//! Whom a casting could drop or kill.

use super::character::Character;
use super::circle::Circle;
use super::finding::{Findings, Warning};
use super::harm::Health;
use super::ledger::Topic;
use super::numbers::HarmNumbers;
use super::price::{Method, Price};
use super::ritual::Ritual;
use super::time::Moment;
use super::toll::{Payment, Toll};
use super::{join, thousands};

/// How someone would be left by the lightest and by the heaviest ending.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Risk {
    pub at_best: Health,
    pub at_worst: Health,
}

fn left_by(character: &Character, payment: &Payment, numbers: &HarmNumbers) -> Character {
    // Only what health reads, since the tuner asks this very often.
    let Character { level, hp, abilities, .. } = *character;
    let mut after = Character { level, hp, abilities, harm: character.harm.clone(), ..Character::default() };
    after.suffer(payment, Moment::default(), numbers);
    after
}

impl Risk {
    fn between(character: &Character, light: &Payment, heavy: &Payment, numbers: &HarmNumbers) -> Self {
        let health = |payment| left_by(character, payment, numbers).health(numbers);
        Self { at_best: health(light), at_worst: health(heavy) }
    }

    pub fn of_toll(character: &Character, toll: &Toll, numbers: &HarmNumbers) -> Self {
        let range = toll.damage.dice().range();
        let payment = |damage: &i32| toll.payment(*damage, character.casting_ability);
        Self::between(character, &payment(range.start()), &payment(range.end()), numbers)
    }

    pub fn of(character: &Character, ritual: &Ritual, price: &Price, numbers: &HarmNumbers) -> Self {
        match &price.method {
            Method::Checks(_) => Self::of_toll(character, &ritual.design.toll, numbers),
            Method::Channel(channel) => {
                let (won, lost) = (channel.energy(), channel.spell_damage_if_lost);
                let (light, heavy) =
                    (Payment::of_spell_damage(won.min(lost)), Payment::of_spell_damage(won.max(lost)));
                Self::between(character, &light, &heavy, numbers)
            }
        }
    }

    /// "will kill", "could drop"; `None` when it is safe.
    pub fn verb(self) -> Option<&'static str> {
        match (self.at_best, self.at_worst) {
            (_, Health::Fit) => None,
            (Health::Dead, _) => Some("will kill"),
            (_, Health::Dead) => Some("could kill"),
            (Health::Fit, _) => Some("could drop"),
            _ => Some("will drop"),
        }
    }
}

/// How many of a crowd a toll drops on average.
pub fn crowd_dropped(crowd: i32, toll: &Toll, numbers: &HarmNumbers) -> i32 {
    let commoner = Character::commoner(numbers);
    let before_dice = left_by(&commoner, &toll.payment(0, commoner.casting_ability), numbers);
    let spare_hp = before_dice.present_hp(numbers).filter(|_| before_dice.health(numbers) == Health::Fit);
    (f64::from(crowd) * toll.damage.chance_of_at_least(spare_hp.unwrap_or(0))).round() as i32
}

/// The named members who pay and are still alive.
pub fn payers<'a>(ritual: &Ritual, circle: &Circle<'a>, numbers: &HarmNumbers) -> Vec<&'a Character> {
    let mut payers: Vec<&Character> = match ritual.design.toll.leader_only {
        true => circle.leader_sheet().into_iter().collect(),
        false => circle.sheets().collect(),
    };
    payers.retain(|payer| payer.health(numbers) != Health::Dead);
    payers
}

/// Each verb that applies, the gravest first, with its names. Whoever is left no worse off is not named.
pub(super) fn threats<'a>(
    risks: impl Iterator<Item = (&'a Character, Risk)>,
    numbers: &HarmNumbers,
) -> Vec<(&'static str, String)> {
    let risks: Vec<_> = risks.filter(|(payer, risk)| risk.at_worst > payer.health(numbers)).collect();
    let names = |verb| join(risks.iter().filter(|risk| risk.1.verb() == Some(verb)).map(|risk| &risk.0.name));
    let verbs = ["will kill", "could kill", "will drop", "could drop"].into_iter();
    verbs.map(|verb| (verb, names(verb))).filter(|(_, names)| !names.is_empty()).collect()
}

pub fn review(ritual: &Ritual, circle: &Circle, price: &Price, numbers: &HarmNumbers, found: &mut Findings) {
    let cost = if price.channel().is_some() { "The spell damage" } else { "The toll" };
    let code = |verb: &str| if verb.ends_with("kill") { Warning::CouldKill } else { Warning::CouldDrop };
    let payers = payers(ritual, circle, numbers).into_iter();
    for (verb, names) in
        threats(payers.map(|payer| (payer, Risk::of(payer, ritual, price, numbers))), numbers)
    {
        found.warn(code(verb), Topic::Leader, format!("{cost} {verb} {names}."));
    }
    let toll = &ritual.design.toll;
    if circle.crowd > 0
        && !toll.leader_only
        && let Some(verb) = Risk::of(&Character::commoner(numbers), ritual, price, numbers).verb()
    {
        let mut message = format!("{cost} {verb} the crowd.");
        if toll.damage.0 > 0 && verb.starts_with("could") {
            let dropped = thousands(crowd_dropped(circle.crowd, toll, numbers));
            message += &format!(" About {dropped} of {} would drop.", thousands(circle.crowd));
        }
        found.warn(code(verb), Topic::Helpers, message);
    }
}
