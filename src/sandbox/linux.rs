//! Linux: Landlock keeps a program to its own files, and a filter and limits see to the rest.

use std::fmt::Display;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    Scope, path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, setrlimit};
use rustix::thread::{
    CapabilitiesSecureBits, CapabilitySet, CapabilitySets, capabilities,
    configure_capability_in_ambient_set, set_capabilities, set_capabilities_secure_bits,
    set_no_new_privs,
};

use super::filter;
use super::leash::Leash;
use super::policy::Sandbox;
use crate::driver::{Start, Stdio, Tree, spawn};
use crate::problem::Problem;

const MAX_FILE_BYTES: u64 = 16 << 20;

/// What any program reads as it starts.
const SYSTEM: [&str; 7] = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/etc/ld.so.cache",
    "/dev/random",
    "/dev/urandom",
];

/// A sandbox in the kernel's terms, for a process to take upon itself.
pub(crate) struct Restrictions {
    /// For `landlock_restrict_self`. `None` on a kernel without Landlock.
    pub landlock: Option<OwnedFd>,
    /// For `seccomp`. It may be empty.
    pub filter: Vec<libc::sock_filter>,
    /// For `setrlimit`.
    pub limits: Vec<(Resource, u64)>,
}

impl Restrictions {
    pub fn of(sandbox: &Sandbox) -> Result<Self, Problem> {
        // A limit of 1, unlike 0, also keeps a crash from the system's crash reporter.
        let mut limits = vec![(Resource::Fsize, MAX_FILE_BYTES), (Resource::Core, 1)];
        limits.extend(sandbox.memory.map(|bytes| (Resource::As, bytes)));
        Ok(Self {
            landlock: landlock_rules(sandbox).map_err(cannot_confine)?,
            filter: filter::assemble(sandbox.processes),
            limits,
        })
    }

    /// Runs between fork and exec, so it makes system calls only: it takes no lock and no memory.
    fn apply(&self) -> io::Result<()> {
        for &(resource, limit) in &self.limits {
            let (current, maximum) = (Some(limit), Some(limit));
            // This fails only where the limit is lower already.
            let _ = setrlimit(resource, Rlimit { current, maximum });
        }
        // With the same addresses, a program that prints one repeats too. Containers may refuse.
        // SAFETY: the call takes only a number.
        unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong) };
        // Landlock does not see a file that was open when testplan started. Before Linux 5.11 this fails.
        // SAFETY: the call takes only numbers, and closes nothing before the exec.
        unsafe {
            libc::syscall(
                libc::SYS_close_range,
                3,
                u32::MAX,
                libc::CLOSE_RANGE_CLOEXEC,
            )
        };
        drop_root_powers()?;
        set_no_new_privs(true)?;
        if let Some(rules) = &self.landlock {
            let rules = rules.as_raw_fd();
            // SAFETY: the call takes only numbers, and `rules` is an open descriptor.
            succeeded(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules, 0) })?;
        }
        if !self.filter.is_empty() {
            let program = libc::sock_fprog {
                len: self.filter.len() as u16,
                filter: self.filter.as_ptr().cast_mut(),
            };
            let mode = libc::SECCOMP_SET_MODE_FILTER;
            // SAFETY: `program` points at `len` instructions, which the kernel only copies.
            succeeded(unsafe { libc::syscall(libc::SYS_seccomp, mode, 0, &raw const program) })?;
        }
        Ok(())
    }
}

pub(super) fn restrict(sandbox: &Sandbox, command: &mut Command) -> Result<Leash, Problem> {
    let restrictions = Restrictions::of(sandbox)?;
    let leash = Leash::new().map_err(cannot_confine)?;
    let fasten = leash.fastener();
    command.process_group(0);
    // SAFETY: both steps make system calls only, which is all that may be done after a fork.
    unsafe { command.pre_exec(move || fasten().and_then(|()| restrictions.apply())) };
    Ok(leash)
}

pub(super) fn limit(sandbox: &Sandbox, command: &mut Command) -> Result<(), Problem> {
    let restrictions = Restrictions {
        landlock: None,
        filter: Vec::new(),
        ..Restrictions::of(sandbox)?
    };
    // SAFETY: `apply` makes system calls only.
    unsafe { command.pre_exec(move || restrictions.apply()) };
    Ok(())
}

pub(super) fn start(
    sandbox: &Sandbox,
    command: Command,
    stdio: Stdio,
) -> io::Result<(Tree, Leash)> {
    let restrictions = Restrictions::of(sandbox).map_err(|it| io::Error::other(it.what))?;
    let leash = Leash::new()?;
    let fasten = leash.fastener();
    let confine = || {
        rustix::process::setpgid(None, None)?;
        fasten().and_then(|()| restrictions.apply())
    };
    // A program may print its own name, and its folder differs from run to run.
    let file = Path::new(command.get_program());
    let name = Path::new(".").join(file.file_name().unwrap_or_default());
    let start = Start {
        name: name.as_os_str(),
        inherits_variables: false,
        streams: stdio.streams(),
        first_step: &confine,
    };
    Ok((Tree::adopt(|| spawn(&command, &start))?, leash))
}

fn landlock_rules(sandbox: &Sandbox) -> Result<Option<OwnedFd>, RulesetError> {
    let abi = ABI::V6;
    let read = AccessFs::from_read(abi);
    let special =
        AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock | AccessFs::MakeFifo;
    // With no links of its making, what testplan later reads in the folder is really there.
    let write = AccessFs::from_all(abi) & !(special | AccessFs::MakeSym | AccessFs::Execute);
    let writable = [sandbox.folder, Path::new("/dev/null")];
    let rules = Ruleset::default()
        .handle_access(AccessFs::from_all(abi))?
        .handle_access(AccessNet::from_all(abi))?
        .scope(Scope::from_all(abi))?
        .create()?
        .add_rules(path_beneath_rules(SYSTEM, read))?
        .add_rules(path_beneath_rules(sandbox.readable, read))?
        .add_rules(path_beneath_rules(writable, write))?;
    Ok(rules.into())
}

/// Root's powers would open other processes' environments in /proc, past Landlock.
fn drop_root_powers() -> io::Result<()> {
    let Ok(held) = capabilities(None) else {
        return Ok(());
    };
    let kept = held.permitted & (CapabilitySet::DAC_OVERRIDE | CapabilitySet::DAC_READ_SEARCH);
    let sets = CapabilitySets {
        effective: kept,
        permitted: kept,
        inheritable: kept,
    };
    // Else the exec counts as a gain of root's powers, which brings back random addresses. An
    // ordinary user cannot set this, and has no need to.
    let _ = set_capabilities_secure_bits(CapabilitiesSecureBits::NO_ROOT);
    set_capabilities(None, sets)?;
    for power in kept {
        let _ = configure_capability_in_ambient_set(power, true);
    }
    Ok(())
}

fn succeeded(result: libc::c_long) -> io::Result<()> {
    match result {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

fn cannot_confine(error: impl Display) -> Problem {
    Problem::new(
        format!("cannot confine the program to its folder: {error}"),
        "Check that the machine has open files and memory to spare, then try again.",
    )
}

pub(crate) fn gap() -> Option<&'static str> {
    const ASK_VERSION: u32 = 1;
    let nothing = std::ptr::null::<u8>();
    let create = libc::SYS_landlock_create_ruleset;
    // SAFETY: with no attributes and this flag, the call only returns Landlock's version.
    match unsafe { libc::syscall(create, nothing, 0_usize, ASK_VERSION) } {
        ..=0 => Some("This kernel has no Landlock, so they can read and write your files."),
        1..=2 => Some("Before Linux 6.2, Landlock cannot keep them from emptying your files."),
        _ if filter::ARCHITECTURE.is_none() => Some(
            "On this kind of processor they can start processes, change the permissions of your \
             files and use the network.",
        ),
        _ => None,
    }
}
