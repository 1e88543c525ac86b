//! The designer's rows for what limits a ritual, and for the modifiers that would do nothing for it.

use super::modifier_rows;
use crate::library::drafts::WorkingCopy;
use crate::rules::core::limits::MAX_SMALL;
use crate::rules::core::rule_note::Topic;
use crate::rules::design::Limitations;
use crate::rules::design::context::RulesContext;
use crate::rules::house::HouseRules;
use crate::rules::modifiers::effects::EFFECTS;
use crate::rules::modifiers::limitations::LIMITATIONS;
use crate::rules::party::need::Need;
use crate::rules::systems::profile::Part;
use crate::tui::screens::design::DesignRows;
use crate::tui::state::priced::PricedDesign;

pub(super) fn limitations(rows: &mut DesignRows, priced: &PricedDesign, rules: &HouseRules) {
    let limits = &priced.ritual.design.limitations;
    rows.heading("Limitations");
    for modifier in LIMITATIONS {
        match (modifier.row.topic, priced.strict_need) {
            (Topic::LimitedTarget, Some(need)) => limits_of_the_story(rows, limits, need),
            (Topic::LimitedTarget, None) if limits.limited_target.is_empty() => {
                modifier_rows::add(rows, modifier, priced, rules).label =
                    "One kind of target only".into()
            }
            (Topic::Helpless, Some(need)) if !need.helpless => {
                let why = Some("This story has no unwilling target to make helpless.");
                modifier_rows::add(rows, modifier, priced, rules).idle(why, limits.helpless_target);
            }
            _ => {
                modifier_rows::add(rows, modifier, priced, rules);
            }
        }
    }
}

/// In a solo game the story says what a target can be limited to.
fn limits_of_the_story(rows: &mut DesignRows, limits: &Limitations, need: &Need) {
    let mut options = vec![(String::new(), "anyone".to_owned())];
    options.extend(
        need.traits
            .iter()
            .chain(
                [&limits.limited_target]
                    .into_iter()
                    .filter(|own| !own.is_empty() && !need.traits.contains(own)),
            )
            .map(|own| (own.clone(), own.clone())),
    );
    let why_not = (options.len() == 1).then_some("Nothing in this story would limit its target.");
    rows.one_of("Only on", &limits.limited_target, options, |s, target| {
        s.design.limitations.limited_target = target
    })
    .topic(Topic::LimitedTarget)
    .help("It is easier, but will serve only needs that are like this one.")
    .idle(why_not, false);
}

/// What a limited target is worth, and the discounts that the main screen doesn't offer for this spell.
pub(super) fn rare_limitations(
    rows: &mut DesignRows,
    priced: &PricedDesign,
    context: RulesContext,
) {
    let (ritual, limits) = (&priced.ritual, &priced.ritual.design.limitations);
    if ritual.system().has(Part::Limitations)
        && (!limits.limited_target.is_empty() || limits.limited_target_dc.is_some())
    {
        let usual = ritual.prices(context.rules).limitations.limited_target;
        let set = move |s: &mut WorkingCopy, dc| {
            s.design.limitations.limited_target_dc = Some(dc).filter(|dc| *dc != usual)
        };
        rows.counter(
            "Limited target",
            limits.limited_target_dc.unwrap_or(usual),
            -MAX_SMALL..=0,
            set,
        )
        .on_clear(move |s| set(s, usual))
        .secret()
        .help("What it takes off the DC. A GM may give more for a very narrow target.");
    }
    if !ritual.system().has(Part::Effects) {
        return;
    }
    for modifier in EFFECTS
        .iter()
        .chain(LIMITATIONS)
        .filter(|own| (own.idle)(ritual).is_some())
    {
        modifier_rows::add_undimmed(rows, modifier, priced, context.rules)
            .help("By its stat lines this does nothing for the {spell}. You may rule otherwise.");
    }
}
