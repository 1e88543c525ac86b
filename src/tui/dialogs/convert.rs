//! Converts the design at hand to another system, after showing what that would do.

use crate::library::drafts::{CircleSetup, WorkingCopy};
use crate::report::format::Piece;
use crate::report::ritual::conversion;
use crate::rules::core::words::{Word, a, capital, signed};
use crate::rules::design::ritual::Ritual;
use crate::rules::design::{Design, System};
use crate::rules::systems::conversion::adjustment_to_keep_odds;
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Dialog;
use crate::tui::state::dialog::Menu;
use crate::tui::state::effect::Effect;
use crate::tui::state::open_design::OpenDesign;
use crate::tui::state::priced::PricedDesign;

pub fn ask_which(cx: &Context, open: &OpenDesign) -> Effect {
    let now = open.ritual.system();
    let mut menu = Menu::ask(
        "Convert it",
        format!(
            "It is {} now. You will see what would change before anything does.",
            a(now.terms().noun)
        ),
    );
    for &system in System::ALL.iter().filter(|system| **system != now) {
        menu = menu.answer(
            system.word().chars().next().unwrap_or_default(),
            &capital(system.terms().noun),
            preview(cx, open, system),
        );
    }
    Effect::open(menu)
}

pub fn preview(cx: &Context, open: &OpenDesign, system: System) -> Effect {
    let converted = match open.ritual.convert(system, cx.spells) {
        Ok(converted) => converted,
        Err(why) => return Effect::complain(why),
    };
    let setup = CircleSetup {
        lineup: open.draft.copy.setup.lineup.lasting(),
        ..open.draft.copy.setup.clone()
    };
    let price = |ritual: &Ritual| {
        PricedDesign::of(ritual.clone(), &setup, cx)
            .for_designing(cx)
            .assessment
            .price
    };
    let (before, after) = (price(&open.ritual), price(&converted.ritual));
    let noun = a(system.terms().noun);
    let take = |design: &Design| {
        Effect::all([
            Effect::say(format!("It is now {noun}.")),
            Effect::set_design(
                "conversion",
                WorkingCopy {
                    design: design.clone(),
                    setup: setup.clone(),
                },
            ),
        ])
    };
    let mut page = conversion::page(&open.ritual, &converted, [&before, &after]);
    page.0
        .retain(|piece| !cx.is_secret() || !matches!(piece, Piece::Fact(..)));
    let mut menu = Menu::showing(&format!("Make it {noun}?"), page).answer(
        'y',
        "Convert it",
        take(&converted.ritual.design),
    );
    if converted.ritual.can_be_tuned() && before.checks().is_some() && after.checks().is_some() {
        let odds = before.odds().map_or(0.5, |odds| odds.success);
        menu = menu.answer(
            't',
            "Convert it, and find what would buy the odds that it had",
            Effect::all([
                take(&converted.ritual.design),
                Effect::open(Dialog::Tuner { odds: Some(odds) }),
            ]),
        );
    }
    if let Some(adjustment) = cx
        .audience
        .gm_only(adjustment_to_keep_odds(&before, &after, system))
    {
        let (mut adjusted, by) = (converted.ritual, signed(adjustment.dc));
        adjusted.design.adjustments.push(adjustment);
        menu = menu.answer(
            'a',
            &format!(
                "Convert it, and keep the odds with {by}: {}",
                conversion::figures(&adjusted, &price(&adjusted))
            ),
            take(&adjusted.design),
        );
    }
    Effect::open(menu.answer('n', "Leave it as it is", Effect::None))
}
