//! Inputs and hooks.

use std::num::ParseIntError;

use trench_runtime::World;
use trench_runtime::prelude::*;

use crate::{call, class, try_call, world_with};

type Visitor = Option<NodeId>;
type Context<'w> = Ctx<'w>;

#[entity]
#[derive(Default)]
struct Diary {
    lines: Vec<String>,
}

#[entity]
impl Diary {
    const PAGES: u8 = 3;

    fn write(&mut self, line: impl std::fmt::Debug) {
        self.lines.push(format!("{line:?}"));
    }

    /// Writes the defaults.
    #[input]
    fn defaults(
        &mut self,
        #[default(1)] speed: f32,
        #[default("x")] text: &str,
        #[default(Self::PAGES * 2)] pages: u8,
        #[default("y")] note: Option<&str>,
    ) {
        self.write((speed, text, pages, note));
    }

    #[input]
    fn aliased(&mut self, count: u8, visitor: Visitor, ctx: &mut Context<'_>) {
        self.write((count, visitor == Some(ctx.node())));
    }

    #[input]
    fn patterns(&mut self, _: i32, mut count: i32, [x, ..]: [f32; 3], r#in: bool, _last: u8) {
        count += 1;
        self.write((count, x, r#in));
    }

    #[input]
    fn r#use(&mut self) {
        self.write(1);
    }

    #[input]
    #[expect(non_snake_case)]
    fn AddScore(&mut self) {
        self.write(2);
    }

    #[input(name = "close", alias = "slam_shut", alias = "Close")]
    pub(crate) fn shut(&mut self) {
        self.write(3);
    }

    #[input]
    #[deprecated = "declaring it is not a use"]
    fn old(&mut self) {
        self.write(4);
    }

    #[input]
    fn parse(&mut self, text: &str) -> Result<(), ParseIntError> {
        text.parse::<u8>().map(|number| self.write(number))
    }

    #[input]
    fn first_line(&self) -> Result<(), &str> {
        self.lines.first().map_or(Ok(()), |line| Err(line))
    }

    #[input]
    fn opaque(&self) -> Result<(), impl std::fmt::Display + use<>> {
        Err(self.lines.len() + 700)
    }

    #[input]
    fn later(&mut self, ctx: &mut Ctx<'_>) {
        self.lines.clear();
        ctx.schedule(Duration::ZERO, "secret", ());
    }

    #[input(private)]
    fn secret(&mut self) {
        self.write(5);
    }
}

fn lines_after(calls: &[(&str, &str)]) -> Vec<String> {
    let (mut world, node) = world_with("diary");
    for (input, parameter) in calls {
        call(&mut world, node, input, parameter);
    }
    world.get::<Diary>(node).unwrap().lines.clone()
}

#[test]
fn an_unfilled_argument_takes_its_default() {
    assert_eq!(
        lines_after(&[("defaults", ""), ("defaults", r#"[2, null, 9, "z"]"#)]),
        [r#"(1.0, "x", 6, Some("y"))"#, r#"(2.0, "x", 9, Some("z"))"#]
    );
}

#[test]
fn the_context_and_the_activator_are_found_through_type_aliases() {
    let (mut world, node) = world_with("diary");
    world.fire_as(node, node, "aliased", "7");
    world.tick(Duration::ZERO);
    assert_eq!(world.get::<Diary>(node).unwrap().lines, ["(7, true)"]);
}

#[test]
fn an_argument_can_be_any_pattern() {
    assert_eq!(lines_after(&[("patterns", "[1, 2, [3, 4, 5], true, 6]")]), ["(3, 3.0, true)"]);
    let arguments = class("diary").input("patterns").unwrap().arguments();
    let names: Vec<_> = arguments.map(trench_runtime::registry::Argument::name).collect();
    assert_eq!(names, ["arg1", "count", "arg3", "in", "last"]);
}

#[test]
fn an_input_answers_to_each_spelling_of_its_names() {
    let calls = ["use", "add_score", "addScore", "CLOSE", "SlamShut", "old"].map(|name| (name, ""));
    assert_eq!(lines_after(&calls), ["1", "2", "2", "3", "3", "4"]);
}

#[test]
fn a_level_reaches_no_helper_replaced_name_or_private_input() {
    let (mut world, node) = world_with("diary");
    for name in ["write", "shut", "secret"] {
        assert_eq!(try_call(&mut world, node, name, "").len(), 1, "{name}");
    }
    assert_eq!(lines_after(&[("later", "")]), ["5"]);
}

#[test]
fn an_error_that_an_input_returns_is_a_diagnostic() {
    let (mut world, node) = world_with("diary");
    call(&mut world, node, "parse", "213");
    for (input, error) in [("parse", "empty string"), ("first_line", "213"), ("opaque", "701")] {
        let diagnostics = try_call(&mut world, node, input, "");
        assert!(diagnostics[0].contains(error), "{diagnostics:?}");
    }
}

#[test]
fn a_value_that_does_not_fit_stops_the_call() {
    let (mut world, node) = world_with("diary");
    world.fire(node, "defaults", (1.0, "x", 300));
    let diagnostics = world.watch_diagnostics();
    world.tick(Duration::ZERO);
    assert!(diagnostics.try_recv().unwrap().to_string().contains("pages"));
    assert!(world.get::<Diary>(node).unwrap().lines.is_empty());
}

#[test]
fn the_registry_describes_an_input() {
    let input = class("diary").input("defaults").unwrap();
    assert_eq!(input.doc(), "Writes the defaults.");
    let arguments: Vec<_> = input.arguments().map(|argument| format!("{argument:?}")).collect();
    assert_eq!(arguments, ["speed: f32", "text: &str", "pages: u8", "note: Option<&str>"]);
}

#[entity]
#[derive(Default)]
struct Candle {
    lit: u32,
    burned: Duration,
}

#[entity]
impl Candle {
    #[spawn]
    #[input]
    fn light(&mut self) {
        self.lit += 1;
    }

    #[process]
    fn burn(&mut self, step: Duration) {
        self.burned += step;
    }

    #[despawn]
    fn go_out(&mut self, ctx: &mut Ctx<'_>) {
        ctx.insert_data((self.lit, self.burned));
    }
}

#[test]
fn hooks_run_through_an_entitys_life_and_one_can_be_an_input() {
    let mut world = World::new();
    let node = world.spawn(Candle::default());
    world.tick(Duration::from_secs(2));
    call(&mut world, node, "light", "");
    call(&mut world, node, "kill", "");
    assert_eq!(world.data(), Some(&(2_u32, Duration::from_secs(2))));
}
