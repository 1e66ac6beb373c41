#![no_main]

// A script is read, or refused with a message that is safe to print.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(error) = trench_cli::Script::parse(bytes) {
        assert!(!error.to_string().contains(char::is_control));
    }
});
