//! `trench run`: plays levels without a window.

mod expect;
pub(crate) mod script;
mod stage;
mod timeline;
mod words;

use std::collections::BTreeSet;
use std::time::Duration;

use trench_runtime::controls::{Bindings, Controls};
use trench_runtime::{Code, Level, Nodes, Registry, Severity, World};

use self::script::{Command, Script, Step};
use self::stage::Stage;
use self::timeline::Shared;
use crate::Game;
use crate::args::{Format, Run};
use crate::failure::{Failure, Outcome, after_printing};
use crate::mistake::Mistake;

/// When a run with no `--for` ends, if something is still pending and the script is over.
const LONGEST: Duration = Duration::from_secs(60);

pub(crate) fn run(args: &Run, Game { registry, prepare }: Game<'_>) -> Outcome {
    let mut world = World::new();
    world.allow_stand_ins(true);
    world.set_seed(args.seed);
    let script = args.script.as_ref().map(|path| path.display().to_string());
    let timeline = Shared::observing(&mut world, args.reporting.format, script);

    let Files { levels, bindings, steps } = match read(args) {
        Err(Failure::File(error)) if args.reporting.format == Format::Json => {
            timeline.lock().mistake(&Mistake::from(&error));
            timeline.lock().flush()?;
            return Ok(Failure::File(error).status());
        }
        read => read?,
    };
    prepare(&mut world);
    for level in &levels {
        world.load(level);
        if args.reporting.format == Format::Text {
            stand_ins(level, registry).inspect(|mistake| timeline.lock().mistake(mistake));
        }
    }
    if let Some(note) =
        bindings.as_ref().and_then(|bindings| idle_controls(bindings, &steps, &world))
    {
        timeline.lock().note(note);
    }

    let controls = bindings.map(Controls::new);
    let (hz, now) = (args.hz, Duration::ZERO);
    let mut stage = Stage { world, registry, controls, timeline, hz, now, frame: 0 };
    let played =
        play(&mut stage, &steps, args.duration).and_then(|()| stage.timeline.lock().flush());
    let status = stage.timeline.lock().tally.status(args.reporting.deny_warnings);
    Ok(after_printing(status, played))
}

fn play(stage: &mut Stage<'_>, steps: &[Step], duration: Option<Duration>) -> std::io::Result<()> {
    stage.world.tick(Duration::ZERO);
    for step in steps.iter().take_while(|step| duration.is_none_or(|end| step.time <= end)) {
        stage.advance_to(step.time)?;
        stage.play(step);
    }
    if let Some(end) = duration {
        stage.advance_to(end)?;
    } else {
        // The mouse's motion comes to rest only after a whole frame without any.
        let rest = if stage.controls.is_some() { stage.frame + 2 } else { 0 };
        stage.end_frame();
        while stage.frame < rest || (stage.has_pending() && stage.now < LONGEST) {
            stage.advance_to(stage.frame_end())?;
            stage.end_frame();
        }
        if stage.has_pending() {
            let seconds = stage.now.as_secs();
            let note = format!("stopped after {seconds} seconds with more to come; see --for");
            stage.timeline.lock().note(&note);
        }
    }
    stage.end_frame();
    Ok(())
}

struct Files {
    levels: Vec<Level>,
    bindings: Option<Bindings>,
    steps: Vec<Step>,
}

/// Reads every file, so that nothing is played if one is wrong.
fn read(args: &Run) -> Result<Files, Failure> {
    let levels = args.levels.iter().map(Level::read).collect::<Result<_, _>>()?;
    let bindings = args.bindings.as_ref().map(Bindings::read).transpose()?;
    let mut steps = Vec::new();
    for (name, all) in [("fire", &args.fire), ("emit", &args.emit)] {
        for text in all {
            let command = Command::parse(name, text)
                .map_err(|message| Failure::usage(format!("--{name}: {message}")))?;
            steps.push(Step { time: Duration::ZERO, line: 0, command });
        }
    }
    if let Some(path) = &args.script {
        let mut trial = bindings.clone().map(Controls::new);
        steps.extend(
            Script::read(path, |step| playable(step, trial.as_mut(), args.duration))?.steps,
        );
    }
    Ok(Files { levels, bindings, steps })
}

/// Whether a step suits the rest of the call.
fn playable(
    step: &Step,
    controls: Option<&mut Controls>,
    end: Option<Duration>,
) -> Result<(), String> {
    match (&step.command, controls) {
        (Command::Expect { .. }, _) if end.is_some_and(|end| step.time > end) => {
            Err("--for ends the run before this is tested".into())
        }
        (Command::Push(context) | Command::Pop(Some(context)), Some(controls)) => {
            controls.push(context).map_err(|unknown| unknown.to_string())
        }
        (Command::Push(_) | Command::Pop(_) | Command::Device(_), None) => {
            Err("this command needs --bindings".into())
        }
        _ => Ok(()),
    }
}

/// One warning for all of a level's unknown classes, since a real level has dozens.
fn stand_ins(level: &Level, registry: &Registry) -> Option<Mistake> {
    let classes = level.entities.iter().map(|entity| entity.class.to_lowercase());
    let unknown = classes.filter(|class| class != "worldspawn" && registry.class(class).is_none());
    let names: Vec<_> = BTreeSet::from_iter(unknown)
        .into_iter()
        .map(|class| match registry.nearest(&class) {
            Some(near) => format!("{class} (did you mean '{near}'?)"),
            None => class,
        })
        .collect();
    (!names.is_empty()).then(|| Mistake {
        severity: Severity::Warning,
        code: Code::UnknownClass.name(),
        message: format!("stand-ins play {}", names.join(", ")),
        file: level.file.clone(),
        line: None,
    })
}

/// Why a script's keys will seem to do nothing, if they will.
fn idle_controls(bindings: &Bindings, steps: &[Step], world: &World) -> Option<&'static str> {
    let mut mappings = bindings.contexts().iter().flat_map(|context| &context.mappings);
    if !steps.iter().any(|step| matches!(step.command, Command::Push(_))) {
        Some("the script pushes no context, so no binding is in force")
    } else if world.find("!player").is_none() && mappings.any(|it| !it.connections.is_empty()) {
        Some("the bindings' connections fire only while a node is in the group `player`")
    } else {
        None
    }
}
