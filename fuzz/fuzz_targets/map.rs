#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| trench_fuzz::level(bytes, "fuzz.map"));
