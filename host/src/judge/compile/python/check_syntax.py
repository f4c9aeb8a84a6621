"""Prints the index and the first error of each script that does not compile.

The argument is a folder. Standard input has the names of the scripts in it, separated by NULs.
"""

import os
import sys

for index, name in enumerate(sys.stdin.buffer.read().decode().split("\0")):
    with open(os.path.join(sys.argv[1], name), "rb") as script:
        text = script.read()
    try:
        compile(text, name, "exec")
    except SyntaxError as error:
        print(index, f"{name}:{error.lineno or 1}: error: {error.msg}")
    except (ValueError, RecursionError, MemoryError) as error:
        print(index, f"{name}: error: {error}")
