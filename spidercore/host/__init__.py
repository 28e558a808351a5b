"""The plugin host: it finds plugins, checks them, stacks them, and finds them again for a save."""
