//! The searches and their tables. They know an engine, and no game.

pub(crate) mod alphabeta;
pub(crate) mod driver;
pub(crate) mod fit;
pub(crate) mod guided;
pub(crate) mod proof;
pub(crate) mod scale;
pub(crate) mod table;

/// Does `job` on each item, the first on this thread and the others on threads of their own. If the system refuses a
/// thread, the items from there on are left out.
pub(crate) fn side_by_side<T: Send, R: Send>(
    items: &mut [T],
    job: impl Fn(&mut T) -> R + Sync,
) -> Vec<R> {
    let Some((first, others)) = items.split_first_mut() else { return Vec::new() };
    std::thread::scope(|scope| {
        let spawn = |item| std::thread::Builder::new().spawn_scoped(scope, || job(item));
        let threads = Vec::from_iter(others.iter_mut().map(spawn).map_while(Result::ok));
        let mut results = vec![job(first)];
        for thread in threads {
            results.push(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}
