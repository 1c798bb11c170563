name: The basket charges the listed price
description: One test for each row of prices.csv.
tags: [regression]

policy:
  block: [tracker.localhost]

data: prices.csv

steps:
  - run: _add-to-basket.yaml
    vars:
      plant: ${row.Plant}
  - click: Basket
  - remember: total
    from: css=.price
    pattern: €([\d.]+)
  - expect_value: ${total}
    equals: ${row.Price}

# These run even if a step above has failed.
after:
  - open: /basket.html
  - click: Remove
    when:
      see: Total
  - see: Your basket is empty
