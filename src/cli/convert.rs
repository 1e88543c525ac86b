//! `ritual convert`: prints a ritual's file in another system, and changes nothing.

use serde::Serialize;

use super::Call;
use super::circle::CircleArgs;
use super::output::{CommandResult, file_text, note};
use crate::report::ritual::conversion;
use crate::rules::core::words::signed;
use crate::rules::design::System;
use crate::rules::pricing::Price;
use crate::rules::systems::conversion::adjustment_to_keep_odds;

#[derive(Serialize)]
struct ConversionJson {
    text: String,
    lost: Vec<String>,
    dc_before: Option<i32>,
    dc_after: Option<i32>,
    odds_before: Option<f64>,
    odds_after: Option<f64>,
    adjustment: Option<i32>,
}

impl Call {
    pub fn convert(&self, wanted: &str, system: System, args: &CircleArgs) -> CommandResult {
        let (ritual, context) = (self.ritual(wanted)?, self.library.context());
        let converted = ritual
            .convert(system, context.spells)
            .map_err(super::output::CommandError::wrong_call)?;
        let (lineup, circle) = self.circle(&ritual, args)?;
        let before = Price::of(&ritual, &circle, context);
        let after = Price::of(
            &converted.ritual,
            &lineup.gather_present(&converted.ritual, &self.library.party),
            context,
        );
        let adjustment =
            adjustment_to_keep_odds(&before, &after, system).map(|adjustment| adjustment.dc);
        let text = file_text(&converted.ritual.design)?;
        if !self.output.json {
            let mut page = conversion::page(&ritual, &converted, [&before, &after]);
            page.text(
                adjustment
                    .map(|by| format!("An adjustment of {} would keep the odds.", signed(by)))
                    .unwrap_or_default(),
            );
            note(format!(
                "converted, and not saved.\n{}",
                page.to_text(78).trim_end()
            ));
        }
        let (dc, odds) = (
            |price: &Price| price.checks()?.known_dc(),
            |price: &Price| price.odds().map(|odds| odds.success),
        );
        self.output.either(
            || ConversionJson {
                text: text.clone(),
                lost: converted.lost,
                dc_before: dc(&before),
                dc_after: dc(&after),
                odds_before: odds(&before),
                odds_after: odds(&after),
                adjustment,
            },
            || text.clone(),
        )
    }
}
