"""A web service of your own, with logins and a leaderboard of the daily challenge.

It needs the extra `web`. Run: uvicorn service:app
Accounts and the leaderboard are kept in memory here. A real service would use its own database.
"""

import hashlib
import hmac
import secrets
import tempfile
from collections import defaultdict
from functools import partial
from html import escape
from urllib.parse import parse_qsl

from starlette.applications import Starlette
from starlette.responses import HTMLResponse, RedirectResponse
from starlette.routing import Mount, Route

from spidercore import Command, Registry, SpiderError
from spidercore_table import Table
from spidercore_web import asgi_app

VARIANT, REGISTRY, FOLDER = "spider-1suit", Registry(), tempfile.TemporaryDirectory()
passwords, logins, fewest_moves = {}, {}, defaultdict(dict)

HEAD = '<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">'
LOGIN = f"""{HEAD}<title>Log in</title><form method="post">
<input name="name" placeholder="Name" required> <input name="password" type="password" placeholder="Password" required>
<button>Log in, or sign up</button></form>"""
PAGE = """{head}<title>The daily challenge</title><h1>Today's fewest moves</h1><ol>{leaders}</ol>
<spider-table server="spider" style="height: 70vh"></spider-table>
<form method="post" action="log-out"><button>Log out</button></form>
<script type="module">
  import "./spider/spider-table.js";
  const table = document.querySelector("spider-table");
  table.do("daily", {{ variant: "{variant}" }});
  table.addEventListener("spider-end", async () => {{
    await table.do("enter");
    const page = new DOMParser().parseFromString(await (await fetch(".")).text(), "text/html");
    document.querySelector("ol").replaceWith(page.querySelector("ol"));
  }});
</script>"""


def todays_deal():
    with Table(REGISTRY, store=":memory:", background=False) as table:
        table.do("daily", variant=VARIANT)
        return table.game.deal


def enter(name, table):
    """The page only asks. The game, its moves and whether it had help are all the server's own."""
    game, view = table.game, table.view()
    if (game.rules.name, game.deal, game.status, view.counts_as) != (VARIANT, todays_deal(), "won", "earned"):
        raise SpiderError("Only a win of today's challenge, made without help, goes on the leaderboard.")
    board = fewest_moves[game.deal]
    board[name] = min(game.tally.moves, board.get(name, game.tally.moves))


def table_for(connection):
    if name := logins.get(connection.cookies.get("login")):
        store = f"{FOLDER.name}/{name.encode().hex()}.db"
        return Table(REGISTRY, store=store, commands=[Command("enter", partial(enter, name))])
    return None


def home(request):
    if request.cookies.get("login") not in logins:
        return HTMLResponse(LOGIN)
    ranked = sorted(fewest_moves[todays_deal()].items(), key=lambda entry: entry[1])
    leaders = "".join(f"<li>{escape(name)}: {moves}</li>" for name, moves in ranked)
    return HTMLResponse(PAGE.format(head=HEAD, leaders=leaders, variant=VARIANT))


async def log_in(request):
    form = dict(parse_qsl((await request.body()).decode(errors="replace")))
    name = form.get("name", "")[:24]
    proof = hashlib.scrypt(form.get("password", "").encode(), salt=name.encode(), n=2**14, r=8, p=1)
    if not name or not hmac.compare_digest(passwords.setdefault(name, proof), proof):
        return HTMLResponse(f"{LOGIN}<p>That name has another password.", 403)
    logins[token := secrets.token_urlsafe()] = name
    response = RedirectResponse(".", 303)
    response.set_cookie("login", token, httponly=True, samesite="lax")
    return response


def log_out(request):
    logins.pop(request.cookies.get("login"), None)
    return RedirectResponse(".", 303)


app = Starlette(
    routes=[
        Route("/", home),
        Route("/", log_in, methods=["POST"]),
        Route("/log-out", log_out, methods=["POST"]),
        Mount("/spider", asgi_app(table_for)),
    ]
)
