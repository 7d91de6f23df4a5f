//! All that the games and the driver know of each other: one environment variable and one mark.

/// Set while a program is being driven. Our games then leave out echo, colour and signs of progress.
pub(crate) const DRIVEN: &str = "TESTPLAN_DRIVEN";

/// When the value of [`DRIVEN`] starts with this, a game prints [`WAITING`] before each read of
/// standard input.
pub(crate) const ANNOUNCE: &str = "announce";

/// "I am about to read a line." A terminal shows nothing for this escape sequence.
pub(crate) const WAITING: &str = "\x1b_waiting\x1b\\";
