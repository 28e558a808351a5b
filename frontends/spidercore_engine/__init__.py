"""The engine: JSON-RPC 2.0, one message a line, for apps in any language."""

from spidercore_engine.protocol import serve

__all__ = ["serve"]
