tests:
  - name: a header with plain cells still names its columns
    steps:
      - open: /headers.html
      - {expect: Role, near: bob, text: Subscriber}
      - {remember: role, from: {target: Role, near: ada}}
      - {expect_value: "${role}", equals: Editor}
      - {expect: Colour, near: Plum, text: Purple}
      - {expect: River, near: Linz, text: Danube}
  - name: a row of a heading and fields is no header
    steps: [open: /headers.html, {expect: Hours, near: Friday, text: "5"}]
