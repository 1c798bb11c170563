tests:
  - name: a field that is read-only until it has the focus
    steps: [open: /states.html, {fill: User, with: ada}, {expect: User, value: ada}]
  - name: a partly ticked box is cleared
    steps: [open: /states.html, uncheck: All, see: Went on off]
