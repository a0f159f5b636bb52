"""Print the peak memory of a Python process, in bytes.

A child inherits its parent's peak, so it is started from this small program.
"""

import resource
import subprocess
import sys

subprocess.run([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL, check=True)
bytes_per_unit = 1 if sys.platform == "darwin" else 1024
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * bytes_per_unit)
