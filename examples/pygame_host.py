"""Two tables in a pygame program of your own, on the same deal. Click one to give it the keys.

Run: python pygame_host.py
"""

import pygame

import spidercore
from spidercore_desktop import Widget
from spidercore_table import Table

pygame.init()
screen, clock = pygame.display.set_mode((1320, 560)), pygame.time.Clock()
tables = [Table(game=spidercore.new_game("spider-1suit", deal=1), store=":memory:") for _ in range(2)]
widgets = [Widget(table, (10 + 660 * index, 70, 640, 480)) for index, table in enumerate(tables)]
font = pygame.Font(size=36)

while not pygame.event.get(pygame.QUIT):
    for event in pygame.event.get(exclude=pygame.QUIT):
        for widget in widgets:
            widget.handle(event)
    standings = " against ".join(f"{each.view.moves} moves ({each.view.status})" for each in widgets)
    pygame.display.set_caption(standings)
    screen.fill("midnightblue")
    screen.blit(font.render(standings, True, "white"), (20, 22))
    for widget in widgets:
        widget.draw(screen)
    pygame.display.flip()
    clock.tick(60)

for table in tables:
    table.close()
