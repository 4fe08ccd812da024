//! Users' names as Rust's.

/// A keyword, and an enum's own constants, which a variant would hide.
const RESERVED: [&str; 3] = ["Self", "ALL", "RULES"];

/// `name` as a type or a variant: split at whatever is not a letter or a digit, and capitalized.
pub fn capitalized(name: &str) -> String {
    let mut whole = String::new();
    for piece in name.split(|c: char| !c.is_alphanumeric()) {
        let mut letters = piece.chars();
        whole.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        whole.push_str(letters.as_str());
    }
    whole
}

/// Whether a [`capitalized`] name can be declared.
pub(crate) fn is_usable(name: &str) -> bool {
    is_identifier(name) && !RESERVED.contains(&name)
}

/// Whether `name` is a Rust identifier or keyword.
pub fn is_identifier(name: &str) -> bool {
    name.starts_with(starts_identifier) && name.chars().all(unicode_ident::is_xid_continue)
}

/// Whether an identifier can name a field or a module, if need be as a raw one.
pub fn is_field(name: &str) -> bool {
    !["_", "self", "Self", "super", "crate"].contains(&name)
}

pub(crate) fn starts_identifier(c: char) -> bool {
    c == '_' || unicode_ident::is_xid_start(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_are_capitalized_and_otherwise_kept() {
        for (mode, expected) in [
            ("eu.prod", "EuProd"),
            ("my_API v2", "MyAPIV2"),
            ("分析 é", "分析É"),
        ] {
            assert_eq!(capitalized(mode), expected);
            assert!(is_usable(expected));
        }
    }

    #[test]
    fn some_names_give_no_variant() {
        for mode in ["2fa", "self", "--", "ALL", "RULES", "x²", "🙂"] {
            assert!(!is_usable(&capitalized(mode)), "{mode}");
        }
    }
}
