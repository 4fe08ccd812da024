//! Checks a server's certificate. Unlike rustls, and like psql, it takes those that the usual
//! `openssl` recipes make: of version 1, marked as a CA's, or with the host only as common name.

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use x509_cert::der::oid::db::rfc4519::COMMON_NAME;
use x509_cert::der::{Decode, Encode};
use x509_cert::ext::pkix::SubjectAltName;
use x509_cert::{Certificate, TbsCertificate};

#[derive(Debug)]
pub(super) struct Roots {
    anchors: RootCertStore,
    /// A server that shows one of these needs nobody's signature.
    certificates: Vec<CertificateDer<'static>>,
}

impl Roots {
    /// `None` if there is no usable one.
    pub(super) fn new(certificates: Vec<CertificateDer<'static>>) -> Option<Self> {
        let mut anchors = RootCertStore::empty();
        anchors.add_parsable_certificates(certificates.iter().cloned());
        (!anchors.is_empty()).then_some(Self {
            anchors,
            certificates,
        })
    }
}

/// The handshake's signatures are checked in any case, since SCRAM's channel binding rests on them.
#[derive(Debug)]
pub(super) struct Verifier {
    /// With none, any certificate is taken.
    pub(super) roots: Option<Roots>,
    pub(super) checks_name: bool,
    pub(super) algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        host: &ServerName<'_>,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        match &self.roots {
            Some(roots) if roots.certificates.contains(certificate) => {
                check_dates(certificate, now)?
            }
            Some(Roots { anchors, .. }) => {
                let (parsed, all) = (
                    ParsedCertificate::try_from(certificate)?,
                    self.algorithms.all,
                );
                verify_server_cert_signed_by_trust_anchor(&parsed, anchors, chain, now, all)?;
            }
            None => {}
        }
        if self.checks_name {
            check_name(certificate, host)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        if ParsedCertificate::try_from(certificate).is_ok() {
            return crypto::verify_tls12_signature(message, certificate, signed, &self.algorithms);
        }
        // For TLS 1.2, rustls has no call that takes the key alone.
        let key = fields(certificate)?.subject_public_key_info;
        let (kind, bits) = (encoded(&key.algorithm)?, key.subject_public_key.raw_bytes());
        let schemes = self.algorithms.mapping.iter();
        let is_valid = (schemes.filter(|(scheme, _)| *scheme == signed.scheme))
            .flat_map(|(_, algorithms)| *algorithms)
            .filter(|it| kind.ends_with(&it.public_key_alg_id()))
            .any(|it| {
                it.verify_signature(bits, message, signed.signature())
                    .is_ok()
            });
        let verdict = is_valid.then(HandshakeSignatureValid::assertion);
        verdict.ok_or(CertificateError::BadSignature.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let key = match ParsedCertificate::try_from(certificate) {
            Ok(parsed) => parsed.subject_public_key_info(),
            Err(_) => encoded(&fields(certificate)?.subject_public_key_info)?.into(),
        };
        crypto::verify_tls13_signature_with_raw_key(message, &key, signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

fn check_dates(certificate: &CertificateDer<'_>, now: UnixTime) -> Result<(), Error> {
    let validity = fields(certificate)?.validity;
    let [from, until] = [validity.not_before, validity.not_after].map(|it| it.to_unix_duration());
    match now.as_secs() {
        now if now < from.as_secs() => Err(CertificateError::NotValidYet.into()),
        now if now > until.as_secs() => Err(CertificateError::Expired.into()),
        _ => Ok(()),
    }
}

/// The common name counts only in a certificate that has no alternative names.
fn check_name(certificate: &CertificateDer<'_>, host: &ServerName<'_>) -> Result<(), Error> {
    let fields = fields(certificate).ok();
    let Some(fields) = fields.filter(|it| matches!(it.get::<SubjectAltName>(), Ok(None))) else {
        return verify_server_name(&ParsedCertificate::try_from(certificate)?, host);
    };
    let mut attributes = fields.subject.0.iter().flat_map(|part| part.0.iter());
    let name = attributes.find(|it| it.oid == COMMON_NAME);
    match name.is_some_and(|it| {
        it.value
            .value()
            .eq_ignore_ascii_case(host.to_str().as_bytes())
    }) {
        true => Ok(()),
        false => Err(CertificateError::NotValidForName.into()),
    }
}

fn fields(certificate: &CertificateDer<'_>) -> Result<TbsCertificate, CertificateError> {
    let parsed = Certificate::from_der(certificate).map_err(|_| CertificateError::BadEncoding)?;
    Ok(parsed.tbs_certificate)
}

fn encoded(part: &impl Encode) -> Result<Vec<u8>, CertificateError> {
    part.to_der().map_err(|_| CertificateError::BadEncoding)
}
