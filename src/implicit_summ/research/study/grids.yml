# The corpora and grids that ship with the package. docs/papers.md explains the keys.

corpora:
  sample:
    source: {path: data/01_raw/sample.mbox}
  aeslc:
    source: {path: data/01_raw/aeslc, format: aeslc}
    pairs: {filter: false}
  tifu:
    source: {path: data/01_raw/tifu}

grids:
  # On the run's own corpus, generator and preset, but over all the pairs, as in the thesis.
  sample:
    params:
      curriculum.best_share: 1
      evaluation.guard: false
      curriculum.tolerance: 0
      curriculum.segments: 5
    blocks:
      - name: main
        schedule: [none, one_pass, noise_annealing]
        score: appropriateness
        seed: [1, 2]

  cpu:
    preset: plain
    params:
      curriculum.budget: 2000
      curriculum.dev_examples: 150
      curriculum.segments: 5
      generator.model: facebook/bart-base
      generator.max_source_tokens: 64
      scores.entailment_tokens: 80
      scores.entailment_precision: auto
      evaluation.test_examples: 600
      evaluation.guard: false
      generator.prose: false
    blocks:
      - name: main
        corpus: aeslc
        schedule: [none, one_pass, baby_step, noise_annealing, filtering]
        seed: [1, 2, 3]
        params: &light
          curriculum.batch_size: 16
          generator.frozen_embeddings: true
          generator.frozen_share: 0.67
          generator.dropout: false
          generator.int8: true
      - name: control
        corpus: aeslc
        schedule: one_pass
        score: random
        seed: [1, 2, 3]
        params: *light
      - name: scores
        corpus: aeslc
        schedule: one_pass
        score: [target_length, source_length, extraction_rate, entailment]
        seed: 1
        params: *light
      - name: filtering
        corpus: aeslc
        schedule: filtering
        score: target_length
        seed: 1
        params: *light
      - name: scratch
        corpus: aeslc
        generator: [transformer, lstm]
        schedule: [none, noise_annealing, one_pass, baby_step]
        seed: [1, 2, 3]
        params:
          curriculum.budget: 40000
          curriculum.batch_size: 32
          curriculum.dev_examples: 600
          generator.min_title_tokens: 1
          generator.length_penalty: 1.0
      - name: reddit
        corpus: tifu
        schedule: [none, noise_annealing, one_pass, filtering]
        seed: 1
        params: *light

  thesis:
    preset: thesis
    blocks:
      - &bart
        name: bart
        corpus: [aeslc, tifu]
        generator: facebook/bart-base
        schedule: [none, one_pass, baby_step, noise_annealing]
        score: [appropriateness, target_length]
        segments: [5, 10]
        seed: [1, 2, 3, 4, 5]
      - <<: *bart
        name: filtering
        schedule: filtering
      - <<: *bart
        name: scores
        schedule: [one_pass, noise_annealing]
        score: [source_length, extraction_rate, entailment]
      - <<: *bart
        name: scratch
        generator: [transformer, lstm]
        params: {generator.learning_rate: 0.0007}
      - <<: *bart
        name: control
        schedule: one_pass
        score: random
