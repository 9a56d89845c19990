"""The method of Ning et al. for FewFC: two models, and the rules that join their outputs."""
