//! A campaign in memory, written as the files would have it.

use std::path::Path;
use std::sync::LazyLock;

use ritual_workbench::library::toml::document;
use ritual_workbench::library::{Item, Shelf, builtin};
use ritual_workbench::rules::casting::{CastError, Casting, Play};
use ritual_workbench::rules::core::name;
use ritual_workbench::rules::core::rule_note::RuleNotes;
use ritual_workbench::rules::core::words::Word;
use ritual_workbench::rules::design::context::{Rituals, RulesContext};
use ritual_workbench::rules::design::ritual::Ritual;
use ritual_workbench::rules::house::HouseRules;
use ritual_workbench::rules::party::Party;
use ritual_workbench::rules::party::character::Character;
use ritual_workbench::rules::party::lineup::{Lead, Lineup};
use ritual_workbench::rules::settlement::Settlement;
use ritual_workbench::rules::settlement::activity::Activity;
use ritual_workbench::rules::solo::terms::Engagement;
use ritual_workbench::rules::spell::catalogue::Catalogue;
use ritual_workbench::rules::systems::assessment::Assessment;

pub static SPELLS: LazyLock<Catalogue> = LazyLock::new(|| builtin::catalogue([]));

#[derive(Default)]
pub struct World {
    pub rules: HouseRules,
    pub rituals: Vec<Ritual>,
    pub party: Party,
}

impl Rituals for World {
    fn starter(&self, wanted: &str) -> Option<&Ritual> {
        builtin::starters()
            .iter()
            .map(|own| &own.ritual)
            .find(|ritual| name::same(ritual.name(), wanted))
    }
    fn all(&self) -> Vec<&Ritual> {
        self.rituals.iter().collect()
    }
    fn named(&self, wanted: &str) -> Option<&Ritual> {
        self.rituals
            .iter()
            .find(|ritual| name::same(ritual.name(), wanted))
    }
}

/// `keys` are the file's lines, with a semicolon between one and the next.
pub fn ritual(name: &str, keys: &str) -> Ritual {
    let text = format!("name = '{name}'\n{}", keys.replace(';', "\n"));
    Item::parse(Path::new("test.toml"), &text, &SPELLS)
        .unwrap()
        .ritual
}

pub fn character(name: &str, keys: &str) -> Character {
    let text = format!(
        "[[characters]]\nname = '{name}'\n{}",
        keys.replace(';', "\n")
    );
    document::parse::<Party>(Path::new("party.toml"), &text)
        .unwrap()
        .characters
        .remove(0)
}

/// The first name leads.
pub fn lineup(names: &[&str]) -> Lineup {
    let helpers = names[1..].iter().map(|name| (*name).into()).collect();
    Lineup {
        helpers,
        ..Lineup::led_by(Lead::Named(names[0].into()))
    }
}

pub fn nameless(bonus: i32) -> Lineup {
    Lineup::led_by(Lead::Nameless(bonus))
}

/// The problems' codes, and then the warnings'.
pub fn codes(rule_notes: &RuleNotes) -> Vec<&'static str> {
    let problems = rule_notes.problems.iter().map(|found| found.code.word());
    problems
        .chain(rule_notes.warnings.iter().map(|found| found.code.word()))
        .collect()
}

impl World {
    /// One ritual, called Rite, and the sheets of those who may cast it.
    pub fn of(keys: &str, sheets: &[(&str, &str)]) -> Self {
        let characters = sheets
            .iter()
            .map(|(name, keys)| character(name, keys))
            .collect();
        let party = Party {
            characters,
            ..Party::default()
        };
        Self {
            rituals: vec![ritual("Rite", keys)],
            party,
            ..Self::default()
        }
    }

    pub fn context(&self) -> RulesContext<'_> {
        RulesContext {
            rules: &self.rules,
            spells: &SPELLS,
            rituals: self,
            builtin_tables: builtin::tables,
        }
    }

    /// The starters, and nobody yet.
    pub fn of_starters() -> Self {
        let rituals = Shelf::new(Vec::new(), &Item::starters(&SPELLS), &HouseRules::default())
            .items()
            .to_vec()
            .iter()
            .map(|item| item.ritual.clone())
            .collect();
        Self {
            rituals,
            ..Self::default()
        }
    }

    pub fn rite(&self) -> &Ritual {
        &self.rituals[0]
    }

    pub fn sheet(&self, name: &str) -> &Character {
        self.party.named(name).unwrap()
    }

    pub fn assess(&self, lineup: &Lineup) -> Assessment {
        let circle = lineup.gather(self.rite(), &self.party).unwrap();
        Assessment::at(self.rite(), &circle, self.party.clock, self.context())
    }

    pub fn ready(&self, lineup: &Lineup) -> Lineup {
        Engagement::of(lineup, self.rite(), &self.party, self.context())
            .ready(self.rite(), &self.party, self.context())
            .unwrap()
    }
    pub fn begin(&self, lineup: &Lineup, seed: u64) -> Casting {
        Casting::begin(
            self.rite(),
            &self.ready(lineup),
            &self.party,
            seed,
            self.context(),
        )
        .unwrap()
    }

    pub fn step(
        &self,
        casting: &mut Casting,
        act: impl FnOnce(&mut Play) -> Result<(), CastError>,
    ) {
        casting.play(self.context(), act).unwrap();
    }

    /// A whole casting, on these d20s and then the seed's.
    pub fn cast(&self, lineup: &Lineup, seed: u64, faces: &[i32]) -> Casting {
        let mut casting = self.begin(lineup, seed);
        self.step(&mut casting, |play| play.run(faces, None, &self.party));
        casting
    }

    pub fn settle(&mut self, activity: Activity) -> Settlement {
        let mut party = self.party.clone();
        let settlement = activity.settle(&mut party, self.context());
        self.party = party;
        settlement
    }

    pub fn cast_and_pay(&mut self, lineup: &Lineup, faces: &[i32]) -> Settlement {
        self.settle(Activity::Casting(Box::new(self.cast(lineup, 1, faces))))
    }
}
