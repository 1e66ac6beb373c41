//! Finds connections that can set each other off with no delay.
//!
//! A connection leads to a target's input, that to the same input of each receiver, and that to the
//! receiver's connections whose outputs it may emit. With the two steps between, the graph is no
//! larger than the level however many connections share a wildcard.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashMap;
use trench_level::{Code, Finding};

use super::reach::Receivers;
use crate::NodeId;
use crate::cycles::components;
use crate::plan::Parameter;
use crate::registry::Member;
use crate::stage::Stage;

/// A connection with no delay and no count, as it reaches one class.
struct Hop {
    wire: u32,
    sender: NodeId,
    output: &'static Member,
    input: &'static Member,
    receivers: Rc<Receivers>,
    /// Whether it sets a counter to a constant, which changes nothing the second time.
    settles: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Vertex {
    Hop(usize),
    Target(*const Receivers, *const Member),
    Receiver(NodeId, *const Member),
}

#[derive(Default)]
pub(super) struct Loops {
    hops: Vec<Hop>,
}

impl Loops {
    pub(super) fn add(
        &mut self,
        stage: &Stage,
        wire: u32,
        output: Option<&'static Member>,
        input: Option<&'static Member>,
        receivers: &Rc<Receivers>,
    ) {
        let (bound, class) = (stage.wires[wire], stage.registry.by_id(receivers.class));
        let (Some(sender), Some(output), Some(input), Some(class)) =
            (stage.wires.ends(wire).sender, output, input, class)
        else {
            return;
        };
        // A built-in takes a `ctx` too, but emits nothing.
        let is_own = class.inputs().as_ptr_range().contains(&std::ptr::from_ref(input));
        let is = |name| class.is_standard() && class.name() == name;
        // A sequence waits before each step, so it finishes at once only if it has none.
        let is_prompt = stage.wires.origin(wire).delay == 0 && !is("logic_sequence");
        if is_own && is_prompt && bound.times == -1 {
            let is_constant = !matches!(stage.action_of(wire).parameter, Parameter::Empty);
            let settles = is("logic_counter")
                && (input.name() == "reset" || (input.name() == "set_value" && is_constant));
            let receivers = Rc::clone(receivers);
            self.hops.push(Hop { wire, sender, output, input, receivers, settles });
        }
    }

    /// One finding for each tangle of loops.
    pub(super) fn findings(&self, stage: &Stage) -> Vec<Finding> {
        let mut looping: Vec<&Hop> = tangles(self.hops.iter().collect()).concat();
        // A loop cannot go on through a counter that it only ever sets to one value.
        let mut arrivals = HashMap::<NodeId, usize>::default();
        looping.iter().for_each(|hop| *arrivals.entry(hop.receivers.nodes[0]).or_default() += 1);
        looping.retain(|hop| !hop.settles || arrivals[&hop.receivers.nodes[0]] > 1);

        let finding = |hops: Vec<&Hop>| {
            let mut wires: Vec<_> = hops.iter().map(|hop| hop.wire).collect();
            wires.dedup();
            let message = format!("this may loop with no delay: {}", stage.describe_wires(&wires));
            Finding::new(Code::PossibleLoop, stage.wires.ends(wires[0]).line, message)
                .help("unless something ends the loop, give one connection a delay or a count")
        };
        tangles(looping).into_iter().map(finding).collect()
    }
}

/// The hops that lie on loops, in groups that can each reach one another.
fn tangles(hops: Vec<&Hop>) -> Vec<Vec<&Hop>> {
    let mut sent = HashMap::<NodeId, Vec<usize>>::default();
    hops.iter().zip(0..).for_each(|(hop, index)| sent.entry(hop.sender).or_default().push(index));

    let mut graph = Graph::default();
    let mut exits = Vec::new();
    for (index, hop) in hops.iter().enumerate() {
        let target = Vertex::Target(Rc::as_ptr(&hop.receivers), hop.input);
        let is_new = graph.link(Vertex::Hop(index), target);
        exits.push(graph.edges[graph.edges.len() - 1]);
        for &node in if is_new { &hop.receivers.nodes[..] } else { &[] } {
            let receiver = Vertex::Receiver(node, hop.input);
            let Some(sent) = sent.get(&node) else { continue };
            if graph.link(target, receiver) {
                for &next in sent.iter().filter(|&&next| hop.input.may_emit(hops[next].output)) {
                    graph.link(receiver, Vertex::Hop(next));
                }
            }
        }
    }

    let component = components(graph.numbers.len(), &graph.edges);
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (hop, (from, to)) in hops.into_iter().zip(exits) {
        if component[from] == component[to] {
            groups.entry(component[from]).or_default().push(hop);
        }
    }
    groups.into_values().collect()
}

#[derive(Default)]
struct Graph {
    numbers: HashMap<Vertex, usize>,
    edges: Vec<(usize, usize)>,
}

impl Graph {
    /// Adds an edge, and says whether `to` is new.
    fn link(&mut self, from: Vertex, to: Vertex) -> bool {
        let is_new = !self.numbers.contains_key(&to);
        let [from, to] = [from, to].map(|vertex| {
            let next = self.numbers.len();
            *self.numbers.entry(vertex).or_insert(next)
        });
        self.edges.push((from, to));
        is_new
    }
}
