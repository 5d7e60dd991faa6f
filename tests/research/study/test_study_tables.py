import numpy as np
import pytest
from scipy.stats import ttest_1samp, ttest_ind

from implicit_summ.report.study import escape, study_files, study_report
from implicit_summ.research.study.arms import Gap, paired_gap, seed_gap, seeds_to_settle
from implicit_summ.research.study.cell import Outcome
from implicit_summ.research.study.claims import FAILS, HOLDS, UNTOLD, verdict
from implicit_summ.research.study.tables import study_tables

EXAMPLES = np.linspace(0.1, 0.5, 41)
LABEL = "<b>50% & $x_1$"


def test_the_seeds_that_would_settle_a_claim_are_those_of_students_test():
    # Seeds vary by .01. Student's margin is .0173 with four on each side, and .0146 with five.
    arm = np.add.outer([-0.01, 0.0, 0.01], EXAMPLES)
    assert seeds_to_settle(arm, arm, 0.015) == 5
    # Here the examples alone leave a margin of .037, whatever the seeds.
    assert seeds_to_settle(arm + EXAMPLES, arm, 0.015) is None


def test_with_no_noise_over_examples_the_interval_is_students():
    first, second = [0.05, 0.02, 0.08], [0.0, 0.01]
    gap = paired_gap(np.add.outer(first, EXAMPLES), np.add.outer(second, EXAMPLES))
    assert (gap.low, gap.high) == pytest.approx(ttest_ind(first, second).confidence_interval())
    # The examples alone would call it significant.
    assert gap.low < 0 < gap.over_examples.low


def test_against_a_method_that_no_seed_changes_the_interval_is_students_for_one_sample():
    gains = [0.05, 0.02, 0.08]
    gap = paired_gap(np.add.outer(gains, EXAMPLES), EXAMPLES)
    assert (gap.low, gap.high) == pytest.approx(ttest_1samp(gains, 0).confidence_interval())


def test_with_one_seed_each_the_interval_is_the_bootstraps():
    noise = np.random.default_rng(0).normal(0.02, 0.1, (1, 400))
    gap = paired_gap(noise, np.zeros((1, 400)))
    assert gap.high - gap.mean == pytest.approx(1.96 * noise.std() / 20, rel=0.1)
    assert not gap.over_seeds


@pytest.mark.parametrize(
    ("gap", "expected", "told"),
    [
        (Gap(0.02, 0.001, 0.04, True), 0.2, HOLDS),
        (Gap(-0.02, -0.04, -0.001, True), None, FAILS),
        (Gap(0.0, -0.01, 0.01, True), 0.038, FAILS),
        (Gap(0.0, -0.02, 0.02, True), 0.038, UNTOLD),
        (Gap(0.0, -0.01, 0.01, True), None, UNTOLD),
        (Gap(0.02, 0.01, 0.03, False), 0.038, UNTOLD),
        (None, 0.038, UNTOLD),
    ],
)
def test_the_rule_for_verdicts(gap, expected, told):
    assert verdict(gap, expected)[0] == told


@pytest.fixture(scope="module")
def tables(cells_of, finished):
    shared = {"corpus": "aeslc", "seed": [1, 2, 3]}
    schedules = ["none", "one_pass", "baby_step", "noise_annealing", "filtering"]
    recipe = {"label": LABEL, "params": {"generator.beams": 7}} | shared
    cells = cells_of(
        {"name": "main", "schedule": schedules} | shared,
        {"name": "length", "score": "target_length"} | shared,
        {"name": "recipe", "against": "main", "schedule": "one_pass"} | recipe,
        {"name": "alone", "schedule": "baby_step"} | recipe,
    )
    gains = {"none": 0, "one_pass": 0.05, "baby_step": 0.04, "noise_annealing": 0}
    outcomes = []
    for cell in cells:
        seed = cell.parameters.seed
        if cell.schedule == "filtering":
            outcomes.append(Outcome(cell, "key", failed=seed == 1, note="Out of memory"))
        else:
            scores = EXAMPLES + gains[cell.schedule] + 0.002 * (seed - 2)
            outcomes.append(
                finished(cell, scores, 1 if cell.score == "target_length" else 6 - seed)
            )
    return study_tables(outcomes)


def test_a_row_has_its_mean_deviation_difference_and_the_thesiss_figures(tables):
    table = tables["table_4_2"].query("generator == 'bart-base' and score == 'appropriateness'")
    row = table.set_index("schedule").loc["one_pass"]
    assert (row.rouge1, row.rouge1_sd, row.rouge1_gap) == pytest.approx((0.35, 0.002, 0.05))
    # Student's t for 4 degrees of freedom is 2.776.
    assert row.rouge1_high - row.rouge1_gap == pytest.approx(2.776 * 0.002 * (2 / 3) ** 0.5, 1e-3)
    assert (row.against, row.rouge1_wins) == ("aeslc/bart-base/none/K5", 1000)
    assert (row.rouge1_thesis, row.rouge2_thesis, row.rougeL_thesis) == (0.339, 0.193, 0.294)
    peak = tables["table_4_11"].iloc[0]
    assert (peak.peak, peak.peak_sd, peak.peak_thesis, peak.peak_sd_thesis) == (4, 1, 6.6, 3.0)


def test_each_table_has_the_thesiss_rows_and_marks_those_not_run(tables):
    sizes = [len(tables[f"table_4_{number}"]) for number in (2, 8, 11, 12)]
    assert sizes == [21, 9, 6, 4]
    assert list(tables["table_4_12"].status) == ["done", "done", "failed", "not in the grid"]
    assert list(tables["table_4_12"].rouge1_thesis) == [0.301, 0.339, 0.346, 0.271]


def test_a_recipe_is_compared_only_with_the_control_that_it_names(tables):
    named, alone = tables["other"].itertuples()
    assert (named.against, named.rouge1_gap) == ("aeslc/bart-base/none/K5", pytest.approx(0.05))
    assert np.isnan(alone.rouge1_gap)


def test_the_claims_get_their_verdicts(tables):
    claims = tables["claims"].set_index("claim")
    assert claims.verdict["One-Pass helps a pretrained model"] == HOLDS
    assert claims.gap_thesis["One-Pass helps a pretrained model"] == pytest.approx(0.038)
    assert claims.verdict["Baby step hurts a pretrained model"] == FAILS
    assert claims.reason["Noise-Annealing helps a pretrained model"].startswith("under half")
    assert claims.reason["Filtering beats One-Pass on Enron"] == "not run"
    assert claims.reason["One-Pass hurts a model from scratch"] == "not in the grid"
    later = claims[claims.measure == "stage"].iloc[0]
    assert (later.gap, later.verdict) == (3, HOLDS)


def test_the_page_and_the_files_show_the_figures_and_escape_the_label(tables):
    page = study_report(tables, {"name": "mail", "study": {"grid": None}})
    assert "+.050 [+.045, +.055]" in page
    assert "&lt;b&gt;50% &amp; $x_1$" in page
    assert "Out of memory" in page
    files = study_files(tables)
    assert r".350 $\pm$ .002" in files["table_4_2.tex"]
    assert r"$<$b$>$50\% \& \$x\_1\$" in files["other.tex"]
    assert LABEL in files["other.csv"]


def test_latex_is_ascii():
    assert escape("[é]\n件 \\~") == r"{[}e] (U+4EF6) \textbackslash{}\textasciitilde{}"


def test_stages_that_agree_in_every_seed_prove_nothing():
    assert verdict(seed_gap([5, 5, 5], [4]))[0] == UNTOLD


@pytest.mark.parametrize(("examples", "told"), [(9, UNTOLD), (10, HOLDS)])
def test_a_lead_on_a_handful_of_examples_proves_nothing(examples, told):
    behind = np.add.outer([-0.01, 0.0, 0.01], EXAMPLES[:examples])
    assert verdict(paired_gap(behind + 0.2, behind))[0] == told
