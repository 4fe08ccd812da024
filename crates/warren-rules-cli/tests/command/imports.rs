use std::fs;
use std::path::Path;

#[test]
fn a_module_of_diff_imports_only_from_those_above_it() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/diff");
    let read = |name: &str| fs::read_to_string(folder.join(format!("{name}.rs"))).unwrap();
    let top = read("mod");
    let names = top
        .lines()
        .filter_map(|it| it.strip_prefix("mod ")?.strip_suffix(';'));
    let names = Vec::from_iter(names);
    assert_eq!(names.len() + 1, fs::read_dir(&folder).unwrap().count());
    for (position, name) in names.iter().enumerate() {
        let source = read(name).replace("crate::diff", "super");
        for path in source.split("super::").skip(1) {
            let imported = path.split([':', ';']).next().unwrap();
            assert!(
                names[..position].contains(&imported),
                "{name} imports {imported}"
            );
        }
    }
}
