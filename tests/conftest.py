import os

# Tests run one to a core, where PyTorch's threads would spin against each other for minutes.
os.environ.setdefault("OMP_NUM_THREADS", "1")
