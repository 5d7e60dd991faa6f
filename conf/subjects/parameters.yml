# A titler for AESLC's own subjects, where `default` aims at the annotations. See docs/results.md.
name: subjects
preset: default

source:
  path: data/01_raw/aeslc
  format: aeslc

pairs:
  filter: false

# Real subjects are short, so no length is preferred, and only the worst quarter is left out.
curriculum:
  score: appropriateness
  best_share: 0.75
  budget: 24000
  batch_size: 16
  segments: 4
  dev_examples: 150
  tolerance: 0.05

generator:
  max_source_tokens: 160
  openings: 16
