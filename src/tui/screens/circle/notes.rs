//! What the Circle screen has to say before a casting: what stands in its way, and who rolls and pays what.

use crate::report::format::{Page, Piece};
use crate::report::play::changes;
use crate::rules::core::odds::face_needed;
use crate::rules::core::rule_note::Topic;
use crate::rules::core::skill;
use crate::rules::core::words::{listing, only_if, sentence, signed};
use crate::rules::modifiers::Likeness;
use crate::rules::party::standing::Standing;
use crate::rules::pricing::Method;
use crate::rules::pricing::review::Case;
use crate::tui::state::context::Context;
use crate::tui::state::priced::PricedDesign;

pub fn page(priced: &PricedDesign, cx: &Context) -> Page {
    let PricedDesign {
        ritual,
        circle,
        assessment,
        ..
    } = priced;
    let mut page = Page::default();
    let cause = standing(priced, cx);
    // A season has no GM to rule on it.
    let remedy = only_if(cx.party.season().is_none(), " Press s to change that.");
    page.text(only_if(!cause.is_empty(), format!("{cause}{remedy}")));
    if let Some(leader) = circle.leader_sheet() {
        page.text(sentence(
            &ritual.system().rules().note_on_leader(ritual, leader),
        ));
    }
    page.rule_notes(&assessment.rule_notes);
    page.add(Piece::Gap);
    match &assessment.price.method {
        Method::Checks(checks) => {
            let mut last_roller = None;
            for (at, task) in checks
                .tasks
                .iter()
                .enumerate()
                .filter(|(_, task)| task.successes > 0 && !task.lacks_dc)
            {
                let (Some(roller), Some(bonus)) = (circle.members().nth(task.roller), task.bonus())
                else {
                    continue;
                };
                let needs = cx
                    .audience
                    .dc(Some(face_needed(bonus, checks.dc_of(at)).max(1)))
                    .map(|face| format!(", needs {face}"));
                if last_roller.replace(task.roller) != Some(task.roller) {
                    page.text(format!("{} rolls:", roller.name()));
                }
                page.add(Piece::Bullet(format!(
                    "{} {}{}",
                    skill::short(task.skill_of(task.roller)),
                    signed(bonus),
                    needs.unwrap_or_default()
                )));
            }
            page.add(Piece::Gap);
            let toll = changes::who_pays_what(
                &ritual.design.toll,
                !ritual.leader_pays_alone && circle.helper_count() > 0,
            );
            let con =
                changes::con_for_exhaustion(ritual, circle, &assessment.price, &cx.house.harm);
            let toll = listing([toll, con], " ");
            if !toll.is_empty() {
                page.text(format!(
                    "The {} is paid however it ends. {toll}",
                    ritual.system().terms().toll
                ));
            }
        }
        Method::Channel(channel) => {
            page.text(format!(
                "Spell damage comes off Con. If it is lost, everyone takes {} spell damage.",
                channel.spell_damage_if_lost
            ));
            page.text(ritual.system().rules().note_on_helpers(&Case {
                ritual,
                circle,
                price: &assessment.price,
                context: cx.rules(),
            }));
        }
    }
    cx.audience.page(page)
}

/// Why the DC is what it is for this leader, where that would surprise.
pub fn standing(priced: &PricedDesign, cx: &Context) -> String {
    let (Some(leader), price) = (priced.circle.leader_sheet(), &priced.assessment.price) else {
        return String::new();
    };
    let higher = price
        .ledger()
        .on(Topic::Leader)
        .map_or(0, |line| line.amount);
    let harder = if cx.is_secret() {
        "it is harder".into()
    } else {
        format!("the DC is {higher} higher")
    };
    let name = &leader.name;
    match price.standing {
        _ if higher <= 0 => String::new(),
        Standing::Learned if leader.likeness(&priced.ritual, cx.rules()) == Likeness::Variant => {
            format!("{name} has not studied this change, so {harder}.")
        }
        standing if !priced.ritual.system().can_be_mastered() => format!(
            "For {name} it is {}, so {harder}.",
            standing.label(priced.ritual.system())
        ),
        Standing::Faked => format!("{name} has never learned this, so {harder} than if mastered."),
        _ => format!("{name} has not mastered this, so {harder}."),
    }
}
