//! The tool and the checker with a game's own classes. With `AS_TOOL` set, this program is the tool.

mod classes;
mod definitions;
mod mistakes;
#[path = "../tool/rig.rs"]
mod rig;

use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Trial};
use trench_runtime::World;
use trench_runtime::prelude::*;

use self::rig::Folder;

const AS_TOOL: &str = "TRENCH_TEST_AS_TOOL";

fn prepare(world: &mut World) {
    world.spawn(NewNode::from(classes::Door::default()).name("Game"));
}

fn folder() -> Folder {
    Folder::new(|| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.env(AS_TOOL, "1");
        command
    })
}

macro_rules! trials {
    ($($test:path),* $(,)?) => {
        vec![$(Trial::test(stringify!($test), || {
            $test();
            Ok(())
        })),*]
    };
}

fn main() -> ExitCode {
    if std::env::var_os(AS_TOOL).is_some() {
        return trench_cli::main_with(prepare);
    }
    let trials = trials![
        the_tool_sees_what_the_game_prepares,
        definitions::a_class_page_has_keys_inputs_and_outputs,
        definitions::hammer_gets_typed_keys_inputs_and_outputs,
        definitions::trenchbroom_gets_outputs_as_keys_and_no_name_twice,
        definitions::descriptions_and_defaults_stay_text,
        mistakes::values_are_judged_by_the_argument_that_they_reach,
        mistakes::a_receiver_known_only_in_play_must_be_possible,
        mistakes::a_target_key_must_match,
        mistakes::a_key_that_loses_its_fraction_is_suspect,
        mistakes::a_group_written_as_a_target_is_suspect,
        mistakes::an_input_that_is_near_to_none_gets_the_list,
        mistakes::several_values_with_no_array_are_shown_one,
        mistakes::the_help_names_the_cause,
        mistakes::a_key_is_reported_if_it_was_meant_to_do_something,
        mistakes::an_empty_group_is_reported_if_another_is_near,
        mistakes::bindings_are_checked_as_the_game_plays_them,
        mistakes::no_code_of_the_game_runs,
        mistakes::what_the_check_passes_the_game_delivers,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn the_tool_sees_what_the_game_prepares() {
    let level = "[[entity]]\nclass = 'logic_auto'\n\
        connections = [{ output = 'map_spawn', target = '/root/Game', input = 'open' }]";
    let folder = folder().with("l.toml", level);
    folder.run("check l.toml").says(0, "0 errors, 0 warnings");
    let call = &folder.run("run l.toml --format json").objects()[0];
    assert_eq!([&call["to"], &call["via"]], ["Game", "method"]);
}
