"""Exact counts and optima over spaces too large to list.

Each command of the program is a function, each flag a keyword, and each JSON key an attribute:

>>> import cardinal
>>> cardinal.sorters.count(cards=range(3, 6), sight="order").sorters
40598
"""

from ._functions import cube, merge, policy, resume, run, sorters, status, trick
from ._native import VERSION, CheckError, InputError
from ._policy import Policy
from ._results import Record, Result

__version__ = VERSION
__all__ = [
    "CheckError",
    "InputError",
    "Policy",
    "Record",
    "Result",
    "cube",
    "merge",
    "policy",
    "resume",
    "run",
    "sorters",
    "status",
    "trick",
]
