"""The small words of some languages, by what they do. They tell where a phrase may be cut.

A language that is not here is cut only at its punctuation.
"""

from collections.abc import Sequence
from enum import IntEnum

import regex


class Kind(IntEnum):
    ARTICLE = 0
    DETERMINER = 1
    PREPOSITION = 2
    # It binds its two sides more closely than other prepositions do.
    OF = 3
    AND = 4
    # It opens a clause that can stand alone, such as "but" and "because".
    BUT = 5
    IF = 6
    THAT = 7
    HOW = 8
    AUXILIARY = 9
    PRONOUN = 10
    NEGATION = 11
    FILLER = 12
    # The kinds from here on have a meaning of their own.
    WISH = 13
    FAULT = 14
    # It speaks of the message itself, as "attached" and "steps" do.
    FORM = 15
    ADDRESS = 16
    OTHER = 17


# For each language, the words of each kind in the order above, with a bar after each kind.
_WORDS = {
    "en": """a an the
    | my our your his her their its this these those some any each every another such several
    | in on at to for with from by into onto via about after before during between through over
      under within across against per using like as than upon towards
    | of | and or & nor vs | but because so however although though whereas therefore then
    | if since when while whenever unless until once whether
    | that which who where whose | how why what
    | is are was were be been being am has have had do does did can could will would should shall
      may might must seems seem appears gets
    | i we you he she they it me us them there i'm i've i'd i'll we're we've we'd we'll it's
      there's that's you're they're he's she's im anyone someone anybody here
    | not no never cannot cant dont doesnt didnt isnt wont without unable none nothing neither
      nobody hardly
    | even just really actually basically currently also simply very quite please now recently today
      apparently obviously anyway well unfortunately
    | need needs want wants wanted trying try tried wondering wonder know think noticed found see
      looking possible way nice great let
    | error errors crash crashes crashed crashing fail fails failed failing broken wrong incorrect
      incorrectly missing throws exception slow hangs freezes leak add support implement remove
    | steps step reproduce expected actual result results description summary attached attachment
      following below above example sample code case test testcase thanks thank help advance
      issue problem question regards hi hello note notes environment behavior behaviour sorry
      appreciated ticket see screenshot log logs""",
    "es": """el la los las un una unos unas
    | mi mis tu su sus nuestro nuestra este esta estos estas ese esa esos esas algún alguna algun
      algunos algunas cada otro otra varios varias cierto dicho
    | en a al con por para desde sobre entre hasta hacia según mediante usando utilizando como tras
    | de del | y e o u | pero porque pues aunque entonces ya así asi sino embargo
    | si cuando mientras | que donde cual cuales cuyo quien | cómo qué cuál dónde
    | es son era fue ser sea está están estoy estamos estaba estar he ha han hemos había hay tengo
      tiene tienen tenemos puedo puede pueden podría podria debo debe soy sería voy va
    | yo me te se le les lo nos os alguien esto eso ustedes vosotros
    | no nunca sin ni ningún ninguna ninguno nada nadie tampoco imposible
    | muy simplemente realmente también ahora actualmente básicamente bueno bien hoy además
    | quiero quisiera quería necesito gustaría intentando tratando intento saber sabe sé conoce
      posible forma manera hacer trabajando deseo
    | error errores falla fallo problema problemas
    | gracias hola saludos saludo ayuda ayudar ayudarme duda consulta pregunta adjunto siguiente
      siguientes ejemplo código favor antemano estimados buenas buenos lista todos correo""",
    "de": """der die das den dem des ein eine einen einem einer eines
    | mein meine meinen meinem meiner unser unsere unserem unseren unserer ihr ihre ihren ihrem
      dieser diese dieses diesem diesen jeder jede jeden
    | in im an am auf mit für bei beim nach seit aus zu zum zur über unter vor durch um als bis
    | von vom | und oder | aber denn sondern doch deshalb | wenn falls weil ob obwohl sobald
    | dass daß welche welcher | wie warum was wo wann
    | ist sind war waren bin hat habe haben hatte wird werden wurde kann können könnten muss soll
    | ich wir sie er es du mir mich uns sich man
    | nicht kein keine keinen keinem keiner nie niemals nichts ohne niemand
    | leider bitte eigentlich einfach auch sehr jetzt heute | möchte brauche versuche würde
    | fehler fehlermeldung defekt kaputt absturz problem
    | danke hallo grüße anbei anhang frage hilfe folgende beispiel""",
    "fr": """le la les un une des
    | mon ma mes notre nos votre vos son sa ses leur ce cet cette ces chaque
    | à au aux en dans sur avec pour par depuis chez entre vers après avant sous comme
    | de du d'un d'une | et ou | mais car donc parce | si quand lorsque | que qui dont où qu'il
    | comment pourquoi quel quelle | est sont était suis ai a ont avons avez peut peux pouvez doit
    | je nous vous il elle ils on me se y j'ai c'est | ne pas jamais aucun aucune sans rien ni
    impossible | très vraiment aussi actuellement aujourd'hui | voudrais veux souhaite besoin
    | erreur panne problème | merci bonjour cordialement aide question suivant exemple joint""",
    "it": """il lo la i gli le un uno una | mio mia nostro nostra suo sua questo questa ogni
    | a al alla in nel nella con per su sul sulla da dal dalla tra fra dopo
    | di del della dei delle | e ed o | ma però perché quindi | se quando mentre | che cui dove
    | come quale | è sono era ho ha hanno abbiamo può posso deve | io noi mi ci si vi
    | non mai nessun nessuna senza niente né impossibile | molto anche ora oggi
    | vorrei voglio bisogno | errore problema | grazie ciao saluti aiuto domanda allegato""",
    "pt": """o a os as um uma | meu minha nosso nossa seu sua este esta esse essa cada
    | em no na nos nas ao à com por pelo pela para desde sobre entre até | de do da dos das | e ou
    | mas porque pois então | se quando enquanto | que onde | como qual
    | é são era foi está estão estou tenho tem há pode posso | eu nós você ele ela me isso
    | não nunca sem nem nenhum nenhuma nada | muito também agora hoje | quero preciso gostaria
    | erro falha problema | obrigado obrigada olá ajuda dúvida anexo""",
    "nl": """de het een | mijn onze ons uw zijn deze dit elke
    | in op aan met voor bij naar uit over door om te sinds na tot | van | en of | maar want dus
    | als wanneer omdat | dat die | hoe waarom wat | is ben was heb heeft hebben wordt kan kunnen
    moet | ik we wij u je hij ze er me | niet geen nooit zonder niets | graag ook heel nu helaas
    | wil probeer | fout foutmelding probleem | bedankt hallo groet vraag bijlage""",
    "ru": """ | мой моя мои наш наша этот эта эти каждый
    | в во на с со к по для из от до у о об при за после через | | и или | но а потому поэтому
    | если когда | что чтобы который которая где | как почему | был была было есть будет можно
    | я мы вы он она они мне нас это | не нет ни без никогда нельзя невозможно
    | очень просто пожалуйста сейчас сегодня | хочу нужно подскажите | ошибка ошибку проблема
    | спасибо здравствуйте вопрос""",
    "zh": """ | 一个 这个 那个 这 那 一些 这些 这种 一款 一台 我的 每 一個 這個
    | 在 从 给 对 把 被 跟 向 为 关于 用 比 從 給 對 | 的 | 和 与 或 或者 以及 及 與
    | 但是 但 不过 所以 然后 因为 而且 于是 结果 可是 而 另外 因此 由于 然後 因為
    | 如果 虽然 要是 假如 雖然 | | 怎么 如何 为什么 什么 哪些 哪个 有没有 是不是 吗 呢 怎麼 嗎
    | 是 有 会 能 可以 要 就 都 也 还 很 會 還 | 我 我们 你 你们 他 她 他们 大家 各位 本人 自己 我們
    | | 其实 就是 最近 目前 现在 今天 昨天 感觉 真的 反正 当然 比如 請問 请问
    | 想 求 请教 推荐 建议 需要 打算 准备 发现 觉得 | 问题 报错 失败 問題
    | 谢谢 感谢 如下 如题 背景 地址 链接 欢迎 大佬 謝謝""",
}
KINDS = {
    language: {
        word: Kind(kind)
        for kind, words in reversed(list(enumerate(table.split("|"))))
        for word in words.split()
    }
    for language, table in _WORDS.items()
}
# A phrase means the same without these.
SPARE = {
    "en": ("just", "really", "actually", "basically", "currently", "please"),
    "es": ("simplemente", "realmente", "básicamente", "actualmente"),
    "de": ("leider", "eigentlich"),
    "zh": ("其实", "就是", "反正", "当然", "然后", "另外", "目前", "请问"),
}
# An article before these is part of a set phrase.
AFTER_ARTICLE = ("lot", "few", "bit", "little", "couple", "same", "number", "while", "poco", "vez")
# Their clauses end in the verb, so one that is cut short says nothing.
VERB_LAST = ("de", "nl")

_NEGATED = regex.compile(
    r"n't$|^n'|[不没沒未无無]|^[别別非勿]$|ない|ません|なく|なかっ|ず$|않|없|못|^안$"
)
# These have a negation's character, and deny nothing.
_NOT_NEGATED = frozenset({"不错", "不少", "差不多", "无线", "無線", "未来", "無料", "不管", "无论"})
_OTHER_NEGATIONS = regex.compile(
    "nie|inte|ikke|ej|ei|nem|nu|değil|yok|tidak|không|δεν|לא|لا|नहीं|ไม่"
)
_KANA, _HAN = regex.compile(r"[\p{Hiragana}\p{Katakana}]"), regex.compile(r"\p{Han}")
# In a text of a language, at least this share of the words are its small words.
_LEAST_SHARE = 0.12


def language_of(words: Sequence[str]) -> str | None:
    """The one whose small words these lower-case words have most of, or None for any other."""
    if any(map(_KANA.match, words)):
        return None
    if 4 * sum(map(bool, map(_HAN.match, words))) > len(words):
        return "zh"
    counts = {name: sum(map(kinds.__contains__, words)) for name, kinds in KINDS.items()}
    best = max(counts, key=counts.__getitem__)
    # Words of a letter or two are often another language's by chance.
    sure = any(len(word) > 2 and word in KINDS[best] for word in words)
    return best if sure and counts[best] >= _LEAST_SHARE * len(words) else None


def kind_of(word: str, language: str | None) -> Kind:
    if (kind := KINDS.get(language or "", {}).get(word)) is not None:
        return kind
    negated = _NEGATED.search(word) or _OTHER_NEGATIONS.fullmatch(word)
    return Kind.NEGATION if negated and word not in _NOT_NEGATED else Kind.OTHER
