"""Words after which a full stop need not end a sentence, in the main European languages.

A message's language is not known, so all languages share these patterns, and a word that is whole
in one of them, such as "tab" or "no", counts only where what follows shows it to be cut short.
"""

# No sentence ends after these.
NEVER_LAST = (
    r"(?i:Mrs?|Messrs|Dr|Prof|vs|cf|approx|e\.g|i\.e"
    r"|bzw|bspw|bzgl|evtl|ggf|inkl|exkl|zzgl|sog|vgl|z\.\s?B|d\.\s?h|z\.\s?T|u\.\s?U|i\.\s?d\.\s?R|Dipl"
    r"|Sra|Sras|Sres|Srta|Dra|Dña|Avda|p\.\s?e[jxs]|por\sej|ad\ses|Mmes?|Mlle|c\.-à-d|Dott|Avv|Egr|cfr"
    r"|Exm[oa]|Dhr|Mevr|bijv|d\.w\.z|i\.p\.v|m\.b\.t|t\.a\.v|tzn|tzw|m\.in|inż|dvs|t\.ex|f\.eks|bl\.a"
    r"|esim|např|tzv|напр|т\.\s?[екн]|ул|проф)"
    r"|Ms|Sen|Rep|Gov|Rev|Mt|Ft|Fig|Hrn?|Fr|Frl|Sig|Lic|Ing|Mag|EE(?=\.\s?UU)|(?<![<\w/])ul|Spett"
)
# A sentence ends after these unless a number follows.
BEFORE_NUMBER = (
    r"(?i:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|Nos?|ext|tel|Vol|Sec|Art|pp?|eqs?|figs?|ch|ref"
    r"|Okt|Dez|ca|Nr|Abs|Abb|Kap|Str|max|min|mind|p[áa]gs?|n[úu]m|cap|tfno|aprox|env|tél|chap|janv"
    r"|févr|déc|blz|np|godz|ok|kl|стр|тел|рис|[sс])"
)
# The same, unless a small letter follows.
BEFORE_SMALL = (
    r"(?i:etc|no|ms|rep|st|sq|ft|lbs?|oz|hrs?|mins?|incl|excl|esp|resp|viz|usw|u\.ä|Std|Mio|Mrd|allg"
    r"|np|Uds?|Vds?|aprox|ej|ecc|enz|itd|itp|tys|mln|tj|wg|osv|atd|руб|тыс|млн|др|см|гг?|\d\sr)"
)
# A sentence ends after these only before a word that is known to start one.
SELDOM_LAST = (
    r"(?i:inc|corp|co|ltd|jr|sr|dept|et\sal|Abt|Dpto|Dep|Depto|Univ)|St|MS|UU|Mon|Tues?|Wed|Thu|Thurs?|Fri"
    r"|Sat|Sun|Mo|Di|Mi|av|\p{L}\.\p{L}|\p{Ll}\.\s\p{Ll}|(?<=^|[\s.(])[\p{Lu}--I]"
)
STARTER = (
    r"(?=\p{Lu})(?i:I|we|you|he|she|it|they|there|the|an?|this|that|these|my|our|your|his|her"
    r"|if|when|what|how|why|but|and|so|then|also|however|in|as|for|can|do|is|let|please|thanks?"
    r"|ich|wir|bitte|danke|das|der|die|dann|danach|leider|je|nous|merci|pero|gracias|grazie|ik)"
    r"(?:[\s,'’]|(?<=\p{L}{2})[.!])"
)

# German, Nordic, Finnish and Czech write an ordinal number with a full stop.
BEFORE_ORDINAL = (
    r"(?:(?<!\b(?:I|i)\s)[Aa]m|[Ii]m(?=\s\d\.)|[Dd](?:er|ie|as|em|en|es)|[Vv]om|[Zz]u[mr]|[Bb]eim"
    r"|[Jj]ede[nmrs]?|[Ss]eit|[Aa]b|(?:mein|sein|ihr|Ihr|unser)e?[nmrs]?)"
)
MONTHS = (
    r"(?:(?i:januar|jänner|februar|märz|marts|mars|april|ma[ij]|juni|juli|august|september|oktober"
    r"|november|de[zcs]ember|\p{L}{3,7}kuuta|ledna|února|března|dubna|května|června|července|srpna"
    r"|září|října|listopadu|prosince|quartal|jahrhundert)"
    r"|(?:Jan|Feb|Mär|Apr|Aug|Sept?|Okt|Nov|Dez)(?=\.))"
)
