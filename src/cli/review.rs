//! `testplan review`: enter decisions in a browser.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::finish::Finish;
use super::output;
use crate::class::DECISIONS;
use crate::driver;
use crate::problem::Problem;
use crate::report::style::{STRONG, count, paint};
use crate::review::{self, Review};

/// How long the reports may wait for a decision, from a page or from a spreadsheet.
const PAUSE: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  testplan review marks

Open the address that it prints. Each decision is saved at once in DIR/decisions.csv, and the
marks follow. Press ? on a page for the keys, and Ctrl-C here when you are done.")]
pub(super) struct Args {
    /// The folder that grade wrote
    dir: PathBuf,
    /// The port to listen on, at 127.0.0.1 [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

pub(super) fn run(args: Args) -> Result<Finish, Problem> {
    let review = Arc::new(Review::open(&args.dir)?);
    let interrupt = driver::catch_interrupt();
    let address = review::serve(review.clone(), args.port.unwrap_or(0))?;
    output::print(&format!(
        "Open {}\n{} Each decision is saved at once in {DECISIONS}. Press Ctrl-C here to stop.\n",
        paint(STRONG, &address),
        standing(&review),
    ));
    let mut shown = None;
    loop {
        let problem = review.catch_up().err();
        if let Some(new) = problem.as_ref().filter(|_| problem != shown) {
            output::problem(new);
        }
        shown = problem;
        review.take_notes().iter().for_each(|it| output::note(it));
        if interrupt.recv_timeout(PAUSE).is_ok() {
            break;
        }
    }
    let finished = review.finish();
    review.take_notes().iter().for_each(|it| output::note(it));
    finished?;
    output::print(&format!(
        "\n{} Every file is up to date.\n",
        standing(&review)
    ));
    Ok(Finish::Passed)
}

fn standing(review: &Review) -> String {
    let rows = &review.class().rows;
    let marked = rows.iter().filter(|it| it.marks.total().is_some()).count();
    format!("Marked {marked} of {}.", count(rows.len(), "student"))
}
