import pytest
import torch
from allennlp.modules import ConditionalRandomField

from crudeoil_ee.training.modules.crf import log_partition_by_pairs


@pytest.mark.parametrize("words", [1, 2, 7, 120])
def test_the_partition_and_its_gradient_are_allennlps(words):
    torch.manual_seed(words)
    crf = ConditionalRandomField(9)
    torch.nn.init.normal_(crf.transitions, std=3)
    scores = (10 * torch.randn(3, words, 9)).log_softmax(2)
    scores[0, :, 1:] = -1e4
    scores.requires_grad_()
    mask = torch.arange(words) < torch.tensor([[words], [1], [(words + 1) // 2]])
    ours, theirs = (
        log_partition_by_pairs(crf, scores, mask),
        crf._input_likelihood(scores, crf.transitions, mask),
    )
    assert torch.allclose(ours, theirs, atol=1e-3)
    inputs = [scores, crf.start_transitions, crf.end_transitions]
    for a, b in zip(*(torch.autograd.grad(t.sum(), inputs) for t in (ours, theirs)), strict=True):
        assert torch.allclose(a, b, atol=1e-3)
