//! A write, and the read of the conflicts after it, in the largest store that the limits allow.

use serde_json::{Value, json};
use warren_rules_live::Store;

use crate::Result;
use crate::timing::{medians, nanoseconds, report};

const ROUNDS: usize = 11;
const DIRECTIVES: usize = 1000;

pub(crate) fn measure() -> Result {
    let folder = tempfile::tempdir()?;
    let open = |name: &str, count: usize| -> Result<Store> {
        let store = Store::open(folder.path().join(name), None)?;
        let entry = |number| {
            json!({
                "id": format!("dir_{number}"), "content": text(number), "source": "user",
                "enabled": true, "created_at": "2025-01-01T00:00:00Z",
            })
        };
        store.import(Value::from_iter((0..count).map(entry)).to_string())?;
        store.snapshot().conflicts();
        Ok(store)
    };
    let (full, single) = (open("full.db", DIRECTIVES)?, open("single.db", 1)?);

    let (mut writes, mut reads) = (Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        let new = text(DIRECTIVES + round);
        writes.push(
            [&full, &single]
                .map(|store| nanoseconds(1, || store.edit("dir_0", &new).expect("an edit"))),
        );
        let snapshot = full.snapshot();
        let texts = snapshot.directives().iter().map(|it| &it.content);
        reads.push([
            nanoseconds(1, || snapshot.conflicts()),
            nanoseconds(1, || warren_rules_conflicts::find(texts.clone())),
        ]);
    }
    let measure = "A SQLite write among 1,000 directives of 4 KiB, against one among 1";
    report(measure, "", medians(writes));
    let measure = "The conflicts after that write, against finding them afresh";
    report(measure, "", medians(reads));
    Ok(())
}

/// Just under 4 KiB of demands and of background, of which a few conflict with other texts.
pub(crate) fn text(number: usize) -> String {
    let mut text = match number % 100 {
        0 => format!("Keep answers under {} words.", 100 + number),
        1 => format!("Write at least {} words.", 100 + number),
        _ => format!("Always mention order {number}."),
    };
    for part in 0.. {
        let more = format!(
            " Customer {number} has had a shop in town {part} for years, and most of its orders \
             arrive by mail. When they write about delivery {part}, check the ledger first."
        );
        if text.len() + more.len() > 4096 {
            break;
        }
        text += &more;
    }
    text
}
