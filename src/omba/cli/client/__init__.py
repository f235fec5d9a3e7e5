"""A client that plays a bot on a server."""
