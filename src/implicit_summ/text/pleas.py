"""Pleas such as "Help" and "Urgent problem", in the languages that helpdesks most often meet."""

import re
from collections.abc import Sequence

from implicit_summ.text.stock_words import telling_words

# For each language its pleas, and the small words that join them. All are without Latin accents.
# A small word of one language is a name in another ("OS", "MIT"), so it counts only beside a plea.
_SPACED = {
    "en": (
        """advise appreciate appreciated asking beginner confused critical desperate desperately
        difficulty doubt doubts emergency everyone everybody folks guys halp helping helpp hlp newb
        newbie noob odd plz priority serious solution solve someone strange stuck suggestion
        suggestions thx troubles urgently weird works wtf""",
        """able add attn bad basic big dumb happening high little major possible quickly required
        right silly simple soon still stupid than then unable ur us way""",
    ),
    "de": (
        """anfrage anliegen antwort betreff bitte brauche danke dringend dringende dringender
        dringendes eilt fehler fehlermeldung frage fragen funktioniert hallo helfen hilfe kaputt
        nachfrage nachricht nicht notfall probleme ruckfrage sonstiges storung unterstutzung
        wichtig wichtige wichtiges""",
        """benotige benotigt brauchen da das dem den der die ein eine einem einen er es etwas fur
        gebraucht geht grosses guten habe haben hat ich ihre ist jemand kann kein keine kleine
        kleines kurze mal mehr mein meine mir mit morgen neue nichts noch schnell schon sehr sie
        sofort tag um und von wieder wir zu zum zur""",
    ),
    "es": (
        """asunto auxilio ayuda ayudar ayudarme ayuden ayudenme buenas buenos consulta consultas
        duda dudas errores fallo funciona gracias importante incidencia inquietud necesito novata
        novato porfa porfavor pregunta preguntas principiante problema problemas problemilla prueba
        saludos socorro solicitud soporte sugerencia urgencia urgente""",
        """al algo alguien alguna algun basica como con de del dias el en es esta esto extrano grave
        hay la las lo los mas mensaje mi muchas muy nada nueva nuevo os otra otro para pequena
        pequeno por puede pueden que rapida raro se sencilla simple sin sobre tardes tengo todos un
        una unas y""",
    ),
    "fr": (
        """aide aidez besoin bonjour bonsoir demande erreur fonctionne merci panne plait probleme
        problemes renseignement renseignements secours souci stp svp urgence urgente""",
        """ai au avec c ca ce de des du en est et gros il j je l la le les ma marche moi mon ne
        nouveau objet pas petit petite plus pour qu quelqu rapide rien sans sur te tous tres un une
        vous""",
    ),
    "it": (
        """aiutatemi aiuto assistenza buongiorno ciao domanda dubbio errore funziona grazie
        informazioni problemi richiesta segnalazione urgente""",
        "bisogno che con di e favore ho il la mi non per piccolo serve su tutti un una",
    ),
    "pt": (
        """ajuda ajudem duvida duvidas erro obrigada obrigado ola pergunta preciso problema
        solicitacao socorro suporte urgente""",
        "alguem bom com da de dia do e em nao o os para por sem sobre tenho um uma",
    ),
    "nl": (
        "alstublieft aub bedankt dringend fout foutmelding hulp probleem spoed vraag vraagje werkt",
        "de een graag heb het ik met niet nodig over van",
    ),
    "pl": (
        "bład dziala działa pilne pilny pomoc pomocy prosba prosze pytanie zapytanie",
        "dzien dobry mam nie o potrzebna w z",
    ),
    "nordic": (
        "bradskande fejl fraga fungerar haster hjalp hjelp hjælp sporsmal spørgsmal spørsmal",
        "behover det en et ett har hej ikke inte jag jeg med tack tak takk",
    ),
    "tr": ("acil calısmıyor hata lutfen merhaba soru sorun yardım yardim", "bir edin var"),
    "ru": (
        """вопрос вопросы допоможіть заявка здравствуйте ошибка питання подскажите пожалуйста
        помогите помощь привет проблема проблемы работает спасибо срочная срочно срочный""",
        "в есть и меня мне на не ничего нужна о очень по с у",
    ),
    "ko": (
        """감사합니다 긴급 도와주세요 도움 문의 문의드립니다 문제 안녕하세요 오류 요청 질문
        질문입니다""",
        "발생 사항 있습니다 좀 필요",
    ),
    "ar": ("استفسار خطأ سؤال عاجل عاجلة مساعدة مشكلة", "أحتاج الرجاء عندي فضلك في لدي من"),
}
# Chinese and Japanese. Longer ones are tried first.
_UNSPACED_PLEAS = """
求助 求救 救命 求教 请教 請教 请问 請問 问题 問題 疑问 疑問 提问 咨询 諮詢 紧急 緊急 在线等 帮忙
幫忙 帮帮 帮助 幫助 解答 指教 指点 怎么办 怎麼辦 怎么回事 出错 报错 错误 錯誤 故障 不能用 无法使用
大佬 大神 各位 大家好 大家 你好 您好 新手 小白 谢谢 謝謝 感谢 麻烦 急 質問 至急 大至急
お問い合わせ お問合せ 問い合わせ 問合せ 相談 依頼 確認 連絡 お願い おねがい 助けて たすけて 教えて
ヘルプ エラー トラブル 不具合 困って 動きません 動かない お世話になっております お世話になります
お疲れ様 こんにちは ありがとう よろしく 無題 重要 お知らせ
"""
_UNSPACED_SMALL = """
一个 一個 一下 这个 看看 解决 需要 遇到 奇怪 求 请 請 问 問 个 個 有 了 的 我 很 小 啊 呀 吗 呢 们
帮 出 来 下 点 ください 下さい いたします 致します ございます について あります します います です
発生 しました の が を に ご お 件
"""

_MOST_SMALL = 4
_PLEAS = frozenset(word for pleas, _ in _SPACED.values() for word in pleas.split())
_SMALL = [(frozenset(pleas.split()), frozenset(small.split())) for pleas, small in _SPACED.values()]
_ANY_SMALL = frozenset(word for _, small in _SMALL for word in small if len(word) <= 3)
_PLEA, _PLEA_OR_SMALL = (
    re.compile("|".join(sorted(phrases.split(), key=len, reverse=True)))
    for phrases in (_UNSPACED_PLEAS, _UNSPACED_PLEAS + _UNSPACED_SMALL)
)


def without_unspaced_pleas(title: str) -> str:
    """With a space in place of each. Small words go only if nothing else would be left."""
    if title.isascii() or not _PLEA.search(title):
        return title
    left = _PLEA_OR_SMALL.sub(" ", title)
    return _PLEA.sub(" ", title) if any(map(str.isalpha, left)) else left


def beyond_pleas(words: Sequence[str]) -> list[str]:
    """Those that say what a message is about. They come in lower case, without Latin accents."""
    left = [word for word in telling_words(words) if word not in _PLEAS]
    if len(left) < len(words):
        for pleas, small in () if _PLEAS.isdisjoint(words) else _SMALL:
            if not pleas.isdisjoint(words):
                left = [word for word in left if word not in small]
        # Such as "un gros bug", whose plea is an English stock word.
        if 1 < len(left) <= _MOST_SMALL and any(small.issuperset(left) for _, small in _SMALL):
            return []
    return left


def is_small(word: str) -> bool:
    """Whether it only joins others in one of these languages."""
    return word in _ANY_SMALL
