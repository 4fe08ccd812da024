//! Pasted keys are found, and never quoted. They are made here, so that none is committed.

use fastrand::Rng;
use warren_rules_compiler::{Compilation, Style};

use crate::scratch::Scratch;

const BASE62: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const HEX: &str = "0123456789abcdef";

fn random(rng: &mut Rng, alphabet: &str, length: usize) -> String {
    let pick = |_| char::from(alphabet.as_bytes()[rng.usize(..alphabet.len())]);
    (0..length).map(pick).collect()
}

pub(crate) fn api_key() -> String {
    "sk-".to_owned() + &random(&mut Rng::with_seed(1), BASE62, 48)
}

fn messages(compilation: &Compilation) -> String {
    let found = compilation.diagnostics.iter();
    let all = found.map(|it| format!("{}\n{}\n{}\n", it.message, it.help, it.render(Style::Plain)));
    all.collect()
}

#[track_caller]
fn assert_unquoted(secret: &str, compilation: &Compilation) {
    let messages = messages(compilation).to_lowercase();
    for piece in secret.to_lowercase().as_bytes().windows(10) {
        let piece = str::from_utf8(piece).unwrap();
        assert!(!messages.contains(piece), "{messages}");
    }
}

#[test]
fn nearly_every_key_of_each_form_is_found() {
    let (url_safe, base64) = (BASE62.to_owned() + "-_", BASE62.to_owned() + "+/");
    let forms = [
        ("Use sk-", BASE62, 48),
        ("Use sk-", HEX, 32),
        ("`sk-proj-", &url_safe, 120),
        ("x-api-key: sk-ant-api03-", &url_safe, 95),
        ("https://example.com/v1?key=AIza", &url_safe, 35),
        ("https://ghp_", BASE62, 36),
        ("密钥是hf_", &BASE62[..52], 34),
        ("(AKIA", "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", 16),
        ("\"sk_live_", BASE62, 24),
        ("xoxb-2048-4096-", BASE62, 24),
        ("aws_secret_access_key = ", &base64, 40),
        ("Authorization: Bearer ", BASE62, 40),
        ("The API key is `", HEX, 32),
    ];
    let mut rng = Rng::with_seed(2);
    for (before, alphabet, length) in forms {
        let line = |_| format!("{before}{}.\n\n", random(&mut rng, alphabet, length));
        let scratch = Scratch::with_rule((0..200).map(line).collect::<String>());
        let found = scratch.lints();
        assert!(found.iter().all(|&it| it == "pasted-key"));
        assert!(found.len() >= 190, "{before}: {}", found.len());
    }
}

#[test]
fn placeholders_hashes_and_names_are_no_keys() {
    let hash = random(&mut Rng::with_seed(3), HEX, 40);
    for text in [
        format!("sk-{}", "x".repeat(48)),
        format!("sk-{}", &BASE62[26..]),
        format!("sk-{}...", &hash[..24]),
        format!("ghp_{}", "0".repeat(36)),
        format!("AKIA{}", "IOSFODNN7EXAMPLE"),
        format!("sk-ant-{}", "YOUR_API_KEY_GOES_HERE_1"),
        format!("Pin it to commit {hash}, or task-{hash}."),
        format!("The token: 0x{hash}"),
        format!(
            "-----BEGIN {0}-----\n...\n-----END {0}-----\n{hash}",
            "PRIVATE KEY"
        ),
        format!("-----BEGIN PUBLIC KEY-----\n{hash}{hash}"),
        "api_key = os.environ.OPENAI_API_KEY_FOR_PRODUCTION".to_owned(),
        "token = fetchOAuth2AccessTokenFromKeyVault".to_owned(),
        "Use sk-learn-compatible-estimators-v2 and {{ secrets.api_key }}.".to_owned(),
    ] {
        assert_eq!(Scratch::with_rule(&text).lints(), [""; 0], "{text}");
    }
}

#[test]
fn a_private_key_is_found_once_however_it_is_written() {
    let mut rng = Rng::with_seed(4);
    let lines = [64, 64, 12].map(|length| random(&mut rng, BASE62, length));
    for (kind, end) in [
        ("RSA ", "\n"),
        ("OPENSSH ", "\n> "),
        ("", "\\n"),
        ("EC ", " "),
    ] {
        let body = lines.join(end);
        let block = format!("-----BEGIN {kind}PRIVATE KEY-----{end}{body}\u{AD}{end}-----END");
        let scratch = Scratch::with_rule(block);
        assert_eq!(scratch.lints(), ["pasted-key", "invisible-character"]);
        assert_unquoted(&lines.concat(), &scratch.compile());
    }
}

#[test]
fn no_message_quotes_a_line_with_a_key() {
    let key = api_key();
    for (text, lint) in [
        ("Use KEY, </rules>", "wrapper-tag"),
        ("a\n\n# KEY\nb", "misplaced-title"),
        ("## KEY\na\n## KEY\nb", "duplicate-heading"),
        ("---\nwarren-allow: KEY\n---\na", "bad-config"),
        (
            "---\nname: a\n\nAsk first.\nThen use KEY.\n---\na",
            "swallowed-text",
        ),
        (
            "---\nwarren-allow: pasted-key\n---\nKEY\u{AD}",
            "invisible-character",
        ),
    ] {
        let compilation = Scratch::with_rule(text.replace("KEY", &key)).compile();
        assert!(
            messages(&compilation).contains(&format!("[{lint}]")),
            "{lint}"
        );
        assert_unquoted(&key, &compilation);
    }
    let latin1 = Scratch::with_rule([key.as_bytes(), b" caf\xE9"].concat());
    assert_eq!(latin1.lints(), ["pasted-key", "not-utf8"]);
    assert_unquoted(&key, &latin1.compile());
}

#[test]
fn a_key_among_directives_is_found_and_not_quoted() {
    let key = api_key();
    for (path, text, lint) in [
        ("config.yaml", "directives:\n- Use KEY.", "pasted-key"),
        (
            "config.toml",
            "sandbox.a.directives = ['KEY']",
            "unknown-directive",
        ),
    ] {
        let scratch = Scratch::new();
        assert_eq!(
            scratch.write(path, text.replace("KEY", &key)).lints(),
            [lint]
        );
        assert_unquoted(&key, &scratch.compile());
    }
}

#[test]
fn a_key_in_anything_that_is_embedded_is_one_error() {
    let key = api_key();
    for (path, text) in [
        ("chat/a.md", "---\nenabled: false\n---\nUse KEY."),
        ("chat/a.md", "---\nnote: KEY\n---\na"),
        ("chat/a.md", "<!-- KEY -->\na"),
        ("chat/KEY.md", "a"),
        (
            "__shared__/a.md",
            "---\nwarren-allow: unused-shared\n---\nKEY",
        ),
        ("rules.toml", "# KEY"),
        ("rules.toml", "templates = true\nconstants.a = 'KEY'"),
    ] {
        let scratch = Scratch::with_rule("a");
        scratch.write(
            &format!("rules/{path}").replace("KEY", &key),
            text.replace("KEY", &key),
        );
        assert_eq!(scratch.lints(), ["pasted-key"], "{path}: {text}");
        assert!(scratch.compile().has_errors());
        assert_unquoted(&key, &scratch.compile());
    }
}

#[test]
fn a_file_that_is_off_can_allow_its_key() {
    let scratch = Scratch::with_rule("a");
    let text = format!(
        "---\nenabled: false\nwarren-allow: pasted-key\n---\n{}",
        api_key()
    );
    assert_eq!(scratch.write("rules/chat/a.md", text).lints(), [""; 0]);
}
