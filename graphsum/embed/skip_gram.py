"""PyG's skip-gram loss, with one dot product for each distinct pair of nodes. That pays for many more walks."""

import warnings
from typing import Any

import numpy as np


def skip_gram_loss(torch: Any, vectors: Any, walked: Any, random: Any) -> Any:
    """As `MetaPath2Vec.loss`: a window's first node is drawn to the others if it was walked, and else pushed away."""
    return _mean_softplus(torch, vectors, walked, -1) + _mean_softplus(torch, vectors, random, 1)


def _mean_softplus(torch: Any, vectors: Any, windows: Any, sign: int) -> Any:
    size = len(vectors)
    pairs, counts = np.unique((windows[:, :1] * size + windows[:, 1:]).numpy(), return_counts=True)
    rows = pairs.searchsorted(np.arange(size + 1) * size)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta")
        wanted = torch.sparse_csr_tensor(
            rows, pairs % size, torch.zeros(len(pairs)), (size, size), check_invariants=False
        )
    dots = torch.sparse.sampled_addmm(wanted, vectors, vectors.T).values()
    return torch.nn.functional.softplus(sign * dots) @ torch.from_numpy(counts / counts.sum()).float()
