"""`python -m server`, which is how "Host a game" starts it."""

from server.cli import main

raise SystemExit(main())
