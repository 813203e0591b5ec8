"""database.py 'COMPILER FLAGS' FILE...: prints a compile database."""

import json
import os
import sys

command, *files = sys.argv[1:]
json.dump([{"directory": os.getcwd(), "file": name, "command": f"{command} -c {name}"} for name in files], sys.stdout)
