//! What each condition means, wherever it comes from. Any other name is free text, and means only its own numbers.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Weariness;
use crate::rules::core::name;
use crate::rules::core::skill::Ability::{self, Cha, Con, Dex, Int, Str};

words! {
    /// Of two bonuses of one type, only the stronger counts.
    BonusType {
        Morale = "morale", Resistance = "resistance", Luck = "luck", Enhancement = "enhancement",
        Competence = "competence", Size = "size",
    }
}

words! {
    /// What a ward can stop.
    Hazard {
        Death = "death", NegativeEnergy = "negative-energy", Poison = "poison", Disease = "disease",
        Fear = "fear", MindAffecting = "mind-affecting", Scrying = "scrying",
        MagicMissile = "magic-missile", Magic = "magic", Anything = "anything",
    }
}

/// How far a condition keeps its bearer from acting.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Hindrance {
    None,
    Unfit,
    Helpless,
}

/// How a condition is said of someone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wording {
    /// "is cursed".
    Adjective,
    /// "is under Death Ward".
    Spell,
    /// "has lost a level", which the player carries to their own sheet.
    Loss(&'static str),
    /// These words follow "is".
    Is(&'static str),
}

/// One row of the table.
#[derive(Debug)]
pub struct Meaning {
    /// The usual name first.
    pub names: &'static [&'static str],
    pub wording: Wording,
    /// As in "removes poison".
    pub noun: &'static str,
    pub bonus_type: Option<BonusType>,
    pub checks: i32,
    /// Fortitude, Reflex and Will.
    pub saves: [i32; 3],
    pub abilities: &'static [(Ability, i32)],
    pub abilities_at_one: &'static [Ability],
    pub weariness: Option<Weariness>,
    /// Steps of fear, which add up to a worse one.
    pub fear: i32,
    pub hindrance: Hindrance,
    /// A ward against this keeps the condition off.
    pub hazard: Option<Hazard>,
    pub wards: &'static [Hazard],
    /// The conditions that its bearer can't be given.
    pub keeps_off: &'static [&'static str],
}

#[rustfmt::skip]
const STATE: Meaning = Meaning {
    names: &[], wording: Wording::Adjective, noun: "", bonus_type: None, checks: 0, saves: [0; 3],
    abilities: &[], abilities_at_one: &[], weariness: None, fear: 0, hindrance: Hindrance::None,
    hazard: None, wards: &[], keeps_off: &[],
};
const UNFIT: Meaning = Meaning {
    hindrance: Hindrance::Unfit,
    ..STATE
};
const HELPLESS: Meaning = Meaning {
    hindrance: Hindrance::Helpless,
    ..STATE
};
const SPELL: Meaning = Meaning {
    wording: Wording::Spell,
    ..STATE
};
const ENHANCED: Meaning = Meaning {
    bonus_type: Some(BonusType::Enhancement),
    ..SPELL
};
const AFRAID: Meaning = Meaning {
    checks: -2,
    saves: [-2; 3],
    hazard: Some(Hazard::Fear),
    ..STATE
};

/// So many steps of fear are panic.
pub const PANIC: i32 = 3;
pub const BORROWED_LIFE: &str = "Borrowed life";
pub const BORROWED_CURE: &str = "Borrowed cure";

/// The SRD's conditions, and those of its spells that change a sheet's numbers or ward it.
#[rustfmt::skip]
pub const MEANINGS: &[Meaning] = {
    use BonusType::{Competence, Luck, Morale, Resistance, Size};
    use Hazard::{Anything, Death, Disease, Fear, Magic, MagicMissile, MindAffecting, NegativeEnergy, Poison, Scrying};
    &[
        Meaning { names: &["Shaken"], fear: 1, ..AFRAID },
        Meaning { names: &["Frightened"], fear: 2, ..AFRAID },
        Meaning { names: &["Panicked"], fear: PANIC, ..AFRAID },
        Meaning { names: &["Cowering"], hazard: Some(Fear), ..UNFIT },
        Meaning { names: &["Sickened"], noun: "sickness", checks: -2, saves: [-2; 3], ..STATE },
        Meaning { names: &["Sickened by evil"], checks: -2, saves: [-2; 3], ..STATE },
        Meaning { names: &["Despairing", "Crushing Despair"], noun: "despair", checks: -2, saves: [-2; 3], ..STATE },
        Meaning { names: &["Pained"], checks: -4, ..STATE },
        Meaning { names: &["Fatigued"], weariness: Some(Weariness::Fatigued), ..STATE },
        Meaning { names: &["Exhausted"], weariness: Some(Weariness::Exhausted), ..STATE },
        Meaning { names: &["Entangled"], noun: "entanglement", abilities: &[(Dex, -4)], ..STATE },
        Meaning { names: &["Slowed", "Slow"], noun: "slowness", saves: [0, -1, 0], ..STATE },
        Meaning { names: &["Poisoned"], noun: "poison", hazard: Some(Poison), ..STATE },
        Meaning { names: &["Blinded", "Blind"], noun: "blindness", ..STATE },
        Meaning { names: &["Deafened", "Deaf"], noun: "deafness", ..STATE },
        Meaning { names: &["Dazzled"], noun: "dazzling", ..STATE },
        Meaning { names: &["Cursed", "Bestow Curse"], noun: "a curse", ..STATE },
        Meaning { names: &["Geased", "Geas, Lesser"], noun: "a geas", hazard: Some(MindAffecting), ..STATE },
        Meaning { names: &["Charmed"], hazard: Some(MindAffecting), ..STATE },
        Meaning { names: &["Enfeebled"], noun: "enfeeblement", ..STATE },
        Meaning { names: &["Calmed"], ..STATE },
        Meaning { names: &["Prone"], ..STATE },
        Meaning { names: &["Invisible"], ..STATE },

        Meaning { names: &["Asleep", "Sleeping", "Sleep"], noun: "sleep", ..HELPLESS },
        Meaning { names: &["Paralyzed", "Paralysed", "Held", "Hold Person", "Hold Monster"], noun: "paralysis", ..HELPLESS },
        Meaning { names: &["Petrified", "Turned to stone", "Flesh to Stone"], noun: "petrification", ..HELPLESS },
        Meaning { names: &["Unconscious", "Comatose"], ..HELPLESS },
        Meaning { names: &["Helpless", "Bound"], ..HELPLESS },
        Meaning { names: &["Dying"], ..HELPLESS },
        Meaning { names: &["Dead"], ..HELPLESS },
        Meaning { names: &["Suspended"], noun: "suspension", ..HELPLESS },
        Meaning { names: &["In stasis", "Temporal Stasis", "Stasis"], noun: "stasis", wards: &[Anything], ..HELPLESS },
        Meaning { names: &["Imprisoned"], noun: "imprisonment", ..UNFIT },
        Meaning { names: &["Stunned"], noun: "stunning", ..UNFIT },
        Meaning { names: &["Dazed"], noun: "a daze", ..UNFIT },
        Meaning { names: &["Fascinated"], ..UNFIT },
        Meaning { names: &["Nauseated"], noun: "nausea", ..UNFIT },
        Meaning { names: &["Pinned"], ..UNFIT },
        Meaning { names: &["Helpless with laughter", "Hideous Laughter"], ..UNFIT },
        Meaning { names: &["Polymorphed"], ..UNFIT },
        Meaning { names: &["Confused", "Confusion"], noun: "confusion", ..UNFIT },
        Meaning { names: &["Insane", "Insanity"], noun: "insanity", ..UNFIT },
        Meaning { names: &["Feebleminded", "Feeblemind"], noun: "feeblemind", abilities_at_one: &[Int, Cha], ..UNFIT },

        Meaning { names: &["Lost a level"], wording: Wording::Loss("a level"), ..STATE },
        Meaning { names: &["Lost 2 Constitution"], wording: Wording::Loss("2 Constitution"), ..STATE },
        Meaning { names: &[BORROWED_LIFE], wording: Wording::Is("on borrowed time"), ..STATE },
        Meaning { names: &[BORROWED_CURE], wording: Wording::Is("on a borrowed cure"), ..STATE },

        Meaning { names: &["Heroic", "Heroism"], bonus_type: Some(Morale), checks: 2, saves: [2; 3], ..STATE },
        Meaning { names: &["Hopeful", "Good Hope"], bonus_type: Some(Morale), checks: 2, saves: [2; 3], ..STATE },
        Meaning { names: &["Greater Heroism"], bonus_type: Some(Morale), checks: 4, saves: [4; 3], wards: &[Fear], ..SPELL },
        Meaning { names: &["Heroes' Feast"], bonus_type: Some(Morale), saves: [0, 0, 1], wards: &[Fear, Poison], ..SPELL },
        Meaning { names: &["Rage", "Raging"], bonus_type: Some(Morale), saves: [0, 0, 1], abilities: &[(Str, 2), (Con, 2)], ..SPELL },
        Meaning { names: &["Favored", "Prayer"], bonus_type: Some(Luck), checks: 1, saves: [1; 3], ..STATE },
        Meaning { names: &["Haste", "Hasted"], saves: [0, 1, 0], ..SPELL },
        Meaning { names: &["Resistance"], bonus_type: Some(Resistance), saves: [1; 3], ..SPELL },
        Meaning { names: &["Shield Other"], bonus_type: Some(Resistance), saves: [1; 3], ..SPELL },
        Meaning { names: &["Holy Aura"], bonus_type: Some(Resistance), saves: [4; 3], ..SPELL },
        Meaning { names: &["Unholy Aura"], bonus_type: Some(Resistance), saves: [4; 3], ..SPELL },
        Meaning { names: &["Cloak of Chaos"], bonus_type: Some(Resistance), saves: [4; 3], ..SPELL },
        Meaning { names: &["Shield of Law"], bonus_type: Some(Resistance), saves: [4; 3], ..SPELL },
        Meaning { names: &["Animal Growth"], bonus_type: Some(Size), saves: [4; 3], abilities: &[(Str, 8), (Dex, -2), (Con, 4)], ..SPELL },
        Meaning { names: &["Righteous Might"], bonus_type: Some(Size), abilities: &[(Str, 4), (Con, 2)], ..SPELL },
        Meaning { names: &["Enlarge Person", "Enlarge Person, Mass"], bonus_type: Some(Size), abilities: &[(Str, 2), (Dex, -2)], ..SPELL },
        Meaning { names: &["Reduce Person", "Reduce Person, Mass", "Reduce Animal"], bonus_type: Some(Size), abilities: &[(Str, -2), (Dex, 2)], ..SPELL },
        Meaning { names: &["Bull's Strength", "Bull's Strength, Mass"], abilities: &[(Str, 4)], ..ENHANCED },
        Meaning { names: &["Cat's Grace", "Cat's Grace, Mass"], abilities: &[(Dex, 4)], ..ENHANCED },
        Meaning { names: &["Bear's Endurance", "Bear's Endurance, Mass"], abilities: &[(Con, 4)], ..ENHANCED },
        Meaning { names: &["Fox's Cunning", "Fox's Cunning, Mass"], abilities: &[(Int, 4)], ..ENHANCED },
        Meaning { names: &["Owl's Wisdom", "Owl's Wisdom, Mass"], abilities: &[(Ability::Wis, 4)], ..ENHANCED },
        Meaning { names: &["Eagle's Splendor", "Eagle's Splendor, Mass"], abilities: &[(Cha, 4)], ..ENHANCED },
        Meaning { names: &["Divine Power"], abilities: &[(Str, 6)], ..ENHANCED },
        Meaning { names: &["Transformation"], saves: [5, 0, 0], abilities: &[(Str, 4), (Dex, 4), (Con, 4)], ..ENHANCED },
        Meaning { names: &["Iron Body"], abilities: &[(Str, 6), (Dex, -6)], wards: &[Poison, Disease], keeps_off: &["Blinded", "Deafened", "Stunned"], ..ENHANCED },
        Meaning { names: &["Inspire Competence"], bonus_type: Some(Competence), checks: 2, ..SPELL },

        Meaning { names: &["Death Ward"], wards: &[Death, NegativeEnergy], ..SPELL },
        Meaning { names: &["Freedom of Movement"], keeps_off: &["Paralyzed", "Entangled", "Slowed", "Pinned"], ..SPELL },
        Meaning { names: &["Neutralize Poison"], wards: &[Poison], ..SPELL },
        Meaning { names: &["Delay Poison"], wards: &[Poison], ..SPELL },
        Meaning { names: &["Gaseous Form"], wards: &[Poison], ..SPELL },
        Meaning { names: &["Mind Blank"], wards: &[MindAffecting, Scrying], ..SPELL },
        Meaning { names: &["Shield"], wards: &[MagicMissile], ..SPELL },
        Meaning { names: &["Antimagic Field"], wards: &[Magic], ..SPELL },
        Meaning { names: &["Resilient Sphere"], wards: &[Anything], ..SPELL },
        Meaning { names: &["Telekinetic Sphere"], wards: &[Anything], ..SPELL },
    ]
};

/// The table's row for a name, if it has one.
pub fn find(condition: &str) -> Option<&'static Meaning> {
    static BY_NAME: LazyLock<HashMap<String, &Meaning>> = LazyLock::new(|| {
        let names = |row: &'static Meaning| row.names.iter().map(move |own| (name::key(own), row));
        MEANINGS.iter().flat_map(names).collect()
    });
    BY_NAME.get(&name::key(condition)).copied()
}

/// As [`find`], with a row that does nothing for free text.
pub fn of(condition: &str) -> &'static Meaning {
    find(condition).unwrap_or(&STATE)
}

/// The names to offer while one is being typed.
pub fn names() -> Vec<String> {
    MEANINGS.iter().map(|row| row.names[0].to_owned()).collect()
}

/// What two names for one condition share.
pub fn key(condition: &str) -> String {
    name::key(of(condition).names.first().unwrap_or(&condition))
}

pub fn is_among(condition: &str, names: &[impl AsRef<str>]) -> bool {
    let wanted = key(condition);
    names.iter().any(|own| key(own.as_ref()) == wanted)
}
