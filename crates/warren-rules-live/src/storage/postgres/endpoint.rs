//! Splits the URL's hosts, since each has a port and a default for TLS of its own.

use std::net::IpAddr;

use tokio_postgres::Config;
use tokio_postgres::config::{Host, TargetSessionAttrs};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::Fault;

/// How to reach one host.
pub(super) struct Endpoint {
    pub(super) config: Config,
    pub(super) tls: MakeRustlsConnect,
}

/// One `Config` for each host, and at least one. `port=` parameters gave the last `port_parameters`
/// of the ports.
pub(super) fn split(all: &Config, port_parameters: usize) -> Result<Vec<Config>, Fault> {
    let names = all.get_hosts().len();
    let addresses = all.get_hostaddrs().len();
    let count = names.max(addresses);
    if count == 0 {
        return Err(Fault::invalid_url(
            "name a host, or a socket's folder with host=FOLDER",
        ));
    }
    if names != addresses && names > 0 && addresses > 0 {
        return Err(Fault::invalid_url("give one hostaddr for each host"));
    }
    let mut ports = all.get_ports();
    // The driver gives a port to each host before the path. For libpq, `port=` replaces those.
    if ports.len() > count {
        ports = &ports[ports.len().saturating_sub(port_parameters)..];
    }
    if ports.len() > 1 && ports.len() != count {
        return Err(Fault::invalid_url(
            "give one port for all hosts, or one for each",
        ));
    }
    let one = |index| {
        let mut config = without_hosts(all);
        set_host(
            &mut config,
            all.get_hosts().get(index),
            all.get_hostaddrs().get(index),
        );
        if let Some(&port) = ports.get(index).or(ports.first()) {
            config.port(port);
        }
        if count > 1 {
            config.target_session_attrs(TargetSessionAttrs::ReadWrite);
        }
        config
    };
    Ok((0..count).map(one).collect())
}

/// Whether the connection to the one host of `config` stays on this machine. No name is looked up,
/// since whoever can forge the answer must not be able to turn the check of certificates off.
pub(super) fn is_local(config: &Config) -> bool {
    let is_loopback = |address: IpAddr| address.to_canonical().is_loopback();
    // With an address, the name serves only to check the certificate.
    if let Some(&address) = config.get_hostaddrs().first() {
        return is_loopback(address);
    }
    config.get_hosts().iter().all(|host| match host {
        Host::Tcp(name) => {
            name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(is_loopback)
        }
        #[cfg(unix)]
        Host::Unix(_) => true,
    })
}

fn set_host(config: &mut Config, host: Option<&Host>, address: Option<&IpAddr>) {
    match (host, address) {
        (Some(Host::Tcp(name)), _) if !name.is_empty() => config.host(name),
        // The driver starts no TLS without a name, and a certificate can be for an address.
        (_, Some(address)) => config.host(address.to_string()),
        #[cfg(unix)]
        (Some(Host::Unix(folder)), None) => config.host_path(folder),
        _ => config.host(""),
    };
    if let Some(&address) = address {
        config.hostaddr(address);
    }
}

/// A `Config` cannot give up a host or a port, so all else is copied to a new one.
fn without_hosts(all: &Config) -> Config {
    let mut copy = Config::new();
    all.get_user().map(|user| copy.user(user));
    all.get_password().map(|password| copy.password(password));
    all.get_dbname().map(|name| copy.dbname(name));
    all.get_options().map(|options| copy.options(options));
    all.get_application_name()
        .map(|name| copy.application_name(name));
    all.get_connect_timeout()
        .map(|&time| copy.connect_timeout(time));
    all.get_tcp_user_timeout()
        .map(|&time| copy.tcp_user_timeout(time));
    all.get_keepalives_interval()
        .map(|time| copy.keepalives_interval(time));
    all.get_keepalives_retries()
        .map(|count| copy.keepalives_retries(count));
    copy.keepalives(all.get_keepalives())
        .keepalives_idle(all.get_keepalives_idle())
        .ssl_negotiation(all.get_ssl_negotiation())
        .channel_binding(all.get_channel_binding())
        .load_balance_hosts(all.get_load_balance_hosts())
        .target_session_attrs(all.get_target_session_attrs());
    copy
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// Nothing here connects.
    #[test]
    fn only_loopback_and_sockets_are_local() {
        let cases: &[(&str, &[bool])] = &[
            ("localhost,LocalHost:1,127.0.0.1,127.8.9.1", &[true; 4]),
            ("[::1],[0:0:0:0:0:0:0:1]:1,[::ffff:127.0.0.1]", &[true; 3]),
            ("%2Frun%2Fpostgresql", &[true]),
            ("/db?host=/run/postgresql&host=db.invalid", &[true, false]),
            ("db.invalid,localhost,192.0.2.1", &[false, true, false]),
            (
                "localhost.invalid,127.0.0.1.invalid,a.localhost",
                &[false; 3],
            ),
            ("[2001:db8::1],[::ffff:192.0.2.1],[::],0.0.0.0", &[false; 4]),
            ("localhost/db?hostaddr=192.0.2.1", &[false]),
            ("%2Frun/db?hostaddr=192.0.2.1", &[false]),
            ("db.invalid/db?hostaddr=127.0.0.1", &[true]),
            ("/db?hostaddr=::1,192.0.2.1", &[true, false]),
        ];
        for (hosts, expected) in cases {
            let all = format!("postgres://{hosts}").parse().unwrap();
            let Ok(each) = split(&all, 0) else {
                panic!("{hosts}");
            };
            let found: Vec<_> = each.iter().map(is_local).collect();
            assert_eq!(found, *expected, "{hosts}");
        }
    }
}
