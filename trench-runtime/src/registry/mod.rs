//! Every class in the program, gathered once from what the macros submitted.

mod class;
mod member;

use std::any::TypeId;
use std::fmt;
use std::sync::LazyLock;

use foldhash::HashMap;

pub use self::class::Class;
pub(crate) use self::member::Op;
#[cfg(feature = "save")]
pub(crate) use self::member::Route;
pub use self::member::{Argument, Member};
use crate::builtins::{Builtins, NodeProperties};
pub use crate::table::Editor;
use crate::table::{Block, Definition};

/// A class's place in the registry. It differs between programs, so it is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ClassId(u16);

impl ClassId {
    /// A node with no entity.
    pub(crate) const PLAIN: Self = Self(u16::MAX);
    /// A level's entity whose class is not registered.
    pub(crate) const UNKNOWN: Self = Self(u16::MAX - 1);

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// The classes that this program knows.
pub struct Registry {
    classes: Vec<Class>,
    by_name: HashMap<String, usize>,
    by_type: HashMap<TypeId, usize>,
    bases: Vec<&'static str>,
    pub(crate) builtins: Class,
    pub(crate) node_properties: Class,
}

impl Registry {
    /// The registry, built on first use.
    ///
    /// # Errors
    ///
    /// If two types have one class name. A game's class may replace a standard one, though.
    pub fn get() -> Result<&'static Self, &'static RegistryError> {
        static REGISTRY: LazyLock<Result<Registry, RegistryError>> = LazyLock::new(Registry::build);
        REGISTRY.as_ref()
    }

    pub(crate) fn expect() -> &'static Self {
        Self::get().unwrap_or_else(|error| panic!("{error}"))
    }

    /// The classes that a level can use, sorted by name.
    pub fn classes(&self) -> impl Iterator<Item = &Class> {
        self.classes.iter().filter(|class| !class.names.is_empty())
    }

    /// The class with this name or alias, in any letter case.
    pub fn class(&self, name: &str) -> Option<&Class> {
        let index = self.by_name.get(name).or_else(|| self.by_name.get(&name.to_lowercase()))?;
        self.classes.get(*index)
    }

    /// The inputs that every node has.
    pub fn builtins(&self) -> &[Member] {
        self.builtins.inputs()
    }

    /// The registered class whose name is nearest to `name`, if one is close.
    pub fn nearest(&self, name: &str) -> Option<&'static str> {
        // Levels are full of other games' classes, and `path_corner` is no slip of `math_counter`.
        let initial = |name: &str| name.bytes().next().map(|byte| byte.to_ascii_lowercase());
        let names = self.classes().flat_map(|class| class.names.iter().copied());
        trench_level::nearest(name, names.filter(|known| initial(known) == initial(name)))
    }

    pub(crate) fn has_base(&self, name: &str) -> bool {
        self.bases.iter().any(|base| base.eq_ignore_ascii_case(name))
    }

    #[inline]
    pub(crate) fn by_id(&self, id: ClassId) -> Option<&Class> {
        self.classes.get(id.index())
    }

    pub(crate) fn by_type(&self, type_id: TypeId) -> Option<&Class> {
        self.classes.get(*self.by_type.get(&type_id)?)
    }

    /// Replaced classes too, since code can still spawn them.
    pub(crate) fn all(&self) -> &[Class] {
        &self.classes
    }

    fn build() -> Result<Self, RegistryError> {
        let tables = Tables::gather();
        let mut definitions: Vec<_> = tables.definitions.values().filter(|d| !d.is_base).collect();
        definitions.sort_by_key(|definition| (definition.names.name, definition.path));
        let ids = (0..ClassId::UNKNOWN.0).map(ClassId);
        let mut classes: Vec<_> =
            ids.zip(definitions).map(|(id, d)| Class::new(id, d, &tables)).collect();

        let mut by_name = HashMap::default();
        // The game's classes claim their names first.
        for standard in [false, true] {
            for index in 0..classes.len() {
                if classes[index].is_standard() == standard {
                    claim_names(&mut classes, index, &mut by_name)?;
                }
            }
        }
        let by_type = classes.iter().map(|class| (class.type_id(), class.id.index())).collect();
        let base = |type_id| Class::new(ClassId::PLAIN, tables.definitions[&type_id], &tables);
        let builtins = base(TypeId::of::<Builtins>());
        let node_properties = base(TypeId::of::<NodeProperties>());
        let bases =
            tables.definitions.values().filter(|d| d.is_base).map(|d| d.names.name).collect();
        Ok(Self { classes, by_name, by_type, bases, builtins, node_properties })
    }
}

fn claim_names(
    classes: &mut [Class],
    index: usize,
    by_name: &mut HashMap<String, usize>,
) -> Result<(), RegistryError> {
    let names = classes[index].definition.names;
    for name in std::iter::once(names.name).chain(names.aliases.iter().copied()) {
        let owner = *by_name.entry(name.to_lowercase()).or_insert(index);
        if owner == index {
            classes[index].names.push(name);
        } else if !classes[index].is_standard() {
            let types = [owner, index].map(|class| classes[class].definition.path);
            return Err(RegistryError { name, types });
        }
    }
    Ok(())
}

impl trench_level::Classes for Registry {
    fn has_output(&self, class: &str, key: &str) -> bool {
        self.class(class).is_some_and(|class| class.output(key).is_some())
    }

    fn has_property(&self, class: &str, key: &str) -> bool {
        self.class(class).is_some_and(|class| class.property(key).is_some())
    }

    fn has_exact_property(&self, class: &str, key: &str, is_vector: bool) -> bool {
        let Some(class) = self.class(class) else { return false };
        let fits = |it: &Member| !is_vector || it.args[0].ty.kind.is_vector();
        class.properties.names().any(|name| name.eq_ignore_ascii_case(key))
            && class.property(key).is_some_and(fits)
    }

    fn is_target_key(&self, class: &str, key: &str) -> bool {
        self.class(class).and_then(|class| class.property(key)).is_some_and(Member::takes_target)
    }

    fn takes_target(&self, input: &str) -> bool {
        let mut members = self.classes().filter_map(|it| it.input_or_property(input));
        members.any(Member::takes_target)
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.classes()).finish()
    }
}

/// The macros' submissions, by type.
struct Tables {
    definitions: HashMap<TypeId, &'static Definition>,
    blocks: HashMap<TypeId, Vec<&'static Block>>,
}

impl Tables {
    fn gather() -> Self {
        let definitions = inventory::iter::<Definition>().map(|d| ((d.erased.type_id)(), d));
        let mut blocks = HashMap::<_, Vec<_>>::default();
        for block in inventory::iter::<Block> {
            blocks.entry((block.type_id)()).or_default().push(block);
        }
        Self { definitions: definitions.collect(), blocks }
    }
}

/// Two types have one class name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegistryError {
    name: &'static str,
    types: [&'static str; 2],
}

impl fmt::Display for RegistryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, types: [first, second] } = self;
        write!(
            f,
            "`{first}` and `{second}` are both the class '{name}'; \
             give one another name with `#[entity(class = \"...\")]`"
        )
    }
}

impl std::error::Error for RegistryError {}
