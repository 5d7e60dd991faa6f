"""The words that tell a model which language to write in."""

from implicit_summ.core.errors import UserError
from implicit_summ.text.cleaning import one_line
from implicit_summ.text.language import languages_of

_NAMES = {
    "ar": "Arabic", "cs": "Czech", "da": "Danish", "de": "German", "el": "Greek", "en": "English",
    "es": "Spanish", "fa": "Persian", "fi": "Finnish", "fr": "French", "he": "Hebrew",
    "hi": "Hindi", "hu": "Hungarian", "id": "Indonesian", "it": "Italian", "ja": "Japanese",
    "ko": "Korean", "nl": "Dutch", "no": "Norwegian", "pl": "Polish", "pt": "Portuguese",
    "ro": "Romanian", "ru": "Russian", "sv": "Swedish", "th": "Thai", "tr": "Turkish",
    "uk": "Ukrainian", "vi": "Vietnamese", "zh": "Chinese",
}  # fmt: skip
_LONGEST_NAME = 40


def language_named(given: str | None) -> str | None:
    """A name stays as it is, and a code such as `de` becomes one."""
    if given is None:
        return None
    name = one_line(given)
    if not 0 < len(name) <= _LONGEST_NAME:
        raise UserError("--language takes the name of a language, such as German.")
    return _NAMES.get(name.lower(), name)


def which_language(text: str, language: str | None) -> str:
    """Asked in English, a model tends to answer in English, unless the other language is named."""
    if language is not None:
        return language
    found = _NAMES.get(next(iter(languages_of([text])), ""))
    return f"the language of the text{f' (probably {found})' if found else ''}"
