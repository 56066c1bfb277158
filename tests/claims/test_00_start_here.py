import re

from tools.lessons import drawn, load


def test_one_number_falls_and_the_other_rises(usually):
    def claim(seed):
        sentences = (load(0).one_fit(size=size, seed=seed).get_label() for size in (6, 15))
        small, large = (re.findall(r"error is (\S+?)\.?(?: |$)", s) for s in sentences)
        huge = not large[1].isascii() or float(large[1].replace(",", "")) > float(small[1])
        return float(large[0]) < float(small[0]) and huge

    usually(claim)


def test_the_two_errors_lie_on_their_own_sides_of_the_floor(usually):
    def claim(seed):
        lines = drawn(load(0).key, seed=seed)
        return lines["training"].max() < lines["noise floor"][0] < lines["generalization"].min()

    usually(claim)
