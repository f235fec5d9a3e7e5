"""`python -m omba` is the `omba` command."""

from omba.cli import main

if __name__ == "__main__":
    main()
