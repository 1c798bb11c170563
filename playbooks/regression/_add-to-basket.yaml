# Whoever runs this gives it a `plant`.
steps:
  - open: /
  - fill: Search plants
    with: ${plant}
  - click: Add to basket
    near: ${plant}
