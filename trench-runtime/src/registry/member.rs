use std::collections::hash_map::Entry;
use std::fmt;

use foldhash::HashMap;

use crate::name::{OutputKey, fold};
use crate::table::{
    Arg, Failure, Given, Include, Method, Names, Object, OutputDef, Property, Role,
};
use crate::{Ctx, Kind, Value};

/// An input, a property or an output of a class.
pub struct Member {
    /// The first is its own name, unless an outer type took that.
    names: Vec<String>,
    doc: &'static str,
    pub(crate) args: Box<[Arg]>,
    pub(crate) op: Op,
    route: Route,
}

#[derive(Clone, Copy)]
pub(crate) enum Op {
    Method(&'static Method),
    /// With the element, for a numbered one.
    Property(&'static Property, usize),
    Output(OutputKey),
}

impl Member {
    /// Its name, in `snake_case` unless it was given another.
    pub fn name(&self) -> &str {
        &self.names[0]
    }

    /// Its other names.
    pub fn aliases(&self) -> &[String] {
        &self.names[1..]
    }

    /// Its doc comment.
    pub fn doc(&self) -> &'static str {
        self.doc
    }

    /// An input's arguments, an output's values, or a property's one value.
    pub fn arguments(&self) -> impl ExactSizeIterator<Item = Argument<'_>> {
        self.args.iter().map(Argument)
    }

    /// Whether an input can emit this output before it returns.
    ///
    /// One that takes a [`Ctx`] can emit any, unless `#[input(emits = [..])]` lists them.
    pub fn may_emit(&self, output: &Self) -> bool {
        let (Op::Method(method), Op::Output(key)) = (self.op, output.op) else { return false };
        let covers = |names| numbers(names).any(|number| output_key(names, number) == key);
        method.takes_ctx && method.emits.is_none_or(|emits| emits.iter().any(covers))
    }

    pub(super) fn method(method: &'static Method, route: &Route) -> Self {
        let args = method.params.iter().flatten().copied().collect();
        Self::new(&method.names, None, args, Op::Method(method), route)
    }

    pub(super) fn properties(
        property: &'static Property,
        route: &Route,
    ) -> impl Iterator<Item = Self> {
        numbers(&property.names).map(move |number| {
            let args = [Arg::new(property.names.name, property.ty, None)].into();
            let op = Op::Property(property, number.map_or(0, |number| number - 1));
            Self::new(&property.names, number, args, op, route)
        })
    }

    pub(super) fn outputs(output: &'static OutputDef) -> impl Iterator<Item = Self> {
        numbers(&output.names).map(move |number| {
            let op = Op::Output(output_key(&output.names, number));
            Self::new(&output.names, number, output.values.into(), op, &Route::default())
        })
    }

    fn new(names: &Names, number: Option<usize>, args: Box<[Arg]>, op: Op, route: &Route) -> Self {
        let written = std::iter::once(&names.name).chain(names.aliases);
        let all = match number {
            None => written.map(ToString::to_string).collect(),
            // Hammer pads its numbers, as in `Case01`.
            Some(n) => written.flat_map(|s| [format!("{s}_{n}"), format!("{s}_{n:02}")]).collect(),
        };
        Self { names: all, doc: names.doc, args, op, route: route.clone() }
    }

    #[inline]
    pub(crate) fn takes_ctx(&self) -> bool {
        matches!(self.op, Op::Method(method) if method.takes_ctx)
    }

    /// Whether its first argument is named by a target's text.
    pub(super) fn takes_target(&self) -> bool {
        self.args.first().is_some_and(|arg| arg.takes_node || matches!(arg.ty.kind, Kind::Target))
    }

    pub(crate) fn is_private(&self) -> bool {
        matches!(self.op, Op::Method(method) if method.role == Role::Private)
    }

    /// Calls the method or sets the property.
    #[inline]
    pub(crate) fn call(
        &self,
        entity: &mut Object,
        ctx: Option<&mut Ctx<'_>>,
        args: &[Value],
    ) -> Result<(), Failure> {
        let part = self.route.follow_mut(entity);
        match self.op {
            Op::Method(method) => (method.call)(part, ctx, args),
            Op::Property(property, element) => (property.set)(part, element, Given::Any(&args[0]))
                .map_err(|mismatch| Failure::argument(0, mismatch)),
            Op::Output(_) => Ok(()),
        }
    }

    /// A property's value.
    pub(crate) fn read(&self, entity: &Object) -> Option<Value> {
        let Op::Property(property, element) = self.op else { return None };
        Some((property.get)(self.route.follow(entity), element))
    }

    /// Gives a property of one entity the value that it has in another.
    pub(crate) fn copy(&self, from: &Object, to: &mut Object) {
        if let (Op::Property(property, element), Some(value)) = (self.op, self.read(from)) {
            // A type takes back what it gave.
            _ = (property.set)(self.route.follow_mut(to), element, Given::Own(&value));
        }
    }
}

fn numbers(names: &Names) -> impl Iterator<Item = Option<usize>> + use<> {
    (names.numbered == 0).then_some(None).into_iter().chain((1..=names.numbered).map(Some))
}

fn output_key(names: &Names, number: Option<usize>) -> OutputKey {
    let key = OutputKey::new(names.name);
    number.map_or(key, |number| key.numbered(number))
}

impl fmt::Debug for Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Member").field(&self.name()).finish()
    }
}

/// One value that a [`Member`] takes or carries.
#[derive(Clone, Copy)]
pub struct Argument<'a>(&'a Arg);

impl Argument<'_> {
    /// Its name.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// Its type, as the programmer wrote it.
    pub fn type_name(self) -> &'static str {
        self.0.ty.spelled
    }

    /// Its type's family.
    pub fn kind(self) -> Kind {
        self.0.ty.kind
    }

    /// Whether nodes and the activator go here.
    pub fn takes_node(self) -> bool {
        self.0.takes_node
    }

    /// Its `#[default]`.
    pub fn default(self) -> Option<Value> {
        self.0.default.map(|default| default())
    }
}

impl fmt::Debug for Argument<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name(), self.type_name())
    }
}

/// Members that share one set of names.
#[derive(Default)]
pub(crate) struct Members {
    list: Vec<Member>,
    by_name: HashMap<String, usize>,
}

impl Members {
    /// Adds a member under those of its names that are free.
    pub(super) fn add(&mut self, mut member: Member) {
        let index = self.list.len();
        member.names.retain(|name| match self.by_name.entry(fold(name)) {
            Entry::Occupied(_) => false,
            Entry::Vacant(free) => *free.insert(index) == index,
        });
        // Most lookups use the name as declared, and so need no folding.
        self.by_name.extend(member.names.iter().map(|name| (name.clone(), index)));
        if !member.names.is_empty() {
            self.list.push(member);
        }
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Member> {
        self.list.get(*self.by_name.get(name).or_else(|| self.by_name.get(&fold(name)))?)
    }

    pub(crate) fn as_slice(&self) -> &[Member] {
        &self.list
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.list.iter().flat_map(|member| &member.names).map(String::as_str)
    }
}

/// The `#[include]` fields that lead from an entity to one of its parts.
#[derive(Clone, Default)]
pub(crate) struct Route(Box<[&'static Include]>);

impl Route {
    pub(super) fn then(&self, include: &'static Include) -> Self {
        Self(self.0.iter().copied().chain([include]).collect())
    }

    /// The fields' names, each with a dot after it.
    #[cfg(feature = "save")]
    pub(crate) fn prefix(&self) -> String {
        self.0.iter().flat_map(|include| [include.field, "."]).collect()
    }

    #[inline]
    pub(crate) fn follow<'a>(&self, entity: &'a Object) -> &'a Object {
        self.0.iter().fold(entity, |part, include| (include.get)(part))
    }

    #[inline]
    pub(crate) fn follow_mut<'a>(&self, entity: &'a mut Object) -> &'a mut Object {
        self.0.iter().fold(entity, |part, include| (include.get_mut)(part))
    }
}
