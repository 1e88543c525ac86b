//! The players' page. It follows the library's files as `ritual watch` does, on threads of its own, so no
//! viewer can hold up the GM. All of the crate's async code is in this folder.

mod routes;

use std::io;
use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::thread::JoinHandle;

use tokio::sync::{oneshot, watch};

use crate::library::fs::watch::{self as changes, Watcher};
use crate::library::state_dir::StateDir;
use crate::library::table::Table;
use crate::library::{FileError, Folder};
use crate::report::players::view::PlayersView;

/// It stays the same, so that the players' bookmarks work next week.
pub const USUAL_PORT: u16 = 7373;

/// Who can reach the page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Network {
    ThisComputer,
    Local,
}

/// Where the page listens. Port 0 is any that is free.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listening {
    pub network: Network,
    pub port: u16,
}

/// Where a page that is being served can be found.
#[derive(Clone, Debug, PartialEq)]
pub struct PageAddress {
    pub url: String,
    pub listening: Listening,
}

/// Why the page can't be served.
#[derive(Debug, thiserror::Error)]
pub enum PageError {
    #[error("Port {0} is taken by another program, or by another copy of this one.")]
    PortTaken(u16),
    #[error("This computer is on no local network.")]
    NoNetwork,
    #[error("The players' page can't be served: {0}.")]
    System(#[from] io::Error),
    #[error(transparent)]
    Secret(#[from] FileError),
}

/// The page, which is served until this is dropped.
pub struct PageServer {
    pub address: PageAddress,
    onlooker: Arc<Onlooker>,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

/// Reads the table, and hands the viewers what the players may see of it.
struct Onlooker {
    folder: Folder,
    state: StateDir,
    json: watch::Sender<String>,
}

impl Onlooker {
    fn look(&self) {
        self.json.send_if_modified(|old| {
            // While a file doesn't read, the last view stays: its error is for the GM.
            let Ok(table) = Table::read(&self.state.campaign_in_play(&self.folder)) else {
                return false;
            };
            let new = as_json(&PlayersView::of(&table));
            std::mem::replace(old, new) != *old
        });
    }
}

fn as_json(view: &PlayersView) -> String {
    serde_json::to_string(view).unwrap_or_default()
}

/// This computer's address on the local network. A home network's is preferred to a tunnel's or a container's.
fn local_address() -> Result<Ipv4Addr, PageError> {
    let mut addresses = Vec::new();
    for interface in if_addrs::get_if_addrs()? {
        if let IpAddr::V4(address) = interface.ip()
            && interface.is_oper_up()
            && !address.is_loopback()
            && !address.is_link_local()
        {
            addresses.push(address);
        }
    }
    let rank = |address: &Ipv4Addr| match address.octets() {
        [192, 168, ..] => 0,
        [10, ..] => 1,
        _ => 2,
    };
    addresses
        .into_iter()
        .min_by_key(rank)
        .ok_or(PageError::NoNetwork)
}

/// Starts to serve the page. `state` is the place where settings are kept.
pub fn serve(
    folder: Folder,
    state: &Path,
    Listening { network, port }: Listening,
) -> Result<PageServer, PageError> {
    let state = StateDir::new(state, &folder.root);
    let secret = state.page_secret()?;
    let (bound, shown) = match network {
        Network::ThisComputer => (Ipv4Addr::LOCALHOST, Ipv4Addr::LOCALHOST),
        Network::Local => (Ipv4Addr::UNSPECIFIED, local_address()?),
    };
    let listener = TcpListener::bind((bound, port)).map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => PageError::PortTaken(port),
        _ => error.into(),
    })?;
    listener.set_nonblocking(true)?;
    let port = listener.local_addr()?.port();

    let (json, views) = watch::channel(as_json(&PlayersView::default()));
    let onlooker = Arc::new(Onlooker {
        folder: folder.clone(),
        state,
        json,
    });
    onlooker.look();
    let watcher = Arc::downgrade(&onlooker);
    changes::watch(folder.root, Watcher::Onlooker, move || {
        watcher.upgrade().map(|onlooker| onlooker.look()).is_some()
    });

    let address = PageAddress {
        url: format!("http://{shown}:{port}/{secret}/"),
        listening: Listening { network, port },
    };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let listener = {
        let _inside = runtime.enter();
        tokio::net::TcpListener::from_std(listener)?
    };
    let (stop, stopped) = oneshot::channel();
    let thread = std::thread::spawn(move || {
        runtime.block_on(async {
tokio::select! { () = routes::answer(listener, &secret, views) => {}, _ = stopped => {} } })
    });
    Ok(PageServer {
        address,
        onlooker,
        running: Some((stop, thread)),
    })
}

impl PageServer {
    /// For a change that no file of the library shows.
    pub fn look_again(&self) {
        self.onlooker.look();
    }
}

impl Drop for PageServer {
    /// Waits until the port is free, so that it can be served again at once.
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            thread.join().ok();
        }
    }
}
