import numpy as np
import pytest
from scipy import stats

from graphsum.evaluate.significance import confidence_intervals, paired_p_values


def test_intervals_agree_with_scipy():
    scores = np.random.default_rng(1).beta(2, 5, size=(200, 3))
    expected = stats.bootstrap((scores,), np.mean, method="percentile", rng=2).confidence_interval
    assert confidence_intervals(scores) == pytest.approx(np.array(expected), abs=0.003)


def test_p_values_agree_with_the_exact_permutation_test():
    differences = np.random.default_rng(1).normal([0, 0.4, 1.5], size=(12, 3))
    exact = stats.permutation_test((differences,), np.mean, permutation_type="samples", n_resamples=np.inf)
    assert paired_p_values(differences) == pytest.approx(exact.pvalue, abs=0.03)


def test_equal_systems_and_single_documents_are_never_significant():
    assert paired_p_values(np.zeros((50, 1))) == [1]
    assert paired_p_values(np.array([[0.9]])) == [1]


def test_false_alarms_come_at_the_stated_rate():
    alarms = paired_p_values(np.random.default_rng(3).normal(size=(60, 1000))) < 0.05
    assert 0.03 < alarms.mean() < 0.07
