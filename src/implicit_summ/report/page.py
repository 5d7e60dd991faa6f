"""What all reports share: one page that needs no other file and no network."""

from functools import partial
from typing import Any

import pandas as pd
import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined

from implicit_summ.corpus.tables import pairs_fingerprint

# Below this many test messages, an interval is wider than most real differences.
FEW_TEST_EXAMPLES = 200
_DROPS_SHOWN = 3
_TEMPLATES = Environment(
    loader=PackageLoader("implicit_summ.report", ""), autoescape=True, undefined=StrictUndefined
)
_TEMPLATES.filters["yaml"] = partial(yaml.safe_dump, sort_keys=False, allow_unicode=True)


def fill(name: str, /, **content: Any) -> str:
    return _TEMPLATES.get_template(f"{name}.html.jinja").render(**content)


def render(name: str, parameters: dict[str, Any], pairs: pd.DataFrame, /, **content: Any) -> str:
    """A run's page, which ends with its parameters."""
    return fill(
        name,
        parameters=parameters,
        fingerprint=pairs_fingerprint(pairs),
        **content,
    )


def drop_groups(dropped: pd.DataFrame) -> list[dict[str, Any]]:
    """Each reason, commonest first, with its count and a few examples."""
    return [
        {
            "reason": reason,
            "count": count,
            "examples": dropped[dropped["reason"] == reason].head(_DROPS_SHOWN).to_dict("records"),
        }
        for reason, count in dropped["reason"].value_counts().items()
    ]
