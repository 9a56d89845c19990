// The first stage of Combination 2, starting from ComBERT.
(import 'combo2_emd_ed.jsonnet') { start_from:: 'combert' }
