//! The one way in which either front end changes a library.

use std::path::{Path, PathBuf};

use super::change::{Change, CommitError, Committed, DesignSource, Incoming, OnClash, OnNamesake};
use super::fs::disk::{self, Text};
use super::shelf::Item;
use super::toml::document::{self, Document};
use super::{Edit, FileError, Folder, Library};
use crate::library::FileStep;
use crate::library::builtin::starter_text;
use crate::library::fs::disk::stem;
use crate::rules::core::name;
use crate::rules::design::Design;
use crate::rules::design::ritual::Ritual;
use crate::rules::house::HouseRules;
use crate::rules::party::Party;

impl Library {
    /// Takes the lock, reads the file again, and applies only what changed.
    pub fn commit(&mut self, mut change: Change) -> Result<Committed, CommitError> {
        if let Change::Keep(entry) | Change::Settle { entry, .. } | Change::Record(entry) =
            &mut change
        {
            entry.note_players(&self.party);
        }
        // Play goes on in memory even if the disk refuses.
        if let Change::Keep(entry) = &change {
            self.hold(entry);
        }
        let _lock = disk::lock(&self.folder.lock())?;
        self.roll_back();
        let done = |()| Committed::Done;
        match change {
            Change::Ritual {
                source,
                edit,
                on_clash,
            } => self
                .save_ritual(&source, &edit, on_clash)
                .map(Committed::Saved),
            Change::Several { rituals, action } => {
                Ok(Committed::Files(self.change_several(&rituals, &action)?))
            }
            Change::Files(steps) => Ok(Committed::Files(self.retrace(&steps)?)),
            Change::Party { edit, on_clash } => {
                self.party = self.save_edit(&self.folder.party(), &edit, on_clash)?;
                Ok(Committed::Done)
            }
            Change::HouseRules { edit, on_clash } => {
                self.rules = self.save_edit(&self.folder.house_rules(), &edit, on_clash)?;
                self.load_rituals();
                Ok(Committed::Done)
            }
            Change::Keep(entry) => self.keep(&entry).map(done),
            Change::Discard(id) => self.discard(&id).map(done),
            Change::Settle { entry, waive } => self.settle(*entry, waive),
            Change::Record(entry) => self.record(*entry),
            Change::TakeBack { id, force } => self.take_back(&id, force),
            Change::Refile {
                entry,
                edit,
                on_clash,
            } => self.refile(*entry, &edit, on_clash),
            Change::Annotate { id, notes } => self.annotate(&id, notes).map(done),
            Change::ImportRitual {
                incoming,
                on_namesake,
            } => self.import_ritual(incoming, on_namesake),
            Change::AddSpells { source, spells } => {
                Ok(Committed::Files(self.add_spells(&source, &spells)?))
            }
            Change::ImportSet(arrivals) => Ok(Committed::Files(self.import_set(&arrivals)?)),
            Change::StartCampaign => {
                let folder = self.folder.campaign_folder();
                std::fs::create_dir_all(&folder).map_err(disk::unwritable(&folder))?;
                let shared = Folder {
                    campaign: None,
                    ..self.folder.clone()
                }
                .house_rules();
                if disk::exists(&shared) && !disk::exists(&self.folder.house_rules()) {
                    disk::write(
                        &self.folder.house_rules(),
                        &disk::read_bytes(&shared, HouseRules::LIMIT)?,
                    )?;
                }
                self.reload();
                Ok(Committed::Done)
            }
        }
    }

    pub(super) fn trash_path(&self, path: &Path) -> PathBuf {
        disk::free_path(&self.folder.trash(), &stem(path), "toml")
    }

    fn shelve(&mut self, path: &Path) {
        self.caches.rituals.forget(path);
        self.load_rituals();
    }

    /// The file's text, what it says now, and what it should say.
    pub(super) fn merged<D: Document + Clone>(
        &self,
        path: &Path,
        edit: &Edit<D>,
        on_clash: OnClash,
    ) -> Result<(Text, D, D), CommitError> {
        let (text, theirs) = document::open::<D>(path)?;
        let (merged, clashes) = edit.over(&theirs);
        match on_clash {
            _ if clashes.is_empty() => {}
            OnClash::Ask => return Err(CommitError::Clash(clashes)),
            OnClash::KeepOurs => disk::write(&self.trash_path(path), &text.encode())?,
        }
        Ok((text, theirs, merged))
    }

    fn save_edit<D: Document + Clone>(
        &self,
        path: &Path,
        edit: &Edit<D>,
        on_clash: OnClash,
    ) -> Result<D, CommitError> {
        let (text, theirs, merged) = self.merged(path, edit, on_clash)?;
        document::save(path, &text, &theirs, &merged)?;
        // Reading trims text, and a later edit of an untrimmed copy would seem to clash with the file.
        Ok(document::open(path).map_or(merged, |(_, read)| read))
    }

    fn save_ritual(
        &mut self,
        source: &DesignSource,
        edit: &Edit<Design>,
        on_clash: OnClash,
    ) -> Result<PathBuf, CommitError> {
        self.load_rituals();
        let existing = match source {
            DesignSource::File(path) if disk::exists(path) => Some(path),
            _ => None,
        };
        let (text, old, mut design) = match (existing, source) {
            (Some(path), _) => self.merged(path, edit, on_clash)?,
            (_, DesignSource::Starter) => (
                starter_text(&edit.base.name),
                edit.base.clone(),
                edit.edited.clone(),
            ),
            _ => (Text::default(), Design::default(), edit.edited.clone()),
        };
        let old = if text.body.is_empty() {
            Design::default()
        } else {
            old
        };
        let renamed =
            *source != DesignSource::New && !name::same(&edit.edited.name, &edit.base.name);
        if renamed || existing.is_none() {
            let is_other = |item: &std::sync::Arc<Item>| {
                item.source() != *source || !name::same(item.ritual.name(), &edit.base.name)
            };
            design.name = name::numbered(&design.name, |name| {
                self.shelf.called(name).iter().any(is_other)
            });
        }
        let shared_old_name = self.shelf.called(&edit.base.name).len() > 1;
        if renamed && !shared_old_name {
            design.remember_name(&edit.base.name);
        }
        let mut path = existing
            .cloned()
            .unwrap_or_else(|| disk::free_path(&self.folder.rituals(), &design.name, "toml"));
        // Two edits that are each sound can merge into one that isn't.
        Ritual::resolve(design.clone(), &self.spells)
            .map_err(|bad_value| FileError::new(&path, bad_value.cause))?;
        if existing.is_none() || old != design {
            disk::write(&path, &document::rewritten(&path, &text, &old, &design)?)?;
        }
        let named_after = |name: &str| stem(&path) == disk::slug(name);
        if renamed
            && existing.is_some()
            && named_after(&edit.base.name)
            && !named_after(&design.name)
        {
            let to = disk::free_path(path.parent().unwrap_or(&path), &design.name, "toml");
            disk::rename(&path, &to)?;
            path = to;
        }
        if renamed && !shared_old_name {
            self.rename_on_sheets(&edit.base.name, &design.name);
            self.rename_in_variants(&edit.base.name, &design.name);
        }
        self.shelve(&path);
        Ok(path)
    }

    /// Writes only the campaigns that refer to the ritual. One that can't be written now still follows `formerly`.
    fn rename_on_sheets(&mut self, old: &str, new: &str) {
        for campaign in self.folder.campaigns().into_iter().map(Some).chain([None]) {
            let folder = Folder {
                campaign,
                ..self.folder.clone()
            };
            let Ok((text, party)) = document::open::<Party>(&folder.party()) else {
                continue;
            };
            let mut renamed = party.clone();
            renamed.rename_ritual(old, new);
            if document::save(&folder.party(), &text, &party, &renamed).is_ok()
                && folder == self.folder
            {
                self.party = renamed;
            }
        }
    }

    /// One that can't be written now still finds its parent by `formerly`.
    fn rename_in_variants(&mut self, old: &str, new: &str) {
        let variants = self
            .shelf
            .items()
            .iter()
            .filter(|item| name::same(&item.ritual.design.variant_of, old));
        for path in variants
            .filter_map(|item| item.path.clone())
            .collect::<Vec<_>>()
        {
            if disk::exists(&path)
                && let Ok((text, design)) = document::open::<Design>(&path)
            {
                document::save(
                    &path,
                    &text,
                    &design,
                    &Design {
                        variant_of: new.to_owned(),
                        ..design.clone()
                    },
                )
                .ok();
                self.caches.rituals.forget(&path);
            }
        }
    }

    /// Copies the friend's file as it is, comments and all.
    fn import_ritual(
        &mut self,
        incoming: Incoming,
        on_namesake: OnNamesake,
    ) -> Result<Committed, CommitError> {
        self.load_rituals();
        let (source, text) = match incoming {
            Incoming::File(path) => (path.clone(), disk::read(&path, Design::LIMIT)?),
            Incoming::Read(design) => {
                let path = PathBuf::from(&design.name);
                let bytes =
                    document::rewritten(&path, &Text::default(), &Design::default(), &design)?;
                if bytes.len() as u64 > Design::LIMIT {
                    return Err(disk::too_large(&path, Design::LIMIT).into());
                }
                (path, Text::plain(&String::from_utf8_lossy(&bytes)))
            }
        };
        let theirs = Item::parse(&source, &text.body, &self.spells)?
            .ritual
            .design;
        let mut design = theirs.clone();
        let (namesakes, mut replaced) = (self.shelf.called(&design.name).to_vec(), Vec::new());
        match on_namesake {
            _ if namesakes.iter().any(|item| item.ritual.design == theirs) => {
                return Ok(Committed::AlreadyThere(design.name));
            }
            _ if namesakes.is_empty() => {}
            OnNamesake::Ask => return Err(CommitError::Namesake(design.name)),
            OnNamesake::KeepBoth => {
                design.name =
                    name::numbered(&design.name, |name| !self.shelf.called(name).is_empty())
            }
            OnNamesake::Replace => {
                replaced.extend(namesakes.iter().filter_map(|item| item.path.clone()))
            }
        }
        let path = replaced
            .last()
            .cloned()
            .unwrap_or_else(|| disk::free_path(&self.folder.rituals(), &design.name, "toml"));
        let after = Some(if design == theirs {
            text.encode()
        } else {
            document::rewritten(&path, &text, &theirs, &design)?
        });
        let deeds: Vec<Option<&PathBuf>> = replaced.iter().map(Some).chain([None]).collect();
        let steps = self.take_steps(&deeds, |library, deed| {
            Ok(Some(match deed {
                Some(old) => FileStep::Move {
                    from: old.to_path_buf(),
                    to: library.trash_path(old),
                },
                None => FileStep::Write {
                    path: path.clone(),
                    before: None,
                    after: after.clone(),
                },
            }))
        })?;
        Ok(Committed::Files(steps))
    }
}
