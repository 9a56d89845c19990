// The tables that `crudeoil-ee run` knows. A cell is one score of one experiment, and the paper's
// figure for it where there is one.
local cell(experiment, score, paper=null) = { experiment: experiment, score: score, paper: paper };
local unknown = [null, null, null, null];

local setups(rows) = {
  columns: ['entity F1', 'TC', 'AC+', 'roles F1, paper-style', 'roles MCC, paper-style'],
  rows: [
    local title = row[0], final = row[1], paper = row[2];
    {
      title: title,
      cells: [
        cell(final, 'entity', paper[0]),
        cell(final, 'TC', paper[1]),
        cell(final, 'AC+'),
        cell(final, 'paper_roles_f1', paper[2]),
        cell(final, 'paper_roles_mcc', paper[3]),
      ],
    }
    for row in rows
  ],
};

local property(experiment, name, paper) = [
  cell(experiment, name + '_f1'),
  cell(experiment, 'paper_%s_f1' % name, paper[0]),
  cell(experiment, name + '_mcc', paper[1]),
];
local classifiers(rows) = {
  columns: ['macro-F1', 'F1, paper-style', 'MCC'],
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
        ['student', 'student (bundled, before int8)'],
      ]
    ],
  },
  { name: 'table4', title: 'Task set-ups (Table 4)' } + setups([
    ['baseline', 'baseline_arp', [0.907, 0.907, 0.802, 0.694]],
    ['multi-task, transitions', 'mtl_transition', [0.880, 0.904, 0.854, 0.710]],
    ['multi-task, joint', 'mtl_joint', unknown],
    ['EMD → ED → ARP', 'stl_arp', [0.880, 0.904, 0.854, 0.710]],
    ['Combination 1', 'combo1_ed_arp', [0.907, 0.902, 0.833, 0.723]],
    ['Combination 2', 'combo2_arp', [0.931, null, 0.888, 0.797]],
  ]),
  { name: 'adaptation', title: 'Adaptive pre-training' } + setups([
    ['Combination 2', 'combo2_arp', unknown],
    ['Combination 2 from ComBERT', 'combert_arp', unknown],
  ]),
  { name: 'table6', title: 'Scopes of properties (Table 6)' } + classifiers([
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
  { name: 'table8', title: 'Transfer from other corpora (Table 8)' } + classifiers([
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
    columns: ['score'],
    rows: [
      { title: row[0], cells: [cell('pipeline', row[1], row[2])] }
      for row in [
        ['entities and triggers F1, paper-style', 'paper_pooled_f1', 0.941],
        ['roles F1, paper-style', 'paper_roles_f1', 0.913],
        ['roles MCC, paper-style', 'paper_roles_mcc', 0.840],
        ['AC+', 'AC+', null],
        ['polarity MCC', 'polarity_mcc', 0.717],
        ['modality MCC', 'modality_mcc', 0.771],
        ['intensity MCC', 'intensity_mcc', 0.665],
      ]
    ],
  },
  {
    name: 'labels',
    title: 'Combination 2 by label (Tables C.10 and C.11)',
    experiment: 'combo2_arp',
    measures: ['entity', 'TC', 'role pairs'],
  },
]
