//! Gives the tables this release's functions and triggers: when they are new, when another release
//! made them, and after a restore or a move has left those behind.

use tokio_postgres::Client;
use tokio_postgres::types::Type;

use super::Fault;
use crate::error::ErrorKind;

const FUNCTIONS: &str = include_str!("functions.sql");
const TRIGGERS: &str = include_str!("triggers.sql");

/// Whether the functions stand beside the tables and look there, whether they are this release's,
/// and whether the triggers call them.
const SURVEY: &str = "WITH functions AS (
        SELECT oid, prosrc FROM pg_proc
        WHERE proname IN ('warren_rules_save', 'warren_rules_stamp') AND pg_function_is_visible(oid)
        AND 'search_path=' || current_setting('search_path') = ANY (proconfig)
    )
    SELECT (SELECT count(*) = 2 FROM functions),
        (SELECT count(*) = 2 FROM functions WHERE strpos($1, prosrc) > 0),
        (SELECT count(*) >= 5 FROM pg_trigger WHERE tgrelid = 'warren_rules_directives'::regclass
         AND tgenabled IN ('O', 'A') AND tgfoid IN (SELECT oid FROM functions))";

/// The tables' schema must be the whole search path.
pub(super) async fn run(transaction: &Client) -> Result<(), Fault> {
    let survey = (transaction.query_typed_one(SURVEY, &[(&FUNCTIONS, Type::TEXT)])).await?;
    let has_functions: bool = survey.try_get(0)?;
    let are_current: bool = survey.try_get(1)?;
    let has_triggers: bool = survey.try_get(2)?;
    if !are_current && let Some(refusal) = attempt(transaction, FUNCTIONS).await? {
        if has_functions {
            return Err(not_migrated(&refusal));
        }
        return Err(beyond_repair("functions", &refusal));
    }
    if !has_triggers && let Some(refusal) = attempt(transaction, TRIGGERS).await? {
        return Err(beyond_repair("triggers", &refusal));
    }
    Ok(())
}

/// If the server refuses `sql` for good, gives its words.
async fn attempt(transaction: &Client, sql: &str) -> Result<Option<String>, Fault> {
    let Err(error) = transaction.batch_execute(sql).await else {
        return Ok(None);
    };
    match error.as_db_error() {
        Some(refusal) if !Fault::describing(&error).is_passing() => {
            Ok(Some(refusal.message().to_owned()))
        }
        _ => Err(error.into()),
    }
}

fn not_migrated(refusal: &str) -> Fault {
    let cause = format!(
        "the tables' functions are those of another release, and this role cannot replace them \
         ({refusal}): connect once as the tables' owner"
    );
    Fault::new(ErrorKind::Storage, cause)
}

fn beyond_repair(missing: &str, refusal: &str) -> Fault {
    let cause = format!(
        "the tables lack their {missing}, as after a restore or a move, and this role cannot make \
         them ({refusal}): connect once as the tables' owner"
    );
    Fault::new(ErrorKind::DamagedFile, cause)
}
