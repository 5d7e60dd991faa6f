"""How mail programs mark a mail as deleted, as spam or as a draft."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

from implicit_summ.sources.mail.people import Header

DELETED, SPAM, DRAFTS = KINDS = ("deleted", "spam", "drafts")
Marks = frozenset[str]
NO_MARKS: Marks = frozenset()

# What Gmail, Outlook, Apple Mail, Thunderbird and the large webmails call these folders.
_FOLDERS = {
    DELETED: """trash, deleted, deleted items, deleted messages, deleted mail, wastebasket,
        recoverable items, papierkorb, gelöscht, gelöschte elemente, gelöschte objekte, corbeille,
        éléments supprimés, messages supprimés, papelera, elementos eliminados, paperera, cestino,
        posta eliminata, elementi eliminati, lixeira, lixo, reciclagem, itens excluídos,
        itens eliminados, prullenbak, prullenmand, verwijderde items, papperskorg, papperskorgen,
        borttaget, borttagna objekt, papirkurv, slettet post, slettede elementer, roskakori,
        poistetut, kosz, elementy usunięte, koš, kôš, odstraněná pošta, kuka, törölt elemek,
        coș de gunoi, elemente șterse, çöp kutusu, silinmiş öğeler, κάδος απορριμμάτων,
        διαγραμμένα, корзина, удаленные, удалённые, кошик, видалені, кошче, אשפה, פריטים שנמחקו,
        المهملات, العناصر المحذوفة, ゴミ箱, ごみ箱, 削除済みアイテム, 已删除,
        已删除邮件, 废纸篓, 垃圾桶, 刪除的郵件, 휴지통, 지운 편지함, sampah,
        thùng rác, ถังขยะ, ट्रैश""",
    SPAM: """spam, junk, junk mail, junk email, bulk, bulk mail, spamverdacht, indésirables,
        courrier indésirable, pourriel, correo no deseado, no deseado, correu brossa,
        posta indesiderata, indesiderata, lixo eletrônico, lixo eletrónico, ongewenst,
        ongewenste email, skräppost, søppelpost, uønsket post, uønsket mail, roskaposti,
        wiadomości śmieci, nevyžádaná pošta, levélszemét, email nedorit, gereksiz,
        gereksiz eposta, ανεπιθύμητα, ανεπιθύμητη αλληλογραφία, спам, нежелательная почта, ספאם,
        דואר זבל, الرسائل غير المرغوب فيها, 迷惑メール, 垃圾邮件, 垃圾郵件, 스팸, 스팸함, 정크 메일,
        thư rác, จดหมายขยะ, स्पैम""",
    DRAFTS: """drafts, draft, unsent messages, entwürfe, entwurf, brouillons, brouillon,
        borradores, borrador, esborranys, bozze, bozza, rascunhos, rascunho, concepten, utkast,
        kladder, kladde, luonnokset, luonnos, wersje robocze, wersja robocza, kopie robocze,
        koncepty, piszkozatok, ciorne, mesaje nefinalizate, taslaklar, taslak, πρόχειρα,
        черновики, черновик, чернетки, чернови, טיוטות, المسودات, مسودات, 下書き, 草稿, 草稿箱,
        임시보관함, draf, thư nháp, ร่างจดหมาย, ड्राफ़्ट""",
}
# IMAP's own UTF-7, in which servers and Thunderbird keep a folder's name.
_IMAP_UTF7 = re.compile(r"&([A-Za-z0-9+,]+)-")
# Thunderbird calls a second folder of one name "Trash-1".
_NO_LETTERS = re.compile(r"-\d\Z|[\s_-]")
_MAILDIR_FLAGS = re.compile(r"[:;!]2,([A-Za-z]*)")
_MBOX_FLAGS = re.compile(r"[RODFATNU ]+")
_HEXADECIMAL = re.compile(r"[0-9a-fA-F]{4,8}")
# A header, a bit of the number in it, and what that means.
_BITS = (
    ("x-mozilla-status", 0x8, DELETED),
    ("x-mozilla-status2", 0x200000, DELETED),
    ("x-evolution", 0x2, DELETED),
    ("x-evolution", 0x4, DRAFTS),
    ("x-evolution", 0x80, SPAM),
)


@dataclass(frozen=True)
class LeftOut:
    """Stands for a mail of a kind that the user did not ask for, so that it is counted."""

    kind: str


def left_out(marks: Marks, include: Collection[str]) -> LeftOut | None:
    return next((LeftOut(kind) for kind in KINDS if kind in marks and kind not in include), None)


def _plain(name: str) -> str:
    return _NO_LETTERS.sub("", unicodedata.normalize("NFC", name).lower())


_KIND_OF = {_plain(name): kind for kind, names in _FOLDERS.items() for name in names.split(",")}


def _named(names: list[str]) -> Marks:
    # British Gmail's "Bin" has a capital, which a folder of programs has not.
    plain = ("trash" if name.strip() == "Bin" else _plain(name) for name in names)
    return frozenset(_KIND_OF[name] for name in plain if name in _KIND_OF)


def of_folder(name: str) -> Marks:
    """For "Trash", and also for ".INBOX.Trash", "Trash.sbd" or "Deleted Messages.mbox"."""

    def decoded(found: re.Match[str]) -> str:
        return f"+{found[1].replace(',', '/')}-".encode().decode("utf-7", "replace")

    return _named(_IMAP_UTF7.sub(decoded, name).split("."))


def of_maildir_file(name: str) -> Marks:
    flags = "".join(_MAILDIR_FLAGS.findall(name))
    return frozenset(kind for flag, kind in (("T", DELETED), ("D", DRAFTS)) if flag in flags)


def of_headers(header: Header) -> Marks:
    marks: set[str] = set()
    if labels := header("x-gmail-labels"):
        marks |= _named([label.strip('" ').rpartition("]/")[2] for label in labels.split(",")])
    for name, bit, kind in _BITS:
        if (value := header(name)) and _HEXADECIMAL.fullmatch(number := value.split("-")[-1]):
            marks |= {kind} if int(number, 16) & bit else set()
    flags = "".join(filter(_MBOX_FLAGS.fullmatch, (header("status"), header("x-status"))))
    if "D" in flags:
        marks.add(DELETED)
    if (
        "T" in flags
        or header("x-unsent") == "1"
        or header("x-mozilla-draft-info")
        or header("x-uniform-type-identifier") == "com.apple.mail-draft"
    ):
        marks.add(DRAFTS)
    if {"junk", "$junk"} & set(
        f"{header('x-keywords')} {header('x-mozilla-keys')}".lower().split()
    ):
        marks.add(SPAM)
    return frozenset(marks)
