"""The polite phrases of the main languages, as lower-case patterns and lists of words."""

# These may stand right before the content, with no comma.
LONE_GREETINGS = ("hi", "hey", "hiya", "hola", "hallo", "bonjour", "ciao", "olá", "привет")
GREETINGS = (
    r"hi+|hey+a?|hiya|hello+|howdy|dear|greetings|good (?:morning|afternoon|evening|day)"
    r"|to whom it may concern|hallo|moin|servus|guten (?:tag|morgen|abend)|sehr geehrte[rs]?"
    r"|liebe[rs]?|grüß gott|grüezi|bonjour|bonsoir|salut|coucou|chers?|chères?|hola"
    r"|buen[oa]s (?:d[ií]as|tardes|noches)|buen d[ií]a|buenas|estimad[oa@]s?|querid[oa]s?"
    r"|ciao|salve|buongiorno|buonasera|gentile|egregio|olá|oi|bom dia|boa (?:tarde|noite)"
    r"|prezad[oa]s?|hoi|beste|geachte|goede(?:morgen|middag|navond)|cześć|witam|dzień dobry"
    r"|szanown[iay]|hej|hei|ahoj|dobrý den|merhaba|привет|здравствуйте|добрый (?:день|вечер)"
    r"|уважаем(?:ый|ая|ые)|안녕하세요|안녕하십니까"
)
THANKS = (
    r"thanks?|thank ?you|thx|thanx|tia|(?:much |greatly )appreciated|appreciate (?:it|your|any)"
    r"|any (?:\w+ ){1,3}(?:would|will|is|are)(?: be)?(?: \w+){0,2} (?:appreciated|welcome)"
    r"|danke(?:schön)?|dank|merci|remercie|gracias|agradezco|agradecid[oa]|grazie|ringrazio"
    r"|obrigad[oa]|agradeço|bedankt|dankjewel|dziękuję|dzięki|tack|takk?|kiitos|děkuji"
    r"|teşekkürler|спасибо|благодарю|감사합니다|고맙습니다"
)
_THANKED_FOR = """
a advance again all an and any anyway as always big ever for i in kindly lot lots many million more
much once really so the this very we you your yours back getting in me out reaching to touch us
contacting writing letting know taking looking into bringing our reading great helpful kind prompt
quick fast detailed advice answer answers assistance attention comment comments consideration
cooperation e email mail explanation feedback heads up help helping info information input message
note patience pointer pointers replies reply report reporting response responses suggestion
suggestions support time tip understanding update clarifying clarification confirming sharing
besten deine die dir euch eure für herzlichen ich ihnen ihre im lieben mal nochmals schnelle schon
schön sehr vielen voraus antwort hilfe mühe nachricht rückmeldung unterstützung
aide avance beaucoup bien d'avance de encore je par pour retour réponse ta te ton votre vous
adelantado antemano anticipadas atención ayuda el la las les mil muchas muchisimas muchísimas muy
nuevo os por respuesta respuestas responder rápida su sus tiempo tu tus vuestra vuestras vuestro
aiuto anticipo l'aiuto mille molte per risposta tante ti vi ajuda atenção desde já muito pela
alvast hartelijk hulp je reactie u voor wel bardzo góry pomoc z za mycket så большое заранее за
помощь ответ
"""
CLOSINGS = (
    r"regards|rgds|cheers|sincerely|cordially|respectfully|best(?: wishes)?(?=\W*$|,)|warmly"
    r"|yours (?:truly|faithfully)|take care|talk (?:to you )?(?:soon|later)|bye|hth|good luck"
    r"|have an? (?:\w+ ){1,2}(?:day|weekend|evening|week|one|holiday)|you(?:'re| are) welcome"
    r"|gr(?:ü|ue)(?:ß|ss)en?|gru(?:ß|ss)|mfg|schöne[ns] (?:tag|abend|wochenende)|cordialement"
    r"|salutations|amicalement|bien à vous|bonne (?:journée|soirée)|à bientôt|saludos?|abrazos?"
    r"|atentamente|cordialmente|salut[io]|buona giornata|atenciosamente|cumprimentos|abraços?"
    r"|groet(?:en|jes)?|pozdrawiam|z poważaniem|hälsningar|hilsen|mvh|terveisin|s pozdravem"
    r"|saygılarımla|с уважением"
)
_CLOSED_WITH = """
all best kind kindest many my the very warm warmest with yours beste besten freundliche freundlichen
herzliche liebe mit schöne viele agréer bien distinguées l'expression meilleures mes sincères
veuillez cordial cordiales fuerte muchos recibe reciban un cordiali distinti com melhores os um
hartelijke met vriendelijke serdecznie med vänliga venlig vennlig
"""
_OFFERS = (
    r"any (?:\w+ ){0,2}questions?|(?:you have|with|further|other) questions|anything else"
    r"|(?:do not|don't) hesitate|(?:further|any) assistance|(?:happy|here|glad) to help"
    r"|(?:bei|für) (?:\w+ )?(?:rück)?fragen|noch fragen|n'hésitez pas|votre disposition"
    r"|cualquier (?:duda|consulta)|no dud(?:es?|en|éis) en|quedo (?:a la espera|atent[oa])"
    r"|(?:resto|rimango) a disposizione|qualquer dúvida|à disposição"
)
_OFFERED = """
a about additional always am are as ask at back be by call can comments concerns contact do e either
email mail feel for free further get give happy have help i i'm if in information is it just know
let may me more need of on or our out please pls problems reach regarding should that there there's
this to touch us we we're with you you've always time can assist
bitte gern gerne haben ich ihnen jederzeit melden mich sich sie stehe stehen uns verfügung wenn
falls wir zur besoin cas contacter de en entière je me nous pour question questions reste restons
si toute à avez des vous ante contactar contactarnos escribirme para preguntar respuesta su tu
comentarios sus tus estou fico
"""
_SMALL_TALK = (
    r"hope (?:\w+ ){0,3}finds you well|hope (?:all|everything) is (?:going )?(?:well|fine|good)"
    r"|hope (?:that )?you(?:'re| are)(?: all)?(?: doing)? (?:well|fine|good|great)"
    r"|hope (?:that )?(?:this|that|it) helps|how are you(?: doing| today)?|how's it going"
    r"|look(?:ing)? forward to (?:hearing from you|your (?:reply|response|answer))"
    r"|(?:sorry|apologi[sz]e|apologies) (?:for|about) (?:(?:the|any|my|this|that) (?:\w+ )?)?"
    r"(?:delay|inconvenience|trouble|noise|confusion|reply|response)|sorry to (?:hear|bother)"
    r"|hoffe,? (?:es geht (?:ihnen|dir|euch) gut|das hilft)|j'espère que (?:vous allez|tu vas) bien"
    r"|espero (?:que )?(?:est\w+ (?:todos )?bien|(?:te|os|les?) (?:sirva|ayude)"
    r"|haber(?:te)? ayudado)"
    r"|qu[eé] tal|c[oó]mo est[aá](?:s|n|is)|tudo bem"
)
_TALKED = (
    "am are caused i i'm ich may have has really so soon that this very we we're you de ayuda yo"
)

# For each kind: its phrases, and the words that may stand beside one and add nothing.
KINDS = {
    "talk": (_SMALL_TALK, _TALKED),
    "thanks": (THANKS, _THANKED_FOR),
    "closing": (CLOSINGS, _CLOSED_WITH),
    "greeting": (GREETINGS, "again muy nuevo"),
    "offer": (_OFFERS, _OFFERED),
}
# Who is greeted, and the small words in and between names.
PEOPLE = """
all and both colleagues community customer dr everybody everyone folks friends gentlemen guys ladies
list madam mr mrs ms or people prof sir sirs support team there y'all alle damen frau herr herren
kollegen kolleginnen leute und zusammen et le madame messieurs monde monsieur toutes tous tout à a
amigos colegas compañeros comunidad de estimados foro gente grupo la lista señor señora señores sr
sra tod s todas todos y e tutti pessoal allemaal heer mevrouw van von der pani panie państwo всем
коллеги
"""
# Words that stand alone with a capital and are answers or headings.
NO_NAMES = """
yes no not ok okay sure done fixed approved agreed accepted rejected denied declined confirmed
closed closing resolved solved merged verified reopened cancelled canceled duplicate invalid works
working worked correct wrong right true false none never maybe attached sent paid shipped received
urgent help error errors failed failure broken down crash bug problem issue please call stop same
fine good great perfect today tomorrow tonight yesterday now monday tuesday wednesday thursday
friday saturday sunday expected actual result results steps summary description update note i it we
the is are can how what why when where who this that my however also but so well
strange odd weird example
ja nein erledigt genehmigt dringend fehler hilfe oui non fait erreur sí si listo hecho urgente
resuelto solucionado ayuda sim não tak nie да нет
"""

UNSPACED_GREETINGS = r"大家好|各位好|[你您]们?好|こんにちは|こんばんは|おはようございます"
# Japanese and Chinese put no spaces between words, so these must cover the whole sentence.
UNSPACED = (
    rf"{UNSPACED_GREETINGS}|(?:いつも|平素より|平素は)?(?:大変)?お世話になって?(?:おり|い)?ます"
    r"|お世話になります|お疲れ(?:様|さま)(?:です|でした)|お忙しい(?:ところ|中)|恐れ入りますが"
    r"|恐縮ですが|お手数(?:ですが|をおかけ(?:いた)?しますが)|^以上(?:です)?|敬具|拝啓|失礼(?:いた)?します"
    r"|(?:ご確認|ご対応|ご検討)?(?:のほど)?、?(?:何卒|どうぞ|今後とも|引き続き){0,2}(?:よろしく|宜しく)"
    r"お願い(?:いたします|致します|します|申し上げます)"
    r"|(?:ご連絡|ご返信|ご対応|お問い?合わ?せ)?(?:いただき)?、?(?:誠に|どうも)?"
    r"ありがとう(?:ございま(?:す|した))?|^[\w ]{1,20}(?:[^同仕模多]様|御中|各位)$|^各位$"
    r"|^(?:株式会社\w{1,12}|\w{1,12}(?:株式会社|部|課)|サポート)の[一-鿿]{1,4}(?:です|と申します)"
    r"|(?:非常|十分|万分|先|提前)?(?:[谢謝]{2}|感[谢謝]|多[谢謝])(?:大家|各位|大佬们?|[你您]们?|了|啦){0,2}"
    r"(?:的?(?:帮助|回复|支持|分享))?|此致|敬礼|祝好|顺祝商祺|^尊敬的\w{1,8}"
)
