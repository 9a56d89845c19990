"""The model card of an exported folder."""

from collections.abc import Mapping
from typing import Any

from crudeoil_ee.corpora.catalogue import corpus_of
from crudeoil_ee.scoring.comparison import Comparison
from crudeoil_ee.training.runner.plan import training_locations


def model_card(
    config: Mapping[str, Any], model: Any, agreement: str, comparisons: Mapping[str, Comparison]
) -> str:
    """`comparisons` holds the export's scores, by where the labelled documents came from."""
    configs = [*model.assets.ancestors, config]
    encoder = model.encoder.transformer
    layer = encoder.encoder.layer[0]
    heads = layer.attention.self.query.out_features // layer.attention.self.attention_head_size
    lines = [
        "# Model card",
        "",
        f"A joint event extractor for `{model.assets.language}` text, with "
        f"{len(model.assets.schema['event_roles'])} event types, exported by `crudeoil-ee export`. "
        "It reads one sentence at a time. `model.json` holds its schema.",
        "",
        f"The encoder has {len(encoder.encoder.layer)} layers of width {model.encoder.width}, each "
        f"with {heads} attention heads and {layer.intermediate.dense.out_features} hidden units. "
        f"It started from `{configs[0]['vocabulary']['encoder']}`, whose licence applies to it.",
        "",
        "## Data and terms",
        "",
    ]
    locations = dict.fromkeys(place for stage in configs for place in training_locations(stage))
    lines += [f"Trained on {', '.join(f'`{location}`' for location in locations)}.", ""]
    corpora = {corpus.name: corpus for corpus in map(corpus_of, locations) if corpus}
    lines += [f"- **{name}**: {c.credit} {c.terms}" for name, c in corpora.items()]
    lines += ["", "## Check against the archive", "", agreement]
    for location, comparison in comparisons.items():
        lines += ["", f"## Scores on `{location}`", ""]
        lines += ["From raw text, but for the rows with gold entities.", "", comparison.markdown()]
    return "\n".join(lines) + "\n"
