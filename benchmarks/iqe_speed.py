"""IQE's training beside the same on PyTorch's own LSTM and a padded Predictor, in one run.

The two start from the same weights and take turns on the same batches, on one thread. The first
half of the steps read whole posts, and the rest have the Extractor on. The output holds figures
only, none of the corpus's text.
"""

import argparse
import json
import time
from dataclasses import replace
from functools import partial
from itertools import chain, count, islice

import numpy as np
import torch

import implicit_summ
from implicit_summ.config.parameters import IqeParameters
from implicit_summ.config.presets import resolve
from implicit_summ.corpus.reply_inputs import reply_inputs
from implicit_summ.corpus.splits import fixed_subset
from implicit_summ.nn.learner import Learner
from implicit_summ.pipelines.ingest.pipeline import make_reply_pairs, read_messages
from implicit_summ.research.ran_on import ran_on
from implicit_summ.summaries.extractive.iqe.network import Network, Text
from implicit_summ.summaries.extractive.iqe.training import ReplyTask, token_pairs, untrained

# The size of a padded batch at which PyTorch's LSTM was fastest on a processor.
PADDED_TOKENS = 3000


class Plain(Network):
    """A copy of a network that computes as version 0.1.0 did."""

    def __init__(self, network: Network, parameters: IqeParameters) -> None:
        super().__init__(network.encoder.embedding.num_embeddings, parameters)
        self.load_state_dict(network.state_dict())
        self.encoder.vectors = partial(self.encoder.padded_vectors, max_tokens=PADDED_TOKENS)
        self.predictor.skips_padding = False

    def forward(
        self,
        posts: list[Text],
        replies: list[Text],
        pairs: list[tuple[int, int]],
        picks: int | None,
    ) -> torch.Tensor:
        (post, post_mask), (reply, reply_mask) = self.encoder(posts), self.encoder(replies)
        if picks is not None:
            post, _ = self.extractor(post, post_mask, picks)
            post_mask = torch.ones(post.shape[:2], dtype=torch.bool)
        left, right = torch.tensor(pairs).T
        return self.predictor(post[left], reply[right], post_mask[left], reply_mask[right])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", nargs="+", help="messages with replies")
    parser.add_argument("--pairs", type=int, default=2000)
    parser.add_argument("--steps", type=int, default=60)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    parameters = resolve({"source.path": arguments.path})
    messages, _ = read_messages(iter(implicit_summ.read(arguments.path)))
    found, _ = make_reply_pairs(messages, [], parameters.pairs, parameters.split)
    rows = fixed_subset(reply_inputs(found, messages, [], False), arguments.pairs)
    pairs = token_pairs(rows, parameters.iqe.max_sentences)

    started = time.process_time()
    ours = untrained(pairs, parameters.iqe, None, parameters.seed, with_vectors=True)
    vector_seconds = time.process_time() - started
    plain = replace(ours, network=Plain(ours.network, parameters.iqe))
    tasks = {"plain": ReplyTask(plain, pairs), "ours": ReplyTask(ours, pairs)}
    learners = {
        name: Learner(task.network, parameters.iqe.learning_rate, 0) for name, task in tasks.items()
    }

    rng = np.random.default_rng(parameters.seed)
    batches = chain.from_iterable(tasks["ours"].batches(rng) for _ in count())
    seconds, losses = dict.fromkeys(tasks, 0.0), {name: [] for name in tasks}
    for step, batch in enumerate(islice(batches, arguments.steps)):
        picks = None if step < arguments.steps // 2 else step % parameters.iqe.max_picks + 1
        for name, task in tasks.items():
            started = time.process_time()
            losses[name].append(learners[name].step(task.loss(*batch, picks), 1, step))
            seconds[name] += time.process_time() - started
    gaps = np.abs(np.subtract(losses["ours"], losses["plain"]))
    result = {
        "ran_on": ran_on(),
        "pairs": len(rows),
        "steps": arguments.steps,
        "word_vector_seconds": round(vector_seconds, 1),
        "seconds_a_step": {name: round(seconds[name] / arguments.steps, 3) for name in tasks},
        "times_as_fast": round(seconds["plain"] / seconds["ours"], 2),
        "largest_loss_difference": {"first_step": gaps[0], "all": gaps.max()},
        "mean_loss": {name: round(float(np.mean(losses[name])), 5) for name in tasks},
    }
    print(json.dumps(result, indent=1))


if __name__ == "__main__":
    main()
