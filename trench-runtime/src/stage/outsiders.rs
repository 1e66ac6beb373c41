//! Finds again the nodes that a save mentions and does not hold, such as the player who set off a
//! map's lift. Their handles mean nothing in another process, so they go by their names.

use foldhash::{HashMap, HashSet};
use trench_level::{Code, Finding};

use super::Stage;
use crate::NodeId;
use crate::diagnostic::quoted;
use crate::save::document::{Document, Outsider, Trace};

/// Each parent's children by label, with `None` for a label that several have.
#[derive(Default)]
struct Families(HashMap<Option<NodeId>, HashMap<String, Option<NodeId>>>);

impl Families {
    fn only_child(&mut self, stage: &Stage, parent: Option<NodeId>, label: &str) -> Option<NodeId> {
        let family = self.0.entry(parent).or_insert_with(|| {
            let (mut children, mut family) = (Vec::new(), HashMap::default());
            stage.scene.children(parent, &mut children);
            for child in children.into_iter().filter(|&child| stage.is_alive(child)) {
                family
                    .entry(stage.known_as(child))
                    .and_modify(|it| *it = None)
                    .or_insert(Some(child));
            }
            family
        });
        *family.get(label).filter(|_| !label.is_empty())?
    }
}

impl Stage {
    pub(super) fn outsiders(
        &self,
        mentioned: Vec<NodeId>,
        inside: &HashSet<NodeId>,
    ) -> Vec<Outsider> {
        let (mut outsiders, mut seen) = (Vec::new(), HashSet::default());
        let mut families = Families::default();
        for node in mentioned.into_iter().filter(|&node| self.is_alive(node)) {
            let line = std::iter::successors(Some(node), |&node| self.scene.parent(node));
            let new = line.take_while(|node| !inside.contains(node) && seen.insert(*node));
            let start = outsiders.len();
            outsiders.extend(new.map(|id| {
                let (parent, label) = (self.scene.parent(id), self.known_as(id));
                if parent.is_some_and(|parent| inside.contains(&parent)) {
                    return Outsider { id, parent: None, label, trace: Trace::None };
                }
                let is_unique = families.only_child(self, parent, &label).is_some();
                Outsider {
                    id,
                    parent,
                    label,
                    trace: if is_unique { Trace::Label } else { Trace::Handle },
                }
            }));
            outsiders[start..].reverse();
        }
        outsiders
    }

    /// An engine's player may have nothing but its group.
    fn known_as(&self, node: NodeId) -> String {
        let group = || Some(format!("@{}", self.slots.details(node).groups().first()?));
        self.label(node).map(Into::into).or_else(group).unwrap_or_default()
    }

    /// Reports those that are gone.
    pub(super) fn find_outsiders(&self, document: &Document) -> HashMap<NodeId, NodeId> {
        let is_home = document.world == Some(self.identity);
        let (mut found, mut families) = (HashMap::default(), Families::default());
        for &Outsider { id, parent, ref label, trace } in &document.outsiders {
            let parent = parent.map(|parent| found.get(&parent).copied());
            let is_there = is_home && self.is_alive(id) && self.known_as(id) == *label;
            let node = match (trace, parent) {
                (Trace::Label | Trace::Handle, _) if is_there => Some(id),
                // Its parent has been reported.
                (_, Some(None)) => continue,
                (Trace::Label, parent) => families.only_child(self, parent.flatten(), label),
                (Trace::Handle | Trace::None, _) => None,
            };
            match node {
                Some(node) => _ = found.insert(id, node),
                None => self.report_missing(label),
            }
        }
        found
    }

    fn report_missing(&self, label: &str) {
        let node = if label.is_empty() { "a node with no name".into() } else { quoted(label) };
        let message =
            format!("the save refers to {node}, which it does not hold, and no one node matches");
        let finding = Finding::new(Code::NoTarget, 0, message)
            .help("give that node a name of its own, and spawn it before restoring");
        self.report_at(finding, 0, None, None);
    }
}
