"""Where the frozen app starts. PyInstaller wants a script that is outside every package."""

import sys

from ui.cli import main

sys.exit(main())
