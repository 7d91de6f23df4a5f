//! Linux: a seccomp filter that refuses the system calls which Landlock does not see.
//!
//! It is assembled here because seccompiler gives every refusal the same error number, and the C
//! library starts a thread only if `clone3` fails with one particular number.

use libc::{c_int, c_long, sock_filter};

use super::policy::Processes;

/// The kernel's name for this processor's system calls. Other processors get no filter.
pub(super) const ARCHITECTURE: Option<u32> = if cfg!(target_arch = "x86_64") {
    Some(0xC000_003E)
} else if cfg!(target_arch = "aarch64") {
    Some(0xC000_00B7)
} else {
    None
};

/// Where the filter finds the facts of a call.
const NUMBER: u32 = 0;
const ARCH: u32 = 4;
const FIRST_ARGUMENT: u32 = 16;
/// From here on the numbers are another set of the same calls, for 32-bit programs.
const X32_CALLS: u32 = 0x4000_0000;

/// These change a file's permissions, owner, times or attributes, wherever it lies.
const METADATA: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    // fchmodat2, setxattrat, removexattrat and file_setattr, which the libc crate lacks.
    452,
    463,
    466,
    469,
];

/// The network, what outlives a process, and a ring that makes calls which no filter sees.
const SHARED: &[c_long] = &[
    libc::SYS_socket,
    libc::SYS_shmget,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_mq_open,
    libc::SYS_add_key,
    libc::SYS_io_uring_setup,
];

/// These take memory or disk at a stroke, past the limits.
const HOARDING: &[c_long] = &[libc::SYS_memfd_create, libc::SYS_fallocate];

/// These end or slow another process. Landlock stops a signal only from Linux 6.12 on.
const MEDDLING: &[c_long] = &[
    libc::SYS_kill,
    libc::SYS_pidfd_send_signal,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_setpriority,
];

/// Older forms of the calls above, and of `clone`.
#[cfg(target_arch = "x86_64")]
mod old {
    use libc::*;
    pub const METADATA: &[c_long] = &[
        SYS_chmod,
        SYS_chown,
        SYS_lchown,
        SYS_utime,
        SYS_utimes,
        SYS_futimesat,
    ];
    pub const FORKS: &[c_long] = &[SYS_fork, SYS_vfork];
}
#[cfg(not(target_arch = "x86_64"))]
mod old {
    pub const METADATA: &[libc::c_long] = &[];
    pub const FORKS: &[libc::c_long] = &[];
}

/// Empty on a processor that gets no filter.
pub(super) fn assemble(processes: Processes) -> Vec<sock_filter> {
    let Some(architecture) = ARCHITECTURE else {
        return Vec::new();
    };
    let mut code = vec![
        load(ARCH),
        jump(libc::BPF_JEQ, architecture, 1, 0),
        fail(libc::ENOSYS),
        load(NUMBER),
        jump(libc::BPF_JGE, X32_CALLS, 0, 1),
        fail(libc::ENOSYS),
    ];
    code.extend(refuse(
        &[METADATA, old::METADATA, SHARED].concat(),
        libc::EPERM,
    ));
    // A process may set its own limits, but not those of testplan.
    code.extend(allow_only(libc::SYS_prlimit64, libc::BPF_JEQ, 0));
    if processes == Processes::Refused {
        // The flags of `clone3` are out of a filter's sight. Told that there is no such call, the
        // C library uses `clone`.
        code.extend(refuse(&[libc::SYS_clone3], libc::ENOSYS));
        let thread = libc::CLONE_THREAD as u32;
        code.extend(allow_only(libc::SYS_clone, libc::BPF_JSET, thread));
        let leaving_the_group = [libc::SYS_setpgid, libc::SYS_setsid];
        code.extend(refuse(
            &[old::FORKS, &leaving_the_group, HOARDING, MEDDLING].concat(),
            libc::EPERM,
        ));
    }
    code.push(answer(libc::SECCOMP_RET_ALLOW));
    code
}

fn refuse(calls: &[c_long], error: c_int) -> Vec<sock_filter> {
    let to_the_failure = (0..calls.len() as u8).rev();
    let tests = calls.iter().zip(to_the_failure).map(|(&call, skip)| {
        let is_last = skip == 0;
        jump(libc::BPF_JEQ, call as u32, skip, is_last.into())
    });
    tests.chain([fail(error)]).collect()
}

/// Refuses `call` unless its first argument passes the `test` against `value`.
fn allow_only(call: c_long, test: u32, value: u32) -> [sock_filter; 5] {
    [
        jump(libc::BPF_JEQ, call as u32, 0, 4),
        load(FIRST_ARGUMENT),
        jump(test, value, 0, 1),
        answer(libc::SECCOMP_RET_ALLOW),
        fail(libc::EPERM),
    ]
}

fn load(offset: u32) -> sock_filter {
    instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, offset, 0, 0)
}

/// Skips as many instructions as `if_so` or `if_not` says.
fn jump(test: u32, value: u32, if_so: u8, if_not: u8) -> sock_filter {
    instruction(libc::BPF_JMP | test | libc::BPF_K, value, if_so, if_not)
}

fn fail(error: c_int) -> sock_filter {
    answer(libc::SECCOMP_RET_ERRNO | error as u32)
}

fn answer(action: u32) -> sock_filter {
    instruction(libc::BPF_RET | libc::BPF_K, action, 0, 0)
}

fn instruction(code: u32, k: u32, jt: u8, jf: u8) -> sock_filter {
    let code = code as u16;
    sock_filter { code, jt, jf, k }
}
