"""Tells testplan where this Python really is. Any version can run it, even Python 2."""

import json
import os
import sys

# In a virtual environment, the interpreter that it was made from.
executable = getattr(sys, "_base_executable", None) or sys.executable
facts = {
    "version": sys.version_info[:2],
    "executable": os.path.realpath(executable),
    "standard_library": os.path.dirname(os.__file__),
    "path": [folder for folder in sys.path if folder],
}
# On a line of its own, after whatever a sitecustomize.py has printed.
sys.stdout.write("\n" + json.dumps(facts))
