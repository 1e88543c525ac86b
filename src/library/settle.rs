//! Keeping castings, and putting activities on the sheets exactly once. All of it runs under the library's lock.
//!
//! party.toml holds the harm, the clock and the receipt, so they are one write. The entry says "owed"
//! before that write and "settled" after it, and whoever finds it owed looks for the receipt.

use std::path::PathBuf;
use std::sync::Arc;

use super::change::CommitError;
use super::fs::{disk, leftovers, scan};
use super::journal::{Entry, Status};
use super::toml::document;
use super::{Change, Committed, Library, sorted_out};
use crate::library::fs::disk::Text;
use crate::library::steps::bytes_at;
use crate::library::{Edit, FileStep, OnClash};
use crate::rules::casting::{Casting, charge};
use crate::rules::party::Party;

/// Receipts kept beyond those of entries that are still open.
const RECEIPTS: usize = 10;

impl Library {
    fn open_path(&self, id: &str) -> PathBuf {
        self.folder.open_journal().join(format!("{id}.json"))
    }

    fn closed_path(&self, id: &str) -> PathBuf {
        self.folder.journal().join(format!("{id}.json"))
    }

    fn claim_path(&self, id: &str) -> PathBuf {
        self.folder.open_journal().join(format!(".{id}.lock"))
    }

    /// An open entry belongs to one process, for as long as that lives.
    fn claim(&mut self, id: &str) -> Result<(), CommitError> {
        if !self.claims.contains_key(id) {
            let lock = disk::try_lock(&self.claim_path(id))?.ok_or(CommitError::Claimed)?;
            self.claims.insert(id.to_owned(), disk::Held(lock));
        }
        Ok(())
    }

    fn release(&mut self, id: &str) {
        self.open.retain(|entry| entry.id != id);
        self.claims.remove(id);
        // A lock file left behind does no harm.
        disk::remove(&self.claim_path(id)).ok();
    }

    /// Shows an open entry as it now is, whether or not it can be written.
    pub(super) fn hold(&mut self, entry: &Entry) {
        match self.open.iter_mut().find(|held| held.id == entry.id) {
            Some(held) => *held = entry.clone(),
            None => self.open.push(entry.clone()),
        }
    }

    pub(super) fn keep(&mut self, entry: &Entry) -> Result<(), CommitError> {
        self.claim(&entry.id)?;
        entry.write(&self.open_path(&entry.id))?;
        self.hold(entry);
        Ok(())
    }

    pub(super) fn discard(&mut self, id: &str) -> Result<(), CommitError> {
        disk::remove(&self.open_path(id))?;
        self.release(id);
        Ok(())
    }

    /// Takes over the open entries that no running process has, and finishes what a crash left half done.
    /// With `only_owed`, castings in play are left for the app.
    /// Gives the entries that were owed, and are now on the sheets.
    pub fn resume(&mut self, only_owed: bool) -> Vec<Entry> {
        let mut paid = Vec::new();
        self.errors.open.clear();
        self.open_elsewhere = 0;
        for path in scan::files(&self.folder.open_journal(), "json", 1) {
            let id = path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            let in_play = || Entry::read(&path).is_ok_and(|entry| entry.status == Status::InPlay);
            if self.open.iter().any(|held| held.id == id) || (only_owed && in_play()) {
                continue;
            }
            if self.claim(&id) == Err(CommitError::Claimed) {
                self.open_elsewhere += 1;
                continue;
            }
            // Read only once claimed, or its last owner could finish it in between.
            match Entry::read(&path) {
                Ok(entry) if entry.status == Status::InPlay => self.hold(&entry),
                Ok(entry) => {
                    self.hold(&entry);
                    let was_owed = entry.is_owed(&self.party);
                    // If this fails, the entry stays on screen as owed.
                    let settled = self.commit(Change::Settle {
                        entry: Box::new(entry),
                        waive: false,
                    });
                    if was_owed && let Ok(Committed::Entry(entry, _)) = settled {
                        paid.push(*entry);
                    }
                }
                Err(error) => {
                    self.release(&id);
                    if disk::exists(&path) {
                        self.errors.open.push(error);
                    }
                }
            }
        }
        paid
    }

    /// The entries that are unfinished, in this process or any other. It claims and writes nothing.
    pub fn unfinished(&self) -> Vec<(PathBuf, Entry)> {
        let paths = scan::files(&self.folder.open_journal(), "json", 1);
        let read = |path: PathBuf| Entry::read(&path).ok().map(|entry| (path, entry));
        paths.into_iter().filter_map(read).collect()
    }

    /// Those that a crash kept off the sheets.
    pub fn owed(&self) -> Vec<(PathBuf, Entry)> {
        let mut entries = self.unfinished();
        entries.retain(|(_, entry)| entry.is_owed(&self.party));
        entries
    }

    /// Settles an entry for a command, which can't leave it owed: it is on the sheets, or it never happened.
    pub(super) fn record(&mut self, entry: Entry) -> Result<Committed, CommitError> {
        let id = entry.id.clone();
        let refused = match self.settle(entry, false) {
            Ok(entry) => return Ok(entry),
            Err(refused) => refused,
        };
        // Once the sheets have it, only the filing is left, which the next start does.
        let held = self.open.iter().find(|held| held.id == id);
        if let Some(entry) = held
            && self.party.settled.contains(&id)
        {
            return Ok(settled_before(entry.clone()));
        }
        self.discard(&id).ok();
        Err(refused)
    }

    /// Removes the temporary files of writes that a crash cut short. Every writer holds the lock.
    pub fn clear_leftovers(&self) {
        let left = leftovers::under(&self.folder.root);
        if !left.is_empty()
            && let Ok(_lock) = disk::lock(&self.folder.lock())
        {
            for path in left
                .iter()
                .filter(|path| !path.starts_with(self.folder.handouts()))
            {
                disk::remove(path).ok();
            }
        }
    }

    /// With `waive`, those who have left the party are let off.
    pub(super) fn settle(
        &mut self,
        mut entry: Entry,
        waive: bool,
    ) -> Result<Committed, CommitError> {
        let (path, closed) = (self.folder.party(), self.closed_path(&entry.id));
        if disk::exists(&closed) {
            let settled = Entry::read(&closed)?;
            return self.discard(&entry.id).map(|()| settled_before(settled));
        }
        let (text, party) = match document::open::<Party>(&path) {
            Err(error) if entry.status == Status::InPlay && entry.casting().is_some() => {
                self.keep(&Entry {
                    status: Status::Owed,
                    ..entry
                })?;
                return Err(error.into());
            }
            opened => opened?,
        };
        let mut opposite = None;
        if party.settled.contains(&entry.id) {
            // A second try: only the stored entry knows what the first did to the sheets.
            let stored = || Entry::read(&self.open_path(&entry.id)).ok()?.settlement;
            entry.settlement = stored().or(entry.settlement);
            self.party = party;
        } else if entry.status != Status::Settled {
            let mut after = party.clone();
            entry.status = Status::Owed;
            entry.settlement = Some(entry.activity.settle(&mut after, self.context()));
            self.keep(&entry)?;
            let absent = entry.activity.absentees(&party);
            if !absent.is_empty() && !waive {
                return Err(CommitError::Absent(absent));
            }
            self.add_receipt(&mut after, &entry.id);
            if let Err(error) = document::save(&path, &text, &party, &after) {
                // A casting stays owed. Anything else the user will simply do again.
                if entry.casting().is_none() {
                    self.discard(&entry.id)?;
                }
                return Err(error.into());
            }
            self.party = document::open(&path).map_or(after, |(_, read)| read);
            opposite = Some(self.putting_back(entry.unsettled(), party));
        }
        entry.status = Status::Settled;
        self.keep(&entry)?;
        disk::rename(&self.open_path(&entry.id), &closed)?;
        self.release(&entry.id);
        self.note_in_journal(&entry);
        Ok(match opposite {
            Some(opposite) => Committed::Entry(Box::new(entry), opposite),
            None => settled_before(entry),
        })
    }

    /// The change that makes an entry and the party stand as they did. Receipts are kept apart from that.
    fn putting_back(&self, entry: Entry, party: Party) -> Box<Change> {
        let edit = Edit {
            edited: Party {
                settled: self.party.settled.clone(),
                ..party
            },
            base: self.party.clone(),
        };
        Box::new(Change::Refile {
            entry: Box::new(entry),
            edit: Box::new(edit),
            on_clash: OnClash::Ask,
        })
    }

    fn add_receipt(&self, party: &mut Party, id: &str) {
        let recent = party
            .settled
            .split_off(party.settled.len().saturating_sub(RECEIPTS - 1));
        party
            .settled
            .retain(|old| disk::exists(&self.open_path(old)));
        party.settled.extend(recent);
        party.settled.push(id.to_owned());
    }

    /// Takes an entry's own part off the sheets, whatever has happened since.
    pub(super) fn take_back(&mut self, id: &str, force: bool) -> Result<Committed, CommitError> {
        if !disk::exists(&self.closed_path(id)) {
            return Err(CommitError::DoneElsewhere);
        }
        let entry = Entry::read(&self.closed_path(id))?;
        let (text, party) = document::open::<Party>(&self.folder.party())?;
        let overtaken: Vec<_> = entry
            .settlement
            .iter()
            .flat_map(|s| s.overtaken(&party))
            .cloned()
            .collect();
        if !overtaken.is_empty() && !force {
            self.party = party;
            return Err(CommitError::Overtaken(overtaken));
        }
        let mut after = party.clone();
        entry
            .settlement
            .iter()
            .for_each(|own| own.take_back(&mut after, &self.shelf));
        if let Some(casting) = entry.activity.castings().first()
            && let Some(leader) = charge::performer(casting)
        {
            self.load_journal();
            let others = self
                .journal
                .iter()
                .flatten()
                .filter(|other| other.id != id)
                .flat_map(|other| other.activity.castings());
            let is_another = |other: &Casting| {
                other.design.name == casting.design.name
                    && charge::performer(other).as_ref() == Some(&leader)
            };
            if others.into_iter().any(is_another)
                && let Some((now, was)) = after.get_mut(&leader).zip(party.get(&leader))
            {
                now.performed.clone_from(&was.performed);
            }
        }
        self.file(entry.unsettled(), &text, party, after)
    }

    /// Where a value that a settling changed has changed again, only its own part is taken back.
    pub(super) fn refile(
        &mut self,
        entry: Entry,
        edit: &Edit<Party>,
        on_clash: OnClash,
    ) -> Result<Committed, CommitError> {
        let is_filed = disk::exists(&self.closed_path(&entry.id));
        if is_filed == (entry.status == Status::Settled) {
            return Err(CommitError::DoneElsewhere);
        }
        match self.merged(&self.folder.party(), edit, on_clash) {
            Ok((text, party, after)) => self.file(entry, &text, party, after),
            Err(CommitError::Clash(_)) if is_filed => {
                self.take_back(&entry.id, on_clash == OnClash::KeepOurs)
            }
            Err(refused) => Err(refused),
        }
    }

    /// Writes the party and files the entry, as one act. Unsettled, a casting is in play again and anything else is gone.
    fn file(
        &mut self,
        entry: Entry,
        text: &Text,
        party: Party,
        mut after: Party,
    ) -> Result<Committed, CommitError> {
        let (id, path) = (entry.id.clone(), self.folder.party());
        let (open, closed) = (self.open_path(&id), self.closed_path(&id));
        let is_settled = entry.status == Status::Settled;
        let is_in_play = !is_settled && entry.casting().is_some();
        let was = if is_settled {
            entry.unsettled()
        } else {
            Entry::read(&closed)?
        };
        after.settled.retain(|own| *own != id);
        after.settled.extend(is_settled.then(|| id.clone()));
        self.claim(&id)?;
        let writes = [
            (
                &path,
                Some(document::rewritten(&path, text, &party, &after)?),
            ),
            (
                &closed,
                is_settled.then(|| entry.bytes(&closed)).transpose()?,
            ),
            (&open, is_in_play.then(|| entry.bytes(&open)).transpose()?),
        ];
        let filed = self.take_steps(&writes, |_, (path, after)| {
            Ok(Some(FileStep::Write {
                path: path.to_path_buf(),
                before: bytes_at(path)?,
                after: after.clone(),
            }))
        });
        if !disk::exists(&open) {
            self.release(&id);
        }
        filed?;
        if is_in_play {
            self.hold(&entry);
        }
        Ok(Committed::Entry(
            Box::new(entry),
            self.putting_back(was, party),
        ))
    }

    pub(super) fn annotate(&mut self, id: &str, notes: String) -> Result<(), CommitError> {
        if let Some(open) = self.open.iter().find(|entry| entry.id == id) {
            return self.keep(&Entry {
                notes,
                ..open.clone()
            });
        }
        let path = self.closed_path(id);
        let entry = Entry {
            notes,
            ..Entry::read(&path)?
        };
        entry.write(&path)?;
        self.note_in_journal(&entry);
        Ok(())
    }

    fn note_in_journal(&mut self, entry: &Entry) {
        self.caches.journal.forget(&self.closed_path(&entry.id));
        if let Some(journal) = &mut self.journal {
            journal.retain(|old| old.id != entry.id);
            journal.push(Arc::new(entry.clone()));
            sort(journal);
        }
    }

    /// Reads the finished entries, which nothing but the journal's own screen and export needs.
    pub fn load_journal(&mut self) {
        let paths = scan::files(&self.folder.journal(), "json", 1);
        let loaded = self
            .caches
            .journal
            .load(paths, |file| Entry::read(file.path));
        let (mut entries, errors) = sorted_out(loaded);
        sort(&mut entries);
        (self.journal, self.errors.journal) = (Some(entries), errors);
    }
}

fn sort(entries: &mut [Arc<Entry>]) {
    entries.sort_by(|a, b| (a.at, &a.id).cmp(&(b.at, &b.id)));
}

/// An entry that an earlier try put on the sheets, so that only its own part is known.
fn settled_before(entry: Entry) -> Committed {
    let opposite = Change::TakeBack {
        id: entry.id.clone(),
        force: false,
    };
    Committed::Entry(Box::new(entry), Box::new(opposite))
}
