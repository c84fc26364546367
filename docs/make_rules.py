"""Write docs/rules.md from the rulebook that `/rule` shows: `python docs/make_rules.py`."""

import re
from pathlib import Path

from rules.rulebook import CHAPTERS, Topic

PAGE = Path(__file__).with_name("rules.md")
OPENING = """\
# The rules

Every rule that Hullbreach runs, in our own words. `/rule` shows the same entries in Discord. A ruling is our choice
where the texts are silent, garbled or at odds, and is not the books' rule.

The rules come from two texts: the Environment and Hazards chapter of d20 Modern, and the adventuring chapter of
Stellar Winds. Our copy of the first has lost its tables, and the second points to chapters that we do not have, so the
missing figures come from their parent games. Those from the d20 Modern and d20 Future System Reference Documents (SRD)
were compared in two public transcriptions, `qt911025/d20m-srd-zhcn` and `ervynnn/D20-site` on GitHub, and not with the
printed books. Those from Dungeons & Dragons 4th edition agree across several fan references.

This page is generated. To change it, edit `rules/data/rulebook_*.toml` and run `python docs/make_rules.py`."""


def link(topic: Topic) -> str:
    anchor = re.sub(r"[^\w -]", "", topic.title.lower()).replace(" ", "-")
    return f"[{topic.name}](#{anchor})"


def bullets(heading: str, lines: list[str]) -> list[str]:
    return [f"**{heading}**", "\n".join(f"- {line}" for line in lines)] if lines else []


def entry(topic: Topic) -> list[str]:
    return [
        f"### {topic.title}",
        topic.text,
        *bullets("Figures", topic.figures),
        *bullets("Our rulings", topic.rulings),
        f"**Source:** {topic.source}",
        "\n".join(["```", *topic.examples, "```"]),
    ]


def page() -> str:
    contents = [f"| {chapter.title()} | {', '.join(map(link, topics))} |" for chapter, topics in CHAPTERS.items()]
    blocks = [OPENING, "\n".join(["| Chapter | Topics |", "|---|---|", *contents])]
    for chapter, topics in CHAPTERS.items():
        blocks += [f"## {chapter.title()}", *(block for topic in topics for block in entry(topic))]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
