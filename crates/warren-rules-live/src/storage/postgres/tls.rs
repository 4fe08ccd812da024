//! Which servers' certificates are taken.

use std::sync::Arc;

use rustls::ClientConfig;
use rustls::crypto::{self, CryptoProvider};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use tokio_postgres_rustls::MakeRustlsConnect;

use super::Fault;
use super::verifier::{Roots, Verifier};
use crate::error::ErrorKind;

pub(super) enum Trust<'a> {
    /// Encrypts only. A stock server has a certificate that it signed itself.
    Anyone,
    /// One that a root in this file signed, for any host.
    SignedBy(&'a str),
    /// One for the URL's host, which a root in this file signed, or else one of the system's.
    Named(Option<&'a str>),
}

pub(super) fn connector(trust: Trust<'_>) -> Result<MakeRustlsConnect, Fault> {
    let provider = provider();
    let algorithms = provider.signature_verification_algorithms;
    let builder = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .map_err(|cause| Fault::new(ErrorKind::Storage, format!("cannot use TLS: {cause}")))?;
    let verifier = Verifier {
        roots: match trust {
            Trust::Anyone => None,
            Trust::SignedBy(file) => Some(roots(Some(file))?),
            Trust::Named(file) => Some(roots(file)?),
        },
        checks_name: matches!(trust, Trust::Named(_)),
        algorithms,
    };
    let builder = (builder.dangerous()).with_custom_certificate_verifier(Arc::new(verifier));
    let mut config = builder.with_no_client_auth();
    // A server needs it for `sslnegotiation=direct`.
    config.alpn_protocols = vec![b"postgresql".to_vec()];
    Ok(MakeRustlsConnect::new(config))
}

/// rustls deprecates ring, which has no post-quantum key exchange, but it is by far the lighter
/// build. A host that wants another provider installs it as the process's default.
#[allow(deprecated)]
fn provider() -> Arc<CryptoProvider> {
    let installed = CryptoProvider::get_default().cloned();
    installed.unwrap_or_else(|| Arc::new(crypto::ring::default_provider()))
}

fn roots(file: Option<&str>) -> Result<Roots, Fault> {
    let unusable = |cause: &dyn std::fmt::Display| {
        let source = file.unwrap_or("the system's store");
        let cause = format!("cannot take root certificates from {source}: {cause}");
        Fault::new(ErrorKind::Storage, cause)
    };
    let certificates = match file {
        Some(file) => CertificateDer::pem_file_iter(file).and_then(Iterator::collect),
        None => Ok(rustls_native_certs::load_native_certs().certs),
    };
    let roots = Roots::new(certificates.map_err(|cause| unusable(&cause))?);
    roots.ok_or_else(|| unusable(&"it has none in PEM form"))
}
