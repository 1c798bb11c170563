name: Account
description: Signs in once. Each test starts with a copy of that login.
tags: [regression]

policy:
  block: [tracker.localhost]

login: _sign-in.yaml

before:
  - open: /orders.html

tests:
  - name: Orders are listed by month
    steps:
      - see: Welcome back, Ada
      - expect: css=tbody th
        texts: [May 2026, April 2026, March 2026, February 2026, January 2026]

  - name: A month's orders are added up
    steps:
      - mock: "**/data/orders.json"
        json:
          - {number: 1, date: 2026-07-01, plant: Moss, quantity: 1, total: 3}
          - {number: 2, date: 2026-07-09, plant: Ivy, quantity: 1, total: 4.5}
      - reload
      - see: [July 2026, €7.50]

  - name: Signing out hides the orders
    steps:
      - click: Sign out
      - click: Orders
      - expect_url: /sign-in.html

  - name: A visitor is asked to sign in
    login: none
    steps:
      - expect_url: /sign-in.html
