//! Finds again the nodes that a save mentions and does not hold, such as the player who set off a
//! map's lift. Their handles mean nothing in another process, so they go by their names.

use foldhash::{HashMap, HashSet};
use trench_level::{Code, Finding};

use super::Stage;
use crate::NodeId;
use crate::diagnostic::quoted;
use crate::save::document::Outsider;

impl Stage {
    pub(super) fn outsiders(
        &self,
        mentioned: Vec<NodeId>,
        inside: &HashSet<NodeId>,
    ) -> Vec<Outsider> {
        let (mut outsiders, mut seen) = (Vec::new(), HashSet::default());
        for node in mentioned.into_iter().filter(|&node| self.is_alive(node)) {
            let line = std::iter::successors(Some(node), |&node| self.scene.parent(node));
            let new = line.take_while(|node| !inside.contains(node) && seen.insert(*node));
            let start = outsiders.len();
            outsiders.extend(new.map(|id| Outsider {
                id,
                // An engine's own child of a saved node is not restored, so it has no place.
                parent: self.scene.parent(id).filter(|parent| !inside.contains(parent)),
                label: self.known_as(id),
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
    pub(super) fn find_outsiders(&self, outsiders: &[Outsider]) -> HashMap<NodeId, NodeId> {
        let mut found = HashMap::default();
        let mut families = HashMap::default();
        for Outsider { id, parent, label } in outsiders {
            let parent = match parent.map(|parent| found.get(&parent).copied()) {
                Some(None) => continue,
                parent => parent.flatten(),
            };
            let family = families.entry(parent).or_insert_with(|| self.children_by_label(parent));
            match family.get(label).filter(|_| !label.is_empty()) {
                Some(namesakes) if namesakes.contains(id) => _ = found.insert(*id, *id),
                Some(namesakes) if namesakes.len() == 1 => {
                    found.extend(namesakes.iter().map(|&node| (*id, node)));
                }
                _ => self.report_missing(label),
            }
        }
        found
    }

    fn children_by_label(&self, parent: Option<NodeId>) -> HashMap<String, HashSet<NodeId>> {
        let (mut children, mut by_label) = (Vec::new(), HashMap::<_, HashSet<_>>::default());
        self.scene.children(parent, &mut children);
        for child in children.into_iter().filter(|&child| self.is_alive(child)) {
            by_label.entry(self.known_as(child)).or_default().insert(child);
        }
        by_label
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
