//! The rules at their most naive: nothing is indexed, planned or kept, and every delivery reads its
//! text anew and searches every node.

use super::script::{Call, FUEL, Kind, MOST_NODES, Step};

#[derive(Default)]
pub(super) struct Model {
    nodes: Vec<Node>,
    /// In the order they were queued.
    pending: Vec<Pending>,
    now: u64,
    pub(super) log: Vec<String>,
}

struct Node {
    alive: bool,
    kind: Kind,
    parent: Option<usize>,
    targetname: String,
    groups: Vec<&'static str>,
    visible: bool,
    count: i64,
    fuel: u32,
    wires: Vec<(Call, i32)>,
}

#[derive(Clone, Copy)]
struct Pending {
    due: u64,
    call: Call,
    sender: Option<usize>,
    activator: Option<usize>,
    carried: Option<i64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Declared {
    Int { min: i64, max: i64, default: i64 },
    Text,
    Node { optional: bool },
}

#[derive(Clone)]
enum Given {
    Text(String),
    Node(usize),
}

const fn int(default: i64) -> Declared {
    Declared::Int { min: i32::MIN as i64, max: i32::MAX as i64, default }
}

impl Model {
    pub(super) fn apply(&mut self, step: &Step) {
        let count = self.nodes.len();
        match *step {
            Step::Spawn { parent, kind, targetname } => {
                self.spawn(parent.map(|pick| pick % count), kind, targetname);
            }
            Step::Kill(pick) => self.kill(pick % count),
            Step::Rename(pick, name) => self.nodes[pick % count].targetname = name.into(),
            Step::Group(pick, group, join) => {
                let groups = &mut self.nodes[pick % count].groups;
                groups.retain(|other| *other != group);
                groups.extend(join.then_some(group));
            }
            Step::Reparent(pick, parent) => {
                let (node, parent) = (pick % count, parent.map(|pick| pick % count));
                let fits = |parent| self.alive(parent) && !self.line(parent).contains(&node);
                if self.alive(node) && parent.is_none_or(fits) {
                    self.nodes[node].parent = parent;
                }
            }
            Step::Connect { sender, call, times } => {
                self.nodes[sender % count].wires.push((call, times));
            }
            Step::Disconnect(pick) => self.nodes[pick % count].wires.clear(),
            Step::Fire(call) => {
                let due = self.now + call.millis;
                self.pending.push(Pending {
                    due,
                    call,
                    sender: None,
                    activator: None,
                    carried: None,
                });
            }
            Step::Emit { sender, value, activator } => {
                self.emit(sender % count, value.into(), activator.map(|pick| pick % count));
            }
            Step::Tick { millis } => self.tick(self.now + millis),
        }
    }

    pub(super) fn state(&self) -> (Vec<String>, usize) {
        let lines = self.living().map(|number| {
            let Node { parent, targetname, visible, count, .. } = &self.nodes[number];
            format!("n{number} in {}: {targetname:?} {visible} {count}", name(*parent))
        });
        (lines.collect(), self.pending.len())
    }

    fn alive(&self, node: usize) -> bool {
        self.nodes[node].alive
    }

    fn living(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|&node| self.alive(node))
    }

    /// A node and its ancestors. The dead keep those that they had.
    fn line(&self, node: usize) -> Vec<usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent).collect()
    }

    fn map_at(&self, node: Option<usize>) -> Option<usize> {
        self.line(node?).into_iter().find(|&node| self.nodes[node].kind == Kind::Map)
    }

    fn spawn(&mut self, parent: Option<usize>, kind: Kind, targetname: &str) {
        if self.nodes.len() < MOST_NODES {
            self.nodes.push(Node {
                alive: parent.is_none_or(|parent| self.alive(parent)),
                kind,
                parent,
                targetname: targetname.into(),
                groups: Vec::new(),
                visible: true,
                count: 0,
                fuel: FUEL,
                wires: Vec::new(),
            });
        }
    }

    fn kill(&mut self, root: usize) {
        let doomed: Vec<_> =
            self.living().filter(|&node| self.line(node).contains(&root)).collect();
        for node in doomed {
            // A dead sender stays in the map that it died in, wherever its parent goes.
            self.nodes[node].parent = self.map_at(self.nodes[node].parent);
            self.nodes[node].alive = false;
        }
        let mut pending = std::mem::take(&mut self.pending);
        pending.retain(|pending| self.map_at(pending.sender).is_none_or(|map| self.alive(map)));
        self.pending = pending;
    }

    fn emit(&mut self, sender: usize, value: i64, activator: Option<usize>) {
        let node = &mut self.nodes[sender];
        for (call, times) in node.wires.iter_mut().filter(|(_, times)| node.alive && *times != 0) {
            *times = (*times - 1).max(-1);
            let (due, sender) = (self.now + call.millis, Some(sender));
            self.pending.push(Pending {
                due,
                call: *call,
                sender,
                activator,
                carried: Some(value),
            });
        }
    }

    fn tick(&mut self, end: u64) {
        while let Some(first) = (0..self.pending.len()).min_by_key(|&at| self.pending[at].due)
            && self.pending[first].due <= end
        {
            let pending = self.pending.remove(first);
            self.now = pending.due;
            for receiver in self.resolve(pending.call.target, pending) {
                if self.alive(receiver) {
                    let activator = pending.activator.filter(|&node| self.alive(node));
                    self.deliver(receiver, Pending { activator, ..pending });
                }
            }
        }
        self.now = end;
    }

    fn resolve(&self, target: &str, from: Pending) -> Vec<usize> {
        let map = self.map_at(from.sender);
        let matches = |&number: &usize| {
            let node = &self.nodes[number];
            let in_reach =
                !node.targetname.is_empty() && (map.is_none() || self.map_at(node.parent) == map);
            let path: String = self.line(number).iter().rev().map(|n| format!("/n{n}")).collect();
            match target {
                "!player" => node.groups.contains(&"player"),
                "!activator" | "!caller" => from.activator == Some(number),
                "!self" => from.sender == Some(number),
                _ if target.starts_with('@') => node.groups.contains(&&target[1..]),
                _ if target.starts_with('/') => target == format!("/root{path}"),
                _ if target.ends_with('*') => {
                    in_reach && node.targetname.starts_with(&target[..target.len() - 1])
                }
                _ => in_reach && node.targetname == target,
            }
        };
        self.living()
            .filter(matches)
            .take(if target == "!player" { 1 } else { MOST_NODES })
            .collect()
    }

    /// Gives `None` where trench gives a diagnostic.
    fn deliver(&mut self, to: usize, pending: Pending) -> Option<()> {
        let (input, is_cell) =
            (pending.call.input.to_lowercase(), self.nodes[to].kind == Kind::Cell);
        let declared: &[Declared] = match (input.as_str(), is_cell) {
            ("relay", true) => &[int(7)],
            ("mix", true) => &[int(0), Declared::Node { optional: true }, Declared::Text],
            ("aim", true) => &[
                Declared::Node { optional: false },
                Declared::Int { min: 0, max: 255, default: 2 },
            ],
            ("count", true) => &[int(0)],
            ("targetname", _) => &[Declared::Text],
            ("breed" | "cancel", true) | ("toggle" | "kill", _) => &[],
            _ => return None,
        };
        let given = self.assign(declared, to, pending)?;
        if matches!(input.as_str(), "count" | "targetname") {
            given[0].as_ref()?;
        }
        let args: Vec<_> = declared.iter().zip(given).map(convert).collect::<Option<_>>()?;
        if !matches!(input.as_str(), "count" | "targetname" | "toggle" | "kill") {
            self.log.push(format!(
                "{} n{to}.{input}{args:?} by {}",
                self.now,
                name(pending.activator)
            ));
        }
        let node = &mut self.nodes[to];
        match input.as_str() {
            "count" => node.count = args[0].parse().unwrap(),
            "targetname" => node.targetname.clone_from(&args[0]),
            "toggle" => node.visible = !node.visible,
            "kill" => self.kill(to),
            "cancel" => self.pending.retain(|pending| pending.sender != Some(to)),
            "relay" if node.fuel > 0 => {
                node.fuel -= 1;
                self.emit(to, args[0].parse().unwrap(), pending.activator);
            }
            "breed" if node.fuel > 0 => {
                node.fuel -= 1;
                self.spawn(self.map_at(Some(to)), Kind::Cell, "ab");
            }
            _ => {}
        }
        Some(())
    }

    fn assign(
        &self,
        declared: &[Declared],
        to: usize,
        pending: Pending,
    ) -> Option<Vec<Option<Given>>> {
        let is_node = |at: &usize| matches!(declared[*at], Declared::Node { .. });
        let first_node = (0..declared.len()).find(is_node);
        let first_value = (0..declared.len()).find(|at| !is_node(at));
        let text = pending.call.parameter;
        let placed: Vec<(Option<usize>, String)> = match text {
            "" => Vec::from_iter(pending.carried.map(|value| (first_value, value.to_string()))),
            "$self" | "$activator" => vec![(first_node.or(first_value), text.into())],
            "$caller_name" => vec![(first_value, text.into())],
            _ if text.starts_with('[') => {
                let items = text.trim_matches(['[', ']']).split(", ").take(declared.len());
                let items = items.enumerate().filter(|(_, item)| *item != "null");
                items.map(|(at, item)| (Some(at), item.trim_matches('"').into())).collect()
            }
            _ if first_node == Some(0) && number(text).is_none() => vec![(first_node, text.into())],
            _ => vec![(first_value, text.into())],
        };

        let mut given = vec![None; declared.len()];
        for (at, text) in placed.into_iter().filter_map(|(at, text)| Some((at?, text))) {
            let targetname = Some(self.nodes[to].targetname.clone()).filter(|it| !it.is_empty());
            given[at] = match text.as_str() {
                "$self" | "$activator" if !is_node(&at) => return None,
                "$self" => Some(Given::Node(to)),
                "$activator" => pending.activator.map(Given::Node),
                "$caller_name" => Some(Given::Text(targetname.unwrap_or(name(Some(to))))),
                _ if is_node(&at) => Some(Given::Node(*self.resolve(&text, pending).first()?)),
                _ => Some(Given::Text(text)),
            };
        }
        if let Some(open) = (0..declared.len()).find(|at| is_node(at) && given[*at].is_none()) {
            given[open] = pending.activator.map(Given::Node);
        }
        Some(given)
    }
}

fn convert((declared, given): (&Declared, Option<Given>)) -> Option<String> {
    match (*declared, given) {
        (Declared::Int { default, .. }, None) => Some(default.to_string()),
        (Declared::Int { min, max, .. }, Some(Given::Text(text))) => {
            number(&text).filter(|number| (min..=max).contains(number)).map(|it| it.to_string())
        }
        (Declared::Text, None) => Some(String::new()),
        (Declared::Text, Some(Given::Text(text))) => Some(text),
        (Declared::Node { optional: true }, None) => Some(name(None)),
        (Declared::Node { .. }, Some(Given::Node(node))) => Some(name(Some(node))),
        _ => None,
    }
}

fn number(text: &str) -> Option<i64> {
    if text == "true" { Some(1) } else { text.parse::<f64>().ok().map(|number| number as i64) }
}

fn name(node: Option<usize>) -> String {
    node.map_or("-".into(), |node| format!("n{node}"))
}
