"""The tuned path: numba kernels over tables taken from the hooks. Importing it needs numba."""
