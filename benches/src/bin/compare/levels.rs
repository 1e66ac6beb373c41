//! Brush-heavy level files, laid out as their editors write them.

use std::fmt::Write;

/// A file, and what a reader must find in it.
pub struct File {
    pub text: String,
    /// The world included.
    pub entities: usize,
}

const BYTES: usize = 20_000_000;
/// The world has three quarters of the brushes. Of the other entities, one in two has one.
const WORLD_BYTES: usize = BYTES / 4 * 3;

/// Three corners on each face of a box, as indices into its lowest and highest coordinates.
const FACES: [[[usize; 3]; 3]; 6] = [
    [[0, 0, 0], [0, 1, 0], [0, 0, 1]],
    [[0, 0, 0], [0, 0, 1], [1, 0, 0]],
    [[0, 0, 0], [1, 0, 0], [0, 1, 0]],
    [[1, 1, 1], [1, 0, 1], [0, 1, 1]],
    [[1, 1, 1], [0, 1, 1], [1, 1, 0]],
    [[1, 1, 1], [1, 1, 0], [1, 0, 1]],
];

/// The planes of a box that stands somewhere in the level.
fn planes(seed: usize) -> [[String; 3]; 6] {
    let mut random = fastrand::Rng::with_seed(seed as u64);
    let low = [(); 3].map(|()| random.i32(-256..256) * 16);
    let ends = [low, low.map(|low| low + random.i32(1..16) * 16)];
    let corner = |[x, y, z]: [usize; 3]| format!("{} {} {}", ends[x][0], ends[y][1], ends[z][2]);
    FACES.map(|face| face.map(corner))
}

fn keys(index: usize) -> [(&'static str, String); 6] {
    [
        ("classname", ["func_door", "logic_relay"][index % 2].into()),
        ("targetname", format!("thing_{index}")),
        ("origin", format!("{} {} 64", index % 97 * 32, index % 89 * 32)),
        ("angles", "0 90 0".into()),
        ("spawnflags", "32".into()),
        ("speed", "100".into()),
    ]
}

/// The sum of the lengths of the targetnames, which every reader can work out.
pub fn tally(file: &File) -> i64 {
    (1..file.entities).map(|index| keys(index)[1].1.len() as i64).sum()
}

fn generate(world: &str, brush: fn(&mut String), entity: fn(&mut String, usize)) -> File {
    let mut file = File { text: world.to_owned(), entities: 1 };
    while file.text.len() < WORLD_BYTES {
        brush(&mut file.text);
    }
    file.text.push_str("}\n");
    while file.text.len() < BYTES {
        entity(&mut file.text, file.entities);
        if file.entities.is_multiple_of(2) {
            brush(&mut file.text);
        }
        file.text.push_str("}\n");
        file.entities += 1;
    }
    file
}

pub fn vmf() -> File {
    let world = "world\n{\n\t\"id\" \"1\"\n\t\"classname\" \"worldspawn\"\n";
    generate(world, vmf_brush, |text, index| {
        _ = writeln!(text, "entity\n{{\n\t\"id\" \"{}\"", index + 1);
        keys(index).iter().for_each(|(key, value)| _ = writeln!(text, "\t\"{key}\" \"{value}\""));
        let wire = format!("\"OnTrigger\" \"thing_{},Open,,0.5,-1\"", index + 1);
        _ = writeln!(text, "\tconnections\n\t{{\n\t\t{wire}\n\t}}");
        text.push_str("\teditor\n\t{\n\t\t\"color\" \"220 30 220\"\n\t}\n");
    })
}

fn vmf_brush(text: &mut String) {
    let id = text.len() / 100;
    _ = writeln!(text, "\tsolid\n\t{{\n\t\t\"id\" \"{id}\"");
    for (side, [a, b, c]) in planes(id).iter().enumerate() {
        text.push_str("\t\tside\n\t\t{\n");
        for (key, value) in [
            ("id", &*(id + side).to_string()),
            ("plane", &format!("({a}) ({b}) ({c})")),
            ("material", "CONCRETE/WALL_04B"),
            ("uaxis", "[1 0 0 0] 0.25"),
            ("vaxis", "[0 -1 0 0] 0.25"),
            ("rotation", "0"),
            ("lightmapscale", "16"),
            ("smoothing_groups", "0"),
        ] {
            _ = writeln!(text, "\t\t\t\"{key}\" \"{value}\"");
        }
        text.push_str("\t\t}\n");
    }
    text.push_str("\t\teditor\n\t\t{\n\t\t\t\"color\" \"0 180 220\"\n\t\t}\n\t}\n");
}

pub fn map() -> File {
    let world = "// Format: Valve\n{\n\"classname\" \"worldspawn\"\n";
    generate(world, map_brush, |text, index| {
        _ = writeln!(text, "// entity {index}\n{{\n\"target\" \"thing_{}\"", index + 1);
        keys(index).iter().for_each(|(key, value)| _ = writeln!(text, "\"{key}\" \"{value}\""));
    })
}

fn map_brush(text: &mut String) {
    let id = text.len() / 100;
    _ = writeln!(text, "// brush {id}\n{{");
    for [a, b, c] in planes(id) {
        _ = writeln!(text, "( {a} ) ( {b} ) ( {c} ) wall_04b [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1");
    }
    text.push_str("}\n");
}
