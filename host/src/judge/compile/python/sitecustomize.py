"""Python runs this before a solution, which may then import from its submission's other folders.

They are searched last, so that no file in them can hide a module of Python's own.
"""

import os
import sys

sys.path += os.environ.get("DECIFRA_IMPORT_FOLDERS", "").split(os.pathsep)
