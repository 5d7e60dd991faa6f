import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from implicit_summ.text.quotes import Parts, own_words, split_body

REPLY = "The valves ship on Friday."
ASKED = "When do the valves ship?"
OUTLOOK = "From: Lee, Ann\nSent: Monday, May 7, 2001 9:14 AM\nTo: Ray, Bob\nSubject: Valves\n"
NOTES = "To: Bob Ray/HOU/ACME@ACME\ncc:  \nSubject: Valves\n"
GMAIL = "On Mon, May 7, 2018 at 9:14 AM Ann Lee <ann@example.com> wrote:"
NOTICE = (
    "This e-mail is confidential and may be privileged. If you are not the\n"
    "intended recipient, delete it."
)
CARD = "Bob Ray\nSenior Engineer\nAcme Corp.\nPhone: 713-555-0100\nbob@example.com"


@pytest.mark.parametrize(
    "text",
    [
        "Bring these:\n-tent\n-stove\n\nWe leave at six.",
        "Bring these:\n- tent\n- notes.txt",
        "First the budget.\n\n________________\n\nThen the hiring plan.",
        "First the budget.\n________________\nThe mailing list is down, too.",
        "First the budget.\n--\nUpdate\nThe hiring plan is now ready.",
        "My trip:\nFrom: Warsaw\nTo: Berlin\nDate: 5 May, 10:30\n\nPlease book it.",
        "TO: All staff\nFROM: The board\nSUBJECT: Parking\n\nThe garage closes in May.",
        "I looked it up.\nOn 4 June 1940, the minister wrote:\nWe go on.",
        "Please send it to:\n\n" + CARD,
        "Call either.\n\nNight Shift\nAnn Lee 713-555-0101\nBob Ray 713-555-0102",
        "Here is how.\n\nTo unsubscribe, open https://example.com/settings.",
        "It is odd.\nSent from my phone, the mail bounces.",
        "This message is confidential. We close the plant in May.",
        "It fails:\n\n> x <- mean(y)\nError: no y\n\nWhy?",
        "It fails:\n\n>>> import yaml\nImportError",
        "The log:\n```\n> started\n" + OUTLOOK + "```\nAny idea?",
        "It takes\n>= 5 days.",
        "It fails:\n\n> n\xa0\xa0 <- 10\n\nWhy?",
        "Hi Ann,\n\nIt is done.\n\nThanks,\nBob",
        CARD,
    ],
)
def test_the_writers_text_is_kept_whole(text):
    assert split_body(text) == Parts(text)


@pytest.mark.parametrize(
    ("heading", "author"),
    [
        ("-----Original Message-----\n" + OUTLOOK, "Lee, Ann"),
        ("________________________________\n" + OUTLOOK, "Lee, Ann"),
        ("Subject: Valves\nFrom: ann@example.com\nTo: bob@example.com\n", "ann@example.com"),
        ("Subject: Valves\nDate: Monday\nFrom: Ann Lee\nTo: Bob Ray\n", "Ann Lee"),
        ("*From:* Ann Lee\n*Sent:* 7 May 2018 09:14\n*Subject:* Valves\n", "Ann Lee"),
        ("Von: Ann Lee\nGesendet: 7. Mai 2018 09:14\nAn: Bob\nBetreff: Valves\n", "Ann Lee"),
        ("De : Ann Lee\nEnvoyé : 7 mai 2018 09:14\nÀ : Bob\nObjet : Valves\n", "Ann Lee"),
        ("Od: Ann Lee\nWysłano: 7 maja 2018 09:14\nDo: Bob\nTemat: Valves\n", "Ann Lee"),
        ("Ann Lee\n05/07/2001 09:14 AM\n" + NOTES, "Ann Lee"),
        ("\tAnn Lee\n\tSent by: Cy Orr\n\t05/07/2001 09:14 AM\n\n" + NOTES, "Ann Lee"),
        ("Ann Lee\n05/07/2001 09:14 AM\n\n\n\n\n\n" + NOTES, "Ann Lee"),
        ("From: Ann Lee on 05/07/2001 09:14 AM\n" + NOTES, "Ann Lee"),
        (
            "Ann Lee on 05/07/2001\n09:14:02 AM\nPlease respond to a@example.com\n" + NOTES,
            "Ann Lee",
        ),
        ("Ann Lee 05/07/2001 09:14 AM   To: Bob Ray  cc:   Subject: Valves\n", "Ann Lee"),
    ],
)
def test_a_header_block_is_cut_whole_and_names_the_parent(heading, author):
    assert split_body(f"{REPLY}\n\n{heading}\n{ASKED}") == Parts(
        REPLY, ASKED, ASKED, "Valves", author
    )


@pytest.mark.parametrize(
    "attribution",
    [
        GMAIL,
        "On Mon, May 7, 2018 at 9:14 AM Ann Lee <\nann@example.com> wrote:",
        "On Mon, May 7, 2018 at 9:14 AM Ann Lee <ann@example.com\n> wrote:",
        "> On 7 May 2018, at 09:14, Ann Lee <ann@example.com> wrote:\n>",
        "Ann Lee wrote:",
        "Ann Lee schrieb:",
        "Am 07.05.2018 um 09:14 schrieb Ann Lee:",
        "Ann Lee <ann@example.com> schrieb am Mo., 7.\nMai 2018 um 09:14 Uhr:",
        "Ann Lee napisała:",
        "W dniu 7.05.2018 o 09:14, Ann Lee pisze:",
        "pon., 7 maj 2018 o 09:14 Ann Lee <ann@example.com> napisał(a):",
        "Le 7 mai 2018 à 09:14, Ann Lee a écrit :",
        "El lun., 7 may. 2018 a las 9:14, Ann Lee escribió:",
        "Il giorno 7 mag 2018, alle ore 09:14, Ann Lee ha scritto:",
        "Op 7 mei 2018 om 09:14 schreef Ann Lee:",
        "2018-05-07 9:14 GMT+02:00 Ann Lee <ann@example.com>:",
        ">>>>> Ann Lee\n>>>>>     on Mon, 7 May 2018 09:14:00 +0200 writes:",
    ],
)
def test_an_attribution_is_cut_with_its_quote(attribution):
    parts = split_body(f"{REPLY}\n\n{attribution}\n> {ASKED}")
    assert (parts.own, parts.quoted) == (REPLY, ASKED)
    assert parts.parent_text == ASKED
    assert parts.parent_author.startswith("Ann Lee")


@pytest.mark.parametrize(
    "history",
    [
        f"\n{GMAIL}\n\n{ASKED}",
        f"\n>>> Ann Lee 05/07/01 09:14AM >>>\n{ASKED}",
        f"\n{GMAIL}\n| {ASKED}",
        f" -----Original Message----- From: Ann Sent: Monday Subject: Valves {ASKED}",
        f"\n\n  Ann Lee      To: Bob\n  05/07/01     cc:\n  09:14 AM     Subject: V\n\n{ASKED}",
    ],
)
def test_history_without_the_usual_marks_is_cut(history):
    parts = split_body(REPLY + history)
    assert parts.own == REPLY
    assert ASKED in parts.quoted


@pytest.mark.parametrize(
    "ending",
    [
        "-- \nBob Ray, who likes boats",
        "--\nBob Ray\nhttps://example.com",
        CARD,
        "Sent from my iPhone",
        "Von meinem iPhone gesendet",
        NOTICE,
        f"{CARD}\n\n*****\nConfidentiality Notice\n\n{NOTICE}\n*****",
        "__________\nvalves at example.org mailing list\nhttps://example.org/listinfo/valves",
    ],
)
def test_signatures_and_footers_go(ending):
    assert own_words(f"{REPLY}\n\n{ending}") == REPLY


def test_a_closing_keeps_its_name_and_a_postscript_outlives_the_signature():
    body = f"{REPLY}\n\nThanks,\n{CARD}\n\nP.S. Bring a van."
    assert own_words(body) == f"{REPLY}\n\nThanks,\nBob Ray\n\nP.S. Bring a van."


def test_answers_between_quotes_stay_and_give_no_parent():
    parts = split_body(f"{GMAIL}\n> When?\nFriday.\n> Where?\nAt the dock.")
    answered = ((0, "When?"), (9, "Where?"))
    assert parts == Parts("Friday.\n\nAt the dock.", "When?\n\nWhere?", inline_quotes=answered)


def test_an_answer_is_paired_with_the_least_quoted_lines_above_it():
    body = f"Hi,\n\n\n{GMAIL}\n> Bob wrote:\n>> It is late.\n> How\n> late?\n\n  A day.\n\n> Bye"
    parts = split_body(body)
    assert [(parts.own[start:], quote) for start, quote in parts.inline_quotes] == [
        ("  A day.", "How\nlate?")
    ]


@pytest.mark.parametrize("mark", ["", "> "])
def test_a_forwarded_mail_gives_its_own_words_only(mark):
    mail = f"Begin forwarded message:\n\n{OUTLOOK}\n{ASKED}\n\n{CARD}\n\n{OUTLOOK}\nOlder."
    parts = split_body("FYI\n\n" + "".join(mark + line for line in mail.splitlines(True)))
    assert (parts.own, parts.forwarded) == ("FYI", ASKED)


def test_only_the_subject_tells_outlooks_forward_from_its_reply():
    body = f"FYI\n\n-----Original Message-----\n{OUTLOOK}\n{ASKED}"
    assert split_body(body, subject="FW: Valves").forwarded == ASKED
    assert split_body(body, subject="RE: Valves").forwarded == ""


def test_a_forward_of_a_forward_gives_both_and_a_forward_in_the_history_neither():
    forward = f"---------- Forwarded message ---------\n{OUTLOOK}\n"
    assert (
        split_body(f"{forward}See this.\n\n{forward}{ASKED}").forwarded == f"See this.\n\n{ASKED}"
    )
    assert split_body(f"{REPLY}\n\n{OUTLOOK}\nSee this.\n\n{forward}{ASKED}").forwarded == ""


@pytest.mark.parametrize(
    "text",
    [
        "This fails:\nSELECT 1;\n-- \nThe error is ORA-00923. Please mend it.",
        "The disk is\n> nine tenths full.\nPlease add space.",
        "It says:\n\n> Your licence has run out.\n\nWhy?",
        "The screen shows this.\n\n> Your licence has run out.",
        f"{OUTLOOK}\n{ASKED}",
        f"My mail bounces. Here it is:\n\n{OUTLOOK}\nCan you unblock us?",
        "Run this.\n```\nSELECT 1;\n-- \nBob Ray\n```",
    ],
)
def test_in_a_ticket_dashes_marks_and_headers_are_content(text):
    assert split_body(text, mail=False) == Parts(text.replace("-- ", "--"))


@pytest.mark.parametrize(
    "text",
    [
        f"> {ASKED}\n\n{REPLY}",
        f"{REPLY}\n\n{GMAIL}\n> {ASKED}",
        f"{REPLY}\n\n-- \nI like boats a lot.\n\n{OUTLOOK}\n{ASKED}",
        f"{REPLY}\n\n-- \n{CARD}",
    ],
)
def test_in_a_ticket_a_real_quote_and_a_mails_signature_still_go(text):
    assert split_body(text, mail=False).own == REPLY


def test_a_sentence_above_a_quote_is_no_attribution():
    sentence = "I do not agree with what Ann wrote:"
    assert own_words(f"{sentence}\n> {ASKED}") == sentence


def test_the_end_of_a_rewrapped_quoted_line_is_quoted():
    assert own_words(f"{REPLY}\n\n{GMAIL}\n> {'and so on ' * 7}\nuntil\n> May.") == REPLY


@pytest.mark.parametrize(
    "history",
    [
        f"---------- Forwarded by Bob Ray on 05/07/2001\n09:14 AM ----------\n\n{OUTLOOK}\n{ASKED}",
        f"Begin forwarded message:\n\n{OUTLOOK}\n{ASKED}",
        f"---------- Forwarded message ---------\n{OUTLOOK}\n{ASKED}",
        f"{OUTLOOK}\n\n-----Original Message-----\n{OUTLOOK}\n{ASKED}",
        f"{GMAIL}\n> [...]\n> {ASKED}",
    ],
)
def test_forwards_and_fragments_give_no_parent(history):
    parts = split_body(f"{REPLY}\n\n{history}")
    assert parts == Parts(REPLY, parts.quoted, forwarded=parts.forwarded)
    assert ASKED in parts.quoted


@pytest.mark.parametrize("mark", ["", "> "])
def test_the_parent_is_only_the_own_words_of_the_latest_mail(mark):
    history = f"{OUTLOOK}\n{ASKED}\n\n{CARD}\n\n-----Original Message-----\n{OUTLOOK}\nOlder."
    parts = split_body(f"{REPLY}\n\n" + "".join(mark + line for line in history.splitlines(True)))
    assert parts.parent_text == ASKED
    assert parts.quoted == f"{ASKED}\n\n{CARD}\n\nOlder."


@pytest.mark.parametrize("unit", [">", " ", "-", "a@", "1 ", "On 1 ", "To: a ", "<", "> a\nb\n"])
def test_five_megabytes_of_one_pattern_lose_no_prose(unit):
    filler = unit * ((200_000 if "\n" in unit else 5_000_000) // len(unit))
    assert split_body(f"{REPLY}\n\n{filler}").own.startswith(REPLY)


SENTENCES = st.lists(st.sampled_from(["we", "ship", "from", "wrote", "to", "5"]), min_size=3).map(
    lambda words: f"So {' '.join(words)}."
)
PROSE = st.lists(SENTENCES, min_size=1, max_size=6).map("\n".join)
PIECES = [*OUTLOOK.split("\n"), *CARD.split("\n"), GMAIL, ">", "> a", "-- ", "--", "```", ",", "_"]


@settings(derandomize=True, deadline=None)
@given(PROSE, PROSE, st.sampled_from([OUTLOOK, GMAIL]), st.sampled_from(["\n", "\r\n"]))
def test_any_reply_and_parent_come_apart(reply, parent, heading, newline):
    parts = split_body(f"{reply}\n\n{heading}\n{parent}".replace("\n", newline))
    assert (parts.own, parts.parent_text) == (reply, parent)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=8)).map("\n".join))
def test_own_words_are_words_of_the_body(body):
    own = split_body(body).own
    assert own == own_words(body)
    assert set(own.split()) <= set(body.split())


@pytest.mark.parametrize(
    ("note", "tag", "name"),
    [
        ("My answers are below.", "\n[Bob] ", None),
        ("Hi,", " [Ray, Bob] ", None),
        ("Hi,", "\n[CO]: ", "Cy Orr"),
        ("See inline.", "\nBob: ", "Bob Ray"),
        ("See inline.", "\nBR> ", None),
    ],
)
def test_answers_typed_into_a_quote_are_the_writers(note, tag, name):
    body = f"{note}\n\n{OUTLOOK}\nCan we ship?{tag}No.\nWhy not?{tag}The batch\nis recalled.\n\nAnn"
    parts = split_body(body, author_name=name)
    assert parts.own == f"{note}\n\nNo.\n\nThe batch\nis recalled."
    assert parts.inline_quotes == ((len(note) + 2, "Can we ship?"), (len(note) + 7, "Why not?"))
    assert parts.parent_text.split() == ["Can", "we", "ship?", "Why", "not?", "Ann"]


@pytest.mark.parametrize(
    "quoted",
    [
        "Two jobs.\nBob: book the van.",
        "Can we ship?\n[Ann] I ask again.",
        "We sold 80% [Ray, Bob] of the plant.",
        f"Thanks.\n\n{OUTLOOK}\nCan we ship?\n[Bob] An older answer.",
    ],
)
def test_other_names_in_a_quote_are_no_answers(quoted):
    assert split_body(f"{REPLY}\n\n{OUTLOOK}\n{quoted}", author_name="Bob Ray").own == REPLY


@pytest.mark.parametrize(
    "attribution",
    [
        "\n\n2024年3月4日(月) 9:00 佐藤 <sato@example.org>:",
        "\n\n佐藤 さんは書きました:",
        "\n\n2024년 3월 4일 (월) 오전 9:00, Kim <kim@example.org>님이 작성:",
        "\n\nAm Mo., 4. März 2024 um 09:00 Uhr schrieb Ann Lee <\nann@example.org>:",
        "\n\n2012/7/17 Ann Lee <ann en example.org>:",
        "\n\nann lee escribió:",
        "\n\n?s 15:41 de 07/11/20, ann lee escreveu:",
        "\n\n22 ??. 2018, 17:47 Ann Lee ann at example.org:",
        "\n\n________ Reply Separator\n________",
        "On Mar 4, 2024 9:00 AM, Ann Lee <ann@example.org> wrote:",
    ],
)
def test_rarer_attributions_are_cut(attribution):
    assert split_body(f"{REPLY}{attribution}\n> {ASKED}", mail=False).own == REPLY


def test_a_long_fence_holds_a_shorter_one_and_what_lies_within():
    text = f"{REPLY}\n\n````\n```\n{GMAIL}\n> {ASKED}\n[cid:a.png]\n```\n````"
    assert own_words(text) == text


@pytest.mark.parametrize("lead", ["Can you ship it to", "Please update my number"])
def test_an_address_that_a_sentence_leads_to_stays(lead):
    assert own_words(f"{lead}\n\n{CARD}") == f"{lead}\n\n{CARD}"
