#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| nim_testplan::fuzzing::assignment(bytes));
