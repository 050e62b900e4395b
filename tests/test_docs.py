import re
from pathlib import Path

import pytest

from bot.app import create_bot
from bot.config import Settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)$", read(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    broken = []
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', read(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in read("README.md")] == []


def test_the_example_of_the_public_names_plays_a_round():
    names = {}
    exec(re.search(r"```python\n(.*?)```", read("docs/architecture.md"), re.DOTALL)[1], names)
    assert names["r"].is_over


def test_the_players_page_names_every_command():
    tree, page = create_bot(Settings()).tree, read("docs/playing.md")
    commands = tree.get_command("hearts").commands
    assert [c.name for c in commands if not re.search(rf"`(/hearts )?{c.name}\b", page)] == []
