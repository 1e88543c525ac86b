//! Whom a casting could drop or kill.

use super::{Method, Price};
use crate::rules::consequence::Weariness;
use crate::rules::consequence::impact::Impact;
use crate::rules::core::rule_note::{RuleNotes, Topic, Warning};
use crate::rules::core::time::Moment;
use crate::rules::core::words::{Word, join, thousands};
use crate::rules::design::ritual::Ritual;
use crate::rules::design::toll::Toll;
use crate::rules::house::numbers::HarmNumbers;
use crate::rules::party::character::Character;
use crate::rules::party::circle::Circle;
use crate::rules::party::health::Health;

/// How someone would be left by the lightest and by the heaviest ending.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Risk {
    pub at_best: Health,
    pub at_worst: Health,
}

words! {
    /// What a toll may do to someone, the gravest first.
    Threat { WillKill = "will kill", CouldKill = "could kill", WillDrop = "will drop", CouldDrop = "could drop" }
}

impl Threat {
    fn warning(self) -> Warning {
        match self {
            Self::WillKill | Self::CouldKill => Warning::CouldKill,
            Self::WillDrop | Self::CouldDrop => Warning::CouldDrop,
        }
    }

    fn is_certain(self) -> bool {
        matches!(self, Self::WillKill | Self::WillDrop)
    }
}

fn left_by(character: &Character, payment: &Impact, numbers: &HarmNumbers) -> Character {
    // Only what health reads, since the tuner asks this very often.
    let Character {
        level,
        hp,
        abilities,
        ..
    } = *character;
    let mut after = Character {
        level,
        hp,
        abilities,
        harm: character.harm.clone(),
        conditions: character.conditions.clone(),
        ..Character::default()
    };
    after.undergo(payment, Moment::default(), numbers);
    after
}

impl Risk {
    fn between(
        character: &Character,
        light: &Impact,
        heavy: &Impact,
        numbers: &HarmNumbers,
    ) -> Self {
        let health = |payment| left_by(character, payment, numbers).health(numbers);
        Self {
            at_best: health(light),
            at_worst: health(heavy),
        }
    }

    pub fn of_toll(character: &Character, toll: &Toll, numbers: &HarmNumbers) -> Self {
        let payment = |pick| toll.payment_by(pick, character.casting_ability);
        Self::between(character, &payment(i32::min), &payment(i32::max), numbers)
    }

    /// Someone who is exhausted already pays `con` in place of its weariness.
    pub fn of_toll_today(
        character: &Character,
        toll: &Toll,
        con: i32,
        numbers: &HarmNumbers,
    ) -> Self {
        if character.weariness() != Some(Weariness::Exhausted) {
            return Self::of_toll(character, toll, numbers);
        }
        let payment = |pick| {
            toll.payment_by(pick, character.casting_ability)
                .when_exhausted(con)
        };
        Self::between(character, &payment(i32::min), &payment(i32::max), numbers)
    }

    pub fn of(character: &Character, toll: &Toll, price: &Price, numbers: &HarmNumbers) -> Self {
        match &price.method {
            Method::Checks(checks) => {
                Self::of_toll_today(character, toll, checks.con_when_exhausted, numbers)
            }
            Method::Channel(channel) => {
                let (won, lost) = (channel.energy(), channel.spell_damage_if_lost);
                let (light, heavy) = (
                    Impact::of_spell_damage(won.min(lost)),
                    Impact::of_spell_damage(won.max(lost)),
                );
                Self::between(character, &light, &heavy, numbers)
            }
        }
    }

    /// `None` when it is safe.
    pub fn threat(self) -> Option<Threat> {
        match (self.at_best, self.at_worst) {
            (_, Health::Fit) => None,
            (Health::Dead, _) => Some(Threat::WillKill),
            (_, Health::Dead) => Some(Threat::CouldKill),
            (Health::Fit, _) => Some(Threat::CouldDrop),
            _ => Some(Threat::WillDrop),
        }
    }
}

/// How many of a crowd a toll drops on average.
pub fn crowd_dropped(crowd: i32, toll: &Toll, numbers: &HarmNumbers) -> i32 {
    let commoner = Character::commoner(numbers);
    let before_dice = left_by(
        &commoner,
        &toll.payment(&[], commoner.casting_ability),
        numbers,
    );
    let is_standing = before_dice.health(numbers) == Health::Fit;
    let spare_hp = if is_standing {
        before_dice.present_hp(numbers)
    } else {
        None
    };
    (f64::from(crowd) * toll.damage.chance_of_at_least(spare_hp.unwrap_or(0))).round() as i32
}

/// The named members who pay and are still alive.
pub fn payers<'a>(
    ritual: &Ritual,
    circle: &Circle<'a>,
    numbers: &HarmNumbers,
) -> Vec<&'a Character> {
    let mut payers: Vec<&Character> = if ritual.leader_pays_alone {
        circle.leader_sheet().into_iter().collect()
    } else {
        circle.sheets().collect()
    };
    payers.retain(|payer| payer.health(numbers) != Health::Dead);
    payers
}

/// Each threat that applies, the gravest first, with its names. Whoever is left no worse off is not named.
pub fn threats<'a>(
    risks: impl Iterator<Item = (&'a Character, Risk)>,
    numbers: &HarmNumbers,
) -> Vec<(Threat, String)> {
    let risks: Vec<_> = risks
        .filter(|(payer, risk)| risk.at_worst > payer.health(numbers))
        .collect();
    let mut threats = Vec::new();
    for &threat in Threat::ALL {
        let threatened = risks
            .iter()
            .filter(|(_, risk)| risk.threat() == Some(threat));
        let names = join(threatened.map(|(payer, _)| &payer.name));
        if !names.is_empty() {
            threats.push((threat, names));
        }
    }
    threats
}

pub fn review(
    ritual: &Ritual,
    circle: &Circle,
    price: &Price,
    numbers: &HarmNumbers,
    found: &mut RuleNotes,
) {
    let cost = if price.channel().is_some() {
        "The spell damage"
    } else {
        "The toll"
    };

    let payers = payers(ritual, circle, numbers).into_iter();
    for (threat, names) in threats(
        payers.map(|payer| {
            (
                payer,
                Risk::of(payer, circle.toll_of(payer, ritual), price, numbers),
            )
        }),
        numbers,
    ) {
        found.warn(
            threat.warning(),
            Topic::Leader,
            format!("{cost} {threat} {names}."),
        );
    }
    let toll = ritual.design.toll.of_helpers();
    if let Some(threat) = threat_to_crowd(ritual, circle, price, numbers) {
        let mut message = format!("{cost} {threat} the crowd.");
        if toll.damage.is_some() && !threat.is_certain() {
            let dropped = thousands(crowd_dropped(circle.crowd, toll, numbers));
            message += &format!(
                " About {dropped} of {} would drop.",
                thousands(circle.crowd)
            );
        }
        found.warn(threat.warning(), Topic::Helpers, message);
    }
}

/// What the toll could do to the nameless helpers, if there are any who pay it.
pub fn threat_to_crowd(
    ritual: &Ritual,
    circle: &Circle,
    price: &Price,
    numbers: &HarmNumbers,
) -> Option<Threat> {
    if circle.crowd <= 0 || ritual.leader_pays_alone {
        return None;
    }
    Risk::of(
        &Character::commoner(numbers),
        ritual.design.toll.of_helpers(),
        price,
        numbers,
    )
    .threat()
}
