from tests.listings.conftest import table, upload  # noqa: F401
