//! `warren-rules show`

use crate::arguments::OneBlock;
use crate::inputs;
use crate::report::{Failure, Report, Status};

pub(crate) fn run(arguments: &OneBlock) -> Result<Report, Failure> {
    let mut report = inputs::with_block(arguments, |_, _, _, it| it.block.text)?;
    // After an error the macro would give no block, so a script must not get one either.
    if report.status != Status::Fine {
        report.output.clear();
    }
    report.is_exact = true;
    Ok(report)
}
