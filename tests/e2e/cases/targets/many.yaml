tests:
  - name: hundreds of matches are counted in the order of the page
    steps:
      - open: /many.html
      - click: Open
        nth: 450
      - see: Opened 450.
