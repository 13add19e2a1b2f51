import asyncio
from concurrent.futures import ThreadPoolExecutor


def run_async(work):
    """As `asyncio.run`, which fails in a thread where Playwright has its own loop running."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()
