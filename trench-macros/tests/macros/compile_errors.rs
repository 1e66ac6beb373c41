//! What the compiler says about each mistake. `TRYBUILD=overwrite` rewrites the snapshots.

#[test]
fn each_mistake_gives_one_error_at_its_place() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
