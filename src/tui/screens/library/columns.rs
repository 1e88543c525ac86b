//! The columns of a wide Library screen.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::library::{Item, Marked};
use crate::report::format::text::pad;
use crate::report::{gold, percent};
use crate::rules::advice::leaders;
use crate::rules::core::words::{Word, only_if};
use crate::rules::design::ritual::Ritual;
use crate::tui::state::context::Context;

/// The room that they take.
pub const WIDTH: usize = 56;

/// The figures of each ritual that has been on show, which take too long to work out for every frame.
#[derive(Default)]
pub struct WideColumns(RefCell<BTreeMap<Marked, String>>);

fn set([level, system, school, dc, cost, odds]: [&str; 6]) -> String {
    format!(
        " {level:>5}  {system:<11} {} {dc:>3} {cost:>10} {odds:>6} ",
        pad(school, 13)
    )
}

pub fn headings() -> String {
    set(["Level", "System", "School", "DC", "Cost", "Odds"])
}

impl WideColumns {
    pub fn of(&self, cx: &Context, item: &Item) -> String {
        self.0
            .borrow_mut()
            .entry(item.as_marked())
            .or_insert_with(|| figures(cx, &item.ritual))
            .clone()
    }
}

fn figures(cx: &Context, ritual: &Ritual) -> String {
    let dc = cx.audience.dc(ritual.list_dc(cx.rules()));
    let odds = cx
        .audience
        .gm_only(leaders::best_odds(ritual, cx.party, cx.rules()));
    let gp = ritual.design.casting.materials_gp;
    set([
        &ritual.level.to_string(),
        ritual.system().word(),
        &ritual.spell.plain_school(),
        &dc.map(|dc| dc.to_string()).unwrap_or_default(),
        &only_if(gp > 0, gold(gp)),
        &odds.map(percent).unwrap_or_default(),
    ])
}
