//! The macros that compile a root. Each passes `$crate` on, so that users may rename this crate.

/// Checks a folder of Markdown rules, and embeds a finished block for each of its modes.
///
/// The path is relative to the crate's `Cargo.toml`, and is `.toolpack/rules` if you give none.
/// `build.rs` must call `warren_rules_build::track` on that folder or on one above it.
///
/// # Every mode, looked up by name
///
/// The macro is a constant expression of type [`Rules`](crate::Rules).
///
/// ```
/// # macro_rules! rules { ($($all:tt)*) => { warren_rules::rules!($($all)*, untracked) } }
/// static RULES: warren_rules::Rules = rules!(".warren/rules");
///
/// assert_eq!(RULES.modes(), ["equity-analyst", "news"]);
/// ```
///
/// # One mode
///
/// With `mode`, it is that mode's block as a `&'static str`. A misspelt mode fails the compile.
///
/// ```
/// # macro_rules! rules { ($($all:tt)*) => { warren_rules::rules!($($all)*, untracked) } }
/// const NEWS: &str = rules!(".warren/rules", mode = "news");
///
/// assert!(NEWS.contains("Name the outlet."));
/// ```
///
/// # Modes as a type
///
/// The enum has a variant for each mode: its name split at whatever is not a letter or a digit,
/// with each piece's first letter in upper case. Attributes and doc comments pass through.
///
/// ```
/// # macro_rules! rules { ($($all:tt)*) => { warren_rules::rules!($($all)*, untracked); } }
/// rules!(pub enum Mode = ".warren/rules");
///
/// assert!(Mode::EquityAnalyst.rules().contains("listed shares"));
/// assert_eq!(Mode::EquityAnalyst.name(), "equity-analyst");
/// assert_eq!(Mode::ALL, [Mode::EquityAnalyst, Mode::News]);
/// assert_eq!("news".parse(), Ok(Mode::News));
/// assert_eq!(Mode::RULES.get("news"), Some(Mode::News.block().text()));
/// ```
///
/// It implements `Debug`, `Clone`, `Copy`, `PartialEq`, `Eq`, `Hash`, `PartialOrd`, `Ord`,
/// `Display`, [`ModeEnum`](crate::ModeEnum) and `FromStr`, whose error is
/// [`UnknownMode`](crate::UnknownMode). With `default`, it also implements `Default`. A misspelt
/// default fails the compile.
///
/// ```
/// # macro_rules! rules { ($($all:tt)*) => { warren_rules::rules!($($all)*, untracked); } }
/// rules!(enum Mode = ".warren/rules", default = "news");
///
/// assert_eq!("small-talk".parse::<Mode>().unwrap_or_default(), Mode::News);
/// ```
///
/// # Rules with inputs
///
/// With `templates = true`, a root's `rules.toml` can declare inputs, and its rules can read them
/// in a subset of Jinja. Every block that they can give is linted, and held to its budget.
///
/// ```toml
#[doc = include_str!("../.warren/agent/rules.toml")]
/// ```
///
/// ```markdown
#[doc = include_str!("../.warren/agent/__global__/work.md")]
/// ```
///
/// The module form gives a struct `Inputs`, and a type for each choice and record. If the root has
/// modes, `mode` is one more input, of the type `Mode`.
///
/// ```
/// # macro_rules! rules { ($($all:tt)*) => { warren_rules::rules!($($all)*, untracked); } }
/// rules!(pub mod system = ".warren/agent");
///
/// let inputs = system::Inputs {
///     edit: "whole".parse()?,
///     project: "Acme",
///     tools: &[system::ToolsItem { name: "grep", about: "Search the code." }],
/// };
/// let block = "<rules>\n- Change only files of Acme.\n- grep: Search the code.\n</rules>";
///
/// # #[cfg(feature = "alloc")]
/// assert_eq!(inputs.render(), block);
/// assert_eq!(format!("{inputs}"), block);
/// assert_eq!(inputs.len(), block.len());
/// # Ok::<(), warren_rules::UnknownMode>(())
/// ```
///
/// Rendering cannot fail. `render()` gives a `String`, and needs the default cargo feature `alloc`;
/// `Display` and the `const fn len()` do not allocate; [`render!`](crate::render!) gives a constant.
/// A choice's enum has the derives above, `ALL`, `name()`, `Display` and `FromStr`.
///
/// This form works on any folder, and stores each file's text once, however many modes hold it.
///
/// # Without a build script
///
/// `untracked` waives `build.rs`, for build systems that watch the folder themselves. Under Cargo
/// alone, an edited rule would arrive but a new one would be missed.
///
/// ```
/// const NEWS: &str = warren_rules::rules!(".warren/rules", mode = "news", untracked);
/// # assert!(NEWS.contains("Name the outlet."));
/// ```
///
/// # Errors and warnings
///
/// Every problem in the folder is reported in one run, each with its file, its line and the name
/// of its lint. Warnings arrive as uses of a deprecated item, so `#![deny(warnings)]` makes them
/// errors and `#![allow(deprecated)]` hides them. `rules.toml` sets each lint's level.
#[macro_export]
macro_rules! rules {
    ($($arguments:tt)*) => {
        $crate::__private::rules! { $crate $($arguments)* }
    };
}

/// Embeds the directives that an application's config assigns or lists, as [`Rules`](crate::Rules).
///
/// It takes `mode = "…"`, the enum form and the module form as [`rules!`] does, and needs no build script. No other
/// byte of the config, which may hold secrets, reaches a build product or a message.
///
/// # TOML
///
/// Each name stands for `directives/<name>.md` beside the config, and each workspace is a mode.
///
/// ```toml
#[doc = include_str!("../config.toml")]
/// ```
///
/// ```
/// static DIRECTIVES: warren_rules::Rules = warren_rules::directives!("config.toml");
///
/// assert_eq!(
///     DIRECTIVES.get("night-shift"),
///     Some("Ask before deleting anything.\n\n---\n\nPage nobody unless a service is down."),
/// );
/// ```
///
/// # YAML
///
/// With the cargo feature `yaml`, a top-level `directives:` list becomes the global block.
///
/// ```yaml
#[doc = include_str!("../config.yaml")]
/// ```
///
/// ```
/// # #[cfg(feature = "yaml")] {
/// const DIRECTIVES: &str = warren_rules::directives!("config.yaml").global();
///
/// assert!(DIRECTIVES.ends_with("\n1. Answer in Dutch.\n</directives>"));
/// # }
/// ```
///
/// # Options
///
/// Like the config's path, these are relative to the crate's `Cargo.toml`.
///
/// - `dir = "…"`: another folder for a TOML config's directives.
/// - `settings = "…"`: a TOML file with settings such as `strict`, `tag` and `[lints]`, as in a
///   `rules.toml`.
#[macro_export]
macro_rules! directives {
    ($($arguments:tt)*) => {
        $crate::__private::directives! { $crate $($arguments)* }
    };
}
