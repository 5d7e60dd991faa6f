"""The words by which a summary reports a conversation, as against those that it takes from it."""

import re

import regex

FUNCTION_WORDS = frozenset(
    """
    a about above across after afterwards again against all already also although am among an and
    another any anybody anyone anything anyway are around as at back be because been before being
    both but by can could d did do does doing due during each either else etc even ever every
    everyone everything few finally for from further furthermore get gets getting got had has have
    having he her here hers herself hi him himself his how however i if in instead into is it its
    itself just later lastly let likewise ll m many may me meanwhile might mine more moreover most
    much must my myself now of off on once one ones only onto or other others our ours out over own
    per quite rather re really s same several shall she should since so some somebody someone
    something soon still such than that the their theirs them themselves then there therefore these
    they this those though through thus to too under until up upon us ve very via was we well were
    what when where whereas whether which while who whom whose why will with within would yet you
    your yours
    """.split()  # noqa: SIM905
)
# The commonest in Spanish, German, French, Portuguese, Italian and Dutch, without their accents.
OTHER_FUNCTION_WORDS = frozenset(
    """
    al algo algun alguna como con cual cuando de del desde donde el ella ellos en entre es esa ese
    eso esta estan este esto estos fue ha han hay hasta la las le les lo los mas me mi mis muy nos
    para pero por porque que se sea ser si sin sobre son su sus tambien te tiene tu un una uno unos
    y ya ademas luego finalmente despues aber als am an auch auf aus bei bis das dass dem den der
    des die ein eine einem einen einer er fur hat haben ich ihr ihre im in ist mit nach noch ob oder
    sein seine sich sie sind um und vom von war wie wir wird wurde zu zum zur au aux avec ce cette
    dans du elle est et ete il ils je leur mais nous ou par pour qu qui sa ses sont sur une vous ao
    com da do dos ele ela em foi na os seu sua um uma che della di gli per suo dat een het hij ik
    met op van voor zij zijn
    """.split()  # noqa: SIM905
)


def _forms(verbs: str) -> frozenset[str]:
    """Some are no words, which does no harm."""
    found = set()
    for verb in verbs.split():
        root = verb.removesuffix("e")
        found |= {verb, f"{verb}s", f"{verb}es", f"{root}ed", f"{root}ing", f"{verb}ing"}
        found |= {f"{verb[:-1]}ies", f"{verb[:-1]}ied"} if verb.endswith("y") else set()
    return frozenset(found)


ASKS = _forms("ask wonder request enquire inquire question seek query") | {"sought"}
REPLIES = _forms("reply respond answer agree disagree concur counter")
COMPLAINS = _forms("complain")
ADVISES = _forms("advise suggest recommend propose offer instruct inform assure update direct")
# What follows one of these is the speaker's own word, so only their messages can bear it out.
SPEECH = (
    ASKS
    | REPLIES
    | COMPLAINS
    | ADVISES
    | _forms(
        "say state tell write note add explain mention report claim argue think believe feel point "
        "confirm clarify comment remark observe acknowledge admit announce insist warn promise "
        "thank apologize apologise want wish hope prefer like describe express provide give share "
        "post list discuss conclude notice object remind indicate raise urge encourage doubt "
        "suspect elaborate reiterate emphasize outline notify"
    )
    | {"said", "told", "wrote", "thought", "felt", "gave", "admitted", "preferred"}
)
OTHER_SPEECH = regex.compile(
    r"(?:dice|dijo|pregunt[aó]|respond(?:e|i[oó])|explic[aó]|sugiere|sugiri[oó]|pide|pidi[oó]"
    r"|indic[aó]|coment[aó]|propone|propuso|recomienda|recomend[oó]|agradece|confirm[aóe]|contest[aó]"
    r"|inform[aó]|solicit[aó]|señal[aó]|mencion[aó]|añade|afirm[aó]|quiere|promete|ofrece"
    r"|sagte?|fragte?|antwortet|bittet|bat|schreibt|erklärt|meldet|schlägt|bestätigt|berichtet"
    r"|meint|dit|demande|répond|explique|propose|signale|indique|suggère|diz|pergunta|pede|chiede"
    r"|risponde|zegt|vraagt|antwoordt)n?\b"
    r"|表示|认为|建议|回复|回答|指出|询问|提到|提出|推荐|确认|补充|请求|要求|反映|说|问|称"
)
OTHER_ASKS = re.compile("pregunt|pid|solicit|frag|bitt|demand|pergunt|pede|chied|vraag|询问|问")
OTHER_LIGHT = re.compile("problem|usuari|client|qued|hilo|mensaj|nachricht|kunde|问题|用户|客户")
# A summary may use these whatever the thread's own words are.
LIGHT = SPEECH | _forms(
    "able about accord action additional address advice agent ahead along alternative approach "
    "appropriate argument aspect assist assistance attempt aware bad begin best better big bring "
    "call case certain change check clarification clear client come company complaint concern "
    "consider contact continue conversation correct current currently customer deal detail "
    "different discussion email end enquiry example experience explanation face fact feedback find "
    "first follow found general go good group guidance handle happen help helpful idea include "
    "info information initially input inquiry instruction interest involve issue item kind know "
    "last link look lot made mail make manner matter mean member message method need new next "
    "occur opinion option order original part participant particular people person please possible "
    "possibility previous problem proceed process product professional professionally proposal put "
    "reach reason receive refer reference regard relate resolution resolve response result right "
    "see seem send sent service show similar simply situation solution solve specific start "
    "statement step subject suggestion support sure take talk team thing thread time tip topic "
    "trouble try type understand unhappy upset frustrate disappoint dissatisfy use user various "
    "view way went work"
)

CUSTOMER_WORDS = r"customer|client|user|reporter|requester|cliente?|usuari[oa]|kund(?:e|in)|klant"
AGENT_WORDS = (
    r"(?:(?:customer |technical )?(?:support|service) )?(?:agent|representative|team|staff)"
    r"|(?:customer |technical )?support|customer service|help ?desk|agente|soporte|kundendienst"
)
ARTICLES = r"the|an?|el|la|der|die|le|il|o|de"

_NOT = re.compile(
    r"\b(?:(ca|wo|sha)n'?t|(can)not|(do|does|did|is|are|was|were|has|have|had|could"
    r"|would|should|must|need|ai)n'?t)\b"
)
_WHOLE = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
# These only look like denials.
_NO_DENIAL = re.compile(
    r"\b(?:not (?:only|just|to worry)|or not|no (?:problem|worries|doubt|matter)(?= ?(?:[,.!]|$))"
    r"|why not|(?:do )?not hesitate|never ?mind|if not|no\. ?(?=\d)|no solo)"
    r"|不错|不过|不同|不少|不仅|不断|不管|不如|不然|不久|差不多|对不起|不好意思|未来|无论|无线|(.)[不没]\1"
)
DENIALS = frozenset(
    "not no never none nothing nobody neither nor without unable impossible".split()  # noqa: SIM905
)
OTHER_DENIALS = frozenset(
    """
    no nunca nada nadie ni ningun ninguna ninguno tampoco sin nicht kein keine keinen keinem keiner
    nie niemand nichts ohne pas jamais aucun aucune rien sans nao nem sem non mai nessun nessuno
    senza niet geen nooit inte ikke не нет ни 不 没 未 无 沒 無
    """.split()  # noqa: SIM905
)
COMMON = FUNCTION_WORDS | DENIALS | LIGHT
OTHER_COMMON = OTHER_FUNCTION_WORDS | OTHER_DENIALS
JAPANESE_DENIAL = re.compile("ません|ない|なかっ")
# These can stand for a denial: "the export fails" is "the export does not work".
NEGATIVE = regex.compile(
    r"\b(?:fail|lack|miss(?:ing|ed)|refus|declin|reject|den[yi]|stop|broke|crash|wrong|error|lost"
    r"|stuck|block|lock|freez|froze|trouble|difficult|hard\b|doubt|avoid|prevent|against|instead"
    r"|rather than|wait|yet to|down\b|dead\b|gone\b|too\b|bad|poor|confus|useless|forg[eo]t"
    r"|un(?!der|til|i[tqcovf]|less|lock)\p{L}{4}|in(?:valid|correct|compat|consist|appro|access|eleg)"
    r"|dis(?:agree|like|satis|appoint|abl|appear)|out of|fall[aoó]|fehl|kaputt|échou|失败|报错)"
)


def spelled_out(text: str) -> str:
    """In lower case, with "can't" as "can not", and without the denials that deny nothing."""
    text = text.lower().replace("’", "'")
    text = _NOT.sub(
        lambda found: f"{_WHOLE.get(found[1] or found[3], found[2] or found[3])} not", text
    )
    return _NO_DENIAL.sub(" ", text)
