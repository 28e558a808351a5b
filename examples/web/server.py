"""Spider in a browser. The game stays here; the page gets no hidden card.

Run: python examples/web/server.py [PORT [DEAL]]
"""

import json
import secrets
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import spidercore

PORT = int(sys.argv[1]) if sys.argv[1:] else 8000
DEAL = sys.argv[2] if sys.argv[2:] else None
MOST_GAMES = 1000
games: dict[str, spidercore.Game] = {}


class Handler(BaseHTTPRequestHandler):
    timeout = 2  # Browsers open spare connections, which would otherwise hold this one thread.

    def do_GET(self) -> None:
        self.reply("text/html", Path(__file__).with_name("index.html").read_bytes())

    def do_POST(self) -> None:
        """The path is /GAME/MOVE. A game that is not known starts a new one."""
        key, _, move = self.path.strip("/").partition("/")
        message = ""
        if key not in games:
            if len(games) >= MOST_GAMES:
                del games[next(iter(games))]
            games[key := secrets.token_hex()] = spidercore.new_game("spider-1suit", deal=DEAL)
        else:
            try:
                games[key].replay([move])
            except spidercore.SpiderError as error:
                message = str(error)
        game = games[key]
        columns = [[str(card) for card in column] for column in game.position.masked().columns]
        state = {"game": key, "columns": columns, "stock": len(game.position.stock), "score": game.score}
        self.reply(
            "application/json", json.dumps(state | {"status": game.status, "message": message}).encode()
        )

    def reply(self, kind: str, body: bytes) -> None:
        self.send_response(200)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.end_headers()
        self.wfile.write(body)


if __name__ == "__main__":
    server = HTTPServer(("127.0.0.1", PORT), Handler)
    print(f"http://127.0.0.1:{server.server_port}/", flush=True)
    server.serve_forever()
