# The Avocado Research Email Collection: `implicit-summ fetch avocado` says where to get it.
name: avocado
preset: default

source:
  path: data/01_raw/avocado
  format: avocado

# For the quotes pipeline: `implicit-summ fetch enron-summaries`. As in the thesis, every setting
# is chosen on one of the two sets, and tested on the other.
summarizer:
  references:
    ecs: data/01_raw/enron-summaries/CorporateSingleXML
    eps: data/01_raw/enron-summaries/PersonalSingleXML
  min_summary_words: 0
