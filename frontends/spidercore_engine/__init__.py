"""The engine: JSON-RPC 2.0, one message a line, for apps in any language. `spider engine` runs it."""
