//! The thread that looks for other processes' writes.

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(100);

/// Calls a function at intervals, until it is dropped.
pub(crate) struct Watcher {
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Watcher {
    pub(crate) fn spawn(look: impl Fn() + Send + 'static) -> io::Result<Self> {
        let (stop, stopped) = mpsc::channel();
        let builder = thread::Builder::new().name("warren-rules-live".to_owned());
        let thread = Some(builder.spawn(move || {
            while stopped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                look();
            }
        })?);
        Ok(Self { stop, thread })
    }
}

impl Drop for Watcher {
    /// Waits for the thread, so that the file is closed once the last `Store` is gone.
    fn drop(&mut self) {
        let _ = self.stop.send(());
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
