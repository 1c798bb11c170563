name: Plants and their care
description: Every plant of the demo shop, with what its own page says, in one spreadsheet.

crawl:
  skip: [images, fonts]

steps:
  - open: /
  - extract: plants
    each: article.card
    fields:
      name: h2
      link: {css: h2 a, attribute: href}
      price: {css: .price, convert: number}
    next: Next
    follow:
      url: link
      fields: {light: "#light", water: "#water"}
    key: link
    save_as: saved/plants.csv
