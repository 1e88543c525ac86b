//! The commands that only look: list, spells, show and diff.

use std::sync::Arc;

use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::args::ListArgs;
use super::circle::CircleArgs;
use super::output::{CommandError, CommandResult, note};
use super::{Call, json, json_list};
use crate::library::Item;
use crate::library::diff::Diff;
use crate::library::search::query::{Query, Sort};
use crate::report;
use crate::report::format::harmless;
use crate::report::format::text::{is_plain, pad};
use crate::report::ritual::method::Detail;
use crate::report::ritual::stat_block::{self, Priced};
use crate::rules::core::formula::Levels;
use crate::rules::core::words::{join, listing, only_if};
use crate::rules::design::ritual::Ritual;
use crate::rules::spell::Spell;
use crate::rules::systems::assessment::Assessment;
use crate::rules::systems::profile::Part;

pub fn namesakes(items: &[Arc<Item>]) -> String {
    let paths = items
        .iter()
        .filter_map(|item| item.path.as_ref())
        .map(|path| path.display().to_string());
    format!(
        "{} rituals are called \"{}\": {}.",
        items.len(),
        items.first().map_or("", |item| item.ritual.name()),
        join(paths)
    )
}

/// A name in a column, which a long one overruns so as to stay whole.
fn column(name: &str, width: usize) -> String {
    let mut name = if is_plain(name) {
        name.to_owned()
    } else {
        harmless(name).replace('\n', " ")
    };
    name.extend(std::iter::repeat_n(' ', width.saturating_sub(name.width())));
    name
}

impl Call {
    fn query(&self, text: &str) -> Result<Query, CommandError> {
        let query = self.library.search().query(text);
        match &query.error {
            Some(error) => self.need_party().and(Err(CommandError::wrong_call(error))),
            None => Ok(query),
        }
    }

    pub fn diff(&self, wanted: &str, other: Option<&str>) -> CommandResult {
        let (named, context) = (self.ritual(wanted)?, self.library.context());
        let other = other.map(|other| self.ritual(other)).transpose()?;
        let diff = match (&other, self.library.shelf.original_of(&named)) {
            (Some(other), _) => Diff::between(&named, other, context),
            (None, Some(original)) => Diff::between(original, &named, context),
            (None, None) => {
                let why = format!(
                    "{} has no parent or starter here. Name a second ritual to compare it with.",
                    named.name()
                );
                return Err(CommandError::WrongCall(why));
            }
        };
        self.output.page(
            || json_list::diff(&diff, context),
            || report::ritual::diff::page(&diff),
        )
    }

    pub fn list(&self, args: &ListArgs) -> CommandResult {
        if args.csv && self.output.json {
            return Err(CommandError::WrongCall(
                "Give --csv or --json, and not both.".into(),
            ));
        }
        let mut query = self.query(&args.query.join(" "))?;
        query.sort = args
            .sort
            .map(|key| Sort {
                key,
                is_reversed: false,
            })
            .or(query.sort);
        let (shelf, errors) = (&self.library.shelf, &self.library.errors);
        errors.all().for_each(note);
        shelf.namesakes().map(namesakes).for_each(note);
        let items: Vec<&Item> = self
            .library
            .search()
            .find_rituals(&query)
            .into_iter()
            .map(|i| &*shelf.items()[i])
            .collect();
        let listed = items
            .iter()
            .map(|item| json_list::RitualRowJson::of(item, self.library.context()));
        let line = |item: &&Item| {
            let (ritual, starter) = (&item.ritual, only_if(item.path.is_none(), " (starter)"));
            format!(
                "{} {:<9} {:>2}  {}{starter}\n",
                column(ritual.name(), 28),
                ritual.system(),
                ritual.level,
                ritual.spell.name.replace('\n', " ")
            )
        };
        if items.is_empty() {
            note("No ritual matches.");
        }
        if args.csv {
            let headings = json_list::RitualRowJson::HEADINGS
                .into_iter()
                .chain(["skills", "toll", "description"])
                .map(Value::from)
                .collect();
            let words = |ritual: &Ritual| {
                [
                    listing(ritual.skill_names(), ", "),
                    only_if(
                        ritual.system().has(Part::Toll),
                        report::ritual::method::toll(ritual),
                    ),
                    ritual.design.description.clone(),
                ]
                .map(Value::from)
            };
            return self.output.csv(
                [headings].into_iter().chain(
                    listed
                        .zip(&items)
                        .map(|(row, item)| [row.cells(), words(&item.ritual).into()].concat()),
                ),
            );
        }
        self.output.either(
            || listed.collect::<Vec<_>>(),
            || items.iter().map(line).collect(),
        )
    }

    pub fn spells(&self, query: &str, caster_level: Option<i32>) -> CommandResult {
        self.library.errors.spells.iter().for_each(note);
        let all = self.library.spells.all();
        let spells: Vec<_> = self
            .library
            .search()
            .find_spells(&self.query(query)?)
            .map_err(CommandError::wrong_call)?
            .into_iter()
            .map(|i| &all[i])
            .collect();
        let line = |spell: &&Spell| {
            let range = spell
                .range_rung()
                .map_or(spell.range.clone(), |rung| rung.to_string());
            let origin = spell
                .origin
                .as_ref()
                .map(|file| format!(" (from {file})"))
                .unwrap_or_default();
            let (name, school) = (column(&spell.name, 32), pad(&spell.school, 13));
            let does = spell.does().map(|does| {
                does.at(Levels {
                    caster: caster_level,
                    spell: spell.usual_level(),
                })
            });
            let does = does
                .map(|does| format!("; {}", does.words(None)))
                .unwrap_or_default();
            format!(
                "{name} {school} {}  {} {}{does}{origin}\n",
                spell.usual_level(),
                pad(&range, 9),
                spell.duration.replace('\n', " ")
            )
        };
        if spells.is_empty() {
            note("No spell matches.");
        }
        self.output.either(
            || {
                spells
                    .iter()
                    .map(|spell| json_list::SpellJson::of(spell, caster_level))
                    .collect::<Vec<_>>()
            },
            || spells.iter().map(line).collect(),
        )
    }

    pub fn show(&self, wanted: &str, args: &CircleArgs) -> CommandResult {
        let (ritual, context) = (self.ritual(wanted)?, self.library.context());
        let (_, circle) = self.circle(&ritual, args)?;
        let assessment = Assessment::at(&ritual, &circle, self.library.party.clock, context);
        self.output.page(
            || json::Show::of(&ritual, &assessment, context),
            || {
                stat_block::page(
                    &Priced {
                        ritual: &ritual,
                        circle: &circle,
                        assessment: &assessment,
                        context,
                    },
                    Detail::Screen,
                )
            },
        )
    }
}
