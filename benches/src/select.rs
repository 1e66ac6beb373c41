//! Choosing cases on the command line.

/// The cases that `wanted` names, or all if it is empty. An unknown name ends the program.
pub fn select<'a, T>(cases: &'a [(&'a str, T)], wanted: &[String]) -> Vec<&'a (&'a str, T)> {
    let names: Vec<_> = cases.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("error: there is no case {unknown:?}; the cases are {}", names.join(", "));
        std::process::exit(2);
    }
    let is_wanted = |name| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name);
    cases.iter().filter(|(name, _)| is_wanted(name)).collect()
}
