//! One write.
//!
//! A replica nearly always knows the owner's rows already. So it decides first, and the server
//! checks that guess under the owner's lock. After a wrong guess the lock is kept, and the second
//! decision stands. `COMMIT` waits for that answer, so that a write sent to a server that hangs
//! does not take effect when it wakes.
//!
//! An attempt waits only briefly for that lock. Further ones take turns on a few connections, so
//! that owners whose rows stay locked leave the rest of the pool to the others.

use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use futures_util::future::try_join;

use super::pool::Pool;
use super::session::Session;
use super::{Fault, Postgres, rows};
use crate::error::Result;
use crate::storage::{Decide, Known, Reading, RowChanges, Stamp};

const FIRST_LOCK_WAIT: Duration = Duration::from_millis(10);
const LATER_LOCK_WAIT: Duration = Duration::from_millis(100);

struct Attempt {
    pool: Arc<Pool>,
    /// Whether an earlier one found the rows locked.
    was_locked: bool,
    /// That of the attempt before, which has the lock.
    session: Option<Session>,
    known: Known,
    changes: RowChanges,
    deadline: Instant,
    is_committing: Arc<AtomicBool>,
}

enum Outcome {
    Saved(Stamp),
    /// The rows are as known, so a refusal or a decision to change nothing stands.
    Confirmed,
    Outdated(Box<Session>, Reading),
    Locked,
}

pub(super) fn run(
    storage: &Postgres,
    mut known: Known,
    deadline: Instant,
    decide: Decide<'_>,
) -> Result<Option<Stamp>> {
    let (mut session, mut stored, mut was_locked) = (None, None, false);
    loop {
        let mut decision = decide(stored);
        let is_committing = Arc::new(AtomicBool::new(false));
        let attempt = Attempt {
            pool: Arc::clone(&storage.pool),
            was_locked,
            session,
            known: known.clone(),
            changes: decision.as_mut().map(mem::take).unwrap_or_default(),
            deadline,
            is_committing: Arc::clone(&is_committing),
        };
        match storage.run(deadline, attempt.make()) {
            Ok(Outcome::Saved(stamp)) => return Ok(Some(stamp)),
            Ok(Outcome::Confirmed) => return decision.map(|_| None),
            Ok(Outcome::Outdated(locked, reading)) => {
                (session, stored) = (Some(*locked), reading?);
                known.stamp = stored.as_ref().map(|it| it.stamp).or(known.stamp);
            }
            Ok(Outcome::Locked) => (session, stored, was_locked) = (None, None, true),
            Err(fault) if is_committing.load(SeqCst) => return Err(fault.during_commit().into()),
            Err(fault) if was_locked && fault.is_passing() && Instant::now() >= deadline => {
                let cause = "another transaction has kept these directives locked for 10 seconds";
                return Err(Fault::unavailable(cause).into());
            }
            Err(fault) => return Err(fault.into()),
        }
    }
}

impl Attempt {
    async fn make(self) -> Result<Outcome, Fault> {
        let (known, changes) = (&self.known, &self.changes);
        let (saved, session) = match self.session {
            Some(session) => (rows::save(&session, known, changes).await, session),
            None => {
                let (_turn, lock_wait) = match self.was_locked {
                    true => (Some(self.pool.turn_to_wait().await), LATER_LOCK_WAIT),
                    false => (None, FIRST_LOCK_WAIT),
                };
                let session = Session::take(Arc::clone(&self.pool), self.deadline).await?;
                let save = rows::save(&session, known, changes);
                let both = try_join(session.begin(Some(lock_wait)), save).await;
                (both.map(|((), stamp)| stamp), session)
            }
        };
        let stamp = match saved {
            Err(fault) if fault.is_lock_timeout() => {
                session.abandon().await;
                return Ok(Outcome::Locked);
            }
            saved => saved?,
        };
        match stamp {
            None => {
                let reading = rows::read(&session, &[self.known]).await?.remove(0);
                Ok(Outcome::Outdated(Box::new(session), reading))
            }
            Some(_) if changes.is_empty() => {
                tokio::spawn(session.abandon());
                Ok(Outcome::Confirmed)
            }
            Some(stamp) => {
                self.is_committing.store(true, SeqCst);
                session.commit_changes().await?;
                session.release();
                Ok(Outcome::Saved(stamp))
            }
        }
    }
}
