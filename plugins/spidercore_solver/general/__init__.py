"""The general path: searches in plain Python that know nothing but `Rules`."""
