"""Mail that a program sent: newsletters, notifications, bounces and automatic replies."""

import re

from implicit_summ.sources.mail.people import Header, Person
from implicit_summ.text import subjects

_ROBOT = re.compile(
    r"(?:.*[._+-])?(?:no[._-]?reply|do[._-]?not[._-]?reply|mailer-daemon|postmaster)\b"
)
# A discussion list or a forge may pass on people's words under such a name, too.
_BULK_SENDER = re.compile(
    r"(?:.*[._+-])?(?:newsletters?|notifications?|alerts?|announcements?|bot|jenkins|cron)$"
)
_PROGRAMS_HEADERS = (
    *("x-autoreply", "x-autorespond", "x-cron-env", "x-failed-recipients", "x-jenkins-job"),
    *("x-campaign", "x-campaignid", "x-campaign-id", "x-mc-user", "x-csa-complaints"),
    *("x-sfmc-stack", "x-marketoid", "x-rpcampaign", "x-mailjet-campaign"),
)
_BULK_MAILER = re.compile(
    r"mailchimp|constant contact|sendinblue|brevo|mailerlite|phplist|listmonk"
)
# Old mail has none of those headers, but a newsletter still ends by saying how to leave it.
_HOW_TO_LEAVE = re.compile(
    r"(?:^|[.!?*|]\s|(?:like|wish|want|prefer) )\s{0,9}to (?:unsubscribe|be removed from)"
    r"[^!?]{0,150}?\b(?:click|https?:|reply|send|visit|go to|link)"
    r"|click here to unsubscribe"
    r"|you (?:are receiving|(?:have )?received) this [\w -]{1,20} because",
    re.MULTILINE,
)
_SHORTEST_NEWSLETTER, _FOOTER = 600, 1500


def is_automatic(header: Header, sender: Person) -> bool:
    user, precedence = (sender.author or "").partition("@")[0], header("precedence").lower()
    if (
        header("auto-submitted").lower() not in ("", "no")
        or any(map(header, _PROGRAMS_HEADERS))
        or header("content-type").lower().startswith("multipart/report")
        or precedence in ("junk", "auto_reply")
        or _ROBOT.match(user)
        or (sender.name or "").endswith("[bot]")
        or _BULK_MAILER.search(header("x-mailer").lower())
        or subjects.is_automatic(header("subject"))
    ):
        return True
    return not _is_discussion(header) and bool(
        precedence == "bulk"
        or (not header("in-reply-to") and (header("list-unsubscribe") or _BULK_SENDER.match(user)))
    )


def reads_as_newsletter(header: Header, body: str) -> bool:
    """For a mail that quotes nothing. A list's footer says the same under people's mail."""
    footer = body[-_FOOTER:].lower()
    if len(body) < _SHORTEST_NEWSLETTER or not any(
        word in footer for word in ("unsubscribe", "removed", "because")
    ):
        return False
    subject = header("subject").strip()
    passed_on = subjects.without_marks(subject) != subject or header("in-reply-to")
    listed = subjects.without_list_tags(subject) != subject or _is_discussion(header)
    return not (passed_on or listed) and bool(_HOW_TO_LEAVE.search(footer))


def _is_discussion(header: Header) -> bool:
    """Such a list marks people's mail as bulk too, but it says where to post."""
    post = header("list-post")
    return "@" in post or (not post and bool(header("mailing-list") or header("x-beenthere")))
