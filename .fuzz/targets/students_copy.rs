#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| hanoi_shell::internals::probes::students_copy(bytes));
