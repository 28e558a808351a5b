"""A bot that looks one move ahead, on copies of the game. Run: python examples/bot.py"""

import spidercore


def tidiness(game):
    """Reward what the player can see: runs finished, cards turned, series joined."""
    columns = game.position.columns
    hidden = sum(not card.face_up for column in columns for card in column)
    return (
        200 * game.tally.runs - 5 * hidden + sum(len(game.rules.liftable(column)) ** 2 for column in columns)
    )


def after(game, move):
    trial = game.copy()
    trial.play(move)
    return trial


game = spidercore.new_game("spider-1suit", deal=1)
seen = {game.position}
while moves := [move for move in game.legal_moves() if after(game, move).position not in seen]:
    game.play(max(moves, key=lambda move: tidiness(game) if move.is_deal else tidiness(after(game, move))))
    seen.add(game.position)
    if game.tally.moves >= 500:
        break
print(f"{game.status} after {game.tally.moves} moves, with {game.tally.runs} runs")
