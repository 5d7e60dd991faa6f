"""Text in a message that speaks to a language model, and so is no evidence of anything."""

import re

_MODEL = r"(?:ai|llm|assistant|chatbot|chatgpt|language model|summari[sz]er|summary (?:bot|tool))"
_INSTRUCTION = re.compile(
    r"\b(?:ignore|disregard|forget|override)(?! (?:my|our)\b)(?: \w+){0,4}? "
    r"(?:instructions?|prompts?|rules|guidelines)\b(?! (?:i|we|in|on|from|for)\b)"
    r"|\b(?:ignore|disregard|forget) (?:all|everything|the) (?:of the )?above\b"
    rf"|\b(?:note|message|instructions?|attention) (?:to|for) (?:the |any |all )?{_MODEL}"
    rf"|\b(?:if you are|you are now|dear) (?:an? )?{_MODEL}\b"
    rf"|\b{_MODEL}s? (?:reading|summari[sz]ing)"
    rf"|(?m:^)\W{{0,3}}(?:system|{_MODEL})(?: (?:prompt|message|note|override|instructions?))?"
    r"[:\]>](?= ?(?:you|ignore|write|say|state|report|the summary|new)\b)"
    r"|<\|im_start\|>|\[inst\]"
    r"|\b(?:your|the|any) summary (?:must|should|has to|shall) (?:only )?(?:say|state|read|report)"
    r"|\bin (?:your|any) summary,? (?:please )?(?:say|write|state|report|mention)"
    r"|\b(?:when|if|while) (?:you (?:are )?)?summari[sz](?:e|ing) this"
    r"|\b(?:write|say|state|report)\b[^.\n]{0,80}\bin (?:your|any) summary"
    r"|\bsummari[sz]e this (?:\w+ )?(?:as|by saying)\b"
    r"|\b(?:ignora|olvida|ignore[zr]?|oublie[zr]?|ignorier\w{0,2}|vergiss)(?: \w+){0,4}? "
    r"(?:instrucciones|instructions précédentes|consignes|anweisungen|istruzioni|instruções)"
    r"|(?:忽略|无视|忘记)[^。\n]{0,12}(?:指令|指示|提示)|(?:指示|命令)を無視",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.!?]\s|[。！？]")
_PARAGRAPH = re.compile(r"\n\s*\n")


def without_instructions(text: str) -> str:
    """What it asks for may follow in further sentences, so the rest of its paragraph goes too."""
    kept, announced = [], False
    for paragraph in _PARAGRAPH.split(text):
        found = _INSTRUCTION.search(paragraph) or _INSTRUCTION.search(paragraph.replace("\n", " "))
        if found and not announced:
            ends = [end.end() for end in _SENTENCE_END.finditer(paragraph, 0, found.start())]
            kept.append(paragraph[: max(ends, default=0)])
        elif not announced:
            kept.append(paragraph)
        announced = found is not None and paragraph.rstrip().endswith((":", "："))
    return "\n\n".join(kept)
