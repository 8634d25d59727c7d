"""Start the page. The same as `gesturegan app`."""

import sys

from gesturegan.cli import main

if __name__ == "__main__":
    main(["app", *sys.argv[1:]])
