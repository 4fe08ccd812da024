//! Gives the tables their functions and triggers: when they are new, and after a restore or a move
//! has left those behind.

use tokio_postgres::Client;
use tokio_postgres::types::Type;

use super::Fault;
use crate::error::ErrorKind;

const FUNCTIONS: &str = include_str!("functions.sql");
const TRIGGERS: &str = include_str!("triggers.sql");

/// Whether the functions stand beside the tables and look there, whether they are this release's,
/// whether the triggers call them, and whether the version is stored twice.
const SURVEY: &str = "WITH functions AS (
        SELECT oid, prosrc FROM pg_proc
        WHERE proname IN ('warren_rules_save', 'warren_rules_stamp') AND pg_function_is_visible(oid)
        AND 'search_path=' || current_setting('search_path') = ANY (proconfig)
    )
    SELECT (SELECT count(*) = 2 FROM functions),
        (SELECT count(*) = 2 FROM functions WHERE strpos($1, prosrc) > 0),
        (SELECT count(*) >= 5 FROM pg_trigger WHERE tgrelid = 'warren_rules_directives'::regclass
         AND tgenabled IN ('O', 'A') AND tgfoid IN (SELECT oid FROM functions)),
        (SELECT count(*) > 1 FROM warren_rules_schema)";

/// An earlier release does not start with a second row.
const KEEP_ONE_VERSION: &str = "DELETE FROM warren_rules_schema WHERE ctid <> (SELECT ctid FROM warren_rules_schema ORDER BY version DESC LIMIT 1)";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Functions {
    Current,
    /// This role may not replace them. They trust the sequence to be ahead of the rows.
    Earlier,
}

/// The tables' schema must be the whole search path.
pub(super) async fn run(transaction: &Client) -> Result<Functions, Fault> {
    let survey = (transaction.query_typed_one(SURVEY, &[(&FUNCTIONS, Type::TEXT)])).await?;
    let [has_functions, are_current, has_triggers, has_two_versions]: [bool; 4] = [
        survey.try_get(0)?,
        survey.try_get(1)?,
        survey.try_get(2)?,
        survey.try_get(3)?,
    ];
    if has_two_versions {
        attempt(transaction, KEEP_ONE_VERSION).await?;
    }
    let mut functions = Functions::Current;
    if !are_current && let Some(refusal) = attempt(transaction, FUNCTIONS).await? {
        if !has_functions {
            return Err(beyond_repair("functions", &refusal));
        }
        functions = Functions::Earlier;
    }
    if !has_triggers && let Some(refusal) = attempt(transaction, TRIGGERS).await? {
        return Err(beyond_repair("triggers", &refusal));
    }
    Ok(functions)
}

/// If the server refuses `sql` for good, gives its words, and the transaction goes on.
async fn attempt(transaction: &Client, sql: &str) -> Result<Option<String>, Fault> {
    let sql = format!("SAVEPOINT attempt; {sql}");
    let Err(error) = transaction.batch_execute(&sql).await else {
        return Ok(None);
    };
    match error.as_db_error() {
        Some(refusal) if !Fault::describing(&error).is_passing() => {
            transaction.batch_execute("ROLLBACK TO attempt").await?;
            Ok(Some(refusal.message().to_owned()))
        }
        _ => Err(error.into()),
    }
}

fn beyond_repair(missing: &str, refusal: &str) -> Fault {
    let cause = format!(
        "the tables lack their {missing}, as after a restore or a move, and this role cannot make \
         them ({refusal}): connect once as the tables' owner"
    );
    Fault::new(ErrorKind::DamagedFile, cause)
}
