# Trials of training recipes, on AESLC's development mails only. docs/results.md has the outcome.
name: recipes
preset: plain
generator: {prose: false}
evaluation: {guard: false}

study:
  folder: results/recipes
  split: dev
  blocks:
    - &trial
      name: plain
      label: plain
      corpus: aeslc
      generator: facebook/bart-base
      schedule: none
      segments: 1
      seed: 1
      params: &plain
        curriculum.budget: 2000
        curriculum.dev_examples: 10
        curriculum.best_share: 1.0
        curriculum.min_title_words: 0
        curriculum.max_title_words: null
        evaluation.test_examples: 1000
        generator.precision: float32
        generator.learning_rate: 0.00005
        generator.max_source_tokens: 128
        generator.frozen_embeddings: false
        generator.frozen_share: 0.0
        generator.dropout: true
        generator.int8: true
        generator.beams: 2
        generator.consensus: false
        generator.length_penalty: 2.0
        generator.min_title_tokens: 4
    - <<: *trial
      name: light
      label: light
      against: plain
      params: &light
        <<: *plain
        generator.max_source_tokens: 96
        generator.frozen_embeddings: true
        generator.frozen_share: 0.67
        generator.dropout: false
    - <<: *trial
      name: faster_rate
      label: light, rate 1.5e-4
      against: plain
      params:
        <<: *light
        generator.learning_rate: 0.00015
    - <<: *trial
      name: chosen
      label: light, chosen pairs, consensus
      against: plain
      params: &chosen
        <<: *light
        curriculum.best_share: 0.5
        curriculum.min_title_words: 4
        curriculum.max_title_words: 8
        generator.beams: 6
        generator.consensus: true
        generator.length_penalty: 1.0
        generator.min_title_tokens: 3
    - <<: *trial
      name: slower_rate
      label: the same, rate 2.5e-5
      against: chosen
      params:
        <<: *chosen
        generator.learning_rate: 0.000025
    - <<: *trial
      name: weighted
      label: the same, weighted
      against: chosen
      params:
        <<: *chosen
        curriculum.weighted: true
    - <<: *trial
      name: combined
      label: the same, by combined score with any length
      against: chosen
      score: combined
      params:
        <<: *chosen
        curriculum.best_share: 0.25
        curriculum.min_title_words: 0
        curriculum.max_title_words: null
