//! Linux: Landlock lets a JVM read the JDK, write in its own folder, and little else.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    Scope, path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, setrlimit};
use rustix::thread::{
    CapabilitySet, CapabilitySets, capabilities, set_capabilities, set_no_new_privs,
};

use crate::problem::Problem;

const MOST_FILE_BYTES: u64 = 16 << 20;

/// What any JVM reads as it starts. Landlock itself hides other processes' files and memory in /proc.
const SYSTEM: [&str; 11] = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/etc/ld.so.cache",
    "/proc",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
    "/dev/random",
    "/dev/urandom",
];

/// The files and folders that make up a JDK.
#[derive(Debug)]
pub(crate) struct Readable(BTreeSet<PathBuf>);

impl Readable {
    /// `running` is the id of a JVM from `home`, which shows where its libraries really are.
    pub fn for_jdk(home: &Path, running: u32) -> Self {
        let mut paths = BTreeSet::from([home.to_owned()]);
        let maps = fs::read_to_string(format!("/proc/{running}/maps")).unwrap_or_default();
        let mapped = maps
            .lines()
            .filter_map(|line| Some(&line[line.find('/')?..]));
        paths.extend(
            mapped
                .filter(|path| path.contains(".so"))
                .map(PathBuf::from),
        );
        paths.retain(|path| path == home || !path.starts_with(home));
        for part in ["conf", "lib"] {
            add_links(&home.join(part), &mut paths);
        }
        Self(paths)
    }
}

/// Distributions move a JDK's settings to /etc and leave links behind.
fn add_links(path: &Path, paths: &mut BTreeSet<PathBuf>) {
    if path.is_symlink() {
        paths.extend(fs::canonicalize(path));
    } else if let Ok(entries) = fs::read_dir(path) {
        entries
            .flatten()
            .for_each(|entry| add_links(&entry.path(), paths));
    }
}

/// `None` on a kernel without Landlock.
fn rules(jdk: &Readable, launcher: &Path, folder: &Path) -> Result<Option<OwnedFd>, RulesetError> {
    let abi = ABI::V6;
    let read = AccessFs::from_read(abi);
    let special =
        AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock | AccessFs::MakeFifo;
    let write = AccessFs::from_all(abi) & !(special | AccessFs::Execute);
    let rules = Ruleset::default()
        .handle_access(AccessFs::from_all(abi))?
        .handle_access(AccessNet::from_all(abi))?
        .scope(Scope::from_all(abi))?
        .create()?
        .add_rules(path_beneath_rules(SYSTEM, read))?
        .add_rules(path_beneath_rules(&jdk.0, read))?
        .add_rules(path_beneath_rules([launcher], read))?
        .add_rules(path_beneath_rules([folder, Path::new("/dev/null")], write))?;
    Ok(rules.into())
}

pub(crate) fn confine(
    command: &mut Command,
    jdk: &Readable,
    launcher: &Path,
    folder: &Path,
) -> Result<(), Problem> {
    let rules = rules(jdk, launcher, folder).map_err(|error| {
        let next = "Check that the machine has open files and memory to spare, then try again.";
        Problem::new(
            format!("cannot confine the program to its folder: {error}"),
            next,
        )
    })?;
    let restrict = move || {
        for (resource, most) in [(Resource::Fsize, MOST_FILE_BYTES), (Resource::Core, 0)] {
            // This fails only where the limit is lower already.
            let _ = setrlimit(
                resource,
                Rlimit {
                    current: Some(most),
                    maximum: Some(most),
                },
            );
        }
        // Root's powers would open other processes' environments in /proc, past Landlock.
        if let Ok(held) = capabilities(None) {
            let kept =
                held.permitted & (CapabilitySet::DAC_OVERRIDE | CapabilitySet::DAC_READ_SEARCH);
            let inheritable = CapabilitySet::empty();
            set_capabilities(
                None,
                CapabilitySets {
                    effective: kept,
                    permitted: kept,
                    inheritable,
                },
            )?;
        }
        set_no_new_privs(true)?;
        let Some(rules) = &rules else { return Ok(()) };
        // SAFETY: the call takes only numbers, and `rules` is an open descriptor.
        match unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules.as_raw_fd(), 0) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    };
    // SAFETY: between fork and exec, `restrict` makes system calls only: it takes no lock and no memory.
    unsafe { command.pre_exec(restrict) };
    Ok(())
}

pub(crate) fn gap() -> Option<&'static str> {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with no attributes and this flag, the call only returns Landlock's version.
    let version = unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            std::ptr::null::<u8>(),
            0_usize,
            ASK_VERSION,
        )
    };
    match version {
        ..=0 => Some(
            "This kernel has no Landlock, so they can read and write your files and use the \
             network.",
        ),
        1..=2 => Some(
            "Before Linux 6.2, Landlock cannot keep them from emptying your files or from \
             the network.",
        ),
        3 => Some("Before Linux 6.7, Landlock cannot keep them from the network."),
        _ => None,
    }
}
