"""Published figures, copied from Kano 2022, chapter 4. Nothing here was measured by us.

They are means of five seeds, by another scorer, after whole epochs with no common budget.
"""

# The study's names for the thesis's Reddit Title and Enron Subject, in the order of its columns.
CORPORA = ("tifu", "aeslc")
# Corpus, generator, schedule and score.
Row = tuple[str, str, str, str | None]

# Tables 4.2, 4.8 and 4.12: ROUGE-1, ROUGE-2 and ROUGE-L on Reddit, then on Enron.
_ROUGE = """
bart-base    none             -                .254 .124 .222   .301 .153 .255
bart-base    one_pass         appropriateness  .276 .137 .243   .339 .193 .294
bart-base    one_pass         target_length    .268 .123 .235   .329 .186 .286
bart-base    one_pass         source_length    .241 .112 .210   .315 .169 .269
bart-base    one_pass         extraction_rate  .251 .115 .222   .332 .176 .291
bart-base    one_pass         entailment       .243 .114 .210   .330 .181 .283
bart-base    baby_step        appropriateness  .230 .108 .200   .277 .136 .236
bart-base    baby_step        target_length    .244 .117 .214   .300 .156 .257
bart-base    noise_annealing  appropriateness  .271 .132 .239   .315 .167 .270
bart-base    noise_annealing  target_length    .277 .135 .245   .312 .171 .271
bart-base    noise_annealing  source_length    .260 .129 .227   .312 .164 .265
bart-base    noise_annealing  extraction_rate  .269 .134 .236   .312 .160 .265
bart-base    noise_annealing  entailment       .267 .134 .235   .317 .168 .273
bart-base    filtering        appropriateness  .264 .120 .230   .346 .192 .300
bart-base    filtering        target_length    .224 .082 .156   .271 .139 .210
transformer  none             -                .184 .047 .140   .093 .019 .044
transformer  one_pass         appropriateness  .153 .017 .121   .040 .003 .027
transformer  one_pass         target_length    .156 .014 .131   .062 .001 .040
transformer  baby_step        appropriateness  .170 .027 .131   .079 .012 .056
transformer  baby_step        target_length    .167 .023 .125   .091 .018 .065
transformer  noise_annealing  appropriateness  .192 .051 .146   .106 .022 .047
transformer  noise_annealing  target_length    .188 .048 .141   .094 .019 .044
lstm         none             -                .171 .041 .118   .051 .006 .031
lstm         one_pass         appropriateness  .161 .018 .119   .039 .000 .015
lstm         one_pass         target_length    .142 .021 .099   .034 .000 .016
lstm         baby_step        appropriateness  .167 .027 .112   .051 .006 .029
lstm         baby_step        target_length    .147 .030 .108   .051 .006 .030
lstm         noise_annealing  appropriateness  .176 .041 .116   .060 .008 .040
lstm         noise_annealing  target_length    .172 .043 .118   .057 .008 .036
"""
# Table 4.11: the mean and the deviation of the best stage of ten, on Reddit, then on Enron.
_PEAKS = """
bart-base    one_pass         appropriateness  5.6 3.6   6.6 3.0
bart-base    one_pass         target_length    2.9 1.3   3.1 2.3
bart-base    baby_step        appropriateness  6.8 2.9   7.1 2.6
bart-base    baby_step        target_length    6.5 2.9   6.5 2.4
bart-base    noise_annealing  appropriateness  7.4 2.4   7.2 2.4
bart-base    noise_annealing  target_length    4.5 1.4   3.5 0.9
"""


def _rows(table: str) -> dict[Row, tuple[float, ...]]:
    rows = {}
    for generator, schedule, score, *figures in map(str.split, table.strip().splitlines()):
        half = len(figures) // 2
        for corpus, half_of_row in zip(CORPORA, (figures[:half], figures[half:]), strict=True):
            row = (corpus, generator, schedule, None if score == "-" else score)
            rows[row] = tuple(map(float, half_of_row))
    return rows


ROUGE, PEAKS = _rows(_ROUGE), _rows(_PEAKS)
