"""The player's options, and the look of the table."""

import re
from collections.abc import Mapping
from functools import partial

from spidercore import Message
from spidercore_table.commands.dispatcher import Menu
from spidercore_table.commands.parts import Parts, command
from spidercore_table.dialogs.forms import Form, Row, Section, close_only
from spidercore_table.dialogs.open_dialog import Dialog
from spidercore_table.player.settings import OPTIONS

# A frontend that offers all of these shows them as previews.
_LOOKS = {"table", "back", "four_colours", "large_print"}
_FACES = {
    "classic": Message("Classic"),
    "classic four": Message("Classic, four colours"),
    "large": Message("Large print"),
    "large four": Message("Large, four colours"),
}


@command("set", quiet=True)
def set_(parts: Parts, option: str, value: object) -> None:
    if option == "system_language":
        parts.translate.elsewhere = re.findall(r"[A-Za-z]{2,3}\b", re.sub(r"[-_]\w*", "", str(value)[:200]))
    else:
        if option == "cards":
            parts.card_sets.require_sound(value)
        parts.settings[option] = value
    if option in ("language", "system_language"):
        parts.translate.use(parts.settings["language"])


@command("options", Message("Options"), "f5", place=(Menu.OTHER, 50))
def options(parts: Parts) -> None:
    previews = set(parts.frontend.options) >= _LOOKS

    def row(key: str) -> Row:
        label, values = parts.settings.options[key]
        return Row(
            label,
            values[parts.settings[key]],
            turn=lambda step: parts.commands.do("set", option=key, value=parts.settings.after(key, step)),
            mark={True: "on", False: "off"}.get(parts.settings[key], ""),
        )

    with_a_choice = [key for key in parts.frontend.options if len(parts.settings.options[key].values) > 1]
    listed = [key for key in with_a_choice if not (previews and key in _LOOKS)]
    more = (
        [
            Row(
                Message("Cards and table"),
                choose=lambda: parts.dialogs.open(_appearance(parts)),
            )
        ]
        if previews
        else []
    )
    buttons = [*more, *close_only()]
    parts.dialogs.open(
        lambda: Form("options", Message("Options"), [Section("menu", list(map(row, listed)))], buttons)
    )


def _backs(parts: Parts) -> Mapping[str, str]:
    """The title of each back that can be chosen. A card set's own are named by their files, such as back-red.svg."""
    titles: dict[str, str] = {}
    for value, picture in parts.card_sets.pictures.backs.items():
        if (
            title := picture.name.partition("-")[2].capitalize() or Message("Card back")
        ) not in titles.values():
            titles[value] = title
    return titles or OPTIONS["back"].values


def _appearance(parts: Parts) -> Dialog:
    settings, commands = parts.settings, parts.commands

    def set_face(name: str) -> None:
        commands.do("set", option="large_print", value="large" in name)
        commands.do("set", option="four_colours", value="four" in name)

    def swatches(key: str, values: Mapping[str, str]) -> Section:
        rows = [
            Row(
                label,
                select=partial(commands.do, "set", option=key, value=value),
                selected=value == settings[key],
                mark=f"{key} {value}",
            )
            for value, label in values.items()
        ]
        return Section("swatches", rows)

    def form() -> Form:
        face = ("large" if settings["large_print"] else "classic") + (
            " four" if settings["four_colours"] else ""
        )
        faces = [
            Row(label, select=partial(set_face, name), selected=name == face, mark=f"face {name}")
            for name, label in _FACES.items()
        ]
        sections = [
            Section("swatches", faces),
            swatches("back", _backs(parts)),
            swatches("table", OPTIONS["table"].values),
        ]
        return Form("appearance", Message("Cards and table"), sections, close_only())

    return form
