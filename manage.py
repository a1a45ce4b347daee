#!/usr/bin/env python
from freecell_site.cli import main

if __name__ == "__main__":
    main()
