"""What programs add to a message. The samples are model-written, after the makers' own forms."""

from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from implicit_summ.text.quotes import Parts, own_words, split_body

TEXT = "Let us go over the budget."
RULE = "_" * 80
TEAMS = f"""{RULE}
Microsoft Teams meeting
Join on your computer, mobile app or room device
Click here to join the meeting<https://teams.microsoft.com/l/meetup-join/19%3a>
Meeting ID: 123 456 789 012
Passcode: aB3dEf
Learn More<https://aka.ms/JoinTeamsMeeting> | Meeting options<https://teams.microsoft.com/o/>
{RULE}"""
POLISH_TEAMS = f"""{RULE}
Spotkanie w aplikacji Microsoft Teams
Dołącz teraz<https://teams.microsoft.com/l/meetup-join/19%3a>
Kod dostępu: aB3dEf
{RULE}"""
ZOOM = """Ann Lee is inviting you to a scheduled Zoom meeting.

Topic: Budget
Time: Mar 4, 2024 09:00 AM London

Join Zoom Meeting
https://us02web.zoom.us/j/81234567890?pwd=abc

Meeting ID: 812 3456 7890
Passcode: 123456

---

One tap mobile
+15550100123,,81234567890#,,,,*123456# US (Chicago)

Dial by your location
• +1 555 010 0123 US (Chicago)
Find your local number: https://us02web.zoom.us/u/abc"""
MEET = """Join with Google Meet
https://meet.google.com/abc-defg-hij

Join by phone
(US) +1 555-010-0123
PIN: 123 456 789#

More phone numbers
https://tel.meet/abc-defg-hij?pin=1"""
WEBEX = """-- Do not delete or change any of the following text. --

When it's time, join your Webex meeting here.

Join meeting<https://acme.webex.com/acme/j.php?MTID=m1>

Meeting number (access code): 2634 123 4567
Meeting password: aB3dEf (223333 from phones)

Join by phone
+1-555-010-0123 US Toll
Need help? Go to https://help.webex.com"""
SCRUBBED = """------------ próxima parte ------------
Se ha borrado un adjunto en formato HTML...
URL: <https://lists.example.org/pipermail/l/attachments/20240304/0a1b/attachment.html>"""
ARMOUR = "-----BEGIN PGP {0}-----\nVersion: 2\n\niQEzBAEB+/a\n=abcd\n-----END PGP {0}-----"


@pytest.mark.parametrize("block", [TEAMS, POLISH_TEAMS, ZOOM, MEET, WEBEX, SCRUBBED])
def test_a_programs_block_goes_from_amid_the_text(block):
    assert own_words(f"{TEXT}\n\n{block}\n\nBring the figures.") == f"{TEXT}\n\nBring the figures."
    assert split_body(block).uncut == ""


@pytest.mark.parametrize(
    "banner",
    [
        "CAUTION: This email originated from outside of the organization. Do not click links or\n"
        "open attachments unless you recognize the sender and know the content is safe.",
        "[EXTERNAL EMAIL] Do not click links or attachments unless you know the sender.",
        "This message came from an external source. Please use caution with links.",
        "ACHTUNG: Diese E-Mail stammt von einem externen Absender. Klicken Sie nicht auf Links.",
        "You don't often get email from a@example.com. Learn why this is important"
        "<https://aka.ms/LearnAboutSenderIdentification>",
        "ZjQcmQRYFpfptBannerStart\nThis Message Is From an External Sender\nZjQcmQRYFpfptBannerEnd",
    ],
)
def test_a_warning_against_outside_senders_goes_from_either_end(banner):
    assert own_words(f"{banner}\n\n{TEXT}") == TEXT == own_words(f"{TEXT}\n\n{banner}")


@pytest.mark.parametrize(
    "text",
    [
        "Join us at https://zoom.us/j/81234567890 at ten, as Teams is down.",
        "Zoom asks for this and refuses it.\nMeeting ID: 812 3456 7890\nWhy?",
        "External email is not arriving since Monday.",
        "This email came from outside the company. Is it safe to open?",
        "Internal mail gets this:\n\nCAUTION: This email originated from outside of the firm.",
        "Please reply above this line next time, or we cannot read it.",
        f"It prints\n```\n[cid:a] a@b.org<mailto:a@b.org>\n{ARMOUR.format('SIGNATURE')}\n```",
        "See <https://example.com/a> and x[[1]].",
        "It is paid.\n\nThanks,\nBob\nthe rest follows on Monday",
        "It is paid.\n\nThanks,\nBob\n4411",
    ],
)
def test_what_the_writer_says_of_such_things_stays(text):
    assert split_body(text) == Parts(text)


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("ann@example.com<mailto:ann@example.com>", "ann@example.com"),
        ("Ann<mailto:ann@example.com>", "Ann <ann@example.com>"),
        ("www.example.com <http://www.example.com/>", "www.example.com"),
        ("this[cid:image001.png@01DA6E1B]", "this "),
        (
            "https://urldefense.proofpoint.com/v2/url?u=https-3A__example.com_a-2Db&d=Dw&e=",
            "https://example.com/a-b",
        ),
        (
            "https://urldefense.com/v3/__https://example.com/?q=a*b**Ac__;KysjIw!!AB!cd$",
            "https://example.com/?q=a+b+#c",
        ),
    ],
)
def test_links_are_as_their_writer_gave_them(written, plain):
    assert own_words(f"See {written} today.") == f"See {plain} today."


def test_a_header_that_an_archive_left_in_the_text_goes():
    assert own_words(f"cc:list@example.org\n\n{TEXT}") == TEXT


@settings(derandomize=True)
@given(st.text("ab/?&=%#é-_", max_size=12), st.integers(1, 3))
def test_a_link_comes_out_of_any_number_of_wrappers(path, wrappers):
    link = wrapped = f"https://example.com/{path}z"
    for _ in range(wrappers):
        wrapped = f"https://eur01.safelinks.protection.outlook.com/?url={quote(wrapped, '')}&data=5"
    assert own_words(f"Read the plan<{wrapped}>.") == f"Read the plan <{link}>."


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_signed_mail_reads_as_it_was_typed(newline):
    signed = f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{TEXT}\n- - tent\n- -- \nBob\n"
    body = signed + ARMOUR.format("SIGNATURE")
    assert own_words(body.replace("\n", newline)) == f"{TEXT}\n- tent"


@pytest.mark.parametrize(
    ("body", "cause"), [(ARMOUR.format("MESSAGE"), "encrypted"), (SCRUBBED, "archive")]
)
def test_a_body_that_only_stands_for_a_text_says_why(body, cause):
    parts = split_body(body)
    assert (parts.own, parts.uncut) == ("", "") and cause in parts.why_no_text


@pytest.mark.parametrize(
    "line",
    [
        "-- reply above this line --",
        "##- Please type your reply above this line -##",
        "Reply above this line.",
        "##- Bitte geben Sie Ihre Antwort über dieser Zeile ein. -##",
    ],
)
def test_a_helpdesks_line_ends_a_reply_and_opens_its_own_mail(line):
    assert own_words(f"{TEXT}\n\n{line}\n\nWe have reset it.") == TEXT
    assert own_words(f"{line}\n\nWe have reset it.") == "We have reset it."


@pytest.mark.parametrize(
    ("kept", "cut"),
    [
        ("", "\n\n> Thanks\n\n--\nBees are my hobby"),
        ("", "\n\n\t[[alternative HTML version deleted]]"),
        ("", "\n\n______\nBob Ray\nLead Engineer\nwww.example.com <https://example.com/r?u=1>"),
        ("", "\n________\nBob Ray / Acme Research"),
        ("", "\n\nBob Ray\nAcme Software\nbray example.com"),
        ("\n\nUn saludo,\nMarta Gil", "\nObservatorio del Empleo\nhttp://www.example.com"),
        ("\n\nCheers,\nBob", "\n--\nA day with no boat is a day lost."),
    ],
)
@pytest.mark.parametrize("mail", [True, False])
def test_signatures_with_bare_dashes_or_links_go(kept, cut, mail):
    assert split_body(TEXT + kept + cut, mail=mail, author_name="Ray, Bob").own == TEXT + kept


def test_a_quoted_invitation_loses_its_passcode_too():
    quote = "\n".join(f"> {line}" for line in f"Let us go over the budget.\n\n{ZOOM}".split("\n"))
    parts = split_body(f"I will be there.\n\nOn 4 March 2024, Ann Lee wrote:\n{quote}")
    assert parts.quoted.startswith("Let us go over the budget.")
    assert "Passcode" not in repr(parts)
