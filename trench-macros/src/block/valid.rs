//! Finds the mistakes that show in syntax. Those that depend on types are left to the runtime's
//! traits and `const fn`s.

use quote::{ToTokens, format_ident};
use syn::{FnArg, ReceiverKind, ReturnType, Safety, Type};

use super::ast::{Block, Function, Marker, Member};
use crate::errors::Errors;
use crate::options::Cfg;
use crate::syntax;

/// Whether the block can have a table.
pub(super) fn header(block: &Block, errors: &mut Errors) -> bool {
    if let Some(path) = &block.trait_path {
        let this = syntax::spelled(&block.self_ty);
        let hint = format!("put inputs and outputs in a plain `impl {this}` block");
        errors.add(path, format!("`#[entity]` cannot go on a trait impl: {hint}"));
    } else if !block.generics.params.is_empty() {
        errors.add(&block.generics, "an entity's impl block cannot be generic: use concrete types");
    } else {
        return true;
    }
    false
}

/// Reports an output that has the Rust name of a method. The method then goes by another, so that
/// rustc has nothing to add and the output can still be emitted.
pub(super) fn rust_names(block: &mut Block, errors: &mut Errors) {
    let key = |it: &Function| (it.sig.ident.clone(), it.cfg.to_token_stream().to_string());
    let outputs = block.functions().filter(|function| function.is_output());
    let outputs: Vec<_> = outputs.map(|it| (key(it), it.roles[0].names.name.value())).collect();
    for member in &mut block.members {
        if let Member::Marked(method) = member
            && !method.is_output()
            && let Some(((ident, _), name)) = outputs.iter().find(|it| it.0 == key(method))
        {
            let hint = format!("rename this function, and write `#[output(name = {name:?})]`");
            errors.add(ident, format!("a method is also called `{ident}`: {hint}"));
            method.sig.ident = format_ident!("__{}", ident);
        }
    }
}

/// Reports each name in an `emits` that is not an output of the block.
pub(super) fn emits(block: &Block, errors: &mut Errors) {
    let roles = block.functions().flat_map(|function| &function.roles);
    for ident in roles.flat_map(|role| role.emits.iter().flatten()) {
        if block.outputs(ident).next().is_none() {
            let hint = "name an `#[output]` function of this block, or remove `emits`";
            errors.add(ident, format!("this impl block has no output `{ident}`: {hint}"));
        }
    }
}

/// Whether the function can be in a table.
pub(super) fn function(function: &Function, errors: &mut Errors) -> bool {
    let before = errors.count();
    let subject = match function.roles[0].marker {
        Marker::Output => "an output".to_owned(),
        Marker::Input => "an input".to_owned(),
        hook => format!("a `#[{}]` method", hook.name()),
    };
    signature(function, &subject, errors);
    if function.is_output() {
        output(function, errors);
    } else {
        method(function, &subject, errors);
    }
    errors.count() == before
}

fn signature(function: &Function, subject: &str, errors: &mut Errors) {
    let sig = &function.sig;
    if let Some(keyword) = &sig.asyncness {
        let hint = "remove it, and schedule another input for what happens later";
        errors.add(keyword, format!("{subject} cannot be `async`: {hint}"));
    }
    if let Safety::Unsafe(keyword) = &sig.safety {
        let hint = "remove it, and use an `unsafe` block inside";
        errors.add(keyword, format!("{subject} cannot be `unsafe`: {hint}"));
    }
    if let Some(abi) = &sig.abi {
        errors.add(abi, format!("{subject} cannot be `extern`: remove it"));
    }
    if !sig.generics.params.is_empty() {
        let hint = match sig.generics.lifetimes().count() == sig.generics.params.len() {
            true => "leave the lifetimes out",
            false => "use a concrete type, or `Value` to accept anything",
        };
        errors.add(&sig.generics, format!("{subject} cannot be generic: {hint}"));
    }
    for input in &sig.inputs {
        let FnArg::Typed(typed) = input else { continue };
        if syntax::mentions(typed.ty.to_token_stream(), "impl") {
            let hint = "use a concrete type, or `Value` to accept anything";
            errors.add(&typed.ty, format!("{subject} cannot take `impl Trait`: {hint}"));
        }
        if !Cfg::of(&typed.attrs).0.is_empty() {
            errors.add(typed, "`#[cfg]` cannot go on one argument: put it on the whole function");
        }
    }
}

fn method(function: &Function, subject: &str, errors: &mut Errors) {
    let sig = &function.sig;
    match sig.receiver() {
        None => {
            errors.add(&sig.ident, format!("{subject} needs `&mut self` as its first parameter"));
        }
        Some(receiver) => match &receiver.kind {
            ReceiverKind::Reference(..) => {}
            ReceiverKind::Typed(_, ty) if matches!(syntax::bare_type(ty), Type::Reference(_)) => {}
            _ => errors.add(receiver, format!("{subject} borrows its entity: write `&mut self`")),
        },
    }
    if !function.has_body() {
        let message = format!("{subject} needs a body; only an `#[output]` ends with `;`");
        errors.add(&function.body, message);
    }
    for param in &function.params {
        let tokens = param.ty.to_token_stream();
        if syntax::mentions(tokens, "static") && syntax::spelled(&param.ty).contains("&'static") {
            errors.add(&param.ty, "an argument is borrowed only for the call: remove `'static`");
        }
    }
}

fn output(function: &Function, errors: &mut Errors) {
    let sig = &function.sig;
    if let Some(other) = function.roles.get(1) {
        let hint = "declare a second function, which may have the same `name`";
        errors.add(&other.attr, format!("an output cannot also be called: {hint}"));
        return;
    }
    if let Some(receiver) = sig.receiver() {
        let hint = format!("remove it, and write `ctx.emit(Self::{}(..))`", sig.ident);
        errors.add(receiver, format!("an output takes no `self`: {hint}"));
    }
    if let ReturnType::Type(..) = sig.output {
        errors.add(&sig.output, "an output's return type is written for you: remove this");
    }
    if function.has_body() {
        errors.add(&function.body, "an output's body is written for you: replace it with `;`");
    }
    if let Some(keyword) = &sig.constness {
        errors.add(keyword, "an output cannot be `const`: remove it");
    }
    for default in function.params.iter().filter_map(|param| param.default.as_ref()) {
        errors.add(default, "an output's values are always given: remove the `#[default]`");
    }
}
