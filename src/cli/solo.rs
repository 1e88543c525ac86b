//! The commands that make things up: `found` and `need`.

use serde::Serialize;
use serde_json::json;

use super::Call;
use super::args::FoundArgs;
use super::output::{CommandError, CommandResult};
use crate::library::journal::ids::IdSource;
use crate::report::format::{Page, Piece};
use crate::report::solo::need::{self, Chances};
use crate::rules::core::name;
use crate::rules::core::time::MINUTE;
use crate::rules::core::words::only_if;
use crate::rules::party::need::Demands;
use crate::rules::solo::draw::{Draw, DrawKind};
use crate::rules::solo::found_request::FoundRequest;
use crate::rules::solo::{answer, door, found, meeting};
use crate::rules::spell::kind::EffectKind;

/// The answer of `need`.
#[derive(Serialize)]
struct Wanted<'a> {
    name: &'a str,
    who: &'a str,
    text: &'a str,
    kind: EffectKind,
    level: i32,
    demands: Demands,
    spells: Vec<SpellWay<'a>>,
    deadline_minutes: i64,
    offers: String,
    gp: i32,
    met: &'a str,
    missed: &'a str,
    answers: Vec<&'a str>,
    within_reach: bool,
    seed: u64,
}

impl Call {
    pub fn found(&self, args: &FoundArgs) -> CommandResult {
        self.need_house_rules()?;
        let finder = args
            .leader
            .as_ref()
            .map(|name| self.character(name))
            .transpose()?;
        let request = FoundRequest {
            level: args.level,
            school: args.school.clone(),
            system: args.system,
            finder: finder.cloned(),
        };
        let seed = args.seed.unwrap_or_else(|| IdSource::new().seed());
        let design = found::find(&request, seed, self.library.context())
            .map_err(CommandError::wrong_call)?;
        let text = super::output::file_text(&design)?;
        let beyond_reach = finder.map(|_| name::listed(&design.tags, found::BEYOND_REACH));
        self.output.either(
            || json!({ "name": design.name, "seed": seed, "text": text, "beyond_reach": beyond_reach }),
            || text.to_string(),
        )
    }

    pub fn need(&self, leader: &str, seed: Option<u64>) -> CommandResult {
        self.need_house_rules()?;
        let (leaders, party, context) = (
            [self.character(leader)?],
            &self.library.party,
            self.library.context(),
        );
        let seed = seed.unwrap_or_else(|| IdSource::new().seed());
        let draw = Draw {
            kind: DrawKind::Needs,
            seed,
            index: 0,
        };
        let visit = door::knock(draw, &leaders, party, context).map_err(CommandError::failed)?;
        let (own, now) = (&*visit.need, party.clock);
        let candidates = answer::candidates(own, &leaders, party, context);
        let json = || Wanted {
            name: &own.name,
            who: &own.who,
            text: &own.text,
            kind: own.kind,
            level: own.level,
            demands: own.demands,
            spells: meeting::spells_for(own, context)
                .into_iter()
                .map(|spell| SpellWay {
                    name: &spell.name,
                    dc: meeting::bare_dc(own, spell, context),
                })
                .collect(),
            deadline_minutes: own.deadline.since(now) / MINUTE,
            offers: need::reward(own),
            gp: own.gp,
            met: &own.met,
            missed: &own.missed,
            answers: candidates
                .iter()
                .map(|candidate| candidate.ritual.name())
                .collect(),
            within_reach: candidates
                .iter()
                .any(|candidate| candidate.is_within_reach(own.deadline)),
            seed,
        };
        self.output.page(json, || {
            let mut page = Page(vec![Piece::Title(own.asker())]);
            page.append(need::page(own, now));
            page.fact("If met", &own.met);
            page.heading("Could meet it");
            page.append(need::answers(own, &candidates, false, Chances::Shown));
            page.text(only_if(
                candidates.is_empty(),
                "Nothing in the library: one would have to be designed.",
            ));
            page.add(Piece::Gap);
            page.add(Piece::Aside(format!(
                "Made up by the workbench from seed {seed}."
            )));
            page
        })
    }
}

/// A spell that would answer a need, and its DC once it is stretched to the demands.
#[derive(Serialize)]
struct SpellWay<'a> {
    name: &'a str,
    dc: Option<i32>,
}
