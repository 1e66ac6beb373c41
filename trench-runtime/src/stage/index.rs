//! Finds nodes by targetname and group.
//!
//! A target's answer is worked out once, as a query, and each spawn, kill or rename then updates
//! only the queries that it affects.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound::{Included, Unbounded};
use std::sync::Arc;

use super::few::{Few, Members};
use super::pool::{Id, Keyed, Pool};
use super::slots::{Details, Scope};
use crate::NodeId;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum By {
    Name,
    Prefix,
    /// The only record of who is in the group.
    Group,
    /// Only keeps the text: the scene answers it.
    Path,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Question<'a> {
    pub(crate) by: By,
    pub(crate) scope: Scope,
    pub(crate) text: &'a str,
}

impl<'a> Question<'a> {
    pub(crate) fn group(text: &'a str) -> Self {
        Self { by: By::Group, scope: Scope::WORLD, text }
    }
}

impl std::hash::Hash for Question<'_> {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write(self.text.as_bytes());
        state.write_u64(u64::from(self.scope.0) << 8 | self.by as u64);
    }
}

pub(crate) struct Query {
    pub(crate) members: Members,
    text: Box<str>,
    scope: Scope,
    by: By,
}

impl Keyed for Query {
    type Key<'a> = Question<'a>;

    #[inline]
    fn key(&self) -> Question<'_> {
        Question { by: self.by, scope: self.scope, text: &self.text }
    }

    #[inline]
    fn has_key(&self, key: Question<'_>) -> bool {
        self.key() == key
    }
}

#[derive(Default)]
pub(crate) struct Index {
    /// Sorted, so that the names with one prefix lie together.
    names: BTreeMap<Arc<str>, Few<(u32, u64)>>,
    pub(crate) queries: Pool<Query>,
    /// At each query for a name or a wildcard: its member, if it has just one. Most do, and this is
    /// a sixth of the size to read.
    sole: Vec<Option<NodeId>>,
    /// The lengths at which a name has to be cut to find the wildcards that it matches.
    prefix_lengths: BTreeSet<usize>,
}

impl Index {
    #[inline]
    pub(crate) fn query(&mut self, question: Question<'_>) -> Id<Query> {
        self.queries.find(question).unwrap_or_else(|| self.add_query(question))
    }

    #[cold]
    fn add_query(&mut self, question: Question<'_>) -> Id<Query> {
        let Question { by, scope, text } = question;
        if by == By::Prefix {
            self.prefix_lengths.insert(text.len());
        }
        let members = self.search(question);
        let sole = members.sole();
        let query = self.queries.insert(Query { members, text: text.into(), scope, by });
        let place = query.number() as usize;
        self.sole.resize(self.sole.len().max(place + 1), None);
        self.sole[place] = sole;
        query
    }

    /// The one node that the name or wildcard with this number reaches.
    #[inline]
    pub(crate) fn sole(&self, query: u32) -> Option<NodeId> {
        *self.sole.get(query as usize)?
    }

    /// Reads the answer to a question, whether or not it is kept as a query.
    pub(crate) fn answer<R>(&self, question: Question<'_>, read: impl FnOnce(&Members) -> R) -> R {
        match self.queries.find(question) {
            Some(query) => read(&self.queries[query].members),
            None => read(&self.search(question)),
        }
    }

    fn search(&self, Question { by, scope, text }: Question<'_>) -> Members {
        let last = match by {
            By::Name => Included(text),
            By::Prefix => Unbounded,
            By::Group | By::Path => return Members::None,
        };
        let first_scope = if scope == Scope::WORLD { 0 } else { scope.0 };
        let mut members = Members::None;
        let names = self.names.range::<str, _>((Included(text), last));
        for (_, holders) in names.take_while(|(name, _)| name.starts_with(text)) {
            for ((_, serial), node) in holders.range((first_scope, 0)..=(scope.0, u64::MAX)) {
                members.set(serial, node, true);
            }
        }
        members
    }

    /// Lists a node under its targetname, or takes it off.
    pub(crate) fn list_name(&mut self, node: NodeId, details: &Details, present: bool) {
        let Some(name) = &details.targetname else { return };
        let holders = self.names.entry(Arc::clone(name)).or_default();
        holders.set((details.scope.0, details.serial), node, present);
        if holders.is_empty() {
            self.names.remove(name);
        }
        let prefixes = self.prefix_lengths.range(..=name.len()).filter_map(|&end| name.get(..end));
        for (by, text) in prefixes.map(|prefix| (By::Prefix, prefix)).chain([(By::Name, &**name)]) {
            for scope in [details.scope, Scope::WORLD] {
                if let Some(query) = self.queries.find(Question { by, scope, text }) {
                    let members = &mut self.queries[query].members;
                    members.set(details.serial, node, present);
                    self.sole[query.number() as usize] = members.sole();
                }
            }
        }
    }

    pub(crate) fn list_group(&mut self, node: NodeId, serial: u64, group: &str, present: bool) {
        let query = self.query(Question::group(group));
        self.queries[query].members.set(serial, node, present);
    }

    /// Names that `text` could be a slip of. Only its neighbours are tried, to bound the work.
    pub(crate) fn names_near(&self, text: &str, scope: Scope) -> impl Iterator<Item = &str> {
        const REACH: usize = 256;
        let before = self.names.range::<str, _>((Unbounded, Included(text))).rev().take(REACH);
        let after = self.names.range::<str, _>((Included(text), Unbounded)).take(REACH);
        let in_scope = move |holders: &Few<_>| {
            scope == Scope::WORLD
                || holders.range((scope.0, 0)..=(scope.0, u64::MAX)).next().is_some()
        };
        before.chain(after).filter(move |(_, holders)| in_scope(holders)).map(|(name, _)| &**name)
    }

    pub(crate) fn sweep(&mut self, used: impl Iterator<Item = Id<Query>>) {
        // What has members is bounded by the nodes there are, except for wildcards.
        self.queries.sweep(used, |query| query.by != By::Prefix && !query.members.is_empty());
        let prefixes = self.queries.iter().filter(|query| query.by == By::Prefix);
        self.prefix_lengths = prefixes.map(|query| query.text.len()).collect();
    }
}
