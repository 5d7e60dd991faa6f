"""Measure the sentence splitter beside two libraries, for accuracy and speed.

    pip install --target peers pysbd sentencex
    PYTHONPATH=peers python benchmarks/sentences.py ECS_FOLDER

English is the sentences of the Enron summaries corpus, joined by spaces. The other languages are
model-written, by the author of the rules, so they favour this splitter. The libraries are told the
language, which the product does not know.
"""

import argparse
import re
import time
from itertools import accumulate
from pathlib import Path

import pysbd
import sentencex

from implicit_summ.text.sentences import split_sentences

WRITTEN = {
    "de": "Die Lieferung vom 12. Januar enthielt u. a. zwei defekte Geräte.|Laut Hr. Maier bzw. Fr."
    " Kunz kostet das ca. 300 Euro inkl. Versand.|Siehe Abs. 3 bzw. S. 14 im Vertrag.|Der 2."
    " Termin ist gem. Absprache am Mo. um 9 Uhr.|Wir brauchen Kabel, Stecker usw."
    "|Können Sie das prüfen?",
    "fr": "M. Durand a appelé le 3 janv. au sujet de la facture.|Voir p. 12 et l'art. 4 du contrat."
    "|Il manque env. 20 pièces, c.-à-d. deux cartons.|Mme Roux habite av. Foch."
    "|Pouvez-vous venir ?",
    "es": "El Sr. Pérez y la Dra. Ruiz llegan a las 9 a. m. del lunes.|Falla con tildes, p. ej. en"
    " la pág. 3.|Cuesta aprox. 40 euros.|Vive en la Avda. Libertad, núm. 5.|¿Puede Ud. revisarlo?",
    "it": "Il Dott. Bianchi e l'Ing. Verdi arrivano domani.|Vedi pag. 4 e l'art. 12.|Servono cavi,"
    " prese ecc. per la sala.|Spett. Ditta Rossi, ecco la fattura.|Potete controllare?",
    "nl": "Dhr. De Vries belde i.v.m. de factuur.|Neem bijv. de offerte op blz. 3.|Het kost ca. 40"
    " euro incl. btw.|Er ontbreken o.a. twee dozen.|Kunt u dit nakijken?",
    "pl": "Spotkanie jest o godz. 10 przy ul. Długiej.|Brakuje m.in. dwóch faktur z 2023 r. i"
    " umowy.|Koszt to ok. 5 tys. zł.|Pisał o tym prof. Nowak.|Czy mogą Państwo sprawdzić?",
}


def ends(sentences: list[str]) -> set[int]:
    """Where each sentence but the last ends, counted in letters and digits."""
    places = list(accumulate(sum(map(str.isalnum, sentence)) for sentence in sentences))
    return set(places) - {0, *places[-1:]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="CorporateSingleXML")
    mails = [file.read_text(errors="replace") for file in parser.parse_args().folder.glob("*.xml")]
    english = [re.findall(r"<sentence [^>]*>\s*(.*?)\s*</sentence>", m, re.DOTALL) for m in mails]
    sets = {
        "English": [("en", sentences) for sentences in english],
        "model-written": [(language, text.split("|")) for language, text in WRITTEN.items()],
    }
    splitters = {
        "implicit-summ": lambda language, text: split_sentences(text),
        "pysbd": lambda language, text: pysbd.Segmenter(language).segment(text),
        "sentencex": sentencex.segment,
    }
    for name, split in splitters.items():
        for label, texts in sets.items():
            start, wrong, missed, true = time.process_time(), 0, 0, 0
            for language, sentences in texts:
                found = ends(list(split(language, " ".join(" ".join(sentences).split()))))
                wrong += len(found - ends(sentences))
                missed += len(ends(sentences) - found)
                true += len(ends(sentences))
            seconds = time.process_time() - start
            print(f"{name}, {label}: {wrong} wrong, {missed} of {true} missed, {seconds:.2f} s")


if __name__ == "__main__":
    main()
