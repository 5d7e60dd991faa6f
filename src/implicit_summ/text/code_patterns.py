"""How lines of logs, stack traces, consoles, patches and programs begin. Each fits a whole kind."""

import re

_LEVEL = r"(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|SEVERE|CRITICAL|NOTICE)"
_CLOCK = r"\d\d?:\d\d:\d\d"
_DATE = r"(?:\d{2,4}[-/.])?\d\d?[-/.]\d\d(?:\d\d)?"
_NAME = r"[A-Za-z_$.@*][\w.$@:>-]*+(?:\[[^\]]*+\]++[\w.$]*+)*+"

_LOGS = (
    rf"\[ ?(?i:{_LEVEL}) *[\]:,]",
    r"(?:TRACE|DEBUG|WARN|ERROR|FATAL|SEVERE) *[:|\[]|WARNING:\S",
    # People open a sentence with "INFO:" too.
    r"INFO *[:|\[](?! .*[.?!](?: |$))",
    r"(?:DEBUG|INFO|WARN|ERROR) .*[:=/_]",
    r"[VDIWEF]/[\w.$:/-]++ *[(:]",
    rf"\[?{_DATE}[ T]{_CLOCK}(?:[.,:]\d|[Z\]]| (?:[AP]M )?(?:\[|{_LEVEL}|\S+[\[:]\D))",
    rf"\[?{_CLOCK}(?:[.,]\d{{3}}| +\[?{_LEVEL})|\[ *\d+\.\d{{3,}}\]",
    rf"(?:\w{{3}} )?\w{{3}} +\d\d? {_CLOCK} (?:\S+ ){{1,2}}\S+(?:\[\d+\]|: )",
    r"\d+\.\d+\.\d+\.\d+ \S+ \S+ \[|(?:time|level|ts)=\S+ \w+=",
    r"npm (?:ERR!|WARN|error|warn|http)|!(?:ENTRY|MESSAGE|STACK)",
    r"\[(?:exec|javac|java|echo|copy|mkdir|apply)\]",
    r"(?:g?make(?:\[\d+\])?|ld|-?(?:ba|z)?sh|clang|gcc|configure): |checking .*\.\.\. ",
)
_ERRORS = (
    r"(?:Uncaught |Unhandled |Caused by: )?(?:[\w$]++\.)*+[A-Z]\w*(?:Error|Exception|Warning)"
    r"(?::|$| at \S+:\d)",
    r"(?:Uncaught )?(?:Error|error|fatal|panic|Fatal error|FATAL EXCEPTION)(?:\[\w+\])? ?: *\S",
    r"(?:Error|Erreur|Fehler|Errore|Erro|Warning) (?:in|en|dans|em) [^ (]++(?:\(|.* :(?: |$))",
    r"Warning messages?:|In addition: Warning|(?:\d+: )?In [\w.:]+ ?\(.* :(?: |$)",
    r"Execution halted|Calls: \S+ (?:->|\.\.\.)|Loading required package:",
    r"Traceback(?: \(most|:$)|Exception in thread|Segmentation fault(?:$|:| \()|goroutine \d",
    r"(?:from )?(?:[A-Za-z]:)?[\w./\\~@+-]++(?<=[A-Za-z])(?::\d+){1,2}:(?:\s|in |$)",
    r"/[\w./-]++: \d+: |.* = -1 E[A-Z]+ \(",
    r"==\d+==|\*\*\* (?:caught|Terminating|Call stack)",
)
_FRAMES = (
    r"(?:\d+\s+)?at (?:new |async )?[^ (]++ ?(?:\[as \w+\] )?"
    r"\((?:[^()]*:\d+|[Nn]ative|Unknown|<anon|\w+\.java)",
    r"at \S+:\d+$(?<!\d:\d\d)|at [\w`<>]+(?:\.[\w`<>$]+){2,}\(|\.\.\. \d+ more",
    r"File \"[^\"]+\", line \d|Thread \d+(?: Crashed| name)?:",
    r"#?\d+ +(?:\S+\s+){0,2}0x[0-9a-f]{6}|#\d+ +(?:pc |/)|0x[0-9a-f]{6}",
)
_CONSOLES = (
    r"[$%] +(?:[a-z][\w.-]*+(?: \S+)?(?:$| -| \S*[/.=])|[.~]?/|[A-Z_]+=|R(?:script)? )",
    r"\$ [a-z][\w.-]+ |Content-(?:Type|Transfer-Encoding|Disposition): ",
    r">>> [\w.]+(?:\(| =)|In \[\d+\]:|(?:PS )?[A-Z]:\\[^>]*>",
    r"(?:\(\w+\) )?\[?[\w.-]++(?:@| at )[\w.-]++[: ]\S* ?[$#%] |[\w.-]++:\S+ \w+\$ ",
    r"\((?:gdb|lldb|Pdb)\)|(?:Browse\[\d+\]|R|mysql|sqlite)> ",
    r"[d-](?:[r-][w-][xs-]){3}[ @+.]|(?:GET|POST|PUT|DELETE) /\S* HTTP|HTTP/\d\S* \d{3}",
    # A path alone.
    r"(?:~|\.{1,2})?(?:/[\w.@+-]++){3,}/?$|[A-Z]:(?:\\[\w.@+-]++){2,}$",
)
_R_OUTPUT = (
    r"\[\d+\] +(?:[\"<]|-?\d[\d.e+-]*(?:\s|$)|TRUE|FALSE|NA\b|\w+_\d|\w+  |[\w.]+$(?<!\.))",
    r"\[\[\d+\]\]$|\[\d*,\d*\]|\$ ?[A-Za-z`][\w.`]* *(?::|$)|##?>(?: |$)|#+ +\[\d+\] ",
    r"\*+ (?:checking|installing) .*\.\.\.|<(?:environment|bytecode): ",
    r"\*{2,3} (?:installing|preparing|testing|building|byte-compile) [a-z ]+$",
    r"R (?:version \d\S+|Under development).*\(\d{4}-|Platform: \w+-|Running under:",
    r"Matrix products:|(?:BLAS|LAPACK)\S*: |locale:$|loaded via a namespace",
    r"(?:other )?attached (?:base )?packages:",
)
_PATCHES = (
    r"diff -|@@ -\d|Index: \S+$|index \w+\.\.\w+",
    r"(?:\+\+\+|---) \S*[/.]\w\S*(?:\t|$| +[(\d])|From [0-9a-f]{40} ",
)
_STATEMENTS = (
    r"//|/\*|\*/|#!/|#' ",
    r"# ?(?:include ?[<\"]|import [<\"]|define [A-Z_]|ifn?def |endif|pragma )",
    r"[\])}]*[{}][\s\])},;]*$|[\])}]++;|\} ?(?:else|catch|finally|while|,)",
    r"<[?!/]?[A-Za-z][\w:.-]*+(?: +[\w:.-]+ ?= ?[\"'](?:.*[>\"']|[^>]*)| ?/?>(?:.*>)?)$",
    r"<!--.*-->$|\\[a-z]+\{[^{}]*(?:\}|\}\{.*)?$",
    r"(?:var|let|const|val) [\w$]+ ?(?:=|;|: \w+ =)",
    r"(?:def|function|func|fn) ?[\w$.]* ?\(.*[{:]$|class \w+(?:\(.*\):|.*\{)$",
    r"(?:if|for|while|switch|catch) ?\((?:.*[{;]$|.*<-|(?=.*[=<>!&|]).*\)$)",
    r"import [\w.*]+(?:;| as \w+|\.\w+)$|from [\w.]+ import |import .* from [\"']",
    r"[\[{]++\"\w++\": ?\S",
    r".*\) ?\{$|function ?\((?!s\)).*\)$|`[^`]+[(=][^`]+`$|(?:extern|static|typedef|const) .*;$",
    r"(?:static )?(?:void|int|char|double|bool|[A-Z]{3,}) \*?\w+\(.*[,)]$|[ADM] +\S+/\S+$",
    r"return(?: [\w.]+|\(.*\))?;$",
    r"[\"'][\w$.@/ -]+[\"'] ?: ?(?:[\"'\[{\d]|true|false|null)",
    r"[a-z]\w* ?: ?(?:'[^']*'|\"[^\"]*\"|[\w.]+),$",
    rf"{_NAME}(?:\([^()]*+\))? *<<?-(?: ?\S|$)|{_NAME}\(.*\);$",
    r"(?:SELECT .* FROM|INSERT INTO|UPDATE \w+ SET|CREATE TABLE) ",
)
_EXPRESSIONS = (
    rf"{_NAME}\((?!s\))(?:.*[),;{{(])?$",
    r"[a-z_$][\w.$\[\]]*+ *[-+*|:]?= ?\S*[A-Za-z(\[\"']|[A-Z_]{3,}=\S",
    r"(?=.*(?:\w\(| = |\[)).*;$|.*[\w)\"']:? ?\{$|\{ ?[\"']?\w+[\"']? ?:|\[\{",
    r"(?:\S+ )?(?:\|>|%>%)(?: \w+\(|$)|\S+(?: \S+){0,3}  += \S",
    r"(?:sudo|npm|npx|pip3?|git|svn|curl|wget|apt|apt-get|brew|docker|cd|export|\./\S+|R CMD) "
    r".*(?:[/=@]| -|install)",
    # Any command with options, but not "see you --Sally".
    r"[a-z][\w+-]*+(?: \S+){0,3} (?:-[a-z]$|--[a-z]+[=-]\S|--?[A-Za-z][\w=-]*+ (?:-|.*(?: -|/)))",
)

# What a program printed, whatever words are in it.
OUTPUT = re.compile("|".join(_LOGS + _ERRORS + _FRAMES + _CONSOLES + _R_OUTPUT + _PATCHES))
STATEMENT = re.compile("|".join(_STATEMENTS))
# Code, unless a sentence goes on around it.
EXPRESSION = re.compile("|".join(_EXPRESSIONS))
