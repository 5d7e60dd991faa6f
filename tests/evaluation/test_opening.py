from implicit_summ.evaluation.opening import best_length, opening
from implicit_summ.evaluation.rouge import Rouge


def test_the_opening_passes_over_code_and_counts_unspaced_characters():
    assert opening("```\nrun(1);\n```\nThe lift is\nout of order.", 4) == "The lift is out"
    assert opening("电梯坏了请走楼梯", 4) == "电梯坏了"
    assert opening("Short.", 4) == "Short."


def test_the_best_length_is_the_one_nearest_to_the_titles():
    assert best_length(["a b c d e f g h"], ["b c d e"], Rouge()) == 5
