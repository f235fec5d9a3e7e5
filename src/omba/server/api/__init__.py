"""Playing over HTTP and WebSockets: the routes, and the JSON that they accept and send."""
