"""The page, in headless Chromium. Being a package lets its tests share one browser."""
