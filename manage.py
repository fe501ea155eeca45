#!/usr/bin/env python
from acesup_site.cli import main

if __name__ == "__main__":
    main()
