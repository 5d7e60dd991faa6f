# The sample. docs/reference.md lists every parameter and preset.
preset: quick

source:
  path: data/01_raw/sample.mbox
