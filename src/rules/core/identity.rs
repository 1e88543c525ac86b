//! What a character, a need or a thread is known by, so that its name is only a label.
//!
//! A file written by hand gives no identity, and then the name serves as one. The workbench writes
//! the identity down before it relies on it, and from then on the name can change.

use std::collections::HashSet;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::name;

/// A lasting identity. It is compared as names are, so a name that an old journal stored is one too.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct Identity(String);

impl Identity {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl PartialEq for Identity {
    fn eq(&self, other: &Self) -> bool {
        name::same(&self.0, &other.0)
    }
}

impl From<&str> for Identity {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Something in party.toml that the journal refers to.
pub trait Identified {
    /// Its name, or a thread's text.
    fn label(&self) -> &str;

    fn written_id(&self) -> Option<&Identity>;

    fn set_written_id(&mut self, id: Option<Identity>);

    fn write_id(&mut self, id: Identity) {
        self.set_written_id(Some(id));
    }

    fn id(&self) -> Identity {
        self.written_id()
            .cloned()
            .unwrap_or_else(|| Identity(name::key(self.label())))
    }

    fn is(&self, id: &Identity) -> bool {
        match self.written_id() {
            Some(own) => own == id,
            None => name::same(self.label(), &id.0),
        }
    }

    /// Writes its identity down, so that it outlasts a change of name. Whether it had to.
    fn pin_id(&mut self) -> bool {
        let was_unwritten = self.written_id().is_none();
        self.write_id(self.id());
        was_unwritten
    }

    /// Takes the identity out of the file again, if the name still gives it.
    fn unpin_id(&mut self) {
        if self.id() == self.label().into() {
            self.set_written_id(None);
        }
    }
}

/// Makes a type with an `id` field [`Identified`], with the given field as its label.
macro_rules! identified {
    ($name:ident, $label:ident) => {
        impl $crate::rules::core::identity::Identified for $name {
            fn label(&self) -> &str {
                &self.$label
            }

            fn written_id(&self) -> Option<&Identity> {
                self.id.as_ref()
            }

            fn set_written_id(&mut self, id: Option<Identity>) {
                self.id = id;
            }
        }
    };
}

/// `wanted`, with a number after it if one of `list` has it already.
pub fn unused<T: Identified>(list: &[T], wanted: &Identity) -> Identity {
    let is_taken = |id: &str| list.iter().any(|own| own.is(&id.into()));
    Identity(name::numbered(&wanted.0, is_taken))
}

/// Gives a new identity to each that would share one. An identity that is written down has first claim,
/// and of two who have it written, the one whose name it was made from.
pub fn tell_apart<T: Identified>(list: &mut [T]) {
    let mut in_order: Vec<&mut T> = list.iter_mut().collect();
    in_order.sort_by_key(|own| (own.written_id().is_none(), own.id() != own.label().into()));
    let (mut taken, mut number) = (HashSet::new(), 1);
    for own in in_order {
        let wanted = own.id();
        while !taken.insert(name::key(&own.id().0)) {
            number += 1;
            own.write_id(Identity(format!("{wanted} {number}")));
        }
    }
}

/// Puts an identity in a list, or takes it out.
pub fn set_listed(list: &mut Vec<Identity>, id: Identity, listed: bool) {
    list.retain(|own| *own != id);
    if listed {
        list.push(id);
    }
}
