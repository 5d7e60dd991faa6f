"""Beam search that drops each source from the batch as soon as its title is done.

It gives the titles of transformers' search with `early_stopping`, which keeps computing every
source until the batch's longest title ends. One beam is greedy search.
"""

from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers.modeling_outputs import BaseModelOutput

_NEVER = -1e9


def beam_search(
    model: Any, input_ids: Tensor, logits_processor: Any, generation_config: Any, **inputs: Any
) -> Tensor:
    """For `generate(custom_generate=...)`, which encodes the sources and repeats each per beam.

    Each source gets `num_return_sequences` rows, its best title first.
    """
    beams, device = generation_config.num_beams, input_ids.device
    ends = torch.tensor(generation_config.eos_token_id, device=device)
    encoded, mask = inputs["encoder_outputs"][0], inputs["attention_mask"]
    titles, cache, start = input_ids, None, input_ids.shape[1]
    finished: list[list[tuple[float, Tensor]]] = [[] for _ in range(len(titles) // beams)]
    active = list(range(len(finished)))
    # A source's beams are all the same at first, so only one of them may grow.
    scores = torch.full((len(active), beams), _NEVER, device=device)
    scores[:, 0] = 0
    while active:
        output = model(
            encoder_outputs=(encoded,),
            attention_mask=mask,
            decoder_input_ids=titles if cache is None else titles[:, -1:],
            cache=cache,
            use_cache=True,
        )
        cache = output.cache
        following = logits_processor(titles, output.logits[:, -1].float().log_softmax(-1))
        totals = (following + scores.reshape(-1, 1)).view(len(active), -1)
        # Enough candidates that a full set goes on even if every beam's best is an end.
        scores, best = totals.topk((1 + ends.numel()) * beams)
        rows = (
            best // following.shape[1] + beams * torch.arange(len(active), device=device)[:, None]
        )
        grown = torch.cat([titles[rows], (best % following.shape[1])[..., None]], dim=2)
        ended = torch.isin(grown[..., -1], ends) | (grown.shape[2] >= generation_config.max_length)
        weight = (grown.shape[2] - start) ** generation_config.length_penalty
        for place, rank in ended[:, :beams].nonzero().tolist():
            finished[active[place]].append(
                (scores[place, rank].item() / weight, grown[place, rank])
            )
        going = [place for place, source in enumerate(active) if len(finished[source]) < beams]
        scores, ranks = scores.masked_fill(ended, _NEVER)[going].topk(beams)
        places = torch.tensor(going, dtype=torch.long, device=device)[:, None]
        titles, rows = grown[places, ranks].flatten(0, 1), rows[places, ranks].flatten()
        cache.self_attention_cache.reorder_cache(rows)
        # A source's beams share its keys and values, so these move only when a source leaves.
        if len(going) < len(active):
            cache.cross_attention_cache.reorder_cache(rows)
            encoded, mask = encoded[rows], mask[rows]
        active = [active[place] for place in going]
    ranked = (sorted(found, key=lambda scored: -scored[0]) for found in finished)
    wanted = generation_config.num_return_sequences or 1
    winners = [title for ranking in ranked for _, title in ranking[:wanted]]
    return pad_sequence(winners, batch_first=True, padding_value=generation_config.pad_token_id)


def by_opening(model: Any, inputs: Any, count: int, shortest: int) -> Tensor:
    """For each source `count` rows: each of its likeliest first tokens, finished greedily.

    Beams mostly differ in their last words, and these in what they are about.
    """
    config, mask = model.generation_config, inputs["attention_mask"]
    start = [config.decoder_start_token_id, config.forced_bos_token_id]
    begun = torch.tensor(
        [[token for token in start if token is not None]] * len(mask), device=mask.device
    )
    encoded = model.get_encoder()(**inputs)
    logits = model(encoder_outputs=encoded, attention_mask=mask, decoder_input_ids=begun).logits
    logits[:, -1, config.eos_token_id] = _NEVER
    firsts = logits[:, -1].topk(count).indices.reshape(-1, 1)
    titles: Tensor = model.generate(
        encoder_outputs=BaseModelOutput(encoded[0].repeat_interleave(count, 0)),
        attention_mask=mask.repeat_interleave(count, 0),
        decoder_input_ids=torch.cat([begun.repeat_interleave(count, 0), firsts], dim=1),
        min_new_tokens=max(shortest - begun.shape[1], 0),
        max_new_tokens=config.max_new_tokens - begun.shape[1],
        num_beams=1,
        length_penalty=1.0,
        early_stopping=False,
        custom_generate=beam_search,
    )
    return titles
