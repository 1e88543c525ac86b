//! Settings and unsaved designs, which are kept outside the library.

use ritual_workbench::library::desk::{Desk, Settings};

use super::*;

fn desk(sandbox: &Sandbox) -> Desk {
    Desk::new(&sandbox.state(), &sandbox.library())
}

#[test]
fn each_copy_keeps_its_own_draft_for_the_next_start() {
    let sandbox = Sandbox::new();
    let (mut first, mut second) = (desk(&sandbox), desk(&sandbox));
    first.store_draft(Some(&1)).unwrap();
    assert_eq!(second.draft::<i32>(), None);
    second.store_draft(Some(&2)).unwrap();
    drop((first, second));

    let mut next = desk(&sandbox);
    assert_eq!(next.draft(), Some(1));
    next.store_draft::<i32>(None).unwrap();
    drop(next);
    assert_eq!(desk(&sandbox).draft(), Some(2));
    assert!(!sandbox.library().exists());
}

#[test]
fn a_second_copy_does_not_turn_secret_mode_off() {
    let (sandbox, base) = (Sandbox::new(), Settings::default());
    desk(&sandbox).store_settings(&base, &Settings { secret: true, ..base.clone() }).unwrap();
    desk(&sandbox).store_settings(&base, &Settings { bonus: Some(9), ..base.clone() }).unwrap();
    assert_eq!(desk(&sandbox).settings(), Settings { secret: true, bonus: Some(9), ..base });
}
