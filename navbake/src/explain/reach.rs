//! Which islands of a mesh lead to which, over its links.

use navquery::NavMesh;

/// For each island, whether it can be reached from `start`, or else whether it leads there.
pub(super) fn spread(mesh: &NavMesh, start: u32, forward: bool) -> Vec<bool> {
    let mut ways = vec![Vec::new(); mesh.island_count()];
    for (index, link) in mesh.links().iter().enumerate() {
        if let Some([from, to]) = link_islands(mesh, index) {
            let (from, to) = if forward { (from, to) } else { (to, from) };
            ways[from as usize].push(to);
            ways[to as usize].extend((!link.one_way).then_some(from));
        }
    }
    let (mut reached, mut pending) = (vec![false; ways.len()], vec![start]);
    while let Some(island) = pending.pop() {
        reached[island as usize] = true;
        pending.append(&mut ways[island as usize]);
    }
    reached
}

/// The islands at a link's two ends, if both rest on the mesh.
pub(super) fn link_islands(mesh: &NavMesh, link: usize) -> Option<[u32; 2]> {
    let [from, to] = mesh.link_ends(link).map(|end| mesh.island(end?.polygon).ok());
    Some([from?, to?])
}
