"""The browser app: a server over `flow` and `api`, and the page in `static/`."""
