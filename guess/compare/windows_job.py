"""On Windows, makes the programs that a pupil's file starts end when its worker does.

Windows has a "job" for this: a group of processes, which their children join too. It can be told
to end them all once nobody holds the job any more. The worker is the only one who holds it.
"""

import sys

# These are Windows' own numbers.
_EXTENDED_LIMITS = 9
_KILL_ON_JOB_CLOSE = 0x2000
_NO_CRASH_DIALOG = 0x400


def join_a_job_of_our_own() -> None:
    if sys.platform != "win32":
        return
    import ctypes  # Some builds of Python for other systems lack this module.

    class Limits(ctypes.Structure):
        """Windows' JOBOBJECT_EXTENDED_LIMIT_INFORMATION. All but the flags stay zero."""

        _fields_ = (
            ("time_limits", ctypes.c_int64 * 2),
            ("flags", ctypes.c_uint32),
            ("working_set_sizes", ctypes.c_size_t * 2),
            ("process_limit", ctypes.c_uint32),
            ("affinity", ctypes.c_size_t),
            ("priorities", ctypes.c_uint32 * 2),
            ("io_counters", ctypes.c_uint64 * 6),
            ("memory_limits", ctypes.c_size_t * 4),
        )

    windows = ctypes.windll.kernel32
    job = windows.CreateJobObjectW(None, None)
    limits = Limits(flags=_KILL_ON_JOB_CLOSE | _NO_CRASH_DIALOG)
    windows.SetInformationJobObject(
        job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
    )
    this_process = ctypes.c_void_p(-1)
    windows.AssignProcessToJobObject(job, this_process)
