use glam::dvec3;
use navbake::files::{read_pairs, write_atomically};

use crate::{Folder, assert_says, utf16};

#[test]
fn pairs_are_read_as_people_type_them() {
    let right = [[dvec3(1.0, 2.0, 3.0), dvec3(-4.0, 5.5, 6.0)]];
    let texts = [
        "1 2 3 -4 5.5 6",
        "\u{feff}1,2,3, -4,5.5,6\r\n\r\n",
        "# départ, but\r1;2;3;-4;5.5;6 # first\r",
        "x1,y1,z1,x2,y2,z2\n\"1\",\"2\",\"3\",\"-4\",\"5.5\",\"6\"\n,,,,,\n",
        "(1, 2, 3)\t[-4, 55e-1, +6]",
    ];
    for form in texts.map(Vec::from).into_iter().chain([utf16(texts[0], u16::to_le_bytes)]) {
        assert_eq!(read_pairs(Folder::new().file("pairs.txt", &form)).unwrap(), right, "{form:?}");
    }
}

#[test]
fn bad_pair_is_named_by_its_line() {
    for (line, cause) in [
        ("1 2 3 4 5", "there are 5"),
        ("1,5 2 3 4 5 6", "decimal mark"),
        ("1 2 nan 4 5 6", "nan"),
        ("1 2 3 4 5 1.#QNAN", "1.#QNAN"),
        ("#N/A,2,3,4,5,6", "#N/A"),
        ("a b c d e f", "\"a\""),
    ] {
        let error =
            read_pairs(Folder::new().file("pairs.txt", format!("0 0 0 1 1 1\n\n{line}"))).unwrap_err();
        assert_says(error, &["pairs.txt, line 3", cause]);
    }
    let folder = Folder::new();
    let error = read_pairs(folder.file("pairs.csv", "x1,x2,y1,y2,z1,z2\n1,2,3,4,5,6")).unwrap_err();
    assert_says(error, &["line 1", "columns"]);
}

#[test]
fn output_is_replaced_whole_and_leaves_nothing_beside_it() {
    let folder = Folder::new();
    let path = folder.file("out.nav", "a longer, earlier output");
    write_atomically(&path, "new").unwrap();
    assert_eq!(std::fs::read(&path).unwrap(), b"new");
    assert_says(write_atomically(path.with_file_name("gone/out.nav"), "new").unwrap_err(), &["gone"]);
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 1);
}
