//! `History` against a plain `Vec`.

use pipseed_rules::history::History;
use pipseed_test_support::rng;
use rand::RngExt;

#[test]
fn a_history_follows_a_vec_through_every_height_and_leaves_its_copies_alone() {
    let (mut rng, mut history, mut plain) = (rng(1), History::default(), Vec::new());
    for length in [1, 16, 17, 0, 300, 256, 257, 15, 4200, 4096, 4097, 255, 16, 5000, 1] {
        let (copy, plain_copy) = (history.clone(), plain.clone());
        history.truncate(length);
        plain.truncate(length);
        while plain.len() < length {
            plain.push(rng.random::<u32>());
            history.push(plain[plain.len() - 1]);
        }
        assert_eq!(history.starts_with(&copy), length >= copy.len());
        history.last_mut().into_iter().chain(plain.last_mut()).for_each(|last| *last ^= 1);
        assert!(history.iter().eq(&plain) && copy.iter().eq(&plain_copy), "{length}");
        assert_eq!(
            history,
            plain.iter().copied().collect(),
            "its shape depends on how it was made"
        );
        assert_eq!((history.get(length), history.last()), (None, plain.last()));
    }
}
