//! What the code of the module form calls, so that it works in a constant too.

mod each;
mod strings;

pub use each::Each;
pub use strings::{characters, contains, same};

/// The block of a module's `Inputs`, as a `&'static str`, for inputs that are constant.
///
/// It is the text that `render()` gives, worked out at compile time, so [`prompt!`](crate::prompt!)
/// takes it. A constant cannot run a filter such as `trim`, so a root that has one says so here.
///
/// ```
/// # macro_rules! rules { ($($all:tt)*) => { warren_rules::rules!($($all)*, untracked); } }
/// rules!(mod system = ".warren/agent");
///
/// const BATCH: &str = warren_rules::render!(system::Inputs {
///     edit: system::Edit::Whole,
///     project: "Acme",
///     tools: &[],
/// });
///
/// assert_eq!(BATCH, "<rules>\n- Change only files of Acme.\n</rules>");
/// ```
#[macro_export]
macro_rules! render {
    ($inputs:expr $(,)?) => {{
        // Unlike an item, an inline constant can name `Self`.
        #[allow(long_running_const_eval)]
        let block: &'static ::core::primitive::str = const {
            $crate::__private::as_text(
                &const {
                    let mut bytes = [0; $inputs.__write(&mut [])];
                    $inputs.__write(&mut bytes);
                    bytes
                },
            )
        };
        block
    }};
}
