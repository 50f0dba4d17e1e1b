"""Solutions on disk: writing them safely, and reading only what a question needs."""
