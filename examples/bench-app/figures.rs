//! What a process has used, and how a list of times is reported.

use std::fs;
use std::time::Duration;

/// How long an app at rest is watched.
pub const REST: Duration = Duration::from_secs(5);

/// All that is resident, the program's own pages and the window's pixels too.
pub fn megabytes(process: u32) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    resident.split_whitespace().next().unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
}

/// The processor time of the threads that are alive.
pub fn processor_time(process: u32) -> Duration {
    let threads = fs::read_dir(format!("/proc/{process}/task")).unwrap().flatten();
    let stats = threads.flat_map(|thread| fs::read_to_string(thread.path().join("schedstat")));
    Duration::from_nanos(
        stats.map(|stat| stat.split(' ').next().unwrap().parse::<u64>().unwrap()).sum(),
    )
}

/// Whether this process's thread of that name waits for work, and not for a core or a disk.
pub fn is_asleep(thread: &str) -> bool {
    let threads = fs::read_dir("/proc/self/task").unwrap().flatten();
    let mut stats = threads.flat_map(|thread| fs::read_to_string(thread.path().join("stat")));
    stats.any(|stat| stat.contains(&format!("({thread}) S")))
}

pub fn report_rest(what: &str, process: u32, time_before: Duration) {
    let (time, memory) = (processor_time(process).saturating_sub(time_before), megabytes(process));
    println!("at rest {what}: {time:.1?} of processor time in {REST:?}, {memory:.1} MB");
}

pub fn percentile(times: &[Duration], percent: usize) -> Duration {
    let mut times = times.to_vec();
    times.sort();
    times[(times.len() * percent).div_ceil(100) - 1]
}

pub fn report(what: &str, times: &[Duration]) {
    let [median, most, worst] = [50, 99, 100].map(|percent| percentile(times, percent));
    println!("{what}: median {median:.1?}, 99% {most:.1?}, worst {worst:.1?}, of {}", times.len());
}
