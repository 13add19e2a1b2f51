from oddsmith.stats.write_up import ratio_texts


def test_a_limit_that_is_nearly_1_does_not_lengthen_the_other_figures():
    # R's odds ratio and Wald limits for lwt, in low ~ age + lwt + factor(race) + smoke.
    assert ratio_texts([0.9875525, 0.9752693, 0.9999903]) == ["0.988", "0.975", "0.99999"]
    assert ratio_texts([1.002267, 1.000120, 1.004418]) == ["1.0023", "1.0001", "1.0044"]
