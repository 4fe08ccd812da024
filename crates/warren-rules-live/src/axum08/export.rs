//! The name of the file in which a client saves an owner's list.

use crate::storage::DEFAULT_OWNER;

/// Even at four bytes each, these fit in the 255 bytes of a file's name.
const MAX_OWNER_CHARACTERS: usize = 50;

/// The value of `Content-Disposition`. It is `inline`, so that a browser still shows the list.
pub(super) fn disposition(owner: &str) -> String {
    let name = file_name(owner);
    let ascii = name.replace(|character: char| !character.is_ascii(), "_");
    let mut value = format!("inline; filename=\"{ascii}\"");
    if ascii != name {
        value.push_str("; filename*=UTF-8''");
        for byte in name.bytes() {
            if byte.is_ascii() {
                value.push(char::from(byte));
            } else {
                value.push_str(&format!("%{byte:02X}"));
            }
        }
    }
    value
}

/// It has nothing that means something in a path, a header or a shell.
fn file_name(owner: &str) -> String {
    if owner == DEFAULT_OWNER {
        return "directives.json".to_owned();
    }
    let is_unsafe = |character: char| !character.is_alphanumeric() && !"-.".contains(character);
    let owner: String = owner.chars().take(MAX_OWNER_CHARACTERS).collect();
    format!("directives-{}.json", owner.replace(is_unsafe, "_"))
}
