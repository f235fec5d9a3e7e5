"""The server as a program: its port, its process and its workers."""
