"""The core inside a web app of your own: one game, one form, and no JavaScript.

Run: python examples/web/server.py [PORT [DEAL]]
For a page that is made to be played, see `spider --frontend web`.
"""

import sys
from html import escape
from urllib.parse import parse_qs
from wsgiref.simple_server import make_server

import spidercore

PORT = int(sys.argv[1]) if sys.argv[1:] else 8000
game = spidercore.new_game("spider-1suit", deal=sys.argv[2] if sys.argv[2:] else None)


def application(request, respond):
    form = parse_qs(request["wsgi.input"].read(int(request.get("CONTENT_LENGTH") or 0)).decode())
    refusal = ""
    try:
        game.replay(form.get("move", []))
    except spidercore.SpiderError as error:
        refusal = str(error)
    moves = [*game.legal_moves(), *(["undo"] if game.can_undo else [])]
    buttons = " ".join(f'<button name="move" value="{move}">{move}</button>' for move in moves)
    # A masked position holds no hidden card, so it is safe to send.
    page = f"""<!doctype html><title>Spider</title>
    <pre>{escape(str(game.position.masked()))}</pre>
    <p>Score {game.score}, {game.status}. {escape(refusal)}</p>
    <form method="post">{buttons}</form>"""
    respond("200 OK", [("Content-Type", "text/html; charset=utf-8")])
    return [page.encode()]


with make_server("127.0.0.1", PORT, application) as server:
    print(f"http://127.0.0.1:{server.server_port}/", flush=True)
    server.serve_forever()
