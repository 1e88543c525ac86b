//! The kinds of thing that a spell is good for. They are the workbench's own, and needs are met by them.

words! {
    /// What a ritual is good for, whichever spell it is made of.
    EffectKind {
        Healing = "healing",
        Cure = "cure",
        Antidote = "antidote",
        Uncursing = "uncursing",
        Raising = "raising",
        Finding = "finding",
        Answer = "answer",
        Message = "message",
        Ward = "ward",
        Banishing = "banishing",
        Passage = "passage",
        Weather = "weather",
        Provision = "provision",
        Building = "building",
        Hiding = "hiding",
        Swaying = "swaying",
        Smiting = "smiting",
    }
}

impl EffectKind {
    /// As in "It takes a cure".
    pub fn wanted(self) -> &'static str {
        match self {
            Self::Healing => "a healing of wounds",
            Self::Cure => "a cure for sickness",
            Self::Antidote => "an antidote",
            Self::Uncursing => "the lifting of a curse",
            Self::Raising => "a raising of the dead",
            Self::Finding => "a finding",
            Self::Answer => "an answer to a question",
            Self::Message => "a message sent far",
            Self::Ward => "a ward",
            Self::Banishing => "a banishing",
            Self::Passage => "a passage",
            Self::Weather => "a change of weather",
            Self::Provision => "food, drink or shelter",
            Self::Building => "a making or mending",
            Self::Hiding => "a way to hide",
            Self::Swaying => "the swaying of a mind",
            Self::Smiting => "a smiting",
        }
    }
}
