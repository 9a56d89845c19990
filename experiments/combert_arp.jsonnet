// The second stage of Combination 2, after combert_emd_ed.
(import 'combo2_arp.jsonnet') { start_from:: 'combert_emd_ed', stages:: ['combert_emd_ed'] }
