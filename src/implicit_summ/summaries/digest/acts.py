"""What a sentence does in a conversation: ask, suggest, promise, complain, or only tell."""

import re
from enum import Enum, auto

from implicit_summ.summaries.digest.deadlines import deadline_in
from implicit_summ.summaries.digest.questions import is_question
from implicit_summ.summaries.digest.requests import request_model


class Act(Enum):
    # Needs a response.
    ASK = auto()
    # A proposal, or an order with no "please". In a reply it is mostly advice.
    SUGGEST = auto()
    # Worded as a request, but nobody owes anything: "Please see the attached".
    COURTESY = auto()
    # "I will look into it."
    PROMISE = auto()
    # "It works now", "never mind".
    CONFIRM = auto()
    # "It still fails."
    COMPLAIN = auto()
    # Said beside the matter: "Same here", "Looping in Cy", "I am out of the office".
    ASIDE = auto()
    TELL = auto()


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})")


_NO_QUESTION = any_of(
    r"how(?:'s| is| are| have)(?: it| you| things| everything| life)(?: going| doing| been)?\W*$",
    r"(?:what'?s|what is) up\b(?! with)",
    r"who knows\W*$|guess what|what would (?:i|we) do without|what does (?:this|that) mean for",
    r"(?:isn't|wasn't) (?:that|it|this) (?:great|nice|funny|amazing|wonderful|cool|something)",
    r"(?:is there )?anything else (?:i|we) can (?:help|do|assist)",
    r"any (?:other |further )?questions\W*$",
)
_POLITE_ELSEWHERE = re.compile(
    r"\b(?:bitte|por favor|s'il (?:vous|te) pla[iî]t|merci de|veuillez|per favore|graag"
    r"|alstublieft|proszę|пожалуйста)\b|ください|下さい|请(?!求)|^請(?!求)|請[問您]"
)
_COURTESY_ELSEWHERE = re.compile(
    r"beachten|bei (?:\w+ )?(?:rück)?fragen|zögern|finden sie|cualquier duda|no dudes?"
    r"|tenga en cuenta|hésite|trouver ci-joint|noter que|ご了承|お気軽"
)
_COURTESY = any_of(
    r"(?:please|kindly|pls) (?:find|note|see|be (?:advised|aware|informed)|accept|excuse|ignore"
    r"|disregard|refer|understand|know|keep in mind|bear with|allow|visit|click|forgive)",
    r"feel free|(?:do not|don't) hesitate|please (?:do not|don't)",
    r"(?:if|should|in case|whenever|when) (?:you|they|he|she|there|anyone|anything)\b.{0,40}"
    r"\b(?:questions?|concerns?|problems?|issues?|trouble|anything|help|assistance|further"
    r"|queries|else|interested)",
    r"know if you (?:hear|need|run into)|please hold off",
    r"with (?:any )?(?:further |other )?(?:questions|concerns)",
    r"if (?:this|that|it|the \w+) (?:still|helps|persists|continues|does ?n[o']t|needs to be re)",
    r"if (?:i|we) can (?:help|be of|assist|do anything)|if need(?:ed| be)|if necessary",
    r"keep (?:me|us) (?:posted|updated|informed|in the loop)|let (?:me|us) know how",
    r"click (?:here|on|the|below)|unsubscribe|opt out|for more (?:information|details)",
    r"address book|(?:wish|want|prefer|like) (?:not |to )?(?:to |no longer )?receive|your inbox",
)
# "Please review and call me with any questions" asks for the review.
_TASK = any_of(r"please (?:review|sign|approve|confirm|prepare|complete|initial|execute|return)\b")
_ADVICE = re.compile(
    r"\b(?:please|kindly|pls),? (?:try|use|restart|reboot|update|upgrade|install|reinstall|clear"
    r"|follow|read|check out|make sure|ensure|have a look|take a look|log|go to|open|reopen|file"
    r"|create|consider|contact|reach out)\b"
)
_ASKING = any_of(
    r"(?<!to )(?:please|kindly|pls|plz)\b(?!\W*$)",
    r"(?:can|could|would|will) (?:you|u|someone|somebody|anyone|anybody)\b",
    r"(?<!to )(?<!will )(?<!'ll )let (?:me|us) know",
    r"(?:^|(?<=[,;:-] )|(?:and|just|then|so) )(?:send|tell|give|call|email|dm|get back to)"
    r" (?:me|us)\b",
    r"(?:i|we)(?:'ll| will| still| also| just| do)? need (?:you|your|to know|to have|from you)\b",
    r"(?:would|'d) (?:\w+ )?(?:appreciate|be grateful)",
    r"if you (?:could|would) (?:please|\w+ (?:me|us))|if i (?:do not|don't) hear",
    r"(?:i was|i am|i'm|just) wondering|i wonder (?:if|wh)|(?:would|'d) like to know",
    r"any (?:help|advice|pointer|suggestion|idea|thought|comment).{0,30}(?:appreciated|welcome)",
    r"(?:i am|i'm|we are|we're) in need of|(?:i|we) need (?:a copy|copies)",
    r"^(?!.*(?:\bwill\b|'ll\b|thank)).{0,400}\bfor your (?:review|approval|signature)",
    r"^(?:(?:do|did|are|have) you|where (?:are we|we are) (?:on|with))\b",
    r"^(?:can|could|would) \S+(?: \S+)? consider|it would help if you",
    r"^(?:does )?any(?:one|body) (?:know|have|seen|got)",
    r"(?:am|are|still|i'm|we're) (?:a?waiting (?:for|on)|awaiting) (?:you|your)\b",
    r"your \w+(?: and \w+)? .{0,80}\b(?:is|are) (?:needed|required|requested)",
)
_NEED = any_of(r"(?:i|we)(?:'ll| will| still| also)? need\b")
_OWN_PLAN = any_of(r"(?:i|we)(?:'ll| will| shall| plan to| hope to) (?!need)")
_PROMISE = any_of(
    r"(?:(?:i|we|team|someone)(?:'ll| will| shall|(?:'m| am| are|'re) going to)|and will) "
    r"(?:\w+ ){0,2}?(?:look(?:ing)? (?:into|at)|(?:have|take) a (?:\w+ )?look|investigate|check"
    r"|get (?:back|it|you|this|that|them)|find out|let you know|keep you|follow up|update you"
    r"|come back to|be in touch|contact you|dig|send|forward|prepare|review|sign|fix|resolve|reply"
    r"|respond|ask|do (?:it|that|this|so)|have (?:it|them)|take care|handle|put together)",
    r"(?:looking|checking|digging) into|(?:am|are|is|'m|'re) (?:\w+ )?(?:investigating|working on)",
    r"let me (?:check|look|see|find out|investigate|ask|think)|^(?:\w+, )?(?:will do|on it)\b",
    r"(?<!not )(?:a valid (?:bug|issue)|(?:i|we) (?:can|(?:am|are|have been) able to) reproduce)",
    r"(?:have|ve) (?:escalated|received your)",
    r"(?:have|ve) (?:passed|forwarded|reported) \w+(?: \w+)? (?:on )?to",
    r"(?:haven't|have not) (?:\w+ )?(?:had (?:the )?time|had a chance|got(?:ten)? (?:a?round )?to)",
)
_ASIDE = any_of(
    r"same (?:here|problem|issue|error|for me)|me too\b|^\+?1\W*$|second (?:this|that)\W*$",
    r"(?:like|want|need|interested|seeing|have) .{0,40}\b(?:too|as well)\W*$",
    r"(?:looping|adding|copying|cc'?ing) (?:in )?\w+(?:,| who| to| for|\W*$)",
    r"(?:i am|i'm|i will be) (?:currently )?"
    r"(?:out of (?:the )?office|on (?:leave|vacation|holiday)).{0,80}(?:until|return|back|access)",
)
_COMPLAINT = any_of(
    r"still (?:\w+ ){0,2}?(?:not|no|fail|crash|brok|happen|occur|see|get|hav|can't|cannot|doesn't"
    r"|does not|unable|the same|an issue|there|present|exist|reproduc|jam|waiting|down|wrong)",
    r"(?:did ?n[o']t|does ?n[o']t|has ?n[o']t) (?:help|work|fix|solve)|no luck|no change",
    r"same result|as before\b|(?:is|it's|are) back\b",
    r"re-?open(?:ing|ed)\b(?! (?:\w+ )?to )",
    r"(?:happen(?:s|ed|ing)|broken?|fail(?:s|ed|ing)|down) again|not (?:yet )?(?:fixed|resolved)",
    r"immer noch|weiterhin|nicht (?:behoben|gelöst)|funktioniert (?:\w+ )?nicht",
    r"sigue (?:sin|dando|fallando)|no (?:\w+ ){0,2}(?:solucionado|resuelto|funciona)",
    r"toujours pas|pas (?:résolu|corrigé|réglé)|(?:marche|fonctionne) pas",
)
_CONFIRMATION = any_of(
    r"(?:that|this|it) (?:\w+ ){0,3}?(?:fixed|solved|resolved|did) (?:it|the (?:trick|\w+))\b",
    r"(?:works|working|worked) (?:\w+ ){0,2}?(?:now|again|perfect|great|like a charm)",
    r"(?:that|it|this) (?:worked|works|helped)\W*(?:thank.*)?$|now (?:it )?works",
    r"(?:ignore|disregard) (?:my|the|this) (?:last |previous |earlier )?(?:e?mail|message|request)",
    r"found (?:the|a) (?:solution|cause|fix)|never ?mind|figured it out",
    r"(?:problem|issue) (?:is )?(?:solved|resolved|gone)",
    r"all (?:good|sorted|set)\b|(?:can|may|please|feel free to) close|no longer need",
    r"(?:i|we)(?:'ve| have)? (?:solved|fixed|sorted|resolved) (?:it|this|the)",
    r"funktioniert (?:jetzt|wieder)|hat geklappt|solucionado|ya funciona|funcion[óa] perfect",
    r"(?:ça|cela) (?:marche|fonctionne)|résolu",
)
UNSURE = re.compile(
    r"n't\b|\b(?:not|never(?! ?mind)|no(?! longer need)|if|unless|whether|until|once"
    r"|hope|hopefully|should|might|but|nicht|kein\w*|pas|non|não|niet)\b"
)


def act_of(sentence: str, english: bool, garbled: bool = False) -> Act:
    """In other languages, question marks and a few polite words stand in for the model."""
    text = sentence.lower().replace("’", "'")
    if is_question(text, garbled):
        return Act.COURTESY if _NO_QUESTION.search(text) else Act.ASK
    if _ASIDE.search(text) and "please" not in text:
        return Act.ASIDE
    if (found := _CONFIRMATION.search(text)) and not UNSURE.search(text, 0, found.end()):
        return Act.COMPLAIN if _COMPLAINT.search(text) else Act.CONFIRM
    if english and (request := _request(text)) is not None:
        return request
    if not english and _POLITE_ELSEWHERE.search(text):
        return Act.COURTESY if _COURTESY_ELSEWHERE.search(text) else Act.SUGGEST
    if _COMPLAINT.search(text):
        return Act.COMPLAIN
    return Act.PROMISE if _PROMISE.search(text) else Act.TELL


def _request(text: str) -> Act | None:
    asks = _ASKING.search(text) is not None
    chance = request_model().chance(text)
    if not (asks or chance >= 0.5 or _NEED.search(text)):
        return None
    if not asks and _PROMISE.search(text):
        return None
    dated = deadline_in(text, firm=True) and (asks or not _OWN_PLAN.match(text))
    if not (asks or dated or chance >= 0.5):
        return None
    if not dated and _COURTESY.search(text) and not _TASK.search(text):
        return Act.COURTESY
    return Act.ASK if dated or (asks and not _ADVICE.search(text)) else Act.SUGGEST
