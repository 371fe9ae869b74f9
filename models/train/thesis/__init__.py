"""The models of the thesis, as baselines. Nothing that is served depends on them."""
