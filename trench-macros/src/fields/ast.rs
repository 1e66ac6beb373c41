//! Reads and removes `#[property]` and `#[default]`.

use proc_macro2::Ident;
use quote::{ToTokens, format_ident};
use syn::spanned::Spanned;
use syn::{Attribute, Data, DeriveInput, Expr, Member, Type};

use crate::errors::Errors;
use crate::names::Names;
use crate::options::{self, Cfg, Key, Options};
use crate::syntax;

const DEFAULT: Key = Key("default = 100");

pub(crate) struct Fields {
    /// The struct's name.
    pub(crate) this: Ident,
    pub(crate) list: Vec<Field>,
    pub(super) writes_default: bool,
}

pub(crate) struct Field {
    pub(crate) member: Member,
    /// The member, or a stand-in for a tuple's.
    pub(super) ident: Ident,
    pub(crate) ty: Type,
    pub(crate) cfg: Cfg,
    pub(super) default: Option<Expr>,
    pub(crate) property: Option<Names>,
}

impl Fields {
    /// `subject` is what messages call the struct, such as "an entity".
    pub(crate) fn take(item: &mut DeriveInput, subject: &str, errors: &mut Errors) -> Self {
        check_shape(item, subject, errors);
        let fields = raw_fields(&mut item.data).into_iter().enumerate();
        let list: Vec<_> = fields.map(|(index, field)| Field::take(index, field, errors)).collect();
        let first_default = list.iter().find_map(|field| field.default.as_ref());
        let derives = item.attrs.iter().filter(|attr| attr.path().is_ident("derive"));
        let derive =
            derives.flat_map(options::listed).find(|path| options::last_word(path) == "Default");
        if let (Some(derive), Some(_)) = (&derive, first_default) {
            errors
                .add(derive, "remove this derive: a field has a default, so it is written for you");
        }
        let is_struct = matches!(item.data, Data::Struct(_));
        let writes_default = is_struct && first_default.is_some() && derive.is_none();
        Self { this: item.ident.clone(), list, writes_default }
    }
}

/// Those of an enum or a union too, whose helper attributes must still be removed.
pub(crate) fn raw_fields(data: &mut Data) -> Vec<&mut syn::Field> {
    match data {
        Data::Struct(data) => data.fields.iter_mut().collect(),
        Data::Enum(data) => data.variants.iter_mut().flat_map(|v| &mut v.fields).collect(),
        Data::Union(data) => data.fields.named.iter_mut().collect(),
    }
}

fn check_shape(item: &DeriveInput, subject: &str, errors: &mut Errors) {
    let keyword = match &item.data {
        Data::Struct(_) => None,
        Data::Enum(data) => Some(data.enum_token.to_token_stream()),
        Data::Union(data) => Some(data.union_token.to_token_stream()),
    };
    if let Some(keyword) = keyword {
        let message = format!("{subject} is a struct: make this {keyword} a field of one");
        errors.add(keyword, message);
    } else if !item.generics.params.is_empty() {
        let hint = "use concrete types that own their data";
        errors.add(&item.generics, format!("{subject} cannot be generic: {hint}"));
    }
}

impl Field {
    fn take(index: usize, field: &mut syn::Field, errors: &mut Errors) -> Self {
        let [property, default] = options::take(&mut field.attrs, ["property", "default"], errors);
        let ident = (field.ident.clone())
            .unwrap_or_else(|| format_ident!("field_{index}", span = field.ty.span()));
        let mut parsed = Self {
            member: field.ident.clone().map_or_else(|| index.into(), Member::Named),
            ident,
            ty: field.ty.clone(),
            cfg: Cfg::of(&field.attrs),
            default: default.as_ref().and_then(|attr| options::default_of(attr, errors)),
            property: None,
        };
        if field.ident.is_none() && !parsed.cfg.0.is_empty() {
            errors.add(&field, "`#[cfg]` would renumber a tuple's fields: give the fields names");
        }
        // Unstable syntax, which rustc itself refuses where it is not enabled.
        if let Some((_, value)) = field.default.take() {
            parsed.default = Some(value);
        }
        if let Some(attr) = property {
            if let Some(default) = default {
                errors.add(default, "write a property's default as `#[property(default = ...)]`");
            }
            parsed.read_property(&attr, field, errors);
        }
        parsed
    }

    fn read_property(&mut self, attr: &Attribute, field: &syn::Field, errors: &mut Errors) {
        let options = Options::of(attr, &[DEFAULT, Key::NAME, Key::ALIAS, Key::NUMBERED], errors);
        let names = Names::new(&self.ident, &field.attrs, &options, Key::NAME, errors);
        if field.ident.is_none() && !options.has(Key::NAME) {
            errors.add(attr, "a tuple's field has no name: write `#[property(name = \"...\")]`");
        }
        self.default = options.value(DEFAULT).cloned().or(self.default.take());
        if let Some(count) = names.numbered
            && !matches!(syntax::bare_type(&self.ty), Type::Array(_))
        {
            let ty = syntax::spelled(&self.ty);
            errors
                .add(&self.ty, format!("a numbered property is an array: write `[{ty}; {count}]`"));
        }
        self.property = Some(names);
    }

    /// The array that a numbered property is.
    pub(super) fn numbered(&self) -> Option<(&syn::TypeArray, usize)> {
        match syntax::bare_type(&self.ty) {
            Type::Array(array) => Some((array, self.property.as_ref()?.numbered?)),
            _ => None,
        }
    }

    /// The type of the field or, if it is numbered, of one element.
    pub(super) fn value_type(&self) -> &Type {
        self.numbered().map_or(&self.ty, |(array, _)| &array.elem)
    }
}
