"""The engines, which search a game. `interface.py` says what each can do, and `choice.py` which ones serve a position."""
