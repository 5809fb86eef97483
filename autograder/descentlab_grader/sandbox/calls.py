"""Which system calls a student's code may make. All others fail, by seccomp.

Left out: sockets, new processes, signals, tracing, shared memory, mounts and raising a limit.
"""

import errno
import fcntl
import os
import socket
import termios

import pyseccomp as seccomp

# libseccomp refuses a name that it does not know, so none here is newer than its 2.5.0.
_ALLOWED = """
    access alarm brk chdir clock_getres clock_gettime clock_nanosleep close copy_file_range dup dup2
    dup3 epoll_create1 epoll_ctl epoll_pwait epoll_wait eventfd2 exit exit_group faccessat
    faccessat2 fchdir fdatasync fstat fstatfs fsync ftruncate futex getcpu getcwd getdents64 getegid
    geteuid getgid getgroups getitimer getpid getppid getrandom getrlimit getrusage getsockname
    gettid gettimeofday getuid lseek lstat membarrier mkdir mkdirat mmap mprotect mremap msync
    munmap nanosleep newfstatat pipe pipe2 poll ppoll pread64 pselect6 pwrite64 read readlink
    readlinkat readv recvfrom rename renameat renameat2 restart_syscall rmdir rseq rt_sigaction
    rt_sigprocmask rt_sigreturn sched_getaffinity sched_yield select sendfile sendto set_robust_list
    setitimer sigaltstack stat statfs statx sysinfo time times umask uname unlink unlinkat write
    writev
"""
# Landlock does not govern these, and copying a file calls them, so they succeed and do nothing.
_PRETENDED = "chmod fchmod fchmodat utimensat flock"
_CLONE_THREAD = 0x10000


def call_filter() -> seccomp.SyscallFilter:
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(name: str, *conditions: tuple[int, int, int]) -> None:
        """A condition is an argument's position, a mask, and the value under that mask."""
        arguments = [seccomp.Arg(at, seccomp.MASKED_EQ, mask, is_) for at, mask, is_ in conditions]
        rules.add_rule(seccomp.ALLOW, name, *arguments)

    whole = 2**32 - 1
    for name in _ALLOWED.split():
        allow(name)
    for name in _PRETENDED.split():
        rules.add_rule(seccomp.ERRNO(0), name)
    for name in ("listxattr", "llistxattr"):
        rules.add_rule(seccomp.ERRNO(errno.ENOTSUP), name)
    # Its flags are out of a filter's sight. Told that it does not exist, libc uses clone.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    allow("clone", (0, _CLONE_THREAD, _CLONE_THREAD))
    # Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
    for name, flags in (("open", 1), ("openat", 2)):
        allow(name, (flags, os.O_TRUNC, 0))
        allow(name, (flags, os.O_ACCMODE, os.O_WRONLY))
        allow(name, (flags, os.O_ACCMODE, os.O_RDWR))
    for command in ("F_DUPFD", "F_DUPFD_CLOEXEC", "F_GETFD", "F_SETFD", "F_GETFL", "F_SETFL"):
        allow("fcntl", (1, whole, getattr(fcntl, command)))
    # SQLite locks its file. Nobody else can reach a student's, so the lock is pretended too.
    rules.add_rule(
        seccomp.ERRNO(0), "fcntl", seccomp.Arg(1, seccomp.MASKED_EQ, whole, fcntl.F_SETLK)
    )
    for command in ("FIOCLEX", "FIONBIO", "FIONCLEX", "TCGETS", "TIOCGWINSZ"):
        allow("ioctl", (1, whole, getattr(termios, command)))
    # Advice from 100 up lets root take the machine's memory out of service.
    allow("madvise", (2, whole & ~63, 0))
    allow("prlimit64", (0, whole, 0), (2, 2**64 - 1, 0))
    # asyncio wakes itself through a connected pair, which can reach nothing else.
    allow("socketpair", (0, whole, socket.AF_UNIX), (1, 0xF, socket.SOCK_STREAM))
    return rules
