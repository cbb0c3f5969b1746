"""A CPU build names no GPU toolkit. The pretend GPU uses none either."""

cuda = None
hip = None
