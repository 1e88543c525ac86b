//! A design that is open and not yet saved, and how it is kept between runs.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::DesignSource;
use super::journal::stored::plan::StoredLineup;
use super::journal::stored::{Stored, record};
use crate::rules::casting::Progress;
use crate::rules::core::time::Moment;
use crate::rules::design::Design;
use crate::rules::party::lineup::Lineup;

/// What is chosen for one casting, and is no part of the ritual.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CircleSetup {
    pub lineup: Lineup,
    pub with_npcs: bool,
    /// The workbench chose the leader, and so chooses again when the skills change.
    pub leader_follows_skills: bool,
    /// When a casting on the clock began.
    pub on_clock: Option<Moment>,
}

impl CircleSetup {
    /// The circle of a casting as it now stands.
    pub fn of(progress: &Progress) -> Self {
        Self {
            lineup: progress.plan.lineup.clone(),
            on_clock: Some(progress.began),
            ..Self::default()
        }
    }
}

/// What the Design and Circle screens edit.
#[derive(Clone, Debug, PartialEq)]
pub struct WorkingCopy {
    pub design: Design,
    pub setup: CircleSetup,
}

/// An open design, and where it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub source: DesignSource,
    /// As it was loaded. For a new design, as it was before any work went into it.
    pub base: Design,
    pub copy: WorkingCopy,
}

record! {
    StoredDraft for Draft {
        home from source: StoredSource,
        base: Design,
        sketch from copy: StoredCopy,
    }
}

record! {
    StoredCopy for WorkingCopy {
        design: Design,
        muster from setup: StoredSetup,
    }
}

record! {
    #[derive(Default)]
    #[serde(default)]
    StoredSetup for CircleSetup {
        lineup: StoredLineup,
        with_npcs: bool,
        leader_follows_skills: bool,
        on_clock: Option<Moment>,
    }
}

#[derive(Serialize, Deserialize)]
enum StoredSource {
    New,
    Starter,
    File(PathBuf),
}

impl Stored for StoredSource {
    type Live = DesignSource;

    fn of(live: &DesignSource) -> Self {
        match live {
            DesignSource::New => Self::New,
            DesignSource::Starter => Self::Starter,
            DesignSource::File(path) => Self::File(path.clone()),
        }
    }

    fn live(self) -> DesignSource {
        match self {
            Self::New => DesignSource::New,
            Self::Starter => DesignSource::Starter,
            Self::File(path) => DesignSource::File(path),
        }
    }
}
