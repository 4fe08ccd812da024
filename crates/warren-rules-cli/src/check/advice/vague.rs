//! `vague-rule`

use std::collections::HashSet;
use std::sync::LazyLock;

use warren_rules_compiler::Diagnostic;
use warren_rules_compiler::lints::review::VAGUE_RULE;

use super::File;
use super::prose::Statement;

type Words = LazyLock<HashSet<&'static str>>;

/// What may stand before the verb.
static OPENERS: Words = LazyLock::new(|| words("always please just you should must"));
static VERBS: Words = LazyLock::new(|| {
    words(
        "be do try use follow write act stay remain make keep give provide ensure strive aim apply \
         produce respond answer behave handle think maintain adhere exercise deliver",
    )
});
/// Qualities that every author wants. Those that rule something out, such as "concise", are not here.
static VIRTUES: Words = LazyLock::new(|| {
    words(
        "helpful helpfully useful good great best well better nice nicely smart intelligent careful \
         carefully sensible sensibly reasonable reasonably appropriate appropriately proper properly \
         correct correctly accurate accurately right quality excellent clean clear clearly readable \
         maintainable efficient effective robust elegant thoughtful professional professionally \
         sense judgment judgement friendly polite kind harmless responsible responsibly",
    )
});
/// Words that narrow nothing down.
static FILLERS: Words = LazyLock::new(|| {
    words(
        "a an the and or to as at in of all your our it is are that sure very really possible can \
         times high common industry general practice practices code coding answer answers response \
         responses output results work job thing things everything manner way assistant user users \
         where when whenever with",
    )
});

fn words(list: &'static str) -> HashSet<&'static str> {
    list.split(' ').collect()
}

pub(super) fn find(file: &File) -> impl Iterator<Item = Diagnostic> {
    let vague = file.prose.statements.iter().filter(|it| is_vague(it));
    vague.filter_map(|it| {
        file.hint(
            &VAGUE_RULE,
            &it.span,
            "this rule asks for nothing that could be checked",
        )
    })
}

/// A command with a virtue in it, and no word that is particular.
fn is_vague(statement: &Statement) -> bool {
    let is_general = |word| {
        [&OPENERS, &VERBS, &VIRTUES, &FILLERS]
            .iter()
            .any(|it| it.contains(word))
    };
    let verb = statement.words().find(|word| !OPENERS.contains(word));
    !statement.is_lead_in
        && verb.is_some_and(|verb| VERBS.contains(verb))
        && statement.words().all(is_general)
        && statement.words().any(|word| VIRTUES.contains(word))
}
