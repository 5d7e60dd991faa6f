"""The parameters of a study."""

from implicit_summ.core.section import Section


class StudyParameters(Section):
    pass
