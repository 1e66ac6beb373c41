//! Finds the loops of a directed graph.

/// Numbers each vertex by its strongly connected component, so that an edge lies on a loop exactly
/// when both its ends have one number.
///
/// This is Kosaraju's algorithm with its own stacks, since a chain can be a million long.
pub(crate) fn components(vertices: usize, edges: &[(usize, usize)]) -> Vec<usize> {
    let (mut after, mut before) = (vec![Vec::new(); vertices], vec![Vec::new(); vertices]);
    for &(from, to) in edges {
        after[from].push(to);
        before[to].push(from);
    }

    let mut finished = Vec::with_capacity(vertices);
    let mut seen = vec![false; vertices];
    let mut stack = Vec::new();
    for start in 0..vertices {
        stack.extend((!std::mem::replace(&mut seen[start], true)).then_some(start));
        while let Some(&vertex) = stack.last() {
            match after[vertex].pop() {
                Some(next) => {
                    stack.extend((!std::mem::replace(&mut seen[next], true)).then_some(next));
                }
                None => finished.extend(stack.pop()),
            }
        }
    }

    let mut component = vec![usize::MAX; vertices];
    for root in finished.into_iter().rev() {
        stack.push(root);
        while let Some(vertex) = stack.pop() {
            if component[vertex] == usize::MAX {
                component[vertex] = root;
                stack.append(&mut before[vertex]);
            }
        }
    }
    component
}
