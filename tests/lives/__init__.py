"""One stateful test: a few people live random lives, and the site must agree with a naive model.

`model.py` and `groups.py` say what should happen, `actions.py` does it through the site's routes,
and `checks.py` compares the two.
"""

import pytest

pytest.register_assert_rewrite("tests.lives.actions", "tests.lives.checks")
