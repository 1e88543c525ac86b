//! How well the leader knows the ritual at hand: as the sheet has it, or as the GM rules for one casting.

use crate::report::percent;
use crate::rules::core::identity::Identified;
use crate::rules::core::words::{Word, capital, listing, only_if};
use crate::rules::party::standing::Standing;
use crate::rules::pricing::Price;
use crate::rules::pricing::checks::Checks;
use crate::rules::systems::profile::Learning;
use crate::tui::dialogs::study::StudyDialog;
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Menu;
use crate::tui::state::open_design::OpenDesign;

pub fn menu(cx: &Context, open: &OpenDesign) -> Menu {
    let (ritual, system) = (&open.ritual, open.ritual.system());
    let price = |standing| {
        let mut circle = open
            .draft
            .copy
            .setup
            .lineup
            .gather_present(ritual, cx.party);
        circle.standing = standing;
        Price::of(ritual, &circle, cx.rules())
    };
    let leader = open.priced(cx).circle.leader_sheet();
    let question = format!(
        "How well does {} know it? Your answer holds for one {}, and changes no sheet.",
        leader.map_or("the leader", |leader| &leader.name),
        system.terms().casting
    );
    let (mut menu, by_sheet) = (
        Menu::ask("Learned or mastered?", question),
        price(None).standing.label(system),
    );
    let mut standings = Standing::ALL.to_vec();
    if open.priced(cx).circle.strict_need().is_some() {
        menu = Menu::ask(
            "Learned or mastered?",
            format!(
                "In a solo game only study changes that.{}",
                only_if(
                    open.is_unsaved(),
                    " Save it with Ctrl-S, and then it can be studied from here."
                )
            ),
        );
        standings.clear();
    }
    standings.dedup_by_key(|standing| standing.label(system));
    for standing in standings {
        let (price, label) = (price(Some(standing)), standing.label(system));
        let dc = cx
            .audience
            .dc(price.checks().and_then(Checks::known_dc))
            .map(|dc| format!("DC {dc}"));
        let figures = listing(
            dc.into_iter()
                .chain(cx.audience.gm_only(price.chance_at_risk()).map(percent)),
            ", ",
        );
        let name = if label == Standing::Faked.word() {
            "never learned"
        } else {
            label
        };
        let words = listing(
            [
                capital(name)
                    + &only_if(
                        leader.is_some() && label == by_sheet,
                        ", as the sheet has it",
                    ),
                figures,
            ],
            ": ",
        );
        menu = menu.option(
            &words,
            cx.edit_design("standing", |copy| {
                copy.setup.lineup.standing = Some(standing)
            }),
        );
    }
    match leader {
        Some(leader) if system.profile().learning != Learning::Never && !open.is_unsaved() => menu
            .answer(
                'L',
                "Have them study it, which goes on their sheet",
                StudyDialog::open(cx, ritual, Some(leader.id())),
            ),
        _ => menu,
    }
}
