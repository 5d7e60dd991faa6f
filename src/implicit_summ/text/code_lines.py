"""What one line looks like, taken alone. Only its shape is judged, so any language will do."""

import re

# One letter each, so that a text's lines can be searched as a string.
BLANK = " "
PROSE = "p"  # A run of words.
SHORT = "s"  # Too few words to tell.
CODE = "C"  # Code or a program's output, whatever stands beside it.
ODD = "o"  # More signs than words, or a comment: code if it stands beside code.
VERSION = "v"  # A name and its version: several make a listing.
FIGURES = "f"  # A row of numbers: several make a table.
LINK = "L"  # An address with a label at most.

# No more of a line is judged, which also bounds the work of every pattern below.
_JUDGED = 400

_LEVEL = r"(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|SEVERE|CRITICAL|NOTICE)"
_CLOCK = r"\d\d?:\d\d:\d\d"
_THROWN = r"(?:[\w$]++\.)*+[A-Z]\w*(?:Error|Exception|Warning)"
_PATH = r"(?:[A-Za-z]:)?[\w./\\~@+-]"
_OUTPUT = re.compile(
    rf"""
    # Logs.
      \[\ ?(?i:{_LEVEL})\ *[\]:,] | (?:TRACE|DEBUG|INFO|WARN|ERROR|FATAL|SEVERE)\ *[:|\[]
    | (?:DEBUG|INFO|WARN|ERROR)\ .*[:=/_] | WARNING:\S | [VDIWEF]/[\w.$:/-]++\ *[(:]
    | \[?(?:\d{{2,4}}[-/.])?\d\d?[-/.]\d\d(?:\d\d)?[\ T]{_CLOCK}
        (?:[.,:]\d|[Z\]]|\ (?:[AP]M\ )?(?:\[|{_LEVEL}|\S+[\[:]\D))
    | \[?{_CLOCK}(?:[.,]\d{{3}}|\ +\[?{_LEVEL}) | \[\ *\d+\.\d{{3,}}\]
    | (?:\w{{3}}\ )?\w{{3}}\ +\d\d?\ {_CLOCK}\ (?:\S+\ ){{1,2}}\S+(?:\[\d+\]|:\ )
    | \d+\.\d+\.\d+\.\d+\ \S+\ \S+\ \[ | npm\ (?:ERR!|WARN|error|warn|http) | !(?:ENTRY|MESSAGE|STACK)
    | \[(?:exec|javac|java|echo|copy|mkdir|apply)\] | g?make(?:\[\d+\])?:\ | (?:ld|sh|bash|zsh|clang|gcc):\ 
    # Errors and stack traces.
    | (?:Uncaught\ |Unhandled\ |Caused\ by:\ )?{_THROWN}(?::|$|\ at\ \S+:\d)
    | (?:Uncaught\ )?(?:Error|error|fatal|panic|Fatal\ error|FATAL\ EXCEPTION)(?:\[\w+\])?\ ?:\ *\S
    | (?:Error|Erreur|Fehler|Errore|Erro|Warning)\ (?:in|en|dans|em)\ [^\ (]++(?:\(|\ :|.*\ :(?:\ |$))
    | Warning\ messages?: | In\ addition:\ Warning | (?:\d+:\ )?In\ [\w.:]+\(.*\ :(?:\ |$)
    | Execution\ halted | Calls:\ \S+\ (?:->|\.\.\.) | Loading\ required\ package:
    | Traceback(?:\ \(most|:$) | Exception\ in\ thread | Segmentation\ fault(?:$|:|\ \() | goroutine\ \d
    | at\ (?:new\ |async\ )?[^\ (]++\ ?(?:\[as\ \w+\]\ )?\((?:\S*:\d+|Native|native|Unknown|<anon|\w+\.java)
    | at\ \S+:\d+(?::\d+)?$ | at\ [\w`<>]+(?:\.[\w`<>$]+){{2,}}\( | File\ "[^"]+",\ line\ \d | \.\.\.\ \d+\ more
    | \#?\d+\ +(?:\S+\s+){{0,2}}0x[0-9a-f]{{6}} | \#\d+\ +pc\ | 0x[0-9a-f]{{6}} | Thread\ \d+(?:\ Crashed|\ name)?:
    | (?:from\ )?{_PATH}++(?<=[A-Za-z]):\d+(?::\d+)?:(?:\s|in\ |$) | ==\d+== | \*\*\*\ (?:caught|Terminating)
    # Consoles.
    | \$\ +[a-z./~] | >>>\ [\w.]+(?:\(|\ =) | (?:PS\ )?[A-Z]:\\[^>]*> | \[?[\w.-]+@[\w.-]+[:\ ]\S*\ ?[$\#%]\ 
    | [\w.-]+:\S+\ \w+\$\ | \((?:gdb|lldb|Pdb)\) | Browse\[\d+\]> | In\ \[\d+\]: | (?:R|mysql|sqlite)>\ 
    | \[\d+\]\ +(?:["<]|-?\d[\d.e+-]*(?:\s|$)|TRUE|FALSE|NA\b|\w+_\d|\w+\ \ |\S+$(?<![./]))
    | \[\[\d+\]\]$ | \[\d*,\d*\] | \$\ ?[A-Za-z`][\w.`]*\ *(?::|$) | \#\#?>\ | \*\ (?:checking|installing)\ .*\.\.\.
    | R\ (?:version\ \d\S+|Under\ development).*\(\d{{4}}- | Platform:\ \w+- | Running\ under: | Matrix\ products:
    | (?:other\ )?attached\ (?:base\ )?packages: | loaded\ via\ a\ namespace | locale:$ | (?:BLAS|LAPACK)\S*:\ 
    | [d-](?:[r-][w-][xs-]){{3}}[\ @+.] | (?:GET|POST|PUT|DELETE)\ /\S*\ HTTP | HTTP/\d\S*\ \d{{3}}
    # Patches.
    | diff\ - | @@\ -\d | (?:\+\+\+|---)\ \S*[/.]\w\S*(?:\t|$|\ +\() | Index:\ \S+$ | index\ \w+\.\.\w+
    """,
    re.VERBOSE,
)
_NAME = r"[A-Za-z_$.@*][\w.$@:>-]*+(?:\[[^\]]*+\]++[\w.$]*+)*+"
_STATEMENT = re.compile(
    rf"""
      //|/\*|\*/|\#!/|\#'\ |\#\ ?(?:include\ ?[<"]|import\ [<"]|define\ [A-Z_]|ifn?def\ |endif|pragma\ )
    | [\])}}]*[{{}}][\s\])}},;]*$ | [\])]+; | \}}\ ?(?:else|catch|finally|while|,)
    | <[?!/]?[A-Za-z][\w:.-]*+(?:\ +[\w:.-]+\ ?=\ ?["'].*|\ ?/?>(?:.*>)?)$ | <!--.*-->$ | \\[a-z]+\{{
    | (?:var|let|const|val)\ [\w$]+\ ?(?:=|;|:\ \w+\ =) | (?:def|function|func|fn)\ ?[\w$.]*\ ?\(.*[{{:]$
    | (?:if|for|while|switch|catch)\ ?\(.*(?:\{{|;|[=<>!&|].*\))$ | import\ [\w.*]+(?:;|\ as\ \w+|\.\w+)$
    | from\ [\w.]+\ import\ | import\ .*\ from\ ["'] | class\ \w+(?:\(.*\):|.*\{{)$ | return\b.*[\w)];$(?<!\ [a-z];)
    | ["'][\w$.@/ -]+["']\ ?:\ ?(?:["'\[{{\d]|true|false|null) | [a-z]\w*\ ?:\ ?(?:'[^']*'|"[^"]*"|[\w.]+),$
    | {_NAME}(?:\([^()]*+\))?\ *<<?-\ ?\S | (?:SELECT\ .*\ FROM|INSERT\ INTO|UPDATE\ \w+\ SET|CREATE\ TABLE)\ 
    """,
    re.VERBOSE,
)
# These are code unless a sentence goes on around them.
_EXPRESSION = re.compile(
    rf"""
      {_NAME}\((?!s\)).*[),;{{(]$ | {_NAME}\($ | [a-z_$][\w.$\[\]]*+\ ?[-+*|:]?=\ ?\S*[A-Za-z(\["'] | [A-Z_]{{3,}}=\S
    | .*(?:\w\(.*\)|\ =\ .*|\]);$ | .*[\w)]\ ?\{{$ | \{{\ ?["']?\w+["']?\ ?: | \[\{{
    | (?:sudo|npm|npx|pip3?|git|svn|curl|wget|apt|apt-get|brew|docker|cd|export|\./\S+|R\ CMD)\ .*(?:[/=@]|\ -|install)
    | [a-z][\w+.-]*+(?:\ \S+){{0,3}}\ --?[A-Za-z][\w=-]*+(?:\ |$)(?=.*(?:\ -|/)|$)
    """,
    re.VERBOSE,
)
_STRING = re.compile(r"""(?<=[(=,:\[+])\ ?(?:"[^"]*"|'[^']*')|(?<=[\s;])(?://|\#+)\ .*""")
_WORD = r"""[(\["'“‘„«¿¡*_]*+(?:[^\W\d_]|[\u0300-\u036f\u0591-\u065f\u0900-\u0dff])++"""
_WORD += r"""(?:['’/-][^\W\d_]++)*+[)\]"'”’“»*_.,;:!?…،।]*+"""
_WORDS = re.compile(rf"(?<!\S){_WORD}(?!\S)")
_CLAUSE = re.compile(rf"(?<!\S)(?:{_WORD} {{1,2}}){{3}}{_WORD}(?!\S)")
# Thai, Lao, Burmese, Khmer, kana and Han, which put no spaces between words.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
_URL = re.compile(r"(?:\b(?:https?|ftp|file)://|\bwww\.)[!-~]+")
_BULLET = re.compile(r"(?:[-*•]|\d\d?[.)]|\[\d\d?\]:?) +")
_PROMPT = re.compile(r"(?:> ?)+")
_VERSION = re.compile(
    r"(?<![\d$€£.,])(?!\d{3}\.\d{3}\.\d{4}|\d\d?\.\d\d?\.(?:19|20)\d\d\b)\d++\.\d++(?:\.\d|(?<!\.\d\d)(?!%))"
    r"|\b(?:iOS|Android|Windows|Win|iPhone|iPad|Nexus|Galaxy|Ubuntu|Xcode|macOS|OS ?X|Chrome|Firefox) ?\d"
    r"|^(?i:devices?|os|platforms?|browser|sdk|cli|environment|version|simulator|emulator) ?[:=]"
)
_NUMBER = re.compile(r"(?<!\S)[-+(<$€£]*+\.?\d[\d.,]*+(?:e[-+]?\d+)?[%)]?(?!\S)|\bNA\b")
_PHONE = re.compile(r"\d{3}\)?[ .-]\d{3}[ .-]\d{4}|\+\d\d? ?[(\d]")
_COLUMNS = re.compile(r"\S(?: {3,}| *\t\s*| \| )(?=\S)")
_SIGNS = re.compile(r"[={}<>\\|_^~]|\w[(\[]|[a-z]\.[a-z]{2}|\w/\w+/|::|\$[a-z]|^[)\]]")
_SENTENCE_END = re.compile(r"[^\W\d_]{2}[.!?]$|[。！？]$")


def kind_of(line: str) -> str:
    text = line.strip()
    if not text:
        return BLANK
    if len(text) > _JUDGED:
        text = f"{text[: _JUDGED - 20]} {text[-19:]}"
    if _OUTPUT.match(text):
        return CODE
    if prompt := _PROMPT.match(text):
        # A prompt and a quote mark look alike, so what follows decides.
        rest = text[prompt.end() :] or ">"
        kind = CODE if _OUTPUT.match(rest) else _kind_of_words(rest)
        return ODD if kind == SHORT else kind
    kind = _kind_of_words(text)
    return ODD if text[0] in "#+" and kind in (PROSE, SHORT) else kind


def is_mostly_prose(text: str) -> bool:
    """Whether preformatted text is a letter, as it is where a client wraps a whole mail so."""
    prose = sum(len(line) for line in text.split("\n") if kind_of(line) == PROSE)
    ends = len(re.findall(r"[^\W\d_][.!?](?!\S)|[。！？]", text))
    return 2 * prose > len(text) and 400 * ends > len(text)


def _kind_of_words(text: str) -> str:
    bullet = _BULLET.match(text)
    item = text[bullet.end() :] if bullet else text
    if ("://" in item or "www." in item) and _is_link(item):
        return LINK
    if not _SIGNS.search(item) and _CLAUSE.search(item) and not _VERSION.search(item):
        return FIGURES if "  " in item and _is_row(item) else PROSE
    if _STATEMENT.match(text) or _OUTPUT.match(item):
        return CODE
    bare = _STRING.sub(" 0", item)
    unspaced = 0 if bare.isascii() else len(_UNSPACED.findall(bare))
    words, tokens = len(_WORDS.findall(bare)) + unspaced // 2, len(bare.split())
    clause = unspaced > 3 or _CLAUSE.search(bare)
    if not clause and not bullet and _EXPRESSION.match(bare):
        return CODE
    if words > 1 and _SENTENCE_END.search(bare):
        return PROSE
    if _is_row(item):
        return FIGURES
    if words < 7 and _VERSION.search(item) and not item.endswith("?"):
        return PROSE if clause and not re.search(r"[:=] ?\S", item) else VERSION
    if clause or (words > 3 and 2 * words > tokens):
        return PROSE
    return ODD if _SIGNS.search(item) else SHORT


def _is_link(text: str) -> bool:
    label = _URL.sub("", text).strip(" <>()[].,")
    words = len(label.split()) + len(_UNSPACED.findall(label)) // 2
    return not words or (words <= 3 and label.endswith((":", "：", "-")))


def _is_row(text: str) -> bool:
    numbers = len(_NUMBER.findall(text))
    if not numbers or _PHONE.search(text):
        return False
    return (numbers > 2 and 2 * numbers > len(text.split())) or len(_COLUMNS.findall(text)) > 1
