"""The blocks of links, numbers and passcodes that Teams, Zoom, Meet and Webex put in a mail."""

import re

from implicit_summ.text.history.headings import is_rule

_SERVICES = (
    "Teams",
    "teams.",
    "Zoom",
    "zoom.",
    "Google Meet",
    "meet.goo",
    "ebex",
    "ebEx",
    "Meeting ID",
)
_LINK = (
    r"https?://(?:[\w-]{1,60}\.){0,2}(?:teams\.(?:microsoft|live)\.(?:com|us)/(?:l/meetup|meet)"
    r"|zoom(?:gov)?\.(?:us|com)/(?:j|w|my|u|skype)/|meet\.google\.com/|tel\.meet/|webex\.com/)"
)
_CODE = re.compile(
    r"(?:(?:meeting|webinar|conference|phone conference|video conference|video) "
    r"(?:id|number|password|passcode)|passcode|password|pin|access code|besprechungs-id|meeting-id"
    r"|telefonkonferenz-id|kenncode|kennung|passwort|id de (?:la )?r[ée]uni[oó]n|code secret"
    r"|código de acceso|id riunione|id da reunião|senha|vergadering-id|wachtwoordcode|会議 ?id"
    r"|ミーティング ?id|パスコード|会议 ?id|会议号|密码)(?: \(access code\))? ?[:：]"
    r" ?(?:[\d #-]{4,30}|\S{1,40})(?: ?\(.{0,80}\))?",
    re.IGNORECASE,
)
_INVITATION = re.compile(
    r"(?:r[ée]uni\w+ (?:de |di |do )?)?microsoft teams"
    r"(?:[- ](?:meeting|besprechung|vergadering|会議)"
    r"| need help\?| benötigen sie hilfe\?| besoin d'aide \?| ¿necesita ayuda\?)?"
    r"|.{1,80} (?:is inviting you to a scheduled \w+ meeting|lädt sie zu einem geplanten zoom.*)\.?"
    r"|(?:click here to )?join (?:the |a )?(?:(?:microsoft teams|zoom|webex) )?(?:meeting|webinar)"
    r"(?: now)?|join with google meet|mit google meet teilnehmen|zoom-meeting beitreten"
    r"|(?:unirse a|entrar|participer à) (?:la )?r[ée]uni[oó]n (?:de )?zoom"
    r"|-* ?do not delete or change any of the following text\.? ?-*"
    r"|when it.s time, join (?:your|the) \w+ meeting here\.|this event has a video call\."
    rf"|(?:[\w ]{{1,30}}: ?)?{_LINK}\S*",
    re.IGNORECASE,
)
_HELP = re.compile(
    r"join (?:by|on|from|with|using|instructions)\b.{0,70}|(?:or )?(?:call in|dial)\b[^.!?]{0,60}"
    r"|one tap mobile|tap to join\b.*|more (?:ways to join|phone numbers|joining options)\b.*"
    r"|find (?:a|your) local number\b.*|(?:download teams|learn more|need help\?|for organizers"
    r"|meeting options|reset (?:dial-in )?pin|global call-in numbers|tenant key|alternate vtc"
    r"|you can also dial \d|schnelleinwahl|einwahl nach|ortseinwahl|if you are (?:a|the) host)"
    r".{0,120}|please do not edit this section.*"
    r"|(?:[•*-] ?)?(?:\(\w{2,20}\) ?)?\+?\d[\d ().,#*-]{7}[^?!]{0,60}(?<!\.)|\S+@\S+|https?://\S+",
    re.IGNORECASE,
)
_TARGETS = re.compile(r" ?<[^<>\s]++>|[\u200e\u200f\u202a-\u202e]")
_MEETING_LINK = re.compile(_LINK)
# Teams and Google Calendar draw these above and below their block, in every language.
_FRAME = re.compile(r"_{70,}|-::~[:~-]{20,}|~~//~~")
_LONGEST_BLOCK, _LONGEST_LINE = 80, 250


def may_hold_meeting(text: str) -> bool:
    invites = "://" in text or "ID" in text or "Join" in text
    return invites and any(service in text for service in _SERVICES)


def without_meetings(text: str) -> str:
    """A sentence that holds a link to a meeting is the writer's, and stays."""
    raw = text.split("\n")
    texts = [_TARGETS.sub("", line).strip(" \t\xa0*")[:_LONGEST_LINE] for line in raw]
    kept: list[str] = []
    line = 0
    while line < len(raw):
        end = _framed_end(raw, texts, line) or _listed_end(texts, line)
        kept.append("" if end else raw[line])
        line = end or line + 1
    return "\n".join(kept)


def _framed_end(raw: list[str], texts: list[str], start: int) -> int | None:
    if not _FRAME.fullmatch(texts[start]):
        return None
    below = range(start + 1, min(len(texts), start + _LONGEST_BLOCK))
    end = next((line for line in below if _FRAME.fullmatch(texts[line])), None)
    if end is None:
        return None
    inside = [line for line in range(start + 1, end) if texts[line]]
    invites = any(
        _INVITATION.fullmatch(texts[line]) or _MEETING_LINK.search(raw[line]) for line in inside[:3]
    )
    return end + 1 if invites and texts[inside[0]][-1] not in ",:" else None


def _listed_end(texts: list[str], start: int) -> int | None:
    """The end of a run of a service's lines. Two of them must invite or give a code."""
    if not (_INVITATION.fullmatch(texts[start]) or _CODE.fullmatch(texts[start])):
        return None
    telling, end = 1, start + 1
    for line in range(start + 1, min(len(texts), start + _LONGEST_BLOCK)):
        text = texts[line]
        if _INVITATION.fullmatch(text) or _CODE.fullmatch(text):
            telling += 1
        elif not text or is_rule(text):
            continue
        elif not (_HELP.fullmatch(text) or (telling == 1 and text.startswith(("Topic:", "Time:")))):
            break
        end = line + 1
    return end if telling > 1 else None
