//! Rituals as linked notes for Obsidian.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use serde::Serialize;

use super::{handout, stat_block};
use crate::library::fs::disk;
use crate::library::fs::error::clipped;
use crate::library::toml::document;
use crate::library::vault::{Exported, Vault};
use crate::report::format::{Page, Piece, harmless};
use crate::report::players::Audience;
use crate::rules::core::name;
use crate::rules::core::words::{count, listing, only_if};
use crate::rules::design::context::RulesContext;
use crate::rules::design::ritual::Ritual;

const INDEX: &str = "Ritual index";

/// A ritual's name as a note can have it, on any system and inside a link.
fn note_name(name: &str) -> String {
    let name = harmless(name)
        .replace(
            |c: char| c.is_control() || "\\/:*?\"<>|#^[]`".contains(c),
            "-",
        )
        .replace("%%", "-");
    let name = name[..name.floor_char_boundary(200)].trim_matches(['.', ' ']);
    if name.is_empty() || disk::is_device(name) || name.eq_ignore_ascii_case(INDEX) {
        format!("Ritual {name}").trim_end().to_owned()
    } else {
        name.to_owned()
    }
}

fn link(note: &str) -> String {
    format!("[[{note}]]")
}

/// A tag as Obsidian takes one: letters, digits, _, - and /, and not digits alone.
fn tag(own: &str) -> Option<String> {
    let own = own.replace(['\'', '’'], "");
    let level = |level: &str| listing(level.split(|c: char| !c.is_alphanumeric() && c != '_'), "-");
    let tag = listing(own.split('/').map(level), "/");
    (!tag.is_empty()).then(|| {
        if tag.chars().all(char::is_numeric) {
            format!("_{tag}")
        } else {
            tag
        }
    })
}

/// JSON is YAML too, and takes care of the quoting.
fn property(key: &str, value: impl Serialize) -> String {
    let value = document::json(&value);
    if value.is_null() || value == "" || value.as_array().is_some_and(Vec::is_empty) {
        return String::new();
    }
    format!(
        "{key}: {}\n",
        harmless(&value.to_string()).replace('<', "\\u003c")
    )
}

/// The notes that a vault is to have, each with a name of its own.
struct Notes<'a> {
    all: Vec<(String, &'a Ritual)>,
    /// Each ritual's note by its name, and each note's variants.
    by_name: HashMap<&'a str, String>,
    variants: HashMap<String, Vec<String>>,
    audience: Audience,
    context: RulesContext<'a>,
}

impl Notes<'_> {
    fn parent_of(&self, ritual: &Ritual) -> Option<String> {
        let parent = self
            .audience
            .gm_only(Some(&ritual.design.variant_of))
            .filter(|parent| !parent.is_empty())?;
        let parent = self
            .context
            .rituals
            .named(parent)
            .map_or(parent.as_str(), Ritual::name);
        Some(
            self.by_name
                .get(parent)
                .cloned()
                .unwrap_or_else(|| note_name(parent)),
        )
    }

    fn text(&self, note: &str, ritual: &Ritual) -> String {
        let design = &ritual.design;
        let parent = self.parent_of(ritual).map(|parent| link(&parent));
        let variants = self.variants.get(note).cloned().unwrap_or_default();
        let (tags, formerly) = self
            .audience
            .gm_only(Some((&design.tags[..], &design.formerly[..])))
            .unwrap_or_default();
        let tags: Vec<String> = tags.iter().filter_map(|own| tag(own)).collect();
        let aliases = formerly
            .iter()
            .chain((note != design.name).then_some(&design.name));
        let properties = [
            property("name", &design.name),
            property("aliases", aliases.collect::<Vec<_>>()),
            property("system", design.system),
            property("level", ritual.level),
            property("spell", &ritual.spell.name),
            property("school", &ritual.spell.school),
            property("dc", self.audience.dc(ritual.list_dc(self.context))),
            property("materials_gp", design.casting.materials_gp),
            property("tags", tags),
            property("variant_of", &parent),
        ];
        let mut page = handout::page(ritual, self.audience, self.context);
        page.0.retain(
            |block| !matches!(block, Piece::Fact(label, _) if label == stat_block::VARIANT_OF),
        );
        page.0.retain(|block| !matches!(block, Piece::Track(_)));
        page.heading("See also");
        page.fact(stat_block::VARIANT_OF, parent.unwrap_or_default());
        page.fact("Variants", variants.join(", "));
        page.fact("Index", link(INDEX));
        page.add(Piece::Aside(handout::NOTICE_WITH_INDEX.into()));
        format!("---\n{}---\n\n{}", properties.concat(), page.to_note())
    }

    fn index(&self) -> String {
        let mut page = Page(vec![Piece::Title(INDEX.into())]);
        let mut all: Vec<_> = self.all.iter().collect();
        all.sort_by_cached_key(|(note, ritual)| (ritual.level, name::fold(note)));
        for level in all.chunk_by(|a, b| a.1.level == b.1.level) {
            page.heading(&format!("Level {}", level[0].1.level));
            let entry = |(note, ritual): &&(String, &Ritual)| {
                Piece::Bullet(format!("{}: {}", link(note), stat_block::subtitle(ritual)))
            };
            page.0.extend(level.iter().map(entry));
        }
        format!("{}\n{}", page.to_note(), handout::licence().to_markdown(2))
    }
}

/// Each file's name and text, with the index last. The parents of variants come too, so that their links lead somewhere.
pub fn notes<'a>(
    rituals: &[&'a Ritual],
    vault: &Vault,
    audience: Audience,
    context: RulesContext<'a>,
) -> Vec<(String, String)> {
    let mut wanted = rituals.to_vec();
    let mut at = 0;
    let mut names: HashSet<&str> = wanted.iter().map(|ritual| ritual.name()).collect();
    while let Some(ritual) = wanted.get(at) {
        // Players get no ritual that they were not given.
        if let Some(parent) = audience.gm_only(context.rituals.named(&ritual.design.variant_of))
            && names.insert(parent.name())
        {
            wanted.push(parent);
        }
        at += 1;
    }
    let (mut all, mut taken) = (Vec::new(), HashSet::new());
    for ritual in &wanted {
        let note = name::numbered(&note_name(ritual.name()), |note| {
            taken.contains(&note.to_lowercase())
        });
        taken.insert(note.to_lowercase());
        all.push((note, *ritual));
    }
    // Those from earlier exports stay in the index.
    for ritual in context.rituals.all() {
        let note = note_name(ritual.name());
        if vault.has(&format!("{note}.md")) && taken.insert(note.to_lowercase()) {
            all.push((note, ritual));
        }
    }
    let by_name = all
        .iter()
        .rev()
        .map(|(note, ritual)| (ritual.name(), note.clone()))
        .collect();
    let mut notes = Notes {
        all,
        by_name,
        variants: HashMap::new(),
        audience,
        context,
    };
    for (note, ritual) in &notes.all {
        if let Some(parent) = notes.parent_of(ritual) {
            notes.variants.entry(parent).or_default().push(link(note));
        }
    }
    let texts = notes.all[..wanted.len()]
        .iter()
        .map(|(note, ritual)| (format!("{note}.md"), notes.text(note, ritual)));
    texts
        .chain([(format!("{INDEX}.md"), notes.index())])
        .collect()
}

pub fn outcome(exported: &Exported, folder: &Path) -> String {
    let unchanged = only_if(
        !exported.unchanged.is_empty(),
        format!("{} needed no change.", exported.unchanged.len()),
    );
    let kept = only_if(
        !exported.kept.is_empty(),
        format!(
            "Left alone, since you changed or made them: {}.",
            exported.kept.join(", ")
        ),
    );
    let written = format!(
        "Wrote {} in {}.",
        count(exported.written.len() as i64, "note"),
        folder.display()
    );
    let earlier = only_if(
        !exported.earlier.is_empty(),
        format!(
            "Left as an earlier export wrote them: {}.",
            clipped(&exported.earlier.join(", "), 300)
        ),
    );
    listing([written, unchanged, kept, earlier], " ")
}
