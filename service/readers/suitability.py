from worker.catalog.methods import FORM_NAMES  # noqa: F401
from worker.catalog.methods.suitability import check_fit  # noqa: F401
