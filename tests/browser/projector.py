"""What a presenter does, and what is then wrong with the screen."""

from pathlib import Path

from tests.browser.driving import settle

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
# In pixels at that size, for the small print of a chart. Larger screens scale it up.
SMALLEST_TYPE = 13.5

_FAULTS = Path(__file__).with_name("fit.js").read_text(encoding="utf-8")
_DRAWN = """async wanted => {
  const all = selector => [...document.querySelectorAll(selector)]
  const isDrawn = () => document.querySelector(wanted)
    && document.querySelector('[data-testid="stApp"]').dataset.testScriptState === 'notRunning'
    && !document.querySelector('[data-stale="true"], [data-testid="stSkeleton"], .language-math')
    && all('[class*="st-key-slide-chart-"]').every(chart => chart.querySelector('.main-svg'))
    && all('[class*="st-key-answer-"]').every(part => part.querySelector('form'))
    && document.fonts.status === 'loaded'
  for (let frames = 0, calm = 0; calm < 3; frames++) {
    if (frames > 4000) throw new Error(`${wanted} was never drawn`)
    await new Promise(requestAnimationFrame)
    calm = isDrawn() ? calm + 1 : 0
  }
}"""


def drawn(page, selector):
    page.evaluate(_DRAWN, selector)


def arrive(page, step, screen):
    drawn(page, f".st-key-screen-{step}-{screen}")


def faults(page):
    scale = min(page.viewport_size[side] / size for side, size in PROJECTOR["viewport"].items())
    if not page.evaluate(_FAULTS, SMALLEST_TYPE * scale):
        return []
    # A chart may have been caught between one size and the next.
    settle(page)
    return page.evaluate(_FAULTS, SMALLEST_TYPE * scale)
