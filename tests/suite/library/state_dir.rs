//! Settings and unsaved designs, which are kept outside the library.

use ritual_workbench::library::drafts::{CircleSetup, Draft, WorkingCopy};
use ritual_workbench::library::state_dir::{Settings, StateDir};

use super::*;

fn state_dir(sandbox: &Sandbox) -> StateDir {
    StateDir::new(&sandbox.state(), &sandbox.library())
}

#[test]
fn each_copy_keeps_its_own_draft_for_the_next_start() {
    let draft = |name: &str| {
        let design = Design {
            name: name.into(),
            ..Design::default()
        };
        let copy = WorkingCopy {
            design,
            setup: CircleSetup::default(),
        };
        vec![Draft {
            source: DesignSource::New,
            base: Design::default(),
            copy,
        }]
    };
    let sandbox = Sandbox::new();
    let (mut first, mut second) = (state_dir(&sandbox), state_dir(&sandbox));
    first.store_drafts(&draft("One")).unwrap();
    assert_eq!(second.drafts(), []);
    second.store_drafts(&draft("Two")).unwrap();
    drop((first, second));
    let mut next = state_dir(&sandbox);
    assert_eq!(next.drafts(), draft("One"));
    next.store_drafts(&[]).unwrap();
    drop(next);
    assert_eq!(state_dir(&sandbox).drafts(), draft("Two"));
    assert!(!sandbox.library().exists());
}

#[test]
fn a_second_copy_does_not_turn_secret_mode_off() {
    let (sandbox, base) = (Sandbox::new(), Settings::default());
    state_dir(&sandbox)
        .store_settings(
            &base,
            &Settings {
                secret: true,
                ..base.clone()
            },
        )
        .unwrap();
    state_dir(&sandbox)
        .store_settings(
            &base,
            &Settings {
                bonus: Some(9),
                ..base.clone()
            },
        )
        .unwrap();
    assert_eq!(
        state_dir(&sandbox).settings(),
        Settings {
            secret: true,
            bonus: Some(9),
            ..base
        }
    );
}
