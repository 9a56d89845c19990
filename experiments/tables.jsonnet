// The tables that `crudeoil-ee run` knows. One has `rows` of cells, or `claims` that one experiment
// beats another, or one `experiment`'s scores by label. A cell is one score of one experiment, and
// the paper's figure for it where there is one. With `folds: true` only the folds are shown, and
// with `folds: false` only the fixed split. `encoder` and `notes` are printed above the table.
local minilm = 'all-MiniLM-L6-v2';
local cell(experiment, score, paper=null) = { experiment: experiment, score: score, paper: paper };
local unknown = [null, null, null, null, null];

local setups(rows) = {
  encoder: minilm,
  columns: ['entity F1', 'TC', 'AC+', 'pooled F1', 'roles F1, paper-style', 'roles MCC, paper-style'],
  rows: [
    local title = row[0], final = row[1], paper = row[2];
    {
      title: title,
      cells: [
        cell(final, 'entity', paper[0]),
        cell(final, 'TC', paper[1]),
        cell(final, 'AC+'),
        cell(final, 'paper_pooled_f1', paper[2]),
        cell(final, 'paper_roles_f1', paper[3]),
        cell(final, 'paper_roles_mcc', paper[4]),
      ],
    }
    for row in rows
  ],
};

local property(experiment, name, paper) = [
  cell(experiment, name + '_f1', paper[0]),
  cell(experiment, name + '_mcc', paper[1]),
];
local classifiers(rows) = {
  encoder: minilm,
  columns: ['macro-F1', 'MCC'],
  rows: [
    local name = std.split(row[0], ',')[0];
    { title: row[0], cells: property(row[1], name, row[2]) }
    for row in rows
  ],
};

[
  {
    name: 'models',
    title: 'The joint models, as float32 archives',
    columns: ['entity F1', 'TC', 'AC+', 'link F1', 'polarity MCC', 'modality MCC', 'intensity MCC'],
    local scores = ['entity', 'TC', 'AC+', 'link', 'polarity_mcc', 'modality_mcc', 'intensity_mcc'],
    rows: [
      { title: row[1], cells: [cell(row[0], score) for score in scores] }
      for row in [
        ['joint', 'joint (all-MiniLM-L6-v2)'],
        ['teacher', 'teacher (roberta-base)'],
        ['student', 'student (pruned all-MiniLM-L6-v2, before int8)'],
      ]
    ],
  },
  {
    name: 'table4',
    title: 'Task set-ups (Table 4)',
    notes: [|||
      The paper's encoder is ComBERT, its own adaptation of BERT to commodity news. For Combination 2 it gives one F1 for
      entities and triggers together, which stands beside our pooled F1. Our role columns count every missed trigger and
      entity, so they are stricter than [the authors' protocol](#roles-by-the-authors-protocol). The transition system is our
      own design, after the one by Zhang et al. (2019) that the paper uses.
    |||],
    plot: [['entity F1', [0]], ['TC', [1]], ['AC+', [2]]],
  } + setups([
    ['baseline', 'baseline_arp', [0.907, 0.907, null, 0.802, 0.694]],
    ['multi-task, transitions', 'mtl_transition', [0.880, 0.904, null, 0.854, 0.710]],
    ['multi-task, joint', 'mtl_joint', unknown],
    ['EMD → ED → ARP', 'stl_arp', [0.880, 0.904, null, 0.854, 0.710]],
    ['Combination 1', 'combo1_ed_arp', [0.907, 0.902, null, 0.833, 0.723]],
    ['Combination 2', 'combo2_arp', [null, null, 0.931, 0.888, 0.797]],
  ]),
  {
    name: 'authors',
    title: "Roles by the authors' protocol",
    encoder: minilm,
    folds: false,
    notes: [|||
      This is how the authors' released code scores their earlier paper. That the crude-oil paper does the same is
      [our inference](scores.md#the-authors-protocol). The figures in brackets are its Table 4's; its Table 9 gives F1 0.913
      and MCC 0.840. For the bundled model, see [its card](../crudeoil_ee/bundled/README.md) or run
      `crudeoil-ee score crudeoilnews:test`.
    |||],
    columns: ['roles F1', 'roles MCC'],
    rows: [
      {
        title: 'Combination 2, %s entities' % side,
        cells: [
          cell('combo2_arp', 'paper_roles_%s_entities_f1' % side, 0.888),
          cell('combo2_arp', 'paper_roles_%s_entities_mcc' % side, 0.797),
        ],
      }
      for side in ['predicted', 'gold']
    ],
  },
  {
    name: 'adaptation',
    title: 'Adaptive pre-training',
    folds: true,
    notes: ["Our counterpart of the paper's ComBERT is the same encoder after masked-language training on commodity news."],
  } + setups([
    ['Combination 2', 'combo2_arp', unknown],
    ['Combination 2, adapted encoder', 'combert_arp', unknown],
  ]),
  {
    name: 'perplexity',
    title: 'Masked-language perplexity on held-out news',
    notes: [|||
      The two encoders have different word pieces, so their figures do not compare. all-MiniLM-L6-v2 was published without
      a masked-language output layer, so its "before" says little.
    |||],
    columns: ['before', 'after'],
    rows: [
      { title: row[0], cells: [cell(name, 'dev/perplexity') for name in row[1:]] }
      for row in [
        [minilm, 'combert@frozen', 'combert'],
        ['roberta-base', 'combert@roberta-frozen', 'combert@roberta'],
      ]
    ],
  },
  {
    name: 'table6',
    title: 'Scopes of properties (Table 6)',
    folds: true,
    notes: [|||
      The classifiers are given the gold triggers. Self-attention pools the trigger's words, and 96% of triggers have one
      word. For those it returns that word's vector unchanged, so all context comes from the encoder.
    |||],
  } + classifiers([
    ['polarity, window', 'polarity_window', [0.685, 0.285]],
    ['polarity, sub-tree', 'polarity_subtree', [0.759, 0.305]],
    ['polarity, self-attention', 'polarity', [0.892, 0.385]],
    ['modality, window', 'modality_window', [0.699, 0.305]],
    ['modality, sub-tree', 'modality_subtree', [0.723, 0.298]],
    ['modality, self-attention', 'modality', [0.851, 0.462]],
    ['intensity, window', 'intensity_window', [0.701, 0.320]],
    ['intensity, sub-tree', 'intensity_subtree', [0.699, 0.298]],
    ['intensity, self-attention', 'intensity', [0.751, 0.665]],
  ]),
  { name: 'table8', title: 'Transfer from other corpora (Table 8)', folds: true, plot: [['MCC', [1]]] } + classifiers([
    ['polarity, no source', 'polarity', [0.892, 0.385]],
    ['polarity, ConanDoyle', 'polarity_from_conandoyle', [0.699, 0.305]],
    ['polarity, SOCC', 'polarity_from_socc', [0.893, 0.498]],
    ['polarity, reviews', 'polarity_from_reviews', [0.713, 0.412]],
    ['polarity, SENTiVENT', 'polarity_from_sentivent', [0.895, 0.678]],
    ['modality, no source', 'modality', [0.851, 0.462]],
    ['modality, 10-K', 'modality_from_10k', [0.879, 0.695]],
    ['modality, Wikipedia', 'modality_from_wikipedia', [0.841, 0.501]],
    ['modality, reviews', 'modality_from_reviews', [0.723, 0.395]],
    ['modality, SENTiVENT', 'modality_from_sentivent', [0.883, 0.715]],
  ]),
  {
    name: 'table9',
    title: 'The whole pipeline (Table 9)',
    encoder: minilm,
    notes: ["The role scores are stricter than [the authors' protocol](#roles-by-the-authors-protocol)."],
    columns: ['score'],
    rows: [
      { title: row[0], cells: [cell('pipeline', row[1], row[2])] }
      for row in [
        ['entities and triggers, pooled F1', 'paper_pooled_f1', 0.941],
        ['roles F1, paper-style', 'paper_roles_f1', 0.913],
        ['roles MCC, paper-style', 'paper_roles_mcc', 0.840],
        ['AC+', 'AC+', null],
        ['polarity macro-F1', 'polarity_f1', 0.792],
        ['polarity MCC', 'polarity_mcc', 0.717],
        ['modality macro-F1', 'modality_f1', 0.822],
        ['modality MCC', 'modality_mcc', 0.771],
        ['intensity macro-F1', 'intensity_f1', 0.751],
        ['intensity MCC', 'intensity_mcc', 0.665],
      ]
    ],
  },
  {
    name: 'claims',
    title: "The crude-oil paper's claims",
    folds: true,
    encoder: minilm,
    notes: [|||
      Each difference is the mean over the same five folds, ± its 95% interval (a paired t-test). A positive one supports
      the claim. With 21 comparisons at the 5% level, expect about one false positive.
    |||],
    local claim(title, better, worse, score, measure) =
      { title: title, better: better, worse: worse, score: score, measure: measure },
    local mcc(title, better, worse) =
      claim(title, better, worse, std.split(better, '_')[0] + '_mcc', 'MCC'),
    claims: [
      claim('adaptive pre-training helps', 'combert_arp', 'combo2_arp', score, score)
      for score in ['entity', 'TC', 'AC+']
    ] + [
      claim('Combination 2 beats ' + other[0], 'combo2_arp', other[1], 'AC+', 'AC+')
      for other in [
        ['the baseline', 'baseline_arp'],
        ['multi-task transitions', 'mtl_transition'],
        ['EMD → ED → ARP', 'stl_arp'],
        ['Combination 1', 'combo1_ed_arp'],
        ['our joint model (not in the paper)', 'mtl_joint'],
      ]
    ] + [
      mcc('%s: self-attention beats the %s' % [name, scope], name, name + '_' + scope)
      for name in ['polarity', 'modality', 'intensity']
      for scope in ['window', 'subtree']
    ] + [
      mcc('polarity: a close source (SENTiVENT) helps', 'polarity_from_sentivent', 'polarity'),
      mcc('modality: a close source (SENTiVENT) helps', 'modality_from_sentivent', 'modality'),
      mcc('polarity: SENTiVENT beats ConanDoyle', 'polarity_from_sentivent', 'polarity_from_conandoyle'),
      mcc('modality: SENTiVENT beats reviews', 'modality_from_sentivent', 'modality_from_reviews'),
      mcc('polarity: a far source (ConanDoyle) hurts', 'polarity', 'polarity_from_conandoyle'),
      mcc('polarity: a far source (reviews) hurts', 'polarity', 'polarity_from_reviews'),
      mcc('modality: a far source (reviews) hurts', 'modality', 'modality_from_reviews'),
    ],
  },
  {
    name: 'labels',
    title: 'Combination 2 by label (Tables C.10 and C.11)',
    folds: true,
    encoder: minilm,
    notes: ["TC is by event type. The role pairs are the paper-style ones, which are stricter than the authors' protocol."],
    experiment: 'combo2_arp',
    measures: import 'lib/label_scores.libsonnet',
  },
  {
    name: 'fewfc',
    title: "FewFC's new types (Ning et al.)",
    encoder: 'bert-base-chinese',
    columns: ['task F1', 'precision', 'recall', 'strict F1'],
    rows: [
      {
        title: row[0],
        cells: [cell('fewfc/' + row[1], 'ccks_f1', row[2])] + [
          cell('fewfc/' + row[1], 'ccks_' + score)
          for score in ['precision', 'recall', 'strict_f1']
        ],
      }
      for row in [
        ['base', 'base', 0.818],
        ['transfer', 'transfer', 0.844],
        ['transfer, three seeds', 'ensemble', 0.849],
        ['the same on all examples, last epoch', 'ensemble_all', 0.851],
        ['our joint model, transferred', 'joint', null],
      ]
    ],
  },
  {
    name: 'new_types',
    title: 'Teaching three held-out event types',
    folds: true,
    encoder: minilm,
    notes: [|||
      "Archive" starts from a model of the other fifteen types, and "plain encoder" from the pretrained encoder alone. Replay
      mixes sentences of the old types into the training data.
    |||],
    local ways = [
      ['from_archive', 'archive'],
      ['no_replay', 'archive, no replay'],
      ['from_encoder', 'plain encoder'],
    ],
    local scores = ['TC', 'AC+'],
    columns: [score + ', ' + way[1] for score in scores for way in ways],
    rows: [
      {
        title: size + ' examples',
        cells: [cell('new_types/%s@%s' % [way[0], size], 'new_' + s) for s in scores for way in ways],
      }
      for size in ['5', '20', 'all']
    ],
    plot: [['triggers of the new types', [0, 1, 2]], ['their arguments', [3, 4, 5]]],
  },
  {
    name: 'old_types',
    title: 'What teaching does to the other fifteen types',
    folds: true,
    encoder: minilm,
    columns: ['entity F1', 'TC', 'AC+'],
    rows: [
      { title: row[0], cells: [cell('new_types/' + row[1], s) for s in ['entity', 'old_TC', 'old_AC+']] }
      for row in [['before', 'base']] + [
        ['after %s examples%s' % [size, way[1]], way[0] + '@' + size]
        for way in [['from_archive', ''], ['no_replay', ', no replay']]
        for size in ['5', '20', 'all']
      ]
    ],
  },
]
