use std::any::TypeId;
use std::fmt;
use std::sync::Arc;

use super::member::{Members, Route};
use super::{ClassId, Editor, Member, Tables};
use crate::Value;
use crate::name::same_name;
use crate::table::{Definition, Method, Object, Role, State};

/// An entity type, with all that it includes.
pub struct Class {
    pub(crate) id: ClassId,
    pub(crate) definition: &'static Definition,
    /// Its name and aliases, less those that a game's class took over.
    pub(super) names: Vec<&'static str>,
    /// The node name of an entity that is given none.
    pub(crate) node_name: Arc<str>,
    /// The type itself, then its bases, outermost first.
    pub(crate) parts: Vec<Part>,
    pub(crate) inputs: Members,
    pub(crate) private_inputs: Members,
    pub(crate) properties: Members,
    pub(crate) outputs: Members,
    hooks: [Vec<Member>; 4],
}

/// A struct within an entity.
pub(crate) struct Part {
    pub(crate) type_id: TypeId,
    pub(crate) definition: &'static Definition,
    pub(crate) route: Route,
}

impl Class {
    pub(super) fn new(id: ClassId, definition: &'static Definition, tables: &Tables) -> Self {
        let mut class = Self {
            id,
            definition,
            names: Vec::new(),
            node_name: definition.names.name.into(),
            parts: Vec::new(),
            inputs: Members::default(),
            private_inputs: Members::default(),
            properties: Members::default(),
            outputs: Members::default(),
            hooks: Default::default(),
        };
        class.include(definition, &Route::default(), tables);
        class
    }

    /// Names that are taken stay taken, so the outer type wins.
    fn include(&mut self, definition: &'static Definition, route: &Route, tables: &Tables) {
        let type_id = (definition.erased.type_id)();
        let blocks = tables.blocks.get(&type_id).map_or(&[][..], Vec::as_slice);
        // Blocks arrive in link order.
        let mut methods: Vec<&Method> = blocks.iter().flat_map(|block| block.methods).collect();
        let mut outputs: Vec<_> = blocks.iter().flat_map(|block| block.outputs).collect();
        methods.sort_by_key(|method| method.names.name);
        outputs.sort_by_key(|output| (output.names.name, output.names.numbered));

        for method in methods {
            let member = Member::method(method, route);
            match method.role {
                Role::Input => self.inputs.add(member),
                Role::Private => self.private_inputs.add(member),
                // A base's hook runs before that of the type around it.
                role => self.hooks[hook_index(role)].insert(0, member),
            }
        }
        outputs.into_iter().flat_map(Member::outputs).for_each(|output| self.outputs.add(output));
        for property in definition.properties {
            Member::properties(property, route).for_each(|member| self.properties.add(member));
        }
        self.parts.push(Part { type_id, definition, route: route.clone() });
        for include in definition.includes {
            self.include(tables.definitions[&(include.type_id)()], &route.then(include), tables);
        }
    }

    /// The name that levels use.
    pub fn name(&self) -> &'static str {
        self.names.first().copied().unwrap_or(self.own_name())
    }

    /// The name that it declares, even if a game's class took that over.
    pub(crate) fn own_name(&self) -> &'static str {
        self.definition.names.name
    }

    /// Its other names.
    pub fn aliases(&self) -> &[&'static str] {
        self.names.get(1..).unwrap_or_default()
    }

    /// The type's doc comment.
    pub fn doc(&self) -> &'static str {
        self.definition.names.doc
    }

    /// How it looks in an editor.
    pub fn editor(&self) -> Editor {
        self.definition.editor
    }

    /// Whether it is one of trench's own logic entities.
    pub fn is_standard(&self) -> bool {
        self.definition.path.starts_with(concat!(env!("CARGO_CRATE_NAME"), "::"))
    }

    /// Its `#[input]` methods.
    pub fn inputs(&self) -> &[Member] {
        self.inputs.as_slice()
    }

    /// Its `#[property]` fields.
    pub fn properties(&self) -> &[Member] {
        self.properties.as_slice()
    }

    /// Its outputs.
    pub fn outputs(&self) -> &[Member] {
        self.outputs.as_slice()
    }

    /// The input that answers to `name`.
    pub fn input(&self, name: &str) -> Option<&Member> {
        self.inputs.get(name)
    }

    /// The property that answers to `name`.
    pub fn property(&self, name: &str) -> Option<&Member> {
        self.properties.get(name)
    }

    /// The output that answers to `name`.
    pub fn output(&self, name: &str) -> Option<&Member> {
        self.outputs.get(name)
    }

    /// The value that a property has when a level leaves it out.
    pub fn default_of(&self, property: &str) -> Option<Value> {
        self.property(property)?.read(&*self.create())
    }

    /// How a Bevy world holds it, if it is a component.
    #[cfg(feature = "bevy")]
    #[doc(hidden)]
    #[inline]
    pub fn host(&self) -> Option<&'static crate::table::Host> {
        self.definition.host
    }

    pub(crate) fn type_id(&self) -> TypeId {
        self.parts[0].type_id
    }

    pub(crate) fn create(&self) -> Box<Object> {
        (self.definition.erased.create)()
    }

    pub(crate) fn part(&self, type_id: TypeId) -> Option<&Route> {
        self.parts.iter().find(|part| part.type_id == type_id).map(|part| &part.route)
    }

    /// The input of this name, else the property.
    pub(crate) fn input_or_property(&self, name: &str) -> Option<&Member> {
        self.input(name).or_else(|| self.property(name))
    }

    /// Whether a field that is no property has this name.
    pub(crate) fn has_state(&self, key: &str) -> bool {
        let mut fields = self.parts.iter().flat_map(|part| part.definition.state);
        fields.any(|(State::Unmarked(name) | State::Saved { name, .. })| same_name(name, key))
    }

    pub(crate) fn hooks(&self, role: Role) -> &[Member] {
        &self.hooks[hook_index(role)]
    }
}

fn hook_index(role: Role) -> usize {
    role as usize - Role::Spawn as usize
}

impl fmt::Debug for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Class").field(&self.name()).finish()
    }
}
