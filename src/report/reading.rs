//! What was made of a pasted text: what was read, what was guessed, and what found no place.

use super::gold;
use crate::library::import::pasted::{Reading, Subject};
use crate::library::import::sheet::PastedSheet;
use crate::report::format::text::cut;
use crate::report::format::{Page, Piece};
use crate::report::play::sheet;
use crate::report::ritual::{method, stat_block};
use crate::rules::consequence::save::SaveKind;
use crate::rules::core::skill::Ability;
use crate::rules::core::time::{MINUTE, span};
use crate::rules::core::words::{Word, capital, listing, only_if};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;
use crate::rules::design::{Design, SkillNeed};
use crate::rules::party::Party;
use crate::rules::party::character::Character;

pub fn page(reading: &Reading, party: &Party, context: RulesContext) -> Page {
    let mut page = match &reading.subject {
        Subject::Ritual(design) => ritual(design, context),
        Subject::Character(pasted) => character(pasted, party, context),
    };
    for (heading, lines) in [
        ("Not sure", &reading.remarks.guessed),
        ("Not placed, and kept in the notes", &reading.remarks.unread),
    ] {
        if !lines.is_empty() {
            page.heading(heading);
        }
        page.0.extend(
            lines
                .iter()
                .take(60)
                .map(|line| Piece::Bullet(cut(&line.replace('\n', " "), 110))),
        );
        if lines.len() > 60 {
            page.add(Piece::Aside(format!("And {} more.", lines.len() - 60)));
        }
    }
    page
}

fn ritual(design: &Design, context: RulesContext) -> Page {
    let Ok(ritual) = Ritual::resolve(design.clone(), context.spells) else {
        return Page::default();
    };
    let (needs, spell) = (&design.casting, &ritual.spell);
    let mut page = Page(vec![
        Piece::Title(design.name.clone()),
        Piece::Subtitle(stat_block::subtitle(&ritual)),
    ]);
    let skill = |need: &SkillNeed| {
        format!(
            "{} ×{}, {}",
            need.label(),
            need.successes,
            need.dc.map_or("no DC".into(), |dc| format!("DC {dc}"))
        )
    };
    page.fact(
        if needs.in_order { "In order" } else { "Checks" },
        listing(needs.skills.iter().map(skill), "\n"),
    );
    if needs.skills.iter().all(|need| need.dc.is_some()) == needs.skills.is_empty() {
        page.add(Piece::Warning(
            "A DC is missing. Casting will ask for it.".into(),
        ));
    }
    page.fact(
        "Time",
        needs
            .minutes
            .map(|minutes| span(i64::from(minutes) * MINUTE))
            .unwrap_or_default(),
    );
    page.fact("Helpers", method::helpers(needs));
    let brief = |text: &str| cut(&text.replace('\n', " "), 70);
    page.fact(
        "Used up",
        listing(
            [
                &only_if(needs.materials_gp > 0, gold(needs.materials_gp)),
                &brief(&needs.materials),
            ],
            ": ",
        ),
    );
    page.fact(
        "Focus",
        listing(
            [
                &only_if(needs.focus_gp > 0, gold(needs.focus_gp)),
                &brief(&needs.focus),
            ],
            ": ",
        ),
    );
    page.fact(ritual.system().terms().toll, method::toll(&ritual));
    for outcome in &design.backlash.outcomes {
        page.fact(
            ritual.system().terms().failure,
            brief(&listing([outcome.words(None), outcome.text.clone()], ". ")),
        );
    }
    for (label, text) in [
        ("Range", &spell.range),
        ("Target", &spell.target),
        ("Area", &spell.area),
        ("Effect", &spell.effect),
        ("Duration", &spell.duration),
    ] {
        page.fact(label, brief(text));
    }
    page.fact(
        "Save",
        listing(
            [
                brief(&spell.save),
                needs
                    .save_dc
                    .map(|dc| format!("DC {dc} + modifier"))
                    .unwrap_or_default(),
            ],
            ", ",
        ),
    );
    page.fact("Source", brief(&design.source));
    page.fact("Words", brief(&design.description));
    page
}

fn character(read: &PastedSheet, party: &Party, context: RulesContext) -> Page {
    let pasted = &read.character;
    let mut page = Page(vec![Piece::Title(pasted.name.clone())]);
    if let Some(owner) = read.owner(party) {
        let changes = changes(read, party);
        page.add(Piece::Subtitle(format!(
            "{} is already in the party. {}",
            owner.name,
            if changes.is_empty() {
                "No figure changes."
            } else {
                "Harm and rituals stay."
            }
        )));
        page.0.extend(changes.into_iter().map(Piece::Bullet));
        return page;
    }
    page.add(Piece::Subtitle(listing(
        [
            format!("level {}", pasted.level),
            pasted.hp.map(|hp| format!("{hp} hp")).unwrap_or_default(),
        ],
        " · ",
    )));
    page.append(sheet::details(
        &Character {
            notes: String::new(),
            ..pasted.clone()
        },
        context,
    ));
    page
}

/// What pasting a character again would change on their sheet.
pub fn changes(read: &PastedSheet, party: &Party) -> Vec<String> {
    let mut after = party.clone();
    read.enter(&mut after);
    let Some((old, new)) = read.owner(party).zip(read.owner(&after)) else {
        return Vec::new();
    };
    let mut changes = Vec::new();
    let mut compare = |what: &str, old: Option<i32>, new: Option<i32>| {
        if let Some(now) = new
            && old != new
        {
            changes.push(old.map_or(format!("{what}: {now}, new"), |was| {
                format!("{what}: {was} to {now}")
            }));
        }
    };
    compare("Level", Some(old.level), Some(new.level));
    compare("Hit points", old.hp, new.hp);
    compare(
        "Caster level",
        Some(old.caster_level),
        Some(new.caster_level),
    );
    for &ability in Ability::ALL {
        compare(
            ability.label(),
            Some(old.abilities.get(ability)),
            Some(new.abilities.get(ability)),
        );
    }
    for &kind in SaveKind::ALL {
        compare(
            &capital(kind.word()),
            old.saves.get(kind),
            new.saves.get(kind),
        );
    }
    for (skill, bonus) in &new.skills {
        compare(skill, old.skills.get(skill).copied(), Some(*bonus));
    }
    changes.extend(
        new.feats
            .iter()
            .filter(|feat| !old.has_feat(feat))
            .map(|feat| format!("{feat}: new")),
    );
    changes
}
