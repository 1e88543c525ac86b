//! Asks what a handout is to hold, and writes it.

use ratatui::layout::Rect;

use crate::report::players::Audience;
use crate::report::ritual::handout::{Format, Handout};
use crate::rules::design::context::Rituals;
use crate::rules::design::ritual::Ritual;
use crate::tui::keys::{self, CONFIRM, DIALOG, Keymap};
use crate::tui::state::context::Context;
use crate::tui::state::effect::Effect;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::widgets::form::Form;
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::rows::Rows;
use crate::tui::widgets::surface::Surface;

#[derive(Clone, PartialEq)]
enum Which {
    Named(Vec<String>),
    Own,
    KnownBy(String),
}

#[derive(Clone, PartialEq)]
struct HandoutRequest {
    which: Which,
    format: Written,
    audience: Audience,
    title: String,
}

/// What is written.
#[derive(Clone, Copy, PartialEq)]
enum Written {
    Document(Format),
    Vault,
    Set,
}

/// Which rituals a handout holds, in what form and for whom.
pub struct HandoutForm {
    form: Form,
    on_offer: Vec<(Which, String)>,
    request: HandoutRequest,
}

impl HandoutForm {
    pub fn new(
        cx: &Context,
        highlighted: Option<String>,
        marked: &[String],
        listed: Vec<String>,
    ) -> Self {
        let mut on_offer = Vec::new();
        if !marked.is_empty() {
            on_offer.push((
                Which::Named(marked.to_vec()),
                format!("the {} marked", marked.len()),
            ));
        }
        on_offer.extend(highlighted.map(|name| (Which::Named(vec![name.clone()]), name)));
        if (2..cx.shelf.items().len()).contains(&listed.len()) {
            let label = format!("the {} that the search found", listed.len());
            on_offer.push((Which::Named(listed), label));
        }
        on_offer.push((Which::Own, "all your own".into()));
        on_offer.extend(cx.party.characters.iter().map(|c| {
            (
                Which::KnownBy(c.name.clone()),
                format!("known by {}", c.name),
            )
        }));
        let which = on_offer.first().map_or(Which::Own, |first| first.0.clone());
        let request = HandoutRequest {
            which,
            format: Written::Document(Format::Html),
            title: String::new(),
            audience: Audience::Players { with_dc: false },
        };
        Self {
            form: Form::default(),
            on_offer,
            request,
        }
    }

    fn rows(&self) -> Rows<'static, HandoutRequest> {
        let (mut rows, request) = (Rows::of(&self.request), &self.request);
        rows.one_of(
            "Which",
            &request.which,
            self.on_offer.clone(),
            |r, which| r.which = which,
        )
        .help("Space in the library marks several.");
        let formats = vec![
            (Written::Document(Format::Html), "a page to print".into()),
            (Written::Document(Format::Markdown), "Markdown".into()),
            (Written::Vault, "notes for Obsidian".into()),
            (Written::Set, "a set of files, for a friend".into()),
        ];
        rows.one_of("As", &request.format, formats, |r, format| {
            r.format = format
        })
        .help("It is written in the library's handouts folder.");
        if request.format == Written::Set {
            rows.text("Title", |request| &mut request.title)
                .help("Space to type one. It names the folder that your friend will import.");
            return rows;
        }
        let audiences = vec![
            (Audience::Players { with_dc: false }, "players".into()),
            (
                Audience::Players { with_dc: true },
                "players, with DCs".into(),
            ),
            (Audience::Gm, "the GM".into()),
        ];
        rows.one_of("For", &request.audience, audiences, |r, audience| {
            r.audience = audience
        })
        .help("Players get no GM notes and no backlash outcomes.");
        if request.format != Written::Vault {
            rows.text("Title", |request| &mut request.title)
                .help("Space to type one. It goes on the grimoire's cover.");
        }
        rows
    }
}

impl Pane for HandoutForm {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        keys::for_form(&self.form, &[&CONFIRM], &[&DIALOG])
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        self.form.availability_in_short_form(action, "write it")
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        if let Some(flow) = self.form.fill_in(intent, &self.rows(), &mut self.request) {
            return flow;
        }
        let (
            HandoutRequest {
                which,
                format,
                audience,
                title,
            },
            shelf,
        ) = (self.request.clone(), cx.shelf);
        let owner = if let Which::KnownBy(name) = &which {
            cx.party.named(name)
        } else {
            None
        };
        let all = shelf.items().iter();
        let rituals: Vec<&Ritual> = match &which {
            Which::Named(names) => names.iter().filter_map(|name| shelf.named(name)).collect(),
            Which::Own => all
                .filter(|item| item.path.is_some())
                .map(|item| &item.ritual)
                .collect(),
            Which::KnownBy(_) => all
                .map(|item| &item.ritual)
                .filter(|r| owner.is_some_and(|c| c.knows(r, cx.rules())))
                .collect(),
        };
        if rituals.is_empty() {
            return Reply::Stay(Effect::complain("There are none of those."));
        }
        let names = || {
            rituals
                .iter()
                .map(|ritual| ritual.name().to_owned())
                .collect()
        };
        let format = match format {
            Written::Document(format) => format,
            Written::Vault => {
                return Reply::Close(Effect::ExportVault {
                    rituals: names(),
                    audience,
                });
            }
            Written::Set => {
                return Reply::Close(Effect::ExportSet {
                    name: if title.is_empty() {
                        "set".into()
                    } else {
                        title
                    },
                    rituals: names(),
                });
            }
        };
        let handout = Handout {
            title: Some(title.as_str()).filter(|title| !title.is_empty()),
            rituals,
            owner: owner.map(|owner| owner.name.as_str()),
            format,
            audience,
        };
        let export = Effect::Export {
            name: handout.title()
                + if handout.audience.is_gm() {
                    ""
                } else {
                    " players"
                },
            ending: format.ending(),
            text: handout.text(cx.rules()),
        };
        Reply::Close(export)
    }

    fn view(&self, _: &Context, surface: &mut Surface, area: Rect) {
        self.form.view_short(surface, area, "Handout", &self.rows());
    }
}
