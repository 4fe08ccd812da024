//! The one connection that hears of other replicas' writes.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::select;
use parking_lot::Mutex;
use tokio::time::{sleep, timeout};
use tokio_postgres::types::Type;
use tokio_postgres::{AsyncMessage, Client};

use super::hosts::Hosts;
use crate::storage::{News, Stamp};

const SHORTEST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);
const HEARTBEAT: Duration = Duration::from_secs(2);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(5);

/// After a failover there may be no pooler any more.
const PAUSE_AFTER_A_POOLER: Duration = Duration::from_secs(60);

/// Behind a pooler it listens only if it `insists`. `LISTEN` would stay on a connection that other
/// clients get next, and they would hear owners' names in our place.
pub(super) async fn run(hosts: Arc<Hosts>, insists: bool, news: Arc<Mutex<News>>) {
    let mut pause = SHORTEST_PAUSE;
    loop {
        if let Ok(Ok((client, mut connection))) = timeout(ANSWER_TIMEOUT, hosts.connect()).await {
            let hear = async {
                while let Some(Ok(message)) = poll_fn(|cx| connection.poll_message(cx)).await {
                    if let AsyncMessage::Notification(notification) = message {
                        note(notification.payload(), &mut news.lock());
                    }
                }
            };
            let ask = async {
                match timeout(ANSWER_TIMEOUT, is_direct(&client, hosts.application_name())).await {
                    Ok(Ok(is_direct)) if is_direct || insists => {
                        listen(&client, &news, &mut pause).await;
                    }
                    Ok(Ok(_)) => pause = PAUSE_AFTER_A_POOLER,
                    _ => {}
                }
            };
            select(pin!(hear), pin!(ask)).await;
        }
        sleep(pause).await;
        pause = LONGEST_PAUSE.min(2 * pause);
    }
}

/// Whether the server's session began with the name that we gave. A pooler begins its own sessions,
/// and names them later if at all. `set_config` shortens the name as the server has.
async fn is_direct(client: &Client, name: &str) -> Result<bool, tokio_postgres::Error> {
    let compare = "SELECT reset_val = set_config(name, $1, true)
                   FROM pg_settings WHERE name = 'application_name'";
    (client
        .query_typed_one(compare, &[(&name, Type::TEXT)])
        .await?)
        .try_get(0)
}

/// Returns when the server stops answering, which a connection that only listens cannot notice.
async fn listen(client: &Client, news: &Mutex<News>, pause: &mut Duration) {
    let answers = |sql| async move {
        let answer = timeout(ANSWER_TIMEOUT, client.batch_execute(sql)).await;
        matches!(answer, Ok(Ok(())))
    };
    if answers("LISTEN warren_rules").await {
        *pause = SHORTEST_PAUSE;
        // What was written while nobody listened.
        news.lock().anyone = true;
        while answers("").await {
            sleep(HEARTBEAT).await;
        }
    }
}

/// The trigger sends `STAMP OWNER`, or nothing after a `TRUNCATE`.
fn note(payload: &str, news: &mut News) {
    let parts = payload.split_once(' ');
    match parts.and_then(|(stamp, owner)| Some((owner, stamp.parse().ok()?))) {
        Some((owner, stamp)) => news.written.push((owner.to_owned(), Stamp(stamp))),
        None => news.anyone = true,
    }
}
