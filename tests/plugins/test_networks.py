"""Features, and the files of weights that were trained on them."""

from itertools import product

import pytest

from spidercore import SpiderError
from spidercore_solver.networks import chances, features, files, outlook, stretches, weights
from spidercore_solver.networks.groups import FeatureSet


@pytest.mark.parametrize("found", [features.FEATURES, outlook.OUTLOOK])
def test_every_feature_has_a_number_of_its_own(found):
    numbers = [
        group(*parts)
        for group, sizes in found.shapes.items()
        for parts in product(*map(range, sizes.values()))
    ]
    assert numbers == list(range(found.count))


def test_a_part_that_is_too_large_counts_as_the_largest():
    group = FeatureSet().group(depth=3, place=2)
    assert group(9, 9) == group(2, 1) == 5


def test_the_two_sets_of_features_share_no_name_with_different_values():
    one, other = vars(features) | vars(weights), vars(outlook) | vars(stretches) | vars(chances)
    assert [name for name in one.keys() & other.keys() if name.isupper() and one[name] != other[name]] == []


def test_weights_that_were_trained_on_other_features_are_refused(tmp_path):
    found = FeatureSet()
    found.group(rank=14)
    files.write(path := tmp_path / "some.weights", found.fingerprint(), bytes(8))
    assert list(files.read(path, found.fingerprint())) == [0, 0]
    found.group(suit=4)
    with pytest.raises(SpiderError, match=r"some\.weights was trained on other features"):
        files.read(path, found.fingerprint())
