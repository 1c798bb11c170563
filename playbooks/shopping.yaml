name: Shopping
description: A few regression tests. They run side by side, each in a browser context of its own.
tags: [shop]

policy:
  block: [tracker.localhost]

tests:
  - name: Search narrows the catalogue
    steps:
      - open: /
      - see: 30 plants
      - fill: Search plants
        with: fern
      # No wait is needed, though the shop searches only after a pause in the typing.
      - not_see: Snake plant
      - expect: css=.card h2
        texts: [Boston fern, Maidenhair fern, Bird's-nest fern]

  - name: A plant on the second page has its details
    steps:
      - open: /
      - click: Next
      - click: Jade plant
      - expect_title: Jade plant
      - see: [Crassula ovata, Full sun]

  - name: Two plants are bought as a gift
    tags: [checkout]
    steps:
      - open: /
      - for_each: [Boston fern, Aloe vera]
        as: plant
        steps:
          - click: Add to basket
            near: ${plant}
      - click: Basket
      - see: Total €30.00
      - screenshot: basket
      - click: Go to checkout
      - fill_form:
          Full name: Ada Lovelace
          Address: 12 Garden Row
          Country: Ireland
          Delivery: Express
          Wrap as a gift: yes
      - click: Place order
      - see: Express delivery to Ireland, wrapped as a gift

  - name: A wrong password is refused
    steps:
      - open: /orders.html
      - expect_url: /sign-in.html
      - fill_form:
          Email: ada@example.com
          Password: not-her-password
      - press: Enter
      - see: That email and password do not match
