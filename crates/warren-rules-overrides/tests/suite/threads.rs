//! Many threads render while others change the overrides.

use std::fs;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use warren_rules::Render;
use warren_rules_overrides::Overrides;

use crate::nested::{Holder, List, One, composed};
use crate::{Host, full};

/// Stops the readers even if the writer panics.
struct Finish<'a>(&'a AtomicBool);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

#[test]
fn a_render_sees_one_state_of_a_folder_that_is_swapped_and_vanishes() {
    let (host, is_done) = (Host::new(), AtomicBool::new(false));
    let (next, old) = (
        host.scratch.path().join("next"),
        host.scratch.path().join("old"),
    );
    let is_whole = |text: &str| {
        let halves = text.split_once(" /srv ");
        text == full().render() || halves.is_some_and(|(first, second)| first == second)
    };
    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    let text = host.render(&full());
                    assert!(is_whole(&text), "{text:?}");
                    thread::yield_now();
                }
            });
        }
        scope.spawn(|| {
            while !is_done.load(Relaxed) {
                _ = host.refresh();
            }
        });
        let _finish = Finish(&is_done);
        for round in 0..20 {
            let worker = format!("{round} {{{{ workspace }}}} {{% include 'parts/tone.md' %}}");
            test_support::write(&next, "worker.md.j2", worker);
            test_support::write(&next, "parts/tone.md", round.to_string());
            fs::rename(&next, &host.folder).unwrap();
            if round % 2 == 0 {
                assert_eq!(
                    host.accept().render(&full()),
                    format!("{round} /srv {round}")
                );
            }
            thread::sleep(std::time::Duration::from_millis(round));
            fs::rename(&host.folder, &old).unwrap();
            fs::remove_dir_all(&old).unwrap();
        }
    });
    assert_eq!(host.accept().render(&full()), full().render());
}

#[test]
fn a_render_sees_one_state_in_all_its_nested_prompts() {
    const SECTIONS: usize = 50;
    let host = Host::of(composed::FILES, Overrides::new);
    let is_done = AtomicBool::new(false);
    let list = || {
        let section = |_| -> Box<dyn Render> {
            Box::new(Holder {
                inner: One { n: 1 },
            })
        };
        List {
            sections: (0..SECTIONS).map(section).collect(),
        }
    };
    let assert_whole = |text: &str| {
        let first = &text[..text.len() / SECTIONS];
        assert_eq!(text, first.repeat(SECTIONS));
    };
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                let list = list();
                while !is_done.load(Relaxed) {
                    assert_whole(&host.render(&list));
                    assert_whole(&host.render_parts(&list)[0].text);
                    assert_whole(host.explain(&list).text());
                    thread::yield_now();
                }
            });
        }
        let _finish = Finish(&is_done);
        let refresher = scope.spawn(|| {
            for round in 0..10 {
                host.write("holder.md", format!("{round}({{{{ inner }}}})"))
                    .accept();
            }
        });
        for round in 0..100 {
            host.overrides.remove("one");
            host.set("one", format!("{round} {{{{ n }}}}")).unwrap();
            // No `refresh` may put back a state that is older than this string.
            assert_eq!(host.render(&One { n: 1 }), format!("{round} 1"));
        }
        refresher.join().unwrap();
    });
    assert_eq!(host.render(&list()), "[9(99 1)]".repeat(SECTIONS));
}
