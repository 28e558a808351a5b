"""The player's options, and the look of the table."""

import re
from functools import partial

from spidercore import Message
from spidercore_table.language import Translator
from spidercore_table.settings import OPTIONS, Settings
from spidercore_table.ui.commands import Commands, Menu, command
from spidercore_table.ui.dialogs import Dialog, Dialogs
from spidercore_table.ui.forms import Form, Part, Row, close_only
from spidercore_table.ui.parts import Host

# A frontend that offers all of these shows them as previews.
_LOOKS = {"table", "back", "four_colours", "large_print"}
_FACES = {
    "classic": Message("Classic"),
    "classic four": Message("Classic, four colours"),
    "large": Message("Large print"),
    "large four": Message("Large, four colours"),
}


@command("set", quiet=True)
def set_(settings: Settings, translate: Translator, /, option: str, value: object) -> None:
    if option == "system_language":
        translate.elsewhere = re.findall(r"[A-Za-z]{2,3}\b", re.sub(r"[-_]\w*", "", str(value)[:200]))
    else:
        settings[option] = value
    if option in ("language", "system_language"):
        translate.use(settings["language"])


@command("options", Message("Options"), "f5", place=(Menu.OTHER, 50))
def options(settings: Settings, host: Host, commands: Commands, dialogs: Dialogs, /) -> None:
    previews = set(host.options) >= _LOOKS

    def row(key: str) -> Row:
        label, values = OPTIONS[key]
        return Row(
            label,
            values[settings[key]],
            turn=lambda step: commands.do("set", option=key, value=settings.after(key, step)),
            mark={True: "on", False: "off"}.get(settings[key], ""),
        )

    listed = [key for key in host.options if not (previews and key in _LOOKS)]
    more = (
        [Row(Message("Cards and table"), choose=lambda: dialogs.open(_appearance(settings, commands)))]
        if previews
        else []
    )
    buttons = [*more, *close_only()]
    dialogs.open(lambda: Form("options", Message("Options"), [Part("menu", list(map(row, listed)))], buttons))


def _appearance(settings: Settings, commands: Commands) -> Dialog:
    def set_face(name: str) -> None:
        commands.do("set", option="large_print", value="large" in name)
        commands.do("set", option="four_colours", value="four" in name)

    def swatches(key: str) -> Part:
        rows = [
            Row(
                label,
                select=partial(commands.do, "set", option=key, value=value),
                selected=value == settings[key],
                mark=f"{key} {value}",
            )
            for value, label in OPTIONS[key].values.items()
        ]
        return Part("swatches", rows)

    def form() -> Form:
        face = ("large" if settings["large_print"] else "classic") + (
            " four" if settings["four_colours"] else ""
        )
        faces = [
            Row(label, select=partial(set_face, name), selected=name == face, mark=f"face {name}")
            for name, label in _FACES.items()
        ]
        parts = [Part("swatches", faces), swatches("back"), swatches("table")]
        return Form("appearance", Message("Cards and table"), parts, close_only())

    return form
