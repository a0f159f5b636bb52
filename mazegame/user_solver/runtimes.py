"""The environment variables that tell language runtimes the memory limit.

A garbage collector sizes its heap by the machine's memory, so it would let garbage alone exceed
the limit.
"""

import os
import re

HEAP_FRACTION = 0.7  # of the limit: the remainder is for code, stacks and collector metadata
JAVA_STACK_MEGABYTES = 64  # the default of 1 overflows in a correct recursive search
# What the JVM prints on standard error for each variable that it reads.
JAVA_OPTIONS_NOTICE = re.compile(r"^(?:NOTE: )?Picked up \w*JAVA\w*_OPTIONS: .*", re.MULTILINE)


def build_memory_limit_environment(memory_bytes: int) -> dict[str, str]:
    """Return the environment for a child process that is limited to `memory_bytes`."""
    heap_bytes = int(memory_bytes * HEAP_FRACTION)
    heap_megabytes = heap_bytes // 2**20
    environment = os.environ | {
        "DOTNET_GCHeapHardLimit": f"{heap_bytes:x}",
        "GOMEMLIMIT": str(heap_bytes),
        # Importing NumPy commits a buffer for each thread, and Windows limits committed memory.
        "OPENBLAS_NUM_THREADS": "1",
        "MKL_NUM_THREADS": "1",
    }
    for variable, option in (
        ("JAVA_TOOL_OPTIONS", f"-Xmx{heap_megabytes}m"),
        # Only the launcher's own variable affects the main thread.
        ("JDK_JAVA_OPTIONS", f"-Xss{JAVA_STACK_MEGABYTES}m"),
        ("NODE_OPTIONS", f"--max-old-space-size={heap_megabytes}"),
    ):
        environment[variable] = f"{environment.get(variable, '')} {option}".lstrip()
    return environment
