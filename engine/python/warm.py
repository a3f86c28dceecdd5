"""Importing Ansible is most of a short task, so one process that has done it is kept, and forked for later tasks."""
import _socket, array, os, sys, zlib

IDLE_SECONDS = 10


def address_in(folder):
    """Another shell or environment, or a change to /etc or Python's packages, gives another address."""
    shell = os.getppid()
    try:
        os.close(os.pidfd_open(shell))
        if not os.path.samefile('/proc/%d/fd/1' % shell, '/proc/self/fd/1'):
            return None
    except (AttributeError, OSError):  # It takes Linux 5.3 and Python 3.9.
        return None
    changes = [os.stat(path).st_mtime_ns for path in ['/etc', sys.executable] + sys.path[1:] if os.path.exists(path)]
    state = ascii([sys.executable, sys.flags, sorted(os.environ.items()), changes])
    return os.path.join(folder, '%d-%x' % (shell, zlib.crc32(state.encode())))


def hand_over(address, name):
    """Has the kept process run a module on our streams, and exits as that does. Returns if there is no such process."""
    link = _socket.socket(_socket.AF_UNIX)
    try:
        link.connect(address)
        link.sendmsg([name.encode()], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, array.array('i', [0, 1, 2]))])
        is_taken = link.recv(1)
    except OSError:
        is_taken = False
    if is_taken:
        os._exit(ord(link.recv(1) or b'\1'))
    link.close()


def keep(address, name):
    """Leaves a copy of this process behind. Returns the module to run: here `name`, and in each fork what was asked."""
    import importlib, select, signal, socket
    shell = os.pidfd_open(os.getppid())
    if os.fork():
        os.close(shell)
        return name
    try:
        # The shell's channel stays open until this process is gone, so that none is left to block `userdel`.
        channel = os.dup(1)
        adopt([os.open(os.devnull, os.O_RDWR) for _ in range(3)])
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(address)
            listener.listen()
            while select.select([listener, shell], [], [], IDLE_SECONDS)[0] == [listener]:
                with listener.accept()[0] as link:
                    if os.fork() == 0:
                        listener.close(), os.close(channel), os.close(shell)
                        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                        importlib.invalidate_caches()
                        return supervise(link, *socket.recv_fds(link, 4096, 3)[:2])
            os.unlink(address)
    except BaseException:  # Whoever is not served runs its module itself.
        pass
    os._exit(0)


def adopt(streams):
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)


def supervise(link, name, streams):
    link.send(b'+')
    module = os.fork()
    if module == 0:
        adopt(streams)
        return name.decode()
    status = os.waitstatus_to_exitcode(os.waitpid(module, 0)[1])
    link.send(bytes([status if status >= 0 else 128 - status]))
    os._exit(0)
