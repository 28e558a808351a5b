"""The sounds, as notes for a frontend to make from sine waves."""

# Each note is a start, a frequency and how fast it dies away.
NOTES = {
    "move": [(0.0, 330, 70), (0.0, 170, 50)],
    "deal": [(0.035 * index, 280 + 14 * index, 80) for index in range(6)],
    "undo": [(0.0, 300, 60), (0.05, 220, 60)],
    "refusal": [(0.0, 150, 30), (0.09, 130, 30)],
    "run": [(0.07 * index, pitch, 12) for index, pitch in enumerate((523, 659, 784))],
    "win": [(0.12 * index, pitch, 6) for index, pitch in enumerate((392, 523, 659, 784, 1047))],
}

# The sound of each kind of event. Of several events at once, the first in this list is heard.
OF_EVENTS = {
    "won": "win",
    "refused": "refusal",
    "undone": "undo",
    "finished": "run",
    "dealt": "deal",
    "moved": "move",
}
