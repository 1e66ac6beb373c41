/// Longer text is no slip of a name, and comparing it would take quadratic time.
const LONGEST_NAME: usize = 128;

/// The candidate that `typed` is most likely a slip of, if one is close. The first wins a tie.
///
/// ```
/// assert_eq!(trench_level::nearest("opne", ["close", "open"]), Some("open"));
/// assert_eq!(trench_level::nearest("explode", ["close", "open"]), None);
/// ```
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if typed.len() > LONGEST_NAME {
        return None;
    }
    let plain = |name: &str| name.to_lowercase().replace('_', "");
    let typed = plain(typed);
    let allowed = (typed.len() / 3).max(1);
    candidates
        .into_iter()
        .map(|candidate| (plain(candidate), candidate))
        .filter(|(name, _)| name.len().abs_diff(typed.len()) <= allowed)
        .map(|(name, candidate)| (strsim::osa_distance(&typed, &name), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}
