name: Export my orders
description: Signs in to the demo shop and downloads one month's orders.

# Read from the environment or from .env, and kept out of every report. `make demo` sets it.
secrets: [SHOP_PASSWORD]

# The browser reaches nothing else. A domain covers its subdomains, so the shop's tracker is named too.
policy:
  allow: [localhost, 127.0.0.1]
  block: [tracker.localhost]

steps:
  - open: /
  - screenshot: catalogue
  - click: Account
  - fill_form:
      Email: ada@example.com
      Password: ${SHOP_PASSWORD}
  - click: Sign in
  - see: Welcome back, Ada
  - click: Export CSV
    near: March 2026
  - wait_download: orders-2026-03.csv
    contains: Boston fern
  - screenshot: orders
