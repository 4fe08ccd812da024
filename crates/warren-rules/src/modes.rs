//! Modes as an enum.

use core::fmt;
use core::hash::Hash;
use core::str::FromStr;

use crate::{Block, Rules};

/// Any enum made by [`rules!`](crate::rules!) or [`directives!`](crate::directives!), and no other
/// type.
///
/// Each enum has these items itself, as `const`, so only generic code needs the trait.
///
/// ```
/// # macro_rules! rules { ($($all:tt)*) => { warren_rules::rules!($($all)*, untracked); } }
/// fn longest<M: warren_rules::ModeEnum>() -> Option<M> {
///     M::ALL.iter().copied().max_by_key(|mode| mode.rules().len())
/// }
///
/// rules!(enum Mode = ".warren/rules");
/// assert_eq!(longest(), Some(Mode::EquityAnalyst));
/// ```
// An item that the enum lacks would clash with one of that name in a user's own trait.
pub trait ModeEnum:
    Sealed
    + Copy
    + Ord
    + Hash
    + fmt::Debug
    + fmt::Display
    + FromStr<Err = UnknownMode>
    + Send
    + Sync
    + 'static
{
    /// Every mode, in the byte order of their names.
    const ALL: &'static [Self];

    /// The blocks of all modes, and the global one.
    const RULES: Rules;

    /// The name of this mode's folder or workspace.
    fn name(self) -> &'static str;

    /// The block of this mode, with its fingerprint and sources.
    fn block(self) -> Block;

    /// The finished block of this mode.
    fn rules(self) -> &'static str {
        self.block().text()
    }
}

/// Keeps [`ModeEnum`] to our enums.
pub trait Sealed {}

/// The error of parsing a name that is no variant of an enum made by [`rules!`](crate::rules!):
/// a mode, or a value of a choice in the module form.
///
/// ```
/// # macro_rules! rules { ($($all:tt)*) => { warren_rules::rules!($($all)*, untracked); } }
/// rules!(enum Mode = ".warren/rules");
///
/// let error: warren_rules::UnknownMode = "nwes".parse::<Mode>().unwrap_err();
/// assert_eq!(error.to_string(), "unknown mode; expected one of: equity-analyst, news");
/// assert_eq!(error.modes(), ["equity-analyst", "news"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownMode {
    /// `mode`, or the input whose value was parsed.
    subject: &'static str,
    modes: &'static [&'static str],
}

impl UnknownMode {
    /// The names that would have parsed.
    #[must_use]
    pub const fn modes(&self) -> &'static [&'static str] {
        self.modes
    }
}

impl fmt::Display for UnknownMode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, rest @ ..] = self.modes else {
            return formatter.write_str("unknown mode; there are no modes");
        };
        write!(
            formatter,
            "unknown {}; expected one of: {first}",
            self.subject
        )?;
        rest.iter()
            .try_for_each(|mode| write!(formatter, ", {mode}"))
    }
}

impl core::error::Error for UnknownMode {}

/// The block of the mode at `position`.
#[inline]
pub const fn mode_block(rules: Rules, position: usize) -> Block {
    rules.block_at(position + 1)
}

/// The position of the mode `name`.
#[inline]
pub fn mode_index(rules: Rules, name: &str) -> Result<usize, UnknownMode> {
    rules.position(name).ok_or(UnknownMode {
        subject: "mode",
        modes: rules.modes(),
    })
}

/// The position of `name` among the `values` of the choice `input`.
pub fn choice_index(
    input: &'static str,
    values: &'static [&'static str],
    name: &str,
) -> Result<usize, UnknownMode> {
    values
        .iter()
        .position(|value| *value == name)
        .ok_or(UnknownMode {
            subject: input,
            modes: values,
        })
}
