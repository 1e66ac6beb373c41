//! Reads and checks the options of a struct, and `#[include]` and `#[save]` on its fields.

use proc_macro2::TokenStream;
use syn::{DeriveInput, Expr, Lit};

use crate::errors::Errors;
use crate::fields::{Field, Fields, raw_fields};
use crate::names::Names;
use crate::options::{self, Key, Options};
use crate::syntax;

const CLASS: Key = Key("class = \"func_door\"");
const BASE: Key = Key("base");
const BRUSH: Key = Key("brush");
const SIZE: Key = Key("size = [16, 16, 32]");
const COLOR: Key = Key("color = [255, 128, 0]");
const SKIP: Key = Key("skip");

pub(super) struct Class {
    pub(super) runtime: TokenStream,
    pub(super) names: Names,
    pub(super) is_base: bool,
    pub(super) brush: bool,
    pub(super) size: Option<[f32; 3]>,
    pub(super) color: Option<[u8; 3]>,
    pub(super) fields: Fields,
    /// One for each field.
    pub(super) uses: Vec<Use>,
}

/// What a field is for.
#[derive(Clone, Copy)]
pub(super) enum Use {
    Property,
    Include,
    Saved,
    Skipped,
    Unmarked,
}

impl Class {
    pub(super) fn take(options: TokenStream, item: &mut DeriveInput, errors: &mut Errors) -> Self {
        let known = [CLASS, Key::ALIAS, BASE, BRUSH, SIZE, COLOR, Key::CRATE];
        let options = Options::parse(options, "`#[entity]`", &known, errors);
        let fields = Fields::take(item, "an entity", errors);
        let uses = raw_fields(&mut item.data).into_iter().zip(&fields.list);
        let uses = uses.map(|(raw, field)| Use::take(raw, field, errors)).collect();
        let positive = |size: &f32| size.is_finite() && *size > 0.0;
        Self {
            runtime: options.runtime(errors),
            names: Names::new(&item.ident, &item.attrs, &options, CLASS, errors),
            is_base: options.has(BASE),
            brush: options.has(BRUSH),
            size: triple(&options, SIZE, "positive numbers", positive, errors),
            color: triple(&options, COLOR, "whole numbers from 0 to 255", |_| true, errors),
            fields,
            uses,
        }
    }
}

fn triple<T: std::str::FromStr>(
    options: &Options,
    key: Key,
    what: &str,
    valid: impl Fn(&T) -> bool,
    errors: &mut Errors,
) -> Option<[T; 3]> {
    let value = options.value(key)?;
    let number = |expr| match syntax::literal(expr)? {
        Lit::Int(number) => number.base10_digits().parse().ok().filter(&valid),
        Lit::Float(number) => number.base10_digits().parse().ok().filter(&valid),
        _ => None,
    };
    let numbers: Option<Vec<T>> = match syntax::bare_expr(value) {
        Expr::Array(array) => array.elems.iter().map(number).collect(),
        _ => None,
    };
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    if numbers.is_none() {
        errors.add(value, format!("write three {what}, as in `{}`", key.0));
    }
    numbers
}

impl Use {
    fn take(raw: &mut syn::Field, field: &Field, errors: &mut Errors) -> Self {
        let [include, save] = options::take(&mut raw.attrs, ["include", "save"], errors);
        let skip = save.as_ref().filter(|attr| Options::of(attr, &[SKIP], errors).has(SKIP));
        if let Some(include) = &include {
            Options::of(include, &[], errors);
            if field.property.is_some() {
                let message = "a field is either included or a property: remove `#[property]`, \
                               since the base's own properties are added";
                errors.add(include, message);
            }
        }
        if let Some(skip) = skip
            && (include.is_some() || field.property.is_some())
        {
            errors.add(skip, "properties and included fields are always saved: remove this");
        }
        match (include, &save, skip) {
            _ if field.property.is_some() => Self::Property,
            (Some(_), ..) => Self::Include,
            (_, _, Some(_)) => Self::Skipped,
            (_, Some(_), _) => Self::Saved,
            _ => Self::Unmarked,
        }
    }
}
