# The titlers of the README's table, on all of AESLC's test mails. docs/results.md has the outcome.
name: headline

study:
  folder: results/headline
  blocks:
    # The model of `best` and as many examples, but every weight, any pair and the likeliest title.
    - name: control
      label: plain fine-tuning
      corpus: aeslc
      generator: facebook/bart-large-cnn
      schedule: none
      segments: 2
      seed: [1, 2]
      params:
        preset: plain
        curriculum.budget: 1600
        curriculum.tolerance: 0.03
        generator.int8: true
    - name: best
      label: best
      against: control
      corpus: aeslc
      seed: [2, 3]
      params: {preset: best}
