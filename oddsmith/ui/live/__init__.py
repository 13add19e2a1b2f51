"""Live classes on screen: the routes, the page for joining, and the parts in ordinary pages."""
