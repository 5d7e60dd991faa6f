"""The parameters of the generators that are trained from scratch."""

from implicit_summ.core.section import Section


class ScratchParameters(Section):
    pass
