name: Price history
description: Adds today's prices to a database. Another run on the same day changes only what has changed.

steps:
  - open: /
  - extract: prices
    each: article.card
    fields:
      day: {value: "${today}"}
      name: h2
      price: {css: .price, convert: number}
    next: numbered
    key: [day, name]
    save_as: saved/shop.sqlite
    save_mode: merge
