//! A crate's folder to compile, and the snapshot check.

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use warren_rules_compiler::{BlockText, Bundle, Compilation, Request, Root, compile};

pub(crate) struct Scratch(TempDir);

impl Scratch {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A root whose one file is global.
    pub(crate) fn with_rule(content: impl AsRef<[u8]>) -> Self {
        let scratch = Self::new();
        scratch.write("rules/__global__/a.md", content);
        scratch
    }

    pub(crate) fn base(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        test_support::write(self.base(), path, content);
        self
    }

    pub(crate) fn folder(&self, path: &str) {
        fs::create_dir_all(self.base().join(path)).unwrap();
    }

    /// Says whether this platform let it.
    pub(crate) fn link(&self, path: &str, target: &str) -> bool {
        let link = self.base().join(path);
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        #[cfg(unix)]
        std::os::unix::fs::symlink(target, link).unwrap();
        cfg!(unix) && !target.is_empty()
    }

    /// Compiles the config if there is one, with `settings.toml`, and otherwise `rules`.
    pub(crate) fn compile(&self) -> Compilation {
        let existing = |path: &str| self.base().join(path).exists().then(|| path.to_owned());
        let root = match existing("config.toml").or(existing("config.yaml")) {
            Some(path) => Root::Config {
                path,
                dir: None,
                settings: existing("settings.toml"),
            },
            None => Root::Folder("rules".to_owned()),
        };
        compile(&Request {
            base: self.base().to_owned(),
            root,
            strict: false,
        })
    }

    /// The blocks of a root that has no error.
    #[track_caller]
    pub(crate) fn bundle(&self) -> Bundle {
        let compilation = self.compile();
        assert!(!compilation.has_errors(), "{:#?}", compilation.diagnostics);
        compilation.bundle.unwrap()
    }

    /// The block of `mode`, or the global one.
    #[track_caller]
    pub(crate) fn block(&self, mode: Option<&str>) -> BlockText {
        let bundle = self.bundle();
        let selection = bundle.selections().find(|it| it.mode.as_deref() == mode);
        bundle.block(selection.unwrap())
    }

    pub(crate) fn lints(&self) -> Vec<&'static str> {
        let diagnostics = self.compile().diagnostics;
        diagnostics.iter().map(|found| found.lint.name).collect()
    }

    /// `text` with this folder's path as `/crate`.
    pub(crate) fn anonymize(&self, text: &str) -> String {
        text.replace(self.base().to_str().unwrap(), "/crate")
    }
}

#[track_caller]
pub(crate) fn assert_snapshot(actual: String, path: &Path) {
    snapbox::assert_data_eq!(actual, snapbox::Data::read_from(path, None).raw());
}
