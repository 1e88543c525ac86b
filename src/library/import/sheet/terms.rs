//! The words that a sheet's reader knows. To teach it a label, a class or a short form, add it to a table here.

use std::collections::HashMap;
use std::sync::LazyLock;

use Ability::*;
use Term::*;

use crate::rules::consequence::save::SaveKind;
use crate::rules::core::skill::{self, Ability};
use crate::rules::core::words::Word;

/// What a known word or phrase stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    Name,
    Level,
    HitPoints,
    HitDice,
    Xp,
    CasterLevel,
    CastingAbility,
    ArtLevel,
    Score(Ability),
    Scores,
    Save(SaveKind),
    Saves,
    Classes,
    Class(Class),
    Skill(&'static str),
    /// A skill that comes in kinds, and a kind of Knowledge.
    Family(&'static str),
    Lore(&'static str),
    Column(Column),
    Section(Section),
    /// Of the moment, as hit points may be.
    Passing,
    /// Of the next level, as XP may be.
    Next,
    Companion,
    /// The figures after it hold only some of the time.
    Aside,
    /// A race, a sex or an alignment.
    People,
    Challenge,
    Unit,
    /// The label of something that a sheet here has no place for.
    Other,
}

/// What a class does for a caster level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Caster(Ability),
    HalfCaster(Ability),
    /// It adds to another class's caster level.
    Advancing,
    Mundane,
}

/// A column of numbers. The likeliest to hold the total come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Total,
    Score,
    Bonus,
    Ranks,
    Part,
}

/// A part of a sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Section {
    Skills,
    SkillsAndFeats,
    List(List),
    SpellsPrepared,
    SpellLike,
    Figures,
    Rest,
}

/// A list of names on a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum List {
    Feats,
    Spells,
    Schools,
    Path,
    Focus,
    Learned,
    Mastered,
}

/// Letter case, spaces, hyphens and full stops don't matter in these.
#[rustfmt::skip]
const TERMS: &[(Term, &str)] = &[
    (Name, "name, character name, char name, character, pc"),
    (Level, "level, lvl, lv, ecl, character level, total level"),
    (HitPoints, "hp, hit points, health"),
    (HitDice, "hd, hit dice"),
    (Xp, "xp, exp, experience, experience points"),
    (CasterLevel, "cl, caster level"),
    (CastingAbility, "casting ability, casting stat"),
    (ArtLevel, "art level, weaves to level"),
     (Score(Cha), "chr"),
    (Scores, "stats, stat, ability, abilities, ability scores, scores, attribute, attributes"),
    (Save(SaveKind::Will), "willpower"),
    (Saves, "save, saves, sv, saving throw, saving throws"),
    (Classes, "class, classes"),
    (Class(Class::Caster(Int)), "wizard, wiz, abjurer, conjurer, diviner, enchanter, evoker, illusionist, necromancer, \
        transmuter, archivist, beguiler, duskblade, wu jen, artificer, alchemist, arcanist, magus, witch, investigator"),
    (Class(Class::Caster(Wis)), "cleric, clr, cle, druid, drd, adept, adp, shaman, spirit shaman, healer, hunter, \
        inquisitor, warpriest"),
    (Class(Class::Caster(Cha)), "sorcerer, sorceress, sorc, sor, bard, brd, warlock, warmage, favored soul, favoured soul, \
        dread necromancer, shugenja, oracle, summoner, skald"),
    (Class(Class::HalfCaster(Wis)), "ranger, rgr, rng, paladin, pal"),
    (Class(Class::HalfCaster(Cha)), "hexblade, spellthief, bloodrager"),
    (Class(Class::Advancing), "mystic theurge, loremaster, archmage, thaumaturgist, arcane trickster"),
    (Class(Class::Mundane), "barbarian, bbn, barb, fighter, ftr, monk, mnk, rogue, rog, aristocrat, commoner, expert, \
        warrior, scout, ninja, samurai, swashbuckler, knight, marshal, binder, crusader, swordsage, warblade, psion, \
        soulknife, wilder, dragon shaman, totemist, cavalier, gunslinger, brawler, slayer, vigilante"),
    (Skill("Concentration"), "conc, concen, concentr"), (Skill("Spellcraft"), "splcraft, scraft, spellcr"),
    (Skill("Use Magic Device"), "umd, use mag dev, use magic dev, use magical device, use magic devices"),
    (Skill("Diplomacy"), "dip, dipl, diplo, diplom"), (Skill("Gather Information"), "gather info"),
    (Skill("Intimidate"), "intim, intimidation"), (Skill("Sense Motive"), "sense mot, s motive"),
    (Skill("Move Silently"), "move sil, move silent, m silently"), (Skill("Decipher Script"), "decipher, decipher scr"),
    (Skill("Disable Device"), "disable, disable dev"), (Skill("Escape Artist"), "escape art, esc artist"),
    (Skill("Handle Animal"), "handle an, handle anim, handle animals"), (Skill("Open Lock"), "open locks"),
    (Skill("Sleight of Hand"), "soh, sleight"), (Skill("Survival"), "surv"), (Skill("Perception"), "perc, percep"),
    (Skill("Acrobatics"), "acro"), (Skill("Linguistics"), "ling"), (Skill("Appraise"), "appr"),
    (Skill("Tumble"), "tumbling"), (Skill("Use Rope"), "rope use"), (Skill("Autohypnosis"), "autohypnosis"),
    (Skill("Psicraft"), "psicraft"), (Skill("Use Psionic Device"), "upd, use psionic device"),
    (Skill("Martial Lore"), "martial lore"), (Skill("Truespeak"), "truespeak"),
    (Family("Knowledge"), "knowl, know, kno, knw, kn, k"), (Family("Profession"), "prof"), (Family("Perform"), "perf"),
    (Lore("arcana"), "arcana, arc, arcane"), (Lore("religion"), "religion, rel, relig"), (Lore("nature"), "nature, nat"),
    (Lore("the planes"), "the planes, planes, plane, planar"), (Lore("history"), "history, hist"),
    (Lore("geography"), "geography, geo"), (Lore("local"), "local"), (Lore("psionics"), "psionics"),
    (Lore("dungeoneering"), "dungeoneering, dungeon, dungeons, dung"), (Lore("engineering"), "engineering, eng"),
    (Lore("nobility"), "nobility, nob"), (Lore("nobility and royalty"), "nobility and royalty, nobility & royalty"),
    (Lore("architecture and engineering"), "arch, architecture, architecture and engineering, architecture & engineering"),
    (Column(Column::Total), "total, tot, max, maximum, final, total bonus, total mod, skill mod, skill modifier, skill bonus"),
    (Column(Column::Score), "score, value"),
    (Column(Column::Bonus), "mod, modifier, bonus"),
    (Column(Column::Ranks), "rank, ranks, rks"),
    (Column(Column::Part), "base, misc, item, magic, synergy, acp, racial, ability mod, ability modifier, ab mod, \
        stat mod, stat bonus, key mod, misc mod, misc modifier, temp mod, temp score"),
    (Section(Section::Skills), "skills, skill, skill name, trained skills, key skills, notable skills"),
    (Section(Section::SkillsAndFeats), "skills and feats, skills & feats"),
    (Section(Section::List(List::Feats)), "feats"),
    (Section(Section::List(List::Spells)), "spells, spells known, known spells, spellbook"),
    (Section(Section::List(List::Schools)), "schools, spellcasting schools"),
    (Section(Section::List(List::Path)), "path"), (Section(Section::List(List::Focus)), "focus"),
    (Section(Section::List(List::Learned)), "learned"), (Section(Section::List(List::Mastered)), "mastered"),
    (Section(Section::SpellsPrepared), "spells prepared, prepared spells, spells per day, extracts, spellcasting"),
    (Section(Section::SpellLike), "spell-like, spell-like abilities, innate, psi-like"),
    (Section(Section::Figures), "statistics, defense, defence, defenses, defences, combat, crunch, vitals"),
    (Section(Section::Rest), "possessions, language, languages, sq, sa, traits, tricks, gear, combat gear, other gear, special, \
        environment, equipment, inventory, racial modifiers, weapon, weapons, attack, attacks, items, magic items, loot, \
        offense, offence, tactics, notes, description, background, backstory, class features, melee, ranged"),
    (Passing, "current, cur, curr, now, temp, temporary, nonlethal, lost"),
    (Next, "next, next level, needed, to level"),
    (Companion, "familiar, companion, animal companion, mount, special mount, cohort, eidolon, psicrystal"),
    (Aside, "base statistics, base stats, raging, in rage, buffed, wild shape, enlarged"),
    (People, "male, female, human, dwarf, dwarven, elf, elven, gnome, halfling, half-elf, half-orc, orc, tiefling, aasimar, \
        lawful, chaotic, neutral, lg, ng, cg, ln, cn, le, ne, ce, she, he, they, medium, small, large, humanoid, npc"),
    (Challenge, "cr, challenge rating"),
    (Unit, "ft, feet, gp, gold, lb, lbs, p, pts, points, rounds, uses"),
    (Other, "ac, armor class, armour class, touch, init, initiative, speed, bab, base atk, base attack, grapple, cmb, cmd, dc, \
        race, alignment, size, age, height, weight, deity, gender, player, player name, senses, aura, clock, purse, harm, slots, \
        condition, sheet, character sheet, record, layout, skill points, skill ranks, max ranks, skill focus, spell focus, \
        spell level, favored class, class skill, class skills, improved familiar, summon familiar, needs clue"),
];

/// The most words in a term.
pub const LONGEST: usize = 4;

/// `letters` is a phrase in lower case, with nothing between its words.
pub fn term(letters: &str) -> Option<Term> {
    static ALL: LazyLock<HashMap<String, Term>> = LazyLock::new(|| {
        let mut all = HashMap::new();
        let mut add =
            |phrase: &str, term| all.insert(phrase.to_lowercase().replace([' ', '-'], ""), term);
        for &ability in Ability::ALL {
            add(ability.label(), Score(ability));
            add(ability.full_name(), Score(ability));
        }
        for &kind in SaveKind::ALL {
            add(kind.word(), Save(kind));
            add(kind.label(), Save(kind));
        }
        for name in skill::families() {
            add(
                name,
                if skill::has_specialties(name) {
                    Family(name)
                } else {
                    Skill(name)
                },
            );
        }
        for (term, phrases) in TERMS {
            for phrase in phrases.split(',') {
                add(phrase, *term);
            }
        }
        all
    });
    ALL.get(letters).copied()
}

impl Term {
    /// Whether a number after it is its own, and so not an earlier label's.
    pub fn is_label(self) -> bool {
        !matches!(
            self,
            Class(_) | Lore(_) | Column(_) | Aside | People | Unit | Scores | Saves | Classes
        )
    }
}
