"""HTTP and WebSocket routes, their schemas and limits, and the built page."""
