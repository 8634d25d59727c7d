"""Train the model. The same as `gesturegan train`."""

import sys

from gesturegan.cli import main

if __name__ == "__main__":
    main(["train", *sys.argv[1:]])
