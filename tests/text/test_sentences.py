import pytest
from hypothesis import given
from hypothesis import strategies as st

from implicit_summ.text.sentences import MAX_WORDS, length_of, sentence_spans, split_sentences

WRAPPED = (
    "The auditors arrive on Monday and will need the small room and all of the\n"
    "Leeds files for two days."
)


@pytest.mark.parametrize(
    "sentences",
    [
        ["THE LIFT IS BROKEN.", "USE THE STAIRS.", "WE ARE SORRY!", "IS THAT CLEAR?"],
        ["Use a key, e.g. the spare, and tell Dr. Lee."],
        ["J. R. Smith left the U.S. office on Jan. 5 at 3 p.m. with $4.50.", "He is back."],
        ["i tried it twice.", "it broke both times."],
        ['She said "Stop."', "We stopped."],
        ['"Why?" she asked.'],
        ["See www.Example.com or Notes.Final.doc, and ask ann.Lee@example.com."],
        ["Well... maybe not...", "Then again, yes."],
        ["Bring pens, paper etc. and a lunch."],
        ["It takes 20 ms.", "Ask the sales rep.", "Room 4 is 300 sq ft.", "Book it."],
        ["We go with option B.", "The other is dear.", "I use R.", "It is fast."],
        ["CALL ME AT 5 P.M.", "I AM IN THE U.S.", "THANKS."],
        ["Meet at 3 p.m. Friday or 10 a.m. CST on Mon. Jan. 5.", "Tel. 555-1234 is mine."],
        ["Acme Corp. (NYSE: AC) sent Ms. Lee 5 lbs. and report.Rmd too."],
        ["Steps: 1. Open the app.", "2. Click save.", "3. Quit."],
        ["Seit dem 3. März zeigt er z. B. den Fehler bzw. bricht nach ca. 2 Seiten ab.", "Hilfe!"],
        ["Wir sind vom 3. bis 5. Mai im 2. Stock, d. h. Raum 4.", "Es kommt am 3. 4. 2024."],
        ["Er sagte „Halt.“", "Wir kommen am 5.", "Bitte warten Sie."],
        ["La Sra. García lo ve, p. ej. en la pág. 4 de EE. UU. y otros.", "¿Lo sabe Ud.?"],
        ["Mme. Roux et M. Petit, p. ex. au bureau, disent « Non. »", "Nous partons."],
        ["Il Sig. Rossi e la Dott.ssa Neri, ad es. domani.", "Grazie."],
        ["Dhr. Smit komt bijv. op 3 mei, d.w.z. morgen.", "Mamy np. 5 tys. zł przy ul. Długiej."],
        ["Vi ses den 3. maj, dvs. på fredag.", "Это, т. е. отчёт, на стр. 5."],
        ["Lee et al. [2011] and Ray et al. (2012) agree with Orr et al.", "We do not."],
        [
            "We need 20.",
            "Stock is low.",
            "I use np.",
            "I am 30.",
            "Nobody asked.",
            "See example.ca.",
            "Click the tab.",
            "Then sign.",
        ],
    ],
)
def test_sentences_joined_by_spaces_are_found_again(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("We shipped.They signed.", ["We shipped.", "They signed."]),
        ("WE SHIPPED.THEY SIGNED.", ["WE SHIPPED.", "THEY SIGNED."]),
        ("I sent the PDF.Please sign.", ["I sent the PDF.", "Please sign."]),
        ("Ask Mr.\nLee if it is\nFriday.", ["Ask Mr. Lee if it is Friday."]),
        ("開始時間を\n変更します．明日は雨です．", ["開始時間を 変更します．", "明日は雨です．"]),
        (
            "会議の時間について、" * 11 + "連絡します。",
            ["会議の時間について、" * 11 + "連絡します。"],
        ),
        ("It works!Can you check?", ["It works!", "Can you check?"]),
        ("明日はA社に行きます。資料はPDFです。", ["明日はA社に行きます。", "資料はPDFです。"]),
        ("To do:\n- pack\n- ship\n1. Pay it", ["To do:", "- pack", "- ship", "1. Pay it"]),
        ("Hi Ann,\r\n\r\nit is done", ["Hi Ann,", "it is done"]),
        (WRAPPED, [WRAPPED.replace("\n", " ")]),
        ("-----\n\nDone. 🎉", ["----- Done. 🎉"]),
        ("?!", ["?!"]),
        (" \n\t", []),
    ],
)
def test_lost_spaces_lines_and_other_scripts(text, sentences):
    assert split_sentences(text) == sentences


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        ("word " * 2000, [40] * 50),
        ("語" * 2000, [80] * 25),
        ("word " * 24 + "here, " + "word " * 65, [25, 35, 30]),
    ],
    ids=["words", "characters", "comma"],
)
def test_a_very_long_sentence_is_cut_evenly_or_at_a_comma(text, lengths):
    assert [length_of(piece) for piece in split_sentences(text)] == lengths


@given(st.text("aI Z.!?。\n\r\"'-1語", max_size=300) | st.text(max_size=50))
def test_spans_are_in_order_and_lose_nothing(text):
    spans = sentence_spans(text)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert "".join("".join(text[a:b] for a, b in spans).split()) == "".join(text.split())
    assert all(0 < length_of(text[a:b]) <= 2 * MAX_WORDS for a, b in spans)


def test_a_dotted_name_is_not_a_lost_space():
    assert split_sentences("When Ti.Facebook opens, it hangs.") == [
        "When Ti.Facebook opens, it hangs."
    ]
