//! Puts the driver's errors in words. None quotes the URL, not even its host, which is part of the
//! password where that was not escaped.

use std::error::Error as _;
use std::{fmt, io};

use deadpool_postgres::PoolError;
use rustls::pki_types::InvalidDnsNameError;
use tokio_postgres::error::{DbError, SqlState};

use crate::error::{Error, ErrorKind};

/// PgBouncer has one code for all its errors. Those with these words will not pass by themselves.
const POOLER_REFUSALS: [&str; 9] = [
    "authentication",
    "password",
    "no such",
    "does not exist",
    "permission denied",
    "not allowed",
    "login rejected",
    "SSL required",
    "unsupported",
];

/// It keeps the driver out of `Error`'s `From` impls.
pub(super) struct Fault(Error);

impl Fault {
    pub(super) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self(Error::new(kind, cause))
    }

    pub(super) fn invalid_url(cause: &str) -> Self {
        Self::new(ErrorKind::Storage, format!("invalid URL: {cause}"))
    }

    pub(super) fn timed_out() -> Self {
        Self::unavailable("no answer within 10 seconds")
    }

    pub(super) fn damaged(cause: impl fmt::Display) -> Self {
        let cause = format!("the tables are damaged ({cause}): restore a backup");
        Self::new(ErrorKind::DamagedFile, cause)
    }

    /// A server that fell silent may have committed first.
    pub(super) fn during_commit(self) -> Self {
        match self.0.kind() {
            ErrorKind::Unavailable => Self(self.0.advise("the change may or may not be saved")),
            _ => self,
        }
    }

    pub(super) fn unavailable(cause: impl fmt::Display) -> Self {
        let cause = format!("the database is unavailable ({cause})");
        Self::new(ErrorKind::Unavailable, cause)
    }

    /// Says what was being done, and what to do, unless a later try may succeed.
    pub(super) fn explained(self, doing: &str, advice: &str) -> Self {
        match self.0.kind() {
            ErrorKind::Unavailable | ErrorKind::NewerFile => self,
            _ => Self(self.0.at(doing).advise(advice)),
        }
    }

    /// For a failure of TLS that the URL did not ask for.
    pub(super) fn blaming_the_default_mode(self) -> Self {
        let cause = format!(
            "{}. A host that is not loopback gets sslmode=verify-full by default. Add to the URL \
             sslrootcert=FILE to trust a private root, sslmode=require to encrypt without checking \
             the server, or sslmode=disable if it has no TLS and you trust the network",
            self.0.plain_cause()
        );
        Self(self.0.reworded(&cause))
    }

    /// The driver tells this only in words.
    pub(super) fn is_refused_tls(&self) -> bool {
        !self.is_passing()
            && self
                .0
                .plain_cause()
                .starts_with("error performing TLS handshake")
    }

    pub(super) fn is_passing(&self) -> bool {
        self.0.kind() == ErrorKind::Unavailable
    }

    pub(super) fn is_lock_timeout(&self) -> bool {
        (self.of_the_server()).is_some_and(|it| *it.code() == SqlState::LOCK_NOT_AVAILABLE)
    }

    pub(super) fn is_violation_of_a_constraint(&self) -> bool {
        (self.of_the_server()).is_some_and(|it| it.code().code().starts_with("23"))
    }

    pub(super) fn is_too_many_connections(&self) -> bool {
        self.of_the_server().is_some_and(says_too_many_connections)
    }

    fn of_the_server(&self) -> Option<&DbError> {
        let error: &tokio_postgres::Error = self.0.source()?.downcast_ref()?;
        error.as_db_error()
    }

    /// Without its source.
    pub(super) fn describing(error: &tokio_postgres::Error) -> Self {
        if let Some(refusal) = error.as_db_error() {
            return Self::refusal(refusal);
        }
        let cause = match error.source() {
            Some(source) => format!("{error}: {source}"),
            None => error.to_string(),
        };
        let io_error = error.source().and_then(|it| it.downcast_ref::<io::Error>());
        let inner = io_error.and_then(io::Error::get_ref);
        if inner.is_some_and(|inner| inner.is::<InvalidDnsNameError>()) {
            let advice = "connect by a name or an address that a certificate can have";
            return Self(Error::new(ErrorKind::Storage, cause).advise(advice));
        }
        match inner.and_then(|inner| inner.downcast_ref()) {
            Some(tls_error) => {
                Self(Error::new(ErrorKind::Storage, cause).advise(tls_advice(tls_error)))
            }
            // No later try will mend invalid data.
            None if io_error.is_some_and(|it| it.kind() != io::ErrorKind::InvalidData)
                || error.is_closed() =>
            {
                Self::unavailable(cause)
            }
            None => Self::new(ErrorKind::Storage, cause),
        }
    }

    /// Leaves out the error's detail, which may quote a user's text.
    fn refusal(error: &DbError) -> Self {
        let (code, cause) = (error.code().code(), error.message());
        if code == "08P01" && POOLER_REFUSALS.iter().any(|words| cause.contains(words)) {
            return Self::new(ErrorKind::Storage, cause);
        }
        // A lost connection, a deadlock, and a shutdown or a timeout.
        if ["08", "40", "57"]
            .iter()
            .any(|class| code.starts_with(class))
        {
            return Self::unavailable(cause);
        }
        match code {
            // A standby, an idle transaction that was ended, too many connections, a lock timeout.
            "25006" | "25P03" | "53300" | "55P03" => Self::unavailable(cause),
            // The statements are fixed, so a missing table, column or function is the database's fault.
            "42P01" | "42703" | "42883" => Self::damaged(cause),
            // A table or a function has one of our names already.
            "42P07" | "42723" => {
                let cause = format!("not a store of directives ({cause}): name another database");
                Self::new(ErrorKind::ForeignFile, cause)
            }
            _ => Self::new(ErrorKind::Storage, cause),
        }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        fault.0.at("PostgreSQL")
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self(Error::new(ErrorKind::Storage, error.to_string()).caused_by(error))
    }
}

impl From<tokio_postgres::Error> for Fault {
    fn from(error: tokio_postgres::Error) -> Self {
        Self(Self::describing(&error).0.caused_by(error))
    }
}

impl From<PoolError> for Fault {
    fn from(error: PoolError) -> Self {
        match error {
            PoolError::Backend(error) => error.into(),
            other => Self::unavailable(other),
        }
    }
}

pub(super) fn says_too_many_connections(error: &DbError) -> bool {
    *error.code() == SqlState::TOO_MANY_CONNECTIONS
        || error.message().starts_with("no more connections allowed")
}

fn tls_advice(error: &rustls::Error) -> &'static str {
    use rustls::CertificateError::*;
    match error {
        rustls::Error::InvalidCertificate(UnknownIssuer | BadSignature) => {
            "set sslrootcert to a file with the root that signed the server's certificate, or with \
             that certificate itself"
        }
        rustls::Error::InvalidCertificate(NotValidForName | NotValidForNameContext { .. }) => {
            "connect by a name in the certificate's subjectAltName, or set sslmode=verify-ca, which \
             checks no name"
        }
        rustls::Error::InvalidCertificate(
            Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. },
        ) => "renew the server's certificate, or set the clock",
        rustls::Error::InvalidCertificate(_) => {
            "set sslrootcert to a file with the server's certificate itself, or give the server an \
             X.509 version 3 certificate that is not a CA's"
        }
        _ => "the server must offer TLS 1.2 or 1.3, with an AEAD cipher and ECDHE",
    }
}
