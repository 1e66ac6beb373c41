//! Random worlds, held against a naive model of the rules and against their own saves.

mod model;
mod real;
mod script;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use self::model::Model;
use self::real::Real;
use self::script::script;

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_runtime_does_what_the_model_does(steps in script()) {
        let (mut real, mut model) = (Real::new(), Model::default());
        for step in &steps {
            model.apply(step);
            prop_assert_eq!(real.apply(step), std::mem::take(&mut model.log), "at {:?}", step);
            prop_assert_eq!(real.state(), model.state(), "after {:?}", step);
        }
    }

    #[test]
    fn a_run_that_is_saved_and_restored_goes_on_as_an_unbroken_one(
        steps in script(),
        stops in any::<[prop::sample::Index; 3]>(),
    ) {
        let (mut unbroken, mut broken) = (Real::new(), Real::new());
        for (number, step) in steps.iter().enumerate() {
            if stops.iter().any(|stop| stop.index(steps.len()) == number) {
                broken = broken.saved_and_restored();
            }
            prop_assert_eq!(broken.apply(step), unbroken.apply(step), "at {:?}", step);
            prop_assert_eq!(broken.state(), unbroken.state(), "after {:?}", step);
            prop_assert_eq!(broken.memories(), unbroken.memories(), "after {:?}", step);
        }
    }
}
