//! The kinds of toll: each one's row, its points, and what it adds to the harm that a member pays.

use super::row::{Control, Dial, RowFacts, WordsOf};
use crate::rules::consequence::Fate;
use crate::rules::consequence::condition::Condition;
use crate::rules::consequence::disease::Disease;
use crate::rules::consequence::impact::Impact;
use crate::rules::core::limits::MAX_SMALL;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::skill::Ability;
use crate::rules::core::words::{count, listing, only_if, thousands};
use crate::rules::design::toll::{Toll, TollAbility, TollAbilityDamage};
use crate::rules::house::numbers::TollPrices;

/// One kind of toll.
pub struct TollKind {
    pub row: RowFacts<Toll>,
    /// "2d6 damage". It is empty where the toll has none of this kind.
    pub words: fn(&Toll) -> String,
    pub points: fn(&Toll, &TollPrices) -> i32,
    /// What it takes with no roll, from someone who casts with this ability.
    pub pay: fn(&Toll, Ability, &mut Impact),
}

/// The kinds that any system with a toll has.
pub const USUAL: &[TollKind] = &[
    TollKind {
        row: RowFacts {
            key: "toll.damage",
            topic: Topic::Damage,
            label: "Damage",
            help: |_| "Hit points lost, whether it works or not. Each rolls their own.".into(),
            control: Control::Dice(|toll| &mut toll.damage),
        },
        words: |toll| {
            if toll.damage.is_some() {
                format!("{} damage", toll.damage)
            } else {
                String::new()
            }
        },
        points: |toll, prices| toll.damage.d6s() / prices.dice_per_point,
        pay: |_, _, _| {},
    },
    TollKind {
        row: RowFacts {
            key: "toll.ability_damage",
            topic: Topic::AbilityDamage,
            label: "Ability damage",
            help: |rules| {
                format!(
                    "It heals at least {} a night.",
                    count(rules.harm.ability_per_night, "point")
                )
            },
            control: Control::Count(|toll| &mut toll.ability_damage, 0..=MAX_SMALL),
        },
        words: |toll| match toll.ability_damage.points() {
            0 => listing(
                toll.rolls()
                    .iter()
                    .filter(|roll| roll.ability.is_some())
                    .map(|roll| roll.words(&roll.dice)),
                ", ",
            ),
            points => format!("{points} {} damage", toll.ability.label()),
        },
        points: |toll, prices| toll.ability_damage.points() * prices.ability_damage,
        pay: |toll, casting, paid| {
            let ability = if toll.ability == TollAbility::Con {
                Ability::Con
            } else {
                casting
            };
            *paid.harm.ability_damage.at(ability) = toll.ability_damage.points();
        },
    },
    TollKind {
        row: RowFacts {
            key: "toll.weariness",
            topic: Topic::Weariness,
            label: "Weariness",
            help: |_| "A night's rest ends it. Fatigued twice is exhausted.".into(),
            control: Control::Choice(
                |toll| &mut toll.weariness,
                &["none", "fatigued", "exhausted"],
                None,
            ),
        },
        words: |toll| {
            toll.weariness
                .map(|own| own.to_string())
                .unwrap_or_default()
        },
        points: |toll, prices| {
            [0, prices.fatigued, prices.exhausted][toll.weariness.get() as usize]
        },
        pay: |toll, _, paid| paid.harm.weariness = toll.weariness,
    },
    TollKind {
        row: RowFacts {
            key: "toll.negative_levels",
            topic: Topic::NegativeLevels,
            label: "Negative levels",
            help: |rules| {
                let hours = count(rules.harm.negative_level_hours, "hour");
                format!("They last {hours}. As many as a character's level are death.")
            },
            control: Control::Count(|toll| &mut toll.negative_levels, 0..=MAX_SMALL),
        },
        words: |toll| some(toll.negative_levels, "negative level"),
        points: |toll, prices| toll.negative_levels * prices.negative_level,
        pay: |toll, _, paid| paid.harm.negative_levels += toll.negative_levels,
    },
    TollKind {
        row: RowFacts {
            key: "toll.disease",
            topic: Topic::Disease,
            label: "Disease",
            help: |_| {
                "Everyone who pays catches it, with no save, and it runs as the clock moves.".into()
            },
            control: Control::Named(WordsOf(|toll| &mut toll.disease, Disease::usual_names)),
        },
        words: |toll| toll.disease.clone(),
        points: |_, prices| prices.disease,
        pay: |toll, _, paid| {
            paid.harm
                .diseases
                .extend((!toll.disease.is_empty()).then(|| toll.disease.clone()))
        },
    },
    TollKind {
        row: RowFacts {
            key: "toll.fate",
            topic: Topic::Fate,
            label: "Dying or dead",
            help: |_| "Everyone who pays is left dying, or dies. Nothing can prevent it.".into(),
            control: Control::Choice(|toll| &mut toll.fate, &["neither", "dying", "dead"], None),
        },
        words: |toll| toll.fate.map_or("", Fate::words).into(),
        points: |toll, prices| [0, prices.dying, prices.dead][toll.fate.get() as usize],
        pay: |toll, _, paid| paid.harm.fate = toll.fate,
    },
];

/// The kinds that only an incantation or an occult ritual has.
pub const OF_BOOKS: &[TollKind] = &[
    TollKind {
        row: RowFacts {
            key: "toll.permanent_negative_levels",
            topic: Topic::PermanentLevels,
            label: "Permanent levels",
            help: |_| "Negative levels that no rest ends.".into(),
            control: Control::Count(|toll| &mut toll.permanent_negative_levels, 0..=MAX_SMALL),
        },
        words: |toll| some(toll.permanent_negative_levels, "permanent negative level"),
        points: |toll, prices| toll.permanent_negative_levels * prices.permanent_negative_level,
        pay: |toll, _, paid| {
            paid.harm.negative_levels += toll.permanent_negative_levels;
            paid.harm.permanent_negative_levels = toll.permanent_negative_levels;
        },
    },
    TollKind {
        row: RowFacts {
            key: "toll.curse",
            topic: Topic::Curse,
            label: "Curse",
            help: |_| "What the curse does. It stays on the sheet until it is removed.".into(),
            control: Control::Named(WordsOf(|toll| &mut toll.curse, Vec::new)),
        },
        words: |toll| only_if(!toll.curse.is_empty(), "a curse"),
        points: |_, prices| prices.curse,
        pay: |toll, _, paid| {
            let curse = || Condition {
                from: toll.curse.clone(),
                ..Condition::named("Cursed")
            };
            paid.condition = (!toll.curse.is_empty()).then(|| (curse(), None));
        },
    },
];

fn some(number: i32, noun: &str) -> String {
    if number > 0 {
        count(number, noun)
    } else {
        String::new()
    }
}

impl Dial for TollAbilityDamage {
    fn get(&self) -> i32 {
        self.points()
    }

    fn set(&mut self, to: i32) {
        *self = Self::Points(to);
    }
}

impl Toll {
    /// The kinds that it has, each with its words.
    pub fn parts(&self) -> impl Iterator<Item = (&'static TollKind, String)> {
        let kinds = USUAL.iter().chain(OF_BOOKS);
        kinds
            .map(|kind| (kind, (kind.words)(self)))
            .filter(|part| !part.1.is_empty())
    }

    pub fn points(&self, prices: &TollPrices) -> i32 {
        self.parts()
            .map(|(kind, _)| (kind.points)(self, prices))
            .sum()
    }

    /// The Con damage that its weariness comes to for someone who is exhausted already.
    pub fn con_when_exhausted(&self, prices: &TollPrices) -> i32 {
        let weariness = Self {
            weariness: self.weariness,
            ..Self::default()
        };
        weariness.points(prices) * prices.con_when_exhausted
    }

    /// "2d6 damage, fatigued". It leaves out `other`, which is the author's own text.
    pub fn numbers(&self) -> String {
        let xp = only_if(self.xp > 0, format!("{} XP", thousands(self.xp)));
        listing(self.parts().map(|part| part.1).chain([xp]), ", ")
    }

    /// "2d6 damage, fatigued", and then the author's own words.
    pub fn words(&self) -> String {
        match listing([&self.numbers(), &self.other], ", ") {
            words if words.is_empty() => "none".into(),
            words => words,
        }
    }

    /// One member's share. `amounts` are what each of its [`Self::rolls`] came to.
    pub fn payment(&self, amounts: &[i32], casting_ability: Ability) -> Impact {
        let mut paid = Impact::default();
        for kind in USUAL.iter().chain(OF_BOOKS) {
            (kind.pay)(self, casting_ability, &mut paid);
        }
        for (roll, amount) in self.rolls().iter().zip(amounts) {
            match roll.ability {
                Some(ability) => *paid.harm.ability_damage.at(ability) = (*amount).max(0),
                None => paid.harm.damage = (*amount).max(0),
            }
        }
        paid
    }

    /// As [`Self::payment`], with `pick` choosing an amount between each roll's least and most.
    pub fn payment_by(&self, pick: fn(i32, i32) -> i32, casting_ability: Ability) -> Impact {
        let ranges = self.rolls().into_iter().map(|roll| roll.dice.range());
        let amounts: Vec<i32> = ranges
            .map(|range| pick(*range.start(), *range.end()))
            .collect();
        self.payment(&amounts, casting_ability)
    }
}
