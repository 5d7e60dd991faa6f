"""The figures of Tellols et al., on 78,272 TIFU posts."""

from implicit_summ.research.style_trials.sets import KNOWN, OTHERS

# Table 1, by the authors' number of posts.
VARIATION = {
    "3-4": {"words": 0.315, "position": 0.586, "abstractedness": 0.486},
    "5-9": {"words": 0.387, "position": 0.606, "abstractedness": 0.561},
    "10-19": {"words": 0.385, "position": 0.718, "abstractedness": 0.603},
    "20-29": {"words": 0.340, "position": 0.567, "abstractedness": 0.466},
}
# Table 2: ROUGE-1, ROUGE-2 and ROUGE-L.
ROUGE = {
    (KNOWN, "plain"): (0.186, 0.065, 0.180),
    (KNOWN, "author embedding"): (0.204, 0.082, 0.199),
    (KNOWN, "oracle style"): (0.239, 0.094, 0.224),
    (OTHERS, "plain"): (0.188, 0.065, 0.182),
    (OTHERS, "author embedding"): (0.182, 0.064, 0.176),
    (OTHERS, "oracle style"): (0.233, 0.091, 0.220),
}
# Table 3 and section 5.3: the errors in the three properties, and the distinct words.
STYLE = {
    (KNOWN, "plain"): (2.853, 0.240, 0.324, 500),
    (KNOWN, "author embedding"): (3.000, 0.236, 0.341, 551),
}
