//! What to write for the methods that Python and Rust have on texts and lists.

use warren_rules_runtime::filters::ALL;

use crate::suggest::nearest;

/// The advice for a filter that is not in the language, if there is any.
pub(crate) fn filter_help(filter: &str) -> Option<String> {
    let help = match filter {
        "safe" => "remove `| safe`: nothing is escaped unasked",
        "list" => "remove `| list`: any collection can be tested and looped over",
        "string" | "as_str" => "remove it: a value is printed as it is",
        "lowercase" => "write `| lower`",
        "uppercase" => "write `| upper`",
        "json" | "json_encode" => "write `| tojson`",
        "len" | "size" => "write `| length`",
        "strip" => "write `| trim`",
        "select" | "selectattr" | "reject" | "rejectattr" | "filter" => {
            "choose the items in a loop, as in `{% for tool in tools if tool.is_on %}`"
        }
        "map" => "loop over the list with `for`, and print what you need of each item",
        "first" | "last" => {
            return Some(format!(
                "loop over the list and test `loop.{filter}`, or pass that item as an input"
            ));
        }
        _ => {
            let texts = ALL.iter().map(|known| known.names[0]);
            let guess = nearest(filter, texts.chain(["default", "join", "length"]))?;
            return Some(format!("did you mean `{guess}`?"));
        }
    };
    Some(help.to_owned())
}

/// The advice for `owner.method(…)`, if there is any.
pub fn help(owner: &str, method: &str) -> Option<String> {
    let in_rust = |name: &str| {
        format!(
            "pass the text as it is to be sent or, under the derive, call Rust's `{owner}.{name}()`"
        )
    };
    Some(match method {
        "strip" | "trim" => format!("write `{owner} | trim`"),
        "replace" => format!("write `{owner} | replace(…)`, with the same arguments"),
        "len" | "length" => format!("write `{owner} | length`"),
        "is_empty" => format!("write `not {owner}`"),
        "is_none" => format!(
            "a declared input is always there: to test for an empty one, write `not {owner}`"
        ),
        "is_some" => format!(
            "a declared input is always there: to test that it is not empty, write `{owner}` alone"
        ),
        "iter" | "clone" | "unwrap" | "as_ref" | "as_str" | "to_string" => {
            format!("remove `.{method}()`")
        }
        "join" if owner.starts_with(['"', '\'']) => {
            format!("put the list first, as in `names | join({owner})`")
        }
        "join" => format!("write `{owner} | join(…)`, with the same argument"),
        "contains" => format!("write `… in {owner}`"),
        "get" => format!(
            "name the field, as in `{owner}.name`; `| default(…)` gives a value for one that is absent"
        ),
        "items" | "keys" | "values" => format!(
            "under the derive, loop over a map with `for key, value in {owner}.items()`; otherwise declare a list of records"
        ),
        "lstrip" => in_rust("trim_start"),
        "rstrip" => in_rust("trim_end"),
        "lower" | "to_lowercase" => format!("write `{owner} | lower`"),
        "upper" | "to_uppercase" => format!("write `{owner} | upper`"),
        _ => return None,
    })
}
