"""The page's types for a view agree with `views.py`, so that `tsc` checks the page against what a table sends."""

import view_types


def test_the_pages_types_are_up_to_date():
    assert view_types.FILE.read_text("utf-8") == view_types.updated()
