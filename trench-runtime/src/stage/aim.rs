//! Turns a target into the nodes that it reaches.

use std::borrow::Cow;

use super::few::{Members, Snapshot};
use super::index::{By, Query, Question};
use super::pool::{Id, Keyed};
use super::slots::Scope;
use super::{Stage, lock};
use crate::target::Form;
use crate::{Mismatch, NodeId};

const PLAYER: &str = "player";
const MAX_REMEMBERED_PATHS: usize = 4096;

/// Who is asking: a node during a chain, or game code.
#[derive(Clone, Copy, Default)]
pub struct Viewpoint {
    pub(crate) sender: Option<NodeId>,
    pub(crate) activator: Option<NodeId>,
}

/// A target, bound to the queries that answer it.
#[derive(Clone, Copy)]
pub(crate) enum Aim {
    /// A name or a wildcard.
    Named(Id<Query>),
    /// Hammer levels have targetnames that open with `@`, and those come before the group.
    Group {
        named: Id<Query>,
        group: Id<Query>,
    },
    Player(Id<Query>),
    Path(Id<Query>),
    Node(NodeId),
    Activator,
    Sender,
    Nobody,
}

impl Aim {
    pub(crate) fn queries(self) -> impl Iterator<Item = Id<Query>> {
        match self {
            Self::Named(query) | Self::Player(query) | Self::Path(query) => [Some(query), None],
            Self::Group { named, group } => [Some(named), Some(group)],
            _ => [None, None],
        }
        .into_iter()
        .flatten()
    }
}

#[inline]
fn named(text: &str, scope: Scope) -> Question<'_> {
    match text.strip_suffix('*') {
        Some(text) => Question { by: By::Prefix, scope, text },
        None => Question { by: By::Name, scope, text },
    }
}

impl Stage {
    #[inline(always)]
    pub(crate) fn aim(&mut self, target: &str, scope: Scope) -> Result<Aim, Mismatch> {
        let index = &mut self.index;
        Ok(match Form::parse(target)? {
            Form::Name(text) => Aim::Named(index.query(named(text, scope))),
            Form::Group(text) => Aim::Group {
                named: index.query(named(text, scope)),
                group: index.query(Question::group(&text[1..])),
            },
            Form::Path(text) => {
                Aim::Path(index.query(Question { by: By::Path, scope: Scope::WORLD, text }))
            }
            Form::Player => Aim::Player(index.query(Question::group(PLAYER))),
            Form::Activator => Aim::Activator,
            Form::Sender => Aim::Sender,
            Form::Nobody => Aim::Nobody,
        })
    }

    /// The text that an aim was made from.
    pub(crate) fn target_of(&self, aim: Aim) -> Cow<'_, str> {
        match aim {
            Aim::Named(query) | Aim::Group { named: query, .. } | Aim::Path(query) => {
                match self.index.queries[query].key() {
                    Question { by: By::Prefix, text, .. } => format!("{text}*").into(),
                    Question { text, .. } => text.into(),
                }
            }
            Aim::Player(_) => "!player".into(),
            Aim::Activator => "!activator".into(),
            Aim::Sender => "!self".into(),
            Aim::Node(node) => self.label(node).unwrap_or_default().into(),
            Aim::Nobody => "".into(),
        }
    }

    /// Whom an aim reaches at this moment. A node that it names outright may be dead.
    #[inline]
    pub(crate) fn receivers(&mut self, aim: Aim, from: Viewpoint) -> Snapshot {
        let queries = &mut self.index.queries;
        match aim {
            Aim::Named(query) => queries[query].members.snapshot(),
            Aim::Group { named, group } => {
                let query = if queries[named].members.is_empty() { group } else { named };
                queries[query].members.snapshot()
            }
            Aim::Player(query) => queries[query].members.iter().next().into(),
            Aim::Path(query) => self.at_path(self.index.queries[query].key().text).into(),
            Aim::Node(node) => Snapshot::One(node),
            Aim::Activator => from.activator.into(),
            Aim::Sender => from.sender.into(),
            Aim::Nobody => Snapshot::None,
        }
    }

    /// As [`receivers`](Self::receivers), for a caller that cannot leave a query behind.
    pub(crate) fn reach<R>(
        &self,
        target: &str,
        scope: Scope,
        from: Viewpoint,
        read: impl Fn(&Members) -> R,
    ) -> R {
        let node = match Form::parse(target).unwrap_or(Form::Nobody) {
            Form::Name(text) => return self.index.answer(named(text, scope), read),
            Form::Group(text) => {
                let by_name = |members: &Members| (!members.is_empty()).then(|| read(members));
                let found = self.index.answer(named(text, scope), by_name);
                return found
                    .unwrap_or_else(|| self.index.answer(Question::group(&text[1..]), read));
            }
            Form::Player => {
                self.index.answer(Question::group(PLAYER), |players| players.iter().next())
            }
            Form::Path(path) => self.at_path(path),
            Form::Activator => from.activator,
            Form::Sender => from.sender,
            Form::Nobody => None,
        };
        read(
            &node
                .filter(|&node| self.is_alive(node))
                .map_or(Members::None, |node| Members::One(0, node)),
        )
    }

    pub(crate) fn find(&self, target: &str, from: Viewpoint) -> Option<NodeId> {
        self.reach(target, self.slots.scope_under(from.sender), from, |nodes| nodes.iter().next())
    }

    pub(crate) fn resolve(&self, target: &str, from: Viewpoint) -> Vec<NodeId> {
        self.reach(target, self.slots.scope_under(from.sender), from, |nodes| {
            nodes.iter().collect()
        })
    }

    /// Checking the last answer is quicker than searching, and allocates nothing.
    fn at_path(&self, path: &str) -> Option<NodeId> {
        let mut paths = lock(&self.paths);
        let segments = path.strip_prefix("/root/")?.split('/').filter(|name| !name.is_empty());
        if let Some(&node) = paths.get(path).filter(|&&node| self.is_alive(node)) {
            let ancestors = std::iter::successors(Some(node), |&node| self.scene.parent(node));
            if ancestors.map(|node| self.scene.name(node)).eq(segments.clone().rev().map(Some)) {
                return Some(node);
            }
        }
        // Siblings may share a name, so each of them is followed.
        let mut reached = vec![None];
        for name in segments {
            let mut children = Vec::new();
            reached
                .iter()
                .for_each(|&parent| self.scene.children_named(parent, name, &mut children));
            children.retain(|&child| self.is_alive(child));
            reached = children.into_iter().map(Some).collect();
        }
        let node = reached.into_iter().flatten().next()?;
        if paths.len() >= MAX_REMEMBERED_PATHS {
            paths.clear();
        }
        paths.insert(path.into(), node);
        Some(node)
    }
}
