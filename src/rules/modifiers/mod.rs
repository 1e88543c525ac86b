//! Each priced row of a design, declared once: its key, its row, its price, and what it changes.
//!
//! The ledger, the designer, the stat block, a file's keys and the casting are all made from these lists.

pub mod duration;
pub mod effects;
pub mod limitations;
pub mod manner;
pub mod row;
pub mod toll;

use crate::rules::consequence::Consequence;
use crate::rules::consequence::only::Only;
use crate::rules::core::name;
use crate::rules::design::Design;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::toll::Toll;
use crate::rules::house::books::Prices;
use crate::rules::house::{HouseRules, STANDARD};
use crate::rules::spell::Spell;
use row::RowFacts;

/// Something that moves a ritual's price.
pub struct Modifier {
    pub row: RowFacts<Design>,
    /// Its line in the ledger, if it has one.
    pub price: fn(&Ritual, &Prices) -> Option<(String, i32)>,
    /// Why it would change nothing about this ritual, if it wouldn't.
    pub idle: fn(&Ritual) -> Option<&'static str>,
    /// What its row shows, where that is more than its value.
    pub shown: fn(&Ritual, &Reach) -> String,
    /// Puts it in the stat block, and in what lands.
    pub shape: fn(&mut Reach, &Given),
}

/// Every modifier, in the order in which they shape a spell.
pub fn all() -> impl Iterator<Item = &'static Modifier> {
    let lists = [
        effects::EFFECTS,
        effects::CHANNELED,
        limitations::LIMITATIONS,
        manner::MANNER,
    ];
    lists.into_iter().flatten()
}

/// What a modifier has to go by.
pub struct Given<'a> {
    pub ritual: &'a Ritual,
    pub caster_level: Option<i32>,
    pub rules: &'a HouseRules,
}

/// What the spell does once it is cast, with all that was paid for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reach {
    pub range: String,
    pub duration: String,
    pub area: String,
    pub targets: String,
    /// When, where and on whom it works.
    pub limits: Vec<String>,
    /// How long it runs, where that can be worked out.
    pub seconds: Option<i64>,
    pub permanent: bool,
    pub most_targets: Option<i64>,
    /// It is cast on the leader alone.
    pub is_personal: bool,
    /// The aura's caster level.
    pub aura: Option<i32>,
    /// What lands on each target.
    pub does: Option<Consequence>,
}

impl Reach {
    pub fn of(ritual: &Ritual, caster_level: Option<i32>, rules: &HouseRules) -> Self {
        let mut reach = Self {
            does: ritual.lands(),
            ..Self::default()
        };
        for modifier in all() {
            (modifier.shape)(
                &mut reach,
                &Given {
                    ritual,
                    caster_level,
                    rules,
                },
            );
        }
        reach
    }

    /// Adds to what must be true of a target.
    fn require(&mut self, change: impl Fn(&mut Only)) {
        if let Some(does) = self.does.as_mut().filter(|does| !does.is_only_words()) {
            does.change_tiers(&|tier| change(tier.only.get_or_insert_default()));
        }
    }
}

/// How far a design has moved from the ritual that someone studied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Likeness {
    Same,
    Variant,
    /// It has another spell or another limited target, and so is a new ritual.
    Other,
}

impl Ritual {
    /// The circle, the words and the GM's adjustments are not changes.
    pub fn likeness_to(&self, known: &Self) -> Likeness {
        if self.design == known.design {
            return Likeness::Same;
        }
        let [own, theirs] = [self, known].map(|ritual| &ritual.design);
        if !name::same(&self.spell.name, &known.spell.name)
            || !name::same(
                &own.limitations.limited_target,
                &theirs.limitations.limited_target,
            )
            || own.system != theirs.system
        {
            return Likeness::Other;
        }
        let prices = STANDARD.prices();
        let priced = |ritual: &Self| {
            let lines: Vec<_> = all()
                .map(|modifier| (modifier.price)(ritual, &prices))
                .collect();
            let toll = &ritual.design.toll;
            let tolls = [toll, toll.of_helpers()].map(Toll::numbers);
            let skills = ritual.skills().into_iter().map(|need| {
                (
                    name::skill_key(&need.label()),
                    need.successes,
                    need.rarity(),
                )
            });
            let Spell {
                range,
                duration,
                target,
                area,
                ..
            } = ritual.spell.clone();
            (
                ritual.level,
                [range, duration, target, area],
                lines,
                tolls,
                skills.collect::<Vec<_>>(),
            )
        };
        if priced(self) == priced(known) {
            Likeness::Same
        } else {
            Likeness::Variant
        }
    }
}
