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
    /// This computer's addresses, the likeliest first, each with its network's name.
    pub hosts: Vec<(Ipv4Addr, String)>,
    pub secret: String,
    pub listening: Listening,
}

impl PageAddress {
    pub fn url(&self, host: usize) -> String {
        let host = self
            .hosts
            .get(host)
            .map_or(Ipv4Addr::LOCALHOST, |own| own.0);
        format!("http://{host}:{}/{}/", self.listening.port, self.secret)
    }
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

/// This computer's addresses. A real network's come before a virtual machine's, a container's or a tunnel's.
fn local_addresses() -> Result<Vec<(Ipv4Addr, String)>, PageError> {
    let mut addresses = Vec::new();
    for interface in if_addrs::get_if_addrs()? {
        if let IpAddr::V4(address) = interface.ip()
            && interface.is_oper_up()
            && !address.is_loopback()
            && !address.is_link_local()
        {
            addresses.push((address, interface.name));
        }
    }
    addresses.sort_by_key(rank);
    if addresses.is_empty() {
        Err(PageError::NoNetwork)
    } else {
        Ok(addresses)
    }
}

fn rank((address, name): &(Ipv4Addr, String)) -> (bool, bool, bool) {
    const VIRTUAL: &str = "vbox virtual vmnet vmware veth virbr docker br- bridge tun tap wg wireguard vpn ppp tailscale zt zerotier";
    let (name, octets) = (name.to_lowercase(), address.octets());
    // Windows gives VirtualBox's network a plain name, but this is its usual address.
    let is_virtual =
        VIRTUAL.split(' ').any(|word| name.contains(word)) || octets[..3] == [192, 168, 56];
    (is_virtual, !address.is_private(), octets[0] != 192)
}

/// Starts to serve the page. `state` is the place where settings are kept.
pub fn serve(
    folder: Folder,
    state: &Path,
    Listening { network, port }: Listening,
) -> Result<PageServer, PageError> {
    let state = StateDir::new(state, &folder.root);
    let secret = state.page_secret()?;
    let (bound, hosts) = match network {
        Network::ThisComputer => (Ipv4Addr::LOCALHOST, Vec::new()),
        Network::Local => (Ipv4Addr::UNSPECIFIED, local_addresses()?),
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
        hosts,
        secret,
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
    let keeper = onlooker.clone();
    let is_the_secret =
        Arc::new(move |asked: &str| keeper.state.page_secret().is_ok_and(|own| own == asked));
    let thread = std::thread::spawn(move || {
        runtime.block_on(async {
tokio::select! { () = routes::answer(listener, routes::Page { is_the_secret, views }) => {}, _ = stopped => {} } })
    });
    Ok(PageServer {
        address,
        onlooker,
        running: Some((stop, thread)),
    })
}

impl PageServer {
    /// Every server of this library's page then refuses the old address.
    pub fn renew(&mut self) -> Result<(), PageError> {
        self.address.secret = self.onlooker.state.renew_page_secret()?;
        self.onlooker.json.send_modify(|_| {});
        Ok(())
    }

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

#[cfg(test)]
mod tests {
    #[test]
    fn a_real_network_comes_before_a_virtual_one() {
        let mut addresses = [
            ("192.168.56.1", "Ethernet 2"),
            ("192.168.7.2", "utun3"),
            ("10.0.0.9", "wlan0"),
        ]
        .map(|(address, name)| (address.parse().unwrap(), name.to_owned()));
        addresses.sort_by_key(super::rank);
        assert_eq!(addresses[0].1, "wlan0");
    }
}
