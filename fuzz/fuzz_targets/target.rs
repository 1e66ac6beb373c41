#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| trench_fuzz::target(text));
