//! Modes as an enum.

use core::fmt;

use crate::{Block, Rules};

/// The error of parsing a name that is no mode of an enum made by [`rules!`](crate::rules!).
///
/// ```
/// # macro_rules! rules { ($($all:tt)*) => { warren_rules::rules!($($all)*, untracked); } }
/// rules!(enum Mode = ".warren/rules");
///
/// let error: warren_rules::UnknownMode = "nwes".parse::<Mode>().unwrap_err();
/// assert_eq!(error.to_string(), "unknown mode; expected one of: equity-analyst, news");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownMode {
    modes: &'static [&'static str],
}

impl fmt::Display for UnknownMode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, rest @ ..] = self.modes else {
            return formatter.write_str("unknown mode; there are no modes");
        };
        write!(formatter, "unknown mode; expected one of: {first}")?;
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

/// The name of the mode at `position`.
#[inline]
pub const fn mode_name(rules: Rules, position: usize) -> &'static str {
    rules.modes()[position]
}

/// The position of the mode `name`.
#[inline]
pub fn mode_index(rules: Rules, name: &str) -> Result<usize, UnknownMode> {
    rules.position(name).ok_or(UnknownMode {
        modes: rules.modes(),
    })
}

/// The variants stand in the order of `Rules::modes`, so a discriminant is a position there.
#[doc(hidden)]
#[macro_export]
macro_rules! __modes {
    ([$($head:tt)*] [$($conditions:tt)*] $name:ident [$($variant:ident)*] $rules:tt) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        $($head)* enum $name {
            $(
                /// The mode of this name.
                $variant,
            )*
        }

        $($conditions)*
        impl $name {
            /// Every mode, in the byte order of their names.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The blocks of all modes, and the global one.
            pub const RULES: $crate::Rules = $rules;

            /// The finished block of this mode.
            #[inline]
            #[must_use]
            pub const fn rules(self) -> &'static ::core::primitive::str {
                self.block().text()
            }

            /// The block of this mode, with its fingerprint and sources.
            #[inline]
            #[must_use]
            pub const fn block(self) -> $crate::Block {
                $crate::__private::mode_block(Self::RULES, self as ::core::primitive::usize)
            }

            /// The name of this mode's folder or workspace.
            #[inline]
            #[must_use]
            pub const fn name(self) -> &'static ::core::primitive::str {
                $crate::__private::mode_name(Self::RULES, self as ::core::primitive::usize)
            }
        }

        $($conditions)*
        impl ::core::fmt::Display for $name {
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                formatter.pad(self.name())
            }
        }

        $($conditions)*
        impl ::core::str::FromStr for $name {
            type Err = $crate::UnknownMode;

            fn from_str(name: &::core::primitive::str) -> ::core::result::Result<Self, $crate::UnknownMode> {
                $crate::__private::mode_index(Self::RULES, name).map(|index| Self::ALL[index])
            }
        }
    };
}
