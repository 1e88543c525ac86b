//! The four systems, and the words that each goes by.

words! {
    #[derive(Default)]
    System { #[default] Ritual = "ritual", Mundane = "mundane", Weaving = "weaving", Channeled = "channeled" }
}

/// A mundane work has no word of magic, and a channeled ritual has assistants.
pub struct Terms {
    pub noun: &'static str,
    pub spell: &'static str,
    pub cast: &'static str,
    pub casting: &'static str,
    pub circle: &'static str,
    pub helper: &'static str,
    pub failure: &'static str,
}

const RITUAL: Terms = Terms {
    noun: "ritual",
    spell: "spell",
    cast: "cast",
    casting: "casting",
    circle: "circle",
    helper: "helper",
    failure: "backlash",
};

impl System {
    pub fn terms(self) -> &'static Terms {
        match self {
            Self::Ritual => &RITUAL,
            Self::Weaving => &Terms { noun: "weaving", cast: "weave", casting: "weaving", ..RITUAL },
            Self::Channeled => {
                &Terms { noun: "channeled ritual", helper: "assistant", failure: "loss", ..RITUAL }
            }
            Self::Mundane => &Terms {
                noun: "mundane work",
                spell: "feat",
                cast: "work",
                casting: "work",
                circle: "crew",
                helper: "helper",
                failure: "mishap",
            },
        }
    }

    /// Whether the design lists its own skills. A weaving uses the thaumaturge's.
    pub fn lists_skills(self) -> bool {
        matches!(self, Self::Ritual | Self::Mundane)
    }

    pub fn is_magic(self) -> bool {
        self != Self::Mundane
    }
}
